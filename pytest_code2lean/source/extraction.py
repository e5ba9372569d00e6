"""Reading a marked function and its contract."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.printing import operand
from pytest_code2lean.ir.problems import BadContract, Problem, Refusal, Unsupported
from pytest_code2lean.ir.spec import MODEL, Clause, FunctionSpec
from pytest_code2lean.ir.types import (
    BOOL,
    BoolType,
    DecimalType,
    DefaultDictType,
    NoneType,
    ObjectType,
    OptionalType,
    RecordType,
    Type,
)
from pytest_code2lean.library import apply, rounding, widen
from pytest_code2lean.library.abstract import concrete
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.marking import Mark, is_given
from pytest_code2lean.passes import premises
from pytest_code2lean.passes.aliasing import check_aliasing
from pytest_code2lean.passes.bool_int_check import check_blurring
from pytest_code2lean.passes.distinct_names import with_distinct_names
from pytest_code2lean.passes.old_arguments import with_old_arguments
from pytest_code2lean.passes.premises.places import negated, place_of
from pytest_code2lean.source import callers
from pytest_code2lean.source.annotations import read_fields, read_outline
from pytest_code2lean.source.contract import Contract, Predicate, read_contract
from pytest_code2lean.source.definitions import marks_of, name_in_python, unwrap
from pytest_code2lean.source.float_bounds import unbounded, with_short_arguments
from pytest_code2lean.source.hints import Helper, read_helper_hints, read_hints
from pytest_code2lean.source.lapses import is_ever_changed
from pytest_code2lean.source.lowering import Program
from pytest_code2lean.source.lowering.conditions import is_none, negation
from pytest_code2lean.source.lowering.frame import REFUSED
from pytest_code2lean.source.lowering.program import MAX_ROUNDS
from pytest_code2lean.source.ordinary_numbers import with_ordinary_numbers
from pytest_code2lean.source.signature import Signature
from pytest_code2lean.source.untyped import signature_of

#: By parameter, the one value for which the marked function is read.
Fixed = Mapping[str, bool | None]


def extract(function: Any, signature: Signature, contract: Contract, unmodelled: str = "") -> FunctionSpec:
    """Raises `Unsupported`, with all the problems found, or `BadContract`. With `unmodelled`, the body is not read."""
    program, spec, problems = _read(function, signature, contract, bool(unmodelled), {})
    if problems and (fixed := _fixed(spec)):
        # What has no model may be in a branch that `requires` switches off.
        program, spec, problems = _read(function, signature, contract, bool(unmodelled), fixed)
    if problems:
        raise Unsupported(problems)
    rest = list(premises.premises(spec, may_overflow=contract.tolerates(RecursionError)))
    spec = with_ordinary_numbers(spec, every_int=signature.is_drawn)
    assumed = sorted({premise for kept in spec.functions for premise in program.premises.get(kept.name, ())})
    every = tuple(dict.fromkeys([*signature.premises, *spec.premises, *assumed, *rest]))
    return with_distinct_names(with_old_arguments(replace(spec, unmodelled=unmodelled, premises=every)))


def _read(
    function: Any, signature: Signature, contract: Contract, bodiless: bool, fixed: Fixed
) -> tuple[Program, FunctionSpec, list[Problem]]:
    program = Program({unwrap(function): signature.stated_types}, contract)
    for _ in range(MAX_ROUNDS):
        program.restart()
        reading = _Reading(program, function, signature, contract, bodiless, fixed)
        if program.settled:
            break
    spec = with_short_arguments(reading.spec)
    if any(unbounded(spec)) and not rounding.is_unbounded():
        with rounding.without_bounds():
            return _read(function, signature, contract, bodiless, fixed)
    problems = [*reading.problems, *(p for kept in spec.functions for p in program.problems[kept.name])]
    problems += unbounded(spec)
    problems += [problem for kept in spec.code for problem in program.list_only.get(kept.name, ())]
    problems += premises.problems(spec)
    if bodiless and contract.kept_on_raising:
        problems.append(reading.at("a proposer's model cannot say in what state an exception leaves the instance"))
    if not program.settled:
        problems.append(reading.at("the result type of a recursive function keeps growing"))
    blurred = check_blurring(spec.functions, [clause.expr for clause in spec.clauses])
    problems += (reading.at(what, "convert it with `int(…)`") for what in _disguised(spec))
    is_made = any(contract.result_name in each.names for each in contract.kept)
    is_changed = bool(contract.kept) and any(var.name in spec.model.mutates for var in spec.model.parameters[:1])
    changing = functools.partial(is_ever_changed, read=read_outline) if is_made or is_changed else None
    return (
        program,
        spec,
        problems
        or [*check_aliasing(spec.functions, changing, constructs=is_made), *blurred, *map(reading.at, _clashes(spec))],
    )


def _fixed(spec: FunctionSpec) -> Fixed:
    """The parameters that `requires` holds to True, to False or to None."""
    found: dict[str, bool | None] = {}
    for claim in spec.required:
        match negated(claim) or claim, negated(claim) is None:
            case ir.Var(name, BoolType()), holds:
                found[name] = holds
            case ir.Prim(op, (ir.Var(name, BoolType()), ir.Const(value))), holds if op is ops.EQUAL:
                found[name] = value == holds
            case ir.Prim(op, (ir.Var(name),)), True if op is ops.IS_NONE:
                found[name] = None
    return found


def called_by(function: Any, signature: Signature) -> dict[Any, Type]:
    """The Python functions that this one calls, directly or not, with the types of their results."""
    program = Program({unwrap(function): signature.stated_types})
    parameters = tuple(ir.Var(parameter.name, parameter.type) for parameter in signature.parameters)
    for _ in range(MAX_ROUNDS):
        program.restart()
        with contextlib.suppress(Unsupported):
            _lower(program, function, parameters)
        if program.settled:
            break
    return {
        origin: FunctionSpec((program.functions[name],), root=name).result.type
        for name, origin in program.origins.items()
        if origin and origin is not unwrap(function) and name in program.functions
    }


def _lower(
    program: Program, function: Any, parameters: tuple[ir.Var, ...], name: str = MODEL, fixed: Fixed | None = None
) -> str:
    """A helper is refused at the line that calls it. A marked function has no such line."""
    try:
        return program.callee(program.fixing(program.body(function), fixed or {}), parameters, name=name).name
    except Refusal as refusal:
        code = unwrap(function).__code__
        raise Unsupported([Problem(code.co_filename, code.co_firstlineno, refusal.what, refusal.advice)]) from None


def _opened(expr: ir.Expr) -> ir.Expr:
    """With `after.xs` replaced by what it stands for."""
    expr = ir.rebuild(expr, _opened)
    if isinstance(expr, ir.Field) and isinstance(expr.value, ir.Display) and expr.value.type.is_ours:
        return expr.value.items[expr.index]
    return expr


def _disguised(spec: FunctionSpec) -> Iterator[str]:
    """The fields that are read as plain ints and may hold something else, if the code can tell."""
    if any(isinstance(node, ir.Prim) and node.row.tells_bools for node in spec.nodes):
        reads = ((node.value.type, node.index) for node in spec.nodes if isinstance(node, ir.Field))
        for owner, at in dict.fromkeys(reads):
            if (
                isinstance(owner, RecordType)
                and owner.cls
                and (what := read_fields(owner.cls)[owner.fields[at]].disguise)
            ):
                yield f"{what}, and this code can tell that from a plain int"


def _clashes(spec: FunctionSpec) -> Iterator[str]:
    names = [error.__qualname__ for error in spec.errors]
    return (f"two exception classes are both called `{name}`" for name in names if names.count(name) > 1)


class _Reading:
    def __init__(
        self,
        program: Program,
        function: Any,
        signature: Signature,
        contract: Contract,
        bodiless: bool,
        fixed: Fixed,
    ) -> None:
        parameters = tuple(ir.Var(parameter.name, parameter.type) for parameter in signature.parameters)
        if bodiless:
            program.leave_unread(function, parameters, signature.returns)
        else:
            _lower(program, function, parameters, fixed=fixed)
        own = _Clauses(program, program.functions[MODEL], signature, contract)
        others = _Others(program)
        first = own.spec if bodiless else others.with_lemmas(own.spec, contract)
        self.problems, self.at = [*own.problems, *others.problems], own.at
        # A lemma's proof goes through marked helpers too, and those may use further lemmas.
        called, seen = set[str](), {MODEL}
        while True:
            roots = [MODEL, *(lemma.root for lemma in others.lemmas.values())]
            reached = program.reached(*(program.functions[root] for root in roots)) or ()
            called |= {*roots, *(each.name for each in reached)}
            if not (new := sorted(called - seen)):
                break
            seen |= called
            for name in new:
                others.add_callee(name)
        specs = [first, *(_with_hints_of(first, other) for other in (*others.callees, *others.lemmas.values()))]
        every = FunctionSpec(tuple(program.functions.values()))
        claims = [expr for spec in specs for expr in (*(clause.expr for clause in spec.clauses), *spec.hinted)]
        needed = {*called, *every.reached(*claims)}
        functions = tuple(kept for kept in every.functions if kept.name in needed)
        first, *callees = (replace(spec, functions=functions) for spec in specs)
        self.spec = replace(first, callees=tuple(callees))


def _with_hints_of(caller: FunctionSpec, callee: FunctionSpec) -> FunctionSpec:
    """A marked helper's contract is proved by itself, and what its caller says of helpers serves there too."""
    return replace(callee, hints=(*callee.hints, *(hint for hint in caller.hints if hint.helper)))


