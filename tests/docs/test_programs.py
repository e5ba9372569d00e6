"""Runs the Python in the README and docs, as they are and as f35dcc0 had them."""

import json
import re
import shutil
from pathlib import Path

import pytest

from pytest_code2lean.search.proving import triggers

ROOT = Path(__file__).parents[2]
#: Its code is quoted from the package, and is no program.
NOT_FOR_USERS = "architecture.md"


def blocks(text):
    return re.findall(r"(?ms)^```python\n(.*?)^```$", text)


PAGES = [ROOT / "README.md", *(page for page in sorted(ROOT.glob("docs/*.md")) if page.name != NOT_FOR_USERS)]
RELEASED = blocks((Path(__file__).parent / "released.txt").read_text(encoding="utf-8"))
TODAY = [block for page in PAGES for block in blocks(page.read_text(encoding="utf-8"))]
#: A program that has not changed is run once.
PROGRAMS = list(dict.fromkeys(RELEASED + TODAY))

MARK = re.compile(r"(?m)^\s*@?lean_(?:verified|law)\b")
HOOKS = [each for each in PROGRAMS if "def pytest_code2lean_" in each]
MARKING = [each for each in PROGRAMS if MARK.search(each) and each not in HOOKS]
SCRIPTS = [each for each in PROGRAMS if each not in HOOKS + MARKING]

#: The names that fragments assume.
PREAMBLE = "import billing, mypackage\nfrom assumed import *\nfrom pytest_code2lean import *\n"
ASSUMED = {
    "shipping.py": next(each for each in RELEASED if "def boxes" in each),
    "billing.py": "def fee(cents: int) -> int:\n    return max(30, 3 * cents // 100)\n",
    "mypackage.py": "def sort(xs: list[int]) -> list[int]:\n    ys = list(xs)\n    ys.sort()\n    return ys\n",
    "assumed.py": """
        def zigzag(n: int) -> int:
            return 2 * n if n >= 0 else -2 * n - 1

        def unzigzag(z: int) -> int:
            return z // 2 if z % 2 == 0 else -(z + 1) // 2

        def tax(income: int) -> int:
            return max(income - 100, 0) // 5

        def render(paid: bool) -> str:
            return "paid" if paid else "due"

        def parse(text: str) -> int:
            if "." not in text:
                raise ValueError(text)
            return len(text)

        def old_fee(cents):
            return 30 if cents < 1000 else 3 * cents // 100
        """,
}
#: For functions whose body the docs leave out.
BODIES = {
    "triangle": "return (n * n + n) // 2",
    "total": "return sum(xs) + 0",
    "reverse_in_place": "xs.reverse()",
}

FOR_THE_HOOKS = """
from pytest_code2lean import lean_verified

@lean_verified
def sort_copy(xs: list[int]) -> list[int]:
    ys = list(xs)
    ys.sort()
    return ys

@lean_verified(equals=lambda n: 2 * n)
def by_idea(n: int) -> int:
    return n + n

@lean_verified(ensures=lambda result: result >= 0, allow_weak=True)
def unexplained(n: int) -> int:
    return abs(n)
"""
IDEA = "theorem correct : Statement := by\n  intro n _\n  simp [model, Post, Py.Sat]\n  omega\n"
WITHOUT_THE_SEARCH = """
import pytest

@pytest.hookimpl(wrapper=True)
def pytest_code2lean_propose_proofs(subject):
    proposers = yield
    return proposers[1:] if subject.name == "by_idea" else proposers
"""
OPTIONS = ("--code2lean", "--code2lean-jobs=1", "--code2lean-examples=50")


def test_the_programs_are_found():
    assert len(RELEASED) == 18
    assert all(set(kind) & set(TODAY) for kind in (HOOKS, MARKING, SCRIPTS))


def test_each_marked_function_is_verified(project):
    for name, text in ASSUMED.items():
        project.write(name, text)
    for number, program in enumerate(MARKING):
        whole = re.sub(r"(?m)^(def (\w+)\(.*:) \.\.\.$", lambda found: f"{found[1]} {BODIES[found[2]]}", program)
        project.write(f"program_{number}.py", PREAMBLE + whole)
    run = project.run(*OPTIONS)
    assert run.code == 0, run.output
    reports = [json.loads(line) for line in project.read("reports.jsonl").splitlines()]
    for number, program in enumerate(MARKING):
        gate = "contract" if "pending=" in program else "axioms"
        own = [outcome for nodeid, outcome, _ in reports if re.fullmatch(rf"program_{number}\.py::.*::{gate}", nodeid)]
        # An invariant adds an item for the constructor.
        assert own == ["passed"] * (len(MARK.findall(program)) + program.count("@lean_invariant")), program


@pytest.mark.parametrize("program", HOOKS, ids=range(len(HOOKS)))
def test_each_hook_of_the_example_takes_effect(project, program):
    project.write("conftest.py", program)
    project.write("unaided.py", WITHOUT_THE_SEARCH)
    project.write("proof_ideas/doubling.lean", IDEA)
    project.write("maths.py", FOR_THE_HOOKS)
    run = project.run(*OPTIONS, "-p", "unaided")
    assert run.failures == {"unexplained::critic": "weak"}
    assert "Give `allow_weak` a reason." in run.output
    assert json.loads(project.read("lean_proofs/maths/sort_copy.json"))["theorem"]["equals"] == "lambda xs: sorted(xs)"
    assert project.read("lean_proofs/maths/by_idea.lean").endswith(IDEA)


@pytest.mark.parametrize("program", SCRIPTS, ids=range(len(SCRIPTS)))
def test_a_script_runs(program, tmp_path, monkeypatch):
    """Those that call this package make their own assertions."""
    if "from peft import" in program:
        pytest.skip("it calls only peft and transformers, on a trained adapter and 8 GB of weights")
    shutil.copy(ROOT / "tests" / "upgrade" / "released" / "tasks.jsonl", tmp_path)
    monkeypatch.chdir(tmp_path)
    # A fragment with no imports of its own may use the vocabulary of the prover's triggers.
    assumed = {} if "import " in program else vars(triggers)
    exec(compile(program, "<docs>", "exec"), {**assumed, "__name__": "__main__"})
