"""Contracts that are proved."""

import deal
from icontract import ensure, require, snapshot

from pytest_code2lean import lean_verified


@lean_verified
@snapshot(lambda xs: xs[:])
@ensure(lambda OLD, xs, x: xs == [*OLD.xs, x])
def push(xs: list[int], x: int) -> None:
    xs.append(x)


@require(lambda n: n >= 0)
@ensure(lambda n, result: result == 2 * n)
def doubled(n: int) -> int:
    return doubled(n - 1) + 2 if n else 0


lean_verified(name="twice")(doubled)


def is_size(n):
    if n >= 0:
        return True
    return "a size is not negative"


@deal.pre(is_size)
def halved(n: int) -> int:
    return n // 2


@lean_verified
@deal.raises(ValueError)
@deal.reason(ValueError, lambda n: n < 0)
@deal.post(lambda result: True)
def checked(n: int) -> int:
    if n < 0:
        raise ValueError(n)
    return halved(n)


@lean_verified
@ensure(lambda result: True)
def vacuous(n: int) -> None:
    pass
