"""A language model's invariants, measures and lemmas: what becomes of right, wrong and hostile ones."""

import argparse
import builtins
import json
import textwrap

import pytest

from pytest_code2lean.checker import Chunk
from pytest_code2lean.cli import export
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.llm.loops import places
from pytest_code2lean.llm.prompts import fill
from pytest_code2lean.marking import MARKS
from pytest_code2lean.search.hinted import hinted, search_with_hints
from pytest_code2lean.source.proposed_hints import ProposedHints

NINEFOLD = """
from pytest_code2lean import lean_law, lean_verified

def triple(n):
    total = 0
    while n > 0:  # Not for the prompt.
        total += 3
        n -= 1
    return total

@lean_verified(requires=lambda n: n >= 0, equals=lambda n: 9 * n)
def ninefold(n: int) -> int:
    return triple(triple(n))
"""
PEAK = """
@lean_verified(ensures=lambda xs, result: all(x <= result for x in xs), allow_weak=True)
def peak(xs: list[int]) -> int:
    best = 0
    for x in xs:
        best = max(best, x)
    return best
"""
OTHERS = """
import dataclasses

STEP = 2
CALLS = []

@dataclasses.dataclass(frozen=True)
class Line:
    price: int

    def doubled(self):
        return 2 * self.price

    def mail(self):
        import smtplib

def unread():
    import smtplib

def down(k):
    return 0 if k <= 0 else down(k - 1)

def spend(left):
    left = abs(left)
    while left > 0:
        left -= 1
    return left

@lean_verified(
    requires=lambda loud: not loud,
    equals=lambda lines: STEP * sum(line.price for line in lines),
    invariant=lambda total: total % 2 == 0,
)
def bill(lines: list[Line], loud: bool) -> int:
    total = 0
    for line in lines:
        total += line.doubled() + down(len(lines)) + spend(STEP)
    if loud:
        unread()
    return total
"""
LAW = "@lean_law(requires=lambda n: n >= 0)\ndef triples(n: int) -> bool:\n    return triple(n) == 3 * n\n"
RIGHT = f"{LAW}invariant = {{'triple': lambda total, n, old: total + 3 * n == 3 * old.n and 7 * total >= 0}}"


@pytest.fixture(scope="module")
def subjects(tmp_path_factory):
    count, path = len(MARKS), tmp_path_factory.mktemp("hints") / "marked.py"
    path.write_text(NINEFOLD + PEAK + OTHERS, encoding="utf-8")
    exec(compile(path.read_text(encoding="utf-8"), str(path), "exec"), {"__name__": "marked"})
    yield {mark.function.__name__: read_subject(mark, mark.function.__name__).subject for mark in MARKS[count:]}
    del MARKS[count:]


def refusal(subject, text):
    """With no checker, so that it must not come to a search."""
    attempt = search_with_hints(subject, ProposedHints(textwrap.dedent(text)), None, [], 1)
    assert attempt.proof is None
    return attempt.explanation


