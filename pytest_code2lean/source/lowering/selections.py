"""Objects that are picked out of a list or a dict by filtering, sorting or slicing.

The same steps, done on the indexes or keys, say where each object is. So it can be changed in its place.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import DictType, ListType, OrderedDictType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.dicts import VALUES_OF
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.source.lowering.constants import integer, tupled
from pytest_code2lean.source.lowering.eagerness import mentioning
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.routes import item_at, route_to

#: The classes whose items are read by `[]` with no other effect.
CONTAINERS = (ListType, DictType, OrderedDictType)


@dataclass(frozen=True)
class Selection:
    #: A variable, or a part of one.
    container: ir.Expr
    #: A list or an iterator.
    keys: ir.Expr

    def item(self, key: ir.Expr, type_: types.Type | None = None) -> ir.Expr:
        return item_at(self.container, key, type_ or self.container.type.args[-1])

    def over_keys(self, frame: Frame, items: ir.Map, *, paired: bool = False) -> ir.Map:
        """A generator over the items, that gives each item's key in its place. A pair has its item last."""
        keys = iterate(self.keys)
        key = ir.Var(f"at'{frame.count('bound')}", keys.type.item)
        given: dict[ir.Expr, ir.Expr] = {items.var: self.item(key)}
        element = tupled([ir.substitute(ir.children(items.element)[0], given), key]) if paired else key  # type: ignore[arg-type]
        return ir.Map(
            key, keys, items.test and ir.substitute(items.test, given), element, types.iterator_of(element.type)
        )


def selection(frame: Frame, items: ir.Expr) -> Selection | None:
    if is_for_cost() or not (items.type.args and items.type.item.can_change):
        return None
    match items:
        case ir.Var(name) if held := dict(frame.scope.selections).get(name):
            # So that `passes.aliasing` sees whether the list was changed under another name.
            found = selection(frame, held)
            return found and replace(found, keys=mentioning(apply(ops.LIST, found.keys), [ir.Var(name, items.type)]))
        case ir.Widen(inner) if inner.type.args == items.type.args:
            return selection(frame, inner)
        case ir.Prim(op, (table,)) if op is VALUES_OF and _is_place(table):
            return Selection(table, iterate(table))
        case ir.Prim(op, (inner, *rest)) if op in (ops.LIST, ops.COPY, ops.REVERSED, *ops.SLICES):
            found = selection(frame, inner)
            return found and replace(found, keys=apply(op, apply(ops.LIST, found.keys), *rest))
        case ir.Prim(op, (pairs, descending)) if op is ops.SORTED_BY:
            found = ranked(frame, pairs)
            return found and replace(found, keys=apply(op, found.keys, descending))
        case ir.Map(var, source, _, element) if element == var:
            found = selection(frame, source)
            return found and replace(found, keys=found.over_keys(frame, items))
        case ir.Call() if value := inlined(frame, items):
            return selection(frame, value)
    if type(items.type) is ListType and _is_place(items):
        return Selection(items, apply(ops.RANGE, integer(0), apply(ops.LEN, items)))
    return None


def ranked(frame: Frame, pairs: ir.Expr) -> Selection | None:
    """For what `sorted`, `min` and `max` are given with a `key`. Each of the selection's keys comes after its rank."""
    match ir.bare(pairs):
        case ir.Map(var, source, _, ir.Display((_, item))) as each if item == var:
            found = selection(frame, source)
            return found and replace(found, keys=found.over_keys(frame, each, paired=True))
    return None


def inlined(frame: Frame, call: ir.Call) -> ir.Expr | None:
    """The value of a helper that is one expression."""
    match callee := frame.program.known(call.callee):
        case ir.Function(body=[ir.Return(value)], mutates=()):
            given = dict[ir.Expr, ir.Expr](zip(callee.parameters, call.args, strict=True))
            return ir.substitute(_renamed(frame, value), given)
    return None


def _renamed(frame: Frame, expr: ir.Expr) -> ir.Expr:
    """A helper's expression, with bound variables whose names the caller's do not have."""
    expr = ir.rebuild(expr, lambda part: _renamed(frame, part))
    if not isinstance(expr, ir.Binder):
        return expr
    var = ir.Var(f"inlined'{frame.count('bound')}", expr.var.type)
    return replace(ir.rebuild(expr, lambda part: ir.substitute(part, {expr.var: var})), var=var, source=expr.source)


def _is_place(container: ir.Expr) -> bool:
    return type(container.type) in CONTAINERS and bool(route_to(container)) and not matters(container)


def note(frame: Frame, name: str, items: ir.Expr) -> None:
    """After `name = items`. It is known until that variable changes, or one that it was made from."""
    is_made = type(items.type) is ListType and not route_to(items) and name not in {var.name for var in ir.free(items)}
    if is_made and name not in frame.body.nonlocals and selection(frame, items):
        frame.reached = replace(frame.scope, selections=frame.scope.selections | {(name, items)})
