"""Running a function's source on symbols, to find the expressions that it suggests.

The reading is loose on purpose. Whatever comes of it is tested on the observations, and then has to be proved.
"""

from __future__ import annotations

import ast
import builtins
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.search.guessing.constants import CALL, literal, lookup, resolved
from pytest_code2lean.search.guessing.folds import Passes, Variable, fold, passes_of, unused_name, with_item
from pytest_code2lean.search.guessing.syntax import (
    FALSE,
    TRUE,
    UNKNOWN,
    bounded,
    build,
    choice,
    free_names,
    leaves,
    only,
    rewrite,
    substitute,
    when,
)
from pytest_code2lean.source.definitions import Definition, define

Values = dict[str, ast.expr]

_RAISE = "?raise "
_NEXT_PASS = ast.Name("?next pass")
_MAX_DEPTH = 4
_MAX_READ = 200
#: A set that is only added to and asked about behaves as a list does.
_CHANGES = {"append": "_0 + [_1]", "add": "_0 + [_1]", "extend": "_0 + _1", "sort": "sorted(_0)", "reverse": "_0[::-1]"}


@dataclass
class Reading:
    """Locals, constants and helpers are replaced by their values. A name that starts with `?` has none."""

    #: A tree of conditionals, whose leaves are results and errors.
    outcome: ast.expr = UNKNOWN
    #: Every expression that was met, and those of them that were conditions.
    expressions: list[ast.expr] = field(default_factory=list)
    conditions: list[ast.expr] = field(default_factory=list)
    has_loop: bool = False

    @property
    def result(self) -> ast.expr:
        return only(self.outcome, lambda leaf: not _error_of(leaf)) or UNKNOWN

    @property
    def errors(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(_error_of, leaves(self.outcome)))))

    def raised_when(self, error: str) -> ast.expr:
        return when(self.outcome, lambda leaf: _error_of(leaf) == error)


def builtin_name(error: type[BaseException]) -> str:
    """A theorem cannot mention the user's classes, so it names the nearest builtin one."""
    return next(name for base in error.__mro__ if getattr(builtins, name := base.__name__, None) is base)


def read(function: object, names: Sequence[str]) -> Reading:
    reading = Reading()
    reader = _Reader(define(function), reading, (), {})
    reading.outcome = reader.outcome({name: ast.Name(name) for name in names})
    return reading


def _error_of(leaf: ast.expr) -> str:
    name: str = leaf.id if isinstance(leaf, ast.Name) else ""
    return name.removeprefix(_RAISE) if name.startswith(_RAISE) else ""


@dataclass(frozen=True)
class _Exit:
    """A way out of a block, taken if `test` holds and no earlier one was."""

    test: ast.expr
    leaf: ast.expr
    values: Values


def _chain(exits: Sequence[_Exit], value_of: Callable[[_Exit], ast.expr]) -> ast.expr:
    tree: ast.expr = value_of(exits[-1]) if exits else UNKNOWN
    for taken in reversed(exits[:-1]):
        tree = choice(taken.test, value_of(taken), tree)
    return tree


