"""`just`, `sampled_from` and `one_of`."""

from __future__ import annotations

import ast
import contextlib
import enum
import functools
import operator
import typing
from collections.abc import Sequence
from dataclasses import replace
from types import GenericAlias, NoneType
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.library.floats import OnlyFloat
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.given.alphabets import ranges_of
from pytest_code2lean.source.given.domains import Computed, Domain, Unstated, direct, one_of_cases, together
from pytest_code2lean.source.given.names import MISSING, Names
from pytest_code2lean.source.given.scalars import between
from pytest_code2lean.source.given.syntax import joined, parsed
from pytest_code2lean.source.records import UNIONS

MAX_CASES, _MAX_TABULATED = 32, 16


def sampled(names: Names, hint: str, values: Any) -> Domain:
    if isinstance(values, Computed):
        return _at_an_index(names, hint, names.call(list, values.text))
    if type(values) is range and values.step > 0:
        name = names.variable(hint)
        steps = [f"{name} % {values.step} == {values.start % values.step}"] if values.step > 1 else []
        return direct(name, int, [*between(names, name, values[0], values[-1]), *steps])
    if len(values := tuple(values)) == 1:
        return Domain(values[0].text if isinstance(values[0], Computed) else names.literal(values[0]))
    if found := _among(names, hint, values):
        return found
    if len(values) > MAX_CASES and not any(isinstance(each, Computed) for each in values):
        return _at_an_index(names, hint, names.of(values, "choices"))
    return one_of_cases(names.variable(f"{hint}_case"), [sampled(names, hint, [each]) for each in values])


def _at_an_index(names: Names, hint: str, items: str) -> Domain:
    index = names.variable(f"{hint}_index")
    return direct(index, int, [f"0 <= {index} < {names.call(len, items)}"]).giving(f"{items}[{index}]")


def _among(names: Names, hint: str, values: Sequence[Any]) -> Domain | None:
    """If they are of one type, or None, and `==` tells each from every other value of that type."""
    present = tuple(each for each in values if each is not None)
    kind, *others = dict.fromkeys(map(plain_type, present)) or [None]
    if others or kind is None:
        return None
    name, ranges = names.variable(hint), ranges_of(present) if kind is int else ()
    if len(ranges) == 1:
        conditions = between(names, name, *ranges[0])
    elif set(present) == ({True, False} if kind is bool else set(kind) if isinstance(kind, enum.EnumType) else None):
        conditions = []
    else:
        conditions = [f"{name} in {names.literal(tuple(dict.fromkeys(present)), 'choices')}"]
    if len(present) == len(values):
        return direct(name, kind, conditions)
    return direct(name, kind | None, [f"{name} is None or {each}" for each in conditions])


def tabulated(names: Names, hint: str, domain: Domain) -> Domain | None:
    """A formula of a few integers, such as `2 ** n` for `n` up to 3, as its values, of which more is proved."""
    if domain.is_direct or domain.cases or list(domain.inputs.values()) != [int] or len(domain.conditions) != 1:
        return None
    value, (name,) = parsed(domain.value), domain.inputs
    if not names.is_inert(value) or names.variables_in(domain.value) != {name}:
        return None
    match parsed(domain.conditions[0]):
        case ast.Compare(ast.Constant(int(low)), [ast.LtE(), ast.LtE()], [ast.Name(bounded), ast.Constant(int(high))]):
            if bounded == name and 0 < high - low < _MAX_TABULATED:
                with contextlib.suppress(Exception):  # The test then fails, and the formula shows where.
                    values = [eval(domain.value, {**names.objects, name: each}) for each in range(low, high + 1)]
                    return _among(names, hint, values) if all(type(each) is int for each in values) else None
    return None


def plain_type(value: object) -> Any:
    """None for a value that can change, or that is equal to a different one, as 0.0 is."""
    if type(value) is tuple and value and all(parts := tuple(map(plain_type, value))):
        return GenericAlias(tuple, parts)
    is_member = isinstance(value, enum.Enum) and not isinstance(value, enum.Flag)
    return type(value) if is_member or type(value) in (int, bool, str, bytes) else None


def either(names: Names, hint: str, options: Sequence[Domain], *, apart: bool) -> Domain:
    """With `apart`, values of different types are cases, and not a union."""
    if len(options) == 1 and not options[0].is_direct:
        return options[0]
    present = [_as_input(names, hint, each) for each in options if each.value != "None" or each.conditions]
    if present and all(each.is_direct for each in present):
        kinds = list(dict.fromkeys(each.annotation for each in present))
        whole = functools.reduce(operator.or_, [*kinds, *[NoneType] * (len(present) < len(options))])
        if len(present) == len(options) and not kinds[1:]:
            return _united(names, names.variable(hint), whole, present, kinds)
        if not (kinds[1:] and apart) and not any(typing.get_origin(kind) in UNIONS for kind in kinds):
            with contextlib.suppress(Refusal):
                read_type(whole)
                return _united(names, names.variable(hint), whole, present, kinds)
    return one_of_cases(names.variable(f"{hint}_case"), options)


def _as_input(names: Names, hint: str, domain: Domain) -> Domain:
    """A constant, as an input that is equal to it."""
    if domain.inputs or domain.conditions:
        return domain
    value = names.resolved(node := parsed(domain.value))
    with contextlib.suppress(ValueError, TypeError):
        value = ast.literal_eval(node) if value is MISSING else value
    return _among(names, f"{hint}_option", [value]) or domain


def _united(names: Names, name: str, annotation: Any, options: Sequence[Domain], kinds: Sequence[Any]) -> Domain:
    parts = [direct(name, annotation)]
    for kind in kinds:
        own = [each.about(name) for each in options if each.annotation == kind]
        part = own[0] if len(own) == 1 else _any_of(name, own)
        if kinds[1:]:
            cls = float if kind is OnlyFloat else typing.get_origin(kind) or kind
            part = part.under(f"not {names.call(isinstance, name, names.of(cls))} or {{}}")
        parts.append(part.under(f"{name} is None or {{}}") if annotation != kind and not kinds[1:] else part)
    return together(name, parts)


def _any_of(name: str, options: Sequence[Domain]) -> Domain:
    stated = [joined("or", (joined("and", each.conditions) for each in options))]
    found = Domain(name, {}, tuple(stated) if all(each.conditions for each in options) else ())
    if not (unstated := [part for each in options for part in each.unstated]):
        return found
    exact = joined("or", (joined("and", [*each.conditions, *(u.text for u in each.unstated)]) for each in options))
    return replace(found, unstated=(Unstated(exact, max((each.source for each in unstated), key=len)),))
