import json
import shutil
import socket
import subprocess
import sys

import pytest

FUNCTION = """
@lean_verified(equals=lambda n: n * {factor})
def {name}(n: int) -> int:
    total = {factor} * n
    return total
"""
NAMES = {"triple": 3, "double": 2, "quintuple": 5, "quadruple": 4}
MATHS = "from pytest_code2lean import lean_verified\n" + "".join(
    FUNCTION.format(name=name, factor=factor) for name, factor in NAMES.items()
)
WATCHER = """
import json
import os
import threading


def note(*entry):
    with open(os.path.join(os.path.dirname(__file__), "notes.jsonl"), "a") as file:
        print(json.dumps([*entry, os.getpid(), threading.get_ident()]), file=file)


def pytest_runtest_call(item):
    note("item", item.nodeid.split("::")[1])


def pytest_code2lean_criticise(subject):
    note("work", subject.name)
"""
SERVER = """
import socket, sys
from execnet.gateway_base import get_execmodel
from execnet.script import socketserver

socketserver.execmodel = get_execmodel("main_thread_only")
socketserver.exec_from_one_connection(socket.socket(fileno=int(sys.argv[1])))
"""


def places(project, kind):
    """For each function, the process and thread of each of its notes."""
    found = {}
    for noted, name, *place in map(json.loads, project.read("notes.jsonl").splitlines()):
        if noted == kind:
            found.setdefault(name, []).append(tuple(place))
    return found


def summary(run):
    lines = run.output.partition(" code2lean =")[2].splitlines()[1:]
    return lines[: next(at for at, line in enumerate(lines) if f"of {len(NAMES)} verified" in line) + 1]


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    return {"folder": tmp_path_factory.mktemp("serial") / "project"}


@pytest.fixture
def serial(project, kept):
    """A first run with one job, whose files are in the project."""
    if "run" in kept:
        shutil.copytree(kept["folder"], project.root, dirs_exist_ok=True)
    else:
        project.write("maths.py", MATHS)
        project.write("conftest.py", WATCHER)
        kept["run"] = project.run("--code2lean", "--code2lean-jobs=1", "--code2lean-examples=30")
        shutil.copytree(project.root, kept["folder"], ignore=shutil.ignore_patterns("__pycache__", "runpytest-*"))
    assert kept["run"].code == 0
    return kept["run"]


def test_one_job_works_on_one_thread(project, serial):
    assert len({place for own in places(project, "work").values() for place in own}) == 1


def test_jobs_work_at_the_same_time(project):
    project.write("maths.py", MATHS)
    project.write(
        "conftest.py",
        """
        import threading

        TOGETHER = threading.Barrier(4)

        def pytest_code2lean_criticise():
            TOGETHER.wait(60)
        """,
    )
    run = project.run("--code2lean", "--code2lean-jobs=4", "--code2lean-examples=30", "-k", "critic")
    assert run.having("passed") == {f"{name}::critic" for name in NAMES}


def test_xdist_keeps_a_function_on_one_worker_even_if_items_are_shuffled(project, serial):
    store = project.store()
    for folder in ("lean_proofs", ".pytest_cache"):
        shutil.rmtree(project.root / folder)
    project.write("notes.jsonl", "")
    shuffle = "def pytest_collection_modifyitems(items):\n    items.sort(key=lambda item: item.name)\n"
    project.write("conftest.py", WATCHER + shuffle)
    run = project.run("--code2lean", "--code2lean-examples=30", "-n2")
    assert (run.code, run.outcomes) == (0, serial.outcomes)
    assert {name: len(own) for name, own in places(project, "work").items()} == dict.fromkeys(NAMES, 1)
    items = places(project, "item")
    assert {name: len(set(own)) for name, own in items.items()} == dict.fromkeys(NAMES, 1)
    assert len({own[0] for own in items.values()}) == 2
    assert summary(run) == summary(serial)
    assert project.store() == store


def test_a_frozen_run_over_a_socket_gateway(project, serial):
    store = project.store()
    project.write("notes.jsonl", "")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", SERVER, str(listener.fileno())]
        gateway = f"socket=127.0.0.1:{listener.getsockname()[1]}//chdir={project.root}"
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as server:
            try:
                run = project.run("--code2lean-frozen", "--code2lean-examples=30", "--dist=load", "--tx", gateway)
            finally:
                server.kill()
    assert (run.code, run.outcomes) == (0, serial.outcomes), run.output
    assert {pid for own in places(project, "item").values() for pid, _ in own} == {server.pid}
    assert summary(run) == summary(serial)
    assert project.store() == store


def test_under_xdist_each_renamed_function_is_carried_over_by_its_own_worker(project, serial):
    (project.root / "maths.py").rename(project.root / "moved.py")
    run = project.run("--code2lean", "-n2", "-k", "extract", lean=False)
    assert run.code == 0
    assert [name for name in NAMES if f"took over what was stored for maths.py::{name}\n" not in run.output] == []
    assert all(project.read(f"lean_proofs/moved/{name}.lean") for name in NAMES)
