"""The methods that Python calls for an operator or a builtin, on an instance of the user's class."""

from __future__ import annotations

import ast
import enum
import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import BOOL, INT, STR, EnumType, OptionalType, RecordType, Type
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.optionals import required
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.source import records
from pytest_code2lean.source.lowering import eagerness
from pytest_code2lean.source.lowering.context import COMPARED, SAME_CLASS, Use
from pytest_code2lean.source.lowering.frame import Frame

_OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv", ast.Mod: "mod"},
    **{ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift", ast.MatMult: "matmul"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"},
    **{ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"},
}
_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_COMPARISONS = {name: node() for node, name in _OPERATORS.items() if name in _MIRRORED}
_NATURAL = unlisted(ops.declare("a length", "{0}"), [INT], INT, "{0}", {NotModelled: "0 ≤ {0}"})
#: The builtins that make a list of their first argument, that only read it to its end, and that read all bit by bit.
_COLLECTING, _DRAINING, _ITERATING = (list, tuple, sorted), (set, frozenset, sum, min, max), (enumerate, zip, iter)

Compare = Callable[[Any, ir.Expr, ir.Expr], ir.Expr]


def defines(type_: Type, *names: str) -> bool:
    cls = types.without_none(type_).cls
    return bool(cls and records.written(cls, *names))


def call(frame: Frame, name: str, receiver: ir.Expr, *args: ir.Expr, gives: Type | None = None) -> ir.Expr:
    """Python raises TypeError for None, and for a result that is not of the type that it `gives`."""
    if isinstance(receiver.type, OptionalType):
        receiver = ir.Prim(required(TypeError), (receiver,), receiver.type.item)
    result = frame.call_method(name, receiver, *args)
    if gives and result.type not in (gives, types.NEVER):
        raise Refusal(f"`{receiver.type}.{name}` gives {result.type}, and not {gives}")
    return result


def unary(frame: Frame, operator: ast.unaryop, operand: ir.Expr) -> ir.Expr | None:
    name = f"__{_OPERATORS[type(operator)]}__"
    return call(frame, name, operand) if defines(operand.type, name) else None


def binary(frame: Frame, operator: ast.operator, left: ir.Expr, right: ir.Expr) -> ir.Expr | None:
    """None if neither operand has a method of the user's for it."""
    own, reflected = (f"__{side}{_OPERATORS[type(operator)]}__" for side in ("", "r"))
    if defines(left.type, own):
        if defines(right.type, reflected) and _may_come_first(right, left):
            raise Refusal(f"whether `{own}` or `{reflected}` is called here has no model", "call one by name")
        frame.uses += [Use(right, reflected, frame.line)] * _are_related(left, right)
        return call(frame, own, left, right)
    if not defines(right.type, reflected):
        return None
    if not (left.type in (INT, BOOL) and isinstance(types.without_none(right.type), RecordType)):
        raise Refusal(f"`{reflected}` has a model only beside an int", "call it by name")
    return _swapped(frame, reflected, left, right)


def _may_come_first(right: ir.Expr, left: ir.Expr) -> bool:
    ours, theirs = (types.without_none(side.type).cls or object for side in (left, right))
    return isinstance(left.type, OptionalType) or (theirs is not ours and ours in theirs.__mro__)


def _are_related(left: ir.Expr, right: ir.Expr) -> bool:
    """Whether the right one may be of a subclass of the left one's class. Python then asks it first."""
    ours, theirs = (types.without_none(side.type).cls for side in (left, right))
    return bool(ours and theirs and (ours in theirs.__mro__ or theirs in ours.__mro__))


