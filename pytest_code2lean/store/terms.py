"""The local cache of proof terms. It saves running tactics, and holds no verdict: the kernel checks a term anew."""

import contextlib
import functools
import hashlib
from collections.abc import Sequence
from pathlib import Path

from pytest_code2lean.checker import Checker, Chunk, Verdict, sources_digest
from pytest_code2lean.store.files import write_atomically

FORMAT = 1


class TermCache:
    """A file for each proof, whose first line says which text the terms came from."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is kept."""
        self._folder = folder

    def check(self, checker: Checker, owner: str, chunks: Sequence[Chunk], *claim: str) -> Verdict:
        """As `Checker.check`. Terms that do not pass say nothing of the text, which is then checked without them."""
        check = functools.partial(checker.check, chunks, *claim)
        if self._folder is None:
            return check()
        path, key = self._folder / f"{_digest((owner, claim))}.terms", _digest((FORMAT, self._library, tuple(chunks)))
        with contextlib.suppress(OSError, UnicodeDecodeError):
            source, _, terms = path.read_text(encoding="utf-8").partition("\n")
            if source == key and not (verdict := check(terms=terms)).failure:
                return verdict

        def keep(terms: str) -> None:
            with contextlib.suppress(OSError):
                write_atomically(path, f"{key}\n{terms}", durable=False)

        return check(keep=keep)

    @functools.cached_property
    def _library(self) -> str:
        return sources_digest()


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
