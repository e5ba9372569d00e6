"""Print a function's theorem, its open goals, and the file in which to finish its proof. Calls no language model."""

import argparse
import os
import re
import sys
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.checker import LeanUnavailable
from pytest_code2lean.gates.result import Gate, GateResult, Reason
from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.passes.premises.interpreter import recurses
from pytest_code2lean.pipeline import Verification
from pytest_code2lean.plugin.job import Job
from pytest_code2lean.plugin.nodes import GateItem
from pytest_code2lean.plugin.survey import CollectionFailed, Survey, survey
from pytest_code2lean.report.briefing.brief import Brief, Place, Theorem, open_goals
from pytest_code2lean.report.briefing.rendering import as_json, as_text
from pytest_code2lean.report.outcome import theorem_of
from pytest_code2lean.report.screen import parts
from pytest_code2lean.search.proofs import search_proof
from pytest_code2lean.source.definitions import define
from pytest_code2lean.stages.job_context import JobContext, Tools
from pytest_code2lean.stages.proving import Proving, no_candidate
from pytest_code2lean.stages.saving import Saver
from pytest_code2lean.store import Entry, Proof
from pytest_code2lean.subject import Subject

_HOW = """Edit the text below the marker comment, so that it proves `theorem correct : Statement`. Each `done` is
an open goal. Run this command again to see what is left; `pytest --code2lean` then checks the proof and keeps it."""
_HINT_FIRST = """Try an `invariant=` or a `decreases=` in the decorator first, and run this command again. If that
fails, edit the text below the marker comment, where each `done` is an open goal. Hints then no longer apply."""
_KEPT = "A person or a proposer wrote this proof, so no search will replace it."
_HOLDS = "No goal is open: the proof holds. Run `pytest --code2lean`, and commit the file."
_NOT_COLLECTED = "not_collected"
#: What a draft has for a goal that resisted, or was not tried.
_UNFINISHED = re.compile(r"(?m)^\s*(· )?(done|py_close)$")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("function", help="its name, or its node id, as in shop/cart.py::total")
    parser.add_argument("--json", action="store_true", help="print one JSON object, for a coding agent")
    parser.epilog = "Arguments after the function go to pytest, such as --code2lean-timeout=60."
    parser.set_defaults(for_pytest=[])


def run(arguments: argparse.Namespace) -> int:
    wanted = arguments.function
    try:
        brief = survey([*([wanted] if ".py::" in wanted else []), *arguments.for_pytest], lambda s: _find(s, wanted))
    except (CollectionFailed, LeanUnavailable) as error:
        if not arguments.json:
            raise
        reason = Reason.LEAN_UNAVAILABLE if isinstance(error, LeanUnavailable) else _NOT_COLLECTED
        brief = Brief("blocked", reason, str(error), "Mend that, and run this command again.")
    if arguments.json:
        # JSON is UTF-8, whatever the locale says.
        sys.stdout.buffer.write(f"{as_json(brief)}\n".encode(errors="backslashreplace"))
    else:
        print(as_text(brief))
    return 2 if brief.reason == _NOT_COLLECTED else int(brief.state != "proved")


def _find(project: Survey, wanted: str) -> Brief:
    name = f"::{wanted.rpartition('.py::')[2].replace('.', '::')}"
    found = [function for function in project.functions if function.endswith(name)]
    if len(found) != 1:
        problem = (
            f"`{wanted}` could be any of these" if found else f"No marked function is called `{wanted}`. There are"
        )
        listed = "\n    ".join([f"{problem}:", *(found or project.functions or ["none"])])
        return Brief("blocked", _NOT_COLLECTED, listed, "Give one of those names, or mark the function first.")
    with project.tools() as tools, tools.cores:
        brief = _describe(project.functions[found[0]], tools)
    return replace(brief, function=found[0], message=_shorten(brief.message), next=_shorten(brief.next))


def _describe(item: GateItem, tools: Tools) -> Brief:
    mark, entry = item.target.mark, item.target.entry
    verification = Job(item.target, list(Gate), JobContext(tools, item.ihook, item.function_id)).verification
    for gate in (Gate.EXTRACT, Gate.CONTRACT, Gate.DIFFTEST, Gate.CRITIC):
        # The critic's word is needed only for a theorem that is about to be pinned.
        needed = gate is not Gate.CRITIC or (verification.subject and verification.subject.theorem)
        if needed and (result := verification.run(gate)).status != "passed":
            return _blocked(result, item.target.name, Place(_shorten(mark.file), mark.line))
    subject = verification.subject
    assert subject
    definition = define(subject.mark.function)
    is_ours = definition.file.startswith("<")  # The call of a wrapper.
    file, line = (mark.file, mark.line) if is_ours else (definition.file, definition.node.lineno)
    return _proof_of(subject, verification, entry, Place(_shorten(file), line))


def _proof_of(subject: Subject, verification: Verification, entry: Entry, source: Place) -> Brief:
    assert subject.spec and subject.translation
    context, translation, stored = verification.context, subject.translation, verification.stored
    proving = _proving(subject, verification)
    result = next((each for each in proving.results.values() if each.status == "failed"), GateResult("passed"))
    # A stored proof that no longer holds is still the best place to start, unless it is only an older draft.
    is_draft = stored.proof and stored.proof.replaceable and _UNFINISHED.search(stored.proof.text)
    draft = Proof.found(proving.draft) if proving.draft else None
    proof = proving.proof or (draft if is_draft else None) or stored.proof or draft
    if not proof or result.reason is Reason.BAD_STORE:
        return _blocked(result, subject.name, source)
    saved = Saver(entry, stored, context.settings.frozen).save(subject, proof, stored.review, GateResult("passed"))
    if saved.status != "passed":
        return _blocked(saved, subject.name, source)
    proof = entry.read().proof or proof
    theorem = Theorem(theorem_of(subject), translation.statement, bool(subject.theorem))
    model = "\n".join(filter(None, (translation.types, translation.model)))
    edited = Place(_shorten(str(entry.proof_path)), proof.offset + 1)
    brief = Brief("proved", None, "", _HOLDS, None, source, theorem, model, edited)
    if not (failure := context.verdict(translation, proof.text).failure):
        return brief
    goals, lemmas = open_goals(context.tools.checker, subject.spec, translation, proof, failure)
    # What the search found follows a heading that is for pytest's output.
    message = (result.message.partition("\n\n")[2] or result.message) if proof.replaceable else _KEPT
    repeats = recurses(subject.spec) or any(isinstance(node, ir.Loop) for node in subject.spec.nodes)
    advice, reason = _HINT_FIRST if proof.replaceable and repeats else _HOW, result.reason or Reason.NOT_PROVED
    return replace(brief, state="open", reason=reason, message=message, next=advice, goals=goals, lemmas=lemmas)


def _proving(subject: Subject, verification: Verification) -> Proving:
    try:
        return verification.proving(subject)
    except ModelFailure:
        assert subject.spec and subject.translation
        tools = verification.context.tools
        inputs = [seen.args for seen in tools.sampler.observe(subject)]
        attempt = search_proof(subject.spec, subject.translation, tools.checker, inputs, tools.settings.timeout)
        return replace(no_candidate(Reason.NOT_PROVED, attempt.explanation), draft=attempt.draft)


def _blocked(result: GateResult, name: str, source: Place) -> Brief:
    return Brief("blocked", result.reason, *parts(result, name), source=source)


def _shorten(text: str) -> str:
    return text.replace(f"{os.getcwd()}{os.sep}", "")
