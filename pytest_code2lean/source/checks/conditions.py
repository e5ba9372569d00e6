"""One condition of a contract library, as an expression over the values of a call.

    @deal.pre(lambda _: _.low < _.high or "empty")   ─►   lambda low, high: low < high
    @deal.post(lambda r: is_even(r))                 ─►   lambda result: accepts(is_even(result))

Where rewriting could change what a name means, the expression is a call of the user's own function.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import inspect
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import FunctionType
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import Definition, define, standing_for
from pytest_code2lean.source.state import judge_for

#: Among a condition's values. No parameter can have this name.
RESULT = "return"
Line = tuple[str, int]
#: Given a key of `_` or of `OLD`, and whether it is written as an attribute, the name of the value.
Keys = Callable[[str, bool], str]
_ACCEPTS = "<accepts>"


def accepts(answer: object) -> bool:
    """To deal, any text is the message of a violation."""
    return type(answer) is not str and bool(answer)


def value(name: str) -> ast.expr:
    """It is spelled as no variable of the user's can be."""
    return ast.Name(f"${name}", ast.Load())


def attribute(name: str, part: str) -> ast.expr:
    return ast.Attribute(value(name), part, ast.Load())


@dataclass(frozen=True, eq=False)
class Condition:
    body: ast.expr
    #: The globals in which it is evaluated.
    home: dict[str, Any] = field(repr=False)
    place: Line
    #: What it reads besides values and globals.
    captured: Mapping[str, object] = field(default_factory=dict)
    #: It is an invariant, so what it calls on `self` checks none.
    is_invariant: bool = False

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The values that it reads, in the order in which `function` takes them."""
        return tuple(dict.fromkeys(name[1:] for name in _spelled(self.body) if name.startswith("$")))

    @cached_property
    def function(self) -> FunctionType:
        taken, spelling = set(_spelled(self.body)), dict[str, str]()
        for name in (*(f"${name}" for name in self.names), *self.captured):
            spelling[name] = name if name.isidentifier() else _unused(_plain(name), {*taken, *spelling.values()})
        parameters = ", ".join(spelling[f"${name}"] for name in self.names)
        body = _replaced(self.body, {old: ast.Name(new, ast.Load()) for old, new in spelling.items()})
        captured = {spelling[name]: held for name, held in self.captured.items()}
        made = standing_for(f"lambda {parameters}: ({ast.unparse(body)})", self.home, captured, *self.place)
        vars(made).update(is_invariant=self.is_invariant)
        return made

    @property
    def text(self) -> str:
        def shown(node: ast.AST) -> ast.expr | None:
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == _ACCEPTS:
                return _rewritten(node.args[0], shown)
            return ast.Name(_plain(node.id), ast.Load()) if isinstance(node, ast.Name) else None

        return written(_rewritten(self.body, shown))

    def given(self, values: Mapping[str, ast.expr]) -> Condition:
        """With these expressions over values in the place of some of its own."""
        return replace(self, body=_replaced(self.body, {f"${name}": each for name, each in values.items()}))

    def applied(self, name: str, argument: ast.expr) -> Condition:
        """A call of it, under this name. It reads one value."""
        callee = f"<{name.partition('[')[0]}>"
        return Condition(
            ast.Call(ast.Name(callee, ast.Load()), [argument], []), {}, self.place, {callee: self.function}
        )

    def taking(self, name: str, part: Condition) -> Condition:
        """With another condition's expression in the place of one value."""
        if name not in self.names:
            return self
        own, brought = {*_bound(self.body), *self.captured}, {*_bound(part.body), *part.captured}
        clashes = (own & set(_spelled(part.body))) | (brought & {*_spelled(self.body), *self.captured})
        if part.home is not self.home or clashes - {_ACCEPTS}:
            callee = _unused("<condition>", self.captured)
            call = ast.Call(ast.Name(callee, ast.Load()), [*map(value, part.names)], [])
            return replace(self.given({name: call}), captured={**self.captured, callee: part.function})
        return replace(self.given({name: part.body}), captured={**self.captured, **part.captured})


def read(function: Any, takes: Mapping[str, str | Keys], near: Line, home: dict[str, Any]) -> Condition:
    """`takes` has the value for each parameter that gets one. `near` and `home` serve if it is not a lambda.

    Raises `Refusal`.
    """
    definition = None
    with contextlib.suppress(Refusal):
        definition = define(function) if type(function) is FunctionType else None
    holders = [name for name, given in takes.items() if not isinstance(given, str)]
    if definition and definition.function is function and (holders or isinstance(definition.node, ast.Lambda)):
        with contextlib.suppress(*[] if holders else [Refusal]):
            return _opened(definition, takes)
    if holders:
        raise Refusal(f"the source of the condition that takes `{holders[0]}` cannot be read", "write it as a lambda")
    parameters = inspect.signature(function, follow_wrapped=False).parameters
    by_position = [name for name in takes if parameters[name].kind is inspect.Parameter.POSITIONAL_ONLY]
    by_position = list(takes) if _are_first(list(takes), parameters) else by_position
    own = getattr(function, "__name__", "")
    callee = f"<{own if own.isidentifier() else 'condition'}>"
    named = [ast.keyword(name, value(str(given))) for name, given in takes.items() if name not in by_position]
    call = ast.Call(ast.Name(callee, ast.Load()), [value(str(takes[name])) for name in by_position], named)
    return Condition(call, home, near, {callee: function})


