"""What the answers so far rest on, beyond the values that were asked about: projects, other files, and imports."""

import contextlib
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pytest_code2lean.source.state.project import CONSULTED, loaded_file
from pytest_code2lean.source.state.verdicts import ONE_AT_A_TIME, judge_at


@dataclass(frozen=True)
class Basis:
    #: Each root with the digest of its project, each file with its SHA-256, and each module with its file.
    projects: list[list[str]]
    files: list[list[str]]
    modules: list[list[str]]
    #: The projects' own files that were loaded. Any other could show a second name for a constant.
    loaded: list[str]

    def holds(self) -> bool:
        with contextlib.suppress(OSError):
            return (
                all(loaded_file(name) == file for name, file in self.modules)
                and all(_digest(Path(path)) == digest for path, digest in self.files)
                and all(judge_at(Path(root)).project.digest == digest for root, digest in self.projects)
                and _loaded(self.projects) <= set(self.loaded)
            )
        return False


def basis_so_far() -> Basis:
    """For when all has been read with the modules that are loaded now."""
    with ONE_AT_A_TIME:
        modules = ((name, loaded_file(name)) for name in CONSULTED.modules)
        projects = _rows(CONSULTED.projects)
        return Basis(projects, _rows(CONSULTED.files), _rows(modules), sorted(_loaded(projects)))


def _loaded(projects: list[list[str]]) -> set[str]:
    found = (judge_at(Path(root)).project for root, _ in projects)
    return {str(source.path) for project in found for source in project.loaded if source in project.members}


def _rows(pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    return sorted(map(list, pairs))


def _digest(path: Path) -> str:
    """That of no text, for a file that is not there."""
    return hashlib.sha256(path.read_bytes() if path.is_file() else b"").hexdigest()
