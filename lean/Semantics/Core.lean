import Semantics.Wire

/-! Outcomes, loops, and what it means for an outcome to satisfy a contract. -/

namespace Py

/-- An exception class. Subclassing is worked out by the translator, which knows every class that can be raised. -/
inductive Err
  | AssertionError | AttributeError | IndexError | KeyError | OverflowError | TypeError
  | UnboundLocalError | ValueError | ZeroDivisionError
  | other (name : String)
  deriving DecidableEq, Inhabited

def Err.name : Err → String
  | .AssertionError => "AssertionError" | .AttributeError => "AttributeError" | .IndexError => "IndexError"
  | .KeyError => "KeyError" | .OverflowError => "OverflowError" | .TypeError => "TypeError"
  | .UnboundLocalError => "UnboundLocalError" | .ValueError => "ValueError"
  | .ZeroDivisionError => "ZeroDivisionError" | .other name => name

/-- How a call ends. Not ending is no `Err`, so no handler and no contract can match it. -/
inductive Res (α : Type)
  | ok (value : α)
  | raise (error : Err)
  | diverge

instance : Inhabited (Res α) := ⟨.diverge⟩

/-- Total correctness: the call ends, with a value that `post` allows or an exception that `errors` allows. -/
def Sat (r : Res α) (post : α → Prop) (errors : Err → Prop) : Prop :=
  match r with
  | .ok v => post v
  | .raise e => errors e
  | .diverge => False

/-- Run `r`, then go on with its value or its exception. -/
def handle (r : Res α) (failed : Err → Res β) (rest : α → Res β) : Res β :=
  match r with
  | .ok v => rest v
  | .raise e => failed e
  | .diverge => .diverge

def bind (r : Res α) (rest : α → Res β) : Res β := handle r .raise rest

/-- A call in a contract is the claim `Returns r` together with the term `value r`. -/
def Returns (r : Res α) : Prop := Sat r (fun _ => True) (fun _ => False)

instance (r : Res α) : Decidable (Returns r) :=
  match r with
  | .ok _ => isTrue trivial
  | .raise _ | .diverge => isFalse id

def value [Inhabited α] : Res α → α
  | .ok v => v
  | _ => default

/-- One iteration of a loop goes on with new values of its variables, or gives the value of the whole block. -/
inductive Step (σ β : Type)
  | next (state : σ)
  | exit (value : β)

def next (state : σ) : Res (Step σ β) := .ok (.next state)

/-- Leave the loop and go on with `rest`: this is `return`, `break`, and a jump to a handler. -/
def leave (rest : Res β) : Res (Step σ β) := bind rest fun v => .ok (.exit v)

/-- A loop's number and the variables that it leaves alone. It does nothing; it lets a proof name them. -/
structure Loop (γ : Type) where
  number : Nat
  fixed : γ

def countUp (body : Int → σ → Res (Step σ β)) (done : σ → Res β) : Nat → Int → σ → Res β
  | 0, _, s => done s
  | n + 1, i, s =>
    match body i s with
    | .ok (.next s) => countUp body done n (i + 1) s
    | .ok (.exit v) => .ok v
    | .raise e => .raise e
    | .diverge => .diverge

/-- Every `for` loop: run `body` for each index from `start` up to `stop`, then `done`. -/
def forRange (_ : Loop γ) (start stop : Int) (state : σ) (body : Int → σ → Res (Step σ β)) (done : σ → Res β) :
    Res β :=
  countUp body done (stop - start).toNat start state

/-- `[f x for x in xs]`, stopping at the first exception. -/
def mapM (xs : List α) (f : α → Res β) : Res (List β) :=
  match xs with
  | [] => .ok []
  | x :: xs => bind (f x) fun y => bind (mapM xs f) fun ys => .ok (y :: ys)

/-- `any(f x for x in xs)`, stopping at the first exception or true item. -/
def anyM (xs : List α) (f : α → Res Bool) : Res Bool :=
  match xs with
  | [] => .ok false
  | x :: xs => bind (f x) fun found => if found then .ok true else anyM xs f

/-! Recursion and `while` are least fixed points, with `diverge` at the bottom. -/

section
open Lean.Order

instance : PartialOrder (Res α) := inferInstanceAs (PartialOrder (FlatOrder (Res.diverge : Res α)))
instance : CCPO (Res α) := inferInstanceAs (CCPO (FlatOrder (Res.diverge : Res α)))

private theorem diverge_le (r : Res α) : (Res.diverge : Res α) ⊑ r := FlatOrder.rel.bot

