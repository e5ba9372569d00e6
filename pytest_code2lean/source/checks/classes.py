"""The invariants that icontract and deal keep of a class."""

from __future__ import annotations

import functools
import inspect
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir.problems import Problem, Refusal, Unsupported
from pytest_code2lean.source.checks import conditions
from pytest_code2lean.source.checks.conditions import Condition
from pytest_code2lean.source.contract_wrappers import invariants_of, validators_of
from pytest_code2lean.source.stores import home_of


def class_invariants(cls: type | None, event: str = "") -> list[Condition]:
    """Each is about `self`. With "call" or "setattr", those that are checked then. Raises `Unsupported`."""
    if cls is None:
        return []
    found = [_read(each.condition, cls, by_deal=False) for each in invariants_of(cls, event)]
    return found + [_read(each.raw_validator, cls, by_deal=True) for each in validators_of(cls)]


@functools.lru_cache(maxsize=4096)
def _read(function: Any, cls: type, *, by_deal: bool) -> Condition:
    home = home_of(cls)
    place = conditions.place_of(function, (str(home.get("__file__")), 1))
    try:
        if not inspect.isfunction(function):
            raise Refusal(f"an invariant of `{cls.__name__}` is not a plain function", "write it as a lambda")
        names = list(inspect.signature(function).parameters)
        if by_deal and names == ["_"]:
            found = conditions.read(function, {"_": functools.partial(_own_field, cls)}, place, home)
            found = found.given({name: conditions.attribute("self", name) for name in found.names})
        else:
            takers = names[:1] if by_deal else [name for name in names if name == "self"]
            found = conditions.read(function, dict.fromkeys(takers, "self"), place, home)
    except Refusal as refusal:
        raise Unsupported([Problem(*place, refusal.what, refusal.advice)]) from None
    if not found.names:
        raise Unsupported(
            [Problem(*place, "this invariant does not depend on the instance", "say what holds of `self`")]
        )
    return replace(conditions.as_deal_judges(found) if by_deal else found, is_invariant=True)


def _own_field(cls: type, name: str, is_attribute: bool) -> str:
    """`_` is `vars(self)`, which lacks what the class has."""
    if hasattr(cls, name) or (is_attribute and hasattr(dict, name)):
        raise Refusal(f"`_.{name}` need not be the instance's `{name}`", f"write `lambda self: self.{name}`")
    return name
