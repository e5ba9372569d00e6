import Automation.Facts.Text

/-! Numerals that are joined, padded, or read one character at a time. -/

namespace Py.Fact

variable (s t : List Int) (c n width base : Int) (spell : List Int → List Int) (read : List Int → Int)

private theorem one_figure (h : 48 ≤ c ∧ c ≤ 57 ∨ 65 ≤ c ∧ c ≤ 90 ∨ 97 ≤ c ∧ c ≤ 122) :
    toInt [c] base = digitValue c ∧ (isInt [c] base = true ↔ digitValue c < base) := by
  have trim : trimmed [c] = [c] := by
    have : (if c < 128 then isBlank c else isSpace c) = false := by grind
    simp only [trimmed, strip, lstrip, rstrip, List.dropWhile_cons, this, Bool.false_eq_true, if_false, List.reverse_singleton]
  have other : ¬c = 43 ∧ ¬c = 45 ∧ ¬c = 95 := by omega
  have whole : figures [c] base = [c] := by simp [figures, trim, other]
  simp [toInt, isInt, whole, trim, other, split_cons]

fact figure on toInt [c] base | isInt [c] base :
    (48 ≤ c → c ≤ 57 → toInt [c] base = c - 48 ∧ (isInt [c] base = true ↔ c - 48 < base)) ∧
    (65 ≤ c → c ≤ 90 → toInt [c] base = c - 55 ∧ (isInt [c] base = true ↔ c - 55 < base)) ∧
    (97 ≤ c → c ≤ 122 → toInt [c] base = c - 87 ∧ (isInt [c] base = true ↔ c - 87 < base)) := by
  have := one_figure c base; unfold digitValue at this; grind only
fact str_digit on Py.str n : 0 ≤ n → n < 10 → Py.str n = [48 + n] := fun _ h => by
  rw [Py.str, signed_plain ‹_›, Py.numeral_small (by omega), digitChar, if_pos h]; rfl
fact digit_last on (Py.chars (s ++ Py.str n)).reverse.map read, Cost 0 : 0 ≤ n → n < 10 →
    (Py.chars (s ++ Py.str n)).reverse.map read = read [48 + n] :: (Py.chars s).reverse.map read := fun low high => by
  rw [str_digit n low high]; simp [Py.chars]
fact spelt_alike on join [] ((Py.chars s).map spell), Cost 0 : (∀ c ∈ s, spell [c] = [c]) → join [] ((Py.chars s).map spell) = s := by
  induction s <;> simp_all [Py.chars]

/-- Each character as its value in decimal. Under this name, the solver first tries to do without the facts on its parts. -/
def respelt (base : Int) (s : List Int) : List Int := join [] ((Py.chars s).map fun x => Py.str (toInt x base))

fact respelt_plain on respelt base s, Cost 0 : Plain 10 s → respelt base s = s := fun h =>
  spelt_alike s _ fun c member => by
    have := h.2 c member
    rw [((figure c base).1 (by omega) (by omega)).1, str_digit _ (by omega) (by omega)]; congr 1; omega
fact respelt_by on respelt base s, Cost 0, Reshapes : respelt base s = join [] ((Py.chars s).map fun x => Py.str (toInt x base)) := rfl
fact plain_first on Plain base (c :: s) : (Plain base (c :: s) ↔ 48 ≤ c ∧ c < 48 + base ∧ Plain base s) ∧ (base ≤ 10 → Plain base []) := by
  simp only [Plain, List.forall_mem_cons]; grind

private theorem digits_append : ofDigits base (s ++ t) = ofDigits base s * pow base t.length + ofDigits base t := by
  induction s with
  | nil => simp
  | cons x s ih =>
    rw [List.cons_append, of_digits_first, of_digits_first, ih]
    simp only [pow_eq, Int.toNat_natCast, List.length_append, Int.pow_add]; grind only

private theorem joined (left : Plain base s) (right : Plain base t) : toInt (s ++ t) base = toInt s base * pow base t.length + toInt t base := by
  rw [(plain s base left).1, (plain t base right).1, (plain _ base ((plain_parts s t base).2 ⟨left, right⟩)).1, List.map_append,
    digits_append, List.length_map]

fact plain_joined on Given (toInt (s ++ t) base), Cost 3 :
    Plain base s → Plain base t → toInt (s ++ t) base = toInt s base * pow base t.length + toInt t base := joined s t base
fact decimal_joined on toInt (s ++ t) 10 : Plain 10 s → Plain 10 t →
    ((t.length : Int) = 2 → toInt (s ++ t) 10 = 100 * toInt s 10 + toInt t 10) ∧
    ((t.length : Int) = 3 → toInt (s ++ t) 10 = 1000 * toInt s 10 + toInt t 10) ∧
    ((t.length : Int) = 4 → toInt (s ++ t) 10 = 10000 * toInt s 10 + toInt t 10) := by
  intro left right; rw [joined s t 10 left right]
  refine ⟨?_, ?_, ?_⟩ <;> intro h <;> rw [h] <;> simp [pow_eq] <;> omega
fact decimal_pair on toInt [c, n] 10 : 48 ≤ c → c ≤ 57 → 48 ≤ n → n ≤ 57 → Plain 10 [c, n] ∧ toInt [c, n] 10 = 10 * c + n - 528 := by
  intros
  have both : Plain 10 [c, n] := ⟨by omega, by simp; omega⟩
  exact ⟨both, by rw [(plain _ 10 both).1]; simp [ofDigits]; omega⟩
