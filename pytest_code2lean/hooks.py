"""The hooks that a `conftest.py` or another plugin can implement. The built-in proposer and critic use the same ones.

They are called in background threads. Whatever a proposer returns is untrusted, and goes through every gate. A
generator runs only until something is accepted; whenever it is resumed, `rejections` ends in the reason why.
`llm_session` is for our own implementations, and may change in any release.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from pytest_code2lean.checker import Checker
    from pytest_code2lean.gates.rejection import Rejection
    from pytest_code2lean.gates.result import GateResult
    from pytest_code2lean.llm.session import Session
    from pytest_code2lean.sampling import Observation, Sampler, Samples
    from pytest_code2lean.search.attempts import Attempt
    from pytest_code2lean.search.theorems import Proposal
    from pytest_code2lean.source.proposed_hints import ProposedHints
    from pytest_code2lean.source.theorem import Theorem
    from pytest_code2lean.subject import Subject

hookspec = pluggy.HookspecMarker("pytest")


@hookspec
def pytest_code2lean_propose_theorems(
    subject: Subject, observations: Sequence[Observation], rejections: list[Rejection], llm_session: Session
) -> Iterable[Theorem | Proposal]:
    """Yield theorems, best first, for a function whose contract does not state the result.

    A `Proposal` is a theorem with corollaries to add. The proposers of `--code2lean-proposer` come last.
    """
    raise NotImplementedError


@hookspec
def pytest_code2lean_propose_proofs(
    subject: Subject,
    checker: Checker,
    inputs: Sequence[tuple[Any, ...]],
    timeout: float,
    rejections: list[Rejection],
    llm_session: Session,
) -> Iterable[str | Attempt | ProposedHints]:
    """Yield Lean texts that end in `theorem correct : Statement`, or an `Attempt` that says why there is none.

    `ProposedHints` have the built-in search run again. It comes first, and language models last.
    """
    raise NotImplementedError


@hookspec
def pytest_code2lean_propose_models(
    subject: Subject, checker: Checker, rejections: list[Rejection], llm_session: Session
) -> Iterable[str]:
    """Yield Lean texts that define `model`, for a pure function that the translator refuses."""
    raise NotImplementedError


@hookspec
def pytest_code2lean_criticise(
    subject: Subject, samples: Samples, sampler: Sampler, checker: Checker
) -> GateResult | None:
    """Judge whether the theorem says enough. Every critic is asked, and one rejection fails the gate."""
    raise NotImplementedError
