"""The programs of JetBrains-Research/HumanEval-Nagini, restated as modules that this plugin can verify.

A program's *main* functions are those that are not `@Pure` and that no other function calls. They keep their contracts.
"""

import ast
import builtins
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nagini_formulas import Restate, Unfaithful, called, conjuncts, free_names, is_permission, joined, substituted

_GHOSTS = ("Requires", "Ensures", "Invariant", "Assert", "Decreases", "Fold", "Unfold")
_MUTATORS = ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort")


@dataclass(frozen=True)
class Restated:
    text: str
    mains: list[str]
    #: Why each invariant that is not among the hints was left out.
    omissions: list[str]


def programs(checkout: Path, sample: int | None = None) -> list[Path]:
    """All of them, or `sample` evenly spaced ones."""
    if not (found := sorted(checkout.glob("Bench/*.py"))):
        raise SystemExit(f"{checkout} has no Bench/*.py: give a clone of JetBrains-Research/HumanEval-Nagini")
    if sample is None:
        return found
    if not 1 <= sample <= len(found):
        raise SystemExit(f"--sample must be from 1 to {len(found)}")
    return [found[(2 * at + 1) * len(found) // (2 * sample)] for at in range(sample)]


def module_name(program: Path) -> str:
    return "nagini_" + re.sub(r"\W", "_", program.stem)


def restate(source: str, hints: bool) -> Restated:
    """Raises `Unfaithful` if the code or a contract cannot be kept as it is."""
    tree = ast.parse(source)
    program = _Program(tree)
    parts = ["from pytest_code2lean import lean_verified"]
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            marked = node.name in program.mains or (hints and _loops(node))
            mark = program.mark(node, hints) if marked else ""
            parts.append(mark + ast.unparse(program.checked(program.restate.visit(_executable(node)))))
        elif not (isinstance(node, ast.ImportFrom) and node.module.startswith("nagini_contracts")):
            parts.append(ast.unparse(node))
    return Restated("\n\n\n".join(parts) + "\n", program.mains, program.omissions)


class _Program:
    def __init__(self, tree: ast.Module) -> None:
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        self.code = {function.name: _executable(function) for function in functions}
        self.calls = {name: set(map(called, ast.walk(code))) & self.code.keys() for name, code in self.code.items()}
        helpers = {callee for name, callees in self.calls.items() for callee in callees - {name}}
        self.mains = [each.name for each in functions if not each.decorator_list and each.name not in helpers]
        self.restate = Restate(self.code)
        self.omissions: list[str] = []
        if not self.mains:
            raise Unfaithful("it has no main function")
        if taken := {"all", "any", "range", "old", "after"} & set(self.code).union(*map(_variables, functions)):
            raise Unfaithful(f"it has its own `{min(taken)}`")

    def mark(self, function: ast.FunctionDef, hints: bool) -> str:
        parameters = _parameters(function)
        result = "result_" if "result" in parameters else "result"
        finals = {name: _field("after", name) for name in self._changed(function.name)}
        requires = [self._predicate(claim, parameters) for claim in _claims(function, "Requires")]
        ensures = [
            self._predicate(_at_exit(claim, result, finals), [*parameters, result, "after"])
            for claim in _claims(function, "Ensures")
        ]
        lines = [f"{key}={_listed(given, 1)}" for key, given in [("requires", requires), ("ensures", ensures)] if given]
        if hints and (numbered := self._hints(function)):
            lines.append("invariant={\n" + "".join(f"        {each},\n" for each in numbered) + "    }")
        if any(name in self._reached(name) for name in self._reached(function.name)):
            lines.append("may_raise=[RecursionError]")
        return "@lean_verified(\n" + "".join(f"    {line},\n" for line in [*lines, "allow_weak=True"]) + ")\n"

    def checked(self, node: ast.AST) -> ast.AST:
        """The node, provided that nothing of Nagini's is left in it."""
        for name in filter(None, map(called, ast.walk(node))):
            if name not in self.code and not hasattr(builtins, name):
                raise Unfaithful(f"`{name}` has no counterpart")
        return node

    def _hints(self, function: ast.FunctionDef) -> list[str]:
        """A hint is never assumed, so one that cannot be restated is only left out."""
        olds = {name: _field("old", name) for name in _parameters(function)}
        numbered = []
        for number, loop in enumerate(_loops(function), 1):
            hints = []
            for claim in _claims(loop, "Invariant"):
                try:
                    hints.append(self._predicate(_in_loop(claim, olds), [*_variables(function), "old"]))
                except Unfaithful as error:
                    self.omissions.append(f"{function.name}, loop {number}: {error}")
            if hints:
                numbered.append(f"{number}: {_listed(hints, 2)}")
        return numbered

    def _predicate(self, claim: ast.expr, scope: list[str]) -> str:
        body = self.checked(self.restate.visit(claim))
        names = ", ".join(name for name in scope if name in free_names(body))
        return f"lambda {names}".strip() + f": {ast.unparse(body)}"

    def _reached(self, name: str) -> set[str]:
        reached = set(self.calls[name])
        while more := set().union(*(self.calls[each] for each in reached)) - reached:
            reached |= more
        return reached

    def _changed(self, name: str, callers: tuple[str, ...] = ()) -> set[str]:
        """The parameters that a function may change in place. The plugin refuses a change through an alias."""
        targets = []
        for node in ast.walk(self.code[name]):
            match node:
                case ast.Subscript(target, ctx=ast.Store() | ast.Del()) | ast.AugAssign(target):
                    targets.append(target)
                case ast.Attribute(target, method) if method in _MUTATORS:
                    targets.append(target)
                case ast.Call(ast.Name(callee), args) if callee in self.code and callee not in callers:
                    changed = self._changed(callee, (*callers, callee))
                    passed = zip(_parameters(self.code[callee]), args, strict=False)
                    targets += [value for parameter, value in passed if parameter in changed]
        containers = {each.arg for each in self.code[name].args.args if isinstance(each.annotation, ast.Subscript)}
        return containers & set().union(*map(free_names, targets))


def _executable(function: ast.FunctionDef) -> ast.FunctionDef:
    """A copy without `@Pure` and the statements that only the verifier reads."""
    function = copy.deepcopy(function)
    function.decorator_list = [each for each in function.decorator_list if ast.unparse(each) != "Pure"]
    for node in ast.walk(function):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list) and block:
                setattr(node, field, [each for each in block if called(each) not in _GHOSTS] or [ast.Pass()])
    return function


def _claims(holder: ast.stmt, kind: str) -> Iterator[ast.expr]:
    """Copies of what a function or a loop states, without the permissions."""
    for statement in holder.body:
        if called(statement) == kind:
            parts = [part for part in conjuncts(statement.value.args[-1]) if not is_permission(part)]
            if parts:
                yield copy.deepcopy(joined(ast.And(), parts))


def _at_exit(claim: ast.expr, result: str, finals: dict[str, ast.expr]) -> ast.expr:
    """In `Ensures` an argument has its final value, except under `Old`."""
    if any(isinstance(node, ast.arg) and node.arg == result for node in ast.walk(claim)):
        raise Unfaithful(f"a quantifier binds `{result}`")

    class AtExit(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.expr:
            if called(node) in ("Result", "ResultT"):
                return ast.Name(result)
            if called(node) == "Old":
                return ast.parse(re.sub(r"\bafter\.", "", ast.unparse(node.args[0])), mode="eval").body
            return self.generic_visit(node)

    return AtExit().visit(substituted(claim, finals))


def _in_loop(claim: ast.expr, olds: dict[str, ast.expr]) -> ast.expr:
    """`Old` goes back to the function's entry, and leaves a local variable as it is."""

    class InLoop(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.expr:
            return substituted(node.args[0], olds) if called(node) == "Old" else self.generic_visit(node)

    return InLoop().visit(claim)


def _loops(function: ast.FunctionDef) -> list[ast.stmt]:
    loops = [node for node in ast.walk(function) if isinstance(node, ast.For | ast.While)]
    return sorted(loops, key=lambda loop: loop.lineno)


def _parameters(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in function.args.args]


def _variables(function: ast.FunctionDef) -> list[str]:
    stored = [node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return list(dict.fromkeys(_parameters(function) + stored))


def _field(record: str, name: str) -> ast.expr:
    return ast.Attribute(ast.Name(record), name)


def _listed(items: list[str], depth: int) -> str:
    indent = "    " * depth
    return "[\n" + "".join(f"{indent}    {item},\n" for item in items) + f"{indent}]"
