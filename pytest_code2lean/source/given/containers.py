"""Lists, sets, dicts, tuples and text, from the domains of their items."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import GenericAlias
from typing import Any

from pytest_code2lean.source.given.domains import Domain, direct, together
from pytest_code2lean.source.given.names import Names
from pytest_code2lean.source.given.scalars import sized

Sizes = tuple[Any, Any]


def _each(names: Names, item: Domain, target: str, source: str) -> Domain:
    return item.under(f"{names.of(all)}({{}} for {target} in {source})")


def _of_inputs(names: Names, hint: str, item: Domain, sizes: Sizes) -> tuple[Domain, str]:
    """A list that has the inputs of each item, and the `for` clause that takes it apart."""
    name = names.variable(f"{hint}_drawn")
    inputs = item.inputs or {names.variable("_"): bool}
    first, *others = inputs.values()
    held = GenericAlias(tuple, (first, *others)) if others else first
    whole = direct(name, GenericAlias(list, held), sized(names, name, *sizes))
    target = ", ".join(inputs)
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
