import Automation.Facts.Form
import Automation.Lemmas.Entries

/-! The items, keys and values of a dict that changes, and the members of a list or a set that does. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

section
variable {κ β γ : Type} [DecidableEq κ] (d e : List (κ × β)) (key other : κ) (v w : β) (item : κ × β) (p : κ × β → Bool)
  (f : κ × β → κ × γ) (i : Int)

fact once_stored on store d key v, Cost 0 : (keys (store d key v)).Nodup ↔ (keys d).Nodup := nodup_store
fact size_remove on remove d key, Cost 0 : lookup (remove d key) key = none ∧ (lookup d key = none → remove d key = d) ∧
    (¬lookup d key = none → ((remove d key).length : Int) < d.length) ∧
    ((keys d).Nodup → (keys (remove d key)).Nodup ∧ (d.length : Int) ≤ (remove d key).length + 1) := by
  refine ⟨lookup_removed, remove_absent, fun h => ?_, fun once => ⟨nodup_part List.filter_sublist once, ?_⟩⟩
  · exact Int.ofNat_lt.2 (List.length_filter_lt_length_iff_exists.2 (by simpa [lookup_absent] using h))
  · cases h : lookup d key with
    | none => rw [remove_absent h]; omega
    | some w => obtain ⟨_, _, rfl, _, removed⟩ := around_key h; simp [removed once]; omega
fact lookup_left on remove d key, lookup d other : lookup (remove d key) other = if key = other then none else lookup d other := Py.lookup_remove
fact store_same on Given (store d key v), Cost 2 : lookup d key = some v → store d key v = d := fun h => by
  obtain ⟨_, _, whole, stored, _⟩ := around_key h; rw [stored, ← whole]
fact store_over on store (store d key v) other w : key = other → store (store d key v) other w = store d key w := by
  rintro rfl; exact store_twice

fact item_stored on item ∈ store d key v, Cost 0 :
    item ∈ store d key v → item = (key, v) ∨ item ∈ d ∧ ((keys d).Nodup → ¬item.1 = key) := fun h => by
  have : item = (key, v) ∨ item ∈ d := by induction d <;> grind [store]
  have := fun once => (Py.mem_store once).1 h; grind
fact item_stays on Searched (store d key v), item ∈ d : item ∈ d → ¬item.1 = key → item ∈ store d key v := by induction d <;> grind [store]
fact searched_store on Searched (store d key v), Cost 0 : Searched d ∧ (key, v) ∈ store d key v := ⟨trivial, by induction d <;> grind [store]⟩
fact item_removed on item ∈ remove d key, Cost 0 | Searched (remove d key), item ∈ d : item ∈ remove d key ↔ item ∈ d ∧ ¬item.1 = key := by
  simp [remove]
fact searched_remove on Searched (remove d key), Cost 0 : Searched d := trivial
fact item_listed on item ∈ d, Given (keys d) | item ∈ d, Searched (keys d) : item ∈ d → ¬lookup d item.1 = none := by grind [lookup_absent]
fact value_listed on item ∈ d, Searched (values d), Cost 0 : item ∈ d → item.2 ∈ values d := List.mem_map_of_mem

fact lookup_joined on lookup (d ++ e) key : lookup (d ++ e) key = if lookup d key = none then lookup e key else lookup d key := lookup_append
fact lookup_update on lookup (update d e) key : (keys e).Nodup → lookup (update d e) key = if lookup e key = none then lookup d key else lookup e key := by
  induction e generalizing d with
  | nil => simp
  | cons item e ih => have := @lookup_absent _ _ _ e item.1; have := ih (store d item.1 item.2); rw [update_cons (k := item.1)]; grind [keys]
fact once_updated on update d e : (keys d).Nodup → (keys (update d e)).Nodup := by
  induction e generalizing d with
  | nil => exact id
  | cons item e ih => exact fun once => ih _ (nodup_store.2 once)
fact dict_same on Given (dictOf d), Cost 0 : (keys d).Nodup → dictOf d = d := dictOf_self
fact dict_size on dictOf d : (dictOf d = [] ↔ d = []) ∧ ((dictOf d).length : Int) ≤ d.length := by
  induction d using snoc_induction with
  | nil => simp [dictOf, update]
  | snoc d item ih =>
    have size := congrArg List.length (keys_store (d := dictOf d) (k := item.1) (v := item.2))
    have some : ¬store (dictOf d) item.1 item.2 = [] := by cases dictOf d <;> grind [store]
    rw [dictOf_snoc (k := item.1)]; simp only [keys] at size; grind
fact once_filtered on keys (d.filter p), Cost 0 : (keys d).Nodup → (keys (d.filter p)).Nodup := nodup_part List.filter_sublist
fact same_keys on keys (d.map f) : (∀ x ∈ d, (f x).1 = x.1) → keys (d.map f) = keys d := fun h => by
  simp only [keys, List.map_map]; exact List.map_congr_left h

/-- A key that has this value. -/
noncomputable def holder [Inhabited κ] (d : List (κ × β)) (v : β) : κ := such fun key => (key, v) ∈ d

