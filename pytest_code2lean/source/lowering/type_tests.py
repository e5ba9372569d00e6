"""`type(x)`, where it is compared with a class or shown in a message."""

from __future__ import annotations

import ast
import copy

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, ExtendedIntType, OptionalType
from pytest_code2lean.library import apply, family, widen
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.int_or_false import IntOrFalseType
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.source.lowering.constants import constant, static
from pytest_code2lean.source.lowering.context import SAME_CLASS, Use
from pytest_code2lean.source.lowering.frame import Frame

#: Inside the model, a value of one of these types is never of a subclass.
_EXACT = (list, str, bytes, set, dict, int, bool, type(None))


def _asked_about(frame: Frame, node: ast.expr) -> ast.expr | None:
    match node:
        case ast.Call(ast.Name() as function, [value], []) if found := static(frame, function):
            return value if found.value is type else None
    return None


def type_test(frame: Frame, node: ast.Compare) -> ir.Expr | None:
    """`type(x) is list`, also with `==`, with `in` and a display of classes, and negated."""
    if len(node.ops) != 1 or not (value := _asked_about(frame, node.left)):
        return None
    match node.ops[0], node.comparators[0]:
        case ast.In() | ast.NotIn(), ast.Tuple(named) | ast.List(named) | ast.Set(named):
            pass
        case ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq(), only:
            named = [only]
        case _:
            return None
    classes = [found.value for each in named if (found := static(frame, each)) and type(found.value) is type]
    if len(classes) < len(named):
        raise Refusal("`type(…)` has a model only beside the name of a plain class", "use `isinstance`")
    wanted = isinstance(node.ops[0], ast.In | ast.Is | ast.Eq)
    return _is_exactly(frame, frame.expr(value), classes, wanted)


def _is_exactly(frame: Frame, value: ir.Expr, classes: list[type], wanted: bool) -> ir.Expr:
    type_ = value.type
    if type_ == types.NEVER:
        return widen(value, types.BOOL)
    if isinstance(type_, OptionalType):
        inner = _is_exactly(frame, ir.Prim(PRESENT, (value,), type_.item), classes, wanted)
        return ir.Cond(apply(ops.IS_NONE, value), constant((type(None) in classes) == wanted), inner, types.BOOL)
    if isinstance(type_, types.RecordType):
        frame.uses.append(Use(value, SAME_CLASS, frame.line))
        return after([value], constant((type_.cls in classes) == wanted))
    own = next(iter(family(type_).classes), None)
    if (
        own not in _EXACT
        or type_.is_view
        or type_.cls
        or isinstance(type_, ExtendedIntType | IntOrFalseType | types.UnionType)
    ):
        raise Refusal(f"the very class of a value of type `{type_}` has no model", "use `isinstance`")
    if any(cls not in (own, bool) and issubclass(cls, own) for cls in classes):
        raise Refusal(f"a value of type `{type_}` may be of a subclass, and the model cannot tell", "use `isinstance`")
    if own in classes and own not in (bool, type(None)):
        frame.premises.add(f"`type` is asked about no instance of a subclass of `{own.__name__}`")
    if type_ == INT and (int in classes) != (bool in classes):
        is_bool = apply(ops.IS_BOOL, value)
        return is_bool if (bool in classes) == wanted else apply(ops.NOT, is_bool)
    return after([value], constant((own in classes) == wanted))


def without_type_names(frame: Frame, node: ast.expr) -> ast.expr:
    """A message that nobody reads, with empty text wherever it only shows the class of a variable."""

    def is_class(part: ast.expr) -> bool:
        value = _asked_about(frame, part)
        return isinstance(value, ast.Name) and not matters(read := frame.expr(value)) and not read.type.cls

    def is_text(function: ast.expr) -> bool:
        return bool((found := static(frame, function)) and (found.value is str or found.value is repr))

    def shown(part: ast.expr, *, plainly: bool) -> ast.expr:
        """`plainly`: whatever the value is, it is made text with no format."""
        blank, changed = ast.copy_location(ast.Constant(""), part), copy.copy(part)
        match changed:
            case ast.Call() if plainly and is_class(changed):
                return blank
            case ast.Attribute(owner, "__name__") if is_class(owner):
                return blank
            case ast.Call(ast.Name() as function, [only], []) if is_text(function) and is_class(only):
                return blank
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "format"), args):
                changed.args = [shown(arg, plainly=":" not in text) for arg in args]
            case ast.BinOp(ast.Constant(str()), ast.Mod(), right):
                changed.right = shown(right, plainly=True)
            case ast.BinOp(left, ast.Add(), right):
                changed.left, changed.right = shown(left, plainly=False), shown(right, plainly=False)
            case ast.JoinedStr(values):
                changed.values = [shown(value, plainly=False) for value in values]
            case ast.FormattedValue(value, _, None):
                changed.value = shown(value, plainly=True)
            case ast.Tuple(items) if plainly:
                changed.elts = [shown(item, plainly=True) for item in items]
            case _:
                return part
        return changed

    asks = any(isinstance(part, ast.Name) and part.id == "type" for part in ast.walk(node))
    return shown(node, plainly=True) if asks else node
