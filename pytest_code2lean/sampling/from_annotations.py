"""Hypothesis strategies for annotations that have no model, and the text of what they draw. Only for a worker."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import operator
import re
import typing
from collections import abc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import hypothesis.configuration
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.internal.conjecture import providers
from hypothesis.vendor.pretty import RepresentationPrinter

from pytest_code2lean.sampling.writing import source

#: `low < x` is `lt(low, x)`, and `x < high` is `gt(high, x)`.
_COMPARISONS = {
    ast.Lt: (operator.lt, operator.gt),
    ast.LtE: (operator.le, operator.ge),
    ast.Gt: (operator.gt, operator.lt),
    ast.GtE: (operator.ge, operator.le),
}
_WIDE = 10**9
_STEMS, _SUFFIXES = ("a", "b/c", "Two words", ".hidden", "é"), ("", ".txt", ".py", ".tar.gz", ".JSON")


@dataclass(frozen=True)
class _Constant:
    value: Any

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.value

    def __repr__(self) -> str:
        return f"(lambda *args, **kwargs: {source(self.value)})"


def configure(scratch: Path, file: str) -> None:
    """Hypothesis's only `Path` is the current folder, and its functions give another result each time.

    It would also parse every module of the project for constants, which can take minutes. Those of `file` will do.
    """
    vars(providers)["is_local_module_file"] = file.__eq__
    names = st.builds(operator.add, st.sampled_from(_STEMS), st.sampled_from(_SUFFIXES))
    hypothesis.configuration.set_hypothesis_home_dir(scratch / ".hypothesis")
    st.register_type_strategy(Path, names.flatmap(lambda name: st.just(scratch / name)))
    st.register_type_strategy(typing.cast(type, abc.Callable), _functions)


def _functions(annotation: Any) -> st.SearchStrategy[Any]:
    *_, returns = typing.get_args(annotation) or [None]
    return st.from_type(returns or type(None)).flatmap(lambda value: st.just(_Constant(value)))


class _Broken(Exception):
    """Has Hypothesis shrink the input."""


def search(
    parameters: Iterable[inspect.Parameter],
    annotations: Mapping[str, Any],
    requires: Sequence[str],
    holds: Callable[[tuple[Any, ...]], bool | None],
    examples: int,
    seed: int,
) -> str | None:
    """Draw until `holds` is False, and shrink. None is for an input that does not count. Says what is undrawable."""
    strategies = {}
    for each in parameters:
        try:
            strategies[each.name] = _for_parameter(each, annotations, requires)
        except Exception as error:
            return f"`{each.name}`: {_first_sentence(error)}"
    failures, is_drawn = list[str](), False

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.data())
    def test(data: st.DataObject) -> None:
        nonlocal is_drawn
        args = []
        for name, values in strategies.items():
            try:
                args.append(data.draw(values))
            except hypothesis.errors.UnsatisfiedAssumption:
                raise
            except Exception as error:  # A constructor refuses the values, or a part of the type cannot be drawn.
                failures.append(f"`{name}`: {_first_sentence(error)}")
                hypothesis.reject()
        is_drawn = True
        if (verdict := holds(tuple(args))) is False:
            raise _Broken
        hypothesis.assume(verdict)

    with contextlib.suppress(_Broken, hypothesis.errors.HypothesisException):
        test()
    return None if is_drawn else next(iter(failures), "no value meets the annotations")


def _first_sentence(error: Exception) -> str:
    return re.split(r"\n|[.;] ", str(error))[0] or type(error).__name__


def _for_parameter(
    parameter: inspect.Parameter, annotations: Mapping[str, Any], requires: Sequence[str]
) -> st.SearchStrategy[Any]:
    """One whose type cannot be drawn is left to its default."""
    if parameter.kind is parameter.VAR_KEYWORD:
        return st.builds(dict)
    default = () if parameter.kind is parameter.VAR_POSITIONAL else parameter.default
    try:
        if parameter.name not in annotations:
            raise TypeError("it has no annotation that can be read")
        values = _for_type(parameter.name, annotations[parameter.name], requires)
        values.validate()
    except Exception:
        if default is parameter.empty:
            raise
        return st.just(default)
    return values


def _for_type(name: str, annotation: Any, requires: Iterable[str]) -> st.SearchStrategy[Any]:
    """Hypothesis draws a number within the bounds that it is filtered by, where chance would seldom hit them."""
    values: st.SearchStrategy[Any] = st.from_type(annotation)
    if annotation in (int, float):
        values = st.integers() if annotation is int else st.floats()
        for text in requires:
            for bound in _bounds(name, ast.parse(text, mode="eval").body):
                values = values.filter(bound)
    return values


def _bounds(name: str, claim: ast.expr) -> Iterator[functools.partial[bool]]:
    if isinstance(claim, ast.BoolOp) and isinstance(claim.op, ast.And):
        yield from (bound for part in claim.values for bound in _bounds(name, part))
    elif isinstance(claim, ast.Compare):
        for left, op, right in zip([claim.left, *claim.comparators], claim.ops, claim.comparators, strict=False):
            sides = zip(_COMPARISONS.get(type(op), ()), (left, right), (right, left), strict=False)
            for compare, limit, variable in sides:
                if ast.unparse(variable) == name and (number := _number(limit)) is not None:
                    yield functools.partial(compare, number)


def _number(node: ast.expr) -> float | None:
    try:
        value = ast.literal_eval(node)
    except ValueError:
        return None
    return value if type(value) in (int, float) else None


def written(value: Any) -> str:
    """An object that Hypothesis built is written as the call that built it."""
    printer = RepresentationPrinter(context=current_build_context() if hypothesis.currently_in_test_context() else None)
    printer.max_width = printer.max_seq_length = _WIDE
    printer.type_pprinters.update(dict.fromkeys((float, complex, Path, _Constant), _as_source))
    try:
        printer.pretty(value)
    except Exception:  # A `__repr__` of the user's.
        return source(value)
    text = printer.getvalue()
    try:
        return ast.unparse(ast.parse(text, mode="eval"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return " ".join(text.split())


def _as_source(value: Any, printer: RepresentationPrinter, cycle: bool) -> None:
    printer.text(source(value))
