"""The `key=` that orders instances of one of the user's classes as their own comparison does."""

from __future__ import annotations

import ast
import copy
import functools
import inspect
from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import types
from pytest_code2lean.source import records
from pytest_code2lean.source.definitions import define
from pytest_code2lean.source.lowering.constants import class_member
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.overriding import in_very_class

_ITEM = "item"
#: A key of these can neither raise nor change anything, so it may be worked out once for each item.
_PLAIN = (ast.Tuple, ast.UnaryOp, ast.USub, ast.Not, ast.Attribute, ast.Name, ast.Load, ast.Constant)


def key_for(frame: Frame, args: Sequence[ir.Expr], *, is_greatest: bool) -> ast.expr | None:
    """Of the arguments of `sorted`, `sort`, `min` or `max`. None if they need no key, or none is found."""
    item = args[0].type if args[1:] else next(iter(args[0].type.args), types.NEVER)
    if not isinstance(item, types.RecordType) or "order" not in item.lacking or in_very_class(item.cls or object):
        return None
    if (names := records.compared_fields(item.cls, "order")) is not None:
        text: str | None = f"({''.join(f'{_ITEM}.{name}, ' for name in names)})"
    else:
        text = _compared(item)
        text = text if text and (not is_greatest or _is_mirrored(item, text)) else None
    key = text and ast.parse(f"lambda {_ITEM}: {text}", mode="eval").body
    return ast.increment_lineno(key, frame.line - 1) if key else None


def _is_mirrored(item: types.RecordType, key: str) -> bool:
    """Whether `a > b`, which `max` asks, is `b < a`. For `total_ordering` it is so if equal keys mean equal fields."""
    cls = item.cls or object
    if inspect.getattr_static(cls, "__gt__") is vars(object)["__gt__"]:
        return True
    whole = ast.parse(key, mode="eval").body
    parts = {ast.unparse(part).lstrip("-") for part in (whole.elts if isinstance(whole, ast.Tuple) else [whole])}
    is_total = parts == {f"{_ITEM}.{name}" for name in item.fields} and not item.lacks("equality")
    return is_total and inspect.getattr_static(cls, "__gt__") is vars(functools)["_gt_from_lt"]


def _compared(item: types.RecordType) -> str | None:
    """Where `__lt__` is `return KEY(self) < KEY(other)`, and the key reads only fields."""
    cls = item.cls or object
    if not records.written(cls, "__lt__") or not inspect.isfunction(method := class_member(cls, "__lt__")):
        return None
    definition = define(method)
    match definition.expression, [arg.arg for arg in definition.node.args.args]:
        case ast.Compare(left, [ast.Lt()], [right]), [own, other] if not hasattr(method, "__wrapped__"):
            key = _over(left, own, item)
            return key if key == _over(right, other, item) else None
    return None


def _over(key: ast.expr, instance: str, item: types.RecordType) -> str | None:
    for node in ast.walk(key := copy.deepcopy(key)):
        match node:
            case ast.Name(name) if name == instance:
                node.id = _ITEM
            case ast.Attribute(ast.Name(), name) if name in item.fields:
                if item.args[item.fields.index(name)].contains(types.OptionalType, types.UnionType):
                    return None
            case ast.Attribute(ast.Attribute(ast.Name(), name), "value") if name in item.fields:
                if not isinstance(item.args[item.fields.index(name)], types.EnumType):
                    return None
            case _ if isinstance(node, ast.Name | ast.Attribute) or not isinstance(node, _PLAIN):
                return None
    return ast.unparse(key)
