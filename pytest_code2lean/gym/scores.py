"""Pass rates, and how far to trust them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean
from typing import Self

_Z = NormalDist().inv_cdf(0.975)


def pass_at_k(samples: int, passes: int, k: int) -> float:
    """The chance that k of the samples, drawn without replacement, hold a pass. It is unbiased."""
    return 1 - math.comb(samples - passes, k) / math.comb(samples, k)


@dataclass(frozen=True)
class Rate:
    """A mean over tasks, with its 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def at_k(cls, outcomes: Sequence[Sequence[int]], k: int) -> Self:
        """`outcomes` has, for each task, a 0 or 1 for each sample."""
        mean, tasks = fmean(pass_at_k(len(each), sum(each), k) for each in outcomes), len(outcomes)
        # Wilson's, counting tasks: samples of one task are not independent, and a bootstrap is empty at 0% and 100%.
        centre = mean + _Z**2 / (2 * tasks)
        half = _Z * math.sqrt(mean * (1 - mean) / tasks + (_Z / (2 * tasks)) ** 2)
        scale = 1 + _Z**2 / tasks
        return cls(mean, max(0.0, (centre - half) / scale), min(1.0, (centre + half) / scale))

    def __str__(self) -> str:
        return f"{self.mean:.1%} ({self.low:.0%}-{self.high:.0%})"
