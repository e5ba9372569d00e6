"""What a constructor makes true of fields that never change.

def __init__(self, limit: int):
    if limit < 1:
        raise ValueError            # `x.limit >= 1`, of every instance `x`
    self.limit = limit
    self.cap = 2 * limit + SLACK    # `x.cap == 2 * x.limit + 5`
"""

from __future__ import annotations

import ast
import builtins
import dataclasses
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pytest_code2lean.ir.printing import operand
from pytest_code2lean.ir.types import BOOL, FLOAT, INT, STR, OptionalType
from pytest_code2lean.library.bounded_deques import BoundedDequeType
from pytest_code2lean.source.definitions import define
from pytest_code2lean.source.fields import Field
from pytest_code2lean.source.inference import evaluated
from pytest_code2lean.source.lineages import Lineage, heirs_of, is_inherited, lineage_of
from pytest_code2lean.source.state import judge_for_class
from pytest_code2lean.source.state.syntax import Def, parameters
from pytest_code2lean.source.stores import home_of, store_at
from pytest_code2lean.source.subclasses import descendants, keeps_checks

#: Those that cannot raise.
_OPERATORS = (ast.Add, ast.Sub, ast.Mult)
_FUNCTIONS = ("abs", "len", "max", "min")
_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Eq: ast.NotEq}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}


def formula(cls: type, name: str, fields: Mapping[str, Field], instance: str) -> str | None:
    """The field's value, as an expression over `instance`."""
    for maker in _makers(cls, fields):
        if name in maker.fixed and not (
            isinstance(value := maker.fixed[name], ast.Name) and maker.kept.get(value.id) == name
        ):
            return maker.text(value, instance)
    return None


def guards(cls: type, fields: Mapping[str, Field], instance: str) -> Iterator[str]:
    """What the constructor would have raised for, denied."""
    for maker in _makers(cls, fields):
        for line in maker.node.body if maker.has_run else ():
            if any(isinstance(node, ast.Return) for node in ast.walk(line)):
                break
            match line:
                case ast.If(test, [*_, ast.Raise()], []):
                    for part in _conjuncts(test, holds=False):
                        # With NaN, `not a < b` is weaker than `a >= b`.
                        plain = maker.text(_turned(part), instance)
                        yield from filter(None, [plain or replace(maker, with_floats=True).text(part, instance)])
                case ast.Assign([ast.Attribute(_, name)], ast.Call(ast.Name("max" | "min" as pick), ends, [])):
                    bounds = (maker.text(end, instance) for end in ends if maker.is_builtin(pick) and ends[1:])
                    sign = ">=" if pick == "max" else "<="
                    if maker.fixed.get(name) is line.value and fields[name].type == INT:
                        yield from (f"{instance}.{name} {sign} {limit}" for limit in bounds if limit)


def limits(cls: type, fields: Mapping[str, Field], instance: str) -> Iterator[str]:
    """The `maxlen` of each deque that a constructor makes, and that nothing replaces."""
    for maker in _makers(cls, fields):
        for name, value in maker.lasting.items():
            match value:
                case ast.Call(function, _, [ast.keyword("maxlen", limit)]) if evaluated(function, maker.home) is deque:
                    if isinstance(fields[name].type, BoundedDequeType) and (text := maker.text(limit, instance)):
                        yield f"{instance}.{name}.maxlen == {operand(text)}"


def stores_fields(cls: Any) -> bool:
    """Whether its `__post_init__` does more than check."""
    return any(map(store_at, ast.walk(define(cls.__post_init__).node)))


def _conjuncts(test: ast.expr, *, holds: bool) -> Iterator[ast.expr]:
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            yield from _conjuncts(inner, holds=not holds)
        case ast.BoolOp(operator, parts) if isinstance(operator, ast.And) == holds:
            yield from (each for part in parts for each in _conjuncts(part, holds=holds))
        case _:
            yield test if holds else ast.UnaryOp(ast.Not(), test)


def _turned(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), ast.Compare(left, [operator], right)) if type(operator) in _OPPOSITES:
            return ast.Compare(left, [_OPPOSITES[type(operator)]()], right)
    return test


def _makers(cls: type, fields: Mapping[str, Field]) -> Iterator[_Maker]:
    lineage, name = lineage_of(cls), "__post_init__" if dataclasses.is_dataclass(cls) else "__init__"
    for start in range(len(lineage.places)) if lineage else ():
        at, method = (lineage and lineage.method(name, start)) or (0, None)
        if lineage and method and at == start and parameters(method):
            yield _Maker(cls, fields, lineage, at, method)


