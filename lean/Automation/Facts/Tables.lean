import Automation.Facts.Form

/-! Sets by their members and sizes, and dicts by their lookups. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

section
variable {α : Type} [DecidableEq α] (xs ys : List α) (x y : α) (q : α → Bool)

fact common on Py.common xs ys, Cost 3, Reshapes : Py.common xs ys = xs.filter (· ∈ ys) := rfl
fact without on Py.without xs ys, Cost 3, Reshapes : Py.without xs ys = xs.filter (· ∉ ys) := rfl
fact mem_common on x ∈ Py.common xs ys : x ∈ Py.common xs ys ↔ x ∈ xs ∧ x ∈ ys := by simp [Py.common]
fact mem_without on x ∈ Py.without xs ys | Py.without xs ys, x ∈ xs : x ∈ Py.without xs ys ↔ x ∈ xs ∧ ¬x ∈ ys := by simp [Py.without]
fact common_none on Py.common xs ys : ys = [] → Py.common xs ys = [] := by simp +contextual [Py.common]
fact without_once on (Py.without xs ys).Nodup : xs.Nodup → (Py.without xs ys).Nodup := (·.filter _)
fact size_without on Py.without xs [x] : xs.Nodup → ((Py.without xs [x]).length : Int) = xs.length - if x ∈ xs then 1 else 0 := by
  induction xs <;> simp only [Py.without, List.filter_cons] at * <;> grind
fact nodup_nil on xs.Nodup : xs = [] → xs.Nodup := by simp +contextual
fact nodup_filter on (xs.filter q).Nodup : xs.Nodup → (xs.filter q).Nodup := (·.filter q)
fact nodup_last on (xs ++ [x]).Nodup : (xs ++ [x]).Nodup ↔ xs.Nodup ∧ ¬x ∈ xs := by grind

variable [Less α]

fact mem_add on y ∈ setAdd xs x | setAdd xs x, y ∈ xs : y ∈ setAdd xs x ↔ y = x ∨ y ∈ xs := mem_setAdd
fact size_add on setAdd xs x : x ∈ setAdd xs x ∧ (x ∈ xs → setAdd xs x = xs) ∧ (¬x ∈ xs → ((setAdd xs x).length : Int) = xs.length + 1) := by
  simp +contextual
fact common_more on Py.common xs (setAdd ys x) : xs.Nodup →
    ((Py.common xs (setAdd ys x)).length : Int) = (Py.common xs ys).length + if x ∈ xs ∧ ¬x ∈ ys then 1 else 0 := by
  intro once
  induction xs with
  | nil => simp [Py.common]
  | cons v xs ih => have := ih (List.nodup_cons.1 once).2; simp only [Py.common, List.filter_cons, mem_setAdd] at *; grind
fact set_nil on setOf xs : (xs = [] → setOf xs = []) ∧ ((setOf xs).length : Int) ≤ xs.length ∧
    (((setOf xs).length : Int) = xs.length ↔ xs.Nodup) := by
  have := length_setOf xs; grind
fact set_last_added on setOf (xs ++ [x]) : setOf (xs ++ [x]) = setAdd (setOf xs) x := setOf_snoc
fact mem_set on x ∈ setOf xs | setOf xs, x ∈ xs : x ∈ setOf xs ↔ x ∈ xs := mem_setOf
fact searched_set on Searched (setOf xs) : Searched xs := trivial
fact mem_union on x ∈ union xs ys : x ∈ union xs ys ↔ x ∈ xs ∨ x ∈ ys := Py.mem_union
fact union_set on union (setOf xs) ys : union (setOf xs) ys = setOf (xs ++ ys) := union_setOf

variable [Total α] (p : α → Bool)

fact set_same on setOf xs, setOf ys, Cost 2 : (∀ v, v ∈ xs ↔ v ∈ ys) → setOf xs = setOf ys := setOf_inj.2
fact filter_set on (setOf xs).filter p : (setOf xs).filter p = setOf (xs.filter p) := filter_setOf
fact sorted_set on sorted (setOf xs) : sorted (setOf xs) = setOf xs := Py.sorted_set

end

section
variable (ms ns : List Int) (a b : Int) (p : Int → Bool)

fact set_once on Given (setOf ns) : (setOf ns).Nodup := List.Pairwise.imp (fun h => Int.ne_of_lt h) (rising_setOf (ns := ns))
fact set_step on setOf (take ns a), setOf (take ns b) : 0 ≤ a → a < ns.length → b = a + 1 →
    setOf (take ns b) = setAdd (setOf (take ns a)) (get ns a) := fun x y z => by rw [Py.take_step x y z, setOf_snoc]
