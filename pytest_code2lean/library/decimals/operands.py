"""Bringing the operands of an operation on `Decimal` to the types that its rows take."""

from __future__ import annotations

import contextlib
import decimal
import functools
from collections.abc import Callable, Sequence
from decimal import Decimal

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation, attribute, declare, method
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import BOOL, DECIMAL, INT, INT_OR_DECIMAL, NONE, DecimalType, Type, optional
from pytest_code2lean.library.decimals import arithmetic, containers, mixtures, values
from pytest_code2lean.library.decimals.arithmetic import MODES, QUANTIZE, TO_DECIMAL
from pytest_code2lean.library.decimals.text import THROUGH_TEXT
from pytest_code2lean.library.fitting import after, widen
from pytest_code2lean.library.table import ROWS, Guards, unlisted

Apply = Callable[..., ir.Expr]


class DigitsType(DecimalType, written="DecimalTuple"):
    """What `as_tuple` gives. It is held as the `Decimal` itself."""


class ExponentType(DecimalType, written="int | Literal['n', 'N', 'F']"):
    """The `exponent` of that, which is a letter for a special value. It is held as the `Decimal` too."""


_DIGITS, _EXPONENT = DigitsType(), ExponentType()
_ARITHMETIC = (ops.ADD, ops.SUBTRACT, ops.MULTIPLY, ops.DIVIDE, ops.FLOOR_DIVIDE, ops.MODULO, ops.DIVMOD)
_NUMBERS = (DECIMAL, INT_OR_DECIMAL, INT, BOOL)
_IS_INT, _MIXED = "Py.Dec.Mixed.isInt {0} = true", [INT_OR_DECIMAL]
_ITSELF = declare("a number, as it is", "{0}")
_MAYBE = declare("Decimal or None", "(None if {0} is None else decimal.Decimal({0}))", module="decimal")

IS_AN_INT = unlisted(declare("is no Decimal", "isinstance({0}, int)"), _MIXED, BOOL, _IS_INT)
_AS_INT = unlisted(_ITSELF, _MIXED, INT, "Py.Dec.Mixed.toInt {0}")
_CONVERSIONS = {
    INT: arithmetic.OF_INT,
    INT_OR_DECIMAL: unlisted(TO_DECIMAL, _MIXED, DECIMAL, "Py.Dec.Mixed.toDec {0}"),
    **{
        optional(type_): unlisted(_MAYBE, [optional(type_)], optional(DECIMAL), f"Option.map Py.Dec.{name} {{0}}")
        for type_, name in ((INT, "ofInt"), (INT_OR_DECIMAL, "Mixed.toDec"))
    },
}


def _owner(value: Decimal | int) -> Decimal:
    if isinstance(value, int):
        raise AttributeError
    return value


def _exponent(value: Decimal) -> int:
    return +value.as_tuple().exponent  # type: ignore[operator]


def _has_exponent(value: Decimal, exponent: int) -> bool:
    return value.as_tuple().exponent == exponent


_HAS_METHODS: Guards = {AttributeError: f"¬{_IS_INT}"}
_OWNER = unlisted(_ITSELF, _MIXED, DECIMAL, "Py.Dec.Mixed.toDec {0}", _HAS_METHODS, meaning=_owner)
_READINGS: dict[tuple[Operation, Type], Row] = {
    (row.op, row.params[0]): row
    for row in (
        unlisted(method("as_tuple", 0), [DECIMAL], _DIGITS, "{0}", meaning=Decimal),
        unlisted(attribute("exponent"), [_DIGITS], _EXPONENT, "{0}", meaning=Decimal),
        unlisted(attribute("sign"), [_DIGITS], INT, "Py.ofBool (Py.Dec.negative {0})", meaning=Decimal.is_signed),
    )
}
_IS_FINITE = "Py.Dec.kind {0} = 0"
_EXPONENT_IS = unlisted(
    ops.EQUAL, [_EXPONENT, INT], BOOL, f"{_IS_FINITE} ∧ Py.Dec.exponent {{0}} = {{1}}", meaning=_has_exponent
)
_AS_EXPONENT = unlisted(_ITSELF, [_EXPONENT], INT, "Py.Dec.exponent {0}", {TypeError: _IS_FINITE}, meaning=_exponent)
#: These raise TypeError on a letter, beside an int or alone.
_NEED_A_NUMBER = (*ops.ORDERINGS, ops.ADD, ops.SUBTRACT, ops.NEGATE, ops.ABS, ops.MIN, ops.MAX)


def _prim(row: Row, *args: ir.Expr) -> ir.Expr:
    return ir.Prim(row, args, row.result)


def as_decimal(value: ir.Expr) -> ir.Expr:
    """An int is converted exactly, as it is beside a `Decimal`. A value of any other type is left as it is."""
    if isinstance(value, ir.Const) and value.type in (INT, BOOL):
        return values.constant(Decimal(value.value))
    value = widen(value, INT) if value.type == BOOL else value
    return _prim(row, value) if (row := _CONVERSIONS.get(value.type)) else value


