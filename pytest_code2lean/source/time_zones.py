"""What the annotation `datetime` stands for. Either reading is exact under the premise that is printed with it."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from typing import Any

from pytest_code2lean.ir.types import ItselfType, Type, substituted
from pytest_code2lean.library.dates.values import DATETIME, TIMEZONE
from pytest_code2lean.library.dates.zones import ZONED, is_aware
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.checks import checks_of
from pytest_code2lean.source.mentions import Mentions

_WORDS = frozenset({"tzinfo", "utcoffset", "astimezone", "timestamp", "fromtimestamp", "timezone", "UTC"})


def with_zones(mark: Mark, types: Sequence[Type]) -> Sequence[Type]:
    """The types of a signature. Each `datetime` has a zone of its own, if the code or the contract speaks of zones."""
    if not any(DATETIME in each.parts for each in types) or any(each.contains(ItselfType) for each in types):
        return types
    classes = [part.cls for each in types for part in each.parts if part.cls]
    checks = [getattr(cls, name, None) for cls in classes for name in ("__init__", "__post_init__")]
    contract = [mark.requires, mark.ensures, mark.equals, mark.raises]
    if own := checks_of(mark.function):
        contract += [each.function for each in (*own.before, *own.after, *own.snapshots.values())]
    mentions = Mentions([mark.function, *_functions([*contract, *checks])], types)
    is_named = any(TIMEZONE in each.parts for each in types) or bool(_words(mentions) & _WORDS)
    if is_named or any(type(value) is dt.timezone or is_aware(value) for value in mentions.values):
        return [substituted(each, {DATETIME: ZONED}) for each in types]
    return types


def _functions(given: Any) -> list[Any]:
    if isinstance(given, dict | list | tuple):
        return [each for part in (given.values() if isinstance(given, dict) else given) for each in _functions(part)]
    return [given] if callable(given) else []


def _words(mentions: Mentions) -> set[str]:
    """With the keywords of calls, and without the names of the user's own fields."""
    constants = (each for function in mentions.functions for each in function.__code__.co_consts)
    keywords = {word for each in constants if type(each) is tuple for word in each if type(word) is str}
    return {*mentions.words, *keywords} - {name for record in mentions.records for name in record.fields}
