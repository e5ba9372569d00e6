"""Judging each function by the outcomes of its items."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pytest_code2lean.gates.result import EXCUSED_IF_PENDING, Gate, Reason
from pytest_code2lean.llm import Spending
from pytest_code2lean.report.outcome import Outcome

VERIFIED, SAMPLED, INCOMPLETE, PENDING = "verified", "sampled", "incomplete", "pending"
_GATES = [gate.value for gate in Gate]


@dataclass
class Finding:
    """All that has been heard of one function."""

    function: str
    by_gate: dict[str, Outcome] = field(default_factory=dict)
    #: pytest counted one of its items as a failure, and not as an expected one.
    fails_the_run: bool = False
    #: The `file`, `line` and `text` of its definition.
    source: Mapping[str, Any] | None = None

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.by_gate[gate] for gate in _GATES if gate in self.by_gate]

    @property
    def failed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == "failed"]

    @property
    def absent(self) -> list[str]:
        passed = [gate for gate, outcome in self.by_gate.items() if outcome.status == "passed"]
        return [gate for gate in self.outcomes[0].gates if gate not in passed]

    def first(self, name: str) -> Any:
        """A field of `Outcome`, from the first gate that gave it."""
        return next((value for each in self.outcomes if (value := getattr(each, name)) is not None), None)

    @property
    def state(self) -> str:
        if (failed := self.failed) and self.first("pending"):
            unexcused = (outcome for outcome in failed if outcome.reason not in EXCUSED_IF_PENDING)
            return (next(unexcused, failed[0]).reason or "failed") if self.fails_the_run else PENDING
        if failed:
            # A counterexample matters more than that the function has no model.
            reasons = [outcome.reason or "failed" for outcome in failed]
            return Reason.FALSE.value if Reason.FALSE in reasons else reasons[0]
        if self.absent:
            return INCOMPLETE
        return SAMPLED if self.by_gate[Gate.CRITIC].sampled else VERIFIED

    @property
    def remarks(self) -> list[str]:
        if self.state == PENDING:
            return [spoken(self.failed[0].reason or "failed")]
        if self.failed:
            return [f"{outcome.gate} failed" for outcome in self.failed]
        if self.absent:
            return [f"not run: {', '.join(self.absent)}"]
        critic, cached = self.by_gate[Gate.CRITIC], all(outcome.cached for outcome in self.outcomes)
        return [label for label in (critic.strength, critic.inferred and "inferred", cached and "cached") if label]

    @property
    def notes(self) -> Iterator[str]:
        state, pending = self.state, self.first("pending")
        if state in (VERIFIED, SAMPLED) and (inferred := self.first("inferred")):
            yield f"if that is what you meant, add to the decorator: {inferred}"
        if state == SAMPLED:
            yield "proved of a model that a proposer wrote, which only tests tie to the Python"
        if pending and state in (VERIFIED, SAMPLED):
            yield f"it has become provable: remove `pending={pending!r}`"
        elif state == PENDING:
            contract = self.by_gate.get(Gate.CONTRACT)
            tested = contract and contract.status == "passed"
            yield f"{pending}; " + ("the contract held on the inputs tried" if tested else "no contract was tested")
        # How well a claim tells wrong code from right is beside the point, if this code breaks it.
        told = [outcome for outcome in self.outcomes if not (state == Reason.FALSE and outcome.gate == Gate.CRITIC)]
        yield from dict.fromkeys(note for outcome in told for note in outcome.notes)

    @property
    def spending(self) -> Spending:
        running_totals = (Spending(**outcome.spending) for outcome in self.outcomes if outcome.spending)
        return max(running_totals, key=lambda spending: spending.calls, default=Spending())


def spoken(state: str) -> str:
    return state.replace("_", " ")


def total_spending(findings: Sequence[Finding]) -> Spending:
    return sum((spent for finding in findings if (spent := finding.spending).calls), Spending())


def tally(findings: Sequence[Finding]) -> str:
    states = Counter(spoken(finding.state) for finding in findings)
    labels = Counter(label for finding in findings if finding.state == VERIFIED for label in finding.remarks)
    total = f"{states.pop(VERIFIED, 0)} of {len(findings)} verified" + (f" ({_counts(labels)})" if labels else "")
    return f"{total}; {_counts(states)}" if states else total


def _counts(counter: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counter.most_common())
