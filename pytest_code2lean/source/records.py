"""The user's classes that have a model: dataclasses, named tuples, enums and plain classes."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import itertools
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import BOOL, Ability, EnumType, FlagType, ObjectType, RecordType, Type
from pytest_code2lean.source.contract_wrappers import (
    Wrapper,
    as_written,
    constructed_by,
    is_of_library,
    kind_of,
    wrapped_by,
)
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.source.imports import UNDEFINED, type_hints

UNIONS = (typing.Union, types.UnionType)
#: With one of these, reading a field could do anything.
_READING = ("__getattr__", "__getattribute__")
_ORDERING = ("__lt__", "__le__", "__gt__", "__ge__")
#: And with one of these, so could using the value as a builtin one.
_INTERCEPTING = (*_READING, "__bool__", "__len__", "__iter__", "__getitem__", "__contains__")
COMPARING = ("__eq__", "__ne__", "__hash__", *_ORDERING)
_OF_ENUMS = ("__eq__", "__ne__", "__hash__", "_missing_", "value", "name", "__new__")
_ARITHMETIC = "add sub mul truediv floordiv mod pow lshift rshift and or xor matmul"
_OPERATORS = tuple(f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i"))
#: What an operator or a builtin may call.
IMPLICIT = (*_INTERCEPTING, *COMPARING, *_OPERATORS)


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


def is_data(cls: type) -> bool:
    """Its values are their fields. Those of a plain class have an identity too."""
    return dataclasses.is_dataclass(cls) or is_named_tuple(cls)


def written(cls: type, *names: str) -> list[str]:
    """Those of the names that the user's own code defines. `dataclass` and `namedtuple` leave no source."""
    foreign = ("builtins", "enum", "typing", "abc")
    own = [base for base in cls.__mro__ if base.__module__ not in foreign and not is_of_library(base.__module__)]

    def generated(value: Any) -> bool:
        if kind_of(value) is Wrapper.INVARIANTS and not constructed_by(value):
            # Lowering adds the checks of an assignment and of a constructor. Those of any other method need its body.
            return wrapped_by(value) is object.__setattr__
        code = getattr(inspect.unwrap(getattr(value, "__func__", value)), "__code__", None)
        is_borrowed = issubclass(cls, enum.ReprEnum) and getattr(value, "__objclass__", None) in (int, str)
        is_enums = is_borrowed or getattr(value, "__module__", "") == "enum"
        return value is None or is_enums or bool(code and code.co_filename == "<string>")

    return [name for name in names if any(name in vars(base) and not generated(vars(base)[name]) for base in own)]


def enum_type(cls: type[enum.Enum]) -> Type:
    """A member is its position."""
    members = tuple(member.name for member in cls)
    unusual = [
        name
        for name in written(cls, *_INTERCEPTING, *_OF_ENUMS, *COMPARING, "__neg__", "__int__", "__index__")
        if name not in members
    ]
    if unusual or not members:
        why = f"it defines `{unusual[0]}`" if unusual else "it has no members"
        raise Refusal(f"the enum `{cls.__name__}` has no model: {why}", "use a plain Enum, or an int")
    if issubclass(cls, enum.Flag):
        return _flag_type(cls, members)
    values = [member.value for member in cls]
    is_ascending = issubclass(cls, int | str) and all(a < b for a, b in itertools.pairwise(values))
    return EnumType((), cls.__name__, members, cls, frozenset(() if is_ascending else {"order"}))


def _flag_type(cls: type[enum.Flag], bits: tuple[str, ...]) -> Type:
    every = sum(member.value for member in cls)
    unnamed = any(member.value & ~every for member in cls.__members__.values())
    boundary = getattr(cls, "_boundary_", None)
    is_open = boundary not in ((enum.KEEP,) if issubclass(cls, int) else (enum.STRICT, enum.CONFORM))
    # `~` sets the bits in an `IntFlag`'s gaps too.
    has_gaps = issubclass(cls, int) and every & (every + 1)
    if unnamed or is_open or has_gaps or written(cls, *_OPERATORS, "__invert__"):
        what = f"the flag `{cls.__name__}` has no model: it may hold bits that have no name, or has its own operators"
        raise Refusal(what, "use a plain Flag with a member for each bit")
    return FlagType((BOOL,) * len(bits), cls.__name__, bits, cls, frozenset({"order"}))