private theorem handle_le {r r' : Res α} {f f' : Err → Res β} {k k' : α → Res β}
    (hr : r ⊑ r') (hf : ∀ e, f e ⊑ f' e) (hk : ∀ v, k v ⊑ k' v) : handle r f k ⊑ handle r' f' k' := by
  cases hr with
  | bot => exact diverge_le _
  | refl => cases r <;> first | exact hk _ | exact hf _ | exact diverge_le _

variable {δ : Sort u} [PartialOrder δ]

@[partial_fixpoint_monotone]
theorem monotone_handle (r : δ → Res α) (f : δ → Err → Res β) (k : δ → α → Res β)
    (hr : monotone r) (hf : monotone f) (hk : monotone k) : monotone fun x => handle (r x) (f x) (k x) :=
  fun x y h => handle_le (hr x y h) (hf x y h) (hk x y h)

@[partial_fixpoint_monotone]
theorem monotone_bind (r : δ → Res α) (k : δ → α → Res β) (hr : monotone r) (hk : monotone k) :
    monotone fun x => bind (r x) (k x) :=
  monotone_handle r _ k hr (monotone_const _) hk

@[partial_fixpoint_monotone]
theorem monotone_leave (r : δ → Res β) (hr : monotone r) : monotone fun x => (leave (r x) : Res (Step σ β)) :=
  monotone_bind r _ hr (monotone_const _)

theorem countUp_succ (body : Int → σ → Res (Step σ β)) :
    countUp body done (n + 1) i s =
      bind (body i s) fun | .next s => countUp body done n (i + 1) s | .exit v => .ok v := by
  rw [countUp]; split <;> simp [bind, handle, *]

@[partial_fixpoint_monotone]
theorem monotone_forRange (loop : Loop γ) (start stop : Int) (s : σ) (body : δ → Int → σ → Res (Step σ β))
    (done : δ → σ → Res β) (hb : monotone body) (hd : monotone done) :
    monotone fun x => forRange loop start stop s (body x) (done x) := by
  intro x y h
  simp only [forRange]
  generalize (stop - start).toNat = n
  induction n generalizing start s with
  | zero => exact hd x y h s
  | succ n ih =>
    rw [countUp_succ, countUp_succ]
    refine handle_le (hb x y h start s) (fun _ => PartialOrder.rel_refl) fun step => ?_
    cases step
    · exact ih _ _
    · exact PartialOrder.rel_refl

@[partial_fixpoint_monotone]
theorem monotone_mapM (xs : List α) (f : δ → α → Res β) (hf : monotone f) : monotone fun x => mapM xs (f x) := by
  induction xs with
  | nil => exact monotone_const _
  | cons a xs ih =>
    exact monotone_bind _ _ (monotone_apply a f hf) <| monotone_of_monotone_apply _ fun _ =>
      monotone_bind _ _ ih (monotone_const _)

@[partial_fixpoint_monotone]
theorem monotone_anyM (xs : List α) (f : δ → α → Res Bool) (hf : monotone f) : monotone fun x => anyM xs (f x) := by
  induction xs with
  | nil => exact monotone_const _
  | cons a xs ih =>
    exact monotone_bind _ _ (monotone_apply a f hf) <| monotone_of_monotone_apply _ fun _ =>
      monotone_ite _ _ _ (monotone_const _) ih

def iterate (body : σ → Res (Step σ β)) (s : σ) : Res β :=
  match body s with
  | .ok (.next s) => iterate body s
  | .ok (.exit v) => .ok v
  | .raise e => .raise e
  | .diverge => .diverge
partial_fixpoint

/-- Every `while` loop: run `body`, which holds the test, until it leaves. -/
def whileLoop (_ : Loop γ) (state : σ) (body : σ → Res (Step σ β)) : Res β := iterate body state

@[partial_fixpoint_monotone]
theorem monotone_whileLoop (loop : Loop γ) (s : σ) (body : δ → σ → Res (Step σ β)) (hb : monotone body) :
    monotone fun x => whileLoop loop s (body x) := by
  intro x y h
  simp only [whileLoop]
  revert s
  refine iterate.fixpoint_induct (body x) (motive := fun f => ∀ s, f s ⊑ iterate (body y) s) ?_ ?_
  · exact admissible_pi_apply (fun s (r : Res β) => r ⊑ iterate (body y) s) fun s =>
      admissible_flatOrder (b := Res.diverge) _ (diverge_le _)
  · intro f ih s
    rw [iterate]
    have step : body x s ⊑ body y s := hb x y h s
    dsimp only
    generalize body x s = r, body y s = r' at step ⊢
    cases step with
    | bot => exact diverge_le _
    | refl => split <;> first | exact ih _ | exact PartialOrder.rel_refl

end

/-- What a contract says of one input: is it admitted, is the outcome allowed, and which exceptions are. -/
@[noinline] def judged (pre : Bool) (outcome : Option α) (post : α → Bool) (classes : List Err) (errors : Err → Bool) :
    Bool × Bool × List String :=
  bif pre then (true, outcome.any post, (classes.filter errors).map Err.name) else (false, false, [])

/-- A value travels as `[value]`, and an exception as the name of its class. -/
instance [Encode α] : Encode (Res α) where
  encode
    | .ok v => .list [Encode.encode v]
    | .raise e => .string e.name
    | .diverge => .null

end Py
