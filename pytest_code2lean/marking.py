"""The decorators. Production code imports this module, so it uses the standard library alone and only takes notes."""

from __future__ import annotations

import decimal
import functools
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, Final, TypeVar, overload

from pytest_code2lean.mutators import may_change

F = TypeVar("F")
C = TypeVar("C", bound=type)
AnyCallable = Callable[..., Any]
Hints = AnyCallable | Sequence[AnyCallable] | Mapping[Any, AnyCallable | Sequence[AnyCallable]] | None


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
class Given:
    """What else is known of a law that was made of a Hypothesis test. Each function takes some of its inputs."""

    test: Any
    #: A Python expression, for people to read.
    claim: str
    #: If not, it only claims that nothing is raised.
    asserts: bool
    premises: tuple[str, ...]
    #: It gives the test's arguments, by name.
    arguments: AnyCallable
    #: The inputs that stand for what the test draws while it runs.
    draws: tuple[str, ...]
    #: What holds of all that can be drawn, and is not in the theorem; and where that comes from, in words.
    unstated: tuple[AnyCallable, ...]
    widened: tuple[str, ...]
    examples: tuple[Case, ...]


def is_given(function: object) -> bool:
    return inspect.isfunction(function) and hasattr(getattr(function, "hypothesis", None), "inner_test")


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
    may_raise: Any = ()
    types: Any = None
    name: Any = None
    uses: Any = ()
    #: It was made by `lean_law`: the claim is that the function returns True.
    law: bool = False
    #: `function` and `requires` were made of a Hypothesis test.
    given: Given | None = None
    #: It was made by `lean_invariant` on this class. For the constructor, `function` is the class.
    keeps: type | None = None
    #: The file and line of each call that led to it, in a wrapper or any other function.
    through: tuple[tuple[str, int], ...] = field(default=(), repr=False)
    #: That of the thread which imports the project, since the plugin's own threads each get a new one.
    context: decimal.Context = field(default_factory=decimal.getcontext, repr=False)


@dataclass(frozen=True, eq=False)
class Invariant:
    """One use of `lean_invariant`."""

    cls: type
    predicate: Any
    skip: Any
    namespace: object = field(repr=False)


