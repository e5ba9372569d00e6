"""The numbers that claims are about: those in a value, and the totals and lengths of its containers."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from pytest_code2lean.ir.types import INT, STR, DictType, ProductType, Type
from pytest_code2lean.library.fractions import FRACTION
from pytest_code2lean.search.guessing.grammar import item_of
from pytest_code2lean.search.guessing.syntax import build, same
from pytest_code2lean.search.guessing.tidying import tidy
from pytest_code2lean.search.guessing.views import item_name, part_of


@dataclass(frozen=True)
class Quantity:
    term: ast.expr
    type: Type = INT
    #: A total or a length, and not a part of the value itself.
    is_aggregate: bool = False
    #: With this, it stands for a number in each item of a container.
    clause: ast.comprehension | None = None
    is_of_text: bool = False

    def for_all(self, claim: ast.expr) -> ast.expr:
        return build("all(_0)", ast.GeneratorExp(claim, [self.clause])) if self.clause else claim

    @property
    def listed(self) -> ast.expr:
        return ast.ListComp(self.term, [self.clause]) if self.clause else ast.List([self.term])


def quantities(place: ast.expr, type_: Type, taken: Collection[str]) -> Iterator[Quantity]:
    if type_ in (INT, FRACTION):
        yield Quantity(place, type_)
    elif isinstance(type_, ProductType):
        for at, part in enumerate(type_.args):
            yield from quantities(part_of(type_, at)(place), part, taken)
    elif item := item_of(type_):
        yield Quantity(build("len(_0)", place), is_aggregate=True, is_of_text=type_ == STR)
        if isinstance(type_, DictType):
            place, item = build("_0.values()", place), type_.args[1]
        if item != type_:
            name = item_name(item, taken)
            clause = ast.comprehension(ast.Name(name), place, [], 0)
            for each in quantities(ast.Name(name), item, {*taken, name}):
                # How many characters its names have in all is no fact about a list of orders.
                if not each.clause and not each.is_of_text:
                    yield from (_total(each, clause), replace(each, clause=clause))


def _total(each: Quantity, clause: ast.comprehension) -> Quantity:
    items = clause.iter if same(each.term, clause.target) else ast.GeneratorExp(each.term, [clause])
    return Quantity(tidy(build("sum(_0)" if each.type == INT else "sum(_0, Fraction(0))", items)), each.type, True)
