"""Operations on values of any type: equality, order, truth and None."""

from pytest_code2lean.ir.types import (
    BOOL,
    BYTES,
    INT,
    NONE,
    STR,
    dict_of,
    list_of,
    optional,
    set_of,
    unbound,
    vtuple_of,
)
from pytest_code2lean.library.table import COMPARABLE, KEY, ORDERED, NotModelled, Primitive, T, row

row("not {0}", [BOOL], BOOL, "¬{0:prop}")
row("{0} is None", [optional(T)], BOOL, "{0} = none")

row("{0} == {1}", [BOOL, BOOL], BOOL, "{0:prop} ↔ {1:prop}")
row("{0} != {1}", [BOOL, BOOL], BOOL, "¬({0:prop} ↔ {1:prop})")
row("{0} == {1}", [COMPARABLE, COMPARABLE], BOOL, "{0} = {1}")
row("{0} != {1}", [COMPARABLE, COMPARABLE], BOOL, "{0} ≠ {1}")
for viewed in (BYTES, set_of(KEY)):
    row("{0} == {1}", [viewed, viewed], BOOL, "{0} = {1}")
    row("{0} != {1}", [viewed, viewed], BOOL, "{0} ≠ {1}")
row("{0} == {1}", [dict_of(KEY, COMPARABLE)] * 2, BOOL, "List.Perm {0} {1}")
row("{0} != {1}", [dict_of(KEY, COMPARABLE)] * 2, BOOL, "¬List.Perm {0} {1}")

for python, lean in {"<": "<", "<=": "≤", ">": ">", ">=": "≥"}.items():
    row(f"{{0}} {python} {{1}}", [INT, INT], BOOL, f"{{0}} {lean} {{1}}")
row("{0} < {1}", [ORDERED, ORDERED], BOOL, "Py.less {0} {1} = true")
row("{0} > {1}", [ORDERED, ORDERED], BOOL, "Py.less {1} {0} = true")
row("{0} <= {1}", [ORDERED, ORDERED], BOOL, "Py.less {1} {0} = false")
row("{0} >= {1}", [ORDERED, ORDERED], BOOL, "Py.less {0} {1} = false")

row("isinstance({0}, bool)", [INT], BOOL, "False", tells_bools=True)
row("bool({0})", [BOOL], BOOL, "{0:prop}")
row("bool({0})", [INT], BOOL, "{0} ≠ 0")
row("bool({0})", [NONE], BOOL, "False")
for container in (STR, BYTES, list_of(T), vtuple_of(T), set_of(KEY), dict_of(KEY, T)):
    row("bool({0})", [container], BOOL, "{0} ≠ []")
    row("len({0})", [container], INT, "Py.len {0}")

# These have no spelling in Python: each stands for its argument.
PRESENT = Primitive("{0}", (optional(T),), T, "Option.getD {0} default")
BOUND = Primitive("{0}", (unbound(T),), T, PRESENT.lean, ((UnboundLocalError, "{0} ≠ none"),))
#: In a comprehension or a lambda, the exception is NameError or UnboundLocalError, by the version of Python.
BOUND_OUTSIDE = Primitive("{0}", (unbound(T),), T, PRESENT.lean, ((NotModelled, "{0} ≠ none"),))
#: Marks a mutable object that outlives the call: a module's constant, or a default argument.
SHARED = Primitive("{0}", (T,), T, "{0}")


def required(error: type[BaseException]) -> Primitive:
    """An optional value, where Python raises `error` on None."""
    return Primitive("{0}", (optional(T),), T, PRESENT.lean, ((error, "{0} ≠ none"),))
