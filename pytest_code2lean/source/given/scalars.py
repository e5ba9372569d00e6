"""The strategies for numbers, dates and bytes. Each reader takes the arguments of the strategy that it is named for."""

from __future__ import annotations

import datetime
import decimal
import math
import struct
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.library.floats import OnlyFloat
from pytest_code2lean.source.given.domains import Computed, Domain, Unstated, constants, direct
from pytest_code2lean.source.given.names import Names

#: By width: the format of `struct`, and the least normal number.
_WIDTHS = {16: ("e", 2.0**-14), 32: ("f", 2.0**-126), 64: ("d", 2.0**-1022)}
_MAX_DECIMAL_DIGITS = 38


def between(
    names: Names, term: str, low: Any, high: Any, convert: Callable[[Any], Any] = int, signs: str = "<= <="
) -> list[str]:
    """None is no bound."""
    below, above = signs.split()
    least, most = (
        end.text if isinstance(end, Computed) else None if end is None else names.literal(convert(end))
        for end in (low, high)
    )
    guards = [
        f"({end.text}) is None or " if isinstance(end, Computed) and end.may_be_none else "" for end in (low, high)
    ]
    if least and most and not any(guards):
        return [f"{term} == ({least})" if least == most else f"({least}) {below} {term} {above} ({most})"]
    return [
        *([f"{guards[0]}{term} {below.replace('<', '>')} ({least})"] if least else []),
        *([f"{guards[1]}{term} {above} ({most})"] if most else []),
    ]


def sized(names: Names, value: str, min_size: Any, max_size: Any) -> list[str]:
    return between(names, names.call(len, value), None if min_size == 0 else min_size, max_size)


def booleans(names: Names, hint: str) -> Domain:
    return direct(names.variable(hint), bool)


def integers(names: Names, hint: str, min_value: Any = None, max_value: Any = None) -> Domain:
    name = names.variable(hint)
    return direct(name, int, between(names, name, min_value, max_value))


def binary(names: Names, hint: str, min_size: Any = 0, max_size: Any = None) -> Domain:
    name = names.variable(hint)
    return direct(name, bytes, sized(names, name, min_size, max_size))


def floats(
    names: Names,
    hint: str,
    min_value: Any = None,
    max_value: Any = None,
    allow_nan: bool | None = None,
    allow_infinity: bool | None = None,
    allow_subnormal: bool | None = None,
    width: int = 64,
    exclude_min: bool = False,
    exclude_max: bool = False,
) -> Domain:
    constants(allow_nan, allow_infinity, allow_subnormal, width)
    name, library, ends = names.variable(hint), names.of(math), (min_value, max_value)
    # A bound rules out NaN by itself.
    conditions = between(names, name, *ends, float, f"{'<' if exclude_min else '<='} {'<' if exclude_max else '<='}")
    is_bounded = all(type(end) in (int, float) and math.isfinite(end) for end in ends)
    may_be_open = all(end is None or isinstance(end, Computed) for end in ends)
    has_nan = allow_nan is not False and may_be_open
    if allow_infinity is False and not is_bounded:
        conditions.insert(0, f"not {library}.isinf({name})" if has_nan else f"{library}.isfinite({name})")
    elif allow_nan is False and may_be_open:
        conditions.insert(0, f"not {library}.isnan({name})")
    code, least_normal = _WIDTHS[width]

    def is_drawn(value: float) -> bool:
        if value == 0:
            # To Hypothesis, -0.0 is less than 0.0.
            sign, (low, high) = math.copysign(1, value), (math.copysign(1, e) if e == 0 else None for e in ends)
            return (low is None or sign >= low) and (high is None or sign <= high)
        fits = math.isnan(value) or struct.unpack(code, struct.pack(code, value)) == (value,)
        return fits and not (allow_subnormal is False and abs(value) < least_normal)

    source = f"width={width}" if width != 64 else "allow_subnormal=False" if allow_subnormal is False else ""
    return direct(name, OnlyFloat, conditions, [Unstated(names.call(is_drawn, name), source)])


