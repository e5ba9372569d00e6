"""Running a function's source on symbols, to find the expressions that it suggests.

The reading is loose on purpose. Whatever comes of it is tested on the observations, and then has to be proved.
"""

from __future__ import annotations

import ast
import builtins
import collections
import dataclasses
import functools
import inspect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import DictType, RecordType
from pytest_code2lean.search.guessing import records
from pytest_code2lean.search.guessing.comprehensions import written_out
from pytest_code2lean.search.guessing.constants import Callee, literal, lookup, resolved
from pytest_code2lean.search.guessing.desugaring import desugared
from pytest_code2lean.search.guessing.exits import BREAK, NEXT_PASS, RAISE, Exit, Values, chain, error_of
from pytest_code2lean.search.guessing.folds import Variable, with_item
from pytest_code2lean.search.guessing.loops import folded, unrolled
from pytest_code2lean.search.guessing.partial_evaluation import entries, evaluated, step
from pytest_code2lean.search.guessing.recursion import ITSELF, recurs, without_recursion
from pytest_code2lean.search.guessing.syntax import (
    TRUE,
    UNKNOWN,
    bounded,
    build,
    choice,
    leaves,
    only,
    rewrite,
    substitute,
    when,
)
from pytest_code2lean.source.definitions import Definition, define
from pytest_code2lean.source.signature import Signature

_MAX_DEPTH = 4
_MAX_READ = 400


@dataclass
class Reading:
    """Locals, constants and helpers are replaced by their values. A name that starts with `?` has none."""

    signature: Signature
    #: Whether a loop over a short table is followed pass by pass.
    unrolls: bool
    #: A tree of conditionals, whose leaves are results and errors.
    outcome: ast.expr = UNKNOWN
    #: What each parameter holds when the function returns.
    finals: Values = field(default_factory=dict)
    #: Every expression that was met, and those of them that were conditions.
    expressions: list[ast.expr] = field(default_factory=list)
    conditions: list[ast.expr] = field(default_factory=list)
    #: Each value that a local variable was given, with the variable's name.
    locals: list[tuple[str, ast.expr]] = field(default_factory=list)
    has_loop: bool = False
    has_table: bool = False

    @property
    def result(self) -> ast.expr:
        result = only(self.outcome, lambda leaf: not error_of(leaf)) or UNKNOWN
        return without_recursion(result, self.signature.names) if recurs(result) else result

    @property
    def errors(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(error_of, leaves(self.outcome)))))

    def raised_when(self, error: str) -> ast.expr:
        return when(self.outcome, lambda leaf: error_of(leaf) == error)


def builtin_name(error: type[BaseException]) -> str:
    """A theorem cannot mention the user's classes, so it names the nearest builtin one."""
    return next(name for base in error.__mro__ if getattr(builtins, name := base.__name__, None) is base)


def read(function: object, signature: Signature, unrolls: bool = True) -> Reading:
    reading = Reading(signature, unrolls)
    exits = _Reader(define(function), reading, (), {}).exits({name: ast.Name(name) for name in signature.names})
    reading.outcome = chain(exits, lambda taken: taken.leaf)
    returns = [taken for taken in exits if not error_of(taken.leaf)]
    for name in signature.names:
        reading.finals[name] = chain(returns, lambda taken: taken.values.get(name, UNKNOWN))  # noqa: B023
    return reading


