"""The globals of a module, as far as its text tells them. Importing it could run any code."""

from __future__ import annotations

import ast
import contextlib
import functools
import sys
import types
from typing import Any

from pytest_code2lean.source.state import Judge
from pytest_code2lean.source.state.project import CONSULTED, namespace_of
from pytest_code2lean.source.state.syntax import Def, Source


def globals_of(source: Source, judge: Judge) -> dict[str, Any]:
    return source.namespace or _from_text(source, judge)


@functools.lru_cache(maxsize=1024)
def _from_text(source: Source, judge: Judge) -> dict[str, Any]:
    """What it imports from loaded modules, its literals, and the result types of its functions."""
    found: dict[str, Any] = {}
    index = source.index
    for (scope, name), (node, *others) in index.bindings.items():
        if scope is not index.tree or others:
            continue
        match node, index.parents[node]:
            case ast.alias(module, asname), ast.Import():
                CONSULTED.modules.add(given := module if asname else name)
                found |= {name: sys.modules[given]} if given in sys.modules else {}
            case ast.alias(wanted), ast.ImportFrom(module, _, level):
                homes = [each.namespace or {} for each in judge.project.modules(module or "", source, level)]
                for home in homes or [namespace_of(None if level else sys.modules.get(module or ""))]:
                    found |= home if wanted == "*" else {name: home[wanted]} if wanted in home else {}
            case _, ast.Assign([ast.Name()], value) | ast.AnnAssign(_, _, ast.expr() as value):
                with contextlib.suppress(ValueError, TypeError):
                    found[name] = ast.literal_eval(value)
            case function, _ if isinstance(function, Def) and function.returns and not function.decorator_list:
                found[name] = types.FunctionType((lambda: None).__code__, found)
                found[name].__annotations__ = {"return": ast.unparse(function.returns)}
    return found
