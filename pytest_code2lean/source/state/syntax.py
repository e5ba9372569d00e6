"""One file's syntax tree, with its scopes and an index of its names."""

from __future__ import annotations

import ast
import contextlib
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from pytest_code2lean.source.definitions import FunctionNode

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Def = ast.FunctionDef | ast.AsyncFunctionDef
#: The children of any other node are in its own scope.
_SCOPING = ast.Module | FunctionNode | ast.ClassDef | Comprehension | ast.comprehension


class Source:
    """It is parsed when it is first asked about."""

    def __init__(self, path: Path, text: bytes) -> None:
        self.path, self.text = path, text
        #: The module's globals, if it has been imported.
        self.namespace: Any = None

    @property
    def name(self) -> str:
        return self.path.parent.name if self.path.stem == "__init__" else self.path.stem

    @cached_property
    def spelling(self) -> bytes:
        """The text in UTF-8, with names as Python reads them."""
        if not self.text.isascii():
            with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
                return unicodedata.normalize("NFKC", decode_source(self.text)).encode()
        return self.text

    @cached_property
    def index(self) -> Index:
        try:
            with warnings.catch_warnings(action="ignore"):
                return Index(ast.parse(self.text))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return Index(ast.Module([], []))  # It cannot be imported, and so changes nothing.

    @cached_property
    def top(self) -> Place:
        return Place(self, self.index.tree)


