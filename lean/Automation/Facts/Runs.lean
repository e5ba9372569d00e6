import Automation.Facts.Comprehensions
import Automation.Facts.Members

/-! Lists that are in order already, and the run of equal items in one. -/

namespace Py.Fact

variable (xs ys : List Int) (x a b i j : Int) (p : Int → Bool)

fact sorted_already on Given (sorted xs), Cost 2 : Ascending xs → sorted xs = xs := sorted_eq_self.2
fact sorted_falling on Given (sorted xs).reverse, Cost 2 :
    xs = (sorted xs).reverse ↔ AllIn 0 (xs.length - 1) fun k => get xs (k + 1) ≤ get xs k := eq_sorted_down

def Falling (xs : List Int) : Prop := AllIn 0 (xs.length - 1) fun k => get xs (k + 1) ≤ get xs k

fact falling_steps on Stepwise xs : AllIn 0 (xs.length - 1) (fun k => get xs (k + 1) ≤ get xs k) → Falling xs := id
fact falling_get on Falling xs, get xs i, get xs j : Falling xs → 0 ≤ i → i ≤ j → j < xs.length → get xs j ≤ get xs i := by
  intro falls low order
  obtain ⟨n, rfl⟩ : ∃ n : Nat, j = i + n := ⟨(j - i).toNat, by omega⟩
  induction n with
  | zero => simp
  | succ n ih =>
    intro high
    have := ih (by omega) (by omega); have : get xs (i + n + 1) ≤ get xs (i + n) := falls (i + n) (by omega) (by omega)
    rw [show i + (n + 1 : Nat) = i + n + 1 by omega]; omega

fact item_kept on Compared (sorted xs) (sorted ys), get xs i, Cost 2, Reshapes : sorted xs = sorted ys → 0 ≤ i → i < xs.length →
    AnyIn 0 ys.length fun k => get ys k = get xs i := fun same low high =>
  mem_place ys _ ((sorted_perm ys).mem_iff.1 (same ▸ (sorted_perm xs).mem_iff.2 (Py.get_mem (by omega) high)))

fact count_run on Given (count xs x), Given i, Given j, Cost 3, Reshapes : 0 ≤ i → i ≤ j → j ≤ xs.length →
    AllIn 0 xs.length (fun k => get xs k = x ↔ i ≤ k ∧ k < j) → count xs x = j - i := by
  intro low order high h
  suffices ∀ n : Nat, n ≤ xs.length → count (take xs n) x = max 0 (min (n : Int) j - i) by
    have := this xs.length (by omega); rw [(length_take xs _ (by omega)).2 (by omega)] at this; omega
  intro n
  induction n with
  | zero => intro; simp [count]; omega
  | succ n ih =>
    intro inside
    have := ih (by omega); have := h n (by omega) (by omega)
    rw [count_take xs x n (n + 1 : Nat) (by omega) (by omega) rfl]; simp only [beq_iff_eq] at *; split <;> omega

/-! Two lists that rise and have the same members are the same. -/

private theorem rising_same : ∀ xs ys : List Int, xs.Pairwise (· < ·) → ys.Pairwise (· < ·) → (∀ v, v ∈ xs ↔ v ∈ ys) → xs = ys := by
  intro xs ys these those same
  refine List.Perm.eq_of_pairwise (le := (· < ·)) (by omega) these those ?_
  exact (List.perm_ext_iff_of_nodup (these.imp (by omega)) (those.imp (by omega))).2 same

private theorem range_rises : (range a b).Pairwise (· < ·) := List.pairwise_map.2 (List.pairwise_lt_range.imp (by omega))

fact selection on Compared xs ((range a b).filter p), Cost 2, Reshapes | Compared ((range a b).filter p) xs, Cost 2, Reshapes :
    Rising xs → (∀ v, v ∈ xs ↔ a ≤ v ∧ v < b ∧ p v = true) → xs = (range a b).filter p := fun rises same =>
  rising_same _ _ rises ((range_rises a b).filter p) (by simp [same, and_assoc])
fact rising_by on Rising xs, Cost 2 : AllIn 0 (xs.length - 1) (fun k => get xs k < get xs (k + 1)) → Rising xs := rising_of
fact rising_part on Rising (xs.filter p) : Rising xs → Rising (xs.filter p) := List.Pairwise.filter p

end Py.Fact
