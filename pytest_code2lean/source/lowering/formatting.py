"""f-strings, `%` and `format`, which all become pieces of text and values."""

from __future__ import annotations

import ast
import functools
import itertools
import re
import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    NEVER,
    NONE,
    STR,
    DictType,
    EnumType,
    GenericType,
    ListType,
    OptionalType,
    ReadOnlyListType,
    UnionType,
    VarTupleType,
)
from pytest_code2lean.library import apply, unions, widen
from pytest_code2lean.library.dead_values import SHOWING, hidden_work
from pytest_code2lean.library.decimals import text as decimals
from pytest_code2lean.library.enums import enum_table
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.float_arithmetic import as_float, is_number
from pytest_code2lean.library.formats import WIDTH, fixed_point, formatting, suits
from pytest_code2lean.library.matching import iterate, raising
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.source import records
from pytest_code2lean.source.lowering import special_methods
from pytest_code2lean.source.lowering.conditions import is_none
from pytest_code2lean.source.lowering.constants import constant, static
from pytest_code2lean.source.lowering.frame import Computed, Frame, lower_expression, stored
from pytest_code2lean.source.subclasses import is_protocol

_PERCENT = re.compile(r"%([-+ #0]*)([0-9]*)(.?)", re.DOTALL)
_CONVERSIONS: dict[str, Callable[[object], str]] = {"": format, "s": str, "r": repr, "a": ascii}


@dataclass(frozen=True)
class _Slot:
    value: ir.Expr
    #: `s`, `r` or `a`, if the value is made text before it is formatted.
    conversion: str = ""
    specification: str = ""
    width: ir.Expr | None = None


@dataclass(frozen=True)
class Template:
    pieces: Sequence[str | _Slot]
    #: What is evaluated first, in order.
    operands: Sequence[ir.Expr]

    @classmethod
    def of(cls, value: ir.Expr, conversion: str = "s") -> Template:
        return cls([_Slot(value, conversion)], [value])

    def text(self) -> ir.Expr:
        parts = [constant(piece) if isinstance(piece, str) else _formatted(piece) for piece in self.pieces if piece]
        whole = functools.reduce(functools.partial(apply, ops.ADD), parts) if parts else constant("")
        in_order = [piece.value for piece in self.pieces if isinstance(piece, _Slot)] == list(self.operands)
        return whole if in_order else after(self.operands, whole)

    def effects(self) -> Iterator[ir.Expr]:
        """For text that is never read: showing a value in the plain way cannot fail, so it needs no model."""
        yield from hidden_work(SHOWING, self.operands) or self.operands
        for slot in (piece for piece in self.pieces if isinstance(piece, _Slot)):
            classes = [part.cls for part in slot.value.type.parts if part.cls]
            custom = any(records.written(cls, "__str__", "__repr__", "__format__") for cls in classes)
            if custom or (slot.specification and not slot.conversion):
                yield _formatted(slot)
            elif slot.specification and (slot.width or not suits(STR, slot.specification)):
                yield _tried_on_text(slot)

    @property
    def writes_digits(self) -> bool:
        """Whether it may write an integer in decimal, which Python refuses to do for a very long one."""
        slots = [piece for piece in self.pieces if isinstance(piece, _Slot)]
        return any(INT in slot.value.type.parts and not slot.specification.endswith(tuple("boxX")) for slot in slots)


def _tried_on_text(slot: _Slot) -> ir.Expr:
    """Whether a format fails on text does not depend on the text. A negative width is read as a sign, which fails."""
    call = _formatted(replace(slot, value=constant(""), conversion=""))
    return raising(call, ValueError, "0 ≤ {1}")


@lower_expression.register
def _joined(node: ast.JoinedStr, frame: Frame) -> ir.Expr:
    return _f_string(frame, node).text()


