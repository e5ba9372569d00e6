"""Bending inputs towards `requires`, since filtering alone would starve a domain such as "sorted, of equal length".

This is only a hint: the predicates themselves decide what is admitted, so a form that is misread costs inputs alone.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import math
from collections.abc import Iterator
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import DictType, ProductType, RecordType, StrType, Type
from pytest_code2lean.library.containers import is_collection, item_type, items_of
from pytest_code2lean.sampling import decimals
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.reading import Unknown, value_of
from pytest_code2lean.sampling.values import Args, Misfit, collect, conform, erased
from pytest_code2lean.source.checks.conditions import accepts
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.source.definitions import Definition, define
from pytest_code2lean.source.signature import Signature

_MAX_LENGTH = 2_000
#: For `a OP b`: how far above `b` the least `a` lies, and the greatest.
_OFFSETS: dict[type, tuple[int | None, int | None]] = {
    ast.Eq: (0, 0),
    ast.GtE: (0, None),
    ast.Gt: (1, None),
    ast.LtE: (None, 0),
    ast.Lt: (None, -1),
}
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_MIRRORED = {ast.Eq: ast.Eq, ast.GtE: ast.LtE, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.Lt: ast.Gt}
#: Exceptions that mean a form did not fit these values after all.
_MISREAD = (Unknown, Misfit, AttributeError, TypeError, ValueError, LookupError, ArithmeticError)

_SEARCHABLE = (str, bytes, list, tuple, set, frozenset, dict, range)

_Condition = tuple[ast.expr, Definition]
#: A comparison's operator, its right side, and where that was written.
_Limit = tuple[type, ast.expr, Definition]


class Shaper:
    def __init__(self, contract: Contract, signature: Signature, generator: Generator) -> None:
        records = [
            part for parameter in signature.parameters for part in parameter.type.parts if isinstance(part, RecordType)
        ]
        indexer = _Indexer({"maxlen": 1} | {name: at for record in records for at, name in enumerate(record.fields)})
        conditions = [part for predicate in contract.requires for part in _conditions(predicate.function)]
        self._conditions = [(indexer.visit(copy.deepcopy(node)), owner) for node, owner in conditions]
        self._types = {parameter.name: erased(parameter.type) for parameter in signature.parameters}
        self._generator = generator

    def shape(self, args: Args) -> Args:
        if not self._conditions:
            return args
        scope = _Scope(dict(zip(self._types, args, strict=True)), self._types, self._generator)
        # Meeting one condition can undo another, as when a list is lengthened after it was sorted.
        for _ in range(3):
            before = dict(scope.values)
            scope.meet(self._conditions)
            if scope.values == before:
                break
        return tuple(scope.values.values())


class _Indexer(ast.NodeTransformer):
    """A record is a tuple here, so its fields are items."""

    def __init__(self, positions: dict[str, int]) -> None:
        self._positions = positions

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        return (
            ast.Subscript(node.value, ast.Constant(self._positions[node.attr]))
            if node.attr in self._positions
            else node
        )


def _conditions(function: object, depth: int = 0) -> Iterator[_Condition]:
    """The parts of the expression that a predicate ends by returning. Named predicates in it are looked into."""
    with contextlib.suppress(Refusal):
        definition = define(function)
        body = definition.node.body
        last = body[-1].value if isinstance(body, list) and isinstance(body[-1], ast.Return) else body
        for part in last.values if isinstance(last, ast.BoolOp) and isinstance(last.op, ast.And) else [last]:
            if isinstance(part, ast.Call) and ast.unparse(part.func) == accepts.__name__ and len(part.args) == 1:
                part = part.args[0]
            if isinstance(part, ast.Call) and depth < 3 and all(isinstance(arg, ast.Name) for arg in part.args):
                yield from _called(part, definition, depth + 1)
            elif isinstance(part, ast.expr):
                yield part, definition


def _called(call: ast.Call, caller: Definition, depth: int) -> Iterator[_Condition]:
    with contextlib.suppress(Refusal, Unknown):
        callee = define(value_of(call.func, caller, {}))
        names = {old.arg: ast.unparse(new) for old, new in zip(callee.node.args.args, call.args, strict=False)}
        for condition, owner in _conditions(callee.function, depth):
            renamed = copy.deepcopy(condition)
            for node in ast.walk(renamed):
                if isinstance(node, ast.Name):
                    node.id = names.get(node.id, node.id)
            yield renamed, owner


class _Scope:
    """Variables, which `meet` changes."""

    def __init__(self, values: dict[str, Any], types_: dict[str, Type], generator: Generator) -> None:
        self.values, self._types, self._generator = values, types_, generator

    def meet(self, conditions: list[_Condition]) -> None:
        bounds: dict[str, tuple[ast.expr, list[_Limit]]] = {}
        for node, owner in self._atoms(conditions):
            if not (isinstance(node, ast.Compare) and isinstance(node.ops[0], _ORDERINGS)):
                with contextlib.suppress(*_MISREAD):
                    self._meet_form(node, owner)
            if isinstance(node, ast.Compare) and (op := type(node.ops[0])) in _OFFSETS:
                left, right = node.left, node.comparators[0]
                for term, how, limit in ((left, op, right), (right, _MIRRORED[op], left)):
                    if key := self._key(term):
                        bounds.setdefault(key, (term, []))[1].append((how, limit, owner))
        # An index is fitted to a length before a length to an index.
        for key in sorted(bounds, key=lambda key: key.startswith("len(")):
            with contextlib.suppress(*_MISREAD):
                self._meet_bounds(*bounds[key])

    def _atoms(self, conditions: list[_Condition]) -> Iterator[_Condition]:
        for node, owner in conditions:
            match node:
                case ast.BoolOp(ast.And(), parts):
                    yield from self._atoms([(part, owner) for part in parts])
                case ast.BoolOp(ast.Or(), [ast.Compare(_, [ast.Is()]), part]):
                    yield from self._atoms([(part, owner)])
                case ast.BoolOp(ast.Or(), parts):
                    yield from self._atoms([(self._generator.random.choice(parts), owner)])
                case ast.Compare(left, ops, rights) if len(ops) > 1:
                    links = zip([left, *rights], ops, rights, strict=False)
                    yield from ((ast.Compare(a, [op], [b]), owner) for a, op, b in links)
                case _:
                    yield node, owner

    def _key(self, term: ast.expr) -> str | None:
        """A name for a term that can be set: a variable, a field of one, or the length of either."""
        match term:
            case ast.Name(name) if name in self.values:
                return name
            case ast.Subscript(owner, ast.Constant(int(index))) if key := self._key(owner):
                return f"{key}[{index}]"
            case ast.Call(ast.Name("len" | "ord" as function), [owner]) if key := self._key(owner):
                return f"{function}({key})"
        return None

    def _type(self, place: ast.expr) -> Type:
        match place:
            case ast.Name(name):
                return types.without_none(self._types[name])
            case ast.Subscript(owner, ast.Constant(int(index))) if isinstance(self._type(owner), ProductType):
                return types.without_none(self._type(owner).args[index])
        raise Unknown

    def _put(self, place: ast.expr, value: Any, owner: Definition) -> None:
        value = conform(value, self._type(place))
        match place:
            case ast.Name(name):
                self.values[name] = value
            case ast.Subscript(whole, ast.Constant(int(index))):
                fields = list(value_of(whole, owner, self.values))
                fields[index] = value
                self._put(whole, tuple(fields), owner)

    def _known(self, limits: list[_Limit]) -> Iterator[tuple[type, Any]]:
        for how, limit, owner in limits:
            with contextlib.suppress(Unknown):
                yield how, value_of(limit, owner, self.values)

    def _meet_bounds(self, term: ast.expr, limits: list[_Limit]) -> None:
        settable = None if isinstance(term, ast.Call) else self._type(term)
        if settable == types.DECIMAL:
            amount = value_of(term, limits[0][2], self.values)
            self._put(term, decimals.within(amount, self._known(limits)), limits[0][2])
            return
        owner = limits[0][2]
        if isinstance(settable, types.FloatType):
            self._put(term, self._float_within(value_of(term, owner, self.values), limits), owner)
            return
        low, high = self._range(limits)
        if low is not None and high is not None and low > high:
            # The bounds that other variables set give way: those variables are fitted to this one in their turn.
            low, high = self._range([limit for limit in limits if not self._varies(limit[1])])
        if isinstance(term, ast.Call) and ast.unparse(term.func) == "ord":
            self._put(term.args[0], chr(_fold(ord(value_of(term.args[0], owner, self.values)), low, high)), owner)
            return
        now = value_of(term, owner, self.values)
        wanted = _fold(now, low, high)
        if wanted == now:
            return
        if not isinstance(term, ast.Call):
            self._put(term, wanted, owner)
        elif 0 <= wanted <= _MAX_LENGTH and is_collection(type_ := self._type(term.args[0])):
            items = items_of(value_of(term.args[0], owner, self.values))
            items += self._generator.items(type_, max(wanted - now, 0), max(wanted, 5))
            self._put(term.args[0], collect(items[:wanted], type_), owner)

    def _float_within(self, now: float, limits: list[_Limit]) -> float:
        ends: tuple[list[float], list[float]] = [], []
        for how, limit, owner in limits:
            with contextlib.suppress(Unknown):
                if type(value := value_of(limit, owner, self.values)) in (int, float) and not math.isnan(value):
                    for side, offset in zip(ends, _OFFSETS[how], strict=True):
                        side += (
                            [] if offset is None else [math.nextafter(value, offset * math.inf) if offset else value]
                        )
        low, high = max(ends[0], default=-math.inf), min(ends[1], default=math.inf)
        if low <= now <= high or low > high or not any(ends):
            return now
        size = abs(now) if math.isfinite(now) else 0
        if math.isfinite(high - low):
            return low + size % (high - low) if low < high else low
        return low + size if now < low or high == math.inf else high - size

    def _range(self, limits: list[_Limit]) -> tuple[int | None, int | None]:
        lows, highs = [], []
        for how, limit, owner in limits:
            with contextlib.suppress(Unknown):
                if type(value := value_of(limit, owner, self.values)) is int:
                    low, high = _OFFSETS[how]
                    lows += [] if low is None else [value + low]
                    highs += [] if high is None else [value + high]
        return max(lows, default=None), min(highs, default=None)

    def _varies(self, expr: ast.expr) -> bool:
        return any(isinstance(node, ast.Name) and node.id in self.values for node in ast.walk(expr))

    def _meet_form(self, node: ast.expr, owner: Definition) -> None:
        def get(expr: ast.expr) -> Any:
            return value_of(expr, owner, self.values)

        match node:
            case ast.Compare(place, [ast.Eq()], [ast.Call(ast.Name("sorted"), [_], keywords)]) | ast.Compare(
                ast.Call(ast.Name("sorted"), [_], keywords), [ast.Eq()], [place]
            ):
                self._put(place, sorted(get(place), reverse=any(k.arg == "reverse" for k in keywords)), owner)
            case ast.Compare(ast.Call(ast.Name("len"), [ast.Call(ast.Name("set"), [place])]), [ast.Eq()]) | ast.Compare(
                _, [ast.Eq()], [ast.Call(ast.Name("len"), [ast.Call(ast.Name("set"), [place])])]
            ):
                self._put(place, collect(dict.fromkeys(items_of(get(place))), self._type(place)), owner)
            case ast.Compare(ast.BinOp(place, ast.Mod(), modulus), [ast.Eq()], [remainder]):
                self._put(place, get(place) - get(place) % get(modulus) + get(remainder), owner)
            case ast.Compare(place, [ast.Eq()], [ast.Call(ast.Attribute(_, "quantize"), [unit, *_])]) | ast.Compare(
                ast.Call(ast.Attribute(_, "quantize"), [unit, *_]), [ast.Eq()], [place]
            ) if self._type(place) == types.DECIMAL:
                self._put(place, get(place).quantize(get(unit)), owner)
            case ast.Compare(place, [ast.In()], [among]) if type(choices := get(among)) in _SEARCHABLE:
                if get(place) is not None and get(place) not in choices:
                    ordered = choices if isinstance(choices, str | range) else list(choices)
                    ordered = items_of(set(choices)) if isinstance(choices, set | frozenset) else ordered
                    self._put(place, self._generator.random.choice(ordered), owner)
            case ast.Call(ast.Name("all"), [ast.GeneratorExp(test, [loop]) | ast.ListComp(test, [loop])]):
                self._meet_all(test, loop, owner)

    def _meet_all(self, test: ast.expr, loop: ast.comprehension, owner: Definition) -> None:
        match test, loop.iter:
            case (
                ast.Compare(ast.Subscript(place, first), [op], [ast.Subscript(_, second)]),
                ast.Call(ast.Name("range")),
            ):
                later_first = isinstance(first, ast.BinOp) and isinstance(first.op, ast.Add)
                later_first |= isinstance(second, ast.BinOp) and isinstance(second.op, ast.Sub)
                self._sort(place, op, later_first, owner)
            case (ast.Compare(ast.Name(first_name), [op], [ast.Name()]), ast.Call(_, [place, *_])) if isinstance(
                loop.target, ast.Tuple
            ):
                self._sort(place, op, first_name != ast.unparse(loop.target.elts[0]), owner)
            case _, ast.Call(ast.Attribute(place, "values")):
                whole = value_of(place, owner, self.values)
                values = self._each(whole.values(), self._type(place).args[1], test, loop, owner)
                self._put(place, dict(zip(whole, values, strict=True)), owner)
            case _, place:
                whole, type_ = value_of(place, owner, self.values), self._type(place)
                if isinstance(type_, StrType):
                    self._put(place, "".join(self._each(whole, type_, test, loop, owner)), owner)
                elif isinstance(type_, DictType):
                    keys = self._each(whole, type_.item, test, loop, owner)
                    self._put(place, dict(zip(keys, whole.values(), strict=True)), owner)
                elif is_collection(type_):
                    items = self._each(items_of(whole), item_type(type_), test, loop, owner)
                    self._put(place, collect(items, type_), owner)

    def _sort(self, place: ast.expr, op: ast.cmpop, flipped: bool, owner: Definition) -> None:
        if isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            items = items_of(value_of(place, owner, self.values))
            distinct = set(items) if isinstance(op, ast.Lt | ast.Gt) else items
            ordered = sorted(distinct, reverse=isinstance(op, ast.Gt | ast.GtE) != flipped)
            self._put(place, collect(ordered, self._type(place)), owner)

    def _each(self, items: Any, type_: Type, test: ast.expr, loop: ast.comprehension, owner: Definition) -> list[Any]:
        if not isinstance(loop.target, ast.Name):
            raise Unknown
        name, shaped = loop.target.id, []
        for item in items:
            inner = _Scope({**self.values, name: item}, {name: type_}, self._generator)
            inner.meet([(test, owner)])
            shaped.append(inner.values[name])
        return shaped


def _fold(value: int, low: int | None, high: int | None) -> int:
    """Bring a value into a range without piling values up at its ends."""
    if low is not None and high is not None:
        return value if low <= value <= high or low > high else low + value % (high - low + 1)
    if low is not None and value < low:
        return low + min(low - value - 1, abs(value))
    if high is not None and value > high:
        return high - min(value - high - 1, abs(value))
    return value
