import Automation.Patterns.Shapes

/-! `finditer` and `sub`. Replacing a class, or each run of a class, is a plain pass over the text. -/

namespace Py.Re

variable {p : Re} {before s new : List Int} {r : Match} {cs : Chars} {count : Int} {test : Int → Bool} {d : Int}

private theorem of_matchesAt (h : r ∈ matchesAt p before s) : ∃ test, attempt p test before s = some r := by
  unfold matchesAt at h
  split at h
  · cases h
  · rename_i first found
    by_cases same : r = first
    · exact ⟨_, same ▸ found⟩
    · split at h <;> simp [same] at h
      exact ⟨_, h⟩

private theorem of_scan {n : Nat} (h : .found r ∈ scan p before s n) : ∃ test before s, attempt p test before s = some r := by
  induction s generalizing before n with
  | nil => exact (of_matchesAt (by simpa [scan] using h)).imp fun _ h => ⟨_, _, h⟩
  | cons c s ih =>
    cases n with
    | succ n => exact ih h
    | zero =>
      simp only [scan, List.mem_append] at h
      obtain (h | h) | h := h
      · exact (of_matchesAt (by simpa using h)).imp fun _ h => ⟨_, _, h⟩
      · split at h <;> simp at h
      · exact ih h

private theorem of_limited {all : List Piece} {n : Nat} (h : .found r ∈ limited all n) : .found r ∈ all := by
  fun_induction limited all n <;> simp_all <;> grind

private theorem of_finditer (h : r ∈ finditer p s count) : ∃ test before s, attempt p test before s = some r := by
  obtain ⟨_ | m, member, same⟩ := List.mem_filterMap.1 h <;> cases same
  unfold pieces at member
  split at member <;> first | exact of_scan member | exact of_scan (of_limited member)

theorem finditer_groups {all : List Match} (h : finditer p s count = all) (apart : (capture 0 p).groups.Nodup) :
    ∀ r ∈ all, ∃ before after, Fits p (some r) before (group r 0) after := fun r member => by
  obtain ⟨_, before, _, found⟩ := of_finditer (h ▸ member)
  obtain ⟨u, v, _, _, _, fits⟩ := attempt_sound found
  exact ⟨before, v, by rw [group, (fits apart).2 r rfl]; exact (fits apart).1⟩

theorem findall_fits {all : List (List Int)} (h : findall p s = all) (apart : (capture 0 p).groups.Nodup) :
    ∀ t ∈ all, ∃ before after, Fits p none before t after := h ▸ List.forall_mem_map.2 fun r member => by
  obtain ⟨_, before, _, found⟩ := of_finditer member
  obtain ⟨u, v, _, _, plain, fits⟩ := attempt_sound found
  exact ⟨before, v, by rwa [group, (fits apart).2 r rfl]⟩

private def put (new : List Int) : Piece → List Int
  | .kept c => [c]
  | .found _ => new

private theorem joined (all : List Piece) : ∃ u parts, gaps all = u :: parts ∧ u ++ parts.flatMap (new ++ ·) = all.flatMap (put new) := by
  induction all with
  | nil => exact ⟨[], [], rfl, rfl⟩
  | cons piece all ih =>
    obtain ⟨u, parts, same, whole⟩ := ih
    cases piece with
    | kept c => exact ⟨c :: u, parts, by simp [gaps, same], by simp [put, whole]⟩
    | found _ => exact ⟨[], u :: parts, by simp [gaps, same], by simp [put, whole]⟩

private theorem sub_eq : sub p new s 0 = (scan p [] s 0).flatMap (put new) := by
  obtain ⟨u, parts, same, whole⟩ := joined (new := new) (scan p [] s 0)
  rw [sub, split, pieces, if_pos rfl, same, ← whole]; clear same whole
  induction parts generalizing u <;> simp_all [join, List.intercalate]

private theorem kept_sublist {n : Nat} : ((scan p before s n).flatMap (put [])).Sublist s := by
  have none (all : List Match) : (all.map .found).flatMap (put []) = [] := by simp [put]
  induction s generalizing before n with
  | nil => simp only [scan, none, List.Sublist.refl]
  | cons c s ih =>
    cases n with
    | succ n => exact ih.cons c
    | zero => simp only [scan, List.flatMap_append, none]; split <;> first | exact ih.cons c | exact ih.cons_cons c

theorem sub_sublist : (sub p [] s 0).Sublist s := sub_eq ▸ kept_sublist

theorem mem_sub {c : Int} (h : c ∈ sub p new s 0) : c ∈ s ∨ c ∈ new := by
  rw [sub_eq] at h
  obtain ⟨_ | _, member, inside⟩ := List.mem_flatMap.1 h
  · exact .inl (kept_sublist.subset (List.mem_flatMap.2 ⟨_, member, inside⟩))
  · exact .inr inside

