"""`code2lean scan --prove`. One run on one project serves most of the tests."""

import os
import re
import signal
import subprocess
import sys
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from pytest_code2lean.autoprove.candidates import Kind, Rest, marked_under, survey
from pytest_code2lean.autoprove.effects import only_computes
from pytest_code2lean.autoprove.helper_names import with_own_helpers
from pytest_code2lean.autoprove.importing import Importer, import_of
from pytest_code2lean.autoprove.workers import Lost
from pytest_code2lean.cli import main
from pytest_code2lean.scanning.loading import Loader
from pytest_code2lean.source.theorem import Theorem

SCAN = [sys.executable, "-m", "pytest_code2lean.cli", "scan", "--prove"]
SHOP = {
    "pytest.ini": "[pytest]\naddopts = --junitxml=junit.xml\nlog_file = pytest.log\ncode2lean_examples = 40\n",
    "src/shop/__init__.py": "print('loading')\nfrom .größe import größe\n",
    "src/shop/größe.py": "def größe(n: int) -> int:\n    return n + 1\n",
    "src/shop/_checks.py": """
        class Negative(Exception): ...
        def positive(n):
            if n <= 0:
                raise Negative(n)
            return n
        def größe(n: int) -> int:
            return 100 // positive(n)
        """,
    "src/shop/cart.py": """
        from dataclasses import dataclass
        from shop._checks import positive
        def mean(xs: list[int]) -> int:
            return sum(xs) // len(xs)
        def parse(text: str) -> int:
            if not text:
                raise ValueError("empty")
            return int(text)
        def share(n: int, xs: list[int]) -> int:
            assert xs
            if positive(n) > 1: raise KeyError(xs[n])
            return n
        def save(n: int) -> int:
            open("ran", "w")
            return n
        class Stack:
            def __init__(self) -> None:
                self.items: list[int] = []
            def top(self) -> int:
                return self.items[-1]
            def push(self, item: int):
                self.items.append(item)
        @dataclass(frozen=True)
        class Line:
            price: int
            @property
            def twice(self) -> int:
                return 2 * self.price
        """,
    "src/shop/checked.py": """
        import deal, icontract, math
        @icontract.require(lambda n: n >= 0)
        @icontract.ensure(lambda n, result: 0 <= result <= n)
        def half(n: int) -> int:
            return n // 2
        @deal.raises(KeyError)
        def strict(n: int) -> int:
            if n < 0:
                raise ValueError(n)
            return n
        @deal.post(lambda result: result > 0)
        def wave(n: int) -> float:
            return math.sin(n)
        @deal.post(lambda result: result > 0)
        def saves(n: int) -> int:
            open("ran", "w")
            return n
        @deal.post(lambda result: result > 0)
        def radius(z: complex) -> float:
            return abs(z)
        @icontract.require(lambda n: open("ran", "w"))
        def asks(n: int) -> int:
            return n
        @icontract.invariant(lambda self: self.n >= 0)
        class Quota:
            def __init__(self, n: int) -> None:
                self.n = n
        def negative(n):
            return -n
        """,
    "tests/test_negative.py": """
        from hypothesis import given, strategies as st
        from shop.checked import negative
        @given(st.integers())
        def test_twice(n):
            assert negative(negative(n)) == n
        @given(st.integers().filter(lambda n: open("ran", "w")))
        def test_filtered(n):
            assert negative(n) == n
        class TestSign:
            @given(st.integers(min_value=0))
            def test_below(self, n):
                assert negative(n) < 0
        """,
    "tools/dies.py": "import os\nos._exit(3)\ndef one(n: int) -> int:\n    return n + 1\n",
    "tools/script.py": "def one(n: int) -> int:\n    return n + 1\ndef main():\n    open('ran', 'w')\nmain()\n",
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")


def files_in(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


@dataclass
class Scanned:
    root: Path
    environment: dict
    status: int
    output: str
    before: dict
    after: dict

    def section(self, title):
        return re.search(rf"(?ms)^{title}.*?:\n(.*?)\n\n(?=[A-Z]|\S+ cannot)", self.output)[1]

    def run(self, *arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def environment(lean_environment):
    return {**os.environ, **lean_environment, "PYTHONUTF8": "1"}


@pytest.fixture(scope="module")
def shop(environment, tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    write(root, SHOP)
    before = files_in(root)
    command = [*SCAN, "--jobs=2", "--write=tests/test_proved.py"]
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, encoding="utf-8")
    return Scanned(root, environment, done.returncode, done.stdout + done.stderr, before, files_in(root))


def test_crashes_come_first_and_none_is_raised_on_purpose(shop):
    assert shop.status == 1 and shop.output.startswith("Crashes:\n")
    assert re.findall(r"(?m)^\S+ [\w.]+", shop.section("Crashes")) == [
        "src/shop/cart.py:4 mean",
        "src/shop/cart.py:8 parse",
        "src/shop/cart.py:11 share",
        "src/shop/cart.py:20 Stack.top",
    ]


def test_each_counterexample_can_be_pasted(shop):
    listed = f"{shop.section('Crashes')}\n\n{shop.section('Broken')}".split("\n\n")
    blocks = {each.split()[1].strip(","): textwrap.dedent(each.partition("\n")[2]) for each in listed}
    program = f"import sys; sys.path += ['src', 'tests']\nfor block in {[*blocks.values()]}:\n try: exec(block, {{}})\n"
    pasted = shop.run("-B", "-c", f"{program} except Exception as error: print(type(error).__name__)")
    assert dict(zip(blocks, pasted.stdout.split()[1:], strict=True)) == {
        "mean": "ZeroDivisionError",
        "parse": "ValueError",
        "share": "IndexError",
        "Stack.top": "IndexError",
        "strict": "RaisesContractError",
        "wave": "PostContractError",
        "radius": "PostContractError",
        "Quota.__init__": "ViolationError",
        "TestSign.test_below": "AssertionError",
    }


def test_the_rest_is_counted(shop):
    assert "tools/dies.py cannot be imported: it ended the process, with status 3" in shop.output
    counts = {what: int(number) for number, what in re.findall(r"(?m)^ +(\d+)  (.*)", shop.output)}
    assert counts[Rest.SCRIPT] == counts[Rest.NOT_IMPORTED] == 1
    assert (counts["proved"], counts["with a counterexample"], counts[Rest.NO_MODEL]) == (5, 9, 4)


def test_only_the_module_and_its_proofs_are_written(shop):
    names = ("_checks_größe", "größe_größe", "Line.twice", "half", "test_twice")
    proofs = {f"lean_proofs/tests/test_proved/{name}.{kind}" for name in names for kind in ("lean", "json")}
    assert shop.after.keys() - shop.before.keys() == {"tests/test_proved.py", *proofs}
    assert shop.before.items() <= shop.after.items()
    module = shop.after["tests/test_proved.py"].decode()
    assert "lean_verified(equals=lambda self: 2 * self.price)(shop.cart.Line.twice)" in module


def test_the_module_passes_frozen(shop):
    frozen = shop.run("-P", "-m", "pytest", "--code2lean-frozen", "tests/test_proved.py")
    assert frozen.returncode == 0 and "5 of 5 verified" in frozen.stdout, frozen.stdout


def test_nothing_is_overwritten(shop, monkeypatch, capsys):
    monkeypatch.chdir(shop.root)
    assert main(["scan", "--prove", "--write=tests/test_proved.py"]) == 2
    assert "tests/test_proved.py exists, and is never overwritten" in capsys.readouterr().err


def test_what_the_module_marks_is_known_to_the_next_scan(shop):
    assert marked_under(shop.root) >= {"shop.cart.Line.twice", "shop.größe.größe", "shop._checks.größe"}


HANGING = "import os\nopen({!r}, 'w').write(str(os.getpid()))\nwhile os.sep: pass\ndef f(n: int) -> int: return {}\n"


def test_the_budget_holds_though_an_import_hangs(environment, tmp_path):
    write(tmp_path / "project", {"hangs.py": HANGING.format(str(tmp_path / "pid"), "n + 1")})
    started = time.monotonic()
    done = subprocess.run([*SCAN, "--budget=3"], cwd=tmp_path / "project", env=environment, capture_output=True)
    assert time.monotonic() - started < 10
    assert done.returncode == 0 and b"1  left untried" in done.stdout
    assert os.listdir(tmp_path / "project") == ["hangs.py"]


def test_ctrl_c_keeps_what_was_found_and_ends_the_workers(environment, tmp_path):
    pid = tmp_path / "pid"
    files = {
        "hangs.py": HANGING.format(str(pid), "n * n + n * 3 + 1"),
        "short.py": "def g(n: int) -> int: return 1 // n",
    }
    write(tmp_path / "project", files)
    with subprocess.Popen(
        [*SCAN, "--jobs=1"], cwd=tmp_path / "project", env=environment, stdout=subprocess.PIPE
    ) as scan:
        while scan.poll() is None and not (pid.exists() and pid.read_text()):
            time.sleep(0.05)
        scan.send_signal(signal.SIGINT)
        output = scan.communicate()[0]
    assert scan.returncode == 130 and b"g(0)  # raised ZeroDivisionError" in output
    assert not psutil.pid_exists(int(pid.read_text()))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--prove", "--budget=nan"], "a positive number of seconds"),
        (["--prove", "--jobs=0"], "a positive whole number"),
        (["--prove", "--write", "src"], "names a new test module"),
        (["--help"], "imports your project"),
    ],
)
def test_options(arguments, said, capsys):
    with pytest.raises(SystemExit):
        main(["scan", *arguments])
    assert said in " ".join("".join(capsys.readouterr()).split())


def test_claims_are_found_under_any_name(tmp_path):
    source = """
        import deal as d, hypothesis
        from behave import given
        from icontract import ensure as then, invariant
        from pytest_code2lean import lean_law
        class TestAll:
            @hypothesis.given(...)
            def test_one(self, n): ...
        @lean_law
        @hypothesis.given(...)
        def test_marked(n): ...
        @given("a step")
        def step(context): return context
        @then(lambda result: result)
        def first(): ...
        @d.pre(bool)
        def second(n): ...
        @invariant(bool)
        class Third:
            def __init__(self): ...
            def _private(self): ...
        """
    write(tmp_path, {"claims.py": source})
    found = survey(Loader(), tmp_path / "claims.py", False)
    contracts = dict.fromkeys(("first", "second", "Third.__init__"), Kind.CONTRACT)
    assert {each.name: each.kind for each in found.candidates} == {"TestAll.test_one": Kind.LAW, **contracts}
    assert found.rest == {Rest.MARKED: 1, Rest.UNTYPED: 1, Rest.STUB: 1}


def test_each_file_gets_a_name_that_leads_to_it(tmp_path, monkeypatch):
    expected = {
        "a/utils.py": "import a.utils",
        "b/utils.py": "import b.utils",
        "b/calendar.py": "import b.calendar",
        "c/01-intro.py": '_01_intro_module = import_module("01-intro")',
        "c/sum.py": 'sum_module = import_module("sum")',
        "loose/relative.py": "import loose.relative",
        "src/copied/__init__.py": "import copied",
        "site/spaced/inner/__init__.py": "import spaced.inner",
    }
    others = {"site/copied/__init__.py": "", "site/stale/__init__.py": "", "src/stale/__init__.py": "NEW = 1"}
    others |= {"loose/relative.py": "from . import beside", "loose/beside.py": ""}
    write(tmp_path, dict.fromkeys(expected, "") | others)
    monkeypatch.syspath_prepend(tmp_path / "site")
    known, importer = set(sys.modules), Importer(tmp_path, [tmp_path / name for name in expected])
    try:
        assert {name: import_of(importer.load(tmp_path / name)).statement for name in expected} == expected
        assert importer.added == [tmp_path, tmp_path / "c"]
        with pytest.raises(Lost, match="is not the `stale` that Python finds"):
            importer.load(tmp_path / "src/stale/__init__.py")
    finally:
        for name in sys.modules.keys() - known:
            del sys.modules[name]


def test_helpers_are_renamed_and_fields_are_not():
    theorem = Theorem("lambda é: n_of(é) + é.n_of + len('n_of')", definitions=("def n_of(x): return x",))
    renamed, proof = with_own_helpers(theorem, "simp [n_of, n_of_x]", "tested")
    assert renamed.equals == "lambda é: _tested_n_of(é) + é.n_of + len('n_of')"
    assert (renamed.definitions, proof) == (("def _tested_n_of(x): return x",), "simp [_tested_n_of, n_of_x]")


@pytest.mark.parametrize(
    ("source", "computes"),
    [
        ("import math\ndef f(x: float): return math.sin(x) ** 0.5", True),
        ("import re\nP = re.compile('a')\nclass C:\n def m(s): return P\ndef f(c: C): return c.m(), {1: [2]}", True),
        ("def f(p): open(p, 'w')", False),
        ("def f(p):\n import os\n os.remove(p)", False),
        ("from os import remove\nT = {'a': [remove]}\ndef f(p): T['a'][0](p)", False),
        ("import shutil\ndef g(p): shutil.rmtree(p)\ndef f(p): g(p)", False),
        ("import pathlib\ndef f(ps: 'list[pathlib.Path]'): ps[0].unlink()", False),
        ("import os\nclass C:\n def __add__(s, p): os.remove(p)\ndef f(c: C): c + 'a'", False),
        ("import sys\nOUT = sys.__stdout__\ndef f(p): OUT.write(p)", False),
        ("import functools, os\nR = functools.partial(os.remove)\ndef f(p): R(p)", False),
        ("from dataclasses import dataclass\n@dataclass\nclass C:\n n: int\ndef f(c: C): return C(c.n)", True),
        ("import deal, os\n@deal.pre(lambda p: os.remove(p))\ndef g(p): return p\ndef f(p): g(p)", False),
        ("import icontract\n@icontract.ensure(lambda p: open(p, 'w'))\ndef f(p): return p", False),
        ("import icontract, deal\n@icontract.require(lambda p: p)\n@deal.pre(len)\ndef f(p): return p", True),
        ("import os\nclass C:\n p = property(lambda s: 1, lambda s, p: os.remove(p))\ndef f(c: C): c.p = 'a'", False),
        ("import os\nclass C: ...\nclass D(C):\n def __init__(s, p: str): os.remove(p)\ndef f(c: C): ...", False),
    ],
)
def test_code_with_no_model_is_run_only_if_it_can_have_no_effect(source, computes, monkeypatch):
    module = type(sys)("users")
    monkeypatch.setitem(sys.modules, "users", module)
    exec(source, vars(module))
    assert only_computes(module.f) is computes
