import Automation.Parsing
import Automation.Patterns.Shapes

/-!
Rules that rewrite `Fits` into lengths, items and parts of the text. The work is in a sequence: where does its first part
end? `cut` picks the rule, from the two patterns alone.
-/

namespace Py.Re

/-- The text up to the first `d`, and the text past it. -/
def upTo (s : List Int) (d : Int) : List Int := s.takeWhile (· != d)
def past (s : List Int) (d : Int) : List Int := (s.dropWhile (· != d)).tail

variable {p a b x y : Re} {m : Option Match} {r : Match} {before s after t u v : List Int} {c d : Int} {cs : Chars}
  {least n : Nat} {most : Option Nat} {greedy : Bool}

theorem upTo_past (h : ¬d ∈ u) : upTo (u ++ d :: v) d = u ∧ past (u ++ d :: v) d = v := by
  have each : ∀ c ∈ u, (c != d) = true := by grind
  simp [upTo, past, List.takeWhile_append_of_pos each, List.dropWhile_append_of_pos each]

theorem upTo_field (h : ¬d ∈ u) : upTo (u ++ d :: v) d = u := (upTo_past h).1
theorem past_field (h : ¬d ∈ u) : past (u ++ d :: v) d = v := (upTo_past h).2

theorem at_first (h : d ∈ s) : s = upTo s d ++ d :: past s d ∧ ¬d ∈ upTo s d := by
  obtain ⟨u, v, rfl, first⟩ := List.eq_append_cons_of_mem h
  simpa [upTo_past first]

private theorem take_nat : take s (n : Int) = s.take n := by rw [take, position_of_nonneg (by omega)]; rfl
private theorem drop_nat : drop s (n : Int) = s.drop n := by rw [drop, position_of_nonneg (by omega)]; rfl

inductive Cut | atEnd | atOnce | never | separator | left | right | cases | anywhere
  deriving DecidableEq

def parted (a b : Re) : Bool := b.opens && !a.allows b.opener
def isLook (a : Re) : Bool := a.fixed && a.width == 0

/-- With `fields`, a separator counts for more than a known length. -/
def cut (fields : Bool) (a b : Re) : Cut :=
  if a.closed then .atEnd else if a.isLook || b.anchored then .atOnce else if b.isLook then .never
  else if fields && parted a b then .separator else if a.fixed then .left else if b.fixed && !parted a b then .right
  else if parted a b then .separator
  else match a, b with
    | seq .., _ => .cases
    | alt .., _ | _, alt .. | _, seq (alt ..) _ => if (seq a b).ways ≤ 12 then .cases else .anywhere
    | _, _ => .anywhere

private theorem look_empty (h : Fits a m before s after) (is : a.isLook = true) : s = [] := by
  simp only [isLook, Bool.and_eq_true, beq_iff_eq] at is
  exact List.length_eq_zero_iff.1 (((fits_width h).2 is.1).trans is.2)

private theorem at_any : Fits (seq a b) m before s after ↔ AnyIn 0 (s.length + 1) fun k =>
    Fits a m before (take s k) (drop s k ++ after) ∧ Fits b m ((take s k).reverse ++ before) (drop s k) after := by
  constructor
  · rintro ⟨u, v, rfl, h⟩; exact ⟨u.length, by omega, by simp; omega, by simpa only [take_nat, drop_nat, List.take_left, List.drop_left] using h⟩
  · rintro ⟨k, _, _, h⟩; exact ⟨_, _, (List.take_append_drop ..).symm, h⟩

private theorem at_length (k : Int) (known : ∀ u v, s = u ++ v → Fits a m before u (v ++ after) → Fits b m (u.reverse ++ before) v after → k = u.length) :
    Fits (seq a b) m before s after ↔ (0 ≤ k ∧ k ≤ s.length) ∧
      Fits a m before (take s k) (drop s k ++ after) ∧ Fits b m ((take s k).reverse ++ before) (drop s k) after := by
  refine ⟨fun ⟨u, v, whole, h⟩ => ?_, fun ⟨_, h⟩ => at_any.2 ⟨k, by omega, by omega, h⟩⟩
  cases known u v whole h.1 h.2; subst whole
  exact ⟨by simp; omega, by simpa only [take_nat, drop_nat, List.take_left, List.drop_left] using h⟩

