-- Wrong: int is modelled as Nat, so the claim n ≤ model n is false of Python at -1.
-- expect: compile compile_error
def model (n : Nat) : Nat := 2 * n
theorem correct (n : Nat) : n ≤ model n := by
  unfold model; omega
