"""The keys of a dict, which act as a set beside another."""

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import FrozenSetType, SetType
from pytest_code2lean.library.dicts import KEYS_OF
from pytest_code2lean.library.matching import apply


def as_sets(left: ir.Expr, right: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    """The operands of an operator. What it makes of keys is a `set`, even beside a frozenset."""
    keys = [isinstance(side, ir.Prim) and side.op is KEYS_OF for side in (left, right)]
    sets = [type(side.type) in (SetType, FrozenSetType) for side in (left, right)]
    if any(keys) and sum(keys) + sum(sets) == 2:
        return apply(ops.SET, left), apply(ops.SET, right)
    return left, right
