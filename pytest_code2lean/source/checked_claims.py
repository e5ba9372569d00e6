"""The checks on a marked function, in the terms of its contract."""

from __future__ import annotations

import ast
import contextlib
import functools
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Problem, Refusal, Unsupported
from pytest_code2lean.ir.types import DictType, ListType, OptionalType, RecordType, TupleType, Type, VarTupleType
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.checks.classes import class_invariants
from pytest_code2lean.source.checks.conditions import RESULT, Condition, attribute, value
from pytest_code2lean.source.checks.functions import Checks, Error, carries_contracts, checks_of
from pytest_code2lean.source.definitions import define
from pytest_code2lean.source.inference import evaluated
from pytest_code2lean.source.invariants import library_invariants, method_name
from pytest_code2lean.source.mentions import Mentions
from pytest_code2lean.source.signature import Signature


def has_any(mark: Mark) -> bool:
    return carries_contracts(mark.function) or bool(library_invariants(mark))


def makes_instance(mark: Mark) -> bool:
    """It is an `__init__` that has to establish an invariant, so nothing is known of its first argument."""
    return not mark.keeps and method_name(mark) == "__init__" and bool(library_invariants(mark))


def assumptions(mark: Mark, signature: Signature) -> Iterator[Condition]:
    """The invariants of the arguments, and the preconditions. Those of `self` are claims too, and are added apart."""
    is_new = method_name(mark) == "__init__"
    has_own = (is_new and not mark.keeps) or (not is_new and bool(library_invariants(mark)))
    for at, parameter in enumerate(signature.parameters):
        own = () if has_own and not at else class_invariants(parameter.type.cls)
        yield from (each.given({"self": value(parameter.name)}) for each in own)
        if not (is_new and has_own and not at):
            yield from _of_parts(parameter.type, value(parameter.name), 0)
    made: Any = mark.keeps if is_new else None
    for each in checks.before if (checks := checks_of(made.__init__ if made else mark.function)) else ():
        if not set(each.names) <= set(signature.names):
            raise Unsupported([Problem(*each.place, "a precondition of a constructor may read only its arguments")])
        yield each


def _of_parts(type_: Type, whole: ast.expr, depth: int) -> Iterator[Condition]:
    """The invariants of the instances inside a value."""
    item = ast.Name(f"item{depth or ''}", ast.Load())

    def of(part: Type, held: ast.expr) -> Iterator[Condition]:
        for each in class_invariants(part.cls):
            yield each.applied(f"{part}_invariant", held)
        yield from _of_parts(part, held, depth + 1)

    if isinstance(type_, OptionalType):
        absent = ast.Compare(whole, [ast.Is()], [ast.Constant(None)])
        yield from (replace(each, body=ast.BoolOp(ast.Or(), [absent, each.body])) for each in of(type_.item, whole))
    elif isinstance(type_, RecordType):
        for name, part in zip(type_.fields, type_.args, strict=True):
            yield from of(part, ast.Attribute(whole, name, ast.Load()))
    elif isinstance(type_, TupleType):
        for at, part in enumerate(type_.args):
            yield from of(part, ast.Subscript(whole, ast.Constant(at), ast.Load()))
    elif isinstance(type_, ListType | VarTupleType | DictType):
        items = ast.Call(ast.Attribute(whole, "values", ast.Load()), [], []) if isinstance(type_, DictType) else whole
        for each in of(type_.args[-1], item):
            every = ast.GeneratorExp(each.body, [ast.comprehension(item, items, [], 0)])
            yield replace(each, body=ast.Call(ast.Name("all", ast.Load()), [every], []))


def on_exit(condition: Condition, checks: Checks, signature: Signature, result: str, after: str) -> Condition:
    """The libraries show it the arguments as the call leaves them. Only a snapshot has them as they were."""
    if RESULT in condition.names and signature.is_drained:
        what = "a postcondition that reads an iterator has no model"
        raise Unsupported([Problem(*condition.place, what, "collect the items in a list and return it")])
    finals = {each.name: attribute(after, each.name) for each in signature.parameters if each.type.is_mutable}
    condition = condition.given({**finals, RESULT: value(result)})
    return functools.reduce(lambda whole, snapshot: whole.taking(*snapshot), checks.snapshots.items(), condition)


def allowed_errors(mark: Mark, checks: Checks, signature: Signature, declared: Sequence[Error]) -> list[Error]:
    """Those that may be raised at any time, beside the ones that the mark has `declared`.

    Neither library minds an exception unless `deal.raises` is there. Yet one that no `raise` asked for is a crash.
    """
    if checks.raises is None:
        found = [*(cls for cls, _ in checks.reasons), *_raised_on_purpose(mark.function, signature)]
    else:
        found = list(checks.raises)
    related = (cls for cls in found for other in declared if issubclass(cls, other) or issubclass(other, cls))
    left_out = {*related, *(cls for cls in found if not issubclass(cls, Exception))}
    return [cls for cls in dict.fromkeys(found) if cls not in left_out]


def _raised_on_purpose(marked: Any, signature: Signature) -> Iterator[Error]:
    for function in Mentions([marked], (each.type for each in signature.parameters)).functions:
        with contextlib.suppress(Refusal):
            for node in ast.walk(define(function).node):
                match node:
                    case ast.Raise(ast.Call(named) | (ast.Name() | ast.Attribute() as named)):
                        cls = evaluated(named, function.__globals__)
                        if isinstance(cls, type) and issubclass(cls, Exception) and not issubclass(cls, AssertionError):
                            yield cls


def premises(checks: Checks | None) -> Iterator[str]:
    """The calls that deal cannot hand on to a validator."""
    if checks:
        yield from (f"`{name}` is passed by position" for name in sorted(checks.by_position))
        yield from (f"`{name}` is not left to its default" for name in sorted(checks.needed))


def without_after(text: str, after: str, changed: Container[str]) -> str:
    """`after.xs` is `xs`, where the function leaves that as it is."""

    class Plain(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            is_same = ast.unparse(node.value) == after and node.attr not in changed
            return ast.Name(node.attr, ast.Load()) if is_same else self.generic_visit(node)

    return written(Plain().visit(ast.parse(text, mode="eval").body))