@dataclass(frozen=True)
class _Reader:
    definition: Definition
    reading: Reading
    callers: tuple[object, ...]
    #: For each name that stands for a variable in a loop, the variable's value before the outermost one.
    origins: Values

    def outcome(self, values: Values) -> ast.expr:
        body = self.definition.node.body
        exits: list[_Exit] = []
        self._block([*body, ast.Return(None)] if isinstance(body, list) else [ast.Return(body)], values, TRUE, exits)
        return _chain(exits, lambda taken: taken.leaf)

    def _block(self, block: Sequence[ast.stmt], values: Values, path: ast.expr, exits: list[_Exit]) -> Values | None:
        """The variables after the block, or None if it always takes an exit."""
        values = dict(values)
        for statement in block:
            match statement:
                case ast.Return() | ast.Raise() | ast.Continue() | ast.Break():
                    exits.append(_Exit(path, self._leaf(statement, values), values))
                    return None
                case ast.Assert(test):
                    failed = build("_0 and not _1", path, self._value(test, values))
                    exits.append(_Exit(failed, ast.Name(_RAISE + "AssertionError"), {}))
                case ast.If(written, body, orelse):
                    self.reading.conditions.append(test := self._value(written, values))
                    # If the first branch has left the block, then the second needs no test of its own.
                    then = self._block(body, values, build("_0 and _1", path, test), exits)
                    rest = path if then is None else build("_0 and not _1", path, test)
                    otherwise = self._block(orelse, values, rest, exits)
                    if then is not None and otherwise is not None:
                        values = otherwise | {v: choice(test, then[v], otherwise.get(v, then[v])) for v in then}
                    elif (survivor := otherwise if then is None else then) is not None:
                        values = survivor
                    else:
                        return None
                case ast.For() | ast.While():
                    values |= self._loop(statement, values, path, exits)
                case _:
                    values |= self._assigned(statement, values)
        return values

    def _leaf(self, statement: ast.stmt, values: Values) -> ast.expr:
        match statement:
            case ast.Return(value):
                return self._value(value or ast.Constant(None), values)
            case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
                error = lookup(self.definition, name)
                known = isinstance(error, type) and issubclass(error, Exception)
                return ast.Name(_RAISE + builtin_name(error)) if known else UNKNOWN  # type: ignore[arg-type]
        return UNKNOWN if isinstance(statement, ast.Raise) else _NEXT_PASS

    def _assigned(self, statement: ast.stmt, values: Values) -> Values:
        match statement:
            case ast.Assign([ast.Subscript(ast.Name(name) as owner, index)], value) if not isinstance(index, ast.Slice):
                return {name: self._value(with_item(owner, index, value), values)}
            case ast.AugAssign(ast.Subscript() as target, operator, value):
                return self._assigned(ast.Assign([target], ast.BinOp(target, operator, value)), values)
            case ast.Assign(targets, value):
                found = self._value(value, values)
                return {name: part for target in targets for name, part in _unpacked(target, found).items()}
            case ast.AnnAssign(target, _, ast.expr() as value):
                return _unpacked(target, self._value(value, values))
            case ast.AugAssign(target, operator, value):
                return _unpacked(target, self._value(ast.BinOp(target, operator, value), values))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as owner, method), args, [])) if method in _CHANGES:
                return {name: self._value(build(_CHANGES[method], owner, *args), values)}
        return dict.fromkeys(_changed(statement, values), UNKNOWN)

    def _loop(self, loop: ast.For | ast.While, values: Values, path: ast.expr, exits: list[_Exit]) -> Values:
        self.reading.has_loop = True
        variables = {}
        for name in _changed(loop, values):
            head, start = ast.Name(f"?{name} {len(self.origins)}"), values.get(name, UNKNOWN)
            self.origins[head.id] = self.origins.get(getattr(start, "id", ""), start)
            variables[name] = Variable(head, start, self.origins[head.id])
        heads: Values = {name: variable.head for name, variable in variables.items()}
        if isinstance(loop, ast.While):
            self.reading.conditions.append(self._value(loop.test, values | heads))
        header = self._header(loop, values)
        inner: list[_Exit] = []
        if header is None:
            self._block(loop.body, values | heads, TRUE, inner)
            exits += [_Exit(UNKNOWN, taken.leaf, {}) for taken in inner if taken.leaf is not _NEXT_PASS]
            return heads
        target, items = header
        taken = {name for value in (items, *values.values()) for name in free_names(value)} | {*values, *variables}
        target = substitute(target, {"_": ast.Name(unused_name(taken))})
        every, earlier = passes_of(target, items, taken | free_names(target))
        bound: Values = {name: ast.Name(name) for name in sorted(free_names(every.target))}
        self._block([*loop.body, ast.Continue()], values | heads | bound, TRUE, inner)
        going_on = [taken for taken in inner if taken.leaf is _NEXT_PASS]
        updates = {
            variable: _chain(going_on, lambda taken: taken.values[name])  # noqa: B023
            for name, variable in variables.items()
            if name not in bound
        }
        breaks = any(isinstance(node, ast.Break) for node in ast.walk(loop))
        at_head = _at_head(updates, earlier)
        for test, leaf in _early_exits(substitute(_chain(inner, lambda taken: taken.leaf), at_head), every):
            exits.append(_Exit(build("_0 and _1", path, test), leaf, {}))
        return heads | {
            name: substitute(fold(variable, updates[variable], every, breaks), at_head)
            for name, variable in variables.items()
            if variable in updates
        }

    def _header(self, loop: ast.For | ast.While, values: Values) -> tuple[ast.expr, ast.expr] | None:
        """The target and the items of a `for` loop, or of a `while` loop that counts up like one."""
        match loop:
            case ast.For(target, items):
                return target, self._value(items, values)
            case ast.While(ast.Compare(ast.Name(name) as counter, [ast.Lt() | ast.LtE() as operator], [stop]), body):
                fixed = free_names(stop).isdisjoint(_changed(loop, values))
                if fixed and any(ast.unparse(statement) == f"{name} += 1" for statement in body):
                    items = build(
                        "range(_0, _1)" if isinstance(operator, ast.Lt) else "range(_0, _1 + 1)", counter, stop
                    )
                    return counter, self._value(items, values)
        return None

    def _value(self, node: ast.expr, values: Values) -> ast.expr:
        found = bounded(rewrite(resolved(self.definition, node, values), self._called))
        self.reading.expressions.append(found)
        return found

    def _called(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Call(ast.Name("set" | "list"), []):
                return ast.List([])
            case ast.Call(ast.Attribute(original, "copy"), []):
                return original
            case ast.Call(ast.Name(name), args, keywords) if name.startswith(CALL):
                try:
                    helper = define(lookup(self.definition, name.removeprefix(CALL)))
                except Refusal:
                    return UNKNOWN
                callers = (*self.callers, self.definition.function)
                if helper.function in callers or len(callers) > _MAX_DEPTH or len(self.reading.expressions) > _MAX_READ:
                    return UNKNOWN
                code, defaults = helper.function.__code__, helper.function.__defaults__ or ()
                names = code.co_varnames[: code.co_argcount]
                given = dict(zip(names[::-1], map(literal, defaults[::-1]), strict=False))
                given |= dict(zip(names, args, strict=False)) | {word.arg or "": word.value for word in keywords}
                return _Reader(helper, self.reading, callers, self.origins).outcome(given)
        return node


def _at_head(updates: dict[Variable, ast.expr], earlier: Passes) -> Values:
    """Each variable at the start of a pass, as a fold over the passes before it."""

    def as_if_new(node: ast.expr) -> ast.expr:
        # Adding only the items that are not yet there makes no difference to which items are there.
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn() as operator], [ast.Name(name)]) if name == variable.head.id:
                return FALSE if isinstance(operator, ast.In) else TRUE
        return node

    found: Values = {}
    for variable, update in updates.items():
        found[variable.head.id] = fold(variable, rewrite(update, as_if_new), earlier, breaks=False)
    for _ in range(2):
        found = {name: substitute(value, found) for name, value in found.items()}
    return found


