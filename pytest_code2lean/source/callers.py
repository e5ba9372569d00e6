"""The object that callers of a marked function get, which a decorator above the mark may have replaced."""

from __future__ import annotations

import ast
import contextlib
import enum
import functools
import inspect
import itertools
import types
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean.ir.problems import Problem, Refusal, Unsupported
from pytest_code2lean.marking import Mark
from pytest_code2lean.source import records
from pytest_code2lean.source.checks import carries_contracts, decorators
from pytest_code2lean.source.contract_wrappers import as_written, invariants_of, kind_of, validators_of
from pytest_code2lean.source.definitions import define, define_in, is_cached, is_python, layers, owner_of, unwrap
from pytest_code2lean.source.given import as_law
from pytest_code2lean.source.signature import annotation_of
from pytest_code2lean.source.state import judge_for
from pytest_code2lean.source.stores import home_of

_APART = "move the computing into a function with no such decorator, mark that, and call it from this one"
#: Decorators that leave what a call does as it is.
_PLAIN = ("abstractmethod", "classmethod", "final", "override", "property", "staticmethod", "lean_verified", "lean_law")
_ABSENT = object()


@dataclass(frozen=True)
class Called:
    mark: Mark
    #: Why no theorem can be about what callers get.
    problem: Problem | None = None
    #: Calling `mark.function` is as calling what they get.
    is_testable: bool = True


def as_called(mark: Mark) -> Mark:
    """The same object for each call with one mark: workers know a mark by its address."""
    return called(mark).mark


@functools.cache
def called(mark: Mark) -> Called:
    if mark.keeps and mark.function is mark.keeps:
        return _constructor(mark, mark.keeps)
    try:
        if law := as_law(mark):
            return Called(law)
    except Unsupported as error:
        return Called(mark, error.problems[0], is_testable=False)
    found = _called(mark)
    if lost := _lost_contract(mark, found.mark):
        return Called(mark, lost, is_testable=False)
    if mark.keeps and inspect.isfunction(method := unwrap(found.mark.function)) and method.__code__.co_argcount:
        # The claim is about this very class, whichever class the method comes from.
        return replace(found, mark=replace(found.mark, types={method.__code__.co_varnames[0]: mark.keeps}))
    return found


def _lost_contract(mark: Mark, found: Mark) -> Problem | None:
    """One of icontract or deal that is in the source, and that the theorem would leave out."""
    if isinstance(cls := mark.function, type) and (invariants_of(cls) or validators_of(cls)):
        what = f"`{as_written(cls).__name__}` has no method or `__init__` of its own that could break its invariant"
        return Problem(mark.file, mark.line, what, "mark the functions that make its instances")
    problems = [*decorators.hidden(mark.function)]
    if carries_contracts(mark.function) and not carries_contracts(found.function):
        what = "another decorator stands above the contract"
        problems.append(Problem(mark.file, mark.line, what, "put the contract above it"))
    if not (mark.law or mark.ensures or mark.equals or mark.allow_weak) and is_python(found.function):
        problems += decorators.switched_off(found.function)
        problems += decorators.switched_off_invariants(owner) if (owner := owner_of(found.function)) else ()
    return next(iter(problems), None)


def _constructor(mark: Mark, cls: Any) -> Called:
    """A function that calls the class."""
    try:
        if home_of(cls).get(as_written(cls).__qualname__, cls) is not cls:
            raise Refusal(
                f"a decorator has put another object in the place of `{cls.__name__}`", "put the mark above it"
            )
        parameters = (
            inspect.signature(cls).parameters if cls.__init__ is not object.__init__ or records.is_data(cls) else {}
        )
        if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters.values()):
            raise Refusal(f"`{cls.__name__}` takes `*args` or `**kwargs`, which have no model", "name each parameter")
        hints = records.hints_of(cls.__init__ if records.written(cls, "__init__") else cls)
    except (Refusal, ValueError) as error:
        return Called(mark, Problem(mark.file, mark.line, str(error), getattr(error, "advice", "")), is_testable=False)
    if off := next(decorators.switched_off_invariants(cls), None) if carries_contracts(cls) else None:
        return Called(mark, off, is_testable=False)
    function = _forwarding(as_written(cls).__name__, list(_with_plain_defaults(parameters.values())), cls)
    taken = (name for name in parameters if name in hints)
    function.__annotations__ = {name: hints[name] for name in taken} | {"return": cls}
    return Called(replace(mark, function=function))


