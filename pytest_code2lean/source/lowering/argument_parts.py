"""Arguments of a helper that lie inside its other arguments, and results that do."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import types
from pytest_code2lean.library import widen
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.source.lowering import changes, selections
from pytest_code2lean.source.lowering.context import Callee, Keywords
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.lexical import Body
from pytest_code2lean.source.lowering.routes import located, route_to
from pytest_code2lean.source.lowering.scope import Part, Route


def inside_others(frame: Frame, body: Body, callee: Callee, values: Keywords) -> list[Part]:
    """The arguments that lie inside another, where the callee changes one of the two."""
    routes = {
        name: route
        for name, value in values.items()
        if (route := changes.whole_route(frame, changes.as_part(frame, value)))
    }
    found: dict[str, Part] = {}
    for (name, inner), (other, outer) in itertools.permutations(routes.items(), 2):
        depth = len(outer.steps)
        is_inside = inner.whole == outer.whole and inner.steps[:depth] == outer.steps != inner.steps
        if (
            is_inside
            and {name, other} & {*callee.mutates}
            and values[name].type.can_change
            and body.keeps(name)
            and body.keeps(other)
        ):
            found[name] = Part(name, Route(other, inner.steps[depth:], inner.path[depth:]))
    is_simple = not (is_for_cost() or body.parent or any(part.route.whole in found for part in found.values()))
    return list(found.values()) if is_simple else []


def taking_routes(
    frame: Frame, body: Body, parts: Sequence[Part], values: Keywords, captured: Keywords
) -> tuple[Body, dict[str, ir.Expr], dict[str, ir.Expr]]:
    """The callee is given the indexes and keys that lead to each such part, in place of the part."""
    keys, own = {}, []
    for part in parts:
        steps = list(part.route.steps)
        for at, step in enumerate(steps):
            if not isinstance(step, int):
                name = f"{part.name}'key{at}"
                keys[name], steps[at] = step, ir.Var(name, step.type)
        own.append((Part(part.name, dataclasses.replace(part.route, steps=tuple(steps))), values[part.name].type))
    left = {name: value for name, value in values.items() if all(name != part.name for part in parts)}
    return frame.program.variant(body, parts=tuple(own)), left, {**captured, **keys}


def given(frame: Frame, callee: Callee, values: Keywords, type_: types.Type | None) -> ir.Expr | None:
    """The result, as a part of the argument that holds it."""
    route = callee.gives_part
    if not (route and (outer := route_to(values[route.whole])) and outer.whole in frame.scope.variables):
        return None
    passed: dict[ir.Expr, ir.Expr] = {
        var: widen(values[var.name], var.type)
        for step in route.steps
        if not isinstance(step, int)
        for var in ir.free(step)
    }
    changed = {var.name for name in callee.mutates for var in ir.free(values[name])}
    if any(matters(value) or changed & {var.name for var in ir.free(value)} for value in passed.values()):
        return None
    steps = tuple(step if isinstance(step, int) else ir.substitute(step, passed) for step in route.steps)
    found = located(
        frame.read(outer.whole), dataclasses.replace(route, steps=steps).within(outer), type_ or types.NEVER
    )
    return found if type_ in (None, found.type) and not outer.reads & changed else None


def container(frame: Frame, finder: Callee, values: Keywords) -> ir.Expr | None:
    items = given(frame, dataclasses.replace(finder, gives_part=finder.gives_item), values, None)
    key = types.without_none(finder.returns.args[0] if finder.mutates else finder.returns)
    if not (items and type(items.type) in selections.CONTAINERS) or isinstance(items.type.args[-1], types.OptionalType):
        return None
    return items if key == (items.type.item if isinstance(items.type, types.DictType) else types.INT) else None
