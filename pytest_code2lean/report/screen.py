"""The one shape of a failure in the terminal: its reason, the user's line, what went wrong, and what to try next."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence

from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.sampling.writing import shortened

#: No line is broken, since a call has to be pasted. A longer one counts for the rows that a terminal gives it.
ROWS, COLUMNS = 40, 120
_LEAST_OF_A_BLOCK = 7
_PLACE = re.compile(r"(?P<file>[^\s`][^`:]*\.py\w?):(?P<line>\d+): ")
_WHOLE = "(Each … stands for more. -vv shows all of it.)"

_SHOW = "To finish the proof yourself, or with a coding agent, run `code2lean show {name}`."
_RUN = "Run `pytest --code2lean`, and commit what it writes."
#: For a failure that gives no advice of its own.
_ADVICE: Mapping[Reason | None, str] = {
    Reason.NOT_SUPPORTED: 'Change those lines, or add `pending="a reason"` to only test the contract for now.',
    Reason.BAD_CONTRACT: "Correct the decorator's arguments.",
    Reason.BAD_FIXTURE: "Correct the fixture, or remove it.",
    Reason.FALSE: "Fix the function, or its contract if that is what is wrong.",
    Reason.TOO_FEW_INPUTS: "Add fixtures, from which more inputs are derived.",
    Reason.MODEL_DIFFERS: "Please report this, with the function. Until then, rewrite the lines that it concerns.",
    Reason.WEAK: "Say more in the contract, or accept it with `allow_weak`.",
    Reason.LEAK: "Do the same steps whatever the secret is.",
    Reason.WRONG_THEOREM: "Change the contract or the docstring, so that they agree.",
    Reason.NOT_PROVED: _SHOW,
    Reason.FORBIDDEN_SYNTAX: "Take that out of the proof. `code2lean show {name}` then lists the goals that are left.",
    Reason.BAD_AXIOMS: "Prove the step that needs that axiom another way, and check it with `code2lean show {name}`.",
    Reason.MISSING_PROOF: _RUN,
    Reason.MISSING_REVIEW: "Run `pytest --code2lean` with that critic, and commit what it writes.",
    Reason.BAD_STORE: "Mend that, and run again.",
    Reason.LEAN_UNAVAILABLE: "Run `code2lean doctor` to see what is missing, and `code2lean install` to get it.",
    Reason.LLM_UNAVAILABLE: "Check the language model's name, address and key, and run again; or run without it.",
    Reason.BAD_REPLY: "Pass --code2lean-retry to ask again.",
    Reason.SPENDING_CAP: "Raise --code2lean-max-cost, give the language model a price, or run without it.",
    Reason.INTERNAL_ERROR: "If the traceback ends in a hook of yours, fix that. Otherwise please report it, with -vv.",
    None: "Run again with -vv, and check the hook that failed this gate.",
}
#: Advice that several stages give in the midst of a message, and that is nearer the mark than their reason's.
_GIVEN = (
    _RUN,
    "Restore it, or delete it to search again.",
    "State one in the decorator, with `equals=` or `ensures=`.",
)


def parts(result: GateResult, name: str) -> tuple[str, str]:
    """What went wrong, and what to try next."""
    lines = result.message.split("\n")
    given = next((each for each in _GIVEN if each in lines), None)
    advice = result.advice or given or _ADVICE[result.reason].format(name=name)
    before, found, after = f"{result.message}\n".rpartition(f"\n{advice}\n")
    return (f"{before}\n{after}" if found else result.message).strip("\n"), advice


def on_screen(result: GateResult, place: str, name: str, *, is_whole: bool = False) -> str:
    """`place` is the file and line of the mark, for a message that starts at none."""
    problem, advice = parts(result, name)
    whole = f"[{result.reason}] {'' if _PLACE.match(problem) else f'{place}: '}{problem}".split("\n")
    if is_whole:
        return "\n".join([*whole, *(f"In full: {line}" for line in result.in_full), advice])
    last = _fitted([shortened(line) for line in advice.split("\n")], ROWS // 4)
    lines = _fitted([shortened(line) for line in whole], ROWS - _rows([_WHOLE, *last]))
    is_cut = result.in_full or [*lines, *last] != [*whole, *advice.split("\n")]
    return "\n".join([*lines, *[_WHOLE] * bool(is_cut), *last])


def _rows(lines: Sequence[str]) -> int:
    return sum(max(1, math.ceil(len(line) / COLUMNS)) for line in lines)


def _fitted(lines: list[str], rows: int) -> list[str]:
    """Indented blocks, such as a proof or a goal, give way first, and the longest of them most."""
    runs = [(indented, list(run)) for indented, run in itertools.groupby(lines, lambda line: line.startswith(" "))]
    for most in range(rows, _LEAST_OF_A_BLOCK - 1, -1):
        fitted = [line for indented, run in runs for line in (_ends(run, most) if indented else run)]
        if _rows(fitted) <= rows:
            return fitted
    runs = [(indented, _ends(run, _LEAST_OF_A_BLOCK) if indented else run) for indented, run in runs]
    return _ends([line for _, run in runs for line in run], rows)


def _ends(lines: list[str], rows: int) -> list[str]:
    """Both ends are kept: a goal and a traceback say most in their last lines."""
    if _rows(lines) <= rows:
        return lines
    for kept in range(min(rows, len(lines) - 1), 1, -1):
        start, stop = kept - kept // 3, len(lines) - kept // 3
        fitted = [*lines[:start], _in_place_of(lines[start:stop]), *lines[stop:]]
        if _rows(fitted) <= rows:
            return fitted
    return [lines[0], _in_place_of(lines[1:])]


def _in_place_of(lines: list[str]) -> str:
    """Lines of the user's that are in the way are all named, even where there is no room to say why."""
    numbers: dict[str, list[str]] = {}
    for found in filter(None, (_PLACE.match(line.lstrip()) for line in lines)):
        numbers.setdefault(found["file"], []).append(found["line"])
    places = "; ".join(f"{file}:{', '.join(dict.fromkeys(each))}" for file, each in numbers.items())
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return shortened(f"{indent}… {len(lines):,} more lines" + (f", about {places}" if places else ""), 6 * COLUMNS)
