import Automation.Facts.Form

/-! Lists by their lengths and items, and how a part that is one longer stands to the part before. -/

namespace Py.Fact

variable {α β : Type} (f : α → β) (p q : α → Bool) (xs ys zs : List α) (ws : List β) (x y : α) (w : β) (a b c i j k : Int)
  (r : Int → Bool)

fact len on Py.len xs, Cost 0 : Py.len xs = xs.length := rfl
fact length on xs.length, Cost 0 : (0 : Int) ≤ xs.length ∧ ((xs.length : Int) = 0 ↔ xs = []) := by simp
fact length_cons on x :: xs, Cost 0 : ((x :: xs).length : Int) = xs.length + 1 := by simp
fact length_append on xs ++ ys, Cost 0 : ((xs ++ ys).length : Int) = xs.length + ys.length ∧
    (ys = [] → xs ++ ys = xs) ∧ (xs = [] → xs ++ ys = ys) := by simp
fact length_set on set xs i x, Cost 0 : ((set xs i x).length : Int) = xs.length := by simp
fact length_map on xs.map f, Cost 0 : ((xs.map f).length : Int) = xs.length := by simp
fact length_reverse on xs.reverse, Cost 0 : (xs.reverse.length : Int) = xs.length := by simp
fact length_zip on xs.zip ws, Cost 0 : ((xs.zip ws).length : Int) = min (xs.length : Int) ws.length := length_zip_int
fact length_range on range a b, Cost 0 : ((range a b).length : Int) = max 0 (b - a) := by grind
fact length_enumerate on enumerate xs a, Cost 0 : ((enumerate xs a).length : Int) = xs.length := by simp only [Py.length_enumerate]
fact length_filter on xs.filter p : ((xs.filter p).length : Int) ≤ xs.length := by grind [List.length_filter_le]
fact length_take on take xs i, Cost 0 : 0 ≤ i → ((take xs i).length : Int) = min i xs.length ∧ (xs.length ≤ i → take xs i = xs) := by
  grind [length_take_any]
fact length_drop on drop xs i, Cost 0 : 0 ≤ i → ((drop xs i).length : Int) = max 0 (xs.length - i) ∧ (i = 0 → drop xs i = xs) := by
  grind [length_drop_any]
fact length_times on times xs k : ((times xs k).length : Int) = max 0 k * xs.length := by
  unfold times; split
  · simp_all
  · simp [Int.max_comm]
fact isEmpty on xs.isEmpty, Cost 0 : xs.isEmpty = true ↔ xs = [] := by simp

fact take_back on Given (take xs i) : i < 0 → take xs i = take xs (max 0 (xs.length + i)) := by
  intro; simpa using @Py.take_back _ xs (-i) (by omega)
fact take_but_one on take xs (-1) : take xs (-1) = take xs (max 0 (xs.length - 1)) := Py.take_back (by omega)
fact take_but_two on take xs (-2) : take xs (-2) = take xs (max 0 (xs.length - 2)) := Py.take_back (by omega)
fact drop_back on Given (drop xs i) : i < 0 → drop xs i = drop xs (max 0 (xs.length + i)) := by
  intro; simpa using @Py.drop_back _ xs (-i) (by omega)
fact slice on Py.slice xs i j, Cost 0 : 0 ≤ i → Py.slice xs i j = drop (take xs j) i := slice_eq
fact slice_back on Given (Py.slice xs i j) : (i < 0 → Py.slice xs i j = Py.slice xs (max 0 (xs.length + i)) j) ∧
    (j < 0 → take xs j = take xs (max 0 (xs.length + j))) :=
  ⟨fun _ => by simp only [Py.slice]; congr 1; grind [position], take_back xs j⟩
fact dropLast on xs.dropLast, Cost 0 : xs.dropLast = take xs (max 0 (xs.length - 1)) := by
  rw [dropLast_eq, Py.take_back (by omega)]
fact set_back on Given (set xs i x) : i < 0 → 0 ≤ xs.length + i → set xs i x = set xs (xs.length + i) x := by
  intros; simp only [set]; congr 1; grind [position]
fact insert on Py.insert xs i x : Py.insert xs i x = take xs i ++ x :: drop xs i ∧ xs = take xs i ++ drop xs i :=
  ⟨rfl, by simp⟩
fact delete on Py.delete xs i : (0 ≤ i → Py.delete xs i = take xs i ++ drop xs (i + 1)) ∧
    (i = -1 → Py.delete xs i = xs.dropLast) := by
  constructor <;> intro h
  · simp only [Py.delete, take, drop, List.eraseIdx_eq_take_drop_succ]; congr 2; grind [position]
  · rw [← List.eraseIdx_length_sub_one, Py.delete]; congr 1; grind [position]
