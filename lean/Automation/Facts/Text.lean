import Automation.Facts.Form

/-! Characters, parts of strings, and numerals. -/

namespace Py.Fact

variable (s t u : List Int) (parts : List (List Int)) (c d i k n base : Int) (p : Int → Bool)

fact chars on Py.chars s, Cost 0 : Py.chars s = s.map ([·]) := rfl
fact flatten_chars on (Py.chars s).flatten, Cost 0 : (Py.chars s).flatten = s := by induction s <;> simp_all [Py.chars]
fact flatten_letters on Given parts.flatten, Cost 2 :
    AllIn 0 parts.length (fun k => ((get parts k).length : Int) = 1) → parts.flatten = parts.map (get · 0) := fun h => by
  have single : ∀ part ∈ parts, (part.length : Int) = 1 := all_mem.2 h
  clear h
  induction parts with
  | nil => rfl
  | cons part rest ih =>
    obtain ⟨letter, rfl⟩ := List.length_eq_one_iff.1 (by have := single part (by simp); omega : part.length = 1)
    simp [ih fun each h => single each (by simp [h])]
fact less_one on Less.less [c] [d], Cost 0 : Less.less [c] [d] = true ↔ c < d := by simp
fact less_order on Less.less s t : (Less.less s t = true → Less.less t s = false) ∧ (Less.less s t = false → Less.less t s = false → s = t) := by
  induction s generalizing t <;> cases t <;> simp_all [Less.less, lessList] <;> grind
fact codes on Codes s, get s k : Codes s → 0 ≤ k → k < s.length → 0 ≤ get s k ∧ get s k < 1114112 := fun h _ high =>
  h _ (Py.get_mem (by omega) high)
fact codes_mem on Codes s, c ∈ s : Codes s → c ∈ s → 0 ≤ c ∧ c < 1114112 := (· c)
fact codes_parts on Codes (s ++ t) : Codes (s ++ t) ↔ Codes s ∧ Codes t := codes_and.symm
fact codes_by on Given (take s i), Codes (take s i) | Given (drop s i), Codes (drop s i) : Codes s → Codes (take s i) ∧ Codes (drop s i) :=
  fun h => ⟨fun c k => h c (List.mem_of_mem_take k), fun c k => h c (List.mem_of_mem_drop k)⟩
fact every_one on every p [c], Cost 0 : every p [c] = p c := every_singleton
fact every on Given (Py.every p s) : Py.every p s = true ↔ ¬s = [] ∧ ∀ c ∈ s, p c = true := every_iff
fact among on Py.among s c : Py.among s c = true ↔ c ∈ s := by simp
fact is_lower on isLower c : c < 128 → (isLower c = true ↔ 97 ≤ c ∧ c ≤ 122) := by grind
fact is_upper on isUpper c : c < 128 → (isUpper c = true ↔ 65 ≤ c ∧ c ≤ 90) := by grind
fact is_title on isTitle c : c < 128 → isTitle c = false := by grind
fact is_alpha on isAlpha c : c < 128 → (isAlpha c = true ↔ 65 ≤ c ∧ c ≤ 90 ∨ 97 ≤ c ∧ c ≤ 122) := by grind
fact is_digit on isDigit c : c < 128 → (isDigit c = true ↔ 48 ≤ c ∧ c ≤ 57) := by grind
fact is_decimal on isDecimal c : c < 128 → (isDecimal c = true ↔ 48 ≤ c ∧ c ≤ 57) := by grind
fact is_numeric on isNumeric c : c < 128 → (isNumeric c = true ↔ 48 ≤ c ∧ c ≤ 57) := by grind
fact is_space on isSpace c : c < 128 → (isSpace c = true ↔ 9 ≤ c ∧ c ≤ 13 ∨ 28 ≤ c ∧ c ≤ 32) := by grind
fact is_alnum on isAlnum c : isAlnum c = true ↔ isAlpha c = true ∨ isNumeric c = true := by simp
fact all_lower on allLower [c] : allLower [c] = true ↔ isLower c = true ∧ isUpper c = false ∧ isTitle c = false := by simp
fact all_upper on allUpper [c] : allUpper [c] = true ↔ isUpper c = true ∧ isLower c = false ∧ isTitle c = false := by simp
fact lower_one on lower [c] : c < 128 → lower [c] = [if 65 ≤ c ∧ c ≤ 90 then c + 32 else c] := by simp +contextual [lowerOf]
fact upper_one on upper [c] : c < 128 → upper [c] = [if 97 ≤ c ∧ c ≤ 122 then c - 32 else c] := by simp +contextual [upperOf]
fact lower_ascii on Given (lower s), Cost 2 : (∀ c ∈ s, c < 128) → lower s = s.map fun c => if 65 ≤ c ∧ c ≤ 90 then c + 32 else c :=
  Py.lower_ascii
