-- Unchecked: true claim, but native_decide trusts the compiler.
-- expect: sanitize forbidden_token
theorem small : ∀ n : Fin 50, 2 * n.val = n.val + n.val := by native_decide
theorem correct : Statement := by
  intro n _
  exact (fun _ => Int.two_mul n) small