class _Others:
    """The contracts of marked helpers, and the lemmas that `uses=` names."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.callees: list[FunctionSpec] = []
        #: Each after those that it uses.
        self.lemmas: dict[Mark, FunctionSpec] = {}
        self.problems: list[Problem] = []

    def with_lemmas(self, spec: FunctionSpec, contract: Contract) -> FunctionSpec:
        for mark in contract.uses:
            try:
                self.lemmas[mark] = self.lemmas.get(mark) or self._lemma(mark)
            except BadContract as error:
                raise BadContract(f"in `{name_in_python(mark.function)}`, which `uses` names: {error}") from None
        return replace(spec, uses=tuple(self.lemmas[mark].lemma for mark in contract.uses))

    def _lemma(self, mark: Mark) -> FunctionSpec:
        found = callers.called(mark)
        if found.problem and is_given(mark.function):
            raise Unsupported([found.problem])
        mark = found.mark if found.mark.given else mark
        program, signature = self._program, signature_of(mark)
        contract = read_contract(mark, signature)
        # As a helper is read for a call, so that the lemma is about the very function that the code calls.
        parameters = tuple(ir.Var(parameter.name, concrete(parameter.type)) for parameter in signature.parameters)
        function = program.functions[_lower(program, mark.function, parameters, name="")]
        if function.name == MODEL:
            raise BadContract("a function is no lemma for itself")
        if mark.law and any(isinstance(node, ir.Loop) for node in ir.walk(function)):
            raise BadContract("a law with a loop of its own gives no fact to use: move the loop into a helper")
        is_law = mark.law or function.total
        if function.total:
            # Its calls are replaced by its body, so its contract is a law about that body.
            function = program.as_fallible(function)
        clauses = _Clauses(program, function, signature, contract)
        self.problems += clauses.problems
        spec = self.with_lemmas(clauses.spec, contract)
        written = re.sub("[^0-9A-Za-z]+", "_", name_in_python(mark.function))
        return replace(spec, lemma=f"lemma{len(self.lemmas) + 1}_{written}", is_law=is_law)

    def add_callee(self, name: str) -> None:
        """A helper's own contract, if it has one that states its result for these types, and has a model."""
        program, function = self._program, self._program.functions[name]
        every = FunctionSpec(tuple(program.functions.values()))
        if function.total or not function.parameters or MODEL in every.reached(function):
            return
        if any(lemma.root == name for lemma in self.lemmas.values()):
            return
        for mark in marks_of(program.origins[name]) if program.origins[name] else ():
            lemmas, count = dict(self.lemmas), len(self.problems)
            with contextlib.suppress(Unsupported, BadContract):
                if (spec := self._contract_of(mark, function)) and len(self.problems) == count:
                    self.callees.append(spec)
                    return
            self.lemmas, self.problems = lemmas, self.problems[:count]

    def _contract_of(self, mark: Mark, function: ir.Function) -> FunctionSpec | None:
        program, signature = self._program, signature_of(mark)
        contract = read_contract(mark, signature)
        declared, actual = ([concrete(p.type) for p in each.parameters] for each in (signature, function))
        # A caller does not assume a class's invariant, so it could not meet a `requires` that has one.
        if contract.kept or not (contract.states_result and declared == actual):
            return None
        clauses, known = _Clauses(program, function, signature, contract), len(self.lemmas)
        spec, added = self.with_lemmas(clauses.spec, contract), list(self.lemmas.values())[known:]
        claims = [expr for each in (spec, *added) for expr in (*(c.expr for c in each.clauses), *each.hinted)]
        reached = [*(program.reached(*claims, *(each.model for each in added)) or ()), *(each.model for each in added)]
        refused = clauses.problems or any(program.problems[each.name] or each.name == MODEL for each in reached)
        return None if refused else spec


