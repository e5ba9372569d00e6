"""Lists of digits, the least significant first, and the numbers that they stand for."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, h, k, _) = draw.numbers, draw.names
    value = f"""
        def {f} : List Nat → Nat
          | [] => 0
          | d :: ds => d + {a} * {f} ds"""
    scale = f"""
        def {g} : List Nat → List Nat
          | [] => []
          | d :: ds => {b} * d :: {g} ds"""
    successor = f"""
        def {h} : List Nat → List Nat
          | [] => [1]
          | d :: ds => if d + 1 = {a} then 0 :: {h} ds else (d + 1) :: ds"""
    count = f"""
        def {k} : Nat → List Nat
          | 0 => [{c}]
          | n + 1 => {h} ({k} n)"""
    carry = f"""
        have carry : ∀ ds, {f} ({h} ds) = {f} ds + 1 := by
          intro ds
          fun_induction {h} ds <;> simp only [{f}] <;> omega"""
    yield Shape(1, [value], f"∀ d : Nat, {f} [d, {b}, {c}] = d + {a * b + a * a * c}", f"intro d\nsimp [{f}]")
    yield Shape(
        2,
        [value, scale],
        f"∀ ds : List Nat, {f} ({g} ds) = {b} * {f} ds",
        f"intro ds\ninduction ds <;> simp only [{f}, {g}] <;> omega",
    )
    yield Shape(
        3,
        [value, successor, count],
        f"∀ n : Nat, {f} ({k} n) = n + {c}",
        f"""{carry}
        intro n
        induction n <;> simp only [{f}, {k}, carry] <;> omega""",
    )
    yield Shape(
        4,
        [value, scale, successor, count],
        f"∀ n : Nat, {f} ({g} ({k} n)) = {b} * n + {b * c}",
        f"""{carry}
        have scaled : ∀ ds, {f} ({g} ds) = {b} * {f} ds := by
          intro ds
          induction ds <;> simp only [{f}, {g}] <;> omega
        intro n
        rw [scaled]
        induction n <;> simp only [{f}, {k}, carry] <;> omega""",
    )
