"""A guess at what two calls agree on, at each loop and helper. It only shapes the proof, which Lean checks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template
from pytest_code2lean.ir.types import BytesType, ProductType, StrType, Type
from pytest_code2lean.library.containers import is_collection
from pytest_code2lean.library.reveals import reveals
from pytest_code2lean.passes.cost.events import NOTE, TRACE
from pytest_code2lean.passes.cost.tracing import Traced, is_check
from pytest_code2lean.passes.dataflow import Forward, Simple


@dataclass(frozen=True)
class Known:
    """What is known of a value in the two calls."""

    equal: bool = False
    same_length: bool = False
    #: In both, it is in `range(256)`, or each of its items is.
    byte: bool = False
    #: For a tuple, field by field.
    fields: tuple[Known, ...] = ()

    def field(self, index: int) -> Known:
        return self.fields[index] if self.fields else Known(self.equal, self.equal)

    def meet(self, other: Known) -> Known:
        fields = tuple(self.field(at).meet(other.field(at)) for at in range(_width(self, other)))
        return Known(
            self.equal and other.equal, self.same_length and other.same_length, self.byte and other.byte, fields
        )


Scope = dict[str, Known]


def _width(a: Known, b: Known) -> int:
    """Tuples of two lengths meet as a sequence."""
    return 0 if a.fields and b.fields and len(a.fields) != len(b.fields) else len(a.fields or b.fields)


def given(type_: Type, secret: bool) -> Known:
    """What the theorem assumes of an argument."""
    fields = tuple(given(part, secret) for part in type_.args) if isinstance(type_, ProductType) else ()
    return Known(not secret, not secret or is_collection(type_), isinstance(type_, BytesType), fields)


class Flow(Forward[Scope]):
    def __init__(self, traced: Traced, secret: Collection[str]) -> None:
        self._traced = traced
        self.loops: dict[int, Scope] = {}
        self.arguments: dict[str, list[Known]] = {}
        self.results: dict[str, Known] = {}
        #: Sites that seem to depend on a secret.
        self.suspects: set[int] = set()
        #: For each function that is being followed, innermost last, what it returns.
        self._running: dict[str, list[Known]] = {}
        self._call(traced.root, [given(var.type, var.name in secret) for var in traced.model.parameters])

    def _call(self, name: str, args: list[Known]) -> Known:
        function, hopeful = self._traced.functions[name], Known(True, True)
        self.arguments[name] = [a.meet(b) for a, b in zip(args, self.arguments.get(name, args), strict=True)]
        if name in self._running:
            return self.results.get(name, hopeful)
        while True:
            before, self._running[name] = (self.arguments[name], self.results.get(name)), []
            self.run(function.body, {v.name: k for v, k in zip(function.parameters, before[0], strict=True)})
            for known in self._running[name] or [hopeful]:
                self.results[name] = known.meet(self.results.get(name, known))
            if name not in self._traced.recursive or before == (self.arguments[name], self.results[name]):
                break
        del self._running[name]
        return self.results[name]

    def join(self, states: Sequence[Scope]) -> Scope:
        merged: Scope = {}
        for scope in states:
            merged |= {name: known.meet(merged.get(name, known)) for name, known in scope.items()}
        return merged

    def step(self, statement: Simple, state: Scope) -> Scope:
        if isinstance(statement, ir.Return):
            known = self._value(statement.value, state)
            next(reversed(self._running.values())).append(known)
        if not isinstance(statement, ir.Assign):
            return state
        known = self._value(statement.value, state)
        if not known.equal:
            self._suspect(statement)
        return {**state, statement.var.name: Known(True, True) if statement.var == TRACE else known}

    def test(self, statement: ir.If | ir.Loop, test: ir.Expr, state: Scope) -> None:
        if isinstance(statement, ir.If) and is_check(statement) and not self._value(test, state).equal:
            self._suspect(statement.then[0])

    def count(self, loop: ir.Loop, counter: ir.Counter, state: Scope) -> Scope:
        if not all(self._value(end, state).equal for end in (counter.start, counter.stop)):
            self._suspect(loop.body[0])
        return {**state, counter.index.name: Known(True, True)}

    def settled(self, loop: ir.Loop, head: Scope) -> None:
        self.loops[loop.number] = head

    def may_raise(self, statement: ir.Statement) -> bool:
        """Tracing has written out each check."""
        return isinstance(statement, ir.Raise)

    def _suspect(self, statement: ir.Statement) -> None:
        match statement:
            case ir.Assign(_, ir.Prim(op, (_, ir.Const(site), *_))) if op is NOTE.op:
                self.suspects.add(site)

    def _value(self, expr: ir.Expr, scope: Scope) -> Known:
        match expr:
            case ir.Const(value):
                return Known(True, True, isinstance(value, bytes) or (type(value) is int and 0 <= value < 256))
            case ir.Var(name):
                return scope.get(name, Known())
            case ir.Call(name, args) if name in self._traced.functions:
                return self._call(name, [self._value(arg, scope) for arg in args])
            case ir.Field(value, index):
                return self._value(value, scope).field(index)
            case ir.Widen(value):
                known = self._value(value, scope)
                if isinstance(value.type, ProductType) and not isinstance(expr.type, ProductType):
                    return Known(known.equal, True)
                return known
            case ir.Display(items):
                parts = tuple(self._value(item, scope) for item in items)
                fields = parts if isinstance(expr.type, ProductType) else ()
                return Known(all(part.equal for part in parts), True, all(part.byte for part in parts), fields)
            case ir.Prim():
                return _operation(expr, [self._value(arg, scope) for arg in expr.args])
        equal = all(scope.get(var.name, Known()).equal for var in ir.free(expr))
        mapped = isinstance(expr, ir.Map) and expr.test is None and self._value(expr.source, scope).same_length
        return Known(equal, equal or mapped)


def _operation(call: ir.Prim, args: list[Known]) -> Known:
    op, entry = call.op, reveals(call)
    lengths = all(known.same_length for known, arg in zip(args, call.args, strict=True) if is_collection(arg.type))
    measures = op in (ops.LEN, ops.BOOL) and is_collection(call.args[0].type)
    # The check that an index is in range reads only a length.
    bounds = _reads_only_length(call.row.lean) and all(known.equal for known in args[1:])
    equal = all(known.equal for known in args) or ((measures or bounds) and lengths)
    fetches = op in (ops.ITEM, ops.POP_LAST, ops.POP) and not call.row.is_update
    sized = bool(entry and entry.sized and lengths) and (not fetches or isinstance(call.args[0].type, StrType))
    return Known(equal, equal or sized, _is_byte(call, args))


def _is_byte(call: ir.Prim, args: list[Known]) -> bool:
    match call.op:
        case ops.ITEM | ops.LIST | ops.BYTES | ops.BYTEARRAY if is_collection(call.args[0].type):
            return args[0].byte
        case ops.BIT_XOR | ops.BIT_OR | ops.APPEND | ops.EXTEND | ops.ADD_IN_PLACE:
            return args[0].byte and args[1].byte
        case ops.BIT_AND:
            return args[1].byte
        case ops.MODULO:
            return isinstance(divisor := call.args[1], ir.Const) and 0 < divisor.value <= 256
        case ops.SET_ITEM:
            return args[0].byte and args[2].byte
    return False


def _reads_only_length(term: lean.Term) -> bool:
    """Of its first argument."""
    parts = list(lean.walk(term))
    first = [part for part in parts if isinstance(part, lean.Slot) and part.index == 0]
    return len(first) == parts.count(template("Py.len {0}"))
