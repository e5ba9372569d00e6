"""Running a model on one input, to see which branches it takes and how near each test comes to going the other way."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED, Compiled, Limits, Machine, Values, primitive
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.types import BOOL, BoolType, IntType, UnboundType
from pytest_code2lean.passes.branch_numbers import ENTRY, Numbering, is_probe, probed
from pytest_code2lean.sampling.objects import native
from pytest_code2lean.sampling.solver.distances import EQUAL, MEMBER, ORDERINGS, UNEQUAL, distance, members
from pytest_code2lean.sampling.solver.linear import Condition, Linear
from pytest_code2lean.sampling.values import Args

_LIMITS = Limits(steps=0, depth=60, bits=8192, size=12_000)
#: Stands for the statement while `requires` is evaluated.
_REQUIRES = -2
_CHAIN = 2
_UNBOUND = object()
_MOST_PROGRESS = 64


class Goal(NamedTuple):
    """One answer of one test."""

    #: The innermost statements that called its function, and then its own.
    statements: tuple[int, ...]
    #: Its number, or the name of a comprehension's variable for whether that has any items.
    test: int | str
    outcome: bool


@dataclass(frozen=True)
class Miss:
    """How a run came closest to a goal."""

    #: Less is nearer. Minus the number of comparisons that the test got through, and the last one's distance.
    gap: tuple[int, int]
    #: That comparison's spelling, operands and answer.
    op: Operation | None
    operands: Sequence[Any]
    outcome: bool
    #: How many of the run's conditions came before it.
    position: int


@dataclass
class Trace:
    #: The conditions on `Linear` integers under which another input takes the same path.
    path: list[Condition]
    branches: set[int] = field(default_factory=set)
    met: set[Goal] = field(default_factory=set)
    missed: dict[Goal, Miss] = field(default_factory=dict)
    #: The last comparison, if `requires` refused the input.
    refusal: Miss | None = None
    finished: bool = False
    work: int = 0


def conditions(op: Operation | None, operands: Sequence[Any], outcome: bool) -> list[list[Condition]]:
    """The ways in which a comparison of integers can have this answer. The first is the nearest."""
    if op == ops.BOOL:
        op, operands = UNEQUAL, (operands[0], 0)
    if op == MEMBER and outcome and isinstance(operands[0], Linear):
        items = sorted((x for x in members(operands[1]) if x is not None), key=lambda x: abs(int(x) - int(operands[0])))
        return [way for item in items[:3] for way in conditions(EQUAL, (operands[0], item), True)]
    if op not in (*ORDERINGS, EQUAL, UNEQUAL) or not all(isinstance(each, int) for each in operands):
        return []
    if not isinstance(difference := operands[0] * 1 + -operands[1], Linear) or not difference.slopes:
        return []

    def beyond(sign: int, margin: int) -> list[Condition]:
        signed = difference * sign
        return [Condition(int(signed) - margin, signed.slopes)]

    if op in ORDERINGS:
        sign, may_equal = ORDERINGS[op]
        return [beyond(sign if outcome else -sign, outcome != may_equal)]
    if outcome == (op == EQUAL):
        return [[Condition(int(difference), difference.slopes, exact=True)]]
    return [beyond(sign, 1) for sign in ((-1, 1) if difference < 0 else (1, -1))]


def _as_modelled(expr: ir.Prim) -> Callable[[list[Any]], Any]:
    """An operation on its operands. Lowering adds, changes and drops checks, which its spelling does not show."""
    op, errors = expr.op, tuple(error for error, _ in expr.row.raises)
    if op is ops.STRICT_ZIP and not errors:
        expr = replace(expr, row=replace(expr.row, op=ops.ZIP))
    apply = primitive(expr, [operator.itemgetter(at) for at in range(len(expr.args))], _LIMITS)
    if not errors:
        return apply
    absent = _UNBOUND if isinstance(expr.args[0].type, UnboundType) else None

    def checked(operands: list[Any]) -> Any:
        if op is ops.UNWRAP and operands[0] is absent:
            raise errors[0].__new__(errors[0])
        try:
            return apply(operands)
        except Exception as error:
            if isinstance(error, (*errors, RecursionError)):
                raise
            raise errors[0].__new__(errors[0]) from None

    return checked


class Tracer(Machine):
    """A step is a statement, a call or an iteration, and long operands count for more."""

    limits = _LIMITS

    def __init__(self, numbering: Numbering) -> None:
        super().__init__(spec := numbering.spec)
        self._numbers, self._parameters = numbering.statements, spec.model.parameters
        self._trace, self._tests = Trace([]), 0
        self._callers: tuple[int, ...] = ()
        self._at = ENTRY
        self._comparisons = self._guarded = 0
        self._last: tuple[Operation | None, Sequence[Any], bool, int] = None, (), False, 0
        #: The operations that have been seen to raise.
        self._raising: set[int] = set()
        #: No time is spent on measuring how near a run comes to these.
        self.settled: set[Goal] = set()
        self._requires = [self.outcome(clause.expr) for clause in spec.requires]
        self._model = self.outcome(ir.Call(spec.root, spec.model.parameters, spec.model.returns))

    def run(self, args: Args, steps: int, *, admitted: bool = False, path: list[Condition] | None = None) -> Trace:
        """`admitted` skips `requires`. `path` is that of the `Linear` integers in the arguments."""
        values = {var.name: native(arg, var.type) for var, arg in zip(self._parameters, args, strict=True)}
        if steps != self.limits.steps:
            self.limits = replace(_LIMITS, steps=steps)
        self._callers, self._at = (), _REQUIRES
        self._trace, work = Trace([] if path is None else path), 0
        for holds in () if admitted else self._requires:
            answer = holds(values)
            work += steps - self._steps
            if answer is not True:
                return Trace(self._trace.path, refusal=self._miss(0), work=work)
        # What `requires` reaches of a helper is not compared with Python by running the model.
        trace = self._trace = Trace(self._trace.path)
        self._at = ENTRY
        trace.finished = self._model(values) is not FAILED
        trace.work = work + steps - self._steps
        return trace

    def _statement(self, owner: str, statement: ir.Statement, values: Values) -> ir.Break | ir.Continue | None:
        self._step()
        if (number := self._numbers.get(id(statement))) is not None:
            self._at = number
            self._trace.branches.add(number)
        if isinstance(statement, ir.Try):
            self._guarded += 1
            try:
                return super()._statement(owner, statement, values)
            finally:
                self._guarded -= 1
        return super()._statement(owner, statement, values)

    def _loop(self, owner: str, loop: ir.Loop, values: Values) -> ir.Break | ir.Continue | None:
        if isinstance(counter := loop.control, ir.Counter):
            start, stop = (self._evaluate(end, values) for end in (counter.start, counter.stop))
            self._compared(-loop.number, ops.LESS, (start, stop), start < stop)
        return super()._loop(owner, loop, values)

    def _each(self, var: ir.Var, source: Compiled, values: Values) -> Any:
        items = source(values)
        if isinstance(items, list | tuple | str | bytes):
            self._compared(var.name, ops.BOOL, (items,), bool(items))
        return super()._each(var, lambda _: items, values)

    def _call(self, name: str, args: Sequence[Any]) -> Any:
        callers, at = self._callers, self._at
        self._callers = (*callers, at)[-_CHAIN:]
        try:
            return self._enter(name, self._given(name, args))
        finally:
            self._callers, self._at = callers, at

    def _build(self, expr: ir.Expr) -> Compiled:
        if is_probe(expr):
            return self._probe(*probed(expr))
        if isinstance(expr, ir.Var) and isinstance(expr.type, UnboundType):
            return lambda values: values.get(expr.name, _UNBOUND)
        if isinstance(expr, ir.Const) and isinstance(expr.type, UnboundType):
            return lambda _: _UNBOUND
        test = self._tests = self._tests + 1
        if isinstance(expr, ir.Prim) and expr.op is not ops.NOT:
            return self._operation(test, expr)
        run = super()._build(expr)
        if expr.type != BOOL or isinstance(expr, ir.Const | ir.Prim):
            return run

        def decided(values: Values) -> Any:
            before = self._comparisons
            outcome = run(values)
            self._decided(test, bool(outcome), self._comparisons - before)
            return outcome

        return decided

    def _probe(self, number: int, expr: ir.Expr) -> Compiled:
        run = self._compile(expr)

        def entered(values: Values) -> Any:
            self._trace.branches.add(number)
            return run(values)

        return entered

    def _operation(self, test: int, expr: ir.Prim) -> Compiled:
        parts, op = [self._compile(arg) for arg in expr.args], expr.op
        apply = _as_modelled(expr)
        decides, expected = expr.type == BOOL, tuple(error for error, _ in expr.row.raises)
        scans = op not in (ops.LEN, ops.ITEM, ops.BOOL) and any(
            not isinstance(each.type, IntType | BoolType) for each in (expr, *expr.args)
        )

        def run(values: Values) -> Any:
            operands = [part(values) for part in parts]
            try:
                result = apply(operands)
            except expected:
                self._raising.add(test)
                self._guard(test, expr, operands, raised=True)
                raise
            if expected and (self._guarded or test in self._raising):
                self._guard(test, expr, operands, raised=False)
            if scans:
                self._steps -= sum(len(each) for each in (result, *operands) if hasattr(each, "__len__")) // 64
            if decides:
                self._compared(test, op, operands, bool(result))
            return result

        return run

    def _guard(self, test: int, expr: ir.Prim, operands: list[Any], raised: bool) -> None:
        """Inside `try`, or once it has raised, whether an operation raises is a test like any other."""
        errors, first, second = [error for error, _ in expr.row.raises], operands[0], operands[:2][-1]
        if ZeroDivisionError in errors:
            self._compared(test, EQUAL, (second, 0), raised)
        elif KeyError in errors and operands[1:]:
            self._compared(test, MEMBER, (second, first), not raised)
        elif IndexError in errors and isinstance(second, int):
            self._compared(test, ops.LESS, (max(second, -1 - second), len(first)), not raised)
        elif expr.op in (ops.ZIP, ops.STRICT_ZIP):
            self._compared(test, EQUAL, (len(first), len(second)), not raised)
        else:
            self._compared(test, None, operands, raised)

    def _compared(self, test: int | str, op: Operation | None, operands: Sequence[Any], outcome: bool) -> None:
        path = self._trace.path
        self._comparisons += 1
        self._last = op, operands, outcome, len(path)
        if Linear in map(type, operands):
            path += next(iter(conditions(op, operands, outcome)), ())
        self._decided(test, outcome, 1)

    def _decided(self, test: int | str, outcome: bool, comparisons: int) -> None:
        trace, statements = self._trace, (*self._callers, self._at)
        trace.met.add(Goal(statements, test, outcome))
        other = Goal(statements, test, not outcome)
        if other not in self.settled and other not in trace.met:
            miss, known = self._miss(comparisons), trace.missed.get(other)
            if not known or miss.gap <= known.gap:
                trace.missed[other] = miss

    def _miss(self, comparisons: int) -> Miss:
        op, operands, outcome, position = self._last
        gap = -min(comparisons, _MOST_PROGRESS), distance(op, operands, outcome) if comparisons else 1
        return Miss(gap, op, operands, outcome, position)
