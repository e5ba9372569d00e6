"""Picking few guesses out of many, by experiment rather than by Lean.

A loop is put into a state that the invariant so far allows, and run. If the contract or the invariant then breaks, some
guess has to rule that state out. Every needless clause slows Lean down, so nothing else is taken.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator, Mapping
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.interpreter import FAILED, LoopId, Values
from pytest_code2lean.ir.types import INT, NeverType, OptionalType, UnboundType, list_of
from pytest_code2lean.sampling.objects import native
from pytest_code2lean.sampling.variation import nearby
from pytest_code2lean.search.proving.annotations import Annotation, Fault
from pytest_code2lean.search.proving.guesses import Guess
from pytest_code2lean.search.proving.traces import Traces

_ROUNDS, _PRUNINGS = 12, 3
#: In a round, for each loop: the states that are made, that are run, and that go wrong.
_MADE, _RUN, _WRONG = 1200, 400, 24
#: And the steps that the interpreter may take on them.
_STEPS = 12_000


def select(annotations: Mapping[LoopId, Annotation], traces: Traces) -> None:
    """Set each annotation's clauses."""
    pick = random.Random(0)
    faults: dict[Annotation, list[Fault]] = {annotation: [] for annotation in annotations.values()}
    for annotation in faults:
        annotation.start_again()
    for pruning in range(_PRUNINGS + 1):
        # A clause may only seem needless because it kept the experiments away, so they have the last word.
        if pruning and not sum(_prune(annotation, known) for annotation, known in faults.items()):
            return
        for _ in range(_ROUNDS):
            before = [list(annotation.chosen) for annotation in faults]
            for annotation, known in faults.items():
                known += itertools.islice(_experiments(annotation, annotations, traces, pick), _WRONG)
                _cover(annotation, known)
            if before == [annotation.chosen for annotation in faults]:
                break


def _experiments(
    annotation: Annotation, every: Mapping[LoopId, Annotation], traces: Traces, pick: random.Random
) -> Iterator[Fault]:
    site, run, last = annotation.site, 0, traces.machine.spent + _STEPS
    heads, integers = traces.cheap(site.heads), [var.name for var in site.state if var.type == INT]
    for _ in range(_MADE if site.heads else 0):
        if traces.machine.spent > last:
            return
        head = pick.choice(heads)
        state = {**head, **_changes(annotation, head, pick)}
        for name, value in annotation.definitions:
            if (found := value(state)) is not FAILED:
                state[name] = found
        for guess in annotation.chosen:
            _balance(guess, state, integers, pick)
        changes = {name: state[name] for name in site.moving if name in state and state[name] != head.get(name)}
        if not changes or any(guess.run(state) is False for guess in annotation.chosen):
            continue
        sequel = traces.resume(head, changes)
        following = every.get(sequel.loop) if sequel.loop else None
        if sequel.breaks_contract or (following is annotation and not annotation.descends(state, sequel.head)):
            yield Fault(state, None)
        elif following and all(guess.run(state) is True for guess in annotation.chosen):
            broken = next((guess for guess in following.chosen if guess.run(sequel.head) is not True), None)
            yield from [Fault(state, (following, broken))] if broken else ()
        if (run := run + 1) >= _RUN:
            return


def _balance(guess: Guess, state: Values, integers: list[str], pick: random.Random) -> None:
    """Mend an equation that the changes broke, by moving one variable in which it is linear."""
    if guess.gap and (gap := guess.gap(state)) not in (0, FAILED):
        for name in pick.sample(integers, len(integers)):
            moved = guess.gap({**state, name: state[name] + 1}) if name in state else FAILED
            if moved not in (gap, FAILED) and gap % (moved - gap) == 0:
                state[name] -= gap // (moved - gap)
                return


def _changes(annotation: Annotation, head: Values, pick: random.Random) -> Values:
    site, changes = annotation.site, {}
    variables = [var for var in site.state if var.name in head]
    for var in pick.sample(variables, min(len(variables), pick.choice([0, 0, 1, 1, 1, 2, 2, 3]))):
        changes[var.name] = _other_value(var, head[var.name], pick.choice(site.heads).get(var.name), pick)
    if site.counter and (not changes or pick.random() < 0.4):
        start, stop = (end(head) for end in site.ends)
        if FAILED not in (start, stop) and start <= stop:
            changes[site.counter.index.name] = pick.randint(start, stop)
    return changes


def _other_value(var: ir.Var, value: Any, elsewhere: Any, pick: random.Random) -> Any:
    if var.type == INT and pick.random() < 0.6:
        return value + pick.choice([-1, 1, -1, 1, -2, 2, 3, -7, 10])
    # A change of one item is ruled out by any claim about the sum, and so would hide what else is missing.
    if var.type == list_of(INT) and len(value) > 1 and pick.random() < 0.3:
        (giver, taker), moved = pick.sample(range(len(value)), 2), pick.choice([1, 2, 5])
        return [item + moved * ((at == taker) - (at == giver)) for at, item in enumerate(value)]
    if isinstance(value, list) and len(value) > 1 and pick.random() < 0.4:
        one, other = pick.sample(range(len(value)), 2)
        return [value[other if at == one else one if at == other else at] for at in range(len(value))]
    if pick.random() < 0.5 or var.type.contains(NeverType, UnboundType):
        return value if elsewhere is None and not isinstance(var.type, OptionalType) else elsewhere
    return native(pick.choice(list(itertools.islice(nearby(value, var.type), 20)) or [value]), var.type)


def _standing(annotation: Annotation, faults: list[Fault], without: Guess | None = None) -> list[Fault]:
    """Those that are about clauses still in use, and that the clauses do not rule out."""
    clauses = [guess for guess in annotation.chosen if guess is not without]
    wanted = [f for f in faults if not f.broken or (f.broken[1] in f.broken[0].chosen and f.broken[1] is not without)]
    return [fault for fault in wanted if not any(guess.rules_out(fault, fault.state) for guess in clauses)]


def _cover(annotation: Annotation, faults: list[Fault]) -> None:
    """Greedily. A clause that cannot be kept up, or is not worth keeping up, is given up."""
    for fault in _standing(annotation, faults):
        if fault.broken and fault.broken[1] in fault.broken[0].spare:
            fault.broken[0].give_up(fault.broken[1])
    while standing := _standing(annotation, faults):
        scores = {guess: sum(guess.rules_out(f, f.state) for f in standing) / guess.cost for guess in annotation.unused}
        ranked = sorted((guess for guess, score in scores.items() if score), key=lambda guess: -scores[guess])
        if best := next((guess for guess in ranked if annotation.confirms(guess)), None):
            annotation.chosen.append(best)
        elif hopeless := next((f.broken for f in standing if f.broken and not f.broken[1].is_hint), None):
            hopeless[0].give_up(hopeless[1])
        else:
            annotation.gap = min(standing, key=lambda fault: len(repr(fault.state)))
            faults[:] = [fault for fault in faults if fault not in standing]


def _prune(annotation: Annotation, faults: list[Fault]) -> int:
    """An early choice may have been made needless by later ones. Gives how many were."""
    before = len(annotation.chosen)
    for guess in sorted(annotation.chosen, key=lambda guess: -guess.cost):
        if not (guess.is_hint or guess in annotation.spare or _standing(annotation, faults, guess)):
            annotation.chosen.remove(guess)
    return before - len(annotation.chosen)
