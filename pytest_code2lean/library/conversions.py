"""Between integers, text and bytes."""

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Cost, function, method
from pytest_code2lean.ir.rows import Digits, NotModelled
from pytest_code2lean.ir.types import BOOL, BYTES, INT, NONE, STR
from pytest_code2lean.library.table import Guards, defaults, row
from pytest_code2lean.library.text import IS_ASCII

_UTF8, _ASCII = ("utf-8", "utf8", "UTF-8"), ("ascii", "ASCII")
#: The cap on digits does not apply to them.
_BINARY_BASES = (2, 4, 8, 16, 32)

row(ops.STR, [STR], STR, "{0}")
row(ops.STR, [BOOL], STR, "if {0:prop} then ([84, 114, 117, 101] : List Int) else [70, 97, 108, 115, 101]")
row(ops.STR, [NONE], STR, "([78, 111, 110, 101] : List Int)")
row(ops.STR, [INT], STR, "Py.str {0}", tells_bools=True, digits=Digits.WRITES)
for name, marker, base in (("bin", "b", 2), ("oct", "o", 8), ("hex", "x", 16)):
    row(function(name, 1), [INT], STR, f"Py.signed [48, {ord(marker)}] {base} {{0}}")

_READ, _IS_NUMERAL = "Py.toInt {0} {1}", "Py.isInt {0} {1} = true"
row(ops.INT, [STR], INT, "Py.toInt {0} 10", {ValueError: "Py.isInt {0} 10 = true"}, unicode=True, digits=Digits.READS)
for op in (function("int", 2), function("int", 1, "base")):
    for bases, digits in ((_BINARY_BASES, None), (range(2, 37), Digits.READS)):
        row(op, [STR, INT], INT, _READ, {ValueError: _IS_NUMERAL}, literals={1: bases}, unicode=True, digits=digits)
_ANY_BASE: Guards = {NotModelled: "{1} ≠ 0", ValueError: f"2 ≤ {{1}} ∧ {{1}} ≤ 36 ∧ {_IS_NUMERAL}"}
row(function("int", 2), [STR, INT], INT, _READ, _ANY_BASE, unicode=True, digits=Digits.READS)

_ENCODE, _DECODE = (defaults(method(name, 1), encoding="utf-8") for name in ("encode", "decode"))
row(method("hex", 0), [BYTES], STR, "Py.hexOf {0}")
row(_ENCODE, [STR, STR], BYTES, "Py.toUtf8 {0}", {UnicodeEncodeError: "Py.encodable {0} = true"}, literals={1: _UTF8})
row(_ENCODE, [STR, STR], BYTES, "{0}", {UnicodeEncodeError: IS_ASCII}, literals={1: _ASCII})
row(_DECODE, [BYTES, STR], STR, "Py.ofUtf8 {0}", {UnicodeDecodeError: "Py.decodable {0} = true"}, literals={1: _UTF8})
row(_DECODE, [BYTES, STR], STR, "{0}", {UnicodeDecodeError: IS_ASCII}, literals={1: _ASCII})

_TO_BYTES = defaults(method("to_bytes", 2, "signed", costs=(Cost.SIZING,)), length=1, byteorder="big", signed=False)
_FROM_BYTES = function("int.from_bytes", 2, "signed", costs=(Cost.COPYING,))
defaults(_FROM_BYTES, bytes=..., byteorder="big", signed=False)
_UNSIGNED: Guards = {ValueError: "0 ≤ {1}", OverflowError: "0 ≤ {0} ∧ {0} < Py.pow 256 {1}"}
_SIGNED: Guards = {
    ValueError: "0 ≤ {1}",
    # Whether -1 fits in no bytes depends on Python's version.
    NotModelled: "{0} ≠ -1 ∨ {1} ≠ 0",
    OverflowError: "-Py.pow 256 {1} ≤ 2 * {0} ∧ 2 * {0} < Py.pow 256 {1}",
}
for order, written, read in (
    ("big", "List.reverse (Py.toBytes {0} {1})", "{0}"),
    ("little", "Py.toBytes {0} {1}", "(List.reverse {0})"),
):
    for signed, guards, number in ((False, _UNSIGNED, "Py.ofDigits 256 "), (True, _SIGNED, "Py.ofSignedBytes ")):
        row(
            _TO_BYTES,
            [INT, INT, STR, BOOL],
            BYTES,
            written,
            guards,
            literals={2: (order,), 3: (signed,)},
            sized_by=(1,),
        )
        row(
            _FROM_BYTES,
            [BYTES, STR, BOOL],
            INT,
            number + read,
            literals={1: (order,), 2: (signed,)},
            digits=Digits.GROWS,
        )
