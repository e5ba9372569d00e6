"""Which branches of a model the calls that were made have reached."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable

from pytest_code2lean.passes.branch_numbers import Numbering
from pytest_code2lean.sampling.solver.tracing import Tracer
from pytest_code2lean.sampling.trial import Trial

#: For one input, and for all; and for all the inputs that are run again because those were too few.
_STEPS, _TOTAL, _AGAIN = 30_000, 600_000, 2_000_000


def witnesses(numbering: Numbering, trials: Iterable[Trial]) -> dict[int, Trial]:
    """For each branch that is reached, the first call that does."""
    tracer, spent = Tracer(numbering), 0
    found: dict[int, Trial] = {}
    wanted = {branch.number for branch in numbering.branches if branch.matters}
    unfinished: list[Trial] = []
    by_line = _alone_on_their_lines(numbering)
    for trial in trials:
        if wanted <= found.keys():
            break
        trace = tracer.run(trial.args, _STEPS if spent < _TOTAL else _STEPS // 100, admitted=True)
        spent += trace.work
        tracer.settled |= trace.met
        # Where the interpreter gave up, as on a long or deep fixture, the lines that Python ran tell the rest.
        ran = () if trace.finished else [number for line in trial.lines for number in by_line.get(line, ())]
        found = dict.fromkeys([*trace.branches, *ran], trial) | found
        unfinished += [trial] * (not trace.finished)
    steps = _AGAIN
    for trial in unfinished:
        left = numbering.first_of(set(range(len(numbering.branches))) - found.keys())
        if steps > 0 and any((branch.function.file, branch.line) in trial.lines for branch in left):
            trace = tracer.run(trial.args, steps, admitted=True)
            steps -= trace.work
            found = dict.fromkeys(trace.branches, trial) | found
    return found


def reaches_all(numbering: Numbering, trials: Iterable[Trial]) -> bool:
    """A quick look, at the first call for each set of lines that Python ran. False leaves the question open."""
    unlike: dict[object, Trial] = {}
    for trial in trials:
        unlike.setdefault(trial.lines, trial)
    found = witnesses(numbering, unlike.values())
    return all(branch.number in found for branch in numbering.branches if branch.matters)


def _alone_on_their_lines(numbering: Numbering) -> dict[tuple[str, int], list[int]]:
    """The statements of each line that has no branch within it, and is lowered only once."""
    lines: dict[tuple[str, int], list[int]] = {}
    for branch in numbering.branches:
        if not branch.expr:
            lines.setdefault((branch.function.file, branch.line), []).append(branch.number)
    followers = Counter(branch.parent for branch in numbering.branches if not branch.expr)

    def is_straight(numbers: list[int]) -> bool:
        return all(
            numbering.branches[later].parent == earlier and followers[earlier] == 1
            for earlier, later in itertools.pairwise(numbers)
        )

    return {line: numbers for line, numbers in lines.items() if is_straight(numbers)}
