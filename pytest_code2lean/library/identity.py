"""Whether containers are one object. The model's are all distinct, so these may only narrow its domain."""

from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import BOOL, tuple_of
from pytest_code2lean.library.table import unlisted


def same(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return ir.Prim(unlisted(ops.SAME, (left.type, right.type), BOOL, "False"), (left, right), BOOL)


def apart(values: Sequence[ir.Expr]) -> ir.Expr:
    whole = ir.Display(tuple(values), tuple_of(*(value.type for value in values)))
    return ir.Prim(unlisted(ops.UNSHARED, (whole.type,), BOOL, "True"), (whole,), BOOL)
