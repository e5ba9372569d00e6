"""`dict`, `Counter`, `OrderedDict` and `defaultdict`. In Lean, a dict is its items in Python's order."""

import ast
import collections
import decimal
import enum
import sys
from collections.abc import Iterator
from typing import Any, TypeGuard

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import function, method
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    NONE,
    CounterType,
    DefaultDictType,
    DictType,
    OrderedDictType,
    Type,
    counter_of,
    dict_of,
    iterator_of,
    list_of,
    optional,
    tuple_of,
)
from pytest_code2lean.library.containers import Collection, sized
from pytest_code2lean.library.families import Strategy, family
from pytest_code2lean.library.table import COMPARABLE, KEY, Guards, T, mutator, row

GET, GET_OR, POP_OR, UPDATE = method("get", 1), method("get", 2), method("pop", 2), method("update", 1)
VIEWS = KEYS_OF, VALUES_OF, ITEMS_OF = method("keys", 0), method("values", 0), method("items", 0)
POP_ITEM = method("popitem", 0)
#: The classes that can make the values of a `defaultdict`.
FACTORIES = (int, bool, float, str, list, set, dict)
_OTHER_FACTORIES = (decimal.Decimal, collections.deque, collections.Counter, collections.OrderedDict)
#: What its subclasses all do as a dict does.
_AS_A_DICT = (
    *(ops.LEN, ops.BOOL, ops.IN, ops.ITER, ops.DICT, GET, GET_OR, KEYS_OF, VALUES_OF, ITEMS_OF),
    *(ops.SET_ITEM, ops.POP, POP_OR, ops.SET_DEFAULT, ops.CLEAR, ops.COUNTER, POP_ITEM),
)


def is_factory(value: object) -> TypeGuard[type]:
    """Whether a `defaultdict` of it may have a model: it is one of Python's containers, or a class of the user's."""
    if not isinstance(value, type):
        return False
    is_users = value.__module__.partition(".")[0] not in sys.stdlib_module_names and not issubclass(value, enum.Enum)
    return is_users or value in (*FACTORIES, *_OTHER_FACTORIES)


class Dicts(Collection[Type], of=DictType, annotations=[dict]):
    arity = 2
    plain = dict

    def strategy(self) -> Strategy:
        return "dictionaries", *(family(inner).strategy() for inner in self.type.args)

    @property
    def item_type(self) -> Type:
        return tuple_of(*self.type.args)

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        yield written("List.Nodup (Py.keys {0})", value)
        yield from super().facts(value, depth)


class Counters(Dicts, of=CounterType, annotations=[collections.Counter]):
    arity = 1

    @classmethod
    def annotated(cls, *args: Type) -> Type:
        return counter_of(*args)

    @property
    def accepted(self) -> tuple[type, ...]:
        return (dict,)

    def embodied(self, value: dict[Any, int]) -> collections.Counter[Any]:
        return collections.Counter(value)

    def shares(self, row: Row, slot: int) -> bool:
        return row.op in _AS_A_DICT


class OrderedDicts(Dicts, of=OrderedDictType, annotations=[collections.OrderedDict]):
    @property
    def accepted(self) -> tuple[type, ...]:
        return (dict,)

    def embodied(self, value: dict[Any, Any]) -> collections.OrderedDict[Any, Any]:
        return collections.OrderedDict(value)

    def shares(self, row: Row, slot: int) -> bool:
        return row.op in (*_AS_A_DICT, ops.ITEM, ops.DELETE_ITEM, ops.COPY, UPDATE)


class DefaultDicts(Dicts, of=DefaultDictType, annotations=[collections.defaultdict]):
    @classmethod
    def annotated(cls, *args: Type) -> Type:
        """An annotation does not give the factory, which is taken to be the class of the values."""
        factory = args[1].cls or next(iter(family(args[1]).classes), None)
        if factory is None or not is_factory(factory):
            raise Refusal(f"a defaultdict of {args[1]} has no model", "use a dict, with `get` or `setdefault`")
        return DefaultDictType(args, factory)

    @property
    def accepted(self) -> tuple[type, ...]:
        return (dict,)

    def embodied(self, value: dict[Any, Any]) -> collections.defaultdict[Any, Any]:
        assert isinstance(self.type, DefaultDictType)
        return collections.defaultdict(self.type.factory, value)

    def shares(self, row: Row, slot: int) -> bool:
        return row.op in (*_AS_A_DICT, ops.ITEM, ops.DELETE_ITEM, ops.EQUAL, ops.UNEQUAL)