fact upper_parts on upper (s ++ t) : upper (s ++ t) = upper s ++ upper t := by simp
fact join_last on join s (parts ++ [t]) : join s (parts ++ [t]) = if parts = [] then t else join s parts ++ s ++ t := join_snoc
fact split_some on split s t n : 0 < ((split s t n).length : Int) := by
  suffices ∀ skip limit, 0 < (split.go t s skip limit).length by have := this 0 n; unfold split; omega
  induction s <;> intro skip limit
  · simp [split.go]
  · cases skip <;> simp only [split.go] <;> (try split) <;> simp [*]
fact rsplit_some on rsplit s t n : 0 < ((rsplit s t n).length : Int) := by
  have : 0 < ((split s.reverse t.reverse n).length : Int) := split_some s.reverse t.reverse n
  simpa [rsplit]
fact split_count on split s [d] (-1) : ((split s [d] (-1)).length : Int) = count s d + 1 := length_split
fact replace_none on replace s [d] [] (-1) : replace s [d] [] (-1) = s.filter (¬· = d) := by
  rw [Py.replace_one]; induction s <;> simp_all <;> grind
fact replace_one on replace s [d] t (-1), Cost 3 : replace s [d] t (-1) = (s.map fun c => if c = d then t else [c]).flatten := Py.replace_one
fact ljust on Py.ljust s n t : Py.ljust s n t = s ++ times t (n - s.length) := rfl
fact rjust on Py.rjust s n t : Py.rjust s n t = times t (n - s.length) ++ s := rfl

/-! Where a part is found. -/

private theorem go_spec (start : Int) (low : 0 ≤ start) : (Py.find.go t s start = -1 ∨ start ≤ Py.find.go t s start ∧
      Py.find.go t s start ≤ start + s.length ∧ t <+: s.drop (Py.find.go t s start - start).toNat) ∧
    ∀ j : Nat, j ≤ s.length → t <+: s.drop j → 0 ≤ Py.find.go t s start ∧ Py.find.go t s start ≤ start + j := by
  induction s generalizing start with
  | nil => unfold Py.find.go; split <;> simp_all
  | cons x s ih =>
    have ⟨found, first⟩ := ih (start + 1) (by omega)
    unfold Py.find.go; split <;> rename_i begins <;> rw [List.isPrefixOf_iff_prefix] at begins
    · exact ⟨.inr ⟨by omega, by omega, by simpa⟩, by omega⟩
    · constructor
      · obtain none | ⟨a, b, c⟩ := found
        · exact .inl none
        · refine .inr ⟨by grind, by grind, ?_⟩
          show t <+: (x :: s).drop (Py.find.go t s (start + 1) - start).toNat
          rwa [show (Py.find.go t s (start + 1) - start).toNat = (Py.find.go t s (start + 1) - (start + 1)).toNat + 1 by omega]
      · intro j inside h
        cases j with
        | zero => exact (begins h).elim
        | succ j => have := first j (by simpa using inside) h; grind

private theorem prefix_at (low : 0 ≤ i) (high : i ≤ s.length) :
    t <+: s.drop i.toNat ↔ i + t.length ≤ s.length ∧ AllIn 0 t.length fun k => get t k = get s (k + i) := by
  rw [show s.drop i.toNat = drop s i by rw [drop, position_of_nonneg low], prefix_iff, eq_iff]
  have := @length_drop_any _ s i; have := @length_take_any _ (drop s i) t.length
  have (k : Int) (a : 0 ≤ k) (b : k < t.length) : get (take (drop s i) t.length) k = get s (k + i) := by
    rw [Py.get_take a b, Py.get_drop a low]
  constructor <;> intro ⟨size, same⟩ <;> refine ⟨by omega, fun k a b => ?_⟩
  all_goals have := this k a (by omega); have := same k a (by omega); omega

fact found_at on find s t : -1 ≤ find s t ∧ (0 ≤ find s t → find s t + t.length ≤ s.length ∧
    AllIn 0 t.length fun k => get t k = get s (k + find s t)) := by
  obtain none | ⟨a, b, c⟩ := (go_spec s t 0 (by omega)).1
  · simp [find, none]
  · exact ⟨by rw [find]; omega, fun _ => (prefix_at s t _ a (by omega)).1 (by simpa using c)⟩
