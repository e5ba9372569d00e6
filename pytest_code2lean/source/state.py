"""Which of a module's names are variables, rather than constants."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import functools
import importlib.util
import linecache
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from pytest_code2lean.source.definitions import FunctionNode

_CONTAINERS = (list, dict, set, bytearray)
_MAX_LEVELS = 6
#: Functions and methods that leave their arguments alone, and methods that leave their object alone.
_READERS = """all any bisect bisect_left bisect_right bool bytes choice dict enumerate extend filter frozenset
    isinstance iter join len list map max min print repr reversed set sorted str sum tuple update zip"""
_READING_METHODS = """copy count decode difference endswith find get hex index intersection isdisjoint issubset
    issuperset items keys startswith symmetric_difference union values"""


def is_state(namespace: Mapping[str, Any], name: str, value: object) -> bool:
    """Whether a function of this module, or of one that it took the name from, may assign it or change its object."""
    module = _read("".join(linecache.getlines(str(namespace.get("__file__")))))
    if name in module.rebound or (_levels(value) and module.changes(name, _levels(value))):
        return True
    for source, original in module.imports.get(name, ()) if _levels(value) else ():
        with contextlib.suppress(ImportError, KeyError, ValueError):
            owner = vars(sys.modules[importlib.util.resolve_name(source, namespace.get("__package__"))])
            if owner is not namespace and is_state(owner, original, value):
                return True
    return False


def is_assigned_attribute(namespace: Mapping[str, Any], name: str) -> bool:
    """Whether the module sets an attribute of this name on anything: an instance may then hide the class's."""
    return name in _read("".join(linecache.getlines(str(namespace.get("__file__"))))).attributes


def is_changeable(value: object) -> bool:
    return _levels(value) > 0


def _levels(value: object) -> int:
    """How deep in a value there are objects that can change."""
    deepest, layer = 0, [value]
    for depth in range(1, _MAX_LEVELS + 1):
        deepest = depth if any(isinstance(each, _CONTAINERS) for each in layer) else deepest
        if not (layer := list({id(part): part for each in layer for part in _parts(each)}.values())):
            break
    return deepest


def _parts(value: object) -> Iterable[object]:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name, None) for field in dataclasses.fields(value)]
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, (*_CONTAINERS, tuple)) else ()


@functools.lru_cache(maxsize=64)
def _read(text: str) -> _Module:
    try:
        return _Module(ast.parse(text))
    except SyntaxError:
        return _Module(ast.Module([], []))


