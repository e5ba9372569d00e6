"""Which function each name belongs to."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from pytest_code2lean.ir.types import Type
from pytest_code2lean.source.checks import Checks, Condition
from pytest_code2lean.source.definitions import Definition, FunctionNode
from pytest_code2lean.source.imports import Import, bound_by
from pytest_code2lean.source.lowering.scope import Part

Errors = tuple[type[BaseException], ...]
_READERS = ("len", "list", "set", "frozenset", "tuple", "sorted", "sum", "any", "all", "bool")


@dataclass(frozen=True, eq=False)
class Body:
    """The source of a function, which may be nested in another."""

    definition: Definition
    node: FunctionNode
    name: str
    parent: Body | None = None
    #: For a class method: the class, which is then not among the parameters.
    receiver: type | None = None
    #: It is the `__init__` of an exception.
    constructs: bool = False
    #: The parameters for which it is read at one value: a flag, None, a function, or the `Body` of a local function.
    fixed: Mapping[str, Any] = field(default_factory=dict)
    #: It is an `__init__` that is read as a call of its class: it takes no instance, and gives one of this type.
    makes: Type | None = None
    #: It returns where it would raise one of these, so that callers get the state of the arguments. The result is then
    #: a pair: the class's number, from 1, or else 0 and the value.
    reports: Errors = ()
    #: It gives the index of the item that the function returns.
    locates: bool = False
    #: It is a generator that is read as `filtering` says.
    filters: bool = False
    #: It is a predicate, in which reading a missing key of a `defaultdict` stores nothing.
    peeks: bool = False
    #: It is a predicate about `Decimal` values, so it does not matter which of two exceptions comes first.
    judges: bool = False
    #: The parameters that are not passed, since each is a part of another, with their types.
    parts: tuple[tuple[Part, Type], ...] = ()
    #: What icontract and deal check of each call, and of the instance in this one.
    checks: Checks | None = None
    invariants: tuple[Condition, ...] = ()
    #: The parameter whose invariants are not checked while it runs.
    inside: str = ""
    #: It is a validator of deal, to which any text is false.
    is_validator: bool = False

    @property
    def skipped(self) -> int:
        """How many of its first parameters a call gives no argument for."""
        return int(bool(self.receiver or self.makes))

    @property
    def receiver_name(self) -> str | None:
        named = (*self.node.args.posonlyargs, *self.node.args.args)
        return named[0].arg if named and self._bindings[named[0].arg] == 1 else None

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        args = self.node.args
        return tuple(arg.arg for arg in (*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs) if arg)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        body = self.filtering if self.filters else self.node.body
        return body if isinstance(body, list) else [ast.copy_location(ast.Return(body), body or self.node)]

    @cached_property
    def filtering(self) -> ast.GeneratorExp | None:
        """The same as an expression, if it only yields some of the items that one loop gives."""
        lines = self.node.body if isinstance(self.node.body, list) else []
        match [line for line in lines if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))]:
            case [ast.For(target, source, body, []) as loop] if found := _yielded(body):
                item, tests = found
                is_own = any(isinstance(part, ast.Name) and part.id == item.id for part in ast.walk(target))
                others = (part for each in (source, *tests) for part in ast.walk(each))
                if is_own and not any(isinstance(part, ast.Yield | ast.YieldFrom | ast.NamedExpr) for part in others):
                    return ast.copy_location(
                        ast.GeneratorExp(item, [ast.comprehension(target, source, tests, 0)]), loop
                    )
        return None

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.statements for node in _own(statement)]

    @cached_property
    def _bindings(self) -> Counter[str]:
        own = Counter([*self.parameters, *(name for node in self.nodes if (name := _bound(node)))])
        own.update(name for name in _declared_nonlocal(ast.walk(self.node)) if name in own)
        return Counter({name: count for name, count in own.items() if name not in self.nonlocals})

    @cached_property
    def nonlocals(self) -> frozenset[str]:
        return frozenset(_declared_nonlocal(self.nodes))

    def keeps(self, parameter: str) -> bool:
        """Whether nothing assigns to it."""
        return self._bindings[parameter] == 1

    def fills(self, parameter: str) -> bool:
        """Whether it assigns to the parameter, and also stores into it or calls a method of it for its effect."""
        for node in self.nodes if self._bindings[parameter] > 1 else ():
            match node:
                case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                    if name == parameter:
                        return True
        return False

    def changes_through(self, name: str) -> bool:
        """Whether it stores into what the variable holds, calls a method of that, or passes it on."""
        for node in self.nodes:
            match node:
                case ast.Attribute(held, _, ast.Store()) | ast.Subscript(held, _, ast.Store() | ast.Del()):
                    used = [held]
                case ast.Call(function, args):
                    used = [function, *args]
                case _:
                    continue
            if any(isinstance(part, ast.Name) and part.id == name for each in used for part in ast.walk(each)):
                return True
        return False

    def goes_through_once(self, parameter: str) -> bool:
        """Whether its only use is as what a loop or a comprehension goes through, outside any other."""
        uses = [node for node in ast.walk(self.node) if isinstance(node, ast.Name) and node.id == parameter]
        pending: list[ast.AST] = [*self.statements] if len(uses) == 1 else []
        for node in pending:
            match node:
                case ast.For(iter=source):
                    if source is uses[0]:
                        return True
                    pending.append(source)
                case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                    if node.generators[0].iter is uses[0]:
                        return True
                case ast.Call(_, [first, *_]) if first is uses[0] and first in self.only_read and _drains(node):
                    return True
                case _ if not isinstance(node, ast.While | ast.ClassDef | FunctionNode):
                    pending += ast.iter_child_nodes(node)
        return False

    @cached_property
    def only_read(self) -> set[ast.expr]:
        """The expressions that are only searched, gone through or measured."""
        found: set[ast.expr] = set()
        for node in ast.walk(self.node):
            match node:
                case (
                    ast.Compare(_, [ast.In() | ast.NotIn()], [items])
                    | ast.For(iter=items)
                    | ast.comprehension(iter=items)
                ):
                    found.add(items)
                case ast.Call(ast.Name(name), [items]) if name in _READERS and not self._rebinds(name):
                    found.add(items)
        return found

    def _rebinds(self, builtin: str) -> bool:
        return bool(self.owner(builtin)) or builtin in self.definition.function.__globals__

    def only_assigns(self, name: str) -> bool:
        """Whether no `def`, `import`, `except` or pattern binds it."""
        return all(isinstance(node, ast.Name) for node in self.nodes if _bound(node) == name)

    @cached_property
    def lambdas(self) -> dict[ast.expr, Body]:
        found = (node for node in self.nodes if isinstance(node, ast.Lambda))
        return {node: Body(self.definition, node, "lambda", self) for node in found}

    @property
    def is_decorated(self) -> bool:
        """For a nested function, which has a model only if that decorator is a cache."""
        return bool(self.parent and getattr(self.node, "decorator_list", ()))

    def captured_by(self, inner: Body) -> set[str]:
        """What this function calls the variables that another one captures."""
        return {self.variable(owner, name) for owner, name in inner.captures}

    @cached_property
    def functions(self) -> dict[str, Body]:
        """Local names that stand for one function throughout."""
        found: dict[str, FunctionNode] = {}
        for node in self.nodes:
            match node:
                case ast.FunctionDef(name):
                    found[name] = node
                case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                    found[name] = function
        return {n: Body(self.definition, node, n, self) for n, node in found.items() if self._bindings[n] == 1}

    @cached_property
    def classes(self) -> dict[str, ast.expr]:
        """Local names that are given the class of a variable, as in `cls = type(self)`, and nothing else."""
        found = {}
        for node in self.nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) if asks_class_of(value) and self._bindings[name] == 1:
                    found[name] = value
        return found

    @cached_property
    def imports(self) -> dict[str, Import]:
        """Local names that stand for one module, or one attribute of a module, throughout."""
        found = {name: source for node in self.nodes for name, source in bound_by(node).items()}
        return {name: source for name, source in found.items() if self._bindings[name] == 1}

    @cached_property
    def is_generator(self) -> bool:
        return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in self.nodes)

    @cached_property
    def returned_parameter(self) -> str:
        """The one that every `return` gives, or hands to the function itself. It is only a guess at the result."""
        values = [node.value for node in self.nodes if isinstance(node, ast.Return)]
        calls = [each for each in values if isinstance(each, ast.Call) and ast.unparse(each.func) == self.name]
        others = {getattr(each, "id", "") for each in values if each not in calls}
        for at, name in enumerate(self.parameters):
            if others == {name} and all([*map(ast.unparse, call.args[at : at + 1])] == [name] for call in calls):
                return name
        return ""

    @cached_property
    def aliases(self) -> dict[ast.stmt, tuple[str, str]]:
        """Each `items = parameter` that makes both one object to the end, where the code stores into `items`."""
        stores = (node for node in self.nodes if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load))
        stored_into = {ast.unparse(node.value) for node in stores}
        found: dict[ast.stmt, tuple[str, str]] = {}
        for statement in self.statements:
            match statement:
                case ast.Assign([ast.Name(alias)], ast.Name(name)) if alias in stored_into and name in self.parameters:
                    if self._bindings[alias] == self._bindings[name] == 1:
                        found[statement] = alias, name
        return found

    @cached_property
    def messages(self) -> dict[ast.stmt, ast.Raise]:
        """For each `text = f"…"` that only serves the `raise Error(text)` after it: the two as one statement."""
        blocks = (getattr(node, name, None) for node in (self.node, *self.nodes) for name in ("body", "orelse"))
        found: dict[ast.stmt, ast.Raise] = {}
        shown: set[ast.AST] = set()
        for first, second in (pair for block in blocks if isinstance(block, list) for pair in pairwise(block)):
            match first, second:
                case ast.Assign([ast.Name(name)], ast.JoinedStr()), ast.Raise(ast.Call(error, [ast.Name() as use], [])):
                    if use.id == name and name not in self.nonlocals:
                        call = ast.copy_location(ast.Call(error, [first.value], []), second)
                        found[first] = ast.copy_location(ast.Raise(call, second.cause), second)
                        shown |= {use, first.targets[0]}
        others = {node.id for node in ast.walk(self.node) if isinstance(node, ast.Name) and node not in shown}
        return {first: both for first, both in found.items() if ast.unparse(first).partition(" ")[0] not in others}

    def owner(self, name: str) -> Body | None:
        if name in self._bindings:
            return self
        return self.parent.owner(name) if self.parent else None

    @cached_property
    def captures(self) -> tuple[tuple[Body, str], ...]:
        """The names of enclosing functions that a call of this one may read, through other local functions too."""
        found: dict[tuple[Body, str], None] = {}
        pending = [self]
        for body in pending:
            for name in (node.id for node in ast.walk(body.node) if isinstance(node, ast.Name)):
                owner = body.owner(name)
                if owner and owner.depth < self.depth and (owner, name) not in found:
                    found[owner, name] = None
                    pending += [owner.functions[name]] if name in owner.functions else []
        return tuple(found)

    def variable(self, owner: Body, name: str) -> str:
        """What a variable is called in this function's intermediate form. Captured ones are extra parameters."""
        return name if owner is self else f"{name}'c{owner.depth}"


