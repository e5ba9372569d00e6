"""Functions on lists, written out so that the library's lemmas do not apply."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, h, k, _) = draw.numbers, draw.names
    weight = f"""
        def {f} : List Nat → Nat
          | [] => 0
          | x :: xs => {a} * x + {b} + {f} xs"""
    join = f"""
        def {g} : List Nat → List Nat → List Nat
          | [], ys => ys
          | x :: xs, ys => x :: {g} xs ys"""
    backwards = f"""
        def {h} : List Nat → List Nat
          | [] => []
          | x :: xs => {g} ({h} xs) [x]"""
    scale = f"""
        def {k} : List Nat → List Nat
          | [] => []
          | x :: xs => ({c} * x + {a}) :: {k} xs"""
    yield Shape(1, [weight], f"{f} [{c}, {b}, 1] = {a * (c + b + 1) + 3 * b}", "decide")
    yield Shape(
        2,
        [weight, join],
        f"∀ xs ys : List Nat, {f} ({g} xs ys) = {f} xs + {f} ys",
        f"intro xs ys\ninduction xs <;> simp [{f}, {g}] <;> omega",
    )
    yield Shape(
        2, [scale], f"∀ xs : List Nat, ({k} xs).length = xs.length", f"intro xs\ninduction xs <;> simp [{k}, *]"
    )
    yield Shape(
        3,
        [weight, join, backwards],
        f"∀ xs : List Nat, {f} ({h} xs) = {f} xs",
        f"""
        have joined : ∀ xs ys, {f} ({g} xs ys) = {f} xs + {f} ys := by
          intro xs ys
          induction xs <;> simp [{f}, {g}] <;> omega
        intro xs
        induction xs <;> simp [{f}, {h}, joined] <;> omega""",
    )
    yield Shape(
        4,
        [join, backwards, scale],
        f"∀ xs : List Nat, {h} ({k} ({h} xs)) = {k} xs",
        f"""
        have scaled : ∀ xs ys, {k} ({g} xs ys) = {g} ({k} xs) ({k} ys) := by
          intro xs ys
          induction xs <;> simp [{g}, {k}, *]
        have last : ∀ xs x, {h} ({g} xs [x]) = x :: {h} xs := by
          intro xs x
          induction xs <;> simp [{g}, {h}, *]
        intro xs
        induction xs <;> simp [{h}, {k}, *]""",
    )
