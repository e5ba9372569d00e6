"""The `contract` gate: Python's own results satisfy the contract. It needs types, and neither a model nor Lean."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean.gates import wording
from pytest_code2lean.gates.given import falsifying_call, report_test
from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked
from pytest_code2lean.ir.types import RecordType, Type
from pytest_code2lean.marking import UNSET
from pytest_code2lean.sampling import Samples
from pytest_code2lean.sampling.fixtures import Fixture
from pytest_code2lean.sampling.forms import Built, Constant, Shared, StandIn, written
from pytest_code2lean.sampling.histories import NEW, Writer, calls_of
from pytest_code2lean.sampling.objects import pasteable, shown
from pytest_code2lean.sampling.reaching import has_a_past
from pytest_code2lean.sampling.runner import describe
from pytest_code2lean.sampling.snapshots import equals_only_itself
from pytest_code2lean.sampling.trial import Attempt, Breach, Refused, SetAside
from pytest_code2lean.sampling.values import Args
from pytest_code2lean.source import records
from pytest_code2lean.source.mentions import Mentions
from pytest_code2lean.source.signature import Parameter, Signature
from pytest_code2lean.subject import Subject


def check_contract(subject: Subject, samples: Samples) -> GateResult:
    if samples.theorem != subject.theorem:
        raise ValueError("the samples were judged against another theorem")
    result = _judge(subject, samples)
    if result.status == "failed" and subject.spec is None:
        called = [subject.mark.function, *(each.function for each in subject.contract.predicates)]
        # Our objects are made without their constructors, so the same call may well work in Python.
        if Mentions(called, (each.type for each in subject.signature.parameters)).unmodelled_attributes:
            return blocked(Gate.EXTRACT)
        if _returns_what_it_was_given(subject.signature):
            return blocked(Gate.EXTRACT)
    return result


def _returns_what_it_was_given(signature: Signature) -> bool:
    """It may, and the object then equals only itself, where the contract is given copies."""
    given = {part.cls for each in signature.parameters for part in each.type.parts if isinstance(part, RecordType)}
    return any(part.cls in given and equals_only_itself(part.cls) for part in signature.returns.parts if part.cls)


def _judge(subject: Subject, samples: Samples) -> GateResult:
    for fixture, attempt in samples.fixtures:
        if failed := _check_fixture(subject, fixture, attempt):
            return replace(failed, call=failing_call(subject, attempt))
    if samples.counterexample:
        return replace(_report(subject, samples.counterexample), call=failing_call(subject, samples.counterexample))
    if not samples.suffice(len(samples.trials)):
        return wording.too_few(subject, samples, len(samples.trials))
    return GateResult("passed", notes=tuple(wording.set_aside(samples)))


def _check_fixture(subject: Subject, fixture: Fixture, attempt: Attempt) -> GateResult | None:
    call = wording.call(subject, fixture.args)
    if attempt.breach and attempt.breach.kind in ("type", "fault"):
        return _report(subject, attempt)
    if isinstance(attempt, Refused | SetAside) and fixture.is_doctest:
        return None
    if isinstance(attempt, Refused):
        return unusable_fixture(subject, call, attempt.predicate, is_refused=True)
    if isinstance(attempt, SetAside):
        return unusable_fixture(subject, call, attempt.limit, is_refused=False)
    seen, kind = attempt.seen, "doctest" if fixture.is_doctest else "fixture"
    if fixture.raises and not (seen.error and issubclass(seen.error, fixture.raises)):
        expected = fixture.raises.__qualname__
    elif fixture.returns is not UNSET and (seen.error or seen.value != fixture.returns):
        expected = shown(fixture.returns, subject.signature.returns)
    else:
        return None
    return wording.failure(
        subject,
        Reason.FALSE,
        f"`{subject.name}` does not do what a {kind} expects",
        f"{call} {describe(seen, subject.signature.returns)}, but the {kind} expects {expected}",
        advice=f"Fix the function, or the {kind} if that is what is wrong.",
    )


def unusable_fixture(subject: Subject, call: str, cause: str, *, is_refused: bool) -> GateResult:
    """`cause` is the predicate that refused it, or else the limit that it went past."""
    if is_refused:
        detail, advice = f"{call}: `{cause}` is false", "Remove the fixture, or widen `requires`."
        return wording.failure(subject, Reason.BAD_FIXTURE, "a fixture is outside `requires`", detail, advice=advice)
    detail = f"{call}, with its contract, went past the limit on {cause}"
    advice = "If the call does end, use a smaller fixture."
    return wording.failure(subject, Reason.BAD_FIXTURE, "a fixture did not finish", detail, advice=advice)


def _report(subject: Subject, attempt: Attempt) -> GateResult:
    breach = attempt.breach
    assert breach
    if breach.drawn is not None:
        return report_test(subject, breach)
    made_up = [each for each in subject.signature.parameters if _may_be_unreal(each.type) and not breach.form]
    return broken(subject, breach, failing_call(subject, attempt), made_up)


def broken(subject: Subject, breach: Breach, call: str, made_up: Sequence[Parameter] = ()) -> GateResult:
    """`made_up` are the arguments that no calls may lead to."""
    reason, headline = Reason.FALSE, f"`{subject.name}` breaks its {'theorem' if subject.theorem else 'contract'}"
    advice = "Fix the function, or exclude this input with `requires`."
    if subject.mark.law:
        headline = f"the law `{subject.name}` does not hold"
        advice = "Fix the code that it calls, or exclude this input with `requires`."
    if breach.kind == "fault":
        reason, headline = Reason.BAD_CONTRACT, f"the contract of `{subject.name}` raised an exception"
        advice = "A predicate must give an answer for every input that reaches it: guard it, or narrow `requires`."
    elif breach.missing and subject.mark.law:
        advice = "A law returns its claim on every path, or else only asserts."
    elif breach.kind == "type":
        advice = "Fix the function, or its annotations."
    elif breach.kind == "exception" and subject.mark.law:
        advice += " If the exception is meant, list it in `may_raise`."
    elif breach.kind == "exception":
        advice = "Fix the function, declare the exception in `raises`, or exclude this input with `requires`."
    advice = _for_unusual_call(subject, breach) or advice
    if subject.theorem and breach.kind != "type":
        advice += " If the function is right, --code2lean-update replaces the theorem."
    if made_up and reason is Reason.FALSE and subject.mark.keeps and made_up[0] == subject.signature.parameters[0]:
        reason, headline = Reason.NOT_PROVED, f"the invariant is too weak to show that `{subject.name}` keeps it"
        advice = "This state meets the invariant, and no calls were found that lead to it. Add what rules it out."
    elif made_up and reason is Reason.FALSE:
        advice += (
            f" No calls were found that lead to this `{made_up[0].name}`: if none can, say why in `lean_invariant`."
        )
    elif subject.mark.keeps and reason is Reason.FALSE:
        headline, advice = f"`{subject.name}` breaks the invariant", "Fix the code, or the invariant."
    *before, last = call.split("\n")
    return wording.failure(subject, reason, headline, *before, f"{last} {breach.text}", advice=advice, line=breach.line)


def _may_be_unreal(type_: Type) -> bool:
    """Whether methods change it, and its constructor does not simply take each field."""
    if not (has_a_past(type_) and (cls := type_.cls)):
        return False
    is_bare = records.is_data(cls) and not hasattr(cls, "__post_init__") and not records.written(cls, "__init__")
    return not (is_bare and len(calls_of(cls)[NEW]) == len(type_.args))


def failing_call(subject: Subject, attempt: Attempt) -> str:
    """A call that can be pasted into Python, after the lines that make its arguments."""
    if attempt.breach and attempt.breach.drawn is not None:
        return falsifying_call(subject, attempt.breach)
    if not (attempt.breach and attempt.breach.form):
        return wording.call(subject, attempt.args)
    if isinstance(attempt.breach.form, Built):
        return _after_calls(subject, attempt.args, attempt.breach.form)
    texts = written(attempt.args, tuple(p.type for p in subject.signature.parameters), attempt.breach.form)
    return wording.call_with(subject, texts)


def _after_calls(subject: Subject, args: Args, form: Built) -> str:
    writer, lines, texts = Writer(set(subject.signature.names)), list[str](), []
    for arg, history, parameter in zip(args, form.histories, subject.signature.parameters, strict=True):
        lines += writer.lines(parameter.name, history, parameter.type.cls) if history else ()
        texts.append(parameter.name if history else pasteable(arg, parameter.type))
    return "\n".join([*lines, wording.call_with(subject, texts)])


def _for_unusual_call(subject: Subject, breach: Breach) -> str | None:
    names = subject.signature.names
    if breach.limit == "recursion depth":
        accepted = ", ".join(cls.__name__ for cls in (*subject.contract.may_raise, RecursionError))
        return f"Use a loop, or bound the input with `requires`. To accept this, add `may_raise=[{accepted}]`."
    if breach.limit == "digits":
        cap = f"Python converts integers of at most {sys.get_int_max_str_digits():,} digits to and from text."
        return f"{cap} Bound the input with `requires`, or accept this with `may_raise=[ValueError]`."
    if breach.unless and breach.kind != "type":
        return f"Only unusual values were found to fail. Handle them, or rule them out with `requires={breach.unless}`."
    match breach.form:
        case Shared(first, second):
            both = ", ".join(names[at] for at in sorted({first[0], second[0]}))
            ruled_out = f"`requires=lambda {both}: unshared({both})`, importing `unshared` from `pytest_code2lean`"
            return f"One object is passed in two places. Fix the function, or rule that out with {ruled_out}."
        case Constant((at, *_), text):
            ruled_out = f"`requires=lambda {names[at]}: unshared({names[at]}, {text})`"
            return (
                f"The function reads `{text}`, and changes it when given it. Fix that, or rule it out with {ruled_out}."
            )
        case StandIn(at, _, "bool"):
            return f"The code tests for a bool, which `{names[at]}` may be. Fix it, or rule that out with `requires`."
        case StandIn(at, type_):
            return f"A type checker accepts this as `{type_}`. Fix the function, or narrow the type of `{names[at]}`."
    return None
