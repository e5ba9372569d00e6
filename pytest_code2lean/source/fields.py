"""What a class's fields can hold: their annotations, widened by their defaults and by every assignment to them."""

from __future__ import annotations

import ast
import dataclasses
import enum
import functools
import inspect
import math
import os
import typing
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, NEVER, STR, BoolType, DictType, Type, TypeVariable
from pytest_code2lean.library.bounded_deques import BoundedDequeType, bounded_deque_of
from pytest_code2lean.library.deques import DequeType
from pytest_code2lean.library.unions import members_of
from pytest_code2lean.source import records
from pytest_code2lean.source.assignments import Assignment, assignments
from pytest_code2lean.source.definitions import FunctionNode, define, unwrap
from pytest_code2lean.source.inference import (
    FOREIGN,
    UNKNOWN,
    UNTYPED,
    Inference,
    as_annotation,
    evaluated,
    outline,
    present,
    vouched_for,
    widened,
)
from pytest_code2lean.source.lineages import heirs_of, lineage_of
from pytest_code2lean.source.namespaces import globals_of
from pytest_code2lean.source.state import Judge, judge_for_class
from pytest_code2lean.source.state.holders import qualified
from pytest_code2lean.source.state.syntax import Place
from pytest_code2lean.source.stores import ANY, Scope, home_of, stores_in, stores_of
from pytest_code2lean.source.subclasses import descendants, own_bases

Read = Callable[[Any], Type]
_FieldType = Callable[[type, str], Type | None]
_SET_IT = "set it on every path through `__init__`, or give it a default, such as None"
_ANNOTATE = "give the value a type, as in `int(value)` or an annotated parameter, or keep it in another field"
#: A field that is annotated as a dict may be one of these throughout.
_KINDS_OF_DICT = (types.CounterType, types.DefaultDictType, types.OrderedDictType)
_EMPTY = (list, dict, set, frozenset, tuple, int, bool, str, bytes)


@dataclass(frozen=True)
class Field:
    annotation: Any
    #: With the user's classes in outline.
    type: Type
    #: The annotation is the field's own, and not that of a parameter of `__init__`.
    own: bool
    #: Whether something is assigned that the bounds of the annotation do not speak for.
    unbounded: bool = False
    #: Its defaults, and the constants that it is assigned.
    constants: tuple[Any, ...] = ()
    #: It is assigned or changed after the instance is made.
    changes: bool = False
    #: It is given another object after that.
    is_replaced: bool = False
    #: Why reading it is refused: it may hold what its type does not.
    doubt: Refusal | None = None
    #: No assignment gives it less.
    least: float = math.inf
    #: The doubt is only about what these functions assign. It falls away if they have models, which check that.
    unless: frozenset[Any] = frozenset()
    #: It has no annotation but the one that its assignments suggest.
    inferred: bool = False
    #: Only a method speaks of it. If it has no model it is left out, and is in the way only of code that reads it.
    is_dispensable: bool = False
    #: Where it is given a bool or an enum's member for an int. That is in the way only of code that can tell.
    disguise: str = ""


def fields_of(cls: type, read: Read) -> Mapping[str, Field]:
    """`read` gives an annotation's type, with classes in outline."""
    return _fields(cls, tuple(descendants(cls)), read, judge_for_class(cls))


