"""What a strategy is read as: inputs, conditions on them, and an expression that makes the drawn value of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.given.syntax import parsed, replaced


@dataclass(frozen=True, eq=False)
class Computed:
    """In place of a strategy's argument that is known only while the test runs, as `n` in `draw(integers(0, n))`."""

    text: str
    may_be_none: bool = True

    def __bool__(self) -> bool:
        raise self.refusal

    def __repr__(self) -> str:
        return self.text

    @property
    def refusal(self) -> Refusal:
        return Refusal(f"`{self.text}` has to be a constant for its strategy to be read")


def constants(*values: Any) -> None:
    for value in values:
        if isinstance(value, Computed):
            raise value.refusal


@dataclass(frozen=True)
class Unstated:
    """True of all that is drawn, and left out of the theorem, which therefore covers more."""

    text: str
    #: What it comes from. Empty if the difference is too slight to mention.
    source: str = ""
    is_about_zones: bool = False


@dataclass(frozen=True)
class Domain:
    """Each value that the strategy can draw is `value`, for some `inputs` that meet the `conditions` in order."""

    value: str
    #: With their annotations.
    inputs: dict[str, Any] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    unstated: tuple[Unstated, ...] = ()
    #: If the first input is the number of one of several values, which may be of different types: those.
    cases: tuple[str, ...] = ()

    @property
    def is_direct(self) -> bool:
        """Its one input is the value."""
        return list(self.inputs) == [self.value]

    @property
    def annotation(self) -> Any:
        return self.inputs[self.value]

    def where(self, *conditions: str) -> Domain:
        return replace(self, conditions=(*self.conditions, *conditions))

    def giving(self, value: str) -> Domain:
        return replace(self, value=value, cases=())

    def about(self, place: str) -> Domain:
        """The conditions of a direct domain, of this expression. Its input's name is one that nothing else uses."""

        def moved(text: str) -> str:
            return written(replaced(parsed(text), {self.value: place}))

        unstated = tuple(replace(each, text=moved(each.text)) for each in self.unstated)
        return Domain(place, {}, tuple(map(moved, self.conditions)), unstated)

    def under(self, template: str) -> Domain:
        """With each condition in the place of `{}`, as in `all({} for x in xs)`."""
        before, _, after = template.partition("{}")

        def put(text: str) -> str:
            return written(parsed(f"{before}({text}){after}"))

        unstated = tuple(replace(each, text=put(each.text)) for each in self.unstated)
        return Domain(self.value, {}, tuple(map(put, self.conditions)), unstated)


def direct(name: str, annotation: Any, conditions: Iterable[str] = (), unstated: Iterable[Unstated] = ()) -> Domain:
    return Domain(name, {name: annotation}, tuple(conditions), tuple(unstated))


def together(value: str, parts: Sequence[Domain]) -> Domain:
    return Domain(
        value,
        {name: annotation for part in parts for name, annotation in part.inputs.items()},
        tuple(each for part in parts for each in part.conditions),
        tuple(each for part in parts for each in part.unstated),
    )


def one_of_cases(selector: str, parts: Sequence[Domain]) -> Domain:
    guarded = [replace(part.under(f"{selector} != {at} or {{}}"), inputs=part.inputs) for at, part in enumerate(parts)]
    number = direct(selector, int, [f"0 <= {selector} <= {len(parts) - 1}"])
    values = tuple(part.value for part in parts)
    return replace(together(by_number(selector, values), [number, *guarded]), cases=values)


def by_number(selector: str, values: Sequence[str]) -> str:
    arms = "".join(f"({value}) if {selector} == {at} else " for at, value in enumerate(values[:-1]))
    return written(parsed(f"{arms}({values[-1]})"))
