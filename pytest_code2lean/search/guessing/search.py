"""Finding the expressions that give a wanted value for each of some rows of arguments."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import BOOL, INT, DeclaredType, OptionalType, ProductType, RecordType, SetType, Type
from pytest_code2lean.search.guessing.bank import Bank
from pytest_code2lean.search.guessing.cases import table_of_cases
from pytest_code2lean.search.guessing.evaluation import FAILED, TooLarge, attempt, function_of
from pytest_code2lean.search.guessing.goal import Goal
from pytest_code2lean.search.guessing.grammar import item_of
from pytest_code2lean.search.guessing.partial_evaluation import entries
from pytest_code2lean.search.guessing.phrasing import with_extremes, without_floors
from pytest_code2lean.search.guessing.runs import Row
from pytest_code2lean.search.guessing.symbolic_execution import Reading
from pytest_code2lean.search.guessing.syntax import (
    UNKNOWN,
    build,
    free_names,
    is_closed,
    parse,
    same,
    size,
    unused_name,
)
from pytest_code2lean.search.guessing.tidying import tidy
from pytest_code2lean.search.guessing.views import fields_in, part_of
from pytest_code2lean.source.signature import Signature

#: Row numbers, each with the value that is wanted there.
Wanted = Sequence[tuple[int, Any]]

_TERMS = 2000
_TRIES = 30_000
_MAX_COST = 7
_MAX_CONSTANTS = 10
_MAX_PARTS = 2000
_MAX_FRAGMENTS = 24
_MAX_SIZE = 200
#: How large another expression may be beside the function's own, to go before it: any, and a table of cases.
_SHORTER, _TABLE_ALLOWANCE = 0.8, 1.5


class Search:
    def __init__(self, signature: Signature, reading: Reading, rows: Sequence[Row]) -> None:
        self._names, self._rows, self._has_loop = signature.names, rows, reading.has_loop
        self._has_table = reading.has_table
        kinds = [*(parameter.type for parameter in signature.parameters), signature.returns]
        self._bank = Bank(self._names, rows, [kind for kind in kinds if not kind.contains(DeclaredType)], _TERMS)
        self._fields = fields_in(signature)
        #: Arguments on which a smaller expression has to agree with the function's own.
        self.imagined: Sequence[Row] = ()
        for parameter in signature.parameters:
            self._bank.seed(parameter.name, 1)
            if isinstance(parameter.type, RecordType):
                for at in range(len(parameter.type.fields)):
                    self._bank.seed(ast.unparse(part_of(parameter.type, at)(ast.Name(parameter.name))), 1)
        parts = [part for whole in reading.expressions for part in ast.walk(whole) if isinstance(part, ast.expr)]
        constants = dict.fromkeys(["0", "1", *(ast.unparse(part) for part in parts if _is_constant(part))])
        for text in itertools.islice(constants, _MAX_CONSTANTS):
            self._bank.seed(text, 1, literal=True)
        for text in (*_tallies(signature), *(_digits(signature) if reading.has_loop and "10" in constants else ())):
            self._bank.seed(text, 4)
        # The function's own expressions are likelier than their size suggests.
        # A field of an f-string is no expression by itself.
        whole = [part for part in parts[:_MAX_PARTS] if not isinstance(part, ast.FormattedValue)]
        closed = (tidy(part) for part in whole if 1 < size(part) < 40 and self._is_about_arguments(part))
        fragments = {ast.unparse(part): size(part) for part in closed}
        for text in sorted(fragments, key=fragments.__getitem__)[:_MAX_FRAGMENTS]:
            self._bank.seed(text, min(fragments[text], 3))

    def find(self, type_: Type, wanted: Wanted, hints: Sequence[ast.expr] = ()) -> list[ast.expr]:
        """Smallest first. The best of the hints that is right comes last, after any smaller way to say it."""
        goal = Goal.of(type_, wanted)
        hints = [*hints, *(build("set(_0)", hint) for hint in hints if isinstance(type_, SetType))]
        if not (confirmed := [right for hint in hints if (right := self.confirmed(hint, wanted))]):
            return self._enumerated(goal, _MAX_SIZE, UNKNOWN)[:2] or self._by_parts(goal)
        right = min(confirmed, key=_effort)
        others = self._enumerated(goal, size(right), right) or self._by_parts(goal)
        others += filter(None, (self.confirmed(each, wanted) for each in without_floors(right, self._names)))
        better = [other for other in others if self._improves(other, right)]
        if (shorter := self.confirmed(with_extremes(right), wanted)) and size(shorter) < size(right):
            better.append(shorter)
        better.sort(key=size)
        # A table says what each range comes to, which a walk over brackets leaves to be worked out.
        table = self.confirmed(table_of_cases(confirmed[0]) or UNKNOWN, wanted)
        if table and size(table) < _effort(right) * (_TABLE_ALLOWANCE if self._has_table else _SHORTER):
            better.insert(0 if self._has_table else len(better), table)
        return [*[other for other in better if not same(other, right)][:1], right]

    def confirmed(self, hint: ast.expr, wanted: Wanted) -> ast.expr | None:
        hint = tidy(hint)
        is_fit = size(hint) <= _MAX_SIZE and is_closed(hint, self._names, self._fields)
        return hint if is_fit and self._meets(hint, wanted) else None

    def _improves(self, other: ast.expr, hint: ast.expr) -> bool:
        # Without a loop, code does no more than its own operators say: a match that needs a new one is a fluke.
        if size(other) > _SHORTER * size(hint) or not (self._has_loop or _nonlinear(other) <= _nonlinear(hint)):
            return False
        ours, theirs = (function_of(ast.unparse(node), self._names) for node in (other, hint))
        pairs = ((attempt(ours, row), attempt(theirs, row)) for row in self.imagined)
        return all(a is FAILED or b is FAILED or a == b for a, b in pairs)

    def _enumerated(self, goal: Goal, below: int, known: ast.expr) -> list[ast.expr]:
        """Those of the lowest cost that has any, other than the one that is known."""
        for cost in filter(goal.supports, range(1, min(_MAX_COST + 1, below))):
            matches = map(parse, itertools.islice(self._bank.matches(goal, cost, _TRIES), 8))
            if found := [match for match in matches if not same(match, known) and self._meets(match, goal.wanted)]:
                return sorted({ast.unparse(match): match for match in found}.values(), key=size)
        return []

    def _by_parts(self, goal: Goal) -> list[ast.expr]:
        """A tuple is found an item at a time, and an optional value apart from when it is None."""
        if goal.type.contains(DeclaredType):
            return []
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
        is_own = is_closed(node, self._names, self._fields) and not free_names(node).isdisjoint(self._names)
        return whole and not sliced and is_own


def _effort(node: ast.expr) -> int:
    """Of reading it. A loop over a table takes more than its size says: the reader has to run it."""
    clauses = [part for part in ast.walk(node) if isinstance(part, ast.comprehension)]
    return size(node) * (3 if any(entries(clause.iter) and size(clause.iter) > 3 for clause in clauses) else 1)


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


def _digits(signature: Signature) -> Iterator[str]:
    digit = unused_name(signature.names, ["digit", "d"])
    for name in (parameter.name for parameter in signature.parameters if parameter.type == INT):
        for text in (f"str({name})", f"str(abs({name}))"):
            each = f"int({digit}) for {digit} in {text}"
            yield from (f"sum({each})", f"[{each}]", f"len({text})", f"int({text}[::-1])")
