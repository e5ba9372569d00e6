import Automation.Lemmas.Int
import Automation.Lemmas.Search

/-! Text is a list, so most of it is covered already. A string of one character comes down to that character. -/

namespace Py

variable {s t : List Int} {c d k n base : Int} {p : Int → Bool}

@[simp, grind =] theorem less_singleton : less [c] [d] = decide (c < d) := by simp [less, lessList]

@[simp, grind =] theorem every_singleton : every p [c] = p c := by simp [every]
@[simp] theorem every_iff : every p s = true ↔ s ≠ [] ∧ ∀ c ∈ s, p c = true := by simp [every]
@[simp] theorem every_false : every p s = false ↔ ¬(s ≠ [] ∧ ∀ c ∈ s, p c = true) := by rw [← every_iff]; simp [-every_iff]

attribute [simp, grind] allLower allUpper among asciiLower asciiUpper isAlnum isBlank digitChar ljust rjust
attribute [grind] isLower isUpper isTitle isAlpha isDecimal isDigit isNumeric isSpace lowerOf upperOf digitValue zfill
attribute [simp] upper casefold hexOf

@[simp, grind =] theorem lower_singleton : lower [c] = lowerOf c := by simp [lower, recase, lowerAt]

theorem lower_ascii (h : ∀ c ∈ s, c < 128) : lower s = s.map asciiLower := by
  suffices ∀ before, recase lowerAt before s = s.map asciiLower from this []
  induction s with
  | nil => simp [recase]
  | cons c s ih => intro; have := h c; simp_all [recase, lowerAt, lowerOf, show c ≠ 931 by grind]

theorem all_chars {q : List Int → Prop} : (∀ c ∈ chars s, q c) ↔ ∀ c ∈ s, q [c] := List.forall_mem_map
theorem any_chars {q : List Int → Prop} : (∃ c ∈ chars s, q c) ↔ ∃ c ∈ s, q [c] := by
  simp only [any_mem, all_chars]

/-! Searching for one character -/

theorem find_before (low : 0 ≤ k) (high : k < find s [c]) : get s k ≠ c := by
  have := skipped_before (p := fun x => !(x == c)) (xs := s) low
  rw [find_one, index_eq] at high; grind only
grind_pattern find_before => find s [c], get s k

theorem find_spec (s : List Int) (c : Int) :
    -1 ≤ find s [c] ∧ find s [c] < s.length ∧ (0 ≤ find s [c] ↔ c ∈ s) ∧ (0 ≤ find s [c] → get s (find s [c]) = c) := by
  have := index_found (xs := s) (v := c)
  rw [find_one]; grind only
grind_pattern find_spec => find s [c]

private theorem rfind_one : rfind s [c] = if c ∈ s then s.length - 1 - skipped (fun x => !(x == c)) s.reverse else -1 := by
  have := skipped_bounds (fun x => !(x == c)) s.reverse
  simp only [rfind, List.reverse_singleton, find_one, index_eq, List.mem_reverse]; grind

theorem rfind_after (low : rfind s [c] < k) (high : k < s.length) (h : 0 ≤ k) : get s k ≠ c := by
  have := skipped_before (p := fun x => !(x == c)) (xs := s.reverse) (i := s.length - 1 - k) (by omega)
  rw [get_reverse (by omega) (by omega), show (s.length : Int) - 1 - (s.length - 1 - k) = k by omega] at this
  rw [rfind_one] at low; grind
grind_pattern rfind_after => rfind s [c], get s k

theorem rfind_spec (s : List Int) (c : Int) :
    -1 ≤ rfind s [c] ∧ rfind s [c] < s.length ∧ (0 ≤ rfind s [c] ↔ c ∈ s) ∧ (0 ≤ rfind s [c] → get s (rfind s [c]) = c) := by
  have := skipped_bounds (fun x => !(x == c)) s.reverse
  have present (h : c ∈ s) : skipped (fun x => !(x == c)) s.reverse < s.length := by
    rw [← index_eq, index]; simpa using List.idxOf_lt_length_iff.2 (List.mem_reverse.2 h)
  rw [rfind_one]; grind
grind_pattern rfind_spec => rfind s [c]

attribute [simp] partition rpartition findFrom

/-! Stripping -/

@[simp] theorem lstrip_eq : lstrip p s = drop s (skipped p s) := dropWhile_eq

@[simp] theorem rstrip_eq : rstrip p s = take s (s.length - skipped p s.reverse) := by
  have := skipped_bounds p s.reverse
  rw [rstrip, dropWhile_eq, drop, take, position_of_nonneg this.1, position_of_nonneg (by grind), List.drop_reverse,
    List.reverse_reverse]
  congr 1; omega

