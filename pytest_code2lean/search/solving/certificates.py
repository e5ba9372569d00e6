"""From what Z3 found, the few hypotheses and instances that close a goal."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pytest_code2lean.checker import Goal
from pytest_code2lean.search.solving import products, runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.encoding import GroundEncoder, visible
from pytest_code2lean.search.solving.printing import Printer
from pytest_code2lean.search.solving.problems import Problem, Reading
from pytest_code2lean.search.solving.replay.writing import replay
from pytest_code2lean.search.solving.solver import Budget, Solver, is_arithmetic
from pytest_code2lean.search.solving.terms import Term

#: With no more instances than this, `py_ground` is quick, and gives a proof that is easier to read.
_FEW = 2
_MOST_TRIES = 6
_MOST_ALIKE = 300


def certificates(solver: Solver, goal: Goal, budgets: Sequence[Budget]) -> Iterator[str]:
    """Tactic blocks, the likeliest first. Each is written only when it is asked for."""
    reading = Reading(goal)
    problem = reading.problem
    for found in itertools.islice(_instances(solver, problem, budgets), _MOST_TRIES):
        if found is not None and (least := _least(problem, found)):
            forms = (_grounded, _replayed) if len(least[1]) <= _FEW else (_replayed, _grounded)
            yield from (text for form in forms for text in form(reading, *least))
            return


def _instances(solver: Solver, problem: Problem, budgets: Sequence[Budget]) -> Iterator[list[Fact] | None]:
    """With fewer hypotheses Z3 may take another way, and not arrive."""
    likely = [(each.problem, each.budget) for each in solver.narrowed(problem)]
    problems = dict.fromkeys([*(fewer for fewer, _ in likely), problem])
    for fewer, budget in (*likely, *((each, budget) for budget in budgets for each in problems)):
        if solved := solver.needed(fewer, budget):
            for seed, each in enumerate([solved.problem, fewer]):
                yield solver.instances(each, solved.budget, seed)


def _least(problem: Problem, instances: list[Fact]) -> tuple[list[Term], list[Fact]] | None:
    encoder, claims = GroundEncoder(), [problem.target, *problem.hypotheses, *(fact.claim for fact in instances)]
    tried: list[list[Fact]] = []
    for stage in range(3):
        facts = [*instances, *itertools.islice(_alike(claims), _MOST_ALIKE)]
        facts += products.signs(encoder.ring, [*claims, *_divisions(claims)], widely=stage == 2) if stage else []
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


def _divisions(claims: Sequence[Term]) -> Iterator[Term]:
    """Z3 knows how a quotient and a remainder stand to the whole, and may have multiplied that by something."""
    for part in dict.fromkeys(part for claim in claims for part in visible(claim)):
        if part.head in ("/", "%") and part.type is t.INT and isinstance(divisor := part.args[1].head, int):
            multiple, left = t.integer("*", t.integer("/", *part.args), part.args[1]), t.integer("%", *part.args)
            yield t.claim("≤", multiple, part.args[0])
            yield t.claim("≤", part.args[0], t.integer("+", multiple, t.number(divisor - 1)))
            yield t.claim("=", t.integer("+", multiple, left), part.args[0])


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


def _grounded(reading: Reading, hypotheses: Sequence[Term], facts: Sequence[Fact]) -> Iterator[str]:
    unused = [name for name, claim in reading.facts.items() if claim not in hypotheses and not _is_harmless(claim)]
    printer = Printer(facts, set(reading.names.values()))
    haves = [f"have := {proof}" for proof in printer.proofs()]
    clearing = [f"clear {' '.join(reading.names[name] for name in unused)}"] if unused else []
    yield "\n".join([*_renaming(reading, facts, unused), *clearing, *printer.lets, *haves, "py_ground"])


def _replayed(reading: Reading, hypotheses: Sequence[Term], instances: Sequence[Fact]) -> Iterator[str]:
    names = {claim: name for name, claim in reading.facts.items()}
    given = [Fact(claim, t.claim(t.VARIABLE + reading.names[names[claim]])) for claim in hypotheses]
    if found := replay([*given, *(fact for fact in instances if fact.proof.head != "Py.alike")], reading.target):
        facts, text = found
        printer = Printer(facts, set(reading.names.values()))
        listed = ",\n".join(printer.proofs())
        used = [names[fact.claim] for fact in given if fact in facts]
        tactic = f'py_replay [\n{listed}]\n"{text}"'.replace("\n", "\n  ")
        yield "\n".join([*_renaming(reading, facts, used), *printer.lets, tactic])


def _renaming(reading: Reading, facts: Sequence[Fact], hypotheses: Sequence[str]) -> list[str]:
    mentioned = {part.head for fact in facts for part in t.subterms(fact.proof, fact.claim)}
    named = {*hypotheses, *(name for name, variable in reading.variables.items() if variable.head in mentioned)}
    hidden = [given if name in named else "_" for name, given in reading.names.items() if name != given]
    hidden = list(itertools.dropwhile(lambda name: name == "_", hidden))
    return [f"rename_i {' '.join(hidden)}"] if hidden else []


def _is_harmless(claim: Term) -> bool:
    return claim.head in ("Py.Proving", "Py.Raising") or is_arithmetic(claim)
