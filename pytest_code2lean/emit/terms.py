"""Expressions as total Lean terms, and the conditions under which Python gives the same value."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pytest_code2lean import ir
from pytest_code2lean.emit import names
from pytest_code2lean.emit.brackets import argument, clause, placed
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.types import BOOL, INT, NEVER, NONE, Type

TRUE = "True"
_QUANTIFIER = re.compile(r"[∀∃]|Py\.(AllIn|AnyIn|ScansIn|Reaches) ")
_SLOT = re.compile(r"\{(\d)(?::(\w+))?\}")


def term(expr: ir.Expr) -> str:
    match expr:
        case ir.Const():
            return _constant(expr)
        case ir.Var():
            return names.variable(expr.name)
        case ir.Prim(op) if op.result != BOOL:
            return fill(op.lean, expr)
        case ir.Call():
            return call(expr) if expr.total else f"Py.value {argument(call(expr))}"
        case ir.Cond():
            return f"if {decided(proposition(expr.test))} then {term(expr.then)} else {term(expr.otherwise)}"
        case ir.Display(items) if expr.type.kind == "tuple":
            return term(items[0]) if len(items) == 1 else names.tupled(map(term, items))
        case ir.Display(items):
            if any(not _is_literal(item) for item in items):
                return f"[{', '.join(map(term, items))}]"
            return typed(f"[{', '.join(map(plain, items))}]", expr.type)
        case ir.Field(ir.Display(items), index):
            return term(items[index])
        case ir.Field():
            return field(term(expr.value), expr.value.type, expr.index)
        case ir.Widen():
            return convert(term(expr.value), expr.value.type, expr.type)
        case ir.Map(var, source, test, element):
            kept = term(source)
            if test is not None:
                kept = f"List.filter ({lambda_(var, term(test))}) {argument(kept)}"
            return kept if element == var else f"List.map ({lambda_(var, term(element))}) {argument(kept)}"
        case ir.Fold(var, source, initial, step):
            return f"Py.fold ({lambda_(var, term(step))}) {argument(term(initial))} {argument(term(source))}"
    return f"decide {argument(decided(proposition(expr)))}"


def plain(expr: ir.Expr) -> str:
    """A term for a place where Lean already knows the type."""
    return str(expr.value) if isinstance(expr, ir.Const) and expr.type == INT else term(expr)


def proposition(expr: ir.Expr) -> str:
    """That a bool is true."""
    match expr:
        case ir.Const(value) if expr.type == BOOL:
            return str(value)
        case ir.Prim(op) if op.result == BOOL:
            return fill(op.lean, expr)
        case ir.Logic(conjunction, left, right):
            sign = "∧" if conjunction else "∨"
            return f"{clause(proposition(left), sign)} {sign} {clause(proposition(right), sign)}"
        case ir.Quantify():
            return quantified(expr.universal, expr.var, expr.source, proposition(expr.test))
        case ir.Cond(test, then, otherwise):
            return f"if {decided(proposition(test))} then {proposition(then)} else {proposition(otherwise)}"
    return f"{placed(term(expr), '', ' =')} = true"


def decided(claim: str) -> str:
    """Fit to be tested by `if` or `decide`.

    Lean puts off the instance of a numeral, and cannot decide a quantifier while one is put off under it.
    `(… :)` has the claim finished first.
    """
    return f"({claim} :)" if _QUANTIFIER.search(claim) else claim


def safe(expr: ir.Expr) -> str:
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
    own = [fill(condition, expr) for _, condition in expr.op.raises] if isinstance(expr, ir.Prim) else []
    if isinstance(expr, ir.Call) and not expr.total:
        own = [f"Py.Returns {argument(call(expr))}"]
    return conjoin([*(safe(child) for child in ir.children(expr) if isinstance(child, ir.Expr)), *own])


def _scans(expr: ir.Quantify) -> str:
    """`all` and `any` evaluate items only up to the one that settles them."""
    if (each := safe(expr.test)) == TRUE:
        return TRUE
    test = proposition(expr.test)
    settles = lambda_(expr.var, negate(test) if expr.universal else test)
    if limits := bounds(expr.source):
        return f"Py.ScansIn {limits} ({settles}) {lambda_(expr.var, each)}"
    reaches = f"Py.Reaches {argument(term(expr.source))} ({settles}) {term(expr.var)}"
    return quantified(True, expr.var, expr.source, implies(reaches, each))


def quantified(universal: bool, var: ir.Var, source: ir.Expr, body: str) -> str:
    if limits := bounds(source):
        return f"Py.{'AllIn' if universal else 'AnyIn'} {limits} {lambda_(var, body)}"
    return f"{'∀' if universal else '∃'} {term(var)} ∈ {clause(term(source))}, {body}"


def bounds(source: ir.Expr) -> str | None:
    """The two ends of a plain `range`, as arguments."""
    if isinstance(source, ir.Prim) and source.op.python == "range({0}, {1})":
        return " ".join(argument(plain(end)) for end in source.args)
    return None


def conjoin(parts: Iterable[str]) -> str:
    kept = list(dict.fromkeys(part for part in parts if part != TRUE))
    return kept[0] if len(kept) == 1 else " ∧ ".join(clause(part, "∧") for part in kept) or TRUE


def implies(condition: str, consequence: str) -> str:
    if TRUE in (condition, consequence):
        return consequence
    return f"{clause(condition, '∧')} → {clause(consequence, '∧')}"


def negate(claim: str) -> str:
    return f"¬{argument(claim)}"


def lambda_(var: ir.Var, body: str) -> str:
    return f"fun{names.binders([var])} => {body}"


def typed(text: str, type_: Type) -> str:
    return f"({text} : {names.lean_type(type_)})"


def call(expr: ir.Call) -> str:
    return " ".join([names.function(expr.callee), *([argument(plain(arg)) for arg in expr.args] or ["()"])])


def fill(template: str, expr: ir.Prim) -> str:
    """One of a row's templates, on its arguments."""
    # Elsewhere a bare numeral could be taken for a natural number, whose subtraction stops at zero.
    signature_known = re.fullmatch(r"Py\.\w+( \{\d\})+", template)
    beside_int = re.fullmatch(r"\{0\} \S \{1\}|m(in|ax) \{0\} \{1\}", template) and any(
        arg.type == INT and not _is_literal(arg) for arg in expr.args
    )

    def slot(found: re.Match[str]) -> str:
        arg, bare = expr.args[int(found[1])], signature_known and expr.op.params[int(found[1])] == INT
        text = proposition(arg) if found[2] == "prop" else plain(arg) if found[2] or bare or beside_int else term(arg)
        before, after = template[: found.start()], template[found.end() :]
        return placed(decided(text) if before.endswith("if ") else text, before, after)

    return _SLOT.sub(slot, template)


