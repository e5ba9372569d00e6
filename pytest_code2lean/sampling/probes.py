"""Ordinary calls that the usual inputs do not make: other classes, shared containers, and the interpreter's limits."""

from __future__ import annotations

import ast
import contextlib
import inspect
import itertools
import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import ListType, ReadOnlyListType, RecordType, Type
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import items_of
from pytest_code2lean.passes.premises.interpreter import may_pass_digit_cap, recurses
from pytest_code2lean.passes.premises.shared_arguments import may_stand_for
from pytest_code2lean.sampling import reading
from pytest_code2lean.sampling.budget import LONG, STRAINED
from pytest_code2lean.sampling.forms import STAND_INS, Constant, Path, Shared, StandIn, parts, replaced
from pytest_code2lean.sampling.histories import calls_of
from pytest_code2lean.sampling.inputs import arguments_type
from pytest_code2lean.sampling.processes import DIED, Worker
from pytest_code2lean.sampling.reaching import has_a_past
from pytest_code2lean.sampling.runner import Request
from pytest_code2lean.sampling.strain import LARGEST, LONGEST, is_ordinary, stretched
from pytest_code2lean.sampling.trial import Attempt, SetAside, Trial
from pytest_code2lean.sampling.values import Args, Misfit, TooLarge, collect, conform, frozen, size
from pytest_code2lean.source import records
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.mentions import Mentions
from pytest_code2lean.source.subclasses import descendants
from pytest_code2lean.subject import Subject

_OF_LISTS = ("iterator", "tuple", "range", "str", "set")
_PATIENCE = 20
_PAIRS_EACH = 8
#: Past the default depth; the longest list; past the cap on digits, for what doubles; and on to the largest integer.
_SIZES = (2_000, LONGEST, 30_000, 10**6, LARGEST)
_DEATHS = 3
_VIEWS = (types.IterableType, types.CollectionType, types.AbstractSetType)
_EARLY, _LATEST, _LONG_RUNS = 1_000, 2 * 10**7, 3


def probe(worker: Worker, subject: Subject, attempts: Sequence[Attempt], constants: Iterable[Any]) -> Attempt | None:
    """The simplest such call that breaks the contract, given the `attempts`, of which none did."""
    if not subject.has_claim:
        return None
    trials = sorted((each for each in attempts if isinstance(each, Trial)), key=lambda trial: size(trial.args))
    for requests in (*_stand_ins(subject, trials), _shared(subject, trials), _constants(subject, trials)):
        if broken := next((each for each in worker.run(requests, _PATIENCE) if each.breach), None):
            return broken
    if broken := _late_iterations(worker, subject, trials):
        return broken
    # An inferred theorem says what the code does, and has these limits among its premises.
    return None if subject.theorem else _past_limits(worker, subject, attempts, trials, constants)


def _stand_ins(subject: Subject, trials: Sequence[Trial]) -> Iterator[list[Request]]:
    for at, parameter in enumerate(subject.signature.parameters):
        for part in dict.fromkeys(parameter.type.parts):
            for name in _other_classes(subject, part):
                inputs = [trial.args for trial in trials]
                inputs += [_spelt(args, at, parameter.type, part) for args in inputs] if name == "str" else []
                yield [Request(args, form=StandIn(at, str(part), name)) for args in inputs]


def _other_classes(subject: Subject, type_: Type) -> list[str]:
    if type_.is_abstract:
        names = ["iterator" if cls.__name__ == "generator" else cls.__name__ for cls in family(type_).classes]
        return [name for name in STAND_INS if name in names and (not isinstance(type_, ListType) or name in _OF_LISTS)]
    if type_ == types.INT:
        return ["bool"] if _asks_for_bools(subject) else []
    # With a model, no subclass differs. A result would be copied as the base class, and so seem wrong.
    if (
        isinstance(type_, RecordType)
        and type_.cls
        and subject.spec is None
        and type_ not in subject.signature.returns.parts
    ):
        return [cls.__qualname__ for cls in descendants(type_.cls) if _has_fields_of(cls, type_)]
    return []


