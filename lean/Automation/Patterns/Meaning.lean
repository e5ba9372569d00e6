import Semantics.Patterns

/-! What a pattern means, with no order of matching. The matcher succeeds exactly where some text `Fits`. -/

namespace Py.Re

abbrev Piecewise := (before s after : List Int) → Prop

def groups : Re → List Nat
  | seq a b | alt a b => a.groups ++ b.groups
  | loop a .. => a.groups
  | capture n a => n :: a.groups
  | text _ | run .. | look .. => []

def Times (R : Piecewise) : Nat → Piecewise
  | 0, _, s, _ => s = []
  | n + 1, before, s, after => ∃ u v, s = u ++ v ∧ R before u (v ++ after) ∧ Times R n (u.reverse ++ before) v after

def Absent (m : Option Match) (numbers : List Nat) : Prop := ∀ x ∈ m, ∀ n ∈ numbers, groupIfAny x n = none

/-- The pattern matches `s`, between `before` and `after`. If a match is given, its groups outside loops agree. -/
def Fits : Re → Option Match → Piecewise
  | text t, _, _, s, _ => s = t
  | run cs least most _, _, _, s, _ => least ≤ s.length ∧ (∀ n ∈ most, s.length ≤ n) ∧ ∀ c ∈ s, cs.has c = true
  | seq a b, m, before, s, after => ∃ u v, s = u ++ v ∧ Fits a m before u (v ++ after) ∧ Fits b m (u.reverse ++ before) v after
  | alt a b, m, before, s, after => Fits a m before s after ∧ Absent m b.groups ∨ Fits b m before s after ∧ Absent m a.groups
  | loop a least more _, _, before, s, after => ∃ n, (∀ k ∈ more, n ≤ k) ∧ Times (Fits a none) (least + n) before s after
  | capture n a, m, before, s, after => Fits a m before s after ∧ ∀ x ∈ m, groupIfAny x n = some s
  | look ahead wanted a, _, before, s, after => s = [] ∧
    (a.andThen (fun _ _ => some) (if ahead then before else after) (if ahead then after else before) []).isSome = wanted

variable {R : Piecewise} {body : Next → Next} {next : Next} {numbers : List Nat} {before s after u v : List Int} {m r : Match}

theorem times_add {i j : Nat} : Times R (i + j) before s after ↔
    ∃ u v, s = u ++ v ∧ Times R i before u (v ++ after) ∧ Times R j (u.reverse ++ before) v after := by
  induction i generalizing before s with
  | zero => exact ⟨fun h => ⟨[], s, rfl, rfl, by simpa using h⟩, by rintro ⟨u, v, rfl, rfl, h⟩; simpa using h⟩
  | succ i ih =>
    rw [Nat.add_right_comm]; simp only [Times, ih]
    constructor
    · rintro ⟨a, _, rfl, one, b, c, rfl, some, rest⟩
      exact ⟨a ++ b, c, by simp, ⟨a, b, rfl, by simpa using one, some⟩, by simpa using rest⟩
    · rintro ⟨_, c, rfl, ⟨a, b, rfl, one, some⟩, rest⟩
      exact ⟨a, b ++ c, by simp, by simpa using one, b, c, rfl, some, by simpa using rest⟩

theorem groupIfAny_append {x y : Match} {n : Nat} : groupIfAny (x ++ y) n = (groupIfAny x n).or (groupIfAny y n) := by
  simp only [groupIfAny, List.lookup_append]; cases x.lookup n <;> rfl

theorem groupIfAny_cons {k n : Nat} {i : Int} : groupIfAny ((k, i, s) :: m) n = if n = k then some s else groupIfAny m n := by
  simp only [groupIfAny, List.lookup_cons]; grind

private theorem either {x y : Option Match} (h : (x <|> y) = some r) : x = some r ∨ y = some r := by cases x <;> simp_all

/-- Whatever it finds, it took a text that has this property, and set only these groups. -/
def Sound (body : Next → Next) (numbers : List Nat) (R : Match → Piecewise) : Prop :=
  ∀ {next before s m r}, body next before s m = some r → ∃ u v new, s = u ++ v ∧ next (u.reverse ++ before) v (new ++ m) = some r ∧
    (∀ n, n ∉ numbers → groupIfAny new n = none) ∧ R new before u v

