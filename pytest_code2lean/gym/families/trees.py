"""Binary trees: weighed, mirrored and flattened."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, h, k, name) = draw.numbers, draw.names
    tree = name.title()
    kind = f"""
        inductive {tree} where
          | tip
          | fork (l : {tree}) (v : Nat) (r : {tree})"""
    weight = f"""
        def {f} : {tree} → Nat
          | .tip => 0
          | .fork l v r => {f} l + ({a} * v + {b}) + {f} r"""
    mirror = f"""
        def {g} : {tree} → {tree}
          | .tip => .tip
          | .fork l v r => .fork ({g} r) v ({g} l)"""
    flatten = f"""
        def {h} : {tree} → List Nat → List Nat
          | .tip, acc => acc
          | .fork l v r, acc => {h} l ({a} * v :: {h} r acc)"""
    total = f"""
        def {k} : List Nat → Nat
          | [] => 0
          | x :: xs => x + {b} + {k} xs"""
    flat = f"""
        have flat : ∀ t acc, {k} ({h} t acc) = {f} t + {k} acc := by
          intro t
          induction t <;> simp [{f}, {h}, {k}, *] <;> omega"""
    yield Shape(1, [kind, weight], f"{f} (.fork (.fork .tip {c} .tip) 1 .tip) = {a * (c + 1) + 2 * b}", "decide")
    yield Shape(
        2,
        [kind, weight, mirror],
        f"∀ t : {tree}, {f} ({g} t) = {f} t",
        f"intro t\ninduction t <;> simp [{f}, {g}] <;> omega",
    )
    yield Shape(
        3,
        [kind, weight, flatten, total],
        f"∀ t : {tree}, {k} ({h} t []) = {f} t",
        f"""{flat}
        simp [flat, {k}]""",
    )
    yield Shape(
        4,
        [kind, weight, mirror, flatten, total],
        f"∀ t : {tree}, {k} ({h} ({g} t) [{c}]) = {f} t + {b + c}",
        f"""{flat}
        have mirrored : ∀ t, {f} ({g} t) = {f} t := by
          intro t
          induction t <;> simp [{f}, {g}] <;> omega
        simp [flat, mirrored, {k}]""",
    )
