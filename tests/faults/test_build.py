"""The install is interrupted while it builds. tests/checker/test_toolchain.py interrupts the download."""

import signal
import subprocess
import sys
import time

import pytest

LEAN = """#!/bin/sh
if [ "$1" = --version ]; then echo "Lean (version 4.33.0, Release)"; else echo "${0%/bin/lean}"; fi
"""
#: Like the real one, it has a child that does the work.
LAKE = """#!/bin/sh
sleep 120 &
echo $$ $! > "$0.new" && mv "$0.new" "$0.pids"
wait
"""
MODULE = """
from pytest_code2lean import lean_verified

@lean_verified(equals=lambda n: n + n)
def double(n: int) -> int:
    return 2 * n
"""
#: A test run that was started in the background ignores SIGINT, and so would its children.
PYTEST = "import signal, sys, pytest; signal.signal(2, signal.default_int_handler); sys.exit(pytest.main())"


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 2), (signal.SIGKILL, -9)], ids=["Ctrl-C", "SIGKILL"])
def test_an_interrupted_build_ends_and_is_not_used(tmp_path, monkeypatch, survivors, number, code):
    programs = tmp_path / "bin"
    programs.mkdir()
    for name, text in (("lean", LEAN), ("lake", LAKE)):
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)
    monkeypatch.setenv("CODE2LEAN_LEAN", str(programs / "lean"))
    monkeypatch.setenv("CODE2LEAN_HOME", str(tmp_path / "home"))
    (tmp_path / "pytest.ini").write_text("[pytest]\n")
    (tmp_path / "maths.py").write_text(MODULE)
    with subprocess.Popen([sys.executable, "-c", PYTEST, "--code2lean", "-k", "difftest"], cwd=tmp_path) as run:
        try:
            while not (programs / "lake.pids").exists():
                assert run.poll() is None
                time.sleep(0.05)
            run.send_signal(number)
            assert run.wait(60) == code
        finally:
            run.kill()
    assert survivors((programs / "lake.pids").read_text().split()) == []
    assert not [
        path for path in (tmp_path / "home" / "builds").iterdir() if path.is_dir() and ".part-" not in path.name
    ]
