import Automation.Facts.Form
import Automation.Lemmas.Entries

/-! What becomes of a sum or a count over records when one of them is stored, replaced or taken out. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

section
variable {α β : Type} (xs : List α) (x : α) (f g : α → Int) (p q : α → Bool) (made : α → β) (i : Int)

private theorem counted : ((xs.filter p).length : Int) = sum (xs.map fun x => if p x then 1 else 0) := by
  induction xs <;> simp [List.filter_cons]; grind
private theorem selected : sum ((xs.filter p).map f) = sum (xs.map fun x => if p x then f x else 0) := by
  induction xs <;> simp [List.filter_cons]; grind

fact total_sign on sum (xs.map f), Searched xs, Cost 2 : (∀ x ∈ xs, 0 ≤ f x) → 0 ≤ sum (xs.map f) := by induction xs <;> simp; grind
fact total_size on Given (sum (xs.map f)), Given (xs.length : Int), Cost 2 : (∀ x ∈ xs, 1 ≤ f x) → xs.length ≤ sum (xs.map f) := by
  induction xs <;> simp; grind
fact total_part on Given (sum (xs.map f)), x ∈ xs, Cost 2 : (∀ x ∈ xs, 0 ≤ f x) → x ∈ xs → f x ≤ sum (xs.map f) := by
  induction xs with
  | nil => simp
  | cons y xs ih => have : _ → _ := total_sign xs f; simp; grind
fact total_below on Given (sum (xs.map f)), Given (sum (xs.map g)), Cost 2 : (∀ x ∈ xs, f x ≤ g x) → sum (xs.map f) ≤ sum (xs.map g) := by
  induction xs <;> simp; grind
fact count_parted on Given (xs.filter p), Given (xs.filter q), Cost 2, Reshapes : (∀ x ∈ xs, ¬p x = q x) →
    ((xs.filter p).length : Int) + (xs.filter q).length = xs.length := by induction xs <;> simp [List.filter_cons]; grind
fact count_member on Given (xs.filter p), x ∈ xs : x ∈ xs → p x = true → x ∈ xs.filter p := fun a b => List.mem_filter.2 ⟨a, b⟩
fact map_replaced on (set xs i x).map made : (set xs i x).map made = set (xs.map made) i (made x) := by simp [set, position]

section
variable [BEq α] [LawfulBEq α]

fact total_erased on sum ((xs.erase x).map f) : x ∈ xs → sum ((xs.erase x).map f) = sum (xs.map f) - f x := by
  induction xs <;> simp [List.erase_cons]; grind [sum_cons]
fact count_erased on (xs.erase x).filter p : x ∈ xs → (((xs.erase x).filter p).length : Int) = (xs.filter p).length - if p x then 1 else 0 := by
  simp only [counted]; exact total_erased xs x _

end

variable [Inhabited α]

private theorem around_place (low : -xs.length ≤ i) (high : i < xs.length) : ∃ before after, xs = before ++ get xs i :: after ∧
    Py.delete xs i = before ++ after ∧ ∀ x, set xs i x = before ++ x :: after := by
  have inside : position xs i < xs.length := by grind [position]
  exact ⟨xs.take (position xs i), xs.drop (position xs i + 1), by simp [get, inside], List.eraseIdx_eq_take_drop_succ ..,
    by simp [set, List.set_eq_take_append_cons_drop, inside]⟩

fact total_deleted on sum ((Py.delete xs i).map f) : -xs.length ≤ i → i < xs.length →
    sum ((Py.delete xs i).map f) = sum (xs.map f) - f (get xs i) := fun a b => by
  obtain ⟨_, _, whole, deleted, _⟩ := around_place xs i a b
  have := congrArg (fun xs => sum (xs.map f)) whole; simp [deleted] at this ⊢; omega
fact total_replaced on sum ((set xs i x).map f) : -xs.length ≤ i → i < xs.length →
    sum ((set xs i x).map f) = sum (xs.map f) - f (get xs i) + f x := fun a b => by
  obtain ⟨_, _, whole, _, replaced⟩ := around_place xs i a b
  have := congrArg (fun xs => sum (xs.map f)) whole; simp [replaced] at this ⊢; omega
fact count_deleted on (Py.delete xs i).filter p : -xs.length ≤ i → i < xs.length →
    (((Py.delete xs i).filter p).length : Int) = (xs.filter p).length - if p (get xs i) then 1 else 0 := by
  simp only [counted]; exact total_deleted xs _ i
