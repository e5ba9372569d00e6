"""Choosing the row for an operation, by the types of its arguments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import NEVER, Type
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.sequences import BY_KEY, STRICT_ZIP
from pytest_code2lean.library.table import (
    COMPARABLE,
    KEY,
    ORDERED,
    ROWS,
    UNORDERED,
    UNORDERED_LIST,
    NotModelled,
    Primitive,
    T,
)
from pytest_code2lean.library.values import required
from pytest_code2lean.library.views import viewed
from pytest_code2lean.source.records import lacks

_MAX_FOLDED_BITS = 4096
#: Operations that raise TypeError on an operand that is None, unless one of their rows takes it.
_REJECTS_NONE = re.compile(
    r"[-+~]\{0\}|\{0\} (?!==|!=|is)\S+ \{1\}|\{0\}\[\{1\}\]|(len|abs|min|max|divmod|math\.\w+)\(.*"
)
#: These look at an iterable only after other work, which may raise or be the end of it.
_CHECKS_LATER = ("itertools.chain({0}, {1})", "{0}[{1}:{2}:{3}] = {4}")


def widen(value: ir.Expr, type_: Type) -> ir.Expr:
    if value.type == type_:
        return value
    if isinstance(value, ir.Display) and type_.kind in ("list", "vtuple", "iterator", "tuple"):
        wanted = type_.args if type_.kind == "tuple" else type_.args * len(value.items)
        return ir.Display(tuple(map(widen, value.items, wanted)), type_)
    return ir.Widen(value, type_)


def after(evaluated: Sequence[ir.Expr], value: ir.Expr) -> ir.Expr:
    """`value`, once the others have had their chance to raise."""
    items = (*filter(matters, evaluated), value)
    if len(items) == 1:
        return value
    return ir.Field(ir.Display(items, types.tuple_of(*(item.type for item in items))), len(items) - 1, value.type)


def unreachable(args: Sequence[ir.Expr]) -> ir.Expr | None:
    """If some operand can have no value, then neither has the operation."""
    for index, arg in enumerate(args):
        if arg.type == NEVER:
            return after(args[:index], arg)
    return None


def unchecked(expr: ir.Expr) -> ir.Expr:
    """An operation without its guards, for where they are known to hold."""
    return replace(expr, op=replace(expr.op, raises=())) if isinstance(expr, ir.Prim) else expr


def iterate(value: ir.Expr) -> ir.Expr:
    """The items of an iterable, as an iterator."""
    type_ = value.type
    match type_.kind:
        case "iterator":
            return value
        case "never":
            return widen(value, types.iterator_of(NEVER))
        case "list" | "vtuple" | "tuple" if (type_.kind != "tuple" or type_.is_tuple) and (
            item := types.join_all(type_.args)
        ):
            return widen(value, types.iterator_of(item))
        case "optional":
            return iterate(ir.Prim(required(TypeError), (value,), type_.item))
        case "bytes":
            return widen(value, types.iterator_of(types.INT))
        case "str" | "set" | "dict":
            return apply("iter({0})", value)
    raise Refusal(f"iterating over {type_} has no model")


def apply(python: str, *args: ir.Expr) -> ir.Expr:
    """The operation with this spelling, on these arguments. Raises `Refusal` if the table has none that fits."""
    if dead := unreachable(args):
        return dead
    rows = ROWS.get(python, [])
    for primitive in rows:
        if all(map(_may_fit, primitive.params, args)) and (found := _fit(primitive, args)):
            return _folded(found)
    if _REJECTS_NONE.fullmatch(python) and any(arg.type.kind == "optional" for arg in args):
        for primitive in rows:
            if found := _fit(_rejecting_none(primitive, args), args):
                return found
    if any(map(_is_mixed_in, args)) and not python.startswith(("min", "max")):
        # Only where the member is used up, as in arithmetic: where it is passed on, it stays a member.
        found_plain = apply(python, *(enum_attribute(arg, "value") if _is_mixed_in(arg) else arg for arg in args))
        op = found_plain.op if isinstance(found_plain, ir.Prim) else None
        if not op or not (
            op.tells_bools
            or op.update
            or any(part == T for p in op.params[1:] for part in p.parts)
            or python == "str({0})"
        ):
            return found_plain
    shown = next((f"{name}(…, key=…)" for name, row in BY_KEY.items() if row == python), python).format(
        *(f"<{arg.type}>" for arg in args)
    )
    if any(arg.type.kind == "set" or arg.type.name in (UNORDERED, UNORDERED_LIST) for arg in args) and any(
        param.kind == "iterator" for primitive in rows for param in primitive.params
    ):
        raise Refusal(f"`{shown}` would show the order of a set", "use `sorted` on the set, with no key, first")
    raise Refusal(f"`{shown}` has no model")


def _is_mixed_in(value: ir.Expr) -> bool:
    """A member of an IntEnum or StrEnum is its value, except when it is shown."""
    return value.type.is_enum and issubclass(value.type.cls or object, int | str)


def enum_attribute(member: ir.Expr, name: str) -> ir.Expr:
    """`.name` or `.value`."""
    return enum_table(member, [getattr(each, name) for each in member.type.cls])  # type: ignore[union-attr]


def enum_table(member: ir.Expr, values: Sequence[Any]) -> ir.Expr:
    kinds = set(map(type, values))
    type_ = {int: types.INT, str: types.STR, bytes: types.BYTES}.get(kinds.pop()) if len(kinds) == 1 else None
    if type_ is None:
        raise Refusal(f"the values of `{member.type}` are not all int, str or bytes")
    if isinstance(member, ir.Const):
        return ir.Const(values[member.value], type_)
    table = ir.Display(tuple(ir.Const(value, type_) for value in values), types.list_of(type_))
    return unchecked(apply("{0}[{1}]", table, ir.Widen(member, types.INT)))


def strictly(items: ir.Expr) -> ir.Expr:
    """An iterator that is about to be read to its end: a strict `zip` in it raises, if nothing can before that."""
    if isinstance(items, ir.Prim) and items.op == STRICT_ZIP:
        return replace(items, op=replace(STRICT_ZIP, raises=((ValueError, STRICT_ZIP.raises[0][1]),)))
    if isinstance(items, ir.Map) and not any(effects.may_fail(part) for part in (items.test, items.element) if part):
        return replace(items, source=strictly(items.source))
    return items


def _folded(call: ir.Prim) -> ir.Expr:
    """Arithmetic on literals is a literal, so that `x % (10**9 + 7)` gets the row for a known divisor."""
    values = [arg.value for arg in call.args if isinstance(arg, ir.Const)]
    one_character = call.op.python == "ord({0})" and [len(value) for value in values] == [1]
    if call.type != types.INT or len(values) < len(call.args) or (call.op.raises and not one_character):
        return call
    value = int(call.op.run(*values))
    return ir.Const(value, types.INT) if value.bit_length() <= _MAX_FOLDED_BITS else call


def _rejecting_none(primitive: Primitive, args: Sequence[ir.Expr]) -> Primitive:
    """The same row, taking optional operands: like Python, it raises TypeError once all of them are evaluated."""
    # None can be looked for and looked up, and an iterable is checked by `iterate`.
    accepted = [
        param in (COMPARABLE, KEY)
        or param.kind == "iterator"
        or any(row.params[at].kind == "optional" for row in ROWS[primitive.python])
        for at, param in enumerate(primitive.params)
    ]
    slots = [index for index, arg in enumerate(args) if arg.type.kind == "optional" and not accepted[index]]

    def present(template: str) -> str:
        for slot in slots:
            template = template.replace(f"{{{slot}}}", f"(Option.getD {{{slot}}} default)")
            template = template.replace(f"{{{slot}:prop}}", f"{{{slot}}} = some true")
        return template

    params = tuple(types.optional(p) if index in slots else p for index, p in enumerate(primitive.params))
    raises = (
        *((TypeError, f"{{{slot}}} ≠ none") for slot in slots),
        *((error, present(condition)) for error, condition in primitive.raises),
    )
    if update := primitive.update:
        becomes = f"some ({present(update.lean)})" if 0 in slots else present(update.lean)
        update = replace(update, params=params, result=params[0], lean=becomes, raises=raises)
    return replace(primitive, params=params, lean=present(primitive.lean), raises=raises, update=update)


def _may_fit(pattern: Type, arg: ir.Expr) -> bool:
    """A quick way to rule most rows out."""
    kinds = (pattern.kind, arg.type.kind)
    return kinds[0] in (kinds[1], "variable", "iterator", "optional") or kinds in (("int", "bool"), ("vtuple", "tuple"))


def _fit(primitive: Primitive, given: Sequence[ir.Expr]) -> ir.Prim | None:
    for index, allowed in primitive.literals:
        literal = given[index]
        if not (isinstance(literal, ir.Const) and literal.type == primitive.params[index] and literal.value in allowed):
            return None
    args, bound = [], dict[Type, Type]()
    primitive = viewed(primitive, [arg.type for arg in given])
    for position, (pattern, arg) in enumerate(zip(primitive.params, given, strict=True)):
        if pattern.kind == "iterator":
            if not _iterates(primitive, arg.type):
                return None
            if arg.type.kind == "optional":
                arg = _not_none(primitive, arg, given[position + 1 :])
            try:
                arg = strictly(iterate(arg)) if primitive.drains and len(given) == 1 else iterate(arg)
            except Refusal:
                return None
        if not _bind(pattern, arg.type, bound):
            return None
        args.append(arg)
    if not all(_admits(variable, type_) for variable, type_ in bound.items()):
        return None
    wanted = [_instantiate(pattern, bound) for pattern in primitive.params]
    if primitive.any_order:
        wanted = [
            replace(w, name=a.type.name) if w.kind == "iterator" else w for w, a in zip(wanted, args, strict=True)
        ]
    if not all(types.fits(arg.type, type_) for arg, type_ in zip(args, wanted, strict=True)):
        return None
    if primitive.exact and args[0].type.args[-1] != wanted[0].args[-1]:
        return None
    for index, arg in enumerate(args):
        if effects.fails_lazily(arg) and not (primitive.drains and not any(map(matters, args[index + 1 :]))):
            raise effects.lazy_refusal()
    result = _instantiate(primitive.result, bound)
    # `None | None` is just `None`, which is no `Option` in Lean.
    if primitive.result.kind == "optional" and result == types.NONE:
        primitive = replace(primitive, lean="()")
    return ir.Prim(primitive, tuple(map(widen, args, wanted)), result)


def _iterates(primitive: Primitive, iterable: Type) -> bool:
    """`dict` and `Counter` take a dict for its pairs and its counts, not for its keys. `Counter` takes None too."""
    if primitive.python == "collections.Counter({0})":
        return iterable.kind not in ("dict", "optional")
    return primitive.python != "dict({0})" or types.without("optional", iterable).kind != "dict"


def _not_none(primitive: Primitive, iterable: ir.Expr, later: Sequence[ir.Expr]) -> ir.Expr:
    """Python finds that it is None once the later arguments are evaluated."""
    error = NotModelled if primitive.python in _CHECKS_LATER else TypeError
    checked = after([iterable, *later], iterable) if any(map(matters, later)) else iterable
    return ir.Prim(required(error), (checked,), iterable.type.item)


def _admits(variable: Type, type_: Type) -> bool:
    """A `Sequence` may be a list or a tuple, and those are never equal."""
    uncertain = any(part.may_be_a_tuple for part in type_.parts)
    if variable == COMPARABLE:
        return not (uncertain or type_.contains("iterator", "dict") or lacks(type_, "equality"))
    if variable == ORDERED:
        return not (uncertain or type_.contains("iterator", "dict", "set", "optional", "none") or lacks(type_, "order"))
    return not (type_.contains("iterator") or (variable == KEY and (type_.is_mutable or lacks(type_, "hash"))))


def _bind(pattern: Type, actual: Type, bound: dict[Type, Type]) -> bool:
    """Widen the type variables in `pattern` until they cover `actual`."""
    if pattern.kind == "variable":
        joined = types.join(bound.get(pattern, NEVER), actual)
        bound[pattern] = joined or NEVER
        return joined is not None
    if pattern.kind == "optional":
        return _bind(pattern.item, types.without("optional", actual), bound)
    if pattern.kind == "vtuple" and actual.is_tuple:
        return all(_bind(pattern.item, item, bound) for item in actual.args)
    if pattern.kind == actual.kind and len(pattern.args) == len(actual.args):
        return all(_bind(p, a, bound) for p, a in zip(pattern.args, actual.args, strict=True))
    return True


def _instantiate(pattern: Type, bound: dict[Type, Type]) -> Type:
    if pattern.kind == "variable":
        return bound.get(pattern, NEVER)
    args = tuple(_instantiate(arg, bound) for arg in pattern.args)
    return types.optional(args[0]) if pattern.kind == "optional" else replace(pattern, args=args)


def updated(call: ir.Prim) -> ir.Prim:
    """The new value of the first argument of an operation that changes it."""
    assert call.op.update is not None
    return ir.Prim(call.op.update, call.args, call.args[0].type)
