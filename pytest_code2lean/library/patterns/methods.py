"""What patterns and matches do. A result's type depends on the pattern's groups, so each row is made when it is met."""

from __future__ import annotations

import functools
import re
import warnings
from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation, declare
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import INT, STR, Type, iterator_of, list_of, optional, tuple_of
from pytest_code2lean.library.fitting import after, widen
from pytest_code2lean.library.matching import apply, iterate
from pytest_code2lean.library.patterns.values import MatchType, Regex
from pytest_code2lean.library.table import Guards, unlisted

_FINDERS = {"match": "prefixmatch", "fullmatch": "fullmatch", "search": "search"}
FINDING = {name: declare(f"pattern {name}", f"{{0}}.{name}({{1}})") for name in _FINDERS}
_FINDITER = declare("pattern finditer", "{0}.finditer({1})")
_FIRST_MATCHES = declare("first matches", "list({0}.finditer({1}))[:max({2}, 0) if {2} else None]")
_FINDALL = declare("pattern findall", "{0}.findall({1})")
_SPLIT = declare("pattern split", "{0}.split({1}, {2})")
_GAPS = declare("gaps", "{0}.split({1}, {2})[::{0}.groups + 1]")
_SUB = declare("pattern sub", "{0}.sub({1}, {2}, {3})")
_WOVEN = "[item for pair in zip({0}, [*{1}, []]) for part in pair for item in part]"
_WEAVE, _WEAVE_TEXT = declare("weave", _WOVEN), declare("weave text", f"''.join({_WOVEN})")
_GROUP, _GROUP_TEXT = declare("match group", "{0}[{1}]"), declare("match group or nothing", "({0}[{1}] or '')")
_ENDS = {"start": declare("match start", "{0}.start({1})"), "end": declare("match end", "{0}.end({1})")}
_IS_A_SIZE = "-9223372036854775808 ≤ {0} ∧ {0} < 9223372036854775808"
NO_LIMIT = ir.Const(0, INT)


def _call(op: Operation, args: Sequence[ir.Expr], result: Type, lean: str, raises: Guards | None = None) -> ir.Prim:
    return ir.Prim(unlisted(op, [arg.type for arg in args], result, lean, raises), tuple(args), result)


def _matching(op: Operation, args: Sequence[ir.Expr], result: Type, lean: str, raises: Guards | None = None) -> ir.Prim:
    """The first argument is a pattern. If there are over two, the last is a count."""
    regex, guards = _known(args[0]), dict(raises or {})
    if args[2:] and not (isinstance(args[-1], ir.Const) and abs(args[-1].value) < 2**63):
        guards = {OverflowError: _IS_A_SIZE.format(f"{{{len(args) - 1}}}"), **guards}
    row = unlisted(op, [arg.type for arg in args], result, lean, guards, unicode=not regex or regex.uses_unicode)
    return ir.Prim(row, tuple(args), result)


def _known(pattern: ir.Expr) -> Regex | None:
    return pattern.value if isinstance(pattern, ir.Const) else None


def _match_type(pattern: ir.Expr) -> MatchType:
    return regex.match_type if (regex := _known(pattern)) else MatchType()


def _all_groups(type_: Type) -> list[int]:
    assert isinstance(type_, MatchType)
    if not type_.certain:
        raise Refusal("the groups of a pattern that is chosen as the code runs have no model", "name the pattern here")
    return list(range(1, len(type_.certain)))


def find(name: str, pattern: ir.Expr, text: ir.Expr) -> ir.Expr:
    result = optional(_match_type(pattern))
    return _matching(FINDING[name], [pattern, text], result, f"Py.Re.{_FINDERS[name]} {{0}} {{1}}")


def finditer(pattern: ir.Expr, text: ir.Expr, count: ir.Expr = NO_LIMIT) -> ir.Expr:
    result = iterator_of(_match_type(pattern))
    if count == NO_LIMIT:
        return _matching(_FINDITER, [pattern, text], result, "Py.Re.finditer {0} {1} 0")
    return _matching(_FIRST_MATCHES, [pattern, text, count], result, "Py.Re.finditer {0} {1} {2}")


def _each(match: ir.Var, matches: ir.Expr, element: ir.Expr) -> ir.Expr:
    return apply(ops.LIST, ir.Map(match, matches, None, element, iterator_of(element.type)))


def _one_match(pattern: ir.Expr) -> ir.Var:
    return ir.Var("match'", _match_type(pattern))


def findall(pattern: ir.Expr, text: ir.Expr) -> ir.Expr:
    match = _one_match(pattern)
    if not (found := [_text_of(match, number) for number in _all_groups(match.type)]):
        return _matching(_FINDALL, [pattern, text], list_of(STR), "Py.Re.findall {0} {1}")
    return _each(match, finditer(pattern, text), _tupled(found) if found[1:] else found[0])


def _gaps(op: Operation, pattern: ir.Expr, text: ir.Expr, count: ir.Expr) -> ir.Expr:
    return _matching(op, [pattern, text, count], list_of(STR), "Py.Re.split {0} {1} {2}")


