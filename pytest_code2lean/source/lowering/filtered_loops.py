"""A loop that changes things while it reads a lazy filter. Each item is tested when its turn comes, as in Python.

for job in self.waiting():          for job in self.jobs.values():
    job.start()                →        if not job.is_waiting:
                                            continue
                                        job.start()
"""

from __future__ import annotations

import ast
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import IteratorType
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.source.lowering import selections
from pytest_code2lean.source.lowering.frame import Computed, Frame


def unfiltered(frame: Frame, node: ast.For, loop: ir.Loop) -> ast.For | None:
    """`loop` is a first reading of it. None, with nothing lowered, for any other loop."""
    rebound = {part.var.name for part in ir.walk(*loop.body) if isinstance(part, ir.Assign) and part.path is None}
    if not isinstance(node.target, ast.Name) or node.orelse:
        return None
    restore, start, problems = frame.checkpoint(), len(frame.out), len(frame.problems)
    items = _filter(frame, node.iter)
    is_plain = items and not (frame.out[start:] or frame.problems[problems:])
    if not (items and is_plain and items.element == items.var) or rebound & {var.name for var in ir.free(items)}:
        restore()
        return None
    name, test = frame.variable(node.target.id), items.test

    def is_kept() -> ir.Expr:
        assert test
        now: dict[ir.Expr, ir.Expr] = {var: frame.read(name if var == items.var else var.name) for var in ir.free(test)}
        if any(old.type != new.type for old, new in now.items()):
            raise Refusal("the loop changes the type of what its generator reads", "make a list of the generator")
        return ir.substitute(test, now)

    skip = ast.copy_location(ast.Continue(), node)
    guard = ast.copy_location(ast.If(Computed(node, is_kept), [ast.copy_location(ast.Pass(), node)], [skip]), node)
    source = Computed(node.iter, lambda: items.source)
    return ast.copy_location(ast.For(node.target, source, [*[guard] * bool(test), *node.body], []), node)


def _filter(frame: Frame, node: ast.expr) -> ir.Map | None:
    """A generator expression, or the one that a helper comes to."""
    frame.drained.add(node)
    frame.gave_iterator, known = False, frame.scope.present
    # The loop may undo what is known not to be None.
    frame.reached = replace(frame.scope, present=frozenset()) if isinstance(node, ast.GeneratorExp) else frame.scope
    try:
        value = frame.expr(node)
    finally:
        frame.reached = frame.reached and replace(frame.reached, present=known)
        frame.drained.discard(node)
    if isinstance(node, ast.GeneratorExp):
        return value if isinstance(value, ir.Map) and type(value.type) is IteratorType else None
    if not (isinstance(value, ir.Call) and frame.gave_iterator) or any(map(matters, value.args)):
        return None
    match selections.inlined(frame, value):
        case ir.Prim(ops.LIST, (ir.Map() as items,)) if type(items.type) is IteratorType:
            # The test is evaluated later than the arguments are, so it may read only those that are variables.
            computed = {arg for arg in value.args if not isinstance(arg, ir.Var | ir.Const)}
            return items if computed.isdisjoint(ir.walk(*filter(None, [items.test]))) else None
    return None
