"""The closing summary. It is built from the items' reports alone, so it does not matter where they ran."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Self

import pytest

from pytest_code2lean.gates.result import COMMON_GATES, Gate, GateResult
from pytest_code2lean.llm import Spending
from pytest_code2lean.pipeline import Verification
from pytest_code2lean.source.contract import Contract

_VERIFIED, _SAMPLED, _INCOMPLETE = "verified", "sampled", "incomplete"


@dataclass(frozen=True)
class Outcome:
    """What rides on an item's report, as the dictionary `report.code2lean`."""

    function: str
    gate: str
    status: str
    reason: str | None = None
    blocked_by: str | None = None
    strength: str | None = None
    notes: tuple[str, ...] = ()
    #: In a readable line.
    theorem: str | None = None
    #: For a theorem that the user did not write: the decorator's arguments that state it.
    inferred: str | None = None
    cached: bool = False
    #: A proposer wrote the model.
    sampled: bool = False
    #: The fields of a `Spending`: what the function's calls of language models have cost so far in this run.
    spending: dict[str, Any] | None = None
    #: All the gates that the function has, whether or not they are in this run.
    gates: tuple[str, ...] = tuple(gate.value for gate in COMMON_GATES)
    #: The user's reason, if the function is marked `pending=`.
    pending: str | None = None

    @classmethod
    def of(cls, function: str, gate: Gate, result: GateResult, verification: Verification) -> Self:
        subject, spending = verification.subject, verification.bench.desk.spending
        return cls(
            function,
            gate.value,
            result.status,
            result.reason and result.reason.value,
            result.blocked_by and result.blocked_by.value,
            result.strength,
            result.notes + (_given_up(verification) if gate is Gate.AXIOMS and result.status == "passed" else ()),
            _claim(subject.contract) if subject and subject.has_claim else None,
            str(subject.theorem) if subject and subject.theorem else None,
            verification.bench.cached,
            bool(subject and subject.is_sampled),
            asdict(spending) if spending.calls else None,
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class Summary:
    def __init__(self) -> None:
        self._functions: dict[str, dict[str, Outcome]] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if data := getattr(report, "code2lean", None):
            self._functions.setdefault(data["function"], {})[data["gate"]] = Outcome(**data)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if not self._functions:
            if not terminalreporter.config.option.collectonly:
                terminalreporter.line(
                    "code2lean: nothing was verified, as no marked function was in this run", yellow=True
                )
            return
        terminalreporter.section("code2lean")
        states: Counter[str] = Counter()
        labels: Counter[str] = Counter()
        spent = Spending()
        for function, by_gate in sorted(self._functions.items(), key=lambda pair: pair[0].partition("::")[0]):
            outcomes = [by_gate[gate] for gate in Gate if gate in by_gate]
            state, remarks = _judge(outcomes)
            states[state] += 1
            labels.update(remarks if state == _VERIFIED else ())
            colour = {_VERIFIED: "green", _SAMPLED: "cyan", _INCOMPLETE: "yellow"}.get(state, "red")
            terminalreporter.write(state, **{colour: True})
            terminalreporter.line(f" {function} ({', '.join(remarks)})")
            spent += (own := _spending(outcomes))
            for text in (*_details(outcomes, state), *([str(own)] if own.calls else [])):
                terminalreporter.line(textwrap.indent(text, "    "))
        total = f"{states.pop(_VERIFIED, 0)} of {len(self._functions)} verified"
        total += f" ({_counts(labels)})" if labels else ""
        terminalreporter.line(f"{total}; {_counts(states)}" if states else total, bold=True)
        if spent.calls:
            terminalreporter.line(f"in all: {spent}")


def _given_up(verification: Verification) -> tuple[str, ...]:
    return tuple(str(failure).partition("\n")[0] for failure in verification.bench.desk.failures)


def _claim(contract: Contract) -> str:
    return (
        str(contract) if contract.claims or contract.equals or contract.raises else f"{contract}returns without raising"
    )


def _judge(outcomes: list[Outcome]) -> tuple[str, list[str]]:
    if failed := [outcome for outcome in outcomes if outcome.status == "failed"]:
        return (failed[0].reason or "failed").replace("_", " "), [f"{outcome.gate} failed" for outcome in failed]
    passed = [outcome.gate for outcome in outcomes if outcome.status == "passed"]
    if absent := [gate for gate in outcomes[0].gates if gate not in passed]:
        return _INCOMPLETE, [f"not run: {', '.join(absent)}"]
    last = next(outcome for outcome in outcomes if outcome.gate == Gate.CRITIC)
    labels = [last.strength, last.inferred and "inferred", all(outcome.cached for outcome in outcomes) and "cached"]
    return _SAMPLED if last.sampled else _VERIFIED, [label for label in labels if label]


def _details(outcomes: list[Outcome], state: str) -> Iterator[str]:
    if stated := next((outcome for outcome in outcomes if outcome.theorem), None):
        yield str(stated.theorem)
        if stated.inferred and state in (_VERIFIED, _SAMPLED):
            yield f"if that is what you meant, add to the decorator: {stated.inferred}"
    if state == _SAMPLED:
        yield "proved of a model that a proposer wrote, which only tests tie to the Python"
    yield from dict.fromkeys(note for outcome in outcomes for note in outcome.notes)


def _spending(outcomes: list[Outcome]) -> Spending:
    running_totals = (Spending(**outcome.spending) for outcome in outcomes if outcome.spending)
    return max(running_totals, key=lambda spending: spending.calls, default=Spending())


def _counts(counter: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counter.most_common())
