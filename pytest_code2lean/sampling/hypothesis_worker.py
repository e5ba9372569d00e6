"""A script that draws values with Hypothesis: a type comes in as a line of JSON, and a pickled list goes out.

It runs in a fresh interpreter that imports nothing of ours or the user's. Hypothesis mixes in constants from whatever
local modules are loaded, and reseeds `random`, so anywhere else the values would vary and tests would be disturbed.
"""

import json
import pickle
import string
import sys
import tempfile
from typing import Any

from hypothesis import HealthCheck, Phase, configuration, given, seed, settings
from hypothesis import strategies as st

_VALUES = 100
#: Beyond ASCII: letters whose case maps oddly, digits and spaces that only some methods accept, and wide characters.
_ALPHABET = string.printable + "\0\x1c\x7f\x85\xa0²ßéİ\u0131ǅΣς\u0301٣\u2028中\U0001f600\U0010ffff"


def strategy(kind: str, args: list[Any]) -> st.SearchStrategy[Any]:
    inner = [strategy(*arg) for arg in args]
    makers = {
        "int": st.integers,
        "bool": st.booleans,
        "none": st.none,
        "str": lambda: st.text(_ALPHABET),
        "bytes": st.binary,
        "list": st.lists,
        "tuple": st.tuples,
        "vtuple": lambda item: st.lists(item).map(tuple),
        "set": st.sets,
        "dict": st.dictionaries,
        "optional": lambda item: st.none() | item,
    }
    made: st.SearchStrategy[Any] = makers[kind](*inner)  # type: ignore[operator]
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
    for line in sys.stdin:
        with tempfile.TemporaryDirectory() as home:
            configuration.set_hypothesis_home_dir(home)
            answer = draw(strategy(*json.loads(line)))
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
