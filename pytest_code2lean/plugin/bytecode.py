"""pytest rewrites the assertions of a plugin's every module, and so passes over the bytecode that pip compiled."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


class _OwnModules:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, path, target) if name.startswith("pytest_code2lean.") else None


def import_without_rewriting() -> None:
    """It saves seconds on a fresh machine, and on every run where bytecode cannot be written."""
    if _OwnModules not in sys.meta_path:
        sys.meta_path.insert(0, _OwnModules)
