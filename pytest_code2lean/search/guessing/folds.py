"""Saying without a loop what a loop leaves in a variable, from what one pass does to it."""

from __future__ import annotations

import ast
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pytest_code2lean.search.guessing.syntax import (
    FALSE,
    TRUE,
    UNKNOWN,
    bindings,
    build,
    conjuncts,
    free_names,
    integer,
    is_known,
    leaves,
    only,
    rewrite,
    same,
    substitute,
    unused_name,
    when,
)
from pytest_code2lean.search.guessing.tidying import tidy

#: The step of a pass that leaves the variable alone.
_NO_STEP = ast.Name("?no step")


@dataclass(frozen=True)
class Passes:
    """Some passes of a loop: `for target in items`, which makes `count` of them."""

    target: ast.expr
    items: ast.expr
    count: ast.expr
    #: What the target holds in the last of them.
    last: ast.expr = UNKNOWN

    def generator(self, item: ast.expr, test: ast.expr = TRUE) -> ast.expr:
        return ast.GeneratorExp(item, [ast.comprehension(self.target, self.items, [test], 0)])

    def listed(self, item: ast.expr, test: ast.expr = TRUE) -> ast.ListComp:
        return ast.ListComp(item, [ast.comprehension(self.target, self.items, [test], 0)])

    def varies(self, node: ast.expr) -> bool:
        return any(name.startswith("?") or name in free_names(self.target) for name in free_names(node))

    def any(self, test: ast.expr) -> ast.expr:
        return build("any(_0)", self.generator(test))

    def pick(self, item: ast.expr, test: ast.expr, first: bool) -> ast.expr:
        """`item` at the first or the last pass that meets `test`, given that one does."""
        return build("_0[0]" if first else "_0[-1]", self.listed(item, test)) if self.varies(item) else item


def passes_of(target: ast.expr, items: ast.expr, taken: Collection[str]) -> tuple[Passes, Passes]:
    """All the passes of a loop, and those before the current one."""
    match target, items:
        case ast.Name(), ast.Call(ast.Name("range"), [*starts, stop]) if len(starts) < 2:
            start = starts[0] if starts else ast.Constant(0)
            count = build("max(_0 - _1, 0)", stop, start)
            so_far, done = build("range(_0, _1)", start, target), build("_0 - _1", target, start)
            earlier = Passes(target, so_far, done, build("_0 - 1", target))
            return Passes(target, items, count, build("_0 - 1", stop)), earlier
        case ast.Tuple([index, _]), ast.Call(ast.Name("enumerate"), [sequence], []):
            pass
        case _:
            index, sequence = ast.Name(unused_name(taken)), items
            target = ast.Tuple([index, target])
    whole = build("list(_0)", sequence) if isinstance(sequence, ast.Call) else sequence
    earlier = Passes(
        target, build("enumerate(_0[:_1])", whole, index), index, build("_1 - 1, _0[_1 - 1]", whole, index)
    )
    last = build("len(_0) - 1, _0[-1]", whole)
    return Passes(target, build("enumerate(_0)", sequence), build("len(_0)", whole), last), earlier


@dataclass(frozen=True)
class Variable:
    #: What stands for its value at the start of a pass.
    head: ast.Name
    #: Its value before the loop; and before the outermost loop, which shows its type.
    start: ast.expr
    origin: ast.expr
    is_dict: bool = False

    def is_in(self, node: ast.expr) -> bool:
        return self.head.id in free_names(node)


def with_item(items: ast.expr, index: ast.expr, item: ast.expr) -> ast.expr:
    if integer(index) in (0, -1):
        return build("_0[:-1] + [_1]" if integer(index) else "[_1] + _0[1:]", items, item)
    return build("_0[:_1] + [_2] + _0[_1 + 1 :]", items, index, item)


