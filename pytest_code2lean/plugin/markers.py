"""Reading one file for the names that stand for a decorator of ours, and for the places that use them."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

DECORATORS = ("lean_verified", "lean_law", "lean_invariant")
Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
_NO_AT = "the decorator is applied to nothing. Put `@` before it."


class Likelihood(IntEnum):
    """That a name marks functions."""

    NONE = 0
    #: `x = proved(y)` may be a decorator, or a function that was marked. It counts only where it decorates.
    MAYBE = 1
    SURE = 2


@dataclass(frozen=True)
class Site:
    """A place that must have made a mark by the time that collection ends."""

    name: str
    lines: range
    why: str
    #: The function around it. If that made any mark, it ran, and this place is under a false condition.
    within: range | None = None


def dotted(node: ast.AST) -> str:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(value, attribute):
            return f"{dotted(value)}.{attribute}"
    return ""


def is_main_guard(node: ast.AST) -> bool:
    match node:
        case ast.If(
            ast.Compare(left, [ast.Eq()], [right]) | ast.BoolOp(ast.And(), [ast.Compare(left, [ast.Eq()], [right]), *_])
        ):
            return {ast.unparse(left), ast.unparse(right)} == {"__name__", "'__main__'"}
    return False


class Markers:
    """`names` holds the imported ones, and those that the file makes of them: aliases, partials and wrappers."""

    def __init__(self, tree: ast.Module, imported: Mapping[str, Likelihood]) -> None:
        self.tree, self.names = tree, dict(imported)
        for node in _statements(tree):
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                if alias.name in DECORATORS:
                    self.names[alias.asname or alias.name] = Likelihood.SURE
        grew = True
        while grew:
            grew = False
            for name, likelihood in self._definitions(tree):
                if likelihood > self.names.get(name, Likelihood.NONE):
                    self.names[name], grew = likelihood, True

    def are_used(self) -> bool:
        """Other than to define a wrapper, which marks nothing until it is used."""
        for statement in self.tree.body:
            is_wrapper = isinstance(statement, Function) and self.names.get(statement.name) is Likelihood.SURE
            if any(map(self._marks, _decorators(statement))) or (not is_wrapper and self._uses(statement)):
                return True
        return False

    def sites(self, never_run: str = "") -> Iterator[Site]:
        """`never_run` says why the file is not imported, if it is not."""
        return self._sites(self.tree, never_run, frozenset(), conditional=False)

    def is_safe_to_import(self) -> bool:
        """Of a script: importing it only defines things."""
        guarded = any(map(is_main_guard, self.tree.body))
        return all(self._only_defines(statement, guarded) for statement in self.tree.body)

    def _likelihood(self, node: ast.AST) -> Likelihood:
        if not (name := dotted(node)):
            return Likelihood.NONE
        if _is_ours(node):
            return Likelihood.SURE
        while name and name not in self.names:
            name = name.rpartition(".")[0]
        return self.names.get(name, Likelihood.NONE)

    def _uses(self, statement: ast.stmt) -> bool:
        return self._mentions(statement) or any(
            any(map(self._marks, _decorators(node)))
            or (isinstance(node, ast.Call) and isinstance(node.func, ast.Call) and self._marks(node))
            for node in ast.walk(statement)
        )

    def _mentions(self, node: ast.AST) -> bool:
        return any(self._likelihood(inner) is Likelihood.SURE for inner in ast.walk(node))

    def _marks(self, node: ast.AST, at_least: Likelihood = Likelihood.MAYBE) -> bool:
        """`marker`, `marker(…)` or `marker(…)(…)`."""
        while isinstance(node, ast.Call):
            node = node.func
        return self._likelihood(node) >= at_least

    def _definitions(self, parent: ast.AST) -> Iterator[tuple[str, Likelihood]]:
        for node in _children(parent):
            match node:
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    yield node.name, self._as_wrapper(node)
                case ast.ClassDef():
                    yield node.name, max((each for _, each in self._definitions(node)), default=Likelihood.NONE)
                case ast.Assign(targets, value):
                    yield from ((name, self._as_value(value)) for name in _assigned(*targets))
                case ast.AnnAssign(target, value=ast.expr() as value):
                    yield from ((name, self._as_value(value)) for name in _assigned(target))
                case _:
                    yield from self._definitions(node)

    def _as_value(self, value: ast.expr) -> Likelihood:
        if not self._mentions(value):
            return Likelihood.NONE if isinstance(value, ast.Call) else self._likelihood(value)
        applied = isinstance(value, ast.Call) and value.args and self._marks(value)
        return Likelihood.MAYBE if applied else Likelihood.SURE

    def _as_wrapper(self, function: Function) -> Likelihood:
        """A function that marks only functions of its own choice is no wrapper, and nor are its callers."""
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        uses = {node for node in nodes if self._likelihood(node) is Likelihood.SURE}
        if not uses:
            return Likelihood.NONE
        variables = _variables(function)
        for node in nodes:
            for expression in self._applications(node, variables):
                uses.difference_update(ast.walk(expression))
        return Likelihood.SURE if uses else Likelihood.MAYBE

    def _applications(self, node: ast.AST, variables: frozenset[str]) -> list[ast.expr]:
        """Where this statement marks a function that it names, and not one that it was handed in `variables`."""
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return [each for each in node.decorator_list if self._marks(each, Likelihood.SURE)]
            case ast.Expr(call) | ast.Assign(value=call) | ast.Return(call) if isinstance(call, ast.Call) and call.args:
                # Any other call, such as `proved(abs)`, may only make a decorator.
                applies = isinstance(node, ast.Expr) or isinstance(call.func, ast.Call) or _is_ours(call.func)
                handed = any(isinstance(each, ast.Name) and each.id in variables for each in ast.walk(call.args[0]))
                return [call] if applies and not handed and self._marks(call, Likelihood.SURE) else []
        return []

    def _sites(self, parent: ast.AST, why: str, variables: frozenset[str], conditional: bool) -> Iterator[Site]:
        children = _children(parent)
        for node, following in zip(children, [*children[1:], None], strict=False):
            if isinstance(node, ast.Expr) and self._lacks_its_at(node.value, following, conditional):
                name = following.name if isinstance(following, Definition) else "mark"
                yield Site(name, _lines(node.value), _NO_AT)
            for use in self._applications(node, variables) if why else ():
                keywords = (each for each in ast.walk(use) if isinstance(each, ast.keyword))
                if not any(each.arg == "pending" and ast.unparse(each.value) != "None" for each in keywords):
                    named = node.name if isinstance(node, Definition) else dotted(getattr(use, "args", [use])[0])
                    name = named.rpartition(".")[2] or "mark"
                    yield Site(name, _lines(use), f"`{name}` is marked {why}")
            if isinstance(node, Function):
                if why or not self._runs_when_wanted(node):
                    inside = f"inside `{node.name}`, which no import calls. Mark it at the top level of a module."
                    applies = any(self._applications(each, frozenset()) for each in _statements(node))
                    handed = variables | _variables(node) if applies else variables
                    for site in self._sites(node, why or inside, handed, conditional=True):
                        yield site if site.within or site.why == _NO_AT else replace(site, within=_lines(node))
            elif is_main_guard(node):
                guarded = "under `if __name__ == '__main__'`, which pytest does not run. Mark it above that line."
                yield from self._sites(node, why or guarded, variables, conditional=True)
            else:
                yield from self._sites(node, why, variables, conditional or not isinstance(node, ast.ClassDef))

    def _lacks_its_at(self, value: ast.expr, following: ast.AST | None, conditional: bool) -> bool:
        callee = value.func if isinstance(value, ast.Call) else value
        if self._likelihood(callee) is not Likelihood.SURE:
            return False
        if isinstance(value, ast.Call) and value.args and not dotted(callee).endswith("lean_invariant"):
            return isinstance(following, Function) and not conditional
        return isinstance(following, Function) or _is_ours(callee)

    def _runs_when_wanted(self, function: Function) -> bool:
        """It is a wrapper, or its module calls it: any mark that it did not make is under a false condition."""
        if function.name not in self.names:
            return False
        if any("wraps" in ast.unparse(each) for node in ast.walk(function) for each in _decorators(node)):
            return True
        return any(isinstance(node, ast.Call) and dotted(node.func) == function.name for node in _on_import(self.tree))

    def _only_defines(self, node: ast.AST, guarded: bool) -> bool:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return True
            case ast.Pass() | ast.Expr(ast.Constant()):
                return True
            case ast.Expr(value):
                return self._marks(value, Likelihood.SURE)
            case ast.Assign(targets=[ast.Name()], value=value) | ast.AnnAssign(ast.Name(), value=ast.expr() as value):
                # Whoever wrote a guard meant what is outside it to be imported.
                return guarded or self._marks(value) or not _has_call(value)
            case ast.If(test, body, orelse):
                rest = orelse if is_main_guard(node) else [*body, *orelse]
                return not _has_call(test) and all(self._only_defines(each, guarded) for each in rest)
            case ast.Try(body, handlers, orelse, finalbody):
                rest = [*body, *(each for handler in handlers for each in handler.body), *orelse, *finalbody]
                return all(self._only_defines(each, guarded) for each in rest)
        return False


def _children(parent: ast.AST) -> list[ast.AST]:
    """The statements, handlers and cases directly inside a module or one of these, in order."""
    return [node for name in ("body", "handlers", "orelse", "finalbody", "cases") for node in getattr(parent, name, ())]


def _statements(parent: ast.AST) -> list[ast.AST]:
    found = _children(parent)
    for node in found:
        found += _children(node)
    return found


def _is_ours(node: ast.AST) -> bool:
    return dotted(node).rpartition(".")[2] in DECORATORS


def _assigned(*nodes: ast.AST) -> Iterator[str]:
    for node in nodes:
        yield from (each.id for each in ast.walk(node) if isinstance(each, ast.Name) and type(each.ctx) is ast.Store)


def _variables(function: Function) -> frozenset[str]:
    """Those that may hold something that the function, or one defined in it, was handed."""
    functions = (node for node in ast.walk(function) if isinstance(node, Function))
    parameters = [node.arg for each in functions for node in ast.walk(each.args) if isinstance(node, ast.arg)]
    return frozenset((*parameters, *_assigned(function)) if parameters else ())


def _decorators(node: ast.AST) -> list[ast.expr]:
    return node.decorator_list if isinstance(node, Definition) else []


def _on_import(tree: ast.Module) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = [tree]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, Function | ast.Lambda) and not is_main_guard(node):
            waiting += ast.iter_child_nodes(node)


def _has_call(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Call) for each in ast.walk(node))


def _lines(node: ast.expr | ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)
