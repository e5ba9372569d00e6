"""From a function object to its syntax tree and the names that it can see."""

from __future__ import annotations

import ast
import builtins
import functools
import hashlib
import inspect
import linecache
import types
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.limits import excess
from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.source.contract_wrappers import kind_of, wrapped_by

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_CACHED = type(functools.cache(abs))
_ORIGIN = "code2lean_origin"


@dataclass(frozen=True, eq=False)
class Definition:
    function: types.FunctionType
    node: FunctionNode
    module: ast.Module

    @property
    def file(self) -> str:
        """For a function that `standing_for` made, the user's."""
        return str(vars(self.function).get(_ORIGIN, self.function.__code__.co_filename))

    @property
    def expression(self) -> ast.expr | None:
        """What the function returns, if it does nothing else."""
        if not isinstance(body := self.node.body, list):
            return body
        match [line for line in body if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))]:
            case [ast.Return(value)]:
                return value or ast.Constant(None)
        return None

    @property
    def only_asserts(self) -> bool:
        """It has an `assert`, and returns nothing."""
        nodes = list(ast.walk(self.node))
        gives = any(isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) and node.value for node in nodes)
        return not gives and any(isinstance(node, ast.Assert) for node in nodes)

    def lookup(self, name: str) -> object:
        """What a name that is not local means now, by Python's own rules."""
        code = self.function.__code__
        if name == inspect.getargs(code).varkw:
            raise Refusal(f"`**{name}` has no model", "name each parameter")
        if name in code.co_freevars:
            try:
                return (self.function.__closure__ or ())[code.co_freevars.index(name)].cell_contents
            except ValueError:
                pass
        else:
            for scope in (self.function.__globals__, getattr(self.function, "__builtins__", {})):
                if name in scope:
                    return scope[name]
        raise Refusal(f"the name `{name}` is not defined")


#: The functions that were compiled from a syntax tree of our own making.
REWRITTEN: dict[object, Definition] = {}


def unwrap(function: Any) -> Any:
    """Look through the wrappers that are known to keep results as they are, and through no other.

    Those of icontract and deal are among them. Whoever models a call has to add their checks.
    """
    return layers(function)[-1]


def layers(function: Any) -> list[Any]:
    if isinstance(function, staticmethod | classmethod | _CACHED):
        return [function, *layers(function.__wrapped__)]
    if isinstance(function, property | functools.cached_property):
        return [function, *layers(function.fget if isinstance(function, property) else function.func)]
    if kind_of(function) and is_python(inner := wrapped_by(function)):
        return [function, *layers(inner)]
    of_a_class = isinstance(function, types.MethodType) and isinstance(function.__self__, type)
    return [function, *layers(function.__func__)] if of_a_class else [function]


def name_in_python(function: Any) -> str:
    """As people know it: `total`, or `Account.fee`."""
    qualified = getattr(unwrap(function), "__qualname__", type(function).__qualname__)
    return str(qualified).rpartition("<locals>.")[2]


def owner_of(function: Any) -> type | None:
    """The class in which a function was defined, if its name leads there."""
    function = unwrap(function)
    first, *path = str(function.__qualname__).split(".")
    owner = functools.reduce(lambda outer, name: getattr(outer, name, None), path[:-1], function.__globals__.get(first))
    return owner if path and isinstance(owner, type) else None


def as_declared(function: Any) -> Any:
    """A method with the decorators that its class has on it, even if it was marked below them."""
    declared = vars(owner_of(function) or object).get(unwrap(function).__name__)
    return declared if declared is not None and unwrap(declared) is unwrap(function) else function


def receiver_of(function: Any) -> type | None:
    """What a class method gets for its first argument."""
    if isinstance(function, types.MethodType):
        return function.__self__ if isinstance(function.__self__, type) else None
    return (
        owner_of(function) if any(isinstance(layer, classmethod) for layer in layers(as_declared(function))) else None
    )


def marks_of(function: Any) -> list[Mark]:
    """Those that the function's own module made: which other modules are imported depends on the run."""
    return [mark for mark in marks_on(function) if mark.namespace is function.__globals__ and not mark.keeps]


class _MarksByFunction:
    """Keeps up with `MARKS`, so that no question goes through them all. A mark is only ever added at the end."""

    def __init__(self) -> None:
        #: How many are known, the last of them, and all by function and position. So two threads may both add one.
        self._state: tuple[int, list[Mark], dict[int, dict[int, Mark]]] = 0, [], {}

    def __call__(self, function: Any) -> list[Mark]:
        count, last, marks = self._state
        if MARKS[count - len(last) : count] != last:  # Some were taken away.
            count, last, marks = 0, [], {}
        new = MARKS[count:]
        for at, mark in enumerate(new, count):
            marks.setdefault(id(unwrap(mark.function)), {})[at] = mark
        self._state = count + len(new), new[-1:] or last, marks
        return list(marks.get(id(function), {}).values())


