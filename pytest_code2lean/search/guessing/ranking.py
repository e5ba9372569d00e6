"""Choosing among true claims, by how many wrong outcomes each rejects for its length."""

from __future__ import annotations

import ast
import copy
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_code2lean.gates.mutants import replacements
from pytest_code2lean.sampling import Observation
from pytest_code2lean.sampling.variation import nearby
from pytest_code2lean.search.guessing.evaluation import FAILED, attempt, function_of
from pytest_code2lean.search.guessing.runs import Row, Runs
from pytest_code2lean.search.guessing.syntax import integer, size

_ROWS = 40
_NEARBY = 12
_MUTANTS = 16
_MAX_RATES = 5
_MAX_CLAUSES = 5
_MAX_TELLING = 3
#: Of the wrong outcomes, the share that a claim must be alone in rejecting, to be worth reading.
_LEAST_SHARE = 0.004
#: What it costs to read any claim at all, in the units of `size`.
_OVERHEAD = 8


class Ranking:
    def __init__(self, runs: Runs, claims: Sequence[ast.expr], form: ast.expr | None) -> None:
        """`form` gives the result. Its mutants stand for those of the function, which cannot be run here."""
        sample = range(0, len(runs.observations), len(runs.observations) // _ROWS + 1)
        numbers = (integer(part) for claim in claims if _is_equation(claim) for part in ast.walk(claim))
        rates = sorted({1, *(abs(number) for number in numbers if number)})[:_MAX_RATES]
        wrong = [runs.row(each) for row in sample for each in _near(runs, runs.observations[row], rates)]
        wrong += _of_mutants(runs, form, [runs.rows[row] for row in sample]) if form else []
        self._count = len(wrong)
        self._kills: dict[ast.expr, set[int]] = {}
        for claim in claims:
            holds = function_of(ast.unparse(claim), runs.names)
            self._kills[claim] = {at for at, row in enumerate(wrong) if attempt(holds, row) is not True}

    def pinning(self) -> list[ast.expr]:
        """Claims that together reject every wrong outcome, in the order given. Empty if there are none."""
        chosen, standing = self._greedy(_MAX_CLAUSES, 0, _OVERHEAD * self._count)
        return [] if standing else [claim for claim in self._kills if claim in chosen]

    def telling(self) -> list[ast.expr]:
        """The few that say most, best first. Only one may hold just under some condition."""
        chosen, _ = self._greedy(_MAX_TELLING, _LEAST_SHARE * self._count, _OVERHEAD)
        conditional = [claim for claim in chosen if isinstance(claim, ast.BoolOp)]
        return [claim for claim in chosen if claim not in conditional[1:]]

    def _greedy(self, most: int, least: float, overhead: int) -> tuple[list[ast.expr], set[int]]:
        chosen, standing = list[ast.expr](), set(range(self._count))
        while len(chosen) < most:
            gains = {claim: gain for claim, kills in self._kills.items() if (gain := len(kills & standing)) > least}
            if not gains:
                break
            best = max(gains, key=lambda claim: gains[claim] / (overhead + size(claim)))
            chosen = [*(claim for claim in chosen if not self._kills[claim] <= self._kills[best]), best]
            standing -= self._kills[best]
        return chosen, standing


def _is_equation(claim: ast.expr) -> bool:
    return isinstance(claim, ast.Compare) and isinstance(claim.ops[0], ast.Eq)


def _exchanged(value: object, rates: Sequence[int]) -> Iterator[object]:
    """With some of one number traded for another. A total may not notice, so a total alone fixes no result."""
    if not isinstance(value, list | tuple | dict):
        return
    places = list(value if isinstance(value, dict) else range(len(value)))
    places = [at for at in places if type(value[at]) is int]
    for source, target in itertools.permutations(places if len(places) <= 4 else [*places[:2], *places[-2:]], 2):
        for taken in dict.fromkeys(b // a for a, b in itertools.product(rates, rates) if b % a == 0):
            changed = copy.copy(value) if isinstance(value, dict) else list(value)
            changed[source] -= 1
            changed[target] += taken
            yield type(value)(changed)


def _near(runs: Runs, seen: Observation, rates: Sequence[int]) -> Iterator[Observation]:
    def unlike(value: object, at: int | None) -> list[object]:
        type_ = runs.signature.returns if at is None else runs.signature.parameters[at].type
        found = attempt(lambda: list(itertools.islice(nearby(value, type_), 3 * _NEARBY)), ())
        found = [] if found is FAILED else found[:: len(found) // _NEARBY + 1]
        return [other for other in (*found, *_exchanged(value, rates)) if other != value]

    others = runs.observations[:: len(runs.observations) // 3 + 1]
    values = [*unlike(seen.value, None), *(other.value for other in others if other.value != seen.value)]
    yield from (replace(seen, value=value) for value in values)
    finals = seen.after or seen.args
    for at in (runs.signature.names.index(name) for name, _ in runs.changed):
        yield from (replace(seen, after=(*finals[:at], value, *finals[at + 1 :])) for value in unlike(finals[at], at))


def _of_mutants(runs: Runs, form: ast.expr, rows: Sequence[Row]) -> Iterator[Row]:
    changes = [(old, new) for old in ast.walk(form) for new in replacements(old)]
    for old, new in changes[:: len(changes) // _MUTANTS + 1]:
        mutant = function_of(ast.unparse(copy.deepcopy(form, {id(old): new})), runs.names)
        for row in rows:
            if (value := attempt(mutant, row)) is not FAILED and value != row[-2]:
                yield *row[:-2], value, row[-1]
