"""Instances that real calls lead to, from the constructor on: which calls there are, making them, and writing them."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.ir.types import NEVER, ObjectType, Type
from pytest_code2lean.marking import INVARIANTS, Mark, member_name, public_methods
from pytest_code2lean.sampling.budget import OverBudget
from pytest_code2lean.sampling.forms import History, NoSuchForm, Step
from pytest_code2lean.sampling.objects import embodied, pasteable
from pytest_code2lean.source.bounds import scope_for
from pytest_code2lean.source.callers import called
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.source.contract_wrappers import as_written, kind_of
from pytest_code2lean.source.definitions import from_text, layers, unwrap
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.source.signature import BadSignature, Parameter, Signature, read_signature

NEW = "__init__"


@dataclass(frozen=True)
class _Method:
    function: Any
    signature: Signature
    #: Without the instance.
    parameters: tuple[Parameter, ...]


@functools.lru_cache(maxsize=1024)
def _methods(cls: type) -> Mapping[str, _Method]:
    """The constructor and the public methods, where their parameters have types."""
    own = (each.skip for each in INVARIANTS if each.cls is cls and isinstance(each.skip, list | tuple))
    skipped, found = [name for names in own for name in names], {}
    for name, function in {NEW: cls, **public_methods(cls)}.items():
        made = called(Mark(function, cls.__module__, "", 0, name=name, keeps=cls))
        if member_name(cls, name) in skipped or made.problem:
            continue
        try:
            signature = read_signature(made.mark)
        except BadSignature as error:
            signature = error.partial
        except (Unsupported, BadContract):
            continue
        if all(each.type != NEVER for each in signature.parameters) and not signature.is_drained:
            # A call that breaks a precondition of icontract or deal must not get through.
            method = next(filter(kind_of, layers(made.mark.function)), unwrap(made.mark.function))
            found[name] = _Method(method, signature, signature.parameters[name != NEW :])
    return found


def prepare(types: Iterable[Type]) -> None:
    """Read ahead what replaying needs, since a worker's calls are timed."""
    pending = list(types)
    for type_ in pending:
        for method in _methods(type_.cls).values() if isinstance(type_, ObjectType) else ():
            pending += [each.type for each in method.parameters if each.type not in pending]


@functools.lru_cache(maxsize=1024)
def calls_of(cls: type) -> Mapping[str, tuple[Parameter, ...]]:
    """The constructor, and the public methods that change an instance. Empty if the constructor is not among them.

    Only those that have a model are called: nobody asked for the others to be run, and they may write to a disk.
    """
    found = {}
    for name, method in _methods(cls).items():
        with contextlib.suppress(Unsupported, BadContract):
            mutates = extract(method.function, method.signature, Contract()).model.mutates
            if name == NEW or set(method.signature.names[:1]) & set(mutates):
                found[name] = method.parameters
    return found if NEW in found else {}


def can_be_built(type_: Type) -> bool:
    return isinstance(type_, ObjectType) and bool(type_.cls and calls_of(type_.cls))


def replay(history: History, cls: Any) -> tuple[Any, History]:
    """The instance, and the history with the calls that raised marked. Raises `NoSuchForm` if there is no instance."""
    instance, steps = None, []
    for step in history.steps:
        method = _methods(cls)[step.method]
        given = [_argument(arg, parameter) for arg, parameter in zip(step.args, method.parameters, strict=True)]
        step, values = Step(step.method, tuple(arg for _, arg in given)), tuple(value for value, _ in given)
        try:
            if step.method == NEW:
                instance = method.signature.call(method.function, values)
            else:
                method.signature.call(method.function, (instance, *values))
        except (OverBudget, MemoryError):
            raise
        except Exception:
            if step.method == NEW:
                raise NoSuchForm from None
            step = dataclasses.replace(step, raised=True)
        steps.append(step)
    return instance, History(tuple(steps))


def _argument(arg: Any, parameter: Parameter) -> tuple[Any, Any]:
    if isinstance(arg, History):
        return replay(arg, parameter.type.cls)
    value = embodied(arg, parameter.type)
    with contextlib.suppress(Exception):  # A check that raises refuses the value.
        if all(check(value) for check in _checks(parameter)):
            return value, arg
    raise NoSuchForm


@functools.lru_cache(maxsize=4096)
def _checks(parameter: Parameter) -> list[Callable[[Any], object]]:
    return [from_text(f"lambda {parameter.name}: {bound}", scope_for(parameter.type)) for bound in parameter.bounds]


@dataclass
class Writer:
    """Statements that can be pasted into Python."""

    taken: set[str]

    def lines(self, name: str, history: History, cls: Any) -> Iterator[str]:
        for step in history.steps:
            texts = []
            for arg, parameter in zip(step.args, calls_of(cls)[step.method], strict=True):
                text = self._fresh(parameter.name) if isinstance(arg, History) else pasteable(arg, parameter.type)
                yield from self.lines(text, arg, parameter.type.cls) if isinstance(arg, History) else ()
                texts.append(parameter.lead + text)
            if step.method == NEW:
                line = f"{name} = {as_written(cls).__name__}({', '.join(texts)})"
            elif (member := member_name(cls, step.method)) != step.method:
                line = f"{name}.{member} = {texts[0]}" if texts else f"del {name}.{member}"
            elif isinstance(inspect.getattr_static(cls, member), property):
                line = f"{name}.{member}"
            else:
                line = f"{name}.{step.method}({', '.join(texts)})"
            yield f"with contextlib.suppress(Exception): {line}" if step.raised else line

    def _fresh(self, name: str) -> str:
        while name in self.taken:
            name += "_"
        self.taken.add(name)
        return name
