"""Whether an instance can be written as a call of its class on its fields."""

import ast
import functools
import inspect
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import RecordType
from pytest_code2lean.source import records
from pytest_code2lean.source.definitions import define
from pytest_code2lean.source.formulas import stores_fields


def takes_its_fields(type_: RecordType) -> bool:
    return type_.cls is None or _takes(type_.cls, tuple(type_.fields))


@functools.lru_cache(maxsize=1024)
def _takes(cls: Any, fields: tuple[str, ...]) -> bool:
    try:
        inspect.signature(cls).bind(**dict.fromkeys(fields))
        if not records.written(cls, "__init__"):
            return not (hasattr(cls, "__post_init__") and stores_fields(cls))
        return set(fields) <= _kept_as_given(define(cls.__init__).node)
    except (TypeError, ValueError, Refusal):
        return False


def _kept_as_given(constructor: ast.AST) -> set[str]:
    """Each `name` whose only assignment is `self.name = name`."""
    stores = [
        node.attr if isinstance(node, ast.Attribute) else node.id
        for node in ast.walk(constructor)
        if isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    kept = set()
    for statement in getattr(constructor, "body", ()):
        match statement:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value):
                pairs = [(target, value)]
                if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
                    pairs = list(zip(target.elts, value.elts, strict=False))
                kept |= {to.attr for to, given in pairs if isinstance(to, ast.Attribute) and _is_copy(given, to.attr)}
    return {name for name in kept if stores.count(name) == 1}


def _is_copy(value: ast.expr | None, name: str) -> bool:
    return value is not None and ast.unparse(value) in (name, *(f"{cls}({name})" for cls in ("list", "dict", "set")))
