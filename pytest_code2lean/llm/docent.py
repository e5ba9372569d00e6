"""Conversations in the form of Docent's `AgentRun`, one to a line. The `docent` package is not needed to write them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from pytest_code2lean.llm.messages import Message
from pytest_code2lean.llm.meter import Spending
from pytest_code2lean.store.files import write_atomically

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Transcript:
    name: str
    messages: Sequence[Message]
    metadata: Mapping[str, object]


@dataclass(frozen=True)
class AgentRun:
    name: str
    transcripts: Sequence[Transcript]
    metadata: Mapping[str, object]


@dataclass(frozen=True)
class Call:
    """A line of a proposer's transcript."""

    function: str
    job: str
    model: str
    sent: list[Message]
    #: None if the language model did not answer.
    reply: Message | None
    problem: str
    spending: Spending

    @classmethod
    def from_json(cls, line: dict[str, Any]) -> Self:
        sent = [Message(**message) for message in line["messages"]]
        reply = Message("assistant", line["text"]) if line["delivered"] else None
        return cls(
            line["function"], line["job"], line["model"], sent, reply, line["problem"], Spending(**line["spending"])
        )

    @property
    def messages(self) -> list[Message]:
        return [*self.sent, *filter(None, [self.reply])]

    def follows(self, other: Self) -> bool:
        """It is a later turn of the same conversation, or a new try at one that got no answer."""
        same = (self.job, self.model) == (other.job, other.model)
        return same and self.sent[: len(other.messages)] == other.messages


def proposer_runs(calls: Iterable[Call], source: str) -> Iterator[AgentRun]:
    """One for each function, with a transcript for each conversation about it."""
    conversations: dict[str, list[list[Call]]] = defaultdict(list)
    for call in calls:
        begun = conversations[call.function]
        if earlier := next((each for each in reversed(begun) if call.follows(each[-1])), None):
            earlier.append(call)
        else:
            begun.append([call])
    for function, begun in conversations.items():
        spent = _spent(call for conversation in begun for call in conversation)
        yield AgentRun(function, list(map(_transcript, begun)), {"function": function, "source": source, **spent})


def _transcript(calls: Sequence[Call]) -> Transcript:
    last, problems = calls[-1], [call.problem for call in calls if call.problem]
    return Transcript(
        last.job, last.messages, {"job": last.job, "model": last.model, "problems": problems, **_spent(calls)}
    )


def _spent(calls: Iterable[Call]) -> dict[str, object]:
    return {"spending": asdict(sum((call.spending for call in calls), Spending()))}


def write_runs(path: Path, runs: Iterable[AgentRun]) -> None:
    """A reply may hold a lone surrogate, which Docent's reader of JSON refuses."""
    lines = (json.dumps(asdict(run), ensure_ascii=False) for run in runs)
    # `str.splitlines` would end a line at these too.
    text = "".join(re.sub("[\x85\u2028\u2029]", lambda odd: f"\\u{ord(odd[0]):04x}", line) + "\n" for line in lines)
    write_atomically(path, _SURROGATE.sub("\ufffd", text))