private theorem matchesAt_run {most : Option Nat} : matchesAt (run cs 1 most true) before s =
    let n := ((s.take (most.getD s.length)).takeWhile cs.has).length
    if n = 0 then [] else [[(0, len before, s.take n)]] := by
  have bound := ((List.takeWhile_sublist cs.has).trans (List.take_sublist (most.getD s.length) s)).length_le
  have first : attempt (run cs 1 most true) (fun _ => true) before s =
      let n := ((s.take (most.getD s.length)).takeWhile cs.has).length
      if n = 0 then none else some [(0, len before, s.take n)] := by
    simp only [attempt, andThen]
    generalize ((s.take (most.getD s.length)).takeWhile cs.has).length = n at bound
    cases n <;> simp [List.range'_concat]; omega
  rw [matchesAt, first]
  generalize ((s.take (most.getD s.length)).takeWhile cs.has).length = n at bound
  cases n <;> cases s <;> simp [group, groupIfAny] at bound ⊢

theorem sub_class : sub (run cs 1 (some 1) true) new s 0 = (s.map fun c => if cs.has c = true then new else [c]).flatten := by
  suffices ∀ before, (scan (run cs 1 (some 1) true) before s 0).flatMap (put new) = _ from sub_eq.trans (this [])
  induction s with
  | nil => simp [scan, matchesAt_run]
  | cons c s ih => by_cases h : cs.has c <;> simp [scan, matchesAt_run, h, put, ih, group, groupIfAny]

theorem drop_class : sub (run cs 1 (some 1) true) [] s 0 = s.filter fun c => decide ¬cs.has c = true := by
  rw [sub_class]; induction s <;> simp_all <;> grind

theorem swap_class : sub (run cs 1 (some 1) true) [d] s 0 = s.map fun c => if cs.has c = true then d else c := by
  rw [sub_class]; induction s <;> simp_all <;> grind

def squeezing (test : Int → Bool) (new : List Int) : (inRun : Bool) → List Int → List Int
  | _, [] => []
  | inRun, c :: s => if test c then (if inRun then [] else new) ++ squeezing test new true s else c :: squeezing test new false s

/-- Each run of characters that pass the test becomes one `d`. -/
def squeezed (test : Int → Bool) (d : Int) (s : List Int) : List Int := squeezing test [d] false s

private theorem sub_runs : sub (run cs 1 none true) new s 0 = squeezing cs.has new false s := by
  suffices ∀ before, (scan (run cs 1 none true) before s 0).flatMap (put new) = squeezing cs.has new false s ∧
      (scan (run cs 1 none true) before s (s.takeWhile cs.has).length).flatMap (put new) = squeezing cs.has new true s from
    sub_eq.trans (this []).1
  induction s with
  | nil => simp [scan, matchesAt_run, squeezing]
  | cons c s ih =>
    have bound := Nat.min_eq_left (List.takeWhile_sublist (l := s) cs.has).length_le
    by_cases h : cs.has c <;> simp [scan, matchesAt_run, h, put, ih, group, groupIfAny, squeezing, bound]

theorem drop_runs : sub (run cs 1 none true) [] s 0 = s.filter fun c => decide ¬cs.has c = true := by
  rw [sub_runs]; generalize false = inRun
  induction s generalizing inRun <;> simp_all [squeezing] <;> grind

theorem squeeze_runs : sub (run cs 1 none true) [d] s 0 = squeezed (fun c => decide (cs.has c = true)) d s := by
  simp [sub_runs, squeezed]

/-- There is nothing to squeeze. -/
def Squeezed (test : Int → Bool) (d : Int) (s : List Int) : Prop := (∀ c ∈ s, test c = true → c = d) ∧ ¬[d, d] <:+: s

theorem squeezing_members {inRun : Bool} : (squeezing test [d] inRun s).length ≤ s.length ∧
    ∀ c, c ∈ squeezing test [d] inRun s → c = d ∨ c ∈ s ∧ test c = false := by
  induction s generalizing inRun <;> simp only [squeezing] <;> grind

theorem squeezing_filter {inRun : Bool} (h : test d = true) : (squeezing test [d] inRun s).filter (!test ·) = s.filter (!test ·) := by
  induction s generalizing inRun <;> simp only [squeezing] <;> grind

private theorem doubled {c : Int} : [d, d] <:+: c :: s ↔ c = d ∧ s.head? = some d ∨ [d, d] <:+: s := by
  rw [List.infix_cons_iff]; cases s <;> simp <;> grind

theorem squeezed_is (h : test d = true) : Squeezed test d (squeezed test d s) := by
  refine ⟨fun c member => by have := squeezing_members.2 c member; grind, ?_⟩
  suffices (∀ inRun, ¬[d, d] <:+: squeezing test [d] inRun s) ∧ ¬(squeezing test [d] true s).head? = some d from this.1 _
  induction s with
  | nil => simp [squeezing]
  | cons c s ih => by_cases passes : test c <;> simp [squeezing, passes, doubled, ih] <;> grind

theorem squeezed_same (h : Squeezed test d s) : squeezed test d s = s := by
  suffices ∀ inRun, (inRun = true → ¬s.head? = some d) → squeezing test [d] inRun s = s from this _ nofun
  induction s with
  | nil => simp [squeezing]
  | cons c s ih =>
    simp only [Squeezed, List.forall_mem_cons, doubled, not_or] at h
    have ih := ih ⟨h.1.2, h.2.2⟩
    have := ih true; have := ih false
    simp only [squeezing]; grind

theorem Squeezed.part {t : List Int} (h : Squeezed test d s) (inside : t <:+: s) : Squeezed test d t :=
  ⟨fun c member => h.1 c (inside.subset member), fun twice => h.2 (twice.trans inside)⟩

end Py.Re
