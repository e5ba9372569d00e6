"""The parts of a value that a theorem can equate with an expression, where it could not build the whole.

A `list[Line]` is stated as `[line.sku for line in result]` and `[line.qty for line in result]`.
"""

from __future__ import annotations

import ast
import keyword
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import (
    BOOL,
    STR,
    DeclaredType,
    DictType,
    EnumType,
    ListType,
    OptionalType,
    ProductType,
    RecordType,
    Type,
)
from pytest_code2lean.search.guessing.evaluation import FUNCTIONS
from pytest_code2lean.search.guessing.members import name_of
from pytest_code2lean.search.guessing.partial_evaluation import step
from pytest_code2lean.search.guessing.records import field_of
from pytest_code2lean.search.guessing.syntax import FALSE, UNKNOWN, build, only, unused_name, when, with_outcomes
from pytest_code2lean.source.signature import Signature

Change = Callable[[ast.expr], ast.expr]


@dataclass(frozen=True)
class View:
    type: Type
    #: The part, from an expression for the whole.
    of: Change
    #: When there is no such part.
    missing: Change = lambda _: FALSE


def views(type_: Type, taken: Collection[str]) -> Iterator[View]:
    if not type_.contains(DeclaredType):
        yield View(type_, lambda whole: whole)
    elif isinstance(type_, EnumType):
        yield View(STR, name_of)
    elif isinstance(type_, OptionalType):
        yield View(BOOL, _is_none)
        for view in views(type_.item, taken):
            yield replace(_within(_present, view), missing=_is_none)
    elif isinstance(type_, ProductType):
        for at, part in enumerate(type_.args):
            yield from (_within(part_of(type_, at), view) for view in views(part, taken))
    elif isinstance(type_, ListType):
        item = ast.Name(item_name(type_.item, taken))
        for view in views(type_.item, {*taken, item.id}):
            yield View(types.list_of(view.type), _each_item(view.of, item))
    elif isinstance(type_, DictType):
        key, value = (ast.Name(unused_name(taken, [name])) for name in ("key", "value"))
        for keys in views(type_.args[0], taken):
            for values in views(type_.args[1], {*taken, key.id, value.id}):
                yield View(types.dict_of(keys.type, values.type), _each_entry(keys.of, values.of, key, value))


def part_of(type_: Type, at: int) -> Change:
    if isinstance(type_, RecordType):
        return lambda whole: field_of(whole, type_.fields[at])
    return lambda whole: step(build(f"_0[{at}]", whole))


def item_name(type_: Type, taken: Collection[str]) -> str:
    own = type_.name.lower() if isinstance(type_, DeclaredType) else ""
    is_free = own.isidentifier() and not keyword.iskeyword(own) and own not in FUNCTIONS
    return unused_name(taken, [own, "x", "y"] if is_free else "xyz")


def _within(outer: Change, view: View) -> View:
    return View(view.type, lambda whole: view.of(outer(whole)), lambda whole: view.missing(outer(whole)))


def _is_none_itself(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _is_none(whole: ast.expr) -> ast.expr:
    return when(whole, _is_none_itself) if isinstance(whole, ast.IfExp) else build("_0 is None", whole)


def _present(whole: ast.expr) -> ast.expr:
    return only(whole, lambda leaf: not _is_none_itself(leaf)) or UNKNOWN


def _each_item(change: Change, item: ast.Name) -> Change:
    def mapped(items: ast.expr) -> ast.expr:
        match items:
            case ast.List(found):
                return ast.List(list(map(change, found)))
            case ast.ListComp(found, clauses):
                return ast.ListComp(change(found), clauses)
            case ast.BinOp(first, ast.Add(), second):
                return build("_0 + _1", with_outcomes(first, mapped), with_outcomes(second, mapped))
        return build("[_0 for _1 in _2]", change(item), item, items)

    return lambda whole: with_outcomes(whole, mapped)


def _each_entry(of_key: Change, of_value: Change, key: ast.Name, value: ast.Name) -> Change:
    def mapped(table: ast.expr) -> ast.expr:
        match table:
            case ast.Dict(keys, values):
                return ast.Dict([each and of_key(each) for each in keys], list(map(of_value, values)))
            case ast.DictComp(its_key, its_value, clauses):
                return ast.DictComp(of_key(its_key), of_value(its_value), clauses)
        return build("{_0: _1 for _2, _3 in _4.items()}", of_key(key), of_value(value), key, value, table)

    return lambda whole: with_outcomes(whole, mapped)


def fields_in(signature: Signature) -> set[str]:
    """The attributes that a theorem about such a function may read."""
    kinds = [*(parameter.type for parameter in signature.parameters), signature.returns]
    declared = [part for kind in kinds for part in kind.parts if isinstance(part, DeclaredType)]
    return {name for each in declared for name in (("name", "value") if isinstance(each, EnumType) else each.fields)}
