"""The questions that lowering asks about the values that it reads, and the answers as people see them."""

from __future__ import annotations

import ast
import dataclasses
import enum
import functools
import sys
import threading
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.contract_wrappers import as_written
from pytest_code2lean.source.definitions import FunctionNode, unwrap
from pytest_code2lean.source.state import outside
from pytest_code2lean.source.state.holders import Holders, Route, class_place, containers_in, function_place
from pytest_code2lean.source.state.mutation import Search, is_private, results_of
from pytest_code2lean.source.state.names import Instance, Names
from pytest_code2lean.source.state.ordering import keys_of
from pytest_code2lean.source.state.origins import SET_ORDER, Origin, Trace
from pytest_code2lean.source.state.project import CONSULTED, Project, is_standard, namespace_of, real_path, root_of
from pytest_code2lean.source.state.rebinding import Rebinding
from pytest_code2lean.source.state.syntax import Place, Source, Variable, defaults, last_name, parameters
from pytest_code2lean.source.state.timing import runs_at_import

P = ParamSpec("P")
_MAKERS = ("__init__", "__post_init__", "__new__", "__setstate__")
_AS_ARGUMENT = "pass it as an argument"
#: Functions are read in several threads, and an answer that is under way is not fit to be seen.
ONE_AT_A_TIME = threading.RLock()


@dataclasses.dataclass(frozen=True)
class Verdict:
    """`why` goes on from the name, as in "`X` is state that …". It is empty for a constant."""

    why: str = ""
    advice: str = ""
    premises: tuple[str, ...] = ()

    def enforce(self, subject: str) -> tuple[str, ...]:
        if self.why:
            raise Refusal(f"{subject} {self.why}", self.advice)
        return self.premises


def _remembered(ask: Callable[Concatenate[Judge, P], Verdict]) -> Callable[Concatenate[Judge, P], Verdict]:
    @functools.wraps(ask)
    def asked(judge: Judge, /, *args: P.args, **keywords: P.kwargs) -> Verdict:
        key = (ask, *(each if type(each) is str else id(each) for each in args), *keywords.items())
        with ONE_AT_A_TIME:
            if key not in judge.answers:
                judge.answers[key] = ask(judge, *args, **keywords), args
            return judge.answers[key][0]

    return asked