def fractions(
    names: Names, hint: str, min_value: Any = None, max_value: Any = None, max_denominator: Any = None
) -> Domain:
    constants(min_value, max_value)
    name = names.variable(hint)
    bounds = between(names, name, min_value, max_value, lambda end: _whole(Fraction(end)))
    return direct(name, Fraction, [*bounds, *between(names, f"{name}.denominator", None, max_denominator)])


def _whole(number: Fraction | Decimal) -> Fraction | Decimal | int:
    return int(number) if number == int(number) else number


def decimals(
    names: Names,
    hint: str,
    min_value: Any = None,
    max_value: Any = None,
    allow_nan: bool | None = None,
    allow_infinity: bool | None = None,
    places: int | None = None,
) -> Domain:
    constants(min_value, max_value, allow_nan, allow_infinity, places)
    name = names.variable(hint)
    given = (None if end is None else Decimal(end) for end in (min_value, max_value))
    low, high = (end if end is not None and end.is_finite() else None for end in given)
    finite = between(names, name, low, high, _whole)
    unstated = [Unstated(names.call(_is_plain, name, repr(places)))]
    if places is None:
        unstated += [Unstated(f"not {name}.is_finite() or {each}") for each in finite]
        finite = between(
            names, name, _outwards(low, decimal.ROUND_FLOOR), _outwards(high, decimal.ROUND_CEILING), _whole
        )
    else:
        finite.append(f"{name}.as_tuple().exponent == {-places}")
    special = [f"{name}.is_nan()"] if allow_nan or (allow_nan is None and None in (low, high)) else []
    if allow_infinity is not False and None in (low, high):
        sign = "" if low is high else f" and {name} {'<' if low is None else '>'} 0"
        special.append(f"{name}.is_infinite(){sign}")
    conditions = [f"{name}.is_finite()", *finite]
    if special:
        conditions = [" or ".join([*special, " and ".join(conditions)])] if finite or not special[1:] else []
    return direct(name, Decimal, conditions, unstated)


def _outwards(bound: Decimal | None, rounding: str) -> Decimal | None:
    """Hypothesis rounds a fraction within the bounds, to two digits or more, and may so pass one that has more."""
    if bound is None:
        return None
    options = bound.to_integral_value(rounding), decimal.Context(2, rounding).plus(bound)
    return max(options) if rounding == decimal.ROUND_FLOOR else min(options)


def _is_plain(value: Decimal, places: int | None) -> bool:
    """Hypothesis draws no negative zero, no payload, and without `places` only what a division gives."""
    if not value.is_finite():
        return not value.is_nan() or not value.as_tuple().digits
    if places is not None or abs(value.adjusted()) > _MAX_DECIMAL_DIGITS:
        return places is not None and not (value.is_zero() and value.is_signed())
    top, bottom = value.as_integer_ratio()
    return decimal.Context(_MAX_DECIMAL_DIGITS).divide(top, bottom).as_tuple() == value.as_tuple()


def _moments(cls: Any) -> Callable[..., Domain]:
    def read(
        names: Names,
        hint: str,
        min_value: Any = None,
        max_value: Any = None,
        timezones: Any = None,
        allow_imaginary: bool = True,
    ) -> Domain:
        ends = min_value, max_value
        constants(*ends if cls is datetime.datetime else ())
        if repr(timezones) not in ("None", "none()") or any(getattr(end, "tzinfo", None) for end in ends):
            raise Refusal(f"a `{cls.__name__}` that is drawn with a time zone has no reading", "draw an offset for it")
        name = names.variable(hint)
        low, high = (None if end == limit else end for end, limit in zip(ends, (cls.min, cls.max), strict=True))
        naive = [Unstated(f"{name}.tzinfo is None", is_about_zones=True)] if cls is datetime.datetime else []
        return direct(name, cls, between(names, name, low, high, lambda end: end), naive)

    return read


READERS: dict[str, Callable[..., Domain]] = {
    **{each.__name__: each for each in (booleans, integers, binary, floats, fractions, decimals)},
    "dates": _moments(datetime.date),
    "datetimes": _moments(datetime.datetime),
    "times": _moments(datetime.time),
    "timedeltas": _moments(datetime.timedelta),
}
