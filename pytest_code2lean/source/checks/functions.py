"""The checks on one function, from the wrappers that icontract and deal have put around it."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from pytest_code2lean.ir.problems import Problem, Refusal, Unsupported
from pytest_code2lean.marking import checked_methods
from pytest_code2lean.source.checks import conditions
from pytest_code2lean.source.checks.conditions import RESULT, Condition, Keys, Line
from pytest_code2lean.source.contract_wrappers import (
    Wrapper,
    deal_contracts,
    kind_of,
    wrapped_by,
)
from pytest_code2lean.source.definitions import is_python, layers, receiver_of, unwrap

Error = type[BaseException]
_BY_NAME = "have the condition name each parameter that it reads"
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@dataclass(eq=False)
class Checks:
    """Each list is in the order in which the library goes through it."""

    before: list[Condition] = field(default_factory=list)
    #: They are taken before the call, and `after` reads each as a value of that name.
    snapshots: dict[str, Condition] = field(default_factory=dict)
    #: These, and `reasons`, see the arguments as the call leaves them.
    after: list[Condition] = field(default_factory=list)
    #: The very classes that it may raise: deal does not count their subclasses. None if nothing restricts them.
    raises: tuple[Error, ...] | None = None
    reasons: list[tuple[Error, Condition]] = field(default_factory=list)
    #: Of "stdout" and "stderr", those that it may not write to.
    silent: set[str] = field(default_factory=set)
    #: deal hands a validator the call as it was written. It fails if one of these is passed by name, or is left out.
    by_position: set[str] = field(default_factory=set)
    needed: set[str] = field(default_factory=set)
    has_examples: bool = False

    def minds(self, error: Error) -> bool:
        """Whether raising it may be a violation."""
        return not self.allows(error) or any(cls is error for cls, _ in self.reasons)

    def allows(self, error: Error) -> bool:
        return self.raises is None or error in self.raises


def carries_contracts(target: Any) -> bool:
    """Whether a bare `lean_verified(target)` has a contract of icontract or deal to prove.

    For a class that is an invariant, with a method that has to keep it. Its methods may carry contracts of their own.
    """
    if isinstance(target, type):
        return bool(checked_methods(target))
    return bool(_wrappers(target))


def checks_of(function: Any) -> Checks | None:
    """Raises `Unsupported`, with the line of each condition that cannot be read."""
    wrappers = _wrappers(function)
    return _read(wrappers, bool(receiver_of(function))) if wrappers else None


def _wrappers(function: Any) -> tuple[FunctionType, ...]:
    found = (each for each in layers(function) if kind_of(each) in (Wrapper.CONDITIONS, Wrapper.DEAL))
    return tuple(found) if is_python(function) else ()


@functools.lru_cache(maxsize=4096)
def _read(wrappers: tuple[FunctionType, ...], has_receiver: bool) -> Checks:
    reader = _Reader(unwrap(wrappers[0]), has_receiver)
    for wrapper in wrappers:
        with reader.noting(None):
            reader.add(wrapper)
    if reader.problems:
        raise Unsupported(reader.problems)
    return reader.checks


class _Reader:
    def __init__(self, function: FunctionType, has_receiver: bool) -> None:
        self.checks, self.problems = Checks(), list[Problem]()
        self._function = function
        self._place: Line = function.__code__.co_filename, function.__code__.co_firstlineno
        self._parameters = inspect.signature(function, follow_wrapped=False).parameters
        self._receiver = next(iter(self._parameters), None) if has_receiver else None
        self._is_variadic = any(each.kind in _VARIADIC for each in self._parameters.values())

    @contextlib.contextmanager
    def noting(self, condition: Any) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(Problem(*conditions.place_of(condition, self._place), refusal.what, refusal.advice))

    def add(self, wrapper: FunctionType) -> None:
        if list(inspect.signature(wrapped_by(wrapper)).parameters) != list(self._parameters):
            what = "another decorator, which takes other parameters, stands between the contract and the function"
            raise Refusal(what, "put the contract on a function that has no such decorator, and mark that")
        posts = len(self.checks.after)
        if kind_of(wrapper) is Wrapper.DEAL:
            self._add_deal(deal_contracts(wrapper))
        else:
            self._add_icontract(wrapper)
        if self.checks.after[posts:] and inspect.isgeneratorfunction(self._function):
            raise Refusal("a postcondition of a generator has no model", "collect the items in a list and return it")

    def _condition(self, function: Any, takes: Mapping[str, str | Keys]) -> Condition:
        near = conditions.place_of(function, self._place)
        found = conditions.read(function, takes, near, self._function.__globals__)
        if self._receiver in found.names:
            raise Refusal(f"a condition that reads `{self._receiver}` has no model", "name the class itself")
        for name in (name for name in found.names if self._is_variadic and name in self._parameters):
            if self._parameters[name].kind >= inspect.Parameter.VAR_POSITIONAL:
                raise Refusal(f"what the library passes for `{name}` depends on how the call is written", _BY_NAME)
        return found

    def _add_icontract(self, wrapper: Any) -> None:
        groups = [self._by_name([each.condition for each in group], {}) for group in wrapper.__preconditions__]
        if groups and all(groups):
            # Those of a subclass weaken the ones that it inherits.
            self.checks.before += [conditions.any_group(groups)] if groups[1:] else groups[0]
        if not wrapper.__postconditions__:
            return
        if clash := {"result", "OLD"} & set(self._parameters):
            raise Refusal(f"icontract rejects each call, since a parameter is called `{min(clash)}`", "rename it")
        taken, snapshots = {}, wrapper.__postcondition_snapshots__
        for snapshot in snapshots:
            taken[snapshot.name] = name = f"OLD.{len(self.checks.snapshots)}"
            self.checks.snapshots.update(zip([name], self._by_name([snapshot.capture], {}), strict=False))

        def old(name: str, is_attribute: bool) -> str:
            if name not in taken or not is_attribute:
                raise Refusal(f"`OLD.{name}` is no snapshot", "add one, and read it as an attribute")
            return taken[name]

        given: dict[str, str | Keys] = {"result": RESULT, **({"OLD": old} if snapshots else {})}
        self.checks.after += self._by_name([each.condition for each in wrapper.__postconditions__], given)

    def _by_name(self, functions: list[Any], more: Mapping[str, str | Keys]) -> list[Condition]:
        """As icontract calls a condition."""
        found, known = [], {**{name: name for name in self._parameters}, **more}
        for function in functions:
            with self.noting(function):
                parameters = inspect.signature(function).parameters
                for name, parameter in parameters.items():
                    if name in ("_ARGS", "_KWARGS"):
                        raise Refusal(f"`{name}` depends on how the call is written", _BY_NAME)
                    is_missing = name not in known and parameter.default is parameter.empty
                    if is_missing or parameter.kind in (*_VARIADIC, parameter.POSITIONAL_ONLY):
                        choices = ", ".join(f"`{each}`" for each in known) or "nothing"
                        raise Refusal(
                            f"the condition asks for `{parameter}`, but can only be given {choices}", _BY_NAME
                        )
                found.append(self._condition(function, {name: known[name] for name in parameters if name in known}))
        return found

    def _add_deal(self, contracts: Any) -> None:
        checks = self.checks
        if contracts.ensures and "result" in self._parameters:
            raise Refusal("`deal.ensure` hides the parameter `result` behind the result", "rename it")
        checks.before += [each for pre in contracts.pres for each in self._validator(pre.raw_validator, {})]
        for validator in (each.raw_validator for each in contracts.posts):
            with self.noting(validator):
                first = _bind(validator, RESULT)
                found = self._condition(validator, {name: RESULT for name in first if first[name] == RESULT})
                if list(first) == ["_"] and found.names:
                    raise Refusal("in `deal.post`, `_` is not the result", "call the parameter `result`")
                checks.after.append(conditions.as_deal_judges(found))
        for ensure in contracts.ensures:
            checks.after += self._validator(ensure.raw_validator, {"result": RESULT})
        for each in contracts.raises:
            checks.raises = tuple(cls for cls in each.exceptions if checks.allows(cls))
        for reason in contracts.reasons:
            checks.reasons += [(reason.event, each) for each in self._validator(reason.raw_validator, {})]
        if patcher := contracts.patcher:
            checks.silent |= {stream for stream in ("stdout", "stderr") if not getattr(patcher, f"has_{stream}")}
        checks.has_examples |= bool(contracts.examples)

    def _validator(self, validator: Any, more: Mapping[str, str]) -> list[Condition]:
        def key(name: str, is_attribute: bool) -> str:
            if is_attribute and hasattr(dict, name):
                raise Refusal(f"`_.{name}` is a method of `dict`", f"write `_[{name!r}]`")
            if name not in self._parameters and name not in more:
                raise Refusal(f"`_.{name}` is not an argument", "correct the name")
            return more.get(name, name)

        with self.noting(validator):
            is_short = list(_signature(validator).parameters) == ["_"]
            takes: Mapping[str, str | Keys] = {"_": key} if is_short else self._as_passed(validator, more)
            return [conditions.as_deal_judges(self._condition(validator, takes))]
        return []

    def _as_passed(self, validator: Any, more: Mapping[str, str]) -> dict[str, str]:
        """deal calls a validator with the very arguments of the call, so the names need not agree."""
        own, theirs = self._parameters, _signature(validator).parameters
        if self._is_variadic:
            raise Refusal("the validator of a function with `*args` or `**kwargs` has no model", "take a tuple instead")
        named = {name: name for name, each in own.items() if each.kind is each.KEYWORD_ONLY}
        bound = _bind(validator, *(name for name in own if name not in named), **named, **more)
        takes = {name: given for name, given in bound.items() if theirs[name].kind not in _VARIADIC}
        if rest := set(bound) - set(takes):
            _check_unread(validator, rest)
        takers = {given: theirs[name] for name, given in takes.items()}
        has_keywords = any(each.kind is each.VAR_KEYWORD for each in theirs.values())
        for name, parameter in own.items():
            taker = takers.get(name)
            is_known = (taker.name == name and taker.kind is not taker.POSITIONAL_ONLY) if taker else has_keywords
            if not is_known and parameter.kind is not parameter.POSITIONAL_ONLY and name != self._receiver:
                self.checks.by_position.add(name)
            if taker and parameter.default is not parameter.empty and not _same(parameter.default, taker.default):
                self.checks.needed.add(name)
        return takes


def _signature(validator: Any) -> inspect.Signature:
    if isinstance(validator, type) or hasattr(validator, "is_valid"):
        raise Refusal("a schema as a validator has no model", "write it as a lambda")
    try:
        return inspect.signature(validator)
    except (TypeError, ValueError):
        raise Refusal(f"deal cannot tell what the validator {validator!r} takes", "write it as a lambda") from None


def _bind(validator: Any, /, *args: str, **keywords: str) -> dict[str, Any]:
    try:
        return dict(_signature(validator).bind(*args, **keywords).arguments)
    except TypeError as error:
        raise Refusal(f"deal cannot call this validator: {error}", "give it the function's parameters") from None


def _check_unread(validator: Any, variadic: set[str]) -> None:
    """A lambda may take `*args` or `**kwargs`, to pass over the rest."""
    if not conditions.ignores(validator, variadic):
        raise Refusal(f"what `{min(variadic)}` holds depends on how the call is written", _BY_NAME)


def _same(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) and type(one) in (int, str, bytes) and one == other)