def fold(variable: Variable, update: ast.expr, passes: Passes, breaks: bool = False) -> ast.expr:
    """The variable after these passes, each of which sets it to `update`. This is a guess, and is tested like any."""
    start = variable.start
    test = when(update, lambda leaf: not same(leaf, variable.head))
    change = only(update, lambda leaf: not same(leaf, variable.head))
    if change is None:
        return start
    if found := _extreme(variable, test, change, passes) or _best(variable, test, change, passes):
        return found
    if not variable.is_in(change):
        if test is TRUE and is_known(change):
            last = substitute(change, bindings(passes.target, passes.last))
            return ast.IfExp(build("_0 > 0", passes.count), last, start)
        return ast.IfExp(passes.any(test), passes.pick(change, test, first=breaks), start)
    match change:
        case ast.BinOp(ast.BinOp(ast.Subscript(_, ast.Slice(None, ast.Name() as at)), _, ast.List([item]))) if same(
            change, with_item(variable.head, at, item)
        ):
            # Each pass sets an item of its own, so the one that it reads is still as it was.
            each = substitute(ast.IfExp(test, item, build("_0[_1]", start, at)), {variable.head.id: start})
            match passes.items:
                case ast.Call(ast.Name("range"), [stop]) if not same(tidy(stop), tidy(build("len(_0)", start))):
                    return build("[_0 if _1 < _2 else _3[_1] for _1 in range(len(_3))]", each, at, stop, start)
            return passes.listed(each)
        case ast.BinOp(inner, ast.Mod() | ast.BitAnd() as operator, modulus) if not passes.varies(modulus):
            return ast.BinOp(fold(variable, ast.IfExp(test, inner, variable.head), passes, breaks), operator, modulus)
        case ast.UnaryOp(ast.Not() | ast.USub(), flipped) | ast.BinOp(ast.Constant(), ast.Sub(), flipped) if (
            test is TRUE and same(flipped, variable.head)
        ):
            other = substitute(change, {variable.head.id: start})
            return ast.IfExp(build("_0 % 2 == 0", passes.count), start, other)
        case ast.BinOp(left, operator, step) if same(left, variable.head) and not passes.varies(step):
            repeated = {ast.Mult: "_0 * _1 ** _2", ast.FloorDiv: "_0 // _1 ** _2", ast.Add: "_0 + _1 * _2"}
            repeated |= {ast.RShift: "_0 >> _1 * _2", ast.LShift: "_0 << _1 * _2", ast.Sub: "_0 - _1 * _2"}
            if test is TRUE and type(operator) in repeated:
                return build(repeated[type(operator)], start, step, passes.count)
    if test is TRUE and (numeral := _numeral(variable, change, passes)):
        return numeral
    if (taken := _drawn(variable, change)) and not variable.is_in(test):
        return build("max(_0 - sum(_1), 0)", start, passes.generator(taken, test))
    if step_ := _step(variable, change, ast.Mult):
        return build("_0 * math.prod(_1)", start, passes.generator(step_, test))
    if step_ := _step(variable, change, ast.Add):
        return _total(variable, step_, test, passes)
    return UNKNOWN


def at_head(updates: Mapping[Variable, ast.expr], earlier: Passes) -> dict[str, ast.expr]:
    """Each variable at the start of a pass, as a fold over the passes before it."""

    def as_if_new(node: ast.expr) -> ast.expr:
        # Adding only the items that are not yet there makes no difference to which items are there.
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn() as operator], [ast.Name(name)]) if name == variable.head.id:
                return FALSE if isinstance(operator, ast.In) else TRUE
        return node

    found: dict[str, ast.expr] = {}
    for variable, update in updates.items():
        found[variable.head.id] = fold(variable, rewrite(update, as_if_new), earlier)
    for _ in range(2):
        found = {name: substitute(value, found) for name, value in found.items()}
    return found


def _numeral(variable: Variable, change: ast.expr, passes: Passes) -> ast.expr | None:
    """Horner's rule."""
    bases = []

    def unshifted(node: ast.expr) -> ast.expr:
        match node:
            case ast.BinOp(head, ast.Mult(), ast.Constant() as base) | ast.BinOp(
                ast.Constant() as base, ast.Mult(), head
            ):
                bases.extend([base] * same(head, variable.head))
                return head if same(head, variable.head) else node
        return node

    digit = _step(variable, rewrite(change, unshifted), ast.Add)
    if len(bases) != 1 or digit is None or digit is _NO_STEP or isinstance(change, ast.IfExp):
        return None
    start, base = variable.start, bases[0]
    index = passes.target.elts[0] if isinstance(passes.target, ast.Tuple) else passes.target
    term = build("_0 * _1 ** (_2 - 1 - _3)", digit, base, passes.count, index)
    return build("_0 * _1 ** _2 + sum(_3)", start, base, passes.count, passes.generator(term))


def _drawn(variable: Variable, change: ast.expr) -> ast.expr | None:
    """What a pass takes from a stock that does not go below zero."""
    match change:
        case ast.BinOp(stock, ast.Sub(), ast.Call(ast.Name("min"), [a, b])) if same(stock, variable.head):
            return b if same(a, stock) else a if same(b, stock) else None
        case ast.Call(ast.Name("max"), [a, b]):
            match b if integer(a) == 0 else a if integer(b) == 0 else None:
                case ast.BinOp(stock, ast.Sub(), taken) if same(stock, variable.head):
                    return taken
    return None