def place_of(function: Any, otherwise: Line) -> Line:
    code = getattr(function, "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code and code.co_name == "<lambda>" else otherwise


def ignores(function: Any, parameters: set[str]) -> bool:
    return parameters.isdisjoint(_spelled(define(function).expression or ast.Name(min(parameters))))


def _are_first(names: list[str], parameters: Mapping[str, inspect.Parameter]) -> bool:
    return names == [name for name, each in parameters.items() if each.kind < each.VAR_POSITIONAL][: len(names)]


def _opened(definition: Definition, takes: Mapping[str, str | Keys]) -> Condition:
    """Its own expression."""
    function, body = definition.function, definition.expression
    if body is None:
        raise Refusal(f"`{function.__name__}` takes `_` or `OLD`, and does more than return", "write it as a lambda")
    parameters = {node.arg for node in ast.walk(definition.node.args) if isinstance(node, ast.arg)}
    attributes = [node.attr for node in ast.walk(body) if isinstance(node, ast.Attribute)]
    if unclear := parameters & set(_bound(body)) or (parameters - set(takes)) & set(_spelled(body)):
        raise Refusal(f"`{min(unclear)}` is bound again in the condition, or is left to its default", "rename it")
    if any(name.startswith("__") and not name.endswith("__") for name in (*attributes, *_spelled(body))):
        raise Refusal("a name that starts with two underscores has no model", "give it one underscore")

    def substituted(node: ast.AST) -> ast.expr | None:
        match node:
            case ast.Attribute(ast.Name(name), key) | ast.Subscript(ast.Name(name), ast.Constant(str(key))):
                keys = takes.get(name)
                return value(keys(key, isinstance(node, ast.Attribute))) if callable(keys) else None
            case ast.Name(name) if name in takes:
                if not isinstance(given := takes[name], str):
                    raise Refusal(f"`{name}` is used as a whole", f"read each value from it by name, as in `{name}.x`")
                return value(given)
        return None

    captured = {name: definition.lookup(name) for name in function.__code__.co_freevars}
    for name, held in captured.items():
        judge_for(function.__globals__, definition.file).of_captured(function, name, held).enforce(f"`{name}`")
    place = definition.file, definition.node.lineno
    return Condition(_rewritten(body, substituted), function.__globals__, place, captured)


def as_deal_judges(condition: Condition) -> Condition:
    body = passing(condition.body, ast.Name(_ACCEPTS, ast.Load()))
    return replace(condition, body=body, captured={**condition.captured, _ACCEPTS: accepts})


def passing(answer: ast.expr, judge: ast.expr) -> ast.expr:
    """True exactly when `accepts(answer)` is. `judge` stands for that function, which is called only where needed."""
    match answer:
        case ast.Constant(str()) | ast.JoinedStr():
            return ast.Constant(False)
        case ast.IfExp(test, yes, no):
            return ast.IfExp(test, passing(yes, judge), passing(no, judge))
        case ast.BoolOp(ast.And(), [*first, last]):
            return ast.BoolOp(ast.And(), [*first, passing(last, judge)])
        case ast.BoolOp(ast.Or(), [first, *others]):
            own, rest = passing(first, judge), passing(ast.BoolOp(ast.Or(), others) if others[1:] else others[0], judge)
            if isinstance(rest, ast.Constant) and rest.value is False:
                return own
            is_plain = ast.dump(own) == ast.dump(first)
            return ast.BoolOp(ast.Or(), [first, rest]) if is_plain else ast.IfExp(first, own, rest)
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Constant():
            return answer
    return ast.Call(judge, [answer], [])


def any_group(groups: Sequence[Sequence[Condition]]) -> Condition:
    """Every condition of some group holds."""
    names = [[f"part {at} {each}" for each in range(len(group))] for at, group in enumerate(groups)]
    options = [ast.BoolOp(ast.And(), [*map(value, each)]) if each[1:] else value(each[0]) for each in names]
    whole = Condition(ast.BoolOp(ast.Or(), options), groups[-1][0].home, groups[-1][0].place)
    for own, group in zip(names, groups, strict=True):
        for name, part in zip(own, group, strict=True):
            whole = whole.taking(name, part)
    return whole


def _plain(name: str) -> str:
    bare = name.strip("$").replace("<", "").replace(">", "")
    return "result" if bare == RESULT else bare.replace(".", "_")


def _unused(name: str, taken: Container[str]) -> str:
    return _unused(f"{name}_", taken) if name in taken else name


def _spelled(body: ast.expr) -> Iterable[str]:
    nodes = (node for node in ast.walk(body) if isinstance(node, ast.Name | ast.arg))
    return [node.id if isinstance(node, ast.Name) else node.arg for node in nodes]


def _bound(body: ast.expr) -> Iterable[str]:
    """By a comprehension, a lambda or a walrus inside it."""
    stored = (node.id for node in ast.walk(body) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    return [*stored, *(node.arg for node in ast.walk(body) if isinstance(node, ast.arg))]


def _replaced(body: ast.expr, names: Mapping[str, ast.expr]) -> ast.expr:
    return _rewritten(body, lambda node: names.get(node.id) if isinstance(node, ast.Name) else None)


def _rewritten(body: ast.expr, change: Callable[[ast.AST], ast.expr | None]) -> ast.expr:
    class Rewriter(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return change(node) or self.generic_visit(node)

    found = Rewriter().visit(copy.deepcopy(body))
    assert isinstance(found, ast.expr)
    return found
