"""A model from a proposer, for a pure function that the translator refuses. Only `difftest` ties it to the Python."""

import textwrap
from dataclasses import dataclass, replace

from pytest_code2lean.gates.extract import with_written_model
from pytest_code2lean.gates.rejection import Rejection
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.ir.types import NumberType
from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.source.excerpt import excerpt
from pytest_code2lean.stages.asking import in_turn
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.loading import Loaded
from pytest_code2lean.stages.steps import Step
from pytest_code2lean.store.statements import imitation
from pytest_code2lean.subject import Subject


@dataclass(frozen=True)
class Written:
    """The first model that agrees with Python; or else the last that Lean could read; or else why there is none."""

    text: str | None
    problem: str = ""


_WRITING = Step[Written](
    "asking for a model",
    lambda data: Written(**data),
    succeeded=lambda found: not found.problem,
    lasting=lambda _: True,
)


def supply_model(context: JobContext, loaded: Loaded) -> Loaded:
    plain, record = loaded.plain, loaded.stored.record
    stored = record and record.model
    may_ask = bool(context.hooks.pytest_code2lean_propose_models.get_hookimpls()) and not context.settings.frozen
    if plain is None or plain.spec or isinstance(plain.signature.returns, NumberType) or not (stored or may_ask):
        return loaded

    def refused(why: str, reason: Reason = Reason.NOT_SUPPORTED) -> Loaded:
        return replace(loaded, result=GateResult("failed", reason, f"{loaded.result.message}\n{why}"))

    code = excerpt(plain.mark.function)
    if code.doubt:
        return refused(f"A proposer may write the model only of a pure function, and {code.doubt}.")
    try:
        blank = with_written_model(loaded.pinned or plain, "")
    except (Unsupported, BadContract):
        return refused("A proposer may write the model of a function, but not of its contract.")
    text = stored.text if stored and stored.about == code.code_digest else None
    may_replace = not stored or context.settings.update
    if may_ask and may_replace and (text is None or _fault(context, with_written_model(plain, text))):
        try:
            written = _ask(context, plain, blank)
        except ModelFailure as failure:
            return refused(str(failure), Reason(failure.cause))
        if (text := written.text) is None:
            return refused(f"No proposer wrote a model that Lean accepts. {written.problem}")
    if text is None:
        assert stored
        advice = "To replace it, pass --code2lean-update with a proposer that writes models, and commit what it writes:"
        old = textwrap.indent(stored.text.rstrip(), "    ")
        return refused(f"Its stored model was written for an earlier version of the code. {advice}\n{old}")
    if problem := _misleading(with_written_model(plain, text)):
        return refused(f"{problem} Remove that from the record.", Reason.BAD_STORE)
    pinned = loaded.pinned and with_written_model(loaded.pinned, text)
    return Loaded(GateResult("passed"), with_written_model(plain, text), pinned, loaded.stored)


def _misleading(subject: Subject) -> str | None:
    assert subject.translation
    what = imitation(subject.translation.types + subject.translation.statement, subject.translation.model)
    return what and f"The model has {what}, which a reader could take for what was checked."


def _fault(context: JobContext, subject: Subject) -> str | None:
    if problem := _misleading(subject):
        return problem
    result = context.difftest(subject)
    return None if result.status == "passed" else result.message


def _ask(context: JobContext, plain: Subject, blank: Subject) -> Written:
    hook = context.hooks.pytest_code2lean_propose_models

    def ask() -> Written:
        rejections: list[Rejection] = []
        readable = None
        proposals = hook(
            subject=blank, checker=context.tools.checker, rejections=rejections, llm_session=context.llm_session
        )
        for text in in_turn(proposals, context.llm_session):
            subject = with_written_model(plain, text)
            assert subject.translation
            if failure := context.tools.checker.explore(subject.translation.chunks, "True", "trivial", []).failure:
                whose = "`model` is missing or has another signature: " if failure.stage == "context" else ""
                rejections.append(Rejection(text, whose + failure.message))
            elif fault := _fault(context, subject):
                readable = text
                rejections.append(Rejection(text, fault))
            else:
                return Written(text)
        return Written(
            readable, f"The last was rejected:\n{rejections[-1].reason}" if rejections else "None was offered."
        )

    return context.remember(_WRITING, context.key(blank, context.proposers(hook)), ask)
