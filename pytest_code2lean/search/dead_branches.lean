theorem words_go (space : Int → Bool) (s : List Int) (limit : Int) :
    [] ∉ Py.words.go space s false limit ∧ [] ∉ (Py.words.go space s true limit).tail := by
  have headed (c : Int) (ws : List (List Int)) (h : [] ∉ ws.tail) : [] ∉ ws.modifyHead (c :: ·) := by
    cases ws <;> simp_all
  induction s generalizing limit with
  | nil => simp [Py.words.go]
  | cons c s ih =>
    have here := ih limit
    have later := headed c _ (ih (limit - 1)).2
    by_cases h : space c = true <;> by_cases last : limit = 0 <;> simp_all [Py.words.go]

theorem word_nonempty (space : Int → Bool) (s : List Int) (limit : Int) : [] ∉ Py.words space s limit :=
  (words_go space s limit).1
grind_pattern word_nonempty => Py.words space s limit

theorem less_total {α : Type} [Py.Less α] [Py.Total α] (a b : α) :
    (Py.less a b = true ∨ a = b ∨ Py.less b a = true) ∧ ¬(Py.less a b = true ∧ Py.less b a = true) ∧ Py.less a a = false := by
  have total := Py.Total.total (a := a) (b := b)
  have trans := Py.Total.trans (a := a) (b := b) (c := a)
  have irrefl := Py.Total.irrefl a
  cases h : Py.less a b <;> cases k : Py.less b a <;> simp_all
grind_pattern less_total => Py.less a b

theorem share (c a b : Int) : (0 ≤ a → 0 ≤ b → 0 ≤ a * b) ∧ (0 ≤ a → b ≤ c → a * b ≤ a * c) ∧ (0 ≤ b → a ≤ c → a * b ≤ c * b) :=
  ⟨Int.mul_nonneg, fun h k => Int.mul_le_mul_of_nonneg_left k h, fun h k => Int.mul_le_mul_of_nonneg_right k h⟩
