"""The containers that an annotation can name."""

from collections import Counter, OrderedDict, abc, defaultdict, deque
from dataclasses import replace
from types import GeneratorType, MappingProxyType

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import Type

#: The kind and the name of each container of one type of item, or of keys and values.
CONTAINERS: dict[object, tuple[types.Kind, str]] = {
    list: ("list", ""),
    **{cls: ("list", cls.__name__) for cls in (abc.Iterable, abc.Collection, abc.Sequence, abc.MutableSequence)},
    **dict.fromkeys((set, abc.MutableSet), ("set", "")),
    frozenset: ("set", "frozenset"),
    abc.Set: ("set", "AbstractSet"),
    dict: ("dict", ""),
    **{cls: ("dict", cls.__name__) for cls in (abc.Mapping, abc.MutableMapping)},
}


def inhabitants(abstract: Type) -> tuple[type, ...]:
    """The classes of the standard library whose instances a type checker accepts for an abstract container."""
    item = abstract.args[-1]
    classes = [list, tuple, deque, set, frozenset, dict, defaultdict, OrderedDict, MappingProxyType, GeneratorType]
    classes += [type({}.keys()), *([str] if item == types.STR else [])]
    classes += [range, bytes, bytearray, Counter] if item == types.INT else []
    interface = next(cls for cls, (_, name) in CONTAINERS.items() if name == abstract.name)
    return tuple(cls for cls in classes if isinstance(interface, type) and issubclass(cls, interface))


def concrete(type_: Type) -> Type:
    """With a list, set or dict in place of each abstract container, apart from the fields of records."""
    if type_.is_record:
        return type_
    return replace(type_, args=tuple(map(concrete, type_.args)), name="" if type_.is_abstract else type_.name)


def as_result(type_: Type) -> Type:
    """A function that promises a `Sequence` is held to a list, so that its contract can compare it with one."""
    return replace(type_, name="") if type_.may_be_a_tuple else type_


def as_parameter(actual: Type, annotated: Type, *, marked: bool) -> Type:
    """The type at which a function is read for an argument. Python itself ignores annotations.

    A helper that takes any `Iterable` and is given a list is read for a list. The marked function has one model.
    """
    exact = annotated if marked else concrete(annotated)
    return exact if types.fits(actual, exact) else actual