class Index:
    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.parents: dict[ast.AST, ast.AST] = {}
        #: The scope in which each node is evaluated.
        self.scopes: dict[ast.AST, ast.AST] = {}
        self.loads: dict[str, list[ast.Name]] = defaultdict(list)
        self.attributes: dict[str, list[ast.Attribute]] = defaultdict(list)
        self.keywords: dict[str, list[ast.keyword]] = defaultdict(list)
        self.imports: dict[str, list[ast.alias]] = defaultdict(list)
        self.definitions: dict[str, list[Def | ast.ClassDef]] = defaultdict(list)
        self.functions: dict[int, list[FunctionNode]] = defaultdict(list)
        self.bindings: dict[tuple[ast.AST, str], list[ast.AST]] = defaultdict(list)
        self._declared: dict[tuple[ast.AST, str], ast.Global | ast.Nonlocal] = {}
        bound: list[tuple[ast.AST, str]] = []
        pending: list[ast.AST] = [tree]
        for node in pending:
            inherited = None if isinstance(node, _SCOPING) else self.scopes[node]
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.expr_context):
                    self.parents[child], self.scopes[child] = node, inherited or self._scope(node, child)
                    pending.append(child)
            if name := self._note(node):
                bound.append((node, name))
        for node, name in bound:
            scope = self.parents[self.parents[node]] if isinstance(node, ast.arg) else self.scopes[node]
            while isinstance(scope, Comprehension) and isinstance(self.parents[node], ast.NamedExpr):
                scope = self.scopes[scope]
            self.bindings[self.owner(scope, name) if (scope, name) in self._declared else scope, name].append(node)

    def _scope(self, node: ast.AST, child: ast.AST) -> ast.AST:
        if isinstance(node, Def | ast.ClassDef):
            return node if isinstance(child, ast.stmt) else self.scopes[node]
        if isinstance(node, ast.Lambda):
            return node if child is node.body else self.scopes[node]
        if isinstance(node, ast.comprehension) and child is node.iter:
            whole: Any = self.parents[node]
            return self.scopes[whole] if whole.generators[0] is node else whole
        return node if isinstance(node, ast.Module | Comprehension) else self.scopes[node]

    def _note(self, node: ast.AST) -> str | None:
        """Gives the name that the node binds."""
        if isinstance(node, FunctionNode):
            self.functions[min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))].append(node)
        match node:
            case ast.Name(name, ast.Load()):
                self.loads[name].append(node)
            case ast.Name(name) | ast.arg(name):
                return name
            case ast.Attribute(_, name):
                self.attributes[name].append(node)
            case ast.keyword(str(name)):
                self.keywords[name].append(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self.definitions[node.name].append(node)
                return node.name
            case ast.alias(name, asname):
                self.imports[name].append(node)
                return asname or name.partition(".")[0]
            case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
                return node.name
            case ast.Global(names) | ast.Nonlocal(names):
                self._declared |= {(self.scopes[node], name): node for name in names}
        return None

    def graft(self, node: ast.expr, onto: ast.AST) -> ast.expr:
        """Give a place to an annotation that was written as text."""
        self.parents[node] = onto
        for part in ast.walk(node):
            self.scopes[ast.copy_location(part, onto)] = self.scopes[onto]
            self.parents |= dict.fromkeys(ast.iter_child_nodes(part), part)
        return node

    def owner(self, scope: ast.AST, name: str) -> ast.AST:
        """The scope whose variable a name is, when it is read in `scope`."""
        start = scope
        while scope is not self.tree and not isinstance(self._declared.get((scope, name)), ast.Global):
            if (scope, name) in self.bindings and (scope is start or not isinstance(scope, ast.ClassDef)):
                return scope
            scope = self.scopes[scope]
        return self.tree


@dataclass(frozen=True)
class Place:
    source: Source
    node: Any

    def to(self, node: ast.AST) -> Place:
        return Place(self.source, node)

    @property
    def parent(self) -> Place:
        return self.to(self.source.index.parents[self.node])

    @property
    def scope(self) -> Place:
        return self.to(self.source.index.scopes[self.node])

    @property
    def ancestors(self) -> Iterator[Place]:
        node, parents = self.node, self.source.index.parents
        while node := parents.get(node):
            yield self.to(node)

    @property
    def statement(self) -> Place:
        return next(each for each in (self, *self.ancestors) if isinstance(each.node, ast.stmt))

    @property
    def function(self) -> Place | None:
        """The one whose call evaluates this node."""
        scope = self.scope
        if isinstance(scope.node, ast.Module):
            return None
        return scope if isinstance(scope.node, FunctionNode) else scope.function

    @property
    def call(self) -> Place | None:
        """The call of this expression, if it is called on the spot."""
        parent = self.parent
        return parent if isinstance(parent.node, ast.Call) and parent.node.func is self.node else None

    def variable(self, name: str) -> Variable:
        index = self.source.index
        return Variable(self.to(index.owner(index.scopes[self.node], name)), name)

    def walk(self) -> Iterator[Place]:
        return (self.to(node) for node in ast.walk(self.node) if not isinstance(node, ast.expr_context))

    def is_decorated(self, *names: str) -> bool:
        return any(last_name(each) in names for each in getattr(self.node, "decorator_list", ()))


@dataclass(frozen=True)
class Variable:
    """A name in a module, a class or a function."""

    scope: Place
    name: str

    @property
    def bindings(self) -> list[Place]:
        return [self.scope.to(node) for node in self.scope.source.index.bindings.get((self.scope.node, self.name), ())]

    @property
    def uses(self) -> list[Place]:
        """In its own file, by its bare name. `xs += …` is among them."""
        loads = map(self.scope.to, self.scope.source.index.loads.get(self.name, ()))
        grown = [each for each in self.bindings if isinstance(each.parent.node, ast.AugAssign)]
        return [*(each for each in loads if each.variable(self.name) == self), *grown]


def last_name(node: ast.AST) -> str:
    """`c`, of `a.b.c` or `a.b.c(…)`."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
        case ast.Call(function):
            return last_name(function)
    return ""


def parameters(function: FunctionNode) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]


def defaults(function: FunctionNode) -> dict[str, ast.expr]:
    args = function.args
    pairs = [
        *zip(reversed(args.posonlyargs + args.args), reversed(args.defaults), strict=False),
        *zip(args.kwonlyargs, args.kw_defaults, strict=True),
    ]
    return {arg.arg: default for arg, default in pairs if default}


def in_main_block(place: Place) -> bool:
    for inner, outer in zip((place, *place.ancestors), place.ancestors, strict=False):
        match outer.node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body) if inner.node in body:
                return True
    return False
