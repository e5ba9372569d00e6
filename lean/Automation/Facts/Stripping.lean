import Automation.Facts.Form

/-! Text with characters stripped from its ends. -/

namespace Py.Fact

variable (s : List Int) (c k : Int) (p : Int → Bool)

fact strip_both on strip p s : strip p s = rstrip p (lstrip p s) := rfl
fact lstrip_first on lstrip p (c :: s) : lstrip p (c :: s) = if p c then lstrip p s else c :: s := List.dropWhile_cons
fact rstrip_last on rstrip p (s ++ [c]) : rstrip p (s ++ [c]) = if p c then rstrip p s else s ++ [c] := by
  simp only [rstrip, List.reverse_append, List.reverse_singleton, List.singleton_append, List.dropWhile_cons]; split <;> simp

private theorem left_parts : ∃ gone, s = gone ++ lstrip p s ∧ (∀ c ∈ gone, p c = true) ∧ ∀ c rest, lstrip p s = c :: rest → p c = false :=
  ⟨s.takeWhile p, List.takeWhile_append_dropWhile.symm, List.all_eq_true.1 List.all_takeWhile, fun c rest h => by
    have := List.head?_dropWhile_not p s; rw [show s.dropWhile p = _ from h] at this; exact this⟩

private theorem right_parts : ∃ gone, s = rstrip p s ++ gone ∧ (∀ c ∈ gone, p c = true) ∧ ∀ c rest, rstrip p s = rest ++ [c] → p c = false := by
  obtain ⟨gone, whole, each, first⟩ := left_parts s.reverse p
  exact ⟨gone.reverse, by simpa [rstrip, lstrip, -lstrip_eq, -rstrip_eq] using congrArg List.reverse whole, by simpa using each,
    fun c rest h => first c rest.reverse (by simpa [rstrip, lstrip, -lstrip_eq, -rstrip_eq] using congrArg List.reverse h)⟩

fact lstrip_kept on lstrip p s : ((lstrip p s).length : Int) ≤ s.length ∧ lstrip p s = drop s (s.length - (lstrip p s).length) ∧
    (0 < ((lstrip p s).length : Int) → p (get (lstrip p s) 0) = false) ∧
    AllIn 0 (s.length - (lstrip p s).length) fun k => p (get s k) = true := by
  obtain ⟨gone, whole, each, first⟩ := left_parts s p
  generalize lstrip p s = kept at *; subst whole
  refine ⟨by simp; omega, by simp [drop, position_of_nonneg], by cases kept <;> simp_all, fun k low high => ?_⟩
  simp at high; rw [Py.get_append low, if_pos (by omega)]; exact each _ (Py.get_mem (by omega) (by omega))
fact rstrip_kept on rstrip p s : ((rstrip p s).length : Int) ≤ s.length ∧ rstrip p s = take s (rstrip p s).length ∧
    (0 < ((rstrip p s).length : Int) → p (get s ((rstrip p s).length - 1)) = false) ∧
    AllIn (rstrip p s).length s.length fun k => p (get s k) = true := by
  obtain ⟨gone, whole, each, last⟩ := right_parts s p
  generalize rstrip p s = kept at *; subst whole
  refine ⟨by simp; omega, by simp [take, position_of_nonneg], fun some => ?_, fun k low high => ?_⟩
  · obtain rfl | ⟨rest, c, rfl⟩ := kept.eq_nil_or_concat
    · simp at some
    · have := last c rest (by simp); simpa [Py.get_append]
  · simp at high; rw [Py.get_append (by omega), if_neg (by omega)]; exact each _ (Py.get_mem (by omega) (by omega))

end Py.Fact
