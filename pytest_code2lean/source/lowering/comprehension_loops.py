"""A comprehension that needs statements for each item, as the loops that it stands for.

[stack.pop() for _ in xs]  ─►  t = []
                               for _' in xs:
                                   t.append(stack.pop())
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.lowering import changes
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, negation, test
from pytest_code2lean.source.lowering.constants import listed
from pytest_code2lean.source.lowering.frame import Computed, Frame, Performed, stored


class NeedsLoop(Refusal):
    """What an expression cannot do for each item, and a loop can."""


def or_as_loops(frame: Frame, expression: Callable[[], ir.Expr], loops: Callable[[], ir.Expr]) -> ir.Expr:
    """The prover knows more of an expression, so loops are only for what needs them."""
    restore = frame.checkpoint()
    try:
        return expression()
    except NeedsLoop:
        restore()
    return loops()


def collected(frame: Frame, clauses: Sequence[ast.comprehension], element: Callable[[], ir.Expr]) -> ir.Expr:
    """The list of the elements."""
    items = frame.spill(listed([]))

    def append() -> None:
        value = stored(element())
        changes.change(frame, ops.APPEND, frame.read(items.name), value)

    _run(frame, clauses, [Performed(clauses[0].iter, append)], [])
    return frame.read(items.name)


def searched(frame: Frame, universal: bool, clauses: Sequence[ast.comprehension], element: ast.expr) -> ir.Expr:
    """`all` or `any`, which stop at the item that settles them."""
    settled = frame.spill(FALSE)
    stop = ast.copy_location(ast.Break(), element)
    settles = Computed(element, lambda: negation(test(frame, element)) if universal else test(frame, element))
    found = ast.If(settles, [Performed(element, lambda: frame.assign(settled.name, TRUE)), stop], [])
    leave = ast.If(Computed(element, lambda: settled), [stop], [])
    _run(frame, clauses, [ast.copy_location(found, element)], [ast.copy_location(leave, element)])
    return negation(settled) if universal else settled


def _run(frame: Frame, clauses: Sequence[ast.comprehension], body: list[ast.stmt], between: list[ast.stmt]) -> None:
    """`between` follows each loop but the outermost."""
    clause, *rest = clauses
    target, number = copy.deepcopy(clause.target), frame.count("bound")
    own: dict[str, ir.Expr] = {}
    for node in ast.walk(target):
        if isinstance(node, ast.Subscript | ast.Attribute) or clause.is_async:
            raise Refusal(f"`for {ast.unparse(clause.target)}` has no model in a comprehension", "write a loop")
        if isinstance(node, ast.Name):
            own[node.id] = ir.Var(f"{node.id}'{number}", types.NEVER)
            node.id = f"{node.id}'{number}"
    inner = [Performed(clause.iter, lambda: _run(frame, rest, body, between)), *between] if rest else body
    for condition in reversed(clause.ifs):
        inner = [ast.copy_location(ast.If(condition, inner, []), condition)]

    def each() -> None:
        with frame.inside(own):
            frame.run(inner)

    frame.run([ast.copy_location(ast.For(target, clause.iter, [Performed(clause.iter, each)], []), clause.iter)])
