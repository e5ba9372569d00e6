"""Running the intermediate form, to see what values its loops and recursions go through."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Final

from pytest_code2lean.primitives import NotModelled
from pytest_code2lean.source import ir
from pytest_code2lean.source.spec import FunctionSpec

Values = dict[str, Any]
Compiled = Callable[[Values], Any]
#: The value of an expression that raised, or that ran out of budget.
FAILED: Final = object()

_STEPS = 1500
_DEPTH = 40
_BITS = 2048
#: Operations whose cost grows with the value of an integer argument, and the largest that is worth running.
_SIZED = ("**", "pow(", "<<", "factorial(", "comb(", "perm(", "bytes(")
_SIZE = 1000


class _Exhausted(BaseException):
    pass


class _Returned(BaseException):
    pass


class Machine:
    """Only `trace` records. A run that passes the budget keeps what it recorded up to there."""

    def __init__(self, spec: FunctionSpec) -> None:
        self._functions = {function.name: function for function in spec.functions}
        self._compiled: dict[ir.Expr, Compiled] = {}
        self._known: dict[tuple[str, str], Any] = {}
        self._steps = 0
        self._stack: list[tuple[str, Values]] = []
        self._context: Values | None = None
        #: By function and loop number: for each time the loop was entered, the variables at each of its heads.
        self.runs: dict[tuple[str, int], list[list[Values]]] = defaultdict(list)
        #: By function: the arguments of each call that returned, and of each call to itself with its caller's.
        self.calls: dict[str, list[Values]] = defaultdict(list)
        self.descents: dict[str, list[tuple[Values, Values]]] = defaultdict(list)

    def value(self, expr: ir.Expr) -> Compiled:
        """The expression as a function of the variables, which gives `FAILED` rather than raise."""
        run = self._compile(expr)

        def attempt(values: Values) -> Any:
            self._steps = _STEPS
            self._stack.clear()
            try:
                return run(values)
            except (Exception, NotModelled, _Exhausted):
                return FAILED

        return attempt

    def trace(self, expr: ir.Expr, values: Values, context: Values) -> Any:
        """Evaluate, recording. `context` is added to each loop head."""
        self._context = context
        try:
            return self.value(expr)(values)
        finally:
            self._context = None

    def _step(self) -> None:
        self._steps -= 1
        if self._steps < 0 or len(self._stack) > _DEPTH:
            raise _Exhausted

    def _compile(self, expr: ir.Expr) -> Compiled:
        parts = [self._compile(child) for child in ir.children(expr) if isinstance(child, ir.Expr)]
        match expr:
            case ir.Const(value):
                return lambda _: value
            case ir.Var(name):
                return lambda values: values[name]
            case ir.Prim():
                return _primitive(expr, parts)
            case ir.Call(callee):
                return lambda values: self._call(callee, [part(values) for part in parts])
            case ir.Cond():
                return lambda values: parts[1 if parts[0](values) else 2](values)
            case ir.Logic(True):
                return lambda values: parts[0](values) and parts[1](values)
            case ir.Logic():
                return lambda values: parts[0](values) or parts[1](values)
            case ir.Display():
                kind = tuple if expr.type.kind in ("tuple", "vtuple") else list
                return lambda values: kind([part(values) for part in parts])
            case ir.Field(_, index):
                return lambda values: parts[0](values)[index]
            case ir.Widen():
                return (lambda values: list(parts[0](values))) if expr.type.kind == "iterator" else parts[0]
            case ir.Map(var, _, test):
                keep = parts[1] if test else lambda _: True
                return lambda values: [parts[-1](each) for each in self._each(var, parts[0], values) if keep(each)]
            case ir.Quantify(universal, var):
                fold = all if universal else any
                return lambda values: fold(parts[1](each) for each in self._each(var, parts[0], values))
            case ir.Fold(var):
                return lambda values: functools.reduce(
                    lambda value, item: self._stepped(parts[2], {**values, var.name: (value, item)}),
                    parts[0](values),
                    parts[1](values),
                )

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
        if (run := self._compiled.get(expr)) is None:
            run = self._compiled[expr] = self._compile(expr)
        return run(values)

    def _call(self, name: str, args: Sequence[Any]) -> Any:
        self._step()
        key = (name, repr(args))
        if self._context is None and key in self._known:
            return self._known[key]
        function = self._functions[name]
        given = {var.name: arg for var, arg in zip(function.parameters, args, strict=True)}
        if self._context is not None and self._stack and self._stack[-1][0] == name:
            self.descents[name].append((self._stack[-1][1], given))
        self._stack.append((name, given))
        try:
            self._block(name, function.body, {**given, **{original(key): arg for key, arg in given.items()}})
        except _Returned as returned:
            self._known[key] = returned.args[0]
        finally:
            self._stack.pop()
        if self._context is not None:
            self.calls[name].append(given)
        return self._known[key]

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
                raise exception.__new__(exception) if issubclass(exception, Exception) else _Exhausted
            case ir.Break() | ir.Continue():
                return statement
            case ir.If(test, then, otherwise):
                return self._block(owner, then if self._evaluate(test, values) else otherwise, values)
            case ir.Loop():
                return self._loop(owner, statement, values)
            case ir.Try(body, handlers, otherwise):
                try:
                    jump = self._block(owner, body, values)
                except Exception as error:
                    for handler in handlers:
                        if isinstance(error, handler.catches):
                            return self._block(owner, handler.body, values)
                    raise
                return jump or self._block(owner, otherwise, values)
        return None

    def _loop(self, owner: str, loop: ir.Loop, values: Values) -> ir.Break | ir.Continue | None:
        control, heads = loop.control, list[Values]()
        context = {**(self._context or {}), **{on_entry(name): value for name, value in values.items()}}
        if self._context is not None:
            self.runs[owner, loop.number].append(heads)
        index = stop = 0
        if isinstance(control, ir.Counter):
            index, stop = self._evaluate(control.start, values), self._evaluate(control.stop, values)
        while index <= stop:
            self._step()
            if isinstance(control, ir.Counter):
                values[control.index.name] = index
                index += 1
            heads.append({**context, **values})
            if not (index <= stop if isinstance(control, ir.Counter) else self._evaluate(control, values)):
                break
            if isinstance(self._block(owner, loop.body, values), ir.Break):
                return None
        return self._block(owner, loop.otherwise, values)


def original(name: str) -> str:
    """The name of a parameter's value at the call."""
    return f"{name}'old"


def on_entry(name: str) -> str:
    """The name of a variable's value before the loop."""
    return f"{name}'start"


def _primitive(expr: ir.Prim, parts: list[Compiled]) -> Compiled:
    op, is_range = expr.op, expr.op.python.startswith("range(")
    sized = op.repeats or any(mark in op.python for mark in _SIZED)
    first = 1 if "pow" in op.python or "**" in op.python or "<<" in op.python else 0

    def run(values: Values) -> Any:
        args = [part(values) for part in parts]
        if is_range and range(*args)[_SIZE:]:
            raise _Exhausted
        if sized and any(isinstance(arg, int) and arg > _SIZE for arg in args[first:]):
            raise _Exhausted
        result = op.run(*args)
        if isinstance(result, int):
            if result.bit_length() > _BITS:
                raise _Exhausted
        elif isinstance(result, float) or (isinstance(result, list | str | bytes | tuple) and len(result) > 4 * _SIZE):
            raise _Exhausted
        return result

    return run