@functools.lru_cache(maxsize=4096)
def _fields(cls: type, subclasses: tuple[type, ...], read: Read, judge: Judge) -> Mapping[str, Field]:
    fields = _declared(cls, read)

    def field_type(owner: type, name: str) -> Type | None:
        if name in fields and (owner in cls.__mro__ or owner in subclasses):
            return fields[name].type
        return _type_in(owner, name, read)

    lineage = None if records.is_named_tuple(cls) else lineage_of(cls)
    if lineage and not records.is_data(cls):
        fields |= _inferred(cls, lineage.set_by_constructor - fields.keys(), read, field_type)
    for name, value in _defaults(cls, fields):
        found = Inference({}, read, field_type).of_value(value)
        fields[name] = _with_default(fields[name], value, found, f"`{cls.__name__}.{name}`")
    for name, made in _made_by_factories(cls, Inference(home_of(cls), read, field_type)):
        fields[name] = replace(fields[name], least=-math.inf)
        made = vouched_for(fields[name].type, made)
        if made != fields[name].type and not widened(fields[name].type, made):
            what = f"the default of `{cls.__name__}.{name}` is {made}, which is not of its type, {fields[name].type}"
            fields[name] = replace(fields[name], doubt=Refusal(what, "make the two agree"))
    for name in (name for name in fields if lineage and lineage.may_leave_unset(name)):
        what = f"the constructor may leave `{cls.__name__}.{name}` unset, and then reading it raises AttributeError"
        fields[name] = replace(fields[name], doubt=Refusal(what, _SET_IT))
    if lineage and any(each.constructs_again for each in (lineage, *heirs_of(cls))):
        fields = {name: replace(field, changes=True, is_replaced=True) for name, field in fields.items()}
    for name in (name for name in fields if lineage and _is_stored_elsewhere(cls, name)):
        fields[name] = replace(fields[name], least=-math.inf)
    frozen = records.is_named_tuple(cls) or (dataclasses.is_dataclass(cls) and cls.__dataclass_params__.frozen)  # type: ignore[attr-defined]
    related = list(dict.fromkeys(base for each in (cls, *subclasses) for base in own_bases(each)))
    maker = "__post_init__" if records.is_data(cls) else "__init__"
    # One field may be assigned another, which is widened further down.
    for _ in range(len(fields) + 1):
        before = [field.type for field in fields.values()]
        near, far = _assignments(related, fields, read, field_type), _elsewhere(cls, related, fields, read, field_type)
        for file, scope, each in (*near, *far):
            store = each.store
            # On a value that may be anything, a computed name is far more likely to be another class's.
            guessed = each.owner in (UNKNOWN, UNTYPED) and store.name != ANY and not frozen
            if (each.owner.cls in related or guessed) and (store.forced or store.in_place or not frozen):
                is_later = scope.name != maker or ast.unparse(store.owner) != scope.receiver
                for name in fields.keys() if store.name == ANY else fields.keys() & {store.name}:
                    field = _assigned(fields[name], each, scope, f"`{cls.__name__}.{name}`", file, read)
                    is_replaced = field.is_replaced or (is_later and not store.in_place)
                    fields[name] = replace(field, changes=field.changes or is_later, is_replaced=is_replaced)
            elif each.owner in (UNKNOWN, UNTYPED) and not frozen and scope.owner in (c.__qualname__ for c in related):
                # As in a `classmethod` that fills in `cls()`. The types are believed, and no fact about the values.
                for name, field in fields.items():
                    fields[name] = replace(field, changes=True, is_replaced=True, unbounded=True, least=-math.inf)
        if before == [field.type for field in fields.values()]:
            break
    return fields


def _inferred(cls: type, names: Set[str], read: Read, field_type: _FieldType) -> dict[str, Field]:
    """Those that have no annotation, where the type of all that `__init__` gives them can be told."""
    found: dict[str, Type] = {name: NEVER for name in names if name.isidentifier() and name[:2] != "__"}

    def so_far(owner: type, name: str) -> Type | None:
        return found[name] if owner in cls.__mro__ and name in found else field_type(owner, name)

    # `self.log = []` gets the type of its items from a later `self.log.append(n)`.
    for _ in range(2 if found else 0):
        for _, scope, each in _assignments(own_bases(cls), found, read, so_far, UNKNOWN):
            name, type_ = each.store.name, each.type or NEVER
            is_own = name in found and each.owner.cls in cls.__mro__
            if is_own and (scope.name == "__init__" or not type_.contains(TypeVariable)):
                found[name] = types.join(found[name], type_) or found[name]
                found[name] = UNKNOWN if type_.contains(TypeVariable) else found[name]
    told = {name: as_annotation(type_) for name, type_ in sorted(found.items()) if not records.is_computed(cls, name)}
    return {
        name: Field(a, t, False, inferred=True, is_dispensable=True)
        for name, a in told.items()
        if (t := _readable(a, read))
    }


