"""What an annotation leaves open: a type variable, a function, a deque's limit, a factory, and further keys."""

from collections import Counter
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import (
    DefaultDictType,
    DictType,
    FlagType,
    GenericType,
    ItselfType,
    OptionalType,
    SetType,
    Type,
    TypedDictType,
    UnionType,
)
from pytest_code2lean.library.bounded_deques import BoundedDequeType
from pytest_code2lean.library.comparing import compared_by
from pytest_code2lean.library.counts import COUNT
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.library.deques import DequeType
from pytest_code2lean.library.functions import CallableType
from pytest_code2lean.library.table import COMPARABLE, KEY, ORDERED

_WITHOUT_COSTS = (CallableType, FlagType, GenericType, ItselfType, TypedDictType, UnionType)


def premises(spec: FunctionSpec) -> Iterator[str]:
    compared = {part for type_ in _given_as(spec, COMPARABLE, KEY) for part in type_.parts}
    compared |= {part for each in spec.types if isinstance(each, SetType | DictType) for part in each.item.parts}
    ordered = {part for type_ in _given_as(spec, ORDERED) for part in type_.parts}
    hashed = {part for type_ in _given_as(spec, KEY, in_calls=False) for part in type_.parts}
    for var in spec.model.parameters:
        bounded = [each.item for each in var.type.parts if isinstance(each, BoundedDequeType)]
        for part in Counter(var.type.parts) - Counter(bounded):
            which = f"`{var.name}`" if part == var.type else f"each {part} in `{var.name}`"
            if isinstance(part, CallableType):
                yield f"{which} always returns, changes nothing, and gives equal results for equal arguments"
            elif isinstance(part, FlagType) and issubclass(part.cls or object, int):
                yield f"{which} has only bits that have a name"
            elif part == COUNT:
                yield f"{which} has a step of 1"
            elif isinstance(part, DequeType):
                yield f"{which} has no `maxlen`"
            elif isinstance(part, DefaultDictType):
                yield f"{which} is a `defaultdict({getattr(part.factory, '__name__', part.factory)})`"
            elif isinstance(part, TypedDictType) and part in compared:
                yield f"{which} has no keys but those of `{part}`"
            elif isinstance(part, ItselfType) and _may_go_round(spec, part):
                yield f"no `{part}` in `{var.name}` holds itself, directly or not"
            elif isinstance(part, GenericType):
                yield from [f"`==` on `{part}` is an equivalence, as it is not on NaN"] * (part in compared)
                yield from [f"`<` on `{part}` is a total order, and its other comparisons agree"] * (part in ordered)
                yield from [f"each `{part}` is hashable"] * (part in hashed)
                yield from [no_none(part)] * (OptionalType((part,)) in spec.types)


def _may_go_round(spec: FunctionSpec, node: ItselfType) -> bool:
    """Whether a link can be made to lead back, and the code could follow links for ever."""
    can_be_tied = any(part.can_change and not isinstance(part, ItselfType) for part in node.whole().parts)
    return can_be_tied and any(_unbounded(spec, function) for function in spec.functions)


def _unbounded(spec: FunctionSpec, function: ir.Function) -> list[ir.Loop | ir.Function]:
    """Its `while` loops, and itself if it is recursive."""
    loops = (
        node for node in ir.walk(function) if isinstance(node, ir.Loop) and not isinstance(node.control, ir.Counter)
    )
    return [*loops, *[function] * (function.name in spec.reached(function))]


def no_none(variable: Type) -> str:
    return f"no `{variable}` is None"


def _given_as(spec: FunctionSpec, *variables: Type, in_calls: bool = True) -> Iterator[Type]:
    """The types that these variables of the library's rows stand for."""
    prims = (node for node in spec.nodes if isinstance(node, ir.Prim) and (in_calls or not _is_a_call(node)))
    uses = (use for node in prims for use in compared_by(node))
    return (type_ for variable, _, type_ in uses if variable in variables)


def _is_a_call(lookup: ir.Prim) -> bool:
    """Of an unknown function, whose table is a dict in the model alone."""
    return any(
        isinstance(arg, ir.Field) and isinstance(arg.value.type, CallableType) for arg in map(ir.bare, lookup.args)
    )


def problems(spec: FunctionSpec) -> Iterator[Problem]:
    model = spec.model
    if is_for_cost() and (costless := [each for each in spec.types if isinstance(each, _WITHOUT_COSTS)]):
        yield Problem(model.file, model.line, f"the type `{costless[0]}` has no cost model")
    if not any(var.type.contains(CallableType) for var in model.parameters):
        return
    what = "whether this ends may depend on an unknown function"
    for function in spec.functions:
        for node in _unbounded(spec, function):
            if any(isinstance(part, ir.Expr) and part.type.contains(CallableType) for part in ir.walk(node)):
                yield Problem(function.file, node.line, what, "call it in a `for` loop or a comprehension")
