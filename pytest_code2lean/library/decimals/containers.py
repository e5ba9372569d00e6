"""Adding up, ordering and comparing values that hold a `Decimal`."""

from collections.abc import Sequence
from decimal import InvalidOperation, Overflow

from pytest_code2lean import ir
from pytest_code2lean.ir import lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import Operation, function
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.types import BOOL, DECIMAL, INT, INT_OR_DECIMAL, DecimalType, Type, iterator_of, list_of
from pytest_code2lean.library import iterables  # noqa: F401  Its rows come first, so that `sum([])` is an int.
from pytest_code2lean.library.fitting import widen
from pytest_code2lean.library.sequences import SORT, SORT_EITHER_WAY
from pytest_code2lean.library.table import Guards, T, mutator, row
from pytest_code2lean.library.tuples import product

_ITEMS, _LIST, _BY_KEY = iterator_of(DECIMAL), list_of(DECIMAL), iterator_of(types.tuple_of(DECIMAL, T))


def _traps(start: str) -> Guards:
    return {InvalidOperation: f"Py.Dec.sumTrap {{0}} {start} ≠ 1", Overflow: f"Py.Dec.sumTrap {{0}} {start} ≠ 2"}


row(ops.SUM, [_ITEMS], INT_OR_DECIMAL, "Py.Dec.total {0} 0", _traps("(Py.Dec.ofInt 0)"))
row(ops.SUM_FROM, [_ITEMS, INT], INT_OR_DECIMAL, "Py.Dec.total {0} {1}", _traps("(Py.Dec.ofInt {1})"))
row(ops.SUM_FROM, [_ITEMS, DECIMAL], DECIMAL, "Py.Dec.sum {0} {1}", _traps("{1}"))

_SORTABLE: Guards = {InvalidOperation: "Py.Dec.Sortable {0}"}
_BY_SORTABLE: Guards = {InvalidOperation: "Py.Dec.Sortable (List.map Prod.fst {0})"}
_NOT_EMPTY: Guards = {ValueError: "{0} ≠ []"}
#: 1.0 and 1.00 are equal, and keep their order.
_EITHER_WAY = "Py.sortedBy (List.zip {0} {0}) {1}"
row(ops.SORTED, [_ITEMS], _LIST, "Py.sorted {0}", _SORTABLE, drains=True)
row(function("sorted", 1, "reverse"), [_ITEMS, BOOL], _LIST, _EITHER_WAY, _SORTABLE, drains=True)
row(ops.SORTED_BY, [_BY_KEY, BOOL], list_of(T), "Py.sortedBy {0} {1}", _BY_SORTABLE, drains=True)
#: A sort that fails leaves the list in an order of its own.
_NO_FAILURE: Guards = {NotModelled: "Py.Dec.Sortable {0}"}
mutator(SORT, [_LIST], "Py.sorted {0}", _NO_FAILURE)
mutator(SORT_EITHER_WAY, [_LIST, BOOL], _EITHER_WAY, _NO_FAILURE)
for _name, _op in (("min", ops.MINIMUM), ("max", ops.MAXIMUM)):
    _best, _or_default = f"Py.{_name}imum {{0}}", function(_name, 1, "default")
    row(_op, [_ITEMS], DECIMAL, _best, {**_NOT_EMPTY, **_SORTABLE})
    row(ops.BY_KEY[_name], [_BY_KEY], T, f"Py.{_name}imumBy {{0}}", {**_NOT_EMPTY, **_BY_SORTABLE})
    for _type, _term in ((DECIMAL, _best), (types.optional(DECIMAL), f"some ({_best})")):
        row(_or_default, [_ITEMS, _type], _type, f"if {{0}} = [] then {{1}} else {_term}", _SORTABLE)