def field_annotations(cls: type) -> dict[str, Any]:
    """Those written in the bodies of the class and its bases."""
    if unusual := written(cls, *((*_INTERCEPTING, *COMPARING) if is_named_tuple(cls) else _READING)):
        raise Refusal(f"the class `{cls.__name__}` has no model: it defines `{unusual[0]}`")
    if inspect.isabstract(cls):
        unknown = min(cls.__abstractmethods__)  # type: ignore[attr-defined]
        advice = "name a concrete subclass in `types=`, or pass in what the method returns"
        raise Refusal(f"the class `{cls.__name__}` is abstract: its `{unknown}` could be any function", advice)
    hints = hints_of(as_written(cls))
    if dataclasses.is_dataclass(cls):
        names = [field.name for field in dataclasses.fields(cls)]
    elif is_named_tuple(cls):
        names = list(cls._fields)  # type: ignore[attr-defined]
    elif all(base.__module__ != "builtins" for base in cls.__mro__[:-1]):
        names = [name for name, hint in hints.items() if not _is_shared(cls, name, hint)]
    else:
        raise Refusal(f"the type `{cls.__name__}` has no model")
    if missing := [name for name in names if name not in hints]:
        raise Refusal(f"the field `{missing[0]}` of `{cls.__name__}` has no annotation")
    check_stored(cls, names)
    return {name: hints[name] for name in names}


def _is_shared(cls: type, name: str, hint: Any) -> bool:
    """`Final[...]` with a value in the body of the class is a constant, and without one a field."""
    if typing.get_origin(hint) is typing.Final:
        return hasattr(cls, name) and not is_computed(cls, name) and not inspect.ismemberdescriptor(getattr(cls, name))
    return hint in (typing.ClassVar, typing.Final) or typing.get_origin(hint) is typing.ClassVar


def is_computed(cls: type, name: str) -> bool:
    held = inspect.getattr_static(cls, name, None)
    plain = type(held).__module__ in ("builtins", "collections", "_collections")
    return isinstance(held, property) or (hasattr(held, "__get__") and not plain)


def check_stored(cls: type, names: Iterable[str]) -> None:
    for name in names:
        if is_computed(cls, name):
            raise Refusal(f"the field `{name}` of `{cls.__name__}` is computed")


def hints_of(annotated: Any) -> dict[str, Any]:
    """Evaluating them runs the user's expressions."""
    try:
        hints: dict[str, Any] = type_hints(annotated)
    except Exception as error:
        raise Refusal(
            f"the annotations of `{name_in_python(annotated)}` cannot be evaluated: {error}", UNDEFINED
        ) from None
    return hints


def intercepting(cls: type) -> tuple[str, ...]:
    """The methods that Python calls wherever an instance is used, with no sign of it in the code."""
    return IMPLICIT if is_named_tuple(cls) else ("__getattribute__",)


def record_type(cls: type, fields: Mapping[str, Type]) -> RecordType:
    lacking = frozenset(ability for ability in typing.get_args(Ability) if not _has(cls, ability))
    kind = ObjectType if can_be_assigned_to(cls) else RecordType
    return kind(tuple(fields.values()), as_written(cls).__name__, tuple(fields), cls, lacking)


def can_be_assigned_to(cls: type) -> bool:
    """One that is hashed by its fields is taken for frozen, since a set would lose track of it."""
    options = getattr(cls, "__dataclass_params__", None)
    return not (is_named_tuple(cls) or (options and (options.frozen or options.unsafe_hash)))


def compared_fields(cls: Any, ability: Ability) -> list[str] | None:
    """Those that the methods which `dataclass` wrote go by. None if it wrote none, or the class has its own."""
    options = vars(cls).get("__dataclass_params__")
    own = {"equality": (), "order": _ORDERING, "hash": ("__hash__",)}[ability]
    if not (options and options.eq) or written(cls, "__eq__", "__ne__", *own):
        return None
    able = {"equality": True, "order": options.order, "hash": cls.__hash__ is not None}[ability]
    return [field.name for field in dataclasses.fields(cls) if field.compare] if able else None


def _has(cls: Any, ability: Ability) -> bool:
    """Field by field."""
    compared = compared_fields(cls, ability)
    return is_named_tuple(cls) or (compared is not None and len(compared) == len(dataclasses.fields(cls)))


def is_valid(record: Any) -> bool:
    """Part of `requires`, and so modelled too: no caller can hold a value that its class refuses."""
    try:
        record.__post_init__()
    except Exception:
        return False
    return True
