"""Calls on inputs that were solved for, to take the branches that the other inputs did not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from pytest_code2lean.library import unicode
from pytest_code2lean.passes.branch_numbers import Numbering
from pytest_code2lean.sampling.budget import HEAVY
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.inputs import arguments_type
from pytest_code2lean.sampling.processes import Worker
from pytest_code2lean.sampling.runner import Request
from pytest_code2lean.sampling.solver.search import Solver
from pytest_code2lean.sampling.trial import Attempt, Trial
from pytest_code2lean.sampling.values import Args, scalars, size
from pytest_code2lean.subject import Subject

_PATIENCE = 10


def rare_calls(
    worker: Worker, subject: Subject, attempts: Sequence[Attempt], constants: Iterable[Any]
) -> list[Attempt]:
    if subject.spec is None or subject.is_sampled:
        return []
    by_table = subject.spec.uses_unicode and unicode.limit()

    def usable(args: Args) -> bool:
        return not by_table or all(all(map(unicode.agrees, part)) for part in scalars(args) if isinstance(part, str))

    given = sorted((attempt.args for attempt in attempts if isinstance(attempt, Trial)), key=size)
    solver = Solver(Numbering(subject.spec), arguments_type(subject.signature), Generator(constants, ()), usable)
    return worker.run([Request(args, HEAVY) for args in solver.solve(given)], _PATIENCE)
