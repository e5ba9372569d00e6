import Automation.Facts.Form

/-! A list of tuples that is sorted, or any list that is sorted by a key: where its items come from, and their order. -/

set_option linter.unusedSectionVars false

namespace Py.Fact

variable {α β κ : Type} [Inhabited α] [Inhabited β] [Less β] [Less κ] (xs : List α) (f : α → κ × α) (ps : List (Int × β)) (p q : Int × β) (x : α)
  (i j : Int) (down : Bool)

fact less_pair on Less.less p q : Less.less p q = true ↔ p.1 < q.1 ∨ p.1 = q.1 ∧ Less.less p.2 q.2 = true := by simp

fact pair_source on get (sorted ps) i, Cost 2 : 0 ≤ i → i < ps.length → AnyIn 0 ps.length fun k => get ps k = get (sorted ps) i :=
  fun low high => sorted_source high low
fact pair_target on Given (sorted ps), Given (get ps i), Cost 0 :
    0 ≤ i → i < ps.length → AnyIn 0 ps.length fun k => get (sorted ps) k = get ps i := fun low high => sorted_target high low

private theorem keyed_perm (h : ∀ x, (f x).2 = x) : (sortedBy (xs.map f) down).Perm xs :=
  ((List.mergeSort_perm ..).map _).trans (by simp [Function.comp_def, h])

fact keyed_length on sortedBy (xs.map f) down, Cost 0 : ((sortedBy (xs.map f) down).length : Int) = xs.length := by simp [sortedBy]
fact keyed_mem on x ∈ sortedBy (xs.map f) down | sortedBy (xs.map f) down, x ∈ xs :
    (∀ x, (f x).2 = x) → (x ∈ sortedBy (xs.map f) down ↔ x ∈ xs) := fun h => (keyed_perm xs f down h).mem_iff
fact keyed_source on get (sortedBy (xs.map f) down) i, Cost 2 : (∀ x, (f x).2 = x) → 0 ≤ i → i < xs.length →
    get (sortedBy (xs.map f) down) i ∈ xs ∧ AnyIn 0 xs.length fun k => get xs k = get (sortedBy (xs.map f) down) i := fun h _ _ =>
  have member := (keyed_mem xs f _ down h).1 (get_mem (i := i) (by omega) (by rwa [keyed_length xs f down]))
  ⟨member, mem_iff.1 member⟩
fact keyed_target on Given (sortedBy (xs.map f) down), Given (get xs i), Cost 0 : (∀ x, (f x).2 = x) → 0 ≤ i → i < xs.length →
    AnyIn 0 xs.length fun k => get (sortedBy (xs.map f) down) k = get xs i := fun h _ high =>
  keyed_length xs f down ▸ mem_iff.1 ((keyed_mem xs f _ down h).2 (get_mem (by omega) high))

variable [order : Total κ]

private theorem at_most {a b c : κ} (first : less b a = false) (second : less c b = false) : less c a = false := by
  have := @order.trans c a b; have := @order.total a b; grind

private theorem folded (better : κ → κ → Bool) (irrefl : ∀ a, better a a = false)
    (step : ∀ {a b c}, better b a = false → better c b = false → better c a = false) (flip : ∀ {a b}, better a b = true → better b a = false)
    (ks : List κ) (k : κ) : let best := ks.foldl (fun best y => if better y best then y else best) k
    best ∈ k :: ks ∧ ∀ y ∈ k :: ks, better y best = false := by
  induction ks using snoc_induction with
  | nil => simp [irrefl]
  | snoc ks y ih =>
    simp only [List.foldl_append, List.foldl_cons, List.foldl_nil] at *
    generalize ks.foldl _ k = best at *
    have := irrefl y; have := @flip y best; have := fun c => @step y best c
    grind

section
variable [Inhabited κ] (ks : List κ)

private theorem one_way {a b : κ} (h : less a b = true) : less b a = false := by
  have := @order.trans a b a; have := order.irrefl a; grind

fact least_of on Given (minimum ks), Searched ks, Cost 2 : ¬ks = [] → minimum ks ∈ ks ∧ ∀ y ∈ ks, less y (minimum ks) = false := by
  cases ks with
  | nil => simp
  | cons k ks => exact fun _ => folded less order.irrefl at_most one_way ks k
fact greatest_of on Given (maximum ks), Searched ks, Cost 2 : ¬ks = [] → maximum ks ∈ ks ∧ ∀ y ∈ ks, less (maximum ks) y = false := by
  cases ks with
  | nil => simp
  | cons k ks => exact fun _ => folded (fun a b => less b a) order.irrefl (fun a b => at_most b a) one_way ks k

end

private theorem keyed_pairwise (h : ∀ x, (f x).2 = x) :
    (sortedBy (xs.map f) down).Pairwise fun a b => (if down then less (f a).1 (f b).1 else less (f b).1 (f a).1) = false := by
  refine List.pairwise_map.2 ((List.pairwise_mergeSort ?_ ?_ _).imp_of_mem fun left right => ?_)
  · intro a b c; have := @at_most κ _ _ a.1 b.1 c.1; have := @at_most κ _ _ c.1 b.1 a.1; grind
  · intro a b; have := @order.trans a.1 b.1 a.1; have := order.irrefl a.1; grind
  · obtain ⟨a, _, rfl⟩ := List.mem_map.1 (List.mem_mergeSort.1 left)
    obtain ⟨b, _, rfl⟩ := List.mem_map.1 (List.mem_mergeSort.1 right)
    grind

fact keyed_order on get (sortedBy (xs.map f) down) i, get (sortedBy (xs.map f) down) j : (∀ x, (f x).2 = x) → 0 ≤ i → i < j → j < xs.length →
    (down = false → less (f (get (sortedBy (xs.map f) down) j)).1 (f (get (sortedBy (xs.map f) down) i)).1 = false) ∧
    (down = true → less (f (get (sortedBy (xs.map f) down) i)).1 (f (get (sortedBy (xs.map f) down) j)).1 = false) := by
  intro h _ _ _
  have size : _ = _ := keyed_length xs f down
  have := List.pairwise_iff_getElem.1 (keyed_pairwise xs f down h) i.toNat j.toNat (by omega) (by omega) (by omega)
  grind [get_eq]

end Py.Fact
