"""Everything that was learnt by running one function."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from pytest_code2lean.sampling.budget import Line
from pytest_code2lean.sampling.fixtures import Fixture
from pytest_code2lean.sampling.trial import Attempt, Refused, SetAside, Trial
from pytest_code2lean.sampling.values import Args
from pytest_code2lean.source.theorem import Theorem

#: Fewer inputs than this are too few, unless the domain has no more.
MIN_INPUTS = 10


@dataclass(frozen=True)
class Samples:
    #: The theorem whose claims were checked, beside the user's own.
    theorem: Theorem | None
    #: How many generated inputs were asked for.
    wanted: int
    #: Up to the first that went past its budget.
    fixtures: tuple[tuple[Fixture, Attempt], ...]
    generated: tuple[Attempt, ...]
    #: The simplest input found that breaks the contract.
    counterexample: Attempt | None
    #: Where the translator made no model: the first line of each stretch of code that no input reached.
    unreached: tuple[Line, ...]
    #: Inputs that were solved for, to take the model's rare branches. They can be far longer than the others.
    solved: tuple[Attempt, ...] = ()

    @property
    def attempts(self) -> list[Attempt]:
        return [*(attempt for _, attempt in self.fixtures), *self.generated]

    @property
    def trials(self) -> list[Trial]:
        return [attempt for attempt in self.attempts if isinstance(attempt, Trial)]

    @property
    def inputs(self) -> list[Args]:
        """The arguments that `requires` admitted and on which the call ended, fixtures first."""
        return [trial.args for trial in self.trials]

    @property
    def refused(self) -> list[Refused]:
        return [attempt for attempt in self.attempts if isinstance(attempt, Refused)]

    @property
    def set_aside(self) -> Counter[str]:
        """How many inputs went past each limit."""
        return Counter(attempt.limit for attempt in self.attempts if isinstance(attempt, SetAside))

    def suffice(self, usable: int) -> bool:
        """A handful of inputs will do only if they are a fair share of all that could be made."""
        return usable > 0 and (usable >= min(MIN_INPUTS, self.wanted) or usable * MIN_INPUTS >= len(self.attempts))
