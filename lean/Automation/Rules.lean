import Semantics.Scan

/-! One rule for each construct of a model. `py_vc` applies them until only plain goals are left. -/

namespace Py

variable {P : β → Prop} {E : Err → Prop}

theorem sat_ok (h : P v) : Sat (.ok v) P E := h

/-- The goal is that this exception is allowed. -/
def Raising (_e : Err) : Prop := True

theorem sat_raise (h : Raising e → E e) : Sat (.raise e) P E := h trivial

theorem sat_ite {c : Prop} {_ : Decidable c} {a b : Res β} (yes : c → Sat a P E) (no : ¬c → Sat b P E) :
    Sat (if c then a else b) P E := by
  split <;> simp_all

theorem sat_handle {r : Res α} (h : Sat r (fun v => Sat (rest v) P E) (fun e => Sat (failed e) P E)) :
    Sat (handle r failed rest) P E := by
  cases r <;> exact h

theorem sat_bind {r : Res α} (h : Sat r (fun v => Sat (rest v) P E) E) : Sat (bind r rest) P E := sat_handle h

/-- Use what is known of a call. -/
theorem sat_call [Inhabited β] {r : Res β} (known : Sat r Q F) (raises : ∀ e, F e → E e)
    (returns : Returns r → Q (value r) → P (value r)) : Sat r P E := by
  cases r
  · exact returns trivial known
  · exact raises _ known
  · exact known

/-- The same, where nothing else is known of the call: its value is any that fits. -/
theorem sat_any {r : Res β} (known : Sat r Q F) (raises : ∀ e, F e → E e) (returns : ∀ returned, Q returned → P returned) : Sat r P E := by
  cases r
  · exact returns _ known
  · exact raises _ known
  · exact known

/-- What is left to prove after a call, kept closed while the rules for the callee's loops are in force. -/
def Later (p : Prop) : Prop := p

theorem later (h : p) : Later p := h

theorem sat_inline {r : Res β} (h : Sat r (fun v => Later (P v)) (fun e => Later (E e))) : Sat r P E := h

theorem by_running (r : Res β) (h : Sat r (fun v => Later (r = .ok v → goal)) fun _ => False) : goal := by
  cases r <;> first | exact h rfl | exact h.elim

theorem value_of_ok [Inhabited β] {goal : Prop} {r : Res β} (ran : r = .ok v) (h : value r = v → goal) : goal := h (ran ▸ rfl)

theorem Sat.returns {r : Res β} (h : Sat r P fun _ => False) : Returns r := by
  cases r <;> first | trivial | exact h

theorem Sat.value [Inhabited β] {r : Res β} (h : Sat r P fun _ => False) : P (value r) := by
  cases r <;> first | exact h | exact h.elim

theorem Sat.eq {r : Res β} (h : Sat r (· = v) fun _ => False) : r = .ok v := by
  cases r <;> first | exact congrArg _ h | exact h.elim

@[simp] theorem returns_ok : Returns (.ok v) := trivial
@[simp] theorem returns_raise : ¬Returns (.raise e : Res α) := id
@[simp] theorem value_ok [Inhabited α] {v : α} : value (.ok v) = v := rfl

@[simp] theorem returns_ite {c : Prop} {_ : Decidable c} {a b : Res α} :
    Returns (if c then a else b) ↔ (c → Returns a) ∧ (¬c → Returns b) := by
  split <;> simp [*]

@[simp] theorem value_ite [Inhabited α] {c : Prop} {_ : Decidable c} {a b : Res α} :
    value (if c then a else b) = if c then value a else value b := by
  split <;> rfl

@[simp] theorem returns_bind [Inhabited α] {r : Res α} {rest : α → Res β} :
    Returns (bind r rest) ↔ Returns r ∧ Returns (rest (value r)) := by
  cases r <;> simp [bind, handle, Returns, Sat]

@[simp] theorem value_bind [Inhabited α] [Inhabited β] {r : Res α} {rest : α → Res β} :
    value (bind r rest) = if Returns r then value (rest (value r)) else default := by
  cases r <;> simp [bind, handle, Returns, Sat, value]

