"""`cost`: calls that differ only in their secrets take the same branches, iterations and indexes."""

import linecache
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_code2lean.checker import Failure
from pytest_code2lean.emit.cost_statement import CostModel
from pytest_code2lean.gates import wording
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.ir.printing import to_python
from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.passes.cost.events import Site
from pytest_code2lean.subject import Subject

_REWRITE = "Compare with `hmac.compare_digest`, or compute with arithmetic where the code now branches or indexes."
_UNLISTED = "Nothing is known of what it reveals, so it is refused on secret data. Write the step as a loop."


@dataclass(frozen=True)
class Leak:
    """Two calls whose traces differ. It holds no line number, so that it can be cached."""

    calls: Sequence[str]
    steps: Sequence[int]
    #: Of the first events that differ.
    sites: Sequence[int]
    #: Why Lean did not accept the theorem that they differ, if it did not.
    unchecked: str = ""


def read_secret(subject: Subject) -> tuple[str, ...]:
    """In the order of the parameters. Raises `BadContract`."""
    given, known = subject.mark.secret, subject.signature.names
    if isinstance(given, str):
        raise BadContract(f"`secret` takes a list of parameter names: write `secret=[{given!r}]`")
    if not isinstance(given, list | tuple | set | frozenset) or not given:
        raise BadContract(f"`secret` takes a list of one or more parameter names, not {given!r}")
    if wrong := sorted(repr(name) for name in given if name not in known):
        raise BadContract(f"`secret` names {', '.join(wrong)}, but the parameters are: {', '.join(known) or 'none'}")
    return tuple(name for name in known if name in given)


def proved(model: CostModel, counted: bool) -> GateResult:
    secret = ", ".join(f"`{name}`" for name in model.secret)
    lengths = " (lengths aside)" if model.same_lengths else ""
    notes = [f"cost theorem: branches, iterations and indexes do not depend on {secret}{lengths}"]
    if counted and model.count:
        notes.append(f"cost theorem: steps == {to_python(model.count.total)}")
    return GateResult("passed", notes=tuple(notes))


def leaking(subject: Subject, model: CostModel, leak: Leak) -> GateResult:
    sites = [model.traced.sites[number] for number in leak.sites]
    site = max(sites, key=lambda each: each.unsure)
    if site.unlisted and len(set(leak.sites)) == 1:
        return _unlisted(subject, site)
    details = [f"{call} takes {wording.count(n, 'step')}" for call, n in zip(leak.calls, leak.steps, strict=True)]
    details.append(f"the traces part where {site.what}")
    if leak.unchecked:
        details.append(f"the model was run to find this, but Lean did not prove it: {leak.unchecked}")
    else:
        details.append("Lean checked the theorem that these two traces differ")
    headline = f"the cost of `{subject.name}` depends on a secret"
    return wording.failure(subject, Reason.LEAK, headline, *details, advice=_REWRITE, line=(site.file, site.line))


def unproved(subject: Subject, model: CostModel, suspects: Sequence[int], failure: Failure) -> GateResult:
    sites = [model.traced.sites[number] for number in suspects]
    if unlisted := [site for site in sites if site.unlisted]:
        return _unlisted(subject, unlisted[0])
    details = [
        f"{site.file}:{site.line}: {site.what}, perhaps on a secret: {linecache.getline(site.file, site.line).strip()}"
        for site in dict.fromkeys(sites)
    ]
    headline = f"the cost theorem of `{subject.name}` is not proved, and no leak was found. It may still be true"
    advice = f"If you know inputs that show a leak, add one as a fixture.\n\nLean says: {failure.message[:2000]}"
    return wording.failure(subject, Reason.NOT_PROVED, headline, *details, advice=advice)


def rejected(failure: Failure, heading: str) -> GateResult:
    """A stored proof does not hold."""
    reasons = {"forbidden_token": Reason.FORBIDDEN_SYNTAX, "bad_axioms": Reason.BAD_AXIOMS}
    message = f"{heading}\n\nLean rejected it: {failure.message}"
    return GateResult("failed", reasons.get(failure.reason, Reason.NOT_PROVED), message)


def _unlisted(subject: Subject, site: Site) -> GateResult:
    headline = f"the cost of `{subject.name}` is not supported: {site.what}"
    return wording.failure(subject, Reason.NOT_SUPPORTED, headline, advice=_UNLISTED, line=(site.file, site.line))
