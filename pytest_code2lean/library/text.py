"""`str`, `bytes` and `bytearray`. Lean's `Char` has no surrogates, so each is a list of integers there."""

import string
import sys
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import Cost, function, method
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.types import (
    BOOL,
    BYTEARRAY,
    BYTES,
    INT,
    NONE,
    STR,
    ByteArrayType,
    BytesType,
    StrType,
    Type,
    iterator_of,
    list_of,
    optional,
    tuple_of,
    vtuple_of,
)
from pytest_code2lean.library.containers import SEQUENCE_SPOILERS, Collection, items_of
from pytest_code2lean.library.families import Strategy, family
from pytest_code2lean.library.sequences import IN_BOUNDS
from pytest_code2lean.library.table import Guards, defaults, mutator, row

_PARTITIONS = {side: method(f"{side}partition", 1) for side in ("", "r")}

#: Beyond ASCII: letters whose case maps oddly, digits and spaces that only some methods accept, and wide characters.
_ALPHABET = string.printable + "\0\x1c\x7f\x85\xa0²ßéİ\u0131ǅΣς\u0301٣\u2028中\U0001f600\U0010ffff"
_LETTERS = list(b"ab")


class Strings(Collection[Type], of=StrType, annotations=[str]):
    #: Each item is below this.
    limit = sys.maxunicode + 1
    plain: ClassVar[type] = str
    spoilers = SEQUENCE_SPOILERS

    def collect(self, items: Iterable[int]) -> Any:
        """Numbers that are no code point wrap around."""
        return "".join(chr(item % self.limit) for item in items)

    def encode(self, value: Any) -> list[int]:
        return items_of(value)

    def strategy(self) -> Strategy:
        return "text", _ALPHABET

    def simplest_item(self) -> int:
        return _LETTERS[0]

    def simpler_items(self, item: int) -> Iterable[int]:
        return _LETTERS[: _LETTERS.index(item)] if item in _LETTERS else _LETTERS

    @property
    def item_type(self) -> Type:
        return INT

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        item = lean.Local(f"item'{depth}")
        yield lean.OverItems(True, item, value, written("0 ≤ {0} ∧ {0} < {1}", item, lean.Number(self.limit)))


class Bytes(Strings, of=BytesType, annotations=[bytes]):
    limit, plain = 256, bytes

    def collect(self, items: Iterable[int]) -> bytes:
        return bytes(item % self.limit for item in items)

    def strategy(self) -> Strategy:
        return ("binary",)

    def simplest_item(self) -> int:
        return 0

    def simpler_items(self, item: int) -> Iterable[int]:
        return family(INT).simpler(item)


class ByteArrays(Bytes, of=ByteArrayType, annotations=[bytearray]):
    def embodied(self, value: bytes) -> bytearray:
        return bytearray(value)

    def shares(self, row: Row, slot: int) -> bool:
        """`partition` hands its separator back as it is."""
        return row.op not in _PARTITIONS.values()


IS_ASCII = "∀ code' ∈ {0}, code' < 128"
_HAS_SEPARATOR: Guards = {ValueError: "{1} ≠ []"}
_SPLITS = {side: defaults(method(f"{side}split", 2), sep=None, maxsplit=-1) for side in ("", "r")}

for text, space in ((STR, "Py.isSpace"), (BYTES, "Py.isBlank")):
    two, parts, looks_up = [text, text], list_of(text), text == STR
    row(ops.IN, two, BOOL, "0 ≤ Py.find {1} {0}")
    row(ops.COUNT, two, INT, "Py.occurrences {0} {1}")
    for side in ("", "r"):
        found = f"Py.{side}find {{0}} {{1}}"
        row(method(f"{side}find", 1), two, INT, found)
        row(method(f"{side}index", 1), two, INT, found, {ValueError: f"0 ≤ {found}"})
        row(_PARTITIONS[side], two, tuple_of(text, text, text), f"Py.{side}partition {{0}} {{1}}", _HAS_SEPARATOR)
        row(_SPLITS[side], [*two, INT], parts, f"Py.{side}split {{0}} {{1}} {{2}}", _HAS_SEPARATOR)
    row(_SPLITS[""], [text, NONE, INT], parts, f"Py.words {space} {{0}} {{2}}", unicode=looks_up)
    row(method("find", 2), [*two, INT], INT, "Py.findFrom {0} {1} {2}")
    row(method("index", 2), [*two, INT], INT, "Py.findFrom {0} {1} {2}", {ValueError: "0 ≤ Py.findFrom {0} {1} {2}"})
    for name, relation in (("startswith", "<+:"), ("endswith", "<:+")):
        row(method(name, 1), two, BOOL, f"{{1}} {relation} {{0}}")
        row(method(name, 1), [text, vtuple_of(text)], BOOL, f"∃ part' ∈ {{1}}, part' {relation} {{0}}")
    row(method("removeprefix", 1), two, text, "if {1} <+: {0} then Py.drop {0} (Py.len {1}) else {0}")
    row(method("removesuffix", 1), two, text, "if {1} <:+ {0} then Py.take {0} (Py.len {0} - Py.len {1}) else {0}")
    for name in ("strip", "lstrip", "rstrip"):
        row(method(name, 0), [text], text, f"Py.{name} {space} {{0}}", unicode=looks_up)
        row(method(name, 1), two, text, f"Py.{name} (Py.among {{1}}) {{0}}")
    for name in ("ljust", "rjust", "center"):
        padded = f"Py.{name} {{0}} {{1}}"
        row(method(name, 1), [text, INT], text, f"{padded} [32]", sized_by=(1,))
        row(method(name, 2), [text, INT, text], text, f"{padded} {{2}}", {TypeError: "Py.len {2} = 1"}, sized_by=(1,))
    row(method("zfill", 1), [text, INT], text, "Py.zfill {0} {1}", sized_by=(1,))
    row(method("replace", 2), [*two, text], text, "Py.replace {0} {1} {2} (-1)")
    row(method("replace", 3), [*two, text, INT], text, "Py.replace {0} {1} {2} {3}")
    row(ops.JOIN, [text, iterator_of(text)], text, "Py.join {0} {1}", drains=True)
    row(method("isascii", 0), [text], BOOL, IS_ASCII)
    row(ops.ORD, [text], INT, "Py.get {0} 0", {TypeError: "Py.len {0} = 1"})

