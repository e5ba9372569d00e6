"""The report for people: one page, with no script and nothing to fetch."""

import html
from collections.abc import Iterable, Sequence
from importlib.resources import files
from string import Template

from pytest_code2lean.gates.result import Gate
from pytest_code2lean.report.findings import (
    INCOMPLETE,
    PENDING,
    SAMPLED,
    VERIFIED,
    Finding,
    spoken,
    tally,
    total_spending,
)

_TONES = {VERIFIED: "passed", SAMPLED: "open", INCOMPLETE: "open", PENDING: "open"}


class _Markup(str):
    """Text that came out of a template. All other text is escaped on its way in."""


def render_html(findings: Sequence[Finding], exit_status: int) -> str:
    ordered = list(enumerate(sorted(findings, key=lambda each: (each.state in _TONES, each.state == VERIFIED))))
    spent = total_spending(findings)
    return _fill(
        "page",
        tally=tally(findings),
        run=f"pytest exited with status {exit_status}." + (f" In all: {spent}." if spent.calls else ""),
        index=_joined(_fill("entry", **_heading(number, finding)) for number, finding in ordered),
        functions=_joined(_function(number, finding) for number, finding in ordered),
    )


def _heading(number: int, finding: Finding) -> dict[str, object]:
    return {
        "number": number,
        "name": finding.function,
        "state": spoken(finding.state),
        "tone": _TONES.get(finding.state, "failed"),
        "remarks": ", ".join(finding.remarks),
    }


def _function(number: int, finding: Finding) -> _Markup:
    source, axioms = finding.source, finding.first("axioms")
    statuses = {outcome.gate: outcome.status for outcome in finding.outcomes}
    facts = {
        "Counterexample": finding.first("counterexample"),
        **{f"Why {outcome.gate} failed": outcome.message for outcome in finding.failed},
        "Strength": finding.first("strength"),
        "Axioms": None if axioms is None else ", ".join(axioms) or "none",
        "Inputs": statuses.get(Gate.CONTRACT) == "passed"
        and not finding.by_gate[Gate.CONTRACT].notes
        and "every branch was reached",
        "Notes": "\n".join(finding.notes),
        "Spending": finding.spending.calls and finding.spending,
    }
    return _fill(
        "function",
        **_heading(number, finding),
        gates=_joined(
            _fill("gate", gate=gate, status=statuses.get(gate, "not run")) for gate in finding.outcomes[0].gates
        ),
        place=f"{source['file']}:{source['line']}" if source else "",
        source=source["text"] if source else "The source was not found.",
        title="Theorem" if statuses.get(Gate.AXIOMS) == "passed" else "Claim",
        theorem=finding.first("theorem") or "None was read in this run.",
        statement=(finding.first("statement") or "None was made in this run.").strip(),
        facts=_joined(_fill("fact", title=title, text=text) for title, text in facts.items() if text),
    )


def _fill(template: str, /, **values: object) -> _Markup:
    text = files(__package__).joinpath("templates", f"{template}.html").read_text(encoding="utf-8")
    escaped = {name: each if isinstance(each, _Markup) else html.escape(str(each)) for name, each in values.items()}
    return _Markup(Template(text).substitute(escaped))


def _joined(parts: Iterable[_Markup]) -> _Markup:
    return _Markup("".join(parts))
