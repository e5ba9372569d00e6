"""The contract as Python callables, checked against the function's signature."""

from __future__ import annotations

import ast
import contextlib
import copy
import dataclasses
import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pytest_code2lean.ir.printing import operand, written
from pytest_code2lean.ir.problems import BadContract, Refusal
from pytest_code2lean.ir.types import BOOL
from pytest_code2lean.marking import Mark
from pytest_code2lean.source import checked_claims, invariants
from pytest_code2lean.source.bounds import scope_for
from pytest_code2lean.source.checks import Checks, Condition, checks_of
from pytest_code2lean.source.definitions import define, from_text, is_python
from pytest_code2lean.source.lemmas import used_marks
from pytest_code2lean.source.signature import Parameter, Signature, result_name


@dataclass(frozen=True)
class Predicate:
    """A callable, and the values that it takes, in order: parameters of the marked function, the result, `after`."""

    function: Callable[..., Any]
    names: tuple[str, ...]
    #: A Python expression over those names, for people to read.
    text: str
    #: If `function` wraps the user's, the call that it makes.
    call: str = ""

    def __call__(self, values: Mapping[str, Any]) -> Any:
        return self.function(*(values[name] for name in self.names))


@dataclass(frozen=True)
class Contract:
    #: Bounds from annotations come first. Each predicate is asked only if those before it hold.
    requires: tuple[Predicate, ...] = ()
    ensures: tuple[Predicate, ...] = ()
    equals: Predicate | None = None
    raises: tuple[tuple[type[BaseException], Predicate], ...] = ()
    #: What predicates call the result and the arguments' final values.
    result_name: str = "result"
    after_name: str = "after"
    #: What the annotation says of the result. It is proved too, but is no reason not to look for a theorem.
    result_bounds: tuple[Predicate, ...] = ()
    #: As the decorator took them: which names they may use is known only once the function is read.
    invariant: Any = None
    decreases: Any = None
    uses: tuple[Mark, ...] = ()
    #: The exception classes that are allowed on any input.
    may_raise: tuple[type[BaseException], ...] = ()
    #: The class's invariants, of the instance as the call leaves it. Like `result_bounds`, they state no result.
    kept: tuple[Predicate, ...] = ()
    #: The same as the user wrote them, if they have to hold after an exception too.
    kept_on_raising: tuple[Callable[[Any], object], ...] = ()
    #: What icontract and deal check of the function. Their conditions are among `requires` and `ensures`.
    checks: Checks | None = None
    #: Their preconditions are all of `requires`.
    requires_only_checks: bool = False
    #: For an exception of that very class: what holds whenever it is raised.
    reasons: tuple[tuple[type[BaseException], Predicate], ...] = ()

    @property
    def claims(self) -> tuple[Predicate, ...]:
        return self.ensures + self.result_bounds + self.kept

    @property
    def predicates(self) -> list[Predicate]:
        return [*self.requires, *self.claims, *filter(None, [self.equals]), *(when for _, when in self.raises)]

    @property
    def states_result(self) -> bool:
        """If not, a theorem has to be proposed."""
        return bool(self.ensures or self.equals)

    def tolerates(self, error: type[BaseException] | None) -> bool:
        """Whether `may_raise` covers what a call raised."""
        return error is not None and issubclass(error, self.may_raise)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        claims = [f"{self.result_name} == {operand(self.equals.text)}"] if self.equals else []
        claims += self._shown(self.claims)
        parts = [_conjoin(claims)] if claims else []
        parts += [f"raises {error.__name__} exactly when {when.text}" for error, when in self.raises]
        if self.may_raise:
            parts.append(f"may raise {' or '.join(error.__name__ for error in self.may_raise)}")
        parts += [f"raises {error.__name__} only when {when.text}" for error, when in self.reasons]
        if self.kept_on_raising and (self.raises or self.may_raise):
            parts.append("the invariant holds when it raises too")
        domain = f"if {_conjoin(self._shown(self.requires))}: " if self.requires else ""
        return domain + "; ".join(parts)

    def _shown(self, predicates: tuple[Predicate, ...]) -> list[str]:
        """A library's invariant may repeat what is known of a field anyway."""
        texts = [each.text for each in predicates]
        return list(dict.fromkeys(texts)) if self.checks else texts


def _conjoin(texts: list[str]) -> str:
    parts = [ast.parse(text, mode="eval").body for text in texts]
    flat = [
        value
        for part in parts
        for value in (part.values if isinstance(part, ast.BoolOp) and isinstance(part.op, ast.And) else [part])
    ]
    return written(ast.BoolOp(ast.And(), flat) if len(flat) > 1 else flat[0])


