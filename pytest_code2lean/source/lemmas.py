"""`uses=`: which marks it names. They only steer the search: what they say is proved again, and never assumed."""

from __future__ import annotations

from typing import Any

from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.checked_claims import has_any
from pytest_code2lean.source.definitions import is_python, marks_on, name_in_python, unwrap


def used_marks(mark: Mark) -> tuple[Mark, ...]:
    """Those that it names itself. Raises `BadContract`, also if following them leads in a circle."""
    _check_cycles(mark, (), set())
    return _named(mark)


def _named(mark: Mark) -> tuple[Mark, ...]:
    if isinstance(mark.uses, list) and all(isinstance(used, Mark) for used in mark.uses):
        return tuple(mark.uses)  # A proposer's lemmas, which are in no module.
    if not isinstance(mark.uses, list | tuple) or not all(map(is_python, mark.uses)):
        raise BadContract(f"`uses` is a list of laws and marked functions, as in `[keeps_order]`, not {mark.uses!r}")
    return tuple(dict.fromkeys(found for used in mark.uses for found in _claiming(unwrap(used), mark)))


def _claiming(function: Any, user: Mark) -> list[Mark]:
    """Those of its own module and of the user's: which other modules are imported depends on the run."""
    homes, name = (function.__globals__, user.namespace), name_in_python(function)
    marks = [each for each in marks_on(function) if any(each.namespace is h for h in homes)]
    if not marks:
        raise BadContract(f"`uses` names `{name}`, which is marked neither in its own module nor in this one")
    if not (claiming := [each for each in marks if each.law or each.ensures or each.equals or has_any(each)]):
        raise BadContract(f"`uses` names `{name}`, whose contract does not state its result: add `equals` or `ensures`")
    return claiming


def _check_cycles(mark: Mark, path: tuple[Any, ...], done: set[Mark]) -> None:
    function = unwrap(mark.function)
    if function in path:
        circle = " uses ".join(f"`{name_in_python(each)}`" for each in (*path[path.index(function) :], function))
        raise BadContract(f"`uses` goes in a circle: {circle}")
    if mark not in done:
        for used in _named(mark):
            _check_cycles(used, (*path, function), done)
        done.add(mark)
