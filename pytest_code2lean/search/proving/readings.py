"""Guesses as the solver's terms. Lean reads them, so that they have the form that the goals have."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.printer import show
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_names import variable
from pytest_code2lean.ir.types import BOOL, INT
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving.goal_solver import Closer
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.problems import Reading
from pytest_code2lean.search.solving.terms import Term

_BATCH = 40
_SIGNS = {ops.ADD: "+", ops.SUBTRACT: "-", ops.EQUAL: "=", ops.LESS: "<", ops.AT_MOST: "≤"}


def tupled(variables: Iterable[ir.Var]) -> str:
    """The argument of `Py.Unknown` and `Py.Measure`."""
    return f"({''.join(f'{variable(var.name)}, ' for var in variables)}())"


class Readings:
    def __init__(self, closer: Closer, tidy: str) -> None:
        self._closer, self._tidy = closer, tidy
        #: With holes for its variables, in the order in which they come. None if Lean could not read it.
        self._read: dict[ir.Expr, Term | None] = {}
        self._filled = functools.cache(self._fill)

    def at(self, variables: Sequence[ir.Var], exprs: Sequence[ir.Expr], values: Term) -> dict[ir.Expr, Term]:
        """Each of them that Lean can read, with these values of the variables."""
        shapes = dict.fromkeys(shape for expr in exprs for shape in _shapes(expr) if shape not in self._read)
        for start in range(0, len(shapes), _BATCH):
            self._learn(list(shapes)[start : start + _BATCH])
        given = tuple(zip((var.name for var in variables), t.operands("Prod.mk", values), strict=False))
        return {expr: term for expr in exprs if (term := self._filled(expr, given))}

    def _fill(self, expr: ir.Expr, given: tuple[tuple[str, Term], ...]) -> Term | None:
        if isinstance(expr, ir.Var) and expr.type != BOOL:
            return dict(given).get(expr.name)
        if isinstance(expr, ir.Const) and expr.type == INT:
            return t.number(expr.value)
        shape, parts = (None, expr.args) if _is_known(expr) else _shape(expr)  # type: ignore[union-attr]
        args = [dict(given).get(part.name) if isinstance(part, ir.Var) else self._filled(part, given) for part in parts]
        values = tuple(filter(None, args))
        if len(values) < len(args):
            return None
        if shape is None:
            return t.make(_SIGNS[expr.op], values, t.INT if expr.type == INT else t.PROP)  # type: ignore[union-attr]
        term = self._read[shape]
        return term and t.replaced(term, {t.hole(at, value.type): value for at, value in enumerate(values)})

    def _learn(self, shapes: list[ir.Expr]) -> None:
        claims = [_stated(shape) for shape in shapes]
        found = self._closer.goals_or_none(f"Py.Listed [{', '.join(claims)}]", self._tidy) or ()
        if found:
            listed = _items(Reading(found[0]).target.args[0])
            for shape, term in zip(shapes, listed, strict=True):
                self._read[shape] = _opened(term, shape)
        elif len(shapes) == 1:
            self._read[shapes[0]] = None
        else:
            self._learn(shapes[: len(shapes) // 2])
            self._learn(shapes[len(shapes) // 2 :])


def _is_known(expr: ir.Expr) -> bool:
    """Lean would leave its outermost operation as it is."""
    is_flat = not any(isinstance(node, ir.Map) for node in ir.walk(expr))
    return b.applies(expr, *_SIGNS) and all(arg.type == INT for arg in expr.args) and is_flat


def _shapes(expr: ir.Expr) -> Iterator[ir.Expr]:
    if (isinstance(expr, ir.Var) and expr.type != BOOL) or (isinstance(expr, ir.Const) and expr.type == INT):
        return
    shape, parts = (None, expr.args) if _is_known(expr) else _shape(expr)  # type: ignore[union-attr]
    yield from [shape] if shape else ()
    yield from (inner for part in parts if not isinstance(part, ir.Var) for inner in _shapes(part))


@functools.lru_cache(maxsize=5000)
def _shape(expr: ir.Expr) -> tuple[ir.Expr, tuple[ir.Expr, ...]]:
    """With numbered variables for its own, and for the ends of its ranges: many guesses differ in nothing else."""
    parts: dict[ir.Expr, ir.Var] = {}
    free = ir.free(expr)

    def visit(part: ir.Expr, is_end: bool = False) -> ir.Expr:
        if part in free or (is_end and ir.free(part) <= free):
            return parts.setdefault(part, ir.Var(f"part'{len(parts)}", part.type))
        return ir.rebuild(part, lambda child: visit(child, b.applies(part, ops.RANGE)))

    return visit(expr), tuple(parts)


def _variables(shape: ir.Expr) -> list[ir.Var]:
    return sorted(ir.free(shape), key=lambda var: int(var.name.partition("'")[2]))


def _stated(shape: ir.Expr) -> str:
    body = terms.proposition(shape) if shape.type == BOOL else terms.term(shape)
    stated = lean.apply("Py.Seen", lean.Typed(body, lean.PROP if shape.type == BOOL else terms.lean_type(shape.type)))
    for var in reversed(_variables(shape)):
        stated = lean.apply("Py.Every", terms.function_of(var, stated))
    return show(stated)


def _items(listed: Term) -> Sequence[Term]:
    return [listed.args[0], *_items(listed.args[1])] if listed.head == "::" else listed.args


def _opened(term: Term, shape: ir.Expr) -> Term:
    for at in range(len(_variables(shape))):
        term = t.call(term.args[0], t.hole(at, term.args[0].type.args[0]))
    return term.args[0]