def read_contract(mark: Mark, signature: Signature) -> Contract:
    """Raises `BadContract`."""
    if not isinstance(mark.allow_weak, bool | str):
        raise BadContract(f"`allow_weak` is True or a reason, not {mark.allow_weak!r}")
    if mark.pending is not None and not (isinstance(mark.pending, str) and mark.pending.strip()):
        raise BadContract(f'`pending` is a reason, as in `pending="needs an invariant"`, not {mark.pending!r}')
    if not isinstance(mark.may_raise, list | tuple) or not all(map(_is_exception, mark.may_raise)):
        raise BadContract(f"`may_raise` is a list of exception classes, as in `[ValueError]`, not {mark.may_raise!r}")
    bounds = [
        from_text(f"lambda {parameter.name}: {bound}", scope_for(parameter.type))
        for parameter in signature.parameters[checked_claims.makes_instance(mark) :]
        for bound in parameter.bounds
    ]
    result = result_name(signature.names)
    requires = [predicate("requires", p, signature.names) for p in bounds + listed(mark.requires)]
    requires[len(bounds) : len(bounds)] = map(_checked, checked_claims.assumptions(mark, signature))
    contract = Contract(
        requires=tuple(requires),
        result_name=result,
        invariant=mark.invariant,
        decreases=mark.decreases,
        uses=used_marks(mark),
        may_raise=tuple(dict.fromkeys(mark.may_raise)),
        result_bounds=tuple(
            Predicate(from_text(f"lambda {result}: {b}", scope_for(signature.returns)), (result,), b)
            for b in signature.result_bounds
        ),
        after_name="after_" if "after" in signature.names else "after",
    )
    if mark.law:
        return dataclasses.replace(contract, ensures=(_law(mark, signature),))
    contract = with_claims(contract, signature, mark.equals, mark.ensures, mark.raises)
    return _with_checks(_with_invariants(contract, mark, signature, len(bounds)), mark, signature)


def _checked(condition: Condition) -> Predicate:
    return Predicate(condition.function, condition.names, condition.text)


def _with_checks(contract: Contract, mark: Mark, signature: Signature) -> Contract:
    """The rest of what icontract and deal check: `requires` has their preconditions already."""
    checks = checks_of(mark.function) or Checks()
    if not checked_claims.has_any(mark):
        return contract

    def on_exit(condition: Condition) -> Predicate:
        return _checked(checked_claims.on_exit(condition, checks, signature, contract.result_name, contract.after_name))

    declared = (*contract.may_raise, *(error for error, _ in contract.raises))
    return dataclasses.replace(
        contract,
        ensures=(*map(on_exit, checks.after), *contract.ensures),
        may_raise=(*contract.may_raise, *checked_claims.allowed_errors(mark, checks, signature, declared)),
        checks=checks,
        requires_only_checks=len(contract.requires) == len(checks.before),
        reasons=tuple((error, on_exit(when)) for error, when in checks.reasons if checks.allows(error)),
    )


def _with_invariants(contract: Contract, mark: Mark, signature: Signature, after_bounds: int) -> Contract:
    if not (found := invariants.invariants_for(mark)):
        return contract
    for each in found:
        invariants.check(each)
    claims, is_first = [each.predicate for each in found], invariants.method_name(mark) == "__init__"
    if not (signature.names or (is_first and mark.keeps)):
        raise BadContract("it takes no `self`, so it cannot keep an invariant: make it a `staticmethod`, or `skip` it")
    given = (contract.result_name, "") if is_first and mark.keeps else (contract.after_name, f".{signature.names[0]}")
    before = [] if is_first else [_about(claim, signature.names[0]) for claim in claims]
    contract = dataclasses.replace(
        contract,
        requires=(*contract.requires[:after_bounds], *before, *contract.requires[after_bounds:]),
        kept=tuple(_about(claim, *given) for claim in claims),
        kept_on_raising=() if is_first else tuple(claims),
    )
    return dataclasses.replace(contract, may_raise=(Exception,)) if mark.keeps else contract


def _about(claim: Any, name: str, part: str = "") -> Predicate:
    """An invariant, of this value."""
    own = getattr(claim, "__name__", "")
    text = call = f"{own if own.isidentifier() and own != name else 'invariant'}({name}{part})"
    with contextlib.suppress(Refusal):
        if isinstance(node := define(claim).node, ast.Lambda) and len(node.args.args) == 1:
            body = copy.deepcopy(node.body)
            for each in ast.walk(body):
                if isinstance(each, ast.Name) and each.id == node.args.args[0].arg:
                    each.id = name + part
            text = written(body)
    return Predicate(from_text(f"lambda {name}: {call}", {call.partition("(")[0]: claim}), (name,), text, call)


def _law(mark: Mark, signature: Signature) -> Predicate:
    """The result is True. People are shown the expression that gives it, or else the call."""
    if signature.returns != BOOL:
        raise BadContract(
            f"a law returns `bool`, not `{signature.returns}`: return the claim, as in `return f(x) == x`"
        )
    definition, result = define(mark.function), result_name(signature.names)
    name = getattr(definition.node, "name", "law")
    text = written(claim) if (claim := definition.expression) else f"{name}({', '.join(signature.names)})"
    return Predicate(from_text(f"lambda {result}: {result}", {}), (result,), mark.given.claim if mark.given else text)


