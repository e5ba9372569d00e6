"""A theorem cannot call the user's constructors, so a record that the code makes is kept as its fields."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Mapping

from pytest_code2lean.search.guessing.syntax import UNKNOWN, outcomes, with_outcomes

_RECORD = "?record"


def fields_of(cls: object) -> tuple[str, ...]:
    """Empty for anything but a dataclass or a named tuple."""
    if isinstance(cls, type) and dataclasses.is_dataclass(cls):
        return tuple(field.name for field in dataclasses.fields(cls))
    return getattr(cls, "_fields", ()) if isinstance(cls, type) and issubclass(cls, tuple) else ()


def defaults_of(cls: object) -> dict[str, object]:
    if isinstance(cls, type) and dataclasses.is_dataclass(cls):
        return {field.name: field.default for field in dataclasses.fields(cls)}
    return dict(getattr(cls, "_field_defaults", {}))


def made(fields: Mapping[str, ast.expr], *original: ast.expr) -> ast.expr:
    """With an `original`, the fields that are not given are as they are in that."""
    return ast.Call(ast.Name(_RECORD), [*original], [ast.keyword(name, value) for name, value in fields.items()])


def parts_of(node: ast.expr) -> list[ast.expr] | None:
    match node:
        case ast.Call(ast.Name(name), [], keywords) if name == _RECORD:
            return [keyword.value for keyword in keywords]
    return None


def _is_made(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == _RECORD


def field_of(node: ast.expr, name: str) -> ast.expr:
    def field(outcome: ast.expr) -> ast.expr:
        if not (_is_made(outcome) and isinstance(outcome, ast.Call)):
            return ast.Attribute(outcome, name)
        given = [keyword.value for keyword in outcome.keywords if keyword.arg == name]
        return given[0] if given else field_of(outcome.args[0], name) if outcome.args else UNKNOWN

    return with_outcomes(node, field) if any(map(_is_made, outcomes(node))) else field(node)
