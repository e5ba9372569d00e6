"""Invariants, measures and lemmas that a proposer wrote, as the decorators take them.

    @lean_law(requires=lambda n: n >= 0)
    def triples(n: int) -> bool:
        return triple(n) == 3 * n

    invariant = {"triple": [lambda total, n, old: total + 3 * n == 3 * old.n]}

The text is parsed, and Python never calls any of it: only its intermediate form is run, by our own interpreter.
"""

from __future__ import annotations

import ast
import copy
import functools
import operator
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import GenericAlias
from typing import Any

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.marking import Mark
from pytest_code2lean.source import untrusted
from pytest_code2lean.source.contract import Contract, listed
from pytest_code2lean.source.definitions import define_in, from_text, is_python

_WHAT = "the hint"
_ROLES = ("invariant", "decreases")
_ARGUMENTS = {
    "lean_law": ("requires", *_ROLES, "uses", "types"),
    "lean_verified": ("requires", "ensures", "equals", *_ROLES, "uses", "types"),
}
_TYPES = {each.__name__: each for each in (int, bool, float, str, bytes, list, tuple, set, frozenset, dict)}
_MAX_LENGTH = 20_000


@dataclass(frozen=True)
class ProposedHints:
    """Python with plain functions, marks on functions as lemmas, and assignments to `invariant` and `decreases`."""

    text: str

    def added_to(self, contract: Contract, names: Mapping[str, object], attributes: Collection[str]) -> Contract:
        """The text may mention `names` and read `attributes`. Raises `BadContract`."""
        statements, given = self._parts()
        reader = _Reader(names, attributes, [each for each in statements if isinstance(each, ast.FunctionDef)])
        marks: list[Mark] = []
        for lemma in _lemmas(statements):
            marks.append(reader.mark(lemma, marks))
        invariant, decreases = (_joined(reader.hints(given.get(role)), getattr(contract, role)) for role in _ROLES)
        return replace(contract, invariant=invariant, decreases=decreases, uses=(*contract.uses, *marks))

    def __str__(self) -> str:
        """The definitions, and then what to paste into the decorator. Raises `BadContract`."""
        statements, given = self._parts()
        arguments = [f"{role}={_laid_out(value)}," for role, value in given.items()]
        used = ", ".join(dict.fromkeys(lemma.name for lemma in _lemmas(statements)))
        return "\n".join([*map(ast.unparse, statements), *arguments, *[f"uses=[{used}],"] * bool(used)])

    def _parts(self) -> tuple[list[ast.stmt], dict[str, ast.expr]]:
        if len(self.text) > _MAX_LENGTH:
            raise BadContract(f"the hints are longer than {_MAX_LENGTH:,} characters")
        try:
            module = ast.parse(self.text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise BadContract(f"the hints are not Python: {error}") from None
        statements, given = list[ast.stmt](), {}
        for statement in module.body:
            match statement:
                case ast.FunctionDef() | ast.Expr(ast.Call(ast.Call(), [ast.Name()], [])):
                    statements.append(statement)
                case ast.Assign([ast.Name(role)], value) if role in _ROLES:
                    given[role] = value
                case ast.Import() | ast.ImportFrom() | ast.Assign([ast.Name("uses")]):
                    pass  # Nothing is imported, and every lemma is used.
                case _:
                    raise BadContract(f"`{ast.unparse(statement)}` is no function, lemma, `invariant` or `decreases`")
        given = {role: value for role, value in given.items() if ast.unparse(value) not in ("None", "[]", "{}")}
        if not (given or any(_lemmas(statements))):
            raise BadContract("there is no `invariant`, no `decreases` and no lemma")
        return statements, given


@dataclass(frozen=True)
class _Lemma:
    #: Of the function that is marked.
    name: str
    is_law: bool
    arguments: Mapping[str, ast.expr]
    #: By parameter, and "return", if the text defines the function.
    annotations: Mapping[str, ast.expr | None]


def _lemmas(statements: Iterable[ast.stmt]) -> Iterator[_Lemma]:
    for statement in statements:
        match statement:
            case ast.FunctionDef(name, arguments, _, decorators, returns):
                annotations = {each.arg: each.annotation for each in arguments.args}
                annotations |= {"return": returns} if returns else {}
                yield from (_lemma(name, decorator, annotations) for decorator in decorators)
            case ast.Expr(ast.Call(decorator, [ast.Name(name)])):
                yield _lemma(name, decorator, {})


def _lemma(name: str, decorator: ast.expr, annotations: Mapping[str, ast.expr | None]) -> _Lemma:
    match decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], []):
        case ast.Call(ast.Name(kind), [], keywords) if kind in _ARGUMENTS:
            arguments = {str(each.arg): each.value for each in keywords}
            if arguments.keys() - _ARGUMENTS[kind]:
                raise BadContract(f"`{kind}` on `{name}` may be given only {', '.join(_ARGUMENTS[kind])}")
            if kind == "lean_verified" and not arguments.keys() & {"ensures", "equals"}:
                raise BadContract(f"`{kind}` on `{name}` states nothing: give it `ensures` or `equals`")
            return _Lemma(name, kind == "lean_law", arguments, annotations)
    raise BadContract(f"`{name}` can be marked only with `lean_law` or `lean_verified`")


