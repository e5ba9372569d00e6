"""The observed calls, as values that a guess can be run on without running any code of the user's."""

from __future__ import annotations

import ast
import functools
import operator
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from pytest_code2lean.ir.types import DeclaredType, DictType, EnumType, OptionalType, ProductType, RecordType, Type
from pytest_code2lean.sampling import Observation
from pytest_code2lean.search.guessing.evaluation import attempt, function_of
from pytest_code2lean.subject import Subject

Row = tuple[Any, ...]


def stand_in(value: Any, type_: Type) -> Any:
    """Plain data, with names for the fields of its records, and members for the positions in its enums."""
    if value is None or not type_.contains(DeclaredType):
        return value
    match type_:
        case EnumType():
            return getattr(type_.cls, type_.fields[value])
        case OptionalType():
            return stand_in(value, type_.item)
        case ProductType():
            cls = _record_class(type_.fields) if isinstance(type_, RecordType) else tuple
            return cls(map(stand_in, value, type_.args))
        case DictType():
            return {stand_in(key, type_.args[0]): stand_in(item, type_.args[1]) for key, item in value.items()}
    return type(value)(stand_in(item, type_.item) for item in value)


@functools.cache
def _record_class(fields: tuple[str, ...]) -> type:
    return type("Record", (tuple,), {name: property(operator.itemgetter(at)) for at, name in enumerate(fields)})


class Runs:
    """A row holds a call's arguments, its result and `after`. Those of the observations come first."""

    def __init__(self, subject: Subject, observations: Sequence[Observation], imagined: Sequence[Row] = ()) -> None:
        self.signature = subject.signature
        self.result, self.after = subject.contract.result_name, subject.contract.after_name
        self.names = (*self.signature.names, self.result, self.after)
        self.observations = observations
        self.rows = [*map(self.row, observations), *imagined]
        self._columns: dict[str, list[Any]] = {}

    def row(self, seen: Observation) -> Row:
        kinds = [parameter.type for parameter in self.signature.parameters]
        finals = dict(zip(self.signature.names, map(stand_in, seen.after or seen.args, kinds), strict=True))
        return *map(stand_in, seen.args, kinds), stand_in(seen.value, self.signature.returns), SimpleNamespace(**finals)

    def column(self, node: ast.expr) -> list[Any]:
        """Its value in each row, which is `FAILED` where it has none."""
        if (text := ast.unparse(node)) not in self._columns:
            function = function_of(text, self.names)
            self._columns[text] = [attempt(function, row) for row in self.rows]
        return self._columns[text]

    @functools.cached_property
    def changed(self) -> list[tuple[str, Type]]:
        """The parameters that some call mutates."""
        return [
            (parameter.name, parameter.type)
            for at, parameter in enumerate(self.signature.parameters)
            if any(seen.after and seen.after[at] != seen.args[at] for seen in self.observations)
        ]
