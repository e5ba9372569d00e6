"""Putting a problem to Z3, which looks for instances at the triggers and nowhere else."""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pytest_code2lean.search.solving import axioms, decimals, floats, rematching, runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Axiom, Fact
from pytest_code2lean.search.solving.decoding import Decoder
from pytest_code2lean.search.solving.encoding import DEFINED, Encoder, Symbol, is_named, is_number, visible
from pytest_code2lean.search.solving.literals import Literals
from pytest_code2lean.search.solving.problems import Problem
from pytest_code2lean.search.solving.terms import Term
from pytest_code2lean.search.solving.theory import Theory


@dataclass(frozen=True)
class Budget(runs.Limits):
    #: Whether to use the facts that write a list in parts.
    reshaping: bool
    #: How often to try again, each time with the axioms slowed that used up the work.
    retries: int = 0
    #: Axioms, and how many steps an instance of each counts as.
    slowed: tuple[tuple[Axiom, int], ...] = ()


@dataclass(frozen=True)
class Solved:
    #: With only the hypotheses that were needed.
    problem: Problem
    budget: Budget


QUICK = (
    Budget(3, 100_000, multiplies=False, reshaping=False),
    Budget(6, 150_000, multiplies=True, reshaping=False),
    Budget(2, 60_000, multiplies=False, reshaping=True),
    Budget(5, 150_000, multiplies=True, reshaping=True),
)
THOROUGH = (
    Budget(9, 200_000, multiplies=False, reshaping=False, retries=2),
    Budget(8, 200_000, multiplies=False, reshaping=True, retries=3),
    Budget(10, 700_000, multiplies=True, reshaping=False),
    Budget(8, 2_000_000, multiplies=False, reshaping=False, is_eager=True),
)
#: An axiom floods if it has this share of the instances.
_FLOOD, _NEAR = 0.06, 3
_ALIKE = 0.5
_FOR_DECIMALS = 1_000_000
_STEPPED = ("Py.take", "Py.drop", "Py.range", "Py.pow", "Py.factorial")


