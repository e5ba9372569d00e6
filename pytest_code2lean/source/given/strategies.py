"""From a strategy object to its domain. Most are a `LazyStrategy`, which keeps the function and its arguments."""

from __future__ import annotations

import inspect
import itertools
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.given import alphabets, choices, composites, containers, scalars
from pytest_code2lean.source.given.calls import applied
from pytest_code2lean.source.given.domains import Computed, Domain, Unstated, by_number, constants, direct, together
from pytest_code2lean.source.given.names import Names, is_hypothesis, is_strategy

_MAX_DEPTH, _MAX_FIXED_KEYS = 24, 4
_ADVICE = "draw plain values, and make this one from them in the test"
#: These only put other strategies together, so what they return is read.
_EXPANDED = ("builds", "deferred", "none", "one_of")
Steps = Sequence[tuple[Any, ...]]


class Reader:
    def __init__(self, names: Names) -> None:
        self.names = names
        #: The strategies that are being read, and the functions of composite ones.
        self._open: list[object] = []

    def read(self, strategy: Any, hint: str, *, apart: bool = False) -> Domain:
        """`hint` names the input, if that is the value itself. With `apart`, each type of value is a case."""
        if not is_strategy(strategy):
            raise Refusal(f"`{strategy!r}` cannot be read as a strategy", "write the strategy out where it is drawn")
        identity = strategy.definition if kind_of(strategy) == "CompositeStrategy" else strategy
        if len(self._open) > _MAX_DEPTH or any(identity is each for each in self._open):
            name = getattr(identity, "__name__", "deferred")
            raise Refusal(f"the strategy `{name}` is recursive, and has no reading", _ADVICE)
        self._open.append(identity)
        try:
            steps = _steps(strategy)
            is_mapped = any(method == "map" for method, *_ in steps)
            own = f"{hint}_drawn" if is_mapped and not hint.endswith("_drawn") else hint
            domain = self._transformed(self._base(strategy, own, apart and not steps), steps)
            return choices.tabulated(self.names, hint, domain) or domain
        finally:
            self._open.pop()

    def _transformed(self, domain: Domain, steps: Steps) -> Domain:
        for method, function, *_ in steps:
            call = applied(self.names, function, [domain.value])
            domain = domain.giving(call) if method == "map" else domain.where(call)
        return domain

    def _base(self, strategy: Any, hint: str, apart: bool) -> Domain:
        match kind_of(strategy):
            case "LazyStrategy":
                return self._lazy(strategy, hint, apart)
            case "DeferredStrategy":
                return self.read(strategy.wrapped_strategy, hint, apart=apart)
            case "MappedStrategy":
                return self.read(strategy.mapped_strategy, hint)
            case "FilteredStrategy":
                return self.read(strategy.filtered_strategy, hint, apart=apart)
            case "SampledFromStrategy" | "JustStrategy":
                return choices.sampled(self.names, hint, strategy.elements)
            case "OneOfStrategy" if options := list(_options(strategy)):
                domains = [self.read(each, f"{hint}_{number}") for number, each in enumerate(options, 1)]
                return choices.either(self.names, hint, domains, apart=apart)
            case "BuildsStrategy":
                return self._builds(hint, strategy.target, strategy.args, strategy.kwargs)
            case "CompositeStrategy" if not is_hypothesis(strategy.definition):
                return composites.composite(self, strategy.definition, strategy.args, strategy.kwargs)
            case "FlatMapStrategy":
                base = strategy.base if hasattr(strategy, "base") else strategy.flatmapped_strategy
                return composites.flat_map(self, hint, base, strategy.expand)
        raise _unread(repr(strategy))

    def _lazy(self, strategy: Any, hint: str, apart: bool) -> Domain:
        function, args, kwargs = strategy.function, strategy._LazyStrategy__args, strategy._LazyStrategy__kwargs
        name = function.__name__
        is_standard = inspect.unwrap(getattr(sys.modules["hypothesis.strategies"], name, Reader)) is function
        if is_standard and name == "builds" and isinstance(args[0], Computed):
            return self._builds(hint, args[0], args[1:], kwargs)
        if name == "one_of" and repr(strategy).startswith("sampled_from("):
            raise Refusal(f"the strategy `{strategy!r}` combines flags, and has no reading", "list the values")
        if not is_standard or name in _EXPANDED:
            return self.read(function(*args, **kwargs), hint, apart=apart)
        reader: Callable[..., Domain] | None = scalars.READERS.get(name) or getattr(Reader, f"_read_{name}", None)
        if reader is None:
            raise _unread(f"{name}()")
        call = inspect.signature(function).bind(*args, **kwargs)
        call.apply_defaults()
        takes, defaults = inspect.signature(reader).parameters, call.signature.parameters
        given = {key: value for key, value in call.arguments.items() if key in takes}
        if name == "characters":
            constants(*call.arguments.values())
            given = {"strategy": function(*args, **kwargs)}
        elif unknown := [
            k for k, value in call.arguments.items() if k not in takes and value is not defaults[k].default
        ]:
            raise _unread(f"{name}({unknown[0]}=…)")
        return reader(self.names if name in scalars.READERS else self, hint, **given)

    def _builds(self, hint: str, target: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Domain:
        try:
            called = list(inspect.signature(target).parameters)
        except (TypeError, ValueError):
            called = []
        labels = [*(called[at] if at < len(called) else str(at + 1) for at in range(len(args))), *kwargs]
        strategies = [*args, *kwargs.values()]
        parts = [self.read(each, f"{hint}_{label}") for label, each in zip(labels, strategies, strict=True)]
        values = [part.value for part in parts]
        named = dict(zip(kwargs, values[len(args) :], strict=True))
        return together(applied(self.names, target, values[: len(args)], named), parts)

    def _read_sampled_from(self, hint: str, elements: Any) -> Domain:
        return choices.sampled(self.names, hint, elements)

    def _read_tuples(self, hint: str, args: Sequence[Any]) -> Domain:
        parts = [self.read(each, f"{hint}_{at}") for at, each in enumerate(args)]
        return containers.product(self.names, hint, parts)

    def _read_lists(
        self, hint: str, elements: Any, min_size: Any, max_size: Any, unique_by: Any, unique: bool
    ) -> Domain:
        whole = containers.collection(self.names, hint, list, self.read(elements, "item"), (min_size, max_size))
        keys = unique_by if isinstance(unique_by, tuple) else () if unique_by is None else (unique_by,)

        def key_of(key: Any) -> Callable[[str], str]:
            return lambda item: applied(self.names, key, [item])

        return containers.distinct(self.names, whole, [None] if unique else [*map(key_of, keys)])

    def _read_iterables(
        self, hint: str, elements: Any, min_size: Any, max_size: Any, unique_by: Any, unique: bool
    ) -> Domain:
        items = self._read_lists(f"{hint}_drawn", elements, min_size, max_size, unique_by, unique)
        return items.giving(self.names.call(iter, items.value))

    def _read_sets(self, hint: str, elements: Any, min_size: Any, max_size: Any) -> Domain:
        return containers.collection(self.names, hint, set, self.read(elements, "item"), (min_size, max_size))

    def _read_frozensets(self, hint: str, elements: Any, min_size: Any, max_size: Any) -> Domain:
        return containers.collection(self.names, hint, frozenset, self.read(elements, "item"), (min_size, max_size))

    def _read_dictionaries(
        self, hint: str, keys: Any, values: Any, dict_class: Any, min_size: Any, max_size: Any
    ) -> Domain:
        key, value, is_plain = self.read(keys, "key"), self.read(values, "value"), dict_class is dict
        table = containers.dictionary(
            self.names, hint if is_plain else f"{hint}_drawn", key, value, (min_size, max_size)
        )
        pairs = self.names.call(list, f"({table.value}).items()")
        return table if is_plain else table.giving(applied(self.names, dict_class, [pairs]))

    def _read_fixed_dictionaries(self, hint: str, mapping: Any) -> Domain:
        if type(mapping) is not dict:
            raise _unread(f"fixed_dictionaries({type(mapping).__name__})")
        if len(mapping) > _MAX_FIXED_KEYS:
            raise Refusal(f"`fixed_dictionaries` has a reading for up to {_MAX_FIXED_KEYS} keys", _ADVICE)
        labels = (key if f"_{key}".isascii() and f"_{key}".isidentifier() else "value" for key in mapping)
        parts = [self.read(each, f"{hint}_{label}") for label, each in zip(labels, mapping.values(), strict=True)]
        pairs = [f"{self.names.literal(key)}: ({part.value})" for key, part in zip(mapping, parts, strict=True)]
        # Hypothesis shuffles the keys.
        first, *others = (f"{{{', '.join(order)}}}" for order in itertools.permutations(pairs))
        if not others:
            return together(first, parts)
        order = scalars.integers(self.names, f"{hint}_order", 0, len(others))
        return together(by_number(order.value, [first, *others]), [*parts, order])

    def _read_permutations(self, hint: str, values: Any) -> Domain:
        names = self.names
        kinds = set() if isinstance(values, Computed) else set(map(choices.plain_type, values))
        if kinds in ({int}, {str}):
            name, wanted = names.variable(hint), ", ".join(map(names.literal, sorted(values)))
            conditions = [f"{names.call(len, name)} == {len(values)}", f"{names.call(sorted, name)} == [{wanted}]"]
            return direct(name, list[kinds.pop()], conditions)  # type: ignore[misc]
        items = names.call(list, values.text if isinstance(values, Computed) else names.literal(tuple(values)))
        order, at, size = names.variable(f"{hint}_order"), names.variable("at"), names.call(len, items)
        conditions = [f"{names.call(len, order)} == {size}", f"{names.of(all)}(0 <= {at} < {size} for {at} in {order})"]
        indexes = containers.distinct(names, direct(order, list[int], conditions), [None])
        return indexes.giving(f"[{items}[{at}] for {at} in {order}]")

    def _read_characters(self, hint: str, strategy: Any) -> Domain:
        found = alphabets.character(self.names, hint, strategy.intervals.intervals, repr(strategy))
        return replace(found, conditions=(self._is_one_character(found.value), *found.conditions))

    def _is_one_character(self, name: str) -> str:
        return f"{self.names.call(len, name)} == 1"

    def _read_text(self, hint: str, alphabet: Any, min_size: Any, max_size: Any) -> Domain:
        if is_strategy(alphabet):
            item = self.read(alphabet, "c")
            needless = self._is_one_character(item.value) if item.is_direct else None
            item = replace(item, conditions=tuple(each for each in item.conditions if each != needless))
        elif isinstance(alphabet, Computed):
            item = direct(name := self.names.variable("c"), str, [f"{name} in ({alphabet.text})"])
        else:
            item = alphabets.character(self.names, "c", alphabets.ranges_of(map(ord, alphabet)), "the alphabet")
        return containers.collection(self.names, hint, str, item, (min_size, max_size))

    def _read_from_regex(self, hint: str, regex: Any, fullmatch: bool, alphabet: Any) -> Domain:
        constants(regex, alphabet)
        pattern, names = re.compile(regex), self.names
        if isinstance(pattern.pattern, bytes):
            whole = direct(names.variable(hint), bytes)
        else:
            # A pattern's own characters need not come from the alphabet.
            default = sys.modules["hypothesis.strategies"].characters(codec="utf-8")
            text = self._read_text(hint, default if alphabet is None else alphabet, 0, None)
            source = "" if alphabet is None else "the alphabet"
            if not text.is_direct:
                raise _unread("from_regex(alphabet=…)")
            whole = direct(text.value, str, (), [*(Unstated(each, source) for each in text.conditions), *text.unstated])
        flags = [str(int(pattern.flags))] if pattern.flags != re.compile(pattern.pattern).flags else []
        arguments = ", ".join([repr(pattern.pattern), whole.value, *flags])
        return whole.where(f"{names.of(re)}.{'fullmatch' if fullmatch else 'search'}({arguments}) is not None")


def kind_of(strategy: object) -> str:
    """The name of its class, if that is one of Hypothesis's own."""
    return type(strategy).__name__ if is_hypothesis(type(strategy)) else ""


def _steps(strategy: Any) -> Steps:
    """The calls of `map` and `filter` that it holds, in order."""
    match kind_of(strategy):
        case "LazyStrategy" | "SampledFromStrategy" | "JustStrategy":
            return tuple(strategy._transformations)
        case "MappedStrategy":
            return [("map", strategy.pack)]
        case "FilteredStrategy":
            return [("filter", each) for each in strategy.flat_conditions]
    return ()


def _options(strategy: Any) -> Iterator[Any]:
    if kind_of(strategy) == "OneOfStrategy":
        yield from (each for option in strategy.original_strategies for each in _options(option))
    elif kind_of(strategy) != "Nothing":
        yield strategy


def _unread(name: str) -> Refusal:
    return Refusal(f"the strategy `{name}` has no reading", _ADVICE)
