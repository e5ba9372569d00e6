"""For the law of a Hypothesis test: an input that breaks it, as the test would be given it."""

from __future__ import annotations

import contextlib
import functools
import inspect
import sys
import unittest
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import pytest

from pytest_code2lean.marking import Given
from pytest_code2lean.sampling.budget import GENERATED, OverBudget, metered
from pytest_code2lean.sampling.trial import Breach
from pytest_code2lean.sampling.values import show


def is_no_failure(error: BaseException) -> bool:
    """It skips the test or rejects the input, or comes from a helper that works only while Hypothesis runs."""
    of_hypothesis = sys.modules["hypothesis"].errors.HypothesisException
    return isinstance(error, pytest.skip.Exception | pytest.xfail.Exception | unittest.SkipTest | of_hypothesis)


def as_drawn(breach: Breach, given: Given, inputs: Callable[[], Mapping[str, Any]]) -> Breach:
    """`inputs` makes new copies of them."""

    def ask(function: Callable[..., Any]) -> Any:
        values = inputs()
        call = functools.partial(function, *(values[name] for name in inspect.signature(function).parameters))
        with contextlib.suppress(Exception, OverBudget):
            return metered(call, GENERATED.steps or 0)
        return None

    arguments = ask(given.arguments)
    # With none, it is a strategy's own function that fails.
    shown = ", ".join(f"{name}={show(value)}" for name, value in (inputs() if arguments is None else arguments).items())
    draws = ", ".join(f"{name}={show(inputs()[name])}" for name in given.draws if arguments is not None)
    text = breach.text.removesuffix(", but `raises` does not declare that").replace("raised AssertionError()", "fails")
    kind = breach.kind if all(map(ask, given.unstated)) else "undrawn"
    return replace(breach, kind=kind, drawn=shown, text=f"{text}, after drawing {draws}" if draws else text)
