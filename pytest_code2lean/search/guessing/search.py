"""Finding the expressions that give a wanted value for each of some rows of arguments."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import BOOL, INT, OptionalType, ProductType, Type
from pytest_code2lean.search.guessing.bank import Bank, Row
from pytest_code2lean.search.guessing.evaluation import TooLarge, function_of
from pytest_code2lean.search.guessing.folds import unused_name
from pytest_code2lean.search.guessing.goal import Goal
from pytest_code2lean.search.guessing.grammar import item_of
from pytest_code2lean.search.guessing.symbolic_execution import Reading
from pytest_code2lean.search.guessing.syntax import UNKNOWN, build, free_names, is_closed, parse, same, size
from pytest_code2lean.search.guessing.tidying import tidy
from pytest_code2lean.source.signature import Signature

#: Row numbers, each with the value that is wanted there.
Wanted = Sequence[tuple[int, Any]]

_TERMS = 2000
_TRIES = 30_000
_MAX_COST = 7
_MAX_CONSTANTS = 10
_MAX_PARTS = 2000
_MAX_FRAGMENTS = 24
_MAX_SIZE = 120


class Search:
    def __init__(self, signature: Signature, reading: Reading, rows: Sequence[Row]) -> None:
        self._names, self._rows, self._has_loop = signature.names, rows, reading.has_loop
        kinds = [*(parameter.type for parameter in signature.parameters), signature.returns]
        self._bank = Bank(self._names, rows, kinds, _TERMS)
        for name in self._names:
            self._bank.seed(name, 1)
        parts = [part for whole in reading.expressions for part in ast.walk(whole) if isinstance(part, ast.expr)]
        constants = dict.fromkeys(["0", "1", *(ast.unparse(part) for part in parts if _is_constant(part))])
        for text in itertools.islice(constants, _MAX_CONSTANTS):
            self._bank.seed(text, 1, literal=True)
        for text in _tallies(signature):
            self._bank.seed(text, 4)
        # The function's own expressions are likelier than their size suggests.
        # A field of an f-string is no expression by itself.
        whole = [part for part in parts[:_MAX_PARTS] if not isinstance(part, ast.FormattedValue)]
        closed = (tidy(part) for part in whole if 1 < size(part) < 40 and self._is_about_arguments(part))
        fragments = {ast.unparse(part): size(part) for part in closed}
        for text in sorted(fragments, key=fragments.__getitem__)[:_MAX_FRAGMENTS]:
            self._bank.seed(text, min(fragments[text], 3))

    def find(self, type_: Type, wanted: Wanted, hint: ast.expr = UNKNOWN) -> list[ast.expr]:
        """Smallest first. If `hint` is right it comes last, after a smaller expression if one is found."""
        goal = Goal.of(type_, wanted)
        if not (right := self.confirmed(hint, wanted)):
            return self._enumerated(goal, _MAX_SIZE, UNKNOWN)[:2] or self._by_parts(goal)
        others = self._enumerated(goal, size(right), right) or self._by_parts(goal)
        return [*[other for other in others if self._improves(other, right)][:1], right]

    def confirmed(self, hint: ast.expr, wanted: Wanted) -> ast.expr | None:
        hint = tidy(hint)
        return hint if size(hint) <= _MAX_SIZE and is_closed(hint, self._names) and self._meets(hint, wanted) else None

    def _improves(self, other: ast.expr, hint: ast.expr) -> bool:
        # Without a loop, code does no more than its own operators say: a match that needs a new one is a fluke.
        return size(other) < size(hint) and (self._has_loop or _nonlinear(other) <= _nonlinear(hint))

    def _enumerated(self, goal: Goal, below: int, known: ast.expr) -> list[ast.expr]:
        """Those of the lowest cost that has any, other than the one that is known."""
        for cost in filter(goal.supports, range(1, min(_MAX_COST + 1, below))):
            matches = map(parse, itertools.islice(self._bank.matches(goal, cost, _TRIES), 8))
            if found := [match for match in matches if not same(match, known) and self._meets(match, goal.wanted)]:
                return sorted({ast.unparse(match): match for match in found}.values(), key=size)
        return []

    def _by_parts(self, goal: Goal) -> list[ast.expr]:
        """A tuple is found an item at a time, and an optional value apart from when it is None."""
        if isinstance(goal.type, ProductType):
            template = "(" + "".join(f"_{index}, " for index in range(len(goal.type.args))) + ")"
            parts = [(part, [(row, value[at]) for row, value in goal.wanted]) for at, part in enumerate(goal.type.args)]
        elif isinstance(goal.type, OptionalType):
            template, present = "None if _0 else _1", [pair for pair in goal.wanted if pair[1] is not None]
            parts = [(BOOL, [(row, value is None) for row, value in goal.wanted]), (goal.type.item, present)]
        else:
            return []
        found = []
        for type_, wanted in parts:
            if not wanted or not (matches := self.find(type_, wanted)):
                return []
            found.append(matches[0])
        return [build(template, *found)]

    def _meets(self, node: ast.expr, wanted: Wanted) -> bool:
        """The text itself is run, since a parameter may hide a builtin that it uses."""
        function, compared = function_of(ast.unparse(node), self._names), 0
        for row, value in wanted:
            try:
                if function(*self._rows[row]) != value:
                    return False
                compared += 1
            except TooLarge:
                pass
            except Exception:
                return False
        return 2 * compared >= len(wanted)

    def _is_about_arguments(self, node: ast.expr) -> bool:
        whole = not isinstance(node, ast.Slice | ast.Starred | ast.Attribute | ast.GeneratorExp)
        sliced = isinstance(node, ast.Tuple) and any(isinstance(item, ast.Slice) for item in node.elts)
        return whole and not sliced and is_closed(node, self._names) and not free_names(node).isdisjoint(self._names)


def _nonlinear(node: ast.expr) -> set[type]:
    return {type(part.op) for part in ast.walk(node) if isinstance(part, ast.BinOp)} - {ast.Add, ast.Sub}


def _is_constant(node: ast.expr) -> bool:
    match node:
        case ast.Constant(int() | str() | bytes() as value) | ast.UnaryOp(ast.USub(), ast.Constant(int() as value)):
            return not isinstance(value, bool)
    return False


def _tallies(signature: Signature) -> Iterator[str]:
    """How many items lie on each side of another argument, and which."""
    item = unused_name(signature.names, "xyz")
    for items, bound in itertools.permutations(signature.parameters, 2):
        if item_of(types.without_none(items.type)) == bound.type == INT:
            for sign in ("<", "<=", ">", ">=", "!="):
                clause = f"for {item} in {items.name} if {item} {sign} {bound.name}"
                yield from (f"sum(1 {clause})", f"[{item} {clause}]")