fact decimal_length on (numeral 10 n).length : 0 ≤ n → (n < 10 ↔ ((numeral 10 n).length : Int) ≤ 1) ∧ (n < 100 ↔ ((numeral 10 n).length : Int) ≤ 2) ∧
    (n < 1000 ↔ ((numeral 10 n).length : Int) ≤ 3) ∧ (n < 10000 ↔ ((numeral 10 n).length : Int) ≤ 4) := by
  have step (n : Int) : 0 < (numeral 10 n).length ∧
      (n < 10 ∧ (numeral 10 n).length = 1 ∨ 10 ≤ n ∧ (numeral 10 n).length = (numeral 10 (n / 10)).length + 1) :=
    ⟨numeral_nonempty 10 n, by rw [numeral_step (by omega)]; split <;> simp <;> omega⟩
  have := step n; have := step (n / 10); have := step (n / 10 / 10); have := step (n / 10 / 10 / 10); have := step (n / 10 / 10 / 10 / 10)
  omega

private theorem zeros (k : Nat) (h : Plain base s) (two : 2 ≤ base) :
    Plain base (List.replicate k 48 ++ s) ∧ toInt (List.replicate k 48 ++ s) base = toInt s base := by
  have both : Plain base (List.replicate k 48 ++ s) := ⟨h.1, by have := h.2; grind⟩
  refine ⟨both, ?_⟩
  rw [(plain _ base both).1, (plain s base h).1]; clear both
  induction k with
  | zero => rfl
  | succ k ih => rw [List.replicate_succ, List.cons_append, List.map_cons, of_digits_first, ih]; simp

fact padded_length on Py.rjust s width [c], Cost 0 : ((Py.rjust s width [c]).length : Int) = max width s.length := by
  simp [Py.rjust, times, Py.len]; omega
fact zero_padded on Py.rjust (numeral base n) width [48], Cost 0 : 2 ≤ base → base ≤ 10 → 0 ≤ n →
    Plain base (Py.rjust (numeral base n) width [48]) ∧ toInt (Py.rjust (numeral base n) width [48]) base = n := fun two ten low => by
  have ⟨digits, whole⟩ := plain_numeral n base two ten low
  simpa [Py.rjust, times, whole] using zeros (numeral base n) base (width - Py.len (numeral base n)).toNat digits two
fact zero_filled on zfill s width : Plain 10 s → zfill s width = Py.rjust s width [48] := fun h => by
  refine if_neg fun signed => ?_
  obtain sign | sign := signed
  all_goals have := h.2 _ (List.mem_of_mem_take (show _ ∈ take s 1 from sign ▸ List.mem_singleton_self _)); omega

private theorem negated (h : Plain 10 s) : toInt (45 :: s) 10 = -toInt s 10 ∧ isInt (45 :: s) 10 = isInt s 10 := by
  have kept (s : List Int) (h : ∀ c ∈ s, 45 ≤ c ∧ c ≤ 57) : s.dropWhile (fun c => if c < 128 then isBlank c else isSpace c) = s := by
    cases s with
    | nil => rfl
    | cons c s => have := h c (by simp); rw [List.dropWhile_cons, if_neg (by grind)]
  have trim (s : List Int) (h : ∀ c ∈ s, 45 ≤ c ∧ c ≤ 57) : trimmed s = s := by
    rw [trimmed, strip, lstrip, rstrip, kept s h, kept _ (by simpa using h), List.reverse_reverse]
  have digit := h.2
  have unsigned (sign : Int) (low : sign < 48) : ¬s.head? = some sign := fun first => by
    have := digit sign (List.mem_of_head? first); omega
  have same : figures (45 :: s) 10 = figures s 10 := by
    simp [figures, trim s (by grind), trim (45 :: s) (by grind), unsigned 43, unsigned 45]
  simp only [toInt, isInt, same, trim s (by grind), trim (45 :: s) (by grind), if_neg (unsigned 45 (by omega))]; simp

fact str_read on toInt (Py.str n) 10 | isInt (Py.str n) 10 : toInt (Py.str n) 10 = n ∧ isInt (Py.str n) 10 = true := by
  have decimal (n : Int) := plain_numeral n 10 (by omega) (by omega)
  have valid (n : Int) (h : 0 ≤ n) := (plain _ 10 (decimal n h).1).2.2 numeral_ne_nil
  simp only [Py.str, signed, List.nil_append, List.cons_append]; split
  · have ⟨digits, value⟩ := decimal (-n) (by omega)
    rw [(negated _ digits).1, (negated _ digits).2, value]; exact ⟨by omega, valid _ (by omega)⟩
  · exact ⟨(decimal n (by omega)).2, valid _ (by omega)⟩

fact numeral_next on numeral base n, numeral base width : 2 ≤ base → base ≤ n → width = div n base →
    numeral base n = numeral base width ++ [digitChar (mod n base)] := by
  rintro low high rfl; rw [div_of_pos (by omega), mod_of_pos (by omega)]; exact numeral_large n ⟨low, high⟩
fact digit_at on get (numeral 10 n) c : 0 ≤ n → -(numeral 10 n).length ≤ c → c < (numeral 10 n).length →
    48 ≤ get (numeral 10 n) c ∧ get (numeral 10 n) c ≤ 57 := fun h low high => numeral_plain h (Py.get_mem low high)

end Py.Fact
