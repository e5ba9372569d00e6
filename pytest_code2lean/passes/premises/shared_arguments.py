"""The model's arguments share no container. That matters only to a function that changes one."""

import itertools
import typing
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import (
    CollectionType,
    GenericType,
    IterableType,
    OptionalType,
    ProductType,
    Type,
    TypedDictType,
)
from pytest_code2lean.library.unions import class_of, members_of
from pytest_code2lean.passes.premises.places import Place, negated, operations, place_of


@dataclass(frozen=True)
class _Container:
    #: As far as fields lead.
    place: Place
    type: Type
    #: It stands for each item of a collection.
    many: bool


def may_stand_for(given: Type, wanted: Type) -> bool:
    """Whether one object of the first type can be passed where the second is wanted too."""
    given, wanted = types.unrolled(given), types.unrolled(wanted)
    if isinstance(wanted, IterableType | CollectionType):
        return (
            given.changes_in_place
            and not isinstance(given, ProductType)
            and (given.args or (types.INT,))[0] == wanted.item
        )
    if given.cls and wanted.cls and given.cls is not wanted.cls:
        is_open = typing.Protocol in (*given.cls.__bases__, *wanted.cls.__bases__)
        return is_open or issubclass(given.cls, wanted.cls) or issubclass(wanted.cls, given.cls)
    return types.fits(given, wanted) or types.fits(wanted, given)


def _may_be_one(a: Type, b: Type, *, widens: bool = False) -> bool:
    """Whether some object is of both types. With `widens`, they are of the items of an abstract container."""
    if may_stand_for(a, b) or isinstance(a, GenericType) or isinstance(b, GenericType):
        return True
    if isinstance(a, TypedDictType) and isinstance(b, TypedDictType):
        return bool({*a.fields} & {*b.fields})
    members = [members_of(types.without_none(each)) for each in (a, b)]
    if widens and members != [(a,), (b,)]:
        return any(_may_be_one(*pair, widens=True) for pair in itertools.product(*members))
    if not (a.args and b.args):
        return widens and any(issubclass(*pair) for pair in itertools.permutations(map(class_of, (a, b))))
    is_iterable = any(isinstance(each, IterableType | CollectionType) for each in (a, b))
    widens = widens or a.is_abstract or b.is_abstract
    is_alike = a.cls is b.cls and (type(a) is type(b) or is_iterable or (widens and a.stored_as is b.stored_as))
    return is_alike and all(_may_be_one(*pair, widens=widens) for pair in zip(a.args, b.args, strict=False))


def _containers(type_: Type, place: Place, many: bool = False) -> Iterator[_Container]:
    if type_.can_change:
        yield _Container(place, type_, many)
    for index, arg in enumerate(type_.args):
        in_collection = many or not isinstance(type_, ProductType | OptionalType)
        yield from _containers(
            arg, (*place, index) if isinstance(type_, ProductType) and not many else place, in_collection
        )


def premises(spec: FunctionSpec) -> Iterator[str]:
    model = spec.model
    containers = [each for var in model.parameters for each in _containers(var.type, (var.name,))]
    changed = {node.type for _, _, node in operations(f for f in spec.code if f.mutates) if node.row.is_update}
    changed |= {type_ for f in spec.code if f.mutates for type_ in _assigned_to(f)}
    changing = [a for a in containers if a.place[0] in model.mutates and any(types.fits(a.type, t) for t in changed)]
    names: set[object] = set()
    for a, b in itertools.product(containers, repeat=2):
        # Reading a generator changes it.
        matters = (a in changing and _may_be_one(a.type, b.type)) or (
            isinstance(a.type, IterableType) and a.type == b.type
        )
        in_a_tree = a in changing and isinstance(b.type, types.ItselfType) and a.type in b.type.whole().parts
        if (
            (matters or in_a_tree)
            and (a is not b or a.many)
            and not any(_separates(claim, a, b) for claim in spec.required)
        ):
            names |= {a.place[0], b.place[0]}
    if names:
        yield f"unshared({', '.join(var.name for var in model.parameters if var.name in names)})"
    yield from _views(model, containers, changing)
    constants = [node for _, _, node in operations(spec.code) if node.op is ops.SHARED]
    exposed = {
        a.place[0]: None
        for a, constant in itertools.product(changing, constants)
        if any(_may_be_one(a.type, b.type) for b in _containers(constant.type, ()))
        and not any(_keeps_from(claim, a, constant) for claim in spec.required)
    }
    yield from (f"`{name}` shares nothing with a constant or a default that the function reads" for name in exposed)


