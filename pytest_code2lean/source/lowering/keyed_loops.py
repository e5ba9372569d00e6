"""A `for` loop that changes the container which it goes through, or objects that it picked out of one."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import DictType, ListType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.dicts import ITEMS_OF, KEYS_OF, VALUES_OF
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.passes.aliasing import innermost
from pytest_code2lean.source.lowering import targets
from pytest_code2lean.source.lowering.changes import whole_route
from pytest_code2lean.source.lowering.frame import Frame, Performed
from pytest_code2lean.source.lowering.routes import item_at, item_position, located, route_to
from pytest_code2lean.source.lowering.selections import Selection, selection

Counted = Callable[[Frame, ast.For, int, ir.Expr, list[ir.Assign]], ir.Loop]


def _assignments(body: ir.Block) -> list[ir.Assign]:
    return [node for node in ir.walk(*body) if isinstance(node, ir.Assign)]


def needs_parts(frame: Frame, node: ast.For, loop: ir.Loop) -> bool:
    """Whether it changes its items in place, or a caller asks where the one is that it returns."""
    names = {part.id for part in ast.walk(node.target) if isinstance(part, ast.Name)}
    changes = _assignments(loop.body)
    # An item of a list that only stands for others is changed in that list.
    names |= {var.name for n in changes if n.var.name in names for var in ir.free(n.value) if var.type.is_mutable}
    return frame.body.locates or any(n.path is not None and n.var.name in names for n in changes)


def _shares_with_a_helper(node: ast.For, loop: ir.Loop) -> bool:
    """Whether a call whose outcome changes something is given an item."""
    names = {part.id for part in ast.walk(node.target) if isinstance(part, ast.Name)}
    calls = (each.value for each in _assignments(loop.body) if isinstance(each.value, ir.Call))
    return any(isinstance(arg, ir.Var) and arg.name in names and arg.type.can_change for c in calls for arg in c.args)


def keeps_keys(frame: Frame, node: ast.For, source: ir.Expr, loop: ir.Loop) -> bool:
    """Whether it goes through a dict, and leaves its keys, and the objects under the later ones, in their places."""
    match source, node.target:
        case ir.Prim(op, (table,)), ast.Name(key) if op in (ops.ITER, KEYS_OF) and isinstance(table.type, DictType):
            pass
        case ir.Prim(op, (table,)), ast.Tuple([ast.Name(key), _]) if op is ITEMS_OF:
            pass
        case _:
            return False
    route, changes = route_to(table), _assignments(loop.body)
    if not route or not all(isinstance(step, int) for step in route.steps):
        return False
    entries, key = replace(route, path=(*route.path, 1)), frame.variable(key)

    def is_harmless(change: ir.Assign) -> bool:
        if change.path is None or entries.survives(route.whole, change.moves):
            return change.path is not None
        match innermost(change.value, change.path):
            case ir.Prim(op, (_, ir.Var(name), _)) if op in (ops.SET_ITEM, ops.SET_DEFAULT):
                return name == key and change.path == route.path
        return False

    own = (change for change in changes if change.var.name == route.whole)
    return sum(change.var.name == key for change in changes) == 1 and all(map(is_harmless, own))


def _picked(frame: Frame, node: ast.For, source: ir.Expr) -> tuple[Selection, Sequence[ast.expr]] | None:
    """With the targets for the item, and for its key if the loop has one."""
    held = ir.bare(source)
    match source, node.target:
        case ir.Prim(op, (table,)), ast.Name() if op is VALUES_OF and not matters(source):
            return Selection(table, table), [node.target]
        case ir.Prim(op, (table,)), ast.Tuple([ast.Name() as key, ast.Name() as value]) if op is ITEMS_OF:
            return None if matters(source) else (Selection(table, table), [value, key])
    if type(held.type) is not ListType or (route_to(held) and not frame.scope.is_selection(held)):
        return None
    match held, node.target:
        case ir.Prim(op, (ir.Prim(view, (table,)),)), ast.Tuple([ast.Name() as key, ast.Name() as value]):
            return (
                (Selection(table, table), [value, key])
                if (op, view, matters(held)) == (ops.LIST, ITEMS_OF, False)
                else None
            )
    found = selection(frame, held) if isinstance(node.target, ast.Name) else None
    return (found, [node.target]) if found else None


def through_keys(frame: Frame, node: ast.For, number: int, source: ir.Expr, loop: ir.Loop, counted: Counted) -> bool:
    """As a loop over keys or indexes, in which the item is a part of its container. If not, nothing is lowered."""
    is_needed = needs_parts(frame, node, loop) or _shares_with_a_helper(node, loop)
    if not (is_needed and (found := _picked(frame, node, source))):
        return False
    (picked, names), key, listed = found, f"key{number}'", ir.bare(source)
    own, route, held = route_to(picked.container), whole_route(frame, picked.container), picked.container.type
    if not (own and route):
        return False

    def item(at: ir.Expr) -> ir.Expr:
        return item_at(located(frame.read(own.whole), own, held), at, held.args[-1])

    def bind() -> None:
        for name, each in zip(names, (item(frame.read(key)), frame.read(key)), strict=False):
            targets.assign(frame, name, each)

    restore = frame.checkpoint()
    keys = frame.spill(apply(ops.LIST, picked.keys))
    by_key = ast.For(ast.Name(key, ast.Store()), node.iter, [Performed(node, bind), *node.body], node.orelse)
    made = counted(frame, ast.copy_location(by_key, node), number, iterate(keys), [])
    entries = replace(route, path=(*route.path, item_position(held)))
    for change in _assignments(made.body):
        is_own = change.var.name == own.whole != route.whole and not change.keeps_length
        is_list = isinstance(listed, ir.Var) and change.var.name == listed.name
        if is_own or is_list or not entries.survives(change.var.name, None if change.path is None else change.moves):
            if not needs_parts(frame, node, loop):
                restore()
                return False
            what = "the loop changes both the objects in a container and that container itself"
            raise Refusal(what, "loop over `list(…)` of its keys")
    if isinstance(listed, ir.Var) and frame.reached and not node.orelse:
        # The list holds the objects as they are now.
        at = ir.Var(f"at'{frame.count('bound')}", keys.type.item)
        frame.assign(listed.name, ir.Map(at, iterate(keys), None, item(at), listed.type))
    return True