def _has_fields_of(subclass: type, base: RecordType) -> bool:
    """No constructor is run, so one of the subclass's own could make values that these are not."""
    between = [cls for cls in subclass.__mro__ if base.cls and not issubclass(base.cls, cls)]
    written = [
        name for cls in between for name in records.written(cls, "__init__", "__post_init__") if name in vars(cls)
    ]
    with contextlib.suppress(Refusal):
        own = read_type(subclass)
        return (
            isinstance(own, RecordType)
            and (own.fields, own.args) == (base.fields, base.args)
            and not written
            and not inspect.isabstract(subclass)
        )
    return False


def _asks_for_bools(subject: Subject) -> bool:
    for node in (node for each in reading.reached(subject) for node in ast.walk(each.node)):
        match node:
            case ast.Call(ast.Name("isinstance"), [_, classes]) | ast.MatchClass(classes):
                if any(isinstance(part, ast.Name) and part.id == "bool" for part in ast.walk(classes)):
                    return True
    return False


def _spelt(args: Args, at: int, whole: Type, texts: Type) -> Args:
    """With each such collection of texts turned into their characters."""
    for path, value, type_ in parts(args[at], whole, (at,)):
        if type_ == texts:
            args = replaced(args, path, list("".join(value)))
    return args


def _shared(subject: Subject, trials: Sequence[Trial]) -> list[Request]:
    if not _changes_an_argument(subject, trials):
        return []
    whole = types.tuple_of(*(parameter.type for parameter in subject.signature.parameters))
    requests: dict[Hashable, Request] = {}
    for turn, trial in enumerate(trials):
        every = list(itertools.islice(parts(trial.args, whole), 400))
        places = [place for place in every if place[0] and _can_change(place[2]) and not _is_private(place, every)][:40]
        pairs = [
            (first, value, second, wanted)
            for (first, value, given), (second, _, wanted) in itertools.permutations(places, 2)
            if may_stand_for(given, wanted)
            and given.cls is wanted.cls
            and not isinstance(given, ReadOnlyListType)
            and first[: len(second)] != second
            and second[: len(first)] != first
        ]
        step = len(pairs) // _PAIRS_EACH + 1
        for first, value, second, wanted in pairs[turn % step :: step]:
            items = list(value) if isinstance(value, dict) else items_of(value)
            args = replaced(
                trial.args, second, collect(items, wanted) if isinstance(wanted, ReadOnlyListType) else value
            )
            requests[frozen(args), frozenset((first, second))] = Request(args, form=Shared(first, second))
        for request in itertools.islice(_viewed(trial.args, whole), _PAIRS_EACH):
            requests[frozen(request.args), request.form] = request
    return sorted(requests.values(), key=lambda request: size(request.args))


def _viewed(args: Args, whole: Type) -> Iterator[Request]:
    """With a view of one dict as another argument."""
    places = [place for place in parts(args, whole) if len(place[0]) == 1]
    for (first, table, given), (second, _, wanted) in itertools.permutations(places, 2):
        if isinstance(given, types.DictType) and isinstance(wanted, _VIEWS):
            views = {"keys": given.args[0], "values": given.args[1], "items": types.tuple_of(*given.args)}
            for view in (view for view, item in views.items() if item == wanted.item):
                if view != "values" or isinstance(wanted, ReadOnlyListType):
                    viewed = replaced(args, second, collect(list(getattr(table, view)()), wanted))
                    yield Request(viewed, form=Shared(first, second, view))


def _constants(subject: Subject, trials: Sequence[Trial]) -> list[Request]:
    """With a container that the function reads in the place of one that it is given."""
    if not _changes_an_argument(subject, trials):
        return []
    whole = types.tuple_of(*(parameter.type for parameter in subject.signature.parameters))
    fitting: dict[Type, dict[str, Any]] = {part: {} for part in whole.parts if part.changes_in_place}
    containers = Mentions([subject.mark.function], whole.args).containers
    for (type_, found), (text, container) in itertools.product(fitting.items(), containers.items()):
        with contextlib.suppress(Misfit, TooLarge):
            found[text] = conform(container, type_, LONGEST)
    requests: dict[Hashable, Request] = {}
    for turn, trial in enumerate(trials):
        pairs = [
            (path, *each) for path, _, type_ in parts(trial.args, whole) for each in fitting.get(type_, {}).items()
        ]
        step = len(pairs) // _PAIRS_EACH + 1
        for path, text, value in pairs[turn % step :: step]:
            args = replaced(trial.args, path, value)
            requests[frozen(args), path, text] = Request(args, form=Constant(path, text))
    return sorted(requests.values(), key=lambda request: size(request.args))


