"""The kinds of claim that are tried of an outcome. Each method fills one in every way that may fit."""

from __future__ import annotations

import ast
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from pytest_code2lean.ir.types import INT, STR, DictType, ListType, Type
from pytest_code2lean.search.guessing.conservation import Column, equations
from pytest_code2lean.search.guessing.evaluation import FAILED
from pytest_code2lean.search.guessing.grammar import is_sequence, item_of
from pytest_code2lean.search.guessing.quantities import Quantity, quantities
from pytest_code2lean.search.guessing.runs import Runs
from pytest_code2lean.search.guessing.symbolic_execution import Reading
from pytest_code2lean.search.guessing.syntax import (
    FALSE,
    build,
    conjuncts,
    free_names,
    integer,
    is_closed,
    parse,
    size,
    substitute,
    unused_name,
)
from pytest_code2lean.search.guessing.tidying import negation, tidy, truth
from pytest_code2lean.search.guessing.views import fields_in

_MAX_QUANTITIES = 12
_MAX_CONDITIONS = 6
_MAX_SIGNS = 5
_MAX_VALUES = 5
_MAX_FIXED_LENGTH = 8
_MAX_LOCAL_SIZE = 16
#: A claim that is excused on some calls must have this many others behind it.
_MIN_ROWS = 15
_SMALLEST_PART = 50


