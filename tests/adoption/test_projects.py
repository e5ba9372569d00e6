"""Laws, `name`, `pending` and the project's `allow_weak`, in whole runs."""

import pytest

LIBRARY = """
def pack(high, low):
    return high * 256 + low


def unpack(word):
    if word < 0:
        raise ValueError("negative")
    return divmod(word, 256)
"""


def test_unedited_code_is_verified_from_another_module(project):
    project.write("words.py", LIBRARY)
    project.write(
        "laws.py",
        """
        from pytest_code2lean import lean_law
        from words import pack, unpack

        @lean_law(requires=lambda high, low: high >= 0 and 0 <= low < 256)
        def round_trip(high: int, low: int) -> bool:
            return unpack(pack(high, low)) == (high, low)
        """,
    )
    project.write(
        "test_words.py",
        """
        from pytest_code2lean import lean_verified
        from words import unpack

        lean_verified(
            types={"word": int, "return": tuple[int, int]},
            may_raise=[ValueError],
            equals=lambda word: (word // 256, word % 256),
            name="unpack_splits",
        )(unpack)
        """,
    )
    run = project.run("--code2lean")
    assert (run.code, len(run.having("passed"))) == (0, 14), run.output
    assert {"lean_proofs/laws/round_trip.lean", "lean_proofs/test_words/unpack_splits.lean"} <= set(project.store())
    assert "may raise ValueError" in run.output

    project.edit("words.py", "divmod(word, 256)", "divmod(word, 255)")
    run = project.run("--code2lean", "-k", "contract", lean=False)
    assert run.failures == {"round_trip::contract": "false", "unpack_splits::contract": "false"}
    assert "    unpack(255) returned (1, 0)" in run.output


TWICE = """
from pytest_code2lean import lean_verified

@lean_verified(ensures=lambda result: result >= 0, name={name!r})
@lean_verified(equals=abs)
def size(n: int) -> int:
    return max(n, -n)
"""


def test_a_name_allows_a_second_contract(project):
    project.write("code_.py", TWICE.format(name="size_is_natural"))
    assert {line.split("::")[1] for line in project.collect()} == {"size", "size_is_natural"}


@pytest.mark.parametrize(("name", "cause"), [("../size", "`name` is an identifier"), ("size", "give one a `name=`")])
def test_a_bad_name_is_a_collection_error(project, name, cause):
    project.write("code_.py", TWICE.format(name=name))
    run = project.run("--code2lean", lean=False)
    assert run.code == pytest.ExitCode.INTERRUPTED
    assert cause in run.output


def test_pending_excuses_all_but_a_false_contract(project):
    project.write(
        "later.py",
        """
        from pytest_code2lean import lean_verified

        @lean_verified(requires=lambda n: 0 <= n < 1000, equals=lambda n: n // 2, pending="uses a power")
        def half(n: int) -> int:
            return int((n / 2.0) ** 1)

        @lean_verified(requires=lambda n: 0 <= n < 1000, equals=lambda n: n * 0.5, pending="returns a complex number")
        def exact_half(n: int) -> complex:
            return n / 2

        @lean_verified(equals=abs, pending="no proof yet")
        def size(n: int) -> int:
            return n if n > 0 else -n
        """,
    )
    run = project.run("--code2lean-frozen")
    assert run.code == 0, run.output
    assert "3 xfailed" in run.output and "0 of 3 verified" in run.output
    assert {"half::contract", "exact_half::contract", "size::contract"} <= run.having("passed")

    project.edit("later.py", "n / 2", "n / 3")
    project.edit("later.py", "n > 0", "n > 1")
    run = project.run("--code2lean-frozen", "-k", "extract or contract", lean=False)
    assert (run.code, run.failures) == (1, {f"{name}::contract": "false" for name in ("half", "exact_half", "size")})
    assert "exact_half(1) returned 0.333" in run.output and "0 of 3 verified; 3 false" in run.output


def test_the_projects_allow_weak_covers_written_contracts_alone(project):
    project.write(
        "conftest.py",
        """
        from pytest_code2lean.source.theorem import Theorem

        def pytest_code2lean_propose_theorems():
            yield Theorem(ensures=("lambda result: result >= 0",))
        """,
    )
    project.write(
        "loose.py",
        """
        from pytest_code2lean import lean_law, lean_verified

        @lean_verified(ensures=lambda result: result >= 0)
        def written(n: int) -> int:
            return max(n, 0)

        @lean_verified
        def proposed(n: int) -> int:
            return max(n, 0)

        @lean_law
        def empty(n: int) -> bool:
            return written(n) == written(n)
        """,
    )
    run = project.run("--code2lean", "-k", "critic", "-o", "code2lean_allow_weak=true", lean=False)
    assert run.data["written::critic"]["strength"] == "partial"
    assert run.data["proposed::critic"]["strength"] == "definitional"
    assert run.failures == {"empty::critic": "weak"}
    # The pass is in the cache by now, and must not outlive the setting.
    assert project.run("--code2lean", "-k", "written and critic", lean=False).failures == {"written::critic": "weak"}
