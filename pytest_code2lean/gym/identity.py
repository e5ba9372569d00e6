"""Telling when two tasks are one: the same but for names, comments, layout, and the order of definitions."""

import hashlib
import re
from collections.abc import Iterator

from pytest_code2lean.gym.tasks import Task

_COMMENT = re.compile(r"--[^\n]*|/-.*?-/", re.DOTALL)
_DECLARATION = re.compile(r"\b(?:def|abbrev|inductive|structure|theorem)\s+([^\s(:{\[]+)")
_TOKEN = re.compile(r"\.?[^\W\d][\w'?!]*|\d+|\|\||\S")
#: Any other word in lower case is taken for a variable.
_LEANS_OWN = re.compile(
    "def|abbrev|inductive|structure|theorem|where|deriving|fun|let|match|with|if|then|else|by|do"
    "|true|false|some|none|min|max|not|and|or|xor|id|decide|_"
)


def fingerprint(task: Task) -> str:
    """Definitions that the statement does not reach are left out."""
    text = _COMMENT.sub(" ", task.definitions)
    starts = list(_DECLARATION.finditer(text))
    ends = [found.start() for found in starts[1:]] + [len(text)]
    bodies: dict[str, str] = {}
    for found, end in zip(starts, ends, strict=False):
        name = found[1].rpartition(".")[2]
        bodies[name] = bodies.get(name, "") + text[found.start() : end]
    for body in [body for body in bodies.values() if body.startswith("inductive")]:
        bodies |= {name: body for name in re.findall(r"\|\s*(\w+)", body) if name not in bodies}
    reached: list[str] = []
    words = list(_renamed(_COMMENT.sub(" ", task.statement), bodies, reached))
    for name in reached:  # It grows as it is read.
        words += _renamed(bodies[name], bodies, reached)
    return hashlib.sha256(ascii(words).encode()).hexdigest()


def _renamed(text: str, declared: dict[str, str], reached: list[str]) -> Iterator[str]:
    variables: list[str] = []
    before_cases = None
    for token in _TOKEN.findall(text):
        if token == "|":
            # Each case of a match names its variables afresh.
            before_cases = len(variables) if before_cases is None else before_cases
            del variables[before_cases:]
        if (name := token.removeprefix(".")) in declared:
            yield f"#{_position(reached, name)}"
        elif (token[0].islower() or token[0] == "_") and not _LEANS_OWN.fullmatch(token):
            yield f"${_position(variables, token)}"
        else:
            yield token


def _position(names: list[str], name: str) -> int:
    if name not in names:
        names.append(name)
    return names.index(name)
