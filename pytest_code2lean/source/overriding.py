"""For each thing done with an instance: why one of another class might do it differently, if one might."""

from __future__ import annotations

import ast
import dataclasses
import inspect
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import OptionalType
from pytest_code2lean.source import records, subclasses
from pytest_code2lean.source.annotations import read_fields, read_outline
from pytest_code2lean.source.bounds import read_bounds, within
from pytest_code2lean.source.defaults import is_of
from pytest_code2lean.source.definitions import define, is_python
from pytest_code2lean.source.inference import widened
from pytest_code2lean.source.lineages import Lineage, heirs_of
from pytest_code2lean.source.subclasses import descendants

#: In place of a member's name: the class itself is called.
CALL = "call of"
_IMPLEMENT = "name a class that implements it in `types=`"


def _named(subclass: type, cls: type) -> str:
    where = "" if subclass.__module__ == cls.__module__ else f" (in `{subclass.__module__}`)"
    return f"the subclass `{subclass.__name__}`{where} of `{cls.__name__}`"


def _written(heir: Lineage, cls: type) -> str:
    source = heir.places[0].source
    where = (
        "" if source is next(p for p in heir.places if p not in heir.added).source else f" (in `{source.path.name}`)"
    )
    return f"the subclass `{heir.name}`{where} of `{cls.__name__}`"


def _unloaded(cls: type) -> list[Lineage]:
    return [heir for heir in heirs_of(cls) if not heir.is_loaded]


def reached(cls: type, name: str) -> list[str]:
    """If the member is a class method, all that it gets from `cls`."""
    member = inspect.getattr_static(cls, name, None)
    return list(through_class(cls, member)) if isinstance(member, classmethod) and is_python(member) else []


def through_class(cls: type, method: Any) -> dict[str, int]:
    """The members that a class method gets from `cls`, directly or not, each with the line of it that leads there."""
    found: dict[str, int] = {}
    pending = [(method, 0)]
    for function, outer in pending:
        node = define(function).node
        receiver = next((arg.arg for arg in (*node.args.posonlyargs, *node.args.args)), "")
        for part in ast.walk(node):
            match part:
                case ast.Call(ast.Name(owner)) if owner == receiver:
                    found.setdefault(CALL, outer or part.lineno)
                case ast.Attribute(ast.Name(owner), name) if owner == receiver and name not in found:
                    found[name] = outer or part.lineno
                    member = inspect.getattr_static(cls, name, None)
                    pending += [(member, found[name])] if isinstance(member, classmethod) and is_python(member) else []
    return found


def in_class_member(cls: type, name: str) -> Refusal | None:
    """Read from the class, even a field is its default, by value."""
    if name == CALL:
        return in_construction(cls, copying=False)
    return in_member(cls, name, of_instance=False)


def in_member(cls: type, name: str, *, of_instance: bool = True) -> Refusal | None:
    member = inspect.getattr_static(cls, name, None)
    is_field = of_instance and name in read_fields(cls)
    for subclass in descendants(cls):
        if is_field:
            differs = _redeclares(subclass, cls, name)
        elif name == "__post_init__":
            differs = not subclasses.keeps_checks(subclass, cls)
        else:
            differs = subclasses.overrides(subclass, cls, name)
        if differs:
            return Refusal(f"{_named(subclass, cls)} overrides `{name}`")
    for heir in heirs_of(cls):
        if is_field and not records.is_named_tuple(cls) and heir.may_leave_unset(name):
            return Refusal(f"the constructor of {_written(heir, cls)} may leave `{name}` unset")
        if not heir.is_loaded and _may_override(heir, name, is_field):
            return Refusal(f"{_written(heir, cls)} overrides `{name}`")
    if is_python(member) and name != "__post_init__":
        if subclasses.is_abstract(cls):
            return Refusal(f"`{cls.__name__}` is an abstract class, so its `{name}` could be any function")
        if subclasses.is_stub(member):
            return Refusal(f"`{cls.__name__}.{name}` is left for subclasses to write, so it could be any function")
    return None