def _with_plain_defaults(parameters: Iterable[inspect.Parameter]) -> Iterator[inspect.Parameter]:
    """A number or a text may be outside the bounds of its annotation. Another default may be a factory's stand-in."""
    has_default = by_name = False
    for each in parameters:
        is_kept = isinstance(each.default, int | str | bytes | tuple | enum.Enum | None)
        by_name, has_default = by_name or (has_default and not is_kept), has_default or is_kept
        yield each.replace(
            kind=each.KEYWORD_ONLY if by_name else each.kind, default=each.default if is_kept else each.empty
        )


def _called(mark: Mark) -> Called:
    marked = unwrap(mark.function)
    if not isinstance(marked, types.FunctionType):
        return Called(mark)
    written = _written(mark, marked)
    name, code = written.__code__.co_qualname, written.__code__
    bound = _bound(written.__globals__, name.split("."))
    if bound is _ABSENT:
        return Called(mark, next(_unseen_decorators(mark, written), None))
    target = unwrap(bound)
    if target is marked and written is not marked and _takes_anything(marked):
        return _through_wrapper(mark, written, bound)
    if target is marked:
        is_kept = isinstance(bound, functools.cached_property) or is_cached(bound) or _checks_more(bound, mark)
        return Called(replace(mark, function=bound) if is_kept and bound is not mark.function else mark)
    for part in (bound.fset, bound.fdel) if isinstance(bound, property) else ():
        if unwrap(part) is marked:
            return Called(replace(mark, function=part) if _checks_more(part, mark) else mark)
    if any(each is target for each in _reached(marked)):
        return Called(mark)  # The mark is on a wrapper that was made apart from the definition.
    if isinstance(target, types.FunctionType) and target.__code__.co_qualname == name:
        what = f"`{name}` is defined again here, and this is the one that callers get"
        again = Problem(target.__code__.co_filename, target.__code__.co_firstlineno, what, "remove one of the two")
        return Called(mark, again, is_testable=False)
    if not (isinstance(target, types.FunctionType) and any(each is marked for each in _reached(target))):
        what = f"callers of `{name}` get another object, a `{type(bound).__name__}`, which has no model"
        return Called(mark, Problem(code.co_filename, code.co_firstlineno, what, _APART), is_testable=False)
    return _through_wrapper(mark, written, bound)


def _checks_more(bound: Any, mark: Mark) -> bool:
    """Contracts may stand above the mark, or come from the class."""
    theirs, ours = (set(filter(kind_of, layers(each))) for each in (bound, mark.function))
    return theirs > ours


def _written(mark: Mark, marked: types.FunctionType) -> types.FunctionType:
    """The `def` on which the mark stands. Decorators below the mark may have wrapped it."""
    held = _reached(marked) if "<locals>" in marked.__code__.co_qualname else []
    return next((each for each in held if _line_of(mark, each)), marked)


def _line_of(mark: Mark, function: types.FunctionType) -> int | None:
    """That of the mark, if it is one of this function's decorators."""
    home = function.__globals__.get("__file__") or function.__code__.co_filename
    with contextlib.suppress(Refusal):
        lines = range(function.__code__.co_firstlineno, define(function).node.lineno)
        return next((line for file, line in mark.through if file == home and line in lines), None)
    return None


def _reached(function: types.FunctionType) -> list[types.FunctionType]:
    """It, and the functions that it holds, as a wrapper holds what it wraps."""
    found = [function]
    for each in found:
        cells = [cell.cell_contents for cell in each.__closure__ or () if cell != types.CellType()]
        defaults = [*(each.__defaults__ or ()), *(each.__kwdefaults__ or {}).values()]
        for held in map(unwrap, (*cells, *defaults, vars(each).get("__wrapped__"))):
            if type(held) is types.FunctionType and held not in found:
                found.append(held)
    return found


def _bound(namespace: dict[str, Any], path: list[str]) -> Any:
    if any(part.startswith("<") for part in path):
        return _ABSENT
    found = namespace.get(path[0], _ABSENT)
    for outer, name in itertools.pairwise(path):
        if not isinstance(found, type):
            break  # A class decorator has put something else in the class's place.
        is_mangled = name.startswith("__") and not name.endswith("__")
        found = inspect.getattr_static(found, f"_{outer.lstrip('_')}{name}" if is_mangled else name, _ABSENT)
    return found


