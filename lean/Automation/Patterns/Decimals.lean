import Automation.Parsing

/-! What `\d` matches, in any script, is a digit to `isdigit` and to `int`. -/

namespace Py.Re

private def spans : List Nat → List (Nat × Nat)
  | low :: high :: rest => (low, high) :: spans rest
  | _ => []

private def passed (edges : List Nat) (n : Nat) : Nat := (edges.takeWhile (Nat.ble · n)).length

/-- The same, in a form that the kernel is quick to work out. -/
private noncomputable def counted (edges : List Nat) (n : Nat) : Nat :=
  edges.rec 0 fun edge _ others => (Nat.ble edge n).rec 0 (Nat.add others 1)

private theorem counted_eq {edges : List Nat} {n : Nat} : counted edges n = passed edges n := by
  induction edges with
  | nil => rfl
  | cons edge edges ih =>
    show (Nat.ble edge n).rec 0 (counted edges n + 1) = passed (edge :: edges) n
    rw [ih, passed, passed, List.takeWhile_cons]; cases Nat.ble edge n <;> rfl

private theorem listed_nat {edges : List Nat} {n : Nat} : listed edges n = decide (passed edges n % 2 = 1) := by
  unfold listed passed; congr; funext edge; rw [Bool.eq_iff_iff]; simp

private theorem in_span {edges : List Nat} {n : Nat} (even : edges.length % 2 = 0) (h : passed edges n % 2 = 1) :
    ∃ span ∈ spans edges, span.1 ≤ n ∧ n < span.2 := by
  fun_induction spans edges with
  | case1 low high rest ih =>
    simp only [passed, List.takeWhile_cons, Nat.ble_eq] at h ih
    by_cases one : low ≤ n <;> by_cases two : high ≤ n <;> simp only [one, two, if_true, if_false] at h
    · exact (ih (by simp at even; omega) (by simp at h; omega)).imp fun _ h => ⟨.tail _ h.1, h.2⟩
    · exact ⟨_, .head _, one, by omega⟩
    all_goals simp at h
  | case2 edges short => match edges with
    | [] => simp [passed] at h
    | [_] => simp at even
    | _ :: _ :: _ => exact (short _ _ _ rfl).elim

private theorem passed_mono {edges : List Nat} {i j : Nat} (h : i ≤ j) : passed edges i ≤ passed edges j := by
  induction edges <;> simp_all [passed, List.takeWhile_cons] <;> grind

/-- Each span of decimals lies between two neighbouring edges. -/
private noncomputable def throughout (edges : List Nat) (parity : Nat) : Bool :=
  (spans Unicode.decimal).all fun span => Nat.beq (counted edges span.1) (counted edges (span.2 - 1)) && Nat.beq (counted edges span.1 % 2) parity

private theorem of_decimal {edges : List Nat} {parity n : Nat} (all : throughout edges parity = true) (h : listed Unicode.decimal n = true) :
    listed edges n = decide (parity = 1) := by
  obtain ⟨span, member, low, high⟩ := in_span (edges := Unicode.decimal) (n := n) (by decide +kernel) (by simpa only [listed_nat, decide_eq_true_eq] using h)
  have same := List.all_eq_true.1 all span member
  simp only [Bool.and_eq_true, Nat.beq_eq, counted_eq] at same
  have := @passed_mono edges _ _ low; have := @passed_mono edges n (span.2 - 1) (by omega)
  rw [listed_nat, show passed edges n % 2 = parity by omega]

variable {c : Int} {s : List Int}

theorem decimal_kinds (h : isDecimal c = true) : isDigit c = true ∧ isNumeric c = true ∧ isSpace c = false := by
  by_cases small : c < 128
  · grind
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ c by omega)
  simp only [isDecimal, isDigit, isNumeric, isSpace, if_neg small] at h ⊢
  exact ⟨of_decimal (parity := 1) (by decide +kernel) h, of_decimal (parity := 1) (by decide +kernel) h,
    of_decimal (parity := 0) (by decide +kernel) h⟩

private theorem decimal_value (h : isDecimal c = true) : 0 ≤ digitValue c ∧ digitValue c < 10 ∧ (48 ≤ c ∧ c ≤ 57 ∨ 128 ≤ c) := by
  have : 0 ≤ decimalValue c ∧ decimalValue c < 10 := by unfold decimalValue; omega
  grind

theorem decimals_read (h : ∀ c ∈ s, isDecimal c = true) : toInt s 10 = ofDigits 10 (s.map digitValue) ∧ isInt s 10 = !s.isEmpty := by
  have lacks (d : Int) (odd : d < 48 ∨ d = 95) : ¬d ∈ s := fun member => by have := decimal_value (h d member); omega
  have none (s : List Int) (h : ∀ c ∈ s, isDecimal c = true) : s.dropWhile (fun c => if c < 128 then isBlank c else isSpace c) = s := by
    cases s with
    | nil => rfl
    | cons c s =>
      have := (decimal_value (h c (by simp))).2.2
      rw [List.dropWhile_cons, (decimal_kinds (h c (by simp))).2.2, if_neg (by simp; omega)]
  have trim : trimmed s = s := by
    rw [trimmed, strip, lstrip, rstrip, none s h, none _ (by simpa using h), List.reverse_reverse]
  have unsigned (sign : Int) (low : sign < 48) : ¬s.head? = some sign := fun first => lacks sign (.inl low) (List.mem_of_head? first)
  have whole : figures s 10 = s := by
    simp only [figures, trim, unsigned 43 (by omega), unsigned 45 (by omega), or_self, if_false]
    split <;> simp
  constructor
  · simp only [toInt, whole, trim]
    rw [if_neg (unsigned 45 (by omega)), List.filter_eq_self.2 (by have := lacks 95 (.inr rfl); grind only)]
  · have : s.all (fun c => digitValue c < 10) = true := List.all_eq_true.2 fun c member => decide_eq_true (decimal_value (h c member)).2.1
    rw [isInt, whole, Parsing.split_whole (lacks 95 (.inr rfl)), List.all_cons, Py.every, this]; simp

theorem decimals (h : ∀ c ∈ s, isDecimal c = true) :
    (isInt s 10 = true ↔ ¬s = []) ∧ 0 ≤ toInt s 10 ∧ ∀ n, s.length ≤ n → toInt s 10 < (10 ^ n : Nat) := by
  rw [(decimals_read h).1, (decimals_read h).2]
  refine ⟨by simp, ?_⟩
  obtain ⟨s, rfl⟩ : ∃ t : List Int, s = t.reverse := ⟨s.reverse, by simp⟩
  induction s with
  | nil => exact ⟨by simp, fun n _ => Int.ofNat_lt.2 (Nat.pow_pos (by omega))⟩
  | cons c s ih =>
    have ⟨low, high⟩ := ih fun c member => h c (by simp_all)
    have := decimal_value (h c (by simp))
    rw [List.reverse_cons, List.map_append, List.map_singleton, ofDigits_snoc]
    refine ⟨by omega, fun | 0, size => by simp at size | n + 1, size => ?_⟩
    have := high n (by simpa using size)
    rw [Nat.pow_succ]; omega

end Py.Re
