"""Expressions: evaluated, rewritten, and compiled for a machine with one register."""

from collections.abc import Iterator

from pytest_code2lean.gym.families.draw import Draw, Shape


def tasks(draw: Draw) -> Iterator[Shape]:
    (a, b, c), (f, g, h, k, name) = draw.numbers, draw.names
    term = name.title()
    kind = f"""
        inductive {term} where
          | lit (n : Nat)
          | bump (e : {term})
          | plus (l r : {term})"""
    value = f"""
        def {f} : {term} → Nat
          | .lit n => {a} * n
          | .bump e => {f} e + {a * b}
          | .plus l r => {f} l + {f} r"""
    rewrite = f"""
        def {g} : {term} → {term}
          | .lit n => .lit n
          | .bump e => .plus (.lit {b}) ({g} e)
          | .plus l r => .plus ({g} r) ({g} l)"""
    compiler = f"""
        def {h} : {term} → List Nat
          | .lit n => [n]
          | .bump e => {b} :: {h} e
          | .plus l r => {h} l ++ {h} r"""
    machine = f"""
        def {k} : List Nat → Nat → Nat
          | [], acc => acc
          | op :: ops, acc => {k} ops (acc + {a} * op)"""
    sequence = f"""
        have sequence : ∀ p q acc, {k} (p ++ q) acc = {k} q ({k} p acc) := by
          intro p q
          induction p <;> simp [{k}, *]"""
    yield Shape(1, [kind, value], f"{f} (.plus (.bump (.lit {c})) (.lit 1)) = {a * (c + b + 1)}", "decide")
    yield Shape(
        2,
        [kind, value, rewrite],
        f"∀ e : {term}, {f} ({g} e) = {f} e",
        f"intro e\ninduction e <;> simp [{f}, {g}] <;> omega",
    )
    yield Shape(
        3,
        [kind, value, compiler, machine],
        f"∀ (e : {term}) (acc : Nat), {k} ({h} e) acc = acc + {f} e",
        f"""{sequence}
        intro e
        induction e <;> simp [{f}, {h}, {k}, *] <;> omega""",
    )
    yield Shape(
        4,
        [kind, value, rewrite, compiler, machine],
        f"∀ e : {term}, {k} ({h} ({g} e)) {c} = {c} + {f} e",
        f"""{sequence}
        have compiled : ∀ e acc, {k} ({h} e) acc = acc + {f} e := by
          intro e
          induction e <;> simp [{f}, {h}, {k}, *] <;> omega
        have rewritten : ∀ e, {f} ({g} e) = {f} e := by
          intro e
          induction e <;> simp [{f}, {g}] <;> omega
        simp [compiled, rewritten]""",
    )