#: Every mark and invariant made in this process, in order.
MARKS: Final[list[Mark]] = []
INVARIANTS: Final[list[Invariant]] = []
#: The special methods that are there to change an instance.
_CHANGING = re.compile(r"__(setitem|delitem|call|next|i(add|sub|mul|truediv|floordiv|mod|pow|[lr]shift|and|x?or))__")
#: Those that make, copy or end an instance, or run in the middle of another method.
_UNCALLED = re.compile(r"__((post_)?init|new|del|(deep)?copy|[gs]etstate|reduce(_ex)?|(get|set|del)attr(ibute)?)__")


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
    uses: Sequence[object] = ...,
    secret: Sequence[str] = ...,
    may_raise: Sequence[type[Exception]] = ...,
    types: Mapping[str, object] | None = ...,
    pending: str | None = ...,
    name: str | None = ...,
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
    uses: Sequence[object] = (),
    secret: Sequence[str] = (),
    may_raise: Sequence[type[Exception]] = (),
    types: Mapping[str, object] | None = None,
    pending: str | None = None,
    name: str | None = None,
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
            For a helper's loop, `{helper: hint}` or `{(helper, loop number): hint}`.
        decreases: A hint: an integer that falls in each iteration of a `while` loop, or in each recursive call.
        uses: Laws and marked functions that serve as lemmas. Each is proved again with this function.
        secret: The parameters that branches and indexes must not depend on. Adds the `cost` item.
        may_raise: Exception classes that are allowed on any input.
        types: Annotations for code that has none, by parameter name and `"return"`.
        pending: A reason. "Not proved" and "not supported" become expected failures; "false" still fails.
        name: The name in node ids and the proof store, for a second contract on one function.
    """
    return _marker(
        function,
        fixtures=fixtures,
        requires=requires,
        ensures=ensures,
        equals=equals,
        raises=raises,
        allow_weak=allow_weak,
        marks=marks,
        invariant=invariant,
        decreases=decreases,
        uses=uses,
        secret=secret,
        may_raise=may_raise,
        types=types,
        pending=pending,
        name=name,
    )


@overload
def lean_law(function: F, /) -> F: ...
@overload
def lean_law(
    *,
    fixtures: Iterable[object] = ...,
    requires: AnyCallable | Sequence[AnyCallable] | None = ...,
    marks: object = ...,
    invariant: Hints = ...,
    decreases: Hints = ...,
    uses: Sequence[object] = ...,
    may_raise: Sequence[type[Exception]] = ...,
    types: Mapping[str, object] | None = ...,
    pending: str | None = ...,
    name: str | None = ...,
) -> Callable[[F], F]: ...
def lean_law(
    function: Any = UNSET,
    /,
    *,
    fixtures: Iterable[object] = (),
    requires: AnyCallable | Sequence[AnyCallable] | None = None,
    marks: object = (),
    invariant: Hints = None,
    decreases: Hints = None,
    uses: Sequence[object] = (),
    may_raise: Sequence[type[Exception]] = (),
    types: Mapping[str, object] | None = None,
    pending: str | None = None,
    name: str | None = None,
) -> Any:
    """Have `pytest --code2lean` prove that a function returns True for all arguments that `requires` admits.

    The function states a claim over calls of others, such as a round trip. It may also be a Hypothesis test, which is
    then proved for all that its strategies can draw. The arguments are as for `lean_verified`.
    """
    return _marker(
        function,
        law=True,
        fixtures=fixtures,
        requires=requires,
        marks=marks,
        invariant=invariant,
        decreases=decreases,
        uses=uses,
        may_raise=may_raise,
        types=types,
        pending=pending,
        name=name,
    )


def lean_invariant(
    predicate: Callable[[Any], object], /, *, skip: Sequence[str] = (), marks: object = (), pending: str | None = None
) -> Callable[[C], C]:
    """Have `pytest --code2lean` prove that the constructor makes a claim true, and that each public method keeps it.

    A method has to keep it when it raises too. The class itself is returned untouched.

    Args:
        predicate: The claim, about `self`.
        skip: The names of methods to leave out.
        marks: pytest marks for every item, or `{gate: mark}`.
        pending: A reason. "Not proved" and "not supported" become expected failures; "false" still fails.
    """

    def mark(cls: C) -> C:
        if not isinstance(cls, type):
            raise TypeError(f"`lean_invariant` goes on a class, not on {cls!r}")
        skipped = [name for name in skip if name != "__init__"] if isinstance(skip, list | tuple) else ()
        for name, function in {"__init__": cls, **public_methods(cls)}.items():
            if member_name(cls, name) not in skipped:
                item = f"{cls.__qualname__.rpartition('<locals>.')[2]}.{name}"
                _marker(function, keeps=cls, name=item, marks=marks, pending=pending)
        INVARIANTS.append(Invariant(cls, predicate, skip, MARKS[-1].namespace))
        return cls

    return mark


def public_methods(cls: type) -> dict[str, Any]:
    """By name, those that take an instance. A property's setter and deleter have `_setter` and `_deleter` added.

    A getter, or a special method that is there to read, is among them only if it may change something.
    """
    own = (base for base in reversed(cls.__mro__) if base.__module__.partition(".")[0] not in sys.stdlib_module_names)
    found: dict[str, Any] = {}
    for name in (name for base in own for name in vars(base) if _is_public(cls, name)):
        member = inspect.getattr_static(cls, name)
        is_method = callable(member) and hasattr(member, "__get__") and not isinstance(member, type | staticmethod)
        if isinstance(member, property):
            parts = {f"{name}_setter": member.fset, f"{name}_deleter": member.fdel}
            found |= {name: member.fget} if may_change(cls, member) else {}
            found |= {_apart(cls, own): each for own, each in parts.items() if each}
        elif is_method or isinstance(member, functools.singledispatchmethod | functools.partialmethod):
            found[name] = member
    return found


def _is_public(cls: type, name: str) -> bool:
    if not name.startswith("_") or _CHANGING.fullmatch(name):
        return True
    is_special = name.startswith("__") and name.endswith("__") and not _UNCALLED.fullmatch(name)
    return is_special and may_change(cls, inspect.getattr_static(cls, name))


def _apart(cls: type, name: str) -> str:
    return _apart(cls, f"{name}_") if hasattr(cls, name) else name


def member_name(cls: type, method: str) -> str:
    """What the class calls one of its `public_methods`."""
    return method if hasattr(cls, method) else method.rstrip("_").rpartition("_")[0]


def _marker(function: Any, **arguments: Any) -> Any:
    def mark(marked: F) -> F:
        if isinstance(marked, type) and not arguments.get("keeps") and (methods := checked_methods(marked)):
            _mark_methods(marked, methods, arguments)
            return marked
        frames = list(_callers(sys._getframe(1)))
        # In a test, a fixture or a hook, no import is under way.
        maker = frames[0] if _is_function(frames[-1]) else frames[-1]
        scope, through = maker.f_globals, tuple(map(_place, frames))
        named = {**arguments, "name": _name_of_test(marked)} if arguments.get("name") is None else arguments
        MARKS.append(Mark(marked, scope.get("__name__", ""), *_place(maker), namespace=scope, through=through, **named))
        return marked

    return mark if function is UNSET else mark(function)


def _name_of_test(marked: Any) -> str | None:
    """Hypothesis's wrapper of a method has lost the name of the class."""
    test: Any = marked.__func__ if isinstance(marked, staticmethod) else marked
    return str(test.hypothesis.inner_test.__qualname__).rpartition("<locals>.")[2] if is_given(test) else None


