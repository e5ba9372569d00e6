"""Comprehensions and generator expressions, and the builtins that act like them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import IteratorType, ListType, UnorderedType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.iterables import FLATTEN
from pytest_code2lean.library.matching import iterate, strictly
from pytest_code2lean.passes.commuting import ends_alike
from pytest_code2lean.source.lowering import eagerness, special_methods
from pytest_code2lean.source.lowering.comprehension_loops import NeedsLoop, collected, or_as_loops, searched
from pytest_code2lean.source.lowering.conditions import TRUE, negation, test, truth
from pytest_code2lean.source.lowering.constants import tupled
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Frame, lower_expression, stored


@contextmanager
def binding(frame: Frame, names: Mapping[str, ir.Expr], *, own_scope: bool = True) -> Iterator[None]:
    """Lower an expression that is evaluated for each item, and so may not need statements."""
    if any(isinstance(value.type, IteratorType) for value in names.values()):
        # It could be read twice, and Python would find it empty the second time.
        raise Refusal("an iterator has a model only where it is used at once", "wrap it in `list(…)`")
    with frame.inside(names, own_scope=own_scope), frame.branch(frame.scope) as inside:
        yield
    if inside.block:
        raise NeedsLoop("changing or assigning something for each item has no model here", "write a `for` loop")


def item_of(frame: Frame, iterable: ir.Expr, name: str = "item") -> tuple[ir.Var, ir.Expr]:
    """A new variable, and the iterator that it goes through."""
    source = eagerness.unfailing(frame, iterate(special_methods.iterable(frame, iterable)))
    return ir.Var(f"{name}'{frame.count('bound')}", source.type.item), source


def mapped(frame: Frame, var: ir.Var, source: ir.Expr, condition: ir.Expr | None, element: ir.Expr) -> ir.Map:
    unordered = isinstance(source.type, UnorderedType) or type(element.type) is UnorderedType
    each = [part for part in (condition, element) if part]
    if isinstance(source.type, UnorderedType) and not ends_alike(each, frame.program.reached):
        raise Refusal("what this raises could depend on the order of a set", "go through `sorted(…)`")
    type_ = (UnorderedType if unordered else IteratorType)((element.type,))
    return ir.Map(var, source, None if condition == TRUE else condition, element, type_)


def _bind(target: ast.expr, value: ir.Expr) -> dict[str, ir.Expr]:
    match target:
        case ast.Name(name):
            return {name: value}
        case ast.Tuple(parts) | ast.List(parts) if value.type == types.NEVER:
            return {name: item for part in parts for name, item in _bind(part, value).items()}
        case ast.Tuple(parts) | ast.List(parts) if value.type.is_tuple and len(parts) == len(value.type.args):
            return {name: item for k, part in enumerate(parts) for name, item in _bind(part, field(value, k)).items()}
    raise NeedsLoop(f"unpacking {value.type} into `{ast.unparse(target)}` has no model here", "index it, or use a loop")


def _clause(
    frame: Frame, clause: ast.comprehension, inner: Callable[[], ir.Expr]
) -> tuple[ir.Var, ir.Expr, ir.Expr, ir.Expr]:
    """The variable, source and condition of one `for` clause, and what `inner` gives under them."""
    if clause.is_async:
        raise Refusal("`async for` has no model")
    name = clause.target.id if isinstance(clause.target, ast.Name) else "item"
    var, source = item_of(frame, frame.expr(clause.iter), name)
    with binding(frame, _bind(clause.target, var)):
        condition: ir.Expr = TRUE
        if clause.ifs:
            condition = test(frame, ast.copy_location(ast.BoolOp(ast.And(), clause.ifs), clause.ifs[0]))
        frame.reached = frame.scope.given(condition, True)
        value = inner()
    return var, source, condition, value


def generator(frame: Frame, clauses: Sequence[ast.comprehension], element: Callable[[], ir.Expr]) -> ir.Expr:
    first, *rest = clauses
    if not rest:
        return mapped(frame, *_clause(frame, first, lambda: stored(element())))
    _check_order(clauses)
    return flattened(mapped(frame, *_clause(frame, first, lambda: generator(frame, rest, element))))


def flattened(nested: ir.Map) -> ir.Expr:
    return ir.Prim(FLATTEN, (nested,), type(nested.type)(nested.type.item.args))


def _check_order(clauses: Sequence[ast.comprehension]) -> None:
    """A name that a later clause binds is the comprehension's own in the earlier ones too."""
    seen: set[str] = set()
    for position, clause in enumerate(clauses):
        own = {node.id for node in ast.walk(clause.target) if isinstance(node, ast.Name)}
        if (own - {"_"}) & seen:
            raise Refusal("a comprehension binds a name that an earlier clause of it uses", "rename the variable")
        used = [*clause.ifs, clause.target, *([clause.iter] if position else [])]
        seen |= {node.id for part in used for node in ast.walk(part) if isinstance(node, ast.Name)}


