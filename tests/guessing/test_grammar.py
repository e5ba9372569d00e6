import runpy

from pytest_code2lean.ir.problems import Unsupported
from pytest_code2lean.ir.types import BOOL, BYTES, INT, STR, dict_of, list_of, set_of, tuple_of, vtuple_of
from pytest_code2lean.library.fractions import FRACTION
from pytest_code2lean.search.guessing.grammar import operations
from pytest_code2lean.source.extraction import extract

TYPES = [
    FRACTION,
    BYTES,
    vtuple_of(INT),
    set_of(INT),
    dict_of(STR, INT),
    *map(list_of, [INT, BOOL, STR, tuple_of(INT, STR)]),
]


def test_every_operation_has_a_model(subject_of, tmp_path):
    rows = operations(TYPES)
    lines = ["import math", "from fractions import Fraction"]
    for number, row in enumerate(rows):
        parameters = ", ".join(f"{name}: {type_}" for name, type_ in zip("abc", row.takes, strict=False))
        lines.append(f"def f{number}({parameters}) -> {row.gives}: return {row.template.format(*'abc')}")
    (file := tmp_path / "operations.py").write_text("\n".join(lines) + "\n")
    module, refused = runpy.run_path(str(file)), []
    for number in range(len(rows)):
        subject = subject_of(module[f"f{number}"])
        try:
            extract(subject.mark.function, subject.signature, subject.contract)
        except Unsupported:
            refused.append(lines[number + 1])
    assert rows
    assert refused == []
