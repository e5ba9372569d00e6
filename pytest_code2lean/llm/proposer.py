"""The four jobs. Each is a conversation, in which a rejection is the next turn."""

from collections.abc import Iterator, Sequence

import pluggy

from pytest_code2lean.checker import Checker
from pytest_code2lean.emit.translation import model_header
from pytest_code2lean.gates import wording
from pytest_code2lean.gates.rejection import Rejection
from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.llm import Endpoint, ModelFailure, library, loops, replies
from pytest_code2lean.llm.prompts import fenced, fill
from pytest_code2lean.llm.session import Session
from pytest_code2lean.llm.theorems import read_theorem
from pytest_code2lean.sampling import Observation
from pytest_code2lean.sampling.runner import describe
from pytest_code2lean.source.excerpt import excerpt
from pytest_code2lean.source.proposed_hints import ProposedHints
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.source.untrusted import BUILTINS
from pytest_code2lean.subject import Subject

hookimpl = pluggy.HookimplMarker("pytest")
_CALLS_SHOWN = 10
_FEEDBACK = 8000
_FOR_MODELS = "div mod pow abs len get take drop slice range sum sorted bind".split()  # noqa: SIM905


class Proposer:
    def __init__(self, endpoint: Endpoint, rounds: int) -> None:
        self._endpoint, self._rounds = endpoint, rounds

    @hookimpl(trylast=True)
    def pytest_code2lean_propose_proofs(
        self, subject: Subject, checker: Checker, rejections: list[Rejection], llm_session: Session
    ) -> Iterator[str | ProposedHints]:
        """Language models do far better at invariants in Python than at Lean, so those come first."""
        assert subject.translation
        try:
            yield from self._hints(subject, rejections, llm_session)
        except ModelFailure as failure:
            if failure.cause != "bad_reply":
                raise
        lean = subject.translation.text
        drafts = [each for each in rejections if each.text]
        earlier = [
            fill("earlier", text=fenced(r.text, "lean"), reason=_quoted(r)) for r in drafts[:1] + drafts[1:][-1:]
        ]
        task = fill(
            "proof",
            python=fenced(excerpt(subject.mark.function).text, "python"),
            lean=fenced(lean, "lean"),
            form=fenced(fill("form"), "lean"),
            library=fenced(library.relevant(checker, lean), "lean"),
            earlier="".join(earlier),
        )
        for reply in self._replies(llm_session, "proof", (subject.name, lean), "lean", task, rejections):
            yield replies.proof_text(reply, lean)

    def _hints(self, subject: Subject, rejections: list[Rejection], llm_session: Session) -> Iterator[ProposedHints]:
        assert subject.spec and subject.translation
        if subject.is_sampled or not (places := "\n".join(loops.places(subject.spec))):
            return
        task = fill(
            "hints",
            name=subject.name,
            python=fenced(excerpt(subject.mark.function, *_written(subject)).text, "python"),
            contract=fenced(str(subject.contract) or "it returns"),
            places=fenced(places),
            earlier="\n".join(map(_quoted, rejections[:2])),
            builtins=", ".join(BUILTINS),
        )
        topic = subject.name, subject.translation.text, places
        for reply in self._replies(llm_session, "hint", topic, "hints_role", task, rejections):
            if (text := replies.last_fence(reply, "python")).strip("` ") == "pass":
                return
            yield ProposedHints(text)

    @hookimpl(trylast=True)
    def pytest_code2lean_propose_theorems(
        self, subject: Subject, observations: Sequence[Observation], rejections: list[Rejection], llm_session: Session
    ) -> Iterator[Theorem]:
        code, contract, names = excerpt(subject.mark.function), subject.contract, subject.signature.names
        calls = "\n".join(
            f"{wording.call(subject, seen.args)} {describe(seen, subject.signature.returns)}"
            for seen in observations[:_CALLS_SHOWN]
        )
        task = fill(
            "theorem",
            name=subject.name,
            python=fenced(code.text, "python"),
            domain=f"Its author has already stated this much:\n{fenced(str(contract))}\n" if str(contract) else "",
            calls=fenced(calls),
            parameters=", ".join(names),
            with_result=", ".join([*names, contract.result_name]),
            builtins=", ".join(BUILTINS),
        )
        for reply in self._replies(llm_session, "theorem", (code.digest, str(contract)), "python", task, rejections):
            try:
                yield read_theorem(reply)
            except BadContract as error:
                rejections.append(Rejection("", str(error)))

    @hookimpl(trylast=True)
    def pytest_code2lean_propose_models(
        self, subject: Subject, checker: Checker, rejections: list[Rejection], llm_session: Session
    ) -> Iterator[str]:
        assert subject.spec
        code, header = excerpt(subject.mark.function), model_header(subject.spec)
        known = fenced(library.definitions_of(checker, *_FOR_MODELS), "lean")
        task = fill("model", python=fenced(code.text, "python"), signature=fenced(header, "lean"), library=known)
        yield from map(
            replies.commands, self._replies(llm_session, "model", (code.code_digest, header), "lean", task, rejections)
        )

    def _replies(
        self, llm_session: Session, job: str, topic: object, role: str, task: str, rejections: Sequence[Rejection]
    ) -> Iterator[str]:
        """Whoever takes a reply and comes back for another has added its rejection."""
        conversation = llm_session.conversation(self._endpoint, job, topic, fill(role))
        yield conversation.say(task)
        for _ in range(self._rounds - 1):
            yield conversation.say(fill("repair", reason=_quoted(rejections[-1])))


def _written(subject: Subject) -> list[object]:
    """The contract's predicates, for the helpers that they call."""
    return [predicate.function for predicate in subject.contract.predicates]


def _quoted(rejection: Rejection) -> str:
    return fenced(rejection.reason[:_FEEDBACK])
