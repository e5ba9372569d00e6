"""Calls of `re`, and of the methods of patterns and matches."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from types import BuiltinMethodType
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, NONE, STR, OptionalType
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.matching import unreachable
from pytest_code2lean.library.optionals import required
from pytest_code2lean.library.patterns import methods
from pytest_code2lean.library.patterns.values import PATTERN, MatchType, pattern_of
from pytest_code2lean.source import stand_ins
from pytest_code2lean.source.lowering import passed_functions
from pytest_code2lean.source.lowering.conditions import choose, is_none
from pytest_code2lean.source.lowering.constants import constant, integer, listed, static, tupled
from pytest_code2lean.source.lowering.context import Keywords
from pytest_code2lean.source.lowering.folding import settled
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.standard import as_list, stand_in

#: What each method of a pattern takes. The function of that name takes the pattern first, and the flags last.
_PARAMETERS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(("match", "fullmatch", "search", "findall", "finditer"), ("string",)),
    "split": ("string", "maxsplit"),
    **dict.fromkeys(("sub", "subn"), ("repl", "string", "count")),
    "compile": (),
}
_OPTIONAL = ("maxsplit", "count", "flags")
_FUNCTIONS: Mapping[str, Callable[..., Any]] = {name: vars(re)[name] for name in (*_PARAMETERS, "escape")}


def call(frame: Frame, node: ast.Call, function: object) -> ir.Expr | None:
    """None for any other function. Flags are read from the source, since they are no values of the model."""
    name = next((name for name, each in _FUNCTIONS.items() if each is function), None)
    if name is None:
        return _bound_method(frame, node, function)
    names = ("pattern",) if name == "escape" else ("pattern", *_PARAMETERS[name], "flags")
    given = _bound(name, names, node.args, {str(each.arg): each.value for each in node.keywords})
    flags = _flags(frame, given.pop("flags")) if "flags" in given else 0
    written = [passed_functions.argument(frame, each) if key == "repl" else each for key, each in given.items()]
    values = dict(zip(given, frame.operands(written), strict=True))
    if dead := unreachable([*values.values()]):
        return dead
    pattern = settled(frame, values["pattern"])
    if isinstance(pattern, ir.Const) and pattern.type == STR:
        pattern = constant(re.escape(pattern.value)) if name == "escape" else pattern_of(pattern.value, flags)
    elif pattern.type != PATTERN or name == "escape":
        what = f"`re.{name}` has a model only where the pattern is a constant `str`"
        raise Refusal(what, "write it out, or choose among constants that are compiled")
    elif flags:
        raise Refusal("Python rejects flags beside a pattern that is compiled")
    return pattern if name in ("compile", "escape") else _of_pattern(frame, name, {**values, "pattern": pattern})


def _bound_method(frame: Frame, node: ast.Call, function: object) -> ir.Expr | None:
    """As after `is_code = re.compile(…).fullmatch`."""
    if not (isinstance(function, BuiltinMethodType) and isinstance(function.__self__, re.Pattern)):
        return None
    values = frame.operands([*node.args, *(each.value for each in node.keywords)])
    keywords = {str(each.arg): value for each, value in zip(node.keywords, values[len(node.args) :], strict=True)}
    return method(frame, function.__name__, [constant(function.__self__), *values[: len(node.args)]], keywords)


def _bound(name: str, names: Sequence[str], args: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """In the order in which they are evaluated."""
    given = {**dict(zip(names, args, strict=False)), **keywords}
    if len(given) < len(args) + len(keywords) or not {*names} - {*_OPTIONAL} <= given.keys() <= {*names}:
        raise Refusal(f"`{name}` has a model only with these arguments: {', '.join(names)}")
    return given


def _flags(frame: Frame, node: ast.expr) -> int:
    found = static(frame, node)
    value = found.value if found else node.value if isinstance(node, ast.Constant) else None
    if type(value) in (int, re.RegexFlag):
        return int(value)  # type: ignore[arg-type]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return _flags(frame, node.left) | _flags(frame, node.right)
    raise Refusal(f"`{ast.unparse(node)}` has no model as flags", "write them here, as in `re.ASCII | re.IGNORECASE`")


def method(frame: Frame, name: str, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    """None for a method of anything else."""
    receiver, *rest = args
    if receiver.type != PATTERN and not isinstance(receiver.type, MatchType):
        return None
    if dead := unreachable([*args, *keywords.values()]):
        return dead
    if receiver.type == PATTERN and _PARAMETERS.get(name):
        given = _bound(name, _PARAMETERS[name], rest, keywords)
        return _of_pattern(frame, name, {"pattern": settled(frame, receiver), **given})
    if receiver.type != PATTERN and (found := _of_match(frame, name, receiver, rest, keywords)):
        return found
    raise Refusal(f"this call of `{receiver.type.written}.{name}` has no model")


def _of_pattern(frame: Frame, name: str, given: Mapping[str, ir.Expr]) -> ir.Expr:
    pattern, text, new = given["pattern"], given["string"], given.get("repl")
    count = given.get("count") or given.get("maxsplit") or methods.NO_LIMIT
    if isinstance(text.type, OptionalType):
        text = ir.Prim(required(TypeError), (text,), text.type.item)
    if text.type != STR or count.type != INT:
        raise Refusal(f"`{name}` of a pattern has no model for {text.type if count.type == INT else count.type}")
    if name in methods.FINDING:
        found = methods.find(name, pattern, text)
    elif name == "split":
        found = methods.split(pattern, text, count)
    elif new is None:
        found = methods.findall(pattern, text) if name == "findall" else methods.finditer(pattern, text)
    else:
        found = _substituted(frame, pattern, settled(frame, new), text, count)
    if name == "subn":
        found = tupled([found, apply(ops.LEN, as_list(methods.finditer(pattern, text, count)))])
    # Python evaluates each argument, in the order written, before it looks at any.
    evaluated = [*filter(matters, given.values())]
    return after(evaluated, found) if evaluated not in ([], [text]) or new else found


def _substituted(frame: Frame, pattern: ir.Expr, new: ir.Expr, text: ir.Expr, count: ir.Expr) -> ir.Expr:
    if new.type == STR:
        return methods.sub(pattern, new, text, count)
    if new.type == passed_functions.FUNCTION and not any(map(matters, (pattern, text, count))):
        start, matches = len(frame.out), as_list(methods.finditer(pattern, text, count))
        news = stand_in(frame, "sub", stand_ins.replacements, new, matches)
        if news.type == types.list_of(STR) and not frame.out[start:]:
            return methods.replaced(pattern, news, text, count)
    raise Refusal("`sub` has a model only with a text, or a function that gives one and changes nothing")


def _of_match(frame: Frame, name: str, match: ir.Expr, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr | None:
    if name in ("groups", "groupdict") and len(args) + len(keywords) <= 1 and keywords.keys() <= {"default"}:
        default = next(iter([*args, *keywords.values()]), constant(None))
        if name == "groups":
            return after([match, default], tupled([_or(frame, each, default) for each in methods.groups(match)]))
        pairs = [
            tupled([constant(key), _or(frame, each, default)]) for key, each in methods.named_groups(match).items()
        ]
        entries = listed(pairs) if pairs else widen(listed([]), types.list_of(types.tuple_of(STR, STR)))
        return after([match, default], apply(ops.DICT, entries))
    keys = [settled(frame, arg) for arg in args] or [integer(0)]
    if name == "group" and not keywords:
        found = [methods.group(match, key) for key in keys]
        return tupled(found) if found[1:] else found[0]
    if name in ("start", "end", "span") and len(keys) == 1 and not keywords:
        return methods.place(name, match, keys[0])
    return None


def _or(frame: Frame, group: ir.Expr, default: ir.Expr) -> ir.Expr:
    if group.type == STR or default.type == NONE:
        return group
    return choose(frame, is_none(group), lambda: default, lambda: frame.narrowed(group))
