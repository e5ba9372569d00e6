"""Other ways to state an expression that gives the result."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean.ir.printing import written
from pytest_code2lean.search.guessing.symbolic_execution import Reading
from pytest_code2lean.search.guessing.syntax import Comprehension, build, free_names, is_closed, rewrite, same, size
from pytest_code2lean.search.guessing.tidying import tidy
from pytest_code2lean.search.guessing.views import fields_in

#: What a helper has to save, in the units of `size`, to be worth its own line.
_LEAST_SAVING = 7
_MAX_HELPERS = 3
_NAMEABLE = ast.Call | ast.BinOp | ast.IfExp | ast.Subscript | Comprehension


@dataclass(frozen=True)
class Helper:
    name: str
    parameters: tuple[str, ...]
    body: ast.expr

    def __str__(self) -> str:
        return f"def {self.name}({', '.join(self.parameters)}): return {written(self.body)}"

    @property
    def call(self) -> ast.expr:
        return ast.Call(ast.Name(self.name), list(map(ast.Name, self.parameters)), [])

    def used_in(self, node: ast.expr) -> ast.expr:
        return rewrite(node, lambda part: self.call if same(part, self.body) else part)


def helpers_for(forms: Sequence[ast.expr], reading: Reading, taken: Collection[str]) -> list[Helper]:
    """One for each long expression that recurs, named after the variable that holds it in the code."""
    names, fields = reading.signature.names, fields_in(reading.signature)
    closed = {value: name for name, value in reading.locals if size(value) > 4 and is_closed(value, names, fields)}
    tidied = [(tidy(value), name) for value, name in reversed(closed.items())]
    variables = {ast.unparse(each): name for value, name in tidied for each in (value, with_extremes(value))}
    helpers: list[Helper] = []
    while len(helpers) < _MAX_HELPERS:
        parts = [part for whole in forms for part in ast.walk(whole) if isinstance(part, _NAMEABLE)]
        counts, found = Counter(map(ast.unparse, parts)), []
        for part in parts:
            name = f"{variables.get(text := ast.unparse(part), '')}_of"
            if text in variables and name not in {*taken, *(helper.name for helper in helpers)}:
                helper = Helper(name, tuple(each for each in names if each in free_names(part)), part)
                found.append(((counts[text] - 1) * (size(part) - size(helper.call)), helper))
        if not (found := [pair for pair in found if pair[0] >= _LEAST_SAVING]):
            break
        _, helper = max(found, key=lambda pair: pair[0])
        forms = list(map(helper.used_in, forms))
        helpers.append(helper)
    return helpers


def with_extremes(node: ast.expr) -> ast.expr:
    """`cap if x > cap else x` as `min(x, cap)`."""

    def extreme(part: ast.expr) -> ast.expr:
        match part:
            case ast.IfExp(ast.Compare(a, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() as sign], [b]), then, otherwise):
                is_less = isinstance(sign, ast.Lt | ast.LtE)
                for x, y in ((a, b), (tidy(build("_0 - _1", a, b)), ast.Constant(0))):
                    if {ast.unparse(x), ast.unparse(y)} == {ast.unparse(then), ast.unparse(otherwise)}:
                        return build("min(_0, _1)" if same(x, then) == is_less else "max(_0, _1)", x, y)
                match otherwise:
                    case ast.Call(ast.Name("min" | "max" as name), [x, ast.Constant()]) if same(x, a) and same(then, b):
                        if isinstance(b, ast.Constant) and is_less == (name == "min"):
                            return build("max(_0, _1)" if is_less else "min(_0, _1)", otherwise, b)
        return part

    return rewrite(node, extreme)


def without_floors(node: ast.expr, names: Collection[str]) -> Iterator[ast.expr]:
    """Without each `max(n, 0)`, which a loop's count needs only if an argument may be negative."""

    def bare(part: ast.expr) -> ast.expr:
        match part:
            case ast.Call(ast.Name("max"), [number, ast.Constant(0)], []):
                return number
        return part

    if not same(node, shorter := rewrite(node, bare)):
        yield shorter
        yield from (build(f"0 if {name} < 0 else _0", shorter) for name in names if name in free_names(node))
