import Automation.Tidy

/-! A claim about few cases is decided by the kernel, which goes through them. -/

namespace Py

variable {α β κ σ γ : Type}

instance (r : Res α) (P : α → Prop) (E : Err → Prop) [DecidablePred P] [DecidablePred E] : Decidable (Sat r P E) :=
  match r with
  | .ok v => inferInstanceAs (Decidable (P v))
  | .raise e => inferInstanceAs (Decidable (E e))
  | .diverge => isFalse id

instance : Decidable (Index i) := isTrue trivial

/-! The values of an integer. -/

def Inside (low high k : Int) : Prop := low ≤ k ∧ k ≤ high

instance {low high : Int} (p : Int → Prop) [DecidablePred p] : Decidable (∀ k, Inside low high k → p k) :=
  decidable_of_iff (AllIn low (high + 1) p) ⟨fun h k ⟨a, _⟩ => h k a (by omega), fun h k a _ => h k ⟨a, by omega⟩⟩

theorem inside_of (low high i : Int) (h : low ≤ i ∧ i ≤ high) : ∃ k, Inside low high k ∧ k = i := ⟨i, h, rfl⟩

/-! The items of a table, in one pass. To look each up would take time in proportion to its index. -/

def ItemOf [Inhabited α] (table : List α) (k : Int) (v : α) : Prop := 0 ≤ k ∧ k < table.length ∧ get table k = v

/-- The `match` makes the kernel work the index out before it goes on. -/
def allItems (p : Int → α → Bool) : List α → Nat → Bool
  | [], _ => true
  | v :: rest, k => match k + 1 with
    | 0 => true
    | n + 1 => match p n v with | true => allItems p rest (n + 1) | false => false

private theorem allItems_iff (p : Int → α → Bool) (table : List α) (start : Nat) :
    allItems p table start ↔ ∀ k (h : k < table.length), p (start + k : Nat) table[k] := by
  induction table generalizing start with
  | nil => simp [allItems]
  | cons v rest ih =>
    have step : allItems p (v :: rest) start = (p start v && allItems p rest (start + 1)) := by
      simp only [allItems]; cases p start v <;> rfl
    simp only [step, Bool.and_eq_true, ih, List.length_cons, Nat.forall_lt_succ_left', List.getElem_cons_succ,
      List.getElem_cons_zero, Nat.add_zero, Nat.add_assoc, Nat.add_comm 1]

instance [Inhabited α] (table : List α) (p : Int → α → Prop) [∀ k v, Decidable (p k v)] : Decidable (∀ k v, ItemOf table k v → p k v) :=
  decidable_of_iff (allItems (p · ·) table 0) <| by
    have item (k : Nat) (h : k < table.length) : get table k = table[k] := by
      simp [get, position_of_nonneg (Int.natCast_nonneg k), h]
    simp only [allItems_iff, Nat.zero_add, decide_eq_true_eq]
    constructor
    · rintro h k v ⟨low, high, rfl⟩
      obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le low
      rw [item k (by omega)]; exact h k _
    · exact fun h k high => h _ _ ⟨by omega, by omega, item k high⟩

theorem item_of [Inhabited α] (table : List α) (low high i : Int) (fits : 0 ≤ low ∧ high < table.length) (h : low ≤ i ∧ i ≤ high) :
    ∃ k v, ItemOf table k v ∧ k = i ∧ v = get table i := ⟨i, _, ⟨by omega, by omega, rfl⟩, rfl, rfl⟩

/-! What holds of each entry of a constant holds of whatever is read from it. -/

theorem table_items [Inhabited α] {table : List α} (p : α → Prop) [DecidablePred p] (h : table.all (p ·) = true) :
    AllIn (-table.length) table.length fun k => p (get table k) := by
  intro k low high
  exact of_decide_eq_true (List.all_eq_true.1 h _ (get_mem (by omega) high))

