import Automation.Lemmas.Table

/-! Equality of sets and of dicts, for any type of key: the form that `py_members` makes. -/

namespace Py

variable {α β κ : Type}

/-- `less` is a strict total order. -/
class Total (α : Type) [Less α] : Prop where
  irrefl (a : α) : less a a = false
  trans {a b c : α} : less a b → less b c → less a c
  total {a b : α} : less a b = false → less b a = false → a = b

instance : Total Int := ⟨by simp, by simp; omega, by simp; omega⟩
instance : Total Bool := ⟨by decide, by decide, by decide⟩

instance [Less α] [Less β] [s : Total α] [t : Total β] : Total (α × β) := by
  have pair (a b : α × β) : less a b = (less a.1 b.1 || (!less b.1 a.1 && less a.2 b.2)) := rfl
  obtain ⟨_, _, _⟩ := s; obtain ⟨_, _, _⟩ := t
  refine ⟨by grind, fun {a b c} => ?_, fun {a b} => ?_⟩
  · simp only [pair]; cases h : less a.1 b.1 <;> cases k : less b.1 c.1 <;> grind
  · rw [Prod.ext_iff]; grind

instance [Less α] [s : Total α] : Total (List α) := by
  obtain ⟨irrefl, trans, total⟩ := s
  refine ⟨fun a => ?_, fun {a} => ?_, fun {a} => ?_⟩
  · show lessList a a = false; induction a <;> simp_all [lessList]
  · show ∀ {b c}, lessList a b → lessList b c → lessList a c
    induction a with
    | nil => intro b c; cases b <;> cases c <;> simp [lessList]
    | cons x a ih =>
      rintro (_ | ⟨y, b⟩) (_ | ⟨z, c⟩) <;> simp only [lessList] <;> try simp; done
      have := @ih b c; cases h : less x y <;> cases k : less y z <;> grind
  · show ∀ {b}, lessList a b = false → lessList b a = false → a = b
    induction a with
    | nil => intro b; cases b <;> simp [lessList]
    | cons x a ih => intro b; cases b <;> simp only [lessList] <;> grind

section
variable [Less α] [DecidableEq α] [Total α] {xs ys : List α}

private theorem ordered_setOf (xs : List α) : (setOf xs).Pairwise (less · ·) := by
  obtain ⟨_, _, _⟩ := ‹Total α›
  have placed (ys : List α) (x) : ys.Pairwise (less · ·) → x ∉ ys →
      (place ys x).Pairwise (less · ·) ∧ ∀ v ∈ place ys x, v = x ∨ v ∈ ys := by
    induction ys with
    | nil => simp [place]
    | cons y ys ih => rw [place]; split <;> simp only [List.pairwise_cons, List.mem_cons] at * <;> grind
  induction xs using snoc_induction with
  | nil => simp
  | snoc xs x ih => rw [setOf_snoc, setAdd]; split; exact ih; exact (placed _ _ ih ‹_›).1

omit [DecidableEq α] in
private theorem ordered_ext (left : xs.Pairwise (less · ·)) (right : ys.Pairwise (less · ·)) (h : ∀ v, v ∈ xs ↔ v ∈ ys) :
    xs = ys := by
  obtain ⟨_, _, _⟩ := ‹Total α›
  have := (List.perm_ext_iff_of_nodup (left.imp (by grind)) (right.imp (by grind))).2 h
  exact this.eq_of_pairwise (le := (less · ·)) (by grind) left right

theorem setOf_inj : setOf xs = setOf ys ↔ ∀ v, v ∈ xs ↔ v ∈ ys :=
  ⟨fun h v => by rw [← mem_setOf, h, mem_setOf], fun h => ordered_ext (ordered_setOf _) (ordered_setOf _) (by simpa using h)⟩

theorem filter_setOf {p : α → Bool} : (setOf xs).filter p = setOf (xs.filter p) :=
  ordered_ext ((ordered_setOf _).filter p) (ordered_setOf _) (by simp)

@[simp] theorem sorted_set : sorted (setOf xs) = setOf xs := by
  obtain ⟨_, _, _⟩ := id ‹Total α›
  exact List.mergeSort_of_pairwise ((ordered_setOf xs).imp (by grind))

