"""Where the project gives a new value to a name of a module or a class, or hides it on an instance."""

from __future__ import annotations

import ast
import fnmatch
import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pytest_code2lean.source.state.names import Instance, Meaning, Names, is_a
from pytest_code2lean.source.state.syntax import Place, Source, Variable, last_name

_SETTERS = ("setattr", "delattr", "__setattr__", "__delattr__")
_TABLES = ("globals", "locals", "vars", "__dict__")
_REFLECTING = (*_SETTERS, *_TABLES, "exec")
_BY_KEY = ("setdefault", "pop", "__setitem__", "__delitem__")
ANY = "*"


@dataclass(frozen=True)
class Write:
    place: Place
    #: What is written to: an expression, or a scope itself.
    target: Place
    #: The attribute's name, with `ANY` for what is computed.
    pattern: str


class Rebinding:
    def __init__(self, names: Names) -> None:
        self._names, self._project = names, names.project
        self._by_name = functools.cache(self._named)
        self._reflective = functools.cache(lambda source: list(self._reflective_in(source)))

    @functools.cached_property
    def _reflecting(self) -> dict[Source, None]:
        return dict.fromkeys(each for word in (*_REFLECTING, "patch") for each in self._project.mentioning(word))

    @functools.cached_property
    def _by_owner(self) -> dict[Meaning, list[Write]]:
        """The writes that no search for a name would find. One to a class or an instance is filed under its bases."""
        found: dict[Meaning, list[Write]] = {}
        for source in self._reflecting:
            for write in self._reflective(source):
                for meaning in self._targets(write) if ANY in write.pattern or write.place.source is not source else ():
                    for owner in self._family(meaning.cls if isinstance(meaning, Instance) else meaning):
                        found.setdefault(owner, []).append(write)
        return found

    def _named(self, name: str) -> list[Write]:
        """The project's writes that spell the name out."""
        spelt = re.compile(rb"""\b%b(?:["']|\s*=)""" % re.escape(name.encode()))
        sources = (each for each in self._project.mentioning(name) if each in self._reflecting)
        reflected = (write for each in sources if spelt.search(each.spelling) for write in self._reflective(each))
        assigned = (write for each in self._project.assigning(name) for write in _assignments(each, name))
        return [write for write in (*reflected, *assigned) if write.pattern == name]

    def _family(self, owner: Place | str) -> Iterable[Place | str]:
        return self._names.lineage(owner) if isinstance(owner, Place) and is_a(owner, ast.ClassDef) else [owner]

    def _targets(self, write: Write) -> list[Meaning]:
        is_scope = isinstance(write.target.node, ast.Module | ast.ClassDef)
        return [write.target] if is_scope else self._names.meanings(write.target)

    def writes(self, owner: Place | str, name: str, *, is_data: bool, on_instance: bool = False) -> Iterator[Place]:
        """Other than by the bare name. A write whose name is computed is taken to set data, and no function."""
        family = list(self._family(owner))
        homes = dict.fromkeys(each.source for each in family if isinstance(each, Place))
        writes = [write for each in family if is_data for write in self._by_owner.get(each, ())]
        writes += [write for home in homes for write in (*self._reflective(home), *_assignments(home, name))]
        writes += self._by_name(name)
        for write in dict.fromkeys(writes):
            if not (write.pattern == name or (is_data and fnmatch.fnmatchcase(name, write.pattern))):
                continue
            if targets := self._targets(write):
                if any(self._reaches(each, owner, on_instance) for each in targets):
                    yield write.place
            elif write.pattern == name and (on_instance or (is_data and name.isupper())):
                source = write.place.source
                if source in homes or source in self._project.mentioning(_title(owner)):
                    yield write.place

    def _reaches(self, target: Meaning, owner: Place | str, on_instance: bool) -> bool:
        if isinstance(target, Instance):
            return on_instance and self._reaches(target.cls, owner, False)
        if isinstance(target, str) or isinstance(owner, str):
            return target == owner
        return self._names.are_related(target, owner)

    def _reflective_in(self, source: Source) -> Iterator[Write]:
        index = source.index
        for node in (*index.loads.get("patch", ()), *index.attributes.get("patch", ())):
            yield from self._patched(Place(source, node))
        for word in _REFLECTING:
            for node in (*index.loads.get(word, ()), *index.attributes.get(word, ())):
                place = Place(source, node)
                if word == "__dict__" and isinstance(node, ast.Attribute):
                    yield from self._through(place, place.to(node.value), set())
                elif (call := place.call) and (isinstance(node, ast.Name) or word.startswith("__")):
                    yield from self._called(call, word)

    def _patched(self, patch: Place) -> Iterator[Write]:
        """`mock.patch`, `patch.object`, `patch.multiple`, and `patch.dict` of a dict that is named in quotes."""
        call = patch.call or (patch.parent.call if is_a(patch.parent, ast.Attribute) else None)
        if not (
            call and call.node.args and any(str(each).endswith("mock.patch") for each in self._names.meanings(patch))
        ):
            return
        first, *rest = call.node.args
        path = str(first.value).split(".") if isinstance(first, ast.Constant) else []
        if last_name(call.node) == "object":
            patterns = self._patterns(call.to(rest[0])) if rest else [ANY]
        elif last_name(call.node) == "multiple":
            patterns = [keyword.arg or ANY for keyword in call.node.keywords]
        else:
            path, patterns = path[:-1], path[-1:]
        for target in self._names.dotted(path, call.source) if path else [call.to(first)]:
            yield from (Write(call, target, pattern) for pattern in patterns)

    def _called(self, call: Place, word: str) -> Iterator[Write]:
        args, function = call.node.args, call.node.func
        if word in _SETTERS:
            if isinstance(function, ast.Attribute) and len(args) == (2 if word == "__setattr__" else 1):
                args = [function.value, *args]
            # In `__setattr__` itself, it only passes on an assignment that is written somewhere else.
            forwards = call.function and getattr(call.function.node, "name", "") in _SETTERS
            if len(args) > 1 and not forwards:
                yield from (Write(call, call.to(args[0]), each) for each in self._patterns(call.to(args[1])))
        elif word == "vars" and args:
            yield from self._through(call, call.to(args[0]), set())
        elif word == "globals":
            yield from self._through(call, call.source.top, set())
        elif not call.function and (word != "exec" or len(args) == 1):
            yield from [Write(call, call.scope, ANY)] if word == "exec" else self._through(call, call.scope, set())

    def _through(self, table: Place, target: Place, seen: set[Place]) -> Iterator[Write]:
        """`table` gives the dict of the target's attributes."""
        if table in seen:
            return
        seen.add(table)
        parent, patterns = table.parent, list[str]()
        holders: list[Variable] = []
        match parent.node:
            case _ if isinstance(getattr(table.node, "ctx", None), ast.Store):
                patterns = [ANY]
            case ast.Subscript(value, key, ast.Store() | ast.Del()) if value is table.node:
                patterns = self._patterns(table.to(key))
            case ast.Attribute(_, method) if method in (*_BY_KEY, "update", "clear", "popitem"):
                patterns = self._keys(parent.call, method) if parent.call else [ANY]
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) | ast.NamedExpr(ast.Name(name)):
                holders = [table.variable(name)]
            case ast.Call(ast.Name("exec")):
                patterns = [ANY]
            case ast.Call() | ast.keyword() if not table.call:
                call, given = (parent, table.node) if is_a(parent, ast.Call) else (parent.parent, parent.node)
                for callee in (
                    self._names.places(call.to(call.node.func), ast.FunctionDef) if is_a(call, ast.Call) else ()
                ):
                    holders += [Variable(callee, arg.arg) for arg in self._names.receivers(call, given, callee)]
        yield from (Write(table, target, pattern) for pattern in patterns)
        for use in (use for holder in holders for use in self._names.references(holder)):
            yield from self._through(use, target, seen)

    def _keys(self, call: Place, method: str) -> list[str]:
        match call.node.args:
            case [key, *_] if method in _BY_KEY:
                return self._patterns(call.to(key))
            case [ast.Dict(keys)] if all(keys) and not call.node.keywords:
                return [each for key in keys if key for each in self._patterns(call.to(key))]
            case [] if method == "update":
                return [keyword.arg or ANY for keyword in call.node.keywords]
        return [ANY]

    def _patterns(self, name: Place) -> list[str]:
        match name.node:
            case ast.Constant(text):
                return [str(text)]
            case ast.JoinedStr(parts):
                return ["".join(str(part.value) if isinstance(part, ast.Constant) else ANY for part in parts)]
            case ast.BinOp(ast.Constant(str(text)), ast.Add()):
                return [text + ANY]
            case ast.Name(variable):
                match [each.parent.node for each in name.variable(variable).bindings]:
                    case [ast.For(_, ast.Tuple(items) | ast.List(items))] if not any(map(last_name, items)):
                        return [each for item in items for each in self._patterns(name.to(item))]
        return [ANY]


def _assignments(source: Source, name: str) -> list[Write]:
    stores = (node for node in source.index.attributes.get(name, ()) if not isinstance(node.ctx, ast.Load))
    return [Write(Place(source, node), Place(source, node.value), name) for node in stores]


def _title(owner: Place | str) -> str:
    return owner.rpartition(".")[2] if isinstance(owner, str) else getattr(owner.node, "name", owner.source.name)