class Judge:
    """For one project, as its files were when it was first asked."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._names = Names(self.project)
        self._rebinding = Rebinding(self._names)
        self._holders = Holders(self.project)
        self._changed_fields: dict[tuple[type, str], bool] = {}
        #: With the arguments, so that no other object gets the `id` of one.
        self.answers: dict[object, tuple[Verdict, object]] = {}

    def source(self, namespace: Mapping[str, Any], file: str | None = None) -> Source | None:
        """None for a module that is not written in Python, and for one of Python's own that is not the project."""
        file = namespace.get("__file__") or file
        if not isinstance(file, str) or not file.endswith(".py"):
            return None
        if is_standard(real_path(file)) and real_path(file) != self.project.root:
            return None
        source = self.project.source(real_path(file))
        self.project.attach(source, namespace)
        return source

    def _function(self, function: types.FunctionType) -> Place | None:
        code = function.__code__
        source = self.source(function.__globals__, code.co_filename)
        return function_place(source, code) if source else None

    def place_of(self, cls: type) -> Place | None:
        with ONE_AT_A_TIME:
            source = self.source(*_home(cls))
            return class_place(source, as_written(cls)) if source else None

    def heirs(self, cls: Place) -> list[list[Place]]:
        """The lineage of each class below this one, in any file of the project."""
        with ONE_AT_A_TIME:
            return [self._names.lineage(each) for each in self._names.heirs(cls)]

    def is_instance(self, value: Place, classes: Iterable[Place]) -> bool | None:
        """Whether an expression gives an instance of one of these classes, or a relative. None if it cannot be told."""
        with ONE_AT_A_TIME:
            found = [each.cls if isinstance(each, Instance) else each for each in self._names.meanings(value)]
            own = [each for each in found if isinstance(each, Place)]
            return any(self._names.are_related(one, other) for other in classes for one in own) if found else None

    def changes_field(self, cls: type, name: str, routes: Iterable[Route]) -> bool:
        """Whether the project may change a container that the field holds, by one of these routes."""
        with ONE_AT_A_TIME:
            if (key := (cls, name)) not in self._changed_fields:
                place = self.place_of(cls)
                starts = [(Variable(place, name), route) for route in routes] if place else []
                self._changed_fields[key] = Search(self._names, []).change(starts) is not None
            return self._changed_fields[key]

    @_remembered
    def of_global(self, namespace: Mapping[str, Any], file: str, name: str, value: object) -> Verdict:
        source = self.source(namespace, file)
        if source:
            return self._judge(Variable(source.top, name), value)
        module = str(namespace.get("__name__"))
        for place in self._rebinding.writes(module, name, is_data=_is_data(value)):
            return self._state(place)
        dotted = f"{module}.{name}"
        if _is_data(value) and module.partition(".")[0] in sys.stdlib_module_names and name != "__debug__":
            if origin := outside.source_of(dotted):
                return Verdict(f"comes from {origin}", _AS_ARGUMENT)
            if (own := judge_for(namespace)) is not self and own.source(namespace):
                return own.of_global(namespace, file, name, value)
        return Verdict(premises=_premises([dotted]))

    @_remembered
    def of_lookups(self, namespace: Mapping[str, Any], file: str, name: str, value: object) -> Verdict:
        """As `of_global`, for a dict whose order is never looked at."""
        if not (source := self.source(namespace, file)):
            return self.of_global(namespace, file, name, value)
        variable = Variable(source.top, name)
        return self._judge(variable, value, keys_of(self._names, variable))

    @_remembered
    def of_member(self, cls: type, name: str, value: object, *, on_instance: bool = False) -> Verdict:
        places = [place for each in cls.__mro__ if (place := self.place_of(each))]
        for place in places[:1]:
            for write in self._rebinding.writes(place, name, is_data=_is_data(value), on_instance=on_instance):
                if not self._is_early(write, [each.source for each in places]):
                    return self._state(write)
        if isinstance(value, enum.Enum) and type(value) is cls:
            return self.of_class(cls)
        holder = next((each for each in cls.__mro__ if name in vars(each)), cls)
        place = self.place_of(holder)
        return self._judge(Variable(place, name), value) if place else Verdict()

    @_remembered
    def of_captured(self, function: types.FunctionType, name: str, value: object) -> Verdict:
        place = self._function(function)
        return self._judge(place.variable(name), value) if place else Verdict()

    @_remembered
    def of_default(self, function: types.FunctionType, name: str, value: object) -> Verdict:
        place = self._function(function)
        if not place or name not in defaults(place.node):
            return Verdict()
        trace = self._trace()
        trace.code(place.to(defaults(place.node)[name]))
        return self._finish(trace, Variable(place, name), value)

    @_remembered
    def of_field(self, cls: type, name: str, default: object) -> Verdict:
        """Its default, which the constructor keeps apart from the class's attribute."""
        trace = self._trace()
        for place in filter(None, map(self.place_of, cls.__mro__)):
            if (variable := Variable(place, name)).bindings:
                trace.variable(variable)
                return self._finish(trace, variable, default)
        return Verdict()

    @_remembered
    def of_class(self, cls: type) -> Verdict:
        """The members of an enum, and their values."""
        trace = self._trace()
        if place := self.place_of(cls):
            for line in place.node.body:
                if not isinstance(line, FunctionNode):
                    trace.code(place.to(line))
        elif source := self.source(namespace_of(sys.modules.get(cls.__module__))):
            trace.variable(Variable(source.top, cls.__name__))
        return self._traced(trace)

    @_remembered
    def of_annotations(self, function: types.FunctionType) -> Verdict:
        trace = self._trace()
        if (place := self._function(function)) and not isinstance(place.node, ast.Lambda):
            for annotation in (*(arg.annotation for arg in parameters(place.node)), place.node.returns):
                if annotation:
                    trace.annotation(place, annotation)
            if isinstance(place.scope.node, ast.ClassDef):
                trace.fields(place.scope)
        return self._traced(trace)

    def of_stated_types(self, namespace: Mapping[str, Any], file: str, line: int) -> Verdict:
        """The annotations in `types=`, of the mark that is written at this line."""
        with ONE_AT_A_TIME:
            trace, source = self._trace(), self.source(namespace, file)
            for place in [Place(source, each) for each in source.index.keywords.get("types", ())] if source else ():
                if place.parent.node.lineno <= line <= place.parent.node.end_lineno:
                    trace.annotation(place, place.node.value)
            return self._traced(trace)

    def of_cache_keys(self, function: types.FunctionType, name: str) -> Verdict:
        """A call with `1.0` or `True` leaves its result in the cache, for a later call with `1`."""
        with ONE_AT_A_TIME:
            place = self._function(function)
            for arg in [place.to(each) for each in parameters(place.node) if each.arg == name] if place else ():
                for given in self._names.arguments(arg):
                    if _may_not_be_int(given):
                        return Verdict(f"may be given a float or a bool at {self._where(given)}")
            return Verdict()

    def of_cached_result(self, function: types.FunctionType, routes: Iterable[Route]) -> Verdict:
        """Every caller gets the same object, with these routes to the parts that can change."""
        with ONE_AT_A_TIME:
            place = self._function(function)
            # Without a decorator, the cache was put on under some other name.
            if not (place and is_private(place) and getattr(place.node, "decorator_list", None)):
                return Verdict("any caller can change")
            starts = [(at, route) for at, _ in results_of(self._names, place) for route in routes]
            change = Search(self._names, [], escapes=True).change(starts)
            return Verdict(f"{self._where(change)} may change or hand out") if change else Verdict()

    def _trace(self) -> Trace:
        return Trace(self._names, self._rebinding)

    def _is_early(self, place: Place, homes: Iterable[Source]) -> bool:
        return place.source in homes and runs_at_import(self._names, place)

    def _judge(self, variable: Variable, value: object, unordered: Iterable[Place] = ()) -> Verdict:
        scope, trace = variable.scope, self._trace()
        trace.unordered.update(unordered)
        if isinstance(scope.node, FunctionNode):
            changes = [
                each for each in variable.bindings if each.function != scope and not isinstance(each.node, ast.arg)
            ]
        else:
            writes = self._rebinding.writes(scope, variable.name, is_data=_is_data(value))
            rebound = variable.bindings if isinstance(scope.node, ast.Module) else []
            # A script's own variable, under `if __name__ == "__main__"`, takes the constant's place too.
            changes = [each for each in (*rebound, *writes) if not self._is_early(each, [scope.source])]
        if changes := changes or list(self._thawed(value)):
            return self._state(changes[0])
        if not _is_data(value) and _is_standard(value):
            trace.trusted.add("sys.version_info")  # It picks Python's own function, where Python has one.
        trace.variable(variable, whole=_is_data(value))
        if _is_data(value):
            trace.imported(variable)
        return self._finish(trace, variable, value)

    def _thawed(self, value: Any) -> Iterator[Place]:
        """`object.__setattr__` sets a field of a frozen dataclass, and not only while it is made."""
        if dataclasses.is_dataclass(type(value)) and (cls := self.place_of(type(value))):
            for field in dataclasses.fields(value):
                for write in self._rebinding.writes(cls, field.name, is_data=True, on_instance=True):
                    maker = getattr(write.function and write.function.node, "name", "")
                    if last_name(write.node) == "__setattr__" and maker not in _MAKERS:
                        yield write

    def _finish(self, trace: Trace, variable: Variable, value: object) -> Verdict:
        if containers := containers_in(value) if _is_data(value) else []:
            starts = self._holders.of(containers) or {(variable, ()): None}
            search = Search(self._names, self._makers(variable, starts))
            if change := search.change(starts):
                return self._state(change, ", or make it a tuple or frozenset if it never changes")
            for place in search.early:
                trace.effect(place)
        return self._traced(trace)

    def _makers(self, variable: Variable, holders: Iterable[tuple[Variable, Route]]) -> list[Source]:
        """The modules whose import is sure to be over before the value is read: its reader's, and where it was made."""
        made = [each for each, _ in holders if self._is_made(each)]
        return [variable.scope.source, *(each.scope.source for each in made[: len(made) == 1])]

    def _is_made(self, variable: Variable) -> bool:
        values = (getattr(each.parent.node, "value", None) for each in variable.bindings)
        return any(each and not isinstance(each, ast.Name | ast.Attribute | ast.Subscript) for each in values)

    def _traced(self, trace: Trace) -> Verdict:
        origin: Origin | None = trace.run()
        if origin is None:
            return Verdict(premises=_premises(trace.library))
        shown = ast.unparse(origin.place.node).partition("\n")[0][:60]
        advice = "go through `sorted(…)` there" if origin.source == SET_ORDER else _AS_ARGUMENT
        return Verdict(f"depends on {origin.source} (`{shown}`, at {self._where(origin.place)})", advice)

    def _state(self, place: Place, more: str = "") -> Verdict:
        return Verdict(f"is state that {self._where(place)} changes, or may change", _AS_ARGUMENT + more)

    def _where(self, place: Place) -> str:
        path, root = place.source.path, self.project.root
        shown = path.relative_to(root).as_posix() if root in path.parents else path.name
        return f"line {place.node.lineno} of {shown}"


