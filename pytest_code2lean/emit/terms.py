"""Expressions as total Lean terms, and the conditions under which Python gives the same value."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, lean, lean_names
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean import TRUE, Term, conjoin, implies, negate
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    INT_OR_DECIMAL,
    NEVER,
    NONE,
    EnumType,
    ExtendedIntType,
    FloatType,
    NoneType,
    OptionalType,
    ProductType,
    Type,
    UnboundType,
    unrolled,
)
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import item_type, listed
from pytest_code2lean.library.tuples import Structures, product

_NONE = lean.Name("none")


def lean_type(type_: Type) -> Term:
    return family(type_).lean_type()


def typed(value: Term, type_: Type) -> Term:
    return lean.Typed(value, lean_type(type_))


def parameter(var: ir.Var) -> lean.Parameter:
    return lean.Parameter(term(var), lean_type(var.type))


def parameters(variables: Iterable[ir.Var]) -> tuple[lean.Parameter, ...]:
    return tuple(map(parameter, variables))


def pattern(variables: Iterable[ir.Var]) -> Term:
    return lean.tupled([*map(term, variables)] or [lean.ANY])


def function_of(var: ir.Var, body: Term) -> Term:
    return lean.fun(parameter(var), body)


def term(expr: ir.Expr) -> Term:
    match expr:
        case ir.Const(value, type_):
            says_its_type = type_ in (BOOL, NONE, NEVER) or isinstance(type_, EnumType)
            return family(type_).literal(value) if says_its_type else typed(family(type_).literal(value), type_)
        case ir.Var(name):
            return lean.Local(name)
        case ir.Prim() if expr.row.result != BOOL:
            return fill(expr.row.lean, expr)
        case ir.Prim() | ir.Logic() | ir.Quantify():
            return lean.apply("decide", lean.decided(proposition(expr)))
        case ir.Call():
            return call(expr) if expr.total else lean.apply("Py.value", call(expr))
        case ir.Cond(test, then, otherwise):
            return lean.choice(proposition(test), term(then), term(otherwise))
        case ir.Display():
            return _display(expr)
        case ir.Field(whole, index):
            return (
                term(whole.items[index])
                if isinstance(whole, ir.Display)
                else product(whole.type).field(term(whole), index)
            )
        case ir.Widen(ir.Const(value, narrow), FloatType() as type_) if narrow != NEVER:
            return family(type_).literal(value)
        case ir.Widen(value, type_):
            return convert(term(value), value.type, type_)
        case ir.Map(var, source, test, element):
            kept = (
                term(source) if test is None else lean.apply("List.filter", function_of(var, term(test)), term(source))
            )
            each = term(element)
            return kept if each == term(var) else lean.apply("List.map", function_of(var, each), kept)
        case ir.Fold(var, source, initial, step):
            return lean.apply("Py.fold", function_of(var, term(step)), term(initial), term(source))
        case _:
            assert_never(expr)


def _display(display: ir.Display) -> Term:
    items, type_ = display.items, display.type
    if isinstance(records := family(type_), Structures):
        copied = {
            at: item.value
            for at, item in enumerate(items)
            if isinstance(item, ir.Field) and (item.index, item.value.type) == (at, type_)
        }
        if len(set(copied.values())) == 1 and len(copied) < len(items):
            changed = {at: plain(item) for at, item in enumerate(items) if at not in copied}
            return records.changed(term(next(iter(copied.values()))), changed)
        return records.together([*map(plain, items)])
    if isinstance(type_, ProductType):
        return lean.tupled(map(term, items))
    return (
        typed(listed(map(plain, items), type_), type_)
        if all(map(_is_numeral, items))
        else listed(map(term, items), type_)
    )


def plain(expr: ir.Expr) -> Term:
    """A term for a place where Lean already knows the type."""
    return lean.Number(expr.value) if isinstance(expr, ir.Const) and expr.type == INT else term(expr)


def proposition(expr: ir.Expr) -> Term:
    """That a bool is true."""
    match expr:
        case ir.Const(value) if expr.type == BOOL:
            return TRUE if value else lean.FALSE
        case ir.Prim() if expr.row.result == BOOL:
            return fill(expr.row.lean, expr)
        case ir.Logic(conjunction, left, right):
            sign = "∧" if conjunction else "∨"
            return lean.chain(sign, (*lean.operands(sign, proposition(left)), *lean.operands(sign, proposition(right))))
        case ir.Quantify(universal, var, source, test):
            return quantified(universal, var, source, proposition(test))
        case ir.Cond(test, then, otherwise):
            return lean.choice(proposition(test), proposition(then), proposition(otherwise))
    return lean.infix(term(expr), "=", lean.Name("true"))


def safe(expr: ir.Expr) -> Term:
    """That Python evaluates it to a value."""
    if not effects.may_fail(expr):
        return TRUE
    match expr:
        case ir.Cond(test, then, otherwise):
            holds = proposition(test)
            return conjoin([safe(test), implies(holds, safe(then)), implies(negate(holds), safe(otherwise))])
        case ir.Logic(conjunction, left, right):
            holds = proposition(left)
            return conjoin([safe(left), implies(holds if conjunction else negate(holds), safe(right))])
        case ir.Map(var, source, test, element):
            each = conjoin([safe(test), implies(proposition(test), safe(element))]) if test else safe(element)
            return conjoin([safe(source), TRUE if each == TRUE else quantified(True, var, source, each)])
        case ir.Quantify():
            return conjoin([safe(expr.source), _scans(expr)])
        case ir.Prim():
            own = [fill(condition, expr) for _, condition in expr.row.raises]
        case ir.Call():
            own = [] if expr.total else [lean.apply("Py.Returns", call(expr))]
        case ir.Const() | ir.Var() | ir.Display() | ir.Field() | ir.Widen() | ir.Fold():
            own = []
        case _:
            assert_never(expr)
    return conjoin([*(safe(child) for child in ir.children(expr) if isinstance(child, ir.Expr)), *own])


def _scans(expr: ir.Quantify) -> Term:
    """`all` and `any` evaluate items only up to the one that settles them."""
    if (each := safe(expr.test)) == TRUE:
        return TRUE
    test = proposition(expr.test)
    settles = function_of(expr.var, negate(test) if expr.universal else test)
    if limits := bounds(expr.source):
        return lean.apply("Py.ScansIn", *limits, settles, function_of(expr.var, each))
    reaches = lean.apply("Py.Reaches", term(expr.source), settles, term(expr.var))
    return quantified(True, expr.var, expr.source, implies(reaches, each))


def quantified(universal: bool, var: ir.Var, source: ir.Expr, body: Term) -> Term:
    if limits := bounds(source):
        return lean.apply("Py.AllIn" if universal else "Py.AnyIn", *limits, function_of(var, body))
    return lean.OverItems(universal, lean.Local(var.name), term(source), body)


def bounds(source: ir.Expr) -> list[Term]:
    """The two ends of a plain `range`. Nothing for any other source."""
    return [*map(plain, source.args)] if isinstance(source, ir.Prim) and source.op is ops.RANGE else []


def call(expr: ir.Call) -> Term:
    return lean.apply(lean_names.function(expr.callee), *([*map(plain, expr.args)] or [lean.UNIT]))


def fill(template: Term, expr: ir.Prim) -> Term:
    """One of a row's templates, on its arguments."""
    # Elsewhere a bare numeral could be taken for a natural number, whose subtraction stops at zero.
    has_an_int = any(arg.type == INT and not _is_numeral(arg) for arg in expr.args)
    bare: Container[int]
    match template:
        case lean.Infix(_, (lean.Slot(), lean.Slot())) | lean.Apply(lean.Name("min" | "max")) if has_an_int:
            bare = range(len(expr.args)) if all(arg.type == INT for arg in expr.args) else range(0)
        case lean.Apply(lean.Name(name), slots) if name.startswith("Py.") and all(
            isinstance(s, lean.Slot) for s in slots
        ):
            bare = [at for at, param in enumerate(expr.row.params) if param == INT]
        case _:
            bare = range(0)

    def value_of(slot: lean.Slot) -> Term:
        arg = expr.args[slot.index]
        return proposition(arg) if slot.mode == "prop" else plain(arg) if slot.mode or slot.index in bare else term(arg)

    return lean.fill(template, value_of)