class Solver:
    def __init__(self, theory: Theory, literals: Literals) -> None:
        self._theory, self._literals, self._encoder = theory, literals, Encoder()
        self._asserted = functools.cache(self._assertion)
        self._numbered: dict[str, Axiom] = {}
        self._solved: list[Solved] = []
        self._axioms = functools.lru_cache(maxsize=4)(self._relevant)
        self.needed = functools.cache(self._needed)

    def _needed(self, problem: Problem, budget: Budget) -> Solved | None:
        """Hypotheses that are enough for the target, if Z3 finds that they are."""
        if problem.target in problem.hypotheses:
            return Solved(Problem((problem.target,), problem.target), budget)
        if budget == THOROUGH[-1] and not _has_numbers(problem):
            return None
        if (suited := _for_decimals(problem, budget)) != budget:
            return self.needed(problem, suited)
        if (alike := _of_one_kind(problem)) != problem and (solved := self.needed(alike, budget)):
            return solved
        if budget.reshaping and not any(axiom.reshapes for axiom in self._axioms(problem, True)[1]):
            return None
        run = runs.core_or_flood if budget.retries else runs.core
        found = run(self._text(problem, budget), len(problem.hypotheses), budget)
        if isinstance(found, list):
            enough = Problem(tuple(problem.hypotheses[at] for at in found), problem.target)
            self._solved.append(Solved(enough, replace(budget, retries=0)))
            return self._solved[-1]
        return self._needed(problem, self._slower(budget, found)) if found else None

    def _slower(self, budget: Budget, counts: Counter[str]) -> Budget:
        """A flooding axiom first keeps to terms near the goal's own, and then gets no instance at all."""
        slowed, least = dict(budget.slowed), min(_FLOOD * counts.total(), max(counts.values()))
        for axiom in (self._numbered[name] for name in counts if counts[name] >= least and name in self._numbered):
            slowed[axiom] = budget.depth + 1 if axiom in slowed else budget.depth - _NEAR
        return replace(budget, retries=budget.retries - 1, slowed=tuple(slowed.items()))

    def narrowed(self, problem: Problem) -> Iterator[Solved]:
        """With only those hypotheses that are like the ones which were enough for a target like this one."""

        def nearest(wanted: Term) -> Term:
            return max(problem.hypotheses, key=functools.partial(_likeness, wanted))

        def likeness(other: Solved) -> float:
            parts = [_likeness(each, nearest(each)) for each in other.problem.hypotheses]
            return _likeness(other.problem.target, problem.target) * sum(parts, 1) / (len(parts) + 1)

        alike = [each for each in self._solved if _likeness(each.problem.target, problem.target) > _ALIKE]
        for other in sorted(alike if problem.hypotheses else (), key=likeness, reverse=True)[:2]:
            kept = {*map(nearest, other.problem.hypotheses), *filter(is_arithmetic, problem.hypotheses)}
            fewer = Problem(tuple(each for each in problem.hypotheses if each in kept), problem.target)
            yield Solved(fewer, other.budget)

    def instances(self, problem: Problem, budget: Budget, seed: int) -> list[Fact] | None:
        decoder = Decoder(self._encoder.symbols, t.subterms(*problem.hypotheses, problem.target))
        text = self._text(problem, budget)
        found = runs.instances(text, len(problem.hypotheses), replace(budget, work=3 * budget.work), seed, decoder.term)
        if found is None:
            return None
        facts = [
            fact for axiom in self._axioms(problem, budget.reshaping)[1] if not axiom.holes for fact in axiom.facts
        ]
        again = [each for each in self._axioms(problem, budget.reshaping)[1] if rematching.is_rematched(each)]
        again = again if budget.is_eager and not seed else []
        for name, values in (each for each in found if self._numbered.get(each[0]) not in again):
            if (axiom := self._numbered.get(name)) and len(values) == len(axiom.holes) and all(values):
                filled = {
                    hole: t.as_type(value, hole.type) for hole, value in zip(axiom.holes, values, strict=True) if value
                }
                facts += (fact.at(filled) for fact in axiom.facts)
        if again := [axiom for axiom in again if axiom.cost <= budget.depth]:
            claims = [*problem.hypotheses, problem.target, *self._axioms(problem, budget.reshaping)[0]]
            claims += (fact.claim for fact in facts)
            facts += rematching.instances(again, claims)
        return [fact for fact in dict.fromkeys(facts) if fact.proof is not axioms.KNOWN]

    def _relevant(self, problem: Problem, reshaping: bool) -> tuple[list[Term], list[Axiom]]:
        claims = (*problem.hypotheses, problem.target)
        marks = list(dict.fromkeys(mark for claim in claims for mark in _marks(claim)))
        own = [axiom for claim in claims for axiom in _inside(claim)]
        own += self._literals.about(claims)
        found = self._theory.about([*claims, *marks, *(term for axiom in own for term in axiom.terms)], reshaping)
        found += dict.fromkeys(own)
        wanted = {symbol for axiom in found for trigger in axiom.triggers for symbol in axioms.symbols(*trigger)}
        return [mark for mark in marks if mark.head == "Py.Seen" or axioms.symbols(mark)[-1] in wanted], found

    def _text(self, problem: Problem, budget: Budget) -> str:
        marks, found = self._axioms(problem, budget.reshaping)
        text, kept = self._encoder.text, set(marks)

        def marked(claim: Term) -> str:
            """Its marks are of no account unless it is assumed, and an equation that is assumed needs no proof."""
            settled = t.claim("Py.Compared", *claim.args) if claim.head == "=" else None
            return text(t.every(claim, *(mark for mark in _marks(claim) if mark in kept and mark is not settled)))

        slowed = dict(budget.slowed)
        costs = ((axiom, slowed.get(axiom, axiom.cost)) for axiom in found)
        lines = [self._asserted(axiom, cost) for axiom, cost in costs if cost <= budget.depth]
        lines += (f"(assert (=> {runs.ASSUMED}{at} {marked(claim)}))" for at, claim in enumerate(problem.hypotheses))
        lines += [
            f"(assert (not {text(problem.target)}))",
            *(f"(assert {text(mark)})" for mark in _marks(problem.target) if mark in kept),
        ]
        own = axioms.symbols(*problem.hypotheses, problem.target, *marks)
        symbols = dict.fromkeys(itertools.chain(own, *(axiom.symbols for axiom in found)))
        lines += (
            self._definition(symbol) for symbol in symbols if symbol.head in DEFINED and symbol.type in (t.INT, t.NAT)
        )
        return self._encoder.declarations(symbols) + "\n".join(lines)

    def _assertion(self, axiom: Axiom, cost: int) -> str:
        text = self._encoder.text
        body = text(t.every(*(fact.claim for fact in axiom.facts)))
        if not axiom.holes:
            return f"(assert {body})"
        self._numbered[name := f"a{len(self._numbered)}"] = axiom
        holes = " ".join(f"({text(hole)} {self._encoder.sort(hole.type)})" for hole in axiom.holes)
        patterns = " ".join(f":pattern ({' '.join(map(text, trigger))})" for trigger in axiom.triggers)
        return f"(assert (forall ({holes}) (! {body} {patterns} :qid {name} :weight {cost})))"

    def _definition(self, symbol: Symbol) -> str:
        names, name = "xy"[: len(symbol.domain)], self._encoder.name(symbol)
        term = f"({name} {' '.join(names)})"
        body = f"(= {term} {DEFINED[str(symbol.head)].format(*names)})"
        return f"(assert (forall ({' '.join(f'({x} Int)' for x in names)}) (! {body} :pattern ({term}) :weight 0)))"


