"""What each operation shows of its arguments to someone who watches branches and indexes."""

from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library.sequences import FLATTEN


@dataclass(frozen=True)
class Reveals:
    #: Completes "the operation …".
    what: str = ""
    #: The arguments whose values it shows, and those whose lengths it does.
    values: tuple[int, ...] = ()
    lengths: tuple[int, ...] = ()
    #: A Lean template for the steps that it counts as.
    steps: str = "0"
    #: The lengths of its arguments, and the values that it shows, settle the length of its result.
    sized: bool = True


NOTHING = Reveals()
SEQUENCES = ("str", "bytes", "list", "vtuple", "iterator")
_NUMBERS = ("int", "bool")

_ON_ANYTHING = ("{0}", "not {0}", "{0} is None", "bool({0})", "len({0})", "isinstance({0}, bool)")
_ON_NUMBERS = (
    *(f"{{0}} {sign} {{1}}" for sign in ("+", "-", "*", "//", "%", "&", "|", "^", "==", "!=", "<", "<=", ">", ">=")),
    *("-{0}", "+{0}", "~{0}", "int({0})", "divmod({0}, {1})", "chr({0})"),
)
#: By the amount, or the exponent.
_SCALING = ("{0} << {1}", "{0} >> {1}", "{0} ** {1}", "pow({0}, {1})", "pow({0}, {1}, {2})")
#: Each takes a position second.
_INDEXING = ("{0}[{1}]", "{0}[{1}] = {2}")
#: So do these, which also move the items after it.
_SHIFTING = ("del {0}[{1}]", "{0}.pop({1})", "{0}.insert({1}, {2})")
#: These go through sequences without looking at the items. Their other arguments are positions and counts.
_COPYING = (
    *("{0} + {1}", "{0} += {1}", "{0} * {1}", "{0} *= {1}", "{0}.extend({1})", "{0}.copy()", "{0}.reverse()"),
    *("{0}[:]", "{0}[:{1}]", "{0}[{1}:]", "{0}[{1}:{2}]", "{0}[::-1]", "{0}[{1}:{2}:{3}]", "{0}.pop()", "{0}.clear()"),
    *("{0}[:] = {1}", "{0}[{1}:{2}] = {3}", "del {0}[{1}:{2}]", "list({0})", "tuple({0})", "bytes({0})"),
    *("bytearray({0})", "iter({0})", "reversed({0})", "enumerate({0}, {1})", "zip({0}, {1})", "sum({0})", "ord({0})"),
    *("zip({0}, {1}, strict=True)", "itertools.chain({0}, {1})", "itertools.pairwise({0})"),
    "int.from_bytes({0}, {1}, signed={2})",
)
_DIGESTS = ("hmac.compare_digest({0}, {1})", "secrets.compare_digest({0}, {1})")


def reveals(call: ir.Prim) -> Reveals | None:
    """None if the operation has no entry."""
    python, given = call.op.python, [arg.type for arg in call.args]
    sequences = tuple(at for at, type_ in enumerate(given) if type_.kind in SEQUENCES)
    if python in _ON_ANYTHING or not given:
        return NOTHING
    if all(type_.kind in _NUMBERS for type_ in given):
        if python in _ON_NUMBERS:
            return NOTHING
        if python in _SCALING:
            return Reveals("takes longer for a larger exponent or shift", values=(1,))
        if python.startswith(("min(", "max(", "abs(")):
            return Reveals("branches on its arguments", values=tuple(range(len(given))))
        if python.startswith(("range(", "len(range(", "bytes(", "bytearray(")):
            return Reveals("takes a count", values=tuple(range(len(given))))
    if python == "{0}.to_bytes({1}, {2}, signed={3})":
        return Reveals("takes a length", values=(1,))
    if python in _DIGESTS:
        return Reveals("shows the lengths", lengths=(0, 1), steps="Py.len {1}")
    # Tuples are left out: Python compares their items even if their lengths differ.
    if python in ("{0} == {1}", "{0} != {1}") and all(_is_flat(each) and each.kind != "vtuple" for each in given):
        return Reveals("stops at the first difference", lengths=(0, 1), steps="Cost.compared {0} {1}")
    if python == "{0} in {1}" and given[0].kind in _NUMBERS and _is_flat(given[1]):
        return Reveals("stops at the first match", lengths=(1,), steps="Cost.searched {0} {1}")
    if not sequences or any(type_.kind in ("set", "dict") for type_ in given):
        return None
    if python in _INDEXING:
        return Reveals("uses an index", values=(1,), steps="1")
    if python in _SHIFTING:
        return Reveals("uses an index and a length", values=(1,), lengths=(0,), steps="1")
    if python == "{0}.append({1})":
        return NOTHING
    if python == "sum({0}, {1})":
        return Reveals("shows a length", lengths=(0,))
    if python == FLATTEN.python:
        return Reveals("shows a length", lengths=(0,), sized=False)
    if python in _COPYING:
        others = tuple(at for at in range(len(given)) if at not in sequences)
        return Reveals("shows lengths and positions", values=others, lengths=sequences)
    return None


def is_next_item(call: ir.Prim) -> bool:
    """A `for` loop or a pattern fetches an item. Python has no index there, and made the sequence once, before."""
    fetches = call.op.python == "{0}[{1}]" and not call.op.raises and call.args[0].type.kind in SEQUENCES
    return fetches and not effects.may_fail(call.args[0])


def _is_flat(type_: Type) -> bool:
    return type_.kind in SEQUENCES and all(item.kind in _NUMBERS for item in type_.args)
