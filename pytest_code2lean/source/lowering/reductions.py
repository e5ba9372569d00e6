"""`reduce`, and `min`, `max` and sorting with `key=`: a function is given, and all the items are read at once."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import BY_KEY
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import (
    DictType,
    ListType,
    NeverType,
    UnorderedType,
)
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.matching import iterate, raising, unchecked
from pytest_code2lean.source.lowering import (
    changes,
    eagerness,
    selections,
)
from pytest_code2lean.source.lowering.comprehensions import item_of, mapped
from pytest_code2lean.source.lowering.conditions import FALSE, choose, truth
from pytest_code2lean.source.lowering.constants import (
    integer,
    listed,
    tupled,
)
from pytest_code2lean.source.lowering.context import Keywords
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Computed, Frame, Performed, stored

#: Lowers a call of the function that was given.
Action = Callable[[Sequence[ir.Expr]], ir.Expr]


def reduced(frame: Frame, call: ast.Call, action: Action, items: ir.Expr, initial: ir.Expr | None = None) -> ir.Expr:
    var, source = item_of(frame, items)
    if isinstance(source.type, UnorderedType):
        raise Refusal("this would show the order of a set", "go through `sorted(…)`")
    if initial is None:
        whole = apply(ops.LIST, source)
        initial = raising(apply(ops.ITEM, whole, integer(0)), TypeError, "{0} ≠ []")
        source = iterate(apply(ops.SUFFIX, whole, integer(1)))
    held: types.Type | None = stored(initial).type
    for _ in range(3):
        if held is None or held.is_mutable:
            break
        pair = ir.Var(var.name, types.tuple_of(held, var.type))
        step = action([field(pair, 0), field(pair, 1)])
        if types.fits(step.type, held) and not effects.may_fail(step):
            return ir.Fold(pair, source, widen(initial, held), widen(step, held), held)
        held = types.join(held, step.type)
    # A step that may raise, or that makes a container, needs the loop that `reduce` stands for.
    if matters(source):
        source = iterate(frame.spill(apply(ops.LIST, source)))
    total = frame.spill(initial)

    def step_on() -> None:
        frame.assign(total.name, action([frame.read(total.name), frame.read(var.name)]))

    loop = ast.For(ast.Name(var.name, ast.Store()), Computed(call, lambda: source), [Performed(call, step_on)], [])
    frame.run([ast.copy_location(loop, call)])
    return frame.read(total.name)


def with_key(
    frame: Frame, name: str, key: ast.expr, action: Action, args: Sequence[ir.Expr], keywords: Keywords
) -> ir.Expr:
    """The table's rows take each item paired with its key."""
    if not args or (len(args) > 1 and name.startswith("sort")):
        raise Refusal(f"`{name}` takes one iterable")
    if any(map(effects.may_fail, keywords.values())):
        raise Refusal("an argument beside `key` that may raise has no model", "give it a variable first")
    var, source = item_of(frame, args[0] if len(args) == 1 else listed(args))
    pairs: ir.Expr = mapped(frame, var, source, None, tupled([_entry(frame, key, args, var) or action([var]), var]))
    if name in ("min", "max") and any(key.contains(types.DecimalType) for key in pairs.type.item.args[:1]):
        pairs = between_steps(frame, pairs)
    if name == "sort":
        ordered = apply(BY_KEY["sorted"], pairs, keywords.get("reverse", FALSE))
        if any(key.contains(types.DecimalType) for key in pairs.type.item.args[:1]):
            ordered = raising(ordered, NotModelled, "Py.Dec.Sortable (List.map Prod.fst {0})")
        if set(keywords) - {"reverse"} or not isinstance(args[0].type, ListType | NeverType):
            raise Refusal("this call of `sort` has no model")
        return changes.change(frame, ops.SET_WHOLE, args[0], ordered)
    if name == "sorted" and set(keywords) <= {"reverse"}:
        return apply(BY_KEY[name], pairs, keywords.get("reverse", FALSE))
    if keywords and (set(keywords) != {"default"} or len(args) > 1):
        raise Refusal(f"`{name}` with `key` and `{next(iter(keywords))}` has no model", "test for emptiness first")
    best = _best(frame, name, pairs, default := keywords.get("default"))
    picked = selections.ranked(frame, pairs) if default is None or default.type == types.NONE else None
    frame.note_part(best, picked.item(_best(frame, name, picked.keys, default), best.type) if picked else None)
    return best


def _entry(frame: Frame, key: ast.expr, args: Sequence[ir.Expr], item: ir.Var) -> ir.Expr | None:
    match key, args:
        case ast.Attribute(ast.Name() as table, "get"), [ir.Var(type=DictType()) as keys] if frame.expr(table) == keys:
            # In `max(counts, key=counts.get)` each key is there, so none gives None.
            if type(keys.type) is DictType:
                return unchecked(apply(ops.ITEM, keys, item))
    return None


def _best(frame: Frame, name: str, pairs: ir.Expr, default: ir.Expr | None) -> ir.Expr:
    if default is None:
        return apply(BY_KEY[name], pairs)
    listed_pairs = apply(ops.LIST, pairs)
    best = unchecked(apply(BY_KEY[name], listed_pairs))
    return after([default], choose(frame, truth(frame, listed_pairs), lambda: best, lambda: default))


def between_steps(frame: Frame, items: ir.Expr) -> ir.Expr:
    """Adding or comparing a `Decimal` may raise before a later item does. To a predicate, either is a failure."""
    if not effects.fails_lazily(items):
        return items
    return apply(ops.LIST, items) if frame.body.judges else eagerness.unfailing(frame, items)