fact count_replaced on (set xs i x).filter p : -xs.length ≤ i → i < xs.length →
    (((set xs i x).filter p).length : Int) = (xs.filter p).length - (if p (get xs i) then 1 else 0) + if p x then 1 else 0 := by
  simp only [counted]; exact total_replaced xs x _ i

end

variable {κ β : Type} [DecidableEq κ] [Inhabited β] (d : List (κ × β)) (counts : List (κ × Int)) (key : κ) (v : β)
  (f : β → Int) (p : β → Bool) (g : κ × β → Int) (q : κ × β → Bool)

fact items_stored on sum ((store d key v).map g) : sum ((store d key v).map g) =
    sum (d.map g) + g (key, v) - if lookup d key = none then 0 else g (key, (lookup d key).getD default) := total_store g
fact items_removed on sum ((remove d key).map g) : (keys d).Nodup → sum ((remove d key).map g) =
    sum (d.map g) - if lookup d key = none then 0 else g (key, (lookup d key).getD default) := total_remove g
fact values_stored on sum ((values (store d key v)).map f) : sum ((values (store d key v)).map f) =
    sum ((values d).map f) + f v - if lookup d key = none then 0 else f ((lookup d key).getD default) := by
  simp only [values, List.map_map]; exact total_store _
fact values_removed on sum ((values (remove d key)).map f) : (keys d).Nodup → sum ((values (remove d key)).map f) =
    sum ((values d).map f) - if lookup d key = none then 0 else f ((lookup d key).getD default) := by
  simp only [values, List.map_map]; exact total_remove _
fact sum_removed on sum (values (remove counts key)) : (keys counts).Nodup →
    sum (values (remove counts key)) = sum (values counts) - if lookup counts key = none then 0 else (lookup counts key).getD default :=
  total_remove _
fact chosen_stored on sum (((values (store d key v)).filter p).map f) : sum (((values (store d key v)).filter p).map f) =
    sum (((values d).filter p).map f) + (if p v then f v else 0) -
      if lookup d key = none then 0 else if p ((lookup d key).getD default) then f ((lookup d key).getD default) else 0 := by
  simp only [selected]; exact values_stored d key v _
fact chosen_removed on sum (((values (remove d key)).filter p).map f) : (keys d).Nodup → sum (((values (remove d key)).filter p).map f) =
    sum (((values d).filter p).map f) -
      if lookup d key = none then 0 else if p ((lookup d key).getD default) then f ((lookup d key).getD default) else 0 := by
  simp only [selected]; exact values_removed d key _
fact count_stored on (values (store d key v)).filter p : (((values (store d key v)).filter p).length : Int) =
    ((values d).filter p).length + (if p v then 1 else 0) - if lookup d key = none then 0 else if p ((lookup d key).getD default) then 1 else 0 := by
  simp only [counted]; exact values_stored d key v _
fact count_removed on (values (remove d key)).filter p : (keys d).Nodup → (((values (remove d key)).filter p).length : Int) =
    ((values d).filter p).length - if lookup d key = none then 0 else if p ((lookup d key).getD default) then 1 else 0 := by
  simp only [counted]; exact values_removed d key _
fact pairs_stored on (store d key v).filter q : (((store d key v).filter q).length : Int) =
    (d.filter q).length + (if q (key, v) then 1 else 0) - if lookup d key = none then 0 else if q (key, (lookup d key).getD default) then 1 else 0 := by
  simp only [counted]; exact total_store _
fact pairs_removed on (remove d key).filter q : (keys d).Nodup → (((remove d key).filter q).length : Int) =
    (d.filter q).length - if lookup d key = none then 0 else if q (key, (lookup d key).getD default) then 1 else 0 := by
  simp only [counted]; exact total_remove _
fact pairs_parted on Given (d.filter q), Given ((values d).filter p) :
    ((∀ x ∈ d, q x = p x.2) → values (d.filter q) = (values d).filter p) ∧
    ((∀ x ∈ d, ¬q x = p x.2) → ((d.filter q).length : Int) + ((values d).filter p).length = d.length) := by
  simp only [values, List.filter_map, List.length_map]
  exact ⟨fun h => congrArg _ (List.filter_congr h), count_parted d q _⟩

end Py.Fact
