"""Functions made of rewritten statements, and what the translator says of one."""

from __future__ import annotations

import ast
import contextlib
import types
import warnings
from collections.abc import Mapping
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import Type
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.definitions import REWRITTEN, Definition, from_text, nested_code
from pytest_code2lean.source.given.names import Names
from pytest_code2lean.source.given.syntax import free_in, parsed, placed
from pytest_code2lean.source.lowering import Program
from pytest_code2lean.source.lowering.program import MAX_ROUNDS


def function_of(
    names: Names, name: str, parameters: Mapping[str, Any], body: list[ast.stmt], home: Definition
) -> types.FunctionType:
    """It has the file, the lines and the globals of `home`. Objects that have no such name there are in its closure."""
    node = placed(ast.parse(f"def {name}({', '.join(parameters)}): pass").body[0], home.node)
    assert isinstance(node, ast.FunctionDef)
    node.body = body
    captured = [each for each in sorted(free_in(node) & set(names.objects)) if not _is_global(names, each, home)]
    outer = placed(ast.parse(f"def outer({', '.join(captured)}): pass").body[0], home.node)
    assert isinstance(outer, ast.FunctionDef)
    # Under its own name it would hide a global from its body.
    node.name, outer.body = f"<{name}>", [node]
    with warnings.catch_warnings(action="ignore"):
        # Its assertions are kept under `python -O`.
        module = compile(
            ast.fix_missing_locations(ast.Module([outer], [])), home.file, "exec", dont_inherit=True, optimize=0
        )
    code = next(each for each in nested_code(module) if each.co_name == node.name).replace(co_name=name)
    node.name = name
    cells = tuple(types.CellType(names.objects[each]) for each in code.co_freevars)
    function = types.FunctionType(code, home.function.__globals__, name, None, cells)
    function.__qualname__ = name
    function.__annotations__ = {each: kind for each, kind in parameters.items() if kind is not None}
    REWRITTEN[function] = Definition(function, node, home.module)
    return function


def _is_global(names: Names, name: str, home: Definition) -> bool:
    with contextlib.suppress(Refusal):
        return name not in home.function.__code__.co_freevars and home.lookup(name) is names.objects[name]
    return False


def predicate_of(names: Names, text: str, inputs: Mapping[str, Any]) -> types.FunctionType:
    """A lambda that takes the inputs which the expression reads."""
    used = free_in(parsed(text))
    scope = {name: value for name, value in names.objects.items() if name in used}
    return from_text(f"lambda {', '.join(name for name in inputs if name in used)}: {text}", scope)


def lowered(
    function: types.FunctionType, inputs: Mapping[str, Any], *, as_test: bool
) -> tuple[Program, ir.Function] | None:
    """None if it cannot even be started on. `Program.problems` says whether all of it has a model.

    `inputs` has annotations or types.
    """
    program, takes = Program(), function.__code__.co_varnames[: function.__code__.co_argcount]
    with contextlib.suppress(Refusal):
        parameters = [ir.Var(name, k if isinstance(k := inputs[name], Type) else read_type(k)) for name in takes]
        for _ in range(MAX_ROUNDS):
            program.restart()
            callee = program.callee(program.body(function), parameters, as_test=as_test)
            if program.settled:
                return program, program.functions[callee.name]
    return None


def leaves_no_trace(names: Names, text: str, values: Mapping[str, str], inputs: Mapping[str, Any]) -> bool:
    """Evaluating it binds no name, and neither changes nor uses up an object that one of `values` makes.

    With those in the place of its variables it would work on new objects, where that would not show.
    """
    node = parsed(text)
    if any(isinstance(part, ast.NamedExpr) for part in ast.walk(node)):
        return False
    made = {name: values[name] for name in free_in(node) & set(values) if values[name] not in inputs}
    parts = (part for value in made.values() for part in ast.walk(parsed(value)))
    if not made or (names.is_inert(node) and not any(isinstance(p, ast.Call | ast.GeneratorExp) for p in parts)):
        return True
    known = {**inputs, **{name: inputs[value] for name, value in values.items() if value in inputs}}
    for name, value in made.items():
        # An iterator in a list has no model.
        if not (holder := _modelled(names, f"[{value}]", inputs)):
            return False
        known[name] = holder.returns.item
    return (found := _modelled(names, text, known)) is not None and not found.mutates


def _modelled(names: Names, text: str, inputs: Mapping[str, Any]) -> ir.Function | None:
    found = lowered(predicate_of(names, text, inputs), inputs, as_test=False)
    return found[1] if found and not any(found[0].problems.values()) else None
