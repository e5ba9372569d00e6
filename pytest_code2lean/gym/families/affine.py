"""Affine maps on the integers, composed and repeated."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, h, k, _) = draw.numbers, draw.names
    line = f"def {f} (x : Int) : Int := {a} * x + {b}"
    other = f"def {g} (x : Int) : Int := {c} * x - {a}"
    repeated = f"""
        def {h} : Nat → Int → Int
          | 0, x => x
          | n + 1, x => {f} ({h} n x)"""
    looped = f"""
        def {k} : Nat → Int → Int
          | 0, x => x
          | n + 1, x => {k} n ({f} x)"""
    shift = f"def {f} (x : Int) : Int := x + {a} * {b}"
    commutes = f"""
        have commutes : ∀ n x, {h} n ({f} x) = {f} ({h} n x) := by
          intro n x
          induction n <;> simp [{h}, *]"""
    yield Shape(
        1,
        [line, other],
        f"∀ x : Int, {g} ({f} x) = {a * c} * x + {b * c - a}",
        f"intro x\nsimp only [{f}, {g}]\nomega",
    )
    yield Shape(1, [line], f"∀ x y : Int, {f} (x + y) + {b} = {f} x + {f} y", f"intro x y\nsimp only [{f}]\nomega")
    yield Shape(
        2,
        [shift, repeated],
        f"∀ (n : Nat) (x : Int), {h} n x = x + {a * b} * n",
        f"intro n x\ninduction n <;> simp [{h}, {f}] <;> omega",
    )
    yield Shape(
        3,
        [line, repeated, looped],
        f"∀ (n : Nat) (x : Int), {k} n x = {h} n x",
        f"""{commutes}
        intro n
        induction n <;> simp [{h}, {k}, *]""",
    )
    yield Shape(
        4,
        [line, repeated, looped],
        f"∀ (m n : Nat) (x : Int), {k} m ({h} n x) = {h} (n + m) x",
        f"""{commutes}
        have same : ∀ n x, {k} n x = {h} n x := by
          intro n
          induction n <;> simp [{h}, {k}, *]
        intro m n x
        rw [same]
        induction m with
        | zero => rfl
        | succ m ih => simp [← Nat.add_assoc, {h}, ih]""",
    )