class _Module:
    def __init__(self, tree: ast.Module) -> None:
        self._parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self._functions = [node for node in self._parents if isinstance(node, FunctionNode)]
        self.changes = functools.cache(self._changes)
        self.attributes = {
            n.attr for n in self._parents if isinstance(n, ast.Attribute) and not isinstance(n.ctx, ast.Load)
        }
        self.rebound: set[str] = set()
        self.imports: dict[str, list[tuple[str, str]]] = {}
        for node in tree.body:
            for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                source = "." * node.level + (node.module or "")  # type: ignore[attr-defined]
                self.imports.setdefault(alias.asname or alias.name, []).append((source, alias.name))
        for function in self._functions:
            local = _locals(function) - {"cls"}
            for part in ast.walk(function):
                match part:
                    case ast.Global(names) | ast.Nonlocal(names):
                        self.rebound.update(names)
                    case ast.Attribute(ast.Name(owner), name, ast.Store() | ast.Del()) if owner not in local:
                        self.rebound.add(name)

    def _changes(self, name: str, levels: int) -> bool:
        uses = [
            node
            for function in self._functions
            for node in (*_body(function), *function.args.defaults, *function.args.kw_defaults)
            if (
                isinstance(node, ast.Name)
                and node.id == name
                and (name not in _locals(function) or isinstance(self._parents[node], ast.arguments))
            )
            or (isinstance(node, ast.Attribute) and node.attr == name)
        ]
        return any(self._may_change(use, levels, set()) for use in uses)

    def _may_change(self, use: ast.AST, levels: int, seen: set[object]) -> bool:
        """Follow a value to where it is used. Passing it to a function that cannot be read counts as a change."""
        if levels == 0 or (use, levels) in seen:
            return False
        seen.add((use, levels))
        parent, deep = self._parents[use], levels > 1
        match parent:
            case ast.Subscript(value, _, context) if value is use:
                return not isinstance(context, ast.Load) or self._may_change(parent, levels - 1, seen)
            case ast.Attribute(_, method):
                called = self._parents[parent]
                if not (isinstance(called, ast.Call) and called.func is parent):
                    return method in dir(list) + dir(dict) + dir(set) or self._may_change(parent, levels - 1, seen)
                return method not in _READING_METHODS.split() or (deep and self._may_change(called, levels, seen))
            case ast.Return() | ast.Lambda():
                name = getattr(self._owner(use), "name", None)
                calls = (
                    n
                    for n in self._parents
                    if isinstance(n, ast.Call) and ast.unparse(n.func).rpartition(".")[2] == name
                )
                return any(self._may_change(call, levels, seen) for call in calls if self._owner(call))
            case ast.arguments(defaults=defaults, kw_defaults=more):
                takers = [
                    *zip(reversed(parent.posonlyargs + parent.args), reversed(defaults), strict=False),
                    *zip(parent.kwonlyargs, more, strict=True),
                ]
                return self._used(
                    self._parents[parent], {arg.arg for arg, default in takers if default is use}, levels, seen
                )
            case ast.AugAssign(target):
                return target is use
            case ast.Assign(targets, value) if value is use:
                return any(self._held(target, levels, seen) for target in targets)
            case ast.NamedExpr(target, value) | ast.AnnAssign(target, _, value) if value is use:
                return self._held(target, levels, seen)
            case ast.For(target, value) | ast.comprehension(target, value) if value is use:
                return deep and self._held(target, levels - 1, seen)
            case ast.Call() | ast.keyword():
                return self._passed(use, parent, levels, seen)
            case ast.Tuple() | ast.List() | ast.Dict():
                return self._may_change(parent, levels + 1, seen) if levels < 8 else True
            case ast.IfExp() | ast.BoolOp() | ast.Starred():
                return self._may_change(parent, levels, seen)
        return False

    def _owner(self, node: ast.AST) -> ast.AST | None:
        parent = self._parents.get(node)
        return parent if parent is None or isinstance(parent, FunctionNode) else self._owner(parent)

    def _held(self, target: ast.AST, levels: int, seen: set[object]) -> bool:
        parts = list(ast.walk(target))
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        owner = self._owner(target) or target
        return any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts) or self._used(
            owner, names, levels, seen
        )

    def _used(self, function: ast.AST, names: set[str], levels: int, seen: set[object]) -> bool:
        uses = (node for node in ast.walk(function) if isinstance(node, ast.Name) and node.id in names)
        return any(self._may_change(use, levels, seen) for use in uses)

    def _passed(self, use: ast.AST, parent: ast.Call | ast.keyword, levels: int, seen: set[object]) -> bool:
        call = self._parents[parent] if isinstance(parent, ast.keyword) else parent
        name = ast.unparse(call.func).rpartition(".")[2] if isinstance(call, ast.Call) else ""
        callees = [each for each in self._functions if getattr(each, "name", None) == name]
        if not callees:
            return name not in _READERS.split() or (levels > 1 and self._may_change(call, levels, seen))
        for callee in callees:
            names = [arg.arg for arg in ast.walk(callee.args) if isinstance(arg, ast.arg)]
            if isinstance(parent, ast.Call) and isinstance(parent.func, ast.Name) and not isinstance(use, ast.Starred):
                names = names[[arg is use for arg in parent.args].index(True) :][:1] if use is not parent.func else []
            if self._used(callee, set(names), levels, seen):
                return True
        return False


def _body(function: FunctionNode) -> list[ast.AST]:
    return [
        node
        for part in (function.body if isinstance(function.body, list) else [function.body])
        for node in ast.walk(part)
    ]


@functools.lru_cache(maxsize=4096)
def _locals(function: FunctionNode) -> frozenset[str]:
    stored = {node.id for node in _body(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return frozenset(stored | {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)})
