"""What the answers so far rest on, beyond the values that were asked about: projects, other files, and imports."""

import contextlib
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pytest_code2lean.source.state.project import CONSULTED, loaded_file
from pytest_code2lean.source.state.verdicts import ONE_AT_A_TIME, project_at


@dataclass(frozen=True)
class Basis:
    #: Each root with the digest of its project, each file with its SHA-256, and each module with its file.
    projects: list[list[str]]
    files: list[list[str]]
    modules: list[list[str]]

    def holds(self) -> bool:
        with contextlib.suppress(OSError):
            return (
                all(loaded_file(name) == file for name, file in self.modules)
                and all(_digest(Path(path)) == digest for path, digest in self.files)
                and all(project_at(Path(root)).digest == digest for root, digest in self.projects)
            )
        return False


def basis_so_far() -> Basis:
    """For when all has been read with the modules that are loaded now."""
    with ONE_AT_A_TIME:
        modules = ((name, loaded_file(name)) for name in CONSULTED.modules)
        return Basis(_rows(CONSULTED.projects), _rows(CONSULTED.files), _rows(modules))


def _rows(pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    return sorted(map(list, pairs))


def _digest(path: Path) -> str:
    """That of no text, for a file that is not there."""
    return hashlib.sha256(path.read_bytes() if path.is_file() else b"").hexdigest()
