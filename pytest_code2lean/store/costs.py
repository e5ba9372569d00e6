"""The proof of a cost theorem, in a file of its own beside the function's. What is read from it is untrusted."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pytest_code2lean.checker import FILE_HEADER
from pytest_code2lean.store.files import write_atomically
from pytest_code2lean.store.proofs import COST_MARKER as MARKER
from pytest_code2lean.store.proofs import MARKER as PROOF_MARKER
from pytest_code2lean.store.proofs import Entry, Proof, _read, _seal, _tidy, lock_for
from pytest_code2lean.store.record import Damaged, TooNew

FORMAT = 1


@dataclass(frozen=True)
class CostFile:
    path: Path

    @classmethod
    def beside(cls, entry: Entry) -> Self:
        return cls(entry.proof_path.with_suffix(".cost.lean"))

    def read(self) -> tuple[Proof | None, Damaged | None]:
        return _read(self.path, _parse)

    def write(self, generated: str, proof: Proof) -> None:
        """A file that already says this is left alone. Raises `OSError`."""
        marker = f"{MARKER}\n{_seal(proof.text)}" if proof.replaceable else MARKER
        text = "\n".join(map(_tidy, (FILE_HEADER, generated, marker, proof.text)))
        if _read(self.path, str)[0] != text:
            with lock_for(self.path):
                write_atomically(self.path, text)


def _parse(content: str) -> Proof:
    found = re.search(r"^-- code2lean, cost format (\d{1,9})\.", content, re.MULTILINE)
    if found and int(found[1]) > FORMAT:
        raise TooNew("a newer version of pytest-code2lean wrote it: upgrade")
    if f"\n{MARKER}" not in content:
        raise Damaged(f"it lacks the line `{MARKER}`")
    return Proof.from_file(content.replace(MARKER, PROOF_MARKER, 1))
