"""Lists, tuples, bytes and strings as sequences, and the builtins that take any iterable."""

from pytest_code2lean.ir.types import (
    BOOL,
    BYTEARRAY,
    BYTES,
    INT,
    STR,
    Type,
    dict_of,
    iterator_of,
    list_of,
    optional,
    set_of,
    tuple_of,
    vtuple_of,
)
from pytest_code2lean.library.table import (
    COMPARABLE,
    KEY,
    ORDERED,
    POSITIVE,
    UNORDERED,
    Guards,
    NotModelled,
    Primitive,
    T,
    U,
    mutator,
    row,
)

_IN_BOUNDS: Guards = {IndexError: "-Py.len {0} ≤ {1} ∧ {1} < Py.len {0}"}
_HAS_ITEM: Guards = {ValueError: "{1} ∈ {0}"}
_NOT_EMPTY: Guards = {ValueError: "{0} ≠ []"}
_IS_BYTE = "0 ≤ {0} ∧ {0} < 256"
_LIST, _ITEMS, _INTS, _END = list_of(T), iterator_of(T), iterator_of(INT), optional(INT)

row("{0}[{1}]", [STR, INT], STR, "[Py.get {0} {1}]", _IN_BOUNDS)
for sequence, item in ((BYTES, INT), (_LIST, T), (vtuple_of(T), T)):
    row("{0}[{1}]", [sequence, INT], item, "Py.get {0} {1}", _IN_BOUNDS)

for sequence in (STR, BYTES, _LIST, vtuple_of(T)):
    row("{0} + {1}", [sequence, sequence], sequence, "{0} ++ {1}")
    row("{0} * {1}", [sequence, INT], sequence, "Py.times {0} {1}", repeats=True)
    row("{0} * {1}", [INT, sequence], sequence, "Py.times {1} {0}", repeats=True)
    row("{0}[:]", [sequence], sequence, "{0}")
    row("{0}[:{1}]", [sequence, INT], sequence, "Py.take {0} {1}")
    row("{0}[{1}:]", [sequence, INT], sequence, "Py.drop {0} {1}")
    row("{0}[{1}:{2}]", [sequence, INT, INT], sequence, "Py.slice {0} {1} {2}")
    row("{0}[::-1]", [sequence], sequence, "List.reverse {0}")
    row(
        "{0}[{1}:{2}:{3}]",
        [sequence, _END, _END, INT],
        sequence,
        "Py.sliceBy {0} {1} {2} {3}",
        {ValueError: "{3} ≠ 0"},
    )

for sequence in (list_of(COMPARABLE), vtuple_of(COMPARABLE)):
    row("{0} in {1}", [COMPARABLE, sequence], BOOL, "{0} ∈ {1}")
    row("{0}.count({1})", [sequence, COMPARABLE], INT, "Py.count {0} {1}")
    row("{0}.index({1})", [sequence, COMPARABLE], INT, "Py.index {0} {1}", _HAS_ITEM)

row("{0} in {1}", [INT, BYTES], BOOL, "{0} ∈ {1}", {ValueError: _IS_BYTE})
row("{0}.count({1})", [BYTES, INT], INT, "Py.count {0} {1}", {ValueError: "0 ≤ {1} ∧ {1} < 256"})

_ALL_BYTES = "∀ byte' ∈ {0}, 0 ≤ byte' ∧ byte' < 256"
for name, made in (("bytes", BYTES), ("bytearray", BYTEARRAY)):
    row(name + "()", [], made, "([] : List Int)")
    row(name + "({0})", [BYTES], made, "{0}")
    row(name + "({0})", [INT], made, "Py.times [(0 : Int)] {0}", {ValueError: "0 ≤ {0}"})
    row(name + "({0})", [_INTS], made, "{0}", {ValueError: _ALL_BYTES})

