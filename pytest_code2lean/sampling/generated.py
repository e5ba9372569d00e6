"""What the campaigns on one function found. A call can end its process, and the next one then has another seed."""

from __future__ import annotations

import dataclasses
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pytest_code2lean.sampling.budget import GENERATED, HEAVY
from pytest_code2lean.sampling.campaign import Campaign, Event
from pytest_code2lean.sampling.processes import DIED
from pytest_code2lean.sampling.samples import MIN_INPUTS

_CAMPAIGNS = 6


@dataclass(frozen=True)
class Generated:
    events: tuple[Event, ...]
    #: The simplest that was found.
    counterexample: Event | None

    @property
    def tried(self) -> int:
        return len({each.arguments for each in self.events if each.kind == "tried"})

    @property
    def set_aside(self) -> Counter[str]:
        return Counter(each.detail for each in self.events if each.kind == "set_aside")

    @property
    def undrawable(self) -> str | None:
        return next((each.detail for each in self.events if each.kind == "undrawable"), None)


def generate(conducted: Callable[[Campaign], list[Event]], examples: int, *, may_raise_anything: bool) -> Generated:
    found, budget = Generated((), None), GENERATED
    for seed in range(_CAMPAIGNS):
        with tempfile.TemporaryDirectory(prefix="code2lean-", ignore_cleanup_errors=True) as scratch:
            events = conducted(Campaign(examples - found.tried, budget, seed, may_raise_anything, Path(scratch)))
        if crash := next((each for each in events if each.kind == "crashed"), None):
            raise RuntimeError(f"the process that tests the contract crashed:\n{crash.detail}")
        is_over = bool(events) and events[-1].kind == "over"
        if events and events[-1].kind == "calling":
            events.append(dataclasses.replace(events[-1], kind="set_aside", detail=DIED))
        # Hypothesis ends on the simplest, and may have tried a longer one just before its process ended.
        broken = [each for each in reversed(events) if each.kind == "broken"]
        simplest = min(broken[:1] if is_over else broken, key=lambda each: len("".join(each.arguments)), default=None)
        found = Generated((*found.events, *events), simplest)
        is_starved = budget is GENERATED and bool(found.set_aside) and found.tried < MIN_INPUTS
        # A process that ended before its first call is unlikely to get further with another seed.
        if simplest or not events or found.undrawable or found.tried >= examples or (is_over and not is_starved):
            break
        budget = HEAVY if is_starved and (is_over or seed == _CAMPAIGNS // 2) else budget
    return found
