"""Following a block with expressions in place of values."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.search.proving.building import bind, choice, is_within, negation, unguarded

#: Marks a variable whose value an inner loop, a `try`, or too many branches have hidden.
HIDDEN = "'hidden"
_MAX_DEPTH = 7
_MAX_NODES = 300


@dataclass(frozen=True)
class End:
    """`how` is None where the block runs off its end. `result` is what a `return` gives."""

    how: ir.Statement | None
    values: Mapping[str, ir.Expr]
    result: ir.Expr | None = None

    @property
    def goes_on(self) -> bool:
        return self.how is None or isinstance(self.how, ir.Continue)


@dataclass(frozen=True)
class Fork:
    test: ir.Expr
    yes: Tree
    no: Tree


Tree = End | Fork


def follow(block: ir.Block, start: Mapping[str, ir.Expr] | None = None, depth: int = 0) -> Tree:
    values = dict(start or {})
    for position, statement in enumerate(block):
        match statement:
            case ir.Assign(var, value):
                found = bind(unguarded(value), values)
                values[var.name] = found if is_within(found, _MAX_NODES - 1) else _hidden(var)
            case ir.If(test, then, otherwise) if depth < _MAX_DEPTH:
                yes, no = (follow(branch + block[position + 1 :], values, depth + 1) for branch in (then, otherwise))
                return Fork(bind(unguarded(test), values), yes, no)
            case ir.If() | ir.Loop() | ir.Try():
                changed = (node.var for node in ir.walk(statement) if isinstance(node, ir.Assign))
                values |= {var.name: _hidden(var) for var in changed}
            case ir.Return(value):
                return End(statement, values, bind(unguarded(value), values))
            case ir.Raise() | ir.Break() | ir.Continue():
                return End(statement, values)
    return End(None, values)


def _hidden(var: ir.Var) -> ir.Var:
    return ir.Var(var.name + HIDDEN, var.type)


def ends(tree: Tree, path: tuple[ir.Expr, ...] = ()) -> Iterator[tuple[tuple[ir.Expr, ...], End]]:
    """Each end, with the conditions that lead to it."""
    if isinstance(tree, End):
        yield path, tree
    else:
        yield from ends(tree.yes, (*path, tree.test))
        yield from ends(tree.no, (*path, negation(tree.test)))


def merge(tree: Tree, read: Callable[[End], ir.Expr | None]) -> ir.Expr | None:
    """One expression for what `read` finds at the ends, leaving out those where it finds nothing."""
    if isinstance(tree, End):
        return read(tree)
    yes, no = merge(tree.yes, read), merge(tree.no, read)
    return choice(tree.test, yes, no) if yes and no else yes or no


def after(block: ir.Block, loop: ir.Loop) -> ir.Block | None:
    """What runs once the loop has ended, up to the end of the function or of an enclosing loop's body."""
    for position, statement in enumerate(block):
        if statement is loop:
            return loop.otherwise + block[position + 1 :]
        if isinstance(statement, ir.If):
            for branch in (statement.then, statement.otherwise):
                if (found := after(branch, loop)) is not None:
                    return found + block[position + 1 :]
    return None
