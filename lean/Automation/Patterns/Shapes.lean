import Automation.Patterns.Meaning

/-! What can be worked out from a pattern alone, and what each such thing says of the texts that fit it. -/

namespace Py.Re

deriving instance DecidableEq for Chars, Re

/-- Any text at all. -/
def rest : Re := run .any 0 none true

/-- The least length. -/
def width : Re → Nat
  | text t => t.length
  | run _ least _ _ => least
  | seq a b => a.width + b.width
  | alt a b => min a.width b.width
  | loop a least _ _ => least * a.width
  | capture _ a => a.width
  | look .. => 0

/-- There is only one length. -/
def fixed : Re → Bool
  | text _ | look .. => true
  | run _ least most _ => most == some least
  | seq a b => a.fixed && b.fixed
  | alt a b => a.fixed && b.fixed && a.width == b.width
  | loop a _ more _ => a.fixed && more == some 0
  | capture _ a => a.fixed

def allows (c : Int) : Re → Bool
  | text t => t.contains c
  | run cs .. => cs.has c
  | seq a b | alt a b => a.allows c || b.allows c
  | loop a .. | capture _ a => a.allows c
  | look .. => false

/-- The first character, if the pattern `opens` with a literal. -/
def opener : Re → Int
  | text t => t.headD 0
  | seq a _ | alt a _ | capture _ a => a.opener
  | run .. | loop .. | look .. => 0

def opens : Re → Bool
  | text t => !t.isEmpty
  | seq a _ | capture _ a => a.opens
  | alt a b => a.opens && b.opens && a.opener == b.opener
  | run .. | loop .. | look .. => false

/-- It begins with `^`. -/
def anchored : Re → Bool
  | seq a _ | capture _ a => a.anchored
  | alt a b => a.anchored && b.anchored
  | look ahead wanted a => look ahead wanted a == atStart
  | text _ | run .. | loop .. => false

/-- It ends with `$` or `\Z`. -/
def closed : Re → Bool
  | seq _ a | capture _ a => a.closed
  | alt a b => a.closed && b.closed
  | look ahead wanted a => look ahead wanted a == atEnd || look ahead wanted a == look true true (seq (text [10]) atEnd)
  | text _ | run .. | loop .. => false

/-- It takes no notice of what is around it. -/
def blind : Re → Bool
  | text _ | run .. => true
  | seq a b | alt a b => a.blind && b.blind
  | loop a .. | capture _ a => a.blind
  | look .. => false

/-- How many cases it has, once its alternatives are multiplied out. -/
def ways : Re → Nat
  | seq a b => a.ways * b.ways
  | alt a b => if (alt a b).fixed then 1 else a.ways + b.ways
  | text _ | run .. | loop .. | capture .. | look .. => 1

def bare : Re → Re
  | seq a b => seq a.bare b.bare
  | alt a b => alt a.bare b.bare
  | loop a least more greedy => loop a.bare least more greedy
  | capture _ a => a.bare
  | text t => text t
  | run cs least most greedy => run cs least most greedy
  | look ahead wanted a => look ahead wanted a

variable {p a : Re} {m : Option Match} {before s after : List Int} {R : Piecewise} {n : Nat}

theorem absent_none {numbers : List Nat} : Absent none numbers ↔ True := by simp [Absent]

theorem fits_bare : Fits p.bare none = Fits p none := by
  induction p <;> funext before s after <;> simp [bare, Fits, absent_none, *]

theorem fits_rest : Fits rest m before s after ↔ True := by simp [rest, Fits, Chars.has]

theorem fits_look {ahead wanted : Bool} : Fits (look ahead wanted a) m before s after ↔
    s = [] ∧ (Fits (seq a rest) none (if ahead then before else after) (if ahead then after else before) [] ↔ wanted = true) := by
  refine and_congr_right fun _ => Bool.eq_iff_iff.trans ?_
  rw [sees, Fits]; simp only [fits_rest, and_true, List.append_nil]

private theorem begins_somehow {m : Option Match} : Fits (seq (run .any 1 (some 1) true) rest) m before s after ↔ ¬s = [] := by
  rw [Fits]; simp only [fits_rest, and_true]
  constructor
  · rintro ⟨u, v, rfl, some, _⟩; cases u <;> simp at some ⊢
  · cases s with
    | nil => simp
    | cons c s => exact fun _ => ⟨[c], s, rfl, by simp [Fits, Chars.has]⟩

theorem fits_atStart : Fits atStart m before s after ↔ s = [] ∧ before = [] := by simp [atStart, fits_look, begins_somehow]
theorem fits_atEnd : Fits atEnd m before s after ↔ s = [] ∧ after = [] := by simp [atEnd, fits_look, begins_somehow]

