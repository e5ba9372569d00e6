"""Small changes to a function's source, each compiled to stand in for its code."""

from __future__ import annotations

import ast
import copy
import marshal
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType

from pytest_code2lean.gates.wrong_outcomes import spread
from pytest_code2lean.sampling.values import show
from pytest_code2lean.source.definitions import Definition, FunctionNode

_MAX_MUTANTS = 40
_PAIRS = [
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Add),
    (ast.FloorDiv, ast.Mod),
    (ast.Pow, ast.Mult),
    (ast.LShift, ast.RShift),
    (ast.BitAnd, ast.BitOr),
    (ast.BitXor, ast.BitOr),
    (ast.And, ast.Or),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
]
_OPERATORS: dict[type, type] = {old: new for pair in reversed(_PAIRS) for old, new in (pair, pair[::-1])}
_NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list", "reversed": "iter", "abs": "int"}


@dataclass(frozen=True)
class Mutant:
    #: As in "with `a - b` in place of `a + b` on line 3".
    change: str
    code: bytes


def mutants_of(definition: Definition, constants: Iterable[object], endings: Iterable[str] = ()) -> list[Mutant]:
    """One that always returns each of the `constants`, then ones that differ from the source in one place.

    `endings` are templates, such as `({}) + 1`, to put around each value that is returned.
    """
    node = definition.node
    body: list[ast.stmt] = (
        node.body if isinstance(node.body, list) else [ast.copy_location(ast.Return(node.body), node.body)]
    )
    mutants = [
        Mutant(f"that always returns {show(value)}", _compile(definition, ast.parse(f"return {value!r}").body))
        for value in constants
    ]
    changes = [(old, new) for line in body for old in ast.walk(line) for new in replacements(old)]
    returned = [old.value for line in body for old in ast.walk(line) if isinstance(old, ast.Return) and old.value]
    wrapped = [(old, ast.parse(e.format(ast.unparse(old)), mode="eval").body) for e in endings for old in returned]
    for old, new in (*spread(wrapped, _MAX_MUTANTS), *spread(changes, _MAX_MUTANTS)):
        change = f"with `{_headline(new)}` in place of `{_headline(old)}` on line {getattr(old, 'lineno', 0)}"
        # Telling `deepcopy` that the old node is already copied, as the new one, makes the swap.
        mutants.append(Mutant(change, _compile(definition, copy.deepcopy(body, {id(old): copy.deepcopy(new)}))))
    return mutants


def ignoring_arguments(definition: Definition) -> Iterator[Mutant]:
    """Each takes one argument to be the same in every call. So it mixes up what belongs to different keys."""
    node = definition.node
    for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs) if isinstance(node.body, list) else ():
        if value := {"int": "0", "str": "''"}.get(ast.unparse(each.annotation) if each.annotation else ""):
            body = [*ast.parse(f"{each.arg} = {value}").body, *copy.deepcopy(node.body)]  # type: ignore[misc]
            yield Mutant(f"that takes `{each.arg}` to be {value}", _compile(definition, body))


def with_body(definition: Definition, text: str) -> Mutant:
    return Mutant(f"that only does `{text}`", _compile(definition, ast.parse(text).body))


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    def altered(**fields: object) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _OPERATORS:
            yield altered(op=_OPERATORS[type(op)]())
        case ast.Compare(ops=ops):
            yield from (altered(ops=[*ops[:at], _OPERATORS[type(op)](), *ops[at + 1 :]]) for at, op in enumerate(ops))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Call(ast.Name(name)) if name in _NAMES:
            yield altered(func=ast.Name(_NAMES[name], ast.Load()))
        case ast.If(test=test) | ast.IfExp(test=test):
            yield altered(test=ast.UnaryOp(ast.Not(), test))
        case ast.Expr(ast.Yield(ast.expr() as item)):
            yield from (altered(value=ast.YieldFrom(ast.List([item] * times, ast.Load()))) for times in (0, 2))
    if isinstance(node, ast.Break | ast.Continue | ast.AugAssign) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    ):
        yield ast.Pass()


def _headline(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


def _compile(definition: Definition, body: list[ast.stmt]) -> bytes:
    """Python accepts new code for a function only if it closes over as many variables, so the mutant names them all."""
    closed = ", ".join(definition.function.__code__.co_freevars)
    module = ast.parse(f"def outer({closed}):\n def mutant(): lambda: ({closed})")
    inner = [node for node in ast.walk(module) if isinstance(node, FunctionNode)][1]
    assert isinstance(inner, ast.FunctionDef)
    inner.args = copy.deepcopy(definition.node.args)
    inner.args.defaults, inner.args.kw_defaults = [], [None for _ in inner.args.kwonlyargs]
    for argument in ast.walk(inner.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    inner.body += body
    with warnings.catch_warnings(action="ignore"):
        code = compile(ast.unparse(ast.fix_missing_locations(module)), "<mutant>", "exec", dont_inherit=True)
    for _ in range(2):
        code = next(constant for constant in code.co_consts if isinstance(constant, CodeType))
    return marshal.dumps(code)
