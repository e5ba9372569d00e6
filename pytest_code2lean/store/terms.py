"""The local cache of proof terms. It saves running tactics, and holds no verdict: the kernel checks a term anew."""

import contextlib
import functools
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_code2lean.checker import Checker, Chunk, Verdict, sources_digest
from pytest_code2lean.store.files import write_atomically

FORMAT = 1


@dataclass(frozen=True)
class _File:
    """Its first line is the key, which says which text the terms came from."""

    path: Path
    key: str

    def read(self) -> str:
        with contextlib.suppress(OSError, UnicodeDecodeError):
            key, _, terms = self.path.read_text(encoding="utf-8").partition("\n")
            return terms if key == self.key else ""
        return ""

    def write(self, terms: str) -> None:
        with contextlib.suppress(OSError):
            write_atomically(self.path, f"{self.key}\n{terms}", durable=False)


class TermCache:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is kept."""
        self._folder = folder

    def check(self, checker: Checker, owner: str, chunks: Sequence[Chunk], *claim: str) -> Verdict:
        """As `Checker.check`. Terms that do not pass say nothing of the text, which is then checked without them."""
        check = functools.partial(checker.check, chunks, *claim)
        return self._checked(check, chunks, (owner, claim), ".terms")

    def attempt(self, check: Callable[..., Verdict], chunks: Sequence[Chunk], name: object) -> Verdict:
        """An `Attempting`. A function may make many, so each has a file of its own."""
        return self._checked(check, chunks, (tuple(chunks), name), ".attempt")

    def _checked(self, check: Callable[..., Verdict], chunks: Sequence[Chunk], name: object, suffix: str) -> Verdict:
        if self._folder is None:
            return check()
        file = _File(self._folder / f"{_digest(name)}{suffix}", _digest((FORMAT, self._library, tuple(chunks))))
        if (terms := file.read()) and not (verdict := check(terms=terms)).failure:
            return verdict
        return check(keep=file.write)

    @functools.cached_property
    def _library(self) -> str:
        return sources_digest()


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