#: The marks that any module made on an unwrapped function.
marks_on = _MarksByFunction()


def is_python(function: Any) -> bool:
    return isinstance(unwrap(function), types.FunctionType)


def is_cached(function: Any) -> bool:
    return any(isinstance(layer, _CACHED) for layer in layers(function))


def define(function: Any) -> Definition:
    """Find the source of a Python function, by its code object and never by its name."""
    function = unwrap(function)
    if not isinstance(function, types.FunctionType):
        name = getattr(function, "__qualname__", type(function).__qualname__)
        raise Refusal(f"`{name}` is not a plain Python function")
    if function in REWRITTEN:
        return REWRITTEN[function]
    code = function.__code__
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    module, compiled = _parse(text, code.co_filename)
    found = [node for node in _functions(module).get(code.co_firstlineno, ()) if _compiles_to(node, code)]
    # pytest rewrites the asserts of test modules, so a function that has one is known by its position alone.
    rewritten = any("@pytest_ar" in nested.co_names for nested in nested_code(code))
    if not found or not (rewritten or _essence(code) in compiled):
        raise Refusal(
            f"the source of `{code.co_name}` cannot be found, or is not the code that runs",
            "define it in a .py file, and do not edit that file during the run",
        )
    if problem := _excess(found[-1]):
        raise Refusal(f"`{code.co_name}` {problem}", "split it into smaller functions")
    return Definition(function, found[-1], module)


def define_in(text: str, scope: dict[str, Any]) -> None:
    """Run `def` statements, such that `define` finds their source."""
    exec(compile(text, _file_of(text), "exec", dont_inherit=True), scope)


def _file_of(text: str) -> str:
    file = f"<contract {hashlib.sha256(text.encode()).hexdigest()[:12]}>"
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    return file


def from_text(text: str, scope: Mapping[str, object]) -> types.FunctionType:
    """Make a function of a lambda's text, such that `define` finds its source."""
    function: types.FunctionType = eval(
        compile(text, _file_of(text), "eval", dont_inherit=True), {"__builtins__": vars(builtins), **scope}
    )
    return function


def standing_for(
    text: str, home: dict[str, Any], captured: Mapping[str, object], file: str, line: int
) -> types.FunctionType:
    """As `from_text`, for a lambda that counts as written at a line of the user's, with those very globals."""
    whole = "\n" * (line - 1) + f"lambda {', '.join(captured)}: {text}"
    function: types.FunctionType = eval(compile(whole, _file_of(whole), "eval", dont_inherit=True), home)(**captured)
    vars(function)[_ORIGIN] = file
    return function


@functools.lru_cache(maxsize=1024)
def _parse(text: str, file: str) -> tuple[ast.Module, frozenset[object]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text, file)
            code = compile(module, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        raise Refusal(f"{file} no longer parses: {error}") from None
    return module, frozenset(map(_essence, nested_code(code)))


@functools.lru_cache(maxsize=1024)
def _functions(module: ast.Module) -> dict[int, list[FunctionNode]]:
    """By first line, which is that of the first decorator."""
    found: dict[int, list[FunctionNode]] = {}
    for node in ast.walk(module):
        if isinstance(node, FunctionNode):
            found.setdefault(min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))), []).append(node)
    return found


_excess = functools.lru_cache(maxsize=4096)(excess)


def nested_code(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from nested_code(constant)


def _essence(code: types.CodeType) -> object:
    """What a stale `.pyc` or an edit during the run would change."""
    constants = tuple(_essence(c) if isinstance(c, types.CodeType) else (type(c), c) for c in code.co_consts)
    return code.co_firstlineno, code.co_code, code.co_names, code.co_varnames, constants


def _compiles_to(node: FunctionNode, code: types.CodeType) -> bool:
    if not isinstance(node, ast.Lambda):
        first_line = min(part.lineno for part in (node, *node.decorator_list))
        return node.name == code.co_name and first_line == code.co_firstlineno
    if code.co_name != "<lambda>" or node.lineno != code.co_firstlineno:
        return False
    # Several lambdas can share a line. The right one is the innermost whose body spans every instruction.
    start, end = (node.body.lineno, node.body.col_offset), (node.body.end_lineno, node.body.end_col_offset)
    spans = [
        ((line, column), (end_line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if line is not None and end_column
    ]
    whole = ((node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset))
    return bool(spans) and all(span == whole or (start <= span[0] and span[1] <= end) for span in spans)
