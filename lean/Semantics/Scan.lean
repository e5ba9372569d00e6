import Semantics.Core
import Semantics.List

/-! `all` and `any` whose test can raise: items after the one that settles the answer are never looked at. -/

namespace Py

/-- A scan of `xs` that stops at the first item which `settles` it gets as far as `x`. -/
def Reaches [DecidableEq α] (xs : List α) (settles : α → Prop) [DecidablePred settles] (x : α) : Prop :=
  x ∈ xs.take (xs.findIdx (settles ·) + 1)

instance [DecidableEq α] (xs : List α) (settles : α → Prop) [DecidablePred settles] (x : α) :
    Decidable (Reaches xs settles x) := inferInstanceAs (Decidable (_ ∈ _))

def Unsettled (start : Int) (settles : Int → Prop) (i : Int) : Prop := ∀ j, start ≤ j → j < i → ¬settles j

/-- `ok` holds of each index that a scan of a range gets as far as. -/
def ScansIn (start stop : Int) (settles ok : Int → Prop) : Prop :=
  ∀ i, start ≤ i → i < stop → Unsettled start settles i → ok i

def scanFrom (settles ok : Int → Bool) : Nat → Int → Bool
  | 0, _ => true
  | n + 1, i => if ok i then (if settles i then true else scanFrom settles ok n (i + 1)) else false

private theorem scanFrom_iff {settles ok : Int → Bool} {n : Nat} {start : Int} :
    scanFrom settles ok n start ↔ ScansIn start (start + n) (settles ·) (ok ·) := by
  induction n generalizing start with
  | zero => simp [scanFrom, ScansIn]; omega
  | succ n ih =>
    have first : Unsettled start (settles ·) start := fun _ _ _ => by omega
    have later (i) (h : start < i) :
        Unsettled start (settles ·) i ↔ ¬settles start ∧ Unsettled (start + 1) (settles ·) i := by
      unfold Unsettled; grind
    have ih := @ih (start + 1)
    rw [scanFrom]; unfold ScansIn at *; grind

instance (start stop : Int) (settles ok : Int → Prop) [DecidablePred settles] [DecidablePred ok] :
    Decidable (ScansIn start stop settles ok) :=
  decidable_of_iff (scanFrom (settles ·) (ok ·) (stop - start).toNat start) <| by
    simp only [scanFrom_iff, decide_eq_true_eq, ScansIn]
    constructor <;> intro h i _ _ <;> exact h i (by omega) (by omega)

/-- `anyM` over a range, which is run without making the list. -/
@[reducible] def anyInM (start stop : Int) (f : Int → Res Bool) : Res Bool := anyM (range start stop) f

def anyFrom (f : Int → Res Bool) : Nat → Int → Res Bool
  | 0, _ => .ok false
  | n + 1, i => match f i with
    | .ok false => anyFrom f n (i + 1)
    | other => other

def anyInLazily (start stop : Int) (f : Int → Res Bool) : Res Bool := anyFrom f (stop - start).toNat start

@[csimp] theorem anyInM_eq : @anyInM = @anyInLazily := by
  funext start stop f
  simp only [anyInM, anyInLazily, range]
  generalize (stop - start).toNat = n
  induction n generalizing start with
  | zero => rfl
  | succ n ih =>
    have shift : ((fun k : Nat => start + k) ∘ Nat.succ) = fun k : Nat => start + 1 + k := by
      funext k; simp; omega
    rw [List.range_succ_eq_map, List.map_cons, List.map_map, shift, anyM, ih, anyFrom]
    rcases h : f start with (_ | _) | _ | _ <;> simp [bind, handle, h]

open Lean.Order in
@[partial_fixpoint_monotone]
theorem monotone_anyInM {δ : Sort u} [PartialOrder δ] (start stop : Int) (f : δ → Int → Res Bool) (hf : monotone f) :
    monotone fun x => anyInM start stop (f x) := monotone_anyM _ f hf

end Py
