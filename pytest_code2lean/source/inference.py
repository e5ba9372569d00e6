"""The types of expressions in code that is not modelled, as far as annotations tell them.

Only assignments to fields are read in this way. A class of the user's is an outline here: a record with no fields,
which are looked up when they are read, so that two classes may mention each other.
"""

from __future__ import annotations

import ast
import builtins
import collections
import contextlib
import copy
import dataclasses
import enum
import heapq
import inspect
import itertools
import logging
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import GenericAlias, ModuleType, SimpleNamespace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    NEVER,
    NONE,
    STR,
    BytesType,
    DictType,
    EnumType,
    FrozenSetType,
    IteratorType,
    ListType,
    OptionalType,
    ProductType,
    ReadOnlyListType,
    RecordType,
    SetType,
    TupleType,
    Type,
    TypedDictType,
    TypeVariable,
    UnionType,
    VarTupleType,
)
from pytest_code2lean.library import apply, family
from pytest_code2lean.library.bounded_deques import BoundedDequeType, bounded_deque_of
from pytest_code2lean.library.counts import COUNT
from pytest_code2lean.library.deques import DequeType
from pytest_code2lean.library.dicts import FACTORIES, is_factory
from pytest_code2lean.library.loggers import LOGGER
from pytest_code2lean.library.unions import members_of
from pytest_code2lean.source import records
from pytest_code2lean.source.definitions import define, is_python, unwrap
from pytest_code2lean.source.examples import tried
from pytest_code2lean.source.imports import type_hints

UNKNOWN = TypeVariable(name="a value whose type cannot be told")
#: A parameter with no annotation. In arithmetic it is taken to be like the other operand.
UNTYPED = TypeVariable(name="a value with no annotation")
#: It is known to have no model, as a complex number does not.
FOREIGN = TypeVariable(name="a value of another type")
#: By its text, what a name or an attribute is known to hold at one point.
Known = dict[str, Type]

_ABSENT = object()
#: They have a value for a key that they lack, or drop items, though an annotation may call them `dict` or `deque`.
_UNUSUAL = (types.CounterType, types.DefaultDictType, BoundedDequeType)
_METHODS = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "floordiv"},
    **{ast.Mod: "mod", ast.BitOr: "or", ast.BitAnd: "and", ast.BitXor: "xor"},
}
_RESULTS: dict[object, Type] = dict.fromkeys((len, ord, hash, id), INT)
_RESULTS |= {repr: STR, format: STR, chr: STR, isinstance: BOOL, hasattr: BOOL}
_RESULTS |= {any: BOOL, all: BOOL, range: types.iterator_of(INT), logging.getLogger: LOGGER.type}
_COLLECTING = {list: types.list_of, sorted: types.list_of, set: types.set_of, tuple: types.vtuple_of}
_COLLECTING |= {frozenset: lambda item: FrozenSetType((item,)), reversed: types.iterator_of}
_TEXT_TO_TEXT = """capitalize casefold center expandtabs format format_map join ljust lower lstrip removeprefix
    removesuffix replace rjust rstrip strip swapcase title translate upper zfill"""


def outline(cls: type) -> Type:
    return records.record_type(cls, {})


def joined(options: Iterable[Type]) -> Type:
    return types.join_all(list(options)) or UNKNOWN


def present(type_: Type) -> Type:
    return types.without_none(type_)


def item_of(type_: Type) -> Type:
    type_ = present(type_)
    type_ = type_.item if isinstance(type_, BoundedDequeType) else type_
    if isinstance(type_, ListType | VarTupleType | SetType | DictType | IteratorType):
        return type_.item
    if isinstance(type_, TupleType):
        return joined(type_.args)
    return INT if isinstance(type_, BytesType) else type_ if type_ in (STR, NEVER, UNTYPED) else UNKNOWN


