"""Running the intermediate form under a budget. It calls none of the user's code."""

from __future__ import annotations

import functools
import math
import numbers
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from types import NoneType
from typing import Any, Final

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import FunctionSpec, original
from pytest_code2lean.ir.types import BoolType, IntType, IteratorType, ProductType, TypeVariable, VarTupleType

Values = dict[str, Any]
#: A function's name, and a loop's number in it.
LoopId = tuple[str, int]
Compiled = Callable[[Values], Any]
#: The value of an expression that raised, or that ran out of budget.
FAILED: Final = object()

#: What repeating, joining or replacing may build before its result is measured.
_MOST_ITEMS = 16_000_000
_MAY_BE_NONE = (types.OptionalType, types.NoneType, types.NeverType, types.UnboundType, types.OpaqueType)
_POWERS = (ops.POWER, ops.POW)


@dataclass(frozen=True)
class Limits:
    #: Calls, iterations and items of comprehensions.
    steps: int = 1500
    depth: int = 40
    bits: int = 2048
    #: The longest range, and the largest argument of an operation whose cost grows with its value.
    size: int = 1000


class _Exhausted(BaseException):
    pass


class _Returned(BaseException):
    pass


@dataclass(frozen=True)
class Raised:
    error: type[BaseException]


class Machine:
    limits = Limits()

    def __init__(self, spec: FunctionSpec) -> None:
        self._functions = {function.name: function for function in spec.functions}
        looping = {f.name for f in spec.functions if any(isinstance(node, ir.Loop) for node in ir.walk(f))}
        reached = {function.name: spec.reached(function) for function in spec.functions}
        self._looping = {name for name in reached if looping & {name, *reached[name]}}
        self._recursive = {name for name in reached if any(other in reached[other] for other in {name, *reached[name]})}
        self._compiled: dict[ir.Expr, Compiled] = {}
        self._known: dict[tuple[str, str], Any] = {}
        self._steps = 0
        #: The steps of all runs so far.
        self.spent = 0
        self._stack: list[tuple[str, Values]] = []
        #: Called at each head of a loop, with whether it is the first, the variables, and their values before the loop.
        self.observer: Callable[[LoopId, bool, Values, Values], None] | None = None
        self.recording = False
        #: While `recording`, by function: the arguments of each call, and of each call to itself with its caller's.
        self.calls: dict[str, list[Values]] = defaultdict(list)
        self.returned: dict[str, list[tuple[Values, Any]]] = defaultdict(list)
        self.descents: dict[str, list[tuple[Values, Values]]] = defaultdict(list)

    def is_plain(self, function: str) -> bool:
        """It reaches no loop and no recursion."""
        return function not in self._looping and function not in self._recursive

    def forget(self, functions: Collection[str]) -> None:
        """Have the next calls of these run, and not answered from memory."""
        self._known = {key: value for key, value in self._known.items() if key[0] not in functions}

    def outcome(self, expr: ir.Expr) -> Compiled:
        """The expression as a function of the variables. It gives `Raised`, or `FAILED` past the budget."""
        run = self._compile(expr)

        def attempt(values: Values) -> Any:
            self._steps = self.limits.steps
            self._stack.clear()
            try:
                return run(values)
            except (_Exhausted, RecursionError):
                return FAILED
            except (Exception, NotModelled) as error:
                return Raised(type(error))

        return attempt

    def value(self, expr: ir.Expr) -> Compiled:
        """The same, with `FAILED` for an exception too, and for a None that a test in the code would have kept out."""
        run, wrong = self.outcome(expr), (Raised,) if isinstance(expr.type, _MAY_BE_NONE) else (Raised, NoneType)
        return lambda values: FAILED if type(found := run(values)) in wrong else found

    def _step(self) -> None:
        self._steps -= 1
        self.spent += 1
        if self._steps < 0 or len(self._stack) > self.limits.depth:
            raise _Exhausted

    def _compile(self, expr: ir.Expr) -> Compiled:
        if (run := self._compiled.get(expr)) is None:
            run = self._compiled[expr] = self._build(expr)
        return run

    def _build(self, expr: ir.Expr) -> Compiled:
        parts = [self._compile(child) for child in ir.children(expr) if isinstance(child, ir.Expr)]
        match expr:
            case ir.Const(value):
                return lambda _: value
            case ir.Var(name):
                return lambda values: values[name]
            case ir.Prim():
                return primitive(expr, parts, self.limits)
            case ir.Call(callee):
                return lambda values: self._call(callee, [part(values) for part in parts])
            case ir.Cond():
                return lambda values: parts[1 if parts[0](values) else 2](values)
            case ir.Logic(True):
                return lambda values: parts[0](values) and parts[1](values)
            case ir.Logic():
                return lambda values: parts[0](values) or parts[1](values)
            case ir.Display():
                kind = tuple if isinstance(expr.type, ProductType | VarTupleType) else list
                if _is_literal(expr):
                    table = kind([part({}) for part in parts])
                    return lambda _: table
                return lambda values: kind([part(values) for part in parts])
            case ir.Field(_, index):
                return lambda values: parts[0](values)[index]
            case ir.Widen():
                return (lambda values: list(parts[0](values))) if isinstance(expr.type, IteratorType) else parts[0]
            case ir.Map(var, _, test):
                keep = parts[1] if test else lambda _: True
                return lambda values: [parts[-1](each) for each in self._each(var, parts[0], values) if keep(each)]
            case ir.Quantify(universal, var, source):
                fold, items = all if universal else any, self._lazily(source)
                return lambda values: fold(parts[1](each) for each in self._each(var, items, values))
            case ir.Fold(var):
                return lambda values: functools.reduce(
                    lambda value, item: self._stepped(parts[2], {**values, var.name: (value, item)}),
                    parts[0](values),
                    parts[1](values),
                )

    def _lazily(self, source: ir.Expr) -> Compiled:
        """A scan may stop early in a range that is too long to build."""
        if not (isinstance(source, ir.Prim) and source.op is ops.RANGE):
            return self._compile(source)
        start, stop = map(self._compile, source.args)
        return lambda values: range(start(values), stop(values))

    def _stepped(self, run: Compiled, values: Values) -> Any:
        self._step()
        return run(values)

    def _each(self, var: ir.Var, source: Compiled, values: Values) -> Any:
        inner = dict(values)
        for item in source(values):
            self._step()
            inner[var.name] = item
            yield inner

    def _evaluate(self, expr: ir.Expr, values: Values) -> Any:
        return self._compile(expr)(values)

    def _call(self, name: str, args: Sequence[Any]) -> Any:
        self._step()
        key = (name, repr(args))
        watched = self.recording or (self.observer and name in self._looping)
        if self.recording and self._stack and self._stack[-1][0] == name:
            self.descents[name].append((self._stack[-1][1], self._given(name, args)))
        if key in self._known and (not watched or (self._stack and name not in self._looping)):
            return self._known[key]
        given = self._given(name, args)
        result = self._enter(name, given)
        if self.recording:
            self.calls[name].append(given)
            self.returned[name].append((given, result))
        if self.recording or not watched:
            self._known[key] = result
        return result

    def _given(self, name: str, args: Sequence[Any]) -> Values:
        return {var.name: arg for var, arg in zip(self._functions[name].parameters, args, strict=True)}

    def _enter(self, name: str, given: Values) -> Any:
        self._stack.append((name, given))
        try:
            values = {**given, **{original(key): arg for key, arg in given.items()}}
            self._block(name, self._functions[name].body, values)
        except _Returned as returned:
            return returned.args[0]
        finally:
            self._stack.pop()

    def _block(self, owner: str, block: ir.Block, values: Values) -> ir.Break | ir.Continue | None:
        for statement in block:
            if jump := self._statement(owner, statement, values):
                return jump
        return None

    def _statement(self, owner: str, statement: ir.Statement, values: Values) -> ir.Break | ir.Continue | None:
        match statement:
            case ir.Assign(var, value):
                values[var.name] = self._evaluate(value, values)
            case ir.Evaluate(value):
                self._evaluate(value, values)
            case ir.Return(value):
                raise _Returned(self._evaluate(value, values))
            case ir.Raise(exception):
                raise exception.__new__(exception) if issubclass(exception, Exception | NotModelled) else _Exhausted
            case ir.Break() | ir.Continue():
                return statement
            case ir.If(test, then, otherwise):
                return self._block(owner, then if self._evaluate(test, values) else otherwise, values)
            case ir.Loop():
                return self._loop(owner, statement, values)
            case ir.Try(body, handlers, otherwise):
                try:
                    jump = self._block(owner, body, values)
                except RecursionError:
                    raise _Exhausted from None
                except Exception as error:
                    for handler in handlers:
                        if isinstance(error, handler.catches):
                            return self._block(owner, handler.body, values)
                    raise
                return jump or self._block(owner, otherwise, values)
        return None

    def _loop(self, owner: str, loop: ir.Loop, values: Values) -> ir.Break | ir.Continue | None:
        control, first = loop.control, True
        entry = {on_entry(name): value for name, value in values.items()} if self.observer else {}
        index, stop = "", 0
        if isinstance(control, ir.Counter):
            index, stop = control.index.name, self._evaluate(control.stop, values)
            values[index] = self._evaluate(control.start, values)
        while not index or values[index] <= stop:
            self._step()
            if self.observer:
                self.observer((owner, loop.number), first, values, entry)
            if not (values[index] < stop if isinstance(control, ir.Counter) else self._evaluate(control, values)):
                break
            if isinstance(self._block(owner, loop.body, values), ir.Break):
                return None
            first = False
            if index:
                values[index] += 1
        return self._block(owner, loop.otherwise, values)


