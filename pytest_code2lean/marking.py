"""The decorator. Production code imports this module, so it uses the standard library alone and only takes notes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, TypeVar, overload

F = TypeVar("F")
AnyCallable = Callable[..., Any]
Hints = AnyCallable | Sequence[AnyCallable] | Mapping[int, AnyCallable | Sequence[AnyCallable]] | None


class _Unset:
    def __repr__(self) -> str:
        return "UNSET"


UNSET: Final = _Unset()


class Case:
    """A fixture: the arguments of one call and, optionally, what it must return or raise."""

    def __init__(
        self,
        *args: object,
        kwargs: Mapping[str, object] | None = None,
        returns: object = UNSET,
        raises: type[BaseException] | None = None,
    ) -> None:
        self.args = args
        self.kwargs = dict(kwargs or {})
        self.returns = returns
        self.raises = raises

    def __repr__(self) -> str:
        parts = [repr(arg) for arg in self.args]
        if self.kwargs:
            parts.append(f"kwargs={self.kwargs!r}")
        if self.returns is not UNSET:
            parts.append(f"returns={self.returns!r}")
        if self.raises is not None:
            parts.append(f"raises={getattr(self.raises, '__name__', self.raises)}")
        return f"Case({', '.join(parts)})"


@dataclass(frozen=True, eq=False)
class Mark:
    """One use of the decorator. The arguments are as the user wrote them: `extract` checks them."""

    function: Any
    module: str
    file: str
    line: int
    fixtures: Any = ()
    requires: Any = None
    ensures: Any = None
    equals: Any = None
    raises: Any = None
    allow_weak: Any = False
    marks: Any = ()
    #: The globals of the module that did the marking: they tell two imports of one file apart.
    namespace: object = field(default=None, repr=False)
    invariant: Any = None
    decreases: Any = None
    secret: Any = ()
    pending: Any = None


#: Every mark made in this process, in order.
MARKS: Final[list[Mark]] = []


@overload
def lean_verified(function: F, /) -> F: ...
@overload
def lean_verified(
    *,
    fixtures: Iterable[object] = ...,
    requires: AnyCallable | Sequence[AnyCallable] | None = ...,
    ensures: AnyCallable | Sequence[AnyCallable] | None = ...,
    equals: AnyCallable | None = ...,
    raises: Mapping[type[Exception], AnyCallable] | None = ...,
    allow_weak: bool | str = ...,
    marks: object = ...,
    invariant: Hints = ...,
    decreases: Hints = ...,
    secret: Sequence[str] = ...,
) -> Callable[[F], F]: ...
def lean_verified(
    function: Any = UNSET,
    /,
    *,
    fixtures: Iterable[object] = (),
    requires: AnyCallable | Sequence[AnyCallable] | None = None,
    ensures: AnyCallable | Sequence[AnyCallable] | None = None,
    equals: AnyCallable | None = None,
    raises: Mapping[type[Exception], AnyCallable] | None = None,
    allow_weak: bool | str = False,
    marks: object = (),
    invariant: Hints = None,
    decreases: Hints = None,
    secret: Sequence[str] = (),
) -> Any:
    """Have `pytest --code2lean` prove a function correct. The function itself is returned untouched.

    Args:
        fixtures: Inputs that are always tried: argument tuples or `Case` objects.
        requires: The inputs that the theorem covers.
        ensures: What holds of `result`, given the arguments as they were on entry.
        equals: A reference that gives the same result for the same arguments.
        raises: For each exception class, exactly when it is raised.
        allow_weak: `True` or a reason, to accept a contract that allows several results.
        marks: pytest marks for every item, or `{gate: mark}`.
        invariant: A hint: what holds of the local variables at the start of each iteration, or `{loop number: hint}`.
        decreases: A hint: an integer that falls in each iteration of a `while` loop, or in each recursive call.
        secret: The parameters that branches and indexes must not depend on. Adds the `cost` item.
    """
    caller = sys._getframe(1)
    scope = caller.f_globals
    # pytest's cached bytecode remembers the old path of a project that was moved; `__file__` does not.
    place = (scope.get("__name__", ""), scope.get("__file__") or caller.f_code.co_filename, caller.f_lineno)

    def mark(marked: F) -> F:
        MARKS.append(
            Mark(
                marked,
                *place,
                fixtures,
                requires,
                ensures,
                equals,
                raises,
                allow_weak,
                marks,
                scope,
                invariant=invariant,
                decreases=decreases,
                secret=secret,
            )
        )
        return marked

    return mark if function is UNSET else mark(function)
