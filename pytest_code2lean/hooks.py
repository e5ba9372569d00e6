"""The hooks that a `conftest.py` or another plugin can implement. The built-in proposer and critic use the same ones.

They are called in background threads. Whatever a proposer returns is untrusted, and goes through every gate.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from pytest_code2lean.checker import Checker
    from pytest_code2lean.gates.result import GateResult
    from pytest_code2lean.gates.subject import Subject
    from pytest_code2lean.proposers.builtin.search import Attempt
    from pytest_code2lean.sampling import Observation, Sampler, Samples
    from pytest_code2lean.source.theorem import Theorem

hookspec = pluggy.HookspecMarker("pytest")


@hookspec
def pytest_code2lean_propose_theorems(subject: Subject, observations: Sequence[Observation]) -> Iterable[Theorem]:
    """Yield theorems, best first, for a function whose contract does not state the result.

    The built-in proposer comes last.
    """
    raise NotImplementedError


@hookspec
def pytest_code2lean_propose_proofs(
    subject: Subject, checker: Checker, inputs: Sequence[tuple[Any, ...]], timeout: float
) -> Iterable[str | Attempt]:
    """Yield Lean texts that end in `theorem correct : Statement`, or an `Attempt` that says why there is none.

    The built-in search comes first. A generator is run only until some text is accepted.
    """
    raise NotImplementedError


@hookspec
def pytest_code2lean_criticise(
    subject: Subject, samples: Samples, sampler: Sampler, checker: Checker
) -> GateResult | None:
    """Judge whether the theorem says enough. Every critic is asked, and one rejection fails the gate."""
    raise NotImplementedError