def widened(declared: Type, found: Type, *, trusting: bool = False) -> Type | None:
    """The declared type, made to hold `found` too. If `trusting`, what has no annotation is taken to fit."""
    if found == NEVER or (trusting and found == UNTYPED):
        return declared
    if any(isinstance(each, OptionalType | types.NoneType) for each in (declared, found)):
        inner = widened(present(declared), present(found), trusting=trusting)
        return inner and types.optional(inner)
    if isinstance(declared, UnionType):
        fitting = (any(widened(member, each) == member for member in declared.members) for each in members_of(found))
        return declared if all(fitting) else None
    if isinstance(declared, BoundedDequeType):
        inner = widened(declared.item, found.item, trusting=trusting) if isinstance(found, BoundedDequeType) else None
        return inner and bounded_deque_of(inner.item)
    if isinstance(declared, TypedDictType):
        return declared if found == declared or type(found) is DictType else None
    if declared.cls or found.cls:
        mixed_in = isinstance(found, EnumType) and declared in (INT, STR) and {INT: int, STR: str}[declared]
        wanted = declared.cls or mixed_in
        return declared if found.cls and wanted and wanted in found.cls.__mro__ else None
    if isinstance(found, TypeVariable):
        return None
    parts = found.args
    if isinstance(found, TupleType | VarTupleType) and (isinstance(declared, (VarTupleType, ReadOnlyListType))):
        parts = (item_of(found),)
    elif declared.stored_as is not found.stored_as or len(declared.args) != len(parts) or not parts:
        return types.join(declared, found)
    elif container := types.join(replace(declared, args=()), replace(found, args=())):
        declared = replace(container, args=declared.args)
    else:
        return None
    args = [each for a, b in zip(declared.args, parts, strict=True) if (each := widened(a, b, trusting=trusting))]
    return replace(declared, args=tuple(args)) if len(args) == len(parts) else None


def vouched_for(declared: Type, found: Type) -> Type:
    """An annotation is believed for the parts of a value that cannot be told, but not for the kind of its container."""
    if FOREIGN in found.parts or not found.contains(TypeVariable):
        return found
    if isinstance(found, BoundedDequeType):
        return bounded_deque_of(item_of(declared))
    is_kind = isinstance(found, _UNUSUAL) and type(present(declared)) is DictType
    return replace(found, args=present(declared).args) if is_kind else declared


