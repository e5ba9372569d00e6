"""Print a function's theorem, its open goals, and the file in which to finish its proof. Calls no model."""

import argparse
import os
import textwrap

from pytest_code2lean.gates.result import Gate, GateResult
from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.pipeline import Verification
from pytest_code2lean.plugin.nodes import GateItem
from pytest_code2lean.plugin.survey import Survey, survey
from pytest_code2lean.search.proofs import search_proof
from pytest_code2lean.stages.job_context import JobContext, Tools
from pytest_code2lean.stages.loading import load
from pytest_code2lean.stages.proving import Proving
from pytest_code2lean.stages.saving import Saver
from pytest_code2lean.store import Proof

_HOW = """Edit the text below the marker comment, so that it proves `theorem correct : Statement`. Each `done` is
an open goal. Run this command again to see what is left; `pytest --code2lean` then checks the proof and keeps it."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("function", help="its name, or its node id, as in shop/cart.py::total")
    parser.add_argument("pytest", nargs=argparse.REMAINDER, help="options for pytest, such as --code2lean-timeout=60")


def run(arguments: argparse.Namespace) -> int:
    wanted = arguments.function
    status, text = survey([*([wanted] if ".py::" in wanted else []), *arguments.pytest], lambda s: _find(s, wanted))
    print(text.replace(f"{os.getcwd()}{os.sep}", ""))
    return status


def _find(project: Survey, wanted: str) -> tuple[int, str]:
    name = f"::{wanted.rpartition('.py::')[2].replace('.', '::')}"
    found = [function for function in project.functions if function.endswith(name)]
    if len(found) != 1:
        problem = (
            f"`{wanted}` could be any of these" if found else f"No marked function is called `{wanted}`. There are"
        )
        return 2, "\n    ".join([f"{problem}:", *(found or project.functions or ["none"])])
    with project.tools() as tools, tools.cores:
        return _describe(project.functions[found[0]], tools)


def _describe(item: GateItem, tools: Tools) -> tuple[int, str]:
    target, entry = item.target, item.target.entry
    loaded = load(target.mark, target.name, entry, tools.settings)
    verification = Verification(JobContext(tools, item.ihook, item.function_id), loaded, entry, list(Gate))
    for gate in (Gate.EXTRACT, Gate.CONTRACT, Gate.DIFFTEST, Gate.CRITIC):
        # The critic's word is needed only for a theorem that is about to be pinned.
        needed = gate is not Gate.CRITIC or (verification.subject and verification.subject.theorem)
        if needed and (result := verification.run(gate)).status != "passed":
            return 1, result.message
    subject = verification.subject
    assert subject and subject.spec and subject.translation
    try:
        proving = verification.proving(subject)
    except ModelFailure:
        attempt = search_proof(subject.spec, subject.translation, tools.checker, [], tools.settings.timeout)
        proving = Proving({}, draft=attempt.draft)
    # A stored proof that no longer holds is still the best place to start.
    proof = proving.proof or loaded.stored.proof or (proving.draft and Proof.found(proving.draft))
    if not proof:
        return 1, proving.problem or ""
    saved = Saver(entry, loaded.stored, tools.settings.frozen).save(
        subject, proof, loaded.stored.review, GateResult("passed")
    )
    if saved.status != "passed":
        return 1, saved.message
    theorem = f"{subject.contract} (inferred, and now pinned)" if subject.theorem else str(subject.contract)
    lean = f"{subject.translation.types}\n{subject.translation.statement}"
    sections = {"Theorem": theorem, "In Lean": lean, "File": str(entry.proof_path)}
    if failure := verification.context.verdict(subject.translation, proof.text).failure:
        on_disk = entry.read().proof or proof
        sections["Open goals and errors"] = failure.shifted(on_disk.offset).message
    text = "".join(f"{title}:\n{textwrap.indent(body.strip(), '    ')}\n\n" for title, body in sections.items())
    return int(bool(failure)), text + (_HOW if failure else "No goal is open: the proof holds.")
