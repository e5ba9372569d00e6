"""Do the operations on floats give CPython's results, bit for bit?

python benchmarks/float_values.py INPUTS [FOLDER_OF_CPYTHONS_TESTS]

Each gets edge values and seeded random ones. With the folder, they also get the numbers in CPython's own test data.
"""

import math
import random
import re
import struct
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from primitive_rows import Case, outcome, plain, rows

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker
from pytest_code2lean.emit import translate
from pytest_code2lean.ir import types
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import BOOL, FLOAT, INT, STR, FloatType, OptionalType, Type
from pytest_code2lean.library.formats import fixed_point
from pytest_code2lean.sampling.values import encode

_LARGEST = sys.float_info.max
#: The least int that rounds to infinity.
_TOO_LARGE = 2**1024 - 2**970
EDGES = [0.0, 0, 1, 1.0, 0.5, 1.5, 2.5, 0.1, 0.29, 2.675, 3, 100, 1e16, 1e22, 1e23, 5e-324, 1.5e-323, 2.0**-1022]
EDGES += [2.0**53, 2**53 + 1, 2**53 + 3, 2**63, 1 - 2**-53, 1 + 2**-52, 2.0**970, _LARGEST, math.inf, math.nan]
EDGES += [_TOO_LARGE, _TOO_LARGE - 1, 10**400]
EDGES += [-each for each in EDGES]
TEXTS = ["", ".", "1.", ".5", "-0", "+1e3", "1e", "e1", "1E-400", "1e400", "1e99999999999999999999", "0e999", "1e+-1"]
TEXTS += [" 1.5\n", "1 5", "\x1c1", "1\0", "1_0.0_1e1_0", "1__0", "_1", "1_", "1_.0", "- 1", "--1", "0x10", "1.2.3"]
TEXTS += ["inf", "-Infinity", "+NaN", "infinit", "nan1", "2.4703282292062327e-324", "2.4703282292062328e-324"]
TEXTS += ["9007199254740993", "9007199254740993.0000000001", "1.7976931348623158e308", "1.7976931348623159e308"]


def cases() -> list[Case]:
    own = [row for row in rows() if any(type_.contains(FloatType) for type_ in (*row.params, row.result))]
    return [*map(plain, own), *(plain(fixed_point(text)) for text in (".0f", ".2f", ".20f"))]


def _number(pick: random.Random, known: Sequence[float]) -> float:
    match pick.randrange(7):
        case 0 | 1:
            return pick.choice(known)
        case 2:
            return struct.unpack("d", pick.randbytes(8))[0]
        case 3:
            return pick.randint(-(10**5), 10**5) / pick.choice([2, 8, 100, 1000])
        case 4:
            return math.ldexp(pick.randint(-(2**53), 2**53), pick.choice([-1100, -1074, -53, -52, 0, 1, 5, 970]))
        case 5:
            return pick.randint(-(limit := 2 ** pick.choice([3, 54, 70])), limit)
    return pick.uniform(-10, 10)


def _draw(pick: random.Random, type_: Type, known: Sequence[float], texts: Sequence[str]):
    if type_ == FLOAT:
        return _number(pick, known)
    if type_ in (INT, BOOL):
        return pick.choice([0, 1, 2, 2, 3, 15, 17, 323, 324, 10**20]) if type_ == INT else pick.random() < 0.5
    if type_ == STR:
        return pick.choice([pick.choice(texts), repr(_number(pick, known)), "".join(pick.choices("019._e+- ", k=5))])
    if isinstance(type_, OptionalType):
        return pick.choice([None, _number(pick, known)])
    return [_number(pick, known) for _ in range(pick.randrange(7))]


def inputs(case: Case, count: int, known: Sequence[float], texts: Sequence[str]) -> list[tuple]:
    """`count` random ones. An operation on one value also gets each known one; on two, up to `count` pairs of edges."""
    pick, wanted = random.Random(str(case)), [arg.type for arg in case.args]
    found = [tuple(_draw(pick, type_, known, texts) for type_ in wanted) for _ in range(count)]
    if wanted in ([FLOAT], [STR]):
        found += [(each,) for each in (known if wanted == [FLOAT] else texts)]
    if wanted == [FLOAT, FLOAT]:
        found += pick.sample([(a, b) for a in EDGES for b in EDGES], min(count, len(EDGES) ** 2))
    return found


def compare(case: Case, checker: Checker, tried: Sequence[tuple]) -> tuple[int, list[str]]:
    """How many inputs are inside the model, and the differences on those."""
    function = ir.Function(MODEL, case.args, case.model.type, (ir.Return(case.model),))
    translation, given = translate(FunctionSpec((function,))), types.tuple_of(*(arg.type for arg in case.args))
    sent = [encode(values, given) for values in tried]
    evaluation = checker.evaluate(translation.model_chunks, translation.model_entry, sent, timeout=300)
    if evaluation.failure:
        return 0, [f"{case}: {evaluation.failure.message}"]
    pairs = [pair for pair in zip(tried, evaluation.outputs, strict=True) if pair[1] != NotModelled.__name__]
    wrong = (
        f"{case} on {values!a}: Python gives {expected}, and the model {found}"
        for values, found in pairs
        if (expected := outcome(case, values)) != found
    )
    return len(pairs), list(wrong)


def published(folder: Path) -> Iterator[str]:
    """The numerals in CPython's files of hard cases for parsing, formatting and `math`."""
    for name in ("floating_points.txt", "formatfloat_testcases.txt", "math_testcases.txt", "test_strtod.py"):
        for path in folder.rglob(name):
            yield from re.findall(r"(?<![\w.])-?\d+\.?\d*(?:[eE][-+]?\d+)?(?![\w.])", path.read_text("utf-8"))


if __name__ == "__main__":
    numerals = list(dict.fromkeys(published(Path(sys.argv[2])))) if sys.argv[2:] else []
    numbers, total, differences = [*EDGES, *map(float, numerals)], 0, []
    with Checker(jobs=1) as shared:
        for each in cases():
            inside, differing = compare(each, shared, inputs(each, int(sys.argv[1]), numbers, TEXTS + numerals))
            total, differences = total + inside, differences + differing
            print(*differing[:3], sep="\n", end="\n" * bool(differing), flush=True)
    print(f"{len(differences)} of {total} calls differ: {len(cases())} operations, {len(numerals)} published numerals")
    sys.exit(bool(differences))
