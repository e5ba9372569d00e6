"""The built-in proposer and critic, as implementations of the hooks."""

from collections.abc import Iterator, Sequence
from typing import Any

import pytest

from pytest_code2lean.checker import Checker
from pytest_code2lean.gates.critic import criticise
from pytest_code2lean.gates.rejection import Rejection
from pytest_code2lean.gates.result import GateResult
from pytest_code2lean.llm.session import Session
from pytest_code2lean.sampling import Observation, Sampler, Samples
from pytest_code2lean.search.attempts import Attempt
from pytest_code2lean.search.theorems import Proposal, guess_theorems
from pytest_code2lean.subject import Subject


class Guesser:
    """Apart from the rest, since it takes part only if `builtin` is among the proposers."""

    @pytest.hookimpl(trylast=True)
    def pytest_code2lean_propose_theorems(
        self, subject: Subject, observations: Sequence[Observation], llm_session: Session
    ) -> Iterator[Proposal]:
        """A guess is pinned for good, bugs and all, so it does not stand in for a model that was out of reach."""
        if all(failure.cause == "bad_reply" for failure in llm_session.failures):
            yield from guess_theorems(subject, observations)


@pytest.hookimpl(tryfirst=True)
def pytest_code2lean_propose_proofs(
    subject: Subject, checker: Checker, inputs: Sequence[tuple[Any, ...]], timeout: float, rejections: list[Rejection]
) -> Iterator[Attempt]:
    from pytest_code2lean.search.proofs import search_proof

    assert subject.spec and subject.translation
    yield search_proof(
        subject.spec, subject.translation, checker, inputs, timeout, rejections[0].text if rejections else ""
    )


@pytest.hookimpl(tryfirst=True)
def pytest_code2lean_criticise(subject: Subject, samples: Samples, sampler: Sampler, checker: Checker) -> GateResult:
    return criticise(subject, samples, sampler, checker, subject.allow_weak)
