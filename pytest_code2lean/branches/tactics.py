"""The proofs that are tried on a claim about path conditions. They are fixed, so a frozen run needs none stored."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from pytest_code2lean.checker import Chunk
from pytest_code2lean.source import ir
from pytest_code2lean.source.spec import FunctionSpec
from pytest_code2lean.translate import Translation, names

THEOREM, STATEMENT = "dead", "Dead"
#: Each has a budget in heartbeats, so that every machine comes to the same verdict.
_TACTICS = (
    ("first | omega | (py_tidy [{0}] <;> py_finish)", 20_000),
    ("py_tidy [{0}] <;> py_close", 50_000),
    ("py_tidy [{0}] <;> py_evaluate <;> py_finish", 20_000),
)


@dataclass(frozen=True)
class Candidate:
    chunks: tuple[Chunk, ...]
    heartbeats: int


def candidates(spec: FunctionSpec, translation: Translation, claim: str) -> Iterator[Candidate]:
    plain = ", ".join(
        names.function(function.name)
        for function in spec.functions
        if function.name not in (spec.root, *spec.reached(function))
        and not any(isinstance(node, ir.Loop) for node in ir.walk(function))
    )
    context = translation.chunks[0], Chunk(f"def {STATEMENT} : Prop :=\n  {claim}\n", trusted=True)
    for tactic, heartbeats in _TACTICS:
        steps = f"delta {STATEMENT}", "and_intros", "all_goals intros", f"all_goals ({tactic.format(plain)})"
        proof = f"theorem {THEOREM} : {STATEMENT} := by\n" + "".join(f"  {step}\n" for step in steps)
        yield Candidate((*context, Chunk(proof, trusted=False)), heartbeats)
