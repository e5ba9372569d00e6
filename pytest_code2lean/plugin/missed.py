"""Marks that cannot be checked. Each is an item that fails, so that any selection treats it as it would the gates."""

import os
from pathlib import Path
from typing import Any

import pytest

from pytest_code2lean.marking import Mark
from pytest_code2lean.plugin.nodes import name_of


class MissedMark(pytest.Item):
    def __init__(self, *, line: int, why: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._line, self._why = line, why
        self.add_marker(pytest.mark.code2lean)

    def runtest(self) -> None:
        pytest.fail(f"[not_collected] {shown(self.config, self.path)}:{self._line}: {self._why}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, self.name


class MissedFile(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


def missed_mark(session: pytest.Session, file: Path, line: int, name: str, why: str) -> MissedMark:
    parent = MissedFile.from_parent(session, path=file)
    return MissedMark.from_parent(parent, name=name, line=line, why=why)


def why_not_collected(mark: Mark) -> str:
    return (
        f"`{name_of(mark)}` is marked, but was not collected. Mark it when its module is imported, in a file that "
        "pytest does not ignore."
    )


def shown(config: pytest.Config, path: str | Path) -> str:
    return os.path.relpath(path, config.invocation_params.dir)
