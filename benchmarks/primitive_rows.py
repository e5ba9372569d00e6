"""Does each operation of the table mean what it does in CPython, on edge values?

python benchmarks/primitive_rows.py [INPUTS]

The tests try each row. This also tries what is derived from the rows: each with an argument that may be None, a bool
or a view such as `frozenset`, and every shape of format.
"""

import functools
import itertools
import math
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker
from pytest_code2lean.emit import translate
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    STR,
    BytesType,
    DictType,
    IteratorType,
    ProductType,
    SetType,
    Type,
    TypeVariable,
)
from pytest_code2lean.library import ROWS, apply, family, unicode
from pytest_code2lean.library.containers import collection, items_of
from pytest_code2lean.library.decimals.arithmetic import MODES, TAKE_A_MODE
from pytest_code2lean.library.families import Atom
from pytest_code2lean.library.formats import formatting
from pytest_code2lean.library.matching import updated
from pytest_code2lean.library.table import KEY, ORDERED
from pytest_code2lean.sampling.objects import native
from pytest_code2lean.sampling.values import Misfit, conform, encode

SMALL = [0, 1, -1, 2, -2, 3, -3, -4, 4, 5, 6, 7, 8, 10, 16, 36, 37, 127, 128, 255, 256, -128, -129]
LARGE = [0xD800, 0x10FFFF, 0x110000, 2**31 - 1, 2**31, -(2**31) - 1, 2**63 - 1, -(2**63), 2**63, 2**64 + 5, -(10**25)]
FLOATS = [0.0, 1, -2.5, 0.1, -0.0, 0, 1.0, -3, 2**53 + 1, 1e308, 5e-324, math.inf, -math.inf, math.nan, 10**400, 0.5]
ALPHABETS = ["ab", "a, ", "01_-+ ", "0x1fB_o", "a \t\n\r\x1c\x85\xa0", "aAΣσς.'ǅßİ\u0301 ", "7²٣½一"]
WORDS = ["", "a", " ", "aa", "aba", "0", "-", "-0x_1F", "0b1", " +1_000\n", "1__0", "_1", "Ab Cd", "a\r\nb\n\n", "\0"]
WORDS += ["٠x1", "\x7f\x80\u07ff\u0800", "\ud7ff\ue000\uffff", "é中😀\U0010ffff", "\ud800", "\ud83d\ude00"]  # noqa: RUF001
#: After the valid ones: cut short, too long, a surrogate, and past the last code point.
DATA = [b"", b"a", b" ", b"aba", b"\0", b"\x7f", b"\x1c a\x0b", "é😀".encode(), b"\x80", b"\xff\xff", b"\xe4\xb8"]
DATA += [b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]
DECIMALS = [
    *map(
        Decimal,
        [
            "1",
            "1.00",
            "NaN",
            "0",
            "-0.00",
            "-2.5",
            "0.005",
            "0.01",
            "19.99",
            "-Infinity",
            "Infinity",
            "sNaN",
            "-NaN7",
            "1E+27",
            "3E-30",
        ],
    )
]
DECIMALS += [Decimal("9" * 28), Decimal("-0." + "9" * 28 + "5")]
VAST = [*map(Decimal, ["1E-1000026", "9.5E+999999", "-1E+1000000"])]
_VIEWS = {
    types.BytesType: [types.ByteArrayType],
    types.SetType: [types.FrozenSetType, types.AbstractSetType],
    types.ListType: [types.SequenceType, types.MutableSequenceType, types.IterableType],
    types.DictType: [types.CounterType, types.MappingType, types.MutableMappingType],
}
_ITERABLES = [types.vtuple_of(INT), types.set_of(INT), types.dict_of(INT, INT), types.BYTES, STR]


@dataclass(frozen=True)
class Case:
    """A model of one operation, and the row whose spelling CPython runs."""

    row: Row
    args: tuple[ir.Expr, ...]
    model: ir.Expr

    def __str__(self) -> str:
        shown = (repr(arg.value) if isinstance(arg, ir.Const) else f"<{arg.type}>" for arg in self.args)
        return "after " * self.row.is_update + self.row.op.python.format(*shown)


def is_costly(row: Row) -> bool:
    """Whether its cost grows with the value of an argument."""
    has_places = row.op.target is round and len(row.params) > 1
    return (
        bool(row.sized_by) or has_places or row.op.target is range or row.op in (ops.POWER, ops.POW, ops.RANGE_LENGTH)
    )


def concrete(type_: Type) -> Type:
    if isinstance(type_, TypeVariable):
        return {KEY: STR, ORDERED: types.tuple_of(INT, STR)}.get(type_, INT)
    return replace(type_, args=tuple(map(concrete, type_.args)))


def _as_list(type_: Type) -> Type:
    return types.list_of(type_.item) if isinstance(type_, IteratorType) else type_