def _joined(first: Mapping[object, list[Any]], second: Any) -> Any:
    """A loop takes the first measure that it is given."""
    more = second if isinstance(second, Mapping) else {None: second} if second else {}
    return {key: [*first.get(key, ()), *listed(more.get(key))] for key in {**first, **more}} or None


def _items(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.List | ast.Tuple) else [node]


def _laid_out(node: ast.expr, indent: str = "") -> str:
    """With a line for each clause, if there are several."""
    if sum(isinstance(part, ast.Lambda) for part in ast.walk(node)) < 2 or isinstance(node, ast.Lambda):
        return written(node)
    inner = f"{indent}    "
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return "{\n" + "".join(f"{inner}{written(k)}: {_laid_out(v, inner)},\n" for k, v in pairs if k) + indent + "}"
    return "[\n" + "".join(f"{inner}{written(item)},\n" for item in _items(node)) + f"{indent}]"


class _Reader:
    def __init__(self, names: Mapping[str, object], fields: Collection[str], functions: list[ast.FunctionDef]) -> None:
        self._scope, self._fields = {**names, **untrusted.bare_scope()}, fields
        self._classes = _TYPES | {name: value for name, value in names.items() if isinstance(value, type)}
        known, plain = {*self._scope}, []
        for function in map(copy.copy, functions):
            if function.name in known:
                raise BadContract(f"`{function.name}` is defined already: call it, or use another name")
            known.add(function.name)
            function.decorator_list = []
            plain.append(untrusted.plain_function(ast.unparse(function), _WHAT))
        for function in plain:
            untrusted.check_closed(function, known, fields, _WHAT)
        define_in("\n".join(map(ast.unparse, plain)), self._scope)

    def hints(self, node: ast.expr | None) -> dict[object, list[Any]]:
        if not isinstance(node, ast.Dict):
            return {None: self._lambdas(node)} if node else {}
        found: dict[object, list[Any]] = {}
        for key, value in zip(node.keys, node.values, strict=True):
            found.setdefault(_key(key), []).extend(self._lambdas(value))
        return found

    def mark(self, lemma: _Lemma, earlier: Sequence[Mark]) -> Mark:
        given, function = lemma.arguments, self._scope.get(lemma.name)
        if not is_python(function):
            raise BadContract(f"`{lemma.name}` is marked, but is no function of the code or of the hints")
        uses = []
        for name in map(ast.unparse, _items(given["uses"]) if "uses" in given else ()):
            if not (used := [mark for mark in earlier if mark.function is self._scope.get(name)]):
                raise BadContract(f"`{lemma.name}` uses `{name}`, which is not a lemma above it")
            uses += used
        stated = given.get("types", ast.Dict([], []))
        if not isinstance(stated, ast.Dict):
            raise BadContract(f'the `types` of `{lemma.name}` are a dict, as in `{{"n": int}}`')
        annotations = {**lemma.annotations, **dict(zip(map(str, map(_key, stated.keys)), stated.values, strict=True))}
        claims = {role: self._lambdas(given[role]) for role in ("requires", "ensures", "equals") if role in given}
        return Mark(
            function,
            "",
            "<hints>",
            0,
            requires=claims.get("requires"),
            ensures=claims.get("ensures"),
            equals=next(iter(claims.get("equals", ())), None),
            invariant=self.hints(given.get("invariant")) or None,
            decreases=self.hints(given.get("decreases")) or None,
            types={name: self._type(annotation, name) for name, annotation in annotations.items()},
            uses=uses,
            namespace=self._scope,
            law=lemma.is_law,
        )

    def _lambdas(self, node: ast.expr) -> list[Any]:
        trees = [untrusted.plain_lambda(ast.unparse(item), _WHAT) for item in _items(node)]
        for tree in trees:
            untrusted.check_closed(tree, self._scope, self._fields, _WHAT)
        return [from_text(ast.unparse(tree), self._scope) for tree in trees]

    def _type(self, node: ast.expr | None, parameter: str) -> Any:
        """An annotation is put together here, since evaluating it would run it."""
        match node:
            case ast.Name(name) if name in self._classes:
                return self._classes[name]
            case ast.Constant(value) if value is None or value is ...:
                return value
            case ast.Subscript(ast.Name(name), inner) if name in _TYPES:
                return GenericAlias(_TYPES[name], tuple(self._type(each, parameter) for each in _items(inner)))
            case ast.BinOp(left, ast.BitOr(), right):
                sides = [self._type(side, parameter) or type(None) for side in (left, right)]
                if ... not in sides:
                    return functools.reduce(operator.or_, sides)
        raise BadContract(
            f"`{parameter}` needs an annotation of builtin types and the code's classes, as in `list[int]`"
        )


def _key(node: ast.expr | None) -> object:
    match node:
        case ast.Constant(int() | str() as value) | ast.Name(value):
            return value
        case ast.Tuple([ast.Constant(str(helper)) | ast.Name(helper), ast.Constant(int(number))]):
            return helper, number
    raise BadContract('a key of `invariant` or `decreases` is a loop\'s number, `"helper"` or `("helper", number)`')
