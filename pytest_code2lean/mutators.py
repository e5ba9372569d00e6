"""Whether a method looks as if it changes something. Production code asks, so this reads bytecode and no source."""

from __future__ import annotations

import dis
import inspect
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

#: Those of the standard containers.
CHANGING_METHODS = """add append appendleft clear difference_update discard extend extendleft insert intersection_update
    move_to_end pop popitem popleft remove reverse rotate setdefault sort subtract symmetric_difference_update update"""
_FUNCTIONS = "delattr heapify heappop heappush heappushpop heapreplace insort insort_left insort_right next setattr"
_NAMES = {*CHANGING_METHODS.split(), *_FUNCTIONS.split()}
_STORES = {"STORE_ATTR", "DELETE_ATTR", "STORE_SUBSCR", "DELETE_SUBSCR", "STORE_SLICE"}


def may_change(cls: type, method: Any) -> bool:
    """It does so itself, or by a function that it names: one of the class, of its module, or of a class there."""
    reached = list(_functions(method))
    for function in reached:
        codes, scope = list(_codes(function.__code__)), function.__globals__
        steps = {step.opname for code in codes for step in dis.get_instructions(code)}
        names = {name for code in codes for name in code.co_names}
        if steps & _STORES or names & _NAMES or ("BINARY_SUBSCR" in steps and "defaultdict" in scope):
            return True
        owners = (cls, *(each for each in list(scope.values()) if issubclass(type(each), type)))
        for space in (scope, *(vars(base) for owner in owners for base in owner.__mro__)):
            reached += [each for name in names for each in _functions(space.get(name)) if each not in reached]
    return False


def _functions(member: Any) -> Iterator[FunctionType]:
    """The function behind a member, if there is one and the user wrote it."""
    member = member.fget if isinstance(member, property) else member
    member = member.__func__ if isinstance(member, staticmethod | classmethod) else member
    found = inspect.unwrap(member) if isinstance(member, FunctionType) else None
    if isinstance(found, FunctionType) and str(found.__module__).partition(".")[0] not in sys.stdlib_module_names:
        yield found


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    yield from (inner for each in code.co_consts if isinstance(each, CodeType) for inner in _codes(each))
