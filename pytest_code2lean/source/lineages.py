"""A class and those above it, as they are written. So a subclass that the run did not import counts like any other."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pytest_code2lean.source.contract_wrappers import as_written
from pytest_code2lean.source.state import Judge, judge_for_class
from pytest_code2lean.source.state.syntax import Def, Place, Variable, last_name, parameters
from pytest_code2lean.source.stores import store_at
from pytest_code2lean.source.subclasses import descendants, is_abstract, is_protocol, own_bases

#: The attributes that are sure to be set. None where the code is never reached.
_Set = frozenset[str] | None
_MAKERS = ("__init__", "__post_init__")


@dataclass(frozen=True, eq=False)
class Lineage:
    #: In the order in which a method is looked up.
    places: tuple[Place, ...]
    #: Those of them that have been imported.
    loaded: Mapping[Place, type]
    #: Those that the class which was asked about does not have.
    added: tuple[Place, ...] = ()

    @property
    def name(self) -> str:
        return str(self.places[0].node.name)

    @property
    def is_loaded(self) -> bool:
        return self.places[0] in self.loaded

    def defines(self, *names: str) -> bool:
        """In the body of an added class."""
        return any(Variable(place, name).bindings for place in self.added for name in names)

    def assigns(self, name: str) -> bool:
        stores = (store_at(node) for place in self.added for node in ast.walk(place.node))
        return any(store and store.name == name and not store.in_place for store in stores)

    def method(self, name: str, start: int = 0) -> tuple[int, Def] | None:
        for at, place in enumerate(self.places[start:], start):
            for line in reversed(place.node.body):
                if isinstance(line, Def) and line.name == name:
                    return at, line
        return None

    def delegation(self, call: ast.Call, at: int, receiver: str) -> tuple[str, int, Sequence[ast.expr]] | None:
        """If a method of class `at` calls one on `self`: its name, where the search for it starts, its arguments."""
        match call:
            case ast.Call(ast.Attribute(ast.Name(owner), name), args) if owner == receiver:
                return name, 0, args
            case ast.Call(ast.Attribute(ast.Call(ast.Name("super")), name), args):
                return name, at + 1, args
            case ast.Call(ast.Attribute(base, name), [ast.Name(first), *rest]) if first == receiver:
                names = [place.node.name for place in self.places]
                return (name, names.index(last_name(base)), rest) if last_name(base) in names else None
        return None

    @functools.cached_property
    def constructs_again(self) -> bool:
        """Whether a method runs a constructor on an instance that exists, as in `self.__init__(size)`."""
        lines = (line for place in self.places for line in place.node.body if getattr(line, "name", "") not in _MAKERS)
        return any(getattr(node, "attr", "") == "__init__" for line in lines for node in ast.walk(line))

    def may_leave_unset(self, name: str) -> bool:
        cls = self.loaded.get(self.places[0])
        return not (cls and (is_protocol(cls) or is_abstract(cls))) and name not in self.always_set

    @functools.cached_property
    def always_set(self) -> frozenset[str]:
        """The attributes that an instance has once it is made."""
        found = {name for place in self.places for name in _given_values(place.node)}
        if new := self.method("__new__"):
            found |= {store.name for node in ast.walk(new[1]) if (store := store_at(node))}
        return frozenset(found) | self.set_by_constructor

    @functools.cached_property
    def set_by_constructor(self) -> frozenset[str]:
        return self._set_by("__init__", 0, ()) or frozenset()

    def _has_setter(self, name: str) -> bool:
        found = self.method(name)
        return found is not None and [*map(ast.unparse, found[1].decorator_list)] == [f"{name}.setter"]

    def _is_dataclass(self, place: Place) -> bool:
        cls = self.loaded.get(place)
        return "__dataclass_params__" in vars(cls) if cls else place.is_decorated("dataclass")

    def _set_by(self, name: str, start: int, running: tuple[Def, ...]) -> _Set:
        at, method = self.method(name, start) or (len(self.places), None)
        for first, place in enumerate(self.places[start:at] if name == "__init__" else (), start):
            if self._is_dataclass(place) and not any(map(_is_without_init, place.node.decorator_list)):
                lines = (line for each in self.places[first:] if self._is_dataclass(each) for line in each.node.body)
                taken = {
                    last_name(line.target)
                    for line in lines
                    if isinstance(line, ast.AnnAssign) and not _is_without_init(line.value)
                }
                return _both(frozenset(taken), self._set_by("__post_init__", 0, running))
        if method is None or method in running or not parameters(method):
            return frozenset()
        receiver, returned = parameters(method)[0].arg, list[_Set]()

        def block(lines: Sequence[ast.stmt], known: _Set) -> _Set:
            for line in lines:
                known = None if known is None else statement(line, known)
            return known

        def statement(line: ast.stmt, known: frozenset[str]) -> _Set:
            match line:
                case ast.Return() | ast.Raise():
                    returned.extend([known] if isinstance(line, ast.Return) else [])
                    return None
                case ast.If(_, then, otherwise):
                    return _either([block(then, known), block(otherwise, known)])
                case ast.With(_, body):
                    return block(body, known)
                case ast.Try(body, handlers, otherwise, last):
                    ends = [block([*body, *otherwise], known), *(block(each.body, known) for each in handlers)]
                    return block(last, _either(ends))
                case ast.Match(_, cases):
                    is_total = ast.unparse(cases[-1].pattern) == "_" and not cases[-1].guard
                    return _either([*(block(case.body, known) for case in cases), None if is_total else known])
                case ast.For(body=body) | ast.While(body=body):
                    block(body, known)
                case ast.Expr(ast.Call() as call) if found := self.delegation(call, at, receiver):
                    return _both(known, self._set_by(found[0], found[1], (*running, method)))
                case ast.Assign([ast.Attribute(ast.Name(owner), field)]) if owner == receiver and self._has_setter(
                    field
                ):
                    return _both(known, self._set_by(field, 0, (*running, method)))
                case ast.Assign() | ast.AnnAssign(value=ast.expr()) | ast.Expr():
                    stores = (store for node in ast.walk(line) if (store := store_at(node)) and not store.in_place)
                    return known | {store.name for store in stores if ast.unparse(store.owner) == receiver}
            return known

        return _either([block(method.body, frozenset()), *returned])


def _both(first: frozenset[str], then: _Set) -> _Set:
    return None if then is None else first | then


def _either(paths: Sequence[_Set]) -> _Set:
    reached = [each for each in paths if each is not None]
    return reached[0].intersection(*reached) if reached else None


def _is_without_init(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Call) and "init=False" in map(ast.unparse, node.keywords)


def _given_values(cls: ast.ClassDef) -> Iterator[str]:
    for line in cls.body:
        match line:
            case ast.AnnAssign(target, _, ast.Call(keywords=keywords) as call) if last_name(call) == "field":
                if any(each.arg in ("default", "default_factory") for each in keywords):
                    yield last_name(target)
            case ast.AnnAssign(target, _, ast.expr()):
                yield last_name(target)
            case ast.Assign(targets):
                yield from map(last_name, targets)
            case ast.FunctionDef(name):
                yield name


def lineage_of(cls: type) -> Lineage | None:
    """None if it has no source."""
    return _lineages(cls, tuple(descendants(cls)), judge_for_class(cls))[0]


def heirs_of(cls: type) -> list[Lineage]:
    """Of each subclass that is loaded, or that a file of the project defines."""
    return _lineages(cls, tuple(descendants(cls)), judge_for_class(cls))[1]


def is_inherited(cls: type, name: str) -> bool:
    """Whether each subclass gets this attribute from a constructor too."""
    return all(name in heir.set_by_constructor and not heir.defines(name) for heir in heirs_of(cls))


@functools.lru_cache(maxsize=4096)
def _lineages(cls: type, subclasses: tuple[type, ...], judge: Judge) -> tuple[Lineage | None, list[Lineage]]:
    places = {base: place for each in (cls, *subclasses) for base in own_bases(each) if (place := judge.place_of(base))}
    loaded = {place: each for each, place in places.items()}
    if as_written(cls) not in places:
        return None, []
    own, *chains = (
        [places[b] for b in own_bases(each) if b in places] for each in (cls, *subclasses) if as_written(each) in places
    )
    chains += [chain for chain in judge.heirs(places[as_written(cls)]) if chain[0] not in loaded]
    heirs = [Lineage(tuple(chain), loaded, tuple(each for each in chain if each not in own)) for chain in chains]
    return Lineage(tuple(own), loaded), heirs