fact set_rises on setOf ns : Rising (setOf ns) := rising_setOf
fact is_set on Compared ms (setOf ns) | Compared (setOf ns) ms :
    AllIn 0 (ms.length - 1) (fun k => get ms k < get ms (k + 1)) → (∀ v, v ∈ ms ↔ v ∈ ns) → ms = setOf ns :=
  fun a b => eq_setOf.2 ⟨rising_of a, b⟩

end

variable {κ β : Type} [DecidableEq κ] (d e : List (κ × β)) (counts : List (κ × Int)) (ks : List κ) (key other : κ) (v : β)
  (n i : Int) (item second : κ × β)

fact lookup_nil on lookup d key, Cost 0 : d = [] → lookup d key = none := by rintro rfl; rfl
fact lookup_cons on lookup (item :: d) key : lookup (item :: d) key = if item.1 = key then some item.2 else lookup d key := rfl
fact lookup_store on lookup (store d key v) other | store d key v, lookup d other :
    lookup (store d key v) other = if key = other then some v else lookup d other := Py.lookup_store
fact lookup_remove on lookup (remove d key) other : lookup (remove d key) other = if key = other then none else lookup d other :=
  Py.lookup_remove
fact mem_keys on key ∈ keys d | Searched (keys d), lookup d key : key ∈ keys d ↔ ¬lookup d key = none := by
  rw [Py.mem_keys]; cases lookup d key <;> simp
fact size_store on store d key v : lookup (store d key v) key = some v ∧
    ((store d key v).length : Int) = if lookup d key = none then (d.length : Int) + 1 else d.length := by
  cases h : lookup d key <;> simp [h]
fact keys_store on keys (store d key v) : keys (store d key v) = if lookup d key = none then keys d ++ [key] else keys d := by
  cases h : lookup d key <;> simp [h]
fact keys_of on keys d : keys d = d.map (·.1) := rfl
fact values_of on values d : values d = d.map (·.2) := rfl
fact sum_store on sum (values (store counts key n)) : sum (values (store counts key n)) = sum (values counts) - (lookup counts key).getD 0 + n :=
  sum_values_store
fact lookup_item on (keys d).Nodup, item ∈ d : (keys d).Nodup → item ∈ d → lookup d item.1 = some item.2 := Py.lookup_item
fact item_of on Searched d, lookup d key, Cost 2 : ¬lookup d key = none → ∃ v, lookup d key = some v ∧ (key, v) ∈ d := by
  have := Members.held d key; grind
fact searched_items on (keys d).Nodup : Searched d := trivial
fact same_items on d.Perm e : (keys d).Nodup → (keys e).Nodup → (∀ k, lookup d k = lookup e k) → d.Perm e :=
  fun a b c => (perm_iff b).2 ⟨a, c⟩
fact same_lookup on d.Perm e, lookup d key | d.Perm e, lookup e key : d.Perm e → (keys e).Nodup → (keys d).Nodup ∧ lookup d key = lookup e key :=
  fun a b => ((perm_iff b).1 a).imp_right (· key)
fact dict_nil on dictOf d : (keys (dictOf d)).Nodup ∧ (d = [] → dictOf d = []) := ⟨nodup_dictOf, by rintro rfl; rfl⟩
fact dict_of_one on dictOf [item] : dictOf [item] = store [] item.1 item.2 := rfl
fact dict_of_two on dictOf [item, second] : dictOf [item, second] = store (store [] item.1 item.2) second.1 second.2 := rfl
fact dict_last on dictOf (d ++ [item]) : dictOf (d ++ [item]) = store (dictOf d) item.1 item.2 := dictOf_snoc
fact counter_nil on counter ks : (keys (counter ks)).Nodup ∧ (ks = [] → counter ks = []) := ⟨nodup_counter, by rintro rfl; rfl⟩
fact counter_last on counter (ks ++ [key]) : counter (ks ++ [key]) = store (counter ks) key ((lookup (counter ks) key).getD 0 + 1) :=
  counter_step

section
variable {α : Type} (f : α → κ × β) (xs : List α)

fact lookup_made on lookup (dictOf (xs.map f)) key : (lookup (dictOf (xs.map f)) key = none ∧ ∀ x ∈ xs, ¬(f x).1 = key) ∨
    ∃ x ∈ xs, (f x).1 = key ∧ lookup (dictOf (xs.map f)) key = some (f x).2 := by
  rw [lookup_dictOf]; exact last_found ..

end

variable [BEq κ] [LawfulBEq κ]

fact lookup_counter on lookup (counter ks) key : (key ∈ ks → lookup (counter ks) key = some (count ks key)) ∧
    (¬key ∈ ks → lookup (counter ks) key = none) := by simp +contextual

end Py.Fact
