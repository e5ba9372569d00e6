"""What is known of the variables at one point of a function."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import NoneType, OptionalType, Type, UnboundType, UnionType
from pytest_code2lean.passes.premises.places import place_of

#: The way from a value down to an object in it: for each step, an index into `Type.args`.
Path = tuple[int, ...]
#: The fields and items where a change may put other objects.
Moves = frozenset[Path]
#: The position of a field, or the index or key of an item.
Step = int | ir.Expr


def stays(path: Path, moves: Moves) -> bool:
    return not any(path[: len(moved)] == moved for moved in moves)


def is_touched(path: Path, moves: Moves) -> bool:
    return any(path[: len(moved)] == moved[: len(path)] for moved in moves)


@dataclass(frozen=True)
class Route:
    """An object that a variable holds, such as `grid[i]` or `self.accounts[name]`."""

    whole: str
    steps: tuple[Step, ...] = ()
    path: Path = ()

    @property
    def reads(self) -> set[str]:
        return {var.name for step in self.steps if not isinstance(step, int) for var in ir.free(step)}

    @property
    def to_container(self) -> Route | None:
        """Without its last step, if that is an index or a key."""
        is_item = self.steps and not isinstance(self.steps[-1], int)
        return Route(self.whole, self.steps[:-1], self.path[:-1]) if is_item else None

    def within(self, outer: Route) -> Route:
        """The same, if `outer` leads to its variable's object."""
        return Route(outer.whole, (*outer.steps, *self.steps), (*outer.path, *self.path))

    def survives(self, name: str, moves: Moves | None) -> bool:
        """An assignment to `name`, or with `moves` a change of it in place."""
        return name not in self.reads and (name != self.whole or (moves is not None and stays(self.path, moves)))


@dataclass(frozen=True)
class Part:
    """The variable `name` is the very object that the route leads to, as after `row = grid[i]`."""

    name: str
    route: Route


def as_passed(parameter: str) -> Part:
    """The caller's object, while the parameter still names it."""
    return Part(f"{parameter}'passed", Route(parameter))


@dataclass(frozen=True)
class Scope:
    #: None for a variable that has no one type here. That is refused only if it is read.
    variables: Mapping[str, Type | None]
    #: Optional values that are known not to be None, and tests that rule out a member of a union.
    present: frozenset[ir.Expr] = frozenset()
    #: Local functions and imports whose statement has run.
    defined: frozenset[str] = frozenset()
    parts: frozenset[Part] = frozenset()
    #: The variables that hold an iterator, each with an expression that still gives its items.
    iterators: frozenset[tuple[str, ir.Expr]] = frozenset()
    #: The same, for lists of objects that were picked out of another container.
    selections: frozenset[tuple[str, ir.Expr]] = frozenset()

    def listed(self) -> tuple[ir.Var, ...]:
        return tuple(ir.Var(name, type_) for name, type_ in self.variables.items() if type_)

    def assigning(self, name: str, type_: Type | None, moves: Moves | None = None) -> Scope:
        is_same = moves is not None and self.variables.get(name) == type_
        present = frozenset(
            fact for fact in self.present if not _reads(fact, name) or (is_same and _lasts(fact, moves))
        )
        return replace(self.forgetting(name, moves), variables={**self.variables, name: type_}, present=present)

    def forgetting(self, name: str, moves: Moves | None = None) -> Scope:
        """Without the parts, iterators and selections that depend on a variable."""
        iterators, selections = (
            frozenset((own, items) for own, items in known if own != name and not _reads(items, name))
            for known in (self.iterators, self.selections)
        )
        parts = frozenset(part for part in self.parts if part.name != name and part.route.survives(name, moves))
        return replace(self, parts=parts, iterators=iterators, selections=selections)

    def part(self, name: str) -> Part | None:
        return next((part for part in self.parts if part.name == name), None)

    def is_selection(self, value: ir.Expr) -> bool:
        return isinstance(value, ir.Var) and value.name in dict(self.selections)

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
        frozenset.intersection(*(scope.selections for scope in scopes)),
    )


def _reads(expr: ir.Expr, name: str) -> bool:
    return any(var.name == name for var in ir.free(expr))


def _lasts(fact: ir.Expr, moves: Moves | None) -> bool:
    """Whether it is about a field of a variable that a change leaves in its place."""
    tested = fact.args[0] if isinstance(fact, ir.Prim) and fact.op is ops.IS_NONE else fact
    path = tuple(step for step in place_of(tested) or () if isinstance(step, int))
    return bool(path) and stays(path, moves or frozenset({()}))


def _is_about(fact: ir.Expr, optional: ir.Expr) -> bool:
    """Whether it rules out a member of this one's union."""
    match fact:
        case ir.Prim(ops.IS_NONE, (ir.Field(ir.Prim(ops.UNWRAP, (held,))),)):
            return held == optional
    return False


def _present(test: ir.Expr, outcome: bool) -> frozenset[ir.Expr]:
    match test:
        case ir.Prim(op, (inner,)) if op is ops.NOT:
            return _present(inner, not outcome)
        case ir.Prim(op, (value,)) if op is ops.IS_NONE and not outcome:
            return frozenset({value})
        case ir.Prim(op, (ir.Field(whole),)) if op is ops.IS_NONE and isinstance(whole.type, UnionType):
            return frozenset({test})
        case ir.Logic(conjunction, left, right) if conjunction == outcome:
            return _present(left, outcome) | _present(right, outcome)
        case ir.Cond(ir.Prim(op, (value,)), ir.Const(False), rest) | ir.Logic(
            True, ir.Prim(ops.NOT, (ir.Prim(op, (value,)),)), rest
        ) if op is ops.IS_NONE and isinstance(value.type.item, UnionType):
            # What is ruled out of an optional union is asked about only where that is not None.
            tests = (fact for fact in _present(rest, outcome) if outcome or _is_about(fact, value))
            return frozenset({*tests, *[value] * outcome})
    return frozenset()