def convert(value: Term, narrow: Type, wide: Type) -> Term:
    """The same Python value at a wider type."""
    if narrow == wide or unrolled(narrow) == unrolled(wide):
        return value
    if narrow == NEVER:
        return typed(lean.Name("default"), wide)
    if isinstance(wide, OptionalType | UnboundType):
        if isinstance(narrow, NoneType) and isinstance(wide, OptionalType):
            return typed(_NONE, wide)
        if type(narrow) is not type(wide):
            return lean.apply("some", convert(value, narrow, wide.item))
        return _mapped("Option.map", value, narrow.item, wide.item)
    if isinstance(wide, ExtendedIntType):
        return lean.apply("some", value)
    if isinstance(narrow, ExtendedIntType):
        return lean.apply("Py.Number.orElse", value, family(wide).literal(narrow.infinity))
    if isinstance(wide, FloatType):
        return lean.apply("Py.Number.int", value) if narrow == INT else value
    if narrow == BOOL:
        return lean.apply("Py.ofBool", value)
    if wide == INT_OR_DECIMAL:
        return lean.apply("Py.Dec.Mixed.int" if narrow == INT else "Py.Dec.Mixed.dec", value)
    if isinstance(narrow, ProductType):
        wanted = wide.args if isinstance(wide, ProductType) else wide.args * len(narrow.args)
        fields = [product(narrow).field(value, at) for at in range(len(wanted))]
        parts = [*map(convert, fields, narrow.args, wanted)]
        return product(wide).together(parts) if isinstance(wide, ProductType) else typed(listed(parts, wide), wide)
    if NEVER in narrow.args[:1]:
        return typed(listed((), wide), wide)
    return _mapped("List.map", value, item_type(narrow), item_type(wide))


def unassigned(type_: Type) -> Term:
    return typed(_NONE, type_)


def _mapped(function: str, value: Term, narrow: Type, wide: Type) -> Term:
    item = ir.Var("item'", narrow)
    changed = convert(term(item), narrow, wide)
    return value if changed == term(item) else lean.apply(function, function_of(item, changed), value)


def _is_numeral(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Const) and expr.type == INT