def _assignments(
    related: list[type], names: Collection[str], read: Read, field_type: _FieldType, untyped: Type = UNTYPED
) -> Iterator[tuple[str, Scope, Assignment]]:
    for home in {each.__module__: home_of(each) for each in related}.values():
        stores, inference = stores_of(home), Inference(home, read, field_type, untyped, guesses=untyped == UNKNOWN)
        classes = {each.__qualname__: each for each in related if home_of(each) is home}
        methods = [scope for name in classes for scope in stores.methods.get(name, ())]
        for scope in dict.fromkeys([*methods, *stores.from_outside(names)]):
            owner = classes.get(scope.owner) or home.get(scope.owner)
            receiver = outline(owner) if isinstance(owner, type) else FOREIGN
            for each in assignments(scope, inference, receiver):
                function = _function_of(scope, vars(owner) if isinstance(owner, type) else home, each.line)
                yield os.path.basename(home["__file__"]), scope, replace(each, function=function)


def _function_of(scope: Scope, namespace: Mapping[str, Any], line: int) -> Any:
    """The one whose own statement is at this line, if its name leads to it."""
    nested = (node for node in ast.walk(scope.node) if node is not scope.node and isinstance(node, FunctionNode))
    held = namespace.get(scope.name)
    for function in (held.fget, held.fset) if isinstance(held, property) else (held,):
        code = getattr(unwrap(function), "__code__", None)
        if code and line in (number for _, _, number in code.co_lines()):
            return None if any(not isinstance(node, ast.Lambda) for node in nested) else function
    return None


def _elsewhere(
    cls: type, related: list[type], names: Collection[str], read: Read, field_type: _FieldType
) -> Iterator[tuple[str, Scope, Assignment]]:
    """In the project's other modules, imported or not."""
    judge = judge_for_class(cls)
    project, places = judge.project, list(filter(None, map(judge.place_of, related)))
    unloaded = [place for heir in heirs_of(cls) if not heir.is_loaded for place in heir.added]
    others = {source for name in names for source in project.storing(name)} - {place.source for place in places}
    # An object whose class cannot be told is taken for one of these only in a file that speaks of them.
    words = {word for p in places for word in (p.node.name, p.node.name.lower(), p.source.name)}
    speaking = {source for word in words for source in project.mentioning(word)}
    for source in sorted(others | {place.source for place in unloaded}, key=lambda each: each.path):
        stores, home = stores_in(source.index.tree), globals_of(source, judge)
        heirs = [qualified(place) for place in unloaded if place.source is source]
        methods = [scope for name in heirs for scope in stores.methods.get(name, ())]
        for scope in dict.fromkeys([*methods, *stores.from_outside(names)]):
            owner = cls if scope.owner in heirs else home.get(scope.owner)
            receiver = outline(owner) if isinstance(owner, type) else UNKNOWN
            for each in assignments(scope, Inference(home, read, field_type), receiver):
                if each.owner not in (UNKNOWN, UNTYPED):
                    yield source.path.name, scope, each
                elif known := judge.is_instance(Place(source, each.store.owner), places):
                    yield source.path.name, scope, replace(each, owner=outline(cls))
                elif known is None and source in speaking:
                    yield source.path.name, scope, each


def _is_stored_elsewhere(cls: type, name: str) -> bool:
    """Whether another module assigns to an attribute of this name, of an object that could be of any class."""
    judge = judge_for_class(cls)
    others = set(judge.project.storing(name)) - {place.source for place in filter(None, [judge.place_of(cls)])}
    return any(stores_in(source.index.tree).from_outside([name]) for source in others)


