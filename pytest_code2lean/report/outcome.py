"""What one item tells the summary and the report."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from pytest_code2lean.gates.result import COMMON_GATES, Gate, GateResult, Reason
from pytest_code2lean.pipeline import Verification
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.subject import Subject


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
    message: str = ""
    #: The theorem in Lean.
    statement: str | None = None
    #: From `axioms`, if it passed: those that the theorem rests on.
    axioms: tuple[str, ...] | None = None
    #: From `contract`, if a generated input broke it: the shrunk call.
    counterexample: str | None = None
    #: The lines of `message` that have a value cut short, as they were.
    in_full: tuple[str, ...] = ()

    @classmethod
    def of(cls, function: str, gate: Gate, result: GateResult, verification: Verification) -> Self:
        subject, spending = verification.subject, verification.context.llm_session.spending
        proved = gate is Gate.AXIOMS and result.status == "passed"
        refuted = gate is Gate.CONTRACT and result.reason is Reason.FALSE
        return cls(
            function,
            gate.value,
            result.status,
            result.reason and result.reason.value,
            result.blocked_by and result.blocked_by.value,
            result.strength,
            result.notes + (_given_up(verification) if proved else ()),
            theorem_of(subject) if subject and subject.has_claim else None,
            _arguments(subject) if subject and subject.theorem else None,
            verification.context.cached,
            bool(subject and subject.is_sampled),
            asdict(spending) if spending.calls else None,
            message=result.message,
            statement=subject.translation.statement if subject and subject.has_claim and subject.translation else None,
            axioms=_axioms(verification) if proved else None,
            counterexample=result.call if refuted else None,
            in_full=result.in_full,
        )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {name: tuple(value) if type(value) is list else value for name, value in data.items()}
        return cls(**fields)

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


def _given_up(verification: Verification) -> tuple[str, ...]:
    return tuple(str(failure).partition("\n")[0] for failure in verification.context.llm_session.failures)


def theorem_of(subject: Subject) -> str:
    premises = subject.spec.premises if subject.spec else ()
    return "\n".join([_claim(subject.contract), *(f"assuming {premise}" for premise in premises)])


def _arguments(subject: Subject) -> str:
    """What the decorator lacks to state an inferred theorem."""
    first, newline, definitions = str(subject.theorem).partition("\n")
    added = subject.contract.may_raise != tuple(dict.fromkeys(subject.mark.may_raise))
    allowed = f", may_raise=[{', '.join(cls.__name__ for cls in subject.contract.may_raise)}]" if added else ""
    return first + allowed + newline + definitions


def _claim(contract: Contract) -> str:
    return (
        str(contract)
        if contract.claims or contract.equals or contract.raises or contract.may_raise
        else f"{contract}returns without raising"
    )


def _axioms(verification: Verification) -> tuple[str, ...] | None:
    """The gate has run, so this only recalls the proof and its verdict."""
    subject = verification.subject
    if subject and subject.translation and (proof := verification.proving(subject).proof):
        return tuple(sorted(verification.context.verdict(subject.translation, proof.text).axioms))
    return None
