"""What a row of the table says."""

from __future__ import annotations

import copy
import functools
import importlib
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from types import BuiltinFunctionType, FunctionType
from typing import Any

from pytest_code2lean.ir.types import NONE, Type

#: Any type; one that `==` compares structurally; one that `<` orders; one that can be hashed.
T, U = Type("variable", name="T"), Type("variable", name="U")
COMPARABLE, ORDERED, KEY = (Type("variable", name=name) for name in ("Comparable", "Ordered", "Key"))
#: The `name` of an iterator whose order is a set's, and of the list that is made from one.
UNORDERED, UNORDERED_LIST = "a set's items", "a list in a set's order"
POSITIVE = range(1, 2**4096)
Guards = dict[type[BaseException], str]


class NotModelled(BaseException):
    """Stands for a result that the model cannot hold, such as `2 ** -1`. No handler and no contract matches it."""


@dataclass(frozen=True, repr=False)
class Primitive:
    """One operation at one choice of types.

    `python` is both its spelling, by which it is looked up, and its meaning. In the Lean templates `{0}` is an
    argument's value, `{0:prop}` a bool as a proposition, and `{0:nat}` a literal as a natural number.
    """

    python: str
    params: tuple[Type, ...]
    result: Type
    #: Total. If the result is a bool, this is a proposition.
    lean: str
    #: In Python's order: an exception, and the Lean condition under which it is not raised.
    raises: tuple[tuple[type[BaseException], str], ...] = ()
    #: Arguments that must be literals, and the values that they may have.
    literals: tuple[tuple[int, Container[object]], ...] = ()
    #: It reads its iterator to the end before anything else can go wrong.
    drains: bool = False
    #: The order of its iterator's items does not matter.
    any_order: bool = False
    #: An item of an argument can appear more than once in the result.
    repeats: bool = False
    #: It can tell `True` from `1`.
    tells_bools: bool = False
    #: It looks characters up in the Unicode table.
    unicode: bool = False
    #: The items of its first argument, or a dict's values, are never widened to fit.
    exact: bool = False
    #: If it changes its first argument in place: the row for that argument's new value.
    update: Primitive | None = None
    is_update: bool = False

    def __hash__(self) -> int:
        return hash((self.python, self.lean))

    def __repr__(self) -> str:
        return f"<{'after ' * self.is_update}{self.python}: {', '.join(map(str, self.params))}>"

    @property
    def function(self) -> Callable[..., Any]:
        return _compiled(self.python, len(self.params))

    def run(self, *values: Any) -> Any:
        """What CPython gives, with iterators as lists, and the arguments left as they are."""
        if self.update or self.is_update:
            values = (copy.copy(values[0]), *values[1:])
        result = self.function(*values)
        if self.is_update:
            return values[0]
        return list(result) if self.result.kind == "iterator" else result


ROWS: dict[str, list[Primitive]] = {}
#: For a function or method whose rows take every argument: its parameters, with their defaults or `...`.
DEFAULTS: dict[str, dict[str, object]] = {}


def row(
    python: str,
    params: list[Type],
    result: Type,
    lean: str,
    raises: Mapping[type[BaseException], str] | None = None,
    *,
    literals: Mapping[int, Container[object]] | None = None,
    becomes: str | None = None,
    **traits: Any,
) -> Primitive:
    """Add a row. Of the rows with one spelling, the first that fits is used. `becomes` is for `update`."""
    guards, fixed = tuple((raises or {}).items()), tuple((literals or {}).items())
    primitive = Primitive(python, tuple(params), result, lean, guards, fixed, **traits)
    if becomes is not None:
        primitive = replace(primitive, update=replace(primitive, result=params[0], lean=becomes, is_update=True))
    ROWS.setdefault(python, []).append(primitive)
    return primitive


def mutator(python: str, params: list[Type], becomes: str, *raises: Any, **traits: Any) -> Primitive:
    """Add a row that changes its first argument and gives nothing."""
    return row(python, params, NONE, "()", *raises, becomes=becomes, **traits)


def keywords(name: str, /, **defaults: object) -> None:
    DEFAULTS[name] = defaults


def spelling_of(function: object) -> str | None:
    """The name under which the table knows a function object, whatever the user imported it as."""
    return _functions().get(function) if type(function) in (type, BuiltinFunctionType, FunctionType) else None


def _modules(python: str) -> dict[str, Any]:
    names = re.findall(r"^(\w+)\.", python)
    return {name: importlib.import_module(name) for name in names if name not in ("int", "str", "bytes", "dict")}


@functools.cache
def _functions() -> dict[object, str]:
    names = {found[1] for python in ROWS if (found := re.match(r"([\w.]+)\(", python))}
    return {eval(name, _modules(name)): name for name in sorted(names)}


@functools.cache
def _compiled(python: str, arity: int) -> Callable[..., Any]:
    names = [f"_{index}" for index in range(arity)]
    is_statement = python.startswith("del ") or re.search(r" [-+*|&^]?= ", python)
    scope = _modules(python)
    exec(f"def run({', '.join(names)}): {'' if is_statement else 'return '}{python.format(*names)}", scope)
    run: Callable[..., Any] = scope["run"]
    return run
