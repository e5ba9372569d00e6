"""Proofs of further theorems, each in a file of its own beside the function's. What is read from one is untrusted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from pytest_code2lean.store.files import write_atomically
from pytest_code2lean.store.proofs import Entry, Proof, Stored, _read, lock_for, sidecar_marker, with_header
from pytest_code2lean.store.record import Damaged, TooNew

FORMAT = 1


@dataclass(frozen=True)
class Sidecar:
    path: Path
    #: One of `SIDECARS`.
    suffix: ClassVar[str]

    @classmethod
    def beside(cls, entry: Entry) -> Self:
        return cls(entry.proof_path.with_suffix(cls.suffix))

    def read(self) -> tuple[Proof | None, Damaged | None]:
        return _read(self.path, self._parse)

    def write(self, generated: str, proof: Proof) -> None:
        """A file that already says this is left alone. Raises `OSError`."""
        text = proof.below(with_header(generated), sidecar_marker(self.suffix))
        if _read(self.path, str)[0] != text:
            with lock_for(self.path):
                write_atomically(self.path, text)

    def _parse(self, content: str) -> Proof:
        found = re.search(r"^-- code2lean, \w+ format (\d{1,9})\.", content, re.MULTILINE)
        if found and int(found[1]) > FORMAT:
            raise TooNew("a newer version of pytest-code2lean wrote it: upgrade")
        return Proof.from_file(content, sidecar_marker(self.suffix))


class CostFile(Sidecar):
    suffix = ".cost.lean"


class BranchesFile(Sidecar):
    suffix = ".branches.lean"


MARKER = sidecar_marker(CostFile.suffix)


@dataclass(frozen=True)
class Checked:
    """All that a run checked of one function's files."""

    stored: Stored
    sidecars: Mapping[Sidecar, Proof]

    def is_at(self, entry: Entry) -> bool:
        """Whether the files still say this."""
        return entry.read() == self.stored and all(file.read()[0] == proof for file, proof in self.sidecars.items())
