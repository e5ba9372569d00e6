"""Names that mean something before the function runs: constants, by value, and functions, classes and modules."""

from __future__ import annotations

import ast
import dataclasses
import enum
import inspect
import itertools
import re
import typing
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from types import ModuleType
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import RecordType
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.containers import Holder
from pytest_code2lean.library.dates.zones import aware_constant, is_aware
from pytest_code2lean.library.decimals import values as decimals
from pytest_code2lean.library.families import ANNOTATIONS
from pytest_code2lean.library.fitting import fitted
from pytest_code2lean.library.flags import flag
from pytest_code2lean.library.floats import float_constant
from pytest_code2lean.library.loggers import LOGGER, Loggers
from pytest_code2lean.library.patterns.values import pattern_of
from pytest_code2lean.library.table import SHARED
from pytest_code2lean.library.unions import united
from pytest_code2lean.source import records, stand_ins
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.lowering.context import SAME_CLASS, Use
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.lexical import Body, asks_class_of
from pytest_code2lean.source.state import Judge, Verdict, judge_for, judge_for_class

MAX_ITEMS, MAX_BITS = 10_000, 10_000
#: A longer constant tuple is a table rather than a record.
_MAX_FIELDS = 8
_SIZED = (str, bytes, list, tuple, set, frozenset, dict)


@dataclass(frozen=True)
class Static:
    value: Any


def static(frame: Frame, node: ast.expr) -> Static | None:
    """What a name or a dotted name stands for, unless it is a variable or an attribute of a plain value."""
    if node in frame.known:
        return Static(frame.known[node])
    if cls := _class_of_parameter(frame, node):
        return Static(cls)
    if isinstance(node, ast.Attribute):
        base = static(frame, node.value)
        if base and node.attr == "__args__" and typing.get_args(base.value):
            return Static(typing.get_args(base.value))
        if base is None or not isinstance(base.value, ModuleType | type):
            return None
        if inspect.getattr_static(base.value, node.attr, base) is base:
            raise Refusal(f"`{ast.unparse(node)}` is not defined")
        found = plain_attribute(base.value, node.attr)
        check_attribute(frame, base.value, node.attr, found, ast.unparse(node))
        return Static(found)
    if not isinstance(node, ast.Name) or node.id in frame.bound:
        return None
    owner = frame.body.owner(node.id)
    if owner is None:
        found = frame.body.definition.lookup(node.id)
        is_ours = frame.body.definition.function.__globals__ is vars(stand_ins)
        return Static(found if is_ours else _checked(frame, node, found))
    if node.id in owner.fixed and owner.keeps(node.id):
        return Static(owner.fixed[node.id])
    if owner is frame.body and node.id in frame.scope.defined and node.id in owner.classes:
        return static(frame, owner.classes[node.id])
    if owner.receiver and node.id == owner.receiver_name:
        return Static(owner.receiver)
    if node.id not in owner.imports:
        return None
    if owner is frame.body and node.id not in frame.scope.defined:
        raise Refusal(f"`{node.id}` may not have been imported yet", "import it at the top of the function")
    source, namespace = owner.imports[node.id], frame.body.definition.function.__globals__
    found = source.value(namespace)
    if source.attribute:
        check_attribute(frame, source.home(namespace), source.attribute, found, node.id)
    return Static(found)


def _class_of_parameter(frame: Frame, node: ast.expr) -> type | None:
    """`type(self)` and `self.__class__`."""
    name = asks_class_of(node)
    if name is None or name in frame.bound or frame.body.owner(name) is not frame.body or not frame.body.keeps(name):
        return None
    type_ = frame.scope.variables.get(name)
    if not isinstance(type_, RecordType) or (isinstance(node, ast.Call) and static(frame, node.func) != Static(type)):
        return None
    frame.uses.append(Use(ir.Var(name, type_), SAME_CLASS, frame.line))
    return type_.cls


