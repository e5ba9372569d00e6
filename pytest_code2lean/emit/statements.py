"""A function's body as one Lean term. Each statement is written once, however many paths reach it."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.steps import Guard, Steps, raised
from pytest_code2lean.ir import effects, lean, lean_names
from pytest_code2lean.ir.lean import Block, Term
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import BOOL, Type
from pytest_code2lean.passes.liveness import Liveness

Error = type[BaseException]
NOTHING = (lean.Parameter(lean.ANY, lean.UNIT_TYPE),)
_ERROR = lean.Local("error'")


@dataclass(frozen=True)
class Jump:
    """Somewhere that control can go: how many loops are around it, and the term that goes there."""

    depth: int
    term: Callable[[Point], Term]

    def taken(self, point: Point) -> Term:
        term = self.term(point)
        for _ in range(point.depth - self.depth):
            term = lean.apply("Py.leave", term)
        return term


@dataclass(frozen=True)
class Point:
    """A place in the body: the variables' types, the Lean type of the term to be written, and where jumps go."""

    types: Mapping[str, Type]
    gives: Term
    #: The term is a `Py.Res` of what it gives.
    may_fail: bool
    depth: int = 0
    broken: Jump | None = None
    continued: Jump | None = None
    handlers: tuple[tuple[tuple[Error, ...], Jump], ...] = ()

    @property
    def result(self) -> Term:
        return lean.apply("Py.Res", self.gives) if self.may_fail else self.gives

    def having(self, variables: Sequence[ir.Var]) -> Point:
        return replace(self, types={**self.types, **{var.name: var.type for var in variables}})

    def value(self, var: ir.Var) -> Term:
        """A variable, at the type that it has where the jump lands."""
        if var.name not in self.types:
            return terms.unassigned(var.type)
        return terms.convert(terms.term(var), self.types[var.name], var.type)

    def values(self, variables: Sequence[ir.Var]) -> Term:
        return lean.tupled(map(self.value, variables))

    def handler(self, error: Error) -> Jump | None:
        matching = (jump for catches, jump in self.handlers if issubclass(error, catches))
        return None if error is NotModelled else next(matching, None)