def _assigned(field: Field, each: Assignment, scope: Scope, shown: str, file: str, read: Read) -> Field:
    place = f"{file}:{each.line}"
    if each.store.name == ANY or each.type is None:
        how = "may be set under a computed name" if each.store.name == ANY else "may be deleted"
        doubt = Refusal(f"{shown} {how}, at {place}", "assign each field by its name, and None for no value")
        return replace(field, changes=True, doubt=field.doubt or doubt, unless=frozenset())
    found = each.type
    if each.annotation is not Any and each.annotation != field.annotation and _is_annotated(scope, each.line):
        found = widened(_readable(each.annotation, read) or UNKNOWN, found) or UNKNOWN
    if type(field.type) is DictType and isinstance(found, _KINDS_OF_DICT) and scope.name == "__init__":
        field = replace(field, type=replace(found, args=field.type.args))
    if each.store.in_place and isinstance(field.type, BoundedDequeType) and isinstance(found, DequeType):
        found = bounded_deque_of(found.item)
    if each.store.in_place and isinstance(field.type, _KINDS_OF_DICT) and type(found) is DictType:
        found = replace(field.type, args=found.args)
    if isinstance(field.type, DequeType) and isinstance(found, BoundedDequeType) and scope.name == "__init__":
        field = replace(field, type=bounded_deque_of(field.type.item))
    type_ = widened(field.type, found, trusting=field.own and scope.name == "__init__")
    constant = () if each.constant is dataclasses.MISSING else (each.constant,)
    doubt = Refusal(f"{shown} is annotated as {field.type}, and is given {found} at {place}", _ANNOTATE)
    stand_ins = list(_stand_ins(type_, found)) if type_ else []
    if any(map(_has_own_text, stand_ins)):
        type_, doubt = None, Refusal(doubt.what, "annotate it as the enum, or keep the member's `value`")
    bounded = (constant and each.is_literal) if field.inferred else (constant or each.annotation == field.annotation)
    is_open = each.function and found.contains(TypeVariable) and (field.unless or not field.doubt)
    return replace(
        field,
        type=type_ or field.type,
        least=min(field.least, each.least),
        unbounded=field.unbounded or not (field.own or bounded),
        constants=(*field.constants, *constant, each.default),
        doubt=field.doubt or (None if type_ else doubt),
        disguise=field.disguise or (doubt.what if any(map(_is_number, stand_ins)) else ""),
        unless=field.unless if type_ else field.unless | {each.function} if is_open else frozenset(),
    )


def _stand_ins(declared: Type, found: Type) -> Iterator[Type]:
    """The bools and enums in a value, where the field has a plain int or str."""
    declared, found = present(declared), present(found)
    if declared in (INT, STR):
        yield from (part for part in found.parts if isinstance(part, BoolType | types.EnumType))
    elif isinstance(declared, types.UnionType):
        for each in (each for each in members_of(found) if each not in declared.members):
            yield from (stand_in for member in declared.members for stand_in in _stand_ins(member, each))
    elif not declared.cls:
        parts = declared.args if len(declared.args) == len(found.args) else declared.args[:1] * len(found.args)
        yield from (each for pair in zip(parts, found.args, strict=False) for each in _stand_ins(*pair))


def _is_number(stand_in: Type) -> bool:
    return issubclass(stand_in.cls or bool, int)


def _has_own_text(stand_in: Type) -> bool:
    """The model shows a str as itself, with no operation by which to see that it is shown."""
    cls = stand_in.cls or bool
    return issubclass(cls, str) and bool(
        not issubclass(cls, enum.StrEnum) or records.written(cls, "__str__", "__format__")
    )


def _is_annotated(scope: Scope, line: int) -> bool:
    return any(isinstance(node, ast.AnnAssign) and node.lineno == line for node in ast.walk(scope.node))


def _with_default(field: Field, value: Any, found: Type, shown: str) -> Field:
    type_ = widened(field.type, found)
    disguised = present(field.type) in (INT, STR) and type(value) not in (int, str, type(None))
    if type_ and not disguised and (field.type.contains(BoolType) == type_.contains(BoolType)):
        least = min(field.least, value if type(value) is int else -math.inf)
        return replace(field, type=type_, constants=(*field.constants, value), least=least)
    what = f"the default of {shown}, of type `{type(value).__name__}`, is not of its type, {field.type}"
    return replace(field, doubt=Refusal(what, "make the two agree, or use None"))


def _defaults(cls: type, fields: Mapping[str, Field]) -> Iterator[tuple[str, Any]]:
    if dataclasses.is_dataclass(cls):
        for each in dataclasses.fields(cls):
            if each.default is not dataclasses.MISSING:
                yield each.name, each.default
            elif each.default_factory in _EMPTY and callable(each.default_factory):
                yield each.name, each.default_factory()
    elif records.is_named_tuple(cls):
        yield from cls._field_defaults.items()  # type: ignore[attr-defined]
    else:
        for name in fields.keys() - _set_in_init(cls):
            held = inspect.getattr_static(cls, name, cls)
            if held is not cls and not inspect.ismemberdescriptor(held):
                yield name, held


