"""What a theorem rests on that no line of the function reads: its name, its cache, its types' bounds, its enums."""

import enum
from collections.abc import Iterator
from contextlib import contextmanager

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Problem, Refusal
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.caches import check_cache, is_remembered
from pytest_code2lean.source.callers import as_called, replacements
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.signature import Signature
from pytest_code2lean.source.state import judge_for


def unfixed(mark: Mark, signature: Signature, spec: FunctionSpec | None) -> list[Problem]:
    """Those of them that can differ between two calls, or between two runs."""
    mark = as_called(mark) if isinstance(mark.function, type) or as_called(mark).given else mark
    function, problems = unwrap(mark.function), list(replacements(mark))
    code = function.__code__
    judge = judge_for(function.__globals__, code.co_filename)

    @contextmanager
    def noted(advice: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            problems.append(Problem(code.co_filename, code.co_firstlineno, refusal.what, advice or refusal.advice))

    if is_remembered(given := as_called(mark).function):
        with noted():
            arguments = {parameter.name: parameter.type for parameter in signature.parameters}
            check_cache(given, arguments, signature.returns, is_marked=True)
    with noted("write a fixed bound, or pass it as an argument and state it in `requires`"):
        judge.of_annotations(function).enforce(f"an annotation of `{function.__name__}`")
        if mark.types and isinstance(mark.namespace, dict):
            stated = judge_for(mark.namespace, mark.file).of_stated_types(mark.namespace, mark.file, mark.line)
            stated.enforce("an annotation in `types`")
    for cls in _enums(spec) if spec else ():
        with noted("give its members fixed values"):
            judge.of_class(cls).enforce(f"the enum `{cls.__name__}`")
    return problems


def _enums(spec: FunctionSpec) -> set[type]:
    nodes = ir.walk(*spec.functions, *(clause.expr for clause in spec.clauses))
    used = {node.type for node in nodes if isinstance(node, ir.Expr)}
    used |= {var.type for function in spec.functions for var in function.parameters}
    return {part.cls for type_ in used for part in type_.parts if part.cls and issubclass(part.cls, enum.Enum)}
