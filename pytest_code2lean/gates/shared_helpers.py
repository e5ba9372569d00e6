"""The helpers that a function and its contract both call, and claims that say no more than that they do.

    def fee(cents):                 equals=lambda cents: 1 + percent(cents)
        amount = percent(cents)
        return amount + 1

Both come to the term `percent(cents) + 1`, so the claim would hold whatever `percent` did.
"""

from __future__ import annotations

import collections
import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import INT, RecordType
from pytest_code2lean.source.contract import Predicate
from pytest_code2lean.source.definitions import marks_on, unwrap
from pytest_code2lean.source.lowering import Program
from pytest_code2lean.subject import Subject

_MAX_ROUNDS = 8
#: Following each side of each `if` to the end of its function could take a time that doubles with every one.
_MAX_STEPS = 5_000
_REFLEXIVE = (ops.EQUAL, ops.AT_MOST, ops.AT_LEAST)


@dataclass(frozen=True)
class Sharing:
    helpers: tuple[Any, ...] = ()
    #: Those with no mark of their own on which a claim rests that only repeats the function.
    repeated: tuple[Any, ...] = ()
    #: Whether another claim depends on what they return. How much it says is not known, so the label is `partial`.
    says_more: bool = False


def sharing(subject: Subject) -> Sharing:
    """The contract is read again, because in the theorem a helper of one line has been replaced by its body."""
    contract = subject.contract
    claims = [*filter(None, [contract.equals]), *contract.ensures]
    if not subject.spec or subject.spec.unmodelled or subject.theorem or len(subject.spec.functions) == 1:
        return Sharing()
    program = Program(
        {unwrap(subject.mark.function): subject.signature.stated_types}, replace(contract, kept_on_raising=())
    )
    for _ in range(_MAX_ROUNDS):
        program.restart()
        program.callee(program.body(subject.mark.function), subject.spec.model.parameters, name=MODEL)
        names = [_lowered(program, subject, claim) for claim in claims]
        if program.settled:
            break
    spec = FunctionSpec(tuple(program.functions.values()))
    claimed = {program.origins[name] for name in spec.reached(*map(spec.function, names))}
    shared = {
        name: origin
        for name in sorted(spec.reached(spec.model))
        if (origin := program.origins[name]) in claimed and origin is not program.origins[MODEL] and _is_own(origin)
    }
    if not (helpers := tuple(dict.fromkeys(shared.values()))):
        return Sharing()
    terms = _Terms(spec, {name: origin for name, origin in program.origins.items() if origin in helpers})
    arguments = {var.name: terms.make("argument", var.name) for var in spec.model.parameters}
    outcome = terms.returned(spec.model.body, arguments)
    if outcome is None:
        return Sharing(helpers)
    result = terms.field(outcome, 0) if spec.model.mutates else outcome
    finals = arguments | {name: terms.field(outcome, at) for at, name in enumerate(spec.model.mutates, 1)}
    values = {**arguments, contract.result_name: result, contract.after_name: terms.make("display", *finals.values())}
    parts: list[int] = []
    terms.cancelled.clear()
    for claim, name in zip(claims, names, strict=True):
        term = terms.call(name, [values[each] for each in claim.names])
        parts += terms.conjuncts(terms.make(ops.EQUAL, result, term) if claim is contract.equals else term)
    repeating = [part for part in parts if terms.is_repetition(part)]
    resting_on = terms.helpers_in([*repeating, *terms.cancelled]) if repeating else []
    unmarked = [each for each in resting_on if not _is_marked(each, subject)]
    tested = terms.helpers_in([part for part in parts if part not in repeating])
    return Sharing(helpers, tuple(unmarked), any(each in tested for each in unmarked))


