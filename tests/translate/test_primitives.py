"""Every row of the table against CPython, on seeded inputs that are made from the row's own types."""

import random
import sys
from dataclasses import replace

import pytest

from pytest_code2lean.primitives import ROWS, NotModelled, unicode
from pytest_code2lean.primitives.formats import formatting
from pytest_code2lean.primitives.table import KEY, ORDERED
from pytest_code2lean.sampling.objects import native
from pytest_code2lean.sampling.values import conform, erased, items_of
from pytest_code2lean.source import ir, types
from pytest_code2lean.source.spec import MODEL, FunctionSpec
from pytest_code2lean.source.types import INT, STR
from pytest_code2lean.translate import translate
from pytest_code2lean.translate.wire import encode

INPUTS = 300
NUMBERS = [*range(-4, 9), 10, 16, 36, 37, 127, 128, 255, 256, -128, -129, 0x10FFFF, 0x110000]
LARGE = [2**31, 2**63, -(2**63) - 1, 2**64 + 5, -(10**25), 10**30 + 7]
#: The cost of these grows with the value of an argument.
COSTLY = (
    "**",
    "pow(",
    "<<",
    "*",
    "range",
    "factorial",
    "comb",
    "perm",
    "bytes(",
    "bytearray(",
    "just",
    "center",
    "zfill",
    "%d",
)
ALPHABETS = ["ab", "a, ", "01_-+ ", "0x1fB_o", "a \t\n\r\x1c\x85\xa0", "aAΣσς.'ǅßİ\u0301 ", "7²٣½一"]
WORDS = ["", "0", "-0x_1F", "0b1", " +1_000\n", "1__0", "_1", "٠x1", "Ab Cd", "é中😀", "\ud800", "a\r\nb\n\n"]  # noqa: RUF001
FORMATS = ["d", "05", "+08b", "#06x", "#X", " o", ",", "_b", "*^7", "<4", "=+6", ">9,d", "<05", "0%dd", "%d"]
EVERY = [each for rows in ROWS.values() for row in rows for each in (row, row.update) if each]
EVERY += [formatting(INT, text) for text in FORMATS] + [
    formatting(STR, text) for text in ("5", ">4", "-^6.2s", "03", ".1")
]


def concrete(type_):
    if type_.kind == "variable":
        return {KEY: STR, ORDERED: types.tuple_of(INT, STR)}.get(type_, INT)
    return replace(type_, args=tuple(map(concrete, type_.args)))


def draw(pick, type_, numbers, alphabet):
    def inner(at):
        return draw(pick, type_.args[at], numbers[:7] if pick.random() < 0.8 else numbers, alphabet[:2])

    length = range(pick.choice([0, 1, 1, 2, 3, 6]))
    match type_.kind:
        case "int":
            return pick.choice(numbers)
        case "bool":
            return pick.random() < 0.5
        case "str":
            return pick.choice(WORDS) if pick.random() < 0.1 else "".join(pick.choice(alphabet) for _ in length)
        case "bytes":
            text = draw(pick, STR, numbers, alphabet).encode(errors="surrogatepass")
            return (
                text
                if pick.random() < 0.8
                else text[1:] + bytes(pick.choice([0, 128, 192, 237, 244, 255]) for _ in length)
            )
        case "optional":
            return None if pick.random() < 0.3 else inner(0)
        case "tuple":
            return tuple(map(inner, range(len(type_.args))))
        case "dict":
            return {inner(0): inner(1) for _ in length}
        case "list" | "iterator" | "vtuple" | "set":
            return {"vtuple": tuple, "set": set}.get(type_.kind, list)(inner(0) for _ in length)
    return None


def as_list(type_):
    return types.list_of(type_.item) if type_.kind == "iterator" else type_


def outcome(row, values, wanted, returns):
    try:
        value = row.run(*map(native, values, wanted))
    except Exception as error:
        return type(error).__name__
    # Only a set's own order is given to be the model's.
    value = items_of(set(value)) if row.python == "iter({0})" and wanted[0].kind == "set" else value
    return [encode(conform(value, returns), returns)] if not isinstance(value, float) else "a float"


@pytest.mark.parametrize("row", EVERY, ids=repr)
def test_a_row_means_what_python_does(row, checker):
    pick, wanted, returns = (
        random.Random(repr(row)),
        [as_list(concrete(p)) for p in row.params],
        as_list(concrete(row.result)),
    )
    fixed = {at: [v for v in (2, 3, 16, -2, 7) if v in allowed][-1:] or [*allowed][:1] for at, allowed in row.literals}
    variables = [ir.Var(f"a{at}", type_) for at, type_ in enumerate(wanted)]
    args = tuple(ir.Const(fixed[at][0], var.type) if at in fixed else var for at, var in enumerate(variables))
    body = (ir.Return(ir.Prim(row, args, returns)),)
    translation = translate(FunctionSpec((ir.Function(MODEL, tuple(variables), returns, body),)))
    numbers = NUMBERS[:-2] if any(word in row.python for word in COSTLY) else NUMBERS + LARGE
    inputs = []
    for _ in range(INPUTS):
        alphabet = "".join(filter(unicode.agrees, pick.choice(ALPHABETS)))
        inputs.append(
            tuple(fixed[at][0] if at in fixed else draw(pick, t, numbers, alphabet) for at, t in enumerate(wanted))
        )
    sent = [encode(values, erased(types.tuple_of(*wanted))) for values in inputs]
    evaluation = checker.evaluate(translation.chunks[:1], translation.model_entry, sent)
    assert evaluation.failure is None
    expected = [outcome(row, values, wanted, returns) for values in inputs]
    compared = [
        each for each in zip(inputs, expected, evaluation.outputs, strict=True) if each[2] != NotModelled.__name__
    ]
    # An integer past a machine word is one of the interpreter's limits.
    assert [each for each in compared if each[1] != each[2] and not is_past_a_limit(*each[:2])][:3] == []
    assert len(compared) >= INPUTS // 10


def is_past_a_limit(values, expected):
    return expected in ("OverflowError", "IndexError") and any(
        type(value) is int and abs(value) > sys.maxsize for value in values
    )


def test_the_unicode_table_is_pythons_own_where_the_versions_match():
    differing = [code for code in [*range(0x2200), *range(0x2200, sys.maxunicode, 97)] if not unicode.agrees(chr(code))]
    assert bool(differing) == bool(unicode.limit())
    assert len(differing) < 300


def test_every_kind_of_character_is_looked_up_as_python_does(checker):
    letters = [
        c for c in map(chr, [*range(0x180), *range(0x180, 0x600, 7), *range(0x600, 0x1F200, 331)]) if unicode.agrees(c)
    ]
    for row, *_ in (
        ROWS[f"{{0}}.{name}()"] for name in ("title", "swapcase", "casefold", "isalnum", "isdigit", "istitle")
    ):
        body = (ir.Return(ir.Prim(row, (text := ir.Var("text", STR),), row.result)),)
        translation = translate(FunctionSpec((ir.Function(MODEL, (text,), row.result, body),)))
        found = checker.evaluate(
            translation.chunks[:1], translation.model_entry, [encode(c, STR) for c in letters]
        ).outputs
        assert list(found) == [[encode(row.run(c), row.result)] for c in letters]