theorem cut_atEnd (is : a.closed = true) : Fits (seq a b) m before s [] ↔
    Fits a m before s [] ∧ Fits b m (s.reverse ++ before) [] [] ∨ 0 < (s.length : Int) ∧ get s (s.length - 1) = 10 ∧
      Fits a m before (take s (s.length - 1)) [10] ∧ Fits b m ((take s (s.length - 1)).reverse ++ before) [10] [] := by
  have last (u : List Int) : take (u ++ [10]) ((u ++ [10]).length - 1) = u := by
    have size : ((u ++ [(10 : Int)]).length : Int) - 1 = u.length := by simp
    rw [size, take_nat, List.take_left]
  rw [← and_assoc (a := 0 < _), ← suffix_one]
  constructor
  · rintro ⟨u, v, rfl, h⟩
    rw [List.append_nil] at h
    obtain rfl | rfl := fits_closed h.1 is
    · exact .inl (by simpa using h)
    · exact .inr ⟨⟨u, rfl⟩, by rwa [last]⟩
  · rintro (h | ⟨⟨u, rfl⟩, h⟩)
    · exact ⟨s, [], by simp, h⟩
    · rw [last] at h; exact ⟨u, [10], rfl, h⟩

theorem cut_oneLine (is : a.closed = true) (h : ¬10 ∈ s) :
    Fits (seq a b) m before s [] ↔ Fits a m before s [] ∧ Fits b m (s.reverse ++ before) [] [] := by
  rw [cut_atEnd is]
  exact or_iff_left fun ⟨_, last, _⟩ => h (last ▸ get_mem (by omega) (by omega))

variable (fields : Bool)

theorem cut_atOnce (is : ((a.isLook || b.anchored) && cut fields a b == .atOnce) = true) :
    Fits (seq a b) m before s after ↔ Fits a m before [] (s ++ after) ∧ Fits b m before s after := by
  refine ⟨?_, fun h => ⟨[], s, rfl, h⟩⟩
  rintro ⟨u, v, rfl, h⟩
  obtain rfl : u = [] := (Bool.or_eq_true_iff.1 (Bool.and_eq_true_iff.1 is).1).elim (look_empty h.1) fun is => by
    have := fits_anchored h.2 is; simp_all
  exact h

theorem cut_never (is : (b.isLook && cut fields a b == .never) = true) :
    Fits (seq a b) m before s after ↔ Fits a m before s after ∧ Fits b m (s.reverse ++ before) [] after := by
  refine ⟨?_, fun h => ⟨s, [], by simp, h⟩⟩
  rintro ⟨u, v, rfl, h⟩
  cases look_empty h.2 (Bool.and_eq_true_iff.1 is).1; simpa using h

