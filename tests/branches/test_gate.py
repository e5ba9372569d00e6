"""`difftest` passes only when every branch is reached or proved dead."""

DIFFTEST = "--code2lean", "--code2lean-jobs=1", "-k", "difftest"

DEAD = """
from pytest_code2lean import lean_verified


def clamp(x, low, high):
    if low > high:
        return 0
    return low if x < low else min(x, high)


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: min(n, 3))
def defensive(n: int) -> int:
    return clamp(n, 0, 3)


def describe(count):
    if count < 1:
        return "none"
    return "some"


@lean_verified(equals=lambda xs: "some")
def spare_in_a_helper(xs: list[int]) -> str:
    count = 1
    for _ in xs:
        count += 1
    return describe(count)


@lean_verified(equals=lambda xs: xs.count(0))
def zeros(xs: list[int]) -> int:
    count = 0
    for x in xs:
        if x == 0:
            count += 1
    return count if count >= 0 else 0
"""

UNSOLVABLE = """
from pytest_code2lean import lean_verified


@lean_verified(equals=lambda n: n, fixtures=[])
def hidden(n: int) -> int:
    if pow(n, 17, 1000003 * 1000033) == {target}:
        return n + 0
    return n


@lean_verified(equals=lambda n: n, pending="later")
def excused(n: int) -> int:
    return n * 1 if pow(n, 17, 1000003 * 1000033) == {target} else n


@lean_verified(equals=lambda n: n)
def forbidden(n: int) -> int:
    assert pow(n, 17, 1000003 * 1000033) != {target}
    return n
""".format(target=pow(987654321, 17, 1000003 * 1000033))


def test_a_proof_is_stored_only_for_a_branch_that_needs_an_invariant(project):
    project.write("dead.py", DEAD)
    frozen = project.run(*DIFFTEST, "--code2lean-frozen")
    assert frozen.having("passed") == {"defensive::difftest", "spare_in_a_helper::difftest"}
    assert frozen.failures == {"zeros::difftest": "missing_proof"}
    assert project.run(*DIFFTEST[:-1], "difftest and zeros").having("passed")
    assert list(project.store()) == ["lean_proofs/dead/zeros.branches.lean"]
    assert project.run(*DIFFTEST[:-1], "difftest and zeros", "--code2lean-frozen").having("passed")

    project.edit("dead.py", " if count >= 0 else 0", "")
    assert project.run(*DIFFTEST[:-1], "difftest and zeros").having("passed")
    assert not project.store()


def test_a_branch_that_is_neither_reached_nor_dead_fails_until_a_fixture_reaches_it(project):
    project.write("rare.py", UNSOLVABLE)
    run = project.run(*DIFFTEST, "--code2lean-timeout=2")
    assert run.failures == {"hidden::difftest": "not_proved"}
    assert run.having("passed") == {"forbidden::difftest"}
    assert "rare.py:8: return n + 0" in run.output
    assert "add it to `fixtures`" in run.output

    project.edit("rare.py", "fixtures=[]", "fixtures=[(987654321,)]")
    assert project.run(*DIFFTEST[:-1], "difftest and hidden").having("passed") == {"hidden::difftest"}