class Schemas:
    def __init__(self, runs: Runs, reading: Reading, forms: Sequence[ast.expr]) -> None:
        """`forms` are expressions that are known to give the outcome, or a part of it."""
        self._runs, self._reading, signature = runs, reading, runs.signature
        self._has_forms = bool(forms)
        self._arguments = [(parse(parameter.name), parameter.type) for parameter in signature.parameters]
        self._places = [(parse(runs.result), signature.returns)]
        self._places += [(parse(f"{runs.after}.{name}"), type_) for name, type_ in runs.changed]
        parts = [part for form in (*forms, *reading.expressions) for part in ast.walk(form)]
        self._constants = {0, 1} | {n for part in parts if (n := integer(part))}
        self._texts = [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]
        self._arguments += self._cleaned_arguments()
        self._outputs = self._of(self._places)
        self._inputs = self._of(self._arguments, *self._totals_in(forms))
        # That `min(total, 20)` is at most `total` is plain from the form. That `total - total // 10` is, is less so.
        counts = Counter(ast.unparse(part) for form in forms for part in ast.walk(form) if isinstance(part, ast.Call))
        self._limiting = [each for each in self._inputs if counts[ast.unparse(each.term)] != 1 or size(each.term) < 4]

    def claims(self) -> list[ast.expr]:
        """Those that hold in every row. One that guards another comes before it."""
        searched = () if self._has_forms else self._searched()
        offered = itertools.chain(self._conserved(), self._values(), self._bounds(), self._contents(), searched)
        distinct = {ast.unparse(claim): claim for claim in offered}
        return [claim for claim in distinct.values() if all(value is True for value in self._runs.column(claim))]

    def _of(self, places: Sequence[tuple[ast.expr, Type]], *more: Quantity) -> list[Quantity]:
        found = [each for place, type_ in places for each in self._in(place, type_)][:_MAX_QUANTITIES]
        distinct = {ast.unparse(each.listed): each for each in (*found, *more)}
        return [each for each in distinct.values() if self._is_numeric(each)]

    def _in(self, place: ast.expr, type_: Type) -> Iterator[Quantity]:
        if isinstance(type_, ListType):
            lengths = set(self._runs.column(build("len(_0)", place)))
            if len(lengths) == 1 and (length := lengths.pop()) is not FAILED and length <= _MAX_FIXED_LENGTH:
                for at in range(length):
                    yield from quantities(build(f"_0[{at}]", place), type_.item, self._runs.names)
                return
        if isinstance(type_, DictType) and type_.item in (INT, STR):
            first, *others = self._runs.column(build("list(_0)", place))
            if first is not FAILED and len(first) <= _MAX_FIXED_LENGTH and all(keys == first for keys in others):
                for key in first:
                    yield from quantities(build(f"_0[{key!r}]", place), type_.args[1], self._runs.names)
                return
        yield from quantities(place, type_, self._runs.names)

    def _is_numeric(self, quantity: Quantity) -> bool:
        rows = self._runs.column(quantity.listed)
        return all(row is not FAILED and all(type(value) in (int, Fraction) for value in row) for row in rows)

    def _is_closed(self, node: ast.expr, *more: str) -> bool:
        return is_closed(node, [*self._runs.signature.names, *more], fields_in(self._runs.signature))

    def _cleaned_arguments(self) -> list[tuple[ast.expr, Type]]:
        """Text that the code makes of an argument, such as `text.strip()`, and then works on."""
        values = (value for _, value in self._reading.locals if isinstance(value, ast.Call) and self._is_closed(value))
        short = {ast.unparse(value): value for value in values if size(value) <= _MAX_LOCAL_SIZE // 2}
        texts = [value for value in short.values() if all(type(each) is str for each in self._runs.column(value))]
        return [(text, STR) for text in texts[:2]]

    def _totals_in(self, forms: Sequence[ast.expr]) -> Iterator[Quantity]:
        """The sums within the forms. One that is taken for each key gives the sum over all keys."""
        parts = [each.term for each in self._outputs if not (each.is_aggregate or each.clause)]
        own = [self._runs.column(build(signed, term)) for term in parts for signed in ("_0", "-_0")]
        for part in (part for form in forms for part in ast.walk(form)):
            match part:
                case ast.Call(ast.Name("sum"), [ast.GeneratorExp(item, [clause]), *start]):
                    tests = [test for whole in clause.ifs for test in conjuncts(whole)]
                    kept = [test for test in tests if self._is_closed(test, *free_names(clause.target))]
                    items = ast.GeneratorExp(item, [ast.comprehension(clause.target, clause.iter, kept, 0)])
                    total = tidy(ast.Call(ast.Name("sum"), [items, *start], []))
                    is_plain = self._is_closed(total) and size(total) <= _MAX_LOCAL_SIZE
                    if is_plain and self._runs.column(total) not in own:
                        yield Quantity(total, is_aggregate=True)

    def _excuses(self) -> Iterator[tuple[ast.expr, list[int]]]:
        """Conditions that some amounts are negative, from none to all, each with the rows that it leaves."""
        signs: dict[str, ast.expr] = {}
        for each in self._inputs:
            negative = negation(each.for_all(build("_0 >= 0", each.term)))
            if not each.is_aggregate and any(value is True for value in self._runs.column(negative)):
                signs[ast.unparse(negative)] = negative
        tests = list(signs.values())[:_MAX_SIGNS]
        for count in dict.fromkeys((0, 1, 2, len(tests))):
            for chosen in itertools.combinations(tests, count):
                excuse = tidy(ast.BoolOp(ast.Or(), [FALSE, FALSE, *chosen]))
                rows = [row for row, value in enumerate(self._runs.column(excuse)) if not value]
                if not chosen or len(rows) >= _MIN_ROWS:
                    yield excuse, rows

    def _conserved(self) -> Iterator[ast.expr]:
        def columns(among: Sequence[Quantity], rows: Sequence[int]) -> list[Column]:
            whole = [(each, self._runs.column(each.term)) for each in among if not each.clause]
            return [(each, [values[row] for row in rows]) for each, values in whole]

        found = set[str]()
        for excuse, rows in self._excuses():
            for equation in equations(columns(self._inputs, rows), columns(self._outputs, rows)):
                if (text := ast.unparse(equation)) not in found:
                    found.add(text)
                    yield _unless(excuse, equation)

    def _values(self) -> Iterator[ast.expr]:
        for each in self._outputs:
            values = {value for row in self._runs.column(each.listed) for value in row}
            if 1 < len(values) <= _MAX_VALUES and values <= self._constants and max(values) - min(values) > len(values):
                yield each.for_all(build(f"_0 in {tuple(sorted(values))}", each.term))

    def _bounds(self) -> Iterator[ast.expr]:
        spreads = [
            Quantity(build("max(_0) - min(_0)", place), is_aggregate=True)
            for place, type_ in self._places
            if isinstance(type_, ListType) and type_.item == INT
        ]
        excuses = list(self._excuses())
        given = [self._runs.column(each.listed) for each in self._inputs]
        for each in (*self._outputs, *filter(self._is_numeric, spreads)):
            is_total_of_field = any(isinstance(part, ast.GeneratorExp) for part in ast.walk(each.term))
            if is_total_of_field or self._runs.column(each.listed) in given:
                continue
            found = set[str]()
            for excuse, rows in excuses:
                lows, highs = ([x for x in self._limits(each, rows, up) if x not in found] for up in (False, True))
                for low, high in itertools.product(lows or [""], highs or [""]):
                    if low or high:
                        yield _unless(excuse, each.for_all(build(_between(low, high), each.term)))
                found |= {*lows, *highs}

    def _limits(self, quantity: Quantity, rows: Sequence[int], is_upper: bool) -> Iterator[str]:
        """Bounds that are reached, and sometimes are not. Each is given with its sign, as in `< 60` or `0 <=`."""
        lists = self._runs.column(quantity.listed)
        ends = {row: (max if is_upper else min)(lists[row]) for row in rows if lists[row]}
        if len(set(ends.values())) < 2:
            return
        extreme = (max if is_upper else min)(ends.values())
        is_length = ast.unparse(quantity.term).startswith(("len(", "max("))
        if is_upper and extreme + 1 in self._constants - {1} and (extreme > 1 or extreme not in self._constants):
            yield f"< {extreme + 1}"
        elif extreme in self._constants and not (is_length and extreme == 0):
            yield f"<= {extreme}" if is_upper else f"{extreme} <="
        siblings = [each for each in self._outputs if is_upper and not (each.is_aggregate or quantity.is_aggregate)]
        for other in (each for each in (*self._limiting, *siblings) if not each.clause):
            values = self._runs.column(other.term)
            gaps: list[Any] = [(values[row] - end) * (1 if is_upper else -1) for row, end in ends.items()]
            if min(gaps) == 0 and max(gaps) > 0 and _is_close([(end, values[row]) for row, end in ends.items()]):
                yield f"<= {ast.unparse(other.term)}" if is_upper else f"{ast.unparse(other.term)} <="

    def _contents(self) -> Iterator[ast.expr]:
        """Order, and what the items have to do with those of an argument."""
        item, other, index = (unused_name(self._runs.names, names) for names in ("xz", "yw", "ijk"))
        for place, type_ in self._places:
            templates = []
            if isinstance(type_, ListType) and type_.item in (INT, STR):
                pairs = f"for {index} in range(len(_0) - 1)"
                templates += [f"all(_0[{index}] {sign} _0[{index} + 1] {pairs})" for sign in ("<", "<=", ">", ">=")]
                templates.append("len(set(_0)) == len(_0)")
            if type_ == STR:
                templates += [f"{text!r} not in _0" for text in self._texts if text]
            yield from (build(template, place) for template in templates)
            alike = [argument for argument, its_type in self._arguments if its_type == type_]
            if len(alike) == 2 and isinstance(type_, ListType):
                yield build("sorted(_0) == sorted(_1 + _2)", place, *alike)
            for argument, its_type in self._arguments:
                yield from (build(each, place, argument) for each in self._relating(type_, its_type, item, other))

    def _relating(self, ours: Type, theirs: Type, item: str, other: str) -> Iterator[str]:
        if ours == item_of(theirs) == INT:
            yield "_0 in _1"
            yield from (f"all(_0 {sign} {item} for {item} in _1)" for sign in ("<=", ">="))
        if ours == theirs == STR:
            for count in sorted(each for each in self._constants if 1 < each <= _MAX_FIXED_LENGTH):
                yield from (f"_0[{part}] == _1[{part}]" for part in (f"-{count}:", f":{count}"))
        elif item_of(ours) and item_of(ours) == item_of(theirs) and not isinstance(item_of(ours), DictType):
            yield from (f"all({item} in _1 for {item} in _0)", f"all({item} in _0 for {item} in _1)")
            if ours == theirs and is_sequence(ours) and ours.args == (INT,):
                yield "sorted(_0) == sorted(_1)"
                both = f"for {item}, {other} in zip(_0, _1)"
                yield from (f"all({item} {sign} {other} {both})" for sign in ("<=", ">="))

    def _searched(self) -> Iterator[ast.expr]:
        """A loop that searches stops at the first value to pass a test: that value passes, and those before do not."""
        if self._runs.signature.returns != INT:
            return
        result, other = self._runs.result, unused_name(self._runs.names, "kji")
        tests = [(test, [name for name in free_names(test) if name[0] == "?"]) for test in self._reading.conditions]
        of_one = [(test, names[0]) for test, names in tests if len(names) == 1 and self._is_closed(test, *names)]
        for test, variable in of_one[:_MAX_CONDITIONS]:
            for case in (truth(test), truth(negation(test))):
                here, after, before, each = (
                    tidy(substitute(case, {variable: parse(value)}))
                    for value in (result, f"{result} + 1", f"{result} - 1", other)
                )
                yield from (here, after, before)
                for least in (0, 1, 2):
                    yield parse(f"{result} >= {least}")
                    yield from (build(f"{result} == {least} or _0", clause) for clause in (here, before))
                    yield build(f"all(_0 for {other} in range({least}, {result}))", each)


def _is_close(pairs: Sequence[tuple[Any, Any]]) -> bool:
    """Whether a bound follows the value, and does not just meet it at zero. A fee may be a small part of its bound."""
    largest = sorted(pairs, key=lambda pair: pair[1])[-3:]
    return any(bound <= _SMALLEST_PART * value and value <= 2 * bound for value, bound in largest)


def _unless(excuse: ast.expr, claim: ast.expr) -> ast.expr:
    return tidy(build("_0 or _1", excuse, claim))


def _between(low: str, high: str) -> str:
    return f"{low} _0 {high}".strip() if high else f"_0 >= {low.removesuffix(' <=')}"