def _is_exception(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Exception)


def with_claims(contract: Contract, signature: Signature, equals: Any, ensures: Any, raises: Any) -> Contract:
    """Add claims, given as the decorator takes them, to a contract that does not yet state the result."""
    if not isinstance(raises or {}, Mapping) or not all(map(_is_exception, raises or {})):
        raise BadContract("`raises` maps exception classes to predicates, as in `{ValueError: lambda n: n < 0}`")
    for exact, free in itertools.product(raises or {}, contract.may_raise):
        if issubclass(exact, free) or issubclass(free, exact):
            raise BadContract(
                f"`raises` says exactly when {exact.__name__} is raised, and `may_raise` allows {free.__name__} "
                "at any time: keep one of the two"
            )
    names = (*signature.names, contract.result_name, contract.after_name)
    errors = tuple((error, predicate("raises", p, signature.names)) for error, p in (raises or {}).items())
    return dataclasses.replace(
        contract,
        equals=None if equals is None else _reference(equals, signature),
        ensures=tuple(predicate("ensures", p, names) for p in listed(ensures)),
        raises=contract.raises + errors,
    )


def listed(predicates: Any) -> list[Any]:
    if predicates is None:
        return []
    return list(predicates) if isinstance(predicates, list | tuple) else [predicates]


def predicate(role: str, function: Any, known: tuple[str, ...]) -> Predicate:
    try:
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):
        raise BadContract(f"`{role}` takes a function, such as a lambda, not {function!r}") from None
    for parameter in parameters:
        if parameter.name not in known and parameter.default is parameter.empty:
            choices = ", ".join(f"`{name}`" for name in known) or "nothing"
            raise BadContract(f"`{role}` asks for `{parameter.name}`, but can only be given {choices}")
    taken = [parameter for parameter in parameters if parameter.name in known]
    names = [parameter.name for parameter in taken]
    by_name = [p.name if p.kind is p.POSITIONAL_ONLY else f"{p.name}={p.name}" for p in taken]
    in_order = taken == list(parameters)[: len(taken)] and all(p.kind is not p.KEYWORD_ONLY for p in taken)
    return _wrap(function, names, names if in_order else by_name)


def _reference(function: Any, signature: Signature) -> Predicate:
    if not callable(function):
        raise BadContract(f"`equals` takes a function, such as a lambda, not {function!r}")
    try:
        takes = inspect.signature(function, follow_wrapped=False)
    except ValueError:
        return _in_order(function, signature.parameters)  # Some builtins, such as `max`, publish no signature.
    misfit = _misfit(takes, signature.parameters)
    if is_python(function) and tuple(takes.parameters) != signature.names:
        unknown = [each for each in takes.parameters.values() if each.name not in signature.names]
        if not unknown or (misfit and all(each.default is not each.empty for each in unknown)):
            return predicate("equals", function, signature.names)
    needed = [each for each in signature.parameters if signature.python.parameters[each.name].default is takes.empty]
    if misfit and (is_python(function) or _misfit(takes, needed)):
        given = ", ".join(signature.names)
        raise BadContract(f"`equals` takes some of the names ({given}), or else all of them in order: {misfit}")
    return _in_order(function, needed if misfit else signature.parameters)


def _misfit(takes: inspect.Signature, parameters: Sequence[Parameter]) -> str:
    """Why a function cannot be given these in order."""
    try:
        takes.bind(*(p for p in parameters if not p.keyword_only), **{p.name: p for p in parameters if p.keyword_only})
    except TypeError as error:
        return str(error)
    return ""


def _in_order(function: Any, parameters: Sequence[Parameter]) -> Predicate:
    arguments = [p.lead + p.name for p in parameters]
    return _wrap(function, [p.name for p in parameters], arguments)


def _wrap(function: Any, names: list[str], arguments: list[str]) -> Predicate:
    """Every predicate becomes a lambda that takes exactly `names`, unless it is one already."""
    by_position, shown = tuple(each for each in arguments if "=" not in each), ""
    try:
        definition = define(function)
    except Refusal:
        pass
    else:
        takes = tuple(inspect.signature(definition.function).parameters)
        if isinstance(node := definition.node, ast.Lambda) and not (node.args.vararg or node.args.kwarg):
            if takes == tuple(names) == tuple(arguments) and not node.args.kwonlyargs:
                return Predicate(function, takes, written(node.body))
            # Its body says the same of the arguments only if it calls each by its own name.
            if sorted(takes) == sorted(names) and takes[: len(by_position)] == by_position:
                shown = written(node.body)
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "reference"
    while name in names:
        name += "_"
    text = f"{name}({', '.join(arguments)})"
    return Predicate(
        from_text(f"lambda {', '.join(names)}: {text}", {name: function}), tuple(names), shown or text, text
    )
