"""Every row of the table against CPython, on edge values and on seeded inputs that are made from its own types.

`benchmarks/primitive_rows.py` tries more inputs, and everything that is derived from the rows.
"""

import sys

import pytest
from primitive_rows import differences, inputs_of, outcome, plain, rows, with_none

from pytest_code2lean import ir
from pytest_code2lean.emit import translate
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import INT, STR, OptionalType
from pytest_code2lean.library import ROWS, unicode
from pytest_code2lean.library.formats import formatting
from pytest_code2lean.sampling.values import encode

INPUTS = 200
FORMATS = ["d", "05", "+08b", "#06x", "#X", " o", ",", "_b", "*^7", "<4", "=+6", ">9,d", "<05", "0%dd", "%d"]
EVERY = [*rows(), *(formatting(INT, text) for text in FORMATS)]
EVERY += [formatting(STR, text) for text in ("5", ">4", "-^6.2s", "03", ".1")]


@pytest.mark.parametrize("row", EVERY, ids=repr)
def test_a_row_means_what_python_does(row, checker):
    assert differences(plain(row), checker, INPUTS) == []


def test_none_is_taken_or_rejected_as_python_does(checker):
    """For each operation, one of the cases with the most arguments that may be None."""
    cases = sorted(with_none(), key=lambda case: sum(isinstance(arg.type, OptionalType) for arg in case.args))
    chosen = {(case.row.op, case.row.is_update): case for case in cases}
    assert [each for case in chosen.values() for each in differences(case, checker, 30)] == []


def test_the_inputs_reach_every_outcome_of_every_row():
    """A row that is added is tried too. This fails if its inputs would leave a result or an exception untried."""
    untried = {}
    for case in map(plain, EVERY):
        outcomes = [outcome(case, values) for values in inputs_of(case, INPUTS)]
        reached = {each if isinstance(each, str) else "a result" for each in outcomes}
        declared = {error.__name__ for error, _ in case.row.raises if error is not NotModelled}
        if missing := {"a result", *declared} - reached:
            untried[str(case)] = missing
    assert untried == {}


def test_the_unicode_table_is_pythons_own_where_the_versions_match():
    differing = [code for code in [*range(0x2200), *range(0x2200, sys.maxunicode, 97)] if not unicode.agrees(chr(code))]
    assert bool(differing) == bool(unicode.limit())
    assert len(differing) < 300


def test_every_kind_of_character_is_looked_up_as_python_does(checker):
    letters = [
        c for c in map(chr, [*range(0x180), *range(0x180, 0x600, 7), *range(0x600, 0x1F200, 331)]) if unicode.agrees(c)
    ]
    for row, *_ in (
        ROWS[ops.method(name, 0)] for name in ("title", "swapcase", "casefold", "isalnum", "isdigit", "istitle")
    ):
        body = (ir.Return(ir.Prim(row, (text := ir.Var("text", STR),), row.result)),)
        translation = translate(FunctionSpec((ir.Function(MODEL, (text,), row.result, body),)))
        found = checker.evaluate(
            translation.model_chunks, translation.model_entry, [encode(c, STR) for c in letters]
        ).outputs
        assert list(found) == [[encode(row.run(c), row.result)] for c in letters]