variable [Inhabited κ] [Inhabited β]

fact value_held on v ∈ values d, Cost 0 : v ∈ values d → (holder d v, v) ∈ d := fun h => exists_by (fun key => (key, v) ∈ d) (by simpa [values] using h)
fact item_found on Searched d, lookup d key : ¬lookup d key = none → (key, (lookup d key).getD default) ∈ d := by
  have := Members.held d key; grind
fact lookup_filtered on lookup (d.filter p) key : (keys d).Nodup →
    lookup (d.filter p) key = if p (key, (lookup d key).getD default) then lookup d key else none := by
  induction d with
  | nil => grind
  | cons item d ih => have := @lookup_absent _ _ _ d item.1; grind [keys]
fact store_new on Given (store d key v), Reshapes | store d key v, get (store d key v) i | store d key v, get (keys (store d key v)) i :
    lookup d key = none → store d key v = d ++ [(key, v)] := store_absent
fact key_at on get (keys d) i, Cost 0 : 0 ≤ i → i < d.length → get (keys d) i = (get d i).1 := get_keys
fact lookup_at on Given (get d i), keys d | Given (get (keys d) i) : -d.length ≤ i → i < d.length →
    get d i ∈ d ∧ ((keys d).Nodup → lookup d (get d i).1 = some (get d i).2) :=
  fun a b => ⟨get_mem a b, fun once => Py.lookup_item once (get_mem a b)⟩

section
variable (g : κ × β → κ) (k : Int)

private theorem picked (h : ∀ x, g x = x.1) : (d.filter p).map g = keys (d.filter p) := List.map_congr_left fun x _ => h x

fact picked_found on get ((d.filter p).map g) i, keys d, Cost 0 : (∀ x, g x = x.1) → 0 ≤ i → i < (d.filter p).length →
    ¬lookup d (get ((d.filter p).map g) i) = none := fun h low high => by
  have member := (List.mem_filter.1 (get_mem (xs := d.filter p) (i := i) (by omega) high)).1
  rw [Py.get_map low high, h]; exact item_listed d _ member
fact picked_apart on get ((d.filter p).map g) i, get ((d.filter p).map g) k, keys d : (∀ x, g x = x.1) → (keys d).Nodup → 0 ≤ i → i < k →
    k < (d.filter p).length → ¬get ((d.filter p).map g) i = get ((d.filter p).map g) k := fun h once _ _ _ => by
  have := List.pairwise_iff_getElem.1 (once_filtered d p once) i.toNat k.toNat (by simp [keys]; omega) (by simp [keys]; omega) (by omega)
  rw [picked d p g h]; simp only [get, position]; grind

end

fact drop_newest on d.dropLast, keys d : (keys d).Nodup → ¬d = [] → d.dropLast = remove d (get d (-1)).1 := by
  induction d using snoc_induction with
  | nil => simp
  | snoc d item _ =>
    intro once _
    have := remove_absent (lookup_newest once)
    rw [show get (d ++ [item]) (-1) = item by grind]; simpa [remove] using this.symm

end

variable {α : Type} (xs ys : List α) (x y : α) (i : Int)

fact mem_replaced on y ∈ set xs i x, Cost 0 : y ∈ set xs i x → y ∈ xs ∨ y = x := List.mem_or_eq_of_mem_set
fact mem_deleted on y ∈ Py.delete xs i, Cost 0 : y ∈ Py.delete xs i → y ∈ xs := List.mem_of_mem_eraseIdx
fact mem_but_last on y ∈ xs.dropLast, Cost 0 : y ∈ xs.dropLast → y ∈ xs := (List.dropLast_subset xs ·)
fact delete_first on Py.delete xs 0, Cost 0 : Py.delete xs 0 = drop xs 1 := by cases xs <;> simp [Py.delete, drop, position]

section
variable [BEq α] [LawfulBEq α] [Inhabited α]

fact get_erased on get (xs.erase x) i : x ∈ xs → 0 ≤ i → i + 1 < xs.length →
    get (xs.erase x) i = if i < Py.index xs x then get xs i else get xs (i + 1) := fun _ low _ => by
  rw [List.erase_eq_eraseIdx_of_idxOf rfl]
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le low
  simp only [get, position, Py.index, List.getElem?_eraseIdx]; grind

end

variable [Less α] [DecidableEq α] [Total α]

fact set_apart on Compared (setOf xs) xs | setOf xs, xs.Nodup : setOf xs = xs → xs.Nodup := fun h => (length_setOf xs).2.1 (by rw [h])
fact set_grown on setAdd xs x, setOf xs : setOf xs = xs → setOf (setAdd xs x) = setAdd xs x := fun h => by
  rw [← h, ← setOf_snoc]; exact setOf_inj.2 (by simp [or_comm])
fact set_shrunk on Py.without xs ys, setOf xs : setOf xs = xs → setOf (Py.without xs ys) = Py.without xs ys := fun h => by
  rw [Py.without, ← filter_setOf, h]

end Py.Fact
