"""The built-in search on loops, with hints, through callees, and after edits."""

from pathlib import Path

LOOPS = """
from pytest_code2lean import lean_verified


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: n * n)
def odd_numbers(n: int) -> int:
    total, odd = 0, 1
    while n > 0:
        total += odd
        odd += 2
        n -= 1
    return total


@lean_verified(equals=lambda prices, limit: [price for price in prices if price <= limit])
def affordable(prices: list[int], limit: int) -> list[int]:
    kept = []
    for i in range(len(prices)):
        if prices[i] > limit:
            continue
        kept.append(prices[i])
    return kept


def plain_sum(xs: list[int]) -> int:
    total = 0
    for x in xs:
        total += x
    return total


@lean_verified(equals=plain_sum)
def against_a_loop(xs: list[int]) -> int:
    return sum(xs)
"""

#: Beyond folds: lookups and first matches. The last reads a variable that may be None.
FORMS = """
from pytest_code2lean import lean_verified


@lean_verified(equals=lambda votes: {name: len([1 for other in votes if other == name]) for name in votes})
def tally(votes: list[str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for name in votes:
        counts[name] = counts.get(name, 0) + 1
    return counts


@lean_verified(equals=lambda seen: min((k for k in range(len(seen)) if seen[k] in seen[:k]), default=None))
def first_repeat(seen: list[int]) -> int | None:
    for k in range(len(seen)):
        if seen[k] in seen[:k]:
            return k
    return None


@lean_verified(equals=lambda xs, floor: len([x for x in xs if floor is None or x > floor]))
def above(xs: list[int], floor: int | None) -> int:
    count = 0
    for x in xs:
        if floor is None or x > floor:
            count += 1
    return count
"""

HINTED = """
from pytest_code2lean import lean_verified


@lean_verified(
    requires=lambda n: n >= 0,
    equals=lambda n: 3 * n,
    invariant=lambda total, n, old: total + 3 * n == 3 * old.n,
    decreases=lambda n: n,
)
def triple(n: int) -> int:
    total = 0
    while n > 0:
        total += 3
        n -= 1
    return total
"""

CALLS = """
from pytest_code2lean import lean_verified


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: 2 * n)
def double(n: int) -> int:
    total = 0
    for _ in range(n):
        total += 2
    return total


@lean_verified(equals=lambda n: 2 * abs(n))
def careful(n: int) -> int:
    if n < 0:
        n = -n
    return double(n)


@lean_verified(equals=lambda n: 2 * max(n, 0))
def careless(n: int) -> int:
    return double(n)
"""


def test_loops_need_no_hint(project):
    project.write("shop.py", LOOPS)
    project.write("forms.py", FORMS)
    run = project.run("--code2lean")
    assert run.code == 0, run.output
    assert "6 of 6 verified" in run.output


def test_quotients_filtered_ranges_dict_items_and_consecutive_loops(project):
    names = ["page_caption", "pager_links", "account_balances", "add_months", "split_bill"]
    project.write("everyday.py", (Path(__file__).parents[2] / "benchmarks/unseen/tuning_5.py").read_text("utf-8"))
    run = project.run("--code2lean", "--code2lean-timeout=90", *(f"everyday.py::{name}::compile" for name in names))
    assert run.outcomes == {f"{name}::compile": "passed" for name in names}, run.output


def test_hints_are_used_and_never_assumed(project):
    project.write("sums.py", HINTED)
    assert project.run("--code2lean").code == 0
    project.edit("sums.py", "== 3 * old.n", "== 3 * old.n + 1")
    (project.root / "lean_proofs/sums/triple.lean").unlink()
    run = project.run("--code2lean", "--code2lean-timeout=10")
    assert run.failures == {"triple::compile": "not_proved"}
    assert "Your invariant `total + 3 * n == 3 * old.n + 1` is false in loop 1 (line 13), at:" in run.output
    assert "n = 0, total = 0, old.n = 0, in the call with n=0" in run.output


def test_a_hint_with_a_wrong_name_lists_the_right_ones(project):
    project.write("sums.py", HINTED.replace("lambda total, n, old: total", "lambda totl, n, old: totl"))
    run = project.run("--code2lean", lean=False)
    assert run.failures == {"triple::extract": "bad_contract"}
    assert "totl" in run.output and "`total`" in run.output


def test_a_call_must_meet_the_callees_requires(project):
    project.write("calls.py", CALLS)
    run = project.run("--code2lean", "--code2lean-timeout=15")
    assert run.failures == {"careless::compile": "not_proved"}
    assert "each call of `double` meets its `requires`, `n >= 0`" in run.output


def test_an_edit_keeps_the_stored_invariant(project):
    """The hint has a clause that no search would guess. The hint is then removed, and the loop gets another path."""
    project.write("sums.py", HINTED.replace("== 3 * old.n,", "== 3 * old.n and total >= -4711,"))
    assert project.run("--code2lean").code == 0
    before = project.read("lean_proofs/sums/triple.lean")
    hintless = "".join(line for line in HINTED.splitlines(keepends=True) if "invariant=" not in line)
    branching = "        total += 3\n        if n % 2:\n            n -= 1\n            continue\n"
    project.write("sums.py", hintless.replace("        total += 3\n", branching))
    assert project.run("--code2lean").code == 0
    after = project.read("lean_proofs/sums/triple.lean")
    assert "4711" in after
    assert after.count("\n  · ") > before.count("\n  · ")
