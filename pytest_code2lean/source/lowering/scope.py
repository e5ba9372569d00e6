"""What is known of the variables at one point of a function."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import NoneType, OptionalType, Type, UnboundType


@dataclass(frozen=True)
class Scope:
    #: None for a variable that has no one type here. That is refused only if it is read.
    variables: Mapping[str, Type | None]
    #: Optional values that are known not to be None.
    present: frozenset[ir.Expr] = frozenset()
    #: Local functions and imports whose statement has run.
    defined: frozenset[str] = frozenset()

    def listed(self) -> tuple[ir.Var, ...]:
        return tuple(ir.Var(name, type_) for name, type_ in self.variables.items() if type_)

    def assigning(self, name: str, type_: Type | None) -> Scope:
        kept = frozenset(fact for fact in self.present if all(var.name != name for var in ir.free(fact)))
        return replace(self, variables={**self.variables, name: type_}, present=kept)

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
    return Scope(variables, present, frozenset.intersection(*(scope.defined for scope in scopes)))


def _present(test: ir.Expr, outcome: bool) -> frozenset[ir.Expr]:
    match test:
        case ir.Prim(op, (inner,)) if op is ops.NOT:
            return _present(inner, not outcome)
        case ir.Prim(op, (value,)) if op is ops.IS_NONE and not outcome:
            return frozenset({value})
        case ir.Logic(conjunction, left, right) if conjunction == outcome:
            return _present(left, outcome) | _present(right, outcome)
    return frozenset()
