"""Where a module's code assigns attributes, or changes what they hold."""

from __future__ import annotations

import ast
import collections
import functools
import linecache
import sys
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.mutators import CHANGING_METHODS
from pytest_code2lean.source.contract_wrappers import as_written

#: In place of an attribute's name, where that is computed.
ANY = "*"
_Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Store:
    owner: ast.expr
    name: str
    #: What `setattr` and its like are given.
    value: ast.expr | None = None
    #: The attribute keeps its object, which is changed.
    in_place: bool = False
    #: It gets past a frozen dataclass.
    forced: bool = False


@dataclass(frozen=True, eq=False)
class Scope:
    """A function with those nested in it, or the statements of a module."""

    node: _Function | ast.Module
    #: The qualified name of the class whose method it is.
    owner: str = ""

    @property
    def name(self) -> str:
        return getattr(self.node, "name", "")

    @property
    def receiver(self) -> str | None:
        """What a method calls `self`, or `cls`."""
        if not self.owner or isinstance(self.node, ast.Module) or self.has("staticmethod"):
            return None
        return next((arg.arg for arg in (*self.node.args.posonlyargs, *self.node.args.args)), None)

    def has(self, decorator: str) -> bool:
        return decorator in map(ast.unparse, getattr(self.node, "decorator_list", ()))


def store_at(node: ast.AST) -> Store | None:
    match node:
        case ast.Attribute(owner, name, ast.Store() | ast.Del()):
            return Store(owner, ANY if name == "__dict__" else name)
        case ast.Call(ast.Name("setattr" | "delattr"), [owner, name, *value]):
            return Store(owner, _named(name), next(iter(value), None))
        case ast.Call(ast.Attribute(ast.Name("object"), "__setattr__" | "__delattr__"), [owner, name, *value]):
            return Store(owner, _named(name), next(iter(value), None), forced=True)
        case ast.Subscript(held, key, ast.Store() | ast.Del()):
            return _inside(held, _named(key))
        case ast.Call(ast.Attribute(held, method)) if method in CHANGING_METHODS.split():
            return _inside(held, ANY)
    return None


def _named(name: ast.expr) -> str:
    return name.value if isinstance(name, ast.Constant) and isinstance(name.value, str) else ANY


def _inside(held: ast.expr, key: str) -> Store | None:
    match held:
        case ast.Attribute(owner, "__dict__") | ast.Call(ast.Name("vars"), [owner]):
            return Store(owner, key, forced=True)
        case ast.Attribute(owner, name):
            return Store(owner, name, in_place=True)
        case ast.Subscript(outer):
            return _inside(outer, ANY)
    return None


class Stores:
    """Indexed, so that a class is not read against every method of every other."""

    def __init__(self, tree: ast.Module) -> None:
        #: By class, the methods that store through `self`, and the names that they assign.
        self.methods: dict[str, dict[Scope, set[str]]] = collections.defaultdict(dict)
        self._others: dict[str, dict[Scope, None]] = collections.defaultdict(dict)
        loose = [line for line in tree.body if not isinstance(line, _Function | ast.ClassDef)]
        for scope in (Scope(ast.Module(loose, [])), *_scopes(tree, "", "")):
            for store in filter(None, map(store_at, ast.walk(scope.node))):
                if isinstance(store.owner, ast.Name) and store.owner.id == scope.receiver:
                    self.methods[scope.owner].setdefault(scope, set()).update(() if store.in_place else [store.name])
                else:
                    self._others[store.name][scope] = None

    def from_outside(self, names: Collection[str]) -> list[Scope]:
        """Those that store to one of these attributes of something other than their own `self`."""
        return list(dict.fromkeys(scope for name in (*names, ANY) for scope in self._others.get(name, ())))


def _scopes(node: ast.AST, prefix: str, owner: str, nested: bool = False) -> Iterator[Scope]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef):
            yield from _scopes(child, f"{prefix}{child.name}.", prefix + child.name)
        elif isinstance(child, _Function):
            if not nested:
                yield Scope(child, owner)
            yield from _scopes(child, f"{prefix}{child.name}.<locals>.", "", nested=True)
        elif not isinstance(child, ast.expr):
            yield from _scopes(child, prefix, owner, nested)


def home_of(cls: type) -> dict[str, Any]:
    return getattr(sys.modules.get(as_written(cls).__module__), "__dict__", {})


def stores_of(namespace: dict[str, Any]) -> Stores:
    return _read("".join(linecache.getlines(str(namespace.get("__file__")), namespace)))


@functools.lru_cache(maxsize=1024)
def stores_in(tree: ast.Module) -> Stores:
    return Stores(tree)


def assigned_by(cls: type) -> set[str]:
    """The attributes that the class's own methods set on `self`."""
    return set[str]().union(*stores_of(home_of(cls)).methods.get(cls.__qualname__, {}).values())


@functools.lru_cache(maxsize=1024)
def _read(text: str) -> Stores:
    try:
        with warnings.catch_warnings(action="ignore"):
            return Stores(ast.parse(text))
    except SyntaxError:
        return Stores(ast.Module([], []))