theorem cut_separator (is : (parted a b && cut fields a b == .separator) = true) : Fits (seq a b) m before s after ↔
    b.opener ∈ s ∧ Fits a m before (upTo s b.opener) (b.opener :: past s b.opener ++ after) ∧
      Fits b m ((upTo s b.opener).reverse ++ before) (b.opener :: past s b.opener) after := by
  simp only [parted, Bool.and_eq_true, Bool.not_eq_true'] at is
  refine ⟨?_, fun ⟨member, h⟩ => ⟨_, _, (at_first member).1, h⟩⟩
  rintro ⟨u, v, rfl, h⟩
  obtain ⟨t, rfl⟩ := fits_opens h.2 is.1.1
  have lacks : ¬b.opener ∈ u := fun member => by simpa [is.1.2] using fits_allows h.1 member
  rw [upTo_field lacks, past_field lacks]; exact ⟨by simp, h⟩

theorem cut_left (is : (a.fixed && cut fields a b == .left) = true) : Fits (seq a b) m before s after ↔ (a.width : Int) ≤ s.length ∧
    Fits a m before (take s a.width) (drop s a.width ++ after) ∧ Fits b m ((take s a.width).reverse ++ before) (drop s a.width) after := by
  rw [at_length a.width fun u v _ h _ => by rw [(fits_width h).2 (Bool.and_eq_true_iff.1 is).1], and_iff_right (a := 0 ≤ _) (by omega)]

theorem cut_right (is : (b.fixed && cut fields a b == .right) = true) : Fits (seq a b) m before s after ↔ (b.width : Int) ≤ s.length ∧
    Fits a m before (take s (s.length - b.width)) (drop s (s.length - b.width) ++ after) ∧
      Fits b m ((take s (s.length - b.width)).reverse ++ before) (drop s (s.length - b.width)) after := by
  rw [at_length (s.length - b.width) fun u v whole _ h => by
    rw [← (fits_width h).2 (Bool.and_eq_true_iff.1 is).1, whole]; simp]
  exact and_congr_left fun _ => by omega

theorem cut_anywhere (_ : (cut fields a b == .anywhere) = true) : Fits (seq a b) m before s after ↔
    (∀ c ∈ s, (seq a b).allows c = true) ∧ AnyIn 0 (s.length + 1) fun k =>
      Fits a m before (take s k) (drop s k ++ after) ∧ Fits b m ((take s k).reverse ++ before) (drop s k) after :=
  ⟨fun h => ⟨fun _ => fits_allows h, at_any.1 h⟩, fun h => at_any.2 h.2⟩

private theorem assoc : Fits (seq (seq x y) b) m before s after ↔ Fits (seq x (seq y b)) m before s after := by
  constructor
  · rintro ⟨_, w, rfl, ⟨u, v, rfl, one, two⟩, three⟩
    exact ⟨u, v ++ w, by simp, by simpa using one, v, w, rfl, two, by simpa using three⟩
  · rintro ⟨u, _, rfl, one, v, w, rfl, two, three⟩
    exact ⟨u ++ v, w, by simp, ⟨u, v, rfl, by simpa using one, two⟩, by simpa using three⟩

theorem cut_nested (_ : (cut fields (seq x y) b == .cases) = true) :
    Fits (seq (seq x y) b) m before s after ↔ Fits (seq x (seq y b)) m before s after := assoc

theorem cut_first (_ : (cut fields (alt x y) b == .cases) = true) : Fits (seq (alt x y) b) m before s after ↔
    Fits (seq x b) m before s after ∧ Absent m y.groups ∨ Fits (seq y b) m before s after ∧ Absent m x.groups := by
  simp only [Fits]; grind only

theorem cut_second (_ : (cut fields a (alt x y) == .cases) = true) : Fits (seq a (alt x y)) m before s after ↔
    Fits (seq a x) m before s after ∧ Absent m y.groups ∨ Fits (seq a y) m before s after ∧ Absent m x.groups := by
  simp only [Fits]; grind only

theorem cut_middle (_ : (cut fields a (seq (alt x y) b) == .cases) = true) : Fits (seq a (seq (alt x y) b)) m before s after ↔
    Fits (seq a (seq x b)) m before s after ∧ Absent m y.groups ∨ Fits (seq a (seq y b)) m before s after ∧ Absent m x.groups := by
  constructor
  · rintro ⟨u, _, whole, one, v, w, parts, two | two, three⟩
    · exact .inl ⟨⟨u, _, whole, one, v, w, parts, two.1, three⟩, two.2⟩
    · exact .inr ⟨⟨u, _, whole, one, v, w, parts, two.1, three⟩, two.2⟩
  · rintro (⟨⟨u, _, whole, one, v, w, parts, two, three⟩, h⟩ | ⟨⟨u, _, whole, one, v, w, parts, two, three⟩, h⟩)
    · exact ⟨u, _, whole, one, v, w, parts, .inl ⟨two, h⟩, three⟩
    · exact ⟨u, _, whole, one, v, w, parts, .inr ⟨two, h⟩, three⟩

/-! These go before `cut` is asked. -/

theorem skip_empty : Fits (seq (text []) b) m before s after ↔ Fits b m before s after :=
  ⟨by rintro ⟨_, v, rfl, rfl, h⟩; exact h, fun h => ⟨[], s, rfl, rfl, h⟩⟩

theorem skip_inner : Fits (seq a (seq (text []) b)) m before s after ↔ Fits (seq a b) m before s after := by
  rw [Fits, Fits.eq_3 _ _ _ _ a b]; simp only [skip_empty]

theorem drop_first : drop (c :: s) 1 = s := drop_nat (n := 1)

theorem first_literal : Fits (seq (text (c :: t)) b) m before s after ↔
    0 < (s.length : Int) ∧ get s 0 = c ∧ Fits (seq (text t) b) m (c :: before) (drop s 1) after := by
  constructor
  · rintro ⟨_, v, rfl, rfl, h⟩; exact ⟨by simp; omega, get_cons_zero, t, v, drop_first, rfl, by simpa using h⟩
  · cases s with
    | nil => simp
    | cons d s =>
      rw [get_cons_zero, drop_first]
      rintro ⟨_, rfl, _, v, rfl, rfl, h⟩; exact ⟨_, v, rfl, rfl, by simpa using h⟩

theorem fits_one : Fits (run cs 1 (some 1) greedy) m before s after ↔ (s.length : Int) = 1 ∧ cs.has (get s 0) = true := by
  match s with
  | [] | [_] => simp [Fits]
  | _ :: _ :: _ => simp [Fits]; omega

theorem first_class : Fits (seq (run cs 1 (some 1) greedy) b) m before s after ↔
    0 < (s.length : Int) ∧ cs.has (get s 0) = true ∧ Fits b m (get s 0 :: before) (drop s 1) after := by
  constructor
  · rintro ⟨u, v, rfl, one, h⟩
    obtain ⟨c, rfl⟩ := List.length_eq_one_iff.1 (Nat.le_antisymm (one.2.1 1 rfl) one.1)
    rw [List.singleton_append, get_cons_zero, drop_first]; exact ⟨by simp, one.2.2 c (by simp), h⟩
  · cases s with
    | nil => simp
    | cons c s => rw [get_cons_zero, drop_first]; exact fun ⟨_, one, h⟩ => ⟨[c], s, rfl, by simpa [Fits], h⟩

/-- A search for a class. -/
theorem somewhere (is : most.all (1 ≤ ·) = true) :
    Fits (seq rest (seq (run cs 1 most greedy) rest)) none before s after ↔ ∃ c ∈ s, cs.has c = true := by
  constructor
  · rintro ⟨u, _, rfl, _, v, w, rfl, ⟨some, _, each⟩, _⟩
    obtain ⟨c, member⟩ := List.exists_mem_of_length_pos some
    exact ⟨c, by simp [member], each c member⟩
  · rintro ⟨c, member, h⟩
    obtain ⟨u, v, rfl⟩ := List.append_of_mem member
    exact ⟨u, _, rfl, fits_rest.2 trivial, [c], v, rfl, ⟨by simp, by rintro _ rfl; simpa using is, by simpa⟩, fits_rest.2 trivial⟩

/-! `X(?:-Y)*`, where neither allows the separator. -/

private theorem split_fields {parts : List (List Int)} (first : ¬d ∈ u) (others : ∀ part ∈ parts, ¬d ∈ part) :
    Py.split (u ++ parts.flatMap (d :: ·)) [d] (-1) = u :: parts := by
  induction parts generalizing u with
  | nil => simpa using Parsing.split_whole first
  | cons part parts ih =>
    rw [List.flatMap_cons, Parsing.split_past first, List.cons_append, split_cons, if_pos rfl, ih (others _ (by simp)) (by grind)]; simp

private theorem as_fields (s : List Int) (d : Int) : ∃ u parts, Py.split s [d] (-1) = u :: parts ∧ s = u ++ parts.flatMap (d :: ·) := by
  induction s with
  | nil => exact ⟨[], [], rfl, rfl⟩
  | cons c s ih =>
    obtain ⟨u, parts, same, whole⟩ := ih
    rw [split_cons, same]; split
    · exact ⟨[], u :: parts, rfl, by simp [*]⟩
    · exact ⟨c :: u, parts, rfl, by simp [whole]⟩

private theorem times_fields (is : y.blind = true) : Times (Fits (seq (text [d]) y) none) n before s after ↔
    ∃ parts : List (List Int), parts.length = n ∧ s = parts.flatMap (d :: ·) ∧ ∀ part ∈ parts, Fits y none [] part [] := by
  induction n generalizing before s with
  | zero => simp [Times]
  | succ n ih =>
    simp only [Times, ih]
    constructor
    · rintro ⟨_, _, rfl, ⟨_, part, rfl, rfl, h⟩, parts, rfl, rfl, each⟩
      exact ⟨part :: parts, rfl, rfl, List.forall_mem_cons.2 ⟨fits_blind h is .., each⟩⟩
    · rintro ⟨_ | ⟨part, parts⟩, size, rfl, each⟩
      · cases size
      · rw [List.forall_mem_cons] at each
        exact ⟨d :: part, _, rfl, ⟨[d], part, rfl, rfl, fits_blind each.1 is ..⟩, parts, by simpa using size, rfl, each.2⟩

private theorem listed_iff (is : (x.blind && y.blind && !x.allows d && !y.allows d) = true) {parts : List (List Int)}
    (same : Py.split s [d] (-1) = u :: parts) : Fits (seq x (loop (seq (text [d]) y) least most greedy)) none before s after ↔
      (least ≤ parts.length ∧ ∀ k ∈ most, parts.length ≤ least + k) ∧ Fits x none [] u [] ∧ ∀ part ∈ parts, Fits y none [] part [] := by
  simp only [Bool.and_eq_true, Bool.not_eq_true'] at is
  constructor
  · rintro ⟨w, _, rfl, first, k, bound, times⟩
    obtain ⟨found, size, rfl, each⟩ := (times_fields is.1.1.2).1 times
    rw [split_fields (fun h => by simpa [is.1.2] using fits_allows first h)
      fun part member h => by simpa [is.2] using fits_allows (each part member) h] at same
    cases same
    exact ⟨⟨by omega, fun j h => by have := bound j h; omega⟩, fits_blind first is.1.1.1 .., each⟩
  · obtain ⟨_, _, other, whole⟩ := as_fields s d
    cases other.symm.trans same
    exact fun ⟨⟨_, bound⟩, first, each⟩ => ⟨_, _, whole, fits_blind first is.1.1.1 .., parts.length - least,
      fun j h => by have := bound j h; omega, (times_fields is.1.1.2).2 ⟨parts, by omega, rfl, each⟩⟩

def Within (size : Int) (least : Nat) : Option Nat → Prop
  | none => least ≤ size
  | some most => least ≤ size ∧ size ≤ most

theorem listed_alike (is : (x.blind && x.blind && !x.allows d && !x.allows d) = true) :
    Fits (seq x (loop (seq (text [d]) x) least most greedy)) none before s after ↔
      Within (Py.split s [d] (-1)).length (least + 1) (most.map (least + 1 + ·)) ∧ ∀ part ∈ Py.split s [d] (-1), Fits x none [] part [] := by
  obtain ⟨u, parts, same, _⟩ := as_fields s d
  rw [listed_iff is same, same, List.forall_mem_cons]
  exact and_congr_left fun _ => by cases most <;> simp [Within] <;> omega

theorem listed_unlike (is : (x.blind && y.blind && !x.allows d && !y.allows d && x != y) = true) :
    Fits (seq x (loop (seq (text [d]) y) least most greedy)) none before s after ↔
      Within (Py.split s [d] (-1)).length (least + 1) (most.map (least + 1 + ·)) ∧ Fits x none [] (get (Py.split s [d] (-1)) 0) [] ∧
        ∀ part ∈ drop (Py.split s [d] (-1)) 1, Fits y none [] part [] := by
  obtain ⟨u, parts, same, _⟩ := as_fields s d
  rw [listed_iff (Bool.and_eq_true_iff.1 is).1 same, same, get_cons_zero]
  exact and_congr_left fun _ => by cases most <;> simp [Within] <;> omega

/-! The other constructors. -/

theorem fits_text : Fits (text t) m before s after ↔ s = t := .rfl

theorem fits_run : Fits (run cs least most greedy) m before s after ↔ Within s.length least most ∧ ∀ c ∈ s, cs.has c = true := by
  cases most <;> simp [Fits, Within, and_assoc]

theorem fits_alt : Fits (alt a b) m before s after ↔
    Fits a m before s after ∧ Absent m b.groups ∨ Fits b m before s after ∧ Absent m a.groups := .rfl

theorem fits_capture : Fits (capture n a) (some r) before s after ↔
    Fits a (some r) before s after ∧ ¬groupIfAny r n = none ∧ group r n = s := by
  simp only [Fits, group, Option.mem_def, Option.some.injEq, forall_eq']; cases groupIfAny r n <;> simp

theorem absent_nil : Absent m [] ↔ True := by simp [Absent]

theorem absent_cons {others : List Nat} :
    Absent (some r) (n :: others) ↔ groupIfAny r n = none ∧ group r n = [] ∧ Absent (some r) others := by
  simp +contextual [Absent, group]

/-- Any other loop is left as it is, with its length and its characters. -/
def Looped (p : Re) (before s after : List Int) : Prop := Fits p none before s after

theorem fits_loop : Fits (loop a least most greedy) m before s after ↔ Looped (loop a least most greedy) before s after ∧
    ((least * a.width : Nat) : Int) ≤ s.length ∧ ((a.fixed && most == some 0) = true → (s.length : Int) = (least * a.width : Nat)) ∧
    ∀ c ∈ s, a.allows c = true :=
  ⟨fun h => ⟨h, Int.ofNat_le.2 (fits_width h).1, fun is => congrArg _ ((fits_width h).2 is), fun _ member => (fits_allows h member :)⟩, (·.1)⟩

end Py.Re
