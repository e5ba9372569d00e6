"""The whole `critic` gate: the critics of the hook, and then a language model's verdict, stored or new."""

import functools

from pytest_code2lean.gates.result import GateResult, Reason, failed
from pytest_code2lean.llm.critic import ask_critic, reviewed, with_review
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.steps import Step
from pytest_code2lean.store import Review, Stored
from pytest_code2lean.subject import Subject

_REVIEW = Step[Review](
    "review", lambda data: Review(**data), succeeded=lambda review: review.verdict == "PASS", lasting=lambda _: True
)


def criticise(context: JobContext, subject: Subject, stored: Stored) -> GateResult:
    """Raises `ModelFailure`."""
    result = context.critic(subject)
    if result.status != "passed":
        return result
    if review := review_of(context, subject, stored):
        return with_review(subject, result, review)
    if critic := context.settings.critic:
        problem = f"{subject.place}: no PASS from {critic} is stored for `{subject.name}` as it is now."
        advice = "Run `pytest --code2lean` with that critic, and commit what it writes."
        return failed(Reason.MISSING_REVIEW, problem, advice)
    return result


def standing_review(subject: Subject, stored: Stored) -> Review | None:
    """The stored verdict, if it is about this code and theorem."""
    review = stored.review
    return review if review and review.about == reviewed(subject) else None


def review_of(context: JobContext, subject: Subject, stored: Stored) -> Review | None:
    """A stored rejection stands whichever critic is configured, or none, until a retry."""
    settings, critic = context.settings, context.settings.critic
    known = standing_review(subject, stored)
    if known and (not critic or known.critic == str(critic) if known.verdict == "PASS" else not settings.retry):
        return known
    if critic is None or settings.frozen:
        return None
    about = reviewed(subject)
    ask = functools.partial(ask_critic, subject, critic, context.llm_session, context.tools.checker)
    return context.reviews.get(about, lambda: context.remember(_REVIEW, (str(critic), about), ask))
