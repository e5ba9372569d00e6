"""Tactics that take a term apart, the likeliest term first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pytest_code2lean.checker.goals import Goal, Node, Term, is_accessible, subterms

_FEW = 32


def by_members(goal: Goal) -> list[str]:
    """For a variable, a field or an item whose type is an enum."""
    return _apart(goal.enums)


def by_fields(goal: Goal) -> list[str]:
    """For the records that are compared as wholes, which are equal if their fields are."""
    claims = (goal.target, *(claim for _, claim, _ in goal.hypotheses))
    comparisons = (part for claim in claims for part in subterms(claim) if isinstance(part, Node))
    compared = {side for part in comparisons if part.head in ("=", "≠") for side in part.args} if goal.records else ()
    return _apart(record for record in goal.records if record in compared)


def _apart(terms: Iterable[Term]) -> list[str]:
    return [f"py_apart {text}" for text in dict.fromkeys(map(_written, terms)) if text != "_"]


def _written(term: Term) -> str:
    """As an argument in Lean, with `_` for each part that Lean can find by matching."""
    match term:
        case str(name) if is_accessible(name):
            return name
        case int(value) if 0 <= value < 2**64:
            return str(value)
        case Node(head, args) if "." in head:
            return f"({' '.join([head, *map(_written, args)])})"
    return "_"


def by_values(goal: Goal) -> list[str]:
    """For an integer between near bounds, such as a month or an index into a table."""
    ends = ranges(goal)
    few = [name for name, (low, high) in ends.items() if 0 <= low <= high < low + _FEW and is_accessible(name)]
    mentioned = {part for part in subterms(goal.target) if isinstance(part, str)}
    few.sort(key=lambda name: (name not in mentioned, ends[name][1] - ends[name][0]))
    return [f"py_cases {name} {ends[name][0]} {ends[name][1]}" for name in few]


def ranges(goal: Goal) -> dict[str, tuple[int, int]]:
    """The least and the greatest value of each integer that the hypotheses bound on both sides."""
    low: dict[str, int] = {}
    high: dict[str, int] = {}
    for left, gap, right in [bound for _, fact, _ in goal.hypotheses for bound in _bounds(fact)] * 2:
        most = right if isinstance(right, int) else high.get(right)
        least = left if isinstance(left, int) else low.get(left)
        if most is not None and isinstance(left, str):
            high[left] = min(high.get(left, most - gap), most - gap)
        if least is not None and isinstance(right, str):
            low[right] = max(low.get(right, least + gap), least + gap)
    return {name: (low[name], high[name]) for name in sorted(low.keys() & high.keys())}


def _bounds(fact: Term) -> Iterator[tuple[str | int, int, str | int]]:
    """`(left, gap, right)` says that `left + gap ≤ right`. So `month - 1 < 12` gives `("month", 0, 12)`."""
    match fact:
        case Node("∧", parts):
            for part in parts:
                yield from _bounds(part)
        case Node("GT.gt" | "GE.ge" as sign, (left, right)):
            yield from _bounds(Node("<" if sign == "GT.gt" else "≤", (right, left)))
        case Node("<" | "≤" as sign, (left, right)):
            if (below := _lessened(left)) and (above := _lessened(right)):
                yield below[0], (sign == "<") + above[1] - below[1], above[0]


def _lessened(term: Term) -> tuple[str | int, int] | None:
    """A variable or a number, and what is taken from it."""
    match term:
        case str(name):
            return name, 0
        case int(value) if abs(value) < 2**64:
            return value, 0
        case Node("-", (inner, int(taken))) if found := _lessened(inner):
            return found[0], found[1] + taken
    return None
