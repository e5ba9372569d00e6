"""The trusted Lean text of a cost theorem: the traced model, and what is claimed about it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.checker import Chunk
from pytest_code2lean.cost.counting import Count, count_steps
from pytest_code2lean.cost.flow import has_length
from pytest_code2lean.cost.tracing import Traced
from pytest_code2lean.emit import names, terms, theorem_statement
from pytest_code2lean.emit.functions import definitions
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import Type
from pytest_code2lean.sampling.values import Args, item_type, items_of

LIBRARY = files(__package__).joinpath("library.lean").read_text(encoding="utf-8")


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
    def same_lengths(self) -> list[str]:
        return [
            f"List.length {a} = List.length {b}"
            for one, other in zip(self.parameters, self.others, strict=True)
            if one != other
            for a, b in zip(_sized(terms.term(one), one.type), _sized(terms.term(other), one.type), strict=True)
        ]

    @cached_property
    def text(self) -> str:
        spec, root = self.traced.spec, names.function(self.traced.root)
        needed = {MODEL} | spec.reached(spec.model, *(clause.expr for clause in spec.requires))
        plain = [function for function in spec.functions if function.name in needed]
        one, other = _applied(self.parameters), _applied(self.others)
        assumed = " → ".join([f"Pre{one}", f"Pre{other}", *self.same_lengths])
        parts = [
            definitions(FunctionSpec((*plain, *self.traced.functions.values()))),
            theorem_statement.precondition(spec),
            f"def {STEADY.statement} : Prop :=\n  ∀{names.binders(self.bound)}, {assumed} →\n"
            f"    Cost.SameTrace ({root}{one}) ({root}{other})\n",
        ]
        if self.count:
            parts.append(
                f"def {COUNTED.statement} : Prop :=\n  ∀{names.binders(self.parameters)}, Pre{one} →\n"
                f"    Cost.Ends ({root}{one}) fun run' => Cost.steps run'.1 = ({terms.term(self.count.total)})\n"
            )
        return "\n".join(parts)

    @property
    def chunks(self) -> tuple[Chunk, ...]:
        return Chunk(LIBRARY, trusted=True), Chunk(self.text, trusted=True)

    @property
    def entry(self) -> str:
        """A `Py.Entry`, from arguments to None outside `Pre`, or else the traced and the plain model's outcomes."""
        args = _applied(self.parameters)
        taken = f"({names.pattern(self.parameters)} : {names.product(var.type for var in self.parameters)})"
        return (
            f"Py.entry fun {taken} => bif @decide (Pre{args}) (by unfold Pre; infer_instance)\n"
            f"  then some ({names.function(self.traced.root)}{args}, {MODEL}{args}) else none"
        )

    def leak(self, one: Args, other: Args) -> Chunk:
        """That both calls are in the domain and end, with different traces."""
        a, b = (
            " ".join(terms.typed(_literal(arg, v.type), v.type) for arg, v in zip(args, self.parameters, strict=True))
            for args in (one, other)
        )
        root = names.function(self.traced.root)
        claim = f"Pre {a} ∧ Pre {b} ∧\n  Cost.differ ({root} {a}) ({root} {b}) = true"
        return Chunk(f"def {LEAKS.statement} : Prop := {claim}\n", trusted=True)


def _applied(variables: Sequence[ir.Var]) -> str:
    return "".join(f" {terms.term(var)}" for var in variables)


def _sized(text: str, type_: Type) -> Iterator[str]:
    """The parts of a secret whose lengths are public."""
    if has_length(type_):
        yield text
    elif type_.kind == "tuple":
        for at, part in enumerate(type_.args):
            yield from _sized(terms.field(text, type_, at), part)


def _literal(value: Any, type_: Type) -> str:
    match type_.kind:
        case "int":
            return str(int(value))
        case "bool":
            return str(bool(value)).lower()
        case "none":
            return "()"
        case "optional":
            return "none" if value is None else f"some ({_literal(value, type_.item)})"
        case "tuple":
            return f"({', '.join(map(_literal, value, type_.args))})"
    return f"[{', '.join(_literal(item, item_type(type_)) for item in items_of(value))}]"
