"""Install Lean if none is found, and build the checker."""

import argparse

from pytest_code2lean.checker import LEAN_VERSION
from pytest_code2lean.checker.build import prepare
from pytest_code2lean.checker.progress import to_stderr


def run(arguments: argparse.Namespace) -> int:
    toolchain = prepare(allow_download=True, on_progress=to_stderr).toolchain
    print(f"Ready: Lean {LEAN_VERSION} in {toolchain.prefix} (from {toolchain.origin})")
    return 0
