"""The ways out of a block of code."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pytest_code2lean.search.guessing.syntax import UNKNOWN, choice

Values = dict[str, ast.expr]

NEXT_PASS, BREAK = ast.Name("?next pass"), ast.Name("?break")
#: Put in front of the name of an exception.
RAISE = "?raise "


@dataclass(frozen=True)
class Exit:
    """A way out of a block, taken if `test` holds and no earlier one was."""

    test: ast.expr
    leaf: ast.expr
    values: Values


def chain(exits: Sequence[Exit], value_of: Callable[[Exit], ast.expr]) -> ast.expr:
    tree: ast.expr = value_of(exits[-1]) if exits else UNKNOWN
    for taken in reversed(exits[:-1]):
        tree = choice(taken.test, value_of(taken), tree)
    return tree


def error_of(leaf: ast.expr) -> str:
    name: str = leaf.id if isinstance(leaf, ast.Name) else ""
    return name.removeprefix(RAISE) if name.startswith(RAISE) else ""
