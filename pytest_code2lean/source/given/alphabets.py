"""Conditions on one character."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

from pytest_code2lean.source.given.domains import Domain, Unstated, direct
from pytest_code2lean.source.given.names import Names
from pytest_code2lean.source.given.scalars import between
from pytest_code2lean.source.given.syntax import joined

#: Code points, with both ends included, in order.
Ranges = Sequence[tuple[int, int]]
_MAX_RANGES, _FEW_CHARACTERS, _MAX_LISTED = 8, 8, 128
_LAST_ASCII, _SURROGATES = 127, (0xD800, 0xDFFF)


def ranges_of(numbers: Iterable[int]) -> Ranges:
    found: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        found.append((found.pop()[0] if found and found[-1][1] == number - 1 else number, number))
    return found


def character(names: Names, hint: str, ranges: Ranges, source: str) -> Domain:
    """The conditions take for granted that the text has one character."""
    name, count = names.variable(hint), sum(high - low + 1 for low, high in ranges)
    if count <= _FEW_CHARACTERS or (len(ranges) > _MAX_RANGES and count <= _MAX_LISTED):
        listed = "".join(chr(code) for low, high in ranges for code in range(low, high + 1))
        return direct(name, str, [f"{name} in {listed!r}"])
    if len(ranges) <= _MAX_RANGES or (wider := _widened(ranges)) == ranges:
        return direct(name, str, _within(names, name, ranges))

    def is_in_alphabet(text: str) -> bool:
        return any(low <= ord(text) <= high for low, high in ranges)

    return direct(name, str, _within(names, name, wider), [Unstated(names.call(is_in_alphabet, name), source)])


def _widened(ranges: Ranges) -> Ranges:
    """The same in ASCII. Beyond it, one range on each side of the surrogates, and one among them."""
    first, last = _SURROGATES
    found = [(low, min(high, _LAST_ASCII)) for low, high in ranges if low <= _LAST_ASCII]
    for start, end in ((_LAST_ASCII + 1, first - 1), _SURROGATES, (last + 1, sys.maxunicode)):
        if inside := [(max(low, start), min(high, end)) for low, high in ranges if low <= end and high >= start]:
            found.append((inside[0][0], inside[-1][1]))
    return found


def _within(names: Names, name: str, ranges: Ranges) -> list[str]:
    code = names.call(ord, name)
    options = [between(names, code, low or None, None if high == sys.maxunicode else high) for low, high in ranges]
    return [joined("or", (each for option in options for each in option))] if all(options) else []
