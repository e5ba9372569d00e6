"""What an expression may stand for, from the text alone: a module that was never imported counts like any other."""

from __future__ import annotations

import ast
import contextlib
import functools
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pytest_code2lean.source.definitions import FunctionNode
from pytest_code2lean.source.state.project import Project
from pytest_code2lean.source.state.syntax import Def, Place, Source, Variable, defaults, last_name, parameters

#: Packages that are taken by name, as Python's own are. They compute from their arguments alone.
KNOWN_PACKAGES = ("annotated_types", "attr", "attrs", "more_itertools", "pytest_code2lean", "typing_extensions")
_MAX_DEPTH = 40
_DERIVED = re.compile(rb"\bclass\s[^\n(]*\(")


@dataclass(frozen=True)
class Instance:
    cls: Place


#: A module, class or function that has source; an instance; or the dotted name of something that has none.
Meaning = Place | Instance | str


def is_a(meaning: Meaning, kind: type | object) -> bool:
    return isinstance(meaning, Place) and isinstance(meaning.node, kind)  # type: ignore[arg-type]


class Names:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._meanings: dict[Place | Variable, list[Meaning]] = {}
        self._references: dict[Variable, list[Place]] = {}
        self._depth = 0
        self._with_starred = functools.cache(self._find_starred)
        self.computed_reads = functools.cache(lambda scope: list(self._computed_reads(scope)))

    def meanings(self, what: Place | Variable) -> list[Meaning]:
        """Empty if nothing is known."""
        if what not in self._meanings:
            if self._depth > _MAX_DEPTH:
                return []
            self._meanings[what] = []
            self._depth += 1
            try:
                found = self._of_expression(what) if isinstance(what, Place) else self._of_variable(what)
                self._meanings[what] = list(dict.fromkeys(found))
            finally:
                self._depth -= 1
        return self._meanings[what]

    def places(self, what: Place | Variable, kind: object) -> list[Place]:
        return [each for each in self.meanings(what) if isinstance(each, Place) and is_a(each, kind)]

    def _of_expression(self, place: Place) -> Iterator[Meaning]:
        match place.node:
            case ast.Name(name):
                yield from self.meanings(place.variable(name))
            case ast.Attribute(value, "__class__") | ast.Call(ast.Name("type"), [value]):
                yield from (each.cls for each in self.meanings(place.to(value)) if isinstance(each, Instance))
            case ast.Attribute(value, name) | ast.Call(ast.Name("getattr"), [value, ast.Constant(str(name)), *_]):
                for owner in self.meanings(place.to(value)):
                    yield from self.attribute(owner, name)
            case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key]) if (
                last_name(table) == "modules"
            ):
                yield from self._module_named(place.to(key))
            case ast.Call(function, [key, *_]) if last_name(function) in ("import_module", "__import__"):
                yield from self._module_named(place.to(key))
            case ast.Call(ast.Name("super")) if (method := place.function) and parameters(method.node):
                yield from self.meanings(Variable(method, parameters(method.node)[0].arg))
            case ast.Call(function):
                yield from map(Instance, self.places(place.to(function), ast.ClassDef))
                for callee in self.places(place.to(function), Def):
                    yield from self._annotated(callee, callee.node.returns)
                    yield from (each for result in results(callee) for each in self.meanings(result))
            case ast.IfExp(_, first, second) | ast.BoolOp(_, [first, *_, second]):
                yield from (*self.meanings(place.to(first)), *self.meanings(place.to(second)))
            case ast.Lambda():
                yield place

    def _module_named(self, key: Place) -> Iterable[Meaning]:
        match key.node:
            case ast.Name("__name__"):
                return [key.source.top]
            case ast.Constant(str(name)):
                return self._module(name.lstrip("."), key.source, len(name) - len(name.lstrip(".")))
        return []

    def _module(self, dotted: str, importer: Source, level: int = 0) -> list[Meaning]:
        known = not level and dotted.partition(".")[0] in KNOWN_PACKAGES
        found = [] if known else self.project.modules(dotted, importer, level)
        return [each.top for each in found] or ([] if level else [dotted])

    def dotted(self, path: list[str], importer: Source) -> list[Place]:
        """The module or class with this full name."""
        found = [each for each in self._module(".".join(path), importer) if isinstance(each, Place)]
        if found or not path[1:]:
            return found
        inner = (each for owner in self.dotted(path[:-1], importer) for each in self.attribute(owner, path[-1]))
        return [each for each in inner if isinstance(each, Place)]

    def attribute(self, owner: Meaning, name: str) -> Iterator[Meaning]:
        if isinstance(owner, str):
            # It may be a package that has no `__init__.py`.
            outside = owner.partition(".")[0] in (*sys.stdlib_module_names, *KNOWN_PACKAGES)
            inner = [] if outside else self.project.modules(f"{owner}.{name}", Source(self.project.root, b""))
            yield from (each.top for each in inner) if inner else [f"{owner}.{name}"]
            return
        for variable in self.members(owner, name):
            yield from self.meanings(variable)
        if isinstance(owner, Place) and isinstance(owner.node, ast.Module) and owner.source.path.stem == "__init__":
            yield from self._module(name, owner.source, 1)

    def members(self, owner: Meaning, name: str) -> list[Variable]:
        """The variables that `owner.name` may read."""
        scope = owner.cls if isinstance(owner, Instance) else owner
        if isinstance(scope, str) or isinstance(scope.node, FunctionNode):
            return []
        if isinstance(scope.node, ast.Module):
            return self.providers(Variable(scope, name))
        return [variable for cls in self.lineage(scope) if (variable := Variable(cls, name)).bindings]

    def providers(self, variable: Variable) -> list[Variable]:
        """Itself if anything binds it, and those that `import *` copies into it."""
        scopes, name = self._with_starred(variable.scope), variable.name
        return [Variable(each, name) for each in scopes if each.source.index.bindings.get((each.node, name))]

    def _find_starred(self, scope: Place) -> list[Place]:
        modules = [scope]
        for module in modules if isinstance(scope.node, ast.Module) else ():
            for star in Variable(module, "*").bindings:
                modules += [m for m in self.imported_from(star) if isinstance(m, Place) and m not in modules]
        return modules

    def imported_from(self, alias: Place) -> list[Meaning]:
        statement = alias.parent.node
        return self._module(statement.module or "", alias.source, statement.level)

    def lineage(self, cls: Place) -> list[Place]:
        """A class and those above it."""
        found = [cls]
        for each in found:
            for base in each.node.bases:
                plain = each.to(base.value if isinstance(base, ast.Subscript) else base)
                found += [above for above in self.places(plain, ast.ClassDef) if above not in found]
        return found

    def heirs(self, cls: Place) -> list[Place]:
        """The classes below this one."""
        found = [cls]
        for each in found:
            for source in self.project.mentioning(each.node.name):
                named = source.index.definitions.values() if _DERIVED.search(source.spelling) else ()
                classes = (Place(source, node) for nodes in named for node in nodes if getattr(node, "bases", ()))
                found += [below for below in classes if cls in self.lineage(below) and below not in found]
        return found[1:]

    def are_related(self, one: Place, other: Place) -> bool:
        if not (is_a(one, ast.ClassDef) and is_a(other, ast.ClassDef)):
            return one == other
        return one in self.lineage(other) or other in self.lineage(one)

    def _of_variable(self, variable: Variable) -> Iterator[Meaning]:
        providers = self.providers(variable)
        for binding in (binding for each in providers for binding in each.bindings):
            yield from self._bound(binding)
        if not providers:
            for star in Variable(variable.scope, "*").bindings:
                for module in (each for each in self.imported_from(star) if isinstance(each, str)):
                    if hasattr(sys.modules.get(module), variable.name):
                        yield f"{module}.{variable.name}"
            yield f"builtins.{variable.name}"

    def _bound(self, binding: Place) -> Iterator[Meaning]:
        match binding.node, binding.parent.node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef(), _:
                yield binding
            case ast.alias(name, asname), ast.Import():
                yield from self._module(name if asname else name.partition(".")[0], binding.source)
            case ast.alias(name), _:
                for module in self.imported_from(binding):
                    yield from self.attribute(module, name)
            case ast.arg(), _:
                yield from self._parameter(binding)
            case _, ast.Assign(_, value) | ast.NamedExpr(_, value):
                yield from self.meanings(binding.to(value))
            case _, ast.AnnAssign(_, annotation, value):
                yield from self._annotated(binding, annotation)
                yield from self.meanings(binding.to(value)) if value else ()
            case _, ast.For(_, ast.Tuple(items) | ast.List(items)):
                yield from (each for item in items for each in self.meanings(binding.to(item)))

    def _parameter(self, arg: Place) -> Iterable[Meaning]:
        function = arg.parent.parent
        if is_method(function) and parameters(function.node)[:1] == [arg.node]:
            of_class = function.is_decorated("classmethod") or function.node.name in ("__new__", "__init_subclass__")
            return [function.scope if of_class else Instance(function.scope)]
        annotated = [each for each in self._annotated(arg, arg.node.annotation) if self._is_own(each)]
        return annotated or [each for given in self.arguments(arg) for each in self.meanings(given)]

    def _is_own(self, meaning: Meaning) -> bool:
        place = meaning.cls if isinstance(meaning, Instance) else meaning
        return isinstance(place, Place) and place.source.path.is_relative_to(self.project.root)

    def _annotated(self, place: Place, annotation: ast.expr | None) -> Iterator[Meaning]:
        match annotation:
            case ast.Constant(str(text)):
                with contextlib.suppress(SyntaxError, ValueError):
                    yield from self._annotated(place, ast.parse(text, mode="eval").body)
            case ast.BinOp(left, _, right):
                yield from (*self._annotated(place, left), *self._annotated(place, right))
            case ast.Subscript(outer, inner) if last_name(outer) in ("type", "Type"):
                yield from (each.cls for each in self._annotated(place, inner) if isinstance(each, Instance))
            case ast.Subscript(outer, inner) if last_name(outer) in ("Optional", "Final"):
                yield from self._annotated(place, inner)
            case ast.Name() | ast.Attribute():
                first, *rest = ast.unparse(annotation).split(".")
                found = self.meanings(place.variable(first))
                for name in rest:
                    found = [each for owner in found for each in self.attribute(owner, name)]
                yield from (Instance(each) for each in found if isinstance(each, Place) and is_a(each, ast.ClassDef))

    def arguments(self, arg: Place) -> Iterator[Place]:
        """What the project's calls give for a parameter, and its default."""
        function, name = arg.parent.parent, arg.node.arg
        if default := defaults(function.node).get(name):
            yield arg.to(default)
        for reference in self.mentions(function):
            if call := reference.call:
                given = (*call.node.args, *call.node.keywords)
                yield from (
                    call.to(getattr(each, "value", each) if isinstance(each, ast.keyword | ast.Starred) else each)
                    for each in given
                    if arg.node in self.receivers(call, each, function)
                )
            elif reference.node in getattr(reference.parent.node, "decorator_list", ()):
                yield reference.parent

    def receivers(self, call: Place, given: ast.AST, function: Place) -> list[ast.arg]:
        """The parameters that may get one argument of a call."""
        args, every = function.node.args, parameters(function.node)
        if isinstance(given, ast.keyword):
            named = [each for each in every if given.arg in (each.arg, None)]
            return named or list(filter(None, [args.kwarg]))
        callee = call.node.func
        through_class = isinstance(callee, ast.Attribute) and self.places(call.to(callee.value), ast.ClassDef)
        bound = is_method(function) and (
            not through_class or function.is_decorated("classmethod") or last_name(callee) != function.node.name
        )
        positional, at = (args.posonlyargs + args.args)[bound:], call.node.args.index(given)
        if any(isinstance(each, ast.Starred) for each in call.node.args[: at + 1]):
            return [*positional, *filter(None, [args.vararg])]
        return positional[at : at + 1] or list(filter(None, [args.vararg]))

    def mentions(self, function: Place) -> list[Place]:
        """The expressions that name a function. Those of a constructor name its class."""
        if isinstance(function.node, ast.Lambda):
            targets = getattr(function.parent.node, "targets", ())
            named = (function.variable(each.id) for each in targets if isinstance(each, ast.Name))
            return [function, *(each for variable in named for each in self.references(variable))]
        if function.node.name == "__init__" and is_method(function):
            return self.mentions(function.scope)
        return self.references(function.variable(function.node.name))

    def references(self, variable: Variable) -> list[Place]:
        """Every expression of the project that may read a variable, under whatever name it was imported."""
        if variable not in self._references:
            self._references[variable] = found = variable.uses
            if isinstance(variable.scope.node, ast.Module | ast.ClassDef):
                for source in dict.fromkeys([variable.scope.source, *self.project.mentioning(variable.name)]):
                    found += self._references_in(source, variable)
        return self._references[variable]

    def _computed_reads(self, scope: Place) -> Iterator[Place]:
        """The expressions that may read any variable of a module."""
        if not isinstance(scope.node, ast.Module):
            return
        home = scope.source
        getters = set(self.project.mentioning("getattr"))
        for source in dict.fromkeys([home, *(each for each in self.project.mentioning(home.name) if each in getters)]):
            for node in (*source.index.loads.get("getattr", ()), *source.index.loads.get("globals", ())):
                call = Place(source, node).parent
                match call.node, source.index.parents[call.node]:
                    case ast.Call(_, [owner, key, *_]), _ if not isinstance(key, ast.Constant):
                        yield from [call] if scope in self.meanings(call.to(owner)) else []
                    case ast.Call(_, []), ast.Subscript(_, key, ast.Load()) as item if source is home:
                        yield from [] if isinstance(key, ast.Constant) else [call.to(item)]

    def _references_in(self, source: Source, variable: Variable) -> Iterator[Place]:
        scope, name, index = variable.scope, variable.name, source.index
        is_global = isinstance(scope.node, ast.Module)
        reads = [(Place(source, node), node.value) for node in index.attributes.get(name, ())]
        for getter in index.loads.get("getattr", ()):
            match index.parents[getter]:
                case ast.Call(_, [value, ast.Constant(key), *_]) as call if key == name:
                    reads.append((Place(source, call), value))
        for table in (*index.loads.get("globals", ()), *index.loads.get("vars", ())):
            item = Place(source, index.parents[table]).parent
            match item.node:
                case ast.Subscript(ast.Call(_, [value]), ast.Constant(key)) if key == name:
                    reads.append((item, value))
                case ast.Subscript(ast.Call(), ast.Constant(key)) if key == name and source.top == scope:
                    yield item
        for read, value in reads:
            owners = [each for each in self.meanings(read.to(value)) if not isinstance(each, str)]
            if is_global:
                reaches = any(variable in self.members(each, name) for each in owners)
            elif owners:
                classes = (each.cls if isinstance(each, Instance) else each for each in owners)
                reaches = any(self.are_related(each, scope) for each in classes)
            else:
                reaches = source is scope.source or source in self.project.mentioning(scope.node.name)
            if reaches:
                yield read
        if is_global and source is not scope.source:
            for alias in (Place(source, node) for node in index.imports.get(name, ())):
                if is_a(alias.parent, ast.ImportFrom) and any(
                    variable in self.members(module, name) for module in self.imported_from(alias)
                ):
                    yield from self.references(alias.variable(alias.node.asname or name))
            is_starred = (index.tree, "*") in index.bindings and scope in self._with_starred(source.top)
            if is_starred and variable.bindings:
                yield from Variable(source.top, name).uses


def is_method(function: Place) -> bool:
    return is_a(function, Def) and is_a(function.scope, ast.ClassDef) and not function.is_decorated("staticmethod")


def results(function: Place) -> list[Place]:
    if isinstance(function.node, ast.Lambda):
        return [function.to(function.node.body)]
    returns = (each for each in function.walk() if isinstance(each.node, ast.Return) and each.node.value)
    return [each.to(each.node.value) for each in returns if each.function == function]
