"""Imports that have not run yet: those inside a function, and those under `if TYPE_CHECKING`."""

from __future__ import annotations

import ast
import builtins
import dis
import functools
import inspect
import linecache
import sys
import typing
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import CodeType, ModuleType
from typing import Any

from pytest_code2lean.ir.problems import Refusal

UNDEFINED = "import or define what it names in the module, or give the type in `types=`"


@dataclass(frozen=True)
class Import:
    """What one name of an import statement is bound to."""

    module: str
    attribute: str | None = None
    level: int = 0
    #: `import a.b` binds `a`.
    binds_package: bool = False

    def home(self, namespace: Mapping[str, Any]) -> ModuleType:
        """The module, as the statement would load it with these globals. A scan's have their own `__import__`."""
        wanted = () if self.binds_package else (self.attribute or "__name__",)
        try:
            own = namespace.get("__builtins__", vars(builtins))
            found: ModuleType = (own if isinstance(own, dict) else vars(own))["__import__"](
                self.module, namespace, None, wanted, self.level
            )
            return found
        except (Exception, SystemExit) as error:
            raise Refusal(f"importing `{'.' * self.level}{self.module}` fails: {error!r}") from None

    def value(self, namespace: Mapping[str, Any]) -> Any:
        home = self.home(namespace)
        if self.attribute and not hasattr(home, self.attribute):
            raise Refusal(f"the import fails: `{home.__name__}` has no `{self.attribute}`")
        return getattr(home, self.attribute) if self.attribute else home


def bound_by(statement: ast.AST) -> dict[str, Import]:
    if isinstance(statement, ast.ImportFrom):
        return {a.asname or a.name: Import(statement.module or "", a.name, statement.level) for a in statement.names}
    aliases = statement.names if isinstance(statement, ast.Import) else ()
    return {a.asname or a.name.partition(".")[0]: Import(a.name, binds_package=not a.asname) for a in aliases}


def compiled_imports(code: CodeType) -> Iterator[Import]:
    """Those of this code object alone. Every `import a.b` is given as one that binds `a`."""
    if dis.opmap["IMPORT_NAME"] not in code.co_code[::2]:
        return
    steps = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            for name in names.argval or [None]:
                yield Import(step.argval, name, level.argval, binds_package=name is None)


def type_hints(annotated: Any, namespace: dict[str, Any] | None = None, inner: Mapping[str, Any] | None = None) -> Any:
    """`typing.get_type_hints`, with the names that are imported for type checkers alone."""
    if namespace is not None:
        homes = [namespace]
    elif isinstance(annotated, type):
        homes = [vars(sys.modules[base.__module__]) for base in annotated.__mro__ if base.__module__ in sys.modules]
    else:
        homes = [getattr(inspect.unwrap(annotated), "__globals__", {})]
    while True:
        try:
            return typing.get_type_hints(annotated, namespace, inner and dict(inner), include_extras=True)
        except NameError as error:
            name = error.name or ""
            found = [each.value(home) for home in homes for each in _for_type_checkers(name, home)]
            if not found or name in (inner or {}) or any(each is not found[0] for each in found):
                raise
            inner = {**(inner or {}), name: found[0]}


def _for_type_checkers(name: str, namespace: Mapping[str, Any]) -> list[Import]:
    text = "".join(linecache.getlines(namespace.get("__file__") or ""))
    return [bound[name] for bound in _under_type_checking(text) if name in bound]


@functools.lru_cache(maxsize=1024)
def _under_type_checking(text: str) -> list[Mapping[str, Import]]:
    found: list[Mapping[str, Import]] = []
    for statement in ast.parse(text).body:
        match statement:
            case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(_, "TYPE_CHECKING"), body):
                found += (bound_by(node) for each in body for node in ast.walk(each))
    return found
