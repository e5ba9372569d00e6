"""The invariant and the measure that a loop has at present."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.terms import proposition, term
from pytest_code2lean.ir import lean
from pytest_code2lean.ir.interpreter import FAILED, Compiled, Values
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import DictType
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import cursors
from pytest_code2lean.search.proving.bounds import measures
from pytest_code2lean.search.proving.fields import Fieldwise
from pytest_code2lean.search.proving.guesses import Guess, add_fieldwise, guesses
from pytest_code2lean.search.proving.readings import tupled
from pytest_code2lean.search.proving.sites import Site

_MAX_UNROLLED = 13


@dataclass(frozen=True, eq=False)
class Fault:
    state: Values
    #: The clause that no longer holds after it. None if it is the contract or the measure that breaks.
    broken: tuple[Annotation, Guess] | None


class Annotation:
    def __init__(self, site: Site, number: int, earlier: Iterable[Guess] = (), view: Fieldwise | None = None) -> None:
        """What was guessed of the loop before, in `earlier`, may go on holding."""
        self.site = self.place = site
        self.number = number
        pool = guesses(site)
        if view:
            add_fieldwise(pool, site, view)
        for guess in (
            each for each in earlier if site.heads and not each.is_linear and not each.is_hint and not each.is_last
        ):
            pool.offer([guess.claim], guess.cost - 0.3)
        self.pool, self.confirms, self._refuted = pool.guesses, pool.confirms, pool.refuted
        #: Those that Lean could not prove, and those that the experiments found no way to keep up.
        self.banned: set[Guess] = set()
        self._given_up: set[Guess] = set()
        #: Those that have been put to Lean, and that it did not fail to prove.
        self.upheld: list[Guess] = []
        self.chosen: list[Guess] = []
        #: Plain bounds. No experiment may call for them, but the lemmas about indexes do, and they cost Lean nothing.
        self.spare: set[Guess] = set()
        #: Go through the loop one iteration at a time, with no invariant.
        self.unrolled = False
        #: Take the claims about exits, though no experiment calls for them: early exits are often rare on samples.
        self.with_exits = False
        #: The experiments broke the contract or a hint from this state, which no guess rules out.
        self.gap: Fault | None = None
        self.measures = [] if site.counter else [site.hinted_measure] if site.hinted_measure else _guessed(site, view)

    @property
    def is_short(self) -> bool:
        """Whether it runs a few times, whatever the arguments."""
        start, stop = [end({}) for end in self.site.ends] or [FAILED, FAILED]
        return FAILED not in (start, stop) and stop - start <= _MAX_UNROLLED

    @property
    def falls_short(self) -> bool:
        """The clauses hold at the gap. One that Python cannot evaluate there may still rule it out in Lean."""
        gap = self.gap
        return gap is not None and all(guess.run(gap.state) is True for guess in self.chosen)

    def start_again(self) -> None:
        self._given_up, self.gap = set(), None
        unasked = (guess for guess in self.pool if guess.is_spare or (guess.is_exit and self.with_exits))
        self.spare = {guess for guess in unasked if guess not in self.banned and self.confirms(guess)}
        self.chosen = [
            guess for guess in self.pool if guess in self.spare or (guess.is_hint and guess not in self.banned)
        ]

    def give_up(self, guess: Guess) -> None:
        self.chosen = [other for other in self.chosen if other is not guess]
        if guess in self.spare:
            self.spare.remove(guess)
        else:
            self._given_up.add(guess)

    @property
    def unused(self) -> list[Guess]:
        taken = {*self.chosen, *self.banned, *self._given_up}
        return [guess for guess in self.pool if guess not in taken and guess not in self._refuted]

    @property
    def definitions(self) -> list[tuple[str, Compiled]]:
        return [guess.defines for guess in self.chosen if guess.defines]

    def descends(self, before: Values, after: Values) -> bool:
        if not self.measures:
            return True
        high, low = map(self.site.machine.value(self.measures[0]), (before, after))
        return FAILED in (high, low) or (high >= 0 and low < high)

    def rule(self, abstract: bool, tables: dict[ir.Expr, ir.Expr]) -> str:
        """As `py_vc` takes it. `tables` has the names of large constants."""
        site, measure = self.site, (self.measures or [b.ZERO])[0]
        if self.unrolled:
            return f"for {site.loop.number} ↓"
        used = b.names(measure).union(*(b.names(guess.claim) for guess in self.chosen))
        used = site.still if abstract else used
        binders = [_pattern(site.fixed, used), _pattern(map(site.entry, site.state), used)]
        binders += [variable(site.counter.index.name)] if site.counter else []
        head = f"{site.loop.number} fun {' '.join(binders)} {_pattern(site.state, site.moving)} =>"
        if abstract:
            unknown = f"{self.number} {tupled(site.variables)}"
            ending = "" if site.counter else f" decreasing_by Py.Measure {unknown}"
            return f"{'for' if site.counter else 'while'} {head} Py.Unknown {unknown}{ending}"
        clauses = [proposition(ir.substitute(guess.claim, tables)) for guess in self.chosen]
        # Lean's dicts are lists, so a claim about a dict's items needs to be told that no key comes twice.
        through = {node.source for g in self.chosen for node in ir.walk(g.claim) if isinstance(node, ir.Quantify)}
        dicts = (
            var for var in site.state if isinstance(var.type, DictType) and any(var.name in b.names(s) for s in through)
        )
        clauses += [written("List.Nodup (Py.keys {0})", term(var)) for var in dicts]
        # Lean numbers the conjuncts, and would go on counting inside the last.
        ends = [] if clauses and len(lean.operands("∧", clauses[-1])) == 1 else ["True"]
        invariant = " ∧\n  ".join([*(f"({show(clause)})" for clause in clauses), *ends])
        if site.counter:
            return f"for {head}\n  {invariant}"
        return f"while {head}\n  {invariant}\n  decreasing_by {show(term(measure))}"


def _guessed(site: Site, view: Fieldwise | None) -> list[ir.Expr]:
    of_fields = map(view.restored, _measures(view.site)) if view else ()
    return list(dict.fromkeys([*_measures(site), *of_fields]))


def _measures(site: Site) -> list[ir.Expr]:
    steps = [step for run in site.runs for step in itertools.pairwise(run[:20])]
    tests = [test for test in site.tests if b.names(test) <= site.moving | site.still]
    return [*cursors.unread(site), *measures(site.machine, tests, site.state, steps)]


def _pattern(variables: Iterable[ir.Var], used: frozenset[str]) -> str:
    parts = [variable(var.name) if var.name in used else "_" for var in variables]
    if set(parts) <= {"_"}:
        return "_"
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
