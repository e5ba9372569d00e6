"""A model's attempt at a task: what it is told, and how each reply is judged. Evaluation and training share this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import Template
from typing import Any, Self

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym.audit import suspicions
from pytest_code2lean.gym.grader import Grade, grade_batch, heading
from pytest_code2lean.gym.tasks import Task
from pytest_code2lean.llm import Answer, Message
from pytest_code2lean.llm.prompts import fenced
from pytest_code2lean.llm.replies import tactic_block

_FEEDBACK_CHARACTERS = 4000


@dataclass(frozen=True)
class Turn:
    reply: str
    #: Of the reply exactly as it came.
    raw: Grade
    #: Of the reply as the plugin would mend it. This one is the reward.
    normalised: Grade
    suspicions: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["reply"], Grade(**data["raw"]), Grade(**data["normalised"]), tuple(data["suspicions"]))


@dataclass(frozen=True)
class Episode:
    task: Task
    turns: tuple[Turn, ...] = ()

    @property
    def solved(self) -> bool:
        return any(turn.normalised.reward for turn in self.turns)

    def over(self, most_turns: int) -> bool:
        return self.solved or len(self.turns) >= most_turns

    def then(self, turn: Turn) -> "Episode":
        return Episode(self.task, (*self.turns, turn))

    def messages(self) -> list[Message]:
        """The conversation so far, ready for the next reply."""
        question = _fill("task", definitions=self.task.definitions, heading=heading(self.task))
        messages = [Message("system", _fill("role")), Message("user", question)]
        for turn in self.turns:
            said = fenced(turn.normalised.message[:_FEEDBACK_CHARACTERS])
            # Services refuse a turn that is empty, or that holds a lone surrogate.
            messages.append(Message("assistant", turn.reply.encode(errors="replace").decode().strip() or "(no reply)"))
            messages.append(Message("user", _fill("feedback", reason=turn.normalised.reason, message=said)))
        return messages


def judge(checker: Checker, answers: Sequence[tuple[Task, Answer]], timeout: float) -> list[Turn]:
    """A reply that was cut off or refused fails unread, as it does in the plugin."""
    mended = {answer.text: tactic_block(answer.text) for _, answer in answers if not answer.problem}
    samples = [(task, text) for task, a in answers if not a.problem for text in (a.text, mended[a.text])]
    grades = dict(zip(samples, grade_batch(checker, samples, timeout), strict=True))

    def turn(task: Task, answer: Answer) -> Turn:
        if answer.problem:
            return unusable(answer.text, answer.problem)
        normalised = grades[task, tactics := mended[answer.text]]
        doubts = suspicions(task, tactics) if normalised.reward else ()
        return Turn(answer.text, grades[task, answer.text], normalised, doubts)

    return [turn(task, answer) for task, answer in answers]


def unusable(reply: str, problem: str) -> Turn:
    failed = Grade("compile_error", f"The model {problem}")
    return Turn(reply, failed, failed)


def _fill(name: str, **values: object) -> str:
    template = (files(__package__) / "templates" / f"{name}.txt").read_text(encoding="utf-8")
    return Template(template).substitute(values).strip()
