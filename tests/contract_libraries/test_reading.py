"""Without Lean: what is read, tested and modelled of a contract of icontract or deal."""

import runpy
import subprocess
import sys
from pathlib import Path

import deal
import pytest
from icontract import ensure, invariant, require

from pytest_code2lean import ir
from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.plugin.nodes import name_of
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.source.checks import carries_contracts
from pytest_code2lean.source.fingerprint import Fingerprints

CASES = Path(__file__).parent / "cases" / "read.py"
LINES = CASES.read_text(encoding="utf-8").splitlines()


def named(prefix):
    lines = (line.strip() for line in LINES)
    return list(dict.fromkeys(line[4:].partition("(")[0] for line in lines if line.startswith(f"def {prefix}_")))


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    """The cases are a project of their own, so that reading them does not search this one."""
    folder, before = tmp_path_factory.mktemp("project"), len(MARKS)
    (folder / "pytest.ini").write_text("")
    (folder / "contract_cases.py").write_bytes(CASES.read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        __import__("contract_cases")
    yield {name_of(mark).rpartition(".")[2]: mark for mark in MARKS[before:]}
    del MARKS[before:], sys.modules["contract_cases"]


@pytest.fixture(scope="module")
def judge(marks):
    def judge(name):
        extraction = read_subject(marks[name], name)
        assert extraction.result.status == "passed", extraction.result.message
        return extraction.subject, check_contract(extraction.subject, sampler.sample(extraction.subject, 30))

    with Sampler() as sampler:
        yield judge


@pytest.mark.parametrize("name", named("false"))
def test_a_broken_contract_is_false(judge, name):
    _, result = judge(name)
    assert result.reason == "false", result.message


@pytest.mark.parametrize(
    ("name", "theorem"),
    {
        "holds_with_the_mark_between": "if n > 0: result > 0",
        "holds_though_it_raises": "result >= 0; may raise ValueError",
        "holds_under_other_names": "if n > 0: result > step and all(n > 0 for n in [n])",
        "holds_add": "if self.count >= 0 and n >= 0: after.self.count >= 0; may raise Exception",
        "holds_since_inner_calls_are_not_checked": "if self.count >= 0: after.self.count >= 0",
        "holds_of_valid_instances": "if all(Span_invariant(item) for item in spans) and (other is None or Span_inv",
    }.items(),
)
def test_a_contract_that_holds_passes(judge, name, theorem):
    subject, result = judge(name)
    assert result.status == "passed", result.message
    assert str(subject.contract).startswith(theorem)


def test_calls_that_deal_cannot_hand_on_are_premises(marks):
    subject = read_subject(marks["holds_under_other_names"], "f").subject
    assert subject.spec.premises == ("`n` is passed by position", "`step` is not left to its default")


@pytest.mark.parametrize("name", named("refused"))
def test_what_cannot_be_read_is_refused_at_its_line(marks, name):
    start = marks[name].line
    line = next(at for at, text in enumerate(LINES, 1) if at >= start and text.endswith("# here"))
    result = read_subject(marks[name], name).result
    assert result.reason == "not_supported"
    assert f"contract_cases.py:{line}: " in result.message


@pytest.mark.parametrize(
    ("name", "checks"),
    {
        **dict.fromkeys(["false_require", "false_pre", "false_ensure_of_callee", "false_construction"], 1),
        **dict.fromkeys(["false_raises_a_subclass", "false_reason"], 1),
        **dict.fromkeys(["false_between_assignments", "false_assignment_from_outside"], 2),
        **dict.fromkeys(["false_ensure", "holds_with_the_mark_between"], 0),
    }.items(),
)
def test_the_model_has_each_check_that_the_theorem_does_not_state(marks, name, checks):
    """So no proof exists, even if no test finds the input."""
    nodes = ir.walk(*read_subject(marks[name], name).subject.spec.code)
    assert sum(node == ir.Raise(NotModelled) for node in nodes) == checks


def test_the_fingerprint_notices_what_no_file_shows(marks, monkeypatch):
    cases = sys.modules["contract_cases"]

    def fingerprints():
        return [Fingerprints().of(marks[name]) for name in ("false_ensure_of_callee", "false_pre", "holds_add")]

    before = fingerprints()
    assert None not in before
    assert fingerprints() == before
    monkeypatch.setattr(cases.unlucky, "__postconditions__", [])
    monkeypatch.setattr(vars(cases.dealt)["__deal_contract"], "pres", [])
    monkeypatch.setattr(cases.Stock.__invariants__[0], "condition", cases.Span.__invariants__[0].condition)
    assert not {None, *before} & set(fingerprints())


def test_the_store_key_covers_a_callees_contract(tmp_path):
    text = "import deal\n@deal.pre(lambda n: n > {})\ndef g(n):\n    return n\ndef f(n: int) -> int:\n    return g(n)"
    keys = set()
    for bound in range(2):
        (file := tmp_path / f"bound{bound}.py").write_text(text.format(bound))
        (tmp_path / "pytest.ini").write_text("")
        keys.add(read_subject(Mark(runpy.run_path(str(file))["f"], "m", str(file), 1), "f").subject.spec.key)
    assert len(keys) == 2


def test_an_invariant_of_deal_is_assumed_once_and_not_of_a_new_instance(tmp_path, monkeypatch):
    (tmp_path / "pytest.ini").write_text("")
    (file := tmp_path / "dealt_counter.py").write_text(
        "import deal\n@deal.inv(lambda self: self.n >= 0)\n@deal.inv(lambda self: self.n != 9)\nclass Counter:\n"
        "    def __init__(self) -> None:\n        self.n = 0\n    def step(self) -> None:\n        self.n += 2\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    cls = __import__("dealt_counter").Counter
    made, stepped = (read_subject(Mark(f, "m", str(file), 1), "f").subject.contract for f in (cls.__init__, cls.step))
    del sys.modules["dealt_counter"]
    assert not made.requires
    assert sorted(str(stepped).removeprefix("if ").partition(":")[0].split(" and ")) == ["self.n != 9", "self.n >= 0"]


def test_what_carries_contracts():
    def plain(self):
        return self

    def cls():
        return type("C", (), {"__init__": lambda self: None})

    carrying = [require(plain)(plain), staticmethod(ensure(plain)(plain)), deal.pure(plain)]
    assert all(map(carries_contracts, [*carrying, invariant(plain)(cls()), deal.inv(plain)(cls())]))
    assert not any(map(carries_contracts, [plain, require(plain, enabled=False)(plain), cls(), len, 3]))


def test_neither_library_is_imported():
    script = "import sys, pytest_code2lean.pipeline; sys.exit(bool({'deal', 'icontract'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
