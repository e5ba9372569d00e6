"""The options that take a value. Each is also an ini key."""

from typing import Any, NamedTuple


class Option(NamedTuple):
    kind: type
    default: Any
    metavar: str
    help: str


_MODEL = "`builtin`, `openai:MODEL` or `anthropic:MODEL`, with settings such as `url=` and `effort=` after it"
VALUED = {
    "examples": Option(int, 200, "N", "Generated inputs for each function"),
    "timeout": Option(float, 30.0, "SECONDS", "Seconds of built-in proof search for each function"),
    "dir": Option(str, "lean_proofs", "DIR", "The proof store"),
    "jobs": Option(int, None, "N", "Functions verified at one time (default: one for each core, up to 8)"),
    "report": Option(str, None, "FILE", "Write a report: a .json or an .html file"),
    "proposer": Option(str, "builtin", "LIST", f"Proposers, in order, between commas: {_MODEL}"),
    "critic": Option(str, "builtin", "MODEL", f"A second critic: {_MODEL}"),
    "rounds": Option(int, 3, "N", "Replies that a language model may give for one job"),
    "max_tokens": Option(int, 16_000, "N", "The length of a language model's reply"),
    "model_timeout": Option(float, 300.0, "SECONDS", "Seconds for one reply of a language model"),
    "concurrency": Option(int, 4, "N", "Calls of language models at one time"),
    "max_cost": Option(float, None, "DOLLARS", "Start no call of a language model once this much is spent"),
    "transcripts": Option(str, None, "DIR", "Where transcripts go, instead of pytest's cache"),
}


def flag(name: str) -> str:
    return f"--code2lean-{name.replace('_', '-')}"
