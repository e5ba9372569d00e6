"""`enum.Flag`. In Lean it is a structure with a `Bool` for each bit, so claims about flags are plain logic."""

import ast
import functools
import operator
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import BOOL, INT, FlagType
from pytest_code2lean.library.table import ROWS
from pytest_code2lean.library.tuples import Structures, Text

_TRUE, _FALSE = ir.Const(True, BOOL), ir.Const(False, BOOL)
_VALUE = ops.attribute("value")


class Flags(Structures[FlagType], of=FlagType):
    @property
    def bits(self) -> list[Any]:
        return [getattr(self.type.cls, name) for name in self.type.fields]

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        cls: Any = self.type.cls
        is_named = isinstance(value, cls) and not value.value & ~sum(bit.value for bit in self.bits)
        return [bool(value & bit) for bit in self.bits] if is_named else None

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        cls: Any = self.type.cls
        return functools.reduce(operator.or_, (bit for bit, on in zip(self.bits, fields, strict=True) if on), cls(0))

    def written(self, fields: tuple[Any, ...]) -> Any:
        names = [f"{self.type.name}.{name}" for name, on in zip(self.type.fields, fields, strict=True) if on]
        return Text(" | ".join(names) or f"{self.type.name}(0)")


def flag(value: Any, type_: FlagType) -> ir.Expr:
    if (bits := Flags(type_).taken_apart(value)) is None:
        raise Refusal(f"`{value!r}` has a bit with no name", "give its class a member for each bit")
    return ir.Display(tuple(ir.Const(on, BOOL) for on in bits), type_)


def on_flags(op: Operation, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """Bit by bit. The caller evaluates the operands first, since a bit may settle the result without one of them."""
    type_ = next((arg.type for arg in args), None)
    if not isinstance(type_, FlagType) or any(arg.type != type_ for arg in args):
        return None
    first, second = _bits(args[0]), _bits(args[-1])
    pairs = list(zip(first, second, strict=True))
    if op in (ops.BIT_AND, ops.BIT_OR):
        return ir.Display(tuple(_both(op is ops.BIT_AND, a, b) for a, b in pairs), type_)
    if op is ops.BINARY[ast.BitXor]:
        return ir.Display(tuple(ir.Cond(a, _not(b), b, BOOL) for a, b in pairs), type_)
    if op is ops.INVERT:
        return ir.Display(tuple(map(_not, first)), type_)
    if op is ops.IN:
        return functools.reduce(functools.partial(_both, True), (_both(False, _not(a), b) for a, b in pairs))
    if op is ops.BOOL:
        return functools.reduce(functools.partial(_both, False), first)
    if op is _VALUE:
        add = next(row for row in ROWS[ops.ADD] if row.params == (INT, INT))
        weights = zip(first, Flags(type_).bits, strict=True)
        terms: list[ir.Expr] = [ir.Cond(on, ir.Const(bit.value, INT), ir.Const(0, INT), INT) for on, bit in weights]
        return functools.reduce(lambda a, b: ir.Prim(add, (a, b), INT), terms)
    return None


def _bits(value: ir.Expr) -> Sequence[ir.Expr]:
    if isinstance(value, ir.Display):
        return value.items
    return [ir.Field(value, at, BOOL) for at in range(len(value.type.args))]


def _both(conjunction: bool, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    for constant, other in ((left, right), (right, left)):
        if isinstance(constant, ir.Const):
            return other if constant.value == conjunction else constant
    return ir.Logic(conjunction, left, right)


def _not(value: ir.Expr) -> ir.Expr:
    if isinstance(value, ir.Const):
        return _FALSE if value.value else _TRUE
    return ir.Prim(ROWS[ops.NOT][0], (value,), BOOL)
