"""Scratch projects of any size, for `speed.py`."""

import re
import shutil
from pathlib import Path

CASES = Path(__file__).parent.parent / "tests" / "gates" / "cases"
PER_MODULE = 10

_HEADER = "from pytest_code2lean import lean_verified\n"
#: `fee_N` is marked, and `total_N` calls it.
_PAIR = """

@lean_verified(equals=lambda amount: max(amount, {floor}))
def fee_{pair}(amount: int) -> int:
{imports}\
    if amount < {floor}:
        return {floor}
    return amount


@lean_verified(
    requires=lambda count: count >= 0, equals=lambda amount, count: max(amount, {floor}) + 3 * count{secret}
)
def total_{pair}(amount: int, count: int) -> int:
    postage = 3 * count
    return fee_{pair}(amount) + postage
"""
#: What a kind of project adds to each pair.
KINDS = {
    "plain": {"imports": "", "secret": ""},
    "secret": {"imports": "", "secret": ', secret=["count"]'},
    "imports": {"imports": "    from math import gcd\n\n    assert gcd(4, 6) >= 0\n", "secret": ""},
}


def new_project(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pytest.ini").write_text("[pytest]\n")
    return folder


def write_module(folder: Path, number: int, distinct: bool, kind: str) -> None:
    """Unless they are `distinct`, modules have the same functions, and so share cached verdicts."""
    first = 100 + (PER_MODULE * number if distinct else 0)
    pairs = (_PAIR.format(pair=pair, floor=first + pair, **KINDS[kind]) for pair in range(PER_MODULE // 2))
    (folder / f"module_{number}.py").write_text(f"# Module {number}\n" + _HEADER + "".join(pairs))


def multiply(proved: Path, folder: Path, functions: int, distinct: bool, kind: str = "plain") -> Path:
    """A project of so many functions, with the cache and the proofs of one that has `module_0` alone."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(proved, folder, ignore=shutil.ignore_patterns("__pycache__"))
    for number in range(1, functions // PER_MODULE):
        write_module(folder, number, distinct, kind)
        proofs = shutil.copytree(folder / "lean_proofs" / "module_0", folder / "lean_proofs" / f"module_{number}")
        for file in proofs.glob("*.lean") if distinct else ():
            file.write_text(_with_floors_raised(file.read_text(), PER_MODULE * number))
    return folder


def _with_floors_raised(text: str, by: int) -> str:
    return re.sub(r"\b10\d\b", lambda floor: str(int(floor[0]) + by), text)


def empty_tests(folder: Path, modules: int, tests_in_each: int) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    text = "".join(f"def test_{number}():\n    pass\n" for number in range(tests_in_each))
    new_project(folder)
    for number in range(modules):
        (folder / f"test_{number}.py").write_text(text)
    return folder
