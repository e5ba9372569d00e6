import contextlib
import json
import shutil
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from pytest_code2lean.checker import Checker
from pytest_code2lean.checker.build import prepare
from pytest_code2lean.checker.toolchain import cache_home
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.source.contract import read_contract
from pytest_code2lean.source.signature import read_signature
from pytest_code2lean.subject import Subject

RECORDER = """
import json


def pytest_runtest_logreport(report):
    if (report.when == "call" or not report.passed) and not hasattr(CONFIG, "workerinput"):
        with open("reports.jsonl", "a") as file:
            print(json.dumps([report.nodeid, report.outcome, getattr(report, "code2lean", None)]), file=file)


def pytest_configure(config):
    global CONFIG
    CONFIG = config
"""


@dataclass
class Run:
    code: int
    output: str
    #: By node id, without the path.
    outcomes: dict
    data: dict

    def having(self, outcome):
        return {name for name, seen in self.outcomes.items() if seen == outcome}

    @property
    def failures(self):
        return {name: self.data[name]["reason"] for name in self.having("failed")}


class Project:
    """A user's project, in which pytest is run as a process of its own."""

    def __init__(self, pytester, monkeypatch):
        self.root, self._pytester, self._monkeypatch = pytester.path, pytester, monkeypatch
        self.write("pytest.ini", "[pytest]\npythonpath = .\naddopts = -p recorder -p no:anyio --strict-markers\n")
        self.write("recorder.py", RECORDER)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        (self.root / name).write_text(self.read(name).replace(old, new), encoding="utf-8")

    def configure(self, lines):
        self.write("pytest.ini", self.read("pytest.ini") + lines + "\n")

    def store(self):
        files = (self.root / "lean_proofs").rglob("*")
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in files if path.is_file()}

    def run(self, *args, lean=True):
        """With `lean=False` there is no Lean to be had, so whatever passes started none."""
        log = self.root / "reports.jsonl"
        log.write_text("")
        # Bytecode is trusted if size and second match, and the tests edit faster than that.
        shutil.rmtree(self.root / "__pycache__", ignore_errors=True)
        with self._monkeypatch.context() as patch:
            if not lean:
                for name in ("CODE2LEAN_LEAN", "CODE2LEAN_HOME", "ELAN_HOME", "PATH"):
                    patch.setenv(name, str(self.root / "nowhere"))
            result = self._pytester.runpytest_subprocess("--code2lean-no-download", *args, timeout=300)
        reports = [json.loads(line) for line in log.read_text().splitlines()]
        outcomes = {nodeid.partition("::")[2]: outcome for nodeid, outcome, _ in reports}
        data = {nodeid.partition("::")[2]: carried for nodeid, _, carried in reports}
        return Run(result.ret, "\n".join(result.outlines + result.errlines), outcomes, data)

    def collect(self, *args):
        run = self.run("--code2lean", "--collect-only", "-q", *args, lean=False)
        assert run.code == 0
        return [line for line in run.output.splitlines() if "::" in line]


@pytest.fixture(scope="session", autouse=True)
def in_this_folder():
    """The current folder settles which project a function belongs to. See `setup.cfg`."""
    with contextlib.chdir(Path(__file__).parent):
        yield


@pytest.fixture(scope="session")
def lean_environment():
    """Found before `pytester` moves the home folder."""
    toolchain = prepare(allow_download=True, on_progress=print).toolchain
    return {"CODE2LEAN_LEAN": str(toolchain.prefix / "bin" / "lean"), "CODE2LEAN_HOME": str(cache_home())}


@pytest.fixture
def project(lean_environment, pytester, monkeypatch):
    for name, value in lean_environment.items():
        monkeypatch.setenv(name, value)
    # Where pytest finds one of these, it prints each failure's whole message a second time.
    for name in ("CI", "BUILD_NUMBER"):
        monkeypatch.delenv(name, raising=False)
    return Project(pytester, monkeypatch)


@pytest.fixture(scope="session")
def checker():
    with Checker(jobs=2) as shared:
        yield shared


@pytest.fixture(scope="session")
def sampler():
    with Sampler() as shared:
        yield shared


@pytest.fixture(scope="session")
def unmodelled():
    """Makes a subject of a function and the decorator's arguments, without a model and without leaving a mark."""

    def make(function, **arguments):
        mark = Mark(function, __name__, __file__, 1, **arguments)
        signature = read_signature(mark)
        return Subject(mark, function.__name__, signature, read_contract(mark, signature))

    return make


def pytest_addoption(parser):
    parser.addoption("--update-data", action="store_true", help="rewrite the expected output in tests/translate/data")


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker is left with one at the end."""
    longest = ("prover", "translate", "docs", "llm", "tooling", "upgrade", "store", "plugin", "faults", "parallel")
    items.sort(key=lambda item: (*longest, item.path.parent.name).index(item.path.parent.name))