def _has_numbers(problem: Problem) -> bool:
    """Floats and dates, whose facts come in long chains and seldom flood."""
    parts = (part for claim in (*problem.hypotheses, problem.target) for part in visible(claim))
    return any(part.sort is floats.NUMBER or part.head == "Py.Date.beforeMonth" for part in parts)


def _for_decimals(problem: Problem, budget: Budget) -> Budget:
    """Each operation brings a chain of facts, which Z3 would otherwise take anew in every case that it tries."""
    parts = (
        () if budget.is_eager else [part for claim in (*problem.hypotheses, problem.target) for part in visible(claim)]
    )
    if not any(part.sort is decimals.DECIMAL for part in parts):
        return budget
    is_plain = not any(part.head in (*t.QUANTIFIERS, "Py.Dec.sum", "Py.Dec.total") for part in parts)
    has_lists = any(part.type.head == "List" for part in parts)
    depth = {3: 1, 2: 2, 6: 4, 5: 4}.get(budget.depth, 7) if is_plain else min(budget.depth, 8)
    work = _FOR_DECIMALS * (1 if depth <= 3 else 3)
    return Budget(depth, work, multiplies=False, reshaping=budget.reshaping and has_lists, is_eager=True)


def _of_one_kind(problem: Problem) -> Problem:
    """That two lists have the same items, and what is so of each item, are seldom of use to one another."""

    def counts(claim: Term) -> bool:
        return claim.head == "=" and all(side.head == "Py.sorted" for side in claim.args)

    def ranges(claim: Term) -> bool:
        return any(part.head in t.QUANTIFIERS for part in visible(claim))

    def members(claim: Term) -> bool:
        return any(part.head in ("∀", "Py.Codes") for part in visible(claim))

    # The guards on a table's indexes say all that a step through it needs to know of the items.
    heads = {part.head for claim in (*problem.hypotheses, problem.target) for part in visible(claim)}
    other = ranges if counts(problem.target) else members if {"Py.Grid", "Py.fold"} <= heads else counts
    return Problem(tuple(each for each in problem.hypotheses if not other(each)), problem.target)


def is_arithmetic(claim: Term) -> bool:
    """It gives no cases to go through, and no terms to compare."""
    simple = ("<", "≤", "+", "-", "↑", "List.length", "Py.Index", "True")
    return all(part.head in simple or not part.args for part in t.subterms(claim))


def _likeness(one: Term, other: Term) -> float:
    return len(_outline(one) & _outline(other)) / len(_outline(one) | _outline(other))


@functools.lru_cache(maxsize=5000)
def _outline(term: Term) -> frozenset[object]:
    return frozenset((part.head, *(arg.head for arg in part.args)) for part in t.subterms(term))


@functools.lru_cache(maxsize=5000)
def _marks(claim: Term) -> Sequence[Term]:
    found = []
    for part in visible(claim):
        if part.type not in (t.PROP, t.BOOL, t.NAT) and part.head != "fun" and (is_named(part) or is_number(part)):
            found.append(t.claim("Py.Given", part))
        elif axioms.compares_lists(part):
            found.append(t.claim("Py.Compared", *part.args))
        found += (t.claim("Py.Seen", each) for each in _neighbours(part))
    return [*found, *_stepwise(claim)]


def _neighbours(term: Term) -> Iterator[Term]:
    """The same with `i` for `i + 1` or `i - 1`: a fact about a step waits for the terms on both sides of it."""
    for at, arg in enumerate(term.args) if term.head in _STEPPED else ():
        if arg.head in ("+", "-") and arg.args[1].head == 1:
            yield term.with_args([*term.args[:at], arg.args[0], *term.args[at + 1 :]])


def _stepwise(claim: Term) -> Iterator[Term]:
    for fun in (part.args[-1] for part in visible(claim) if part.head in t.QUANTIFIERS):
        parts = t.subterms(fun)
        read = [
            part.args[0] for part in parts if part.head == "Py.get" and part.args[1].depth and not part.args[0].depth
        ]
        if sum(part.head == "fun" for part in parts) == 1:
            yield from (t.claim("Py.Stepwise", each) for each in dict.fromkeys(read) if read.count(each) > 1)
        for zipped in (part for part in parts if part.head == "List.zip" and not part.depth):
            yield t.claim("Py.Stepwise", zipped.args[0])


@functools.lru_cache(maxsize=5000)
def _inside(claim: Term, depth: int = 2) -> Sequence[Axiom]:
    """A quantifier's body is the goal's own too, at the item that settles it."""
    found: list[Axiom] = []
    for whole in (axioms.general(part) for part in visible(claim) if part.head in t.QUANTIFIERS and depth):
        body = t.call(whole.args[-1], axioms.witness(whole))
        settled = t.claim("¬", whole) if axioms.is_universal(whole) else whole
        marks = [mark for mark in _marks(body) if mark.head != "Py.Stepwise"]
        found += [
            Axiom((Fact(t.implies(settled, t.every(*marks)), axioms.KNOWN),), ((whole,),), 0),
            *_inside(body, depth - 1),
        ]
    return found