def _made_by_factories(cls: Any, inference: Inference) -> Iterator[tuple[str, Type]]:
    for each in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        factory = each.default_factory
        if inspect.isfunction(factory) and (made := define(factory).expression):
            yield each.name, replace(inference, namespace=factory.__globals__).of(made, {})
        elif callable(factory) and factory not in _EMPTY:
            call = functools.partial(factory)
            given = {f"_{at}": value for at, value in enumerate((call.func, *call.args))}
            function, *args = (ast.Name(name) for name in given)
            made = ast.Call(function, [*args], [ast.keyword(name, ast.Name(name)) for name in call.keywords])
            yield each.name, replace(inference, namespace=given | call.keywords).of(made, {})


def _type_in(cls: type, name: str, read: Read, *, infers: bool = True) -> Type | None:
    try:
        field = _declared(cls, read).get(name)
        if infers and not field and name in _set_in_init(cls) and not records.is_data(cls):
            field = _inferred(cls, {name}, read, functools.partial(_type_in, read=read, infers=False)).get(name)
    except Refusal:
        field = None
    if field and (held := inspect.getattr_static(cls, name, cls)) is None:
        return widened(field.type, read(held))
    return field.type if field else None


def _readable(annotation: Any, read: Read) -> Type | None:
    try:
        return None if annotation is Any else read(annotation)
    except Refusal:
        return None


def _declared(cls: type, read: Read) -> dict[str, Field]:
    """An annotation in the class's body comes before one in a method, and that before a parameter's."""
    own = records.field_annotations(cls)
    found = {name: (annotation, True) for name, annotation in own.items()}
    if not records.is_data(cls):
        always = _set_in_init(cls)
        found = {name: (given, False) for name, given in always.items() if given is not Any} | found
        for name, annotation in _annotated_in_methods(cls):
            is_new = name in always and not name.startswith("__")
            if _readable(annotation, read) and (not found[name][1] if name in found else is_new):
                found[name] = annotation, True
        records.check_stored(cls, found)
    fields = {}
    for name, (annotation, is_own) in found.items():
        try:
            fields[name] = Field(annotation, read(annotation), is_own, is_dispensable=name not in own)
        except Refusal as refusal:
            if name in own:
                raise
            doubt = Refusal(f"in `{cls.__name__}`, {refusal.what}", refusal.advice)
            fields[name] = Field(annotation, FOREIGN, is_own, doubt=doubt, is_dispensable=True)
    return fields


def _set_in_init(cls: type) -> dict[str, Any]:
    """What a constructor always sets. For `self.rate = rate`, with the parameter's annotation; otherwise with `Any`."""
    found: dict[str, Any] = {}
    for init in (vars(base)["__init__"] for base in reversed(own_bases(cls)) if "__init__" in vars(base)):
        if getattr(init, "__module__", None) == "typing":
            continue
        node, hints = define(init).node, records.hints_of(init)
        receiver = next((arg.arg for arg in (*node.args.posonlyargs, *node.args.args)), None)
        rebound = {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for statement in node.body if isinstance(node.body, list) else ():
            match statement:
                case ast.Assign([ast.Attribute(ast.Name(owner), name)], value) | ast.AnnAssign(
                    ast.Attribute(ast.Name(owner), name), _, ast.expr() as value
                ) if owner == receiver and not isinstance(inspect.getattr_static(cls, name, None), property):
                    given = hints.get(value.id, Any) if isinstance(value, ast.Name) else Any
                    # A union is often narrowed before it is kept.
                    given = (
                        Any if ast.unparse(value) in rebound and typing.get_origin(given) in records.UNIONS else given
                    )
                    found[name] = found.get(name, Any) if given is Any else given
    return found


def _annotated_in_methods(cls: type) -> Iterator[tuple[str, Any]]:
    for base in own_bases(cls):
        for scope in stores_of(home_of(base)).methods.get(base.__qualname__, ()):
            for line in ast.walk(scope.node):
                match line:
                    case ast.AnnAssign(ast.Attribute(ast.Name(scope.receiver), name), written):
                        yield name, evaluated(written, home_of(base))
