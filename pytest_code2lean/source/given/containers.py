"""Lists, sets, dicts, tuples and text, from the domains of their items."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from types import GenericAlias
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.source.given.domains import Computed, Domain, direct, together
from pytest_code2lean.source.given.names import Names
from pytest_code2lean.source.given.scalars import sized
from pytest_code2lean.source.given.syntax import bound_in, free_in, parsed

Sizes = tuple[Any, Any]


def _each(names: Names, item: Domain, target: str, source: str) -> Domain:
    return item.under(f"{names.of(all)}({{}} for {target} in {source})")


def _held(names: Names, item: Domain) -> tuple[str, Any]:
    """The inputs of one item, as the target of a `for`, and their annotation as one value."""
    inputs = item.inputs or {names.variable("_"): bool}
    first, *others = inputs.values()
    return ", ".join(inputs), GenericAlias(tuple, (first, *others)) if others else first


def _of_inputs(names: Names, hint: str, item: Domain, sizes: Sizes) -> tuple[Domain, str]:
    """A list that has the inputs of each item, and the `for` clause that takes it apart."""
    name = names.variable(f"{hint}_drawn")
    target, held = _held(names, item)
    whole = direct(name, GenericAlias(list, held), sized(names, name, *sizes))
    return together(name, [whole, _each(names, item, target, name)]), f"for {target} in {name}"


def collection(names: Names, hint: str, cls: type, item: Domain, sizes: Sizes) -> Domain:
    """`cls` is `list`, `set`, `frozenset`, or `str` for items that are characters."""
    if item.is_direct:
        name = names.variable(hint)
        whole = direct(name, str if cls is str else GenericAlias(cls, item.annotation), sized(names, name, *sizes))
        return together(name, [whole, _each(names, item, item.value, name)])
    whole, loop = _of_inputs(names, hint, item, sizes)
    items = f"[({item.value}) {loop}]"
    if cls in (list, str):
        return whole.giving(items if cls is list else f"''.join({items})")
    value = names.call(cls, items)
    return whole.giving(value).where(*sized(names, value, sizes[0], None))


def for_each(names: Names, hint: str, item: Domain, loop: ast.comprehension) -> Domain:
    """A list with one item for each turn of a loop, on whose variables the item's domain may depend."""
    source, own = names.call(list, written(loop.iter)), bound_in(loop.target)
    sizes: Sizes = (Computed(names.call(len, source), may_be_none=False),) * 2
    match loop.iter:
        case ast.Call(function, [count], []) if names.resolved(function) is range:
            sizes = Computed(written(count), False), Computed(names.call(max, written(count), "0"), False)
    if not any(own & free_in(parsed(text)) for text in (item.value, *item.conditions)):
        return collection(names, hint, list, item, sizes)
    name = names.variable(hint if item.is_direct else f"{hint}_drawn")
    target, held = _held(names, item)
    both = f"({written(loop.target)}), ({target})", names.call(zip, written(loop.iter), name)
    stated = _each(names, replace(item, unstated=()), *both)
    unstated = _each(names, replace(item, conditions=()), target, name)
    value = name if item.is_direct else f"[({item.value}) for {both[0]} in {both[1]}]"
    return together(value, [direct(name, GenericAlias(list, held), sized(names, name, *sizes)), stated, unstated])


def distinct(names: Names, whole: Domain, keys: Sequence[Callable[[str], str] | None]) -> Domain:
    """A key of None is the item itself."""
    for key in keys:
        item = names.variable("item") if key else ""
        seen = names.call(set, f"[{key(item)} for {item} in {whole.value}]" if key else whole.value)
        whole = whole.where(f"{names.call(len, seen)} == {names.call(len, whole.value)}")
    return whole


def dictionary(names: Names, hint: str, key: Domain, value: Domain, sizes: Sizes) -> Domain:
    if key.is_direct and value.is_direct:
        name = names.variable(hint)
        whole = direct(name, GenericAlias(dict, (key.annotation, value.annotation)), sized(names, name, *sizes))
        values = _each(names, value, value.value, f"{name}.values()")
        return together(name, [whole, _each(names, key, key.value, name), values])
    whole, loop = _of_inputs(names, hint, together("", [key, value]), sizes)
    table = f"{{({key.value}): ({value.value}) {loop}}}"
    return whole.giving(table).where(*sized(names, table, sizes[0], None))


def product(names: Names, hint: str, parts: Sequence[Domain]) -> Domain:
    if not (parts and all(part.is_direct for part in parts)):
        return together(f"({''.join(f'({part.value}), ' for part in parts)})", parts)
    name = names.variable(hint)
    whole = direct(name, GenericAlias(tuple, tuple(part.annotation for part in parts)))
    return together(name, [whole, *(part.about(f"{name}[{at}]") for at, part in enumerate(parts))])