def compared(op: Operation, left: ir.Expr, right: ir.Expr) -> ir.Expr | None:
    """`==`, `!=` or `in`, where a `Decimal` is inside something.

    A container takes an item to equal itself, even a NaN. The model has no identity, so one side must have no NaN.
    """
    a, b = lean.Slot(0), lean.Slot(1)
    claim: lean.Term | None
    if op is ops.IN:
        in_order = isinstance(right.type, types.ListType | types.VarTupleType | types.TupleType)
        held = types.join_all([left.type, *right.type.args]) if in_order and not right.type.is_abstract else None
        item, sides = lean.Local("sought'"), [held, iterator_of(held)] if held else []
        claim = lean.OverItems(False, item, b, _same(item, a, held)) if held and _is_plain(held) else None
    else:
        held = types.join(left.type, right.type)
        sides = [held, held] if held else []
        claim = _same(a, b, held) if held and _is_plain(held) else None
    if not claim:
        return None
    numbers, quiet = ([_below(kind, *each) for each in zip((a, b), sides, strict=True)] for kind in (2, 3))
    if op is not ops.IN and isinstance(types.without_none(sides[0]), DecimalType):
        is_absent = written("{0} = none ∨ {1} = none", a, b)
        guard: tuple[type[BaseException], lean.Term] = InvalidOperation, lean.infix(is_absent, "∨", lean.conjoin(quiet))
    else:
        guard = NotModelled, lean.conjoin([*quiet, lean.infix(numbers[0], "∨", numbers[1])])
    used = Row(op, tuple(sides), BOOL, lean.negate(claim) if op is ops.UNEQUAL else claim, (guard,))
    return ir.Prim(used, (widen(left, sides[0]), widen(right, sides[1])), BOOL)


def _is_plain(type_: Type) -> bool:
    """Python compares it part by part, down to each `Decimal`."""
    if isinstance(type_, DecimalType) or not type_.contains(DecimalType):
        return type_ in (DECIMAL, INT_OR_DECIMAL) or not type_.lacks("equality")
    if isinstance(type_, types.RecordType):
        return "equality" not in type_.lacking and all(map(_is_plain, type_.args))
    holders = (types.ListType, types.VarTupleType, types.TupleType, types.OptionalType, types.DictType)
    return type(type_) in holders and all(map(_is_plain, type_.args))


def _number(value: lean.Term, type_: Type) -> lean.Term:
    return value if type_ == DECIMAL else lean.apply("Py.Dec.Mixed.toDec", value)


def _held(optional: lean.Term) -> lean.Term:
    return written("Option.getD {0} default", optional)


def _fields(values: Sequence[lean.Term], type_: Type) -> list[tuple[list[lean.Term], Type]]:
    return [([product(type_).field(each, at) for each in values], inner) for at, inner in enumerate(type_.args)]


def _same(a: lean.Term, b: lean.Term, type_: Type) -> lean.Term:
    if not type_.contains(DecimalType):
        return lean.infix(a, "=", b)
    if isinstance(type_, DecimalType):
        return written("Py.Dec.eq {0} {1} = true", _number(a, type_), _number(b, type_))
    if isinstance(type_, types.OptionalType):
        return written("({0} = none ↔ {1} = none) ∧ ({0} = none ∨ {2})", a, b, _same(_held(a), _held(b), type_.item))
    if isinstance(type_, types.ProductType):
        return lean.conjoin([_same(left, right, inner) for (left, right), inner in _fields([a, b], type_)])
    at = lean.Local(f"place'{len(type_.parts)}")
    if isinstance(type_, types.DictType):
        found = lean.apply("Py.lookup", b, lean.component(at, 0, 2))
        same = _same(lean.component(at, 1, 2), _held(found), type_.args[1])
        each: lean.Term = lean.OverItems(True, at, a, written("{0} ≠ none ∧ {1}", found, same))
    else:
        same = _same(lean.apply("Py.get", a, at), lean.apply("Py.get", b, at), type_.item)
        each = written("Py.AllIn 0 (Py.len {0}) {1}", a, lean.fun(lean.Parameter(at), same))
    return written("Py.len {0} = Py.len {1} ∧ {2}", a, b, each)


def _below(kind: int, value: lean.Term, type_: Type) -> lean.Term:
    """That each `Decimal` in it is of a lower kind: below 2 is no NaN, and below 3 no signalling one."""
    if not type_.contains(DecimalType):
        return lean.TRUE
    if isinstance(type_, DecimalType):
        return written(f"Py.Dec.kind {{0}} < {kind}", _number(value, type_))
    if isinstance(type_, types.OptionalType):
        return written("{0} = none ∨ {1}", value, _below(kind, _held(value), type_.item))
    if isinstance(type_, types.ProductType):
        return lean.conjoin([_below(kind, field, inner) for (field,), inner in _fields([value], type_)])
    item = lean.Local(f"held'{len(type_.parts)}")
    inner = lean.component(item, 1, 2) if isinstance(type_, types.DictType) else item
    return lean.OverItems(True, item, value, _below(kind, inner, type_.args[-1]))
