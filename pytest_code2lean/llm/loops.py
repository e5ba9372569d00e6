"""The places that a hint can be given for, as a prompt lists them."""

import ast
import contextlib
import linecache
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.source.hints import visible


def places(spec: FunctionSpec) -> Iterator[str]:
    """A line for each loop and recursion: its key, where it is, and the names that a hint may take there."""
    # A helper that is read at several types has its own name the first time.
    ranked = sorted(spec.functions, key=lambda each: (each.name == spec.root, -len(each.name)))
    first = {(each.file, each.line): each for each in ranked}
    for function in (each for each in spec.functions if first[each.file, each.line] is each):
        loops = {node.number: node for node in ir.walk(function) if isinstance(node, ir.Loop)}
        for number, loop in sorted(loops.items()):
            names = (
                name if name == "old" else f"{name}: {each.type}" for name, each in visible(function, loop).items()
            )
            yield f"{_key(spec, function, number)} is {_heading(function, loop)}, with {', '.join(names)}"
        if function.name in spec.reached(function):
            names = (f"{var.name}: {var.type}" for var in function.parameters)
            yield f"{_key(spec, function, 0)} is the recursion, with {', '.join(names)}"


def _key(spec: FunctionSpec, function: ir.Function, number: int) -> str:
    return repr(number if function.name == spec.root else (function.name, number))


def _heading(function: ir.Function, loop: ir.Loop) -> str:
    """Without its comment, which a language model is not shown."""
    with contextlib.suppress(SyntaxError):
        match ast.parse(f"{linecache.getline(function.file, loop.line).strip()}\n pass").body:
            case [ast.For() | ast.While() as statement]:
                return f"`{ast.unparse(statement).splitlines()[0]}`"
    return f"loop {loop.number} of that function"