def _may_not_be_int(value: Place, seen: tuple[Place, ...] = ()) -> bool:
    match value.node:
        case ast.Constant(float() | bool()) | ast.Compare() | ast.UnaryOp(ast.Not()) | ast.BinOp(_, ast.Div()):
            return True
        case ast.Call(ast.Name("float" | "bool" | "Decimal" | "Fraction")):
            return True
        case ast.arg(_, ast.expr() as annotation):
            return last_name(annotation) in ("float", "bool", "Decimal", "Fraction")
        case ast.Name(name) if value not in seen:
            bound = value.variable(name).bindings
            parts = [b.to(b.parent.node.value) if isinstance(b.parent.node, ast.Assign) else b for b in bound]
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            parts = [value.to(left), value.to(right)]
        case _:
            parts = []
    return any(_may_not_be_int(part, (*seen, value)) for part in parts)


def _is_data(value: object) -> bool:
    kinds = (types.ModuleType, staticmethod, classmethod, property, functools.cached_property)
    return not callable(value) and not issubclass(type(value), kinds)


def _is_standard(value: object) -> bool:
    is_named = issubclass(type(value), type | types.FunctionType | types.BuiltinFunctionType)
    return is_named and str(value.__module__).partition(".")[0] in sys.stdlib_module_names