private theorem exactly_sound (h : Sound body numbers fun _ => R) (n : Nat) :
    Sound (exactly body · n) numbers fun _ => Times R n := by
  induction n with
  | zero => exact fun found => ⟨[], _, [], rfl, found, fun _ _ => rfl, rfl⟩
  | succ n ih =>
    intro _ _ _ _ _ found
    obtain ⟨u, _, x, rfl, found, only, one⟩ := h found
    obtain ⟨w, v, y, rfl, found, only', rest⟩ := ih found
    exact ⟨u ++ w, v, y ++ x, by simp, by simpa using found, by simp +contextual [groupIfAny_append, only, only'], u, w, rfl, one, rest⟩

private theorem atMost_sound (h : Sound body numbers fun _ => R) (greedy : Bool) (n : Nat) :
    Sound (atMost body greedy · n) numbers fun _ before s after => ∃ k, k ≤ n ∧ Times R k before s after := by
  induction n with
  | zero => exact fun found => ⟨[], _, [], rfl, found, fun _ _ => rfl, 0, by omega, rfl⟩
  | succ n ih =>
    intro next before s m r found
    obtain found | found : next before s m = some r ∨ body (fun before rest m =>
        if rest.length < s.length then atMost body greedy next n before rest m else next before rest m) before s m = some r := by
      cases greedy <;> first | exact either found | exact (either found).symm
    · exact ⟨[], _, [], rfl, found, fun _ _ => rfl, 0, by omega, rfl⟩
    obtain ⟨u, v, x, rfl, again, only, one⟩ := h found
    split at again
    · obtain ⟨w, v, y, rfl, found, only', k, _, rest⟩ := ih again
      exact ⟨u ++ w, v, y ++ x, by simp, by simpa using found, by simp +contextual [groupIfAny_append, only, only'],
        k + 1, by omega, u, w, rfl, one, rest⟩
    · exact ⟨u, v, x, rfl, again, only, 1, by omega, u, [], by simp, one, rfl⟩

theorem le_takeWhile {p : Int → Bool} {n : Nat} : n ≤ (s.takeWhile p).length ↔ n ≤ s.length ∧ ∀ c ∈ s.take n, p c = true := by
  induction s generalizing n with
  | nil => simp
  | cons c s ih => cases n <;> by_cases h : p c <;> simp [h, ih]

private theorem mem_counts {p : Int → Bool} {least n : Nat} {most : Option Nat} {greedy : Bool} :
    (let counts := List.range' least (((s.take (most.getD s.length)).takeWhile p).length + 1 - least)
    n ∈ if greedy then counts.reverse else counts) ↔ least ≤ n ∧ n ≤ s.length ∧ (∀ k ∈ most, n ≤ k) ∧ ∀ c ∈ s.take n, p c = true := by
  have := @le_takeWhile (s.take (most.getD s.length)) p n
  have same (h : n ≤ most.getD s.length) : (s.take (most.getD s.length)).take n = s.take n := by rw [List.take_take, Nat.min_eq_left h]
  rw [List.length_take] at this
  have bound : n ≤ min (most.getD s.length) s.length ↔ n ≤ s.length ∧ ∀ k ∈ most, n ≤ k := by cases most <;> simp <;> omega
  have inside : n ∈ List.range' least (((s.take (most.getD s.length)).takeWhile p).length + 1 - least) ↔
      least ≤ n ∧ n ≤ ((s.take (most.getD s.length)).takeWhile p).length := by rw [List.mem_range'_1]; omega
  suffices h : least ≤ n ∧ n ≤ ((s.take (most.getD s.length)).takeWhile p).length ↔ _ by
    cases greedy <;> first | exact inside.trans h | exact List.mem_reverse.trans (inside.trans h)
  rw [this, ← and_assoc (a := n ≤ s.length), ← bound]
  exact and_congr_right fun _ => and_congr_right fun h => by rw [same (by omega)]

def Agrees (x : Option Match) (numbers : List Nat) (new : Match) : Prop :=
  ∀ y ∈ x, numbers.Nodup ∧ ∀ n ∈ numbers, groupIfAny y n = groupIfAny new n

theorem sound (p : Re) : Sound p.andThen p.groups fun new before s after => ∀ x, Agrees x p.groups new → Fits p x before s after := by
  induction p <;> intro next before s m r found <;> rw [andThen] at found
  case text t =>
    split at found
    · obtain ⟨v, rfl⟩ := List.isPrefixOf_iff_prefix.1 ‹_›
      exact ⟨t, v, [], rfl, by simpa using found, fun _ _ => rfl, fun _ _ => rfl⟩
    · cases found
  case run cs least most greedy =>
    obtain ⟨n, member, found⟩ := List.exists_of_findSome?_eq_some found
    have ⟨low, high, bound, each⟩ := mem_counts.1 member
    exact ⟨s.take n, s.drop n, [], by simp, found, fun _ _ => rfl, fun _ _ => by
      rw [Fits, List.length_take, Nat.min_eq_left high]; exact ⟨low, bound, each⟩⟩
  case seq a b iha ihb =>
    obtain ⟨u, _, x, rfl, found, only, first⟩ := iha found
    obtain ⟨w, v, y, rfl, found, only', second⟩ := ihb found
    refine ⟨u ++ w, v, y ++ x, by simp, by simpa using found, by simp +contextual [groups, groupIfAny_append, only, only'],
      fun z agrees => ⟨u, w, rfl, first z fun k h => ?_, second z fun k h => ?_⟩⟩
    all_goals
      have ⟨apart, same⟩ := agrees k h
      rw [groups, List.nodup_append] at apart
      refine ⟨by simp [apart], fun n member => ?_⟩
      rw [same n (by simp [groups, member]), groupIfAny_append]
    · rw [only' n fun other => apart.2.2 n member n other rfl]; rfl
    · rw [only n fun other => apart.2.2 n other n member rfl]; simp
  case alt a b iha ihb =>
    obtain found | found := either found
    all_goals
      first | obtain ⟨u, v, x, rfl, found, only, fits⟩ := iha found | obtain ⟨u, v, x, rfl, found, only, fits⟩ := ihb found
      refine ⟨u, v, x, rfl, found, by simp +contextual [groups, only], fun z agrees => ?_⟩
      first | refine .inl ⟨fits z fun k h => ?_, fun k h => ?_⟩ | refine .inr ⟨fits z fun k h => ?_, fun k h => ?_⟩
      all_goals
        have ⟨apart, same⟩ := agrees k h
        simp only [groups, List.nodup_append, List.mem_append] at apart same
        clear iha ihb fits agrees; grind only
  case loop a least more greedy ih =>
    have each : Sound a.andThen a.groups fun _ => Fits a none := fun found =>
      have ⟨u, v, x, whole, found, only, fits⟩ := ih found
      ⟨u, v, x, whole, found, only, fits none nofun⟩
    obtain ⟨u, _, x, rfl, found, only, first⟩ := exactly_sound each least found
    obtain ⟨w, v, y, rfl, found, only', k, bound, second⟩ := atMost_sound each _ _ found
    exact ⟨u ++ w, v, y ++ x, by simp, by simpa using found, by simp +contextual [groups, groupIfAny_append, only, only'],
      fun _ _ => ⟨k, by rintro _ rfl; exact bound, times_add.2 ⟨u, w, rfl, first, second⟩⟩⟩
  case capture n a ih =>
    obtain ⟨u, v, x, rfl, found, only, fits⟩ := ih found
    refine ⟨u, v, (n, len before, u) :: x, rfl, by simpa using found, by simp +contextual [groups, groupIfAny_cons, only],
      fun z agrees => ⟨fits z fun k h => ?_, fun k h => ?_⟩⟩
    all_goals
      have ⟨apart, same⟩ := agrees k h
      simp only [groups, List.nodup_cons, List.mem_cons, groupIfAny_cons] at apart same
      clear ih fits agrees; grind only
  case look ahead wanted a _ =>
    obtain ⟨seen, found⟩ := Option.ite_none_right_eq_some.1 found
    exact ⟨[], s, [], rfl, found, fun _ _ => rfl, fun _ _ => ⟨rfl, seen⟩⟩

/-- Wherever a text has this property and the rest can go on, it finds something. -/
def Complete (body : Next → Next) (R : Piecewise) : Prop :=
  ∀ {next : Next} {before u v}, R before u v → (∀ m, (next (u.reverse ++ before) v m).isSome) → ∀ m, (body next before (u ++ v) m).isSome

private theorem any_of {x y : Option Match} (h : x.isSome ∨ y.isSome) : (x <|> y).isSome := by cases x <;> simp_all

private theorem exactly_complete (h : Complete body R) (n : Nat) : Complete (exactly body · n) (Times R n) := by
  induction n with
  | zero => rintro _ _ _ _ rfl goes; exact goes
  | succ n ih =>
    rintro _ _ _ _ ⟨u, w, rfl, one, rest⟩ goes
    rw [List.append_assoc]; exact h one (ih rest (by simpa using goes))

private theorem atMost_complete (h : Complete body R) (greedy : Bool) (k n : Nat) (times : Times R k before u v)
    (enough : k ≤ n ∨ u.length ≤ n) (goes : ∀ m, (next (u.reverse ++ before) v m).isSome) :
    ∀ m, (atMost body greedy next n before (u ++ v) m).isSome := by
  induction k generalizing n before u with
  | zero =>
    cases times; intro m
    cases n <;> cases greedy <;> first | exact goes m | exact any_of (.inl (goes m)) | exact any_of (.inr (goes m))
  | succ k ih =>
    obtain ⟨u, w, rfl, one, rest⟩ := times
    rw [List.length_append] at enough
    by_cases empty : u = []
    · subst empty; exact ih (u := w) n rest (by simp at enough; omega) goes
    have := List.length_pos_iff.2 empty
    obtain ⟨n, rfl⟩ : ∃ j, n = j + 1 := ⟨n - 1, by omega⟩
    intro m; rw [List.append_assoc]
    have again := h (next := fun before rest m => if rest.length < (u ++ (w ++ v)).length
      then atMost body greedy next n before rest m else next before rest m) one (fun m => by
        rw [if_pos (by simp; omega)]; exact ih n rest (by omega) (by simpa using goes) m) m
    cases greedy <;> first | exact any_of (.inl again) | exact any_of (.inr again)

theorem complete (p : Re) : Complete p.andThen (Fits p none) := by
  induction p <;> intro next before u v fits goes m <;> rw [andThen]
  case text t => cases fits; simpa using goes m
  case run cs least most greedy =>
    exact List.findSome?_isSome_iff.2 ⟨u.length, mem_counts.2 ⟨fits.1, by simp, fits.2.1, by simpa using fits.2.2⟩, by simpa using goes m⟩
  case seq a b iha ihb =>
    obtain ⟨u, w, rfl, first, second⟩ := fits
    rw [List.append_assoc]; exact iha first (ihb second (by simpa using goes)) m
  case alt a b iha ihb => exact any_of (fits.imp (iha ·.1 goes m) (ihb ·.1 goes m))
  case loop a least more greedy ih =>
    obtain ⟨k, bound, times⟩ := fits
    obtain ⟨u, w, rfl, first, second⟩ := times_add.1 times
    rw [List.append_assoc]
    exact exactly_complete ih least first (atMost_complete ih _ k _ second
      (by cases more <;> simp at bound ⊢ <;> omega) (by simpa using goes)) m
  case capture n a ih => refine ih fits.1 ?_ m; exact fun _ => goes _
  case look ahead wanted a _ => obtain ⟨rfl, seen⟩ := fits; exact (if_pos seen).symm ▸ goes m

variable {p : Re} {test : List Int → Bool}

theorem attempt_sound (found : attempt p test before s = some r) : ∃ u v, s = u ++ v ∧ test v = true ∧ Fits p none before u v ∧
    ((capture 0 p).groups.Nodup → Fits (capture 0 p) (some r) before u v) := by
  obtain ⟨u, v, new, rfl, found, _, fits⟩ := sound _ found
  obtain ⟨passes, same⟩ : test v = true ∧ new = r := by simpa using found
  exact ⟨u, v, rfl, passes, (fits none nofun).1, fun apart => fits _ (by rintro _ ⟨⟩; exact ⟨apart, by simp [same]⟩)⟩

theorem attempt_none : attempt p test before s = none ↔ ¬∃ u v, s = u ++ v ∧ test v = true ∧ Fits p none before u v := by
  constructor
  · rintro failed ⟨u, v, rfl, passes, fits⟩
    have : (attempt p test before (u ++ v)).isSome := complete (capture 0 p) ⟨fits, nofun⟩ (by simp [passes]) []
    simp [failed] at this
  · refine fun no => Option.eq_none_iff_forall_ne_some.2 fun r found => no ?_
    have ⟨u, v, whole, passes, fits, _⟩ := attempt_sound found
    exact ⟨u, v, whole, passes, fits⟩

theorem sees : (p.andThen (fun _ _ => some) before s []).isSome ↔ ∃ u v, s = u ++ v ∧ Fits p none before u v := by
  constructor
  · intro found
    obtain ⟨r, found⟩ := Option.isSome_iff_exists.1 found
    have ⟨u, v, _, whole, _, _, fits⟩ := sound p found
    exact ⟨u, v, whole, fits none nofun⟩
  · rintro ⟨u, v, rfl, fits⟩; exact complete p fits (fun _ => rfl) []

theorem searchFrom_some (found : searchFrom p before s = some r) :
    ∃ u v, s = u ++ v ∧ attempt p (fun _ => true) (u.reverse ++ before) v = some r := by
  induction s generalizing before with
  | nil => exact ⟨[], [], rfl, found⟩
  | cons c s ih =>
    obtain found | found := either found
    · exact ⟨[], _, rfl, found⟩
    · obtain ⟨u, v, rfl, here⟩ := ih found; exact ⟨c :: u, v, rfl, by simpa using here⟩

theorem searchFrom_finds (found : (attempt p (fun _ => true) (u.reverse ++ before) v).isSome) : (searchFrom p before (u ++ v)).isSome := by
  induction u generalizing before with
  | nil => cases v <;> first | exact found | exact any_of (.inl found)
  | cons c u ih => exact any_of (.inr (ih (by simpa using found)))

end Py.Re
