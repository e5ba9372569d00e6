"""Values on their way to and from ``Py.Val``. Large integers go as hexadecimal: Python limits decimal digits."""

from typing import Any

from .protocol import JSON

_SEQUENCES = (list, tuple)


def to_wire(value: JSON) -> object:
    if isinstance(value, int):
        return {"sign": -1 if value < 0 else 1, "hex": f"{abs(value):x}"} if value.bit_length() > 64 else value
    if isinstance(value, _SEQUENCES):
        return [to_wire(item) for item in value]
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"a {type(value).__name__} cannot be sent to Lean")


def from_wire(data: Any) -> JSON:
    if isinstance(data, dict):
        return int(data["sign"]) * int(data["hex"], 16)
    if isinstance(data, list):
        return [from_wire(item) for item in data]
    value: JSON = data
    return value
