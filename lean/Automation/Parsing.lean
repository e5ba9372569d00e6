import Automation.Facts.Numerals
import Automation.Tactics

/-! `py_parsed`: text that was put together from fields is taken apart again, and its numerals are read. -/

namespace Py.Parsing

variable {s t u rest : List Int} {c d n limit width : Int}

/-! Each search goes past a field that lacks the separator's first character. -/

private theorem go_skips (skip : Nat) : split.go u s skip limit = split.go u (s.drop skip) 0 limit := by
  induction s generalizing skip with
  | nil => simp [split.go]
  | cons c s ih => cases skip <;> first | rfl | (rw [split.go, ih]; rfl)

theorem split_head : split (c :: s) (d :: rest) limit = if ¬limit = 0 ∧ d = c ∧ rest.isPrefixOf s
    then [] :: split (s.drop rest.length) (d :: rest) (limit - 1) else (split s (d :: rest) limit).modifyHead (c :: ·) := by
  simp only [split, split.go]; rw [go_skips]; simp

theorem split_past (h : ¬d ∈ s) : split (s ++ t) (d :: rest) limit = (split t (d :: rest) limit).modifyHead (s ++ ·) := by
  induction s with
  | nil => rw [List.nil_append]; cases split t (d :: rest) limit <;> rfl
  | cons c s ih => rw [List.cons_append, split_head, if_neg (by grind), ih (by grind)]; cases split t (d :: rest) limit <;> rfl

theorem split_whole (h : ¬d ∈ s) : split s (d :: rest) limit = [s] := by simpa using split_past (t := []) (rest := rest) (limit := limit) h

theorem split_spent : split s u 0 = [s] := by
  unfold split; induction s <;> simp [split.go, *]

theorem split_joined {parts : List (List Int)} (some : ¬parts = []) (h : ∀ part ∈ parts, ¬d ∈ part) (all : limit < 0) :
    split (join (d :: rest) parts) (d :: rest) limit = parts := by
  induction parts generalizing limit with
  | nil => simp at some
  | cons part parts ih =>
    by_cases last : parts = []
    · simp [last, split_whole (h part (by simp))]
    · have : join (d :: rest) (part :: parts) = part ++ d :: (rest ++ join (d :: rest) parts) := by
        cases parts <;> simp_all [join, List.intercalate]
      rw [this, split_past (h part (by simp)), split_head, if_pos (by simp; omega), List.drop_left, ih last (by grind) (by omega)]; simp

private theorem go_finds (i : Int) (low : 0 ≤ i) : find.go u s i = if find.go u s 0 < 0 then -1 else find.go u s 0 + i := by
  induction s generalizing i with
  | nil => unfold find.go; split <;> simp
  | cons c s ih => unfold find.go; have := ih (i + 1); have := ih (0 + 1); grind

private theorem find_past (h : ¬d ∈ s) : find (s ++ d :: t) [d] = s.length := by
  unfold find
  induction s with
  | nil => simp [find.go]
  | cons c s ih => rw [List.cons_append, find.go, if_neg (by simp; grind), go_finds _ (by omega), ih (by grind)]; simp; omega

/-- It stands for `partition`, so that the rules of `split` serve. -/
def cut (d : Int) : List (List Int) → List Int × List Int × List Int
  | [before, after] => (before, [d], after)
  | parts => (parts.headD [], [], [])

private theorem partition_at (h : ¬d ∈ s) : partition (s ++ d :: t) [d] = (s, [d], t) := by
  simp only [partition, find_past h]
  rw [if_neg (by omega), take, drop, position_of_nonneg (by omega), position_of_nonneg (by simp [len]; omega)]
  simp [len, show ((s.length : Int) + 1).toNat = s.length + 1 by omega]

theorem partition_split : partition s [d] = cut d (split s [d] 1) := by
  by_cases h : d ∈ s
  · obtain ⟨before, after, rfl, first⟩ := List.eq_append_cons_of_mem h
    rw [partition_at first, split_past first, split_head]; simp [split_spent, cut]
  · have := find_spec s d
    rw [split_whole h, partition, if_pos (by grind)]; rfl

