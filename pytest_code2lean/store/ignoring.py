"""Keeping the project's `.gitignore` from hiding proofs: the store mirrors names such as `parts` and `build`."""

import os
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from pytest_code2lean.store.files import write_atomically
from pytest_code2lean.store.proofs import lock_for

_HEADING = "# Written by pytest-code2lean: proofs are committed, whatever is ignored above this folder."


def ignored(store: Path, paths: Iterable[Path]) -> list[Path]:
    """Those that git would leave out of a commit. Outside a repository, or with no git, there are none."""
    names = b"".join(bytes(path.relative_to(store)) + b"\0" for path in paths)
    try:
        asked = subprocess.run(["git", "check-ignore", "-z", "--stdin"], input=names, cwd=store, capture_output=True)
    except OSError:
        return []
    return [store / os.fsdecode(name) for name in asked.stdout.split(b"\0") if name]


def stop_ignoring(store: Path, hidden: Sequence[Path]) -> None:
    """The store's own `.gitignore` outranks those above it, unless they hide the store itself. Raises `OSError`."""
    folders = {folder for path in hidden for folder in path.relative_to(store).parents[:-1]}
    rules = [_HEADING, "!*.json", "!*.lean", *(f"!/{_escaped(folder)}/" for folder in sorted(folders))]
    path = store / ".gitignore"
    with lock_for(path):
        lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
        if missing := [rule for rule in rules if rule not in lines]:
            write_atomically(path, "\n".join([*lines, *missing, ""]))


def _escaped(folder: Path) -> str:
    return folder.as_posix().translate({ord(special): f"\\{special}" for special in "\\*?["})
