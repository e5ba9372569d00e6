"""What is known of the variables at one point of a function."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import NoneType, OptionalType, Type, UnboundType


@dataclass(frozen=True)
class Part:
    """The variable `name` is the very object that `whole[index]…` is, as after `row = grid[i]`."""

    name: str
    whole: str
    indexes: tuple[ir.Expr, ...]

    def survives(self, name: str, path: tuple[int, ...] | None) -> bool:
        """An assignment to `name`. A change deep enough in the whole leaves each of these objects in its place."""
        if name == self.name or any(_reads(index, name) for index in self.indexes):
            return False
        return name != self.whole or (path is not None and len(path) >= len(self.indexes))


def as_passed(parameter: str) -> Part:
    """The caller's object, while the parameter still names it."""
    return Part(f"{parameter}'passed", parameter, ())


@dataclass(frozen=True)
class Scope:
    #: None for a variable that has no one type here. That is refused only if it is read.
    variables: Mapping[str, Type | None]
    #: Optional values that are known not to be None.
    present: frozenset[ir.Expr] = frozenset()
    #: Local functions and imports whose statement has run.
    defined: frozenset[str] = frozenset()
    parts: frozenset[Part] = frozenset()
    #: The variables that hold an iterator, each with an expression that still gives its items.
    iterators: frozenset[tuple[str, ir.Expr]] = frozenset()

    def listed(self) -> tuple[ir.Var, ...]:
        return tuple(ir.Var(name, type_) for name, type_ in self.variables.items() if type_)

    def assigning(self, name: str, type_: Type | None, path: tuple[int, ...] | None = None) -> Scope:
        present = frozenset(fact for fact in self.present if not _reads(fact, name))
        return replace(self.forgetting(name, path), variables={**self.variables, name: type_}, present=present)

    def forgetting(self, name: str, path: tuple[int, ...] | None = None) -> Scope:
        """Without the parts and iterators that depend on a variable."""
        iterators = frozenset((own, items) for own, items in self.iterators if own != name and not _reads(items, name))
        return replace(self, parts=frozenset(p for p in self.parts if p.survives(name, path)), iterators=iterators)

    def part(self, name: str) -> Part | None:
        return next((part for part in self.parts if part.name == name), None)

    def given(self, test: ir.Expr, outcome: bool) -> Scope:
        return replace(self, present=self.present | _present(test, outcome))

    def _has_value(self, name: str) -> bool:
        type_ = self.variables.get(name)
        if type_ is None or isinstance(type_, NoneType | UnboundType):
            return False
        return not isinstance(type_, OptionalType) or ir.Var(name, type_) in self.present


def join(reaching: Iterable[Scope | None]) -> Scope | None:
    """Where paths meet. None stands for a path that never arrives."""
    scopes = [scope for scope in reaching if scope]
    if not scopes:
        return None
    variables: dict[str, Type | None] = {}
    present = frozenset.intersection(*(scope.present for scope in scopes))
    for name in dict.fromkeys(name for scope in scopes for name in scope.variables):
        found = [scope.variables.get(name, types.unbound(types.NEVER)) for scope in scopes]
        known = [type_ for type_ in found if type_]
        variables[name] = joined = types.join_all(known) if known == found else None
        if joined and isinstance(joined, OptionalType) and all(scope._has_value(name) for scope in scopes):
            present |= {ir.Var(name, joined)}
    return Scope(
        variables,
        present,
        frozenset.intersection(*(scope.defined for scope in scopes)),
        frozenset.intersection(*(scope.parts for scope in scopes)),
        frozenset.intersection(*(scope.iterators for scope in scopes)),
    )


def _reads(expr: ir.Expr, name: str) -> bool:
    return any(var.name == name for var in ir.free(expr))


def _present(test: ir.Expr, outcome: bool) -> frozenset[ir.Expr]:
    match test:
        case ir.Prim(op, (inner,)) if op is ops.NOT:
            return _present(inner, not outcome)
        case ir.Prim(op, (value,)) if op is ops.IS_NONE and not outcome:
            return frozenset({value})
        case ir.Logic(conjunction, left, right) if conjunction == outcome:
            return _present(left, outcome) | _present(right, outcome)
    return frozenset()
