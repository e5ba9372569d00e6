"""From what Z3 found, the few hypotheses and instances with which `py_ground` closes a goal."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pytest_code2lean.checker import Goal
from pytest_code2lean.search.solving import products, runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.decisions import Split, decisions
from pytest_code2lean.search.solving.encoding import GroundEncoder, visible
from pytest_code2lean.search.solving.printing import Printer
from pytest_code2lean.search.solving.problems import Problem, Reading
from pytest_code2lean.search.solving.solver import QUICK, THOROUGH, Solver, is_arithmetic
from pytest_code2lean.search.solving.terms import Term

#: With more instances than this, `grind` is told which cases to go through.
_FEW = 7
_MOST_TRIES = 6
_MOST_ALIKE = 300


def certificate(solver: Solver, goal: Goal) -> str | None:
    """A tactic block."""
    reading = Reading(goal)
    problem = reading.problem
    for found in itertools.islice(_instances(solver, problem), _MOST_TRIES):
        if found is not None and (least := _least(problem, found)):
            return _tactic(reading, *least)
    return None


def _instances(solver: Solver, problem: Problem) -> Iterator[list[Fact] | None]:
    """Z3 may take another way when it keeps a proof, and not arrive."""
    for budget, narrowed in itertools.product((*QUICK, *THOROUGH), dict.fromkeys([*solver.narrowed(problem), problem])):
        if (needed := solver.needed(narrowed, budget)) is not None:
            for seed, hypotheses in enumerate([needed, narrowed.hypotheses]):
                yield solver.instances(Problem(hypotheses, problem.target), budget, seed)


def _least(problem: Problem, instances: list[Fact]) -> tuple[list[Term], list[Fact]] | None:
    encoder, claims = GroundEncoder(), [problem.target, *problem.hypotheses, *(fact.claim for fact in instances)]
    tried: list[list[Fact]] = []
    for stage in range(3):
        facts = [*instances, *itertools.islice(_alike(claims), _MOST_ALIKE)]
        facts += products.signs(encoder.ring, claims, widely=stage == 2) if stage else []
        if facts in tried:
            continue
        tried.append(facts)
        assumed = [*problem.hypotheses, *(fact.claim for fact in facts)]
        texts, denial = list(map(encoder.text, assumed)), f"(assert (not {encoder.text(problem.target)}))"
        core = runs.Oracle(encoder.declarations(encoder.symbols.values()) + denial, texts).least(range(len(texts)))
        if core is not None:
            own = len(problem.hypotheses)
            return [assumed[at] for at in core if at < own], [facts[at - own] for at in core if at >= own]
    return None


def _alike(claims: Sequence[Term]) -> Iterator[Fact]:
    """Z3 takes two `fun`s for equal if all that they take from around them is. `grind` has to be told, part by part."""
    groups: dict[Term, dict[Term, None]] = defaultdict(dict)
    for fun in (part for claim in claims for part in visible(claim) if part.head == "fun"):
        groups[t.closure(fun)[0]][fun] = None
    for shape, funs in groups.items():
        holes = t.holes(shape)
        for left, right in itertools.combinations(funs, 2):
            values = dict(zip(holes, t.closure(left)[1], strict=True))
            wanted = dict(zip(holes, t.closure(right)[1], strict=True))
            for old, new in dict.fromkeys(
                (values[hole], wanted[hole]) for hole in holes if values[hole] is not wanted[hole]
            ):
                changing, variable = [h for h in holes if (values[h], wanted[h]) == (old, new)], t.hole("x", old.type)
                around = t.function(variable, t.replaced(shape, values | dict.fromkeys(changing, variable)))
                values |= dict.fromkeys(changing, new)
                same = t.implies(t.claim("=", old, new), t.claim("=", t.call(around, old), t.call(around, new)))
                yield Fact(same, t.claim("Py.alike", around, old, new))


def _tactic(reading: Reading, hypotheses: Sequence[Term], facts: Sequence[Fact]) -> str:
    ordered = decisions([*hypotheses, *(fact.claim for fact in facts)], reading.target) if len(facts) > _FEW else None
    if ordered and ordered[1]:
        facts = [*facts, *ordered[0], Fact(t.TRUE, _cases(ordered[1]))]
    lines = Printer(facts, set(reading.names.values())).lines()
    mentioned = {part.head for fact in facts for part in t.subterms(fact.proof, fact.claim)}
    unused = [name for name, claim in reading.facts.items() if claim not in hypotheses and not _is_harmless(claim)]
    named = {*unused, *(name for name, variable in reading.variables.items() if variable.head in mentioned)}
    hidden = [given if name in named else "_" for name, given in reading.names.items() if name != given]
    hidden = list(itertools.dropwhile(lambda name: name == "_", hidden))
    first = [f"rename_i {' '.join(hidden)}"] if hidden else []
    first += [f"clear {' '.join(reading.names[name] for name in unused)}"] if unused else []
    return "\n".join([*(["; ".join(first)] if first else []), *lines, "py_ground"])


def _cases(tree: Split | None) -> Term:
    """A run of splits that each have one open case is a list, so that the text nests no deeper than the real cases."""
    literals = []
    while tree and not (tree.yes and tree.no):
        literals.append(t.claim("Py.Case.no" if tree.no else "Py.Case.yes", tree.atom))
        tree = tree.no or tree.yes
    last = t.claim("Py.Case.both", tree.atom, _cases(tree.yes), _cases(tree.no)) if tree else t.claim("Py.Case.closed")
    return t.claim("<|", *literals, last) if literals else last


def _is_harmless(claim: Term) -> bool:
    return claim.head in ("Py.Proving", "Py.Raising") or is_arithmetic(claim)
