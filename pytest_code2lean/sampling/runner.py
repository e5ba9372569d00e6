"""What a worker does with an input. All of the user's code that the gates run is called from here."""

from __future__ import annotations

import contextlib
import dataclasses
import decimal
import functools
import marshal
import traceback
from collections.abc import Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, Literal

from pytest_code2lean.identity import unshared
from pytest_code2lean.ir.types import CollectionType, IterableType, ReadOnlyListType, RecordType, Type, UnionType
from pytest_code2lean.library.bounded_deques import BoundedDequeType
from pytest_code2lean.library.tuples import NoSuchValue
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling.budget import (
    FIXTURE,
    GENERATED,
    Budget,
    Line,
    OverBudget,
    interpreter_limit,
    metered,
    unlimited,
)
from pytest_code2lean.sampling.cycles import find_cycle
from pytest_code2lean.sampling.drawn import as_drawn, is_no_failure
from pytest_code2lean.sampling.forms import STAND_INS, Built, Constant, Form, NoSuchForm, Shared, StandIn, formed
from pytest_code2lean.sampling.histories import prepare, replay
from pytest_code2lean.sampling.objects import embodied, shown
from pytest_code2lean.sampling.observation import Observation
from pytest_code2lean.sampling.trial import Attempt, Breach, Refused, SetAside, Trial
from pytest_code2lean.sampling.values import Args, Misfit, TooLarge, conform, frozen, show
from pytest_code2lean.source.checked_claims import without_after
from pytest_code2lean.source.contract import Predicate, read_contract
from pytest_code2lean.source.contract_wrappers import Wrapper, is_violation, kind_of, underlying, violated, within
from pytest_code2lean.source.definitions import layers, unwrap
from pytest_code2lean.source.extraction import called_by
from pytest_code2lean.source.mentions import Mentions
from pytest_code2lean.source.signature import Parameter, Signature, read_for_testing
from pytest_code2lean.source.state.holders import containers_in
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.source.untyped import signature_of

_HISTORY_STEPS = 100_000
_AS_IT_IS = contextlib.nullcontext()
Task = Literal["call", "observe", "admit", "cycle", "strain", "overflow"]


@dataclasses.dataclass(frozen=True)
class Request:
    args: Args
    budget: Budget = GENERATED
    #: `observe` leaves the claims out, and `admit` the call too. `cycle` looks for a loop that repeats a state.
    #: `strain` is a call that the interpreter's limits may break, and `overflow` one that is judged only if it raises.
    task: Task = "call"
    #: An outcome to put to the contract, in place of a call.
    pretend: Observation | None = None
    #: A marshalled code object that stands in for the function's own, in recursive calls and in the contract too.
    mutant: bytes | None = None
    #: For a law: the `id` of the function, among those that it calls, that the mutant stands in for.
    mutated: int | None = None
    form: Form | Built | None = None


class _Fault(Exception):
    """A predicate raised. The argument says which, and what."""


class _Declined(Exception):
    """A Hypothesis test neither passed nor failed."""


class _Signal(_Fault):
    """It raised a `decimal` exception, which says that the values have no such property, and not that it is wrong."""


