"""Sets and dicts."""

from pytest_code2lean.ir.types import BOOL, INT, Type, counter_of, dict_of, iterator_of, optional, set_of, tuple_of
from pytest_code2lean.library.table import KEY, UNORDERED, UNORDERED_LIST, Guards, T, mutator, row

_SET, _DICT, _KEYS, _PAIRS = set_of(KEY), dict_of(KEY, T), iterator_of(KEY), iterator_of(tuple_of(KEY, T))
_HAS_KEY: Guards = {KeyError: "Py.lookup {0} {1} ≠ none"}
_VALUE, _VALUE_OR = "Option.getD (Py.lookup {0} {1}) default", "Option.getD (Py.lookup {0} {1}) {2}"
_SUBSET, _SUPERSET = "∀ member' ∈ {0}, member' ∈ {1}", "∀ member' ∈ {1}, member' ∈ {0}"

row("set({0})", [_KEYS], _SET, "Py.setOf {0}", drains=True, any_order=True)
row("frozenset({0})", [_KEYS], Type("set", (KEY,), "frozenset"), "Py.setOf {0}", drains=True, any_order=True)
row("{0}.copy()", [_SET], _SET, "{0}")
row("{0} in {1}", [KEY, _SET], BOOL, "{0} ∈ {1}")
for sign, method, in_place, lean in (
    ("|", "union", "update", "Py.union {0} {1}"),
    ("&", "intersection", "intersection_update", "Py.common {0} {1}"),
    ("-", "difference", "difference_update", "Py.without {0} {1}"),
    ("^", "symmetric_difference", "symmetric_difference_update", "Py.union (Py.without {0} {1}) (Py.without {1} {0})"),
):
    row(f"{{0}} {sign} {{1}}", [_SET, _SET], _SET, lean)
    row(f"{{0}}.{method}({{1}})", [_SET, _KEYS], _SET, lean, any_order=True)
    mutator(f"{{0}} {sign}= {{1}}", [_SET, _SET], lean)
    mutator(f"{{0}}.{in_place}({{1}})", [_SET, _KEYS], lean, any_order=True)
for sign, method, lean in (("<", "issubset", _SUBSET), (">", "issuperset", _SUPERSET)):
    row(f"{{0}} {sign}= {{1}}", [_SET, _SET], BOOL, lean)
    row(f"{{0}} {sign} {{1}}", [_SET, _SET], BOOL, f"({lean}) ∧ {{0}} ≠ {{1}}")
    row(f"{{0}}.{method}({{1}})", [_SET, _KEYS], BOOL, lean, any_order=True)
row("{0}.isdisjoint({1})", [_SET, _KEYS], BOOL, "∀ member' ∈ {0}, member' ∉ {1}", any_order=True)
mutator("{0}.add({1})", [_SET, KEY], "Py.setAdd {0} {1}")
mutator("{0}.discard({1})", [_SET, KEY], "Py.without {0} [{1}]")
mutator("{0}.remove({1})", [_SET, KEY], "Py.without {0} [{1}]", {KeyError: "{1} ∈ {0}"})
mutator("{0}.clear()", [_SET], "List.take 0 {0}")
row("list({0})", [Type("iterator", (T,), UNORDERED)], Type("iterator", (T,), UNORDERED_LIST), "{0}")
row("len({0})", [Type("iterator", (T,), UNORDERED_LIST)], INT, "Py.len {0}")

row("dict({0})", [_DICT], _DICT, "{0}")
row("dict({0})", [_PAIRS], _DICT, "Py.dictOf {0}", drains=True)
row("dict.fromkeys({0})", [_KEYS], dict_of(KEY, Type("none")), "Py.dictOf (List.map (·, ()) {0})", drains=True)
row("dict.fromkeys({0}, {1})", [_KEYS, T], _DICT, "Py.dictOf (List.map (·, {1}) {0})", drains=True, repeats=True)
row("collections.Counter({0})", [_KEYS], counter_of(KEY), "Py.counter {0}", drains=True)
row("{0}.copy()", [_DICT], _DICT, "{0}")
row("{0} | {1}", [_DICT, _DICT], _DICT, "Py.update {0} {1}")
row("{0} in {1}", [KEY, _DICT], BOOL, "Py.lookup {1} {0} ≠ none")
row("{0}[{1}]", [counter_of(KEY), KEY], INT, "Option.getD (Py.lookup {0} {1}) 0")
row("{0}[{1}]", [_DICT, KEY], T, _VALUE, _HAS_KEY)
row("{0}.get({1})", [dict_of(KEY, optional(T)), KEY], optional(T), "Option.join (Py.lookup {0} {1})", exact=True)
row("{0}.get({1})", [_DICT, KEY], optional(T), "Py.lookup {0} {1}")
row("{0}.get({1}, {2})", [_DICT, KEY, T], T, _VALUE_OR)
row("{0}.keys()", [_DICT], _KEYS, "Py.keys {0}")
row("{0}.values()", [_DICT], iterator_of(T), "Py.values {0}")
row("{0}.items()", [_DICT], _PAIRS, "{0}")
row("{0}.pop({1})", [_DICT, KEY], T, _VALUE, _HAS_KEY, becomes="Py.remove {0} {1}")
row("{0}.pop({1}, {2})", [_DICT, KEY, T], T, _VALUE_OR, becomes="Py.remove {0} {1}")
row("{0}.setdefault({1}, {2})", [_DICT, KEY, T], T, _VALUE_OR, becomes=f"Py.store {{0}} {{1}} ({_VALUE_OR})")
mutator("{0}[{1}] = {2}", [_DICT, KEY, T], "Py.store {0} {1} {2}")
mutator("del {0}[{1}]", [_DICT, KEY], "Py.remove {0} {1}", _HAS_KEY)
mutator("{0}.update({1})", [_DICT, _DICT], "Py.update {0} {1}")
mutator("{0} |= {1}", [_DICT, _DICT], "Py.update {0} {1}")
mutator("{0}.clear()", [_DICT], "List.take 0 {0}")
