import Automation.Facts.Orders
import Automation.Facts.Tables

/-! The item that a search picks: the first that passes a test, or the best by a key of several parts. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

section
variable {α : Type} [Inhabited α] (xs : List α) (p : α → Bool) (i : Int)

fact first_passing on get (xs.filter p) 0, Index i : 0 ≤ i → i < xs.length → p (get xs i) = true → (∀ x ∈ take xs i, p x = false) →
    ¬xs.filter p = [] ∧ get (xs.filter p) 0 = get xs i := fun low high passes earlier => by
  have whole := Py.take_drop (xs := xs) (i := i + 1)
  rw [Py.take_step low high rfl] at whole
  have same : xs.filter p = get xs i :: (drop xs (i + 1)).filter p := by
    conv => lhs; rw [← whole]
    rw [List.filter_append, List.filter_append, List.filter_eq_nil_iff.2 (by simpa using earlier)]; simp [passes]
  rw [same]; exact ⟨nofun, rfl⟩

end

section
variable {α β κ : Type} [Inhabited α] [Less κ] [Less β] [Total κ] [Total β] (xs : List α) (f : α → (κ × β) × α) (p q : κ × β)

private theorem best_key {γ : Type} (better : γ → γ → Bool) (g : α → γ × α) (h : ∀ x, (g x).2 = x) (x : α) (xs : List α) :
    let best := ((xs.map g).foldl (fun best q => if better q.1 best.1 then q else best) (g x)).2
    best ∈ x :: xs ∧ (g best).1 = (xs.map fun x => (g x).1).foldl (fun best y => if better y best then y else best) (g x).1 := by
  induction xs generalizing x with
  | nil => simp [h]
  | cons y ys ih => have := ih x; have := ih y; simp only [List.map_cons, List.foldl_cons] at *; split <;> grind

fact least_by_parts on minimumBy (xs.map f), Cost 0 : (∀ x, (f x).2 = x) → ¬xs = [] →
    minimumBy (xs.map f) ∈ xs ∧ ∀ y ∈ xs, less (f y).1 (f (minimumBy (xs.map f))).1 = false := fun h some => by
  obtain ⟨x, xs, rfl⟩ := List.exists_cons_of_ne_nil some
  have : Inhabited (κ × β) := ⟨(f x).1⟩
  have ⟨member, key⟩ := best_key less f h x xs
  exact ⟨member, fun y k => key ▸ (least_of ((x :: xs).map fun x => (f x).1) nofun).2 _ (List.mem_map_of_mem k)⟩
fact greatest_by_parts on maximumBy (xs.map f), Cost 0 : (∀ x, (f x).2 = x) → ¬xs = [] →
    maximumBy (xs.map f) ∈ xs ∧ ∀ y ∈ xs, less (f (maximumBy (xs.map f))).1 (f y).1 = false := fun h some => by
  obtain ⟨x, xs, rfl⟩ := List.exists_cons_of_ne_nil some
  have : Inhabited (κ × β) := ⟨(f x).1⟩
  have ⟨member, key⟩ := best_key (fun a b => less b a) f h x xs
  exact ⟨member, fun y k => key ▸ (greatest_of ((x :: xs).map fun x => (f x).1) nofun).2 _ (List.mem_map_of_mem k)⟩

fact less_parts on Less.less p q, Cost 1 : Less.less p q = true ↔
    Less.less p.1 q.1 = true ∨ (Less.less q.1 p.1 = false ∧ Less.less p.2 q.2 = true) := by
  show (_ || (!_ && _)) = true ↔ _; simp

end

section
variable {κ : Type} [Less κ] [order : Total κ] (ks : List κ)

fact sorted_twice on sorted (sorted ks), Cost 0 : sorted (sorted ks) = sorted ks :=
  List.mergeSort_of_pairwise <| List.pairwise_mergeSort
    (fun a b c => by have := @order.trans c a b; have := @order.total a b; grind)
    (fun a b => by have := @order.trans a b a; have := order.irrefl a; grind) ks

end

variable {κ : Type} [DecidableEq κ] (ks : List κ)

fact counter_total on counter ks, Cost 0 : (keys (counter ks)).Nodup ∧ sum (values (counter ks)) = ks.length := by
  refine ⟨nodup_counter, ?_⟩
  induction ks using snoc_induction with
  | nil => rfl
  | snoc ks k ih => rw [counter_step, sum_values_store, ih]; simp; omega

end Py.Fact