def plain_attribute(owner: ModuleType | type, name: str) -> Any:
    """Getting it must run none of the user's code, whose result could differ from one call to the next."""
    holders = [*type(owner).__mro__, *getattr(owner, "__mro__", ())]
    for holder in (each for each in holders if each.__module__ not in ("builtins", "enum", "typing")):
        member = vars(holder).get(name)
        chained = isinstance(member, classmethod) and isinstance(member.__func__, property)
        of_metaclass = holder in type(owner).__mro__ and isinstance(member, property)
        getter = inspect.getattr_static(type(member), "__get__", None)
        written = inspect.isfunction(getter) and getter.__module__ not in ("enum", "types", "functools")
        if chained or of_metaclass or written or (holder in type(owner).__mro__ and "__getattribute__" in vars(holder)):
            raise Refusal(f"`{owner.__name__}.{name}` is computed whenever it is read", "pass it as an argument")
    return getattr(owner, name)


def class_member(cls: type, name: str) -> Any:
    member = inspect.getattr_static(cls, name, cls)
    if member is cls:
        raise Refusal(f"`{name}` is not a field of `{cls.__name__}`", "annotate it in the class")
    may_be_hidden = not isinstance(member, property)
    if why := judge_for_class(cls).of_member(cls, name, member, on_instance=may_be_hidden).why:
        advice = "pass it as an argument" if callable(member) else "annotate it in the class, to make it a field"
        raise Refusal(f"`{name}` is not a field of `{cls.__name__}`, and {why}", advice)
    return member


def _judge(frame: Frame, about: type | None = None) -> Judge:
    """Text of our own making belongs to no project."""
    if about and frame.body.definition.file.startswith("<"):
        return judge_for_class(about)
    return judge_for(frame.body.definition.function.__globals__, frame.body.definition.file)


def _enforce(frame: Frame, verdict: Verdict, subject: str) -> None:
    frame.premises.update(verdict.enforce(subject))


def _checked(frame: Frame, node: ast.Name, value: Any) -> Any:
    definition, judge = frame.body.definition, _judge(frame)
    if node.id in definition.function.__code__.co_freevars:
        verdict = judge.of_captured(definition.function, node.id, value)
    else:
        asked = definition.function.__globals__, definition.file, node.id, value
        verdict = judge.of_global(*asked)
        if verdict.why and type(value) is dict and _is_looked_up(frame, node):
            # Its order may differ from run to run, and the model must not.
            verdict, value = judge.of_lookups(*asked), dict(sorted(value.items(), key=ascii))
    _enforce(frame, verdict, f"`{node.id}`")
    return value


def _is_looked_up(frame: Frame, table: ast.Name) -> bool:
    for node in frame.body.nodes:
        match node:
            case ast.Subscript(used) | ast.Attribute(used, "get") | ast.Compare(_, [ast.In() | ast.NotIn()], [used]):
                if used is table:
                    return True
    return False


def check_attribute(frame: Frame, owner: ModuleType | type, name: str, value: object, written: str) -> None:
    if isinstance(owner, ModuleType):
        verdict = _judge(frame).of_global(vars(owner), "", name, value)
    else:
        verdict = _judge(frame, owner).of_member(owner, name, value)
    _enforce(frame, verdict, f"`{written}`")


def check_default(frame: Frame, function: Any, name: str, value: object) -> None:
    """Of a parameter that a call leaves out."""
    verdict = judge_for(function.__globals__, function.__code__.co_filename).of_default(function, name, value)
    _enforce(frame, verdict, f"the default of `{name}`")


def check_field_defaults(frame: Frame, cls: Any, count: int, keywords: Container[str]) -> None:
    """Of the fields that a call of the class leaves out, which has `count` positional arguments."""
    defaults = {name: each.default for name, each in list(inspect.signature(cls).parameters.items())[count:]}
    if dataclasses.is_dataclass(cls):
        defaults |= {each.name: each.default for each in dataclasses.fields(cls) if not each.init}
    for name, default in defaults.items():
        if name not in keywords:
            _enforce(frame, _judge(frame, cls).of_field(cls, name, default), f"the default of `{name}`")