@dataclass(frozen=True)
class Inference:
    namespace: Mapping[str, Any]
    #: An annotation's type, with classes in outline. Raises `Refusal`.
    read: Callable[[Any], Type]
    field: Callable[[type, str], Type | None]
    #: The type of what has no annotation.
    untyped: Type = UNTYPED
    #: It may be wrong, since its answers are only tried as annotations.
    guesses: bool = False

    def annotated(self, annotation: Any) -> Type:
        try:
            return self.untyped if annotation is Any else self.read(annotation)
        except Refusal:
            return FOREIGN if isinstance(annotation, type) and annotation is not object else UNKNOWN

    def of_value(self, value: Any, depth: int = 0) -> Type:
        if isinstance(value, enum.EnumType):
            return types.iterator_of(self.annotated(value))
        if depth > 8 or type(value) not in (list, set, frozenset, tuple, dict):
            return self.annotated(type(value))
        items = [self.of_value(item, depth + 1) for item in value]
        if type(value) is dict:
            return types.dict_of(joined(items), joined(self.of_value(item, depth + 1) for item in value.values()))
        return types.tuple_of(*items) if type(value) is tuple else _COLLECTING[type(value)](joined(items))

    def static(self, node: ast.expr, known: Known, default: object = _ABSENT) -> Any:
        """The value of a literal, a global, or an attribute of a module or class."""
        match node:
            case ast.Name(name) if name not in known:
                return self.namespace.get(name, vars(builtins).get(name, default))
            case ast.Attribute(outer, name) if isinstance(base := self.static(outer, known), ModuleType | type):
                if isinstance(base, enum.EnumType) and name in base.__members__:
                    return base.__members__[name]
                return inspect.getattr_static(base, name, default)
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError):
            return default

    def given(self, test: ast.expr, holds: bool, known: Known) -> Known:
        """What is known once a test has come out one way: that something is not None, or is of some class."""
        match test:
            case ast.UnaryOp(ast.Not(), inner):
                return self.given(inner, not holds, known)
            case ast.BoolOp(operator, parts) if isinstance(operator, ast.And) == holds:
                for part in parts:
                    known = self.given(part, holds, known)
            case ast.Compare(left, [operator], [ast.Constant(None)]):
                return self.given(left, isinstance(operator, ast.IsNot | ast.NotEq) == holds, known)
            case ast.Call(ast.Name("isinstance"), [value, cls]) if holds:
                named = self.annotated(self.static(cls, known))
                narrower = present(self.of(value, known)) if isinstance(named, TypeVariable) else named
                return {**known, ast.unparse(value): narrower}
            case ast.NamedExpr(target, value):
                return self.given(target, holds, {**known, target.id: self.of(value, known)})
            case ast.Name() | ast.Attribute() if holds:
                return {**known, ast.unparse(test): present(self.of(test, known))}
        return known

    def bind(self, target: ast.expr, type_: Type) -> list[tuple[ast.expr, Type]]:
        """What each plain target of an unpacking gets."""
        if not isinstance(target, ast.Tuple | ast.List):
            return [(target, type_)]
        exact = isinstance(type_, TupleType) and len(type_.args) == len(target.elts)
        pairs = zip(target.elts, type_.args if exact else [item_of(type_)] * len(target.elts), strict=True)
        unpacked = ((p.value, types.list_of(each)) if isinstance(p, ast.Starred) else (p, each) for p, each in pairs)
        return [bound for part, each in unpacked for bound in self.bind(part, each)]

    def of(self, node: ast.expr, known: Known) -> Type:
        if isinstance(node, ast.Name | ast.Attribute) and (text := ast.unparse(node)) in known:
            return known[text]
        if (value := self.static(node, known)) is not _ABSENT:
            return self.of_value(value)
        match node:
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return BOOL
            case ast.JoinedStr():
                return STR
            case ast.UnaryOp(_, operand):
                held = self.of(operand, known)
                return held if isinstance(held, types.FlagType) else self.binary(ast.Sub(), INT, held)
            case ast.BinOp(left, operator, right):
                return self.binary(operator, self.of(left, known), self.of(right, known))
            case ast.BoolOp(operator, [*first, last]):
                options = [self.of(part, known) for part in first]
                return joined(
                    [*(map(present, options) if isinstance(operator, ast.Or) else options), self.of(last, known)]
                )
            case ast.IfExp(test, then, otherwise):
                sides = (then, True), (otherwise, False)
                return joined(self.of(side, self.given(test, holds, known)) for side, holds in sides)
            case ast.NamedExpr(_, inner) | ast.Await(inner):
                return self.of(inner, known)
            case ast.Attribute(owner, name):
                return self._attribute(present(self.of(owner, known)), name)
            case ast.Subscript(container, index):
                return self._item(present(self.of(container, known)), index, known)
            case ast.Call():
                found = self._call(node, known)
                return self._guessed(node, known) or found if self.guesses and found.contains(TypeVariable) else found
        return self._container(node, known)

    def binary(self, operator: ast.operator, left: Type, right: Type) -> Type:
        left, right = (INT if side == BOOL and left != right else present(side) for side in (left, right))
        method = _METHODS.get(type(operator), "")
        if isinstance(left, RecordType) and left.cls:
            return self._result(inspect.getattr_static(left.cls, f"__{method}__", None), left)
        if isinstance(operator, ast.Div):
            return FOREIGN if (quotient := _applied(ops.DIVIDE, [left, right])) == UNKNOWN else quotient
        if left == STR and isinstance(operator, ast.Mod):
            return STR
        if UNTYPED in (left, right):
            return right if left == UNTYPED else left
        if left == right == INT:
            return INT
        return _applied(ops.BINARY[type(operator)], [left, right]) if method else UNKNOWN

    def _container(self, node: ast.expr, known: Known) -> Type:
        if isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp):
            for loop in node.generators:
                bound = self.bind(loop.target, item_of(self.of(loop.iter, known)))
                known = known | {ast.unparse(target): each for target, each in bound}
                for test in loop.ifs:
                    known = self.given(test, True, known)

        def items(parts: Sequence[ast.expr]) -> Type:
            return joined(
                item_of(self.of(p.value, known)) if isinstance(p, ast.Starred) else self.of(p, known) for p in parts
            )

        match node:
            case ast.Tuple(parts) if not any(isinstance(part, ast.Starred) for part in parts):
                return types.tuple_of(*(self.of(part, known) for part in parts))
            case ast.List(parts) | ast.Set(parts) | ast.Tuple(parts):
                return _COLLECTING[{ast.List: list, ast.Set: set, ast.Tuple: tuple}[type(node)]](items(parts))
            case ast.ListComp(part) | ast.GeneratorExp(part):
                return (types.list_of if isinstance(node, ast.ListComp) else types.iterator_of)(items([part]))
            case ast.SetComp(part):
                return types.set_of(items([part]))
            case ast.DictComp(key, value):
                return types.dict_of(items([key]), items([value]))
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                return joined(types.dict_of(items([k]), items([v])) if k else items([v]) for k, v in pairs)
        return UNKNOWN

    def _attribute(self, owner: Type, name: str) -> Type:
        if isinstance(owner, EnumType) and owner.cls and name in ("name", "value"):
            return joined(self.of_value(getattr(member, name)) for member in owner.cls)  # type: ignore[attr-defined]
        if isinstance(owner, UnionType):
            return joined(
                self._attribute(each, name)
                for each in owner.members
                if each.cls and (hasattr(each.cls, name) or self.field(each.cls, name))
            )
        if not owner.cls:
            return UNTYPED if owner == UNTYPED else UNKNOWN
        member = inspect.getattr_static(owner.cls, name, _ABSENT)
        if found := self.field(owner.cls, name):
            return found
        if is_python(member):
            return self._result(member, owner)
        return UNKNOWN if member is _ABSENT else self.of_value(member)

    def _item(self, container: Type, index: ast.expr, known: Known) -> Type:
        if isinstance(index, ast.Slice):
            return types.vtuple_of(item_of(container)) if container.is_tuple else container
        if isinstance(container, DictType):
            return container.args[1]
        at = self.static(index, known)
        if isinstance(container, TypedDictType) and at in container.fields:
            held = container.args[container.fields.index(at)]
            return present(held) if at in container.may_lack else held
        if container.cls and not container.is_tuple:
            return self._result(inspect.getattr_static(container.cls, "__getitem__", None), container)
        if container.cls and records.is_named_tuple(container.cls) and type(at) is int:
            return self._attribute(container, "".join(container.cls._fields[at:][:1]))  # type: ignore[attr-defined]
        exact = isinstance(container, TupleType) and at in range(len(container.args))
        return container.args[at] if exact else item_of(container)

    def _result(self, function: Any, receiver: Type = UNKNOWN) -> Type:
        if not is_python(function):
            return UNKNOWN
        function = unwrap(function)
        hint = _hint(inspect.get_annotations(function).get("return", Any), function.__globals__)
        if (hint is Any or type(self.annotated(hint)) is DictType) and (kind := self._kind_of_dict(function)):
            return kind if hint is Any else vouched_for(self.annotated(hint), kind)
        if hint is typing.Self or hint is Any:
            return UNKNOWN if hint is Any else receiver
        variables = (types.GenericType(name=each.__name__) for each in getattr(receiver.cls, "__parameters__", ()))
        is_own = function.__name__ in vars(receiver.cls or object)
        return types.substituted(self.annotated(hint), dict(zip(variables, receiver.args * is_own, strict=False)))

    def _kind_of_dict(self, function: Any) -> Type | None:
        """The `Counter` or `defaultdict` that a function returns, at once or through a variable."""
        inference, values = replace(self, namespace=function.__globals__), list[ast.expr]()
        with contextlib.suppress(Refusal):
            values = _returned(define(function).node)
        kinds = set()
        for value in values:
            made = inference.static(value.func, {}) if isinstance(value, ast.Call) else None
            if isinstance(value, ast.Call) and (made is collections.Counter or made is collections.defaultdict):
                bare = ast.Call(value.func, value.args[: made is collections.defaultdict], [])
                found = inference._collection(made, bare, [UNKNOWN] * len(bare.args), {}) or FOREIGN
                kinds.add(replace(found, args=(UNKNOWN, found.args[1])) if found.args else found)
            else:
                kinds.add(UNKNOWN)
        return None if kinds <= {UNKNOWN} else FOREIGN if len(kinds) > 1 else kinds.pop()

    def _call(self, node: ast.Call, known: Known) -> Type:
        function, args = self.static(node.func, known), [self.of(arg, known) for arg in node.args]
        if isinstance(node.func, ast.Subscript) and isinstance(self.static(node.func.value, known), type):
            return self.annotated(evaluated(node.func, self.namespace))
        if function is itertools.count and args in ([], [INT]) and all(each.arg == "start" for each in node.keywords):
            return COUNT
        if function is _ABSENT:
            method = node.func if isinstance(node.func, ast.Attribute) else None
            return self._method(present(self.of(method.value, known)), method.attr, args) if method else UNKNOWN
        if function is typing.cast and node.args:
            return self.annotated(evaluated(node.args[0], self.namespace))
        if args and function is heapq.heappop:
            return item_of(args[0])
        if isinstance(typing.get_origin(function), type):
            return self.annotated(function)
        if args and any(function is f for f in (copy.copy, copy.deepcopy, dataclasses.replace, abs)):
            return present(args[0])
        if args and (function is min or function is max or function is sum):
            options = [item_of(args[0]), *args[1:]] if len(args) == 1 or function is sum else args
            options += [self.of(each.value, known) for each in node.keywords if each.arg == "default"]
            found = joined(each for each in options if each != UNTYPED or set(options) == {UNTYPED})
            if function is sum and found == types.DECIMAL and len(args) == 1 and not node.keywords:
                return types.INT_OR_DECIMAL
            return INT if function is sum and found in (BOOL, NEVER) else found
        if args and function is next and args[0] == COUNT:
            return INT
        if args and function is next:
            return joined([item_of(args[0]), *args[1:]])
        if args and (function is iter or function is itertools.islice) and (function is not iter or not args[1:]):
            return types.iterator_of(item_of(args[0]))
        if function is round and len(args) == 1:
            return INT
        if function is dict and not node.keywords and len(args) <= 1:
            pair = item_of(args[0]) if args else types.tuple_of(NEVER, NEVER)
            copies = args and isinstance(args[0], DictType)
            return types.dict_of(*(args[0].args if copies else pair.args if len(pair.args) == 2 else (pair, pair)))
        if collection := self._collection(function, node, args, known):
            return collection
        for builtin, collected in _COLLECTING.items():
            if function is builtin:
                return collected(item_of(args[0]) if args else NEVER)
        if fixed := next((result for builtin, result in _RESULTS.items() if function is builtin), None):
            return fixed
        if function is zip or function is enumerate:
            items = map(item_of, args) if function is zip else (INT, *map(item_of, args[:1]))
            return types.iterator_of(types.tuple_of(*items))
        if is_python(function):
            return self._result(function)
        if isinstance(function, typing.NewType) or (
            isinstance(function, type) and (function in (int, bool, str, bytes) or not ops.is_function(function))
        ):
            return self.annotated(function)
        return _applied(ops.find_call(function, len(args)), args) if ops.is_function(function) else UNKNOWN

    def _guessed(self, node: ast.Call, known: Known) -> Type | None:
        function, args = self.static(node.func, known, None), [self.of(arg, known) for arg in node.args]
        if isinstance(node.func, ast.Attribute):
            owner = self.static(node.func.value, known, None)
            if function is None or owner is None:
                function, args = node.func.attr, [self.of(node.func.value, known), *args]
            elif isinstance(owner, type) and owner.__module__ in ("builtins", "collections", "itertools"):
                function = getattr(owner, node.func.attr)
        named = {each.arg: self.of(each.value, known) for each in node.keywords if each.arg and each.arg != "key"}
        return next(map(self.of_value, tried(function, args, named)), None)

    def _collection(self, function: Any, node: ast.Call, args: Sequence[Type], known: Known) -> Type | None:
        item = item_of(args[0]) if args else NEVER
        if function is collections.deque and [(k.arg, self.of(k.value, known)) for k in node.keywords] == [
            ("maxlen", INT)
        ]:
            return bounded_deque_of(item)
        if function is collections.Counter and node.keywords:
            return types.counter_of(joined([item, STR]))
        if node.keywords or args[1:]:
            return None
        if function is collections.deque or function is collections.Counter:
            return DequeType((item,)) if function is collections.deque else types.counter_of(item)
        if function is collections.OrderedDict and not args:
            return types.OrderedDictType((NEVER, NEVER))
        if function is collections.defaultdict and args and is_factory(factory := self.static(node.args[0], known)):
            made = self.of_value(factory()) if factory in FACTORIES else self.of(ast.Call(node.args[0], [], []), known)
            return types.DefaultDictType((NEVER, made), factory)
        return None

    def _method(self, receiver: Type, name: str, args: list[Type]) -> Type:
        if name == "_replace" or (name == "copy" and not receiver.cls):
            return receiver
        if receiver.cls:
            return self._result(inspect.getattr_static(receiver.cls, name, None), receiver)
        if receiver in (STR, UNTYPED) and name in _TEXT_TO_TEXT.split():
            return STR
        if isinstance(receiver, DictType) and name in ("get", "pop", "setdefault"):
            return joined([receiver.args[1], *(args[1:] or ([] if name == "pop" else [NONE]))])
        if isinstance(receiver, DictType) and name in ("keys", "values", "items"):
            parts = {"keys": receiver.item, "values": receiver.args[1], "items": types.tuple_of(*receiver.args)}
            return types.iterator_of(parts[name])
        return (
            item_of(receiver)
            if name in ("pop", "popleft")
            else _applied(ops.find_call(name, len(args)), [receiver, *args])
        )


