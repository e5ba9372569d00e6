"""Giving each branch of a model a number.

Every statement counts as a branch, since the one before it may always have left or raised. So does each part of an
expression that may be skipped, which is wrapped in a `PROBE`:

    return a if c else b      1: return PROBE(2, a) if c else PROBE(3, b)
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeGuard

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.printing import to_python
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT, NONE
from pytest_code2lean.library.table import T, unlisted

PROBE = unlisted(ops.declare("probe", "{1}"), (INT, T), T, "{1}")
#: Stands for the statement or branch before a function's first.
ENTRY = -1


@dataclass(frozen=True)
class Branch:
    number: int
    function: ir.Function
    line: int
    #: The branch that control comes from. Numbers follow the source, so the tests that lead here lie between the two.
    parent: int
    #: The statement that it is, or is part of.
    statement: int
    #: For a part of an expression.
    expr: ir.Expr | None
    #: False if it only relays an exception, or raises one that the theorem forbids and so shows to be dead.
    matters: bool

    @property
    def text(self) -> str:
        return to_python(self.expr) if self.expr else ""


def is_probe(node: ir.Node) -> TypeGuard[ir.Prim]:
    return isinstance(node, ir.Prim) and node.op is PROBE.op


def probed(probe: ir.Prim) -> tuple[int, ir.Expr]:
    number, expr = probe.args
    assert isinstance(number, ir.Const)
    return number.value, expr


class Numbering:
    """Of the marked function and the helpers that it reaches. What only the contract reaches is left as it is."""

    def __init__(self, spec: FunctionSpec) -> None:
        self.branches: list[Branch] = []
        #: By `id`, since equal statements can stand in different places.
        self.statements: dict[int, int] = {}
        self._parts: dict[tuple[int, ir.Expr, int], int] = {}
        #: By function, the branches that call it.
        self._callers: dict[str, set[int]] = {}
        caught = (cls for node in ir.walk(*spec.functions) if isinstance(node, ir.Handler) for cls in node.catches)
        self._possible = (*caught, *(error for error, _ in spec.raises), *spec.may_raise)
        self._original, own = spec, {spec.root, *spec.reached(spec.model)}
        functions = [replace(f, body=self._block(f, f.body, ENTRY)) if f.name in own else f for f in spec.functions]
        self.spec = replace(spec, functions=tuple(functions))

    def first_of(self, missing: set[int]) -> list[Branch]:
        """Those that matter and that no other one leads to, so that what holds of them holds of all."""

        def is_first(branch: Branch) -> bool:
            return branch.matters and not self._sources(branch) <= missing

        return list(filter(is_first, map(self.branches.__getitem__, sorted(missing))))

    def lines_from(self, numbers: Iterable[int]) -> set[tuple[str, int]]:
        """The files and lines of these branches, of those that they lead to, and of all that any of those may call."""
        found, size = set(numbers), -1
        while size < len(found):
            size = len(found)
            for branch in (each for each in self.branches if self._sources(each) & found):
                found.add(branch.number)
        return {(self.branches[number].function.file, self.branches[number].line) for number in found}

    def _sources(self, branch: Branch) -> set[int]:
        return self._callers.get(branch.function.name, set()) if branch.parent == ENTRY else {branch.parent}

    def _add(self, branch: Branch) -> Branch:
        self.branches.append(branch)
        return branch

    def _block(self, function: ir.Function, block: ir.Block, parent: int) -> ir.Block:
        numbered, doomed = [], self._doomed_from(block)
        for position, statement in enumerate(block):
            number = len(self.branches)
            matters = position < doomed and not statement.relays
            here = self._add(Branch(number, function, statement.line, parent, number, None, matters))
            numbered.append(self._statement(statement, here))
            self.statements[id(numbered[-1])] = parent = number
        return tuple(numbered)

    def _doomed_from(self, block: ir.Block) -> int:
        """The position from which the block can only raise an exception that the theorem forbids."""
        if not (block and isinstance(block[-1], ir.Raise)):
            return len(block)
        for position in reversed(range(len(block))):
            statement, spec = block[position], self._original
            errors = effects.raised(statement, *map(spec.function, spec.reached(statement)))
            straight = isinstance(statement, ir.Raise | ir.Assign | ir.Evaluate)
            if not straight or any(error is not NotModelled and issubclass(error, self._possible) for error in errors):
                return position + 1
        return 0

    def _statement(self, statement: ir.Statement, here: Branch) -> ir.Statement:
        def block(statements: ir.Block) -> ir.Block:
            return self._block(here.function, statements, here.number)

        match statement:
            case ir.If(test, then, otherwise):
                return replace(statement, test=self._expr(test, here), then=block(then), otherwise=block(otherwise))
            case ir.Loop(_, ir.Counter() as counter, body, otherwise):
                ends = ir.rebuild(counter, lambda end: self._expr(end, here))
                return replace(statement, control=ends, body=block(body), otherwise=block(otherwise))
            case ir.Loop(_, test, body, otherwise) if not isinstance(test, ir.Counter):
                return replace(statement, control=self._expr(test, here), body=block(body), otherwise=block(otherwise))
            case ir.Try(body, handlers, otherwise):
                # What a handler catches has to be tested even if it then does nothing.
                nothing = (ir.Evaluate(ir.Const(None, NONE), line=statement.line),)
                body = block(body)
                handlers = tuple(replace(handler, body=block(handler.body or nothing)) for handler in handlers)
                return replace(statement, body=body, handlers=handlers, otherwise=block(otherwise))
        return replace(ir.rebuild(statement, lambda value: self._expr(value, here)))

    def _expr(self, expr: ir.Expr, parent: Branch) -> ir.Expr:
        def part(side: int, child: ir.Expr) -> ir.Expr:
            # Lowering repeats operands, as the `a` of `a or b`, and a repeat may see only some values.
            key = parent.statement, expr, side
            if key not in self._parts:
                self._parts[key] = number = len(self.branches)
                self._add(replace(parent, number=number, parent=parent.number, expr=child))
            here = self.branches[self._parts[key]]
            return ir.Prim(PROBE, (ir.Const(here.number, INT), self._expr(child, here)), child.type)

        def working(side: int, child: ir.Expr) -> ir.Expr:
            """A name or a literal that is only passed on has no rule that could be wrong."""
            return child if isinstance(ir.bare(child), ir.Const | ir.Var) else part(side, child)

        def always(child: ir.Expr) -> ir.Expr:
            return self._expr(child, parent)

        match expr:
            case ir.Call(callee):
                self._callers.setdefault(callee, set()).add(parent.number)
            case ir.Cond(test, then, otherwise):
                return replace(expr, test=always(test), then=part(0, then), otherwise=part(1, otherwise))
            case ir.Logic(_, left, right):
                return replace(expr, left=always(left), right=working(0, right))
            case ir.Map(_, source, test, element):
                return replace(expr, source=always(source), test=test and part(0, test), element=part(1, element))
            case ir.Quantify(_, _, source, test):
                return replace(expr, source=always(source), test=part(0, test))
            case ir.Fold(_, source, initial, step):
                return replace(expr, source=always(source), initial=always(initial), step=part(0, step))
        return ir.rebuild(expr, always)