def field(text: str, type_: Type, index: int) -> str:
    return argument(text) + ".2" * index + ".1" * (index < len(type_.args) - 1)


def convert(text: str, narrow: Type, wide: Type) -> str:
    """The same Python value at a wider type."""
    if narrow == wide:
        return text
    if narrow == NEVER:
        return typed("default", wide)
    if wide.kind in ("optional", "unbound"):
        if narrow == NONE and wide.kind == "optional":
            return typed("none", wide)
        if narrow.kind != wide.kind:
            return f"some {argument(convert(text, narrow, wide.item))}"
        return _mapped("Option.map", text, narrow.item, wide.item)
    if narrow.is_enum or wide.is_enum:
        return text
    if narrow == BOOL:
        return f"Py.ofBool {argument(text)}"
    if narrow.kind == "tuple":
        wanted = wide.args if wide.kind == "tuple" else wide.args * len(narrow.args)
        parts = [convert(field(text, narrow, k), narrow.args[k], type_) for k, type_ in enumerate(wanted)]
        if wide.kind == "tuple" and narrow.args == wide.args:
            return text
        return f"({', '.join(parts)})" if wide.kind == "tuple" else typed(f"[{', '.join(parts)}]", wide)
    if NEVER in narrow.args[:1]:
        return typed("[]", wide)
    return _mapped("List.map", text, _item(narrow), _item(wide))


def _item(sequence: Type) -> Type:
    if sequence.kind == "dict":
        return Type("tuple", sequence.args)
    return sequence.item if sequence.args else INT


def _mapped(function: str, text: str, narrow: Type, wide: Type) -> str:
    item = ir.Var("item'", narrow)
    changed = convert(item.name, narrow, wide)
    return text if changed == item.name else f"{function} ({lambda_(item, changed)}) {argument(text)}"


def _is_literal(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Const) and expr.type == INT


def _constant(expr: ir.Const) -> str:
    match expr.type.kind:
        case "int":
            return typed(str(expr.value), INT)
        case "bool":
            return str(expr.value).lower()
        case "str" | "bytes":
            return typed(str(list(expr.value if isinstance(expr.value, bytes) else map(ord, expr.value))), expr.type)
        case "unbound":
            return typed("none", expr.type)
    return "()"
