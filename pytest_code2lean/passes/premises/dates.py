"""A `datetime` is a `date` to a type checker, and any `datetime` or `time` may have any `tzinfo`."""

from collections.abc import Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import Type, without_none
from pytest_code2lean.library.dates import fields
from pytest_code2lean.library.dates.values import DATE, DATETIME, TIME
from pytest_code2lean.library.dates.zones import AS_NAIVE, ZONED

_MOVING = (ops.UNWRAP, ops.IS_NONE, ops.BOOL, ops.LEN)
#: They do the same with a `datetime` as with its date, and with a `time` whatever its zone.
_BLIND = {
    *_MOVING,
    *map(ops.attribute, (*fields.DATE_FIELDS, *fields.TIME_FIELDS)),
    *(fields.ORDINAL, fields.WEEKDAY, fields.ISO_WEEKDAY, fields.ISO_CALENDAR),
}


def problems(spec: FunctionSpec) -> Iterator[Problem]:
    model = spec.model
    if any(DATETIME in var.type.parts for var in model.parameters) and any(ZONED in each.parts for each in spec.types):
        what = "a `datetime` argument that is read as naive meets one that has a time zone"
        yield Problem(model.file, model.line, what, "name `tzinfo` in `requires`")


def premises(spec: FunctionSpec) -> Iterator[str]:
    given = {
        type_: [var for var in spec.model.parameters if type_ in var.type.parts]
        for type_ in (DATE, TIME, DATETIME, ZONED)
    }
    if not any(given.values()):
        return
    prims = [node for node in spec.nodes if isinstance(node, ir.Prim)]

    def tells(type_: Type) -> bool:
        return any(node.op not in _BLIND and _takes(node, type_) for node in prims)

    if given[DATE] and tells(DATE):
        yield f"{_each(given[DATE], DATE)} is no `datetime`"
    if given[TIME] and tells(TIME):
        yield f"{_each(given[TIME], TIME)} is naive"
    if given[DATETIME] and any(map(_needs_naive, spec.nodes)):
        yield f"{_each(given[DATETIME], DATETIME)} is naive"
    elif given[DATETIME] and not _is_one(given[DATETIME], DATETIME):
        yield f"{_each(given[DATETIME], DATETIME)} has the same `tzinfo`, which may be None"
    if given[ZONED]:
        yield f"{_each(given[ZONED], ZONED)} is naive, or has a `timezone` as its `tzinfo`"


def _takes(node: ir.Prim, type_: Type) -> bool:
    return any(type_ in arg.type.parts for arg in node.args)


def _needs_naive(node: ir.Node) -> bool:
    """Whether it makes a naive `datetime`, which the arguments may meet, or shows that one is naive."""
    if not isinstance(node, ir.Prim):
        return isinstance(node, ir.Const) and node.type == DATETIME
    if _takes(node, DATETIME):
        return node.op in (ops.STR, fields.ISO_FORMAT, AS_NAIVE.op)
    return DATETIME in node.type.parts


def _is_one(holders: Sequence[ir.Var], type_: Type) -> bool:
    return len(holders) == 1 and without_none(holders[0].type) == type_


def _each(holders: Sequence[ir.Var], type_: Type) -> str:
    *others, last = (f"`{var.name}`" for var in holders)
    if _is_one(holders, type_):
        return last
    places = f"{', '.join(others)} and {last}" if others else last
    return f"each `{DATETIME if type_ == ZONED else type_}` in {places}"
