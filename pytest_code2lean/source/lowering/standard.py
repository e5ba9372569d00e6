"""Calls into the standard library that have no row, and become other operations or calls of `stand_ins`."""

from __future__ import annotations

import collections
import functools
import heapq
import itertools
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, NONE, STR, CounterType, DictType, ListType, OptionalType
from pytest_code2lean.library import apply, heaps
from pytest_code2lean.library.bounded_deques import LIMIT, BoundedDequeType, bounded_deque_of, items_in
from pytest_code2lean.library.counts import COUNT
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.deques import DequeType, as_deque
from pytest_code2lean.library.matching import unchecked, updated
from pytest_code2lean.passes.premises.interpreter import FITS_IN_MEMORY
from pytest_code2lean.source import records, stand_ins
from pytest_code2lean.source.lowering import changes, eagerness
from pytest_code2lean.source.lowering.conditions import branch_on
from pytest_code2lean.source.lowering.constants import integer, listed
from pytest_code2lean.source.lowering.context import Keywords
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.helpers import call_function, captured_values
from pytest_code2lean.source.lowering.lexical import Body
from pytest_code2lean.source.lowering.passed_functions import FUNCTION
from pytest_code2lean.source.lowering.routes import located, route_to, settled
from pytest_code2lean.source.overriding import in_very_class

_HEAPS = ("heapify", "heappush", "heappop", "heapreplace", "heappushpop")
#: Where the length of each tuple is a literal, it is part of their type.
_OF_A_LENGTH: Mapping[tuple[str, int], Callable[..., Any]] = {
    ("product", 2): stand_ins.product_of_two,
    ("product", 3): stand_ins.product_of_three,
    ("combinations", 2): stand_ins.combinations_of_two,
    ("combinations", 3): stand_ins.combinations_of_three,
    ("permutations", 2): stand_ins.permutations_of_two,
}


def stand_in(frame: Frame, written: str, function: Callable[..., Any], *args: ir.Expr) -> ir.Expr:
    """If it has no model at these types, the user's own line is what to report."""
    restore, start = frame.checkpoint(), len(frame.out)
    call = call_function(frame, function, args, {})
    if is_for_cost() or frame.program.refuses(call, *frame.out[start:]):
        restore()
        raise Refusal(f"`{written}` has no model for {', '.join(str(arg.type) for arg in args)}")
    return call


def as_list(items: ir.Expr) -> ir.Expr:
    return stored(apply(ops.LIST, items))


