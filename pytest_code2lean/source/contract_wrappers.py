"""The objects that icontract and deal put in the place of functions and classes. Neither library is imported here.

A wrapper is known by its code, and not by its attributes: `functools.wraps` copies those to any decorator above it.
"""

from __future__ import annotations

import contextlib
import enum
import sys
import traceback
import types
from collections.abc import Iterable, Iterator
from typing import Any

_AT = "the contract at "
_AS_IT_IS = contextlib.nullcontext()


class Wrapper(enum.Enum):
    """By the module and the name of its code."""

    CONDITIONS = "icontract._checkers", "decorate_with_checker.<locals>.wrapper"
    INVARIANTS = "icontract._checkers", "_decorate_with_invariants.<locals>.wrapper"
    DEAL = "deal._runtime._contracts", "Contracts._ensure_wrapped.<locals>.wrapper"


_KINDS = {each.value: each for each in Wrapper}
#: By library, a module that it always imports.
_CORES = {module.partition(".")[0]: module for module, _ in _KINDS}


def kind_of(function: object) -> Wrapper | None:
    if type(function) is not types.FunctionType:
        return None
    return _KINDS.get((str(function.__globals__.get("__name__")), function.__code__.co_qualname))


def wrapped_by(wrapper: Any) -> Any:
    return deal_contracts(wrapper).func if kind_of(wrapper) is Wrapper.DEAL else _held(wrapper)["func"]


def deal_contracts(wrapper: types.FunctionType) -> Any:
    return _held(wrapper)["contracts"]


def constructed_by(wrapper: Any) -> type | None:
    """The class, if this is the wrapper that checks its invariants at the end of `__init__`."""
    return _held(wrapper).get("cls") if kind_of(wrapper) is Wrapper.INVARIANTS else None


def _held(wrapper: types.FunctionType) -> dict[str, Any]:
    cells = zip(wrapper.__code__.co_freevars, wrapper.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells}


def is_of_library(module: object) -> bool:
    """A user's own module may have the name of one."""
    return _CORES.get(str(module).partition(".")[0]) in sys.modules


def as_written(cls: type) -> type:
    """`deal.inv` gives a subclass of its own making. This is the class that it stands on."""
    if cls.__module__ != "deal._runtime._invariant":
        return cls
    return next(base for base in cls.__mro__ if base.__module__ != cls.__module__)


def validators_of(cls: type) -> list[Any]:
    """Those of `deal.inv`."""
    return list(getattr(cls, "_deal_invariants", ()))


def invariants_of(cls: type, event: str = "") -> list[Any]:
    """Those of `icontract.invariant`: all, or the ones that are checked on "call" or on "setattr"."""
    return list(getattr(cls, f"__invariants_on_{event}__" if event else "__invariants__", ()))


def settings_of(wrapper: Any) -> list[object]:
    """For a fingerprint: all that decides what a wrapper checks."""
    if kind_of(wrapper) is Wrapper.CONDITIONS:
        return [wrapper.__preconditions__, wrapper.__postcondition_snapshots__, wrapper.__postconditions__]
    if kind_of(wrapper) is Wrapper.INVARIANTS:
        return [constructed_by(wrapper)]
    held = deal_contracts(wrapper)
    validators = [
        [each.raw_validator for each in kind] for kind in (held.pres, held.posts, held.ensures, held.examples)
    ]
    reasons = [(each.event, each.raw_validator) for each in held.reasons]
    return [validators, reasons, [each.exceptions for each in held.raises], held.patcher and held.patcher.markers]


def is_violation(error: BaseException) -> bool:
    """Whether a check raised it. `error=` and `exception=` can give it any class."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return is_of_library(frame.f_globals.get("__name__"))


def underlying(error: BaseException) -> BaseException:
    """`deal.raises` puts its own exception in the place of a stack overflow too."""
    return error.__cause__ if isinstance(error.__cause__, RecursionError) and is_violation(error) else error


def violated(error: BaseException) -> str:
    """Which check raised it, for people."""
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        if code := getattr(getattr(frame.f_locals.get("self"), "raw_validator", None), "__code__", None):
            return f"{_AT}{code.co_filename}:{code.co_firstlineno}"
    placed = (each for each in error.args if isinstance(each, str) and each.startswith(_AT))
    return next(placed, f"a contract, which raised {type(error).__name__}")


def within(
    wrappers: Iterable[Any], instances: Iterable[object], *, checking: bool = False
) -> contextlib.AbstractContextManager[None]:
    """The state in which the libraries run a wrapped function or, if `checking`, one of its conditions.

    icontract checks no further call of that function, and no invariant of these instances. deal checks nothing while it
    is checking.
    """
    return _within(wrappers, instances, checking) if "icontract" in sys.modules or "deal" in sys.modules else _AS_IT_IS


@contextlib.contextmanager
def _within(wrappers: Iterable[Any], instances: Iterable[object], checking: bool) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if checkers := sys.modules.get("icontract._checkers"):
            functions = (wrapped_by(each) for each in wrappers if kind_of(each) is Wrapper.CONDITIONS)
            running = checkers._IN_PROGRESS
            stack.callback(running.reset, running.set({*map(id, functions), *map(id, instances)}))
        if represent := sys.modules.get("icontract._represent"):
            # To word a violation it parses the source, which would use up a call's whole budget.
            stack.enter_context(_replacing(represent, "generate_message", _message))
        if checking and (deal := sys.modules.get("deal._state")):
            stack.enter_context(_replacing(deal.state, "debug", False))
        yield


def place_of(contract: Any) -> tuple[str, int]:
    """icontract notes where each was made, as in "File shop.py, line 3 in <module>"."""
    file, _, rest = contract.location.removeprefix("File ").rpartition(", line ")
    return file, int(rest.partition(" ")[0])


def _message(contract: Any, resolved_kwargs: object) -> str:
    return _AT + ":".join(map(str, place_of(contract)))


@contextlib.contextmanager
def _replacing(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)