end

section
variable [DecidableEq κ] {d e : List (κ × β)} {xs : List α} {p q : α → Prop} {f g : α → β} {i : Int}

omit [DecidableEq κ] in
theorem length_keys : (keys d).length = d.length := List.length_map _

omit [DecidableEq κ] in
theorem get_keys [Inhabited κ] [Inhabited β] (low : 0 ≤ i) (high : i < d.length) : get (keys d) i = (get d i).1 :=
  get_map low high

theorem lookup_mem (h : (keys d).Nodup) : lookup d k = some v ↔ (k, v) ∈ d := by
  induction d with
  | nil => simp
  | cons item d ih => have : (k, v) ∈ d → k ∈ keys d := List.mem_map_of_mem (f := Prod.fst); grind [keys]

theorem lookup_item (h : (keys d).Nodup) (member : item ∈ d) : lookup d item.1 = some item.2 := (lookup_mem h).2 member
grind_pattern lookup_item => (keys d).Nodup, item ∈ d

theorem lookup_found [Inhabited κ] [Inhabited β] (h : (keys d).Nodup) (found : (lookup d k).isSome) :
    ∃ i : Int, 0 ≤ i ∧ i < d.length ∧ Point i ∧ (get d i).1 = k := by
  obtain ⟨v, found⟩ := Option.isSome_iff_exists.1 found
  obtain ⟨i, low, high, here⟩ := mem_iff.1 ((lookup_mem h).1 found)
  exact ⟨i, low, high, trivial, congrArg (·.1) here⟩
grind_pattern lookup_found => (keys d).Nodup, lookup d k where gen < 2

@[simp] theorem nodup_store : (keys (store d k v)).Nodup ↔ (keys d).Nodup := by rw [keys_store]; grind

theorem mem_store (h : (keys d).Nodup) : item ∈ store d k v ↔ item = (k, v) ∨ item ∈ d ∧ item.1 ≠ k := by
  obtain ⟨key, value⟩ := item
  rw [← lookup_mem (nodup_store.2 h), ← lookup_mem h, lookup_store]; grind

theorem perm_iff (h : (keys e).Nodup) : d.Perm e ↔ (keys d).Nodup ∧ ∀ k, lookup d k = lookup e k := by
  constructor
  · intro perm
    have own : (keys d).Nodup := (perm.map _).nodup_iff.2 h
    exact ⟨own, fun k => Option.ext fun v => by rw [lookup_mem own, lookup_mem h, perm.mem_iff]⟩
  · intro ⟨own, same⟩
    have items {d : List (κ × β)} (h : (keys d).Nodup) : d.Nodup := List.Pairwise.of_map _ (by grind) h
    exact (List.perm_ext_iff_of_nodup (items own) (items h)).2 fun (k, v) => by rw [← lookup_mem own, ← lookup_mem h, same]

omit [DecidableEq κ] in
@[simp] theorem nodup_nothing : (keys ([] : List (κ × β))).Nodup := .nil

@[simp] theorem nodup_dictOf : (keys (dictOf e)).Nodup := by
  induction e using snoc_induction with
  | nil => exact .nil
  | snoc e item ih => rwa [dictOf_snoc (k := item.1), nodup_store]

@[simp] theorem nodup_counter {ks : List κ} : (keys (counter ks)).Nodup := by
  induction ks using snoc_induction <;> simp_all [-keys_store]

theorem perm_dictOf : d.Perm (dictOf e) ↔ (keys d).Nodup ∧ ∀ k, lookup d k = lookup (dictOf e) k := perm_iff nodup_dictOf

theorem perm_counter {d : List (κ × Int)} : d.Perm (counter ks) ↔ (keys d).Nodup ∧ ∀ k, lookup d k = lookup (counter ks) k :=
  perm_iff nodup_counter

open Classical in
/-- `f` of the last item that satisfies `p`: what a dict comprehension holds for one key. -/
noncomputable def Last (xs : List α) (p : α → Prop) (f : α → β) : Option β :=
  xs.foldl (fun found x => if p x then some (f x) else found) none

@[simp] theorem last_nil : Last [] p f = none := rfl