def _lowered(program: Program, subject: Subject, claim: Predicate) -> str:
    assert subject.spec
    model, contract = subject.spec.model, subject.contract
    given = {var.name: var.type for var in model.parameters}
    finals = given | dict(zip(model.mutates, model.returns.args[1:], strict=False))
    given[contract.after_name] = RecordType(tuple(finals.values()), "after", tuple(finals))
    given[contract.result_name] = subject.spec.result.type
    body = program.body(claim.function)
    names = body.parameters[bool(body.receiver) :]
    parameters = [ir.Var(name, given[each]) for name, each in zip(names, claim.names, strict=True)]
    return program.callee(body, parameters, as_test=claim is not contract.equals).name


def _is_own(function: Any) -> bool:
    """A record's checks are run on both sides without either one asking for them. So are a library's conditions."""
    if function is None or function.__name__ == "__post_init__" or function.__code__.co_filename.startswith("<"):
        return False
    return str(function.__module__).partition(".")[0] not in sys.stdlib_module_names


def _is_marked(function: Any, subject: Subject) -> bool:
    """By its own module or the one that marks the subject: which others are imported depends on the run."""
    homes = function.__globals__, subject.mark.namespace
    return any(
        not (mark.pending or mark.law) and any(mark.namespace is h for h in homes) for mark in marks_on(function)
    )