def test_hints_come_before_lean_and_leave_a_proof_that_needs_none(unaided, service, monkeypatch):
    unaided.write("maths.py", NINEFOLD + PEAK)
    wrong = "invariant = {'triple': lambda total: total < 3}"
    service.script = {
        ("hint", "ninefold"): [f"```python\n{text}\n```" for text in (wrong, RIGHT)],
        ("hint", "peak"): ["invariant = lambda best: best < 0", ("", "truncated")],
        ("proof", "peak"): [f"```lean\n{fill('form')}\n```"],
    }
    run = unaided.run("--code2lean", "--code2lean-proposer=anthropic:claude-opus-5-5", "-k", "compile")
    assert (run.code, len(service.requests)) == (0, 5), run.output
    task, repair = service.asked("hint", "ninefold")
    assert "('triple', 1) is `while n > 0:`, with old, n: int, total: int" in task
    assert ("The search gave up." in task, "Not for the prompt" in task) == (True, False)
    assert "`total < 3` is false in loop 1 of `triple`" in repair
    assert "n = 0, total = 3, in the call with n=1" in repair
    assert "theorem step" in service.asked("proof", "peak")[0]
    assert run.output.count("proved from a proposer's hints") == 1
    assert textwrap.indent(LAW, " " * 8) in run.output
    assert "uses=[triples]," in run.output
    above, _, proof = unaided.read("lean_proofs/maths/ninefold.lean").partition("-- code2lean")
    assert "triples" not in above
    assert all(part in proof for part in ("Written by a proposer", "def fn.triples", "(7 * total ≥ 0)"))

    monkeypatch.delenv("ANTHROPIC_API_KEY")
    frozen = unaided.run("--code2lean-frozen", "-p", "no:cacheprovider", "-k", "compile or axioms")
    assert (list(frozen.outcomes.values()), len(service.requests)) == (["passed"] * 4, 5)

    export.configure(parser := argparse.ArgumentParser())
    assert export.run(parser.parse_args(["--out=docent.jsonl"])) == 0
    runs = {run["name"]: run for run in map(json.loads, unaided.read("docent.jsonl").splitlines())}
    said = [(each["name"], len(each["messages"])) for each in runs["maths.py::peak"]["transcripts"]]
    assert (said, runs["maths.py::peak"]["metadata"]["spending"]["calls"]) == ([("hint", 5), ("proof", 3)], 3)
    assert runs["maths.py::ninefold"]["transcripts"][0]["messages"][-1]["content"].count(RIGHT) == 1


def test_a_lemma_that_is_false_where_no_test_looks_proves_nothing(subjects, checker):
    rare = "@lean_law\ndef rare(n: int) -> bool:\n    return n * n * n % 1_000_000_007 != 864_197_526\n"
    attempt = search_with_hints(subjects["peak"], ProposedHints(rare), checker, [], 1)
    assert attempt.proof is None
    assert "`rare`, which `uses` names: a lemma is proved again here, and never assumed" in attempt.explanation


def test_a_contract_on_a_helper_is_a_lemma_too(subjects, checker):
    text = "lean_verified(types={'n': int}, requires=lambda n: n >= 0, equals=lambda n: 3 * n)(triple)"
    proof = search_with_hints(subjects["ninefold"], ProposedHints(text), checker, [], 120).proof
    assert "theorem lemma1_triple_contract" in proof
    assert checker.check([*subjects["ninefold"].translation.chunks, Chunk(proof, trusted=False)]).failure is None


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("ninefold", LAW.replace("n >= 0", "n != 0"), "Your lemma `triples` is false at:\n    n = -"),
        ("ninefold", LAW.replace("3 * n", "3 * n * n // n"), "raises ZeroDivisionError at:\n    n = 0"),
        ("ninefold", "lean_verified(types={'n': int}, ensures=lambda result: result > 0)(triple)", "result = 0"),
        ("ninefold", "decreases = {triple: lambda total: total}", "`total` goes from 0 to 3 in loop 1 of `triple`"),
        ("ninefold", "decreases = {triple: lambda n: n - 2}", "`n - 2` is negative (-1)"),
        ("bill", "decreases = {down: lambda k: -k}", "goes from -1 to 0 in the recursion of `down`, at:\n    k = 1"),
        ("bill", "invariant = lambda total, lines: total >= STEP * len(lines)", "is false in loop 1"),
        ("bill", "invariant = {spend: lambda left, old: left <= old.left}", "changes `left` before its loop 1"),
        ("peak", "invariant = lambda k: k > 0", "asks for `k`, but can only be given `old`, `index`, `xs`, `best`"),
        ("peak", "invariant = {2: lambda best: best >= 0}", "names loop 2"),
        ("peak", "invariant = lambda best: best + 'a' > 0", "cannot be put into Lean"),
        ("peak", "invariant = {}", "there is no `invariant`"),
        ("peak", "Sorry, no.", "not Python"),
        ("peak", "def peak(xs):\n    return 0\ninvariant = lambda best: best >= 0", "`peak` is defined already"),
        ("peak", "@lean_law\ndef law(n):\n    return n == n", "`n` needs an annotation"),
        ("peak", "@lean_law(uses=[law])\ndef law(n: int):\n    return n == n", "which is not a lemma above it"),
        ("peak", "@lean_law(pending='x')\ndef law(n: int):\n    return n == n", "may be given only"),
        ("peak", "lean_verified(equals=lambda xs: 0)(peak)", "no lemma for itself"),
    ],
)
def test_a_wrong_hint_is_explained(subjects, name, text, said):
    assert said in refusal(subjects[name], text)


