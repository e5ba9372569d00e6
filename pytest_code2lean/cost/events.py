"""The entries of a trace, as expressions of the intermediate form."""

from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.emit import names, terms
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import INT, Type
from pytest_code2lean.library import Primitive

NUMBERS = types.list_of(INT)
#: Newest first. An event is a site, its steps, and what it reveals.
TRACE = ir.Var("trace'", types.list_of(types.tuple_of(INT, INT, NUMBERS)))
NOTE = Primitive("note", (TRACE.type, INT, INT, NUMBERS), TRACE.type, "Cost.note {0} {1} {2} {3}")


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


def lean(template: str, type_: Type, *args: ir.Expr) -> ir.Prim:
    """An operation that only the traced model has."""
    return ir.Prim(Primitive("lean", tuple(arg.type for arg in args), type_, template), args, type_)


def note(site: int, steps: ir.Expr, revealed: list[ir.Expr]) -> ir.Assign:
    parts = [lean(_flat("{0}", each.type), NUMBERS, each) for each in revealed]
    joined: ir.Expr = parts[0] if parts else ir.Display((), NUMBERS)
    for part in parts[1:]:
        joined = lean("{0} ++ {1}", NUMBERS, joined, part)
    return ir.Assign(TRACE, ir.Prim(NOTE, (TRACE, number(site), steps, joined), TRACE.type))


def _flat(text: str, type_: Type, depth: int = 0) -> str:
    """A value as a list of integers, from which it could be read back."""
    match type_.kind:
        case "int":
            return f"[({text} : Int)]"
        case "bool":
            return f"[Py.ofBool {text}]"
        case "tuple" if type_.args:
            parts = (_flat(terms.field(f"({text})", type_, at), part, depth) for at, part in enumerate(type_.args))
            return f"({' ++ '.join(parts)})"
        case "tuple" | "none" | "never":
            return "([] : List Int)"
    inner = types.tuple_of(*type_.args) if type_.kind == "dict" else type_.item if type_.args else INT
    items, item = f"(Option.toList {text})" if type_.kind in ("optional", "unbound") else text, f"part'{depth}"
    each = f"fun ({item} : {names.lean_type(inner)}) => {_flat(item, inner, depth + 1)}"
    return f"(Py.len {items} :: List.flatMap ({each}) {items})"
