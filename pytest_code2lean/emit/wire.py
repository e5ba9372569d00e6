"""Python values to and from the data that `Py.Decode` reads and `Py.Encode` writes."""

from __future__ import annotations

from typing import Any

from pytest_code2lean.checker.protocol import JSON
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import Type
from pytest_code2lean.sampling.values import collect, item_type, items_of


def encode(value: Any, type_: Type) -> JSON:
    """`value` must be of the type. Values that a program can tell apart get different data, except `True` and `1`."""
    match type_.kind:
        case "int":
            return int(value)
        case "bool":
            return bool(value)
        case "none":
            return []
        case "optional":
            return None if value is None else [encode(value, type_.item)]
        case "tuple":
            parts = [encode(item, inner) for item, inner in zip(value, type_.args, strict=True)]
            nested = parts.pop() if parts else []
            for part in reversed(parts):
                nested = [part, nested]
            return nested
    inner = item_type(type_)
    if inner.kind == "int":
        return list(map(int, items_of(value)))
    return [encode(item, inner) for item in items_of(value)]


def decode(data: Any, type_: Type) -> Any:
    match type_.kind, type_.args:
        case ("int" | "bool", _):
            return data
        case ("none", _):
            return None
        case ("optional", (inner,)):
            return None if data is None else decode(data[0], inner)
        case ("tuple", ()):
            return ()
        case ("tuple", (only,)):
            return (decode(data, only),)
        case ("tuple", (first, *rest)):
            return (decode(data[0], first), *decode(data[1], types.tuple_of(*rest)))
    return collect((decode(item, item_type(type_)) for item in data), type_)
