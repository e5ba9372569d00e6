"""`extract`: the function, what it calls, its contract and its pinned theorem are read, and a model is made."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.primitives import unicode
from pytest_code2lean.sampling.fixtures import BadFixture, read_fixtures
from pytest_code2lean.source.contract import Contract, read_contract
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.excerpt import excerpt
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.source.problems import BadContract, Problem, Unsupported
from pytest_code2lean.source.signature import BadSignature, Signature, read_for_testing, read_signature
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
        signature = _signature(mark, read_for_testing)
        notes = tuple(_rebinding(mark))
        subject = Subject(mark, name, signature, read_contract(mark, signature))
        read_fixtures(mark, signature)
        if signature.returns.kind == "number":
            _signature(mark, read_signature)  # Refuses it, now that there is a subject to test.
        subject = _with_model(subject)
        limit = unicode.limit() if subject.spec and subject.spec.uses_unicode else None
        return Extraction(GateResult("passed", notes=(*notes, *filter(None, [limit]))), subject)
    except Unsupported as error:
        return Extraction(GateResult("failed", Reason.NOT_SUPPORTED, f"`{name}` is not supported:\n{error}"), subject)
    except BadFixture as error:
        return Extraction(GateResult("failed", Reason.BAD_FIXTURE, f"{mark.file}:{mark.line}: `{name}`: {error}"))
    except BadContract as error:
        message = f"{mark.file}:{mark.line}: the contract of `{name}` is wrong: {error}"
        return Extraction(GateResult("failed", Reason.BAD_CONTRACT, message))


def _signature(mark: Mark, read: Callable[[Mark], Signature]) -> Signature:
    """If it is refused, the body is read all the same, so that one run shows all that is in the way."""
    try:
        return read(mark)
    except BadSignature as error:
        try:
            extract(mark.function, error.partial, Contract())
        except Unsupported as more:
            raise Unsupported([*error.problems, *more.problems]) from None
        raise


def _rebinding(mark: Mark) -> Iterator[str]:
    """Callers get what the name stands for now, which a later `def` or a decorator above ours may have changed."""
    function = unwrap(mark.function)
    first, *inner = function.__qualname__.split(".")
    bound = functools.reduce(lambda owner, part: getattr(owner, part, None), inner, function.__globals__.get(first))
    bound = unwrap(getattr(bound, "__func__", bound))
    if bound is None or bound is function:
        return
    if (code := getattr(bound, "__code__", None)) and code.co_qualname == function.__qualname__:
        what = f"`{function.__qualname__}` is defined again here, and this is the one that callers get"
        raise Unsupported([Problem(code.co_filename, code.co_firstlineno, what, "remove one of the two")])
    yield f"the theorem is about the function as it was marked: `{function.__qualname__}` now names something else"


def with_theorem(subject: Subject, theorem: Theorem) -> Subject:
    """Raises `BadContract` or `Unsupported` if the theorem does not fit the function."""
    claimed = replace(subject, contract=theorem.added_to(subject.contract, subject.signature), theorem=theorem)
    if subject.translation and subject.translation.sampled:
        return with_written_model(claimed, subject.translation.model)
    return _with_model(claimed) if subject.spec else claimed


def with_written_model(subject: Subject, text: str) -> Subject:
    """The contract is translated as ever, and raises `Unsupported` if it cannot be."""
    function = subject.mark.function
    spec = extract(function, subject.signature, subject.contract, unmodelled=excerpt(function).code_digest)
    return replace(subject, spec=spec, translation=translate(spec, text))


def _with_model(subject: Subject) -> Subject:
    spec = extract(subject.mark.function, subject.signature, subject.contract)
    return replace(subject, spec=spec, translation=translate(spec))
