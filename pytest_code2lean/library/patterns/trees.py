"""A pattern with its flags worked in. Each class here is a constructor of `Py.Chars` or of `Py.Re`."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import assert_never

from pytest_code2lean.ir import lean


@dataclass(frozen=True)
class Kind:
    name: str


@dataclass(frozen=True)
class Span:
    first: int
    last: int


@dataclass(frozen=True)
class Or:
    a: Chars
    b: Chars


@dataclass(frozen=True)
class Not:
    a: Chars


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Run:
    chars: Chars
    least: int = 1
    most: int | None = 1
    greedy: bool = True


@dataclass(frozen=True)
class Seq:
    a: Tree
    b: Tree


@dataclass(frozen=True)
class Alt:
    a: Tree
    b: Tree


@dataclass(frozen=True)
class Loop:
    a: Tree
    least: int
    more: int | None
    greedy: bool


@dataclass(frozen=True)
class Capture:
    number: int
    a: Tree


@dataclass(frozen=True)
class Look:
    """One that looks behind holds its pattern backwards."""

    ahead: bool
    wanted: bool
    a: Tree


Chars = Kind | Span | Or | Not
Tree = Text | Run | Seq | Alt | Loop | Capture | Look

ANY, DIGIT, SPACE, WORD = map(Kind, ("any", "digit", "space", "word"))
EMPTY = Text("")
AT_START, AT_END = Look(False, False, Run(ANY)), Look(True, False, Run(ANY))
DOLLAR = Alt(AT_END, Look(True, True, Seq(Text("\n"), AT_END)))
_NAMED = {AT_START: "atStart", AT_END: "atEnd", DOLLAR: "dollar"}
_KINDS: dict[Kind, Callable[[str], bool]] = {
    ANY: bool,
    DIGIT: str.isdecimal,
    SPACE: str.isspace,
    WORD: lambda character: character.isalnum() or character == "_",
}


def has(chars: Chars, code: int) -> bool:
    match chars:
        case Kind():
            return 0 <= code <= sys.maxunicode and _KINDS[chars](chr(code))
        case Span(first, last):
            return first <= code <= last
        case Or(a, b):
            return has(a, code) or has(b, code)
        case Not(a):
            return not has(a, code)
        case _:
            assert_never(chars)


def union(members: Sequence[Chars]) -> Chars:
    """Balanced, since a class may have hundreds of members."""
    half = len(members) // 2
    return Or(union(members[:half]), union(members[half:])) if half else members[0]


def sequence(parts: Iterable[Tree]) -> Tree:
    """Nested to the right, but with a last anchor outermost, where proofs look for it."""
    flat: list[Tree] = []
    for part in (each for whole in parts for each in _in_turn(whole) if each != EMPTY):
        if flat and isinstance(last := flat[-1], Text) and isinstance(part, Text):
            flat[-1] = Text(last.text + part.text)
        else:
            flat.append(part)
    if flat[1:] and flat[-1] in (AT_END, DOLLAR):
        return Seq(sequence(flat[:-1]), flat[-1])
    return functools.reduce(lambda rest, part: Seq(part, rest), reversed(flat or [EMPTY]))


def choice(options: Sequence[Tree]) -> Tree:
    """Many options are balanced, which does not change their order."""
    cut = len(options) // 2
    return Alt(choice(options[:cut]), choice(options[cut:])) if cut else options[0]


def _in_turn(tree: Tree) -> list[Tree]:
    return [*_in_turn(tree.a), *_in_turn(tree.b)] if isinstance(tree, Seq) else [tree]


def parts(node: Tree | Chars) -> Iterator[Tree | Chars]:
    yield node
    for each in fields(node):
        if isinstance(inner := getattr(node, each.name), Tree | Chars):
            yield from parts(inner)


def backwards(tree: Tree) -> Tree:
    """It matches the mirror image of what `tree`, which has no groups, matches."""
    match tree:
        case Text(text):
            return Text(text[::-1])
        case Run() | Capture():
            return tree
        case Seq(a, b):
            return Seq(backwards(b), backwards(a))
        case Alt(a, b):
            return Alt(backwards(a), backwards(b))
        case Loop(a, least, more, greedy):
            return Loop(backwards(a), least, more, greedy)
        case Look(ahead, wanted, a):
            return Look(not ahead, wanted, a)
        case _:
            assert_never(tree)


def certain_groups(tree: Tree) -> set[int]:
    """Those that take part in every match."""
    match tree:
        case Seq(a, b):
            return certain_groups(a) | certain_groups(b)
        case Capture(number, a):
            return {number} | certain_groups(a)
        case Loop(a, least) if least:
            return certain_groups(a)
    return set()


def in_lean(node: Tree | Chars) -> lean.Term:
    if isinstance(node, Kind):
        return lean.Name(f"Py.Chars.{node.name}")
    if isinstance(node, Look | Alt) and node in _NAMED:
        return lean.Name(f"Py.Re.{_NAMED[node]}")
    name = f"Py.{'Chars' if isinstance(node, Chars) else 'Re'}.{type(node).__name__.lower()}"
    return lean.apply(name, *(_argument(each.name, getattr(node, each.name)) for each in fields(node)))


def _argument(name: str, value: Tree | Chars | str | int | None) -> lean.Term:
    match value:
        case None:
            return lean.Name("none")
        case bool():
            return lean.Name(str(value).lower())
        case int():
            return lean.apply("some", lean.Number(value)) if name in ("most", "more") else lean.Number(value)
        case str():
            return lean.Items("[]", tuple(lean.Number(ord(character)) for character in value))
    return in_lean(value)
