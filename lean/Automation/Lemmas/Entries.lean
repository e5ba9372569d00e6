import Automation.Lemmas.Dicts

/-! A dict around one of its keys: the items before it and after it are the same after a store or a removal. -/

namespace Py

variable {κ β : Type} [DecidableEq κ] {d e : List (κ × β)} {key other : κ} {v w : β}

theorem lookup_absent : lookup d key = none ↔ ∀ item ∈ d, ¬item.1 = key := by induction d <;> grind
theorem store_absent (h : lookup d key = none) : store d key v = d ++ [(key, v)] := by induction d <;> grind [store]
theorem remove_absent (h : lookup d key = none) : remove d key = d := List.filter_eq_self.2 (by simpa using lookup_absent.1 h)
theorem lookup_append : lookup (d ++ e) key = if lookup d key = none then lookup e key else lookup d key := by induction d <;> grind

theorem around_key (h : lookup d key = some w) : ∃ before after, d = before ++ (key, w) :: after ∧
    (∀ v, store d key v = before ++ (key, v) :: after) ∧ ((keys d).Nodup → remove d key = before ++ after) := by
  induction d with
  | nil => simp at h
  | cons item d ih =>
    obtain ⟨k, x⟩ := item
    by_cases same : k = key
    · subst same; obtain rfl : x = w := by simpa using h
      refine ⟨[], d, rfl, by simp [store], fun once => ?_⟩
      have := @remove_absent _ _ _ d k (lookup_absent.2 (by grind [keys]))
      simpa [remove] using this
    · obtain ⟨before, after, whole, stored, removed⟩ := ih (by simpa [same] using h)
      refine ⟨(k, x) :: before, after, by rw [whole]; rfl, by simp [store, same, stored], fun once => ?_⟩
      simpa [remove, same] using removed (List.nodup_cons.1 once).2

theorem store_twice : store (store d key v) key w = store d key w := by induction d <;> grind [store]
theorem remove_stored : remove (store d key v) key = remove d key := by induction d <;> grind [store, remove]
theorem lookup_stored : lookup (store d key v) key = some v := by simp
theorem lookup_removed : lookup (remove d key) key = none := by simp [lookup_remove]

omit [DecidableEq κ] in
theorem nodup_part (part : e.Sublist d) (once : (keys d).Nodup) : (keys e).Nodup := once.sublist (part.map _)

theorem lookup_newest (once : (keys (d ++ [item])).Nodup) : lookup d item.1 = none := by
  simp only [keys, List.map_append, List.nodup_append] at once
  exact lookup_absent.2 fun _ member => once.2.2 _ (List.mem_map_of_mem member) _ (by simp)

theorem dictOf_self (once : (keys d).Nodup) : dictOf d = d := by
  induction d using snoc_induction with
  | nil => rfl
  | snoc d item ih => rw [dictOf_snoc (k := item.1), ih (nodup_part (by simp) once), store_absent (lookup_newest once)]

/-- Any sum over a dict's items changes by what the one key adds to it. -/
theorem total_store [Inhabited β] (g : κ × β → Int) : sum ((store d key v).map g) =
    sum (d.map g) + g (key, v) - if lookup d key = none then 0 else g (key, (lookup d key).getD default) := by
  cases h : lookup d key with
  | none => simp [store_absent h]
  | some w => obtain ⟨_, _, rfl, stored, _⟩ := around_key h; simp [stored]; omega

theorem total_remove [Inhabited β] (g : κ × β → Int) (once : (keys d).Nodup) : sum ((remove d key).map g) =
    sum (d.map g) - if lookup d key = none then 0 else g (key, (lookup d key).getD default) := by
  cases h : lookup d key with
  | none => simp [remove_absent h]
  | some w => obtain ⟨_, _, rfl, _, removed⟩ := around_key h; simp [removed once]; omega

end Py
