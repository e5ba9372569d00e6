"""Whether a contract allows at most one outcome for each input. With the theorem, that outcome is the function's."""

from __future__ import annotations

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker, Chunk, LeanUnavailable
from pytest_code2lean.gates.restatement import equations
from pytest_code2lean.ir import types
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.ir.types import ProductType
from pytest_code2lean.subject import Subject

_UNIQUE = """
def AtMostOne : Prop := ∀ {args} first' second',
  Pre {args} → Post {args} first' → Post {args} second' → first' = second'
"""
_PROOF = """
theorem atMostOne : AtMostOne := by
  unfold AtMostOne Pre Post
  intros
  first | omega | grind
"""
#: The answer changes only the label, so the attempt is kept short.
_HEARTBEATS = 5_000


def complete_by_form(spec: FunctionSpec) -> bool:
    """Every part of the outcome is equated with something that does not depend on the outcome."""
    fixed = {side for side, other in equations(spec) if all(var.name != OUTCOME for var in ir.free(other))}

    if given_back := _given_back(spec):
        fixed |= {spec.result, given_back} if fixed & {spec.result, given_back} else set()

    def is_fixed(part: ir.Expr) -> bool:
        if part in fixed or part.type == types.NONE:
            return True
        fields = (ir.Field(part, at, inner) for at, inner in enumerate(part.type.args))
        return isinstance(part.type, ProductType) and all(map(is_fixed, fields))

    return is_fixed(spec.outcome)


def _given_back(spec: FunctionSpec) -> ir.Expr | None:
    """The final value of the argument that is the result too."""
    if not (name := spec.model.gives_back):
        return None
    at = 1 + spec.model.mutates.index(name)
    return ir.Field(spec.outcome, at, spec.outcome.type.args[at])


def complete_in_lean(subject: Subject, checker: Checker) -> bool:
    """Raises `LeanUnavailable` if the checker is lost, since the label would be remembered."""
    assert subject.translation
    claim = _UNIQUE.format(args=" ".join(f"a'{at}" for at in range(len(subject.signature.parameters))))
    chunks = [*subject.translation.chunks, Chunk(claim, trusted=True), Chunk(_PROOF, trusted=False)]
    failure = checker.attempt(chunks, "atMostOne", "AtMostOne", heartbeats=_HEARTBEATS).failure
    if failure and failure.lost:
        raise LeanUnavailable(f"{subject.place}: the theorem of `{subject.name}` was not judged. {failure.message}")
    return failure is None