def _changes_an_argument(subject: Subject, trials: Sequence[Trial]) -> bool:
    return any(trial.seen.after for trial in trials) or bool(subject.spec and subject.spec.model.mutates)


def _can_change(type_: Type) -> bool:
    return type_.can_change or (isinstance(type_, RecordType) and type_.is_mutable)


def _is_private(place: tuple[Path, Any, Type], every: Sequence[tuple[Path, Any, Type]]) -> bool:
    """Whether it is inside an instance that makes its own objects of this type, since no call can give it one."""
    path, _, type_ = place
    for above, _, owner in every:
        if above == path[: len(above)] != path and has_a_past(owner):
            given = (each.type for parameters in calls_of(owner.cls).values() for each in parameters)
            if not any(may_stand_for(part, type_) for held in given for part in held.parts if _can_change(part)):
                return True
    return False


def _late_iterations(worker: Worker, subject: Subject, trials: Sequence[Trial]) -> Attempt | None:
    """A loop may compare with a literal that its index, or the square of that, comes to only in a long run."""
    loops = [node for node in ir.walk(*subject.spec.code) if isinstance(node, ir.Loop)] if subject.spec else []
    tests = (node for node in ir.walk(*loops) if isinstance(node, ir.Prim) and node.op in ops.COMPARISONS)
    literals = {
        abs(arg.value) for test in tests for arg in test.args if isinstance(arg, ir.Const) and arg.type == types.INT
    }
    counts = sorted({count + 1 for n in literals for count in (n, math.isqrt(n)) if _EARLY < count < _LATEST})
    positions = [at for at, parameter in enumerate(subject.signature.parameters) if parameter.type == types.INT]
    longer = (
        (*each.args[:at], count, *each.args[at + 1 :]) for count in counts for at in positions for each in trials[-1:]
    )
    for args in itertools.islice(longer, _LONG_RUNS):
        (attempt,) = worker.until_set_aside([Request(args, LONG, "strain")])
        if attempt.breach and attempt.breach.kind != "fault":
            return attempt
    return None


def _past_limits(
    worker: Worker, subject: Subject, attempts: Sequence[Attempt], trials: Sequence[Trial], constants: Iterable[Any]
) -> Attempt | None:
    spec, deaths = subject.spec, 0
    met = [a.args for a in attempts if isinstance(a, SetAside) and a.limit in ("recursion depth", "digits")]
    batches: Iterable[Iterable[Args]] = [sorted(met, key=size)]
    # A handler could turn either error into a wrong result, and only then is the result worth the time to judge.
    judged = spec is None or spec.observes(RecursionError) or spec.observes(ValueError)
    overflows = (
        spec and recurses(spec) and (not subject.contract.tolerates(RecursionError) or spec.observes(RecursionError))
    )
    if spec is None or subject.is_sampled or overflows or may_pass_digit_cap(spec):
        # A bound in `requires` is where the deepest input that it admits is.
        bounds = {
            near for n in constants if isinstance(n, int) for near in (abs(n), abs(n) - 1) if 100 < near < LARGEST
        }
        returning = [trial.args for trial in trials if not trial.seen.error] or [trial.args for trial in trials]
        bases = [returning[at * (len(returning) - 1) // 4] for at in (2, 4, 1)] if returning else []
        type_ = arguments_type(subject.signature)
        sizes = sorted({*_SIZES, *sorted(bounds)[-6:]})
        batches = itertools.chain(batches, (stretched(base, type_, n) for n in sizes for base in bases))
    tried: set[Hashable] = set()
    for batch in batches:
        fresh = {key: args for args in batch if (key := frozen(args)) not in tried and is_ordinary(args)}
        tried |= fresh.keys()
        for args in fresh.values():
            (attempt,) = worker.until_set_aside([Request(args, STRAINED, "strain" if judged else "overflow")])
            if attempt.breach and attempt.breach.kind != "fault":
                return attempt
            deaths += isinstance(attempt, SetAside) and attempt.limit == DIED
            if deaths >= _DEATHS:
                return None
    return None
