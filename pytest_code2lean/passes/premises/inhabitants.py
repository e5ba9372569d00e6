"""The model of an abstract container is a list, a set or a dict. A few of its inhabitants act otherwise."""

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import AbstractSetType, DictType, OptionalType, Type
from pytest_code2lean.library import family
from pytest_code2lean.library.abstract import DEVIANTS, TOTAL_MAPPINGS
from pytest_code2lean.passes.premises.places import operations


def premises(spec: FunctionSpec) -> Iterator[str]:
    abstract = [(var, part) for var in spec.model.parameters for part in var.type.parts if part.is_abstract]
    if not abstract:
        return
    nodes = ir.walk(*spec.functions, *(clause.expr for clause in spec.clauses))
    used = [(node, arg.type) for node in nodes if isinstance(node, ir.Prim) for arg in _containers(node)]
    misses = spec.observes(KeyError)
    for var, part in dict.fromkeys(abstract):
        own = [node for node, type_ in used if type_.is_abstract and type_.unviewed == part.unviewed]
        found = {cls for cls, telling in DEVIANTS.items() if any(node.op in telling for node in own)}
        found -= {dict} if isinstance(part, DictType) else set()
        if misses and any(node.op is ops.ITEM and node.row.raises for node in own):
            found.update(TOTAL_MAPPINGS)
        if names := [cls.__name__ for cls in family(part).classes if cls in found]:
            which = f"`{var.name}`" if _is_whole(var.type, part) else f"each `{part}` in `{var.name}`"
            yield f"{which} is no {' or '.join(f'`{name}`' for name in names)}"


def _containers(node: ir.Prim) -> tuple[ir.Expr, ...]:
    """The operands whose class decides what it does."""
    both = node.op in (*ops.BINARY.values(), *ops.IN_PLACE.values())
    return tuple(map(ir.bare, node.args[1:] if node.op is ops.IN else node.args[: 1 + both]))


def _is_whole(type_: Type, part: Type) -> bool:
    return part in (type_, *(type_.args if isinstance(type_, OptionalType) else ()))


def problems(spec: FunctionSpec) -> Iterator[Problem]:
    for function, line, node in operations(spec.code):
        if node.row.is_update and isinstance(node.type, AbstractSetType):
            for name in {var.name for var in ir.free(node.args[0])} & set(function.mutates):
                what = f"this changes the caller's `{name}` if it is a set, and not if it is a frozenset"
                yield Problem(function.file, line, what, "write it as in `s = s | t`, or annotate it as a `set`")