private theorem lookup_update [DecidableEq κ] {d items : List (κ × α)} {key : κ} {v : α} (h : lookup (update d items) key = some v) :
    lookup d key = some v ∨ (key, v) ∈ items := by
  induction items generalizing d with
  | nil => exact .inl h
  | cons item items ih => have := ih (d := store d item.1 item.2) h; rw [lookup_store] at this; grind

theorem table_values [DecidableEq κ] [Inhabited α] {table items : List (κ × α)} (p : α → Prop) [DecidablePred p]
    (made : dictOf items = table) (h : items.all (p ·.2) = true) :
    ∀ key, ¬lookup table key = none → p ((lookup table key).getD default) := by
  subst made
  intro key some
  obtain ⟨v, found⟩ := Option.ne_none_iff_exists'.1 some
  rw [found]
  exact of_decide_eq_true (List.all_eq_true.1 h _ ((lookup_update found).resolve_left nofun))

def EntryOf (items : List (κ × α)) (key : κ) (v : α) : Prop := (key, v) ∈ items

instance (items : List (κ × α)) (p : κ → α → Prop) [∀ k v, Decidable (p k v)] : Decidable (∀ k v, EntryOf items k v → p k v) :=
  decidable_of_iff (items.all fun item => p item.1 item.2) (by simp [EntryOf])

theorem entry_of [DecidableEq κ] {table items : List (κ × α)} (h : table = dictOf items) (key : κ) :
    lookup table key = none ∨ ∃ k v, EntryOf items k v ∧ k = key ∧ lookup table key = some v := by
  subst h
  cases found : lookup (dictOf items) key with
  | none => exact .inl rfl
  | some v => exact .inr ⟨key, v, (lookup_update found).resolve_left nofun, rfl, rfl⟩

/-! The kernel cannot run a least fixed point, so a `while` loop is unfolded many times first. -/

def unfolded (body : σ → Res (Step σ β)) : Nat → σ → Res β
  | 0, s => iterate body s
  | n + 1, s =>
    match body s with
    | .ok (.next s) => unfolded body n s
    | .ok (.exit v) => .ok v
    | .raise e => .raise e
    | .diverge => .diverge

theorem while_unfolded : @whileLoop = fun _ _ _ _ s body => unfolded body 10000 s := by
  funext _ _ _ _ s body
  rw [whileLoop]
  induction 10000 generalizing s with
  | zero => rfl
  | succ n ih => rw [iterate, unfolded]; split <;> simp only [*]

/-- While goals are explored the kernel is switched off, and would then agree to anything. -/
macro "py_kernel" : tactic => `(tactic| (
  set_option debug.skipKernelTC false in set_option synthInstance.maxSize 2000 in decide +kernel))

/-- `py_each i 0 255` makes the goal a claim about each such value of `i`. The hypotheses about `i` become its premises. -/
macro "py_each " i:ident low:term:max high:term:max : tactic => `(tactic| (
  obtain ⟨k, inside, same⟩ := inside_of $low $high $i (by omega)
  subst same
  revert k))

/-- `py_items table i 0 255` does the same for an index into a constant list, together with the item there. -/
macro "py_items " table:term:max i:ident low:term:max high:term:max : tactic => `(tactic| (
  obtain ⟨k, v, item, same, read⟩ := item_of $table $low $high $i (by py_kernel) (by omega)
  generalize get $table $i = found at *
  subst same read
  revert k v))

/-- `py_entries table key` leaves a goal for a key that a constant dict lacks, and a claim about each of its entries. -/
macro "py_entries " table:term:max key:ident : tactic => `(tactic| (
  have cases := entry_of (show $table = dictOf _ from rfl) $key
  generalize lookup $table $key = found at *
  obtain absent | ⟨k, v, entry, same, read⟩ := cases
  subst absent; rotate_left
  subst same read; revert k v; rotate_right))

/-- `py_kernel`, for a goal with `while` loops in these functions. -/
macro "py_run" " [" functions:ident,* "]" : tactic => `(tactic| (
  repeat first $[| delta $functions:ident]*
  rewrite [while_unfolded]
  py_kernel))

end Py