theorem rpartition_turned : rpartition s [d] =
    ((partition s.reverse [d]).2.2.reverse, (partition s.reverse [d]).2.1, (partition s.reverse [d]).1.reverse) := by
  obtain ⟨s, rfl⟩ : ∃ t : List Int, s = t.reverse := ⟨s.reverse, by simp⟩
  rw [List.reverse_reverse]
  by_cases h : d ∈ s
  · obtain ⟨before, after, rfl, first⟩ := List.eq_append_cons_of_mem h
    have place : rfind (before ++ d :: after).reverse [d] = after.length := by
      simp only [rfind, List.reverse_reverse, List.reverse_singleton, find_past first]; simp [len]; omega
    simp only [partition_at first, rpartition, place]
    rw [if_neg (by omega), take, drop, position_of_nonneg (by omega), position_of_nonneg (by simp [len]; omega)]
    simp [len, show ((after.length : Int) + 1).toNat = after.length + 1 by omega, List.drop_append]
  · have := find_spec s d; have := rfind_spec s.reverse d
    rw [rpartition, if_pos (by grind), partition, if_pos (by grind)]; rfl

/-! Decimal numerals. -/

private theorem plain_decimal (h : 0 ≤ n) : Fact.Plain 10 (numeral 10 n) ∧ toInt (numeral 10 n) 10 = n :=
  Fact.plain_numeral n 10 (by omega) (by omega) h

theorem not_in_str (h : (d < 48 ∨ 57 < d) ∧ (0 ≤ n ∨ ¬d = 45)) : ¬d ∈ str n := by
  have := fun h => (plain_decimal (n := n) h).1.2 d; have := fun h => (plain_decimal (n := -n) h).1.2 d
  simp only [str, signed]; split <;> simp <;> grind

theorem str_filled : ¬str n = [] := by simp only [str, signed]; split <;> simp

theorem read_str : toInt (str n) 10 = n ∧ isInt (str n) 10 = true := Fact.str_read n

theorem padded_filled : ¬rjust (numeral 10 n) width [48] = [] := by simp [rjust]

theorem not_in_padded (h : (d < 48 ∨ 57 < d) ∧ 0 ≤ n) : ¬d ∈ rjust (numeral 10 n) width [48] := fun member => by
  have := (Fact.zero_padded n width 10 (by omega) (by omega) h.2).1.2 d member; omega

theorem read_padded (h : 0 ≤ n) : toInt (rjust (numeral 10 n) width [48]) 10 = n ∧ isInt (rjust (numeral 10 n) width [48]) 10 = true :=
  have ⟨plain, value⟩ := Fact.zero_padded n width 10 (by omega) (by omega) h
  ⟨value, (Fact.plain _ 10 plain).2.2 padded_filled⟩

theorem filled_str (h : 0 ≤ n) : zfill (str n) width = rjust (numeral 10 n) width [48] := by
  rw [str, signed_plain h]; exact Fact.zero_filled _ _ (plain_decimal h).1

/-! White space. A word is a field that has none, and is not empty. -/

def Word (s : List Int) : Prop := ¬s = [] ∧ ∀ c ∈ s, isSpace c = false

theorem word_str : Word (str n) := ⟨str_filled, fun c member => by
  have := mt (@not_in_str c n) (not_not_intro member); clear member; grind⟩

theorem word_reverse (h : Word s) : Word s.reverse := by simpa [Word] using h

theorem strip_turned {test : Int → Bool} : strip test s = (lstrip test (lstrip test s).reverse).reverse := rfl

theorem lstrip_past (h : Word s) : lstrip isSpace (s ++ t) = s ++ t := by
  cases s with
  | nil => exact (h.1 rfl).elim
  | cons c s => rw [lstrip, List.cons_append, List.dropWhile_cons, h.2 c (by simp)]; rfl

theorem lstrip_whole (h : Word s) : lstrip isSpace s = s := by simpa only [List.append_nil] using lstrip_past (t := []) h

private theorem go_word (h : ∀ c ∈ s, isSpace c = false) :
    words.go isSpace (s ++ t) true limit = (words.go isSpace t true limit).modifyHead (s ++ ·) := by
  induction s with
  | nil => rw [List.nil_append]; cases words.go isSpace t true limit <;> rfl
  | cons c s ih => rw [List.cons_append, words.go, h c (by simp), ih (by grind)]; cases words.go isSpace t true limit <;> rfl

private theorem words_from (h : Word s) (left : ¬limit = 0) :
    words isSpace (s ++ t) limit = (words.go isSpace t true (limit - 1)).modifyHead (s ++ ·) := by
  cases s with
  | nil => exact (h.1 rfl).elim
  | cons c s =>
    rw [words, List.cons_append, words.go, h.2 c (by simp), if_neg left,
      go_word (limit := limit - 1) fun c k => h.2 c (by simp [k])]
    cases words.go isSpace t true (limit - 1) <;> rfl

theorem words_past (h : Word s) (all : limit < 0) : words isSpace (s ++ 32 :: t) limit = s :: words isSpace t (limit - 1) := by
  rw [words_from h (by omega), words.go, if_pos (by grind)]; simp [words]

