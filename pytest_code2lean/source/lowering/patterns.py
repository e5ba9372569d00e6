"""`match`, as a chain of `if`s."""

from __future__ import annotations

import ast
from collections import abc
from collections.abc import Sequence
from dataclasses import dataclass, field

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import ListType, OptionalType, RecordType, VarTupleType
from pytest_code2lean.library import apply
from pytest_code2lean.library.bounded_deques import BoundedDequeType
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.source.lowering import expressions, instances, objects
from pytest_code2lean.source.lowering.comprehensions import binding
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, branch_on, compare, is_none, negation, test
from pytest_code2lean.source.lowering.constants import constant, integer
from pytest_code2lean.source.lowering.frame import Frame, lower_statement, stored

#: `case int(n)` captures the value itself.
_SELF_MATCHING = (bool, bytearray, bytes, dict, frozenset, int, list, set, str, tuple)


@dataclass
class _Match:
    holds: ir.Expr = TRUE
    captures: dict[str, ir.Expr] = field(default_factory=dict)

    def then(self, other: _Match) -> _Match:
        return _Match(_both(self.holds, other.holds), self.captures | other.captures)


def _both(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    if right == FALSE and left not in (TRUE, FALSE) and is_for_cost():
        raise Refusal("this case never matches, but Python still tests its first part", "remove the case")
    if FALSE in (left, right):
        return FALSE
    return right if left == TRUE else left if right == TRUE else ir.Logic(True, left, right)


@lower_statement.register
def _match(node: ast.Match, frame: Frame) -> None:
    subject = stored(frame.expr(node.subject))
    captured = {
        part.name
        for case in node.cases
        for part in ast.walk(case.pattern)
        if isinstance(part, ast.MatchAs | ast.MatchStar)
    }
    if matters(subject) or subject.type.is_mutable or captured & {var.name for var in ir.free(subject)}:
        subject = subject if isinstance(subject, ir.Var) and subject.name not in captured else frame.spill(subject)
    _cases(frame, subject, node.cases)


def _cases(frame: Frame, subject: ir.Expr, cases: Sequence[ast.match_case]) -> None:
    if not cases:
        return
    case, found = cases[0], _Match(FALSE)
    with frame.at(case.pattern):
        found = _pattern(frame, case.pattern, frame.narrowed(subject))
        if case.guard and found.holds != FALSE:
            with binding(frame, found.captures, own_scope=False):
                frame.reached = frame.scope.given(found.holds, True)
                found.holds = _both(found.holds, test(frame, case.guard))

    def taken() -> None:
        for name, value in found.captures.items():
            frame.assign(name, frame.narrowed(value))
        frame.run(case.body)

    def passed() -> None:
        # Python keeps what a pattern captured even when its guard fails.
        for name in found.captures if case.guard else ():
            frame.declare(name, None)
        _cases(frame, subject, cases[1:])

    branch_on(frame, found.holds, taken, passed)


def _pattern(frame: Frame, pattern: ast.pattern, value: ir.Expr) -> _Match:
    match pattern:
        case ast.MatchAs(inner, name):
            found = _pattern(frame, inner, value) if inner else _Match()
            return found.then(_Match(TRUE, {name: value} if name else {}))
        case ast.MatchValue(node):
            return _Match(compare(frame, ast.Eq(), value, frame.expr(node)))
        case ast.MatchSingleton(singleton):
            return _Match(compare(frame, ast.Is(), value, constant(singleton)))
        case ast.MatchOr(options):
            return _either([_pattern(frame, option, value) for option in options])
        case ast.MatchSequence() | ast.MatchClass() if isinstance(value.type, OptionalType):
            there = ir.Prim(PRESENT, (value,), value.type.item)
            if _pattern(frame, pattern, constant(None)).holds != FALSE:
                raise Refusal("a class pattern that None matches has no model", "write `case None`")
            return _Match(negation(is_none(value))).then(_pattern(frame, pattern, there))
        case ast.MatchSequence(parts):
            return _sequence(frame, parts, value)
        case ast.MatchClass():
            return _instance(frame, pattern, value)
    raise Refusal("a mapping pattern has no model", "test with `in`")


def _either(options: Sequence[_Match]) -> _Match:
    first, *rest = [option for option in options if option.holds != FALSE] or [_Match(FALSE)]
    if not rest:
        return first
    other = _either(rest)
    if any(value.type != other.captures[name].type for name, value in first.captures.items()):
        raise Refusal("these alternatives capture values of different types")
    captures: dict[str, ir.Expr] = {
        name: ir.Cond(first.holds, v, other.captures[name], v.type) for name, v in first.captures.items()
    }
    return _Match(ir.Logic(False, first.holds, other.holds), captures)


def _sequence(frame: Frame, parts: Sequence[ast.pattern], value: ir.Expr) -> _Match:
    is_open = isinstance(value.type, types.UnionType | types.GenericType | BoundedDequeType) or (
        issubclass(value.type.cls or object, abc.Sequence) and not value.type.is_tuple
    )
    if is_open or (value.type.is_abstract and not instances.matches_as_a_sequence(value.type)):
        raise Refusal(f"whether a sequence pattern matches {value.type} depends on its class", "match `list(…)` of it")
    star = next((at for at, part in enumerate(parts) if isinstance(part, ast.MatchStar)), None)
    if value.type.is_tuple and star is None:
        if len(parts) != len(value.type.args):
            return _Match(FALSE)
        found, items = _Match(), [expressions.field(value, at) for at in range(len(parts))]
    elif value.type.is_tuple or isinstance(value.type, ListType | VarTupleType):
        whole = apply(ops.LIST, value) if value.type.is_tuple else value
        size, needed = apply(ops.LEN, whole), len(parts) - (star is not None)
        found = _Match(apply(ops.EQUAL if star is None else ops.AT_LEAST, size, integer(needed)))
        positions = [at if star is None or at < star else at - len(parts) for at in range(len(parts))]
        items = [unchecked(apply(ops.ITEM, whole, integer(position))) for position in positions]
        if star is not None:
            stop = apply(ops.SUBTRACT, size, integer(needed - star))
            items[star] = apply(ops.SLICE, apply(ops.LIST, whole), integer(star), stop)
    else:
        return _Match(FALSE)
    for part, item in zip(parts, items, strict=True):
        found = found.then(
            _pattern(frame, ast.MatchAs(None, part.name) if isinstance(part, ast.MatchStar) else part, item)
        )
    return found


def _instance(frame: Frame, pattern: ast.MatchClass, value: ir.Expr) -> _Match:
    (cls,) = instances.classes_of(frame, pattern.cls)
    found = _Match(instances.is_instance(value, (cls,)))
    if found.holds == FALSE or value.type == types.NEVER:
        return found
    value = instances.as_instance(value, cls)
    if cls in _SELF_MATCHING and len(pattern.patterns) == 1 and not pattern.kwd_attrs:
        return found.then(_pattern(frame, pattern.patterns[0], value))
    names = [*getattr(cls, "__match_args__", ())[: len(pattern.patterns)], *pattern.kwd_attrs]
    fields = value.type.fields if isinstance(value.type, RecordType) else ()
    if len(set(names)) != len(pattern.patterns + pattern.kwd_patterns) or not set(names) <= set(fields):
        raise Refusal(f"this pattern does not name fields of `{cls.__name__}`")
    for name, part in zip(names, pattern.patterns + pattern.kwd_patterns, strict=True):
        found = found.then(_pattern(frame, part, objects.attribute(frame, value, name)))
    return found
