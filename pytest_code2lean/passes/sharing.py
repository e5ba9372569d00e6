"""Which mutable objects the value of an expression may share with variables."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import DictType, ItselfType, OptionalType, ProductType, Type, TypeVariable, UnboundType
from pytest_code2lean.passes.premises.places import place_of

#: The way from a value down to an object in it: for each step, an index into `Type.args`.
Path = tuple[int, ...]
#: A variable and a path in it, or one of the marks below.
Place = tuple[str, Path]
#: For paths in a value, the places where the same object may be.
Shares = frozenset[tuple[Path, Place]]
State = Mapping[str, Shares]

#: The object may be elsewhere in the same value; it outlives the call; it was changed through another name.
TWICE: Place = ("'twice", ())
CONSTANT: Place = ("'constant", ())
STALE = "'stale"


def stale(line: int) -> Place:
    return STALE, (line,)


def caller(parameter: str) -> str:
    """The caller's name for an argument."""
    return f"{parameter}'caller"


def former(parameter: str) -> str:
    """The same, for an object that the argument no longer holds."""
    return f"{parameter}'former"


def final(parameter: str) -> str:
    """An argument, as a function leaves it."""
    return f"{parameter}'final"


def _taken_out(shares: Shares, container: ir.Expr) -> Shares:
    """Of an item that is removed. Only other names for it are left, and the caller may have some."""
    name = str((place_of(container) or [""])[0])
    return Shares(
        (at, (former(name) if other == caller(name) else other, where))
        for at, (other, where) in shares
        if other != name
    )


def parts_of(type_: Type, path: Path = ()) -> Iterator[tuple[Path, Type]]:
    if isinstance(type_, OptionalType | UnboundType):
        yield from parts_of(type_.item, path)
    else:
        yield path, type_
        for index, arg in enumerate(type_.args):
            yield from parts_of(arg, (*path, index))


def positions(type_: Type) -> set[Path]:
    """Where a value of this type has mutable objects."""
    return {path for path, part in parts_of(type_) if part.changes_in_place}


def own(var: ir.Var) -> Shares:
    return Shares((path, (var.name, path)) for path in positions(var.type))


def _moved(shares: Shares, source: Path, target: Path) -> Shares:
    return Shares(((*target, *path[len(source) :]), place) for path, place in shares if path[: len(source)] == source)


def _repeated(shares: Shares) -> Shares:
    return shares | {(path, TWICE) for path, _ in shares}


def _together(parts: Sequence[Shares]) -> Shares:
    """One value that holds them all."""
    counts = Counter(place for part in parts for place in {place for _, place in part} if not place[0].startswith("'"))
    whole = Shares().union(*parts)
    return whole | {(path, TWICE) for path, place in whole if counts[place] > 1}


def _widened(path: Path, wide: Type) -> Path:
    """The items of a tuple of fixed length can become those of a sequence."""
    if isinstance(wide, OptionalType | UnboundType):
        return _widened(path, wide.item)
    if not path or not wide.args:
        return () if isinstance(wide, ItselfType) else path
    step = path[0] if isinstance(wide, ProductType | DictType) else 0
    return (step, *_widened(path[1:], wide.args[step]))


