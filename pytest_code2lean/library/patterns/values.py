"""Compiled patterns and matches. They live inside a function: neither is an argument, a field or a result."""

from __future__ import annotations

import functools
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import Ability, Type
from pytest_code2lean.library.families import Atom, Strategy
from pytest_code2lean.library.patterns import trees
from pytest_code2lean.library.patterns.reading import read

#: The interpreter of the intermediate form calls these.
_AS_COMPILED = ("match", "fullmatch", "search", "findall", "finditer", "split", "sub", "groups", "groupindex")


@dataclass(frozen=True)
class Regex:
    """Unlike that of `re.Pattern`, its `repr` is never cut short, so the store's key covers the whole pattern."""

    source: str
    flags: int = 0

    def __repr__(self) -> str:
        return f"re.compile({self.source!r}{f', {self.flags}' if self.flags else ''})"

    def __getattr__(self, name: str) -> Any:
        if name not in _AS_COMPILED:
            raise AttributeError(name)
        return getattr(_compiled(self.source, self.flags), name)

    @property
    def tree(self) -> trees.Tree:
        return _tree(self.source, self.flags)

    @property
    def uses_unicode(self) -> bool:
        return any(part in (trees.DIGIT, trees.SPACE, trees.WORD) for part in trees.parts(self.tree))

    @property
    def match_type(self) -> MatchType:
        certain = {0, *trees.certain_groups(self.tree)}
        return MatchType((), tuple(n in certain for n in range(self.groups + 1)), tuple(self.groupindex.items()))


@functools.cache
def _compiled(source: str, flags: int) -> re.Pattern[str]:
    with warnings.catch_warnings(action="ignore"):
        return re.compile(source, flags)


_tree = functools.cache(read)


class PatternType(Type, written="Pattern"):
    def lacks(self, ability: Ability) -> bool:
        return True


@dataclass(frozen=True)
class MatchType(Type, written="Match"):
    #: For each group from 0, whether it takes part in every match. Empty if the pattern is chosen as the code runs.
    certain: tuple[bool, ...] = ()
    names: tuple[tuple[str, int], ...] = ()
    __hash__ = Type.__hash__

    def __str__(self) -> str:
        groups = ", ".join("str" if each else "str | None" for each in self.certain[1:])
        return f"Match[{groups}]" if groups else "Match"

    def lacks(self, ability: Ability) -> bool:
        return True


PATTERN = PatternType()


def pattern_of(source: object, flags: int) -> ir.Const:
    """Raises `Refusal`."""
    if type(source) is not str:
        raise Refusal(f"a pattern of type `{type(source).__name__}` has no model", "match it against a `str`")
    try:
        _compiled(source, flags & ~int(re.DEBUG))
    except (re.error, ValueError, OverflowError, RecursionError) as error:
        raise Refusal(f"Python rejects the pattern {source!r}: {error}") from None
    _tree(source, flags)
    return ir.Const(Regex(source, flags & ~int(re.UNICODE)), PATTERN)


def patterns_in(nodes: Iterable[ir.Node]) -> list[Regex]:
    return list(dict.fromkeys(node.value for node in nodes if isinstance(node, ir.Const) and node.type == PATTERN))


class _Internal(Atom[Type]):
    """Only the proof search makes up such values, for a variable that a loop carries."""

    def _refuse(self, *args: object, **keywords: object) -> Any:
        raise Refusal(f"a `{self.type.written}` has a model only inside a function", "use its text or its groups")

    integers = encode = decode = _refuse

    def strategy(self) -> Strategy:
        return "just", self.simplest()

    def built(self, draw: Callable[[Type], Any]) -> Any:
        return self.simplest()

    def nearby(self, value: Any) -> Iterator[Any]:
        yield from ()

    simpler = nearby


class Patterns(_Internal, of=PatternType):
    def lean_type(self) -> lean.Term:
        return lean.Name("Py.Re")

    def literal(self, value: Regex) -> lean.Term:
        return trees.in_lean(value.tree)

    def simplest(self) -> Regex:
        return Regex("")


class Matches(_Internal, of=MatchType):
    def lean_type(self) -> lean.Term:
        return lean.Name("Py.Re.Match")

    def literal(self, value: re.Match[str]) -> lean.Term:
        found = ((n, value.start(n), value[n]) for n in range(value.re.groups + 1) if value[n] is not None)
        entries = (
            lean.tupled([lean.Number(n), lean.Number(at), lean.Items("[]", tuple(map(lean.Number, map(ord, text))))])
            for n, at, text in found
        )
        return lean.Items("[]", tuple(entries))

    def simplest(self) -> re.Match[str] | None:
        assert isinstance(self.type, MatchType)
        return re.match("()" * len(self.type.certain[1:]), "")
