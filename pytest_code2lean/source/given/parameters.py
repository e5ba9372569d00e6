"""What pytest and `@example` give a test."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Collection, Iterator
from typing import Any

import pytest

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import owner_of
from pytest_code2lean.source.given.choices import MAX_CASES

_PARAMETER_SET = type(pytest.param())


def pytest_marks(test: Any) -> Iterator[pytest.Mark]:
    """Those of the function, its classes and its module."""
    inner = test.hypothesis.inner_test
    for holder in (vars(test), *map(vars, (owner_of(inner) or object).__mro__), inner.__globals__):
        marks = holder.get("pytestmark", [])
        for each in marks if isinstance(marks, list | tuple) else [marks]:
            yield each.mark if isinstance(each, pytest.MarkDecorator) else each


def parameter_sets(test: Any) -> list[dict[str, Any]]:
    """One for each item that `parametrize` makes, without those that are skipped or expected to fail."""
    tables = []
    for mark in pytest_marks(test):
        if mark.name == "usefixtures":
            raise Refusal("a fixture has no reading, and may change what the test does", "drop `usefixtures`")
        if mark.name == "parametrize":
            tables.append(list(_rows(*mark.args, **mark.kwargs)))
    rows = list(itertools.islice(itertools.product(*tables), MAX_CASES + 1))
    if not 0 < len(rows) <= MAX_CASES:
        raise Refusal(f"`parametrize` has a reading for 1 to {MAX_CASES} cases", "draw them with `sampled_from`")
    return [{name: value for part in row for name, value in part.items()} for row in rows]


def _rows(argnames: Any, argvalues: Any, indirect: Any = False, *_: Any, **__: Any) -> Iterator[dict[str, Any]]:
    if indirect or not isinstance(argvalues, Collection):
        raise Refusal("`parametrize` has a reading only for a list of the values themselves")
    is_text = isinstance(argnames, str)
    names = [each.strip() for each in argnames.split(",") if each.strip()] if is_text else list(argnames)
    is_bare = is_text and len(names) == 1 and not argnames.rstrip().endswith(",")
    for row in argvalues:
        if isinstance(row, _PARAMETER_SET):
            if not any(each.name in ("skip", "xfail") and _always(each) for each in row.marks):
                yield dict(zip(names, row.values, strict=True))
        else:
            yield dict(zip(names, [row] if is_bare else row, strict=True))


def _always(mark: Any) -> bool:
    return mark.name == "skip" or not (mark.args or "condition" in mark.kwargs)


def examples(test: Any) -> Iterator[dict[str, Any]]:
    """By parameter, the values of each `@example` that is not expected to fail."""
    parameters = inspect.signature(test.hypothesis.inner_test).parameters.values()
    positional = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    for example in reversed(getattr(test, "hypothesis_explicit_examples", ())):
        if not example.raises:
            yield dict(zip(reversed(positional), reversed(example.args), strict=False)) | dict(example.kwargs)
