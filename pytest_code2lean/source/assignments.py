"""The assignments to attributes in one function, each with the type of what it is given."""

from __future__ import annotations

import ast
import builtins
import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import NEVER, DictType, ListType, SetType, Type, TypeVariable
from pytest_code2lean.source.inference import (
    FOREIGN,
    UNKNOWN,
    Inference,
    Known,
    evaluated,
    item_of,
    joined,
    present,
    vouched_for,
    widened,
)
from pytest_code2lean.source.stores import Scope, Store, store_at

_Function = ast.FunctionDef | ast.AsyncFunctionDef
#: A type can take one pass of a loop for each variable that it goes through.
_PASSES = 3


@dataclass(frozen=True)
class Assignment:
    store: Store
    line: int
    owner: Type
    #: None for `del`.
    type: Type | None
    #: The value, if it is a constant.
    constant: Any = dataclasses.MISSING
    #: Of the assignment itself, or of the parameter that is stored as it came.
    annotation: Any = Any
    #: That parameter's default.
    default: Any = None
    #: The value names nothing, and so is the same in every run.
    is_literal: bool = False
    #: The value is at least this. Infinity if it is at least what the field held.
    least: float = -math.inf
    #: The function that it is in, if that is loaded.
    function: Any = None


def assignments(scope: Scope, inference: Inference, receiver: Type) -> list[Assignment]:
    flow = _Flow(inference)
    if isinstance(scope.node, ast.Module):
        flow.block(scope.node.body, {})
    else:
        flow.function(scope.node, {}, {scope.receiver: receiver} if scope.receiver else {})
    return flow.found


