"""Texts that a pattern matches, and near misses. Chance alone finds neither."""

from __future__ import annotations

import functools
import itertools
import random
import string
import sys
from collections.abc import Iterator, Sequence
from typing import assert_never

from pytest_code2lean.library.patterns import trees
from pytest_code2lean.library.patterns.trees import Alt, Capture, Chars, Look, Loop, Run, Seq, Span, Text, Tree
from pytest_code2lean.library.patterns.values import Regex

#: What `str` takes for a digit, a capital, a small letter or a space, and what `IGNORECASE` takes for a letter.
_ALIKE = {
    str.isdigit: "\u0663\xb2",
    str.isupper: "\xc9\u212a\u0130",
    str.islower: "\xe9\u017f\xdf",
    str.isspace: "\xa0\x1c\n",
}
_FOREIGN = "".join(_ALIKE.values()) + "\u4e2d"
_STRAYS = "\n\n  -._,a0Z9+" + _FOREIGN
_LONGEST, _TRIES, _LANDMARKS = 300, 12, 32


@functools.cache
def _members(chars: Chars) -> tuple[str, str, str]:
    """Its usual members, those at the ends of its spans, and unusual ones."""
    ends = (end for part in trees.parts(chars) if isinstance(part, Span) for end in (part.first, part.last))
    edges = "".join(chr(code) for end in ends for code in (end - 1, end, end + 1) if 0 <= code <= sys.maxunicode)
    usual, edges, odd = (
        "".join(c for c in each if trees.has(chars, ord(c)) and not "\ud800" <= c <= "\udfff")
        for each in (string.printable[:-3], edges, _FOREIGN)
    )
    return usual or edges or odd, edges or usual or odd, odd or usual or edges


class _Writer:
    """`stretch` says how far past its least a repeat may go, and `oddness` how often a character is unusual."""

    def __init__(self, pick: random.Random, stretch: int, oddness: float = 0, slips: float = 0) -> None:
        self._pick, self._stretch, self._oddness, self._slips = pick, stretch, oddness, slips
        self._left = _LONGEST

    def _count(self, least: int, most: int | None) -> int:
        pick = self._pick
        if pick.random() < self._slips:
            return pick.choice([max(least - 1, 0), least + 1 if most is None else most + 1])
        if most is not None and self._stretch and pick.random() < 0.3:
            return most
        return pick.randint(least, min(least + self._stretch, sys.maxsize if most is None else most))

    def text(self, tree: Tree) -> str:
        pick = self._pick
        self._left -= 1
        match tree:
            case Text(text):
                return text
            case Run(chars, least, most):
                usual, edges, odd = _members(chars)
                pool, count = pick.choice([usual, usual, edges]), min(self._count(least, most), _LONGEST) * bool(usual)
                return "".join(pick.choice(odd if pick.random() < self._oddness else pool) for _ in range(count))
            case Seq(a, b):
                return self.text(a) + self.text(b)
            case Alt(a, b):
                return self.text(pick.choice([a, b]))
            case Loop(a, least, more):
                count = self._count(least, None if more is None else least + more)
                return "".join(self.text(a) for _ in range(min(count, _LONGEST)) if self._left > 0)
            case Capture(_, a):
                return self.text(a)
            case Look():
                return ""
            case _:
                assert_never(tree)


def _matching(regex: Regex, pick: random.Random, stretch: int, oddness: float = 0) -> str:
    """Look-arounds are left to chance, with a few tries. Those are made only on texts too short to take long."""
    text = ""
    for _ in range(_TRIES if any(isinstance(part, Look) for part in trees.parts(regex.tree)) else 1):
        text = _Writer(pick, stretch, oddness).text(regex.tree)[:_LONGEST]
        if len(text) > 16 or regex.search(text):
            break
    return text


def _changed(text: str, pick: random.Random) -> str:
    at = pick.randint(0, len(text))
    here, stray = text[at : at + 1], pick.choice(_STRAYS)
    alike = next((pick.choice(others) for test, others in _ALIKE.items() if test(here)), stray)
    neighbour = chr(min(max(ord(here or "a") + pick.choice((-1, 1)), 0), 0xD7FF))
    new = pick.choice(["", here * 2, stray, stray + here, alike, neighbour, here.swapcase()])
    return pick.choice([*[text[:at] + new + text[at + 1 :]] * 4, text + "\n", text + stray, stray + text])


def text_for(regex: Regex, pick: random.Random) -> str:
    style, stretch = pick.random(), pick.choice((1, 2, 3, 5))
    if style < 0.1:
        return _Writer(pick, stretch, slips=0.4).text(regex.tree)[:_LONGEST]
    text = _matching(regex, pick, stretch, pick.choice((0, 0, 0, 0.3)))
    if style < 0.4:
        return _changed(text, pick)
    # As a text that is searched has them: several, with something between.
    is_anchored = trees.AT_START in trees.parts(regex.tree)
    for _ in range(pick.randint(1, 3) if style < (0.45 if is_anchored else 0.6) and len(text) < 30 else 0):
        text += pick.choice(["", " ", "a", "ab ", pick.choice(_STRAYS)]) + pick.choice(["", _matching(regex, pick, 2)])
    return text


def landmarks(regexes: Sequence[Regex]) -> list[str]:
    """Short matches, each with the near misses behind the best known mistakes."""
    pick = random.Random(0)
    matches = dict.fromkeys(_matching(regex, pick, stretch) for stretch in (0, 2) for regex in regexes)
    rounds = itertools.zip_longest(*map(_near, matches))
    return list(dict.fromkeys(text for each in rounds for text in each if text is not None))[:_LANDMARKS]


def _near(text: str) -> Iterator[str]:
    yield from (text, text + "\n")
    for test, others in _ALIKE.items():
        if places := [at for at, character in enumerate(text) if test(character)]:
            yield from (text[: places[-1]] + other + text[places[-1] + 1 :] for other in others[:2])
    yield from (text[:-1], text + text[-1:], text + "!", "!" + text)
