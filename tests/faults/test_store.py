"""Something goes wrong with the files."""

import shutil
import signal
import subprocess
import sys

import pytest

PROOF, RECORD = "lean_proofs/shop/scaled.lean", "lean_proofs/shop/scaled.json"
INTERRUPT = """
import os
import signal

import psutil

# A test run that was started in the background ignores SIGINT, and so would its children.
signal.signal(signal.SIGINT, signal.default_int_handler)
fsync, calls = os.fsync, []


def interrupted(descriptor):
    calls.append(descriptor)
    if len(calls) == 2:  # The record is in place, and the proof is not.
        with open("pids", "w") as file:
            print(*(child.pid for child in psutil.Process().children(recursive=True)), file=file)
        os.kill(os.getpid(), {number})
    fsync(descriptor)


os.fsync = interrupted
"""
FULL_DISK = """
from pathlib import Path

real_open = Path.open


def on_a_full_disk(path, mode="r", *args, **kwargs):
    if path.suffix != ".part":
        return real_open(path, mode, *args, **kwargs)
    path.touch()
    return open("/dev/full", "w")


Path.open = on_a_full_disk
"""
#: Permissions would not do, since they do not bind root.
READ_ONLY = """
import errno
import os
import sys

ROOT = os.getcwd() + os.sep


def refuse_writes(event, args):
    writes = args[2] & (os.O_WRONLY | os.O_RDWR) if event == "open" else event in ("os.mkdir", "os.rename", "os.remove")
    if writes and not isinstance(args[0], int):
        path = os.path.abspath(os.fsdecode(args[0]))
        if path.startswith(ROOT) and not path.endswith("reports.jsonl") and "runpytest-" not in path:
            raise OSError(errno.EROFS, os.strerror(errno.EROFS), path)


sys.addaudithook(refuse_writes)
"""


def edit_harmlessly(shop):
    """The stored proof of `scaled` still holds, and its files have to be written again."""
    shop.edit("shop.py", "total = 7001 * n\n    return total", "amount = 7001 * n\n    return amount")


def proof_text(shop):
    return shop.read(PROOF).partition("may be edited.")[2]


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 2), (signal.SIGKILL, -9)], ids=["Ctrl-C", "SIGKILL"])
def test_an_interrupted_write(shop, survivors, number, code):
    names, proof = shop.store().keys(), proof_text(shop)
    edit_harmlessly(shop)
    shop.write("conftest.py", INTERRUPT.format(number=int(number)))
    assert shop.run("--code2lean").code == code
    assert survivors(shop.read("pids").split()) == []
    assert proof_text(shop) == proof
    shop.write("conftest.py", "")
    assert shop.run("--code2lean").code == 0
    assert (shop.store().keys(), proof_text(shop)) == (names, proof)


def test_two_runs_at_once_on_one_store(shop):
    store = shop.store()
    for folder in ("lean_proofs", ".pytest_cache"):
        shutil.rmtree(shop.root / folder)
    command = [sys.executable, "-m", "pytest", "--code2lean", "--code2lean-jobs=1"]
    runs = [subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    outputs = [run.communicate(timeout=300)[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0], outputs
    assert shop.store() == store


@pytest.mark.parametrize(
    ("conftest", "message"),
    [
        pytest.param(FULL_DISK, "No space left", marks=pytest.mark.skipif(sys.platform != "linux", reason="/dev/full")),
        (READ_ONLY, "Read-only file system"),
    ],
    ids=["full disk", "read-only checkout"],
)
def test_a_store_that_cannot_be_written(shop, conftest, message):
    store = shop.store()
    edit_harmlessly(shop)
    shop.write("conftest.py", conftest)
    run = shop.run("--code2lean")
    assert run.failures == {"scaled::compile": "bad_store"}
    assert message in run.data["scaled::compile"]["message"]
    assert "could not cache its verdicts" in run.output
    assert "verified shop.py::floored" in run.output
    assert shop.store() == store


def test_a_read_only_checkout_passes_when_frozen(shop):
    shop.write("conftest.py", READ_ONLY)
    run = shop.run("--code2lean-frozen")
    assert (run.code, len(run.having("passed"))) == (0, 14)


@pytest.mark.parametrize(("name", "gate"), [(PROOF, "compile"), (RECORD, "extract")])
def test_merge_conflict_markers(shop, name, gate):
    *kept, last = shop.read(name).splitlines()
    (shop.root / name).write_text("\n".join([*kept, "<<<<<<< HEAD", last, "=======", last, ">>>>>>> theirs\n"]))
    store = shop.store()
    run = shop.run("--code2lean-frozen", "-k", gate)
    assert (run.failures, run.having("passed")) == ({f"scaled::{gate}": "bad_store"}, {f"floored::{gate}"})
    assert f"{name} cannot be read: it holds an unresolved merge conflict" in run.output
    assert shop.store() == store


def test_a_record_from_a_newer_version_is_left_alone_even_by_an_update(shop):
    shop.write(RECORD, '{"format": 1000}')
    store = shop.store()
    run = shop.run("--code2lean-update", lean=False)
    assert run.failures == {"scaled::extract": "bad_store"}
    assert "from a newer pytest-code2lean; upgrade to read it" in run.output
    assert "verified shop.py::floored" in run.output
    assert shop.store() == store


def test_without_pytests_cache(shop):
    store = shop.store()
    shutil.rmtree(shop.root / ".pytest_cache")
    run = shop.run("--code2lean", "-p", "no:cacheprovider")
    assert (run.code, len(run.having("passed"))) == (0, 14)
    assert not (shop.root / ".pytest_cache").exists()
    assert shop.store() == store
