/-!
A checker of refutations, for the kernel to run. Claims are formulas over *atoms*, and an atom is a comparison of integer
polynomials or any other proposition. A refutation splits on atoms until a formula is false, or a sum of bounds is.

The definitions use recursors, which the kernel unfolds several times faster than it does structural recursion.
-/

namespace Py.Replay

open Lean (RArray)
open Lean.Grind.CommRing (Expr Poly)

inductive Atom | other | le (a b : Expr) | lt (a b : Expr) | eq (a b : Expr)

inductive Formula
  | atom (i : Nat) | true | false | not (p : Formula)
  | and (p q : Formula) | or (p q : Formula) | implies (p q : Formula) | iff (p q : Formula)

/-- A sum of polynomials that are not negative, each `times` over. -/
inductive Sum
  | zero
  /-- What an atom says if it holds (`way` 0) or fails (1). An equation also holds backwards (2). -/
  | bound (times i way : Nat) (rest : Sum)
  /-- Divided, and rounded down. -/
  | cut (times divisor : Nat) (inner rest : Sum)
  /-- Less one, since it is the difference between the sides of an equation that fails. -/
  | strict (times i : Nat) (inner rest : Sum)

inductive Steps
  | formula (k : Nat) | negative (sum : Sum) | known (k : Nat)
  | split (i : Nat) (holds fails : Steps)
  /-- Refute one case for later use. `yes` and `no` have a bit for each atom that holds in it, and that fails. -/
  | lemma (yes no : Nat) (proof rest : Steps)

noncomputable section

abbrev value (numbers : RArray Int) (e : Expr) : Int :=
  Expr.rec id (fun n => OfNat.ofNat n) id (fun i => numbers.get i) (fun _ a => -a) (fun _ _ a b => a + b)
    (fun _ _ a b => a - b) (fun _ _ a b => a * b) (fun _ n a => a ^ n) e

variable (numbers : RArray Int) (claims : RArray Prop) (atoms : RArray Atom)

abbrev Holds (i : Nat) : Prop :=
  Atom.rec (claims.get i) (fun a b => value numbers a ≤ value numbers b) (fun a b => value numbers a < value numbers b)
    (fun a b => value numbers a = value numbers b) (atoms.get i)

abbrev Means (atom : Nat → Prop) (f : Formula) : Prop :=
  Formula.rec atom True False (fun _ p => ¬p) (fun _ _ p q => p ∧ q) (fun _ _ p q => p ∨ q) (fun _ _ p q => p → q)
    (fun _ _ p q => p ↔ q) f

def has (mask i : Nat) : Bool := Nat.beq (Nat.mod (Nat.shiftRight mask i) 2) 1
def adding (mask i : Nat) : Nat := Nat.lor mask (Nat.shiftLeft 1 i)
def within (part mask : Nat) : Bool := Nat.beq (Nat.land part mask) part

/-- Whether the atoms that are known make it come out as `wanted`. -/
def Formula.settled (yes no : Nat) (f : Formula) : (wanted : Bool) → Bool :=
  Formula.rec (fun i wanted => has (wanted.rec no yes) i) id Bool.not' (fun _ p wanted => p wanted.not')
    (fun _ _ p q wanted => wanted.rec ((p Bool.false).or' (q Bool.false)) ((p Bool.true).and' (q Bool.true)))
    (fun _ _ p q wanted => wanted.rec ((p Bool.false).and' (q Bool.false)) ((p Bool.true).or' (q Bool.true)))
    (fun _ _ p q wanted => wanted.rec ((p Bool.true).and' (q Bool.false)) ((p Bool.false).or' (q Bool.true)))
    (fun _ _ p q wanted => ((p Bool.true).and' (q wanted)).or' ((p Bool.false).and' (q wanted.not'))) f

def gap (low high : Expr) : Expr := .sub high low
def step (low high : Expr) : Expr := .sub (.sub high low) (.num 1)

def Atom.bound (atom : Atom) (way : Nat) : Expr :=
  let pick (holds fails back : Expr) : Expr := (Nat.beq way 1).rec ((Nat.beq way 0).rec back holds) fails
  Atom.rec (.num 0) (fun a b => pick (gap a b) (step b a) (.num 0)) (fun a b => pick (step a b) (gap b a) (.num 0))
    (fun a b => pick (gap a b) (.num 0) (gap b a)) atom

def Atom.difference (atom : Atom) : Expr := Atom.rec (.num 1) (fun _ _ => .num 1) (fun _ _ => .num 1) gap atom

