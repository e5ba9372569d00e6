"""An `int` may be a `bool`, to code that asks. The model has plain integers, so `requires` must rule bools out."""

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT, IntType, OptionalType
from pytest_code2lean.passes.premises.places import negated, operations, place_of


def problems(spec: FunctionSpec) -> Iterator[Problem]:
    model, plain = spec.model, set(map(_ruled_out, spec.required))
    open_ = [var for var in model.parameters if INT in var.type.parts and var.name not in plain]
    given = {var.name for var in model.parameters} - ir.assigned(*model.body)
    claims = ir.walk(*(clause.expr for clause in spec.clauses[len(spec.requires) :]))
    tests = [
        (f, line, node, f is model and model.name not in spec.reached(f))
        for f, line, node in operations(spec.functions)
        if node.op is ops.IS_BOOL
    ]
    tests += [
        (model, model.line, node, True) for node in claims if isinstance(node, ir.Prim) and node.op is ops.IS_BOOL
    ]
    for function, line, node, direct in tests:
        root = (place_of(node.args[0]) or [None])[0]
        for var in [var for var in open_ if not (direct and root in given) or var.name == root][:1]:
            what = f"this tests for a bool, so `{var.name}` may be or hold one, and the model has plain integers"
            test = (
                "not isinstance({0}, bool)"
                if isinstance(var.type, IntType | OptionalType)
                else "not any(isinstance(x, bool) for x in {0})"
            )
            advice = f"add `requires=lambda {var.name}: {test.format(var.name)}`"
            yield Problem(function.file, line, what, advice if len(var.type.parts) <= 2 else "test it in the caller")


def _ruled_out(claim: ir.Expr) -> str | None:
    """The parameter that holds no bool, if this claim is true."""
    match negated(claim) or claim, negated(claim) is not None:
        case ir.Quantify(universal, var, source, test), denied if universal != denied:
            each = negated(test) if universal else test
            whole = ir.bare(source.args[0] if isinstance(source, ir.Prim) and source.op is ops.ITER else source)
            if isinstance(whole, ir.Var) and whole.type.args == (INT,) and each and _tested(each) == var.name:
                return whole.name
        case test, True:
            return _tested(test)
    return None


def _tested(test: ir.Expr) -> str | None:
    match test:
        case ir.Cond(_, ir.Const(False), otherwise):
            return _tested(otherwise) if _is_none_test(test.test) == _tested(otherwise) else None
        case ir.Prim(op, (value,)) if op is ops.IS_BOOL and (place := place_of(value)) and len(place) == 1:
            return str(place[0])
    return None


def _is_none_test(test: ir.Expr) -> str | None:
    match test:
        case ir.Prim(op, (ir.Var(name),)) if op is ops.IS_NONE:
            return name
    return None