@dataclass(frozen=True)
class Reader:
    functions: Mapping[str, ir.Function]
    #: What each function's result may share with its parameters.
    results: Mapping[str, Shares]
    refuse: Callable[[str, int], None]

    def read(self, expr: ir.Expr, state: State) -> Shares:
        mutable = positions(expr.type)
        shares = self._shares(expr, state)
        self._check_fresh(shares)
        return Shares(entry for entry in shares if entry[0] in mutable)

    def _check_fresh(self, shares: Iterable[tuple[Path, Place]]) -> None:
        for _, (mark, line) in shares:
            if mark == STALE:
                self.refuse("this changes an object that is also read under another name, or by a loop", line[0])

    def _shares(self, expr: ir.Expr, state: State) -> Shares:
        match expr:
            case ir.Const():
                return Shares()
            case ir.Var(name):
                return own(expr) | state.get(name, Shares())
            case ir.Field(value, index):
                whole = self._shares(value, state)
                self._check_fresh(entry for entry in whole if not entry[0])
                return _moved(whole, (index,), ())
            case ir.Widen(value):
                found = Shares((_widened(path, expr.type), place) for path, place in self.read(value, state))
                # One place stands for all the objects that are further down a tree.
                roots = {path for path, part in parts_of(value.type) if isinstance(part, ItselfType)}
                below = positions(expr.type) if roots else ()
                return found | {
                    (at, place) for path, place in found if path in roots for at in below if at[: len(path)] == path
                }
            case ir.Display(items):
                steps = range(len(items)) if isinstance(expr.type, ProductType) else [0] * len(items)
                return _together([_moved(self.read(i, state), (), (k,)) for i, k in zip(items, steps, strict=True)])
            case ir.Prim(op) if op is ops.SHARED:
                self.read(expr.args[0], state)
                return Shares((path, CONSTANT) for path in positions(expr.type))
            case ir.Prim(op, (value,)) if op is ops.DEEP_COPY:
                return Shares(entry for entry in self.read(value, state) if entry[1] == TWICE)
            case ir.Prim(op, (container, *rest)) if op.target in ("pop", "popitem", "heappop") and not any(
                each.type.is_mutable for each in rest
            ):
                return _taken_out(self.passed_on(expr, state), container)
            case ir.Prim():
                return self.passed_on(expr, state)
            case ir.Call():
                return self._call(expr, state)
            case ir.Map():
                return self._map(expr, state)
        parts = [self.read(child, state) for child in ir.children(expr) if isinstance(child, ir.Expr)]
        return parts[1] | parts[2] if isinstance(expr, ir.Cond) else Shares()

    def passed_on(self, call: ir.Prim, state: State, skip: int = 0) -> Shares:
        """A row's result is new, except where its type has a variable: that comes from the arguments that have it."""
        parts = []
        for pattern, arg in list(zip(call.row.params, call.args, strict=True))[skip:]:
            shares = self.read(arg, state)
            parts += [
                _moved(shares, source, target)
                for source, given in parts_of(pattern)
                for target, wanted in parts_of(call.row.result)
                if given == wanted and isinstance(given, TypeVariable)
            ]
        whole = _together(parts)
        # Items that nothing else holds have no entry in `whole`, and are repeated all the same.
        return whole | {(path, TWICE) for path in positions(call.type) if path and call.row.repeats}

    def _call(self, call: ir.Call, state: State) -> Shares:
        callee = self.functions[call.callee]
        args = {var.name: self.read(arg, state) for var, arg in zip(callee.parameters, call.args, strict=True)}
        for name in callee.mutates:
            if _places([args[name]]) & _places(shares for other, shares in args.items() if other != name):
                self.refuse(f"`{call.callee}` changes an argument that may be part of another", 0)
        returned = self.results[call.callee]
        # By the place in an argument. If the callee puts one object of that in two places, it has said so itself.
        results, finals = (defaultdict[Place, Shares](Shares) for _ in range(2))
        marks = {entry for entry in returned if entry[1] in (TWICE, CONSTANT)}
        for var, arg in zip(callee.parameters, call.args, strict=True):
            for path, (name, where) in returned:
                held = Shares((path, place) for at, place in args[var.name] if at == where)
                parts = finals if callee.mutates and path[0] else results
                if name == former(var.name):
                    parts[var.name, where] |= _taken_out(held, arg)
                elif name == var.name:
                    parts[var.name, where] |= held
                elif name == final(var.name):
                    # An argument that was empty had no such place to tie the result to.
                    marks |= held if _places([held]) else {((1 + callee.mutates.index(var.name), *where), TWICE)}
        result, left = _together([*results.values()]), _together([*finals.values()])
        return result | left | marks | {(path, TWICE) for path, place in result if place in _places([left])}

    def _map(self, expr: ir.Map, state: State) -> Shares:
        source = self.read(expr.source, state)
        if expr.test:
            self.read(expr.test, state)
        element = _moved(self.read(expr.element, state), (), (0,))
        items = Shares(
            (path, place)
            for path, (name, where) in element
            for at, place in source
            if name == expr.var.name and at == (0, *where)
        )
        # What does not come from the item is the same object for every item.
        return _together([items, _repeated(Shares(entry for entry in element if entry[1][0] != expr.var.name))])


def _places(values: Iterable[Shares]) -> set[Place]:
    return {place for shares in values for _, place in shares if not place[0].startswith("'")}