class _Terms:
    """Values as numbered terms, equal if they differ only in layout and in the order of sums and products."""

    def __init__(self, spec: FunctionSpec, shared: Mapping[str, Any]) -> None:
        self._spec, self._shared = spec, shared
        self._numbers: dict[tuple[Hashable, ...], int] = {}
        self._terms: list[tuple[Any, ...]] = []
        self._inside: list[list[int]] = []
        self._calling: set[str] = set()
        self._steps = 0
        #: Those that were added and taken away again, as in `result + tax(x) == x`.
        self.cancelled: set[int] = set()
        self._raises = self.make("raises", "")

    def make(self, head: Hashable, *parts: Hashable) -> int:
        """Those of the parts that are integers are terms."""
        if (term := (head, *parts)) not in self._numbers:
            self._numbers[term] = len(self._terms)
            self._terms.append(term)
            self._inside.append([part for part in parts if isinstance(part, int)])
        return self._numbers[term]

    def field(self, whole: int, index: int) -> int:
        head, *parts = self._terms[whole]
        return int(parts[index]) if head == "display" else self.make(("field", index), whole)

    def conjuncts(self, term: int) -> list[int]:
        head, *parts = self._terms[term]
        return [each for part in parts for each in self.conjuncts(part)] if head == "and" else [term]

    def is_repetition(self, term: int) -> bool:
        """A choice that the contract spells out is a claim of its own, even if the function makes the same one."""
        head, *parts = self._terms[term]
        if head == "or":
            return any(map(self.is_repetition, parts))
        if head not in _REFLEXIVE:
            return False
        same = parts[0] == parts[1] or self._sum([(parts[0], 1), (parts[1], -1)]) == self._sum([])
        return same and all(self._terms[part][0] != "if" for part in self._within(parts))

    def helpers_in(self, terms: Sequence[int]) -> list[Any]:
        heads = {self._terms[term][0] for term in self._within(terms)}
        return list(dict.fromkeys(each for each in self._shared.values() if each in heads))

    def _within(self, terms: Sequence[int]) -> set[int]:
        found, pending = set(terms), list(terms)
        while pending:
            new = set(self._inside[pending.pop()]) - found
            found |= new
            pending += new
        return found

    def call(self, name: str, args: Sequence[int]) -> int:
        function = self._spec.function(name)
        found = None
        if name not in self._shared and name not in self._calling and name != MODEL:
            self._calling.add(name)
            found = self.returned(
                function.body, {v.name: arg for v, arg in zip(function.parameters, args, strict=True)}
            )
            self._calling.remove(name)
        return self.make(self._shared.get(name, ("call", name)), *args) if found is None else found

    def returned(self, block: ir.Block, values: Mapping[str, int]) -> int | None:
        """What a block returns when it does not raise. None if it loops."""
        values = dict(values)
        for at, statement in enumerate(block):
            self._steps += 1
            match statement:
                case _ if self._steps > _MAX_STEPS:
                    return None
                case ir.Assign(var, value):
                    values[var.name] = self._term(value, values)
                case ir.Return(value):
                    return self._term(value, values)
                case ir.Raise():
                    return self._raises
                case ir.If(test, then, otherwise):
                    yes, no = (self.returned(side + block[at + 1 :], values) for side in (then, otherwise))
                    return None if yes is None or no is None else self._choice(self._term(test, values), yes, no)
                case ir.Try(body, handlers, otherwise):
                    if any(self.returned(handler.body, values) != self._raises for handler in handlers):
                        return None
                    return self.returned(body + otherwise + block[at + 1 :], values)
                case ir.Loop():
                    return None
        return None

    def _choice(self, test: int, yes: int, no: int) -> int:
        if yes == no or self._raises in (yes, no):
            return no if yes == self._raises else yes
        if (self._terms[yes][0], self._terms[no][0]) == (("constant", "True"), ("constant", "False")):
            return test
        return self.make("if", test, yes, no)

    def _term(self, expr: ir.Expr, values: Mapping[str, int]) -> int:
        expr = ir.bare(expr)
        if isinstance(expr, ir.Binder):
            depth = sum(self._terms[term][0] == "bound" for term in set(values.values()))
            values = {**values, expr.var.name: self.make("bound", str(depth))}
        parts = [self._term(part, values) for part in ir.children(expr) if isinstance(part, ir.Expr)]
        match expr:
            case ir.Var(name):
                return values[name] if name in values else self.make("unassigned", name)
            case ir.Const(value) if expr.type == INT:
                return self._sum([(self.make("one"), int(value))])
            case ir.Const(value):
                return self.make(("constant", repr(value)))
            case ir.Call(callee):
                return self.call(callee, parts)
            case ir.Field(_, index):
                return self.field(parts[0], index)
            case ir.Display():
                return self.make("display", *parts)
            case ir.Cond():
                return self._choice(*parts)
            case ir.Logic(conjunction):
                return self.make("and" if conjunction else "or", *parts)
            case ir.Prim(op):
                return self._operation(op, parts, expr.type == INT)
        return self.make((type(expr).__name__, getattr(expr, "universal", None)), *parts)

    def _operation(self, op: Operation, parts: list[int], of_integers: bool) -> int:
        signs = {ops.ADD: (1, 1), ops.SUBTRACT: (1, -1), ops.NEGATE: (-1,), ops.PLUS: (1,)}
        if op in (ops.UNWRAP, ops.SHARED, ops.LIST, ops.BOOL) or (op == ops.INT and of_integers):
            return parts[0]
        if of_integers and op in signs:
            return self._sum(list(zip(parts, signs[op], strict=True)))
        if of_integers and op == ops.MULTIPLY:
            for factor, other in (parts, parts[::-1]):
                if (multiples := self._multiples(factor)).keys() <= {one := self.make("one")}:
                    return self._sum([(other, multiples.get(one, 0))])
        commutes = of_integers and op in (ops.MULTIPLY, ops.MAX, ops.MIN)
        return self.make(op, *(sorted(parts) if commutes else parts))

    def _multiples(self, term: int) -> dict[int, int]:
        head, *parts = self._terms[term]
        is_sum = isinstance(head, tuple) and head[0] == "sum"
        return dict(zip(parts, head[1], strict=True)) if is_sum else {term: 1}

    def _sum(self, terms: Sequence[tuple[int, int]]) -> int:
        total = collections.Counter[int]()
        for term, factor in terms:
            total.update({part: times * factor for part, times in self._multiples(term).items()})
        self.cancelled.update(part for part, times in total.items() if not times)
        kept = dict(sorted(pair for pair in total.items() if pair[1]))
        return next(iter(kept)) if list(kept.values()) == [1] else self.make(("sum", tuple(kept.values())), *kept)