theorem words_whole (h : Word s) (all : limit < 0) : words isSpace s limit = [s] := by
  simpa [words.go] using words_from (t := []) (limit := limit) h (by omega)

/-! Tests for a prefix, and for a character. -/

theorem starts_otherwise (some : ¬s = []) (h : ¬d ∈ s) : get (s ++ t) 0 = d ↔ False := by cases s <;> simp_all <;> grind
theorem is_otherwise (some : ¬s = []) (h : ¬d ∈ s) : get s 0 = d ↔ False := by simpa using starts_otherwise (t := []) some h
theorem filled_cons : 0 < ((c :: s).length : Int) ↔ True := by simp
theorem no_prefix (some : ¬s = []) (h : ¬d ∈ s) : d :: rest <+: s ++ t ↔ False := by cases s <;> simp_all

theorem digits_str (h : 0 ≤ n) : every isDigit (str n) = true ∧ every isDecimal (str n) = true := by
  simp only [every_iff]; refine ⟨⟨str_filled, fun c member => ?_⟩, str_filled, fun c member => ?_⟩
  all_goals have := mt (@not_in_str c n) (not_not_intro member); clear member; grind

theorem join_written {rest : List (List Int)} : join u (s :: t :: rest) = s ++ (u ++ join u (t :: rest)) := by simp [join, List.intercalate]
theorem not_in_reverse (h : ¬d ∈ s) : ¬d ∈ s.reverse := by simpa
theorem unsigned_if {α : Type} {x y : α} {_ : Decidable (n < 0)} (h : 0 ≤ n) : (if n < 0 then x else y) = y := if_neg (by omega)
theorem unsigned_abs (h : 0 ≤ n) : abs n = n := if_neg (by omega)

end Parsing

open Parsing

/-- Show that a field lacks a character, or is not empty. -/
syntax "py_field" : tactic
macro_rules | `(tactic| py_field) => `(tactic| first
  | with_reducible first | assumption | exact str_filled | exact padded_filled | exact word_str | exact word_reverse word_str
  | (with_reducible apply not_in_str); exact ⟨by decide, by first | exact .inr (by decide) | exact .inl (by omega)⟩
  | (with_reducible apply not_in_padded); exact ⟨by decide, by omega⟩
  | (with_reducible apply not_in_reverse); py_field
  | (with_reducible refine List.forall_mem_map.2 fun _ _ => ?_); py_field
  | (with_reducible first | show (_ : Int) ≤ _ | show (_ : Int) < _); first | decide | omega
  | (with_reducible refine mt List.map_eq_nil_iff.1 ?_); py_field
  | (with_reducible refine List.ne_nil_of_length_pos ?_); omega
  | fail)

macro "py_parsed" : tactic => `(tactic| (
  try simp (disch := py_field) only [unsigned_if, unsigned_abs, filled_str, ↓List.append_assoc, List.cons_append, List.nil_append,
    ↓starts_otherwise, ↓is_otherwise, ↓no_prefix, and_false, ↓reduceIte, rsplit, rpartition_turned, partition_split,
    List.reverse_append, List.reverse_cons, List.reverse_nil, List.reverse_reverse, join_written, join_one, List.map_cons, List.map_nil,
    strip_turned, lstrip_past, lstrip_whole, get_cons_zero, drop_literal, drop_zero, Int.reduceSub, Int.reduceEq, ↓filled_cons, true_and] at *
  all_goals try simp (disch := py_field) only [↓split_head, ↓split_past, ↓split_whole, ↓split_spent, ↓split_joined, ↓words_past,
    ↓words_whole, ↓reduceIte,
    Int.reduceNeg, Int.reduceSub, Int.reduceEq, not_false_eq_true, not_true_eq_false, true_and, false_and, and_false, and_true,
    List.isPrefixOf_cons_cons_self, List.isPrefixOf_nil_left, List.length_nil, List.length_cons, List.drop_zero, List.drop_succ_cons,
    List.modifyHead_cons, List.append_nil, cut] at *
  all_goals try simp (disch := py_field) only [List.map_cons, List.map_nil, List.reverse_cons, List.reverse_nil, List.reverse_reverse,
    List.reverse_append, List.nil_append, List.cons_append, get_cons_zero, get_literal, Int.reduceSub, List.forall_mem_cons,
    List.forall_mem_map, List.map_map, Function.comp_def, read_str, read_padded, digits_str] at *
  all_goals try simp [-str, -rjust, read_str] at *))

end Py
