"""Restating a goal as a claim about each of a few cases, which Lean's kernel can go through."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

from pytest_code2lean.checker import Goal, Node, Tactic
from pytest_code2lean.checker.goals import Term, is_accessible, subterms
from pytest_code2lean.search.proving import tables
from pytest_code2lean.search.proving.case_splits import ranges

MOST_CASES = 10_000
#: A goal does not show how many members or entries these have.
_USUAL_ENUM, _USUAL_DICT = 4, 1000
#: In heartbeats.
_SETTING_UP, _EACH_CASE = 5000, 60
_UNDECIDED = ("Py.Proving", "Py.Raising", "Py.Unknown", "Py.Codes", "…")


class _Domain(NamedTuple):
    size: int
    #: With `{0}` for the variable. Steps are taken in the order of their turns.
    step: str
    turn: int
    bounds: str = ""


@dataclass(frozen=True)
class Enumeration:
    steps: tuple[str, ...]
    cases: int
    reads_table: bool

    def tactic(self, last: str, dearness: int = 1) -> Tactic:
        return Tactic(" <;> ".join([*self.steps, last]), _SETTING_UP + self.cases * _EACH_CASE * dearness)


def enumeration(goal: Goal) -> Enumeration | None:
    """If all that the target mentions has few values. Hypotheses about anything else are left out."""
    facts = {name: claim for name, claim, is_fact in goal.hypotheses if is_fact}
    variables = [name for name, _, is_fact in goal.hypotheses if not is_fact]
    domains = _domains(goal)

    def mentioned(claim: Term) -> set[str]:
        return {part for part in subterms(claim) if isinstance(part, str) and part in variables}

    def cases(names: set[str]) -> float:
        return math.prod(domains[name].size if name in domains else math.inf for name in names)

    used, kept = mentioned(goal.target), set()
    if cases(used) > MOST_CASES or not _is_decidable(goal.target):
        return None
    for name, claim in reversed(facts.items()):
        if (own := mentioned(claim)) and cases(used | own) <= MOST_CASES and _is_decidable(claim):
            used |= own
            kept.add(name)
    reads_table = any(map(_reads_table, (goal.target, *map(facts.get, kept))))
    if not (used or reads_table):
        return None
    unused = [name for name, claim in facts.items() if name not in kept and mentioned(claim) & used]
    hidden = [name for name, _, _ in goal.hypotheses if not is_accessible(name)]
    names = {name: name for name in (*unused, *used)} | {name: f"x'{at}" for at, name in enumerate(hidden, 1)}
    renamed = " ".join(names[name] if name in (*unused, *used) else "_" for name in hidden).lstrip("_ ")
    steps = [f"rename_i {renamed}"] if renamed else []
    steps += [f"clear {' '.join(map(names.__getitem__, unused))}"] if unused else []
    order = sorted((name for name in reversed(variables) if name in used), key=lambda name: domains[name].turn)
    # A step takes the hypotheses about its variable out of sight, and those may be what bounds another.
    steps += [domains[name].bounds.format(names[name]) for name in order[1:] if domains[name].bounds]
    steps += [domains[name].step.format(names[name]) for name in order]
    return Enumeration(tuple(steps), int(cases(used)), reads_table)


def _domains(goal: Goal) -> dict[str, _Domain]:
    claims = [goal.target, *(claim for _, claim, _ in goal.hypotheses)]
    read = {
        (part.head, part.args[1]): part.args[0].head
        for claim in claims
        for part in subterms(claim)
        if isinstance(part, Node) and part.head in ("Py.get", "Py.lookup") and _is_table(part.args[0])
    }
    found, ends = {}, ranges(goal)
    for name, type_, _ in goal.hypotheses:
        if type_ == Node("Int", ()) and name in ends:
            low, high = ends[name]
            table = read.get(("Py.get", name)) if low >= 0 else None
            step = f"{f'py_items {table}' if table else 'py_each'} {{0}} ({low}) ({high})"
            found[name] = _Domain(
                max(1, high - low + 1), step, 1 if table else 2, f"(have : {low} ≤ {{0}} ∧ {{0}} ≤ {high} := by omega)"
            )
        elif type_ == Node("Bool", ()):
            found[name] = _Domain(2, "revert {0}", 3)
        elif name in goal.enums:
            found[name] = _Domain(_USUAL_ENUM, "cases {0}", 0)
        elif table := read.get(("Py.lookup", name)):
            found[name] = _Domain(_USUAL_DICT, f"py_entries {table} {{0}}", 1)
    return found


def _is_decidable(claim: Term) -> bool:
    for part in subterms(claim):
        match part:
            case Node("∀", (_, _, Node("→", (Node("∋"), _)))) | Node("∃", (_, _, Node("∧", (Node("∋"), _)))):
                pass
            case Node(head) if head in ("∀", "∃", *_UNDECIDED):
                return False
    return True


def _is_table(term: Term | None) -> TypeGuard[Node]:
    return isinstance(term, Node) and term.head.startswith(tables.STEM) and not term.args


def _reads_table(claim: Term | None) -> bool:
    return claim is not None and any(map(_is_table, subterms(claim)))
