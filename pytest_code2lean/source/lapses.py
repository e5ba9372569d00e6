"""Whether what a constructor checked, or took for granted, may be untrue of an instance that a caller holds."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pytest_code2lean.ir.types import RecordType, Type
from pytest_code2lean.source.caches import changeable
from pytest_code2lean.source.definitions import define
from pytest_code2lean.source.fields import Read, fields_of
from pytest_code2lean.source.inference import evaluated, present
from pytest_code2lean.source.lineages import Lineage, heirs_of
from pytest_code2lean.source.namespaces import globals_of
from pytest_code2lean.source.state import judge_for_class
from pytest_code2lean.source.state.syntax import parameters
from pytest_code2lean.source.stores import home_of


def checks_lapse(cls: Any, read: Read) -> bool:
    """Whether something that `__post_init__` may look at is changed after it has run."""
    method = define(cls.__post_init__).node
    receiver = next((arg.arg for arg in parameters(method)), None)
    outer = {id(node.value): node for node in ast.walk(method) if isinstance(node, ast.Attribute)}

    def path(node: ast.expr) -> list[str]:
        return [outer[id(node)].attr, *path(outer[id(node)])] if id(node) in outer else []

    uses = (node for node in ast.walk(method) if isinstance(node, ast.Name) and node.id in (receiver, "super"))
    return any(_may_change(cls, path(use), read, ()) for use in uses)


def is_ever_changed(type_: Type, read: Read) -> bool:
    """A container is taken to be, if it can."""
    return _may_change(type_.cls, (), read, ()) if isinstance(type_, RecordType) and type_.cls else type_.can_change


def _may_change(cls: type, path: Sequence[str], read: Read, inside: tuple[type, ...]) -> bool:
    """The part of an instance that these attributes lead to. What is no field may look at all of it."""
    fields = fields_of(cls, read)
    if not path or path[0] not in fields:
        return cls not in inside and any(_may_change(cls, [name], read, (*inside, cls)) for name in fields)
    field = fields[path[0]]
    if field.changes or is_changed_in_place(cls, path[0], field.type):
        return True
    rest = path[1:] if isinstance(present(field.type), RecordType) else ()
    return any(
        _may_change(part.cls, rest, read, inside)
        for part in field.type.parts
        if isinstance(part, RecordType) and part.cls
    )


def is_changed_in_place(cls: type, name: str, type_: Type) -> bool:
    """Also under another name, by a helper, or by a library's function such as `heappop`."""
    routes = [] if isinstance(present(type_), RecordType) else list(changeable(type_))
    return bool(routes) and judge_for_class(cls).changes_field(cls, name, routes)


def is_bypassed(cls: type, name: str, annotation: Any, within: Callable[[Any, object], bool]) -> bool:
    """Whether a subclass may give `__init__` a value for this field that is outside the bounds of its parameter."""
    judge = judge_for_class(cls)
    for heir in heirs_of(cls):
        for at, method, given in _passed_up(heir, name):
            place = heir.places[at]
            home = home_of(heir.loaded[place]) if place in heir.loaded else globals_of(place.source, judge)
            stored = {n.id for n in ast.walk(method) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
            same = [arg.arg for arg in parameters(method) if evaluated(arg.annotation, home) == annotation]
            same += [arg.arg for arg in (method.args.vararg, method.args.kwarg) if arg]
            if isinstance(given, ast.Constant) and within(annotation, given.value):
                continue
            if not (isinstance(given, ast.Name) and given.id in same and given.id not in stored):
                return True
    return False


def _passed_up(heir: Lineage, name: str) -> Iterator[tuple[int, Any, ast.expr]]:
    """The arguments that one `__init__` gives to another, for the parameter that the other keeps in this field."""
    for at in range(len(heir.places)):
        owner, method = heir.method("__init__", at) or (None, None)
        if owner != at or not method or not parameters(method):
            continue
        for call in (node for node in ast.walk(method) if isinstance(node, ast.Call)):
            called, start, args = heir.delegation(call, at, parameters(method)[0].arg) or ("", 0, ())
            if called == "__init__" and (above := heir.method(called, start)):
                kept = _leading_to(heir, name, above[0])
                taken = [arg.arg for arg in parameters(above[1])[1:]] + [""] * len(args)
                spread = any(isinstance(arg, ast.Starred) for arg in args)
                given = [arg for arg, to in zip(args, taken, strict=False) if spread or to in kept or not to]
                given += [each.value for each in call.keywords if each.arg in kept or each.arg not in taken]
                yield from ((at, method, a.value if isinstance(a, ast.Starred) else a) for a in given if kept)


def _leading_to(heir: Lineage, name: str, at: int) -> set[str]:
    """The variables that the `__init__` of one class keeps in a field, or hands on to be kept there."""
    _, method = heir.method("__init__", at) or (at, ast.Pass())
    found = set()
    for node in ast.walk(method):
        match node:
            case ast.Assign([ast.Attribute(_, field)], ast.Name(given)) if field == name:
                found.add(given)
    above = Lineage(heir.places[at:], heir.loaded)
    return found | {ast.unparse(given) for owner, _, given in (_passed_up(above, name) if at else ()) if not owner}
