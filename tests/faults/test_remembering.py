"""What came of a lost process is not there in the next run."""

SABOTAGE = """
import os
import signal

from pytest_code2lean.checker.session import Session
from pytest_code2lean.sampling.runner import Runner

ask, run = Session.ask, Runner.run


def asking(self, request, timeout):
    searching = b'"kind": "check"' not in request and b"py_vc" in request
    if searching and b"7002" in request:
        os.kill(self._process.pid, signal.SIGSTOP)
        timeout = 0.2
    elif (searching and (b"7001" in request or b"7003" in request)) or b"atMostOne" in request:
        os.kill(self._process.pid, signal.SIGKILL)
    return ask(self, request, timeout)


def running(self, request):
    if request.args == (7004,):
        os.kill(os.getpid(), signal.SIGKILL)
    return run(self, request)


if os.path.exists("faulty"):
    Session.ask, Runner.run = asking, running
"""
CODE = """
from pytest_code2lean import lean_verified

@lean_verified(equals=lambda n: n * 7001)
def killed(n: int) -> int:
    return 7000 * n + n

@lean_verified(equals=lambda n: n * 7002)
def hung(n: int) -> int:
    return 7000 * n + 2 * n

@lean_verified
def inferred(n: int) -> int:
    r = 7003 * n
    return r + 1

@lean_verified(fixtures=[7004])
def worker(n: int) -> int:
    r = 2 * n
    return r + 1

@lean_verified(ensures=lambda n, result: n < result < n + 2)
def labelled(n: int) -> int:
    return n + 1
"""


def test_the_next_run_starts_afresh(project):
    project.write("conftest.py", SABOTAGE)
    project.write("code_.py", CODE)
    project.write("faulty", "")
    options = "--code2lean", "--code2lean-jobs=1", "--code2lean-examples=30"
    run = project.run(*options)
    assert {name.partition("::")[0] for name in run.failures} == {"killed", "hung", "inferred", "worker", "labelled"}

    (project.root / "faulty").unlink()
    run = project.run(*options)
    assert run.code == 0
    assert "code_.py::labelled (complete" in run.output