theorem returns_handle {c : Prop} {_ : Decidable c} {e : Err} {r : Res α} {rest : α → Res β} :
    Returns (handle (if c then .raise e else r) failed rest) ↔ (c → Returns (failed e)) ∧ (¬c → Returns (handle r failed rest)) := by
  split <;> simp [*, handle]

theorem value_handle [Inhabited β] {c : Prop} {_ : Decidable c} {e : Err} {r : Res α} {rest : α → Res β} :
    value (handle (if c then .raise e else r) failed rest) = if c then value (failed e) else value (handle r failed rest) := by
  split <;> rfl

@[simp] theorem handle_ok {rest : α → Res β} : handle (.ok v) failed rest = rest v := rfl

theorem fst_ite {c : Prop} [Decidable c] {a b : α × β} : (if c then a else b).1 = if c then a.1 else b.1 := apply_ite ..
theorem snd_ite {c : Prop} [Decidable c] {a b : α × β} : (if c then a else b).2 = if c then a.2 else b.2 := apply_ite ..

/-! Comprehensions whose element can raise. -/

theorem sat_mapM [Inhabited β] {xs : List α} {f : α → Res β} {P : List β → Prop}
    (each : ∀ x, x ∈ xs → Sat (f x) (fun _ => True) E)
    (all : (∀ x ∈ xs, Returns (f x)) → P (xs.map fun x => value (f x))) : Sat (mapM xs f) P E := by
  induction xs generalizing P with
  | nil => exact all (by simp)
  | cons x xs ih =>
    refine sat_bind <| sat_call (each x (by simp)) (fun _ => id) fun returns _ => sat_bind ?_
    exact ih (fun y h => each y (by simp [h])) fun rest => all (by simpa [returns] using rest)

theorem sat_anyM {xs : List α} {f : α → Res Bool} {P : Bool → Prop}
    (each : ∀ x, x ∈ xs → Sat (f x) (fun _ => True) E)
    (all : P (decide (∃ x ∈ xs, value (f x) = true))) : Sat (anyM xs f) P E := by
  induction xs with
  | nil => exact sat_ok (by simpa using all)
  | cons x xs ih =>
    refine sat_bind <| sat_call (each x (by simp)) (fun _ => id) fun _ _ => sat_ite (fun h => ?_) fun h => ?_
    · exact sat_ok (by simpa [h] using all)
    · exact ih (fun y h => each y (by simp [h])) (by simpa [h] using all)

/-- Where nothing may raise, every item returns. -/
theorem sat_anyM_returning {xs : List α} {f : α → Res Bool} {P : Bool → Prop}
    (each : ∀ x, x ∈ xs → Sat (f x) (fun _ => True) fun _ => False)
    (all : (∀ x ∈ xs, Returns (f x)) → P (decide (∃ x ∈ xs, value (f x) = true))) : Sat (anyM xs f) P fun _ => False :=
  sat_anyM each (all fun x member => (each x member).returns)

theorem scansIn_intro (h : ∀ i, start ≤ i → i < stop → Unsettled start settles i → ok i) :
    ScansIn start stop settles ok := h

/-! Labels. A goal that comes from a loop has a hypothesis that says what it is for. -/

inductive Stage | entry | step | measure | call | post

/-- The goal is this clause, counted from 1, of the invariant of this loop of this function, or the loop's measure. -/
def Proving (_stage : Stage) (_loop : String × Nat) (_clause : Nat) : Prop := True

/-- The clauses of an invariant from number `clause` on, still to be taken apart. -/
def Clauses (_stage : Stage) (_loop : String × Nat) (_clause : Nat) (p : Prop) : Prop := p

theorem clauses_and (first : Proving stage loop k → p) (rest : Clauses stage loop (k + 1) q) :
    Clauses stage loop k (p ∧ q) := ⟨first trivial, rest⟩

theorem clauses_last (h : Proving stage loop k → p) : Clauses stage loop k p := h trivial

theorem sat_clauses {r : Res β} (h : Sat r (fun v => Clauses .post ("", 0) 1 (P v)) E) : Sat r P E := h

/-- `i` is the index of a loop, and so worth trying in every claim about a range. -/
def Index (_i : Int) : Prop := True

