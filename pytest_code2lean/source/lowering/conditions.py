"""Truth, comparisons, and the expressions that evaluate only some of their operands."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable, Sequence
from decimal import Decimal

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    NEVER,
    NONE,
    BoolType,
    EnumType,
    FlagType,
    GenericType,
    IteratorType,
    NeverType,
    OptionalType,
    ProductType,
    TypedDictType,
    UnionType,
)
from pytest_code2lean.library import apply, identity, widen
from pytest_code2lean.library.bounded_deques import BoundedDequeType
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.enums import enum_attribute
from pytest_code2lean.library.fitting import after, fitted
from pytest_code2lean.library.int_or_false import INT_OR_FALSE, int_or_false, is_false
from pytest_code2lean.library.key_views import as_sets
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.library.patterns.values import MatchType, PatternType
from pytest_code2lean.library.typed_dicts import position_of
from pytest_code2lean.library.unions import as_member, members_of, slot, united
from pytest_code2lean.passes.premises.unknowns import no_none
from pytest_code2lean.source.lowering import eagerness, floats, scope, special_methods
from pytest_code2lean.source.lowering.context import TRUTH, Use
from pytest_code2lean.source.lowering.frame import REFUSED, Branch, Frame, lower_expression, stored
from pytest_code2lean.source.lowering.type_tests import type_test

TRUE, FALSE = ir.Const(True, BOOL), ir.Const(False, BOOL)
_CLASSES: dict[type[types.Type], type] = {
    **{types.IntType: int, BoolType: int, types.StrType: str, types.ListType: list},
    **{types.TupleType: tuple, types.VarTupleType: tuple, types.SetType: set, types.DictType: dict},
}


def truth(frame: Frame, value: ir.Expr) -> ir.Expr:
    frame.uses += [Use(value, TRUTH, frame.line)] * isinstance(value.type, types.RecordType)
    match value.type:
        case OptionalType() if special_methods.defines(value.type, "__bool__", "__len__"):
            return choose(frame, is_none(value), lambda: FALSE, lambda: truth(frame, frame.narrowed(value)))
        case UnionType():
            return by_member(frame, value, lambda member: truth(frame, member))
        case MatchType() | PatternType():
            return after([value], TRUE)
        case EnumType(cls=type() as cls) if issubclass(cls, float | Decimal):
            return truth(frame, enum_attribute(value, "value"))
        case FlagType() | BoundedDequeType():
            return apply(ops.BOOL, value)
        case TypedDictType() if value.type.may_lack == value.type.fields:
            raise Refusal(f"whether `{value.type}` is empty has no model", "test for a key")
        case _ if value.type.cls and not issubclass(value.type.cls, int | str | tuple):
            return special_methods.truth(frame, value) or after([value], TRUE)
        case EnumType():
            return truth(frame, enum_attribute(value, "value"))
        case BoolType() | NeverType():
            return widen(value, BOOL)
        case types.NoneType() | ProductType():
            return after(
                [value], ir.Const(bool(value.type.args) or not (value.type == NONE or value.type.is_tuple), BOOL)
            )
        case OptionalType():
            return ir.Logic(True, negation(is_none(value)), truth(frame, ir.Prim(PRESENT, (value,), value.type.item)))
    return ir.Const(bool(value.value), BOOL) if isinstance(value, ir.Const) else apply(ops.BOOL, value)


def negation(value: ir.Expr) -> ir.Expr:
    if isinstance(value, ir.Const) and value.type == BOOL:
        return ir.Const(not value.value, BOOL)
    return apply(ops.NOT, value)


def is_none(value: ir.Expr) -> ir.Expr:
    if isinstance(value.type, OptionalType | NeverType):
        return apply(ops.IS_NONE, value)
    return after([value], ir.Const(value.type == NONE, BOOL))


def test(frame: Frame, node: ast.expr) -> ir.Expr:
    """An expression of which only the truth matters, so its operands need not have one type."""
    with frame.at(node):
        if isinstance(node, ast.BoolOp):
            return _chain(frame, isinstance(node.op, ast.And), node.values, lambda part: test(frame, part))
        if isinstance(node, ast.IfExp):
            return choose(
                frame, test(frame, node.test), lambda: test(frame, node.body), lambda: test(frame, node.orelse)
            )
        frame.tested.add(node)
        frame.check_iterables(holds := truth(frame, frame.expr(node)))
        return holds
    return widen(REFUSED, BOOL)


def fork(frame: Frame, condition: ir.Expr, then: Branch, otherwise: Branch) -> None:
    frame.reached = joined = scope.join([then.scope, otherwise.scope])
    frame.emit(ir.If(condition, then.block, otherwise.block, joined.listed() if joined else None))


def branch_on(frame: Frame, condition: ir.Expr, then: Callable[[], object], otherwise: Callable[[], object]) -> None:
    """An `if` statement. Only the side that runs is read when the types settle the test."""
    if condition in (TRUE, FALSE):
        (then if condition == TRUE else otherwise)()
        return
    with frame.branch(frame.scope.given(condition, True)) as yes:
        then()
    with frame.branch(frame.scope.given(condition, False)) as no:
        otherwise()
    fork(frame, condition, yes, no)


def choose(frame: Frame, condition: ir.Expr, then: Callable[[], ir.Expr], otherwise: Callable[[], ir.Expr]) -> ir.Expr:
    if condition in (TRUE, FALSE):
        return (then if condition == TRUE else otherwise)()
    with frame.branch(frame.scope.given(condition, True)) as yes:
        first = stored(then())
    with frame.branch(frame.scope.given(condition, False)) as no:
        second = stored(otherwise())
    if INT_OR_FALSE in (first.type, second.type):
        first, second = int_or_false(first), int_or_false(second)
    type_ = united([first.type, second.type])
    if type_ is None:
        raise Refusal(f"a value that is {first.type} or {second.type} has no model", "give both sides one type")
    first, second = fitted(first, type_) or first, fitted(second, type_) or second
    if yes.block or no.block:
        name = f"t{frame.count('temporary')}'"
        with frame.branch(yes.scope) as ending:
            frame.assign(name, first)
        with frame.branch(no.scope) as other_ending:
            frame.assign(name, second)
        sides = [Branch(side.block + end.block, end.scope) for side, end in ((yes, ending), (no, other_ending))]
        fork(frame, condition, *sides)
        return ir.Var(name, type_)
    if second == FALSE or first == TRUE:
        return ir.Logic(True, condition, first) if second == FALSE else ir.Logic(False, condition, second)
    return ir.Cond(condition, first, second, type_)


def by_member(frame: Frame, union: ir.Expr, each: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
    """What `each` gives for the member that the value is of."""

    def among(first: int, *rest: int) -> ir.Expr:
        def own() -> ir.Expr:
            return each(as_member(union, first))

        return choose(frame, negation(is_none(slot(union, first))), own, lambda: among(*rest)) if rest else own()

    return among(*frame.members(union))


def _chain(frame: Frame, conjunction: bool, nodes: Sequence[ast.expr], lower: Callable[[ast.expr], ir.Expr]) -> ir.Expr:
    first = lower(nodes[0])
    if len(nodes) == 1:
        return first

    def rest() -> ir.Expr:
        return _chain(frame, conjunction, nodes[1:], lower)

    def settled() -> ir.Expr:
        return ir.Const(not conjunction, BOOL) if first.type == BOOL else frame.narrowed(first)

    frame.check_iterables(holds := truth(frame, first))
    return choose(frame, holds, *((rest, settled) if conjunction else (settled, rest)))


@lower_expression.register
def _boolean(node: ast.BoolOp, frame: Frame) -> ir.Expr:
    return _chain(frame, isinstance(node.op, ast.And), node.values, frame.expr)


@lower_expression.register
def _conditional(node: ast.IfExp, frame: Frame) -> ir.Expr:
    return choose(frame, test(frame, node.test), lambda: frame.expr(node.body), lambda: frame.expr(node.orelse))


@lower_expression.register
def _comparison(node: ast.Compare, frame: Frame) -> ir.Expr:
    def links(left: ir.Expr, position: int) -> ir.Expr:
        left, right = frame.operands([node.comparators[position]], [left])
        holds = compare(frame, node.ops[position], left, right)
        if position + 1 == len(node.ops):
            return holds
        return choose(frame, holds, lambda: links(stored(right), position + 1), lambda: FALSE)

    return type_test(frame, node) or floats.compared(frame, node) or links(frame.expr(node.left), 0)


def compare(frame: Frame, operator: ast.cmpop, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    if found := special_methods.compared(frame, operator, left, right, functools.partial(compare, frame)):
        return found
    if NONE in (left.type, right.type):
        sides = (member for side in (left, right) for member in members_of(types.without_none(side.type)))
        frame.premises |= {no_none(each) for each in sides if isinstance(each, GenericType)}
    match operator:
        case ast.NotIn():
            return negation(compare(frame, ast.In(), left, right))
        case ast.IsNot():
            return negation(compare(frame, ast.Is(), left, right))
        case ast.NotEq() if NONE in (left.type, right.type):
            return negation(compare(frame, ast.Is(), left, right))
        case ast.Is() | ast.Eq() if NONE in (left.type, right.type):
            none, other = (right, left) if right.type == NONE else (left, right)
            return after([left, right] if matters(none) else [], is_none(other))
        case ast.Is() | ast.Eq() if {left, right} <= {TRUE, FALSE}:
            return TRUE if left == right else FALSE
        case ast.Is() if {types.without_none(value.type) for value in (left, right)} <= {BOOL, NEVER}:
            return apply(ops.EQUAL, left, right)
        case ast.Is() if isinstance(types.without_none(left.type), EnumType | FlagType) and types.join(
            left.type, right.type
        ):
            return apply(ops.EQUAL, left, right)
        case ast.Is() if isinstance(right.type, EnumType) and right.type in members_of(types.without_none(left.type)):
            return apply(ops.EQUAL, left, right)
        case ast.Is() if left.type.is_mutable and right.type.is_mutable:
            return identity.same(left, right)
        case ast.Is() if (left.type, right) == (INT_OR_FALSE, FALSE):
            return is_false(left)
        case ast.Is() if (left.type, right) == (INT, FALSE):
            raise Refusal("`is` between int and bool has no model", "give the result the type `int | Literal[False]`")
        case ast.Is():
            raise Refusal(f"`is` between {left.type} and {right.type} has no model", "use `==`")
        case ast.Eq() | ast.NotEq() if _never_equal(left.type, right.type):
            return after([left, right], FALSE if isinstance(operator, ast.Eq) else TRUE)
        case ast.In():
            return _member(frame, left, right)
    return apply(ops.BINARY[type(operator)], *as_sets(left, right))


def _never_equal(left: types.Type, right: types.Type) -> bool:
    """As in `if items == ""`, which guards against a caller who ignores the types."""
    classes = {_CLASSES.get(type(each)) for each in (left, right)}
    return len(classes) == 2 and None not in classes


def _member(frame: Frame, value: ir.Expr, container: ir.Expr) -> ir.Expr:
    if special_methods.defines(container.type, "__contains__"):
        holds = truth(frame, special_methods.call(frame, "__contains__", container, value))
        return after([value] * matters(container), holds)
    if isinstance(type_ := container.type, TypedDictType):
        at = position_of(value, type_)
        held = ir.Field(container, at, type_.args[at])
        return negation(is_none(held)) if type_.fields[at] in type_.may_lack else after([held], TRUE)
    frame.uses.append(Use(container, "__contains__", frame.line))
    container = special_methods.iterable(frame, container)
    if isinstance(container, ir.Prim) and container.op is ops.RANGE and value.type == INT:
        start, stop = container.args
        within = ir.Logic(True, apply(ops.AT_MOST, start, value), apply(ops.LESS, value, stop))
        return after([value, start, stop], within)
    of_a_class = isinstance(container, ir.Display) and isinstance(container.type, IteratorType)
    if of_a_class and value.type != container.type.item:
        raise Refusal("`in` an enum class depends on Python's version", "call the class in a `try`")
    if not isinstance(container.type, IteratorType):
        return apply(ops.IN, value, container)
    container = eagerness.unfailing(frame, container)
    if isinstance(types.without_none(container.type.item), types.FloatType | types.DecimalType):
        return apply(ops.IN, value, apply(ops.LIST, container))
    var = ir.Var(f"item'{frame.count('bound')}", container.type.item)
    return after([value], ir.Quantify(False, var, iterate(container), apply(ops.EQUAL, var, value)))