def _arguments(row: Row) -> tuple[ir.Expr, ...]:
    fixed = {at: [v for v in (2, 3, 16, -2, 7) if v in allowed][-1:] or [*allowed][:1] for at, allowed in row.literals}
    wanted = [_as_list(concrete(param)) for param in row.params]
    return tuple(ir.Const(fixed[at][0], t) if at in fixed else ir.Var(f"a{at}", t) for at, t in enumerate(wanted))


def plain(row: Row, args: tuple[ir.Expr, ...] | None = None) -> Case:
    args = args or _arguments(row)
    return Case(row, args, ir.Prim(row, args, _as_list(concrete(row.result))))


def rows() -> list[Row]:
    return [each for spelt in ROWS.values() for row in spelt for each in (row, row.update) if each]


def literal_bounds() -> Iterator[Case]:
    """The rows that take a literal, with others than the usual one."""
    for row in rows():
        for at, allowed in row.literals:
            others = [v for v in (0, 1, 2, 8, 10, 36, 128, 2**64 - 1, -1, -(2**64)) if v in allowed]
            for value in others if row.params[at] == INT else allowed:
                args = list(_arguments(row))
                args[at] = ir.Const(value, row.params[at])
                yield plain(row, tuple(args))


def with_none() -> Iterator[Case]:
    return _derived(lambda param, type_: [types.optional(type_)])


def with_other_types() -> Iterator[Case]:
    def others(param: Type, type_: Type) -> list[Type]:
        views = [view(type_.args) for view in _VIEWS.get(type(type_), ())]
        return views + [BOOL] * (type_ == INT) + _ITERABLES * (isinstance(param, IteratorType))

    # `isinstance` of a bool is settled by its type, before the table is asked.
    return (case for case in _derived(others) if case.row.op is not ops.IS_BOOL)


def _derived(others) -> Iterator[Case]:
    """What the table gives for each row's arguments, with one of them, or all, of another type."""
    seen = set()
    for row in (row for spelt in ROWS.values() for row in spelt):
        usual = _arguments(row)
        options = [
            [replace(arg, type=t) for t in others(param, arg.type)] if isinstance(arg, ir.Var) else []
            for param, arg in zip(row.params, usual, strict=True)
        ]
        single = [(*usual[:at], arg, *usual[at + 1 :]) for at, each in enumerate(options) for arg in each]
        for args in [*single, tuple((each or [arg])[0] for each, arg in zip(options, usual, strict=True))]:
            if args == usual or (row.op, args) in seen:
                continue
            seen.add((row.op, args))
            try:
                call = apply(row.op, *args)
            except Refusal:
                continue
            # The order of a set never reaches a result.
            if isinstance(call, ir.Prim) and not (isinstance(call.type, types.UnorderedType)):
                yield Case(call.row, args, replace(call, type=_as_list(call.type)))
                # Lowering refuses a change in place of what may be a frozenset.
                if call.row.update and not isinstance(args[0].type, types.AbstractSetType):
                    yield Case(call.row.update, args, updated(call))


def formats() -> Iterator[Case]:
    """Each combination of a format's parts that has a model."""
    parts = [["", "<", "*^", "0>", "=", "é="], ["", "+", " ", "-"], ["", "#"], ["", "0"], ["", "7", "%d"]]
    parts += [["", ",", "_"], ["", ".0", ".2"], ["", "d", "b", "o", "x", "X", "s"]]
    for type_, pieces in itertools.product((INT, STR), itertools.product(*parts)):
        try:
            yield plain(formatting(type_, "".join(pieces)))
        except Refusal:
            continue


def edges(type_: Type, numbers: list[int]) -> list:
    match type_:
        case types.IntType():
            return numbers
        case types.BoolType():
            return [False, True]
        case types.FloatType():
            return FLOATS
        case types.StrType():
            return [word for word in WORDS if all(map(unicode.agrees, word))]
        case types.BytesType():
            return DATA
        case types.OptionalType():
            return [None, *edges(type_.item, numbers)]
        case types.NoneType():
            return [None]
        case types.DecimalType():
            return DECIMALS + VAST * (numbers != SMALL)
    if isinstance(family(type_), Atom):
        return _built(type_, (*numbers[:8], *numbers[-3:]))
    parts = [edges(arg, numbers) for arg in type_.args]
    if isinstance(type_, ProductType):
        return list(itertools.product(*(each[:2] for each in parts)))
    items = list(zip(parts[0], itertools.cycle(parts[1]))) if isinstance(type_, DictType) else parts[0]
    shapes = [[], [0], [1], [0, 0], [1, 0], [0, 1, 0], [2, -1, 1, -2, 0]]
    made = collection(type_).collect
    return [made(items[at % len(items)] for at in shape) for shape in shapes]


@functools.cache
def _built(type_: Type, numbers: tuple[int, ...]) -> list:
    pairs, atoms = itertools.product(numbers, repeat=2), family(type_)
    return list(dict.fromkeys(atoms.built(functools.partial(next, itertools.cycle(pair))) for pair in pairs))