private theorem fits_newline : Fits (look true true (seq (text [10]) atEnd)) m before s after ↔ s = [] ∧ after = [10] := by
  rw [fits_look]; simp only [Fits.eq_3, Fits.eq_1, fits_atEnd, fits_rest, if_true, iff_true]
  exact and_congr_right fun _ => ⟨by grind, fun h => ⟨[10], [], h, ⟨[10], [], by simp⟩, trivial⟩⟩

theorem fits_dollar : Fits dollar m before s after ↔ s = [] ∧ (after = [] ∨ after = [10]) := by
  rw [dollar, Fits, fits_atEnd, fits_newline]; simp [Absent, groups, atEnd, and_or_left]

private theorem times_width {w : Nat} {exact : Prop} (each : ∀ {before s after}, R before s after → w ≤ s.length ∧ (exact → s.length = w))
    (h : Times R n before s after) : n * w ≤ s.length ∧ (exact → s.length = n * w) := by
  induction n generalizing before s with
  | zero => cases h; simp
  | succ n ih =>
    obtain ⟨u, v, rfl, one, others⟩ := h
    have := each one; have := ih others
    rw [Nat.succ_mul, List.length_append]; grind only

theorem fits_width (h : Fits p m before s after) : p.width ≤ s.length ∧ (p.fixed = true → s.length = p.width) := by
  induction p generalizing m before s after <;> simp only [width, fixed, Bool.and_eq_true, beq_iff_eq]
  case text => cases h; simp
  case run => exact ⟨h.1, fun same => Nat.le_antisymm (h.2.1 _ same) h.1⟩
  case seq iha ihb => obtain ⟨u, v, rfl, x, y⟩ := h; have := iha x; have := ihb y; rw [List.length_append]; grind only
  case alt iha ihb => have := h.imp (iha ·.1) (ihb ·.1); clear iha ihb; grind
  case loop ih =>
    obtain ⟨k, bound, times⟩ := h
    have ⟨low, same⟩ := times_width ih times
    rw [Nat.add_mul] at low
    exact ⟨by omega, fun ⟨x, y⟩ => by cases Nat.le_zero.1 (bound 0 y); exact same x⟩
  case capture ih => exact ih h.1
  case look => simp [h.1]

theorem fits_allows (h : Fits p m before s after) {c : Int} (member : c ∈ s) : p.allows c = true := by
  induction p generalizing m before s after <;> simp only [allows, Bool.or_eq_true]
  case text => cases h; simpa
  case run => exact h.2.2 c member
  case seq iha ihb => obtain ⟨u, v, rfl, x, y⟩ := h; exact (List.mem_append.1 member).imp (iha x) (ihb y)
  case alt iha ihb => exact h.imp (iha ·.1 member) (ihb ·.1 member)
  case loop least _ _ ih =>
    obtain ⟨k, -, times⟩ := h
    generalize least + k = n at times
    induction n generalizing before s with
    | zero => cases times; cases member
    | succ n more => obtain ⟨u, v, rfl, x, y⟩ := times; exact (List.mem_append.1 member).elim (ih x) (more · y)
  case capture ih => exact ih h.1 member
  case look => simp [h.1] at member

theorem fits_opens (h : Fits p m before s after) (is : p.opens = true) : ∃ t, s = p.opener :: t := by
  induction p generalizing m before s after <;> simp only [opens, opener, Bool.and_eq_true, beq_iff_eq, reduceCtorEq] at is ⊢
  case text t => cases h; cases t <;> simp at is ⊢
  case seq iha _ => obtain ⟨u, v, rfl, x, _⟩ := h; obtain ⟨t, rfl⟩ := iha x is; exact ⟨_, rfl⟩
  case alt iha ihb => exact h.elim (iha ·.1 is.1.1) fun h => is.2 ▸ ihb h.1 is.1.2
  case capture ih => exact ih h.1 is

theorem fits_anchored (h : Fits p m before s after) (is : p.anchored = true) : before = [] := by
  induction p generalizing m before s after <;> simp only [anchored, Bool.and_eq_true, beq_iff_eq, reduceCtorEq] at is
  case seq iha _ => obtain ⟨_, _, _, x, _⟩ := h; exact iha x is
  case alt iha ihb => exact h.elim (iha ·.1 is.1) (ihb ·.1 is.2)
  case capture ih => exact ih h.1 is
  case look => rw [is] at h; exact (fits_atStart.1 h).2

