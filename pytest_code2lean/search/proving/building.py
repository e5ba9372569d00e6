"""Making and taking apart the expressions that guesses consist of."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeGuard

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    BytesType,
    DictType,
    IteratorType,
    ListType,
    NeverType,
    ProductType,
    RecordType,
    StrType,
    VarTupleType,
    iterator_of,
    list_of,
)
from pytest_code2lean.library import ROWS, apply
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.library.table import T, unlisted

TRUE, FALSE = ir.Const(True, BOOL), ir.Const(False, BOOL)
ZERO, ONE = ir.Const(0, INT), ir.Const(1, INT)
POSITION = ir.Var("k'position", INT)
POSITIONAL = (ops.ITEM, ops.SET_ITEM, ops.PREFIX, ops.SUFFIX, ops.SLICE)
_EACH_ONCE = ops.declare("ghost each_once", "len({0}) == len(set({0}))")
_ONCE = [unlisted(_EACH_ONCE, [T], BOOL, lean) for lean in ("List.Nodup {0}", "List.Nodup (Py.keys {0})")]


def make(op: Operation, *args: ir.Expr | None) -> ir.Expr | None:
    """The operation, or None if it has no model at these types or an argument is None."""
    given = [arg for arg in args if arg is not None]
    if len(given) < len(args):
        return None
    try:
        return apply(op, *given)
    except Refusal:
        return None


def applies(expr: object, *among: Operation) -> TypeGuard[ir.Prim]:
    return isinstance(expr, ir.Prim) and expr.op in among


def is_sequence(expr: ir.Expr) -> bool:
    return isinstance(
        expr.type, ListType | VarTupleType | StrType | BytesType | IteratorType
    ) and not expr.type.contains(NeverType)


def number(value: int) -> ir.Const:
    return ir.Const(value, INT)


def offset(expr: ir.Expr, by: int) -> ir.Expr:
    if isinstance(expr, ir.Const):
        return number(expr.value + by)
    if applies(expr, ops.ADD) and isinstance(expr.args[0], ir.Const):
        return offset(expr.args[1], by + expr.args[0].value)
    if by and applies(expr, ops.SUBTRACT) and not isinstance(expr.args[1], ir.Const):
        return apply(ops.SUBTRACT, offset(expr.args[0], by), expr.args[1])
    if applies(expr, ops.ADD, ops.SUBTRACT) and isinstance(last := expr.args[1], ir.Const):
        return offset(expr.args[0], by + (last.value if expr.op is ops.ADD else -last.value))
    return apply(ops.ADD if by > 0 else ops.SUBTRACT, expr, number(abs(by))) if by else expr


def part(op: Operation, sequence: ir.Expr, position: ir.Expr) -> ir.Expr:
    """A prefix or a suffix. Unlike Python, this slices iterators too: in the model they are lists."""
    return ir.Prim(ROWS[op][0], (sequence, position), sequence.type)


def item(sequence: ir.Expr, position: ir.Expr) -> ir.Expr:
    """Of an iterator too."""
    is_lazy = isinstance(sequence.type, IteratorType)
    read = unchecked(apply(ops.ITEM, ir.Var("", list_of(sequence.type.item)) if is_lazy else sequence, position))
    return replace(read, args=(sequence, position)) if isinstance(read, ir.Prim) and is_lazy else read


def each_once(table: ir.Expr) -> ir.Expr:
    """Lean's sets and dicts are lists, so a proof may need to be told that no key comes twice."""
    return ir.Prim(_ONCE[isinstance(table.type, DictType)], (table,), BOOL)


def has_ghosts(expr: ir.Expr) -> bool:
    """It uses an operation that only proofs have."""
    return any(isinstance(term, ir.Prim) and term.op.name.startswith("ghost ") for term in ir.walk(expr))


def length(value: ir.Expr) -> ir.Expr | None:
    return None if isinstance(value.type, ProductType) else make(ops.LEN, value)


def is_linear(expr: ir.Expr) -> bool:
    if applies(expr, ops.ADD, ops.SUBTRACT, ops.NEGATE) or (
        applies(expr, ops.MULTIPLY) and not all(map(ir.free, expr.args))
    ):
        return all(map(is_linear, expr.args))
    is_field = isinstance(expr, ir.Field) and isinstance(expr.value.type, RecordType) and is_path(expr)
    return expr.type == INT and (isinstance(expr, ir.Var | ir.Const) or applies(expr, ops.LEN) or is_field)


