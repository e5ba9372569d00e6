"""A guess at the number of steps as a formula of the arguments. It is stated only if Lean then proves it."""

from __future__ import annotations

from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply
from pytest_code2lean.library.reveals import LENGTH_OF_SECOND
from pytest_code2lean.passes.cost.events import NOTE, number
from pytest_code2lean.passes.cost.tracing import Traced, is_check

#: The variables whose values are expressions of the arguments.
Values = dict[str, ir.Expr]
_ZERO, _ONE = number(0), number(1)
_MAX_NODES, _MAX_BLOCKS = 60, 500


@dataclass(frozen=True)
class Count:
    total: ir.Expr
    #: The steps of one iteration, by the loop's number.
    each: dict[int, ir.Expr]


class _NoFormula(Exception):
    pass


def count_steps(traced: Traced) -> Count | None:
    if traced.recursive:
        return None
    counter = _Counter(traced)
    try:
        total = counter.block(traced.model.body, {var.name: var for var in traced.model.parameters})
        return Count(_small(total), counter.each)
    except _NoFormula:
        return None


class _Counter:
    def __init__(self, traced: Traced) -> None:
        self._traced, self._blocks = traced, 0
        self.each: dict[int, ir.Expr] = {}

    def block(self, block: ir.Block, start: Values) -> ir.Expr:
        self._blocks += 1
        if self._blocks > _MAX_BLOCKS:
            raise _NoFormula
        total: ir.Expr = _ZERO
        values = dict(start)
        for at, statement in enumerate(block):
            match statement:
                case ir.If() if is_check(statement):
                    continue
                case ir.Return():
                    break
                case ir.Assign(_, ir.Prim(op, (_, _, steps, _))) if op is NOTE.op:
                    total = _plus(total, _steps(_needed(steps, values)))
                case ir.Assign(_, ir.Call(name, args)) if name in self._traced.functions:
                    callee = self._traced.functions[name]
                    passed = zip(callee.parameters, (_known(arg, values) for arg in args), strict=True)
                    total = _plus(total, self.block(callee.body, {var.name: arg for var, arg in passed if arg}))
                case ir.Assign(var, value) if known := _known(value, values):
                    values[var.name] = known
                    continue
                case ir.If(test, then, otherwise):
                    rest = block[at + 1 :] if _leaves(statement) else ()
                    yes, no = self.block(then + rest, values), self.block(otherwise + rest, values)
                    total = _plus(total, yes if yes == no else ir.Cond(_needed(test, values), yes, no, INT))
                    if _leaves(statement):
                        break
                case ir.Loop(label, ir.Counter(_, first, stop), body, ()) if not any(map(_leaves, body)):
                    first, stop = _needed(first, values), _needed(stop, values)
                    each = self.block(body, _without(values, statement))
                    if self.each.setdefault(label, each) != each:
                        raise _NoFormula
                    span = stop if first == _ZERO else apply(ops.SUBTRACT, stop, first)
                    rounds = span if _is_size(span) else apply(ops.MAX, _ZERO, span)
                    total = _plus(total, rounds if each == _ONE else apply(ops.MULTIPLY, each, rounds))
                case ir.Raise() | ir.Break() | ir.Continue() | ir.Loop() | ir.Try():
                    raise _NoFormula
            values = _without(values, statement)
        return total


def _steps(expr: ir.Expr) -> ir.Expr:
    if isinstance(expr, ir.Prim):
        if expr.row.lean != LENGTH_OF_SECOND:
            raise _NoFormula
        return apply(ops.LEN, expr.args[1])
    return expr


def _without(values: Values, statement: ir.Statement) -> Values:
    changed = ir.assigned(statement)
    return {name: value for name, value in values.items() if name not in changed}


def _known(expr: ir.Expr, values: Values) -> ir.Expr | None:
    free = ir.free(expr)
    if any(var.name not in values or values[var.name].type != var.type for var in free):
        return None
    known = ir.substitute(expr, {var: values[var.name] for var in free})
    return known if sum(1 for _ in ir.walk(known)) <= _MAX_NODES else None


def _needed(expr: ir.Expr, values: Values) -> ir.Expr:
    if (known := _known(expr, values)) is None:
        raise _NoFormula
    return known


def _small(expr: ir.Expr) -> ir.Expr:
    if sum(1 for _ in ir.walk(expr)) > _MAX_NODES:
        raise _NoFormula
    return expr


def _leaves(node: ir.Node) -> bool:
    if isinstance(node, ir.Return | ir.Raise | ir.Break | ir.Continue):
        return True
    return not is_check(node) and any(_leaves(child) for child in ir.children(node) if isinstance(child, ir.Statement))


def _is_size(expr: ir.Expr) -> bool:
    if isinstance(expr, ir.Prim):
        return expr.op is ops.LEN or (expr.op is ops.MIN and all(map(_is_size, expr.args)))
    return isinstance(expr, ir.Const) and expr.value >= 0


def _plus(a: ir.Expr, b: ir.Expr) -> ir.Expr:
    return b if a == _ZERO else a if b == _ZERO else apply(ops.ADD, a, b)
