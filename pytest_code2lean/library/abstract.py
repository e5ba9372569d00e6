"""The abstract containers. Each is a list, a set or a dict, for the operations that its inhabitants agree on."""

import ast
from collections import ChainMap, Counter, OrderedDict, abc, defaultdict, deque
from collections.abc import Collection
from dataclasses import replace
from types import GeneratorType, MappingProxyType

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library.dicts import UPDATE, Dicts
from pytest_code2lean.library.families import Family
from pytest_code2lean.library.sequences import BISECTIONS, INDEX_FROM, SORT, SORT_EITHER_WAY, Lists
from pytest_code2lean.library.sets import IS_DISJOINT, FrozenSets
from pytest_code2lean.library.table import ROWS

#: What a `Sequence` does by position, and an `Iterable` or a `Collection` need not do.
POSITIONAL = (ops.ITEM, *ops.SLICES, ops.COUNT, ops.INDEX, ops.REVERSED, *BISECTIONS)
_KEYS_VIEW: type = type({}.keys())
_SEARCHES = (ops.IN, ops.COUNT, ops.INDEX, INDEX_FROM)
#: A `deque` may have a `maxlen`.
_GROWING = (ops.APPEND, ops.EXTEND, ops.INSERT, ops.ADD_IN_PLACE, ops.MULTIPLY, ops.IN_PLACE[ast.Mult])
_STORES = (ops.SET_ITEM, ops.SET_WHOLE, ops.SET_SLICE, ops.SET_STEPPED_SLICE, *_GROWING)
#: A `ChainMap` removes keys from its first map alone.
_REMOVALS = (ops.DELETE_ITEM, *(op for op in ROWS if op.name.startswith((".pop", ".clear"))))
_SLICING = (*ops.SLICES, ops.SET_WHOLE, ops.SET_SLICE, ops.SET_STEPPED_SLICE, ops.DELETE_SLICE)
#: For each class that is not quite like the model, the operations that show it.
DEVIANTS: dict[type, Collection[ops.Operation]] = {
    str: _SEARCHES,  # It looks for a substring.
    bytes: _SEARCHES,  # It raises for a number that is no byte.
    bytearray: (*_SEARCHES, *_STORES, *ops.COMPARISONS),
    deque: (*_SLICING, *_GROWING, SORT, SORT_EITHER_WAY, ops.POP, ops.ADD, *ops.COMPARISONS),
    dict: (ops.COUNTER, ops.DICT),  # They take its values too.
    _KEYS_VIEW: [op for op in ROWS if op.is_method and op is not IS_DISJOINT],
    OrderedDict: ops.COMPARISONS,
    ChainMap: _REMOVALS,
    Counter: (*ops.COMPARISONS, UPDATE, ops.BIT_OR, ops.IN_PLACE[ast.BitOr], ops.DELETE_ITEM),
}
#: They make up a value where a dict raises KeyError.
TOTAL_MAPPINGS = (defaultdict, Counter)


class Abstract(Family[Type]):
    @property
    def classes(self) -> tuple[type, ...]:
        """Those of the standard library whose instances a type checker accepts."""
        item = self.type.args[-1]
        known: list[type] = [list, tuple, deque, set, frozenset, dict, defaultdict, OrderedDict, MappingProxyType]
        known += [ChainMap, GeneratorType, _KEYS_VIEW, *([str] if item == types.STR else [])]
        known += [range, bytes, bytearray, Counter] if item == types.INT else []
        return tuple(cls for cls in known if issubclass(cls, self.annotations))

    def shares(self, row: Row, slot: int) -> bool:
        return True


class MutableSequences(Abstract, Lists, of=types.MutableSequenceType, annotations=[abc.MutableSequence]): ...


class Sequences(Abstract, Lists, of=types.SequenceType, annotations=[abc.Sequence]):
    def shares(self, row: Row, slot: int) -> bool:
        return row.op in (ops.LEN, ops.BOOL, ops.IN, *POSITIONAL)


class Collections(Sequences, of=types.CollectionType, annotations=[abc.Collection]):
    """A contract may index it, and so may the model's own loops. `source.lowering.one_shot` refuses code that does."""

    @property
    def accepted(self) -> tuple[type, ...]:
        """Items that have no order, or can be read only once, cannot be copied into a list."""
        return (abc.Sequence,)


class Iterables(Collections, of=types.IterableType, annotations=[abc.Iterable]): ...


class AbstractSets(Abstract, FrozenSets, of=types.AbstractSetType, annotations=[abc.Set]):
    def shares(self, row: Row, slot: int) -> bool:
        """`s |= t` changes a set and rebinds a frozenset. `passes.premises.inhabitants` refuses code that can tell."""
        return FrozenSets.shares(self, row, slot) or row.op in ops.IN_PLACE.values()


class MutableMappings(Abstract, Dicts, of=types.MutableMappingType, annotations=[abc.MutableMapping]): ...


class Mappings(Abstract, Dicts, of=types.MappingType, annotations=[abc.Mapping]):
    def shares(self, row: Row, slot: int) -> bool:
        return row.update is None or slot > 0

    def made(self) -> Type:
        return types.MutableMappingType(self.type.args)


def concrete(type_: Type) -> Type:
    """With a list, set or dict in place of each abstract container, apart from the fields of records."""
    if isinstance(type_, types.DeclaredType):
        return type_
    return replace(type_.unviewed if type_.is_abstract else type_, args=tuple(map(concrete, type_.args)))


def as_result(type_: Type) -> Type:
    """A function that promises a `Sequence` is held to a list, so that its contract can compare it with one."""
    return type_.unviewed if isinstance(type_, types.ReadOnlyListType) else type_


def as_parameter(actual: Type, annotated: Type, *, marked: bool) -> Type:
    """The type at which a function is read for an argument. Python itself ignores annotations.

    A helper that takes any `Iterable` and is given a list is read for a list. The marked function has one model.
    """
    exact = annotated if marked else concrete(annotated)
    return exact if types.fits(actual, exact) else actual