def standard_call(frame: Frame, function: Any, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    """None for any other function, or other arguments."""
    name = getattr(function, "__name__", "")
    if function is collections.deque and len(args) <= 1 and not keywords:
        return as_deque(as_list(args[0]) if args else listed([]))
    if function is collections.deque and len(args) <= 1 and keywords.keys() == {"maxlen"}:
        return _bounded(frame, as_list(args[0]) if args else listed([]), keywords["maxlen"])
    start = [*args, *keywords.values()]
    if function is itertools.count and keywords.keys() <= {"start"} and [each.type for each in start] in ([], [INT]):
        return None if is_for_cost() else ir.Display((*start, integer(0))[:1], COUNT)
    if function is str.maketrans and not keywords and [arg.type for arg in args] in ([STR] * 2, [STR] * 3):
        return stand_in(frame, name, stand_ins.maketrans_dropping if args[2:] else stand_ins.maketrans, *args)
    if function is vars(heapq).get(name) and args and not keywords:
        if name in _HEAPS and type(args[0].type) is ListType:
            return _on_heap(frame, name, args) or stand_in(frame, name, vars(stand_ins)[name], *args)
        if name in ("nsmallest", "nlargest") and len(args) == 2 and args[0].type == INT:
            # For a count of 0 Python reads no item.
            items = apply(ops.SORTED, eagerness.unfailing(frame, args[1]))
            return stand_in(frame, name, vars(stand_ins)[name], args[0], items)
    is_orderly = not any(map(matters, keywords.values())) and not any(_may_be_none(arg) for arg in args)
    if function is vars(itertools).get(name) and is_orderly:
        return _picks(frame, name, args, keywords) or _running(frame, name, args, keywords)
    return None


def _on_heap(frame: Frame, name: str, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """None where comparing two items runs the user's code."""
    if name not in heaps.OPERATIONS or is_for_cost() or not heaps.on_heap(name, args, _ordered_by):
        return None
    heap = changes.place(frame, args[0])
    call = heaps.on_heap(name, [heap, *map(stored, args[1:])], _ordered_by)
    return call and changes.carry_out(frame, heap, call)


def _ordered_by(item: types.Type) -> list[int] | None:
    if not isinstance(item, types.RecordType) or not item.cls or in_very_class(item.cls):
        return None
    return [item.fields.index(name) for name in records.compared_fields(item.cls, "order") or ()]


def _bounded(frame: Frame, items: ir.Expr, limit: ir.Expr) -> ir.Expr | None:
    if limit.type != INT or is_for_cost() or (matters(items) and matters(limit)):
        return None
    limit = ir.Prim(LIMIT, (limit,), INT)
    if items != listed([]):
        items = apply(ops.SUFFIX, items, apply(ops.MAX, apply(ops.SUBTRACT, apply(ops.LEN, items), limit), integer(0)))
    return ir.Display((as_deque(items), limit), bounded_deque_of(items.type.item))


def _on_bounded(frame: Frame, name: str, queue: ir.Expr, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """An item that is added to a full one pushes another out at the far end."""
    if name in ("pop", "popleft", "clear", "remove", "reverse"):
        return frame.call_method(name, items_in(queue), *args)
    if name == "extend" and len(args) == 1 and type(args[0].type) is ListType:
        return stand_in(frame, name, stand_ins.append_each, queue, args[0])
    if name not in ("append", "appendleft") or len(args) != 1:
        return None
    frame.evaluate(queue := changes.place(frame, queue))
    route = route_to(queue := settled(queue))
    assert route
    frame.call_method(name, items_in(queue), *args)
    queue = located(frame.read(route.whole), route, queue.type)
    is_over = apply(ops.GREATER, apply(ops.LEN, queue), ir.Field(queue, 1, INT))
    removal = apply(ops.POP, items_in(queue), integer(0 if name == "append" else -1))
    assert isinstance(removal, ir.Prim)
    drop = functools.partial(changes.write, frame, items_in(queue), unchecked(updated(removal)))
    branch_on(frame, is_over, drop, lambda: None)
    return ir.Const(None, NONE)


def _may_be_none(value: ir.Expr) -> bool:
    return isinstance(value.type, OptionalType)


def _picks(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    """`product`, `combinations` and `permutations`, which copy their arguments at once."""
    if name == "product" and args and keywords.keys() <= {"repeat"}:
        pools, count = [as_list(eagerness.unfailing(frame, arg)) for arg in args], keywords.get("repeat", integer(1))
        times = count.value if isinstance(count, ir.Const) and count.type == INT else 0
        if fixed := _OF_A_LENGTH.get((name, len(pools) * times)):
            return _iterator(frame, stand_in(frame, name, fixed, *pools * times))
        return _iterator(frame, stand_in(frame, name, stand_ins.product, listed(pools), count))
    counts = [*args[1:], *keywords.values()]
    if name not in ("combinations", "permutations") or not args or keywords.keys() - {"r"}:
        return None
    pool = as_list(eagerness.unfailing(frame, args[0]))
    match counts or [apply(ops.LEN, pool)] * (name == "permutations"):
        case [ir.Const(length, types.IntType())] if (name, length) in _OF_A_LENGTH:
            return _iterator(frame, stand_in(frame, name, _OF_A_LENGTH[name, length], pool))
        case [count] if count.type == INT:
            frame.premises.add(FITS_IN_MEMORY)
            return _iterator(frame, stand_in(frame, name, vars(stand_ins)[name], pool, count))
    return None


def _iterator(frame: Frame, items: ir.Expr) -> ir.Expr:
    return eagerness.reading(frame, items, [])


def _running(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    """`zip_longest` and `accumulate`, which read their arguments as they go."""
    if name == "zip_longest" and len(args) == 2 and keywords.keys() <= {"fillvalue"}:
        fill = keywords.get("fillvalue", ir.Const(None, NONE))
        sides = [as_list(eagerness.unfailing(frame, arg)) for arg in args]
        return eagerness.reading(frame, stand_in(frame, name, stand_ins.zip_longest, *sides, fill), args)
    if name != "accumulate" or len(args) not in (1, 2) or keywords.keys() - {"initial"} or not (args[1:] or keywords):
        return None
    step = args[1] if args[1:] else ir.Const(operator.add, FUNCTION)
    first = [stored(value) for value in keywords.values() if value.type != NONE]
    items = apply(ops.ADD, listed(first), as_list(eagerness.unfailing(frame, args[0])))
    if step.type != FUNCTION or any(map(_may_be_none, first)) or items.type.item.is_mutable:
        return None
    start = len(frame.out)
    totals = stand_in(frame, name, stand_ins.accumulate, items, step)
    if frame.out[start:]:
        raise Refusal("each item of this iterator changes something", "write the loop out")
    assert isinstance(step, ir.Const)
    closed_over = captured_values(frame, step.value).values() if isinstance(step.value, Body) else ()
    return eagerness.at_once(frame, totals, [args[0], *closed_over])


def standard_method(frame: Frame, name: str, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """None for any other method, or other arguments."""
    match name, args:
        case _, [queue, *rest] if isinstance(queue.type, BoundedDequeType):
            return _on_bounded(frame, name, queue, rest)
        # The prover knows more of the ends of a list than it would of a deque's own methods.
        case "popleft", [queue] if isinstance(queue.type, DequeType):
            return changes.change(frame, ops.POP, queue, integer(0))
        case "appendleft", [queue, item] if isinstance(queue.type, DequeType):
            return changes.change(frame, ops.INSERT, queue, integer(0), item)
        case "pop", [queue, _] if isinstance(queue.type, DequeType):
            raise Refusal("the `pop` of a deque takes no index", "use `popleft`, or a list")
        case "translate", [text, table] if text.type == STR and type(table.type) is DictType:
            if table.type.item == INT:
                return stand_in(frame, name, stand_ins.translate, text, table)
        case "update" | "subtract", [counts, items] if isinstance(counts.type, CounterType):
            if isinstance(items.type, DictType) and not items.type.is_abstract and items.type.args[1] == INT:
                return stand_in(frame, name, stand_ins.count_all, counts, items, integer(1 if name == "update" else -1))
            if isinstance(items.type, ListType | types.StrType | types.VarTupleType) and not items.type.is_abstract:
                step = integer(1 if name == "update" else -1)
                return stand_in(frame, name, stand_ins.count_each, counts, as_list(items), step)
    return None
