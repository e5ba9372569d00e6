"""From what Python's own parser makes of a pattern to a tree.

(?a)^\\d{2}x?   is   Seq(AT_START, Seq(Run(Span(48, 57), 2, 2), Run(Span(120, 120), 0, 1)))
"""

from __future__ import annotations

import functools
import importlib
import itertools
import re
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.library.patterns import trees
from pytest_code2lean.library.patterns.trees import (
    ANY,
    AT_END,
    AT_START,
    DOLLAR,
    EMPTY,
    Alt,
    Capture,
    Chars,
    Look,
    Loop,
    Not,
    Or,
    Run,
    Seq,
    Span,
    Text,
    Tree,
)

_PARSER, _COMPILER, _ENGINE = map(importlib.import_module, ("re._parser", "re._compiler", "_sre"))
_FLAGS = re.ASCII | re.IGNORECASE | re.MULTILINE | re.DOTALL | re.VERBOSE | re.UNICODE
_IN_ASCII: dict[str, Chars] = {
    "DIGIT": Span(48, 57),
    "SPACE": Or(Span(9, 13), Span(32, 32)),
    "WORD": trees.union([Span(48, 57), Span(65, 90), Span(95, 95), Span(97, 122)]),
}
_IN_LINE = Not(Span(10, 10))
_ANCHORS: dict[str, Tree] = {
    "AT_BEGINNING": AT_START,
    "AT_BEGINNING_STRING": AT_START,
    "AT_END": DOLLAR,
    "AT_END_STRING": AT_END,
}
_REFUSED = {
    "GROUPREF": "a back-reference",
    "GROUPREF_EXISTS": "a test of whether a group has matched",
    "ATOMIC_GROUP": "an atomic group",
    "POSSESSIVE_REPEAT": "a possessive repeat",
}
#: A repeat is written out if that takes no more parts than this. The prover knows more of sequences than of loops.
_WRITTEN_OUT = 160
_MOST_COPIES = 8
_MOST_PARTS, _DEEPEST = 2000, 120


def read(source: str, flags: int) -> Tree:
    """Of a pattern that compiles. Raises `Refusal`."""
    if flags & ~int(_FLAGS):
        raise Refusal(f"the flag {re.RegexFlag(flags & ~int(_FLAGS))!r} has no model")
    with warnings.catch_warnings(action="ignore"):
        parsed = _PARSER.parse(source, flags)
    try:
        tree = _sequence(parsed, parsed.state.flags)
        is_small = sum(1 for _ in trees.parts(tree)) <= _MOST_PARTS and _depth(tree) <= _DEEPEST
    except RecursionError:
        is_small = False
    if not is_small:
        raise Refusal("this pattern is too large to have a model", "split it into several")
    return tree


def _depth(tree: Tree) -> int:
    if isinstance(tree, Text | Run):
        return len(tree.text) // 4 if isinstance(tree, Text) else 0
    return 1 + max(_depth(tree.a), _depth(tree.b) if isinstance(tree, Seq | Alt) else 0)


def _sequence(items: Any, flags: int) -> Tree:
    return trees.sequence([_item(op, value, flags) for op, value in items])


def _item(op: Any, value: Any, flags: int) -> Tree:
    match op.name:
        case "LITERAL" | "NOT_LITERAL" | "IN":
            chars = _members([(op, value)], flags)
            chars = _in_any_case(chars, op, value, flags) if flags & re.IGNORECASE else chars
            return Text(chr(chars.first)) if isinstance(chars, Span) and chars.first == chars.last else Run(chars)
        case "ANY":
            return Run(ANY if flags & re.DOTALL else _IN_LINE)
        case "AT":
            return _anchor(value.name, flags)
        case "BRANCH":
            return trees.choice([_sequence(each, flags) for each in value[1]])
        case "SUBPATTERN":
            number, added, removed, items = value
            if added & (re.ASCII | re.UNICODE | re.LOCALE):
                # Where `search` looks for a first character, CPython goes by the flags of the whole pattern.
                raise Refusal("`(?a:…)` and `(?u:…)` have no model", "give the flag to the whole pattern")
            inner = _sequence(items, (flags | added) & ~removed)
            return Capture(number, inner) if number else inner
        case "MAX_REPEAT" | "MIN_REPEAT":
            least, most, items = value
            most = None if most == _PARSER.MAXREPEAT else most
            return _repeat(_sequence(items, flags), least, most, op.name == "MAX_REPEAT", items.getwidth()[0] > 0)
        case "ASSERT" | "ASSERT_NOT":
            direction, inner = value[0], _sequence(value[1], flags)
            if any(isinstance(part, Capture) for part in trees.parts(inner)):
                raise Refusal("a group inside a look-ahead or a look-behind has no model", "write it as `(?:…)`")
            return Look(direction > 0, op.name == "ASSERT", inner if direction > 0 else trees.backwards(inner))
        case "FAILURE":
            return Look(True, False, EMPTY)
    raise Refusal(f"a pattern with {_REFUSED.get(op.name, op.name)} has no model", "test that part in plain Python")


