"""Judging a call whose arguments are the user's own objects, which no plain data stands for."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from pytest_code2lean.ir.types import NEVER, Type
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling.budget import Budget, OverBudget
from pytest_code2lean.sampling.forms import Built, Form
from pytest_code2lean.sampling.runner import Request, Runner
from pytest_code2lean.sampling.snapshots import Snapshot
from pytest_code2lean.sampling.trial import Attempt, SetAside, Trial
from pytest_code2lean.sampling.values import Args
from pytest_code2lean.source.signature import Signature


class LiveRunner(Runner):
    def __init__(self, mark: Mark, signature: Signature) -> None:
        super().__init__(mark, None, signature)
        untyped = tuple(dataclasses.replace(each, type=NEVER) for each in signature.parameters)
        self._signature = dataclasses.replace(signature, parameters=untyped, returns=NEVER)
        self._types = dict.fromkeys(self._types, NEVER)
        for name, parameter in signature.python.parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                self._callable = _spreading(self._callable, name)
        contract = self._contract
        self.requires = contract.requires
        #: The names that predicates take once the call is over.
        self._read_later = {name for each in contract.predicates[len(contract.requires) :] for name in each.names}
        self._snapshot = Snapshot(())

    def attempt(self, args: Args, budget: Budget) -> Attempt:
        self._snapshot = Snapshot(args)
        try:
            return self.run(Request(self._snapshot.entry, budget))
        except Exception:  # Such as that of an array, which is neither equal nor unequal to another.
            return SetAside(args, "what can be compared")

    def _objects(self, args: Args, form: Form | Built | None = None) -> Args:
        return self._snapshot.live

    def _plain(self, value: Any, type_: Type, limit: int) -> Any:
        return value

    def _call(self, request: Request) -> Trial:
        if any(self._signature.names[at] in self._read_later for at in self._snapshot.uncopied):
            raise OverBudget("what can be copied")
        trial = super()._call(request)
        return dataclasses.replace(trial, seen=dataclasses.replace(trial.seen, after=self._snapshot.now()))

    def _copy(self, name: str, value: Any, form: Form | Built | None) -> Any:
        names = self._signature.names
        if name in names:
            return self._snapshot.as_on_entry(names.index(name))
        return value if name in self._types else SimpleNamespace(**dict(zip(names, self._snapshot.live, strict=True)))


def _spreading(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    def call(*args: Any, **named: Any) -> Any:
        more = named.pop(name)
        return function(*args, **named, **more)

    return call
