"""What can be said of a contract of icontract or deal only once its function has a model."""

from dataclasses import replace

from pytest_code2lean.ir.problems import Unsupported
from pytest_code2lean.ir.types import DefaultDictType, IterableType
from pytest_code2lean.passes.premises.interpreter import recurses
from pytest_code2lean.source.checked_claims import without_after
from pytest_code2lean.source.checks import Checks
from pytest_code2lean.source.contract import Contract, Predicate
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.subject import Subject

_SHARED = "have each snapshot copy all that the function changes"


def with_checks_settled(subject: Subject, checks: Checks) -> Subject:
    """Raises `Unsupported`."""
    assert subject.spec
    contract, mutates = subject.contract, subject.spec.model.mutates
    is_touchy = any(each.type.contains(IterableType, DefaultDictType) for each in subject.signature.parameters)
    if is_touchy or (mutates and checks.snapshots):
        _check_in_place(subject, checks)
    if recurses(subject.spec) and checks.raises is None and not contract.tolerates(RecursionError):
        contract = replace(contract, may_raise=(*contract.may_raise, RecursionError))

    def shown(claim: Predicate) -> Predicate:
        return replace(claim, text=without_after(claim.text, contract.after_name, mutates))

    reasons = tuple((error, shown(when)) for error, when in contract.reasons)
    return replace(subject, contract=replace(contract, ensures=tuple(map(shown, contract.ensures)), reasons=reasons))


def _check_in_place(subject: Subject, checks: Checks) -> None:
    """Our predicates get copies, and the libraries' conditions the arguments themselves.

    With no contract of ours the model makes the libraries' checks, and is refused if the difference could show.
    """
    try:
        extract(subject.mark.function, subject.signature, Contract())
    except Unsupported as error:
        advised = (replace(each, advice=_SHARED) for each in error.problems)
        raise Unsupported(advised if checks.snapshots else error.problems) from None
