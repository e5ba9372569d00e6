"""Sets and dicts."""

from pytest_code2lean.primitives.table import KEY, UNORDERED, UNORDERED_LIST, T, mutator, row
from pytest_code2lean.source.types import BOOL, INT, Type, dict_of, iterator_of, set_of, tuple_of

_SET, _DICT = set_of(KEY), dict_of(KEY, T)
_HAS_KEY: dict[type[BaseException], str] = {KeyError: "Py.lookup {0} {1} ≠ none"}

row("set({0})", [iterator_of(KEY)], _SET, "Py.setOf {0}", drains=True, any_order=True)
row("{0} in {1}", [KEY, _SET], BOOL, "{0} ∈ {1}")
mutator("{0}.add({1})", [_SET, KEY], "Py.setAdd {0} {1}")
row("list({0})", [Type("iterator", (T,), UNORDERED)], Type("iterator", (T,), UNORDERED_LIST), "{0}")
row("len({0})", [Type("iterator", (T,), UNORDERED_LIST)], INT, "Py.len {0}")

row("dict({0})", [_DICT], _DICT, "{0}")
row("dict({0})", [iterator_of(tuple_of(KEY, T))], _DICT, "Py.dictOf {0}", drains=True)
row("{0} in {1}", [KEY, _DICT], BOOL, "Py.lookup {1} {0} ≠ none")
row("{0}[{1}]", [_DICT, KEY], T, "Option.getD (Py.lookup {0} {1}) default", _HAS_KEY)
row("{0}.get({1}, {2})", [_DICT, KEY, T], T, "Option.getD (Py.lookup {0} {1}) {2}")
row("{0}.keys()", [_DICT], iterator_of(KEY), "Py.keys {0}")
row("{0}.values()", [_DICT], iterator_of(T), "Py.values {0}")
row("{0}.items()", [_DICT], iterator_of(tuple_of(KEY, T)), "{0}")
mutator("{0}[{1}] = {2}", [_DICT, KEY, T], "Py.store {0} {1} {2}")