def _premises(library: Iterable[str]) -> tuple[str, ...]:
    return (f"sys.maxsize == {sys.maxsize}",) if "sys.maxsize" in library else ()


def _home(cls: type) -> tuple[Mapping[str, Any], str]:
    """The globals and the file of the module that made a class."""
    cls = as_written(cls)
    if (namespace := namespace_of(sys.modules.get(cls.__module__))) or cls.__module__ == "builtins":
        return namespace, ""
    methods = (each for each in map(unwrap, vars(cls).values()) if type(each) is types.FunctionType)
    files = ((each.__globals__, each.__code__.co_filename) for each in methods)
    return next((home for home in files if home[1].endswith(".py") and not is_standard(real_path(home[1]))), ({}, ""))


_JUDGES: dict[Path, Judge] = {}
#: The roots of the modules that have been asked about, by the `id` of their globals, which are kept to hold it.
_ROOTS: dict[tuple[int, str], tuple[Path, object]] = {}


def judge_for(namespace: Mapping[str, Any], file: str = "") -> Judge:
    """That of the project which a module is in. A file that is new, or was imported anew, means that files changed."""
    file = str(namespace.get("__file__") or file or "<none>")
    with ONE_AT_A_TIME:
        if (known := _ROOTS.get((id(namespace), file))) is None:
            path = real_path(file)
            root = root_of(path, str(namespace.get("__name__")), Path.cwd())
            if root not in _JUDGES or (path != root and not _JUDGES[root].project.has(path, namespace)):
                _JUDGES[root] = Judge(Project(root))
            project = judge_at(root).project
            project.attach(project.source(path), namespace, again=True)
            CONSULTED.projects.add((str(root), project.digest))
            known = _ROOTS[id(namespace), file] = root, namespace
        return judge_at(known[0])


def judge_for_class(cls: type) -> Judge:
    return judge_for(*_home(cls))


def judge_at(root: Path) -> Judge:
    """What it has worked out is dropped as far as the modules that have been loaded since could change that."""
    with ONE_AT_A_TIME:
        judge = _JUDGES.get(root) or Judge(Project(root))
        loaded = len(judge.project.loaded)
        if judge.project.catch_up():
            judge = Judge(judge.project)
        elif len(judge.project.loaded) > loaded:
            judge.answers.clear()
        _JUDGES[root] = judge
        return judge