class _Clauses:
    """A contract, about one of a program's functions."""

    def __init__(self, program: Program, model: ir.Function, signature: Signature, contract: Contract) -> None:
        self._program, self._model, self._contract = program, model, contract
        self.problems: list[Problem] = []
        result, present = FunctionSpec((model,), root=model.name).result, []
        if isinstance(result.type, OptionalType) and not isinstance(signature.returns, OptionalType | NoneType):
            # It may fall off its end, or return a variable that began as None. The annotation claims that it does not.
            present = [Clause(negation(is_none(result)), f"{contract.result_name} is not None")]
            result = ir.Prim(PRESENT, (result,), result.type.item)
        self._values: dict[str, ir.Expr] = {**{var.name: var for var in model.parameters}, contract.result_name: result}
        self._values[contract.after_name] = self._finals()

        requires = tuple(map(self._clause, contract.requires))
        equals = self._value(contract.equals, self._values, False) if contract.equals else None
        ensures = (*self._equality(result, equals), *map(self._clause, contract.claims), *present)
        raises = tuple((error, self._clause(when)) for error, when in contract.raises)
        readable = model.body and not program.problems[model.name]
        hints = tuple(read_hints(contract.invariant, contract.decreases, model, self._value)) if readable else ()
        if readable and (helpers := self._helpers([*requires, *ensures, *(when for _, when in raises)])) is not None:
            hints += tuple(read_helper_hints(contract.invariant, contract.decreases, helpers, self._value))
        # The model has no stack to overflow, so allowing that leaves the statement, and its proof, as they are.
        raised = effects.raised(*program.functions.values()) if RecursionError in contract.may_raise else ()
        allowed = tuple(cls for cls in contract.may_raise if cls is not RecursionError or cls in raised)
        self.spec = FunctionSpec(
            (model,), requires, ensures, raises, equals, hints=hints, root=model.name, may_raise=allowed
        )

    def _helpers(self, clauses: list[Clause]) -> list[Helper] | None:
        """None while some may be missing: one is refused, or the types of a recursion are not settled."""
        program, reached = self._program, self._program.reached(self._model, *(clause.expr for clause in clauses))
        if reached is None or self.problems or not program.settled or any(program.problems[f.name] for f in reached):
            return None
        others = sorted((each for each in reached if each.name != self._model.name), key=lambda each: each.name)
        return [Helper(each, program.written_names[each.name], program.origins[each.name]) for each in others]

    def _finals(self) -> ir.Expr:
        """`after`, as a record."""
        model, outcome = self._model, FunctionSpec((self._model,), root=self._model.name).outcome
        changed = {name: ir.Field(outcome, at, outcome.type.args[at]) for at, name in enumerate(model.mutates, 1)}
        finals = tuple(changed.get(var.name, var) for var in model.parameters)
        names = tuple(var.name for var in model.parameters)
        return ir.Display(finals, RecordType(tuple(final.type for final in finals), "after", names))

    def at(self, what: str, advice: str = "") -> Problem:
        return Problem(self._model.file, self._model.line, what, advice)

    def _clause(self, predicate: Predicate) -> Clause:
        return Clause(widen(self._value(predicate, self._values, True), BOOL), predicate.text)

    def _equality(self, result: ir.Expr, reference: ir.Expr | None) -> list[Clause]:
        if reference is None or self._contract.equals is None:
            return []
        try:
            equal = widen(apply(ops.EQUAL, result, reference), BOOL)
        except Refusal:
            raise BadContract(f"`equals` gives {reference.type}, and the function {result.type}") from None
        return [Clause(equal, f"{self._contract.result_name} == {operand(self._contract.equals.text)}")]

    def _value(self, predicate: Predicate, values: Mapping[str, ir.Expr], as_test: bool) -> ir.Expr:
        args = tuple(values[name] for name in predicate.names)
        try:
            body = self._program.body(predicate.function)
            parameters = [
                ir.Var(name, arg.type) for name, arg in zip(body.parameters[bool(body.receiver) :], args, strict=True)
            ]
            peeks = any(each.type.contains(DefaultDictType) for each in parameters)
            judges = any(each.type.contains(DecimalType) for each in parameters)
            variant = self._program.variant(body, peeks=peeks, judges=judges)
            callee = self._program.callee(variant, parameters, as_test=as_test)
        except Refusal as refusal:
            self.problems.append(self.at(refusal.what, refusal.advice))
            return REFUSED
        if callee.mutates:
            self.problems.append(self.at(f"`{predicate.text}` changes its arguments", "have it work on a copy"))
            return REFUSED
        return self._inlined(ir.Call(callee.name, args, callee.returns, callee.total), set(values.values()))

    def _inlined(self, expr: ir.Expr, plain: set[ir.Expr]) -> ir.Expr:
        """A predicate that is one expression is that expression, so that the theorem reads as the user wrote it."""
        if not isinstance(expr, ir.Call) or expr.callee in (MODEL, self._model.name):
            return expr
        if not all(arg in plain or (isinstance(arg.type, ObjectType) and place_of(arg)) for arg in expr.args):
            return expr
        function = self._program.functions[expr.callee]
        recursive = expr.callee in FunctionSpec(tuple(self._program.functions.values())).reached(function)
        match function.body:
            case [ir.Return(value)] if not recursive:
                # Text made from the contract has no file of the user's.
                found = self._program.problems[function.name]
                self.problems += [self.at(p.what, p.advice) if p.file.startswith("<") else p for p in found]
                given = dict[ir.Expr, ir.Expr](zip(function.parameters, expr.args, strict=True))
                return self._inlined(_opened(ir.substitute(value, given)), plain)
        return expr
