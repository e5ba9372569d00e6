"""Testing a function whose types have no model. Its arguments cannot be sent, so Hypothesis runs in the worker."""

from __future__ import annotations

import contextlib
import dataclasses
import time
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pytest_code2lean.marking import UNSET, Mark
from pytest_code2lean.sampling.budget import FIXTURE, Budget, OverBudget, confine, end_process_after
from pytest_code2lean.sampling.fixtures import Fixture, read_fixtures
from pytest_code2lean.sampling.live_runner import LiveRunner
from pytest_code2lean.sampling.trial import Attempt, Breach, Refused, SetAside, Trial
from pytest_code2lean.sampling.values import Args, show
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.unmodelled import annotations_of, loose_signature

#: Processor time for drawing one input, which runs the user's constructors; and for all that is drawn and shrunk.
_SECONDS_TO_DRAW, _SECONDS = 5, 15


@dataclass(frozen=True)
class Campaign:
    examples: int
    budget: Budget
    #: The fixtures are tried under seed 0.
    seed: int
    #: Until a theorem is proposed, it is open which exceptions that theorem will declare.
    may_raise_anything: bool
    #: An empty folder, which the caller removes.
    scratch: Path


@dataclass(frozen=True)
class Event:
    """`undrawable` says in `detail` why Hypothesis cannot draw the arguments, and `over` ends the campaign."""

    kind: Literal["calling", "tried", "refused", "set_aside", "broken", "undrawable", "crashed", "over"]
    #: The text of each argument.
    arguments: tuple[str, ...] = ()
    #: The predicate that refused the input, or the limit that it went past. For `crashed`, a traceback of ours.
    detail: str = ""
    breach: Breach | None = None
    source: Literal["fixture", "doctest", "generated"] = "generated"


def conduct(mark: Mark, campaign: Campaign, send: Callable[[Event], None]) -> None:
    """If the process ends first, the last event tells whether it did so in a call."""
    try:
        _Conductor(mark, campaign, send).run()
    except Exception:
        send(Event("crashed", detail=traceback.format_exc()))
    send(Event("over"))


class _Conductor:
    def __init__(self, mark: Mark, campaign: Campaign, send: Callable[[Event], None]) -> None:
        # Importing Hypothesis takes longer than a run that has nothing to do, so only this process does.
        from pytest_code2lean.sampling import from_annotations

        self._hypothesis, self._mark, self._campaign, self._send = from_annotations, mark, campaign, send
        self._signature = loose_signature(mark)
        self._runner = LiveRunner(mark, self._signature)
        self._deadline = time.process_time() + _SECONDS

    def run(self) -> None:
        confine()
        for fixture in () if self._campaign.seed else read_fixtures(self._mark, self._signature, as_given=True):
            if self._try(fixture.args, fixture).kind == "broken":
                return
        self._generate()

    def _try(self, args: Args, fixture: Fixture | None = None) -> Event:
        event = Event("calling", tuple(map(self._hypothesis.written, args)))
        if fixture:
            event = dataclasses.replace(event, source="doctest" if fixture.is_doctest else "fixture")
        budget = FIXTURE if fixture else self._campaign.budget
        self._send(event)
        end_process_after(budget.seconds)
        attempt = self._runner.attempt(args, budget)
        event = self._judged(event, attempt, fixture)
        end_process_after(_SECONDS_TO_DRAW)
        self._send(event)
        return event

    def _judged(self, event: Event, attempt: Attempt, fixture: Fixture | None) -> Event:
        breach = (
            fixture and isinstance(attempt, Trial) and _unexpected(fixture, attempt, event.source)
        ) or attempt.breach
        if breach and not (self._campaign.may_raise_anything and breach.kind == "exception"):
            return dataclasses.replace(event, kind="broken", breach=breach)
        if isinstance(attempt, Refused):
            return dataclasses.replace(event, kind="refused", detail=attempt.predicate)
        if isinstance(attempt, SetAside):
            return dataclasses.replace(event, kind="set_aside", detail=attempt.limit)
        return dataclasses.replace(event, kind="tried")

    def _generate(self) -> None:
        end_process_after(_SECONDS_TO_DRAW)
        campaign, known = self._campaign, annotations_of(self._mark, self._signature)
        requires = [each.text for each in self._runner.requires]

        def holds(args: Args) -> bool | None:
            if time.process_time() > self._deadline:
                raise OverBudget("time")
            return {"tried": True, "broken": False}.get(self._try(args).kind)

        with contextlib.suppress(OverBudget), warnings.catch_warnings(action="ignore"):
            self._hypothesis.configure(campaign.scratch, unwrap(self._mark.function).__code__.co_filename)
            parameters = self._signature.python.parameters.values()
            if problem := self._hypothesis.search(parameters, known, requires, holds, campaign.examples, campaign.seed):
                self._send(Event("undrawable", detail=problem))


def _unexpected(fixture: Fixture, trial: Trial, kind: str) -> Breach | None:
    seen = trial.seen
    did = f"raised {seen.error.__qualname__}" if seen.error else f"returned {show(seen.value)}"
    if fixture.raises and not (seen.error and issubclass(seen.error, fixture.raises)):
        return Breach("result", f"{did}, but the {kind} expects {fixture.raises.__qualname__}")
    if fixture.returns is not UNSET and (seen.error or _differs(seen.value, fixture.returns)):
        return Breach("result", f"{did}, but the {kind} expects {show(fixture.returns)}")
    return None


def _differs(one: Any, other: Any) -> bool:
    """Arrays are neither equal nor unequal."""
    with contextlib.suppress(Exception):
        return bool(one != other)
    return False
