"""Double recursions: two calls in one step, and one recursion inside another."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, h, k, _) = draw.numbers, draw.names
    twice = f"""
        def {f} : Nat → Nat
          | 0 => {a}
          | 1 => {b}
          | n + 2 => {f} n + {f} (n + 1)"""
    paired = f"""
        def {g} : Nat → Nat × Nat
          | 0 => ({a}, {b})
          | n + 1 => (({g} n).2, ({g} n).1 + ({g} n).2)"""
    inner = f"""
        def {h} : Nat → Nat → Nat
          | 0, x => x
          | n + 1, x => {h} n (x + {a})"""
    outer = f"""
        def {k} : Nat → Nat → Nat
          | 0, _ => {c}
          | m + 1, n => {h} n ({k} m n)"""
    values = [a, b]
    while len(values) <= 4 + c % 6:
        values.append(values[-2] + values[-1])
    yield Shape(1, [twice], f"{f} {len(values) - 1} = {values[-1]}", "decide")
    yield Shape(
        2,
        [twice],
        f"∀ n : Nat, {min(a, b)} ≤ {f} n",
        f"intro n\nfun_induction {f} n <;> omega",
    )
    yield Shape(
        3,
        [twice, paired],
        f"∀ n : Nat, ({g} n).1 = {f} n",
        f"""
        have both : ∀ n, {g} n = ({f} n, {f} (n + 1)) := by
          intro n
          induction n <;> simp [{f}, {g}, *]
        simp [both]""",
    )
    yield Shape(
        4,
        [inner, outer],
        f"∀ m n : Nat, {k} m n = {k} n m",
        f"""
        have inner : ∀ n x, {h} n x = x + {a} * n := by
          intro n
          induction n <;> simp [{h}, *] <;> omega
        have outer : ∀ m n, {k} m n = {c} + {a} * (m * n) := by
          intro m n
          induction m <;> simp [{k}, inner, Nat.add_mul] <;> omega
        intro m n
        rw [outer, outer, Nat.mul_comm m n]""",
    )