class Runner:
    def __init__(self, mark: Mark, theorem: Theorem | None, signature: Signature | None = None) -> None:
        # Predicates and classes cannot be sent, so they are read again from the mark.
        signature = signature or signature_of(mark, read_for_testing)
        contract = read_contract(mark, signature)
        self._contract = theorem.added_to(contract, signature) if theorem else contract
        self._marked, self._given = mark.function, mark.given
        self._function, self._layers = unwrap(mark.function), layers(mark.function)
        self._callable = signature.bound(self._function)
        self._signature = signature
        #: Plain data may stand for no arguments, and Lean's precondition is then false.
        self._has_facts = any(each.type.contains(UnionType, BoundedDequeType) for each in signature.parameters)
        prepare(parameter.type for parameter in signature.parameters)
        #: By position, the arguments of the current request that real calls made.
        self._built: dict[int, Any] = {}
        self._called = {id(each): each for each in called_by(mark.function, signature)} if mark.law else {}
        self._keeps_invariants = Wrapper.INVARIANTS in map(kind_of, self._layers)
        self._types = {**{p.name: p.type for p in signature.parameters}, contract.result_name: signature.returns}

    def run(self, request: Request) -> Attempt:
        form, is_tangled = request.form, False
        try:
            if self._given and form:
                raise NoSuchForm  # Hypothesis makes each argument anew, of the very class.
            if isinstance(form, Built):
                request, form = self._build(request, form)
                is_tangled = not all(map(unshared, self._built.values()))
            self._clear_caches()
            with self._standing_in(request.mutant, request.mutated) if request.mutant else _AS_IT_IS:
                attempt = self._run(request)
        except (NoSuchForm, NoSuchValue):
            return Refused(request.args, "the value has this form")
        except _Declined:
            return Refused(request.args, "the test neither skips nor rejects it")
        except OverBudget as over:
            return SetAside(request.args, str(over))
        except TooLarge:
            return SetAside(request.args, "size")
        except MemoryError:
            return SetAside(request.args, "memory")
        finally:
            self._built = {}
        if self._given and attempt.breach and attempt.breach.kind != "fault" and not request.mutant:
            names, args = self._signature.names, request.args
            breach = as_drawn(attempt.breach, self._given, lambda: dict(zip(names, self._objects(args), strict=True)))
            attempt = dataclasses.replace(attempt, breach=breach)
        if form and attempt.breach:
            attempt = dataclasses.replace(attempt, breach=dataclasses.replace(attempt.breach, form=form))
        return dataclasses.replace(attempt, is_tangled=True) if is_tangled and isinstance(attempt, Trial) else attempt

    def _build(self, request: Request, form: Built) -> tuple[Request, Built]:
        """Make the arguments that have a history. The request then has their values, and the call gets themselves."""
        args, histories = list(request.args), list(form.histories)
        for at, (history, parameter) in enumerate(zip(form.histories, self._signature.parameters, strict=True)):
            if history:
                make = functools.partial(replay, history, parameter.type.cls)
                with within((), ()):
                    self._built[at], histories[at] = metered(make, _HISTORY_STEPS)
                try:
                    args[at] = conform(self._built[at], parameter.type, request.budget.size)
                except Misfit:
                    raise NoSuchForm from None
        return dataclasses.replace(request, args=tuple(args), form=None), Built(tuple(histories))

    def _clear_caches(self) -> None:
        """What an earlier call left in `functools.cache` would hide both a mutant and the cost of this call."""
        for cached in (self._marked, *[each.__globals__.get(each.__name__) for each in self._called.values()]):
            if clear := getattr(cached, "cache_clear", None):
                clear()

    @contextlib.contextmanager
    def _standing_in(self, mutant: bytes, mutated: int | None) -> Iterator[None]:
        function = self._function if mutated is None else self._called.get(mutated)
        original = (function or self._function).__code__
        if function:
            function.__code__ = marshal.loads(mutant)
        try:
            yield
        finally:
            (function or self._function).__code__ = original

    def _run(self, request: Request) -> Attempt:
        args = request.args
        if request.task == "cycle":
            return SetAside(
                args, "steps", find_cycle(lambda: self._signature.call(self._callable, self._objects(args)))
            )
        if self._has_facts:
            self._objects(args)
        values = dict(zip(self._signature.names, args, strict=True))
        for predicate in self._contract.requires:
            try:
                if not self._ask("requires", predicate, values, request):
                    return Refused(args, predicate.text)
            except _Signal:
                return Refused(args, predicate.text, signalled=True)
            except _Fault as fault:
                return Refused(args, predicate.text, Breach("fault", f"could not be judged: {fault}"))
        for snapshot in self._contract.checks.snapshots.values() if self._contract.checks else ():
            try:
                self._ask("snapshot", Predicate(snapshot.function, snapshot.names, snapshot.text), values, request)
            except _Fault as fault:
                return Refused(args, snapshot.text, Breach("fault", f"could not be judged: {fault}"))
        if request.task == "admit":
            return Trial(Observation(args, None, None))
        with _restoring(self._constant(request.form)) if request.form else _AS_IT_IS:
            trial = Trial(request.pretend) if request.pretend else self._call(request)
        if request.task == "overflow" and not trial.seen.error:
            return Trial(Observation(args, None, None))
        if request.task == "observe" or (trial.breach and trial.breach.kind == "type"):
            return trial
        try:
            due = [(cls, when) for cls, when in self._contract.raises if self._ask("raises", when, values, request)]
            if allowed := (*[cls for cls, _ in due], *self._contract.may_raise):
                trial = Trial(trial.seen, allowed, trial.breach, trial.lines)
            breach = self._judge(trial, due, values, request)
            return trial if breach is trial.breach else Trial(trial.seen, trial.due, breach, trial.lines)
        except _Fault as fault:
            text = f"{describe(trial.seen, self._signature.returns)}, and {fault}"
            return dataclasses.replace(trial, breach=Breach("result" if isinstance(fault, _Signal) else "fault", text))

    @functools.cached_property
    def _containers(self) -> dict[str, Any]:
        return Mentions([self._function], (each.type for each in self._signature.parameters)).containers

    @functools.cached_property
    def _changeable(self) -> list[tuple[int, Parameter]]:
        parameters = enumerate(self._signature.parameters)
        return [(at, each) for at, each in parameters if each.type.is_mutable or each.type.contains(RecordType)]

    def _constant(self, form: Form | Built | None) -> object:
        return self._containers[form.text] if isinstance(form, Constant) else None

    def _objects(self, args: Args, form: Form | Built | None = None) -> Args:
        if isinstance(form, Form):
            return formed(
                args, tuple(parameter.type for parameter in self._signature.parameters), form, self._constant(form)
            )
        return tuple([embodied(arg, p.type) for arg, p in zip(args, self._signature.parameters, strict=True)])

    def _plain(self, value: Any, type_: Type, limit: int) -> Any:
        return conform(value, type_, limit)

    def _call(self, request: Request) -> Trial:
        args, budget = request.args, request.budget
        live = self._objects(args, request.form)
        if self._built:
            live = tuple(self._built.get(at, made) for at, made in enumerate(live))
        lines: set[Line] = set()
        seen, breach = Observation(args, None, None), None
        try:
            call = self._signature.prepared(self._callable, live)
            with within(self._layers, live[:1] if self._keeps_invariants else ()):
                value = metered(call, budget.steps, lines) if budget.steps else call()
        except OverBudget:
            raise
        except BaseException as raised:
            if self._given and is_no_failure(raised):
                raise _Declined from None
            error, checks = underlying(raised), self._contract.checks
            limit = interpreter_limit(error)
            is_free = limit == "recursion depth" and checks and checks.raises is None
            if is_free or limit not in (None, "recursion depth", "digits"):
                raise OverBudget(limit) from None
            seen = Observation(args, None, type(error))
            breach = Breach("exception", f"raised {_summary(error)}", self._origin(error), limit=limit)
            if checks and not limit and is_violation(error):
                breach = Breach("result", f"broke {violated(error)}", breach.line)
        else:
            try:
                seen = Observation(args, self._plain(value, self._signature.returns, budget.size), None)
            except Misfit:
                text = f"returned {show(value)}, which is not of type `{self._signature.returns}`"
                breach = Breach("type", text, missing=value is None)
        after = list(args)
        for at, parameter in self._changeable:
            try:
                if not _is_beyond_copying(request.form, at, parameter.type):
                    after[at] = conform(live[at], parameter.type, 2 * FIXTURE.size)
            except Misfit:
                text = f"left `{parameter.name}` as {show(live[at])}, which is not of type `{parameter.type}`"
                return Trial(seen, breach=Breach("type", text))
        if self._changeable and frozen(after) != frozen(args):
            seen = dataclasses.replace(seen, after=tuple(after))
        return Trial(seen, breach=breach, lines=frozenset(lines))

    def _judge(
        self,
        trial: Trial,
        due: list[tuple[type[BaseException], Predicate]],
        values: Mapping[str, Any],
        request: Request,
    ) -> Breach | None:
        seen, contract, returns = trial.seen, self._contract, self._signature.returns
        if not (trial.breach or seen.error or due):
            return self._judge_result(seen, None, values, request)
        did = trial.breach or Breach("result", describe(seen, returns))
        if trial.breach and (broken := self._against_checks(trial.breach, seen, values, request)):
            return broken
        if seen.error and issubclass(seen.error, trial.due):
            kept = contract.kept if contract.kept_on_raising and not did.limit else ()
            broken = self._broken(kept, did.text, seen, values, request)
            return broken and dataclasses.replace(broken, line=did.line)
        if due:
            but = f"it must raise {due[0][0].__name__} when `{due[0][1].text}`"
            return Breach("result", f"{did.text}, but {but}", did.line, limit=did.limit)
        if seen.error:
            declared = [f"`{when.text}`" for cls, when in contract.raises if issubclass(seen.error, cls)]
            but = f"it may only when {' or '.join(declared)}" if declared else "`raises` does not declare that"
            return Breach("result" if declared else "exception", f"{did.text}, but {but}", did.line, limit=did.limit)
        return self._judge_result(seen, did.text, values, request)

    def _judge_result(
        self, seen: Observation, did: str | None, values: Mapping[str, Any], request: Request
    ) -> Breach | None:
        """Unless `did` says what the call did, that is put into words only for a breach."""
        contract, returns = self._contract, self._signature.returns
        if contract.equals:
            expected = self._ask("equals", contract.equals, values, request)
            if embodied(seen.value, returns) != expected:
                did = did or describe(seen, returns)
                return Breach("result", f"{did}, but `{contract.equals.text}` is {show(expected)}")
        return self._broken(contract.claims, did, seen, values, request)

    def _against_checks(
        self, did: Breach, seen: Observation, values: Mapping[str, Any], request: Request
    ) -> Breach | None:
        """For a call that raised: what icontract and deal have against that, whatever the mark allows."""
        checks = self._contract.checks
        if not (checks and seen.error) or did.limit:
            return None
        if did.kind == "result":
            return did
        if not checks.allows(seen.error):
            return Breach("result", f"{did.text}, but `deal.raises` does not list that very class", did.line)
        reasons = [when for cls, when in self._contract.reasons if cls is seen.error]
        broken = self._broken(reasons, did.text, seen, values, request)
        return broken and dataclasses.replace(broken, line=did.line)

    def _broken(
        self,
        claims: Sequence[Predicate],
        did: str | None,
        seen: Observation,
        values: Mapping[str, Any],
        request: Request,
    ) -> Breach | None:
        contract = self._contract
        for predicate in claims:
            outcome = {contract.result_name: seen.value, contract.after_name: seen.after or seen.args}
            if not self._ask("ensures", predicate, {**values, **outcome}, request):
                did = did or describe(seen, self._signature.returns)
                finals = zip(self._signature.names, seen.after, strict=True) if seen.after else ()
                changed = {name: value for name, value in finals if frozen(value) != frozen(values[name])}
                left = "".join(f" and left `{name}` as {shown(v, self._types[name])}" for name, v in changed.items())
                text = predicate.text
                text = without_after(text, contract.after_name, changed) if contract.checks else text
                return Breach("result", f"{did}{left}, so `{text}` is false")
        return None

    def _ask(self, role: str, predicate: Predicate, values: Mapping[str, Any], request: Request) -> Any:
        form = request.form if request.form and _shows_in_contract(request.form, role) else None
        given = dict(zip(self._signature.names, self._objects(request.args, form), strict=True)) if form else {}
        copies = [given[name] if name in given else self._copy(name, values[name], form) for name in predicate.names]
        call, steps = functools.partial(predicate.function, *copies), request.budget.steps
        finals = [final for each in copies if type(each) is SimpleNamespace for final in vars(each).values()]
        try:
            with within(self._layers, [*copies, *finals], checking=True):
                answer = metered(call, steps) if steps else unlimited(call)
            return answer if role in ("equals", "snapshot") else bool(answer)
        except OverBudget:
            raise
        except BaseException as error:
            fault = _Signal if isinstance(error, decimal.DecimalException) else _Fault
            raise fault(f"`{predicate.text}`, in `{role}`, raised {_summary(error)}") from None

    def _copy(self, name: str, value: Any, form: Form | Built | None) -> Any:
        if name in self._types:
            return embodied(value, self._types[name])
        return SimpleNamespace(**dict(zip(self._signature.names, self._objects(value, form), strict=True)))

    def _origin(self, error: BaseException) -> Line | None:
        file = self._function.__code__.co_filename
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
        return (file, lines[-1]) if lines else None


