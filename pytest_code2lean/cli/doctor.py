"""Say what is found and what is wrong. Downloads and builds nothing."""

import argparse
import platform
from importlib.metadata import version

from pytest_code2lean.checker import LEAN_VERSION, Checker, Chunk, LeanUnavailable
from pytest_code2lean.checker.build import LIBRARY, PROGRAM
from pytest_code2lean.checker.toolchain import cache_home, search

_TRIAL = (
    Chunk("def Statement : Prop := ∀ n : Int, n < n + 1", trusted=True),
    Chunk("theorem correct : Statement := by intro n; omega", trusted=False),
)


def run(arguments: argparse.Namespace) -> int:
    _show("package", f"pytest-code2lean {version('pytest-code2lean')} on Python {platform.python_version()}")
    _show("cache", str(cache_home()))
    try:
        _examine()
    except LeanUnavailable as error:
        _show("problem", str(error))
        return 1
    return 0


def _examine() -> None:
    found = search()
    for reason in found.passed_over:
        _show("not used", reason)
    if not found.toolchain:
        raise LeanUnavailable(f"Lean {LEAN_VERSION} was not found. Run `code2lean install`.")
    _show("lean", f"{LEAN_VERSION} in {found.toolchain.prefix} (from {found.toolchain.origin})")
    for label, target in (("library", LIBRARY), ("checker", PROGRAM)):
        folder = target.folder(found.toolchain)
        if not folder.is_dir():
            raise LeanUnavailable(f"{target.title} is not built yet. Run `code2lean install`.")
        _show(label, str(folder))
    with Checker(jobs=1, allow_download=False) as checker:
        if failure := checker.check(_TRIAL).failure:
            raise LeanUnavailable(f"a trial proof failed: {failure.message}")
    _show("trial", "a proof was checked")


def _show(label: str, text: str) -> None:
    print(f"{label:<9}{text}")
