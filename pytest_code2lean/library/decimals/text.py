"""A `Decimal` to and from text."""

import functools
import re
from decimal import InvalidOperation

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.rows import Digits, NotModelled, Row
from pytest_code2lean.ir.types import DECIMAL, INT, STR
from pytest_code2lean.library.decimals.arithmetic import TO_DECIMAL
from pytest_code2lean.library.table import Guards, row, unlisted

_READABLE: Guards = {NotModelled: "Py.Dec.readable {0} = true", InvalidOperation: "Py.Dec.parse {0} ≠ none"}
row(TO_DECIMAL, [STR], DECIMAL, "Option.getD (Py.Dec.parse {0}) default", _READABLE)
row(ops.STR, [DECIMAL], STR, "Py.Dec.str {0}")

_THROUGH_TEXT = ops.declare("Decimal through text", "decimal.Decimal(str({0}))", module="decimal")
#: By the type of `x` in `Decimal(str(x))`.
THROUGH_TEXT = {
    INT: unlisted(_THROUGH_TEXT, [INT], DECIMAL, "Py.Dec.ofInt {0}", tells_bools=True, digits=Digits.WRITES),
    DECIMAL: unlisted(_THROUGH_TEXT, [DECIMAL], DECIMAL, "{0}"),
}


@functools.cache
def formatting(specification: str) -> Row | None:
    """For `.2f`, `,.2f` and their like. None for any other specification."""
    if not (found := re.fullmatch(r"(,?)\.([0-9]{1,2})f", specification)):
        return None
    op = ops.declare(f"format a Decimal as {specification}", f"format({{0}}, {specification!r})")
    term = f"Py.Dec.fixed {{0}} {int(found[2])} {'true' if found[1] else 'false'}"
    return unlisted(op, [DECIMAL], STR, term, sized_by=(0,))
