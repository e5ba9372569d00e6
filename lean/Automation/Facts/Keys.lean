import Automation.Facts.Form

/-! `max` and `min` with an integer `key=`. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

variable {β : Type} [Inhabited β] (ps : List (Int × β)) (x i j : Int)

private theorem first_best (better : Int → Int → Bool) (order : ∀ a b c, better a b → ¬better a c → better c b)
    (chain : ∀ a b c, better a b → better b c → better a c) (p : Int × β) (rest : List (Int × β)) :
    ∃ before best after, p :: rest = before ++ best :: after ∧ rest.foldl (fun best q => if better best.1 q.1 then q else best) p = best ∧
      (∀ q ∈ before, better q.1 best.1) ∧ ∀ q ∈ after, ¬better best.1 q.1 := by
  generalize h : rest.reverse = back
  induction back generalizing rest with
  | nil => exact ⟨[], p, [], by simp_all⟩
  | cons q back ih =>
    obtain rfl : rest = back.reverse ++ [q] := by rw [← List.reverse_cons, ← h, List.reverse_reverse]
    obtain ⟨before, best, after, whole, found, earlier, later⟩ := ih back.reverse (by simp)
    rw [List.foldl_append, found, ← List.cons_append, whole]
    by_cases wins : better best.1 q.1
    · exact ⟨before ++ best :: after, q, [], rfl, by simp [wins], by grind, by simp⟩
    · exact ⟨before, best, after ++ [q], by simp, by simp [wins], earlier, by grind⟩

private theorem at_best {r s : Int → Prop} {before after : List (Int × β)} (best : Int × β) (earlier : ∀ q ∈ before, r q.1)
    (later : ∀ q ∈ best :: after, s q.1) : get (before ++ best :: after) before.length = best ∧
      AllIn 0 (before ++ best :: after).length fun j =>
        (j < before.length → r (get (before ++ best :: after) j).1) ∧ (before.length ≤ j → s (get (before ++ best :: after) j).1) := by
  refine ⟨by simp [Py.get_append], fun j low high => ?_⟩
  simp only [Py.get_append low, List.length_append] at *
  exact ⟨fun h => by rw [if_pos h]; exact earlier _ (Py.get_mem (by omega) h),
    fun h => by rw [if_neg (by omega)]; exact later _ (Py.get_mem (by omega) (by omega))⟩

/-- `k` is the place of the first of the greatest keys, or with `sign` -1 of the least. -/
def Best (sign : Int) (ps : List (Int × β)) (k : Int) : Prop := 0 ≤ k ∧ k < ps.length ∧
  AllIn 0 ps.length fun j => (j < k → sign * (get ps j).1 < sign * (get ps k).1) ∧ sign * (get ps j).1 ≤ sign * (get ps k).1

noncomputable def placeOfBest (sign : Int) (ps : List (Int × β)) (best : β) : Int := such fun k => Best sign ps k ∧ best = (get ps k).2

private theorem best_found (sign : Int) (p : Int × β) (rest : List (Int × β)) (best : β)
    (h : best = (rest.foldl (fun best q => if decide (sign * best.1 < sign * q.1) then q else best) p).2) :
    Best sign (p :: rest) (placeOfBest sign (p :: rest) best) ∧ best = (get (p :: rest) (placeOfBest sign (p :: rest) best)).2 := by
  obtain ⟨before, found, after, whole, same, earlier, later⟩ :=
    first_best (fun a b => decide (sign * a < sign * b)) (by simp; omega) (by simp; omega) p rest
  have ⟨here, each⟩ := at_best (r := (sign * · < sign * found.1)) (s := (sign * · ≤ sign * found.1)) (before := before) (after := after)
    found (by simpa using earlier) (by simpa using later)
  refine exists_by (fun k => Best sign (p :: rest) k ∧ best = (get (p :: rest) k).2) ⟨before.length, ?_⟩
  simp only [Best, whole, here, h, same, and_true]
  exact ⟨by omega, by simp; omega, fun j a b => by have := each j a b; omega⟩

fact greatest_by on maximumBy ps : ¬ps = [] →
    Best 1 ps (placeOfBest 1 ps (maximumBy ps)) ∧ maximumBy ps = (get ps (placeOfBest 1 ps (maximumBy ps))).2 := by
  cases ps with
  | nil => simp
  | cons p rest => exact fun _ => best_found 1 p rest _ (by simp [maximumBy])
fact least_by on minimumBy ps : ¬ps = [] →
    Best (-1) ps (placeOfBest (-1) ps (minimumBy ps)) ∧ minimumBy ps = (get ps (placeOfBest (-1) ps (minimumBy ps))).2 := by
  cases ps with
  | nil => simp
  | cons p rest => exact fun _ => best_found (-1) p rest _ (by simp [minimumBy])
fact best_inside on Best x ps i : Best x ps i → 0 ≤ i ∧ i < ps.length := fun h => ⟨h.1, h.2.1⟩
fact greatest_at on Best 1 ps i, get ps j | Best 1 ps i, Index j : Best 1 ps i → 0 ≤ j → j < ps.length →
    (j < i → (get ps j).1 < (get ps i).1) ∧ (get ps j).1 ≤ (get ps i).1 := fun h a b => by have := h.2.2 j a b; omega
fact least_at on Best (-1) ps i, get ps j | Best (-1) ps i, Index j : Best (-1) ps i → 0 ≤ j → j < ps.length →
    (j < i → (get ps i).1 < (get ps j).1) ∧ (get ps i).1 ≤ (get ps j).1 := fun h a b => by have := h.2.2 j a b; omega

end Py.Fact
