"""Why a marked function could not be read."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Problem:
    """One construct that has no exact model, and a way forward."""

    file: str
    line: int
    what: str
    advice: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.what}" + (f"; {self.advice}" if self.advice else "")


class Unsupported(Exception):
    """The code is valid Python, but has no exact model."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__("\n".join(map(str, self.problems)))


class Refusal(Exception):
    """A `Problem` that has no place yet: whoever knows the line catches it."""

    def __init__(self, what: str, advice: str = "") -> None:
        super().__init__(what)
        self.what = what
        self.advice = advice


class BadContract(Exception):
    """The decorator's arguments, or a pinned theorem, do not fit the function."""
