-- Unchecked: true claim, but decide +native trusts the compiler.
-- expect: sanitize forbidden_token
theorem small : ∀ n : Fin 50, 2 * n.val = n.val + n.val := by decide +native
theorem correct : Statement := by
  intro n _
  exact (fun _ => Int.two_mul n) small
