"""Lowering, and each pass after it, gives a well-formed intermediate form."""

import inspect
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_code2lean import ir
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import BOOL, INT
from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.passes.branch_numbers import Numbering
from pytest_code2lean.passes.branch_traps import trapped
from pytest_code2lean.passes.cost.tracing import trace
from pytest_code2lean.passes.validation import faults

TESTS = Path(__file__).parents[1]
FILES = [*sorted(TESTS.glob("translate/exact_*.py")), *sorted(TESTS.glob("gates/cases/*.py"))]


def specs_in(path):
    count = len(MARKS)
    functions = [value for value in runpy.run_path(str(path)).values() if inspect.isfunction(value)]
    marks = MARKS[count:] or [Mark(f, "x", str(path), 1) for f in functions if f.__code__.co_filename == str(path)]
    del MARKS[count:]
    subjects = (read_subject(mark, mark.function.__name__).subject for mark in marks)
    return [subject.spec for subject in subjects if subject and subject.spec]


def outputs(spec):
    yield "lowering", spec.functions
    numbering = Numbering(spec)
    yield "numbering", numbering.spec.functions
    if with_traps := trapped(spec, numbering, range(len(numbering.branches))[::-3]):
        yield "traps", with_traps.functions
    try:
        yield "tracing", (*spec.functions, *trace(spec).functions.values())
    except Refusal:
        return


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_pass_keeps_the_form_valid(path):
    specs = specs_in(path)
    assert specs
    found = [(spec.model.line, name, each) for spec in specs for name, made in outputs(spec) for each in faults(made)]
    assert found == []


N, FLAG, OTHER = ir.Var("n", INT), ir.Var("flag", BOOL), ir.Var("other", INT)
BROKEN = {
    "falls off": (ir.Evaluate(N),),
    "a bool is returned": (ir.Return(FLAG),),
    "`other` may be unassigned": (ir.If(FLAG, (ir.Assign(OTHER, N),), (), ()), ir.Return(OTHER)),
    "a int is tested": (ir.If(N, (), (), ()), ir.Return(N)),
    "given another type": (ir.Assign(OTHER, FLAG), ir.Return(N)),
    "a Cond": (ir.Return(ir.Cond(FLAG, N, FLAG, INT)),),
    "a Call": (ir.Return(ir.Call("f", (N,), INT)),),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_fault_is_found(fault):
    function = ir.Function("f", (N, FLAG), INT, (ir.Return(N),))
    assert faults([function]) == []
    (found,) = faults([replace(function, body=BROKEN[fault])])
    assert fault in found
