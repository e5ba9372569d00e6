"""Powers and geometric series."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, h, *_) = draw.numbers, draw.names
    power = f"""
        def {f} : Nat → Nat
          | 0 => {b}
          | n + 1 => {a} * {f} n"""
    series = f"""
        def {g} : Nat → Nat
          | 0 => 0
          | n + 1 => {g} n + {f} n"""
    loop = f"""
        def {h} : Nat → Nat → Nat
          | 0, acc => acc
          | n + 1, acc => {h} n ({a} * acc)"""
    pulled = f"""
        have pulled : ∀ n acc, {h} n ({a} * acc) = {a} * {h} n acc := by
          intro n
          induction n <;> simp [{h}, *]"""
    yield Shape(1, [power], f"{f} {2 + c % 4} = {b * a ** (2 + c % 4)}", "decide")
    yield Shape(
        2,
        [power, series],
        f"∀ n : Nat, {a - 1} * {g} n + {b} = {f} n",
        f"intro n\ninduction n <;> simp only [{f}, {g}] <;> omega",
    )
    yield Shape(
        3,
        [power, loop],
        f"∀ n : Nat, {h} n {b} = {f} n",
        f"""{pulled}
        intro n
        induction n <;> simp only [{f}, {h}, *]""",
    )
    yield Shape(
        4,
        [power, series, loop],
        f"∀ n : Nat, {h} n {b} - {b} = {a - 1} * {g} n",
        f"""{pulled}
        have same : ∀ n, {h} n {b} = {f} n := by
          intro n
          induction n <;> simp only [{f}, {h}, *]
        have series : ∀ n, {a - 1} * {g} n + {b} = {f} n := by
          intro n
          induction n <;> simp only [{f}, {g}] <;> omega
        intro n
        rw [same, ← series]
        omega""",
    )
