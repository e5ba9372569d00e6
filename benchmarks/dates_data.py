"""Do the models of dates agree with CPython on the values in its own tests, and on every day of 400 years?

python benchmarks/dates_data.py PATH_TO_CPYTHONS_TEST_FOLDER

Each call of a constructor on integer literals in `datetimetester.py` and `test_calendar.py` is an input of that
constructor's row, also where the test expects an error. The values that they make are the operands of all other rows.
"""

import ast
import contextlib
import datetime as dt
import itertools
import math
import random
import sys
from collections import defaultdict
from pathlib import Path

from primitive_rows import SMALL, outcome, plain, rows

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker
from pytest_code2lean.emit import translate
from pytest_code2lean.ir import types
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import ROWS
from pytest_code2lean.library.dates import fields
from pytest_code2lean.library.dates.values import DATE, DATETIME, TIME, TIMEDELTA, TIMEZONE
from pytest_code2lean.library.dates.zones import ZONE, ZONED
from pytest_code2lean.sampling.values import encode

EACH_ROW, BATCH = 1500, 20_000
#: The Gregorian calendar repeats after so many days.
CYCLE = 146_097
_CLASSES = {"date": dt.date, "datetime": dt.datetime, "time": dt.time, "timedelta": dt.timedelta}
_TYPES = {dt.date: DATE, dt.datetime: DATETIME, dt.time: TIME, dt.timedelta: TIMEDELTA}


def literal_calls(folder: Path):
    """The arguments of each call that has only integers. The tests call a class by many names, such as `theclass`."""
    for file in ("datetimetester.py", "test_calendar.py"):
        for node in ast.walk(ast.parse((folder / file).read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                function, given = node.func, node.args
                if getattr(function, "attr", "") == "assertRaises" and given[1:]:
                    function, given = given[1], given[2:]
                with contextlib.suppress(ValueError):
                    args = tuple(map(ast.literal_eval, given))
                    named = {each.arg: ast.literal_eval(each.value) for each in node.keywords}
                    if (args or named) and all(type(each) is int for each in (*args, *named.values())):
                        yield getattr(function, "attr", getattr(function, "id", "")), args, named


def pools_of(calls) -> dict:
    pools = defaultdict(dict)
    for name, args, named in calls:
        classes = _CLASSES.values() if name == "theclass" else [_CLASSES.get("timedelta" if name == "td" else name)]
        for cls in filter(None, classes):
            with contextlib.suppress(TypeError, ValueError, OverflowError):
                pools[_TYPES[cls]][cls(*args, **named)] = None
    found = {type_: [*values, cls.min, cls.max] for cls, type_ in _TYPES.items() for values in [pools[type_]]}
    found[TIMEZONE] = [dt.timezone(span) for span in found[TIMEDELTA] if -dt.timedelta(1) < span < dt.timedelta(1)]
    found[ZONE] = [None, *found[TIMEZONE]]
    found[ZONED] = [each.replace(tzinfo=zone) for each in found[DATETIME] for zone in (None, *found[TIMEZONE][:4])]
    return found | {INT: list({*SMALL, *(each for _, args, _ in calls for each in args)})}


def inputs_for(case, calls, pools) -> list[tuple]:
    count = len(case.args)
    if count > 1 and all(arg.type == INT for arg in case.args):
        return list({(*args, *[0] * count)[:count] for _, args, _ in calls if len(args) > 1})
    columns = [[arg.value] if isinstance(arg, ir.Const) else pools.get(arg.type, []) for arg in case.args]
    if math.prod(map(len, columns)) <= EACH_ROW:
        return list(itertools.product(*columns))
    pick = random.Random(str(case))
    return [tuple(map(pick.choice, columns)) for _ in range(EACH_ROW)]


def compare(case, inputs, checker) -> tuple[int, list[str]]:
    """How many inputs are inside the model, and the differences."""
    variables = tuple(ir.Var(f"a{at}", arg.type) for at, arg in enumerate(case.args))
    translation = translate(FunctionSpec((ir.Function(MODEL, variables, case.model.type, (ir.Return(case.model),)),)))
    whole, compared, wrong = types.tuple_of(*(var.type for var in variables)), 0, []
    for batch in (inputs[start : start + BATCH] for start in range(0, len(inputs), BATCH)):
        sent = [encode(values, whole) for values in batch]
        outputs = checker.evaluate(translation.model_chunks, translation.model_entry, sent).outputs
        for values, found in zip(batch, outputs, strict=True):
            if found != NotModelled.__name__:
                compared += 1
                wrong += [f"{case} on {values}: the model gives {found}"] * (found != outcome(case, values))
    return compared, wrong


def of_dates(row) -> bool:
    held = (part for type_ in (*row.params, row.result) for part in type_.parts)
    return row.op.module == "calendar" or not {*_TYPES.values(), TIMEZONE, ZONED}.isdisjoint(held)


if __name__ == "__main__":
    found_calls = list(literal_calls(Path(sys.argv[1])))
    values_by_type, cases = pools_of(found_calls), [plain(row) for row in rows() if of_dates(row)]
    cycle = [(dt.date.fromordinal(ordinal),) for ordinal in range(1, CYCLE + 1)]
    by_day = [plain(ROWS[op][0]) for op in (fields.ISO_FORMAT, fields.ISO_CALENDAR)]
    groups = {
        "CPython's tests": [
            (case, inputs) for case in cases if (inputs := inputs_for(case, found_calls, values_by_type))
        ],
        "every day of 400 years": [(case, cycle) for case in by_day],
    }
    failed = False
    with Checker(jobs=1) as shared:
        for title, group in groups.items():
            results = [compare(case, inputs, shared) for case, inputs in group]
            differences = [each for _, wrong in results for each in wrong]
            print(*differences[:20], sep="\n", end="\n" * bool(differences))
            print(
                f"{title}: {len(group)} rows, {sum(n for n, _ in results):,} inputs, {len(differences)} differ",
                flush=True,
            )
            failed = failed or bool(differences)
    sys.exit(failed)
