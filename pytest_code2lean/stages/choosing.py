"""Picking a theorem for a function whose contract does not state the result."""

import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.source.problems import BadContract, Unsupported
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.stages.bench import Bench, implementations
from pytest_code2lean.store.record import theorem_from_json

#: From each proposer.
MAX_THEOREMS = 20
MAX_SEARCHES = 3


@dataclass(frozen=True)
class Choice:
    theorem: Theorem | None
    proved: bool = False


def choose_theorem(
    bench: Bench, plain: Subject, provable: Callable[[Subject, float], bool] | None
) -> tuple[Subject | None, bool]:
    """The first sound theorem that is proved, or else the first sound one; and which. Searches share one limit."""

    def choose() -> Choice:
        first, seconds = None, bench.settings.timeout
        for subject in itertools.islice(_sound_theorems(bench, plain), MAX_SEARCHES):
            first = first or subject.theorem
            if provable is None:
                break
            started = time.monotonic()
            if provable(subject, seconds):
                return Choice(subject.theorem, proved=True)
            if (seconds := seconds - (time.monotonic() - started)) < bench.settings.timeout / 10:
                break
        return Choice(first)

    hooks = bench.hooks
    helpers = hooks.pytest_code2lean_propose_theorems, hooks.pytest_code2lean_propose_proofs
    sources = [implementations(hook) for hook in (*helpers, hooks.pytest_code2lean_criticise)]
    choice = bench.remember(
        bench.key("theorem", plain, provable is None, bench.settings.timeout, sources),
        choose,
        lambda data: Choice(theorem_from_json(data["theorem"]), data["proved"]),
        succeeded=lambda choice: choice.proved,
        lasting=lambda choice: True,
    )
    return with_theorem(plain, choice.theorem) if choice.theorem else None, choice.proved


def _sound_theorems(bench: Bench, plain: Subject) -> Iterator[Subject]:
    """Those that hold on the inputs tried and satisfy the critics. No time is spent on proving any other."""
    bench.activity = "looking for a theorem"
    observations = bench.tools.sampler.observe(plain)
    for proposals in bench.hooks.pytest_code2lean_propose_theorems(subject=plain, observations=observations):
        for theorem in itertools.islice(proposals, MAX_THEOREMS):
            try:
                subject = with_theorem(plain, theorem)
            except (BadContract, Unsupported):
                continue
            if bench.contract(subject).status == "passed" and bench.critic(subject).status == "passed":
                yield subject