fact times_one on times [x] k, Cost 0 : times [x] k = (range 0 k).map fun _ => x := times_singleton
fact rangeBy on Py.rangeBy a b c : Py.rangeBy a b c = (range 0 (rangeLength a b c)).map fun k => a + k * c := rfl
fact rangeLength on Py.rangeLength a b c : 0 ≤ Py.rangeLength a b c ∧ (c = -1 → Py.rangeLength a b c = max 0 (a - b)) ∧
    (0 < c → b - a ≤ Py.rangeLength a b c * c ∧ (Py.rangeLength a b c = 0 ∨ Py.rangeLength a b c * c < b - a + c)) :=
  ⟨by grind [Py.rangeLength], by rintro rfl; simp [Py.rangeLength], fun h => (rangeLength_spec a b h).2⟩

fact append_assoc on (xs ++ ys) ++ zs, Cost 2, Reshapes | xs ++ (ys ++ zs), Cost 2, Reshapes : (xs ++ ys) ++ zs = xs ++ (ys ++ zs) := by simp
fact append_one on [x] ++ xs, Cost 0 : [x] ++ xs = x :: xs := rfl
fact cons_same on x :: xs, y :: ys, Compared (x :: xs) (y :: ys) : x :: xs = y :: ys ↔ x = y ∧ xs = ys := by simp
fact halves on Given (take xs i), drop xs i, Reshapes | Given (take xs i), Given xs, Cost 2, Reshapes | Given (drop xs i), Cost 2, Reshapes :
    take xs i ++ drop xs i = xs := by simp
fact take_append on take (xs ++ ys) i, Reshapes : 0 ≤ i → i ≤ xs.length → take (xs ++ ys) i = take xs i := Py.take_append
fact drop_append on drop (xs ++ ys) i, Reshapes : (0 ≤ i → i ≤ xs.length → drop (xs ++ ys) i = drop xs i ++ ys) := Py.drop_append
fact take_take on take (take xs j) i : 0 ≤ i → i ≤ j → take (take xs j) i = take xs i := Py.take_take
fact take_map on take (xs.map f) i, Reshapes : take (xs.map f) i = (take xs i).map f := Py.take_map
fact drop_drop on drop (drop xs i) j : 0 ≤ i → 0 ≤ j → drop (drop xs i) j = drop xs (i + j) := by
  intros; simp only [drop, List.drop_drop]; congr 1; grind [position]
fact take_set on take (set xs k x) i, Reshapes : 0 ≤ i → i ≤ k → take (set xs k x) i = take xs i := by
  intros; simp only [take, set, position, List.length_set]; exact List.take_set_of_le (by grind)
fact drop_set on drop (set xs k x) i, Reshapes : 0 ≤ k → k < i → drop (set xs k x) i = drop xs i := by
  intros; simp only [drop, set, position, List.length_set]; exact List.drop_set_of_lt (by grind)
fact take_longer on Given (take xs i), Given (take xs j), Given (Py.slice xs i j), Reshapes :
    0 ≤ i → i ≤ j → take xs j = take xs i ++ drop (take xs j) i := take_split
fact range_step on range a i, range a j, Reshapes : a ≤ i → j = i + 1 → range a j = range a i ++ [i] := Py.range_step
fact range_first on range i b, range j b, Reshapes : i < b → j = i + 1 → range i b = i :: range j b := range_cons
fact range_one on Given (range a b), Reshapes : b = a + 1 → range a b = [a] := by rintro rfl; simp [range_succ]
fact range_parts on Given (range a i), Given (range a b), Cost 2, Reshapes : a ≤ i → i < b → range a b = range a i ++ i :: range (i + 1) b := by
  intro h k; rw [← range_cons k rfl]; exact range_append h (by omega)
fact take_range on take (range a b) i : 0 ≤ i → i ≤ b - a → take (range a b) i = range a (a + i) := Py.take_range

fact map_cons on (x :: xs).map f, Cost 0 : (x :: xs).map f = f x :: xs.map f := rfl
fact map_append on (xs ++ ys).map f : (xs ++ ys).map f = xs.map f ++ ys.map f := List.map_append
fact map_reverse on xs.reverse.map f : xs.reverse.map f = (xs.map f).reverse := List.map_reverse
fact filter_cons on (x :: xs).filter p, Cost 0 : (x :: xs).filter p = if p x then x :: xs.filter p else xs.filter p := List.filter_cons
fact filter_append on (xs ++ ys).filter p : (xs ++ ys).filter p = xs.filter p ++ ys.filter p := List.filter_append ..
fact filter_same on Given (xs.filter p), Given (xs.filter q), Reshapes : (∀ x ∈ xs, p x = q x) → xs.filter p = xs.filter q :=
  List.filter_congr
