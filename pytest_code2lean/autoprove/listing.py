"""What is printed: the counterexamples, the theorems, and counts of the rest."""

import linecache
import textwrap
from collections import Counter
from collections.abc import Iterator

from pytest_code2lean.autoprove.campaign import Results
from pytest_code2lean.autoprove.candidates import OUT_OF_TIME, Candidate, Kind, Rest
from pytest_code2lean.autoprove.crashes import Counterexample
from pytest_code2lean.autoprove.trying import NEVER_CRASHES, Proved, Unproved
from pytest_code2lean.gates.wording import count

_SECTIONS = {
    "Your tests and contracts, proved": Kind.CONTRACT,
    "Theorems inferred and proved. They say what the code does, which may not be what you meant": Kind.READY,
    "Proved to end without a crash": None,
}
_MESSAGE_LINES = 6


def listing(results: Results, verbose: bool) -> Iterator[str]:
    yield from _counterexamples(results)
    for title, kind in _SECTIONS.items():
        if chosen := {each: proved for each, proved in results.of_type(Proved).items() if _kind(proved) is kind}:
            yield f"{title}:"
            yield from (line for each, proved in chosen.items() for line in _theorems(each, proved))
            yield ""
    if trouble := list(_trouble(results, verbose)):
        yield from (*trouble, "")
    yield from _counts(results)
    if results.of_type(Unproved) and not verbose:
        yield "-v lists the candidates that were not proved, and says why."


def _trouble(results: Results, verbose: bool) -> Iterator[str]:
    for candidate, left in results.of_type(Unproved).items():
        if verbose or left.why is Rest.FAILED:
            yield f"{candidate.file}:{candidate.line} {candidate.name}: {left.why}"
            lines = [line for line in left.message.splitlines() if line]
            yield from (f"    {line}" for line in (lines if left.why is Rest.FAILED else lines[:_MESSAGE_LINES]))
    yield from (f"{file} {problem}" for file, problem in sorted(results.problems.items()))


def _counts(results: Results) -> Iterator[str]:
    rest = results.rest + Counter(each.why for each in results.of_type(Unproved).values())
    yield f"{len(results.of_type(Proved)):>7,}  proved"
    yield f"{len(results.of_type(Counterexample)):>7,}  with a counterexample"
    yield from (f"{rest[why]:>7,}  {why}" for why in Rest if rest[why])
    if results.unsurveyed:
        yield f"There was no time to look at {count(len(results.unsurveyed), 'file')}."
    if results.unsurveyed or any(rest[why] for why in OUT_OF_TIME):
        yield "To try the rest, give a larger --budget or fewer paths."


def _counterexamples(results: Results) -> Iterator[str]:
    found = results.of_type(Counterexample).items()
    for title, is_crash in (("Crashes", True), ("Broken contracts and tests", False)):
        if chosen := [(each, one) for each, one in found if one.is_crash is is_crash]:
            yield f"{title}:"
        for candidate, one in chosen:
            file, number = one.line
            quoted = (
                "" if one.line == (str(candidate.file), candidate.line) else linecache.getline(file, number).strip()
            )
            yield f"{file}:{number} {candidate.name}" + (quoted and f", at `{quoted}`")
            yield from (f"    {line}" for line in one.code)
            yield ""


def _kind(proved: Proved) -> Kind | None:
    arguments = proved.marking.arguments
    if NEVER_CRASHES in arguments:
        return None
    return Kind.READY if any(each.startswith(("equals=", "ensures=")) for each in arguments) else Kind.CONTRACT


def _theorems(candidate: Candidate, proved: Proved) -> Iterator[str]:
    yield f"{candidate.file}:{candidate.line} {candidate.name} ({proved.label})"
    yield textwrap.indent("\n".join((proved.theorem, *proved.marking.definitions)), "    ")
