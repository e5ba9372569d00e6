"""The contract, taken apart into the pieces that guesses are made of."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import ProductType
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths

_MOST_CALLS = 8
_MOST_NODES = 1000


def conjuncts(spec: FunctionSpec) -> list[ir.Expr]:
    """Those of the contract, with the bodies of total helpers in place of calls."""
    clauses = [*spec.ensures, *(clause for _, clause in spec.raises)]
    return [part for clause in clauses for part in b.conjuncts(b.unguarded(inlined(spec, clause.expr)))]


def inlined(spec: FunctionSpec, expr: ir.Expr) -> ir.Expr:
    expr = ir.rebuild(expr, lambda child: inlined(spec, child))
    if isinstance(expr, ir.Prim) and expr.op.target is pow and len(expr.args) == 3:
        return apply(ops.MODULO, apply(ops.POWER, *expr.args[:2]), expr.args[2])
    if isinstance(expr, ir.Call):
        function = spec.function(expr.callee)
        repeats = function.name in spec.reached(function) or any(isinstance(n, ir.Loop) for n in ir.walk(function))
        value = None if repeats else paths.merge(paths.follow(function.body), lambda end: end.result)
        if value and b.is_within(value, _MOST_NODES) and ir.free(value) <= set(function.parameters):
            given = {var.name: arg for var, arg in zip(function.parameters, expr.args, strict=True)}
            body = b.bind(inlined(spec, value), given)
            return body if b.is_within(body, _MOST_NODES) else expr
    return expr


def pieces(claims: Sequence[ir.Expr], targets: Sequence[ir.Var], *, is_search: bool) -> list[ir.Expr]:
    """For a loop inside others, which set the `targets` in each iteration."""
    found = b.subterms(*claims)
    folds = [each for each in found if isinstance(each, ir.Fold) and isinstance(each.type, ProductType)]
    found += [ir.Field(fold, at, part) for fold in folds for at, part in enumerate(fold.type.args)]
    # An inner loop does the work of one element of a comprehension, with the outer loop's target for its variable.
    for target in targets:
        for binder in list(found):
            if isinstance(binder, ir.Map | ir.Quantify) and binder.var.type == target.type:
                inside = [part for part in list(ir.children(binder))[1:] if isinstance(part, ir.Expr)]
                found += b.subterms(*(b.bind(part, {binder.var.name: target}) for part in inside))
    # A search for the first item that passes a filter has seen none so far.
    if is_search:
        filters = [(each, each.test) for each in found if isinstance(each, ir.Map) and each.test]
        found += [ir.Quantify(True, each.var, each.source, b.negation(test)) for each, test in filters]
    return list(dict.fromkeys(found))


def references(spec: FunctionSpec, values: Sequence[ir.Var]) -> Iterator[ir.Expr]:
    """Calls, on these values, of the recursive functions that the contract reaches only through others."""
    claims = conjuncts(spec)
    named = {term.callee for term in b.subterms(*claims) if isinstance(term, ir.Call)}
    for function in (each for each in spec.functions if each.name in spec.reached(*claims) - named):
        if function.name in spec.reached(function):
            options = [[value for value in values if value.type == var.type] for var in function.parameters]
            for args in itertools.islice(itertools.product(*options), _MOST_CALLS):
                yield ir.Call(function.name, args, function.returns)