def split(pattern: ir.Expr, text: ir.Expr, count: ir.Expr) -> ir.Expr:
    match = _one_match(pattern)
    if not (found := [_group(match, number) for number in _all_groups(match.type)]):
        return _gaps(_SPLIT, pattern, text, count)
    item = STR if all(each.type == STR for each in found) else optional(STR)
    gap, result = ir.Var("gap'", STR), list_of(item)
    gaps = _each(gap, iterate(_gaps(_GAPS, pattern, text, count)), ir.Display((widen(gap, item),), result))
    groups = _each(match, finditer(pattern, text, count), ir.Display(tuple(widen(g, item) for g in found), result))
    return _call(_WEAVE, [gaps, groups], result, "Py.Re.weave {0} {1}")


def replaced(pattern: ir.Expr, news: ir.Expr, text: ir.Expr, count: ir.Expr) -> ir.Expr:
    """`news` is a list with a text for each match."""
    return _call(_WEAVE_TEXT, [_gaps(_GAPS, pattern, text, count), news], STR, "Py.Re.weave {0} {1}")


def sub(pattern: ir.Expr, new: ir.Expr, text: ir.Expr, count: ir.Expr) -> ir.Expr:
    """A backslash in `new` is outside the model, unless both it and the pattern are constants."""
    lean, regex = "Py.Re.sub {0} {1} {2} {3}", _known(pattern)
    if isinstance(new, ir.Const) and "\\" not in new.value:
        return _matching(_SUB, [pattern, new, text, count], STR, lean)
    if not (regex and isinstance(new, ir.Const)):
        return _matching(_SUB, [pattern, new, text, count], STR, lean, {NotModelled: "(92 : Int) ∉ {1}"})
    match = _one_match(pattern)
    parts = [ir.Const(p, STR) if isinstance(p, str) else _text_of(match, p) for p in _template(regex, new.value)]
    whole = functools.reduce(functools.partial(apply, ops.ADD), parts or [ir.Const("", STR)])
    return replaced(pattern, _each(match, finditer(pattern, text, count), whole), text, count)


def _template(regex: Regex, written: str) -> list[str | int]:
    """Its texts and group numbers. Python expands it, for a match whose groups are characters that it lacks."""
    marks = "".join(
        [c for c in map(chr, range(0xF0000, 0xF0000 + regex.groups + len(written) + 1)) if c not in written]
    )
    names = {number: f"?P<{name}>" for name, number in regex.groupindex.items()}
    groups = "".join(f"({names.get(number, '')}.)" for number in range(1, regex.groups + 1))
    try:
        with warnings.catch_warnings(action="ignore"):
            expanded = re.sub(f"^.(?={groups})", written, marks).removesuffix(marks[1:])
    except (re.error, IndexError) as error:
        raise Refusal(f"Python rejects the replacement {written!r}: {error}") from None
    return [marks.index(part) if part in marks else part for part in re.split(f"([{marks}])", expanded) if part]


def _number(match: ir.Expr, key: ir.Expr) -> int:
    assert isinstance(match.type, MatchType)
    if not (isinstance(key, ir.Const) and key.type in (INT, STR)):
        raise Refusal(
            "a group that is chosen as the code runs has no model", "write its number or name, or use `groups`"
        )
    number = dict(match.type.names).get(key.value, key.value)
    if number != 0 and number not in _all_groups(match.type):
        raise Refusal(f"the pattern has no group {key.value!r}, so Python raises IndexError")
    return int(number)


def _group(match: ir.Expr, number: int) -> ir.Expr:
    assert isinstance(match.type, MatchType)
    if number == 0 or match.type.certain[number]:
        return _call(_GROUP, [match, ir.Const(number, INT)], STR, "Py.Re.group {0} {1:nat}")
    return _call(_GROUP, [match, ir.Const(number, INT)], optional(STR), "Py.Re.groupIfAny {0} {1:nat}")


def _text_of(match: ir.Expr, number: int) -> ir.Expr:
    return _call(_GROUP_TEXT, [match, ir.Const(number, INT)], STR, "Py.Re.group {0} {1:nat}")


def group(match: ir.Expr, key: ir.Expr) -> ir.Expr:
    return _group(match, _number(match, key))


def groups(match: ir.Expr) -> list[ir.Expr]:
    return [_group(match, number) for number in _all_groups(match.type)]


def named_groups(match: ir.Expr) -> dict[str, ir.Expr]:
    assert isinstance(match.type, MatchType)
    found = groups(match)
    return {name: found[number - 1] for name, number in match.type.names}


def place(name: str, match: ir.Expr, key: ir.Expr) -> ir.Expr:
    """`start`, `end` or `span`."""
    if name == "span":
        return after([match], _tupled([place(each, match, key) for each in _ENDS]))
    lean = f"Py.Re.{'start' if name == 'start' else 'stop'} {{0}} {{1:nat}}"
    return _call(_ENDS[name], [match, ir.Const(_number(match, key), INT)], INT, lean)


def _tupled(items: Sequence[ir.Expr]) -> ir.Expr:
    return ir.Display(tuple(items), tuple_of(*(item.type for item in items)))
