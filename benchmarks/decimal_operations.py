"""Does the model of `Decimal` give what CPython does, digit for digit, on random operands and on public test data?

python benchmarks/decimal_operations.py INPUTS [FOLDER_OF_DECTEST_FILES]

The folder is `test/decimaltestdata` in CPython's library. Its cases are for many contexts, and the model has one. So
each case's operands are compared with CPython in the default context, and with the file's own result too wherever
that does not depend on the context.
"""

import decimal
import random
import shlex
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from primitive_rows import DECIMALS, VAST, Case, outcome, plain, rows

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker
from pytest_code2lean.emit import translate
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import DECIMAL, INT, STR
from pytest_code2lean.library import apply
from pytest_code2lean.library.decimals import arithmetic, text
from pytest_code2lean.library.decimals.values import is_in_range, number, parts
from pytest_code2lean.sampling.values import encode

MODES = [mode for mode in arithmetic.MODES if mode]
_ROUNDING = ("quantize", "tointegral")
#: By its name in the files: the operation, and the types of its operands.
_OPERATIONS = {
    **{
        name: (op, [DECIMAL] * 2) for name, op in (("add", ops.ADD), ("subtract", ops.SUBTRACT), ("divide", ops.DIVIDE))
    },
    "multiply": (ops.MULTIPLY, [DECIMAL] * 2),
    "divideint": (ops.FLOOR_DIVIDE, [DECIMAL] * 2),
    "remainder": (ops.MODULO, [DECIMAL] * 2),
    "compare": (ops.LESS, [DECIMAL] * 2),
    "copysign": (ops.method("copy_sign", 1), [DECIMAL] * 2),
    "quantize": (arithmetic.QUANTIZE, [DECIMAL, DECIMAL, STR]),
    "tointegral": (ops.method("to_integral_value", 1), [DECIMAL, STR]),
    "power": (ops.POWER, [DECIMAL, INT]),
    "scaleb": (ops.method("scaleb", 1), [DECIMAL, INT]),
    **{name: (op, [DECIMAL]) for name, op in (("abs", ops.ABS), ("minus", ops.NEGATE), ("plus", ops.PLUS))},
    "reduce": (ops.method("normalize", 0), [DECIMAL]),
    "copyabs": (ops.method("copy_abs", 0), [DECIMAL]),
    "copynegate": (ops.method("copy_negate", 0), [DECIMAL]),
    "tosci": (arithmetic.TO_DECIMAL, [STR]),
    "apply": (ops.STR, [DECIMAL]),
}


def cases() -> list[Case]:
    """Every row that takes or gives a `Decimal`."""
    listed = [row for row in rows() if any(each.contains(types.DecimalType) for each in (*row.params, row.result))]
    return [*map(plain, [*listed, *map(text.formatting, (".0f", ".2f", ",.3f"))])]


def amount(pick: random.Random, *, vast: bool) -> Decimal:
    """Ties, carries and lengths near the context's precision come often."""
    if pick.random() < 0.12:
        return pick.choice(DECIMALS + VAST * vast)
    length = pick.choice([1, 1, 2, 3, 5, 14, 26, 27, 28, 28, 29, 30, 45])
    digits = "".join(pick.choices(pick.choice(["0123456789", "0123456789", "9", "09", "0000001"]), k=length))
    units = int(digits[:-1] + pick.choice([digits[-1], "5", "0"])) * pick.choice([1, 1, -1])
    far = [999_999 - length, 999_972, -999_999, -1_000_000, 500_000, -500_000] * vast
    exponent = pick.choice(
        [0, 0, -2, -2, -2, -length, -length, 28 - length, -28, 30, -60, *far[: 6 * (pick.random() < 0.3)]]
    )
    return number(units, max(exponent + pick.choice([0, 0, 0, 1, -1, -3]), -1_000_026))


def _operand(pick: random.Random, case: Case, type_: types.Type):
    if type_ == DECIMAL:
        return amount(pick, vast=not case.row.sized_by)
    if type_ == STR and case.row.op in arithmetic.TAKE_A_MODE:
        return pick.choice([*MODES * 5, "round_up"])
    if type_ == STR:
        letters = [*str(amount(pick, vast=True))]
        for _ in range(pick.choice([0, 0, 1, 1, 2])):
            letters.insert(pick.randint(0, len(letters)), pick.choice(" _.eE+-0\n\x1f\0a"))
        return "".join(letters)
    if isinstance(type_, types.ListType):
        return [_operand(pick, case, type_.item) for _ in range(pick.randint(0, 4))]
    if isinstance(type_, types.OptionalType):
        return pick.choice([None, _operand(pick, case, type_.item)])
    if type_.is_tuple:
        return tuple(_operand(pick, case, each) for each in type_.args)
    return pick.random() < 0.5 if type_ == types.BOOL else pick.choice([0, 1, 2, 2, 3, -1, -2, 12, 27, 360, 2_000_055])


