"""The methods of `str` and `bytes`, and integers to and from them."""

from pytest_code2lean.ir.types import BOOL, BYTES, INT, NONE, STR, iterator_of, list_of, tuple_of, vtuple_of
from pytest_code2lean.library.table import Guards, NotModelled, keywords, row

_HAS_SEPARATOR: Guards = {ValueError: "{1} ≠ []"}
_BASES = range(2, 37)
_UTF8, _ASCII = ("utf-8", "utf8", "UTF-8"), ("ascii", "ASCII")
_IS_ASCII = "∀ code' ∈ {0}, code' < 128"

for text, space in ((STR, "Py.isSpace"), (BYTES, "Py.isBlank")):
    two, parts, looks_up = [text, text], list_of(text), text == STR
    row("{0} in {1}", two, BOOL, "0 ≤ Py.find {1} {0}")
    row("{0}.count({1})", two, INT, "Py.occurrences {0} {1}")
    for name, lean in (("", "Py.find {0} {1}"), ("r", "Py.rfind {0} {1}")):
        row(f"{{0}}.{name}find({{1}})", two, INT, lean)
        row(f"{{0}}.{name}index({{1}})", two, INT, lean, {ValueError: f"0 ≤ {lean}"})
        row(
            f"{{0}}.{name}partition({{1}})",
            two,
            tuple_of(text, text, text),
            f"Py.{name}partition {{0}} {{1}}",
            _HAS_SEPARATOR,
        )
        row(f"{{0}}.{name}split({{1}}, {{2}})", [*two, INT], parts, f"Py.{name}split {{0}} {{1}} {{2}}", _HAS_SEPARATOR)
    row("{0}.split({1}, {2})", [text, NONE, INT], parts, f"Py.words {space} {{0}} {{2}}", unicode=looks_up)
    row("{0}.find({1}, {2})", [*two, INT], INT, "Py.findFrom {0} {1} {2}")
    row("{0}.index({1}, {2})", [*two, INT], INT, "Py.findFrom {0} {1} {2}", {ValueError: "0 ≤ Py.findFrom {0} {1} {2}"})
    for name, relation in (("startswith", "<+:"), ("endswith", "<:+")):
        row(f"{{0}}.{name}({{1}})", two, BOOL, f"{{1}} {relation} {{0}}")
        row(f"{{0}}.{name}({{1}})", [text, vtuple_of(text)], BOOL, f"∃ part' ∈ {{1}}, part' {relation} {{0}}")
    row("{0}.removeprefix({1})", two, text, "if {1} <+: {0} then Py.drop {0} (Py.len {1}) else {0}")
    row("{0}.removesuffix({1})", two, text, "if {1} <:+ {0} then Py.take {0} (Py.len {0} - Py.len {1}) else {0}")
    for name in ("strip", "lstrip", "rstrip"):
        row(f"{{0}}.{name}()", [text], text, f"Py.{name} {space} {{0}}", unicode=looks_up)
        row(f"{{0}}.{name}({{1}})", two, text, f"Py.{name} (Py.among {{1}}) {{0}}")
    for name in ("ljust", "rjust", "center"):
        row(f"{{0}}.{name}({{1}})", [text, INT], text, f"Py.{name} {{0}} {{1}} [32]")
        row(
            f"{{0}}.{name}({{1}}, {{2}})",
            [text, INT, text],
            text,
            f"Py.{name} {{0}} {{1}} {{2}}",
            {TypeError: "Py.len {2} = 1"},
        )
    row("{0}.zfill({1})", [text, INT], text, "Py.zfill {0} {1}")
    row("{0}.replace({1}, {2})", [*two, text], text, "Py.replace {0} {1} {2} (-1)")
    row("{0}.replace({1}, {2}, {3})", [*two, text, INT], text, "Py.replace {0} {1} {2} {3}")
    row("{0}.join({1})", [text, iterator_of(text)], text, "Py.join {0} {1}", drains=True)
    row("{0}.isascii()", [text], BOOL, _IS_ASCII)
    row("ord({0})", [text], INT, "Py.get {0} 0", {TypeError: "Py.len {0} = 1"})
keywords("{0}.split", sep=None, maxsplit=-1)
keywords("{0}.rsplit", sep=None, maxsplit=-1)

row("{0}.splitlines()", [STR], list_of(STR), "Py.splitlines {0}")
for name in ("lower", "upper", "casefold", "swapcase", "capitalize", "title"):
    row(f"{{0}}.{name}()", [STR], STR, f"Py.{name} {{0}}", unicode=True)