def on_entry(name: str) -> str:
    """The name of a variable's value before the loop."""
    return f"{name}'start"


def primitive(expr: ir.Prim, parts: Sequence[Callable[[Any], Any]], limits: Limits) -> Callable[[Any], Any]:
    row, size = expr.row, limits.size
    is_range, is_power = row.op in (ops.RANGE, ops.STEPPED_RANGE), row.op in _POWERS
    multiplies = (row.repeats and row.sized_by) or row.op.target in ("replace", "join")
    if len(parts) == 2 and isinstance(row.result, BoolType | IntType | TypeVariable):
        may_grow = row.sized_by or is_power or row.op is ops.MULTIPLY
        if not (may_grow or row.update or row.is_update):
            (left, right), quick = parts, row.function
            return lambda values: quick(left(values), right(values))
    may_explode = bool(is_range or row.sized_by or is_power or multiplies)
    has_size = not isinstance(expr.type, types.FloatType)

    def foresee(args: list[Any]) -> None:
        if is_range and range(*args)[size:]:
            raise _Exhausted
        if any(isinstance(args[at], int) and args[at] > size for at in row.sized_by):
            raise _Exhausted
        if any(isinstance(args[at], Decimal) and args[at].adjusted() > limits.bits for at in row.sized_by):
            raise _Exhausted
        if is_power and expr.type != types.DECIMAL and (args[0].numerator.bit_length() - 1) * args[1] > limits.bits:
            raise _Exhausted
        if multiplies and math.prod(sorted(map(_extent, args))[-2:]) > _MOST_ITEMS:
            raise _Exhausted

    def run(values: Values) -> Any:
        args = [part(values) for part in parts]
        if may_explode:
            foresee(args)
        result = row.run(*args)
        if has_size and _is_too_large(result, limits):
            raise _Exhausted
        return result

    return run


def _is_too_large(value: Any, limits: Limits) -> bool:
    if isinstance(value, int):
        return value.bit_length() > limits.bits
    if isinstance(value, list | str | bytes | tuple):
        return len(value) > 4 * limits.size
    if isinstance(value, numbers.Rational):
        return _is_too_large(int(value.numerator) * int(value.denominator), limits)
    return isinstance(value, float) and not math.isinf(value)


def _extent(value: Any) -> int:
    return max(value, 0) if isinstance(value, int) else len(value)


def _is_literal(expr: ir.Expr) -> bool:
    """Such a value can be built once and shared, since an update works on a copy."""
    return isinstance(expr, ir.Const) or (isinstance(expr, ir.Display) and all(map(_is_literal, expr.items)))