def _yielded(body: list[ast.stmt]) -> tuple[ast.Name, list[ast.expr]] | None:
    """A variable, and the tests on which the block yields it and does nothing else."""
    match body:
        case [ast.Expr(ast.Yield(ast.Name() as item))]:
            return item, []
        case [ast.If(test, inner, [])] if found := _yielded(inner):
            return found[0], [test, *found[1]]
        case [ast.If(test, [ast.Continue()], []), *rest] if found := _yielded(rest):
            return found[0], [ast.copy_location(ast.UnaryOp(ast.Not(), test), test), *found[1]]
    return None


def _drains(call: ast.Call) -> bool:
    """Of `_READERS`, these take an iterator as they do a list."""
    return ast.unparse(call.func) not in ("len", "bool")


def asks_class_of(node: ast.expr) -> str | None:
    match node:
        case ast.Call(ast.Name("type"), [ast.Name(name)], []) | ast.Attribute(ast.Name(name), "__class__"):
            return name
    return None


def _own(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run in the function's own scope."""
    yield node
    if isinstance(node, ast.comprehension):
        parts: list[ast.AST] = [node.iter, *node.ifs]
    else:
        parts = [] if isinstance(node, FunctionNode | ast.ClassDef) else list(ast.iter_child_nodes(node))
    for part in parts:
        yield from _own(part)


def _declared_nonlocal(nodes: Iterable[ast.AST]) -> Iterator[str]:
    return (name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names)


def _bound(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()):
            return name
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.ExceptHandler():
            return node.name
        case ast.MatchAs() | ast.MatchStar():
            return node.name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
    return None