class _Flow:
    """Each step takes what is known before it, and gives what is known after: None if that is never reached."""

    def __init__(self, inference: Inference) -> None:
        self._infer = inference
        self.found: list[Assignment] = []
        self._untouched: dict[str, Any] = {}
        self._defaults: dict[str, Any] = {}
        #: Every state met so far. A handler, or the code after a loop, may start from any of those inside it.
        self._states: list[Known] = []

    def function(self, node: _Function, outer: Known, given: Known) -> None:
        args, infer = node.args, self._infer
        rebound = {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        positional = [*args.posonlyargs, *args.args]
        defaults = [*[None] * (len(positional) - len(args.defaults)), *args.defaults, *args.kw_defaults]
        known = dict.fromkeys(rebound, UNKNOWN) | outer
        known |= {args.kwarg.arg: UNKNOWN} if args.kwarg else {}
        if rest := args.vararg:
            known[rest.arg] = types.vtuple_of(infer.annotated(evaluated(rest.annotation, infer.namespace)))
        around, self._untouched, self._defaults = (self._untouched, self._defaults), {}, {}
        for arg, default in zip([*positional, *args.kwonlyargs], defaults, strict=True):
            annotation = evaluated(arg.annotation, infer.namespace)
            known[arg.arg] = declared = infer.annotated(annotation)
            if default:
                found = infer.of(default, outer)
                vague = isinstance(declared, TypeVariable) and found != types.NONE
                known[arg.arg] = declared if vague else widened(declared, found) or UNKNOWN
                if (value := infer.static(default, outer, None)) is not None:
                    self._defaults[arg.arg] = value
            if arg.arg not in rebound:
                self._untouched[arg.arg] = annotation
        self.block(node.body, known | given)
        self._untouched, self._defaults = around

    def block(self, statements: Sequence[ast.stmt], known: Known | None) -> Known | None:
        for statement in statements:
            if known is not None:
                self._states.append(known)
                known = self._statement(statement, known)
        self._states += [] if known is None else [known]
        return known

    def _statement(self, node: ast.stmt, known: Known) -> Known | None:
        infer = self._infer
        for part in (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)):
            known = self._calls(part, known)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.function(node, known, {})
            case ast.Assign(targets, value):
                type_ = infer.of(value, known)
                for target in targets:
                    known = self._assign(target, type_, known, value)
            case ast.AnnAssign(target, written, value) if value:
                annotation, type_ = evaluated(written, infer.namespace), infer.of(value, known)
                if type_.contains(TypeVariable) and FOREIGN not in type_.parts:
                    type_ = vouched_for(infer.annotated(annotation), type_)
                elif isinstance(target, ast.Name) and type_.contains(types.NeverType):
                    type_ = widened(infer.annotated(annotation), type_) or type_
                return self._assign(target, type_, known, value, annotation)
            case ast.AugAssign(target, operator, value):
                left, right = infer.of(target, known), infer.of(value, known)
                right = (
                    types.list_of(item_of(right))
                    if isinstance(left, ListType) and isinstance(operator, ast.Add)
                    else right
                )
                known = self._assign(target, infer.binary(operator, left, right), known)
                if (
                    isinstance(target, ast.Attribute)
                    and isinstance(operator, ast.Add)
                    and self._least(value, known) >= 0
                ):
                    self.found[-1] = dataclasses.replace(self.found[-1], least=math.inf)
            case ast.Delete(targets):
                for target in targets:
                    self._note(target, known, NEVER if (store := store_at(target)) and store.in_place else None)
            case ast.Assert(test):
                return infer.given(test, True, known)
            case ast.Return() | ast.Raise() | ast.Break() | ast.Continue():
                return None
            case ast.If(test, then, otherwise):
                sides = (then, True), (otherwise, False)
                return _merged([self.block(side, infer.given(test, holds, known)) for side, holds in sides])
            case ast.For() | ast.AsyncFor() | ast.While():
                return self._loop(node, known)
            case ast.With(items, body) | ast.AsyncWith(items, body):
                for item in items:
                    known = self._assign(item.optional_vars, UNKNOWN, known) if item.optional_vars else known
                return self.block(body, known)
            case ast.Try() | ast.TryStar():
                start = len(self._states)
                ended = self.block(node.body, known)
                caught = _merged(self._states[start:])
                ends = [self.block(node.orelse, ended), *(self.block(each.body, caught) for each in node.handlers)]
                return self.block(node.finalbody, _merged([*ends, *([caught] if node.finalbody else [])]))
            case ast.Match(_, cases):
                captured = (getattr(n, "name", None) for case in cases for n in ast.walk(case.pattern))
                known = known | dict.fromkeys(filter(None, captured), UNKNOWN)
                return _merged([known, *(self.block(case.body, known) for case in cases)])
        return known

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, known: Known) -> Known | None:
        for _ in range(_PASSES):
            start = len(self._states)
            if isinstance(node, ast.While):
                self.block(node.body, self._infer.given(node.test, True, known))
            else:
                self.block(node.body, self._assign(node.target, item_of(self._infer.of(node.iter, known)), known))
            before, known = known, _merged([known, *self._states[start:]]) or {}
            if known == before:
                break
        return _merged([known, self.block(node.orelse, known)])

    def _calls(self, expression: ast.expr, known: Known) -> Known:
        for node in ast.walk(expression):
            if isinstance(node, ast.NamedExpr):
                known = self._assign(node.target, self._infer.of(node.value, known), known)
            elif isinstance(node, ast.Call) and (store := store_at(node)):
                type_ = self._infer.of(store.value, known) if store.value else None
                self._note(node, known, self._grown(node, known) if store.in_place else type_, store.value)
            match node:
                case ast.Call(ast.Attribute(held, "append" | "add" | "insert" | "setdefault"), [*parts]):
                    known = self._filled(held, [self._infer.of(part, known) for part in parts], known)
                case ast.Call(ast.Attribute(held, "extend" | "update"), [items]):
                    more = self._infer.of(items, known)
                    known = self._filled(held, more.args if isinstance(more, DictType) else [item_of(more)] * 2, known)
        return known

    def _filled(self, held: ast.expr, given: Sequence[Type], known: Known) -> Known:
        """A local container has been given an item, or a key and a value."""
        type_ = present(known.get(held.id, UNKNOWN)) if isinstance(held, ast.Name) else UNKNOWN
        if not isinstance(type_, ListType | SetType | DictType) or len(given) < len(type_.args):
            return known
        args = tuple(map(joined, zip(type_.args, given[-len(type_.args) :], strict=True)))
        return known | {ast.unparse(held): dataclasses.replace(type_, args=args)}

    def _grown(self, call: ast.Call, known: Known) -> Type:
        match call:
            case ast.Call(ast.Attribute(ast.Attribute() as held, "append" | "insert"), [*_, item]):
                return _holding(self._infer.of(held, known), self._infer.of(item, known))
        return NEVER

    def _assign(
        self, target: ast.expr, type_: Type, known: Known, value: ast.expr | None = None, annotation: Any = Any
    ) -> Known:
        for part, each in self._infer.bind(target, type_):
            store = store_at(part)
            if isinstance(part, ast.Subscript) and store and store.in_place:
                direct = isinstance(part.value, ast.Attribute) and not isinstance(part.slice, ast.Slice)
                self._note(part, known, _holding(self._infer.of(part.value, known), each) if direct else NEVER)
            else:
                self._note(part, known, each, value if part is target else None, annotation)
            if isinstance(part, ast.Subscript) and not isinstance(part.slice, ast.Slice):
                known = self._filled(part.value, [self._infer.of(part.slice, known), each], known)
            if isinstance(part, ast.Name | ast.Attribute):
                text = ast.unparse(part)
                known = {name: held for name, held in known.items() if not name.startswith(f"{text}.")} | {text: each}
        return known

    def _note(
        self, node: ast.expr, known: Known, type_: Type | None, value: ast.expr | None = None, annotation: Any = Any
    ) -> None:
        if store := store_at(node):
            named = self._infer.static(store.owner, known)
            owner = self._infer.annotated(named) if isinstance(named, type) else self._infer.of(store.owner, known)
            constant = self._infer.static(value, known, dataclasses.MISSING) if value else dataclasses.MISSING
            if annotation is Any and isinstance(value, ast.Name):
                annotation = self._untouched.get(value.id, Any)
            default = self._defaults.get(value.id) if isinstance(value, ast.Name) else None
            is_literal = value is not None and not any(isinstance(part, ast.Name) for part in ast.walk(value))
            least = self._least(value, known) if value else -math.inf
            self.found.append(
                Assignment(store, node.lineno, present(owner), type_, constant, annotation, default, is_literal, least)
            )

    def _least(self, value: ast.expr, known: Known) -> float:
        match value:
            case ast.Constant(int(number)):
                return int(number)
            case ast.Call(function, [_], []) if self._infer.static(function, known) is len:
                return 0
            case ast.Call(function, [_, _, *_] as args, []) if self._infer.static(function, known) is max:
                return builtins.max(self._least(arg, known) for arg in args)
        return -math.inf


def _holding(container: Type, item: Type) -> Type:
    """Of a list or dict that is given one more item. A type checker vouches for one whose type cannot be told."""
    container = present(container)
    if not isinstance(container, ListType | DictType) or (item.contains(TypeVariable) and FOREIGN not in item.parts):
        return NEVER
    return dataclasses.replace(container, args=(*container.args[:-1], item))


def _merged(states: Sequence[Known | None]) -> Known | None:
    reached = [state for state in states if state is not None]
    if not reached:
        return None
    # An attribute that one path knows nothing of is back to its field's type.
    names = {name for state in reached for name in state if name.isidentifier() or all(name in s for s in reached)}
    return {name: joined(state[name] for state in reached if name in state) for name in names}