def _early_exits(tree: ast.expr, passes: Passes) -> list[tuple[ast.expr, ast.expr]]:
    """When a loop whose body is this tree raises or returns, and what."""

    def kind(leaf: ast.expr) -> str | None:
        return None if getattr(leaf, "id", "") == _NEXT_PASS.id else _error_of(leaf)

    found = []
    for way in dict.fromkeys(kind(leaf) for leaf in leaves(tree) if kind(leaf) is not None):
        test = when(tree, lambda leaf: kind(leaf) == way)  # noqa: B023
        leaf = only(tree, lambda leaf: kind(leaf) == way) or UNKNOWN  # noqa: B023
        found.append((passes.any(test), leaf if way else passes.pick(leaf, test, first=True)))
    return found


def _unpacked(target: ast.expr, value: ast.expr) -> Values:
    match target, value:
        case ast.Name(name), _:
            return {name: value}
        case ast.Tuple(names), ast.Call(ast.Name("divmod"), [a, b]):
            return _unpacked(target, build("_0 // _1, _0 % _1", a, b))
        case ast.Tuple(names), _:
            indexed = (build(f"_0[{index}]", value) for index in itertools.count())
            parts = zip(names, value.elts if isinstance(value, ast.Tuple) else indexed, strict=False)
            return {name: found for inner, part in parts for name, found in _unpacked(inner, part).items()}
        case ast.Subscript(owner), _:
            return _unpacked(owner, UNKNOWN)
    return {}


def _changed(statement: ast.stmt, values: Values) -> list[str]:
    """The variables that a statement may assign or mutate."""
    found = []
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), _, ast.Store() | ast.Del()):
                found.append(name)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) | ast.Attribute(ast.Name(name), "pop"):
                found += [name] * (name in values)
    return list(dict.fromkeys(found))