def _swapped(frame: Frame, name: str, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return after([left, right] if matters(left) and matters(right) else [], call(frame, name, right, left))


def in_place(frame: Frame, operator: ast.operator, left: ir.Expr, right: ir.Expr) -> ir.Expr | None:
    name = f"__i{_OPERATORS[type(operator)]}__"
    if isinstance(left.type, RecordType):
        frame.uses.append(Use(left, name, frame.line))
    return call(frame, name, left, right) if defines(left.type, name) else None


def compared(frame: Frame, operator: ast.cmpop, left: ir.Expr, right: ir.Expr, compare: Compare) -> ir.Expr | None:
    """None if the library's rows decide it. `compare` lowers another comparison."""
    if not (name := _OPERATORS.get(type(operator), "")) or not (
        left.type.contains(RecordType) or right.type.contains(RecordType)
    ):
        return None
    own, mirrored = f"__{name}__", f"__{_MIRRORED[name]}__"
    wanted = (own, mirrored, *["__eq__"] * (name == "ne"))
    if not any(defines(side.type, *wanted) for side in (left, right)):
        return _by_fields(frame, operator, left, right)
    if any(isinstance(side.type, OptionalType) for side in (left, right)) or _may_come_first(right, left):
        raise Refusal(f"comparing {left.type} with {right.type} has no model", "test for None first, or call a method")
    frame.uses += [Use(side, COMPARED, frame.line) for side in (left, right) if isinstance(side.type, RecordType)]
    if _are_related(left, right) and defines(right.type, mirrored, *["__eq__"] * (name == "ne")):
        frame.uses.append(Use(right, SAME_CLASS, frame.line))
    if defines(left.type, own):
        return _ordered(frame, name, left, right, compare)
    if name == "ne" and defines(left.type, "__eq__"):
        return apply(ops.NOT, call(frame, "__eq__", left, right, gives=BOOL))
    is_plain = left.type in (INT, BOOL, STR, types.NONE) or (left.type == right.type and not _inherits(left.type, own))
    if not is_plain:
        raise Refusal(f"comparing {left.type} with {right.type} has no model", "put the object first")
    return after([left, right], compare(_COMPARISONS[_MIRRORED[name]], right, left))


def _inherits(type_: Type, name: str) -> bool:
    return getattr(type_.cls, name) is not getattr(object, name)


def _ordered(frame: Frame, name: str, left: ir.Expr, right: ir.Expr, compare: Compare) -> ir.Expr:
    """`total_ordering` makes each missing comparison of one that is written, and of `==`."""
    method = inspect.getattr_static(left.type.cls, f"__{name}__")
    made = re.fullmatch(r"_.._from_(..)", getattr(getattr(method, "__code__", None), "co_name", ""))
    if not made or method.__module__ != "functools":
        return call(frame, f"__{name}__", left, right, gives=BOOL)
    root = made[1]
    holds = call(frame, f"__{root}__", left, right, gives=BOOL)
    holds = holds if root[0] == name[0] else apply(ops.NOT, holds)
    if root[0] != name[0] and root[1] != name[1]:
        return holds
    start, is_strict = len(frame.out), name[1] == "t"
    tie = compare(ast.NotEq() if is_strict else ast.Eq(), left, right)
    if frame.out[start:]:
        raise Refusal(f"comparing `{left.type}` changes something", "let `__eq__` only read")
    return ir.Logic(is_strict, holds, tie)


def key_of(frame: Frame, value: ir.Expr, ability: types.Ability) -> ir.Expr | None:
    """The tuple by which a dataclass is compared, if that leaves some of its fields out."""
    type_ = value.type
    if not isinstance(type_, RecordType) or ability not in type_.lacking:
        return None
    if (names := records.compared_fields(type_.cls, ability)) is None:
        return None
    frame.uses += [Use(value, COMPARED, frame.line), Use(value, SAME_CLASS, frame.line)]
    items = tuple(ir.Field(value, at, type_.args[at]) for at in map(type_.fields.index, names))
    return ir.Display(items, types.tuple_of(*(item.type for item in items)))


def _by_fields(frame: Frame, operator: ast.cmpop, left: ir.Expr, right: ir.Expr) -> ir.Expr | None:
    ability: types.Ability = "equality" if isinstance(operator, ast.Eq | ast.NotEq) else "order"
    keys = [key for side in (left, right) if left.type == right.type and (key := key_of(frame, side, ability))]
    return after([left, right], apply(ops.BINARY[type(operator)], *keys)) if keys else None


def truth(frame: Frame, value: ir.Expr) -> ir.Expr | None:
    if defines(value.type, "__bool__"):
        return call(frame, "__bool__", value, gives=BOOL)
    return apply(ops.BOOL, _length(frame, value)) if defines(value.type, "__len__") else None


def _length(frame: Frame, value: ir.Expr) -> ir.Expr:
    length = call(frame, "__len__", value, gives=INT)
    function = frame.program.known(length.callee) if isinstance(length, ir.Call) else None
    match function and function.body:
        case [ir.Return(ir.Prim(op))] if op is ops.LEN:
            return length
    frame.premises.add("`__len__` gives at most `sys.maxsize`")
    return ir.Prim(_NATURAL, (length,), INT) if length.type == INT else length


def iterable(frame: Frame, value: ir.Expr, *, drained: bool = False) -> ir.Expr:
    """An instance's items. Any other value is left as it is."""
    if not isinstance(value.type, RecordType) or not defines(value.type, "__iter__"):
        return value
    items = frame.call_method("__iter__", value, drained=drained)
    if not frame.gave_iterator:
        raise Refusal(f"`{value.type}.__iter__` has a model only if it yields, or gives an iterator over a container")
    return items


def collected(frame: Frame, value: ir.Expr) -> ir.Expr:
    """The same, for `list`, `tuple`, `sorted` and `*`. They ask for its length too, to make room."""
    if isinstance(value.type, RecordType) and defines(value.type, "__iter__"):
        frame.uses += [Use(value, name, frame.line) for name in ("__len__", "__length_hint__")]
        start = len(frame.out)
        length = _length(frame, value) if defines(value.type, "__len__") else None
        if frame.out[start:] or defines(value.type, "__length_hint__"):
            raise Refusal(f"asking `{value.type}` for its length has no model here", "use a comprehension")
        if length and eagerness.has_calls(length):
            eagerness.unless_raising(frame, length)
        elif length:
            frame.evaluate(length)
    return iterable(frame, value, drained=True)


def text(frame: Frame, value: ir.Expr, conversion: str) -> ir.Expr:
    """For `str`, `repr` or a plain slot of an f-string. Only an instance that shows itself is made text."""
    if isinstance(value.type, EnumType) and conversion in ("s", "") and _shows_itself(value.type):
        return call(frame, "__str__", value, gives=STR)
    if isinstance(value.type, RecordType) and conversion in ("s", "r", "") and not defines(value.type, "__format__"):
        for name in ("__str__", "__repr__")[conversion == "r" :]:
            if defines(value.type, name):
                frame.uses += [Use(value, each, frame.line) for each in ("__str__", "__format__")]
                return call(frame, name, value, gives=STR)
    return value


def _shows_itself(members: EnumType) -> bool:
    """`Enum.__format__` calls `__str__`. That of an `IntEnum` or a `StrEnum` does not."""
    return defines(members, "__str__") and getattr(members.cls, "__format__", None) is enum.Enum.__format__


def builtin(frame: Frame, function: Any, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """None unless it is one that calls a method of its only argument."""
    if len(args) == 1 and function is len and defines(args[0].type, "__len__"):
        return _length(frame, args[0])
    if (
        len(args) == 1
        and (function is abs or function is int)
        and defines(args[0].type, name := f"__{function.__name__}__")
    ):
        return call(frame, name, args[0], gives=INT if function is int else None)
    return None


def iterables(frame: Frame, function: Any, args: Sequence[ir.Expr]) -> list[ir.Expr]:
    """The arguments of a builtin, with their items in place of the instances that it goes through."""
    if any(function is each for each in _ITERATING):
        return [iterable(frame, arg) for arg in args]
    if len(args) == 1 and any(function is each for each in _COLLECTING):
        return [collected(frame, args[0])]
    drains = any(function is each for each in _DRAINING) and (len(args) == 1 or function is sum)
    return [iterable(frame, arg, drained=True) if drains and not at else arg for at, arg in enumerate(args)]