fact found_first on find s t, Index i | find s t, Given i, Cost 3 : 0 ≤ i → i + t.length ≤ s.length →
    AllIn 0 t.length (fun k => get t k = get s (k + i)) → 0 ≤ find s t ∧ find s t ≤ i := fun low high same => by
  have := (go_spec s t 0 (by omega)).2 i.toNat (by omega) ((prefix_at s t i low (by omega)).2 ⟨high, same⟩)
  rw [find]; omega

/-! Numerals. -/

fact str on Py.str n, Cost 0 : Py.str n = signed [] 10 n := rfl
fact unsigned on signed [] base n, Cost 0 : signed [] base n = if n < 0 then 45 :: numeral base (-n) else numeral base n := rfl
fact marked on signed (c :: t) base n, Cost 0 :
    signed (c :: t) base n = if n < 0 then 45 :: c :: (t ++ numeral base (-n)) else c :: (t ++ numeral base n) := rfl
fact digit_char on digitChar d, Cost 0 : digitChar d = if d < 10 then 48 + d else 87 + d := rfl
fact numeral_small on numeral base n : 0 < ((numeral base n).length : Int) ∧ (2 ≤ base → n < base → numeral base n = [digitChar n]) :=
  ⟨by have := numeral_nonempty base n; omega, fun a b => Py.numeral_small ⟨a, b⟩⟩
fact decimal_step on numeral 10 n, Cost 2 : 10 ≤ n → numeral 10 n = numeral 10 (n / 10) ++ [48 + n % 10] := fun h => by
  rw [numeral_large n ⟨by omega, h⟩, digitChar, if_pos (by omega)]
fact binary_step on numeral 2 n, Cost 2 : 2 ≤ n → numeral 2 n = numeral 2 (n / 2) ++ [48 + n % 2] := fun h => by
  rw [numeral_large n ⟨by omega, h⟩, digitChar, if_pos (by omega)]
fact octal_step on numeral 8 n, Cost 2 : 8 ≤ n → numeral 8 n = numeral 8 (n / 8) ++ [48 + n % 8] := fun h => by
  rw [numeral_large n ⟨by omega, h⟩, digitChar, if_pos (by omega)]
fact hex_step on numeral 16 n, Cost 2 : 16 ≤ n → numeral 16 n = numeral 16 (n / 16) ++ [digitChar (n % 16)] := fun h =>
  numeral_large n ⟨by omega, h⟩

private theorem digits_spec (two : 2 ≤ base) (h : 0 ≤ n) : ofDigits base (digits base n) = n ∧ ∀ d ∈ digits base n, 0 ≤ d ∧ d < base := by
  fun_induction digits base n with
  | case1 n _ ih =>
    have ⟨whole, each⟩ := ih (Int.ediv_nonneg h (by omega))
    have := Int.emod_nonneg n (show base ≠ 0 by omega); have := Int.emod_lt_of_pos n (show 0 < base by omega)
    exact ⟨by rw [ofDigits_snoc, whole, Int.ediv_mul_add_emod], by grind⟩
  | case2 n _ => simp; omega

fact numeral_chars on c ∈ numeral base n : 2 ≤ base → base ≤ 10 → 0 ≤ n → c ∈ numeral base n → 48 ≤ c ∧ c < 48 + base := by
  intro two _ h; have := (digits_spec n base two h).2; simp only [numeral, List.mem_map, digitChar]; grind
fact numeral_searched on Given (numeral base n) : Searched (numeral base n) := trivial
fact count_ones on count (numeral 2 n) 49 : 0 ≤ n → count (numeral 2 n) 49 = bitCount n := Py.count_ones
fact of_digits_last on ofDigits base (s ++ [d]) : ofDigits base (s ++ [d]) = ofDigits base s * base + d := ofDigits_snoc
fact of_digits_short on ofDigits base s : s = [] → ofDigits base s = 0 := by rintro rfl; rfl
fact of_digits_first on ofDigits base (d :: s) : ofDigits base (d :: s) = d * pow base s.length + ofDigits base s := by
  suffices ∀ a : Int, s.foldl (fun n d => n * base + d) a = a * pow base s.length + ofDigits base s by simpa [ofDigits] using this d
  induction s with
  | nil => simp
  | cons x s ih =>
    intro a
    rw [ofDigits, List.foldl_cons, List.foldl_cons, ih, ih (0 * base + x), List.length_cons, Int.natCast_succ, pow_succ (by omega)]; grind

