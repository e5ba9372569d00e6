"""Patterns of terms, and the triggers made of them, which say what goals a tactic is for.

    in_target(call("Py.sum", call("Py.slice"))) & ~stage("step")

fires on a goal whose target has the sum of a slice in it, unless the goal is about a step of a loop. `&`, `|` and `~`
combine both kinds. A `variable` or a `number` that is given a name must be the same wherever the name is used.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from pytest_code2lean.checker.goals import Goal, Node, Term, is_accessible, subterms

T = TypeVar("T")
Named: TypeAlias = Mapping[str, Term]


@dataclass(frozen=True)
class Matcher(Generic[T]):
    #: Each way in which it matches, given what has been named so far.
    ways: Callable[[T, Named], Iterable[Named]]
    #: If a pattern matches only calls with these heads, no other term need be tried.
    heads: tuple[str, ...] = ()

    def first(self, subject: T) -> Named | None:
        return next(iter(self.ways(subject, {})), None)

    def matches(self, subject: T) -> bool:
        return self.first(subject) is not None

    def __and__(self, other: Matcher[T]) -> Matcher[T]:
        return Matcher(
            lambda subject, named: (both for one in self.ways(subject, named) for both in other.ways(subject, one)),
            self.heads or other.heads,
        )

    def __or__(self, other: Matcher[T]) -> Matcher[T]:
        return Matcher(
            lambda subject, named: (way for each in (self, other) for way in each.ways(subject, named)),
            (*self.heads, *other.heads) if self.heads and other.heads else (),
        )

    def __invert__(self) -> Matcher[T]:
        return Matcher(lambda subject, named: () if any(True for _ in self.ways(subject, named)) else (named,))


Pattern: TypeAlias = Matcher[Term]
Trigger: TypeAlias = Matcher[Goal]


def where(test: Callable[[T], object]) -> Matcher[T]:
    return Matcher(lambda subject, named: (named,) if test(subject) else ())


ANY: Pattern = where(lambda _: True)
ALWAYS: Trigger = where(lambda _: True)


def call(heads: str, *args: Pattern | int) -> Pattern:
    """`heads` has one or more, with spaces between. `args` are for its first arguments."""
    allowed = tuple(heads.split())
    patterns = [where(functools.partial(_is, each)) if isinstance(each, int) else each for each in args]

    def ways(term: Term, named: Named) -> Iterable[Named]:
        if not (isinstance(term, Node) and term.head in allowed and len(term.args) >= len(patterns)):
            return ()
        found = [named]
        for pattern, argument in zip(patterns, term.args, strict=False):
            found = [way for so_far in found for way in pattern.ways(argument, so_far)]
        return found

    return Matcher(ways, allowed)


def _is(wanted: int, term: Term) -> bool:
    return term == wanted


def same(name: str) -> Pattern:
    """Any term, provided that it is the same each time."""
    return Matcher(lambda term, named: ({**named, name: term},) if named.get(name, term) == term else ())


def variable(name: str = "") -> Pattern:
    """One that a tactic can name."""
    pattern: Pattern = where(lambda term: isinstance(term, str) and is_accessible(term))
    return pattern & same(name) if name else pattern


def number(name: str = "") -> Pattern:
    pattern: Pattern = where(lambda term: isinstance(term, int))
    return pattern & same(name) if name else pattern


def holding(pattern: Pattern) -> Pattern:
    """A term that is such a term, or has one in it."""
    return Matcher(lambda term, named: (way for part in subterms(term) for way in pattern.ways(part, named)))


def target(pattern: Pattern) -> Trigger:
    return Matcher(lambda goal, named: pattern.ways(goal.target, named))


def hypothesis(pattern: Pattern) -> Trigger:
    return Matcher(lambda goal, named: (way for _, type_, _ in goal.hypotheses for way in pattern.ways(type_, named)))


def in_target(pattern: Pattern) -> Trigger:
    return Matcher(lambda goal, named: _among(_parts(goal)[1], pattern, named))


def in_hypotheses(pattern: Pattern) -> Trigger:
    return Matcher(lambda goal, named: _among(_parts(goal)[0], pattern, named))


def anywhere(pattern: Pattern) -> Trigger:
    return in_hypotheses(pattern) | in_target(pattern)


def stage(name: str) -> Trigger:
    return where(lambda goal: goal.label and goal.label.stage == name)


def _among(parts: Mapping[str, list[Term]], pattern: Pattern, named: Named) -> Iterable[Named]:
    heads = pattern.heads or parts
    return (way for head in heads for part in parts.get(head, ()) for way in pattern.ways(part, named))


@functools.lru_cache(maxsize=16)
def _parts(goal: Goal) -> tuple[dict[str, list[Term]], dict[str, list[Term]]]:
    """The subterms of its hypotheses and of its target, by head."""
    return _by_head(type_ for _, type_, _ in goal.hypotheses), _by_head([goal.target])


def _by_head(terms: Iterable[Term]) -> dict[str, list[Term]]:
    parts: dict[str, list[Term]] = {}
    for term in terms:
        for part in subterms(term):
            parts.setdefault(part.head if isinstance(part, Node) else "", []).append(part)
    return parts
