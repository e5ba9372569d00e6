"""A function and what it reaches, as Python text with nothing else of the file: what a language model is shown."""

from __future__ import annotations

import ast
import builtins
import copy
import hashlib
import inspect
import re
import sys
import textwrap
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import Definition, define, is_python, unwrap
from pytest_code2lean.source.state import judge_for

_PURE_MODULES = """base64 binascii bisect collections fractions functools hashlib heapq itertools json math operator re
    string struct textwrap typing unicodedata zlib"""
_IMPURE_BUILTINS = """__import__ breakpoint compile delattr dir eval exec exit getattr globals hash help id input locals
    open print quit setattr vars"""
_EFFECTS = (ast.Global, ast.With, ast.AsyncFunctionDef, ast.Await, ast.AsyncFor, ast.AsyncWith)
_MAX_FUNCTIONS = 50
_SHOWN = 2000


@dataclass(frozen=True)
class Excerpt:
    #: With docstrings, and without comments or decorators.
    text: str
    #: Of the code alone, and of the code with its docstrings. Formatting changes neither.
    code_digest: str
    digest: str
    #: Why the code may not be pure. None only if everything that it uses is known to be.
    doubt: str | None


def excerpt(*functions: object) -> Excerpt:
    reader = _Reader()
    for function in functions:
        reader.add(function)
    facts = list(reader.facts)
    shown = [fact if len(fact) <= _SHOWN else f"{fact[:_SHOWN]}…" for fact in facts]
    whole, bare = ([_source(each, docstrings) for each in reader.definitions.values()] for docstrings in (True, False))
    return Excerpt("\n\n".join([*shown, *whole]), _digest(facts + bare), _digest(facts + whole), reader.doubt)


def _digest(parts: list[str]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _source(definition: Definition, docstrings: bool) -> str:
    node = copy.deepcopy(definition.node)
    if not isinstance(node, ast.Lambda):
        node.decorator_list = []
        if (docstring := ast.get_docstring(node)) is not None:
            node.body[0] = ast.Expr(ast.Constant(docstring)) if docstrings else ast.Pass()
        node.body = [line for line in node.body if not isinstance(line, ast.Pass)] or [ast.Pass()]
    return ast.unparse(node)


class _Reader:
    def __init__(self) -> None:
        self.definitions: dict[object, Definition] = {}
        #: Lines of Python that say what the other names stand for.
        self.facts: dict[str, None] = {}
        self.doubt: str | None = None

    def add(self, function: object) -> None:
        if unwrap(function) in self.definitions:
            return
        try:
            if len(self.definitions) >= _MAX_FUNCTIONS:
                raise Refusal(f"it reaches more than {_MAX_FUNCTIONS} functions")
            definition = self.definitions[unwrap(function)] = define(function)
        except Refusal as refusal:
            self._doubt(refusal.what)
            return
        own = definition.function
        if any(_literal(value) is None or isinstance(value, list | dict | set) for value in _defaults(own)):
            self._doubt(f"`{own.__name__}` has a default that can change")
        body = definition.node.body
        nodes = [
            node
            for part in (definition.node.args, *(body if isinstance(body, list) else [body]))
            for node in ast.walk(part)
        ]
        for node in (definition.node, *nodes):
            self._check(node)
        local = {*own.__code__.co_varnames, *own.__code__.co_cellvars}
        for name in dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name) and node.id not in local):
            try:
                value = definition.lookup(name)
            except Refusal:
                continue  # A comprehension's own variable, or a NameError that the tests will show.
            self._follow(own.__globals__, name, value, nodes)

    def _follow(self, home: dict[str, Any], name: str, value: Any, nodes: list[ast.AST]) -> None:
        """A module of the project stands for those of its attributes that are used."""
        if not isinstance(value, ModuleType) or _is_library(value):
            self._describe(home, name, value)
            return
        uses = [node for node in nodes if isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) == name]
        attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.value in uses]
        if len(attributes) < len(uses):
            self._doubt(f"it passes the module `{name}` around")
        for attribute in dict.fromkeys(attributes):
            self._follow(vars(value), f"{name}.{attribute}", getattr(value, attribute, None), nodes)

    def _doubt(self, why: str) -> None:
        self.doubt = self.doubt or why

    def _check(self, node: ast.AST) -> None:
        if isinstance(node, _EFFECTS):
            self._doubt(f"line {node.lineno} has an effect")
        elif isinstance(node, ast.Attribute) and (node.attr.startswith("__") or not isinstance(node.ctx, ast.Load)):
            self._doubt(f"line {node.lineno} reaches into an object")
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for module in [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]:
                if module not in _PURE_MODULES.split():
                    self._doubt(f"it imports `{module}`")

    def _describe(self, home: dict[str, Any], name: str, value: Any) -> None:
        if why := judge_for(home).of_global(home, "", name.rpartition(".")[2], value).why:
            self._doubt(f"`{name}` {why}")
        if (text := _literal(value)) is not None:
            self.facts[f"{name} = {text}"] = None
        elif value is getattr(builtins, name, None):
            if name in _IMPURE_BUILTINS.split():
                self._doubt(f"it uses `{name}`")
        elif _is_library(value):
            module = _home(value)
            inner = "" if isinstance(value, ModuleType) else f".{getattr(value, '__name__', '')}"
            self.facts[f"# {name} is {module}{inner}"] = None
            if module not in _PURE_MODULES.split() or inner == ".":
                self._doubt(f"it uses `{name}`")
        elif is_python(value):
            if (own := unwrap(value).__name__) != name:
                self.facts[f"# {name} is {own}"] = None
            self.add(value)
        elif isinstance(value, type):
            self.facts[_class_source(value)] = None
            if not issubclass(value, Exception):
                self._doubt(f"it uses the class `{name}`")
        else:
            self._doubt(f"`{name}` is an object that could hold state")


def _defaults(function: Any) -> list[object]:
    return [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]


def _home(value: Any) -> str:
    module = (
        value.__name__
        if isinstance(value, ModuleType)
        else getattr(value, "__module__", None) or type(value).__module__
    )
    return str(module).partition(".")[0].lstrip("_")


def _is_library(value: object) -> bool:
    return _home(value) in sys.stdlib_module_names


def _class_source(cls: type) -> str:
    try:
        return ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(cls))))
    except (OSError, TypeError, SyntaxError):
        return f"class {cls.__name__}({', '.join(base.__name__ for base in cls.__bases__)}): ..."


def _literal(value: Any, depth: int = 0) -> str | None:
    """Plain data as text that is the same on every run. None for anything else."""
    kind = type(value)
    if kind is re.Pattern:
        return f"re.compile({value.pattern!r}, {value.flags})"
    if kind is int and value.bit_length() > 4096:
        return hex(value)
    if kind in (int, bool, float, str, bytes, range, type(None)):
        return repr(value)
    if kind not in (list, tuple, set, frozenset, dict) or depth > 8:
        return None
    parts = [_literal(item, depth + 1) for item in (value.items() if kind is dict else value)]
    texts = [part for part in parts if part is not None]
    inner = ", ".join(sorted(texts) if kind in (set, frozenset) else texts)
    whole = (
        f"[{inner}]" if kind is list else f"({inner},)" if kind is tuple and texts else f"{kind.__name__}([{inner}])"
    )
    return whole if texts == parts else None