def draw(pick: random.Random, type_: Type, numbers: list[int], alphabet: str):
    def inner(at):
        return draw(pick, type_.args[at], numbers[:7] if pick.random() < 0.8 else numbers, alphabet[:2])

    length = range(pick.choice([0, 1, 1, 2, 3, 6]))
    match type_:
        case types.StrType() if pick.random() < 0.9:
            return "".join(pick.choice(alphabet) for _ in length)
        case types.BytesType():
            text = draw(pick, STR, numbers, alphabet).encode(errors="surrogatepass")
            odd = bytes(pick.choice([0, 128, 192, 237, 244, 255]) for _ in length)
            return text if pick.random() < 0.8 else text[1:] + odd
        case types.OptionalType():
            return None if pick.random() < 0.3 else draw(pick, type_.item, numbers, alphabet)
        case types.ProductType():
            return tuple(map(inner, range(len(type_.args))))
        case types.DictType():
            return {inner(0): inner(1) for _ in length}
        case types.ListType() | types.VarTupleType() | types.SetType():
            return collection(type_).collect(inner(0) for _ in length)
    return pick.choice(edges(type_, numbers))


def inputs_of(case: Case, count: int) -> list[tuple]:
    """Every combination of edge values, or `count` of them that leave no value out; and `count` random inputs."""
    pick = random.Random(str(case))
    numbers = SMALL if is_costly(case.row) else SMALL + LARGE
    columns = [[arg.value] if isinstance(arg, ir.Const) else edges(arg.type, numbers) for arg in case.args]
    if case.row.op in TAKE_A_MODE:
        columns[-1] = [mode or "no mode" for mode in MODES]
    if math.prod(map(len, columns)) <= count:
        inputs = list(itertools.product(*columns))
    else:
        inputs = list(zip(*(pick.sample(each * count, count * len(each))[:count] for each in columns), strict=True))
        inputs += [tuple(each[k % len(each)] for each in columns) for k in range(max(map(len, columns)))]
    for _ in range(count):
        alphabet = "".join(filter(unicode.agrees, pick.choice(ALPHABETS)))
        inputs.append(
            tuple(a.value if isinstance(a, ir.Const) else draw(pick, a.type, numbers, alphabet) for a in case.args)
        )
    return list({ascii(values): values for values in inputs}.values())


def outcome(case: Case, values: tuple):
    given = [native(value, arg.type) for value, arg in zip(values, case.args, strict=True)]
    try:
        value = case.row.run(*given)
    except Exception as error:
        return type(error).__name__
    # Only a set's own order is given to be the model's.
    value = items_of(set(value)) if case.row.op is ops.ITER and isinstance(case.args[0].type, SetType) else value
    returns = case.model.type
    if isinstance(returns, BytesType | SetType) and type(value) not in family(returns).classes:
        return f"a {type(value).__name__}"
    try:
        return [encode(conform(value, returns), returns)]
    except Misfit:
        return f"a {type(value).__name__}"


def _is_past_a_limit(values: tuple, expected) -> bool:
    """A size past a machine word is one of the interpreter's limits."""
    huge = any(type(value) is int and not -sys.maxsize - 1 <= value <= sys.maxsize for value in values)
    return huge and expected in ("OverflowError", "IndexError")


def differences(case: Case, checker: Checker, count: int) -> list[str]:
    variables = tuple(ir.Var(f"a{at}", arg.type) for at, arg in enumerate(case.args))
    function = ir.Function(MODEL, variables, case.model.type, (ir.Return(case.model),))
    translation, inputs = translate(FunctionSpec((function,))), inputs_of(case, count)
    sent = [encode(values, types.tuple_of(*(var.type for var in variables))) for values in inputs]
    evaluation = checker.evaluate(translation.model_chunks, translation.model_entry, sent)
    if evaluation.failure:
        return [f"{case}: {evaluation.failure.message}"]
    compared = [
        (values, outcome(case, values), found)
        for values, found in zip(inputs, evaluation.outputs, strict=True)
        if found != NotModelled.__name__
    ]
    if len(compared) < len(inputs) / 10:
        return [f"{case}: only {len(compared)} of {len(inputs)} inputs are inside the model"]
    return [
        f"{case} on {values!a}: Python gives {expected}, and the model {found}"
        for values, expected, found in compared
        if expected != found and not _is_past_a_limit(values, expected)
    ][:3]


if __name__ == "__main__":
    size, failed = int(sys.argv[1]) if sys.argv[1:] else 1500, False
    groups = {
        "with None": (with_none(), size // 5),
        "with other types": (with_other_types(), size // 10),
        "with other literals": (literal_bounds(), size // 5),
        "rows": (map(plain, rows()), size),
        "formats": (formats(), size // 50),
    }
    with Checker(jobs=1) as shared:
        for title, (cases, each) in groups.items():
            found = [differences(case, shared, each) for case in cases]
            print(*itertools.chain(*found), sep="\n", end="\n" * any(found))
            print(f"{title}: {sum(map(bool, found))} of {len(found)} differ", flush=True)
            failed = failed or any(found)
    sys.exit(failed)