attribute [simp] strip

/-! Joining and splitting -/

@[simp, grind =] theorem join_nil : join s [] = [] := rfl
@[simp, grind =] theorem join_one : join s [t] = t := by simp [join, List.intercalate]

theorem join_cons {parts : List (List Int)} : join s (t :: parts) = if parts = [] then t else t ++ s ++ join s parts := by
  cases parts <;> simp [join, List.intercalate]

@[simp, grind =] theorem join_snoc {parts : List (List Int)} :
    join s (parts ++ [t]) = if parts = [] then t else join s parts ++ s ++ t := by
  induction parts with
  | nil => simp
  | cons part parts ih => simp only [List.cons_append, join_cons, ih]; cases parts <;> simp

@[simp, grind =] theorem split_nil : split [] t n = [[]] := rfl

theorem split_cons : split (c :: s) [d] (-1) = if c = d then [] :: split s [d] (-1) else (split s [d] (-1)).modifyHead (c :: ·) := by
  have unlimited (s : List Int) : ∀ m n : Int, m < 0 → n < 0 → split.go [d] s 0 m = split.go [d] s 0 n := by
    induction s with
    | nil => simp [split.go]
    | cons c s ih => intro m n _ _; have := ih m n; have := ih (m - 1) (n - 1); simp [split.go]; grind
  simp [split, split.go, List.isPrefixOf, unlimited s (-2) (-1) (by omega) (by omega), @eq_comm _ d c]

@[simp] theorem split_ne_nil : split s [d] (-1) ≠ [] := by induction s <;> simp [split_cons] <;> grind [List.modifyHead_eq_nil_iff]

@[simp] theorem split_snoc : split (s ++ [c]) [d] (-1) =
    if c = d then split s [d] (-1) ++ [[]] else (split s [d] (-1)).dropLast ++ [(split s [d] (-1)).getLastD [] ++ [c]] := by
  induction s with
  | nil => simp [split_cons]
  | cons x s ih =>
    simp only [List.cons_append, split_cons, ih]
    have := split_ne_nil (s := s) (d := d)
    rcases h : split s [d] (-1) with _ | ⟨first, _ | _⟩ <;> by_cases x = d <;> by_cases c = d <;> simp_all

@[simp] theorem split_first : get (split s [d] (-1)) 0 = take s (skipped (· != d) s) := by
  suffices ∃ rest, split s [d] (-1) = s.takeWhile (· != d) :: rest by
    obtain ⟨_, h⟩ := this
    rw [h, get_cons_zero, skipped]; exact (prefix_iff.1 (List.takeWhile_prefix _)).symm
  induction s with
  | nil => simp
  | cons x s ih => obtain ⟨_, h⟩ := ih; rw [split_cons, h]; split <;> simp [*]

@[simp] theorem length_split : ((split s [d] (-1)).length : Int) = count s d + 1 := by
  induction s with
  | nil => simp
  | cons x s ih => rw [split_cons]; split <;> simp [*]

@[simp] theorem replace_one : replace s [d] t (-1) = (s.map fun c => if c = d then t else [c]).flatten := by
  simp only [replace, List.cons_ne_self, ne_eq, not_false_eq_true, if_true]
  induction s with
  | nil => simp
  | cons x s ih =>
    have := split_ne_nil (s := s) (d := d)
    rw [split_cons, List.map_cons, List.flatten_cons, ← ih]
    rcases h : split s [d] (-1) with _ | ⟨first, rest⟩ <;> split <;> simp_all [join_cons] <;> grind

/-- A string of one character, which is then named. -/
theorem of_singleton {goal : Prop} (one : (s.length : Int) = 1) (h : ∀ c, s = [c] → goal) : goal :=
  (List.length_eq_one_iff.1 (by omega)).elim h

/-! Numerals -/

@[simp] theorem ofDigits_nil : ofDigits base [] = 0 := rfl
@[simp, grind =] theorem ofDigits_snoc : ofDigits base (s ++ [d]) = ofDigits base s * base + d := by simp [ofDigits]
@[simp, grind =] theorem ofDigits_one : ofDigits base [d] = d := by simp [ofDigits]

theorem numeral_step (h : 2 ≤ base) :
    numeral base n = if n < base then [digitChar n] else numeral base (n / base) ++ [digitChar (n % base)] := by
  rw [numeral, digits]; by_cases n < base <;> simp [*, numeral, -digitChar, Int.not_le.2, Int.not_lt.1]
grind_pattern numeral_step => numeral base n where gen < 2

@[simp] theorem numeral_ne_nil : numeral base n ≠ [] := by rw [numeral, digits]; split <;> simp