def random_inputs(case: Case, count: int) -> list[tuple]:
    pick = random.Random(str(case))
    return [tuple(_operand(pick, case, arg.type) for arg in case.args) for _ in range(count)]


def answers(case: Case, inputs: Sequence[tuple], checker: Checker) -> Sequence:
    function = ir.Function(MODEL, case.args, case.model.type, (ir.Return(case.model),))
    translation, whole = translate(FunctionSpec((function,))), types.tuple_of(*(arg.type for arg in case.args))
    found = checker.evaluate(
        translation.model_chunks, translation.model_entry, [encode(each, whole) for each in inputs]
    )
    assert not found.failure, f"{case}: {found.failure.message}"
    return found.outputs


def compare(case: Case, inputs: Sequence[tuple], found: Sequence) -> tuple[int, list[str]]:
    """How many inputs were inside the model, and each difference from CPython."""
    inside = [(values, answer) for values, answer in zip(inputs, found, strict=True) if answer != "NotModelled"]
    return len(inside), [
        f"{case} on {values}: Python gives {expected}, and the model {answer}"
        for values, answer in inside
        if (expected := outcome(case, values)) != answer
    ]


def _read(folder: Path) -> Iterator[tuple[str, list[str], str, str, list[str]]]:
    """Each case's operation, operands, rounding mode, result and conditions."""
    for path in sorted(folder.glob("*.decTest")):
        mode = decimal.ROUND_HALF_EVEN
        for line in path.read_text(encoding="latin-1").splitlines():
            before, arrow, after = line.partition("--")[0].partition("->")
            if before.lower().startswith("rounding:"):
                mode = f"ROUND_{before.split()[1].upper()}"
            elif arrow and "#" not in line and before.split()[1].lower() in _OPERATIONS:
                (_, name, *operands), (result, *conditions) = shlex.split(before), shlex.split(after)
                yield name.lower(), operands, mode, result, conditions


def _typed(written: Sequence[str], wanted: Sequence[types.Type]) -> tuple | None:
    """None if an operand is of no type that the operation takes."""
    if len(written) != len(wanted):
        return None
    try:
        values = tuple({DECIMAL: Decimal, INT: int, STR: str}[t](each) for t, each in zip(wanted, written, strict=True))
    except (ValueError, ArithmeticError):
        return None
    return values if all(is_in_range(each) for each in values if isinstance(each, Decimal)) else None


def _in_any_context(name: str, operands: tuple, mode: str, result: str, conditions: Sequence[str]) -> Decimal | None:
    """The file's result, if nothing was rounded or signalled, and the default context holds it."""
    if name in ("compare", "apply") or (conditions and name not in _ROUNDING):
        return None
    value, is_long = Decimal(result), any(parts(each)[2] >= 10**28 for each in operands if isinstance(each, Decimal))
    # Rounding to the floor changes the sign of a zero, and some files keep exponents lower than they need be.
    if is_long or (mode == decimal.ROUND_FLOOR and value.is_zero()) or (name == "reduce" and value.adjusted() > 90):
        return None
    return value if value.is_finite() and parts(value)[2] < 10**28 and abs(value.adjusted()) < 999_999 else None


def against_files(folder: Path, checker: Checker) -> tuple[Counter, list[str]]:
    totals, differences, by_name = Counter(), [], defaultdict(list)
    for name, operands, mode, result, conditions in _read(folder):
        totals["read"] += 1
        if values := _typed([*operands, *[mode] * (name in _ROUNDING)], _OPERATIONS[name][1]):
            by_name[name].append((values, _in_any_context(name, values, mode, result, conditions)))
    for name, listed in by_name.items():
        op, wanted = _OPERATIONS[name]
        call = apply(op, *(ir.Var(f"a{at}", type_) for at, type_ in enumerate(wanted)))
        inputs = [values for values, _ in listed]
        found = answers(case := Case(call.row, call.args, call), inputs, checker)
        count, wrong = compare(case, inputs, found)
        stated = [(v, r, a) for (v, r), a in zip(listed, found, strict=True) if r is not None and a != "NotModelled"]
        wrong += [
            f"{case} on {v}: the file has {r}, and the model {a}" for v, r, a in stated if a != [encode(r, DECIMAL)]
        ]
        totals.update({"compared with CPython": count, "compared with the file": len(stated)})
        differences += wrong
    return totals, differences


if __name__ == "__main__":
    with Checker(jobs=1) as shared:
        counts, messages = against_files(Path(sys.argv[2]), shared) if sys.argv[2:] else (Counter(), [])
        for each in cases() if int(sys.argv[1]) else ():
            drawn = random_inputs(each, int(sys.argv[1]))
            compared, differing = compare(each, drawn, answers(each, drawn, shared))
            counts["random"] += compared
            messages += differing[:3]
    print(*messages, f"{dict(counts)}: {len(messages)} differ", sep="\n")
    sys.exit(bool(messages))
