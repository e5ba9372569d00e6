"""Operations whose result is an int or a `Decimal`, depending on the values that they are given."""

import functools
from decimal import Decimal

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.rows import Digits, NotModelled, Row
from pytest_code2lean.ir.types import DECIMAL, INT, INT_OR_DECIMAL, Type
from pytest_code2lean.library.table import ROWS

_SIGNS = {ops.ADD: "+", ops.SUBTRACT: "-", ops.MULTIPLY: "*"}
OPERATIONS = (*_SIGNS, ops.DIVIDE, ops.MIN, ops.MAX)
_AS_DECIMAL = {INT: "Py.Dec.ofInt {0}", DECIMAL: "{0}", INT_OR_DECIMAL: "Py.Dec.Mixed.toDec {0}"}
_AS_EITHER = {INT: "Py.Dec.Mixed.int {0}", DECIMAL: "Py.Dec.Mixed.dec {0}", INT_OR_DECIMAL: "{0}"}
_AS_INT = {INT: "{0}", INT_OR_DECIMAL: "Py.Dec.Mixed.toInt {0}"}


def _divided(top: Decimal | int, bottom: Decimal | int) -> Decimal:
    if isinstance(top, int) and isinstance(bottom, int):
        raise NotModelled if bottom else ZeroDivisionError
    return Decimal(top) / bottom


@functools.cache
def row_for(op: Operation, *params: Type) -> Row:
    """Only `min` and `max` may have an operand that is sure to be a `Decimal`. `/` of two ints is outside the model."""

    def operands(forms: dict[Type, str]) -> list[lean.Term]:
        return [written(forms[type_], lean.Slot(at)) for at, type_ in enumerate(params)]

    def converted(template: lean.Term) -> lean.Term:
        return lean.fill(template, lambda slot: operands(_AS_DECIMAL)[slot.index])

    plain = _on_two_decimals(op)
    guards = tuple((error, converted(condition)) for error, condition in plain.raises)
    if op in (ops.MIN, ops.MAX):
        first, second = operands(_AS_EITHER)
        order = _on_two_decimals(ops.GREATER if op is ops.MIN else ops.LESS)
        return Row(op, params, INT_OR_DECIMAL, lean.choice(converted(order.lean), second, first), guards)
    slots = (lean.Slot(at) for at, type_ in enumerate(params) if type_ == INT_OR_DECIMAL)
    are_ints, ints = lean.conjoin(written("Py.Dec.Mixed.isInt {0} = true", each) for each in slots), operands(_AS_INT)
    if op is ops.DIVIDE:
        own = (ZeroDivisionError, written("{0} → {1} ≠ 0", are_ints, ints[1])), (NotModelled, lean.negate(are_ints))
        return Row(op, params, DECIMAL, converted(plain.lean), (*own, *guards), meaning=_divided)
    whole = written(f"Py.Dec.Mixed.int ({{0}} {_SIGNS[op]} {{1}})", *ints)
    either = lean.choice(are_ints, whole, lean.apply("Py.Dec.Mixed.dec", converted(plain.lean)))
    guards = tuple((error, lean.infix(are_ints, "∨", condition)) for error, condition in guards)
    return Row(op, params, INT_OR_DECIMAL, either, guards, digits=Digits.GROWS_IF_REPEATED)


def _on_two_decimals(op: Operation) -> Row:
    return next(row for row in ROWS[op] if row.params == (DECIMAL, DECIMAL))