def template(frame: Frame, node: ast.expr) -> Template | None:
    """None if the expression does not format a fixed text."""
    match node:
        case ast.JoinedStr():
            return _f_string(frame, node)
        case ast.BinOp(left, ast.Mod(), right) if (text := _fixed(frame, left)) is not None:
            return _percent(text, frame.expr(right))
        case ast.Call(ast.Attribute(owner, "format"), args, keywords) if (text := _fixed(frame, owner)) is not None:
            if any(keyword.arg is None for keyword in keywords):
                raise Refusal("`*` and `**` in a call have no model", "write each argument out")
            names = [*map(str, range(len(args))), *(str(keyword.arg) for keyword in keywords)]
            values = frame.operands([*args, *(keyword.value for keyword in keywords)])
            return _braces(text, dict(zip(names, values, strict=True)))
        case ast.Call(function, [value, *rest], []) if (found := static(frame, function)) and len(rest) <= 1:
            if found.value is format:
                whole = ast.FormattedValue(value, -1, rest[0] if rest else None)
                return _f_string(frame, ast.copy_location(ast.JoinedStr([whole]), node))
            if not rest and (found.value is str or found.value is repr):
                conversion = found.value.__name__[0]
                shown = special_methods.text(frame, given := frame.expr(value), conversion)
                return Template.of(shown, conversion if shown is given else "s")
    return None


def _fixed(frame: Frame, node: ast.expr) -> str | None:
    found = node if isinstance(node, ast.Constant) else static(frame, node)
    return found.value if found and type(found.value) is str else None


def _f_string(frame: Frame, node: ast.JoinedStr) -> Template:
    slots = [
        (part, *_specification(frame, part.format_spec)) for part in node.values if isinstance(part, ast.FormattedValue)
    ]
    made_text = set[ast.expr]()

    def shown(part: ast.FormattedValue) -> ir.Expr:
        value, conversion = frame.expr(part.value), chr(part.conversion) if part.conversion > 0 else ""
        text = special_methods.text(frame, value, conversion) if conversion or not part.format_spec else value
        made_text.update([] if text is value else [part])
        return text

    nodes = ((Computed(node, functools.partial(shown, part)), width) for part, _, width in slots)
    operands = frame.operands([each for pair in nodes for each in pair if each])
    values, made = iter(operands), {}
    for part, specification, width in slots:
        conversion = chr(part.conversion) if part.conversion > 0 and part not in made_text else ""
        made[part] = _Slot(next(values), conversion, specification, next(values) if width else None)
    pieces = [made[part] if isinstance(part, ast.FormattedValue) else ast.literal_eval(part) for part in node.values]
    return Template(pieces, operands)


def _specification(frame: Frame, node: ast.expr | None) -> tuple[str, ast.expr | None]:
    text, width = "", None
    for part in node.values if isinstance(node, ast.JoinedStr) else filter(None, [node]):
        if (fixed := _fixed(frame, part)) is not None and "%" not in fixed:
            text += fixed
        elif isinstance(part, ast.FormattedValue) and part.conversion < 0 and not (width or part.format_spec):
            text, width = text + WIDTH, part.value
        else:
            raise Refusal("this format has no model", "only its width may be computed")
    return text, width


def _braces(text: str, values: dict[str, ir.Expr]) -> Template:
    pieces: list[str | _Slot] = []
    automatic = itertools.count()
    try:
        parsed = list(string.Formatter().parse(text))
        text.format(*[_Anything()] * sum(map(str.isdigit, values)), **dict.fromkeys(values, _Anything()))
        for before, name, specification, conversion in parsed:
            pieces.append(before)
            if name is not None:
                value = values[name or str(next(automatic))]
                if "%" in (specification or ""):
                    raise ValueError(specification)
                pieces.append(_Slot(value, conversion or "", specification or ""))
    except (ValueError, LookupError, AttributeError, TypeError):
        raise Refusal(f"the template {text!r} has no model", "use an f-string") from None
    return Template(pieces, list(values.values()))


class _Anything:
    def __format__(self, specification: str) -> str:
        return ""


def _may_be_spread(type_: types.Type) -> bool:
    """`%` takes a tuple or a mapping for all of its values, and anything else for one."""
    is_open = isinstance(type_, GenericType) or bool(type_.cls and is_protocol(type_.cls))
    return is_open or type_.is_tuple or isinstance(type_, VarTupleType | DictType | ReadOnlyListType)


