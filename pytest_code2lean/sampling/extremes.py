"""Contracts that only extreme values break, such as the last date or NaN, and the `requires` that rules those out."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir.types import DictType, OptionalType, ProductType, Type, TypedDictType, UnionType
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import is_collection, items_of
from pytest_code2lean.library.unions import class_of
from pytest_code2lean.sampling.inputs import arguments_type
from pytest_code2lean.sampling.processes import Worker
from pytest_code2lean.sampling.shrinking import find_counterexample
from pytest_code2lean.sampling.trial import Attempt
from pytest_code2lean.sampling.values import Args
from pytest_code2lean.source.signature import Signature

#: With more kinds of extreme input than this, the conditions that were found may not be all.
_MOST_KINDS = 12


def least_extreme(
    worker: Worker, found: Attempt, attempts: Sequence[Attempt], signature: Signature, may_raise_anything: bool
) -> Attempt:
    """A counterexample with no extreme value, or else `found` with conditions that rule out every one in `attempts`."""
    if not (found.breach and (needed := _conditions(found.args, signature))):
        return found
    kinds: dict[tuple[tuple[str, str], ...], list[Attempt]] = {}
    for attempt in attempts:
        if attempt.breach and not (may_raise_anything and attempt.breach.kind == "exception"):
            kinds.setdefault(tuple(_conditions(attempt.args, signature)), []).append(attempt)
    shrunk = 0
    for kind in sorted(kinds, key=len):
        if not needed.keys() & kind:
            other = find_counterexample(worker, kinds[kind], arguments_type(signature), may_raise_anything)
            if not other or (shrunk := shrunk + 1) > _MOST_KINDS:
                return found
            if not (more := _conditions(other.args, signature)):
                return other
            needed |= {} if needed.keys() & more else more
    names = [name for name in signature.names if any(name == owner for owner, _ in needed)]
    claims = [claim for name in names for owner, claim in needed if owner == name]
    joined = " and ".join(
        f"({claim})" if " or " in claim and claims[1:] and not claim.startswith("all(") else claim for claim in claims
    )
    return replace(found, breach=replace(found.breach, unless=f"lambda {', '.join(names)}: {joined}"))


def _conditions(args: Args, signature: Signature) -> dict[tuple[str, str], None]:
    """Those that these arguments break, each after the name of its parameter."""
    pairs = zip(args, signature.parameters, strict=True)
    return {(p.name, claim): None for arg, p in pairs for claim in _broken(arg, p.type, p.name, signature.names)}


def _broken(value: Any, type_: Type, text: str, taken: Collection[str]) -> Iterator[str]:
    """`text` is the expression that gives the value."""
    if value is None:
        return
    if isinstance(type_, OptionalType):
        yield from (f"{text} is None or {claim}" for claim in _broken(value, type_.item, text, taken))
    elif isinstance(type_, UnionType):
        for held, member in zip(value, type_.members, strict=True):
            is_other = f"not isinstance({text}, {class_of(member).__name__})"
            yield from (f"{is_other} or {claim}" for claim in _broken(held, member, text, taken))
    elif isinstance(type_, ProductType):
        for at, (part, inner) in enumerate(zip(value, type_.args, strict=True)):
            yield from _broken(part, inner, _field(text, type_, at), taken)
    elif is_collection(type_):
        item = next(name for name in ("x" * count for count in range(1, len(taken) + 2)) if name not in taken)
        sources = (
            [(text, value), (f"{text}.values()", value.values())]
            if isinstance(type_, DictType)
            else [(text, items_of(value))]
        )
        for (source, items), inner in zip(sources, type_.args, strict=False):
            claims = (claim for each in items for claim in _broken(each, inner, item, [*taken, item]))
            yield from (f"all({claim} for {item} in {source})" for claim in claims)
    elif template := family(type_).unusual(value):
        yield template.replace("{}", text)


def _field(text: str, type_: ProductType, at: int) -> str:
    names = getattr(type_, "fields", ())
    if isinstance(type_, TypedDictType):
        return f"{text}.get({names[at]!r})" if names[at] in type_.may_lack else f"{text}[{names[at]!r}]"
    return f"{text}.{names[at]}" if names else f"{text}[{at}]"
