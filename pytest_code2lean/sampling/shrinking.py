"""From the inputs that break a contract to the simplest one that can be found."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from pytest_code2lean.ir.types import Type
from pytest_code2lean.sampling.processes import Worker
from pytest_code2lean.sampling.runner import Request
from pytest_code2lean.sampling.trial import Attempt, SetAside
from pytest_code2lean.sampling.values import frozen, size
from pytest_code2lean.sampling.variation import simpler_arguments

_BATCH = 12
_MAX_CALLS = 1_500
_MAX_SET_ASIDE = 12


def find_counterexample(
    worker: Worker, attempts: Sequence[Attempt], type_: Type, may_raise_anything: bool
) -> Attempt | None:
    """Hypothesis cannot shrink an input that it did not draw, such as a fixture or a constant, so this does."""
    broken = [a for a in attempts if a.breach and not (may_raise_anything and a.breach.kind == "exception")]
    if broken:
        drawn = [each for each in broken if each.breach and each.breach.kind != "undrawn"]
        return _shrink(worker, min(drawn or broken, key=lambda attempt: size(attempt.args)), type_)
    slow = sorted((a.args for a in attempts if isinstance(a, SetAside) and a.limit == "steps"), key=size)
    return next((a for a in worker.run([Request(args, task="cycle") for args in slow[:2]], 2) if a.breach), None)


def _shrink(worker: Worker, best: Attempt, type_: Type) -> Attempt:
    assert best.breach
    kind, set_aside = best.breach.kind, 0
    tried: set[Hashable] = set()
    pending = list(simpler_arguments(best.args, type_))
    while pending and len(tried) < _MAX_CALLS and set_aside < _MAX_SET_ASIDE:
        for attempt in worker.until_set_aside([Request(args) for args in pending[:_BATCH]]):
            tried.add(frozen(pending.pop(0)))
            set_aside += isinstance(attempt, SetAside)
            if attempt.breach and attempt.breach.kind == kind:
                best = attempt
                pending = [args for args in simpler_arguments(best.args, type_) if frozen(args) not in tried]
                break
    return best