theorem numeral_nonempty (base n : Int) : 0 < (numeral base n).length := List.length_pos_iff.2 numeral_ne_nil
grind_pattern numeral_nonempty => numeral base n

attribute [simp, grind] str signed

theorem signed_plain (h : 0 ≤ n) : signed t base n = t ++ numeral base n := if_neg (by omega)
theorem numeral_small (h : 2 ≤ base ∧ n < base) : numeral base n = [digitChar n] := by rw [numeral_step h.1, if_pos h.2]

theorem numeral_large (n : Int) (h : 2 ≤ base ∧ base ≤ n) : numeral base n = numeral base (n / base) ++ [digitChar (n % base)] := by
  rw [numeral_step h.1, if_neg (by omega)]

private theorem trimmed_plain (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) : trimmed s = s := by
  have none (s : List Int) (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) :
      s.dropWhile (fun c => if c < 128 then isBlank c else isSpace c) = s := by
    cases s with
    | nil => rfl
    | cons c s => have := h c (by simp); rw [List.dropWhile_cons, if_neg (by grind)]
  rw [trimmed, strip, lstrip, rstrip, none s h, none _ (by simpa using h), List.reverse_reverse]

private theorem unsigned (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) (sign : Int) (low : sign < 48) : ¬s.head? = some sign :=
  fun first => by have := h sign (List.mem_of_head? first); omega

private theorem figures_plain (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) : figures s 10 = s := by
  simp only [figures, trimmed_plain h, unsigned h 43 (by omega), unsigned h 45 (by omega), or_self, if_false]
  split <;> simp

/-- `int` of plain digits. -/
theorem toInt_plain (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) : toInt s 10 = ofDigits 10 (s.map (· - 48)) := by
  simp only [toInt, figures_plain h, trimmed_plain h]
  rw [if_neg (unsigned h 45 (by omega)), List.filter_eq_self.2 (by grind)]
  exact congrArg _ (List.map_congr_left (by grind))

theorem isInt_plain (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) : isInt s 10 = !s.isEmpty := by
  have : split s [95] (-1) = [s] := by
    induction s with
    | nil => rfl
    | cons c s ih => rw [split_cons, if_neg (by have := h c (by simp); omega), ih (by grind)]; rfl
  rw [isInt, figures_plain h, this]
  simp [every]; grind

theorem toInt_digit (low : 48 ≤ c) (high : c ≤ 57) : toInt [c] 10 = c - 48 := by rw [toInt_plain (by grind)]; simp
theorem isInt_digit (low : 48 ≤ c) (high : c ≤ 57) : isInt [c] 10 = true := by rw [isInt_plain (by grind)]; rfl
grind_pattern toInt_digit => toInt [c] 10
grind_pattern isInt_digit => isInt [c] 10

theorem toInt_take (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) (low : 0 ≤ k) (high : k < s.length) :
    toInt (take s k ++ [get s k]) 10 = toInt (take s k) 10 * 10 + (get s k - 48) := by
  have seen (c) (mem : c ∈ take s k) := h c (List.mem_of_mem_take mem)
  have := h _ (get_mem (i := k) (by omega) high)
  rw [toInt_plain seen, toInt_plain (by grind)]; simp
grind_pattern toInt_take => toInt (take s k) 10, get s k

theorem toInt_snoc (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) (low : 48 ≤ c) (high : c ≤ 57) :
    toInt (s ++ [c]) 10 = toInt s 10 * 10 + (c - 48) := by
  rw [toInt_plain h, toInt_plain (by grind)]; simp
grind_pattern toInt_snoc => toInt (s ++ [c]) 10
grind_pattern isInt_plain => isInt s 10

@[simp, grind =] theorem toInt_nil : toInt [] 10 = 0 := by rw [toInt_plain (by simp)]; rfl

theorem numeral_plain (h : 0 ≤ n) (mem : c ∈ numeral 10 n) : 48 ≤ c ∧ c ≤ 57 := by
  unfold numeral at mem
  fun_induction digits 10 n <;> grind
grind_pattern numeral_plain => c ∈ numeral 10 n

theorem count_ones (h : 0 ≤ n) : count (numeral 2 n) 49 = bitCount n := by
  unfold numeral
  fun_induction digits 2 n with
  | case1 n _ ih => have := bitCount_step h; have := ih (by omega); simp only [List.map_append, count_append, this]; grind
  | case2 n _ => have := bitCount_step h; have := bitCount_step (Int.le_refl 0); grind
grind_pattern count_ones => count (numeral 2 n) 49

attribute [simp] toBytes

end Py