def _may_override(heir: Lineage, name: str, is_field: bool) -> bool:
    if name == "__post_init__":
        lines = (line for place in heir.added for line in place.node.body)
        methods = (line for line in lines if getattr(line, "name", "") in subclasses.PASSING)
        return not all(subclasses.passes_checks_on(method.name, method.body) for method in methods)
    return heir.defines(name) or (not is_field and heir.assigns(name))


def _redeclares(subclass: type, cls: type, name: str) -> bool:
    """Assignments in the subclass have widened the field already. Its annotation and its default have not."""
    field = read_fields(cls)[name]
    if records.is_computed(subclass, name):
        return True
    held = inspect.getattr_static(subclass, name, dataclasses.MISSING)
    if held is not inspect.getattr_static(cls, name, dataclasses.MISSING) and not inspect.ismemberdescriptor(held):
        fitting = isinstance(field.type, OptionalType) if held is None else is_of(held, field.annotation)
        if not fitting or not (held is None or within(field.annotation, held)):
            return True
    if not any(name in inspect.get_annotations(base) for base in subclasses.added_by(subclass, cls)):
        return False
    try:
        theirs = records.hints_of(subclass)[name]
        bounds = set(read_bounds(field.annotation, "value")) - set(read_bounds(theirs, "value"))
        return bool(bounds) or widened(field.type, read_outline(theirs)) != field.type
    except Refusal:
        return True


def in_construction(cls: type, *, copying: bool) -> Refusal | None:
    for subclass in descendants(cls):
        if not subclasses.constructs_alike(subclass, cls, copying=copying):
            return Refusal(f"{_named(subclass, cls)} overrides the constructor, or its `__post_init__`")
    for heir in _unloaded(cls):
        adds = any(isinstance(line, ast.AnnAssign) for place in heir.added for line in place.node.body)
        if heir.defines("__init__", "__post_init__", "__new__", "__setattr__") or (adds and not copying):
            return Refusal(f"{_written(heir, cls)} overrides the constructor, or its `__post_init__`")
    return None


def in_equality(cls: type) -> Refusal | None:
    """`==`, an ordering or a hash."""
    if records.is_named_tuple(cls):
        return None
    if doubt := next((field.doubt for field in read_fields(cls).values() if field.doubt), None):
        return doubt
    for named in (*(_named(each, cls) for each in descendants(cls)), *(_written(h, cls) for h in _unloaded(cls))):
        return Refusal(f"comparing tells {named} from a `{cls.__name__}` with the same fields")
    return None


def in_very_class(cls: type) -> Refusal | None:
    for named in (*(_named(each, cls) for each in descendants(cls)), *(_written(h, cls) for h in _unloaded(cls))):
        return Refusal(f"this tells {named} from a `{cls.__name__}`")
    return None


def in_truth(cls: type) -> Refusal | None:
    if subclasses.is_protocol(cls):
        return Refusal(f"`{cls.__name__}` is a Protocol, so a value of it could be false", "test with `is None`")
    if found := _defining(cls, ("__bool__", "__len__")):
        return Refusal(f"{found}, so a value could be false")
    return None


def in_class_test(cls: type) -> Refusal | None:
    if subclasses.is_protocol(cls):
        return Refusal(f"`{cls.__name__}` is a Protocol, so a value of it could be of any class", _IMPLEMENT)
    return None


def in_any_use(cls: type) -> Refusal | None:
    found = _defining(cls, records.intercepting(cls))
    return Refusal(found) if found else None


def in_words(cls: type, words: Iterable[str]) -> Iterator[Refusal | None]:
    """For code of which only the words are known. Any operator may be among what it uses."""
    fields = read_fields(cls)
    for word in words:
        if word in fields or (hasattr(cls, word) and not word.startswith("__")):
            yield (word in fields and fields[word].doubt) or in_member(cls, word)
    special = (name for name in records.IMPLICIT if not records.written(cls, name))
    yield Refusal(found) if (found := _defining(cls, [*special])) else None
    yield from (in_member(cls, name) for name in records.written(cls, *records.IMPLICIT))


def _defining(cls: type, names: Sequence[str]) -> str | None:
    found = [(_named(each, cls), name) for each in descendants(cls) for name in records.written(each, *names)]
    found += [(_written(heir, cls), name) for heir in _unloaded(cls) for name in names if heir.defines(name)]
    return next((f"{subclass} defines `{name}`" for subclass, name in found), None)
