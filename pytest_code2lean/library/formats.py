"""`format` and f-strings: a row is made for each format specification that is met."""

from __future__ import annotations

import functools
import re

from pytest_code2lean.ir.operations import Operation, declare
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import Digits, NotModelled, Row
from pytest_code2lean.ir.types import FLOAT, INT, STR, Type
from pytest_code2lean.library.table import Guards, unlisted

#: In a specification, this stands for a width that is computed.
WIDTH = "%d"
_SPECIFICATION = re.compile(
    r"(?:(?P<fill>[^{}%])?(?P<align>[<>^=]))?(?P<sign>[-+ ])?(?P<marked>#)?(?P<zero>0)?(?P<width>[1-9][0-9]{0,3}|%d)?"
    r"(?P<separator>[,_])?(?:\.(?P<precision>[0-9]{1,4}))?(?P<kind>[bdosxX])?"
)
_BASES = {"b": 2, "o": 8, "d": 10, "x": 16, "X": 16}
_ALIGNED = {"<": "Py.ljust", ">": "Py.rjust", "^": "Py.centred"}


def suits(type_: Type, specification: str) -> bool:
    """Whether Python takes the specification for an `int`, or for a `str`."""
    try:
        format(0 if type_ == INT else "", specification.replace(WIDTH, "1"))
    except ValueError:
        return False
    return True


@functools.cache
def formatting(type_: Type, specification: str) -> Row:
    """`type_` is `int` or `str`. Raises `Refusal`."""
    refusal = f"the format `{specification.replace(WIDTH, '{…}')}` of {type_} has no model"
    found = _SPECIFICATION.fullmatch(specification)
    if found and not suits(type_, specification):
        advice = "write one for text, which is what `!r` and `!s` give" if type_ == STR else "write one for integers"
        raise Refusal(f"{refusal}: Python raises ValueError on it", advice)
    if not found or (found["separator"] and (found["zero"] or found["fill"] == "0")):
        raise Refusal(refusal)
    head, body = (
        _number(found) if type_ == INT else ("", f"Py.take {{0}} {found['precision']}" if found["precision"] else "{0}")
    )
    fill, width = _codes(found["fill"] or ("0" if found["zero"] else " ")), found["width"]
    align = found["align"] or ("<" if type_ == STR else "=" if found["zero"] else ">")
    lean = f"{head} ++ {body}" if head else body
    if size := width and width.replace(WIDTH, "{1}"):
        after_sign = f"{head} ++ Py.rjust ({body}) ({size} - Py.len {head}) {fill}"
        lean = after_sign if align == "=" else f"{_ALIGNED[align]} ({lean}) {size} {fill}"
    digits = Digits.WRITES if type_ == INT and found["kind"] in (None, "d") else None
    if width != WIDTH:
        return unlisted(_operation(specification, ""), (type_,), STR, lean, digits=digits)
    # A width of 0 would be read as the flag, and a negative one as a sign.
    plain: Guards = {NotModelled: "0 ≤ {1}" if found["zero"] else "0 < {1}"}
    return unlisted(_operation(specification, " % {1}"), (type_, INT), STR, lean, plain, sized_by=(1,), digits=digits)


@functools.cache
def fixed_point(specification: str) -> Row | None:
    """For `.2f` and its like. None for any other specification."""
    if not (found := re.fullmatch(r"\.([0-9]{1,2})f", specification)):
        return None
    lean = f"Py.Number.fixed (Py.Number.toFloat {{0}}) {int(found[1])}"
    return unlisted(_operation(specification, ""), (FLOAT,), STR, lean, {OverflowError: "Py.Number.fits {0} = true"})


@functools.cache
def _operation(specification: str, width: str) -> Operation:
    return declare(f"format as {specification}", f"format({{0}}, {specification!r}{width})")


def _number(found: re.Match[str]) -> tuple[str, str]:
    """The sign with any `0x`, and the digits."""
    kind = found["kind"] or "d"
    body = f"Py.numeral {_BASES[kind]} (Py.abs {{0}})"
    if kind == "X":
        body = f"List.map Py.asciiUpper ({body})"
    if separator := found["separator"]:
        body = f"Py.grouped ({body}) {ord(separator)} {3 if kind == 'd' else 4}"
    marker = f"0{kind}" if found["marked"] and kind != "d" else ""
    sign = (found["sign"] or "").strip("-")
    return f"(if {{0}} < 0 then {_codes('-' + marker)} else {_codes(sign + marker)})", body


def _codes(text: str) -> str:
    return f"({list(map(ord, text))} : List Int)"
