"""What a user is shown of a theorem's premises, in a real run."""

MODULE = """
from pytest_code2lean import lean_verified, unshared


@lean_verified(equals=lambda have, n: have - n, raises={AssertionError: lambda have, n: n > have})
def withdraw(have: int, n: int) -> int:
    assert n <= have
    return have - n


@lean_verified(equals=lambda xs: sum(xs), may_raise=[RecursionError])
def total(xs: list[int]) -> int:
    if not xs:
        return 0
    return xs[0] + total(xs[1:])


@lean_verified
def length(xs: list[int]) -> int:
    if not xs:
        return 0
    return 1 + length(xs[1:])


@lean_verified(
    requires=lambda src, dst: unshared(src, dst),
    ensures=lambda src, dst, after: after.dst == dst + src and after.src == [],
)
def move_all(src: list[int], dst: list[int]) -> None:
    dst.extend(src)
    src.clear()
"""


def test_accepted_limits_and_premises_keep_the_label(project):
    project.write("shop.py", MODULE)
    run = project.run("--code2lean")
    assert run.code == 0
    assert "4 of 4 verified (4 complete, 1 inferred)" in run.output
    assert [line.strip() for line in run.output.splitlines() if "assuming" in line] == [
        "assuming Python runs without -O"
    ]
    assert "add to the decorator: equals=lambda xs: len(xs), may_raise=[RecursionError]" in run.output
