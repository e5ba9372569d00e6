"""Lean text under construction."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

#: Code that follows an `if` nests inside it. Past this depth it is no longer indented, so that text grows linearly.
_MAX_INDENT = 10


@dataclass(frozen=True)
class Nested:
    """Lines one level in, and what closes the last of them."""

    lines: Lines
    closing: str = ""


@dataclass(frozen=True)
class Gap:
    """Lines that are filled in later."""

    lines: Lines = field(default_factory=list)


Lines = list[str | Nested | Gap]


def bracketed(opening: str, lines: Lines) -> Lines:
    """Lean ignores columns inside brackets."""
    if len(lines) == 1 and isinstance(lines[0], str):
        return [f"{opening}({lines[0]})"]
    return [f"{opening}(", Nested(lines, ")")]


def render(lines: Lines, depth: int = 0) -> Iterator[str]:
    for line in lines:
        if isinstance(line, str):
            yield "  " * min(depth, _MAX_INDENT) + line
        elif isinstance(line, Gap):
            yield from render(line.lines, depth)
        else:
            *first, last = render(line.lines, depth + 1)
            yield from (*first, last + line.closing)
