"""Say which stored proofs are fresh, stale, missing or orphaned. Runs no Lean and writes nothing."""

import argparse
import os
from collections import Counter

from pytest_code2lean.plugin.inventory import State, take_inventory
from pytest_code2lean.plugin.survey import survey

_ADVICE = {
    (State.STALE, State.MISSING): "Run `pytest --code2lean`, and commit what it writes.",
    (State.MOVED, State.ORPHANED): "Run `code2lean prune`.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Other arguments go to pytest: paths, or options such as --code2lean-dir=proofs."
    parser.set_defaults(for_pytest=[])


def run(arguments: argparse.Namespace) -> int:
    rows = survey(arguments.for_pytest, take_inventory)
    for row in rows:
        why = row.why.replace(f"{os.getcwd()}{os.sep}", "")
        print(f"{row.state:<10}{row.label}" + (f" ({why})" if why else ""))
    counts = Counter(row.state for row in rows)
    print(", ".join(f"{counts[state]} {state}" for state in State if counts[state]) or "No function is marked.")
    advice = [text for states, text in _ADVICE.items() if counts.keys() & states]
    for text in advice:
        print(text)
    return int(bool(advice))
