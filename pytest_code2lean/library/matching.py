"""Choosing the row for an operation, by the types of its arguments."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template, written
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.types import (
    NEVER,
    BytesType,
    DictType,
    ExtendedIntType,
    IteratorType,
    ListType,
    OptionalType,
    SetType,
    StrType,
    Type,
    TypeVariable,
    UnorderedType,
    VarTupleType,
)
from pytest_code2lean.library import bounded_deques, float_containers
from pytest_code2lean.library.dates.zones import ZONED
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.decimals.operands import on_decimals
from pytest_code2lean.library.enums import enum_attribute, is_mixed_in
from pytest_code2lean.library.families import family
from pytest_code2lean.library.fitting import after, fitted, widen
from pytest_code2lean.library.flags import on_flags
from pytest_code2lean.library.float_arithmetic import on_floats
from pytest_code2lean.library.infinities import finite
from pytest_code2lean.library.int_or_false import AS_A_NUMBER, INT_OR_FALSE, as_number
from pytest_code2lean.library.iterables import STRICT_ZIP
from pytest_code2lean.library.optionals import required
from pytest_code2lean.library.table import COMPARABLE, KEY, ORDERED, ROWS, T
from pytest_code2lean.library.typed_dicts import ANONYMOUS

_MAX_FOLDED_BITS = 4096


def unreachable(args: Sequence[ir.Expr]) -> ir.Expr | None:
    """If some operand can have no value, then neither has the operation."""
    for index, arg in enumerate(args):
        if arg.type == NEVER:
            return after(args[:index], arg)
    return None


def unchecked(expr: ir.Expr) -> ir.Expr:
    """An operation without its guards, for where they are known to hold."""
    return replace(expr, row=replace(expr.row, raises=())) if isinstance(expr, ir.Prim) else expr


def raising(call: ir.Expr, error: type[BaseException], unless: str) -> ir.Prim:
    """An operation with this one guard in place of its own."""
    assert isinstance(call, ir.Prim)
    return replace(call, row=replace(call.row, raises=((error, template(unless)),)))


def updated(call: ir.Prim) -> ir.Prim:
    """The new value of the first argument of an operation that changes it."""
    assert call.row.update is not None
    return ir.Prim(call.row.update, call.args, call.args[0].type)


def iterate(value: ir.Expr) -> ir.Expr:
    """The items of an iterable, as an iterator."""
    value = bounded_deques.items_in(value)
    type_ = value.type
    if isinstance(type_, IteratorType):
        return value
    if isinstance(type_, OptionalType):
        return iterate(ir.Prim(required(TypeError), (value,), type_.item))
    if isinstance(type_, StrType | SetType | DictType):
        return apply(ops.ITER, value)
    if isinstance(type_, BytesType):
        return widen(value, types.iterator_of(types.INT))
    in_order = isinstance(type_, ListType | VarTupleType | types.NeverType) or type_.is_tuple
    if in_order and (item := types.join_all(type_.args)):
        return widen(value, types.iterator_of(item))
    raise Refusal(f"iterating over {type_} has no model")


def strictly(items: ir.Expr) -> ir.Expr:
    """An iterator that is about to be read to its end: a strict `zip` in it raises, if nothing can before that."""
    if isinstance(items, ir.Prim) and items.row == STRICT_ZIP:
        return replace(items, row=replace(STRICT_ZIP, raises=((ValueError, STRICT_ZIP.raises[0][1]),)))
    if isinstance(items, ir.Map) and not any(effects.may_fail(part) for part in (items.test, items.element) if part):
        return replace(items, source=strictly(items.source))
    return items


def apply(op: Operation, *args: ir.Expr) -> ir.Expr:
    """The operation, on these arguments. Raises `Refusal` if no row of it fits."""
    if dead := unreachable(args):
        return dead
    if op in bounded_deques.READING:
        args = tuple(bounded_deques.items_in(arg) if at == (op is ops.IN) else arg for at, arg in enumerate(args))
    if with_decimals := on_decimals(op, args, apply):
        return with_decimals
    if bitwise := on_flags(op, args):
        return after(args, bitwise)
    if op in ops.ORDERINGS:
        args = tuple(enum_attribute(arg, "value") if is_mixed_in(arg.type) else arg for arg in args)
    if with_floats := on_floats(op, args) or float_containers.compared(op, args):
        return with_floats
    args = float_containers.made_alike(op, args)
    rows = float_containers.rows_for(op, args) or ROWS.get(op, [])
    for row in rows:
        if all(map(_may_fit, row.params, args)) and (found := _fit(row, args)):
            return _folded(found)
    if op.rejects_none and any(isinstance(arg.type, OptionalType) for arg in args):
        for row in rows:
            if found := _fit(_rejecting_none(row, args), args):
                return found
    if any(isinstance(arg.type, ExtendedIntType) for arg in args):
        return apply(op, *map(finite, args))
    if op in AS_A_NUMBER and any(arg.type == INT_OR_FALSE for arg in args):
        return apply(op, *map(as_number, args))
    # Only where the member is used up, as in arithmetic: where it is passed on, it stays a member.
    if any(is_mixed_in(arg.type) for arg in args) and not (op.passes_on and op is not ops.SUM_FROM):
        plain = apply(op, *(enum_attribute(arg, "value") if is_mixed_in(arg.type) else arg for arg in args))
        used = plain.row if isinstance(plain, ir.Prim) else None
        if not used or not (used.tells_bools or used.update or any(T in param.parts for param in used.params[1:])):
            return plain
    if any(row.drains and not row.update for row in rows) and (filled := [*map(_filled, args)]) != [*args]:
        return apply(op, *filled)
    if (alike := _made_alike(args)) != [*args]:
        with contextlib.suppress(Refusal):
            return apply(op, *alike)
    shown = next((f"{name}(…, key=…)" for name, each in ops.BY_KEY.items() if each is op), op.python)
    shown = shown.format(*(f"<{arg.type}>" for arg in args))
    iterates = any(isinstance(param, IteratorType) for row in rows for param in row.params)
    if iterates and op is not ops.SORTED and any(isinstance(arg.type, SetType | UnorderedType) for arg in args):
        raise Refusal(f"`{shown}` would show the order of a set", "use `sorted` on the set, with no key, first")
    abstract = any(arg.type.is_abstract for arg in args)
    raise Refusal(f"`{shown}` has no model", "make a list, set or dict of it first, or annotate it as one" * abstract)


def _made_alike(args: Sequence[ir.Expr]) -> list[ir.Expr]:
    """With each that belongs to a union or a `TypedDict` which another one holds, at that type."""
    parts = (part for arg in args for part in arg.type.parts if isinstance(part, types.UnionType | types.TypedDictType))
    for wanted in dict.fromkeys([*parts, *(ZONED for arg in args if arg.type == ZONED)]):
        found = [arg if arg.type == NEVER else fitted(arg, wanted) or arg for arg in args]
        if found != [*args] and getattr(wanted, "name", "") != ANONYMOUS:
            return found
    return [*args]


def _filled(value: ir.Expr) -> ir.Expr:
    """A list that began as `[None] * n`, for an operation that takes no None. One that is left is outside the model."""
    if type(value.type) is not ListType or not isinstance(value.type.item, OptionalType):
        return value
    item = ir.Var("filled'", value.type.item)
    each = ir.Prim(required(NotModelled), (item,), item.type.item)
    return ir.Map(item, iterate(value), None, each, types.list_of(each.type))


def _folded(call: ir.Prim) -> ir.Expr:
    """Arithmetic on literals is a literal, so that `x % (10**9 + 7)` gets the row for a known divisor."""
    values = [arg.value for arg in call.args if isinstance(arg, ir.Const)]
    one_character = call.op is ops.ORD and [len(value) for value in values] == [1]
    if call.type != types.INT or len(values) < len(call.args) or (call.row.raises and not one_character):
        return call
    value = int(call.row.run(*values))
    return ir.Const(value, types.INT) if value.bit_length() <= _MAX_FOLDED_BITS else call


def _rejecting_none(row: Row, args: Sequence[ir.Expr]) -> Row:
    """The same row, taking optional operands: like Python, it raises TypeError once all of them are evaluated."""
    # None can be looked for and looked up, and an iterable is checked by `iterate`.
    slots = [
        at
        for at, (param, arg) in enumerate(zip(row.params, args, strict=True))
        if isinstance(arg.type, OptionalType) and param not in (COMPARABLE, KEY) and not isinstance(param, IteratorType)
        if not any(isinstance(other.params[at], OptionalType) for other in ROWS[row.op])
    ]

    def present(slot: lean.Slot) -> lean.Term:
        unwrapped = "{0} = some true" if slot.mode == "prop" else "Option.getD {0} default"
        return written(unwrapped, lean.Slot(slot.index)) if slot.index in slots else slot

    params = tuple(types.optional(param) if at in slots else param for at, param in enumerate(row.params))
    raises = (
        *((TypeError, written("{0} ≠ none", lean.Slot(slot))) for slot in slots),
        *((error, lean.fill(condition, present)) for error, condition in row.raises),
    )
    if update := row.update:
        becomes = lean.fill(update.lean, present)
        becomes = lean.apply("some", becomes) if 0 in slots else becomes
        update = replace(update, params=params, result=params[0], lean=becomes, raises=raises)
    return replace(row, params=params, lean=lean.fill(row.lean, present), raises=raises, update=update)


def _may_fit(pattern: Type, arg: ir.Expr) -> bool:
    """A quick way to rule most rows out."""
    given = arg.type
    if isinstance(pattern, TypeVariable | IteratorType | OptionalType) or isinstance(given, pattern.stored_as):
        return True
    return (pattern, given) == (types.INT, types.BOOL) or given.is_tuple


def _fit(row: Row, given: Sequence[ir.Expr]) -> ir.Prim | None:
    for index, allowed in row.literals:
        literal = given[index]
        if not (isinstance(literal, ir.Const) and literal.type == row.params[index] and literal.value in allowed):
            return None
    args, bound = [], dict[Type, Type]()
    row = _viewed(row, [arg.type for arg in given])
    for position, (pattern, arg) in enumerate(zip(row.params, given, strict=True)):
        if isinstance(pattern, IteratorType):
            if not _iterates(row, arg.type):
                return None
            if isinstance(arg.type, OptionalType):
                arg = _not_none(row, arg, given[position + 1 :])
            try:
                arg = strictly(iterate(arg)) if row.drains and len(given) == 1 else iterate(arg)
            except Refusal:
                return None
        if not _bind(pattern, arg.type, bound):
            return None
        args.append(arg)
    if not all(_admits(variable, type_) for variable, type_ in bound.items()):
        return None
    wanted = [_instantiate(pattern, bound) for pattern in row.params]
    if row.any_order:
        wanted = [type(a.type)(w.args) if isinstance(w, IteratorType) else w for w, a in zip(wanted, args, strict=True)]
    if not all(types.fits(arg.type, type_) for arg, type_ in zip(args, wanted, strict=True)):
        return None
    if row.exact and args[0].type.args[-1] != wanted[0].args[-1]:
        return None
    for index, arg in enumerate(args):
        if effects.fails_lazily(arg) and not (row.drains and not any(map(matters, args[index + 1 :]))):
            raise effects.lazy_refusal()
    result = _instantiate(row.result, bound)
    # `None | None` is just `None`, which is no `Option` in Lean.
    if isinstance(row.result, OptionalType) and result == types.NONE:
        row = replace(row, lean=lean.UNIT)
    return ir.Prim(row, tuple(map(widen, args, wanted)), result)


def _viewed(row: Row, args: Sequence[Type]) -> Row:
    """The row, taking the views among these arguments where it can. What it makes of a view is that view again."""
    params, result, first = list(row.params), row.result, True
    for slot, (param, arg) in enumerate(zip(row.params, args, strict=True)):
        if type(param) is arg.stored_as:
            if arg.is_view and family(arg).shares(row, slot):
                params[slot] = replace(arg, args=param.args)
                # A function such as `dict` makes its own class.
                if first and not callable(row.op.target):
                    result = _as_view(result, family(arg).made())
            first = first and arg == types.INT
    if params == list(row.params):
        return row
    update = row.update and replace(row.update, params=tuple(params), result=params[0])
    return replace(row, params=tuple(params), result=result, update=update)


def _as_view(type_: Type, view: Type) -> Type:
    if isinstance(type_, view.stored_as):
        return replace(view, args=type_.args)
    return replace(type_, args=tuple(_as_view(arg, view) for arg in type_.args))


def _iterates(row: Row, iterable: Type) -> bool:
    """`dict` and `Counter` take a dict for its pairs and its counts, not for its keys. `Counter` takes None too."""
    if row.op is ops.COUNTER:
        return not isinstance(iterable, DictType | OptionalType)
    return row.op.target not in (dict, collections.OrderedDict) or not isinstance(
        types.without_none(iterable), DictType
    )


def _not_none(row: Row, iterable: ir.Expr, later: Sequence[ir.Expr]) -> ir.Expr:
    """Python finds that it is None once the later arguments are evaluated."""
    checked = after([iterable, *later], iterable) if any(map(matters, later)) else iterable
    return ir.Prim(required(NotModelled if row.op.iterates_late else TypeError), (checked,), iterable.type.item)


def _admits(variable: Type, type_: Type) -> bool:
    if variable in (COMPARABLE, ORDERED):
        return not type_.lacks("equality" if variable == COMPARABLE else "order")
    return not (type_.contains(IteratorType) or (variable == KEY and (type_.is_mutable or type_.lacks("hash"))))


def _bind(pattern: Type, actual: Type, bound: dict[Type, Type]) -> bool:
    """Widen the type variables in `pattern` until they cover `actual`."""
    if isinstance(pattern, TypeVariable):
        joined = types.join(bound.get(pattern, NEVER), actual)
        bound[pattern] = joined or NEVER
        return joined is not None
    if isinstance(pattern, OptionalType):
        return _bind(pattern.item, types.without_none(actual), bound)
    if isinstance(pattern, VarTupleType) and actual.is_tuple:
        return all(_bind(pattern.item, item, bound) for item in actual.args)
    alike = pattern.stored_as is actual.stored_as or (pattern.is_tuple and actual.is_tuple)
    if alike and len(pattern.args) == len(actual.args):
        return all(_bind(p, a, bound) for p, a in zip(pattern.args, actual.args, strict=True))
    return True


def _instantiate(pattern: Type, bound: dict[Type, Type]) -> Type:
    if isinstance(pattern, TypeVariable):
        return bound.get(pattern, NEVER)
    if not pattern.args:
        return pattern
    args = tuple(_instantiate(arg, bound) for arg in pattern.args)
    return types.optional(args[0]) if isinstance(pattern, OptionalType) else replace(pattern, args=args)