def _returned(function: ast.AST) -> list[ast.expr]:
    """The expressions after `return`, and in place of a variable those that it is assigned."""
    nodes = list(ast.walk(function))
    results = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    names = {each.id for each in results if isinstance(each, ast.Name)}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                results += [value] * (name in names)
    return [each for each in results if not isinstance(each, ast.Name)]


def _applied(op: Operation, args: Sequence[Type]) -> Type:
    if any(arg.contains(TypeVariable) for arg in args):
        return FOREIGN if FOREIGN in args else UNKNOWN
    try:
        found = apply(op, *(ir.Var("x", arg) for arg in args)).type
        return types.substituted(found, {types.EXACT_FLOAT: types.FLOAT})
    except Refusal:
        return UNKNOWN


def as_annotation(type_: Type) -> Any:
    """`Any` if a part of it cannot be told."""
    args = [as_annotation(arg) for arg in type_.args]
    if type_ == COUNT:
        return itertools.count
    if type_.cls:
        return type_.cls[tuple(args)] if args and isinstance(type_, RecordType) else type_.cls  # type: ignore[index]
    unwritten = (types.OpaqueType, types.NeverType, types.NoneType, ProductType)
    if (
        Any in args
        or type_.is_abstract
        or (isinstance(type_, unwritten) and not type_.is_tuple and type_ != LOGGER.type)
    ):
        return Any
    if isinstance(type_, types.GenericType):
        return typing.TypeVar(type_.name)
    if isinstance(type_, OptionalType | VarTupleType):
        return args[0] | None if isinstance(type_, OptionalType) else GenericAlias(tuple, (args[0], ...))
    if isinstance(type_, IteratorType):
        return Any
    cls = family(type_).classes[0]
    args = args[:1] if isinstance(type_, types.CounterType) else args
    return GenericAlias(cls, tuple(args)) if args or type_.is_tuple else cls


def evaluated(annotation: ast.expr | None, namespace: Mapping[str, Any]) -> Any:
    """`Any` if there is none, or it cannot be evaluated."""
    return _hint(ast.unparse(annotation), namespace) if annotation else Any


def _hint(annotation: Any, namespace: Mapping[str, Any]) -> Any:
    holder = SimpleNamespace(__annotations__={"": annotation})
    try:
        return type_hints(holder, typing.cast("dict[str, Any]", namespace))[""]
    except Exception:  # It is the user's expression.
        return Any
