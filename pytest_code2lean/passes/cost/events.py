"""The entries of a trace, as expressions of the intermediate form."""

from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir import lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import INT, Type
from pytest_code2lean.library import family, table

NUMBERS = types.list_of(INT)
#: Newest first. An event is a site, its steps, and what it reveals.
TRACE = ir.Var("trace'", types.list_of(types.tuple_of(INT, INT, NUMBERS)))
NOTE = table.unlisted(
    ops.declare("note", "note({0}, {1}, {2}, {3})"),
    (TRACE.type, INT, INT, NUMBERS),
    TRACE.type,
    "Cost.note {0} {1} {2} {3}",
)
_IN_LEAN = ops.declare("in Lean", "…")


@dataclass(frozen=True)
class Site:
    """A place that adds to the trace."""

    file: str
    line: int
    #: A sentence about it, without the full stop.
    what: str
    #: An operation with no cost entry. It is taken to reveal all of its arguments.
    unlisted: bool = False
    #: Nothing earlier in the trace says whether a call gets here. So of two events that differ, this is the cause.
    unsure: bool = False


def number(value: int) -> ir.Const:
    return ir.Const(value, INT)


def in_lean(term: lean.Term | str, type_: Type, *args: ir.Expr, op: Operation = _IN_LEAN) -> ir.Prim:
    """An operation that only the traced model has. `term` is its template."""
    given = tuple(arg.type for arg in args)
    return ir.Prim(Row(op, given, type_, template(term) if isinstance(term, str) else term), args, type_)


def note(site: int, steps: ir.Expr, revealed: list[ir.Expr]) -> ir.Assign:
    parts = [in_lean(family(each.type).integers(lean.Slot(0)), NUMBERS, each) for each in revealed]
    joined: ir.Expr = parts[0] if parts else ir.Display((), NUMBERS)
    for part in parts[1:]:
        joined = in_lean("{0} ++ {1}", NUMBERS, joined, part)
    return ir.Assign(TRACE, ir.Prim(NOTE, (TRACE, number(site), steps, joined), TRACE.type))