for name in ("alpha", "alnum", "decimal", "digit", "numeric", "space"):
    row(f"{{0}}.is{name}()", [STR], BOOL, f"Py.every Py.is{name.title()} {{0}} = true", unicode=True)
for name in ("lower", "upper", "title"):
    row(f"{{0}}.is{name}()", [STR], BOOL, f"Py.all{name.title()} {{0}} = true", unicode=True)
for name in ("lower", "upper"):
    row(f"{{0}}.{name}()", [BYTES], BYTES, f"List.map Py.ascii{name.title()} {{0}}")
for name in ("alpha", "alnum", "digit"):
    row(f"{{0}}.is{name}()", [BYTES], BOOL, f"({_IS_ASCII}) ∧ Py.every Py.is{name.title()} {{0}} = true")

row("str({0})", [STR], STR, "{0}")
row("str({0})", [BOOL], STR, "if {0:prop} then ([84, 114, 117, 101] : List Int) else [70, 97, 108, 115, 101]")
row("str({0})", [NONE], STR, "([78, 111, 110, 101] : List Int)")
row("str({0})", [INT], STR, "Py.str {0}", tells_bools=True)
for name, marker, base in (("bin", "b", 2), ("oct", "o", 8), ("hex", "x", 16)):
    row(name + "({0})", [INT], STR, f"Py.signed [48, {ord(marker)}] {base} {{0}}")
# Past a C int, the exception depends on Python's version.
row(
    "chr({0})",
    [INT],
    STR,
    "[{0}]",
    {NotModelled: "-2147483648 ≤ {0} ∧ {0} < 2147483648", ValueError: "0 ≤ {0} ∧ {0} < 1114112"},
)
row("int({0})", [STR], INT, "Py.toInt {0} 10", {ValueError: "Py.isInt {0} 10 = true"}, unicode=True)
row(
    "int({0}, {1})",
    [STR, INT],
    INT,
    "Py.toInt {0} {1}",
    {ValueError: "Py.isInt {0} {1} = true"},
    literals={1: _BASES},
    unicode=True,
)
row(
    "int({0}, {1})",
    [STR, INT],
    INT,
    "Py.toInt {0} {1}",
    {NotModelled: "{1} ≠ 0", ValueError: "2 ≤ {1} ∧ {1} ≤ 36 ∧ Py.isInt {0} {1} = true"},
    unicode=True,
)
row(
    "int({0}, base={1})",
    [STR, INT],
    INT,
    "Py.toInt {0} {1}",
    {ValueError: "Py.isInt {0} {1} = true"},
    literals={1: _BASES},
    unicode=True,
)

for module in ("hmac", "secrets"):
    _digests = module + ".compare_digest({0}, {1})"
    row(_digests, [BYTES, BYTES], BOOL, "{0} = {1}")
    row(_digests, [STR, STR], BOOL, "{0} = {1}", {TypeError: f"({_IS_ASCII}) ∧ {_IS_ASCII.format('{1}')}"})

row("{0}.hex()", [BYTES], STR, "Py.hexOf {0}")
row(
    "{0}.encode({1})",
    [STR, STR],
    BYTES,
    "Py.toUtf8 {0}",
    {UnicodeEncodeError: "Py.encodable {0} = true"},
    literals={1: _UTF8},
)
row("{0}.encode({1})", [STR, STR], BYTES, "{0}", {UnicodeEncodeError: _IS_ASCII}, literals={1: _ASCII})
row(
    "{0}.decode({1})",
    [BYTES, STR],
    STR,
    "Py.ofUtf8 {0}",
    {UnicodeDecodeError: "Py.decodable {0} = true"},
    literals={1: _UTF8},
)
row("{0}.decode({1})", [BYTES, STR], STR, "{0}", {UnicodeDecodeError: _IS_ASCII}, literals={1: _ASCII})
keywords("{0}.encode", encoding="utf-8")
keywords("{0}.decode", encoding="utf-8")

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
    for signed, guards, lean in ((False, _UNSIGNED, "Py.ofDigits 256 "), (True, _SIGNED, "Py.ofSignedBytes ")):
        row(
            "{0}.to_bytes({1}, {2}, signed={3})",
            [INT, INT, STR, BOOL],
            BYTES,
            written,
            guards,
            literals={2: (order,), 3: (signed,)},
        )
        row(
            "int.from_bytes({0}, {1}, signed={2})",
            [BYTES, STR, BOOL],
            INT,
            lean + read,
            literals={1: (order,), 2: (signed,)},
        )
keywords("{0}.to_bytes", length=1, byteorder="big", signed=False)
keywords("int.from_bytes", bytes=..., byteorder="big", signed=False)
