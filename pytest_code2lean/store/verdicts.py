"""The local cache of verdicts. It only saves time: an entry that cannot be read is a miss."""

import hashlib
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from pytest_code2lean.checker import sources_digest
from pytest_code2lean.store.files import write_atomically

T = TypeVar("T")

FORMAT = 1


class VerdictCache:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is remembered."""
        self._folder = folder
        self._environment = _environment() if folder else ""
        self.write_error: OSError | None = None

    def get(self, key: object, decode: Callable[[Any], T]) -> T | None:
        """`key` is anything whose `repr` says all that the value depends on."""
        if (path := self._path(key)) is None:
            return None
        try:
            return decode(json.loads(path.read_bytes()))
        except Exception:
            return None

    def put(self, key: object, value: Any) -> None:
        """`value` is a dataclass of plain data."""
        if (path := self._path(key)) is not None:
            try:
                write_atomically(path, json.dumps(asdict(value)), durable=False)
            except OSError as error:
                self.write_error = error

    def close(self) -> None:
        """Work that is being cut short must leave no verdict behind."""
        self._folder = None

    def _path(self, key: object) -> Path | None:
        name = hashlib.sha256(ascii((self._environment, key)).encode()).hexdigest()
        return folder / f"{name}.json" if (folder := self._folder) else None


def _environment() -> str:
    """Our own sources stand for our version, since an install from git keeps one number over many commits."""
    digest = hashlib.sha256(f"{FORMAT} {sys.version} {version('hypothesis')} {sources_digest()}".encode())
    for path in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
