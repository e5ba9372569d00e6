import Automation.Facts.Form
import Semantics.Heap

/-! A heap holds what was put into it, in some order. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

variable {α κ : Type} [Less κ] [Inhabited α] (key : α → κ) (xs : List α) (x y : α) (f : α → Int) (p : α → Bool)

private theorem swapped (i j : Nat) : (heapSwap xs i j).Perm xs := by
  unfold heapSwap
  split
  · rename_i h; simpa [h.1, h.2] using List.set_set_perm h.1 h.2
  · rfl

private theorem risen (steps top i : Nat) : (heapRise key steps xs top i).Perm xs := by
  fun_induction heapRise key steps xs top i with
  | case2 _ _ _ _ _ ih => exact ih.trans (swapped ..)
  | _ => rfl

private theorem sunk (steps top i : Nat) : (heapSink key steps xs top i).Perm xs := by
  fun_induction heapSink key steps xs top i with
  | case1 => rfl
  | case2 => exact risen ..
  | _ => rename_i ih; exact ih.trans (swapped ..)

private theorem pushed : (heapPush key xs x).Perm (x :: xs) := (risen ..).trans (List.perm_append_singleton ..)

private theorem popped (h : ¬xs = []) : (get xs 0 :: heapRest key xs).Perm xs := by
  obtain ⟨x, xs, rfl⟩ := List.exists_cons_of_ne_nil h
  refine .cons x ((sunk ..).trans ?_)
  induction xs using snoc_induction with
  | nil => rfl
  | snoc xs x _ => simpa using (List.perm_append_singleton ..).symm

private theorem ordered : (heapify key xs).Perm xs := by
  unfold heapify
  induction List.range (xs.length / 2) with
  | nil => rfl
  | cons _ _ ih => exact (sunk ..).trans ih

private theorem same_sum {xs ys : List α} (h : xs.Perm ys) : sum (xs.map f) = sum (ys.map f) := by
  induction h <;> simp_all; omega

fact pushed_length on heapPush key xs x, Cost 0 : ((heapPush key xs x).length : Int) = xs.length + 1 := by simp [(pushed key xs x).length_eq]
fact popped_length on heapRest key xs, Cost 0 : ¬xs = [] → ((heapRest key xs).length : Int) = xs.length - 1 ∧ get xs 0 ∈ xs := fun h => by
  have := (popped key xs h).length_eq
  exact ⟨by simp at this; omega, (popped key xs h).mem_iff.1 (.head _)⟩
fact heapified_length on heapify key xs, Cost 0 : ((heapify key xs).length : Int) = xs.length := by simp [(ordered key xs).length_eq]

fact pushed_mem on y ∈ heapPush key xs x, Cost 0 | Searched (heapPush key xs x), y ∈ xs : y ∈ heapPush key xs x ↔ y = x ∨ y ∈ xs := by
  simp [(pushed key xs x).mem_iff]
fact pushed_found on Searched (heapPush key xs x), Cost 0 : Searched xs ∧ x ∈ heapPush key xs x :=
  ⟨trivial, (pushed key xs x).mem_iff.2 (.head _)⟩
fact popped_mem on y ∈ heapRest key xs, Cost 0 | heapRest key xs, y ∈ xs : ¬xs = [] → (y ∈ xs ↔ y = get xs 0 ∨ y ∈ heapRest key xs) :=
  fun h => by simp [← (popped key xs h).mem_iff]
fact heapified_mem on y ∈ heapify key xs, Cost 0 | heapify key xs, y ∈ xs : y ∈ heapify key xs ↔ y ∈ xs := (ordered key xs).mem_iff

fact pushed_total on sum ((heapPush key xs x).map f) : sum ((heapPush key xs x).map f) = f x + sum (xs.map f) := by
  simp [same_sum f (pushed key xs x)]
fact popped_total on sum ((heapRest key xs).map f) : ¬xs = [] → sum ((heapRest key xs).map f) = sum (xs.map f) - f (get xs 0) := fun h => by
  have := same_sum f (popped key xs h); simp at this; omega
fact pushed_count on (heapPush key xs x).filter p :
    (((heapPush key xs x).filter p).length : Int) = (xs.filter p).length + if p x then 1 else 0 := by
  rw [((pushed key xs x).filter p).length_eq, List.filter_cons]; split <;> simp
fact popped_count on (heapRest key xs).filter p : ¬xs = [] →
    (((heapRest key xs).filter p).length : Int) = (xs.filter p).length - if p (get xs 0) then 1 else 0 := fun h => by
  rw [← ((popped key xs h).filter p).length_eq, List.filter_cons]; split <;> simp

variable {γ : Type} (g : α → γ)

fact pushed_apart on ((heapPush key xs x).map g).Nodup : ((heapPush key xs x).map g).Nodup ↔ ¬g x ∈ xs.map g ∧ (xs.map g).Nodup := by
  rw [((pushed key xs x).map g).nodup_iff, List.map_cons, List.nodup_cons]
fact popped_apart on ((heapRest key xs).map g).Nodup : ¬xs = [] → (xs.map g).Nodup → ((heapRest key xs).map g).Nodup := fun h once =>
  (List.nodup_cons.1 (((popped key xs h).map g).nodup_iff.2 once)).2

end Py.Fact
