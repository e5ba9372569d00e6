"""What reading a marked function produces."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, fields
from functools import cached_property

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.lean_names import MODEL as MODEL
from pytest_code2lean.ir.types import DeclaredType, Type

#: The variable that stands for the value of the marked function in a contract.
OUTCOME = "result'"
#: Such a field is part of `FunctionSpec.key` only if it has a value, so that keys without it are as they were stored.
_IF_GIVEN = {"optional": True}


def original(name: str) -> str:
    """The name of a parameter's value at the call."""
    return f"{name}'old"


@dataclass(frozen=True)
class Clause:
    """One predicate of a contract, over the marked function's parameters and `OUTCOME`."""

    expr: ir.Expr
    text: str = field(compare=False, repr=False)


@dataclass(frozen=True)
class Hint:
    """One clause of a loop's invariant, or its measure. Loop 0 is the recursion."""

    loop: int
    invariant: ir.Expr | None
    measure: ir.Expr | None
    #: The helper that it is for. Empty for the function whose contract has it.
    helper: str = field(default="", metadata=_IF_GIVEN)


@dataclass(frozen=True)
class FunctionSpec:
    """A marked function, everything that it and its contract reach, and the contract."""

    functions: tuple[ir.Function, ...]
    requires: tuple[Clause, ...] = ()
    #: `equals` comes first, as `result == reference(…)`.
    ensures: tuple[Clause, ...] = ()
    raises: tuple[tuple[type[BaseException], Clause], ...] = ()
    #: The value that `equals` gives, over the parameters.
    equals: ir.Expr | None = None
    #: If the marked function was refused and has no body here, a hash of its code.
    unmodelled: str = ""
    hints: tuple[Hint, ...] = ()
    #: The marked functions that it calls or uses, with their contracts. Each has these `functions`, and another `root`.
    callees: tuple[FunctionSpec, ...] = ()
    root: str = MODEL
    #: The exception classes that are allowed on any input.
    may_raise: tuple[type[BaseException], ...] = ()
    #: What the theorem rests on besides `requires`, in Python's terms. It is printed with the theorem.
    premises: tuple[str, ...] = field(default=(), compare=False)
    #: For one of `callees` that a `uses=` names: what it is called as a lemma, and whether it is a law.
    lemma: str = field(default="", metadata=_IF_GIVEN)
    is_law: bool = field(default=False, metadata=_IF_GIVEN)
    #: The lemmas that its own `uses=` names.
    uses: tuple[str, ...] = field(default=(), metadata=_IF_GIVEN)

    def function(self, name: str) -> ir.Function:
        return next(function for function in self.functions if function.name == name)

    @cached_property
    def model(self) -> ir.Function:
        return self.function(self.root)

    @property
    def hinted(self) -> list[ir.Expr]:
        return [expr for hint in self.hints for expr in (hint.invariant, hint.measure) if expr]

    def hints_for(self, function: str, loop: int) -> list[Hint]:
        return [hint for hint in self.hints if (hint.helper or self.root, hint.loop) == (function, loop)]

    @cached_property
    def outcome(self) -> ir.Var:
        return ir.Var(OUTCOME, self.model.returns)

    @cached_property
    def result(self) -> ir.Expr:
        """What the function returns, apart from the arguments that it changes."""
        return ir.Field(self.outcome, 0, self.outcome.type.args[0]) if self.model.mutates else self.outcome

    def reached(self, *nodes: ir.Node) -> frozenset[str]:
        """The functions that these nodes call, directly or not."""
        found: set[str] = set()
        pending = list(nodes)
        while pending:
            for node in ir.walk(pending.pop()):
                if isinstance(node, ir.Call) and node.callee not in found:
                    found.add(node.callee)
                    pending.append(self.function(node.callee))
        return frozenset(found)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return (*self.requires, *self.ensures, *(when for _, when in self.raises))

    @cached_property
    def code(self) -> tuple[ir.Function, ...]:
        """The marked function and those that it calls, without those that only the contract does."""
        called = self.reached(self.model) | {self.root}
        return tuple(function for function in self.functions if function.name in called)

    @property
    def required(self) -> list[ir.Expr]:
        """The conjuncts of `requires`."""
        return [part for clause in self.requires for part in _conjuncts(clause.expr)]

    def observes(self, error: type[BaseException]) -> bool:
        """Whether the theorem could hold though the code raises this: it is declared, or caught."""
        handlers = (node for node in ir.walk(*self.code) if isinstance(node, ir.Handler))
        caught = [cls for handler in handlers for cls in handler.catches]
        return issubclass(error, (*caught, *self.may_raise, *(cls for cls, _ in self.raises)))

    @cached_property
    def errors(self) -> tuple[type[BaseException], ...]:
        """Every exception class that is raised or declared."""
        raised = effects.raised(*self.functions, *(clause.expr for clause in self.clauses))
        return tuple(dict.fromkeys([*(error for error, _ in self.raises), *self.may_raise, *raised]))

    @cached_property
    def nodes(self) -> tuple[ir.Node, ...]:
        """Of the functions, and of the contracts and hints of this one and its callees."""
        claims = (
            expr for spec in (self, *self.callees) for expr in (*(each.expr for each in spec.clauses), *spec.hinted)
        )
        return tuple(ir.walk(*self.functions, *claims))

    @cached_property
    def types(self) -> tuple[Type, ...]:
        """Every type that is used, each after those that it holds."""
        used = dict.fromkeys(type_ for node in self.nodes for type_ in ir.types_at(node))
        return tuple(dict.fromkeys(part for type_ in used for part in reversed(type_.parts)))

    @property
    def declared(self) -> list[DeclaredType]:
        return [type_ for type_ in self.types if isinstance(type_, DeclaredType)]

    @cached_property
    def uses_unicode(self) -> bool:
        return any(isinstance(node, ir.Prim) and node.row.unicode for node in self.nodes)

    @cached_property
    def key(self) -> str:
        """A hash of the meaning: comments, formatting, line numbers and the Python version do not change it."""
        return hashlib.sha256(ascii(_canonical(self)).encode()).hexdigest()


def _conjuncts(expr: ir.Expr) -> list[ir.Expr]:
    return (
        [*_conjuncts(expr.left), *_conjuncts(expr.right)] if isinstance(expr, ir.Logic) and expr.conjunction else [expr]
    )


def _canonical(value: object) -> object:
    if isinstance(value, type):
        # A class's module depends on how pytest imported it; what it inherits decides which handlers match.
        return [base.__qualname__ for base in value.__mro__]
    if isinstance(value, tuple):
        return list(map(_canonical, value))
    if isinstance(value, ir.Node | Clause | Hint | FunctionSpec | Type):
        parts = [(f, getattr(value, f.name)) for f in fields(value) if f.compare and f.repr]
        return [type(value).__name__, *(_canonical(part) for f, part in parts if part or f.metadata != _IF_GIVEN)]
    return value