@dataclass(frozen=True)
class _Reader:
    definition: Definition
    reading: Reading
    callers: tuple[object, ...]
    #: For each name that stands for a variable in a loop, the variable's value before the outermost one.
    origins: Values

    def exits(self, values: Values) -> list[Exit]:
        body = self.definition.node.body
        return self._exits([*body, ast.Return(None)] if isinstance(body, list) else [ast.Return(body)], values)

    def _exits(self, block: Sequence[ast.stmt], values: Values) -> list[Exit]:
        exits: list[Exit] = []
        self._block(block, values, TRUE, exits)
        return exits

    def _block(self, block: Sequence[ast.stmt], values: Values, path: ast.expr, exits: list[Exit]) -> Values | None:
        """The variables after the block, or None if it always takes an exit."""
        for statement in desugared(block):
            after: Values | None = values
            match statement:
                case ast.Return() | ast.Raise() | ast.Continue() | ast.Break():
                    exits.append(Exit(path, self._leaf(statement, values), values))
                    return None
                case ast.Assert(test):
                    failed = build("_0 and not _1", path, self._value(test, values))
                    exits.append(Exit(failed, ast.Name(RAISE + "AssertionError"), {}))
                case ast.If():
                    after = self._branch(statement, values, path, exits)
                case ast.For() | ast.While():
                    leaving, after = self._loop(statement, values)
                    exits += [replace(taken, test=step(build("_0 and _1", path, taken.test))) for taken in leaving]
                case ast.Assign(targets, value):
                    found = self._value(value, values)
                    for target in targets:
                        after = values = values | self._assigned(target, found, values)
                case _:
                    after = values | dict.fromkeys(_changed(statement, values), UNKNOWN)
            if after is None:
                return None
            self.reading.locals += [(name, value) for name, value in after.items() if value is not values.get(name)]
            values = after
        return values

    def _branch(self, branch: ast.If, values: Values, path: ast.expr, exits: list[Exit]) -> Values | None:
        self.reading.conditions.append(test := self._value(branch.test, values))
        if isinstance(test, ast.Constant):
            return self._block(branch.body if test.value else branch.orelse, values, path, exits)
        then = self._block(branch.body, values, step(build("_0 and _1", path, test)), exits)
        # If the first branch has left the block, then the second needs no test of its own.
        rest = path if then is None else step(build("_0 and not _1", path, test))
        otherwise = self._block(branch.orelse, values, rest, exits)
        if then is None or otherwise is None:
            return otherwise if then is None else then
        return otherwise | {name: choice(test, value, otherwise.get(name, value)) for name, value in then.items()}

    def _leaf(self, statement: ast.stmt, values: Values) -> ast.expr:
        match statement:
            case ast.Return(value):
                return self._value(value or ast.Constant(None), values)
            case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
                error = lookup(self.definition, name)
                known = isinstance(error, type) and issubclass(error, Exception)
                return ast.Name(RAISE + builtin_name(error)) if known else UNKNOWN  # type: ignore[arg-type]
            case ast.Raise():
                return UNKNOWN
        return BREAK if isinstance(statement, ast.Break) else NEXT_PASS

    def _assigned(self, target: ast.expr, value: ast.expr, values: Values) -> Values:
        match target:
            case ast.Name(name):
                self.reading.locals.append((name, value))
                return {name: value}
            case ast.Tuple(parts):
                for at, part in enumerate(parts):
                    values = values | self._assigned(part, step(build(f"_0[{at}]", value)), values)
                return values
            case ast.Subscript(owner, ast.Slice()):
                return self._assigned(owner, UNKNOWN, values)
            case ast.Subscript(owner, index):
                whole, key = self._value(owner, values), self._value(index, values)
                is_dict = self._is_dict(whole)
                changed = build("_0 | {_1: _2}", whole, key, value) if is_dict else with_item(whole, key, value)
                return self._assigned(owner, bounded(rewrite(changed, step)), values)
        return {}

    def _is_dict(self, value: ast.expr) -> bool:
        match value:
            case ast.Dict() | ast.DictComp() | ast.BinOp(_, ast.BitOr(), _) | ast.Call(ast.Name("dict")):
                return True
            case ast.Call(ast.Attribute(_, "fromkeys")):
                return True
            case ast.IfExp(_, then, otherwise):
                return self._is_dict(then) or self._is_dict(otherwise)
            case ast.Name(name) if name in self.origins:
                return self._is_dict(self.origins[name])
            case ast.Name(name):
                return any(p.name == name and isinstance(p.type, DictType) for p in self.reading.signature.parameters)
        return False

    def _loop(self, loop: ast.For | ast.While, values: Values) -> tuple[list[Exit], Values | None]:
        """The exits that leave the function, and the variables after the loop."""
        self.reading.has_loop = True
        body = [*loop.body, ast.Continue()]
        items = self._value(loop.iter, values) if isinstance(loop, ast.For) else UNKNOWN
        if isinstance(loop, ast.For) and (table := entries(items)) is not None:
            self.reading.has_table = True
            if self.reading.unrolls and len(self.reading.expressions) <= _MAX_READ:
                return unrolled(
                    table,
                    values,
                    lambda entry, before: self._exits(body, before | self._assigned(loop.target, entry, before)),
                    lambda before: self._exits([*loop.orelse, ast.Break()], before),
                )
        variables = {}
        for name in _changed(loop, values):
            head, start = ast.Name(f"?{name} {len(self.origins)}"), values.get(name, UNKNOWN)
            self.origins[head.id] = self.origins.get(getattr(start, "id", ""), start)
            variables[name] = Variable(head, start, self.origins[head.id], self._is_dict(start))
        header: tuple[ast.expr, ast.expr] | ast.expr
        if isinstance(loop, ast.For):
            header = loop.target, items
        else:
            header = self._value(loop.test, values | {name: each.head for name, each in variables.items()})
            self.reading.conditions.append(header)
        return folded(header, variables, values, lambda before: self._exits(body, before))

    def _value(self, node: ast.expr, values: Values) -> ast.expr:
        found = bounded(rewrite(resolved(self.definition, node, values), lambda part: step(self._inlined(part))))
        self.reading.expressions.append(found)
        return found

    def _inlined(self, node: ast.expr) -> ast.expr:
        if whole := written_out(node):
            self.reading.has_table = True
            node = whole if self.reading.unrolls else node
        match node:
            case ast.Call(ast.Name("set" | "list"), []):
                return ast.List([])
            case ast.Call(ast.Name("dict"), [], []):
                return ast.Dict([], [])
            case ast.Call(ast.Name("dict"), [original], []) if self._is_dict(original):
                return original
            case ast.Call(ast.Attribute(original, "copy"), []):
                return original
            case ast.Call(ast.Lambda(parameters, body), args, []):
                return evaluated(substitute(body, {p.arg: arg for p, arg in zip(parameters.args, args, strict=False)}))
            case ast.Call(ast.Name("divmod"), [a, b]):
                return build("_0 // _1, _0 % _1", a, b)
            case ast.Call(ast.Name(Callee(target=callee)), args, keywords):
                return self._call(callee, args, keywords)
            case ast.Call(ast.Call(ast.Name(Callee(target=method)), [owner]), args, keywords):
                return self._call(method, [owner, *args], keywords)
            case ast.Attribute(owner, name):
                return self._attribute(owner, name) or node
        return node

    def _attribute(self, owner: ast.expr, name: str) -> ast.expr | None:
        """Expressions have no types here, so a property, a method or a class's constant is told by its name."""
        signature = self.reading.signature
        kinds = [part for each in (*(p.type for p in signature.parameters), signature.returns) for part in each.parts]
        if any(isinstance(kind, RecordType) and name in kind.fields for kind in kinds) or name in ("name", "value"):
            return None
        for cls in (base for kind in kinds if kind.cls for base in kind.cls.__mro__):
            if name in vars(cls) and cls.__module__ not in ("builtins", "enum"):
                match found := vars(cls)[name]:
                    case property(fget=getter) | functools.cached_property(func=getter):
                        return self._call(getter, [owner], [])
                    case staticmethod():
                        return literal(found.__func__)
                return ast.Call(literal(found), [owner], []) if inspect.isfunction(found) else literal(found)
        return None

    def _call(self, callee: object, args: list[ast.expr], keywords: list[ast.keyword]) -> ast.expr:
        named = {keyword.arg or "": keyword.value for keyword in keywords}
        if callee is Fraction:
            return ast.Call(ast.Name("Fraction"), args, [])
        if callee is collections.defaultdict or (callee is collections.Counter and not args):
            return ast.Dict([], [])
        if callee is dataclasses.replace:
            return records.made(named, *args)
        if fields := records.fields_of(callee):
            given = {name: literal(value) for name, value in records.defaults_of(callee).items()}
            given |= dict(zip(fields, args, strict=False)) | named
            return records.made({name: given.get(name, UNKNOWN) for name in fields})
        try:
            helper = define(callee)
        except Refusal:
            return UNKNOWN
        parameters = inspect.signature(helper.function).parameters
        given = {name: literal(parameter.default) for name, parameter in parameters.items()}
        given |= dict(zip(parameters, args, strict=False)) | named
        if helper.function is self.definition.function:
            self.reading.has_loop = True
            return ast.Call(ITSELF, list(given.values()), [])
        callers = (*self.callers, self.definition.function)
        if helper.function in callers or len(callers) > _MAX_DEPTH or len(self.reading.expressions) > _MAX_READ:
            return UNKNOWN
        reader = _Reader(helper, self.reading, callers, self.origins)
        if not recurs(outcome := chain(reader.exits(given), lambda taken: taken.leaf)):
            return outcome
        general = chain(reader.exits({name: ast.Name(name) for name in given}), lambda taken: taken.leaf)
        return substitute(without_recursion(general, list(given)), given)


def _changed(statement: ast.stmt, values: Values) -> list[str]:
    """The variables that a statement may assign or mutate."""
    found = []
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()):
                found.append(name)
            case ast.Subscript(owner, _, ast.Store() | ast.Del()) | ast.Attribute(owner, "pop" | "setdefault"):
                found += [name for name in _root(owner) if name in values]
            case ast.Expr(ast.Call(ast.Attribute(owner))):
                found += [name for name in _root(owner) if name in values]
    return list(dict.fromkeys(found))


def _root(place: ast.expr) -> list[str]:
    return [place.id] if isinstance(place, ast.Name) else _root(place.value) if isinstance(place, ast.Subscript) else []