def on_decimals(op: Operation, args: Sequence[ir.Expr], apply: Apply) -> ir.Expr | None:
    """None where the table decides."""
    if op is not TO_DECIMAL and not any(arg.type.contains(DecimalType) for arg in args):
        return None
    kinds = [types.without_none(arg.type) for arg in args]
    if found := _folded(op, args) or _read(op, args, apply) or _converted(op, args):
        return found
    if op.is_method and args[0].type == INT_OR_DECIMAL and not hasattr(int, str(op.target)):
        return apply(op, _prim(_OWNER, args[0]), *args[1:])
    if op in (ops.EQUAL, ops.UNEQUAL, ops.IN) and not all(arg.type in _NUMBERS for arg in args):
        return None if any(map(effects.fails_lazily, args)) else containers.compared(op, *args)
    if all(kind in _NUMBERS for kind in kinds) and (found := _on_numbers(op, args, apply)):
        return found
    if op in arithmetic.TAKE_A_MODE and args[0].type == DECIMAL:
        *operands, mode = args[0], *map(as_decimal, args[1:-1]), args[-1]
        if isinstance(mode, ir.Const) and mode.value in MODES and all(each.type == DECIMAL for each in operands):
            return _prim(arithmetic.in_mode(op, mode.value), *operands, mode)
        return apply(op, *operands, mode) if operands != [*args[:-1]] else None
    if op is ops.SUM_FROM and args[1].type == DECIMAL and args[0].type.args == (INT,):
        item = ir.Var("whole'", INT)
        items = apply(ops.LIST, args[0])
        # Each addition rounds, so the order of a set would show.
        if isinstance(items.type, types.UnorderedType) or effects.fails_lazily(args[0]):
            return None
        each = ir.Map(item, widen(items, types.iterator_of(INT)), None, as_decimal(item), types.list_of(DECIMAL))
        return apply(op, each, args[1])
    return None


def _folded(op: Operation, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """`Decimal("0.01")` and `Decimal(10) ** -2` are constants."""
    given = [arg.value for arg in args if isinstance(arg, ir.Const) and not arg.type.cls]
    if len(given) == len(args) and any(row.result == DECIMAL and not row.update for row in ROWS.get(op, ())):
        with contextlib.suppress(ArithmeticError, TypeError, AttributeError), decimal.localcontext(values.CONTEXT):
            if type(result := op.compiled(len(args))(*given)) is Decimal:
                return values.constant(result)
    return None


def _converted(op: Operation, args: Sequence[ir.Expr]) -> ir.Expr | None:
    match args:
        case [ir.Prim(ops.STR, (inner,))] if op is TO_DECIMAL and inner.type in THROUGH_TEXT:
            return _prim(THROUGH_TEXT[inner.type], inner)
        case [value] if op is TO_DECIMAL and value.type == INT_OR_DECIMAL:
            return as_decimal(value)
        case [value, ir.Const(places, types.IntType())] if op is arithmetic.ROUND_TO and value.type == DECIMAL:
            if abs(places) <= values.CONTEXT.Emax:
                unit = values.constant(values.number(1, -places))
                return _prim(arithmetic.in_mode(QUANTIZE, None), value, unit, ir.Const(None, NONE))
    return None


def _read(op: Operation, args: Sequence[ir.Expr], apply: Apply) -> ir.Expr | None:
    """`as_tuple()`, and what is done with its parts."""
    if row := _READINGS.get((op, args[0].type)):
        return _prim(row, *args)
    kinds = [arg.type for arg in args]
    if kinds in ([_EXPONENT, INT], [INT, _EXPONENT]) and op in (ops.EQUAL, ops.UNEQUAL):
        same = _prim(_EXPONENT_IS, *args) if kinds[1] == INT else after(args, _prim(_EXPONENT_IS, *args[::-1]))
        return same if op is ops.EQUAL else apply(ops.NOT, same)
    if kinds in ([_EXPONENT], [_EXPONENT, INT], [INT, _EXPONENT]) and op in _NEED_A_NUMBER:
        numbers = (_prim(_AS_EXPONENT, arg) if arg.type == _EXPONENT else arg for arg in args)
        return after(args if args[1:] and effects.may_fail(args[1]) else (), apply(op, *numbers))
    return None


def _on_numbers(op: Operation, args: Sequence[ir.Expr], apply: Apply) -> ir.Expr | None:
    """Each operand is an int or a `Decimal`, or may be either."""
    converted = [*map(as_decimal, args)]
    has_a_decimal = DECIMAL in (types.without_none(arg.type) for arg in args)
    if op in ops.COMPARISONS or (op in _ARITHMETIC and has_a_decimal):
        return apply(op, *converted) if converted != [*args] else None
    if len(args) == 2 and converted != [*args] and all(each.type == DECIMAL for each in converted):
        pair = [widen(arg, INT) if arg.type == BOOL else arg for arg in args]
        if op in mixtures.OPERATIONS:
            return _prim(mixtures.row_for(op, pair[0].type, pair[1].type), *pair)
    mixed = [arg for arg in args if arg.type == INT_OR_DECIMAL]
    is_numeric = any(row.params[:1] == (DECIMAL,) for row in ROWS.get(op, ())) and not op.is_method
    if not (mixed and is_numeric and all(each.type == DECIMAL for each in converted)) or has_a_decimal:
        return None
    if op is ops.POWER and args[1] in mixed:
        return None
    are_ints = functools.reduce(functools.partial(ir.Logic, True), (_prim(IS_AN_INT, arg) for arg in mixed))
    ints = [_prim(_AS_INT, arg) if arg in mixed else arg for arg in args]
    with_decimals = apply(op, *(as_decimal(arg) if arg in mixed else arg for arg in args))
    with_ints = apply(op, *ints)
    if not (either := types.join(with_ints.type, with_decimals.type)):
        raise Refusal(f"`{op.python.format(*(f'<{arg.type}>' for arg in args))}` has no model")
    chosen = ir.Cond(are_ints, widen(with_ints, either), widen(with_decimals, either), either)
    return after(args if args[1:] and effects.may_fail(args[0]) and args[0] not in mixed else (), chosen)
