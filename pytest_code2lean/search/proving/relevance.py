"""A goal's quantified hypotheses that are unlike its conclusion. Each slows `simp`, and can make `grind` loop."""

from __future__ import annotations

import itertools
import re

_HYPOTHESIS = re.compile(r"^(\S[^:\n]*) :(.*(?:\n .*)*)", re.MULTILINE)
_QUANTIFIED = re.compile(r"[∀∃]|Py\.(AllIn|AnyIn)")
#: Such as that the items of an argument are not negative, which is cheap and often needed.
_BOUND_ON_ITEMS = re.compile(r"∀ \([^()]*\), \S+ ∈ \S+ → [^∀∃()]*")
_ALIKE = 0.3


def distractions(goal: str) -> str | None:
    """A tactic that clears all but the one most like the conclusion, if that leaves out any."""
    context, _, conclusion = goal.rpartition("⊢")
    unnamed = [(name, claim) for names, claim in _HYPOTHESIS.findall(context) for name in names.split() if "✝" in name]
    wanted = _phrases(conclusion)
    likeness = {
        at: len(wanted & (own := _phrases(claim))) / len(wanted | own)
        for at, (_, claim) in enumerate(unnamed)
        if _QUANTIFIED.search(claim) and not _BOUND_ON_ITEMS.fullmatch(" ".join(claim.split()))
    }
    best = max(likeness.values(), default=0)
    unlike = [at for at, score in likeness.items() if score < max(best, _ALIKE)]
    if not unlike:
        return None
    names = " ".join(f"h'{at}" if at in unlike else "_" for at in range(unlike[0], len(unnamed)))
    return f"rename_i {names}; clear {' '.join(name for name in names.split() if name != '_')}"


def _phrases(claim: str) -> set[object]:
    """Its words and signs, and each pair of them that are neighbours."""
    words = re.findall(r"[\w'.]+|[<≤=∈]", claim)
    return {*words, *itertools.pairwise(words)}
