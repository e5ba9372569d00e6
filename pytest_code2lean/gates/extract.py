"""`extract`: the function, what it calls, its contract and its pinned theorem are read, and a model is made."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from pytest_code2lean.emit import translate
from pytest_code2lean.gates.checked import with_checks_settled
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.ir.problems import BadContract, Problem, Unsupported
from pytest_code2lean.ir.types import NumberType
from pytest_code2lean.library import unicode
from pytest_code2lean.marking import Mark
from pytest_code2lean.passes.premises import decimals
from pytest_code2lean.passes.premises.interpreter import recurses
from pytest_code2lean.sampling.fixtures import BadFixture, read_fixtures
from pytest_code2lean.source import checked_claims
from pytest_code2lean.source.callers import called
from pytest_code2lean.source.contract import Contract, read_contract
from pytest_code2lean.source.excerpt import excerpt
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.source.fixity import unfixed
from pytest_code2lean.source.signature import BadSignature, Signature, read_for_testing, read_signature
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.source.untyped import signature_of
from pytest_code2lean.subject import Subject

_EXAMPLES = "the theorem leaves out `deal.example`, which deal checks only in its own tests"


@dataclass(frozen=True)
class Extraction:
    result: GateResult
    #: None if not even the types and the contract could be read.
    subject: Subject | None = None


def read_subject(marked: Mark, name: str) -> Extraction:
    subject, found = None, called(marked)
    mark = found.mark
    try:
        if found.problem and not found.is_testable:
            raise Unsupported([found.problem])
        signature = _signature(mark, read_for_testing)
        contract = read_contract(mark, signature)
        signature = replace(signature, premises=(*signature.premises, *checked_claims.premises(contract.checks)))
        subject = Subject(mark, name, signature, contract)
        read_fixtures(mark, signature)
        if isinstance(signature.returns, NumberType):
            _signature(mark, read_signature)  # Refuses it, now that there is a subject to test.
        if found.problem:
            raise Unsupported([found.problem])
        subject = _with_first_model(subject, marked)
        if contract.checks:
            modelled, subject = subject, None  # If this fails, the contract does not mean what a test takes it to.
            subject = with_checks_settled(modelled, contract.checks)
        limit = unicode.limit() if subject.spec and subject.spec.uses_unicode else None
        examples = _EXAMPLES if contract.checks and contract.checks.has_examples else None
        return Extraction(GateResult("passed", notes=tuple(filter(None, [limit, examples]))), subject)
    except Unsupported as error:
        message = f"`{name}` is not supported:\n{Unsupported(_placed(error.problems, marked))}"
        return Extraction(GateResult("failed", Reason.NOT_SUPPORTED, message), subject)
    except BadFixture as error:
        return Extraction(GateResult("failed", Reason.BAD_FIXTURE, f"{mark.file}:{mark.line}: `{name}`: {error}"))
    except BadContract as error:
        message = f"{mark.file}:{mark.line}: the contract of `{name}` is wrong: {error}"
        return Extraction(GateResult("failed", Reason.BAD_CONTRACT, message))


def _signature(mark: Mark, read: Callable[[Mark], Signature]) -> Signature:
    """If it is refused, the body and the contract are still read, so that one run shows all that is in the way."""
    try:
        return signature_of(mark, read)
    except BadSignature as error:
        try:
            contract = Contract()
            with contextlib.suppress(BadContract):
                contract = replace(read_contract(mark, error.partial), invariant=None, decreases=None, uses=())
            extract(mark.function, error.partial, contract)
        except Unsupported as more:
            raise Unsupported([*error.problems, *more.problems]) from None
        raise


def _with_first_model(subject: Subject, marked: Mark) -> Subject:
    try:
        modelled = _with_model(subject)
    except Unsupported as error:
        raise Unsupported([*error.problems, *unfixed(marked, subject.signature, None)]) from None
    if problems := unfixed(marked, subject.signature, modelled.spec):
        raise Unsupported(problems)
    return modelled


def _placed(problems: Iterable[Problem], mark: Mark) -> list[Problem]:
    """The call of a wrapper is in text of our own making, which has no file of the user's."""
    return [replace(each, file=mark.file, line=mark.line) if each.file.startswith("<") else each for each in problems]


def with_theorem(subject: Subject, theorem: Theorem) -> Subject:
    """Raises `BadContract` or `Unsupported` if the theorem does not fit the function."""
    contract = theorem.added_to(subject.contract, subject.signature)
    if subject.spec and recurses(subject.spec) and not contract.tolerates(RecursionError):
        # An inferred theorem says what the code does, and this is among it.
        contract = replace(contract, may_raise=(*contract.may_raise, RecursionError))
    claimed = replace(subject, contract=contract, theorem=theorem)
    if subject.translation and subject.translation.sampled:
        return with_written_model(claimed, subject.translation.model)
    return _with_model(claimed) if subject.spec else claimed


def with_written_model(subject: Subject, text: str) -> Subject:
    """The contract is translated as ever, and raises `Unsupported` if it cannot be."""
    function = subject.mark.function
    if subject.contract.checks:
        what = "a proposer's model cannot show what icontract and deal check"
        raise Unsupported([Problem(subject.mark.file, subject.mark.line, what)])
    spec = extract(function, subject.signature, subject.contract, unmodelled=excerpt(function).code_digest)
    return replace(subject, spec=spec, translation=translate(spec, text))


def _with_model(subject: Subject) -> Subject:
    spec = extract(subject.mark.function, subject.signature, subject.contract)
    if decimals.uses_decimals(spec) and (changed := decimals.differences(subject.mark.context)):
        what = f"`Decimal` has a model only in the default context, and this program has set {', '.join(changed)}"
        advice = "leave the context as it is, and give `quantize` a `rounding=`"
        raise Unsupported([Problem(subject.mark.file, subject.mark.line, what, advice)])
    return replace(subject, spec=spec, translation=translate(spec))