def is_path(expr: ir.Expr) -> bool:
    """A variable, or a field of one at any depth."""
    return is_path(expr.value) if isinstance(expr, ir.Field) else isinstance(expr, ir.Var)


def cut_down(expr: ir.Expr, change: Mapping[ir.Expr, ir.Expr]) -> ir.Expr:
    """Like `ir.substitute`, except that a sequence stays whole where it is read by position."""
    if expr in change:
        return change[expr]
    if applies(expr, *POSITIONAL) and isinstance(change.get(expr.args[0]), ir.Prim):
        return replace(expr, args=(expr.args[0], *(cut_down(arg, change) for arg in expr.args[1:])))
    return ir.rebuild(expr, lambda child: cut_down(child, change))


def negation(expr: ir.Expr) -> ir.Expr:
    return expr.args[0] if applies(expr, ops.NOT) else apply(ops.NOT, expr)


def either(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return ir.Logic(False, left, right)


def for_all(low: ir.Expr, high: ir.Expr, claim: ir.Expr, position: ir.Var = POSITION) -> ir.Expr:
    return ir.Quantify(True, position, apply(ops.RANGE, low, high), claim)


def conjunction(parts: Iterable[ir.Expr]) -> ir.Expr:
    first, *rest = [part for part in parts if part != TRUE] or [TRUE]
    return ir.Logic(True, first, conjunction(rest)) if rest else first


def choice(test: ir.Expr, yes: ir.Expr, no: ir.Expr) -> ir.Expr:
    if yes == no:
        return yes
    if no == FALSE:
        return conjunction([test, yes])
    if yes == FALSE:
        return conjunction([negation(test), no])
    return ir.Cond(test, yes, no, yes.type)


def conjuncts(expr: ir.Expr) -> Iterator[ir.Expr]:
    if isinstance(expr, ir.Logic) and expr.conjunction:
        yield from conjuncts(expr.left)
        yield from conjuncts(expr.right)
    else:
        yield expr


def subterms(*nodes: ir.Node) -> list[ir.Expr]:
    """Each expression once, outermost first."""
    return list(dict.fromkeys(node for node in ir.walk(*nodes) if isinstance(node, ir.Expr)))


def names(expr: ir.Expr) -> frozenset[str]:
    return frozenset(var.name for var in ir.free(expr))


def is_within(expr: ir.Expr, nodes: int) -> bool:
    """Substitution shares subexpressions, so one can be far too large to go through."""
    return next(itertools.islice(ir.walk(expr), nodes, None), None) is None


def bind(expr: ir.Expr, values: Mapping[str, ir.Expr]) -> ir.Expr:
    """Replace variables, and take the items out of any tuple that this spells out."""
    if isinstance(expr, ir.Var):
        return values.get(expr.name, expr)
    if isinstance(expr, ir.Binder) and expr.var.name in values:
        inner = {name: value for name, value in values.items() if name != expr.var.name}
        return ir.rebuild(expr, lambda child: bind(child, values if child is expr.source else inner))
    bound = ir.rebuild(expr, lambda child: bind(child, values))
    if isinstance(bound, ir.Field) and isinstance(bound.value, ir.Display):
        return bound.value.items[bound.index]
    return bound


def comprehension(var: ir.Var, source: ir.Expr, test: ir.Expr, element: ir.Expr) -> ir.Expr:
    if element == var and test == TRUE:
        return source
    return ir.Map(var, source, None if test == TRUE else test, element, iterator_of(element.type))


def unguarded(expr: ir.Expr) -> ir.Expr:
    """The same value with no checks, so that equal values are written alike. A failed check still fails to run."""
    bare = ir.rebuild(expr, unguarded)
    return unchecked(bare) if isinstance(bare, ir.Prim) and bare.row.raises else bare


def is_step(value: ir.Expr | None, var: ir.Var) -> bool:
    """Whether it is the variable, moved by a literal."""
    return applies(value, ops.ADD, ops.SUBTRACT) and value.args[0] == var and isinstance(value.args[1], ir.Const)


def simplified(expr: ir.Expr) -> ir.Expr:
    """With `i - 1 + 1` as `i`."""
    expr = ir.rebuild(expr, simplified)
    if applies(expr, ops.ADD, ops.SUBTRACT) and expr.type == INT and isinstance(last := expr.args[1], ir.Const):
        return offset(expr.args[0], last.value if expr.op is ops.ADD else -last.value)
    return expr.args[1] if applies(expr, ops.ADD) and expr.args[0] == ZERO else expr
