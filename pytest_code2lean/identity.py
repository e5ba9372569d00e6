"""`unshared`. Production code imports this module, so it uses the standard library alone."""

import gc
import sys
from collections import abc
from enum import Enum
from logging import Logger
from types import MemberDescriptorType, ModuleType

_CHANGEABLE = (abc.MutableSequence, abc.MutableSet, abc.MutableMapping, abc.Iterator)
_NO_PARTS = (str, bytes, bytearray, range, Enum, ModuleType, Logger, abc.Iterator)


def unshared(*values: object) -> bool:
    """Whether no container or instance that can change is reached twice from these values. For `requires`.

    `unshared(a, b)` is false if `a is b`, and `unshared(grid)` if two of its rows are one list.
    """
    changeable: set[int] = set()
    inside: set[int] = set()

    def visit(value: object) -> bool:
        if isinstance(value, _CHANGEABLE) or _can_be_assigned_to(value):
            if id(value) in changeable:
                return False
            changeable.add(id(value))
        if id(value) in inside or isinstance(value, _NO_PARTS) or callable(value):
            return True
        inside.add(id(value))
        alone = all(map(visit, _parts(value)))
        inside.remove(id(value))
        return alone

    return all(map(visit, values))


def _can_be_assigned_to(value: object) -> bool:
    options = getattr(type(value), "__dataclass_params__", None)
    is_value = (
        isinstance(value, (*_NO_PARTS, tuple))
        or callable(value)
        or (options and (options.frozen or options.unsafe_hash))
    )
    return not is_value and type(value).__module__.partition(".")[0] not in sys.stdlib_module_names


def _parts(value: object) -> abc.Iterable[object]:
    if isinstance(value, abc.MappingView):
        return [each for each in gc.get_referents(value) if isinstance(each, abc.Mapping)]
    if isinstance(value, abc.Mapping):
        return value.values()
    if isinstance(value, abc.Collection) and not _can_be_assigned_to(value):
        return value
    members = (each for cls in type(value).__mro__ for each in vars(cls).values())
    slots = [getattr(value, each.__name__, None) for each in members if isinstance(each, MemberDescriptorType)]
    return [*getattr(value, "__dict__", {}).values(), *slots]
