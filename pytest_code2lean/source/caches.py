"""When a cached function gives what a call of its body would."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, DictType, OptionalType, RecordType, Type
from pytest_code2lean.library.dates.values import DatetimeType, TimeType
from pytest_code2lean.library.dates.zones import ZonedType
from pytest_code2lean.source.definitions import is_cached, layers, unwrap
from pytest_code2lean.source.records import is_named_tuple
from pytest_code2lean.source.state import judge_for
from pytest_code2lean.source.state.holders import ITEM, VALUE, Route


def is_remembered(function: Any) -> bool:
    return is_cached(function) or any(isinstance(layer, functools.cached_property) for layer in layers(function))


def check_cache(function: Any, arguments: Mapping[str, Type], result: Type, *, is_marked: bool = False) -> None:
    """What the cache holds must stay as it is: both the arguments that it was filed under, and the result."""
    plain = unwrap(function)
    for name, type_ in arguments.items():
        if any(True for _ in changeable(type_)):
            instead = "drop the cache" if is_cached(function) else "use `@property`"
            raise Refusal(
                f"`{plain.__name__}` is cached, and would keep its old result after `{name}` changes",
                f"{instead}, or use a frozen dataclass that holds no list, set or dict",
            )
        if is_cached(function) and type_.contains(DatetimeType, TimeType, ZonedType):
            what = (
                f"`{plain.__name__}` is cached, and the cache takes one moment in two time zones for the same `{name}`"
            )
            raise Refusal(what, "drop the cache")
    # The cache files a lone `int` under itself, and so apart from `1.0`. In a longer key the two are equal.
    is_typed = any(each.cache_parameters()["typed"] for each in layers(function) if hasattr(each, "cache_parameters"))
    if is_cached(function) and not (is_marked or is_typed or list(arguments.values()) == [INT]):
        for name in (n for n, type_ in arguments.items() if INT in type_.parts and n not in plain.__annotations__):
            verdict = judge_for(plain.__globals__, plain.__code__.co_filename).of_cache_keys(plain, name)
            if verdict.why:
                what = f"`{plain.__name__}` is cached, and its `{name}` {verdict.why}, which the cache takes for an int"
                raise Refusal(what, "use `lru_cache(typed=True)`")
    if routes := list(changeable(result)):
        judge = judge_for(plain.__globals__, plain.__code__.co_filename)
        if who := "any caller can change" if is_marked else judge.of_cached_result(plain, routes).why:
            raise Refusal(
                f"`{plain.__name__}` is cached, so all its callers share one {result}, which {who}",
                "return a tuple, a frozenset or a frozen dataclass, or drop the cache",
            )


def changeable(type_: Type, route: Route = ()) -> Iterator[Route]:
    """The routes to the parts that can change."""
    cls, fields = (type_.cls, type_.fields) if isinstance(type_, RecordType) else (None, ())
    is_frozen = cls and (is_named_tuple(cls) or getattr(vars(cls).get("__dataclass_params__"), "frozen", False))
    if type_.is_unhashable or (cls and not is_frozen):
        yield route
    for at, part in enumerate(type_.args):
        if cls:
            yield from changeable(part, (*route, f".{fields[at]}"))
        if not cls or is_named_tuple(cls):
            step = () if isinstance(type_, OptionalType) else (VALUE if isinstance(type_, DictType) else ITEM,)
            yield from changeable(part, (*route, *step))
