"""Typed bottom-up enumeration. Of the expressions that give the same values on every row, the cheapest is kept."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import BOOL, BYTES, INT, NEVER, NONE, STR, NeverType, NoneType, ProductType, Type
from pytest_code2lean.library.fractions import FRACTION
from pytest_code2lean.search.guessing.evaluation import FAILED, attempt, function_of
from pytest_code2lean.search.guessing.goal import Goal, frozen
from pytest_code2lean.search.guessing.grammar import Operation, operations
from pytest_code2lean.search.guessing.runs import Row

_SCALARS = {bool: BOOL, int: INT, str: STR, bytes: BYTES, Fraction: FRACTION, type(None): NONE}


@dataclass(frozen=True, eq=False, slots=True)
class Term:
    text: str
    type: Type
    cost: int
    #: One for each row.
    values: Sequence[Any]
    #: Whether some of the values are `FAILED`.
    partial: bool
    #: Whether it mentions no variable.
    literal: bool


class Bank:
    """The distinct expressions over some variables, grown cost by cost until `budget` of them have been evaluated."""

    def __init__(self, names: tuple[str, ...], rows: Sequence[Row], kinds: Iterable[Type], budget: int) -> None:
        self.names, self.rows = names, rows
        self._kinds = [types.without_none(kind) for kind in kinds]
        self._operations = operations(self._kinds)
        self._budget = budget
        self._grown = 0
        self._seeds: defaultdict[int, list[Term]] = defaultdict(list)
        self._terms: defaultdict[tuple[Type, int], list[Term]] = defaultdict(list)
        self._seen: set[Hashable] = set()

    def evaluate(self, text: str) -> list[Any]:
        function = function_of(text, self.names)
        return [attempt(function, row) for row in self.rows]

    def seed(self, text: str, cost: int, literal: bool = False) -> Term | None:
        """Offer a ready-made expression, before the bank is first asked for anything."""
        values = self.evaluate(text)
        type_ = type_of_all([value for value in values if value is not FAILED][:: len(values) // 24 + 1])
        if type_ is None or type_ == NEVER:
            return None
        type_ = types.without_none(type_) if type_ != NONE else NONE
        type_ = next((kind for kind in self._kinds if type_ != BOOL and _narrows(type_, kind)), type_)
        term = Term(text, type_, cost, values, any(value is FAILED for value in values), literal)
        self._seeds[cost].append(term)
        return term

    def terms(self, type_: Type, cost: int) -> list[Term]:
        while self._grown < cost:
            self._grow()
        return self._terms[type_, cost]

    def matches(self, goal: Goal, cost: int, tries: int) -> Iterator[str]:
        """Expressions of this cost that meet the goal.

        The outermost operation is tried a row at a time, which reaches much further than the bank itself does.
        """
        yield from (seed.text for seed in self._seeds[cost] if _gives(seed.type, goal) and goal.met_by(seed.values))
        (first, expected), *_ = goal.wanted
        fitting = [operation for operation in self._operations if _gives(operation.gives, goal)]
        for operation in fitting:
            function = operation.function
            for args in itertools.islice(self._arguments(operation, cost), tries // len(fitting)):
                try:
                    if function(*[arg.values[first] for arg in args]) != expected:
                        continue
                except Exception:
                    continue
                columns = [arg.values for arg in args]
                if goal.met_at(lambda row: function(*[column[row] for column in columns])) and not any(  # noqa: B023
                    arg.type == operation.gives and goal.met_by(arg.values) for arg in args
                ):
                    yield _text(operation, args)

    def _arguments(self, operation: Operation, cost: int) -> Iterator[tuple[Term, ...]]:
        for costs in _splits(cost - operation.cost, len(operation.takes)):
            if operation.commutes and costs[0] < costs[1]:
                continue
            choices = [self.terms(type_, each) for type_, each in zip(operation.takes, costs, strict=True)]
            twins = operation.commutes and costs[0] == costs[1]
            for args in (
                itertools.combinations_with_replacement(choices[0], 2) if twins else itertools.product(*choices)
            ):
                if not (args[0].literal and args[-1].literal):
                    yield args

    def _grow(self) -> None:
        self._grown = cost = self._grown + 1
        for seed in self._seeds[cost]:
            self._keep(seed)
        # Operations take turns, so that each has its share of a level that the budget cuts short.
        waiting = [(operation, self._arguments(operation, cost)) for operation in self._operations]
        while waiting and self._budget > 0:
            turn, waiting = waiting, []
            for operation, arguments in turn:
                if args := next(arguments, None):
                    waiting.append((operation, arguments))
                    self._budget -= 1
                    self._keep(_apply(operation, args, cost))

    def _keep(self, term: Term) -> None:
        key = tuple(term.values if not term.type.args else map(frozen, term.values))
        varies = len(set(key) - {FAILED}) > 1
        if (varies or term.literal or term.cost == 1) and (term.type, key) not in self._seen:
            self._seen.add((term.type, key))
            self._terms[term.type, term.cost].append(term)


def _apply(operation: Operation, args: tuple[Term, ...], cost: int) -> Term:
    function, columns = operation.function, [arg.values for arg in args]
    if not any(arg.partial for arg in args):
        try:
            return Term(_text(operation, args), operation.gives, cost, list(map(function, *columns)), False, False)
        except Exception:
            pass
    needed = 1 if operation.short_circuits else len(args)
    values = [FAILED if FAILED in row[:needed] else attempt(function, row) for row in zip(*columns, strict=True)]
    return Term(_text(operation, args), operation.gives, cost, values, FAILED in values, False)


def _text(operation: Operation, args: tuple[Term, ...]) -> str:
    return operation.template.format(*[f"({arg.text})" for arg in args])


def _splits(total: int, parts: int) -> list[tuple[int, ...]]:
    if parts == 1:
        return [(total,)] if total > 0 else []
    return [(first, *rest) for first in range(total - 1, 0, -1) for rest in _splits(total - first, parts - 1)]


def _narrows(narrow: Type, wide: Type) -> bool:
    return narrow.contains(NeverType, ProductType, NoneType) and narrow != NONE and types.fits(narrow, wide)


def _gives(type_: Type, goal: Goal) -> bool:
    return types.fits(type_, goal.type) and (type_ != BOOL or types.without_none(goal.type) == BOOL)


def type_of_all(values: Iterable[Any]) -> Type | None:
    found = list(dict.fromkeys(map(_type_of, values)))
    return None if None in found else types.join_all([type_ for type_ in found if type_])


def _type_of(value: Any) -> Type | None:
    if type(value) is tuple:
        parts = [part for item in value if (part := _type_of(item))]
        return types.tuple_of(*parts) if len(parts) == len(value) else None
    if isinstance(value, dict):
        key, item = type_of_all(value), type_of_all(value.values())
        return key and item and types.dict_of(key, item)
    if isinstance(value, list | set):
        item = type_of_all(value)
        return item and (types.list_of(item) if isinstance(value, list) else types.set_of(item))
    return _SCALARS.get(type(value))