@dataclass
class _Maker:
    """An `__init__` or a `__post_init__`, of the class or of a base."""

    cls: type
    fields: Mapping[str, Field]
    lineage: Lineage
    at: int
    node: Def
    with_floats: bool = False

    @property
    def receiver(self) -> str:
        return parameters(self.node)[0].arg

    @property
    def home(self) -> dict[str, Any]:
        return home_of(self.lineage.loaded[self.lineage.places[self.at]])

    @cached_property
    def _stored(self) -> list[str]:
        lineages = (self.lineage, *heirs_of(self.cls))
        found = (each.method(self.node.name, k) for each in lineages for k in range(len(each.places)))
        makers = {each[1] for each in found if each}
        return [store.name for maker in makers for node in ast.walk(maker) if (store := store_at(node))]

    @cached_property
    def _locals(self) -> set[str]:
        return {n.id for n in ast.walk(self.node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}

    def _is_steady(self, name: str, stores: int) -> bool:
        field = self.fields.get(name)
        return field is not None and self._stored.count(name) == stores and not (field.changes or field.doubt)

    @cached_property
    def lasting(self) -> dict[str, ast.expr]:
        """The fields that it alone assigns to, with their values."""
        found = {}
        for line in self.node.body:
            match line:
                case ast.Assign([ast.Attribute(ast.Name(self.receiver), name)], value) | ast.AnnAssign(
                    ast.Attribute(ast.Name(self.receiver), name), _, ast.expr() as value
                ) if (field := self.fields.get(name)) and self._stored.count(name) == 1:
                    is_set = name in self.lineage.set_by_constructor and is_inherited(self.cls, name)
                    if is_set and not (field.is_replaced or field.doubt):
                        found[name] = value
        return found

    @cached_property
    def fixed(self) -> dict[str, ast.expr]:
        """Those of them that are not changed in place either."""
        return {name: value for name, value in self.lasting.items() if self._is_steady(name, 1)}

    @cached_property
    def kept(self) -> dict[str, str]:
        """By parameter, the field that holds it."""
        given = {arg.arg for arg in parameters(self.node)} - self._locals
        return {
            value.id: name for name, value in self.fixed.items() if isinstance(value, ast.Name) and value.id in given
        }

    @property
    def has_run(self) -> bool:
        """On every instance."""
        if self.node.name == "__init__":
            return bool(self.fixed)
        is_own = self.lineage.method("__post_init__") == (self.at, self.node)
        unseen = any(not heir.is_loaded for heir in heirs_of(self.cls))
        return is_own and not unseen and all(keeps_checks(each, self.cls) for each in descendants(self.cls))

    def is_builtin(self, name: str) -> bool:
        is_local = name in self._locals or name in (arg.arg for arg in parameters(self.node))
        return name in _FUNCTIONS and not is_local and self.home.get(name, vars(builtins)[name]) is vars(builtins)[name]

    def text(self, node: ast.expr, instance: str) -> str | None:
        """None if it reads anything but constants, and fields that never change."""
        try:
            return ast.unparse(self._over(node, ast.parse(instance, mode="eval").body))
        except LookupError:
            return None

    def _over(self, node: ast.expr, instance: ast.expr) -> ast.expr:
        def inner(*parts: ast.expr) -> list[ast.expr]:
            return [self._over(part, instance) for part in parts]

        match node:
            case ast.Constant(int() | str() | None):
                return node
            case ast.Constant(float()) if self.with_floats:
                return node
            case ast.Name(local) if local in self._locals or local in (arg.arg for arg in parameters(self.node)):
                return self._field(self.kept[local], instance)
            case ast.Name(word) if type(self.home.get(word)) in (int, bool, str):
                verdict = judge_for_class(self.cls).of_global(self.home, "", word, self.home[word])
                if not (verdict.why or verdict.premises):
                    return ast.parse(repr(self.home[word]), mode="eval").body
            case ast.Attribute(ast.Name(self.receiver), name):
                is_given = self.node.name == "__post_init__" and self._is_steady(name, 0)
                if is_given or (self.fixed[name].end_lineno or node.lineno) < node.lineno:
                    return self._field(name, instance)
            case ast.BinOp(left, operator, right) if isinstance(operator, _OPERATORS):
                return ast.BinOp(self._over(left, instance), operator, self._over(right, instance))
            case ast.UnaryOp(operator, operand):
                return ast.UnaryOp(operator, self._over(operand, instance))
            case ast.BoolOp(operator, parts):
                return ast.BoolOp(operator, inner(*parts))
            case ast.Compare(left, operators, rest):
                return ast.Compare(self._over(left, instance), operators, inner(*rest))
            case ast.Call(ast.Name(name) as function, args, []) if self.is_builtin(name):
                return ast.Call(function, inner(*args), [])
        raise LookupError

    def _field(self, name: str, instance: ast.expr) -> ast.expr:
        type_ = self.fields[name].type
        if (type_.item if isinstance(type_, OptionalType) else type_) not in (
            INT,
            BOOL,
            STR,
            *[FLOAT] * self.with_floats,
        ):
            raise LookupError
        return ast.Attribute(instance, name, ast.Load())
