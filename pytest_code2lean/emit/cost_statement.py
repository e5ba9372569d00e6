"""The trusted Lean text of a cost theorem: the traced model, and what is claimed about it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.checker import Chunk
from pytest_code2lean.emit import terms, theorem_statement
from pytest_code2lean.emit.declarations import declarations, wire_forms
from pytest_code2lean.emit.functions import definitions
from pytest_code2lean.emit.printer import show, show_commands
from pytest_code2lean.emit.theorem_statement import claimed
from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import ProductType, Type
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import is_collection
from pytest_code2lean.library.tuples import product
from pytest_code2lean.passes.cost.counting import Count, count_steps
from pytest_code2lean.passes.cost.tracing import Traced

LIBRARY = files(__package__).joinpath("cost.lean").read_text(encoding="utf-8")
_RUN = lean.Local("run'")


@dataclass(frozen=True)
class Claim:
    theorem: str
    statement: str


STEADY, COUNTED, LEAKS = Claim("steady", "Steady"), Claim("counted", "Counted"), Claim("leaks", "Leaks")


@dataclass(frozen=True)
class CostModel:
    traced: Traced
    secret: tuple[str, ...]

    @property
    def parameters(self) -> tuple[ir.Var, ...]:
        return self.traced.model.parameters

    @cached_property
    def count(self) -> Count | None:
        return count_steps(self.traced)

    @cached_property
    def others(self) -> tuple[ir.Var, ...]:
        """The arguments of the second call."""
        return tuple(ir.Var(f"{v.name}'other", v.type) if v.name in self.secret else v for v in self.parameters)

    @cached_property
    def bound(self) -> tuple[ir.Var, ...]:
        return tuple(dict.fromkeys(self.parameters + self.others))

    @cached_property
    def same_lengths(self) -> list[lean.Term]:
        return [
            written("List.length {0} = List.length {1}", a, b)
            for one, other in zip(self.parameters, self.others, strict=True)
            if one != other
            for a, b in zip(_sized(terms.term(one), one.type), _sized(terms.term(other), one.type), strict=True)
        ]

    @cached_property
    def _spec(self) -> FunctionSpec:
        """With the traced functions beside the plain ones, and of the contract only `requires`."""
        spec = self.traced.spec
        needed = {MODEL} | spec.reached(spec.model, *(clause.expr for clause in spec.requires))
        plain = [function for function in spec.functions if function.name in needed]
        return FunctionSpec((*plain, *self.traced.functions.values()), requires=spec.requires)

    @cached_property
    def text(self) -> str:
        one, other = [*map(terms.term, self.parameters)], [*map(terms.term, self.others)]
        same = lean.apply("Cost.SameTrace", self._run(one), self._run(other))
        steady = lean.chain("→", [lean.apply("Pre", *one), lean.apply("Pre", *other), *self.same_lengths, same])
        commands = [*declarations(self._spec), *definitions(self._spec), theorem_statement.precondition(self._spec)]
        commands.append(claimed(STEADY.statement, (), lean.for_all(terms.parameters(self.bound), steady)))
        if self.count:
            total = terms.term(self.count.total)
            steps = lean.infix(lean.apply("Cost.steps", lean.Projection(_RUN, "1")), "=", total)
            ends = lean.apply("Cost.Ends", self._run(one), lean.fun(lean.Parameter(_RUN), steps))
            counted = lean.for_all(terms.parameters(self.parameters), lean.implies(lean.apply("Pre", *one), ends))
            commands.append(claimed(COUNTED.statement, (), counted))
        return show_commands(commands)

    @property
    def chunks(self) -> tuple[Chunk, ...]:
        return Chunk(LIBRARY, trusted=True), Chunk(self.text, trusted=True)

    @property
    def running(self) -> tuple[Chunk, ...]:
        """With what `entry` needs besides."""
        return *self.chunks, Chunk(show_commands(wire_forms(self._spec)), trusted=True)

    @property
    def entry(self) -> str:
        """A `Py.Entry`, from arguments to None outside `Pre`, or else the traced and the plain model's outcomes."""
        args = [*map(terms.term, self.parameters)]
        both = lean.apply("some", lean.tupled([self._run(args), lean.apply(MODEL, *args)]))
        body = lean.apply("cond", theorem_statement.decision("Pre", *args), both, lean.Name("none"))
        return show(theorem_statement.entry(self.parameters, body))

    def leak(self, one: Sequence[Any], other: Sequence[Any]) -> Chunk:
        """That both calls are in the domain and end, with different traces."""
        a, b = (
            [terms.typed(family(v.type).literal(arg), v.type) for arg, v in zip(args, self.parameters, strict=True)]
            for args in (one, other)
        )
        differ = written("Cost.differ {0} {1} = true", self._run(a), self._run(b))
        claim = lean.chain("∧", [lean.apply("Pre", *a), lean.apply("Pre", *b), differ])
        return Chunk(show_commands([claimed(LEAKS.statement, (), claim)]), trusted=True)

    def _run(self, args: Sequence[lean.Term]) -> lean.Term:
        return lean.apply(lean_names.function(self.traced.root), *args)


def _sized(value: lean.Term, type_: Type) -> Iterator[lean.Term]:
    """The parts of a secret whose lengths are public."""
    if is_collection(type_):
        yield value
    elif isinstance(type_, ProductType):
        for at, part in enumerate(type_.args):
            yield from _sized(product(type_).field(value, at), part)
