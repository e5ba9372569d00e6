"""One integer gives up its decimal digits from the end, and another takes them on."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.sites import Site

_ONTO = unlisted(
    ops.declare("ghost reversed onto", "int(str({1}) + str({0})[::-1])"),
    [INT, INT],
    INT,
    "Py.reversedOnto {0} {1}",
    meaning=lambda left, taken: int(str(taken) + str(left)[::-1]) if left > 0 else taken,
)


def reversals(site: Site) -> Iterator[ir.Expr]:
    for giver, taker in itertools.permutations((var for var in site.state if var.type == INT), 2):
        if site.next_value(giver) == apply(ops.FLOOR_DIVIDE, giver, b.number(10)):
            now, at_first = (giver, taker), (site.entry(giver), b.ZERO)
            yield apply(ops.EQUAL, ir.Prim(_ONTO, now, INT), ir.Prim(_ONTO, at_first, INT))
