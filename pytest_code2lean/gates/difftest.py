"""The `difftest` gate: the Lean text means what the Python does, for the function and for its contract."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean.checker import JSON, Checker, Chunk
from pytest_code2lean.gates import wording
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.wrong_outcomes import simplest_first, spread, wrong_outcomes
from pytest_code2lean.ir.types import OptionalType
from pytest_code2lean.passes.branch_numbers import Numbering
from pytest_code2lean.sampling import Observation, Sampler, Samples
from pytest_code2lean.sampling.extraordinary import is_extraordinary
from pytest_code2lean.sampling.inputs import arguments_type
from pytest_code2lean.sampling.runner import Request, describe
from pytest_code2lean.sampling.solver.coverage import reaches_all, witnesses
from pytest_code2lean.sampling.solver.edits import weight
from pytest_code2lean.sampling.trial import Refused, Trial
from pytest_code2lean.sampling.values import Args, decode, encode, extreme, frozen, show, size
from pytest_code2lean.sampling.variation import nearby
from pytest_code2lean.subject import Subject

#: What the model raises for an input that it does not cover.
NOT_MODELLED = "NotModelled"
#: The model makes every item of a range that Python may only glance at, so past this it is excused for not finishing.
_MODEST = 10_000
#: Lean's lists are linked, so on a solved input of more items than this it is excused too.
_SHORT = 500
_MODEST_SECONDS, _LARGE_SECONDS = 60.0, 10.0
_REFUSED, _WITH_NEIGHBOURS, _WITH_WRONG_OUTCOMES, _WRONG_OUTCOMES_EACH = 50, 4, 30, 4
_ADVICE = "The fault is in code2lean's model, not in your code: please report it. Until then, rewrite this part."
_SAMPLED_ADVICE = "A proposer wrote this model. Pass --code2lean-retry to ask again, or rewrite what was refused."


@dataclass(frozen=True)
class _Probe:
    args: Args
    sent: JSON
    #: Given Lean's answer, how it differs from Python's, if it does.
    differs: Callable[[Any], str | None]
    is_long: bool = False


class _Differs(Exception):
    """The arguments are lines for the user."""


@dataclass(frozen=True)
class Comparison:
    result: GateResult
    #: If it passed: the branches, by their `Numbering`, that no compared input took. They have to be proved dead.
    unreached: tuple[int, ...] = ()

    @classmethod
    def from_json(cls, data: Any) -> Comparison:
        return cls(GateResult.from_json(data["result"]), tuple(data["unreached"]))


def check_difftest(subject: Subject, samples: Samples, sampler: Sampler, checker: Checker) -> GateResult:
    """The comparison alone, whichever branches it reaches."""
    return _check(subject, samples, sampler, checker)[0]


def compare_branches(subject: Subject, samples: Samples, sampler: Sampler, checker: Checker) -> Comparison:
    assert subject.spec and subject.translation
    result, compared = _check(subject, samples, sampler, checker)
    if result.status != "passed":
        return Comparison(result)
    if subject.is_sampled:
        return Comparison(replace(result, notes=(*result.notes, *wording.unreached(samples))))
    numbering = Numbering(subject.spec)
    if reaches_all(numbering, compared):
        return Comparison(result)
    missing = set(range(len(numbering.branches))) - witnesses(numbering, compared).keys()
    if numbering.first_of(missing):
        # A large input may only have gone unanswered because it came after one that Lean could not finish.
        rest = witnesses(numbering, _unanswered(samples, compared))
        chunks, entry = subject.translation.running(subject.translation.model_chunks), subject.translation.model_entry
        for trial in {id(rest[number]): rest[number] for number in sorted(missing & rest.keys())}.values():
            try:
                answers = _compare(
                    subject,
                    checker,
                    chunks,
                    entry,
                    [_model_probe(subject, trial, is_long=True)],
                    _MODEST_SECONDS,
                )
            except _Differs as differs:
                return Comparison(_differing(subject, f"`{subject.name}` and its model differ", differs))
            if not answers:
                break
            if answers[0] != NOT_MODELLED:
                missing -= {number for number, witness in rest.items() if witness is trial}
    return Comparison(result, tuple(branch.number for branch in numbering.first_of(missing)))


def _trials(samples: Samples) -> list[Trial]:
    solved = [attempt for attempt in samples.solved if isinstance(attempt, Trial)]
    return sorted([*samples.trials, *solved], key=lambda trial: size(trial.args))


def _unanswered(samples: Samples, compared: list[Trial]) -> list[Trial]:
    done = set(map(id, compared))
    return [trial for trial in _trials(samples) if id(trial) not in done]


def _differing(subject: Subject, what: str, differs: _Differs) -> GateResult:
    advice = _SAMPLED_ADVICE if subject.is_sampled else _ADVICE
    return wording.failure(subject, Reason.MODEL_DIFFERS, what, *differs.args, advice=advice)


def _check(subject: Subject, samples: Samples, sampler: Sampler, checker: Checker) -> tuple[GateResult, list[Trial]]:
    """Also the calls on which the model agreed with Python."""
    assert subject.translation
    translation = subject.translation
    trials = _trials(samples)
    apart = [each for each in (subject.spec.premises if subject.spec else ()) if each.startswith("unshared(")]
    if apart and (tangled := next((trial for trial in trials if trial.is_tangled), None)):
        headline = f"`{subject.name}` has a model only if `{apart[0]}`, and real calls make instances that are not"
        advice = "Keep each object that can change in one container, and its key in the others."
        detail = f"one object is in two places in {wording.call(subject, tangled.args)}"
        return wording.failure(subject, Reason.NOT_SUPPORTED, headline, detail, advice=advice), []
    chunks, model = translation.running(translation.chunks), translation.running(translation.model_chunks)
    what = f"`{subject.name}` and its model differ"
    try:
        long = {id(attempt) for attempt in samples.solved if weight(attempt.args) > _SHORT}
        probes = [_model_probe(subject, trial, is_long=id(trial) in long) for trial in trials]
        answers = _compare(subject, checker, model, translation.model_entry, probes)
        compared = [trial for at, trial in enumerate(trials) if answers.get(at, NOT_MODELLED) != NOT_MODELLED]
        what = f"the contract of `{subject.name}` means something else in Lean"
        probes = list(
            _contract_probes(subject, [each for each in compared if id(each) not in long], samples.refused, sampler)
        )
        judged = _compare(subject, checker, chunks, translation.contract_entry, probes)
    except _Differs as differs:
        return _differing(subject, what, differs), []
    excused = {
        "outside the model": len(answers) - len(compared),
        "too large for the model": len(trials) - len(answers),
        "too large for the contract's model": len(probes) - len(judged),
    }
    notes = [f"{wording.count(number, 'input')} set aside as {why}" for why, number in excused.items() if number]
    usable = min(len(compared), len(judged))
    if not samples.suffice(usable):
        return wording.too_few(subject, samples, usable, *notes), []
    return GateResult("passed", notes=tuple(notes)), compared


def _compare(
    subject: Subject, checker: Checker, chunks: list[Chunk], entry: str, probes: Sequence[_Probe], patience: float = 0
) -> dict[int, Any]:
    """Lean's answers by position, without those to large inputs that it could not finish. Raises `_Differs`."""
    sizes = [abs(extreme(probe.args)) + probe.is_long * (_MODEST + 1) for probe in probes]
    modest = [at for at, large in enumerate(sizes) if large <= _MODEST]
    large = sorted((at for at, large in enumerate(sizes) if large > _MODEST), key=sizes.__getitem__)
    answers: dict[int, Any] = {}
    for batch, timeout in ((modest, _MODEST_SECONDS), (large, patience or _LARGE_SECONDS)):
        if not batch:
            continue
        evaluation = checker.evaluate(chunks, entry, [probes[at].sent for at in batch], timeout=timeout)
        for at, answer in zip(batch, evaluation.outputs, strict=False):
            if difference := probes[at].differs(answer):
                raise _Differs(f"{wording.call(subject, probes[at].args)} {difference}")
            answers[at] = answer
        failure, stuck = evaluation.failure, evaluation.failed_index
        if failure and stuck is None:
            raise _Differs("Lean could not run it:", *failure.message.splitlines())
        excused = batch is large and not subject.is_sampled
        if failure and stuck is not None and (not excused or failure.stage == "context"):
            call = wording.call(subject, probes[batch[stuck]].args)
            raise _Differs(f"{call} ends in Python, but Lean gave no answer:", *failure.message.splitlines())
    return answers