def quantifier(frame: Frame, universal: bool, node: ast.expr) -> ir.Expr:
    """`all(node)` or `any(node)`."""
    if isinstance(node, ast.GeneratorExp):
        _check_order(node.generators)
        asked = frame, universal, node.generators, node.elt
        return or_as_loops(frame, lambda: _quantified(*asked), lambda: searched(*asked))
    items = frame.expr(node)
    # Python makes all of a list before it looks at the first item, which only its cost shows.
    built = isinstance(items.type, ListType) and is_for_cost()
    if isinstance(items, ir.Map) and items.test is None and not (built or effects.may_fail(items.element)):
        return _quantify(frame, universal, items.var, items.source, truth(frame, items.element))
    var, source = item_of(frame, items)
    return _quantify(frame, universal, var, source, truth(frame, var))


def _quantified(frame: Frame, universal: bool, clauses: Sequence[ast.comprehension], element: ast.expr) -> ir.Expr:
    if not clauses:
        return test(frame, element)
    var, source, condition, holds = _clause(
        frame, clauses[0], lambda: _quantified(frame, universal, clauses[1:], element)
    )
    if condition != TRUE:
        holds = ir.Logic(not universal, negation(condition) if universal else condition, holds)
    return _quantify(frame, universal, var, source, holds)


def _quantify(frame: Frame, universal: bool, var: ir.Var, source: ir.Expr, holds: ir.Expr) -> ir.Expr:
    if not (isinstance(source.type, UnorderedType) and effects.may_fail(holds)):
        return ir.Quantify(universal, var, source, holds)
    # Python may come to any item first, so the model covers only a set in which none raises.
    every = ir.Map(var, source, None, eagerness.outside(holds), types.list_of(holds.type))
    if eagerness.has_calls(holds):
        each, answers = item_of(frame, eagerness.at_once(frame, every, []))
        return ir.Quantify(universal, each, answers, each)
    return after([every], ir.Quantify(universal, var, source, every.element))


def _whole(frame: Frame, clauses: Sequence[ast.comprehension], element: Callable[[], ir.Expr]) -> ir.Expr:
    """The items, for a reader that takes them all before anything else happens."""
    return or_as_loops(
        frame, lambda: generator(frame, clauses, element), lambda: iterate(collected(frame, clauses, element))
    )


@lower_expression.register
def _generator(node: ast.GeneratorExp, frame: Frame) -> ir.Expr:
    return (_whole if node in frame.drained else generator)(frame, node.generators, lambda: frame.expr(node.elt))


@lower_expression.register
def _list(node: ast.ListComp, frame: Frame) -> ir.Expr:
    items = strictly(_whole(frame, node.generators, lambda: frame.expr(node.elt)))
    if isinstance(items, ir.Map) and not isinstance(items.type, UnorderedType):
        return replace(items, type=types.list_of(items.type.item))
    return apply(ops.LIST, items)


@lower_expression.register
def _set(node: ast.SetComp, frame: Frame) -> ir.Expr:
    return apply(ops.SET, _whole(frame, node.generators, lambda: frame.expr(node.elt)))


@lower_expression.register
def _dict(node: ast.DictComp, frame: Frame) -> ir.Expr:
    return apply(ops.DICT, _whole(frame, node.generators, lambda: tupled(frame.operands([node.key, node.value]))))
