"""A language model as a second critic. Its verdict is an opinion: it can fail `critic`, and can pass nothing."""

import hashlib
import json
import re
from dataclasses import replace

from pytest_code2lean.checker import Checker
from pytest_code2lean.gates import wording
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.llm import Endpoint, ModelFailure
from pytest_code2lean.llm.prompts import fenced, fill
from pytest_code2lean.llm.session import Session
from pytest_code2lean.source.excerpt import Excerpt, excerpt
from pytest_code2lean.store import Review
from pytest_code2lean.subject import Subject

_MAX_REMARK = 1000
_OBJECTS_TRIED = 50


def _code(subject: Subject) -> Excerpt:
    named = [predicate.function for predicate in subject.contract.predicates]
    return excerpt(subject.mark.function, *named)


def reviewed(subject: Subject) -> str:
    """A hash of all that a verdict is about. It is stored: making it in another way drops users' verdicts."""
    # An exception that we allow of our own accord is no part of what the user or a proposer claimed.
    declared = tuple(error for error in subject.contract.may_raise if error in subject.mark.may_raise)
    equals = subject.contract.equals
    equals = equals and replace(equals, text=equals.call or equals.text)
    claim = str(replace(subject.contract, may_raise=declared, equals=equals))
    return hashlib.sha256(ascii((_code(subject).digest, claim)).encode()).hexdigest()


def ask_critic(subject: Subject, endpoint: Endpoint, llm_session: Session, checker: Checker) -> Review:
    """A conversation of its own, which has seen nothing of the proposer's. Raises `ModelFailure`."""
    assert subject.translation
    opened = checker.goals(subject.translation.chunks, "Statement", "delta Statement Pre Post Errors", printed=True)
    if opened.failure:
        raise RuntimeError(f"Lean could not read the statement: {opened.failure.message}")
    task = fill(
        "critic",
        name=subject.name,
        python=fenced(_code(subject).text, "python"),
        contract=fenced(str(subject.contract)),
        statement=fenced(opened.goals[0].text, "lean"),
    )
    about = reviewed(subject)
    match _closing_object(llm_session.conversation(endpoint, "verdict", about, fill("critic_role")).say(task)):
        case {"verdict": "PASS" | "WEAK" | "FAIL" as verdict, "reason": str(reason), **rest}:
            return Review(str(endpoint), about, verdict, _remark(reason), _remark(rest.get("stronger") or ""))
    problem = f"The reply of the critic, {endpoint}, does not end in a verdict that can be read."
    raise ModelFailure("bad_reply", f"{problem}\nPass --code2lean-retry to ask again.")


def _closing_object(reply: str) -> object:
    """Only an object that ends the reply counts: one further up may be quoted from the docstring."""
    text = reply.rstrip("` \n\r\t")
    for start in [found.start() for found in re.finditer(r'\{\s*"', text)][-_OBJECTS_TRIED:]:
        try:
            return json.loads(text[start:])
        except (ValueError, RecursionError):
            continue
    return None


def _remark(said: object) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in str(said)).split())[:_MAX_REMARK]


def with_review(subject: Subject, passed: GateResult, review: Review) -> GateResult:
    """Add a verdict to a pass of the built-in critic. `allow_weak`, or a law, has already owned up to a WEAK."""
    said = f"{review.critic} says {review.verdict}: {review.reason}"
    if review.verdict == "PASS" or (review.verdict == "WEAK" and (subject.allow_weak or subject.mark.law)):
        return replace(passed, notes=(*passed.notes, said))
    return wording.failure(
        subject,
        Reason.WEAK if review.verdict == "WEAK" else Reason.WRONG_THEOREM,
        f"the critic rejects the theorem about `{subject.name}`",
        str(subject.contract),
        said,
        *([f"it suggests: {review.stronger}"] if review.stronger else []),
        advice="Change the contract or the docstring. If the critic is mistaken, --code2lean-retry drops its verdict.",
    )
