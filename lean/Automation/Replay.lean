import Automation.Replay.Check
import Automation.Replay.Meanings

/-!
`py_replay [facts] "atoms ; formulas ; steps"` closes a goal by a refutation that the search wrote out, and searches for
nothing. The first formula denies the goal, and the others are those of the facts.

Each part is terms in prefix form. A word is a sign from `signs` with its numbers, as in `b2,7,0`, or a number alone.
Lean finds what each variable and each `?` stands for by matching the formulas against the facts.
-/

namespace Py.Replay

open Lean Lean.Grind.CommRing

/-- For each sign, its constructor and the number of terms that follow. -/
private def signs : Char → Option (Name × Nat)
  | 'x' => (``Expr.var, 0) | '~' => (``Expr.neg, 1) | '+' => (``Expr.add, 2) | '-' => (``Expr.sub, 2)
  | '*' => (``Expr.mul, 2) | '^' => (``Expr.pow, 1)
  | '?' => (``Atom.other, 0) | '≤' => (``Atom.le, 2) | '<' => (``Atom.lt, 2) | '=' => (``Atom.eq, 2)
  | 'a' => (``Formula.atom, 0) | '⊤' => (``Formula.true, 0) | '⊥' => (``Formula.false, 0) | '¬' => (``Formula.not, 1)
  | '∧' => (``Formula.and, 2) | '∨' => (``Formula.or, 2) | '→' => (``Formula.implies, 2) | '↔' => (``Formula.iff, 2)
  | '.' => (``Sum.zero, 0) | 'b' => (``Sum.bound, 1) | 'c' => (``Sum.cut, 2) | 's' => (``Sum.strict, 2)
  | 'F' => (``Steps.formula, 0) | 'N' => (``Steps.negative, 1) | 'K' => (``Steps.known, 0) | 'S' => (``Steps.split, 2)
  | 'L' => (``Steps.lemma, 2)
  | _ => none

private def number (n : Nat) : Term := ⟨mkNode ``rawNatLit #[mkAtom "nat_lit", Syntax.mkNatLit n]⟩

private def words (text : String) : List String := ((text.replace "\n" " ").splitOn " ").filter (· != "")

/-- From the last word to the first, each taking the terms after it. -/
private def terms (part : String) : MacroM (Array Term) := do
  let mut later : List Term := []
  for word in (words part).reverse do
    if let .some n := word.toNat? then
      later := Syntax.mkCApp ``Expr.natCast #[number n] :: later
      continue
    let .some (name, count) := signs word.front | Macro.throwError s!"py_replay: `{word}` is no sign"
    let numbers := (((word.drop 1).toString.splitOn ",").filterMap (·.toNat?)).map number
    let arguments := if name == ``Expr.pow then later.take count ++ numbers else numbers ++ later.take count
    later := Syntax.mkCApp name arguments.toArray :: later.drop count
  return later.toArray

private partial def tree (type : Term) (items : Array (Nat × Term)) : Term :=
  let node (name : Name) (arguments : Array Term) : Term :=
    Syntax.mkApp ⟨mkNode `Lean.Parser.Term.explicit #[mkAtom "@", mkCIdent name]⟩ (#[type] ++ arguments)
  let half := items.size / 2
  if half = 0 then node ``RArray.leaf #[items[0]!.2]
  else node ``RArray.branch #[number items[half]!.1, tree type (items.extract 0 half), tree type (items.extract half items.size)]

macro "py_replay" " [" facts:term,* "] " text:str : tactic => do
  let [atoms, formulas, steps] ← (text.getString.splitOn " ;").mapM terms | Macro.throwError "py_replay takes three parts"
  let numbered (items : Array Term) := items.mapIdx (·, ·)
  let orElse (items : Array (Nat × Term)) (other : Term) := if items.isEmpty then #[(0, other)] else items
  let variables := (words text.getString).foldl (init := 0) fun count word =>
    if word.front == 'x' then max count ((word.drop 1).toString.toNat! + 1) else count
  let numbers := tree (← `(Int)) (orElse (numbered (.replicate variables (← `(_)))) (← `(0)))
  let hole ← `(_)
  let others := (numbered atoms).filterMap fun (i, atom) => if atom.raw.isIdent then .some (i, hole) else none
  let claims := tree (← `(Prop)) (orElse others (← `(True)))
  let atoms := tree (mkCIdent ``Atom) (orElse (numbered atoms) (mkCIdent ``Atom.other))
  let given ← facts.getElems.mapM fun fact => `(($fact :))
  `(tactic| (
    refine Classical.byContradiction fun denial =>
      refuted $numbers $claims $atoms $(tree (mkCIdent ``Formula) (numbered formulas)) $(steps[0]!) ?_ denial $given*
    decide +kernel))

end Py.Replay
