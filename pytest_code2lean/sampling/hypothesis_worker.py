"""A script that draws values with Hypothesis: a family's `Strategy` comes in, and a list goes out, both pickled.

It runs in a fresh interpreter that imports nothing of ours or the user's. Hypothesis mixes in constants from whatever
local modules are loaded, and reseeds `random`, so anywhere else the values would vary and tests would be disturbed.
"""

import pickle
import sys
import tempfile
from typing import Any

from hypothesis import HealthCheck, Phase, configuration, given, seed, settings
from hypothesis import strategies as st

_VALUES = 100


def strategy(name: str, *args: Any) -> st.SearchStrategy[Any]:
    made: st.SearchStrategy[Any] = getattr(st, name)(*(strategy(*arg) if type(arg) is tuple else arg for arg in args))
    return made


def draw(values: st.SearchStrategy[Any]) -> list[Any]:
    drawn = []

    @seed(0)
    @settings(
        max_examples=_VALUES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(values)
    def keep(value: Any) -> None:
        drawn.append(value)

    keep()
    return drawn


if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        with tempfile.TemporaryDirectory() as home:
            configuration.set_hypothesis_home_dir(home)
            answer = draw(strategy(*pickle.load(sys.stdin.buffer)))
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