row("{0}.copy()", [BYTEARRAY], BYTEARRAY, "{0}")
mutator(
    "{0}[{1}] = {2}", [BYTEARRAY, INT, INT], "Py.set {0} {1} {2}", {ValueError: _IS_BYTE.format("{2}"), **_IN_BOUNDS}
)
mutator("{0}.append({1})", [BYTEARRAY, INT], "{0} ++ [{1}]", {ValueError: _IS_BYTE.format("{1}")})
mutator("{0}.insert({1}, {2})", [BYTEARRAY, INT, INT], "Py.insert {0} {1} {2}", {ValueError: _IS_BYTE.format("{2}")})
mutator("{0}.extend({1})", [BYTEARRAY, BYTES], "{0} ++ {1}")
mutator("{0}.extend({1})", [BYTEARRAY, _INTS], "{0} ++ {1}", {ValueError: _ALL_BYTES.format("{1}")})
mutator("{0} += {1}", [BYTEARRAY, BYTES], "{0} ++ {1}")
mutator("{0}[{1}:{2}] = {3}", [BYTEARRAY, _END, _END, BYTES], "Py.splice {0} {1} {2} {3}")
for sequence, item in ((_LIST, T), (BYTEARRAY, INT)):
    mutator("del {0}[{1}]", [sequence, INT], "Py.delete {0} {1}", _IN_BOUNDS)
    mutator("del {0}[{1}:{2}]", [sequence, _END, _END], "Py.splice {0} {1} {2} []")
    mutator("{0}.reverse()", [sequence], "List.reverse {0}")
    mutator("{0}.clear()", [sequence], "List.take 0 {0}")
    row("{0}.pop()", [sequence], item, "Py.get {0} (-1)", {IndexError: "{0} ≠ []"}, becomes="List.dropLast {0}")
    row("{0}.pop({1})", [sequence, INT], item, "Py.get {0} {1}", _IN_BOUNDS, becomes="Py.delete {0} {1}")

row("{0}.copy()", [_LIST], _LIST, "{0}")
mutator("{0}[{1}] = {2}", [_LIST, INT, T], "Py.set {0} {1} {2}", _IN_BOUNDS)
mutator("{0}[:] = {1}", [_LIST, _ITEMS], "{1}", drains=True)
mutator("{0}[{1}:{2}] = {3}", [_LIST, _END, _END, _ITEMS], "Py.splice {0} {1} {2} {3}", drains=True)
mutator(
    "{0}[{1}:{2}:{3}] = {4}",
    [_LIST, _END, _END, INT, _ITEMS],
    "if {3} = 1 then Py.splice {0} {1} {2} {4} else Py.scatter {0} {1} {2} {3} {4}",
    {ValueError: "{3} ≠ 0 ∧ ({3} = 1 ∨ Py.len (Py.indexes {0} {1} {2} {3}) = Py.len {4})"},
)
mutator("{0}.append({1})", [_LIST, T], "{0} ++ [{1}]")
mutator("{0}.extend({1})", [_LIST, _ITEMS], "{0} ++ {1}")
mutator("{0} += {1}", [_LIST, _ITEMS], "{0} ++ {1}")
mutator("{0} *= {1}", [_LIST, INT], "Py.times {0} {1}", repeats=True)
mutator("{0}.insert({1}, {2})", [_LIST, INT, T], "{2} :: {0}", literals={1: (0,)})
mutator("{0}.insert({1}, {2})", [_LIST, INT, T], "Py.insert {0} {1} {2}")
mutator("{0}.remove({1})", [list_of(COMPARABLE), COMPARABLE], "List.erase {0} {1}", _HAS_ITEM)
mutator("{0}.sort()", [list_of(ORDERED)], "Py.sorted {0}")
mutator(
    "{0}.sort(reverse={1})",
    [list_of(ORDERED), BOOL],
    "if {1:prop} then List.reverse (Py.sorted {0}) else Py.sorted {0}",
)
for side in ("left", "right"):
    _where = f"Py.bisect{side.title()} {{0}} {{1}}"
    row(f"bisect.bisect_{side}({{0}}, {{1}})", [list_of(ORDERED), ORDERED], INT, _where)
    row(f"bisect.bisect_{side}({{0}}, {{1}})", [vtuple_of(ORDERED), ORDERED], INT, _where)
    mutator(f"bisect.insort_{side}({{0}}, {{1}})", [list_of(ORDERED), ORDERED], f"Py.insert {{0}} ({_where}) {{1}}")

row("iter({0})", [STR], iterator_of(STR), "Py.chars {0}")
row("iter({0})", [set_of(KEY)], Type("iterator", (KEY,), UNORDERED), "{0}")
row("iter({0})", [dict_of(KEY, T)], iterator_of(KEY), "Py.keys {0}")
row("range({0}, {1})", [INT, INT], _INTS, "Py.range {0} {1}")
for steps in (POSITIVE, range(-POSITIVE.stop, 0)):
    row("range({0}, {1}, {2})", [INT, INT, INT], _INTS, "Py.rangeBy {0} {1} {2}", literals={2: steps})