fact filter_none on Given (xs.filter p), Cost 2, Reshapes : (∀ x ∈ xs, p x = false) → xs.filter p = [] := by simp
fact filter_all on Given (xs.filter p), Cost 2, Reshapes : (∀ x ∈ xs, p x = true) → xs.filter p = xs := by simp
fact filter_range on (range a i).filter r, (range a j).filter r, Cost 2 :
    a ≤ i → i ≤ j → AllIn i j (fun k => r k = false) → (range a j).filter r = (range a i).filter r := fun low high h => by
  rw [range_append low high, List.filter_append, (List.filter_eq_nil_iff (l := range i j)).2 (by grind [AllIn]), List.append_nil]
fact times_more on times xs i, times xs j, Reshapes : 0 ≤ i → j = i + 1 → times xs j = times xs i ++ xs := by
  rintro h rfl; unfold times; split
  · simp_all
  · rw [show (i + 1).toNat = i.toNat + 1 by omega, List.replicate_succ']; simp
fact times_once on times xs k : k = 1 → times xs k = xs := by rintro rfl; cases xs <;> simp [times]
fact reverse_cons on (x :: xs).reverse : (x :: xs).reverse = xs.reverse ++ [x] := by simp
fact reverse_append on (xs ++ ys).reverse : (xs ++ ys).reverse = ys.reverse ++ xs.reverse := by simp
fact reverse_twice on xs.reverse.reverse : xs.reverse.reverse = xs := by simp
fact enumerate_last on enumerate (xs ++ [x]) a : enumerate (xs ++ [x]) a = enumerate xs a ++ [(a + xs.length, x)] :=
  enumerate_snoc
fact prefix_take on ys <+: xs : (ys <+: xs ↔ take xs ys.length = ys) ∧ Compared (take xs ys.length) ys := ⟨prefix_iff, trivial⟩
fact suffix_drop on ys <:+ xs : (ys <:+ xs ↔ (ys.length : Int) ≤ xs.length ∧ drop xs (xs.length - ys.length) = ys) ∧
    Compared ys (drop xs (xs.length - ys.length)) := ⟨suffix_iff, trivial⟩

section
variable (rows more : List (List α))

fact flatten_nil on rows.flatten, Cost 0 : rows = [] → rows.flatten = [] := by rintro rfl; rfl
fact flatten_cons on (xs :: rows).flatten, Cost 0 : (xs :: rows).flatten = xs ++ rows.flatten := rfl
fact flatten_append on (rows ++ more).flatten : (rows ++ more).flatten = rows.flatten ++ more.flatten := by simp
fact join_empty on join xs rows, Cost 0 : (xs = [] → join xs rows = rows.flatten) ∧ (rows = [] → join xs rows = []) :=
  ⟨by rintro rfl; simp, by rintro rfl; rfl⟩

end

variable [Inhabited α]

fact same on Compared xs ys : (xs.length : Int) = ys.length → AllIn 0 xs.length (fun k => get xs k = get ys k) → xs = ys :=
  fun a b => eq_iff.2 ⟨a, b⟩
fact get_back on Given (get xs i) | get xs i, Cost 4, Reshapes : i < 0 → -xs.length ≤ i → get xs i = get xs (xs.length + i) := get_negative
fact get_head on x :: xs, Cost 0 : get (x :: xs) 0 = x := by simp
fact get_cons on get (x :: xs) k : 0 < k → get (x :: xs) k = get xs (k - 1) := get_literal
fact get_append on get (xs ++ ys) k : 0 ≤ k → (k < xs.length → get (xs ++ ys) k = get xs k) ∧
    (xs.length ≤ k → get (xs ++ ys) k = get ys (k - xs.length)) := by grind
fact get_left on xs ++ ys, get xs k, Cost 2 : 0 ≤ k → k < xs.length → get (xs ++ ys) k = get xs k := by grind
fact get_added on xs ++ [x] : get (xs ++ [x]) xs.length = x := by grind
fact get_take on get (take xs i) k : 0 ≤ k → k < i → get (take xs i) k = get xs k := Py.get_take
fact get_taken on Given (take xs i), get xs k, Cost 2 : 0 ≤ k → k < i → get (take xs i) k = get xs k := Py.get_take
fact get_drop on get (drop xs i) k : 0 ≤ k → 0 ≤ i → get (drop xs i) k = get xs (k + i) := Py.get_drop
fact get_set on get (set xs i x) k | set xs i x, get xs k : 0 ≤ k → 0 ≤ i → i < xs.length →
    (k = i → get (set xs i x) k = x) ∧ (¬k = i → get (set xs i x) k = get xs k) := by grind
fact get_last on get xs (-1) : 0 < (xs.length : Int) → get xs (-1) = get xs (xs.length - 1) := fun _ => get_negative (by omega) (by omega)
fact get_stored on set xs i x, Cost 0 : 0 ≤ i → i < xs.length → get (set xs i x) i = x := by grind
fact get_reverse on get xs.reverse k : 0 ≤ k → k < xs.length → get xs.reverse k = get xs (xs.length - 1 - k) := Py.get_reverse
fact get_reversed on Given xs.reverse, get xs k, Cost 3 : 0 ≤ k → k < xs.length → get xs.reverse (xs.length - 1 - k) = get xs k := by
  intros; rw [Py.get_reverse (by omega) (by omega)]; congr 1; omega
fact get_range on get (range a b) k : 0 ≤ k → k < b - a → get (range a b) k = a + k := Py.get_range
fact get_enumerate on get (enumerate xs a) k : 0 ≤ k → k < xs.length → get (enumerate xs a) k = (a + k, get xs k) := Py.get_enumerate
fact headD on xs.headD x : xs.headD x = if xs = [] then x else get xs 0 := by cases xs <;> simp

fact take_step on take xs i, take xs j, Reshapes : 0 ≤ i → i < xs.length → j = i + 1 → take xs j = take xs i ++ [get xs i] := Py.take_step
fact take_first on Given (take xs j), Reshapes : j = 1 → 0 < (xs.length : Int) → take xs j = [get xs 0] := by rintro rfl; exact take_one
fact take_last on Given (take xs i), Reshapes : 0 ≤ i → i + 1 = xs.length → xs = take xs i ++ [get xs i] := Py.take_last
fact drop_step on drop xs i, drop xs j, Reshapes : 0 ≤ i → i < xs.length → j = i + 1 → drop xs i = get xs i :: drop xs j := by
  rintro a b rfl; exact Py.drop_step a b
fact drop_first on Given (drop xs j), Reshapes : j = 1 → 0 < (xs.length : Int) → xs = get xs 0 :: drop xs j := by
  rintro rfl; exact Py.drop_first
fact around on Given (take xs i), Given (get xs i), Cost 2, Reshapes : 0 ≤ i → i < xs.length → xs = take xs i ++ get xs i :: drop xs (i + 1) :=
  Py.around
fact set_last on Given (set xs i x), Cost 2, Reshapes : 0 < (xs.length : Int) → i = -1 ∨ i = xs.length - 1 →
    xs = take xs (xs.length - 1) ++ [get xs (xs.length - 1)] ∧ set xs i x = take xs (xs.length - 1) ++ [x] := by
  intro some last
  refine ⟨Py.take_last (by omega) (by omega), ?_⟩
  simp only [set, take]
  rw [show position xs i = xs.length - 1 by grind [position], show position xs (xs.length - 1) = xs.length - 1 by grind [position],
    List.set_eq_take_append_cons_drop, if_pos (by omega), List.drop_of_length_le (by omega)]
fact one_item on Given xs, xs.length, Reshapes : (xs.length : Int) = 1 → xs = [get xs 0] := fun h => by
  simpa using @Py.take_last _ xs 0 _ (by omega) (by omega)
fact filter_front on Given (xs.filter p), Given i, Cost 3, Reshapes : 0 ≤ i → i ≤ xs.length → AllIn 0 i (fun k => p (get xs k) = true) →
    AllIn i xs.length (fun k => p (get xs k) = false) → xs.filter p = take xs i := fun low high yes no => by
  rw [← Int.min_eq_left high, ← all_take (p := (p · = true)) low] at yes; rw [← all_drop (p := (p · = false)) low] at no
  conv => lhs; rw [← halves xs i, List.filter_append]
  rw [List.filter_eq_self.2 yes, List.filter_eq_nil_iff.2 (by simpa using no), List.append_nil]

variable [Inhabited β]

fact get_map on get (xs.map f) k | Given (xs.map f), get xs k, Cost 2 : 0 ≤ k → k < xs.length → get (xs.map f) k = f (get xs k) :=
  Py.get_map
fact get_zip on get (xs.zip ws) k : 0 ≤ k → k < xs.length → k < ws.length → get (xs.zip ws) k = (get xs k, get ws k) := Py.get_zip

end Py.Fact
