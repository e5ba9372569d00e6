"""`extract`: the function, what it calls, its contract and its pinned theorem are read, and a model is made."""

from dataclasses import dataclass, replace

from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling.fixtures import BadFixture, read_fixtures
from pytest_code2lean.source.contract import read_contract
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.source.problems import BadContract, Unsupported
from pytest_code2lean.source.signature import read_signature
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.translate import translate


@dataclass(frozen=True)
class Extraction:
    result: GateResult
    #: None if not even the types and the contract could be read.
    subject: Subject | None = None


def read_subject(mark: Mark, name: str) -> Extraction:
    subject = None
    try:
        signature = read_signature(mark.function, mark.file, mark.line)
        subject = Subject(mark, name, signature, read_contract(mark, signature))
        read_fixtures(mark, signature)
        return Extraction(GateResult("passed"), _with_model(subject))
    except Unsupported as error:
        return Extraction(GateResult("failed", Reason.NOT_SUPPORTED, f"`{name}` is not supported:\n{error}"), subject)
    except BadFixture as error:
        return Extraction(GateResult("failed", Reason.BAD_FIXTURE, f"{mark.file}:{mark.line}: `{name}`: {error}"))
    except BadContract as error:
        message = f"{mark.file}:{mark.line}: the contract of `{name}` is wrong: {error}"
        return Extraction(GateResult("failed", Reason.BAD_CONTRACT, message))


def with_theorem(subject: Subject, theorem: Theorem) -> Subject:
    """Raises `BadContract` or `Unsupported` if the theorem does not fit the function."""
    claimed = replace(subject, contract=theorem.added_to(subject.contract, subject.signature), theorem=theorem)
    return _with_model(claimed) if subject.spec else claimed


def _with_model(subject: Subject) -> Subject:
    spec = extract(subject.mark.function, subject.signature, subject.contract)
    return replace(subject, spec=spec, translation=translate(spec))