open Classical in
@[simp] theorem last_snoc : Last (xs ++ [x]) p f = if p x then some (f x) else Last xs p f := by simp [Last]

@[congr] theorem last_congr (items : xs = ys) (test : ∀ x, p x ↔ q x) (value : ∀ x, q x → f x = g x) :
    Last xs p f = Last ys q g := by
  subst items; induction xs using snoc_induction <;> simp only [last_nil, last_snoc]; grind

open Classical in
/-- An `if` whose condition `simp` can rewrite freely. -/
noncomputable def When (test : Prop) (v : β) : Option β := if test then some v else none

theorem when_spec (test : Prop) (v : β) : test ∧ When test v = some v ∨ ¬test ∧ When test v = none := by
  unfold When; split <;> simp [*]
grind_pattern when_spec => When test v

theorem last_const : Last xs p (fun _ => v) = When (∃ x ∈ xs, p x) v := by
  unfold When
  induction xs using snoc_induction with
  | nil => simp
  | snoc xs x ih =>
    have : (∃ y ∈ xs ++ [x], p y) ↔ (∃ y ∈ xs, p y) ∨ p x := by simp [or_and_right, exists_or]
    rw [last_snoc, ih]; repeat' split
    all_goals first | rfl | (exfalso; simp only [this] at *; grind only)

theorem last_found (xs : List α) (p : α → Prop) (f : α → β) :
    (Last xs p f = none ∧ ∀ x ∈ xs, ¬p x) ∨ ∃ x ∈ xs, p x ∧ Last xs p f = some (f x) := by
  induction xs using snoc_induction <;> simp only [last_nil, last_snoc] <;> grind
grind_pattern last_found => Last xs p f

theorem lookup_dictOf {f : α → κ × β} : lookup (dictOf (xs.map f)) k = Last xs (fun x => (f x).1 = k) fun x => (f x).2 := by
  induction xs using snoc_induction with
  | nil => rfl
  | snoc xs x ih => rw [List.map_append, List.map_singleton, dictOf_snoc (k := (f x).1), lookup_store, last_snoc, ih]; grind

end

/-! A filter leaves an `if` at the end of a list. These move it out of the way of a summary. -/

section
variable {c : Prop} [Decidable c] {ks more : List κ} {ps rest : List (κ × α)}

theorem maximumBy_ite [Less κ] [Inhabited α] :
    maximumBy (ps ++ if c then rest else []) = if c then maximumBy (ps ++ rest) else maximumBy ps := by split <;> simp
theorem minimumBy_ite [Less κ] [Inhabited α] :
    minimumBy (ps ++ if c then rest else []) = if c then minimumBy (ps ++ rest) else minimumBy ps := by split <;> simp
theorem maximum_ite [Less κ] [Inhabited κ] :
    maximum (ks ++ if c then more else []) = if c then maximum (ks ++ more) else maximum ks := by split <;> simp
theorem minimum_ite [Less κ] [Inhabited κ] :
    minimum (ks ++ if c then more else []) = if c then minimum (ks ++ more) else minimum ks := by split <;> simp
theorem setOf_ite [Less κ] [DecidableEq κ] :
    setOf (ks ++ if c then more else []) = if c then setOf (ks ++ more) else setOf ks := by split <;> simp
theorem dictOf_ite [DecidableEq κ] :
    dictOf (ps ++ if c then rest else []) = if c then dictOf (ps ++ rest) else dictOf ps := by split <;> simp
theorem join_ite {parts last : List (List κ)} :
    join ks (parts ++ if c then last else []) = if c then join ks (parts ++ last) else join ks parts := by split <;> simp

end

namespace Members

theorem none_kept (p : α → Bool) (xs : List α) : xs.filter p = [] ∨ ∃ x ∈ xs, p x := by
  rw [List.filter_eq_nil_iff]; grind
scoped grind_pattern none_kept => xs.filter p

theorem held [DecidableEq κ] (d : List (κ × β)) (k : κ) : lookup d k = none ∨ ∃ v, lookup d k = some v ∧ (k, v) ∈ d := by
  induction d <;> grind
scoped grind_pattern held => lookup d k, (keys d).Nodup

end Members

end Py
