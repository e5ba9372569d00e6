"""Contracts and laws for functions of the standard library and of installed packages, none of which is edited."""

import _pydecimal
import calendar
import encodings.punycode
import enum
import plistlib
import pydoc
import quopri
import tarfile

from _pytest._io import saferepr
from hypothesis.internal.conjecture import choice, junkdrawer

from pytest_code2lean import lean_law, lean_verified

lean_verified(
    types={"year": int, "return": bool},
    equals=lambda year: year % 400 == 0 or (year % 4 == 0 and year % 100 != 0),
)(calendar.isleap)

lean_verified(
    types={"y1": int, "y2": int, "return": int},
    requires=lambda y1, y2: y1 <= y2,
    equals=lambda y1, y2: sum(1 for year in range(y1, y2) if calendar.isleap(year)),
)(calendar.leapdays)


@lean_law(
    requires=lambda first, last: first <= last,
    invariant=lambda count, first, year: count == calendar.leapdays(first, year),
)
def leapdays_is_a_plain_count(first: int, last: int) -> bool:
    count = 0
    for year in range(first, last):
        if calendar.isleap(year):
            count += 1
    return count == calendar.leapdays(first, last)


lean_verified(
    types={"year": int, "month": int, "return": int},
    requires=lambda month: 1 <= month <= 12,
    equals=lambda year, month: (
        (29 if calendar.isleap(year) else 28) if month == 2 else 30 if month in (4, 6, 9, 11) else 31
    ),
)(calendar._monthlen)


@lean_law(requires=lambda month: 1 <= month <= 12)
def previous_month_undoes_next(year: int, month: int) -> bool:
    later_year, later_month = calendar._nextmonth(year, month)
    return calendar._prevmonth(later_year, later_month) == (year, month)


lean_verified(
    types={"year": int, "month": int, "return": tuple[int, int]},
    requires=lambda month: 1 <= month <= 12,
    ensures=lambda year, month, result: 1 <= result[1] <= 12 and 12 * result[0] + result[1] == 12 * year + month + 1,
)(calendar._nextmonth)

# The size is the smallest of 1, 2, 4 and 8 bytes that holds the count.
lean_verified(
    types={"count": int, "return": int},
    requires=lambda count: 0 <= count < 2**64,
    equals=lambda count: 1 + (count > 0xFF) + 2 * (count > 0xFFFF) + 4 * (count > 0xFFFFFFFF),
)(plistlib._count_to_size)

lean_verified(
    types={"self": None, "count": int, "return": int},
    ensures=lambda count, result: result % 512 == 0 and count <= result < count + 512,
)(tarfile.TarInfo._block)

# RFC 3492, section 6.2: the threshold is k - bias, clamped to tmin and tmax.
lean_verified(
    types={"j": int, "bias": int, "return": int},
    equals=lambda j, bias: max(1, min(26, 36 * (j + 1) - bias)),
)(encodings.punycode.T)

lean_verified(
    types={"delta": int, "first": bool, "numchars": int, "return": int},
    requires=lambda delta, numchars: delta >= 0 and numchars > 0,
    ensures=lambda result: result >= 0,
    allow_weak="it ends, never divides by zero, and gives a usable bias",
)(encodings.punycode.adapt)

# The nearest integer to a / b, and the even one in a tie.
lean_verified(
    types={"a": int, "b": int, "return": int},
    requires=lambda b: b > 0,
    ensures=lambda a, b, result: 2 * abs(a - result * b) < b or (2 * abs(a - result * b) == b and result % 2 == 0),
)(_pydecimal._div_nearest)

lean_verified(
    types={"text": str, "maxlen": int, "return": str},
    requires=lambda maxlen: maxlen >= 3,
    ensures=lambda text, maxlen, result: len(result) == min(len(text), maxlen),
    allow_weak="callers rely on the length",
)(pydoc.cram)

lean_verified(
    types={"s": bytes, "return": int},
    may_raise=[AssertionError],
    fixtures=[b"ff", b"0A", b"1234"],
    ensures=lambda result: result >= 0,
    allow_weak="it rejects bad digits by an assertion, and in no other way",
)(quopri.unhex)

lean_verified(
    types={"value": int, "return": int},
    requires=lambda value: value > 0,
    ensures=lambda value, result: result >= 0 and 2**result <= value < 2 ** (result + 1),
)(enum._high_bit)

lean_verified(
    types={"name": str, "return": bool},
    fixtures=["__init__", "___a__", "__a___"],
    allow_weak="no name is too short for its indexes",
)(enum._is_dunder)

lean_verified(
    requires=lambda maxsize: maxsize >= 3,
    ensures=lambda s, maxsize, result: len(result) == min(len(s), maxsize),
    allow_weak="callers rely on the length",
)(saferepr._ellipsize)

lean_verified(ensures=lambda n, result: 8 * (result - 1) < n <= 8 * result)(junkdrawer.bits_to_bytes)


@lean_law
def zigzag_value_undoes_index(value: int, towards: int) -> bool:
    return choice.zigzag_value(choice.zigzag_index(value, shrink_towards=towards), shrink_towards=towards) == value


@lean_law(requires=lambda index: index >= 0)
def zigzag_index_undoes_value(index: int, towards: int) -> bool:
    return choice.zigzag_index(choice.zigzag_value(index, shrink_towards=towards), shrink_towards=towards) == index
