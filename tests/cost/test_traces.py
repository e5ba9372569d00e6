"""The traced model against Python, and the theorems about it against Lean."""

import ast
import hmac
import inspect
import random
import runpy
import secrets
from pathlib import Path
from types import SimpleNamespace

import pytest

from pytest_code2lean.checker import Chunk
from pytest_code2lean.emit.cost_statement import COUNTED, LEAKS, STEADY
from pytest_code2lean.gates.cost_model import cost_model
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.ir.printing import to_python
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling import leaks
from pytest_code2lean.search.cost import proofs
from pytest_code2lean.search.cost.flow import Flow

FILE = Path(__file__).with_name("cases.py")
SOURCE = FILE.read_text()
CASES = {"__name__": "cases", "__file__": str(FILE)}
exec(compile(SOURCE, FILE, "exec"), CASES)
STEADY_ONES, LEAKY_ONES = ([name for name in CASES if name.startswith(kind)] for kind in ("steady_", "leaky_"))
FORMULAS = {
    "steady_accumulate": "1 + (0 if len(tag) != len(guess) else 3 * len(tag))",
    "steady_digest": "len(guess) + len(tag)",
    "steady_public_branch": "1",
    "steady_helpers": "1 + len(key)",
    "steady_flags": "len(key)",
    "steady_xor": "min(len(pad), len(text))",
}


def model_of(name):
    subject = read_subject(Mark(CASES[name], "cases", str(FILE), 1), name).subject
    return cost_model(subject, subject.signature.names[:1])


def inputs_of(name, count):
    pick = random.Random(name)
    draw = {
        int: lambda: pick.randint(-3, 9),
        bool: lambda: pick.random() < 0.5,
        bytes: lambda: bytes(pick.choices([0, 1, 254], k=pick.choice([0, 2, 3, 3, 3]))),
        list[int]: lambda: [pick.randint(-2, 2) for _ in range(pick.randrange(6))],
        list[list[int]]: lambda: [[0] * pick.randrange(3) for _ in range(pick.randrange(3))],
    }
    parameters = inspect.signature(CASES[name]).parameters.values()
    return [tuple(draw[each.annotation]() for each in parameters) for _ in range(count)]


def failure(checker, model, claim, *chunks):
    return checker.check([*model.chunks, *chunks], claim.theorem, claim.statement).failure


class Counting(ast.NodeTransformer):
    """Has the real Python count its own tests, iterations and indexes."""

    @staticmethod
    def through(name, node):
        return ast.Call(ast.Name(name, ast.Load()), [node], [])

    def visit(self, node):
        if isinstance(node, ast.arg):
            return node
        self.generic_visit(node)
        match node:
            case ast.If() | ast.IfExp() | ast.While():
                node.test = self.through("step", node.test)
            case ast.For() | ast.comprehension():
                node.iter = self.through("steps", node.iter)
            case ast.Subscript():
                node.slice = self.through("step", node.slice)
            case ast.BoolOp():
                node.values[:-1] = [self.through("step", value) for value in node.values[:-1]]
            case ast.Compare(left, [first, second], [middle, right]):
                test = self.through("step", ast.Compare(left, [first], [middle]))
                return ast.BoolOp(ast.And(), [test, ast.Compare(middle, [second], [right])])
        return node


def steps_in_python(name, args):
    taken = []

    def step(value):
        taken.append(1)
        return value

    def digest(a, b):
        taken.append(len(b))
        return a == b

    scope = {"step": step, "steps": lambda items: map(step, items), "any": lambda items: any(map(step, items))}
    exec(COUNTING, scope)
    scope[hmac.__name__] = scope[secrets.__name__] = SimpleNamespace(compare_digest=digest)
    try:
        scope[name](*args)
    except (ValueError, ZeroDivisionError):
        taken.append(0)
    return sum(taken)


COUNTING = compile(ast.fix_missing_locations(Counting().visit(ast.parse(SOURCE))), FILE, "exec")


#: What these do inside the interpreter cannot be counted from Python.
UNCOUNTED = ("leaky_equality", "leaky_cache", "leaky_default", "leaky_insert", "leaky_tuples")
UNCOUNTED += ("leaky_whole_list", "leaky_member_of_a_list", "leaky_before_a_change")


@pytest.mark.parametrize("name", [name for name in STEADY_ONES + LEAKY_ONES if name not in UNCOUNTED])
def test_the_model_counts_the_steps_that_python_takes(name, checker):
    inputs = inputs_of(name, 100)
    runs = leaks.run(model_of(name), inputs, checker)
    assert [run.steps for run in runs] == [steps_in_python(name, args) for args in inputs]


@pytest.mark.parametrize("name", STEADY_ONES)
def test_a_steady_function_is_proved(name, checker):
    model = model_of(name)
    proof = proofs.steady_proof(model, Flow(model.traced, model.secret))
    assert failure(checker, model, STEADY, Chunk(proof, False)) is None
    assert (model.count and to_python(model.count.total)) == FORMULAS.get(name)
    assert not model.count or failure(checker, model, COUNTED, Chunk(proofs.counted_proof(model), False)) is None


@pytest.mark.parametrize("name", LEAKY_ONES)
def test_a_leak_is_shown_and_checked(name, checker):
    model = model_of(name)
    one, other = leaks.find_leak(model, inputs_of(name, 20), checker)
    assert one.args[1:] == other.args[1:]
    lines = [SOURCE.splitlines()[model.traced.sites[site].line - 1] for site in leaks.parting(one, other)]
    assert any(line.endswith("# parts") for line in lines)
    assert failure(checker, model, LEAKS, model.leak(one.args, other.args), Chunk(proofs.leak_proof(), False)) is None


@pytest.mark.parametrize("name", ["leaky_equality", "leaky_table", "leaky_division"])
def test_lean_refuses_the_theorem_of_a_leaky_function(name, checker):
    model = model_of(name)
    proof = proofs.steady_proof(model, Flow(model.traced, model.secret))
    assert failure(checker, model, STEADY, Chunk(proof, False)).stage == "compile"


def test_the_example_recovers_the_tag_from_the_leaky_comparison_alone(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "example_project" / "src")
    script = runpy.run_path(str(Path(__file__).parents[2] / "example_project" / "recover_tag.py"))
    assert script["recover"](script["quick_match"]) == script["TAG"]
    assert script["recover"](script["steady_match"]) != script["TAG"]
