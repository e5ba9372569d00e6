"""Giving each record and enum a name of its own, as Lean needs.

Two classes may share a name, and a record's field may come to hold more than it was declared to. The second type that
is called `Order` becomes `Order_2`.
"""

import dataclasses
import itertools
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import Clause, FunctionSpec, Hint
from pytest_code2lean.ir.types import DeclaredType, Type


def with_distinct_names(spec: FunctionSpec) -> FunctionSpec:
    taken = {type_.name for type_ in spec.declared}
    if len(taken) == len(spec.declared):
        return spec
    names: dict[Type, str] = {}
    for type_ in spec.declared:
        numbered = (name for number in itertools.count(2) if (name := f"{type_.name}_{number}") not in taken)
        names[type_] = next(numbered) if type_.name in names.values() else type_.name
        taken.add(names[type_])

    def renamed(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(renamed, value))
        if not isinstance(value, ir.Node | Clause | Hint | FunctionSpec | Type):
            return value
        parts = {each.name: renamed(getattr(value, each.name)) for each in dataclasses.fields(value)}
        if isinstance(value, DeclaredType):
            parts["name"] = names[value]
        return dataclasses.replace(value, **parts)

    distinct: FunctionSpec = renamed(spec)
    return distinct