/-! Loops. An invariant speaks of the fixed variables, the state on entry, the index if there is one, and the state. -/

/-- After one iteration, `again` holds of the next state, or `post` of the value that the loop was left with. -/
def After (again : σ → Prop) (post : β → Prop) : Step σ β → Prop
  | .next s => again s
  | .exit v => post v

theorem sat_next {again : σ → Prop} (h : again s) : Sat (next s) (After again P) E := h

theorem sat_leave {again : σ → Prop} (h : Sat rest P E) : Sat (leave rest) (After again P) E := sat_bind h

theorem sat_for {fixed : γ} {s : σ} {start stop : Int} {body : Int → σ → Res (Step σ β)} {done : σ → Res β}
    (owner : String) (number : Nat) (invariant : γ → σ → Int → σ → Prop)
    (skipped : stop < start → Sat (done s) P E)
    (entry : start ≤ stop → Clauses .entry (owner, number) 1 (invariant fixed s start s))
    (step : ∀ i t, Index i → start ≤ i → i < stop → invariant fixed s i t →
      Sat (body i t) (After (fun u => Clauses .step (owner, number) 1 (invariant fixed s (i + 1) u)) P) E)
    (exit : ∀ t, start ≤ stop → invariant fixed s stop t → Sat (done t) P E) :
    Sat (forRange ⟨number, fixed⟩ start stop s body done) P E := by
  unfold forRange
  by_cases order : stop < start
  · rw [show (stop - start).toNat = 0 by omega]; exact skipped order
  suffices ∀ (n : Nat) i t, start ≤ i → i + n = stop → invariant fixed s i t → Sat (countUp body done n i t) P E from
    this _ _ _ (by omega) (by omega) (entry (by omega))
  intro n
  induction n with
  | zero => intro i t _ last h; exact exit t (by omega) (by rwa [show stop = i by omega])
  | succ n ih =>
    intro i t low _ h
    have := step i t trivial low (by omega) h
    rw [countUp]
    split <;> rename_i outcome <;> rw [outcome] at this
    · exact ih _ _ (by omega) (by omega) this
    all_goals exact this

theorem sat_finished {loop : Loop γ} {s : σ} {body : Int → σ → Res (Step σ β)} (over : stop ≤ start) (h : Sat (done s) P E) :
    Sat (forRange loop start stop s body done) P E := by
  rwa [forRange, show (stop - start).toNat = 0 by omega]

theorem sat_unroll {loop : Loop γ} {s : σ} {body : Int → σ → Res (Step σ β)} (more : start < stop)
    (h : Sat (body start s) (After (fun u => Sat (forRange loop (start + 1) stop u body done) P E) P) E) :
    Sat (forRange loop start stop s body done) P E := by
  rw [forRange, show (stop - start).toNat = (stop - (start + 1)).toNat + 1 by omega, countUp]
  split <;> rename_i outcome <;> rw [outcome] at h <;> exact h

theorem sat_while {fixed : γ} {s : σ} {body : σ → Res (Step σ β)}
    (owner : String) (number : Nat) (invariant : γ → σ → σ → Prop) (measure : γ → σ → σ → Int)
    (entry : Clauses .entry (owner, number) 1 (invariant fixed s s))
    (step : ∀ t, invariant fixed s t → Sat (body t) (After (fun u =>
      Clauses .step (owner, number) 1 (invariant fixed s u) ∧
      (Proving .measure (owner, number) 0 → 0 ≤ measure fixed s t ∧ measure fixed s u < measure fixed s t)) P) E) :
    Sat (whileLoop ⟨number, fixed⟩ s body) P E := by
  suffices ∀ (n : Nat) t, (measure fixed s t + 1).toNat < n → invariant fixed s t → Sat (iterate body t) P E from
    this _ s (Nat.lt_succ_self _) entry
  intro n
  induction n with
  | zero => omega
  | succ n ih =>
    intro t _ h
    have := step t h
    rw [iterate]
    split <;> rename_i outcome <;> rw [outcome] at this
    · exact ih _ (by have := this.2 trivial; omega) this.1
    all_goals exact this

end Py
