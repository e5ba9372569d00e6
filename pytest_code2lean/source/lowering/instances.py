"""`isinstance`, and the class patterns of `match`."""

from __future__ import annotations

import ast
import functools
import typing

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import CollectionType, IterableType, ListType, OptionalType, Type, UnionType
from pytest_code2lean.library import apply, family, widen
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.float_arithmetic import IS_AN_INT
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.library.unions import as_member, class_of, slot
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, is_none
from pytest_code2lean.source.lowering.constants import static
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.records import UNIONS
from pytest_code2lean.source.subclasses import descendants


def matches_as_a_sequence(abstract: Type) -> bool:
    """Whether the model's answer holds of all its inhabitants, apart from those that premises rule out."""
    return not isinstance(abstract, ListType) or (
        not isinstance(abstract, IterableType | CollectionType) and abstract.is_view and abstract.item != types.STR
    )


def classes_of(frame: Frame, node: ast.expr) -> tuple[type, ...]:
    """The second argument of `isinstance`."""
    match node:
        case ast.Tuple(parts):
            return tuple(cls for part in parts for cls in classes_of(frame, part))
        case ast.BinOp(left, ast.BitOr(), right):
            return classes_of(frame, left) + classes_of(frame, right)
        case ast.Constant(None):
            return (type(None),)
    found = static(frame, node)
    value = (
        (typing.get_origin(found.value) if not typing.get_args(found.value) else None) or found.value if found else None
    )
    named = (
        typing.get_args(value) if typing.get_origin(value) in UNIONS else value if type(value) is tuple else (value,)
    )
    if not all(isinstance(cls, type) and (type(cls).__module__ in ("builtins", "abc", "enum")) for cls in named):
        raise Refusal(f"`{ast.unparse(node)}` is not the name of a class")
    return named


def is_instance(value: ir.Expr, classes: tuple[type, ...]) -> ir.Expr:
    """Types settle it, up to None."""
    type_ = value.type
    if isinstance(type_, OptionalType):
        inner = is_instance(ir.Prim(PRESENT, (value,), type_.item), classes)
        if_none = is_instance(ir.Const(None, types.NONE), classes)
        if {inner, if_none} == {TRUE, FALSE}:
            return is_none(value) if if_none == TRUE else apply(ops.NOT, is_none(value))
        return ir.Cond(is_none(value), if_none, inner, types.BOOL)
    if type_ == types.NEVER:
        return widen(value, types.BOOL)
    if isinstance(type_, UnionType):
        return after([value], _of_some_member(value, classes))
    if type_ == types.FLOAT and classes in ((int,), (float,)):
        is_an_int = ir.Prim(IS_AN_INT, (value,), types.BOOL)
        return is_an_int if int in classes else apply(ops.NOT, is_an_int)
    if isinstance(type_, types.DecimalType) and type_ not in (types.DECIMAL, types.INT_OR_DECIMAL):
        raise Refusal(f"the class of a value of type `{type_}` has no model", "test `is_finite()`")
    own = _possible(type_) + (bool,) * (type_ == types.FLOAT)
    answers = {issubclass(cls, classes) for cls in own}
    if len(answers) != 1:
        advice = "narrow its annotation, or give a narrower one in `types=`"
        raise Refusal(f"whether {type_} is an instance of this cannot be told from its annotation", advice)
    if answers == {True} or isinstance(value, ir.Const | ir.Display):
        return after([value], TRUE if answers.pop() else FALSE)
    # `int` means that very class only to code that does not ask for a subclass of it.
    if asked := [cls for cls in classes if set(own) & set(cls.__mro__) and cls is not bool]:
        what = f"a value of type `{type_}` may be a `{asked[0].__name__}`, and the model cannot tell"
        raise Refusal(what, "test this in the caller, and mark what is done with each class")
    return apply(ops.IS_BOOL, value) if type_ == types.INT and bool in classes else after([value], FALSE)


def _of_some_member(union: ir.Expr, classes: tuple[type, ...]) -> ir.Expr:
    options = []
    for at in range(len(union.type.args)):
        answer, is_there = is_instance(as_member(union, at), classes), apply(ops.NOT, is_none(slot(union, at)))
        known = (
            answer.value.items[-1] if isinstance(answer, ir.Field) and isinstance(answer.value, ir.Display) else answer
        )
        options += [] if known == FALSE else [is_there if known == TRUE else ir.Logic(True, is_there, answer)]
    return functools.reduce(lambda a, b: ir.Logic(False, a, b), options) if options else FALSE


def as_instance(value: ir.Expr, cls: type) -> ir.Expr:
    """A union's value, once it is known to be of this class."""
    fitting = [at for at, member in enumerate(getattr(value.type, "members", ())) if issubclass(class_of(member), cls)]
    return as_member(value, fitting[0]) if len(fitting) == 1 else value


def _possible(type_: Type) -> tuple[type, ...]:
    if type_.cls:
        return (type_.cls, *descendants(type_.cls))
    return family(type_).classes