def _percent(text: str, given: ir.Expr) -> Template:
    refusal = Refusal(f"the template {text!r} has no model for {given.type}", "use an f-string")
    if not given.type.is_tuple and any(map(_may_be_spread, unions.members_of(types.without_none(given.type)))):
        raise refusal
    values = [given]
    if given.type.is_tuple:
        fields = (ir.Field(given, at, inner) for at, inner in enumerate(given.type.args))
        values = list(given.items if isinstance(given, ir.Display) else fields)
    first, *rest = _PERCENT.split(text)
    pieces, left = list[str | _Slot]([first]), list(values)
    for flags, width, kind, following in zip(*[iter(rest)] * 4, strict=True):
        if kind == "%" and not flags + width:
            pieces += ["%" + following]
        elif left and kind in tuple("sr"):
            pieces += [_Slot(left.pop(0), kind, width and ("<" if "-" in flags else ">") + width), following]
        elif left and kind in tuple("dixXo") and left[0].type in (INT, BOOL, NEVER):
            sign, padding = next((f for f in "+ " if f in flags), ""), "0" * ("0" in flags and "-" not in flags)
            specification = (
                "<" * ("-" in flags) + sign + "#" * ("#" in flags) + padding + width + kind.replace("i", "d")
            )
            pieces += [_Slot(left.pop(0), "", specification), following]
        else:
            raise refusal
    if left:
        raise refusal
    return Template(pieces, values or [given])


def _formatted(slot: _Slot) -> ir.Expr:
    value = stored(slot.value)
    if slot.conversion or not slot.specification:
        value = _text(value, slot.conversion)
    if not slot.specification or value.type == NEVER:
        return value
    if is_number(value.type) and (fixed := fixed_point(slot.specification)):
        return ir.Prim(fixed, (as_float(value),), STR)
    value = widen(value, INT) if value.type == BOOL else value
    if value.type == types.DECIMAL and (pointed := decimals.formatting(slot.specification)):
        return ir.Prim(pointed, (value,), STR)
    if value.type not in (INT, STR) or (slot.width and slot.width.type != INT):
        raise Refusal(f"formatting {value.type} has no model")
    return ir.Prim(formatting(value.type, slot.specification), (value, *filter(None, [slot.width])), STR)


def _text(value: ir.Expr, conversion: str) -> ir.Expr:
    if isinstance(value.type, UnionType):
        texts = [widen(_text(unions.as_member(value, at), conversion), STR) for at in range(len(value.type.args))]
        tests = [is_none(unions.slot(value, at)) for at in range(len(texts))]
        return functools.reduce(
            lambda rest, at: ir.Cond(tests[at], rest, texts[at], STR), range(1, len(texts)), texts[0]
        )
    if isinstance(value.type, OptionalType):
        inner = _text(ir.Prim(PRESENT, (value,), value.type.item), conversion)
        return ir.Cond(is_none(value), constant("None"), widen(inner, STR), STR)
    if (
        isinstance(value.type, EnumType)
        and value.type.cls
        and not records.written(value.type.cls, "__str__", "__repr__", "__format__")
    ):
        names = [_CONVERSIONS[conversion](member) for member in value.type.cls]  # type: ignore[attr-defined]
        return after(hidden_work(SHOWING, [value]), enum_table(value, _CONVERSIONS[conversion].__name__, names))
    if type(value.type) is ListType and not value.type.contains(EnumType):
        item = ir.Var(f"shown'{len(value.type.parts)}", value.type.item)
        shown = ir.Map(item, iterate(value), None, widen(_text(item, "r"), STR), types.iterator_of(STR))
        inside = apply(ops.JOIN, constant(", "), shown)
        return apply(ops.ADD, apply(ops.ADD, constant("["), inside), constant("]"))
    if conversion in ("r", "a") and value.type not in (INT, BOOL, NONE, types.NEVER):
        raise Refusal(f"the `repr` of {value.type} has no model")
    return value if value.type == STR else apply(ops.STR, value)
