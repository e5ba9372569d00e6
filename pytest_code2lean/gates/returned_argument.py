"""A function may change an argument and return it. A claim about the result then covers the argument too."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean.sampling import Observation
from pytest_code2lean.subject import Subject


def returned_argument(subject: Subject, observations: Sequence[Observation]) -> int | None:
    """Its position: by the code, or else because its final value was the result of every call that returned."""
    assert subject.spec
    model, signature = subject.spec.model, subject.signature
    returning = [seen for seen in observations if not seen.error]
    for at, parameter in enumerate(signature.parameters):
        alike = parameter.name in model.mutates and parameter.type == signature.returns and returning
        if parameter.name == model.gives_back or (alike and all(s.value == (s.after or s.args)[at] for s in returning)):
            return at
    return None


def tied(seen: Observation, at: int | None) -> Observation:
    """The outcome, with that argument left as the result is."""
    if at is None or seen.error:
        return seen
    finals = seen.after or seen.args
    return replace(seen, after=(*finals[:at], seen.value, *finals[at + 1 :]))


def notes(subject: Subject, at: int | None) -> tuple[str, ...]:
    if at is None or not subject.spec or subject.spec.model.gives_back:
        return ()
    return (f"`{subject.signature.names[at]}` was left equal to the result in every call tried, which is not proved",)