row("len(range({0}, {1}, {2}))", [INT, INT, INT], INT, "Py.rangeLength {0} {1} {2}", {ValueError: "{2} ≠ 0"})
row("range({0}, {1}, {2})", [INT, INT, INT], _INTS, "Py.rangeBy {0} {1} {2}", {ValueError: "{2} ≠ 0"})
row("enumerate({0}, {1})", [_ITEMS, INT], iterator_of(tuple_of(INT, T)), "Py.enumerate {0} {1}")
row("zip({0}, {1})", [_ITEMS, iterator_of(U)], iterator_of(tuple_of(T, U)), "List.zip {0} {1}")
#: Python raises only when the shorter one runs out. `strictly` puts its ValueError back where that makes no difference.
STRICT_ZIP = row(
    "zip({0}, {1}, strict=True)",
    [_ITEMS, iterator_of(U)],
    iterator_of(tuple_of(T, U)),
    "List.zip {0} {1}",
    {NotModelled: "Py.len {0} = Py.len {1}"},
)
row("itertools.pairwise({0})", [_ITEMS], iterator_of(tuple_of(T, T)), "List.zip {0} (Py.drop {0} 1)", repeats=True)
row("itertools.accumulate({0})", [_INTS], _INTS, "Py.accumulate {0}", exact=True)
row("itertools.chain({0}, {1})", [_ITEMS, _ITEMS], _ITEMS, "{0} ++ {1}")
row("next(iter({0}), {1})", [_ITEMS, T], T, "List.headD {0} {1}")
row("reversed({0})", [_ITEMS], _ITEMS, "List.reverse {0}")
row("list({0})", [_ITEMS], _LIST, "{0}", drains=True)
row("tuple({0})", [_ITEMS], vtuple_of(T), "{0}", drains=True)

row("sum({0})", [_INTS], INT, "Py.sum {0}", drains=True, any_order=True)
row("sum({0}, {1})", [_INTS, INT], INT, "{1} + Py.sum {0}", drains=True, any_order=True)
row("math.prod({0})", [_INTS], INT, "Py.product {0}", drains=True, any_order=True)
row("sorted({0})", [iterator_of(ORDERED)], list_of(ORDERED), "Py.sorted {0}", drains=True, any_order=True)
row(
    "sorted({0}, reverse={1})",
    [iterator_of(ORDERED), BOOL],
    list_of(ORDERED),
    "if {1:prop} then List.reverse (Py.sorted {0}) else Py.sorted {0}",
    drains=True,
    any_order=True,
)
for name, lean in (("min", "Py.minimum"), ("max", "Py.maximum")):
    row(name + "({0}, {1})", [BOOL, BOOL], BOOL, lean + " [{0}, {1}] = true")
    row(name + "({0}, {1})", [INT, INT], INT, name + " {0} {1}")
    row(name + "({0}, {1})", [ORDERED, ORDERED], ORDERED, lean + " [{0}, {1}]")
    row(name + "({0})", [iterator_of(ORDERED)], ORDERED, lean + " {0}", _NOT_EMPTY, drains=True, any_order=True)
    row(
        name + "({0}, default={1})",
        [iterator_of(ORDERED), ORDERED],
        ORDERED,
        "if {0} = [] then {1} else " + lean + " {0}",
        drains=True,
        any_order=True,
    )
    row(
        name + "({0}, default={1})",
        [iterator_of(ORDERED), optional(ORDERED)],
        optional(ORDERED),
        "if {0} = [] then {1} else some (" + lean + " {0})",
        drains=True,
        any_order=True,
    )

#: With `key=`, each item comes paired with its key.
BY_KEY = {
    "sorted": "[item for _, item in sorted({0}, key=lambda pair: pair[0], reverse={1})]",
    "min": "min({0}, key=lambda pair: pair[0])[1]",
    "max": "max({0}, key=lambda pair: pair[0])[1]",
}
_PAIRS = iterator_of(tuple_of(ORDERED, T))
row(BY_KEY["sorted"], [_PAIRS, BOOL], _LIST, "Py.sortedBy {0} {1}", drains=True)
row(BY_KEY["min"], [_PAIRS], T, "Py.minimumBy {0}", _NOT_EMPTY, drains=True)
row(BY_KEY["max"], [_PAIRS], T, "Py.maximumBy {0}", _NOT_EMPTY, drains=True)

#: A comprehension with several `for` clauses.
FLATTEN = Primitive("(item for items in {0} for item in items)", (iterator_of(_ITEMS),), _ITEMS, "List.flatten {0}")
