/-! What `py_replay` has to be told of terms that are only names to it. Lean's own instances of `Decidable` are kept. -/

namespace Py.Replay

variable {α β : Type} {p : Prop}

/-! Equations, put together one link at a time. -/

theorem same (a : α) : True → a = a := fun _ => rfl
theorem forth {a b : α} (h : p → a = b) (c : α) : p ∧ b = c → a = c := fun both => (h both.1).trans both.2
theorem back {a b : α} (h : p → a = b) (c : α) : p ∧ c = b → a = c := fun both => (h both.1).trans both.2.symm
theorem applied {f g : α → β} (h : p → f = g) (a b : α) : p ∧ a = b → f a = g b := fun both => congr (h both.1) both.2
theorem as_iff {a b : Prop} (h : p → a = b) : p → (a ↔ b) := fun given => Iff.of_eq (h given)

theorem claims (a b : Prop) : a = b ↔ (a ↔ b) := eq_iff_iff
theorem choice (c : Prop) (a b : α) {_ : Decidable c} : (c → ite c a b = a) ∧ (¬c → ite c a b = b) := ⟨(if_pos ·), (if_neg ·)⟩
theorem either (c a b : Prop) {_ : Decidable c} : ite c a b ↔ (c → a) ∧ (¬c → b) := by split <;> simp [*]

theorem flags (a b : Bool) : a = b ↔ (a = true ↔ b = true) := Bool.eq_iff_iff
theorem yes : true = true ↔ True := by simp
theorem no : false = true ↔ False := by simp
theorem decided (c : Prop) {_ : Decidable c} : decide c = true ↔ c := by simp
theorem negated (a : Bool) : (!a) = true ↔ ¬a = true := by simp
theorem both (a b : Bool) : (a && b) = true ↔ a = true ∧ b = true := by simp
theorem some (a b : Bool) : (a || b) = true ↔ a = true ∨ b = true := by simp
theorem one (a b : Bool) : (a ^^ b) = true ↔ ¬(a = true ↔ b = true) := by simp
theorem equal [BEq α] [LawfulBEq α] (a b : α) : (a == b) = true ↔ a = b := by simp
theorem unequal [BEq α] [LawfulBEq α] (a b : α) : (a != b) = true ↔ ¬a = b := by simp

theorem least (a b : Int) : (a ≤ b → min a b = a) ∧ (¬a ≤ b → min a b = b) := by omega
theorem most (a b : Int) : (a ≤ b → max a b = b) ∧ (¬a ≤ b → max a b = a) := by omega
theorem divided (a b : Int) : 0 < b → a / b * b + a % b = a ∧ 0 ≤ a % b ∧ a % b < b := fun h =>
  ⟨Int.ediv_mul_add_emod a b, Int.emod_nonneg a (by omega), Int.emod_lt_of_pos a h⟩

theorem natural (n : Nat) : (0 : Int) ≤ n := by omega
theorem clamped (a : Int) : (a.toNat : Int) = max a 0 := by omega
theorem sum (m n : Nat) : ((m + n : Nat) : Int) = m + n := rfl
theorem product (m n : Nat) : ((m * n : Nat) : Int) = m * n := rfl
theorem remainder (m n : Nat) : ((m - n : Nat) : Int) = max ((m : Int) - n) 0 := by omega
theorem as_many (m n : Nat) : m = n ↔ (m : Int) = n := by omega
theorem fewer (m n : Nat) : m < n ↔ (m : Int) < n := by omega
theorem no_more (m n : Nat) : m ≤ n ↔ (m : Int) ≤ n := by omega

end Py.Replay
