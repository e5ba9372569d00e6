"""Values as Python that can be pasted, and text with its long values cut so that it cannot be."""

from __future__ import annotations

import itertools
import math
import re
from typing import Any

from pytest_code2lean.library.containers import items_of

#: A value that takes more characters is written as an expression, or is cut.
SHOWN = 400
_STRING = r"""(?:(?<![\w'])b?'(?:\\.|[^'\\\n])*+'|(?<![\w"])b?"(?:\\.|[^"\\\n])*+")"""
#: What `repr` gives for some floats and for an enum's member, outside any string.
_NO_EXPRESSION = re.compile(rf"{_STRING}|(?<![\w.])(?P<float>nan|inf)\b(?![=(.])|<(?P<member>\w+\.\w+): [^<>]*>")
_TOKEN = re.compile(rf"{_STRING}|\w+|.", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_LONGEST_PART, _KEPT, _FEW_ITEMS = 160, 60, 8


def source(value: Any) -> str:
    """All of it. What no expression makes stays in angle brackets."""
    if type(value) is complex and not (math.isfinite(value.real) and math.isfinite(value.imag)):
        return f"complex({source(value.real)}, {source(value.imag)})"
    try:
        text = "{" + repr(items_of(value))[1:-1] + "}" if isinstance(value, set) and value else repr(value)
    except Exception:
        # An integer past the cap on digits, or an object of the user's.
        return hex(value) if type(value) is int else f"<{type(value).__name__} that cannot be printed>"
    return _NO_EXPRESSION.sub(_as_expression, (len(text) > SHOWN and _patterned(value)) or text)


def _as_expression(found: re.Match[str]) -> str:
    return f"float({found['float']!r})" if found["float"] else found["member"] or found[0]


def shortened(line: str, limit: int = SHOWN) -> str:
    """A call on a list of 900 items is `f([1, 2, 3, … 897 more], 5)`. Python cannot read a `…`."""
    if len(line) <= limit:
        return line
    #: Each bracket that is open, and the tokens of each of its items.
    pending: list[tuple[str, list[list[str]]]] = [("", [[]])]
    for token in _TOKEN.findall(line):
        opener, items = pending[-1]
        if token in _CLOSERS:
            pending.append((token, [[]]))
        elif token == _CLOSERS.get(opener):
            pending.pop()
            pending[-1][1][-1].append(opener + _few(items) + token)
        elif token == "," and opener:
            items.append([])
        else:
            items[-1].append(_cut(token))
    line = "".join(opener + _few(items) for opener, items in pending)
    if len(line) <= limit:
        return line
    return f"{line[: limit // 2]}… ({len(line) - limit + 40:,} more characters) …{line[40 - limit // 2 :]}"


def _cut(token: str) -> str:
    if len(token) <= _LONGEST_PART:
        return token
    quote = token[-1] if token[-1] in "'\"" else ""
    return f"{token[:_KEPT].rstrip(chr(92))}{quote}… ({len(token):,} characters)"


def _few(items: list[list[str]]) -> str:
    texts = ["".join(item) for item in items]
    if len(texts) <= _FEW_ITEMS or sum(map(len, texts)) <= _LONGEST_PART:
        return ",".join(texts)
    kept = max(1, sum(total <= _KEPT for total in itertools.accumulate(len(text) + 1 for text in texts)))
    return f"{','.join(texts[:kept])}, … {len(texts) - kept:,} more"


def _patterned(value: Any) -> str | None:
    """A long sequence that counts, or that is made of a few runs, as an expression that makes it."""
    if type(value) not in (str, bytes, list, tuple) or len(value) < 2:
        return None
    if isinstance(value, list | tuple) and type(value[0]) is type(value[1]) is int and (step := value[1] - value[0]):
        counted = range(value[0], value[0] + step * len(value), step)
        if list(counted) == list(value):
            return f"{type(value).__name__}({counted!r})"
    pieces, start = list[str](), 0
    while start < len(value) and len(pieces) < SHOWN // 10:
        times, width = max((_repeats(value, start, width), width) for width in range(1, 13))
        times, width = (times, width) if times > 9 else (1, 1)
        pieces.append(repr(value[start : start + width]) + f" * {times}" * (times > 1))
        start += times * width
    text = " + ".join(pieces)
    return text if start >= len(value) and len(text) <= SHOWN else None


def _repeats(value: Any, start: int, width: int) -> int:
    piece = value[start : start + width]
    return sum(
        1 for _ in itertools.takewhile(lambda at: value[at : at + width] == piece, range(start, len(value), width))
    )