@pytest.mark.parametrize(
    "text",
    [
        "ran()",
        "x = ran()",
        "class C(ran()): ...",
        "invariant = ran()",
        "invariant = [lambda total: True for _ in ran()]",
        "invariant = {ran(): lambda total: True}",
        "invariant = {**ran()}",
        "invariant = lambda total=ran(): True",
        "invariant = lambda total: ran()",
        "from builtins import ran\ninvariant = lambda total: ran()",
        "invariant = lambda total: [ran for ran in [1]] and ran()",
        "invariant = lambda total: down.__globals__['CALLS'].append(1)",
        "invariant = lambda total: '{0.__globals__}'.format(down)",
        "invariant = lambda total: unread()",
        "invariant = lambda lines: lines[0].mail()",
        "@ran()\ndef f(n: int): return True",
        "@lean_law(requires=ran())\ndef f(n: int): return True",
        "@lean_law(**ran())\ndef f(n: int): return True",
        "@lean_law(types={'n': 'ran()'})\ndef f(n): return True",
        "@lean_law\ndef f(n: ran()): return True",
        "@lean_law\ndef f(n: 'ran()'): return True",
        "@lean_law\ndef f(n: list[ran()]): return True",
        "@lean_law\ndef f(n: int) -> ran(): return True",
        "@lean_law\ndef f(n: int, *, k=ran()): return True",
        "@lean_law\ndef f(n: int, /, *rest: ran()): return True",
        "@lean_law\ndef f(n: int):\n    import builtins\n    return builtins.ran()",
        "lean_law(ran())(down)",
        "lean_law()(ran)",
    ],
)
def test_a_hint_can_run_nothing(subjects, monkeypatch, text):
    calls = []
    monkeypatch.setattr(builtins, "ran", lambda: calls.append(1), raising=False)
    assert (bool(refusal(subjects["bill"], text)), calls) == (True, [])


def test_a_hint_that_would_never_end_is_not_waited_for(subjects):
    endless = "def spin(n):\n    while True:\n        n += 1\n    return n\n"
    costly = "lambda best: spin(best) > 0, lambda best: 10**10**10 > best, lambda: len([0] * 10**12) > 0"
    assert "`best < 0` is false" in refusal(subjects["peak"], f"{endless}invariant = [{costly}, lambda best: best < 0]")


def test_hints_join_the_users_and_may_use_what_the_code_does(subjects):
    bill = subjects["bill"]
    text = """
@lean_law
def doubles(line: Line, others: dict[str, tuple[int, ...] | None]):
    return line.doubled() == STEP * line.price
invariant = {1: lambda total, lines, index: total == sum(line.doubled() for line in lines[:index])}
"""
    spec = hinted(bill, ProposedHints(text))
    assert (len(spec.hints_for("model", 1)), spec.hints[1:], spec.uses) == (2, bill.spec.hints, ("lemma1_doubles",))
    assert set(bill.spec.functions) < set(spec.functions)
    assert sorted(line.partition(" is")[0] for line in places(bill.spec)) == ["('down', 0)", "('spend', 1)", "1"]
