"""The traced model: the same statements and operations, in Python's order, with assignments to a trace between them.

Nothing but those assignments reads the trace. Whatever an expression hides (a branch, a loop, a call, a check that
raises) is written out as statements first. A function returns its trace, 0 or an exception's number, and its value.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field, replace
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import BOOL, INT, IteratorType, Type
from pytest_code2lean.library import apply, family
from pytest_code2lean.library.indexing import indexed
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.library.reveals import Reveals, is_next_item, reveals
from pytest_code2lean.passes.cost.events import TRACE, Site, in_lean, note, number

Error = type[BaseException]
Out = list[ir.Statement]
_MAX_COPIES = 200
#: In place of a line number.
_CHECK = -1
_TRUE, _FALSE = ir.Const(True, BOOL), ir.Const(False, BOOL)


@dataclass
class Traced:
    spec: FunctionSpec
    #: Each call has a copy of its helper, since one call may pass secrets and another not.
    functions: dict[str, ir.Function] = field(default_factory=dict)
    sites: list[Site] = field(default_factory=list)
    recursive: set[str] = field(default_factory=set)
    root: str = ""

    @property
    def model(self) -> ir.Function:
        return self.functions[self.root]


def trace(spec: FunctionSpec) -> Traced:
    """Raises `Refusal`."""
    traced = Traced(spec)
    model = spec.model
    if _is_recursive(spec, model.name):
        call = ir.Return(ir.Call(model.name, model.parameters, model.returns))
        model = replace(model, name="start'", body=(call,))
    traced.root = _Tracer(traced, model, {}, itertools.count(1)).name
    return traced


def outcome_type(returns: Type) -> Type:
    return types.tuple_of(TRACE.type, INT, returns)


class _Tracer:
    def __init__(
        self, traced: Traced, function: ir.Function, callers: dict[str, str], numbers: itertools.count[int]
    ) -> None:
        if len(traced.functions) > _MAX_COPIES:
            raise Refusal(f"it makes more than {_MAX_COPIES} calls of helpers, counting theirs")
        self._traced, self._function, self._numbers = traced, function, numbers
        self.name = f"{function.name}'{next(numbers)}"
        self._callers = {**callers, function.name: self.name}
        self._line, self._catches = function.line, tuple[Error, ...]()
        body = (ir.Assign(TRACE, ir.Display((), TRACE.type)), *self._block(function.body))
        parameters = function.parameters
        if _is_recursive(traced.spec, function.name):
            packed = ir.Var("arguments'", _packed(parameters).type)
            body = (*(ir.Assign(var, ir.Field(packed, at, var.type)) for at, var in enumerate(parameters)), *body)
            parameters = (packed,)
        traced.functions[self.name] = ir.Function(self.name, parameters, outcome_type(function.returns), body)

    def _block(self, block: ir.Block) -> ir.Block:
        out: Out = []
        for statement in block:
            self._line = statement.line or self._line
            self._statement(statement, out)
        return tuple(out)

    def _statement(self, statement: ir.Statement, out: Out) -> None:
        match statement:
            case ir.Assign(var, value):
                out.append(ir.Assign(var, self._value(value, out)))
            case ir.Evaluate(value):
                self._value(value, out)
            case ir.Return(value):
                out.append(self._return(0, self._value(value, out)))
            case ir.Raise(error):
                out.append(self._raise(error))
            case ir.Break() | ir.Continue():
                out.append(statement)
            case ir.If(test, then, otherwise, after):
                out.append(ir.If(self._branch(test, out), self._block(then), self._block(otherwise), _with(after)))
            case ir.Loop():
                self._loop(statement, out)
            case ir.Try(body, handlers, otherwise, caught, completed, after):
                outer = self._catches
                self._catches += tuple(error for handler in handlers for error in handler.catches)
                tried, self._catches = self._block(body), outer
                handled = tuple(replace(handler, body=self._block(handler.body)) for handler in handlers)
                scopes = (*caught, TRACE), (*completed, TRACE), _with(after)
                out.append(ir.Try(tried, handled, self._block(otherwise), *scopes))
            case _:
                assert_never(statement)

    def _loop(self, loop: ir.Loop, out: Out) -> None:
        control, body = loop.control, Out()
        if isinstance(control, ir.Counter):
            control = replace(control, start=self._value(control.start, out), stop=self._value(control.stop, out))
            self._iteration(body)
            body += self._block(loop.body)
            otherwise = self._block(loop.otherwise)
        else:
            if any(isinstance(node, ir.Break | ir.Continue) for node in ir.walk(*loop.otherwise)):
                raise Refusal("the `else` of a `while` holds `break` or `continue`")
            test = self._branch(control, body, "the loop's test branches")
            if control != _TRUE:
                body.append(ir.If(apply(ops.NOT, test), (*self._block(loop.otherwise), ir.Break()), (), (TRACE,)))
            body += self._block(loop.body)
            control, otherwise = _TRUE, ()
        head = (*loop.head, TRACE)
        out.append(ir.Loop(next(self._numbers), control, tuple(body), otherwise, head, _with(loop.after)))

    def _value(self, expr: ir.Expr, out: Out) -> ir.Expr:
        """Add the statements of an expression. What comes back cannot fail, and adds nothing to the trace."""
        match expr:
            case ir.Cond(test, then, otherwise):
                return self._choice(test, then, otherwise, expr.type, out)
            case ir.Logic(conjunction, left, right):
                then, otherwise = (right, _FALSE) if conjunction else (_TRUE, right)
                return self._choice(left, then, otherwise, BOOL, out)
            case ir.Map() | ir.Quantify() | ir.Fold():
                return self._binder(expr, out)
            case ir.Prim(_, (items, index)) if is_next_item(expr):
                return replace(expr, args=(items, self._value(index, out)))
        done = ir.rebuild(expr, lambda part: self._value(part, out))
        if isinstance(done, ir.Call):
            return self._call(done, out)
        return self._operation(done, out) if isinstance(done, ir.Prim) else done

    def _choice(self, test: ir.Expr, then: ir.Expr, otherwise: ir.Expr, type_: Type, out: Out) -> ir.Expr:
        test, var = self._branch(test, out), self._temporary(type_)
        yes, no = Out(), Out()
        for side, value in ((yes, then), (no, otherwise)):
            side.append(ir.Assign(var, self._value(value, side)))
        out.append(ir.If(test, tuple(yes), tuple(no), (var, TRACE)))
        return var

    def _binder(self, expr: ir.Binder, out: Out) -> ir.Expr:
        source = self._value(expr.source, out)
        if type(source.type) is not IteratorType:
            listed = in_lean("{0}", types.list_of(source.type.item if source.type.args else INT), source)
            source = ir.Widen(listed, types.iterator_of(listed.type.item))
        items, index, body = indexed(source), self._temporary(INT), Out()
        var = self._temporary(expr.type)
        item = items.item(index)
        self._iteration(body)
        body.append(ir.Assign(expr.var, ir.Display((var, item), expr.var.type) if isinstance(expr, ir.Fold) else item))
        first: ir.Expr
        if isinstance(expr, ir.Fold):
            first = self._value(expr.initial, out)
            body.append(ir.Assign(var, self._value(expr.step, body)))
        elif isinstance(expr, ir.Quantify):
            first = ir.Const(expr.universal, BOOL)
            test = self._branch(expr.test, body, "the search stops at the item that settles it")
            settled = (ir.Assign(var, ir.Const(not expr.universal, BOOL)), ir.Break())
            body.append(ir.If(apply(ops.NOT, test) if expr.universal else test, settled, (), (var, TRACE)))
        else:
            first, kept = ir.Display((), expr.type), Out()
            wanted = expr.test and self._branch(expr.test, body)
            kept.append(ir.Assign(var, appended(var, self._value(expr.element, kept))))
            body += [ir.If(wanted, tuple(kept), (), (var, TRACE))] if wanted else kept
        counter, scope = ir.Counter(index, items.start, items.stop), (var, TRACE)
        out += [ir.Assign(var, first), ir.Loop(next(self._numbers), counter, tuple(body), (), scope, scope)]
        return var

    def _call(self, call: ir.Call, out: Out) -> ir.Expr:
        spec = self._traced.spec
        if name := self._callers.get(call.callee, ""):
            self._traced.recursive.add(name)
        else:
            name = _Tracer(self._traced, spec.function(call.callee), self._callers, self._numbers).name
        var = self._temporary(outcome_type(call.type))
        args = (_packed(call.args),) if _is_recursive(spec, call.callee) else call.args
        out.append(ir.Assign(var, ir.Call(name, args, var.type)))
        out.append(ir.Assign(TRACE, in_lean("{0} ++ {1}", TRACE.type, ir.Field(var, 0, TRACE.type), TRACE)))
        for error in effects.raised(*map(spec.function, sorted(spec.reached(call)))):
            if error is not NotModelled:
                raised = apply(ops.EQUAL, ir.Field(var, 1, INT), number(spec.errors.index(error) + 1))
                out.append(_check(raised, self._raise(error)))
        return ir.Field(var, 2, call.type)

    def _operation(self, call: ir.Prim, out: Out) -> ir.Expr:
        spelling = call.op.python.format(*["…"] * len(call.args))
        entry = reveals(call)
        shown = entry or Reveals("has no cost entry", values=tuple(range(len(call.args))))
        if shown.what:
            revealed = [call.args[at] for at in shown.values] + [length(call.args[at]) for at in shown.lengths]
            steps = (
                number(shown.steps.value)
                if isinstance(shown.steps, lean.Number)
                else in_lean(shown.steps, INT, *call.args)
            )
            self._note(f"`{spelling}` {shown.what}", steps, revealed, out, unlisted=entry is None)
        for error, condition in call.row.raises:
            holds = ir.Prim(replace(call.row, result=BOOL, lean=condition, raises=()), call.args, BOOL)
            failing: Out = []
            self._note(f"`{spelling}` may raise {error.__name__}", number(0), [], failing, unsure=True)
            out.append(_check(apply(ops.NOT, holds), *failing, self._raise(error)))
        return unchecked(call)

    def _branch(self, test: ir.Expr, out: Out, what: str = "a test branches") -> ir.Expr:
        value = self._value(test, out)
        self._note(what, number(1), [value], out)
        return value

    def _iteration(self, out: Out) -> None:
        self._note("a loop goes round again", number(1), [], out, unsure=True)

    def _note(self, what: str, steps: ir.Expr, revealed: list[ir.Expr], out: Out, **traits: bool) -> None:
        out.append(note(len(self._traced.sites), steps, revealed))
        self._traced.sites.append(Site(self._function.file, self._line, what, **traits))

    def _raise(self, error: Error) -> ir.Statement:
        if error is NotModelled or issubclass(error, self._catches):
            return ir.Raise(error)
        returns = self._function.returns
        nothing = in_lean(lean.Typed(lean.Name("default"), family(returns).lean_type()), returns)
        return self._return(self._traced.spec.errors.index(error) + 1, nothing)

    def _return(self, code: int, value: ir.Expr) -> ir.Return:
        return ir.Return(ir.Display((TRACE, number(code), value), outcome_type(self._function.returns)))

    def _temporary(self, type_: Type) -> ir.Var:
        return ir.Var(f"held'{next(self._numbers)}", type_)


def length(value: ir.Expr) -> ir.Expr:
    return in_lean("Py.len {0}", INT, value, op=ops.LEN)


def appended(items: ir.Expr, item: ir.Expr) -> ir.Expr:
    return in_lean("{0} ++ [{1}]", items.type, items, item, op=ops.APPEND)


def _is_recursive(spec: FunctionSpec, name: str) -> bool:
    return any(function.name == name and name in spec.reached(function) for function in spec.functions)


def _packed(args: tuple[ir.Expr, ...]) -> ir.Expr:
    """A recursive function takes one tuple, so that Lean's rule of induction always has the same form."""
    return ir.Display((*args, number(0)), types.tuple_of(*(arg.type for arg in args), INT))


def _check(fails: ir.Expr, *then: ir.Statement) -> ir.If:
    return ir.If(fails, then, (), (TRACE,), line=_CHECK)


def is_check(node: ir.Node) -> bool:
    """Whether it is an `if` that stands for an operation or a call raising."""
    return isinstance(node, ir.If) and node.line == _CHECK


def _with(scope: tuple[ir.Var, ...] | None) -> tuple[ir.Var, ...] | None:
    return None if scope is None else (*scope, TRACE)
