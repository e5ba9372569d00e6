"""A loop whose state has records, seen as if each field were a variable. What is guessed of variables then fits them.

self = Queue(self.limit, self.items[1:])   →   self·1 = self·1[1:]
"""

from __future__ import annotations

import copy
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir.interpreter import FAILED, Values
from pytest_code2lean.ir.spec import OUTCOME, Clause
from pytest_code2lean.ir.types import ItselfType, RecordType, TupleType, Type
from pytest_code2lean.library.bounded_deques import BoundedDequeType
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import promises
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.traces import Traces, in_contract


def has_fields(type_: Type) -> bool:
    """It is a record, or a tuple with one, as a method gives back together with its result."""
    if isinstance(type_, TupleType):
        return any(map(has_fields, type_.args))
    return isinstance(type_, RecordType | BoundedDequeType) and not type_.contains(ItselfType)


def fields(value: ir.Expr) -> list[ir.Expr]:
    return [_field(value, at, type_) for at, type_ in enumerate(value.type.args)] if has_fields(value.type) else []


class Fieldwise:
    def __init__(self, whole: Site, traces: Traces, carried: Sequence[ir.Expr], *, is_walked: bool) -> None:
        spec, self._spec = whole.spec, whole.spec
        function, model = self._function(whole.function), self._function(spec.model)
        ensures = tuple(Clause(self._expr(clause.expr), clause.text) for clause in spec.ensures)
        raises = tuple((error, Clause(self._expr(when.expr), when.text)) for error, when in spec.raises)
        functions = tuple(model if each.name == model.name else each for each in spec.functions)
        spec = replace(spec, functions=functions, ensures=ensures, raises=raises, hints=())
        given = [ir.Var(in_contract(var.name), var.type) for var in whole.spec.model.parameters]
        paths = dict(pair for var in (*given, *whole.variables) for pair in zip(_split(var), _leaves(var), strict=True))
        readers = [(var.name, whole.machine.value(path)) for var, path in paths.items() if var != path]

        def widened(head: Values) -> Values:
            return head | {name: value for name, read in readers if (value := read(head)) is not FAILED}

        traces = copy.copy(traces)
        traces.runs = defaultdict(list, {(function.name, whole.loop.number): [[*map(widened, r)] for r in whole.runs]})
        loop = next(n for n in ir.walk(function) if isinstance(n, ir.Loop) and n.number == whole.loop.number)
        self.site = Site(spec, function, loop, traces, [*map(self._expr, carried)], is_walked=is_walked)
        self._paths = {var.name: path for var, path in paths.items()}
        for var in whole.state:
            at_entry = zip(_split(var), _leaves(whole.entry(var)), strict=True)
            self._paths |= {part.name: path for part, path in at_entry if part.name not in self.site.moving}

    def restored(self, expr: ir.Expr) -> ir.Expr:
        """In the loop's own variables."""
        return _rejoined(b.bind(expr, self._paths))

    def _expr(self, expr: ir.Expr) -> ir.Expr:
        expr = promises.inlined(self._spec, expr)
        return _projected(b.bind(expr, {var.name: _spelt(var) for var in ir.free(expr) if var.name != OUTCOME}))

    def _function(self, function: ir.Function) -> ir.Function:
        changed = (var for var in function.parameters if var.name in ir.assigned(*function.body))
        # A parameter that changes has another name for its first value, and so must each of its fields.
        renamed = (ir.Assign(part, part) for part in _all_split(changed))
        body = (*renamed, *self._block(function.body))
        return replace(function, parameters=_all_split(function.parameters), body=body)

    def _block(self, block: ir.Block) -> ir.Block:
        return tuple(itertools.chain.from_iterable(map(self._statement, block)))

    def _statement(self, statement: ir.Statement) -> Iterator[ir.Statement]:
        match statement:
            case ir.Assign(var, value) if has_fields(var.type):
                pairs = zip(_split(var), _leaves(self._expr(value)), strict=True)
                changes = [(part, ir.Var(f"{part.name}'next", part.type), new) for part, new in pairs if new != part]
                yield from (ir.Assign(held, new) for _, held, new in changes)
                yield from (ir.Assign(part, held) for part, held, _ in changes)
            case ir.Assign(_, value) | ir.Evaluate(value) | ir.Return(value):
                yield replace(statement, value=self._expr(value))
            case ir.If(test, then, otherwise):
                yield ir.If(self._expr(test), self._block(then), self._block(otherwise), None)
            case ir.Try(body, handlers, otherwise):
                yield from self._block(body + otherwise)
                loops = (node for node in ir.walk(*handlers) if isinstance(node, ir.Loop))
                yield from self._block(tuple(loops))
            case ir.Loop(number, control, body, otherwise, head):
                control = ir.rebuild(control, self._expr) if isinstance(control, ir.Counter) else self._expr(control)
                yield ir.Loop(number, control, self._block(body), self._block(otherwise), _all_split(head), None)
            case _:
                yield statement


def fieldwise(site: Site, traces: Traces, carried: Sequence[ir.Expr], *, is_walked: bool) -> Fieldwise | None:
    """None if the loop changes no record, or the marked function is called with whole ones."""
    spec = site.spec
    is_called = spec.root in spec.reached(spec.model, *(clause.expr for clause in spec.clauses))
    if is_called or not (site.heads and any(has_fields(var.type) for var in site.state)):
        return None
    return Fieldwise(site, traces, carried, is_walked=is_walked)


def _spelt(var: ir.Var) -> ir.Expr:
    if not has_fields(var.type):
        return var
    stem, mark, suffix = var.name.partition("'")
    parts = (ir.Var(f"{stem}·{at}{mark}{suffix}", type_) for at, type_ in enumerate(var.type.args))
    return ir.Display(tuple(map(_spelt, parts)), var.type)


def _leaves(value: ir.Expr) -> list[ir.Expr]:
    return [leaf for part in fields(value) for leaf in _leaves(part)] if has_fields(value.type) else [value]


def _split(var: ir.Var) -> list[ir.Var]:
    return [leaf for leaf in _leaves(_spelt(var)) if isinstance(leaf, ir.Var)]


def _all_split(variables: Iterable[ir.Var]) -> tuple[ir.Var, ...]:
    return tuple(part for var in variables for part in _split(var))


def _field(value: ir.Expr, at: int, type_: Type) -> ir.Expr:
    if isinstance(value, ir.Cond):
        return b.choice(value.test, _field(value.then, at, type_), _field(value.otherwise, at, type_))
    return value.items[at] if isinstance(value, ir.Display) else ir.Field(value, at, type_)


def _projected(expr: ir.Expr) -> ir.Expr:
    expr = ir.rebuild(expr, _projected)
    return _field(expr.value, expr.index, expr.type) if isinstance(expr, ir.Field) else expr


def _rejoined(expr: ir.Expr) -> ir.Expr:
    """A record that is made of all the fields of one is that one."""
    expr = ir.rebuild(expr, _rejoined)
    first = expr.items[0] if isinstance(expr, ir.Display) and expr.items else None
    if isinstance(first, ir.Field) and expr == ir.Display(tuple(fields(first.value)), first.value.type):
        return first.value
    return expr