_DICT, _KEYS, _PAIRS = dict_of(KEY, T), iterator_of(KEY), iterator_of(tuple_of(KEY, T))
_HAS_KEY: Guards = {KeyError: "Py.lookup {0} {1} ≠ none"}
_VALUE, _VALUE_OR = "Option.getD (Py.lookup {0} {1}) default", "Option.getD (Py.lookup {0} {1}) {2}"
_WITH_KEYS = "Py.dictOf (List.map (fun key' => (key', %s)) {0})"

sized(_DICT)
row(ops.DICT, [_DICT], _DICT, "{0}")
row(ops.DICT, [_PAIRS], _DICT, "Py.dictOf {0}", drains=True)
row(function("dict.fromkeys", 1), [_KEYS], dict_of(KEY, NONE), _WITH_KEYS % "()", drains=True)
row(function("dict.fromkeys", 2), [_KEYS, T], _DICT, _WITH_KEYS % "{1}", drains=True, repeats=True)
row(ops.COUNTER, [_KEYS], counter_of(KEY), "Py.counter {0}", drains=True)
row(ops.COPY, [_DICT], _DICT, "{0}")
row(ops.BIT_OR, [_DICT, _DICT], _DICT, "Py.update {0} {1}")
row(ops.EQUAL, [dict_of(KEY, COMPARABLE)] * 2, BOOL, "List.Perm {0} {1}")
row(ops.UNEQUAL, [dict_of(KEY, COMPARABLE)] * 2, BOOL, "¬List.Perm {0} {1}")
row(ops.IN, [KEY, _DICT], BOOL, "Py.lookup {1} {0} ≠ none")
row(ops.ITEM, [counter_of(KEY), KEY], INT, "Option.getD (Py.lookup {0} {1}) 0")
row(ops.ITEM, [_DICT, KEY], T, _VALUE, _HAS_KEY)
_JOINED = "Option.join (Py.lookup {0} {1})"
row(GET, [dict_of(KEY, optional(T)), KEY], optional(T), _JOINED, exact=True)
row(GET, [_DICT, KEY], optional(T), "Py.lookup {0} {1}")
row(GET_OR, [_DICT, KEY, T], T, _VALUE_OR)
row(ops.ITER, [_DICT], _KEYS, "Py.keys {0}")
row(KEYS_OF, [_DICT], _KEYS, "Py.keys {0}")
row(VALUES_OF, [_DICT], iterator_of(T), "Py.values {0}")
row(ITEMS_OF, [_DICT], _PAIRS, "{0}")
row(ops.POP, [_DICT, KEY], T, _VALUE, _HAS_KEY, becomes="Py.remove {0} {1}")
row(POP_OR, [dict_of(KEY, optional(T)), KEY, NONE], optional(T), _JOINED, becomes="Py.remove {0} {1}", exact=True)
row(POP_OR, [_DICT, KEY, NONE], optional(T), "Py.lookup {0} {1}", becomes="Py.remove {0} {1}")
row(POP_OR, [_DICT, KEY, T], T, _VALUE_OR, becomes="Py.remove {0} {1}")
row(ops.SET_DEFAULT, [_DICT, KEY, T], T, _VALUE_OR, becomes=f"Py.store {{0}} {{1}} ({_VALUE_OR})")
mutator(ops.SET_ITEM, [_DICT, KEY, T], "Py.store {0} {1} {2}")
mutator(ops.DELETE_ITEM, [_DICT, KEY], "Py.remove {0} {1}", _HAS_KEY)
mutator(UPDATE, [_DICT, _DICT], "Py.update {0} {1}")
mutator(ops.IN_PLACE[ast.BitOr], [_DICT, _DICT], "Py.update {0} {1}")
mutator(ops.CLEAR, [_DICT], "List.take 0 {0}")