def _repeat(body: Tree, least: int, most: int | None, greedy: bool, advances: bool) -> Tree:
    match body:
        case Text(text) if len(text) == 1:
            return Run(Span(ord(text), ord(text)), least, most, greedy)
        case Run(chars, 1, 1):
            return Run(chars, least, most, greedy)
    if most is None:
        return Loop(body, least, None, greedy)
    is_small = most <= 1 or (most <= _MOST_COPIES and most * sum(1 for _ in trees.parts(body)) <= _WRITTEN_OUT)
    if not is_small or (most - least > 1 and not advances):
        return Loop(body, least, most - least, greedy)
    rest: Tree = EMPTY
    for _ in range(most - least):
        again = trees.sequence([body, rest])
        rest = Alt(again, EMPTY) if greedy else Alt(EMPTY, again)
    return trees.sequence([*[body] * least, rest])


def _anchor(name: str, flags: int) -> Tree:
    if name in ("AT_BEGINNING", "AT_END") and flags & re.MULTILINE:
        return Look(name == "AT_END", False, Run(_IN_LINE))
    if name not in ("AT_BOUNDARY", "AT_NON_BOUNDARY"):
        return _ANCHORS[name]
    word, is_edge = Run(_category("WORD", flags)), name == "AT_BOUNDARY"
    found = Alt(*(Seq(Look(False, inside, word), Look(True, inside != is_edge, word)) for inside in (True, False)))
    # Whether `\B` matches the empty text depends on Python's version.
    return found if is_edge or re.match(r"\B", "") else Seq(found, Look(True, False, Seq(AT_START, AT_END)))


def _category(name: str, flags: int) -> Chars:
    return _IN_ASCII[name] if flags & re.ASCII else trees.Kind(name.lower())


def _members(items: Sequence[Any], flags: int) -> Chars:
    (op, value), *rest = items
    if op.name == "NEGATE":
        return Not(_members(rest, flags))
    if rest:
        return trees.union([_members([each], flags) for each in items])
    match op.name:
        case "LITERAL":
            return Span(value, value)
        case "NOT_LITERAL":
            return Not(Span(value, value))
        case "RANGE":
            return Span(*value)
        case "IN":
            return _members(value, flags)
    chars = _category(value.name.rpartition("_")[2], flags)
    return Not(chars) if "_NOT_" in value.name else chars


def _in_any_case(chars: Chars, op: Any, value: Any, flags: int) -> Chars:
    """CPython's rules for case have many exceptions, so it is asked about each character that has a case."""

    def matched(given: int) -> set[str]:
        state = _PARSER.State()
        state.flags = given
        return set(_COMPILER.compile(_PARSER.SubPattern(state, [(op, value)])).findall(_cased()))

    plain, folded = matched(flags & ~int(re.IGNORECASE)), matched(flags)
    if added := folded - plain:
        chars = Or(chars, _spans(added))
    if removed := plain - folded:
        chars = Not(Or(chars.a if isinstance(chars, Not) else Not(chars), _spans(removed)))
    return chars


@functools.cache
def _cased() -> str:
    codes = set(filter(_ENGINE.unicode_iscased, range(sys.maxunicode + 1)))
    codes |= {*map(_ENGINE.unicode_tolower, codes), *_COMPILER._EXTRA_CASES}
    return "".join(map(chr, sorted(codes)))


def _spans(characters: set[str]) -> Chars:
    rows = itertools.groupby(enumerate(sorted(map(ord, characters))), lambda pair: pair[1] - pair[0])
    return trees.union([Span(row[0][1], row[-1][1]) for row in (list(each) for _, each in rows)])
