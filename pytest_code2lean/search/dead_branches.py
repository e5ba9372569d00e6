"""The proofs that are tried on a claim about path conditions. They are fixed, so a frozen run needs none stored."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from pytest_code2lean import ir
from pytest_code2lean.checker import Chunk
from pytest_code2lean.emit.path_conditions import STATEMENT, THEOREM
from pytest_code2lean.ir import lean_names
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.library.dates.values import DATE
from pytest_code2lean.search.proving.matches import restating

_SHARE = "(0 ≤ a → 0 ≤ b → 0 ≤ a * b) ∧ (0 ≤ a → b ≤ {0} → a * b ≤ a * {0}) ∧ (0 ≤ b → a ≤ {0} → a * b ≤ {0} * b)"


@dataclass(frozen=True)
class Candidate:
    chunks: tuple[Chunk, ...]
    #: A budget that is the same on every machine.
    heartbeats: int


def candidates(spec: FunctionSpec, context: tuple[Chunk, ...]) -> Iterator[Candidate]:
    plain = ", ".join(
        lean_names.function(function.name)
        for function in spec.functions
        if function.name not in (spec.root, *spec.reached(function))
        and not any(isinstance(node, ir.Loop) for node in ir.walk(function))
    )

    def candidate(tactic: str, heartbeats: int, lemmas: str = "") -> Candidate:
        steps = f"delta {STATEMENT}", "and_intros", "all_goals intros", f"all_goals ({tactic})"
        proof = f"{lemmas}theorem {THEOREM} : {STATEMENT} := by\n" + "".join(f"  {step}\n" for step in steps)
        return Candidate((*context, Chunk(proof, trusted=False)), heartbeats)

    tidy = " <;> ".join([f"py_tidy [{plain}]", *restating(spec)])
    yield candidate(f"first | omega | ({tidy} <;> py_finish)", 20_000)
    if DATE in spec.types or any(isinstance(node, ir.Prim) and node.op.module == "calendar" for node in spec.nodes):
        yield candidate(f"{tidy} <;> py_calendar", 50_000)
    yield candidate(f"{tidy} <;> py_close", 50_000)
    yield candidate(f"{tidy} <;> py_evaluate <;> py_finish", 20_000)
    yield candidate(f"{tidy} <;> grind", 20_000, _lemmas(spec))


def _lemmas(spec: FunctionSpec) -> str:
    """What defensive code doubts: that a word is not empty, order is total, and a share is at most the whole."""
    library = files(__package__).joinpath("dead_branches.lean").read_text(encoding="utf-8")
    quotients = (node for node in ir.walk(*spec.functions) if isinstance(node, ir.Prim) and node.op is ops.FLOOR_DIVIDE)
    wholes = sorted({divisor.value for node in quotients if isinstance(divisor := node.args[1], ir.Const)})
    shares = (
        f"theorem share_{at} (a b : Int) : {_SHARE.format(whole)} := share ({whole}) a b\n"
        f"grind_pattern share_{at} => a * b\n"
        for at, whole in enumerate(wholes)
    )
    return "\n".join([library, *shares, ""])
