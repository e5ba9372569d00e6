"""Following a container through the project's code, to where it is changed in place.

ROWS = [[1]]
def first(): return ROWS[0]     # `ROWS` has the route ("[",) to the inner list, and `ROWS[0]` the route ()
def grow(): first().append(2)   # so has `first()`: this is the change
"""

from __future__ import annotations

import ast
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pytest_code2lean.source.state.holders import ITEM, MAX_ROUTE, MAX_ROUTES, VALUE, Route
from pytest_code2lean.source.state.names import Instance, Names, is_a
from pytest_code2lean.source.state.syntax import Def, Place, Source, Variable, defaults, last_name
from pytest_code2lean.source.state.timing import runs_at_import

_CHANGING_METHODS = """add append appendleft clear difference_update discard extend extendleft insert
    intersection_update move_to_end pop popitem popleft remove reverse rotate setdefault sort subtract
    symmetric_difference_update update __delitem__ __iadd__ __iand__ __imul__ __ior__ __isub__ __setitem__"""
CHANGING_METHODS = frozenset(_CHANGING_METHODS.split())
#: Library functions that change their first argument, or give an object that writes to it.
_CHANGING_FUNCTIONS = """ChainMap delitem heapify heappop heappush heappushpop heapreplace iadd iconcat insort
    insort_left insort_right ior memoryview pack_into readinto setitem shuffle"""
_PICKING = ("get", "pop", "popleft", "setdefault", "__getitem__")
_SUMMARISING = "all any bool deepcopy dumps format hash isinstance join len print repr str sum type"


@dataclass(frozen=True)
class _Flow:
    """The value of an expression, or of a variable, leads by `route` to the container."""

    at: Place | Variable
    route: Route
    #: The function that is running, in a call that the import of the container's own module makes.
    during_import: Place | None = None


