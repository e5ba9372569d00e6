"""Pieces of the messages that the gates share."""

from __future__ import annotations

import functools
import linecache
import os
from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean.gates.result import GateResult, Reason, failed
from pytest_code2lean.sampling import Samples
from pytest_code2lean.sampling.budget import Line
from pytest_code2lean.sampling.generated import Generated
from pytest_code2lean.sampling.objects import pasteable
from pytest_code2lean.sampling.values import Args
from pytest_code2lean.sampling.writing import shortened
from pytest_code2lean.source.definitions import define, name_in_python, owner_of, unwrap
from pytest_code2lean.subject import Subject


def call(subject: Subject, args: Args) -> str:
    """A call that can be pasted into Python."""
    pairs = zip(subject.signature.parameters, args, strict=True)
    return call_with(subject, [pasteable(arg, parameter.type) for parameter, arg in pairs])


def call_with(subject: Subject, texts: Sequence[str]) -> str:
    pairs = zip(subject.signature.parameters, texts, strict=True)
    python = subject.signature.python.parameters.values()
    spread = [each.name for each in python if each.kind is each.VAR_KEYWORD]
    written = [("**" if parameter.name in spread else parameter.lead) + text for parameter, text in pairs]
    written = [text for text in written if text not in ("*()", "**{}")]
    name = name_in_python(subject.mark.function) if subject.mark.name else subject.name
    text = f"{name}{_accessor(subject.mark.function)}({', '.join(written)})"
    return f"list({text})" if subject.signature.is_drained else text


def _accessor(marked: object) -> str:
    """What leads from a property, which cannot be called, to this function of it."""
    function = unwrap(marked)
    declared = vars(owner_of(function) or object).get(function.__name__)
    parts = ("fget", "fset", "fdel", "func") if isinstance(declared, property | functools.cached_property) else ()
    return next((f".{part}" for part in parts if unwrap(getattr(declared, part, None)) is function), "")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def failure(
    subject: Subject, reason: Reason, headline: str, *details: str, advice: str, line: Line | None = None
) -> GateResult:
    """The user's line, what goes wrong, and what to do next. A `line` inside the function is quoted."""
    definition = define(subject.mark.function)
    file, number = line or (definition.file, definition.node.lineno)
    if file.startswith("<"):  # The call of a wrapper is in text of our own making.
        (file, number), line = (subject.mark.file, subject.mark.line), None
    quoted = [f"at: {linecache.getline(file, number).strip()}"] if line else []
    whole = [each for detail in (*details, *quoted) for each in f"    {detail}".split("\n")]
    lines = [f"{file}:{number}: {headline}", *map(shortened, whole)]
    in_full = tuple(each.strip() for each in whole if each not in lines)
    return replace(failed(reason, "\n".join(lines), advice), in_full=in_full)


def too_few(subject: Subject, samples: Samples, usable: int, *more: str) -> GateResult:
    details = [f"`requires` refused {count(len(samples.refused), 'input')}"] if samples.refused else []
    advice = "Add fixtures, from which more inputs are derived, or state `requires` as plain bounds."
    if not usable and samples.refused and not samples.set_aside and not more:
        advice = f"Check that some input satisfies `requires`: if none does, the theorem says nothing. {advice}"
    headline = f"too few inputs could be tried on `{subject.name}`: {usable}"
    return failure(subject, Reason.TOO_FEW_INPUTS, headline, *details, *set_aside(samples), *more, advice=advice)


def set_aside(samples: Samples | Generated) -> list[str]:
    limits = ", ".join(f"{limit}: {number}" for limit, number in sorted(samples.set_aside.items()))
    return [f"{count(samples.set_aside.total(), 'input')} set aside, past a limit ({limits})"] if limits else []


def unreached(samples: Samples) -> list[str]:
    places = ", ".join(f"{os.path.basename(file)}:{line}" for file, line in samples.unreached)
    return [f"no input reached {places}, so the model is untested there: add a fixture that does"] if places else []
