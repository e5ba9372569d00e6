"""The containers that an annotation can name."""

from collections import abc
from dataclasses import replace

from pytest_code2lean.source import types
from pytest_code2lean.source.types import Type

#: The kind and the name of each container of one type of item, or of keys and values.
CONTAINERS: dict[object, tuple[types.Kind, str]] = {
    **dict.fromkeys((list, abc.MutableSequence), ("list", "")),
    **dict.fromkeys((abc.Sequence, abc.Iterable, abc.Collection), ("list", "Sequence")),
    **dict.fromkeys((set, abc.MutableSet), ("set", "")),
    **dict.fromkeys((frozenset, abc.Set), ("set", "frozenset")),
    **dict.fromkeys((dict, abc.Mapping, abc.MutableMapping), ("dict", "")),
}


def as_result(type_: Type) -> Type:
    """A function that promises a `Sequence` is held to a list, so that its contract can compare it with one."""
    return replace(type_, name="") if type_.name == "Sequence" else type_


def as_parameter(actual: Type, annotated: Type, *, marked: bool) -> Type:
    """The type at which a function is read for an argument. Python itself ignores annotations."""
    return annotated if types.fits(actual, annotated) else actual
