"""`set` and `frozenset`. In Lean, a set is its members in ascending order."""

import ast
from collections import abc
from collections.abc import Iterator
from typing import Any

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import method
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    FrozenSetType,
    SetType,
    Type,
    UnorderedListType,
    UnorderedType,
    iterator_of,
    set_of,
)
from pytest_code2lean.library.containers import Collection, sized
from pytest_code2lean.library.families import Strategy, family
from pytest_code2lean.library.table import KEY, T, mutator, row


class Sets(Collection[Type], of=SetType, annotations=[set, abc.MutableSet]):
    arity = 1
    plain = set

    @property
    def accepted(self) -> tuple[type, ...]:
        return (set,)

    def strategy(self) -> Strategy:
        return "sets", family(self.item_type).strategy()

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        yield written("Py.setOf {0} = {0}", value)
        yield from super().facts(value, depth)


class FrozenSets(Sets, of=FrozenSetType, annotations=[frozenset]):
    @property
    def accepted(self) -> tuple[type, ...]:
        return set, *self.annotations

    def embodied(self, value: set[Any]) -> frozenset[Any]:
        return frozenset(value)

    def shares(self, row: Row, slot: int) -> bool:
        return row.update is None or slot > 0


_SET, _KEYS = set_of(KEY), iterator_of(KEY)
_SUBSET, _SUPERSET = "∀ member' ∈ {0}, member' ∈ {1}", "∀ member' ∈ {1}, member' ∈ {0}"
IS_DISJOINT = method("isdisjoint", 1)

sized(_SET)
row(ops.SET, [_KEYS], _SET, "Py.setOf {0}", drains=True, any_order=True)
row(ops.FROZENSET, [_KEYS], FrozenSetType((KEY,)), "Py.setOf {0}", drains=True, any_order=True)
row(ops.COPY, [_SET], _SET, "{0}")
row(ops.IN, [KEY, _SET], BOOL, "{0} ∈ {1}")
row(ops.EQUAL, [_SET, _SET], BOOL, "{0} = {1}")
row(ops.UNEQUAL, [_SET, _SET], BOOL, "{0} ≠ {1}")
for node, name, in_place, term in (
    (ast.BitOr, "union", "update", "Py.union {0} {1}"),
    (ast.BitAnd, "intersection", "intersection_update", "Py.common {0} {1}"),
    (ast.Sub, "difference", "difference_update", "Py.without {0} {1}"),
    (
        ast.BitXor,
        "symmetric_difference",
        "symmetric_difference_update",
        "Py.union (Py.without {0} {1}) (Py.without {1} {0})",
    ),
):
    row(ops.BINARY[node], [_SET, _SET], _SET, term)
    row(method(name, 1), [_SET, _KEYS], _SET, term, any_order=True)
    mutator(ops.IN_PLACE[node], [_SET, _SET], term)
    mutator(method(in_place, 1), [_SET, _KEYS], term, any_order=True)
for weak, strict, name, term in (
    (ops.AT_MOST, ops.LESS, "issubset", _SUBSET),
    (ops.AT_LEAST, ops.GREATER, "issuperset", _SUPERSET),
):
    row(weak, [_SET, _SET], BOOL, term)
    row(strict, [_SET, _SET], BOOL, f"({term}) ∧ {{0}} ≠ {{1}}")
    row(method(name, 1), [_SET, _KEYS], BOOL, term, any_order=True)
row(IS_DISJOINT, [_SET, _KEYS], BOOL, "∀ member' ∈ {0}, member' ∉ {1}", any_order=True)
mutator(method("add", 1, leaves="{0} | {{{1}}}"), [_SET, KEY], "Py.setAdd {0} {1}")
mutator(method("discard", 1), [_SET, KEY], "Py.without {0} [{1}]")
mutator(method("remove", 1), [_SET, KEY], "Py.without {0} [{1}]", {KeyError: "{1} ∈ {0}"})
mutator(ops.CLEAR, [_SET], "List.take 0 {0}")
row(ops.ITER, [_SET], UnorderedType((KEY,)), "{0}")
row(ops.LIST, [UnorderedType((T,))], UnorderedListType((T,)), "{0}")
row(ops.LEN, [UnorderedListType((T,))], INT, "Py.len {0}")