def _unseen_decorators(mark: Mark, function: types.FunctionType) -> Iterator[Problem]:
    """No name leads to what they made of the function."""
    if line := _line_of(mark, function):
        definition = define(function)
        for node in getattr(definition.node, "decorator_list", ()):
            name = ast.unparse(node.func if isinstance(node, ast.Call) else node)
            if node.end_lineno < line and name.rpartition(".")[2] not in _PLAIN:
                what = f"what `@{name}` makes of `{function.__name__}` cannot be found by its name"
                yield Problem(definition.file, node.lineno, what, "put the mark above that decorator")


def _through_wrapper(mark: Mark, written: types.FunctionType, bound: Any) -> Called:
    wrapper, code = unwrap(bound), written.__code__
    takes = inspect.signature(wrapper, follow_wrapped=False).parameters
    gives = inspect.signature(written, follow_wrapped=False).parameters
    if _takes_anything(written):
        return Called(mark)  # Its own signature is refused.
    hints = {}
    for name in (*gives, "return"):
        with contextlib.suppress(Refusal):
            hints[name] = annotation_of(written, name)
    problem = None
    if _takes_anything(wrapper):
        what = (
            f"callers of `{code.co_qualname}` get the wrapper `{wrapper.__code__.co_qualname}`, "
            "which takes `*args` or `**kwargs` and has no model"
        )
        problem = Problem(code.co_filename, code.co_firstlineno, what, f"name the wrapper's parameters, or {_APART}")
    if list(takes) == list(gives) and not (
        is_cached(bound) or isinstance(bound, classmethod | functools.cached_property)
    ):
        function = _copy(wrapper)
    else:
        if isinstance(bound, classmethod):
            gives = dict(list(gives.items())[1:])  # type: ignore[assignment]
            bound = bound.__get__(None, owner_of(written))
        function = _forwarding(written.__name__, list(gives.values()), bound)
    function.__annotations__ = {name: hint for name, hint in hints.items() if name in (*gives, "return")}
    # Hints are about the loops of the `def`, which gets them as any marked helper does.
    return Called(replace(mark, function=function, invariant=None, decreases=None), problem)


def _takes_anything(function: types.FunctionType) -> bool:
    return bool(function.__code__.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS))


def _copy(function: types.FunctionType) -> types.FunctionType:
    """It can be given the annotations of what it wraps, which belong to another module's names."""
    copy = types.FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__, copy.__doc__ = function.__kwdefaults__, function.__doc__
    return copy


def _forwarding(name: str, parameters: list[inspect.Parameter], target: Any) -> types.FunctionType:
    """A function with the parameters that the contract knows, which calls the target."""
    bare = inspect.Signature([each.replace(annotation=each.empty, default=each.empty) for each in parameters])
    passed = (f"{each.name}={each.name}" if each.kind is each.KEYWORD_ONLY else each.name for each in parameters)
    callee = f"{name}_as_decorated"
    scope = {callee: unwrap(target) if isinstance(target, property | functools.cached_property) else target}
    define_in(f"def {name}{bare}:\n    return {callee}({', '.join(passed)})\n", scope)
    function: types.FunctionType = scope[name]
    usual = [each for each in parameters if each.default is not each.empty]
    function.__defaults__ = tuple(each.default for each in usual if each.kind is not each.KEYWORD_ONLY)
    function.__kwdefaults__ = {each.name: each.default for each in usual if each.kind is each.KEYWORD_ONLY}
    return function


def replacements(mark: Mark) -> Iterator[Problem]:
    """Whatever may put another function in this one's place, later on or in another run."""
    function = _written(mark, unwrap(mark.function))
    code, namespace = function.__code__, function.__globals__
    *outer, name = code.co_qualname.split(".")
    if (bound := _bound(namespace, [*outer, name])) is not _ABSENT:
        judge, owner = judge_for(namespace, code.co_filename), _bound(namespace, outer) if outer else None
        try:
            if isinstance(owner, type):
                judge.of_member(owner, name, bound).enforce(f"`{code.co_qualname}`")
            elif not outer:
                judge.of_global(namespace, code.co_filename, name, bound).enforce(f"`{name}`")
        except Refusal as refusal:
            advice = "give the marked function a name of its own, which nothing else is assigned to"
            yield Problem(code.co_filename, code.co_firstlineno, refusal.what, advice)