def below (p : Poly) (limit : Int) : Bool := Poly.rec (fun k => Int.blt' k limit) (fun _ _ _ _ => false) p
def less (p : Poly) (times : Int) (q : Poly) : Poly := p.combine_k (q.mulConst_k (Int.neg times))
def quotient (p : Poly) (d : Int) : Poly := Poly.rec (fun k => .num (Int.ediv k d)) (fun k m _ rest => .add (Int.ediv k d) m rest) p

/-- A part whose condition is not met counts as 0. -/
def Sum.total (yes no : Nat) (sum : Sum) : Poly :=
  let plus (times : Nat) (sound : Bool) (p rest : Poly) : Poly := sound.rec rest ((p.mulConst_k (.ofNat times)).combine_k rest)
  Sum.rec (.num 0)
    (fun times i way _ => plus times (has ((Nat.beq way 1).rec yes no) i) ((atoms.get i).bound way).toPoly_k)
    (fun times d _ _ p => plus times ((Nat.ble 1 d).and' (below (less p (.ofNat d) (quotient p (.ofNat d))) (.ofNat d))) (quotient p (.ofNat d)))
    (fun times i _ _ p => plus times ((has no i).and' (below (less (atoms.get i).difference.toPoly_k 1 p) 1 |>.and'
      (below (less p 1 (atoms.get i).difference.toPoly_k) 1))) (p.addConst_k (-1))) sum

def Steps.check (formulas : RArray Formula) (steps : Steps) : (yes no : Nat) → List (Nat × Nat) → Bool :=
  Steps.rec (fun k yes no _ => (formulas.get k).settled yes no false) (fun sum yes no _ => below (sum.total atoms yes no) 0)
    (fun k yes no known => List.rec (motive := fun _ => Nat → Bool) (fun _ => false)
      (fun case _ later k => (Nat.beq k 0).rec (later (Nat.sub k 1)) ((within case.1 yes).and' (within case.2 no))) known k)
    (fun i _ _ holds fails yes no known => (holds (adding yes i) no known).and' (fails yes (adding no i) known))
    (fun y n _ _ proof rest yes no known => (proof y n known).and' (rest yes no ((y, n) :: known))) steps

end

def Fits (atom : Nat → Prop) (yes no : Nat) : Prop := ∀ i, (has yes i = true → atom i) ∧ (has no i = true → ¬atom i)

theorem has_eq (mask i : Nat) : has mask i = mask.testBit i := by
  rw [Bool.eq_iff_iff, has, Nat.beq_eq, Nat.testBit_eq_decide_div_mod_eq, ← Nat.shiftRight_eq_div_pow, decide_eq_true_eq]; rfl

theorem has_adding (mask i j : Nat) : has (adding mask i) j = true ↔ has mask j = true ∨ i = j := by
  simp [has_eq, adding, Nat.one_shiftLeft, Nat.testBit_two_pow]

theorem has_within {part mask : Nat} (h : within part mask = true) (i : Nat) : has part i = true → has mask i = true := by
  rw [← Nat.eq_of_beq_eq_true h]; simp [has_eq]

variable {numbers : RArray Int} {claims : RArray Prop} {atoms : RArray Atom} {atom : Nat → Prop} {yes no : Nat}

theorem settled_sound (fits : Fits atom yes no) (f : Formula) :
    (f.settled yes no true = true → Means atom f) ∧ (f.settled yes no false = true → ¬Means atom f) := by
  induction f
  case atom i => exact fits i
  all_goals simp only [Formula.settled, Means, Bool.and'_eq_and, Bool.or'_eq_or, Bool.not'_eq_not, Bool.not_true, Bool.not_false] at *
  all_goals grind

theorem value_eq (e : Expr) : e.toPoly_k.denote numbers = value numbers e := by
  rw [Expr.toPoly_k_eq_toPoly, Expr.denote_toPoly]
  induction e
  case num k => exact Lean.Grind.CommRing.denoteInt_eq k
  all_goals first | rfl | (simp only [Expr.denote, value] at *; simp only [*]; try rfl)

theorem below_sound {p : Poly} {limit : Int} (h : below p limit = true) : p.denote numbers < limit := by
  cases p
  · exact (Int.blt'_eq_true ..).mp h
  · cases h

theorem less_eq (p q : Poly) (k : Int) : (less p k q).denote numbers = p.denote numbers - k * q.denote numbers := by
  simp only [less, Poly.combine_k_eq_combine, Poly.mulConst_k_eq_mulConst, Poly.denote_combine, Poly.denote_mulConst]
  show _ + -k * _ = _; grind

theorem total_sound (fits : Fits (Holds numbers claims atoms) yes no) (sum : Sum) : 0 ≤ (sum.total atoms yes no).denote numbers := by
  have plus (times : Nat) (sound : Bool) (p rest : Poly) (first : sound = true → 0 ≤ p.denote numbers) (others : 0 ≤ rest.denote numbers) :
      0 ≤ Poly.denote numbers (sound.rec rest ((p.mulConst_k (.ofNat times)).combine_k rest)) := by
    cases sound
    · exact others
    · simp only [Poly.combine_k_eq_combine, Poly.mulConst_k_eq_mulConst, Poly.denote_combine, Poly.denote_mulConst]
      exact Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg times) (first rfl)) others
  induction sum
  case zero => exact Int.le_refl 0
  case bound times i way _ rest =>
    refine plus _ _ _ _ (fun h => ?_) rest
    have := fits i
    rw [value_eq]; revert this h; unfold Holds Atom.bound
    cases atoms.get i <;> cases Nat.beq way 1 <;> cases Nat.beq way 0 <;> simp only [gap, step, value, id] <;> grind
  case cut times d inner _ part rest =>
    refine plus _ _ _ _ (fun h => ?_) rest
    rw [Bool.and'_eq_and, Bool.and_eq_true] at h
    have small := below_sound (numbers := numbers) h.2
    rw [less_eq] at small
    refine Int.not_lt.1 fun negative => ?_
    have := Int.mul_le_mul_of_nonneg_left (Int.le_sub_one_of_lt negative) (Int.natCast_nonneg d)
    change (inner.total atoms yes no).denote numbers - (d : Int) * _ < (d : Int) at small
    omega
  case strict times i inner _ part rest =>
    refine plus _ _ _ _ (fun h => ?_) rest
    have both {a b : Bool} (h : a.and' b = true) : a = true ∧ b = true := by simpa using h
    have apart := (fits i).2 (both h).1
    have above := below_sound (numbers := numbers) (both (both h).2).1
    have under := below_sound (numbers := numbers) (both (both h).2).2
    rw [less_eq, value_eq] at above under
    rw [Poly.addConst_k_eq_addConst, Poly.denote_addConst]
    change _ - 1 * (inner.total atoms yes no).denote numbers < _ at above
    change (inner.total atoms yes no).denote numbers - _ < _ at under
    show 0 ≤ (inner.total atoms yes no).denote numbers + -1
    revert apart above under; unfold Holds
    cases atoms.get i <;> simp only [Atom.difference, gap, value, id] <;> omega

theorem check_sound {formulas : RArray Formula} (given : ∀ k, Means (Holds numbers claims atoms) (formulas.get k)) (steps : Steps) :
    ∀ yes no known, (∀ case ∈ known, ¬Fits (Holds numbers claims atoms) case.1 case.2) →
      steps.check atoms formulas yes no known = true → ¬Fits (Holds numbers claims atoms) yes no := by
  induction steps <;> intro yes no known refuted h fits
  case formula k => exact (settled_sound fits _).2 h (given k)
  case negative sum => exact Int.not_lt.2 (total_sound fits sum) (below_sound h)
  case known k =>
    induction known generalizing k with
    | nil => cases h
    | cons case later ih =>
      simp only [Steps.check] at h ih
      cases first : Nat.beq k 0 <;> simp only [first, Bool.and'_eq_and, Bool.and_eq_true] at h
      · exact ih _ (fun each member => refuted each (.tail _ member)) (by simpa using h)
      · exact refuted case (.head _) fun i => ⟨(fits i).1 ∘ has_within h.1 i, (fits i).2 ∘ has_within h.2 i⟩
  case split i _ _ holds fails =>
    have both := (Bool.and_eq_true ..).mp ((Bool.and'_eq_and ..).symm.trans h)
    by_cases truth : Holds numbers claims atoms i
    · exact holds _ _ _ refuted both.1 fun j => ⟨fun h => ((has_adding ..).1 h).elim (fits j).1 (· ▸ truth), (fits j).2⟩
    · exact fails _ _ _ refuted both.2 fun j => ⟨(fits j).1, fun h => ((has_adding ..).1 h).elim (fits j).2 (· ▸ truth)⟩
  case lemma y n _ _ proof rest =>
    have both := (Bool.and_eq_true ..).mp ((Bool.and'_eq_and ..).symm.trans h)
    exact rest _ _ _ (List.forall_mem_cons.2 ⟨proof y n _ refuted both.1, refuted⟩) both.2 fits

noncomputable abbrev Assuming (atom : Nat → Prop) (formulas : RArray Formula) : Prop → Prop :=
  RArray.rec (fun f rest => Means atom f → rest) (fun _ _ _ left right rest => left (right rest)) formulas

theorem assuming {formulas : RArray Formula} : ∀ {goal : Prop}, ((∀ k, Means atom (formulas.get k)) → goal) → Assuming atom formulas goal := by
  induction formulas with
  | leaf f => exact fun h given => h fun _ => given
  | branch pivot _ _ left right =>
    refine fun h => left fun first => right fun second => h fun k => ?_
    unfold RArray.get; dsimp only; cases Nat.ble pivot k
    · exact first k
    · exact second k

/-- The formulas contradict each other. -/
theorem refuted (numbers : RArray Int) (claims : RArray Prop) (atoms : RArray Atom) (formulas : RArray Formula) (steps : Steps)
    (h : steps.check atoms formulas 0 0 [] = true) : Assuming (Holds numbers claims atoms) formulas False :=
  assuming fun given => check_sound given steps 0 0 [] nofun h fun i => by simp [has_eq]

end Py.Replay