def shared(value: ir.Expr) -> ir.Expr:
    """An object that outlives the call."""
    return ir.Prim(SHARED, (value,), value.type) if value.type.is_mutable else value


def _count(value: Any) -> int:
    """The scalars and characters in a container. It stops once they are too many."""
    pending, count = [value], 0
    while pending and count <= MAX_ITEMS:
        part = pending.pop()
        if type(part) not in _SIZED and not isinstance(part, tuple):
            count += 1
        elif isinstance(part, str | bytes) or len(part) > MAX_ITEMS or not part:
            count += max(1, len(part))
        else:
            pending += [*part, *part.values()] if type(part) is dict else part
    return count


def constant(value: Any) -> ir.Expr:
    kind = type(value)
    if kind is float:
        return float_constant(value)
    if kind is int and value.bit_length() > MAX_BITS:
        raise Refusal(f"a constant has more than {MAX_BITS:,} bits")
    if kind in _SIZED and _count(value) > MAX_ITEMS:
        raise Refusal(f"a constant has more than {MAX_ITEMS:,} items and characters", "pass it as an argument")
    if kind is itertools.count:
        raise Refusal("a counter that outlives the call has no model", "keep it in an instance")
    if kind is re.Pattern:
        return pattern_of(value.pattern, value.flags)
    if kind is Decimal:
        return decimals.constant(value)
    if ANNOTATIONS.get(kind) is Loggers:
        return LOGGER
    if is_aware(value):
        return aware_constant(value)
    if kind in (str, bytes) or (kind in ANNOTATIONS and not issubclass(ANNOTATIONS[kind], Holder)):
        return ir.Const(value, ANNOTATIONS[kind].annotated())
    if kind is range:
        return apply(ops.STEPPED_RANGE, *map(constant, (value.start, value.stop, value.step)))
    if kind is dict:
        return apply(ops.DICT, listed([constant(item) for item in value.items()]))
    if kind in (set, frozenset):
        return apply(ops.find_call(kind, 1), listed([constant(item) for item in sorted(value, key=ascii)]))
    if kind is list:
        return listed([constant(item) for item in value])
    if kind is tuple:
        whole = tupled([constant(item) for item in value])
        item = types.join_all(whole.type.args)
        return widen(whole, types.vtuple_of(item)) if item and len(value) > _MAX_FIELDS else whole
    if isinstance(value, enum.Flag) and isinstance(flags := read_type(kind), types.FlagType):
        return flag(value, flags)
    if isinstance(value, enum.Enum):
        return ir.Const(list(type(value)).index(value), read_type(kind))
    if isinstance(value, enum.EnumType):
        members = listed([constant(member) for member in value])  # type: ignore[var-annotated]
        return replace(members, type=types.iterator_of(members.type.item))
    if records.is_named_tuple(kind) or (records.is_data(kind) and kind.__dataclass_params__.frozen):
        type_ = read_type(kind)
        assert isinstance(type_, RecordType)
        fields = zip(type_.fields, type_.args, strict=True)
        held = tuple(filter(None, (fitted(constant(getattr(value, name)), wanted) for name, wanted in fields)))
        if len(held) == len(type_.args):
            return ir.Display(held, type_)
    if callable(value) or isinstance(value, Body):
        raise Refusal("a function or class used as a value has no model", "call it directly")
    raise Refusal(f"a value of type `{kind.__name__}` has no model")


def listed(items: Sequence[ir.Expr]) -> ir.Display:
    item = united([stored(item).type for item in items])
    if item is None:
        found = " and ".join(dict.fromkeys(str(item.type) for item in items))
        raise Refusal(f"a container that holds {found} has no model", "keep its items of one type")
    return ir.Display(tuple(fitted(value, item) or value for value in items), types.list_of(item))


def tupled(items: Sequence[ir.Expr]) -> ir.Display:
    return ir.Display(tuple(items), types.tuple_of(*(stored(item).type for item in items)))


def integer(value: int) -> ir.Const:
    return ir.Const(value, types.INT)