class Writer:
    def __init__(self, function: ir.Function, errors: Sequence[Error]) -> None:
        """`errors` is every class that a call could raise."""
        self._function, self._errors = function, errors
        self._live = Liveness(function)
        self._numbers = itertools.count(1)
        self.start = Point({}, terms.lean_type(function.returns), not function.total).having(function.parameters)

    def body(self) -> Term:
        return self._block(self._function.body, self.start, None)

    def _block(self, block: ir.Block, point: Point, end: Jump | None) -> Term:
        steps: list[lean.Step] = []
        for position, statement in enumerate(block):
            rest = block[position + 1 :]
            match statement:
                case ir.Evaluate(value):
                    self._evaluate(value, point, steps)
                case ir.Assign(var, value):
                    steps.append(_let(var, terms.plain(self._evaluate(value, point, steps))))
                    point = point.having([var])
                case ir.If() if rest and _only_assigns(statement):
                    self._select(statement, point, steps)
                    point = point.having(self._live.joined(statement))
                case ir.If() | ir.Loop() | ir.Try():
                    return Block(steps, self._compound(statement, rest, point, end))
                case ir.Return(value):
                    return Block(steps, self._return(terms.plain(self._evaluate(value, point, steps)), point))
                case ir.Raise(error):
                    return Block(steps, self._raise(error, point))
                case ir.Break() | ir.Continue():
                    end = point.broken if isinstance(statement, ir.Break) else point.continued
                case _:
                    assert_never(statement)
        assert end is not None
        return Block(steps, end.taken(point))

    def _evaluate(self, expr: ir.Expr, point: Point, steps: list[lean.Step]) -> ir.Expr:
        own = Steps(self._numbers)
        value = own.take(expr)
        for step in own.taken:
            if isinstance(step, Guard):
                steps.append(_unless(lean.negate(step.condition), self._raise(step.error, point)))
                continue
            call = lean.apply("Py.bind", step.outcome)
            if handled := [(error, jump) for error in self._errors if (jump := point.handler(error))]:
                cases = [
                    _unless(lean.infix(_ERROR, "=", lean_names.error(e)), jump.taken(point)) for e, jump in handled
                ]
                failed = lean.fun(lean.Parameter(_ERROR), Block(cases, lean.apply(".raise", _ERROR)))
                call = lean.apply("Py.handle", step.outcome, failed)
            steps.append(lean.Then(call, terms.parameter(step.var)))
        return value

    def _return(self, value: Term, point: Point) -> Term:
        return Jump(0, lambda _: value if self._function.total else lean.apply(".ok", value)).taken(point)

    @staticmethod
    def _raise(error: Error, point: Point) -> Term:
        jump = point.handler(error)
        return jump.taken(point) if jump else raised(error)

    def _select(self, statement: ir.If, point: Point, steps: list[lean.Step]) -> None:
        """An `if` that only assigns gives each variable a conditional value, and the path does not fork."""
        test = terms.proposition(self._evaluate(statement.test, point, steps))
        variables = self._live.joined(statement)
        fresh = [ir.Var(f"v{next(self._numbers)}'", var.type) for var in variables] if len(variables) > 1 else []
        for var, name in zip(variables, fresh or variables, strict=True):
            inside = replace(point, gives=terms.lean_type(var.type), may_fail=False)
            end = Jump(point.depth, functools.partial(Point.value, var=var))
            then, otherwise = (self._block(part, inside, end) for part in (statement.then, statement.otherwise))
            steps.append(_let(name, Block([_unless(test, then)], otherwise)))
        steps += [_let(var, terms.term(name)) for var, name in zip(variables, fresh, strict=False)]

    def _compound(self, statement: ir.If | ir.Loop | ir.Try, rest: ir.Block, point: Point, end: Jump | None) -> Term:
        if not rest:
            return self._fork(statement, point, end)
        arrivals: list[tuple[Point, Block]] = []

        def arrive(at: Point) -> Term:
            arrivals.append((at, Block()))
            return arrivals[-1][1]

        forked = self._fork(statement, point, Jump(point.depth, arrive))
        variables = self._live.joined(statement)
        if len(arrivals) == 1:
            at, gap = arrivals[0]
            gap.steps += [_let(var, at.value(var)) for var in variables if at.types.get(var.name) != var.type]
            gap.result = self._block(rest, point.having(variables), end)
        elif arrivals:
            definition, jump = self._share("after", variables, rest, point, end)
            for at, gap in arrivals:
                gap.result = jump.term(at)
            return Block([definition], forked)
        return forked

    def _share(
        self, role: str, variables: Sequence[ir.Var], block: ir.Block, point: Point, end: Jump | None
    ) -> tuple[lean.Step, Jump]:
        """A block that several paths reach, as a local function."""
        name = lean.Local(f"{role}{next(self._numbers)}'")
        body = self._block(block, point.having(variables), end)
        jump = Jump(point.depth, lambda at: lean.apply(name, *([*map(at.value, variables)] or [lean.UNIT])))
        return lean.Let(name, terms.parameters(variables) or NOTHING, point.result, body), jump

    def _fork(self, statement: ir.If | ir.Loop | ir.Try, point: Point, end: Jump | None) -> Term:
        steps: list[lean.Step] = []
        if isinstance(statement, ir.Loop):
            return self._loop(statement, point, end)
        if isinstance(statement, ir.If):
            test = terms.proposition(self._evaluate(statement.test, point, steps))
            steps.append(_unless(test, self._block(statement.then, point, end)))
            return Block(steps, self._block(statement.otherwise, point, end))
        handlers = []
        for handler in statement.handlers:
            definition, jump = self._share("handler", self._live.caught(statement), handler.body, point, end)
            steps.append(definition)
            handlers.append((handler.catches, jump))
        if statement.otherwise:
            definition, end = self._share("else", self._live.completed(statement), statement.otherwise, point, end)
            steps.append(definition)
        return Block(steps, self._block(statement.body, replace(point, handlers=(*handlers, *point.handlers)), end))

    def _loop(self, loop: ir.Loop, point: Point, end: Jump | None) -> Term:
        layout, control = self._live.loops[loop.number], loop.control
        label = lean.Items("⟨⟩", (lean.Number(loop.number), point.values(layout.fixed)))
        head, state = point.having(layout.state), lean.Parameter(terms.pattern(layout.state))
        step = lean.apply("Py.Step", lean.product(terms.lean_type(var.type) for var in layout.state), point.gives)
        again = Jump(point.depth + 1, lambda at: lean.apply("Py.next", at.values(layout.state)))
        inside = replace(head, gives=step, depth=again.depth, broken=end, continued=again)
        steps: list[lean.Step] = []
        if isinstance(control, ir.Counter):
            ends = [terms.plain(self._evaluate(each, point, steps)) for each in (control.start, control.stop)]
            body = self._block(loop.body, inside.having([control.index]), again)
            each = lean.Binder("fun", (lean.Parameter(terms.term(control.index)), state), body)
            steps.append(lean.Then(lean.apply("Py.forRange", label, *ends, point.values(layout.state), each), state))
            return Block(steps, self._block(loop.otherwise, head, end))
        if control != ir.Const(True, BOOL):
            test = terms.proposition(self._evaluate(control, inside, steps))
            done = Jump(point.depth, lambda _: self._block(loop.otherwise, head, end))
            steps.append(_unless(lean.negate(test), done.taken(inside)))
        each = lean.Binder("fun", (state,), Block(steps, self._block(loop.body, inside, again)))
        return lean.apply("Py.whileLoop", label, point.values(layout.state), each)


def _let(var: ir.Var, value: Term) -> lean.Step:
    return lean.Let(lean.Local(var.name), (), terms.lean_type(var.type), value)


def _unless(test: Term, then: Term) -> lean.Step:
    return lean.Unless(lean.decided(test), then)


def _only_assigns(statement: ir.If) -> bool:
    """And holds no `if` with code after it: that would be written once for each variable, at each level."""
    for block in (statement.then, statement.otherwise):
        for position, inner in enumerate(block, 1):
            last_if = isinstance(inner, ir.If) and position == len(block) and _only_assigns(inner)
            if effects.may_fail(inner) or not (last_if or isinstance(inner, ir.Assign)):
                return False
    return True