class Search:
    def __init__(self, names: Names, homes: Iterable[Source], *, escapes: bool = False) -> None:
        """`homes` may fill it while they are imported. With `escapes`, handing it to any caller counts as a change."""
        self._names, self._homes, self._escapes = names, set(homes), escapes
        self._pending = deque[_Flow]()
        self._counts = Counter[Place | Variable]()
        self._seen: set[_Flow] = set()
        self._found: list[Place] = []
        #: The changes that are over once the module is imported.
        self.early: list[Place] = []

    def change(self, starts: Iterable[tuple[Place | Variable, Route]]) -> Place | None:
        for at, route in starts:
            self._add(_Flow(at, route))
        while self._pending and not self._found:
            flow = self._pending.popleft()
            if isinstance(flow.at, Variable):
                for use in (*self._names.references(flow.at), *self._names.computed_reads(flow.at.scope)):
                    self._add(
                        _Flow(use, flow.route, flow.during_import if use.function == flow.during_import else None)
                    )
            else:
                self._follow(flow, flow.at)
        return self._found[0] if self._found else None

    def _add(self, flow: _Flow) -> None:
        if flow not in self._seen and len(flow.route) <= MAX_ROUTE and self._counts[flow.at] < MAX_ROUTES:
            self._counts[flow.at] += 1
            self._seen.add(flow)
            self._pending.append(flow)

    def _is_early(self, flow: _Flow, place: Place) -> bool:
        return bool(flow.during_import) or (place.source in self._homes and runs_at_import(self._names, place))

    def _changed(self, flow: _Flow, place: Place) -> None:
        (self.early if self._is_early(flow, place) else self._found).append(place)

    def _follow(self, flow: _Flow, use: Place) -> None:
        parent, route = use.parent, flow.route

        def onward(*routes: Route | None, to: Place = parent) -> None:
            for each in routes:
                if each is not None:
                    self._add(replace(flow, at=to, route=each))

        match parent.node:
            case ast.AugAssign(target) if target is use.node:
                if not route:
                    self._changed(flow, use)
            case _ if not isinstance(getattr(use.node, "ctx", ast.Load()), ast.Load):
                pass
            case ast.AugAssign(target):
                self._hold(flow, use.to(target), _copied(route))
            case ast.Subscript(value, key, context) if value is use.node:
                if not route and not isinstance(context, ast.Load):
                    self._changed(flow, use)
                onward(_copied(route) if isinstance(key, ast.Slice) else _item(route, key))
            case ast.Attribute(_, name):
                self._attribute(flow, parent, name)
            case ast.Call() if not use.call:
                self._passed(flow, parent, use.node)
            case ast.keyword(name) if is_a(parent.parent, ast.Call):
                if (given := route if name else _item(route, None)) is not None:
                    self._passed(replace(flow, route=given), parent.parent, parent.node)
            case ast.Starred():
                onward(_iterated(route))
            case ast.Assign(targets):
                for target in targets:
                    self._hold(flow, use.to(target), route)
            case ast.AnnAssign(target) | ast.NamedExpr(target):
                self._hold(flow, use.to(target), route)
                onward(route if is_a(parent, ast.NamedExpr) else None)
            case ast.For(target, value) | ast.comprehension(target, value) if value is use.node:
                self._hold(flow, use.to(target), _iterated(route))
            case ast.Match():
                for pattern in (each for case in parent.node.cases for each in use.to(case.pattern).walk()):
                    if name := getattr(pattern.node, "name", None):
                        rest = range(not isinstance(pattern.parent.node, ast.match_case), len(route) + 1)
                        for at in rest:
                            self._add(replace(flow, at=pattern.variable(name), route=route[at:]))
            case ast.arguments():
                for name, default in defaults(parent.parent.node).items():
                    if default is use.node:
                        self._add(_Flow(Variable(parent.parent, name), route))
            case ast.Return() | ast.Lambda() | ast.YieldFrom():
                self._returned(use, route)
            case ast.Yield():
                self._returned(use, (ITEM, *route))
            case ast.Tuple(items):
                exact = not any(isinstance(each, ast.Starred) for each in items)
                onward((ITEM + str(items.index(use.node)) * exact, *route))
            case ast.List() | ast.ListComp() | ast.GeneratorExp():
                onward((ITEM, *route))
            case ast.Dict(keys, values) if use.node in values:
                named = keys[values.index(use.node)]
                onward((VALUE + _key(named, str), *route) if named else route or None)
            case ast.DictComp():
                onward((VALUE, *route))
            case ast.IfExp(test) if test is not use.node:
                onward(route)
            case ast.BoolOp() | ast.Await():
                onward(route)
            case ast.BinOp():
                onward(_copied(route))

    def _attribute(self, flow: _Flow, read: Place, name: str) -> None:
        route, call = flow.route, read.call
        onward: list[Route | None] = []
        if not route:
            if name in CHANGING_METHODS:
                # A method that is kept can be called at any time.
                self._changed(flow, read) if call else self._found.append(read)
        elif route[0] == f".{name}":
            self._add(replace(flow, at=read, route=route[1:]))
        elif route[0].startswith("."):
            for owner in self._names.meanings(read.to(read.node.value)):
                if isinstance(owner, Instance):
                    self._add(_Flow(Variable(owner.cls, route[0][1:]), route[1:]))
        elif call and name in _PICKING:
            onward = [_item(route, call.node.args[0] if call.node.args else None)]
        elif call:
            pair = (f"{ITEM}1", *route[1:])
            onward = [{"values": (ITEM, *route[1:]), "items": (ITEM, *pair), "popitem": pair, "copy": route}.get(name)]
        for each in onward:
            if call and each is not None:
                self._add(replace(flow, at=call, route=each))

    def _hold(self, flow: _Flow, target: Place, route: Route | None) -> None:
        """The target of an assignment gets a value with this route."""
        if route is None:
            return
        match target.node:
            case ast.Name(name):
                self._add(replace(flow, at=target.variable(name), route=route))
            case ast.Tuple(items) | ast.List(items):
                exact = not any(isinstance(each, ast.Starred) for each in items)
                for at, item in enumerate(items):
                    if _iterated(route) is not None:
                        self._hold(flow, target.to(item), _item(route, ast.Constant(at) if exact else None))
            case ast.Starred(value):
                self._hold(flow, target.to(value), (ITEM, *route))
            case ast.Subscript(value, key):
                for step in (ITEM, VALUE + _key(key, str)):
                    whole = _copied(route) if isinstance(key, ast.Slice) else (step, *route)
                    self._hold(flow, target.to(value), whole)
            case ast.Attribute(value, name):
                owners = self._names.meanings(target.to(value))
                for owner in (each.cls if isinstance(each, Instance) else each for each in owners):
                    if isinstance(owner, Place):
                        self._add(_Flow(Variable(owner, name), route))
                self._hold(flow, target.to(value), (f".{name}", *route))

    def _returned(self, use: Place, route: Route) -> None:
        if function := use.function:
            if self._escapes and not is_private(function):
                self._found.append(use)
            for at, _ in results_of(self._names, function):
                self._add(_Flow(at, route))

    def _passed(self, flow: _Flow, call: Place, given: ast.AST) -> None:
        callee, route = call.to(call.node.func), flow.route
        meanings = self._names.meanings(callee)
        own = [each for each in meanings if isinstance(each, Place) and self._is_readable(each, call)]
        if not meanings and isinstance(callee.node, ast.Attribute) and callee.node.attr not in CHANGING_METHODS:
            sources = dict.fromkeys([call.source, *self._names.project.mentioning(callee.node.attr)])
            named = (Place(each, node) for each in sources for node in each.index.definitions.get(callee.node.attr, ()))
            own = [each for each in named if is_a(each, Def) and is_a(each.scope, ast.ClassDef)]
        for each in own:
            functions = [each]
            if is_a(each, ast.ClassDef):
                functions = [f for f in self._names.attribute(each, "__init__") if isinstance(f, Place)]
                for name in () if functions else self._fields(each, call, given):
                    self._add(_Flow(Variable(each, name), route))
                    self._add(replace(flow, at=call, route=(f".{name}", *route)))
            for function in (f for f in functions if is_a(f, Def | ast.Lambda)):
                args = function.node.args
                for arg in self._names.receivers(call, given, function):
                    packed = (ITEM,) if arg is args.vararg else (VALUE,) if arg is args.kwarg else ()
                    running = function if self._is_early(flow, call) else None
                    self._add(_Flow(Variable(function, arg.arg), (*packed, *route), running))
                    self.early += [call] if running else []
        if not own:
            unknown = not meanings and not isinstance(callee.node, ast.Attribute)
            self._changed(flow, call) if unknown else self._to_library(flow, call, given)

    def _is_readable(self, callee: Place, call: Place) -> bool:
        return callee.source in (call.source, *self._homes) or callee.source in self._names.project.members

    def _fields(self, cls: Place, call: Place, given: ast.AST) -> list[str]:
        lines = (line for each in reversed(self._names.lineage(cls)) for line in each.node.body)
        fields = list(dict.fromkeys(last_name(line.target) for line in lines if isinstance(line, ast.AnnAssign)))
        if isinstance(given, ast.keyword):
            return [given.arg] if given.arg else fields
        return fields if isinstance(given, ast.Starred) else fields[call.node.args.index(given) :][:1]

    def _to_library(self, flow: _Flow, call: Place, given: ast.AST) -> None:
        callee, route, args = call.node.func, flow.route, call.node.args
        known = [each for each in self._names.meanings(call.to(callee)) if isinstance(each, str)]
        name = known[0].rpartition(".")[2] if known else last_name(callee)
        if name == "partial" and args and given is not args[0]:
            functions = self._names.places(call.to(args[0]), Def | ast.Lambda)
            for function in functions:
                for arg in (each for each in ast.walk(function.node.args) if isinstance(each, ast.arg)):
                    self._add(_Flow(Variable(function, arg.arg), route))
            if not functions and last_name(args[0]) in (*CHANGING_METHODS, *_CHANGING_FUNCTIONS.split()):
                self._found.append(call)
            return
        if name == "getattr" and given is args[0] and len(args) > 1:
            wanted = args[1].value if isinstance(args[1], ast.Constant) else None
            if not route and wanted in (None, *CHANGING_METHODS):
                self._found.append(call)
            elif route and route[0].startswith(".") and wanted in (None, route[0][1:]):
                self._add(replace(flow, at=call, route=route[1:]))
            return
        unbound = isinstance(callee, ast.Attribute) and last_name(callee.value) in ("list", "dict", "set", "bytearray")
        changes = name in _CHANGING_FUNCTIONS.split() or (unbound and name in CHANGING_METHODS)
        changes = changes or ast.unparse(callee).endswith("patch.dict")
        if changes and not route and given in args[:1]:
            self._found.append(call) if name in ("ChainMap", "memoryview") else self._changed(flow, call)
        elif name in CHANGING_METHODS and isinstance(callee, ast.Attribute) and not known:
            kept = (VALUE if name == "setdefault" else ITEM, *route)
            self._hold(flow, call.to(callee.value), _copied(route) if name.startswith(("extend", "update")) else kept)
        elif name == "setattr" and args[2:] == [given]:
            if isinstance(args[1], ast.Constant):
                self._hold(flow, call.to(ast.Attribute(args[0], str(args[1].value))), route)
        elif name in ("map", "filter") and (item := _iterated(route)) is not None:
            for function in self._names.places(call.to(args[0]), Def | ast.Lambda):
                for arg in function.node.args.args:
                    self._add(_Flow(Variable(function, arg.arg), item))
        for each in _results(name, route, args.index(given) if given in args else None):
            if each is not None:
                self._add(replace(flow, at=call, route=each))


