"""An expression of a model as steps that can raise, in Python's order, and a total term that follows them."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pytest_code2lean import ir
from pytest_code2lean.emit import names, terms
from pytest_code2lean.emit.brackets import argument
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.types import BOOL, list_of
from pytest_code2lean.library import apply


@dataclass(frozen=True)
class Guard:
    condition: str
    error: type[BaseException]


@dataclass(frozen=True)
class Bind:
    """`outcome` is a `Py.Res`, and `var` its value."""

    var: ir.Var
    outcome: str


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
        done = ir.rebuild(expr, self.take)
        if isinstance(done, ir.Call) and not done.total:
            return self._bind(terms.call(done), done)
        if isinstance(done, ir.Prim):
            for error, condition in done.op.raises:
                self._guard(terms.fill(condition, done), error)
        return done

    def _guard(self, condition: str, error: type[BaseException]) -> None:
        if (guard := Guard(condition, error)) not in self.taken:
            self.taken.append(guard)

    def _bind(self, outcome: str, expr: ir.Expr) -> ir.Var:
        var = ir.Var(f"r{next(self.numbers)}'", expr.type)
        self.taken.append(Bind(var, outcome))
        return var

    def _guards(self, expr: ir.Expr) -> list[Guard] | None:
        """The steps of a part that may not be evaluated, if they are guards alone."""
        inner = Steps(itertools.count())
        inner.take(expr)
        guards = [step for step in inner.taken if isinstance(step, Guard)]
        return guards if guards == inner.taken else None

    def _outcome(self, expr: ir.Expr) -> str:
        """A part as a `Py.Res` of its own."""
        inner = Steps(self.numbers)
        text = f"Py.Res.ok {argument(terms.term(inner.take(expr)))}"
        for step in reversed(inner.taken):
            if isinstance(step, Guard):
                fails = terms.decided(terms.negate(step.condition))
                text = f"if {fails} then .raise {names.error(step.error)} else {text}"
            else:
                text = f"Py.bind {argument(step.outcome)} {terms.lambda_(step.var, text)}"
        return text

    def _choose(self, expr: ir.Cond | ir.Logic, then: ir.Expr, otherwise: ir.Expr) -> ir.Expr:
        holds = terms.proposition(expr.test if isinstance(expr, ir.Cond) else expr.left)
        yes, no = self._guards(then), self._guards(otherwise)
        if yes is None or no is None:
            text = f"if {terms.decided(holds)} then {self._outcome(then)} else {self._outcome(otherwise)}"
            return self._bind(text, expr)
        for condition, guards in ((holds, yes), (terms.negate(holds), no)):
            for guard in guards:
                self._guard(terms.implies(condition, guard.condition), guard.error)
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
        outcome = f"Py.mapM {argument(terms.term(expr.source))} {terms.lambda_(expr.var, self._outcome(each))}"
        if expr.test is not None:
            outcome = f"Py.bind ({outcome}) fun parts' => .ok (List.flatten parts')"
        return self._bind(outcome, expr)

    def _quantify(self, expr: ir.Quantify) -> ir.Expr:
        if not effects.may_fail(expr.test):
            return expr
        limits = terms.bounds(expr.source)
        scan = f"Py.anyInM {limits}" if limits else f"Py.anyM {argument(terms.term(expr.source))}"
        if not expr.universal:
            return self._bind(f"{scan} {terms.lambda_(expr.var, self._outcome(expr.test))}", expr)
        fails = apply("not {0}", expr.test)
        return apply("not {0}", self._bind(f"{scan} {terms.lambda_(expr.var, self._outcome(fails))}", expr))