@contextlib.contextmanager
def _restoring(constant: object) -> Iterator[None]:
    """The contract, and each later call, must find it as it was."""
    kept: list[Any] = containers_in(constant)
    copies = [each.copy() for each in kept]
    try:
        yield
    finally:
        for each, copy in zip(kept, copies, strict=True):
            each.clear()
            each.update(copy) if isinstance(each, dict | set) else each.extend(copy)


def _shows_in_contract(form: Form | Built | None, role: str) -> bool:
    """Only `requires` sees what is shared. A contract speaks of a container's items, so it gets the usual class."""
    if isinstance(form, Shared | Constant):
        return role == "requires"
    return isinstance(form, StandIn) and (form.name in ("str", "bool") or form.name not in STAND_INS)


def _is_beyond_copying(form: Form | Built | None, at: int, type_: Type) -> bool:
    """What is left of a generator, and a set or dict that stands for a list, say nothing of the argument's value."""
    if isinstance(form, StandIn):
        return (
            form.parameter == at
            and form.name in ("iterator", "set")
            and any(isinstance(p, ReadOnlyListType) for p in type_.parts)
        )
    return isinstance(form, Shared) and form.second[0] == at and type_.contains(IterableType, CollectionType)


def describe(seen: Observation, returns: Type) -> str:
    return f"raised {seen.error.__qualname__}" if seen.error else f"returned {shown(seen.value, returns)}"


def _summary(error: BaseException) -> str:
    if isinstance(error, decimal.DecimalException) and error.args and isinstance(error.args[0], list):
        return f"decimal.{type(error).__qualname__}"
    return f"{type(error).__qualname__}({', '.join(map(show, error.args))})"