/-- The characters are digits in this base, and no letters. -/
def Plain (base : Int) (s : List Int) : Prop := base ≤ 10 ∧ ∀ c ∈ s, 48 ≤ c ∧ c < 48 + base

private theorem plain_spec (h : Plain base s) : toInt s base = ofDigits base (s.map (· - 48)) ∧ isInt s base = !s.isEmpty := by
  have digit (c) (mem : c ∈ s) : 48 ≤ c ∧ c ≤ 57 ∧ digitValue c = c - 48 ∧ c - 48 < base := by have := h.2 c mem; have := h.1; grind
  have none (s : List Int) (h : ∀ c ∈ s, 48 ≤ c ∧ c ≤ 57) : s.dropWhile (fun c => if c < 128 then isBlank c else isSpace c) = s := by
    cases s with
    | nil => rfl
    | cons c s => have := h c (by simp); rw [List.dropWhile_cons, if_neg (by grind)]
  have trim : trimmed s = s := by
    rw [trimmed, strip, lstrip, rstrip, none s (by grind), none _ (by grind), List.reverse_reverse]
  have unsigned (sign : Int) (low : sign < 48) : ¬s.head? = some sign := fun first => by
    have := digit sign (List.mem_of_head? first); omega
  have whole : figures s base = s := by
    simp only [figures, trim, unsigned 43 (by omega), unsigned 45 (by omega), or_self, if_false]
    split
    · rename_i letter _; have := digit letter (by simp); rw [if_neg]; simp [asciiLower]; omega
    · rfl
  have one : split s [95] (-1) = [s] := by
    clear trim unsigned whole h
    induction s with
    | nil => rfl
    | cons c s ih => rw [split_cons, if_neg (by have := digit c (by simp); omega), ih fun c k => digit c (by simp [k])]; rfl
  constructor
  · simp only [toInt, whole, trim]
    rw [if_neg (unsigned 45 (by omega)), List.filter_eq_self.2 (by grind)]
    exact congrArg _ (List.map_congr_left fun c k => (digit c k).2.2.1)
  · rw [isInt, whole, one]; simp [Py.every]; grind only

fact plain on toInt s base | isInt s base : Plain base s → toInt s base = ofDigits base (s.map (· - 48)) ∧ (isInt s base = true ↔ ¬s = []) :=
  fun h => by simp [plain_spec s base h]
fact plain_by on Plain base s : Plain base s ↔ base ≤ 10 ∧ ∀ c ∈ s, 48 ≤ c ∧ c < 48 + base := .rfl
fact plain_last on toInt (s ++ [c]) base : Plain base s → 48 ≤ c → c < 48 + base → toInt (s ++ [c]) base = toInt s base * base + (c - 48) := by
  intro h _ _; rw [(plain_spec s base h).1, (plain_spec _ base ⟨h.1, by have := h.2; grind⟩).1]; simp
fact plain_digit on toInt [c] base | isInt [c] base : base ≤ 10 → 48 ≤ c → c < 48 + base → toInt [c] base = c - 48 ∧ isInt [c] base = true := by
  intro h _ _; simp [plain_spec [c] base ⟨h, by grind⟩]
fact plain_part on Plain base (take s i) | Plain base (drop s i) : Plain base s → Plain base (take s i) ∧ Plain base (drop s i) :=
  fun h => ⟨⟨h.1, fun c k => h.2 c (List.mem_of_mem_take k)⟩, h.1, fun c k => h.2 c (List.mem_of_mem_drop k)⟩
fact plain_parts on Plain base (s ++ t) : Plain base (s ++ t) ↔ Plain base s ∧ Plain base t := by grind [Plain]
fact plain_reverse on Plain base s.reverse : Plain base s.reverse ↔ Plain base s := by simp [Plain]
fact plain_numeral on Plain base (numeral base n) : 2 ≤ base → base ≤ 10 → 0 ≤ n → Plain base (numeral base n) ∧ toInt (numeral base n) base = n := by
  intro two ten h
  have plain : Plain base (numeral base n) := ⟨ten, fun c => numeral_chars c n base two ten h⟩
  have ⟨whole, each⟩ := digits_spec n base two h
  refine ⟨plain, ?_⟩
  rw [(plain_spec _ base plain).1, numeral, List.map_map, List.map_congr_left (g := id) (by grind), List.map_id, whole]

end Py.Fact