def _results(name: str, route: Route, position: int | None) -> Iterator[Route | None]:
    """How the result of a library function may lead to the container."""
    item = _iterated(route)
    if name == "cast" or (name in ("get", "pop", "setdefault", "getattr", "next") and position):
        yield route
    elif name in ("enumerate", "zip"):
        yield None if item is None else (ITEM, f"{ITEM}{1 if name == 'enumerate' else position}", *item)
    elif name in ("max", "min", "next", "choice"):
        yield item
    elif name in ("dict", "SimpleNamespace", "fromkeys") and position != 0:
        yield (VALUE, *route)
    elif name not in _SUMMARISING.split():
        yield _copied(route)
        if name in ("dict", "from_iterable") and item:
            yield (VALUE if name == "dict" else ITEM, *item[1:])


def results_of(names: Names, function: Place) -> Iterator[tuple[Place, Route]]:
    """The expressions that give what a function returns."""
    is_read = function.is_decorated("property", "cached_property")
    for mention in names.mentions(function):
        if found := mention if is_read else mention.call:
            yield found, ()
        elif isinstance(holder := mention.parent.node, ast.Assign):
            for target in (each for each in holder.targets if isinstance(each, ast.Name)):
                yield from ((use.call, ()) for use in names.references(mention.variable(target.id)) if use.call)
        elif isinstance(holder, ast.keyword) and holder.arg == "default_factory":
            field = mention.statement
            if isinstance(field.node, ast.AnnAssign):
                yield from ((use, ()) for use in names.references(field.variable(last_name(field.node.target))))


def is_private(function: Place) -> bool:
    name: str = getattr(function.node, "name", "")
    return name.startswith("_") and not name.endswith("__")


def _key(key: ast.AST | None, kind: type) -> str:
    return repr(key.value) if isinstance(key, ast.Constant) and type(key.value) is kind else ""


def _item(route: Route, key: ast.AST | None) -> Route | None:
    if not route or route[0].startswith("."):
        return None
    held, asked = route[0][1:], _key(key, str if route[0].startswith(VALUE) else int)
    return route[1:] if not held or not asked or held == asked else None


def _iterated(route: Route) -> Route | None:
    return route[1:] if route and route[0].startswith(ITEM) else None


def _copied(route: Route) -> Route | None:
    """A shallow copy is another object, with the same parts."""
    return None if not route else (ITEM, *route[1:]) if route[0].startswith(ITEM) else route
