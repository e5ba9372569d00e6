"""A goal's quantified hypotheses that are unlike its conclusion. Each slows `simp`, and can make `grind` loop."""

from __future__ import annotations

import itertools

from pytest_code2lean.checker.goals import SIGNS, Goal, Node, Term, is_accessible
from pytest_code2lean.search.proving.triggers import ANY, Pattern, call, holding, where

_OPERATORS = {*SIGNS.values(), "→", "Prod"}
_PARTS = ("Prod.fst", "Prod.snd", "List.length")
_QUANTIFIED = holding(call("∀ ∃ Py.AllIn Py.AnyIn"))
_ALIKE = 0.3


def _is_call(term: Term) -> bool:
    return isinstance(term, Node) and bool(term.args) and term.head not in (*_OPERATORS, *_PARTS, "list")


_CALL: Pattern = where(_is_call)
_NESTED_CALL: Pattern = _CALL & where(
    lambda term: isinstance(term, Node) and any(map(holding(_CALL).matches, term.args))
)
#: Such as that the items of an argument are not negative, which is cheap and often needed.
_BOUND_ON_ITEMS = call("∀", ANY, ANY, call("→", call("∋", ~holding(_CALL)), ~_QUANTIFIED & ~holding(_NESTED_CALL)))


def distractions(goal: Goal) -> str | None:
    """A tactic that clears all but the one most like the conclusion, if that leaves out any."""
    unnamed = [claim for name, claim, _ in goal.hypotheses if not is_accessible(name)]
    wanted = _phrases(goal.target)
    likeness = {
        at: len(wanted & (own := _phrases(claim))) / len(wanted | own)
        for at, claim in enumerate(unnamed)
        if _QUANTIFIED.matches(claim) and not _BOUND_ON_ITEMS.matches(claim)
    }
    best = max(likeness.values(), default=0)
    unlike = [at for at, score in likeness.items() if score < max(best, _ALIKE)]
    if not unlike:
        return None
    names = " ".join(f"h'{at}" if at in unlike else "_" for at in range(unlike[0], len(unnamed)))
    return f"rename_i {names}; clear {' '.join(name for name in names.split() if name != '_')}"


def _phrases(claim: Term) -> set[object]:
    """Its words, and each pair of them that are neighbours."""
    words = _words(claim)
    return {*words, *itertools.pairwise(words)}


def _words(term: Term) -> list[Term]:
    """Its names, numbers and comparisons, in the order in which one reads them."""
    match term:
        case Node("=" | "<" | "≤" as sign, (left, right)) | Node("∋" as sign, (right, left)):
            return [*_words(left), sign, *_words(right)]
        case Node(head, (str(),)) if head in _PARTS:
            return [term]
        case Node(head, (whole,)) if head in _PARTS:
            return [*_words(whole), head]
        case Node("fun", (name, _, body)):
            return ["fun", name, "=", *_words(body)]
        case Node(head, args):
            silent = head in _OPERATORS or head in ("∀", "∃", "list")
            return [*([] if silent else [head]), *(word for argument in args for word in _words(argument))]
    return [term]