theorem fits_closed (h : Fits p m before s after) (is : p.closed = true) : after = [] ∨ after = [10] := by
  induction p generalizing m before s after <;> simp only [closed, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, reduceCtorEq] at is
  case seq _ ihb => obtain ⟨_, _, _, _, y⟩ := h; exact ihb y is
  case alt iha ihb => exact h.elim (iha ·.1 is.1) (ihb ·.1 is.2)
  case capture ih => exact ih h.1 is
  case look => exact is.imp (fun is => (fits_atEnd.1 (is ▸ h)).2) fun is => (fits_newline.1 (is ▸ h)).2

theorem fits_blind (h : Fits p m before s after) (is : p.blind = true) (x y : List Int) : Fits p m x s y := by
  induction p generalizing m before s after x y <;> simp only [blind, Bool.and_eq_true, reduceCtorEq] at is
  case text => exact h
  case run => exact h
  case seq iha ihb => obtain ⟨u, v, whole, one, two⟩ := h; exact ⟨u, v, whole, iha one is.1 .., ihb two is.2 ..⟩
  case alt iha ihb => exact h.imp (.imp_left (iha · is.1 x y)) (.imp_left (ihb · is.2 x y))
  case loop least _ _ ih =>
    obtain ⟨k, bound, times⟩ := h
    refine ⟨k, bound, ?_⟩
    generalize least + k = n at times
    induction n generalizing before s x with
    | zero => exact times
    | succ n more => obtain ⟨u, v, whole, one, others⟩ := times; exact ⟨u, v, whole, ih one is .., more _ others⟩
  case capture ih => exact ⟨ih h.1 is x y, h.2⟩

/-! The three ways to look for one match. -/

variable {r : Match}

theorem fullmatch_none : fullmatch p s = none ↔ ¬Fits p.bare none [] s [] := by
  rw [fullmatch, attempt_none, fits_bare]
  exact not_congr ⟨by rintro ⟨u, v, rfl, empty, h⟩; simp_all, fun h => ⟨s, [], by simp, rfl, h⟩⟩

private theorem prefix_none : attempt p (fun _ => true) before s = none ↔ ¬Fits (seq p.bare rest) none before s [] := by
  rw [attempt_none, Fits, fits_bare]; simp only [fits_rest, and_true, true_and, List.append_nil]

theorem prefixmatch_none : prefixmatch p s = none ↔ ¬Fits (seq p.bare rest) none [] s [] := prefix_none

theorem search_none : search p s = none ↔ ¬Fits (seq rest (seq p.bare rest)) none [] s [] := by
  constructor
  · rintro failed ⟨u, v, rfl, _, h⟩
    have := @searchFrom_finds [] u v p (Option.isSome_iff_ne_none.2 fun no => prefix_none.1 no h)
    rw [← search, failed] at this; cases this
  · refine fun no => Option.eq_none_iff_forall_ne_some.2 fun r found => no ?_
    obtain ⟨u, v, whole, found⟩ := searchFrom_some found
    exact ⟨u, v, whole, fits_rest.2 trivial, Classical.byContradiction fun no => by rw [prefix_none.2 no] at found; cases found⟩

private theorem by_cases_on {o : Option Match} {claim : Prop} (h : o.getD default = r) (found : o = some r → claim) : o = none ∨ claim := by
  cases o with
  | none => exact .inl rfl
  | some _ => exact .inr (found (congrArg some h))

theorem fullmatch_groups (h : (fullmatch p s).getD default = r) (apart : (capture 0 p).groups.Nodup) :
    fullmatch p s = none ∨ Fits (capture 0 p) (some r) [] s [] := by_cases_on h fun found => by
  obtain ⟨u, v, rfl, empty, _, fits⟩ := attempt_sound found
  cases List.isEmpty_iff.1 empty; simpa using fits apart

private theorem prefix_groups (found : attempt p (fun _ => true) before s = some r) (apart : (capture 0 p).groups.Nodup) :
    Fits (seq (capture 0 p) rest) (some r) before s [] :=
  have ⟨u, v, whole, _, _, fits⟩ := attempt_sound found
  ⟨u, v, whole, by simpa using fits apart, fits_rest.2 trivial⟩

theorem prefixmatch_groups (h : (prefixmatch p s).getD default = r) (apart : (capture 0 p).groups.Nodup) :
    prefixmatch p s = none ∨ Fits (seq (capture 0 p) rest) (some r) [] s [] := by_cases_on h (prefix_groups · apart)

theorem search_groups (h : (search p s).getD default = r) (apart : (capture 0 p).groups.Nodup) :
    search p s = none ∨ Fits (seq rest (seq (capture 0 p) rest)) (some r) [] s [] := by_cases_on h fun found =>
  have ⟨u, v, whole, found⟩ := searchFrom_some found
  ⟨u, v, whole, fits_rest.2 trivial, prefix_groups found apart⟩

end Py.Re