def _assigned_to(function: ir.Function) -> Iterator[Type]:
    """The types of the objects whose fields it assigns to."""
    for change in (node for node in ir.walk(function) if isinstance(node, ir.Assign)):
        for *path, _ in change.moves:
            owner = change.var.type
            for step in path:
                owner = types.without_none(types.when_bound(owner)).args[step]
            if isinstance(owner := types.without_none(owner), ProductType):
                yield owner


def _views(model: ir.Function, containers: Sequence[_Container], changing: Sequence[_Container]) -> Iterator[str]:
    """`table.values()` and `map(len, names)` follow a container of another type, and `unshared` cannot tell."""
    names: set[object] = set()
    for a, b in itertools.product(containers, repeat=2):
        both_lazy = isinstance(a.type, IterableType) and isinstance(b.type, IterableType)
        if (both_lazy or (a in changing and (a.type.is_abstract or b.type.is_abstract))) and (a is not b or a.many):
            names |= {a.place[0], b.place[0]}
    if names:
        listed = " and ".join(f"`{var.name}`" for var in model.parameters if var.name in names)
        yield f"of the containers in {listed}, none is a view of another or an iterator over it"


def _keeps_from(claim: ir.Expr, given: _Container, constant: ir.Expr) -> bool:
    test = negated(claim) or claim
    if not (isinstance(test, ir.Prim) and test.op in (ops.SAME, ops.UNSHARED) and constant in _operands(test)):
        return False
    if test.op is ops.UNSHARED:
        return any(given.place[: len(place)] == place for place in _places(test) if place)
    return given.place in _places(test) and not given.many and len(list(_containers(constant.type, ()))) == 1


def _separates(claim: ir.Expr, a: _Container, b: _Container) -> bool:
    if isinstance(claim, ir.Prim) and claim.op is ops.UNSHARED:
        return all(any(each.place[: len(place)] == place for place in _places(claim) if place) for each in (a, b))
    same = negated(claim)
    whole = not (a.many or b.many)
    return whole and isinstance(same, ir.Prim) and same.op is ops.SAME and set(_places(same)) == {a.place, b.place}


def _operands(test: ir.Prim) -> tuple[ir.Expr, ...]:
    return test.args[0].items if test.op is ops.UNSHARED and isinstance(test.args[0], ir.Display) else test.args


def _places(test: ir.Prim) -> list[Place | None]:
    """Of those that are not constants."""
    return [place_of(each) for each in _operands(test) if not _is_constant(each)]


def _is_constant(value: ir.Expr) -> bool:
    return any(isinstance(node, ir.Prim) and node.op is ops.SHARED for node in ir.walk(value)) and not ir.free(value)


def problems(spec: FunctionSpec) -> Iterator[Problem]:
    """The model says that nothing is shared, which is true only of distinct arguments, and only on entry."""
    model = spec.model
    advice = "use `==`, or rule sharing out in a lambda of `requires`, with `a is not b` or `unshared(a, b)`"
    for function, line, node in operations(spec.functions):
        if node.op in (ops.SAME, ops.UNSHARED):
            yield Problem(function.file, line, "whether two containers are one object has no model here", advice)
    for clause in spec.clauses:
        for test in (n for n in ir.walk(clause.expr) if isinstance(n, ir.Prim) and n.op in (ops.SAME, ops.UNSHARED)):
            if not (any(clause is each for each in spec.requires) and _only_rules_out(test, clause.expr, model)):
                what = f"`{clause.text}` has a model only in `requires`, to keep arguments or their fields apart"
                yield Problem(model.file, model.line, what, "use `==`, or `unshared` on whole arguments")


def _asserted(claim: ir.Expr, holds: bool = True) -> Iterator[tuple[ir.Expr, bool]]:
    """The parts under `and`, `or` and `not`, each with the value that makes the whole more true."""
    if isinstance(claim, ir.Logic):
        yield from (*_asserted(claim.left, holds), *_asserted(claim.right, holds))
    elif inner := negated(claim):
        yield from _asserted(inner, not holds)
    else:
        yield claim, holds


def _only_rules_out(test: ir.Prim, claim: ir.Expr, model: ir.Function) -> bool:
    """Admitting a shared call that would otherwise be refused would leave it outside the theorem."""
    if not any(part is test and holds == (test.op is ops.UNSHARED) for part, holds in _asserted(claim)):
        return False
    given, names = _places(test), {var.name for var in model.parameters}
    places = [place for place in given if place and place[0] in names]
    nested = any(a[: len(b)] == b for a, b in itertools.permutations(places, 2))
    # Two Nones are one object.
    both_none = test.op is ops.SAME and all(isinstance(arg.type, OptionalType) for arg in test.args)
    return bool(places) and places == given and not nested and not both_none