_ORDERED, _PAIR = OrderedDictType((KEY, T)), tuple_of(KEY, T)
_NOT_EMPTY: Guards = {KeyError: "{0} ≠ []"}
_MOVED = f"({{1}}, {_VALUE})"
row(POP_ITEM, [_DICT], _PAIR, "Py.get {0} (-1)", _NOT_EMPTY, becomes="List.dropLast {0}")
row(function("collections.OrderedDict", 1), [_DICT], _ORDERED, "{0}")
row(function("collections.OrderedDict", 1), [_PAIRS], _ORDERED, "Py.dictOf {0}", drains=True)
row(ops.EQUAL, [OrderedDictType((KEY, COMPARABLE))] * 2, BOOL, "{0} = {1}")
row(ops.UNEQUAL, [OrderedDictType((KEY, COMPARABLE))] * 2, BOOL, "{0} ≠ {1}")
mutator(method("move_to_end", 1), [_ORDERED, KEY], f"Py.store (Py.remove {{0}} {{1}}) {{1}} ({_VALUE})", _HAS_KEY)
for at_end in (method("move_to_end", 2), method("move_to_end", 1, "last")):
    _moved = f"if {{2:prop}} then Py.remove {{0}} {{1}} ++ [{_MOVED}] else {_MOVED} :: Py.remove {{0}} {{1}}"
    mutator(at_end, [_ORDERED, KEY, BOOL], _moved, _HAS_KEY)
for from_end in (method("popitem", 1), method("popitem", 0, "last")):
    _first = "Py.remove {0} (Py.get (Py.keys {0}) 0)"
    row(from_end, [_ORDERED, BOOL], _PAIR, "Py.get {0} 0", _NOT_EMPTY, literals={1: (False,)}, becomes=_first)
    row(
        from_end,
        [_ORDERED, BOOL],
        _PAIR,
        "Py.get {0} (-1)",
        _NOT_EMPTY,
        literals={1: (True,)},
        becomes="List.dropLast {0}",
    )

_COUNTER, _COUNTS = counter_of(KEY), [f"Option.getD (Py.lookup {{{at}}} key') 0" for at in (0, 1)]
_EITHERS_KEYS = "Py.keys {0} ++ Py.keys {1}"
_ALIKE = f"∀ key' ∈ {_EITHERS_KEYS}, {_COUNTS[0]} = {_COUNTS[1]}"
_BY_COUNT = f"Py.sortedBy (List.map (fun key' => ({_COUNTS[0]}, (key', {_COUNTS[0]}))) (Py.keys {{0}})) true"
_RANKING = list_of(tuple_of(KEY, INT))

row(ops.COUNTER, [dict_of(KEY, INT)], _COUNTER, "{0}", exact=True)
# A key whose count is 0 is as good as missing.
row(ops.EQUAL, [_COUNTER, _COUNTER], BOOL, _ALIKE)
row(ops.UNEQUAL, [_COUNTER, _COUNTER], BOOL, f"¬({_ALIKE})")
row(method("most_common", 0), [_COUNTER], _RANKING, _BY_COUNT)
row(method("most_common", 1), [_COUNTER, INT], _RANKING, f"List.take (Int.toNat {{1}}) ({_BY_COUNT})")
row(method("total", 0), [_COUNTER], INT, "Py.sum (Py.values {0})")
mutator(ops.DELETE_ITEM, [_COUNTER, KEY], "Py.remove {0} {1}")
for op, combined in (
    (ops.ADD, "{} + {}"),
    (ops.SUBTRACT, "{} - {}"),
    (ops.BIT_AND, "min ({}) ({})"),
    (ops.BIT_OR, "max ({}) ({})"),
):
    _count = combined.format(*_COUNTS)
    _kept = f"List.filter (fun key' => decide (0 < {_count})) ({_EITHERS_KEYS})"
    row(op, [_COUNTER, _COUNTER], _COUNTER, f"Py.dictOf (List.map (fun key' => (key', {_count})) ({_kept}))")