def _model_probe(subject: Subject, trial: Trial, is_long: bool) -> _Probe:
    assert subject.spec
    model, seen = subject.spec.model, trial.seen
    sent = _sent(subject, seen.args)
    modelled = isinstance(subject.spec.result.type, OptionalType)
    if trial.breach and trial.breach.kind == "type" and not (seen.error or (trial.breach.missing and modelled)):
        # A value of another type, such as the float `2 ** -1`, is no difference if the model does not cover the input.
        misfit = f"{trial.breach.text}, and the model gives something else"
        return _Probe(seen.args, sent, lambda answer: None if answer == NOT_MODELLED else misfit, is_long)
    for name, before, after in zip(subject.signature.names, seen.args, seen.after or seen.args, strict=True):
        if seen.after and name not in model.mutates and frozen(before) != frozen(after):
            call = wording.call(subject, seen.args)
            raise _Differs(f"{call} changed `{name}` to {show(after)}, and the model leaves it alone")
    expected = seen.error.__qualname__ if seen.error else [encode(_outcome(subject, seen), model.returns)]

    def differs(answer: Any) -> str | None:
        if answer == expected or (answer == NOT_MODELLED and not subject.is_sampled):
            return None
        if isinstance(answer, list):
            lean = f"gives {show(decode(answer[0], model.returns))}"
        else:
            lean = f"raises {answer}" if answer else "never ends"
        if model.mutates and not seen.error:
            parts = ", ".join(("result", *model.mutates))
            return f"gives ({parts}) = {show(_outcome(subject, seen))}, but the model {lean}"
        return f"{describe(seen, subject.signature.returns)}, but the model {lean}"

    return _Probe(seen.args, sent, differs, is_long)