row(ops.ITER, [STR], iterator_of(STR), "Py.chars {0}")
row(method("splitlines", 0), [STR], list_of(STR), "Py.splitlines {0}")
for name in ("lower", "upper", "casefold", "swapcase", "capitalize", "title"):
    row(method(name, 0), [STR], STR, f"Py.{name} {{0}}", unicode=True)
_DECIMAL: Guards = {TypeError: "Py.len {0} = 1", ValueError: "Py.isDecimal (Py.get {0} 0) = true"}
row(function("unicodedata.decimal", 1), [STR], INT, "Py.digitValue (Py.get {0} 0)", _DECIMAL, unicode=True)
for name in ("alpha", "alnum", "decimal", "digit", "numeric", "space"):
    row(method(f"is{name}", 0), [STR], BOOL, f"Py.every Py.is{name.title()} {{0}} = true", unicode=True)
for name in ("lower", "upper", "title"):
    row(method(f"is{name}", 0), [STR], BOOL, f"Py.all{name.title()} {{0}} = true", unicode=True)
for name in ("lower", "upper"):
    row(method(name, 0), [BYTES], BYTES, f"List.map Py.ascii{name.title()} {{0}}")
for name in ("alpha", "alnum", "digit"):
    row(method(f"is{name}", 0), [BYTES], BOOL, f"({IS_ASCII}) ∧ Py.every Py.is{name.title()} {{0}} = true")
# Past a C int, the exception depends on Python's version.
row(
    function("chr", 1, costs=(Cost.ARITHMETIC,)),
    [INT],
    STR,
    "[{0}]",
    {NotModelled: "-2147483648 ≤ {0} ∧ {0} < 2147483648", ValueError: "0 ≤ {0} ∧ {0} < 1114112"},
)

#: `secrets.compare_digest` is this very function.
_DIGESTS = function("hmac.compare_digest", 2, costs=(Cost.DIGEST,))
row(_DIGESTS, [BYTES, BYTES], BOOL, "{0} = {1}")
row(_DIGESTS, [STR, STR], BOOL, "{0} = {1}", {TypeError: f"({IS_ASCII}) ∧ {IS_ASCII.format('{1}')}"})

IS_BYTE = "0 ≤ {0} ∧ {0} < 256"
_ALL_BYTES, _INTS, _END = "∀ byte' ∈ {0}, 0 ≤ byte' ∧ byte' < 256", iterator_of(INT), optional(INT)
row(ops.EQUAL, [BYTES, BYTES], BOOL, "{0} = {1}")
row(ops.UNEQUAL, [BYTES, BYTES], BOOL, "{0} ≠ {1}")
row(ops.IN, [INT, BYTES], BOOL, "{0} ∈ {1}", {ValueError: IS_BYTE})
row(ops.COUNT, [BYTES, INT], INT, "Py.count {0} {1}", {ValueError: IS_BYTE.format("{1}")})
for op, made in ((ops.BYTES, BYTES), (ops.BYTEARRAY, BYTEARRAY)):
    row(function(made.written, 0), [], made, "([] : List Int)")
    row(op, [BYTES], made, "{0}")
    row(op, [INT], made, "Py.times [(0 : Int)] {0}", {ValueError: "0 ≤ {0}"}, sized_by=(0,))
    row(op, [_INTS], made, "{0}", {ValueError: _ALL_BYTES})

mutator(ops.SET_ITEM, [BYTEARRAY, INT, INT], "Py.set {0} {1} {2}", {ValueError: IS_BYTE.format("{2}"), **IN_BOUNDS})
mutator(ops.APPEND, [BYTEARRAY, INT], "{0} ++ [{1}]", {ValueError: IS_BYTE.format("{1}")})
mutator(ops.INSERT, [BYTEARRAY, INT, INT], "Py.insert {0} {1} {2}", {ValueError: IS_BYTE.format("{2}")})
mutator(ops.EXTEND, [BYTEARRAY, BYTES], "{0} ++ {1}")
mutator(ops.EXTEND, [BYTEARRAY, _INTS], "{0} ++ {1}", {ValueError: _ALL_BYTES.format("{1}")})
mutator(ops.ADD_IN_PLACE, [BYTEARRAY, BYTES], "{0} ++ {1}")
mutator(ops.SET_SLICE, [BYTEARRAY, _END, _END, BYTES], "Py.splice {0} {1} {2} {3}")
