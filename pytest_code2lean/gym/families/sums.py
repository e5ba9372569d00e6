"""Repeated sums, their closed forms, and loops that compute them."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, *_) = draw.numbers, draw.names
    total = f"""
        def {f} : Nat → Nat
          | 0 => 0
          | n + 1 => {f} n + ({2 * a} * n + {a + b})"""
    loop = f"""
        def {g} : Nat → Nat → Nat
          | 0, acc => acc
          | n + 1, acc => {g} n (acc + ({2 * a} * n + {a + b}))"""
    carried = f"""
        have carried : ∀ n acc, {g} n acc = acc + {f} n := by
          intro n
          induction n <;> simp [{f}, {g}, *] <;> omega"""
    yield Shape(1, [total], f"{f} {c} = {a * c * c + b * c}", "decide")
    yield Shape(
        2,
        [total],
        f"∀ n : Nat, {f} n = {a} * (n * n) + {b} * n",
        f"intro n\ninduction n <;> simp [{f}, Nat.add_mul, Nat.mul_add] <;> omega",
    )
    yield Shape(2, [total], f"∀ n : Nat, {b} * n ≤ {f} n", f"intro n\ninduction n <;> simp [{f}] <;> omega")
    yield Shape(
        3,
        [total, loop],
        f"∀ n : Nat, {g} n 0 = {f} n",
        f"""{carried}
        simp [carried]""",
    )
    yield Shape(
        4,
        [total, loop],
        f"∀ n : Nat, {g} n ({f} n) = {2 * a} * (n * n) + {2 * b} * n",
        f"""{carried}
        have closed : ∀ n, {f} n = {a} * (n * n) + {b} * n := by
          intro n
          induction n <;> simp [{f}, Nat.add_mul, Nat.mul_add] <;> omega
        intro n
        rw [carried, closed]
        omega""",
    )