def _outcome(subject: Subject, seen: Observation) -> Any:
    assert subject.spec
    if not (mutates := subject.spec.model.mutates):
        return seen.value
    finals = dict(zip(subject.signature.names, seen.after or seen.args, strict=True))
    return seen.value, *(finals[name] for name in mutates)


def _contract_probes(
    subject: Subject, trials: list[Trial], refused: list[Refused], sampler: Sampler
) -> Iterator[_Probe]:
    """Both forms must agree on true outcomes, on wrong ones, and on inputs at and beyond the edge of `requires`."""
    typed = [trial.seen for trial in trials if not (trial.breach and trial.breach.kind == "type")]
    chosen = spread(simplest_first(typed), _WITH_WRONG_OUTCOMES)
    requests = [
        Request(seen.args, pretend=wrong)
        for seen in chosen
        for wrong in spread(wrong_outcomes(subject, seen, chosen[-2:]), _WRONG_OUTCOMES_EACH)
    ]
    with sampler.contract_worker(subject) as worker:
        beside = [a for a in worker.run(_neighbours(subject, chosen), patience=20) if isinstance(a, Refused)]
        # A wrong outcome that no object could have is refused too, which says nothing of `requires`.
        wrong = [attempt for attempt in worker.run(requests, patience=20) if isinstance(attempt, Trial)]
        attempts = [*trials, *wrong, *spread(beside + refused, _REFUSED)]
    for attempt in attempts:
        if isinstance(attempt, Trial):
            yield _admitted_probe(subject, attempt)
        elif isinstance(attempt, Refused):
            yield _refused_probe(subject, attempt)


def _neighbours(subject: Subject, admitted: Sequence[Observation]) -> list[Request]:
    """Generated inputs are bent towards `requires`, so few of them lie just outside it."""
    type_ = arguments_type(subject.signature)
    near = (args for seen in admitted[:_WITH_NEIGHBOURS] for args in itertools.islice(nearby(seen.args, type_), 30))
    return [Request(args, task="admit") for args in near] if subject.contract.requires else []


def _refused_probe(subject: Subject, refused: Refused) -> _Probe:
    sent = [_sent(subject, refused.args), None]
    if refused.breach:
        # A predicate that raises must not drop the input: the statement keeps it, and allows it no outcome.
        kept = f"makes `{refused.predicate}` raise in Python, but not in Lean"
        return _Probe(refused.args, sent, lambda answer: None if answer == [True, [False, []]] else kept)
    if refused.signalled:
        # Where part of the predicate is outside the model, the statement keeps the input, and allows it no outcome.
        quiet = f"makes `{refused.predicate}` signal in Python, but not in Lean"
        return _Probe(refused.args, sent, lambda answer: quiet if answer[0] and answer[1] != [False, []] else None)
    difference = f"is refused by `{refused.predicate}` in Python, but admitted in Lean"
    return _Probe(refused.args, sent, lambda answer: difference if answer[0] else None)


def _admitted_probe(subject: Subject, trial: Trial) -> _Probe:
    assert subject.spec
    seen, declared = trial.seen, [cls for cls, _ in subject.contract.raises]
    outcome = None if seen.error else [encode(_outcome(subject, seen), subject.spec.model.returns)]

    def differs(answer: Any) -> str | None:
        pre, (post, allowed) = answer
        if not pre and is_extraordinary(subject.spec, seen.args):
            return None
        if not pre:
            return "is admitted by `requires` in Python, but refused in Lean"
        if not seen.error and post != (trial.breach is None):
            verdicts = "rejected in Python, but accepted" if post else "accepted in Python, but rejected"
            return f"giving {show(_outcome(subject, seen))} is {verdicts} in Lean"
        if trial.breach and trial.breach.kind in ("fault", "type"):
            return None
        for cls in (*declared, *filter(None, [seen.error])):
            if (cls.__qualname__ in allowed) != (due := issubclass(cls, trial.due)):
                verdicts = "allowed in Python, but not" if due else "not allowed in Python, but is"
                return f"raising {cls.__qualname__} is {verdicts} in Lean"
        return f"raising {allowed[0]} is not allowed in Python, but is in Lean" if allowed and not trial.due else None

    return _Probe(seen.args, [_sent(subject, seen.args), outcome], differs)


def _sent(subject: Subject, args: Args) -> JSON:
    return encode(args, subject.signature.as_tuple)
