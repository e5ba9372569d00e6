"""An expression of a model as steps that can raise, in Python's order, and a total term that follows them."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.ir import effects, lean, lean_names
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean import Term
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import BOOL, list_of
from pytest_code2lean.library import apply


@dataclass(frozen=True)
class Guard:
    condition: Term
    error: type[BaseException]


@dataclass(frozen=True)
class Bind:
    """`outcome` is a `Py.Res`, and `var` its value."""

    var: ir.Var
    outcome: Term


def raised(error: type[BaseException]) -> Term:
    return lean.apply(".raise", lean_names.error(error))


@dataclass
class Steps:
    numbers: Iterator[int]
    taken: list[Guard | Bind] = field(default_factory=list)

    def take(self, expr: ir.Expr) -> ir.Expr:
        """Add the steps of an expression. What comes back has no call that can fail."""
        if not effects.may_fail(expr):
            return expr
        match expr:
            case ir.Cond(test, then, otherwise):
                return self._choose(replace(expr, test=self.take(test)), then, otherwise)
            case ir.Logic(conjunction, left, right):
                settled = ir.Const(not conjunction, BOOL)
                branches = (right, settled) if conjunction else (settled, right)
                return self._choose(replace(expr, left=self.take(left)), *branches)
            case ir.Map():
                return self._map(replace(expr, source=self.take(expr.source)))
            case ir.Quantify():
                return self._quantify(replace(expr, source=self.take(expr.source)))
            case ir.Call():
                call = ir.rebuild(expr, self.take)
                return call if call.total else self._bind(terms.call(call), call)
            case ir.Prim():
                done = ir.rebuild(expr, self.take)
                for error, condition in done.row.raises:
                    self._guard(terms.fill(condition, done), error)
                return done
            case ir.Const() | ir.Var() | ir.Display() | ir.Field() | ir.Widen() | ir.Fold():
                return ir.rebuild(expr, self.take)
            case _:
                assert_never(expr)

    def _guard(self, condition: Term, error: type[BaseException]) -> None:
        if (guard := Guard(condition, error)) not in self.taken:
            self.taken.append(guard)

    def _bind(self, outcome: Term, expr: ir.Expr) -> ir.Var:
        var = ir.Var(f"r{next(self.numbers)}'", expr.type)
        self.taken.append(Bind(var, outcome))
        return var

    def _guards(self, expr: ir.Expr) -> list[Guard] | None:
        """The steps of a part that may not be evaluated, if they are guards alone."""
        inner = Steps(itertools.count())
        inner.take(expr)
        guards = [step for step in inner.taken if isinstance(step, Guard)]
        return guards if len(guards) == len(inner.taken) else None

    def _outcome(self, expr: ir.Expr) -> Term:
        """A part as a `Py.Res` of its own."""
        inner = Steps(self.numbers)
        outcome = lean.apply("Py.Res.ok", terms.term(inner.take(expr)))
        for step in reversed(inner.taken):
            if isinstance(step, Guard):
                outcome = lean.choice(lean.negate(step.condition), raised(step.error), outcome)
            else:
                outcome = lean.apply("Py.bind", step.outcome, terms.function_of(step.var, outcome))
        return outcome

    def _choose(self, expr: ir.Cond | ir.Logic, then: ir.Expr, otherwise: ir.Expr) -> ir.Expr:
        holds = terms.proposition(expr.test if isinstance(expr, ir.Cond) else expr.left)
        yes, no = self._guards(then), self._guards(otherwise)
        if yes is None or no is None:
            return self._bind(lean.choice(holds, self._outcome(then), self._outcome(otherwise)), expr)
        for condition, guards in ((holds, yes), (lean.negate(holds), no)):
            for guard in guards:
                self._guard(lean.implies(condition, guard.condition), guard.error)
        return expr

    def _map(self, expr: ir.Map) -> ir.Expr:
        each = expr.element
        if expr.test is not None:
            some = list_of(each.type)
            each = ir.Cond(expr.test, ir.Display((each,), some), ir.Display((), some), some)
        guards = self._guards(each)
        # With one class of exception, it does not matter which item raises first.
        if guards is not None and len({guard.error for guard in guards}) <= 1:
            for guard in guards:
                self._guard(terms.quantified(True, expr.var, expr.source, guard.condition), guard.error)
            return expr
        outcome = lean.apply("Py.mapM", terms.term(expr.source), terms.function_of(expr.var, self._outcome(each)))
        if expr.test is not None:
            outcome = written("Py.bind {0} (fun parts' => .ok (List.flatten parts'))", outcome)
        return self._bind(outcome, expr)

    def _quantify(self, expr: ir.Quantify) -> ir.Expr:
        if not effects.may_fail(expr.test):
            return expr
        settles = apply(ops.NOT, expr.test) if expr.universal else expr.test
        each, limits = terms.function_of(expr.var, self._outcome(settles)), terms.bounds(expr.source)
        scan = (
            lean.apply("Py.anyInM", *limits, each) if limits else lean.apply("Py.anyM", terms.term(expr.source), each)
        )
        found = self._bind(scan, expr)
        return apply(ops.NOT, found) if expr.universal else found
