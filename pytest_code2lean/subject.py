"""A marked function, as the gates see it."""

from dataclasses import dataclass

from pytest_code2lean.emit import Translation
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.source.signature import Signature
from pytest_code2lean.source.theorem import Theorem


@dataclass(frozen=True)
class Subject:
    mark: Mark
    #: As people know it: `total`, or `Account.fee`.
    name: str
    signature: Signature
    #: The user's contract, with the claims of `theorem` added.
    contract: Contract
    #: The pinned or proposed theorem, where the user's contract does not state the result.
    theorem: Theorem | None = None
    #: Both are None if the function or its contract has no model.
    spec: FunctionSpec | None = None
    translation: Translation | None = None
    #: The project accepts written contracts that allow several results.
    weak_by_default: bool = False

    @property
    def allow_weak(self) -> bool | str:
        """The project's setting covers neither a proposed theorem nor a law."""
        written = self.contract.states_result and self.theorem is None and not self.mark.law
        # A contract of icontract or deal was written to catch bugs, and not to fix the result.
        is_borrowed = bool(self.contract.checks) and not (self.mark.ensures or self.mark.equals)
        return self.mark.allow_weak or is_borrowed or (self.weak_by_default and written)

    @property
    def place(self) -> str:
        """Where it was marked, for the start of a message."""
        return f"{self.mark.file}:{self.mark.line}"

    @property
    def is_sampled(self) -> bool:
        return bool(self.translation and self.translation.sampled)

    @property
    def variant(self) -> object:
        """What differs between the subjects of one mark."""
        return self.theorem, self.translation and self.translation.model

    @property
    def has_claim(self) -> bool:
        """If not, a theorem has to be proposed. With `allow_weak` alone, the claim is that the function returns."""
        return self.contract.states_result or bool(self.mark.allow_weak or self.mark.keeps or self.contract.checks)