def _extreme(variable: Variable, test: ast.expr, change: ast.expr, passes: Passes) -> ast.expr | None:
    head = variable.head
    match change, test:
        case ast.Call(ast.Name("min" | "max" as name), [a, b]), _ if same(a, head) or same(b, head):
            item = b if same(a, head) else a
        case item, ast.IfExp(ast.Compare(a, [operator], [b]), ast.Constant(True), ast.Constant(False)) if (
            same(a, item) and same(b, head)
        ) or (same(a, head) and same(b, item)):
            name, test = "max" if isinstance(operator, ast.Gt | ast.GtE) == same(a, item) else "min", TRUE
        case _:
            return None
    return build(f"{name}([_0] + _1)", variable.start, passes.listed(item, test))


def _best(variable: Variable, test: ast.expr, item: ast.expr, passes: Passes) -> ast.expr | None:
    """The first item with the least or greatest key, as in `if best is None or x.price < best.price: best = x`."""
    tests = conjuncts(tidy(test))
    filters, ours = ([each for each in tests if variable.is_in(each) == wanted] for wanted in (False, True))
    match ours:
        case [ast.BoolOp(ast.Or(), [unset, compared])] if same(unset, build("_0 is None", variable.head)):
            template = "{}(_0, {}default=None)"
        case [compared]:
            template = "{}([_1] + _0, {})"
        case _:
            return None
    match compared:
        case ast.Compare(a, [ast.Lt() | ast.Gt() as sign], [b]) if not variable.is_in(item):
            new, old = (b, a) if variable.is_in(a) else (a, b)
            if same(new, tidy(substitute(old, {variable.head.id: item}))):
                name = "min" if isinstance(sign, ast.Lt) == (new is a) else "max"
                own = item.id if isinstance(item, ast.Name) else unused_name(free_names(old), "xyz")
                key = "" if same(old, variable.head) else f"key=lambda {own}: _2, "
                items = passes.listed(item, ast.BoolOp(ast.And(), [TRUE, TRUE, *filters]))
                return build(
                    template.format(name, key),
                    items,
                    variable.start,
                    substitute(old, {variable.head.id: ast.Name(own)}),
                )
    return None


def _step(variable: Variable, change: ast.expr, operator: type[ast.operator]) -> ast.expr | None:
    """What a pass adds to the variable, or multiplies it by."""
    match change:
        case ast.Name() if same(change, variable.head):
            return _NO_STEP
        case ast.IfExp(test, then, otherwise):
            a, b = _step(variable, then, operator), _step(variable, otherwise, operator)
            return ast.IfExp(test, a, b) if a and b else None
        case ast.BinOp(left, ast.Sub(), right) if operator is ast.Add:
            return _step(variable, build("_0 + -_1", left, right), operator)
        case ast.BinOp(left, written, right) if isinstance(written, operator):
            ours, other = (left, right) if variable.is_in(left) else (right, left)
            if not variable.is_in(other) and (inner := _step(variable, ours, operator)):
                return other if inner is _NO_STEP else ast.BinOp(inner, written, other)
    return None


def _total(variable: Variable, step: ast.expr, test: ast.expr, passes: Passes) -> ast.expr:
    texts = [leaf for leaf in leaves(step) if _is_text(leaf)]
    match ast.Constant("") if texts else variable.origin:
        case ast.Call(ast.Name("Fraction")):
            return build("sum(_0, _1)", passes.generator(step, test), variable.start)
        case ast.Constant(str() | bytes() as text):
            return build(f"_0 + {text[:0]!r}.join(_1)", variable.start, passes.generator(step, test))
    if not any(isinstance(part, ast.List | ast.ListComp) for part in (variable.origin, *leaves(step))):
        if isinstance(step, ast.UnaryOp) and isinstance(step.op, ast.USub):
            return build("_0 - sum(_1)", variable.start, passes.generator(step.operand, test))
        return build("_0 + sum(_1)", variable.start, passes.generator(step, test))
    if item := _sole_item(step):
        return build("_0 + _1", variable.start, passes.listed(item, test))
    inner = ast.Name(unused_name(free_names(step) | free_names(passes.target), "xyz"))
    clauses = [ast.comprehension(passes.target, passes.items, [test], 0), ast.comprehension(inner, step, [], 0)]
    return build("_0 + _1", variable.start, ast.ListComp(inner, clauses))


def _is_text(node: ast.expr) -> bool:
    match node:
        case ast.Constant(str()) | ast.JoinedStr() | ast.Call(ast.Name("str" | "chr")):
            return True
    return False


def _sole_item(step: ast.expr) -> ast.expr | None:
    match step:
        case ast.List([item]):
            return item
        case ast.IfExp(test, then, otherwise):
            a, b = _sole_item(then), _sole_item(otherwise)
            return ast.IfExp(test, a, b) if a and b else None
    return None
