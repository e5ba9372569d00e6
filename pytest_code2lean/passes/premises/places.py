"""Finding operations, with their lines, and the arguments that they are applied to."""

from collections.abc import Iterable, Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops

#: A parameter, and the way down through its fields.
Place = tuple[str | int, ...]


def operations(functions: Iterable[ir.Function]) -> Iterator[tuple[ir.Function, int, ir.Prim]]:
    for function in functions:
        for statement in ir.walk(*function.body):
            if isinstance(statement, ir.Statement):
                own = [child for child in ir.children(statement) if isinstance(child, ir.Expr | ir.Counter)]
                yield from ((function, statement.line, node) for node in ir.walk(*own) if isinstance(node, ir.Prim))


def place_of(expr: ir.Expr) -> Place | None:
    match expr:
        case ir.Var(name):
            return (name,)
        case ir.Field(whole, index) if outer := place_of(whole):
            return (*outer, index)
        case ir.Widen(value):
            return place_of(value)
        case ir.Prim(op, (value,)) if op is ops.UNWRAP:
            return place_of(value)
    return None


def negated(expr: ir.Expr) -> ir.Expr | None:
    return expr.args[0] if isinstance(expr, ir.Prim) and expr.op is ops.NOT else None
