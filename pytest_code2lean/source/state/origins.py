"""Tracing a value back through the code that made it, to see whether anything from outside the program went in."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pytest_code2lean.source.definitions import FunctionNode
from pytest_code2lean.source.state import outside
from pytest_code2lean.source.state.mutation import CHANGING_METHODS
from pytest_code2lean.source.state.names import Names, is_a, results
from pytest_code2lean.source.state.ordering import shows_order
from pytest_code2lean.source.state.rebinding import Rebinding
from pytest_code2lean.source.state.syntax import Def, Place, Variable, in_main_block, last_name
from pytest_code2lean.source.state.timing import runs_at_import

SET_ORDER = "the order of a set, which differs from run to run"
_DEFINITIONS = Def | ast.ClassDef | ast.alias


@dataclass(frozen=True)
class Origin:
    place: Place
    source: str


class Trace:
    """Everything that an expression mentions is taken to go into its value, and so is all of a function's body."""

    def __init__(self, names: Names, rebinding: Rebinding) -> None:
        self._names, self._rebinding = names, rebinding
        self._pending: list[Callable[[], None]] = []
        self._seen: set[object] = set()
        self._found: list[Origin] = []
        #: Functions that are read whole; and classes, of which the methods that something names are read.
        self._functions: set[Place] = set()
        self._classes: list[Place] = []
        self._attributes: set[str] = set()
        #: The library's names that went in.
        self.library: set[str] = set()
        #: Those that may.
        self.trusted: set[str] = set()
        #: Sets whose order cannot be seen in the value, as it is used.
        self.unordered: set[Place] = set()

    def run(self) -> Origin | None:
        while self._pending and not self._found:
            self._pending.pop()()
        return self._found[0] if self._found else None

    def _later(self, step: Callable[..., None], *args: object) -> None:
        if (step.__name__, *args) not in self._seen:
            self._seen.add((step.__name__, *args))
            self._pending.append(lambda: step(*args))

    def code(self, place: Place) -> None:
        self._later(self._code, place)

    def variable(self, variable: Variable, *, whole: bool = True) -> None:
        """Without `whole`, a function or class that it names is only chosen, and not run."""
        self._later(self._variable, variable, whole)

    def effect(self, place: Place) -> None:
        """A statement that helps to make the value, with whatever decides that it runs."""
        self._later(self._effect, place.statement)

    def annotation(self, place: Place, node: ast.AST) -> None:
        """Of a type, only the bounds and the choices are values. `node` is evaluated at `place`."""
        self._later(self._annotation, place, node)

    def imported(self, variable: Variable) -> None:
        """The value may be the library's own, as after `from sys import argv`."""
        for meaning in self._names.meanings(variable):
            if isinstance(meaning, str) and variable.name != "__debug__":
                for place in variable.bindings[:1] or Variable(variable.scope, "*").bindings[:1]:
                    self._library(place, meaning)

    def fields(self, cls: Place) -> None:
        for each in self._names.lineage(cls):
            for line in (line for line in each.node.body if isinstance(line, ast.AnnAssign)):
                self.annotation(each.to(line), line.annotation)

    def _code(self, root: Place) -> None:
        pending = [root]
        while pending:
            place = pending.pop()
            node = place.node
            if isinstance(node, FunctionNode):
                self._functions.add(place)
            if place not in self.unordered and shows_order(self._names, place):
                self._found.append(Origin(place, SET_ORDER))
            if isinstance(node, ast.Name | ast.Attribute) and self._read(place):
                continue
            if isinstance(node, ast.Call) and last_name(node) == "getattr" and node.args:
                for owner in self._names.meanings(place.to(node.args[0])):
                    self._library(place, owner) if isinstance(owner, str) else self._everything(owner, node.args[1:2])
            skipped = (getattr(node, "annotation", None), getattr(node, "returns", None))
            children = ast.iter_child_nodes(node)
            pending += [place.to(n) for n in children if n not in skipped and not isinstance(n, ast.expr_context)]

    def _everything(self, owner: object, key: list[ast.expr]) -> None:
        if isinstance(owner, Place):
            named = [each.value for each in key if isinstance(each, ast.Constant)]
            for scope, name in list(owner.source.index.bindings):
                if scope is owner.node and (name in named or not named):
                    self.variable(Variable(owner, name))

    def _read(self, place: Place) -> bool:
        """Whether that is all there is to read of it."""
        node, names = place.node, self._names
        if not isinstance(node.ctx, ast.Load):
            return False
        if isinstance(node, ast.Name):
            owners, variables = [], [place.variable(node.id)]
        else:
            self._mention(node.attr)
            owners = names.meanings(place.to(node.value))
            variables = [each for owner in owners for each in names.members(owner, node.attr)]
        for meaning in names.meanings(place):
            if isinstance(meaning, str):
                self._library(place, meaning)
            elif isinstance(meaning, Place) and place.call and self._is_foreign(meaning):
                self._found.append(Origin(place, outside.package(self._package(meaning))))
        for variable in variables:
            self.variable(variable)
        for owner in (each for each in owners if isinstance(each, Place)):
            self._later(self._written, owner, node.attr)
        is_static = bool(owners) and all(isinstance(each, str) or is_a(each, ast.Module) for each in owners)
        clocks = outside.CLOCK_METHODS if place.call else outside.CLOCK_METHODS[:3]
        if not is_static and isinstance(node, ast.Attribute) and node.attr in clocks and not owners:
            self._found.append(Origin(place, "the clock"))
        return is_static or bool(variables and not place.call and all(is_a(each, ast.ClassDef) for each in owners))

    def _is_foreign(self, definition: Place) -> bool:
        path, project = definition.source.path, self._names.project
        installed = "site-packages" in path.parts and "site-packages" not in project.root.parts
        return (installed or not path.is_relative_to(project.root)) and self._package(definition) != "pydantic"

    def _package(self, definition: Place) -> str:
        folders = (each for each in definition.source.path.parents if (each / "__init__.py").is_file())
        return [definition.source.name, *(each.name for each in folders)][-1]

    def _library(self, place: Place, dotted: str) -> None:
        self.library.add(dotted)
        seeded = dotted == "random.Random" and place.call and place.call.node.args
        if not seeded and dotted not in self.trusted and (source := outside.source_of(dotted)):
            self._found.append(Origin(place, source))

    def _mention(self, attribute: str) -> None:
        if attribute not in self._attributes:
            self._attributes.add(attribute)
            for cls in self._classes:
                self.variable(Variable(cls, attribute))

    def _class(self, cls: Place) -> None:
        self._classes.append(cls)
        for part in (*cls.node.bases, *cls.node.keywords):
            self.code(cls.to(part))
            for base in self._names.places(cls.to(part), ast.ClassDef):
                if self._is_foreign(base):
                    self._found.append(Origin(cls.to(part), outside.package(self._package(base))))
        for line in cls.node.body:
            if not isinstance(line, Def) or line.name in self._attributes or line.name.startswith("__"):
                self.code(cls.to(line))

    def _variable(self, wanted: Variable, whole: bool) -> None:
        if wanted.scope in self._functions:
            for binding in (each for each in wanted.bindings if is_a(each, ast.alias)):
                self._binding(binding, whole)
            return
        providers = self._names.providers(wanted)
        bindings = [each for variable in providers for each in variable.bindings if not in_main_block(each)]
        for binding in bindings:
            # A lone definition is there or not, and is the same wherever it is.
            if len(bindings) > 1 or not is_a(binding, _DEFINITIONS):
                self._controls(binding)
            self._binding(binding, whole)
            if binding.function and is_a(wanted.scope, ast.Module):
                self.effect(binding)
        is_data = whole and not all(is_a(each, _DEFINITIONS) for each in bindings)
        if is_data and is_a(wanted.scope, ast.ClassDef):
            self._later(self._shaped, wanted.scope)
        for star in Variable(wanted.scope, "*").bindings:
            self._star(star, wanted, is_data)
        for variable in providers:
            if variable != wanted:
                self._later(self._copied, variable)
            if whole or not all(is_a(each, _DEFINITIONS) for each in bindings):
                self._later(self._filled, variable)
        if is_a(wanted.scope, ast.Module | ast.ClassDef) and not all(is_a(each, _DEFINITIONS) for each in bindings):
            self._later(self._written, wanted.scope, wanted.name)

    def _star(self, star: Place, wanted: Variable, is_data: bool) -> None:
        modules = self._names.imported_from(star)
        # A module that is absent here, such as one of local settings, may give any name where it is present.
        is_absent = all(isinstance(each, str) and outside.source_of(each) for each in modules)
        if (is_data and is_absent) or any(self._names.members(each, wanted.name) for each in modules):
            self._controls(star)

    def _shaped(self, cls: Place) -> None:
        """The code that is given a class as it is made, and may set its attributes."""
        for each in self._names.lineage(cls):
            if not self._is_foreign(each):
                self.variable(Variable(each, "__init_subclass__"))
            for part in (*each.node.decorator_list, *(keyword.value for keyword in each.node.keywords)):
                maker = each.to(part.func if isinstance(part, ast.Call) else part)
                if any(not self._is_foreign(found) for found in self._names.places(maker, Def | ast.ClassDef)):
                    self.code(each.to(part))

    def _decorated(self, definition: Place) -> None:
        """Whatever decides which function a decorator of the project's gives."""
        for node in definition.node.decorator_list:
            decorator = definition.to(node.func if isinstance(node, ast.Call) else node)
            own = [each for each in self._names.places(decorator, Def | ast.Lambda) if not self._is_foreign(each)]
            if isinstance(decorator.node, ast.IfExp):
                self.code(decorator.to(decorator.node.test))
            elif isinstance(decorator.node, ast.Name) and len(self._names.meanings(decorator)) == len(own) > 1:
                self.variable(decorator.variable(decorator.node.id), whole=False)
            # One that takes options returns the decorator proper.
            inner = [f for each in own for result in results(each) for f in self._names.places(result, Def)]
            for function in own + (inner if isinstance(node, ast.Call) else []):
                given = results(function)
                for result in given:
                    if isinstance(result.node, ast.IfExp):
                        self.code(result.to(result.node.test))
                    if len({ast.dump(each.node) for each in given}) > 1:
                        self._controls(result)

    def _binding(self, binding: Place, whole: bool) -> None:
        match binding.node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.code(binding) if whole else self._decorated(binding)
            case ast.ClassDef():
                self._later(self._class, binding) if whole else None
            case ast.alias(name):
                for module in self._names.imported_from(binding) if is_a(binding.parent, ast.ImportFrom) else ():
                    for variable in self._names.members(module, name):
                        self.variable(variable, whole=whole)
                        self._later(self._copied, variable)
            case ast.arg():
                for given in self._names.arguments(binding):
                    if not is_a(given, _DEFINITIONS):
                        self.code(given)
            case _:
                holder = next(e for e in binding.ancestors if is_a(e, ast.stmt | ast.comprehension | ast.NamedExpr))
                for part in _paired(holder.node, binding.node) or _heads(holder.node):
                    self.code(binding.to(part))

    def _copied(self, variable: Variable) -> None:
        """What an import copies depends on when it happens, if the original changes."""
        for binding in variable.bindings:
            if binding.function and not runs_at_import(self._names, binding):
                self._found.append(Origin(binding, "a variable that changes"))
        self._later(self._written, variable.scope, variable.name)

    def _written(self, owner: Place, name: str) -> None:
        is_data = not any(is_a(each, _DEFINITIONS) for each in Variable(owner, name).bindings)
        for place in self._rebinding.writes(owner, name, is_data=is_data):
            if place.source is owner.source and runs_at_import(self._names, place):
                self.effect(place)
            else:
                self._found.append(Origin(place, "a variable that changes"))

    def _filled(self, variable: Variable) -> None:
        """The statements that may put something into its object, under any name."""
        for use in (each for each in variable.uses if not in_main_block(each)):
            chain, statement = use, use.statement.node
            while is_a(chain.parent, ast.Attribute | ast.Subscript) and chain.parent.node.value is chain.node:
                chain = chain.parent
            is_method = chain != use and chain.call
            is_stored = chain != use and not isinstance(chain.node.ctx, ast.Load)
            if is_stored or (is_method and last_name(chain.node) in CHANGING_METHODS):
                self.effect(use)
            elif use.function != variable.scope and not runs_at_import(self._names, use):
                continue
            elif isinstance(statement, ast.Expr) and (statement.value is chain.parent.node):
                if is_method or self._may_fill(chain):
                    self.effect(use)
            elif is_a(chain.parent, ast.Assign | ast.For):
                for target in getattr(statement, "targets", None) or [statement.target]:
                    if isinstance(target, ast.Name):
                        self._later(self._filled, use.variable(target.id))

    def _may_fill(self, argument: Place) -> bool:
        call = argument.parent
        if not is_a(call, ast.Call) or argument.call:
            return False
        callee = call.to(call.node.func)
        return last_name(callee.node) == "shuffle" or any(
            not self._is_foreign(each) for each in self._names.places(callee, Def)
        )

    def _effect(self, statement: Place) -> None:
        for part in _heads(statement.node):
            self.code(statement.to(part))
        self._controls(statement)
        if function := statement.function:
            self._later(self._calls, function)

    def _calls(self, function: Place) -> None:
        """Those that its module makes at import, directly or through other functions."""
        for mention in self._names.mentions(function):
            if mention.source is function.source and not in_main_block(mention):
                self._later(self._calls, mention.function) if mention.function else self.effect(mention)

    def _controls(self, place: Place) -> None:
        for outer in place.ancestors:
            node = outer.node
            if isinstance(node, FunctionNode):
                for early in (each for each in outer.walk() if is_a(each, ast.Return)):
                    self._later(self._controls, early) if early.node.lineno < place.node.lineno else None
                return
            if isinstance(node, ast.If | ast.While | ast.For | ast.Match | ast.match_case):
                for part in _heads(node):
                    self.code(outer.to(part))
            if isinstance(node, ast.While | ast.For):
                for jump in (each for each in outer.walk() if is_a(each, ast.Break | ast.Continue)):
                    self._later(self._controls, jump)
            if (isinstance(node, ast.Try) and node.handlers) or (
                isinstance(node, ast.With) and any(last_name(each.context_expr) == "suppress" for each in node.items)
            ):
                for line in node.body:
                    self._later(self._attempted, outer.to(line))

    def _attempted(self, line: Place) -> None:
        if not is_a(line, ast.Import | ast.ImportFrom):
            self.code(line) if not is_a(line, _DEFINITIONS) else None
            return
        node, project = line.node, self._names.project
        for module in [node.module or ""] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]:
            level = getattr(node, "level", 0)
            is_own = any(each in project.members for each in project.modules(module, line.source, level))
            if not is_own and (level or outside.source_of(module)):
                self._found.append(Origin(line, "which modules are installed"))

    def _annotation(self, place: Place, node: ast.AST) -> None:
        match node:
            case ast.Constant(str(text)):
                with contextlib.suppress(SyntaxError, ValueError):
                    self.annotation(place, place.source.index.graft(ast.parse(text, mode="eval").body, place.node))
            case ast.Subscript(outer, inner) if last_name(outer) == "Literal":
                self.code(place.to(inner))
            case ast.Call():
                self.code(place.to(node))
            case ast.Dict(_, values):
                for value in values:
                    self.annotation(place, value)
            case ast.Name(name):
                for variable in self._names.providers(place.to(node).variable(name)):
                    self._later(self._alias, variable)
            case ast.Attribute(value, name):
                for owner in self._names.meanings(place.to(value)):
                    for variable in self._names.members(owner, name):
                        self._later(self._alias, variable)
            case ast.expr():
                for child in ast.iter_child_nodes(node):
                    self.annotation(place, child)

    def _alias(self, variable: Variable) -> None:
        for binding in variable.bindings:
            if is_a(binding, ast.ClassDef) and not self._is_foreign(binding):
                self.fields(binding)
            elif is_a(binding.parent, ast.ImportFrom):
                for module in self._names.imported_from(binding):
                    for each in self._names.members(module, binding.node.name):
                        self._later(self._alias, each)
            elif is_a(binding, ast.Name) and (value := getattr(binding.parent.node, "value", None)):
                self._controls(binding)
                self.annotation(binding, value)
                if isinstance(value, ast.IfExp):
                    self.code(binding.to(value.test))


def _paired(statement: ast.AST, target: ast.AST) -> list[ast.AST]:
    """In `a, b = x, y`, the one value that a target gets."""
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            if not any(isinstance(each, ast.Starred) for each in (*targets, *values)):
                return [value for each, value in zip(targets, values, strict=True) if each is target]
    return []


def _heads(node: ast.AST) -> Iterator[ast.AST]:
    """What a statement evaluates itself, apart from the statements inside it and its annotation."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr | ast.withitem) and child is not getattr(node, "annotation", None):
            yield child