def checked_methods(cls: type) -> dict[str, Any]:
    """If the class has an invariant of icontract or deal, those that have to keep it."""
    if not (getattr(cls, "__invariants__", None) or getattr(cls, "_deal_invariants", None)):
        return {}
    # A constructor that `dataclass` wrote takes any values, so there the invariant is a check on callers.
    code = getattr(inspect.unwrap(inspect.getattr_static(cls, "__init__")), "__code__", None)
    return ({} if code and code.co_filename == "<string>" else {"__init__": cls}) | public_methods(cls)


def _mark_methods(cls: type, methods: Mapping[str, Any], arguments: Mapping[str, Any]) -> None:
    if others := [name for name, given in arguments.items() if given and name not in ("marks", "pending", "name")]:
        raise TypeError(f"a mark on a class takes `name`, `pending` and `marks`; put `{others[0]}` on a method")
    written = next(base for base in cls.__mro__ if not base.__module__.startswith("deal._"))
    prefix = arguments["name"] or written.__qualname__.rpartition("<locals>.")[2]
    for name, function in methods.items():
        _marker(function, keeps=cls, name=f"{prefix}.{name}", marks=arguments["marks"], pending=arguments["pending"])


def _callers(frame: FrameType) -> Iterator[FrameType]:
    """Outwards through any wrappers, to the module whose import makes the mark."""
    while frame.f_globals is globals() and frame.f_back:
        frame = frame.f_back
    yield frame
    while _is_function(frame) and frame.f_back:
        frame = frame.f_back
        if str(frame.f_globals.get("__name__")).startswith(("_pytest.", "pluggy.")):
            return
        yield frame


def _is_function(frame: FrameType) -> bool:
    """And not the body of a module or a class."""
    return bool(frame.f_code.co_flags & inspect.CO_OPTIMIZED)


def _place(frame: FrameType) -> tuple[str, int]:
    # pytest's cached bytecode remembers the old path of a project that was moved; `__file__` does not.
    return frame.f_globals.get("__file__") or frame.f_code.co_filename, frame.f_lineno
