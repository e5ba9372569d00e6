"""The closing summary. It is built from the items' reports alone, so it does not matter where they ran."""

import textwrap

import pytest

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
from pytest_code2lean.report.outcome import Outcome
from pytest_code2lean.sampling.writing import shortened

_COLOURS = {VERIFIED: "green", SAMPLED: "cyan", INCOMPLETE: "yellow", PENDING: "yellow"}


class Summary:
    def __init__(self) -> None:
        self._findings: dict[str, Finding] = {}
        #: The file and line of each function's mark. Under xdist, reports arrive in any order.
        self._places: dict[str, tuple[str, int, str]] = {}

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._findings.values(), key=lambda finding: self._places[finding.function])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if data := getattr(report, "code2lean", None):
            finding = self._findings.setdefault(data["function"], Finding(data["function"]))
            self._places[finding.function] = (report.fspath, report.location[1] or 0, finding.function)
            finding.by_gate[data["gate"]] = Outcome(**data)
            finding.fails_the_run |= report.failed and data["status"] == "failed"
            finding.source = finding.source or getattr(report, "code2lean_source", None)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if not (findings := self.findings):
            return
        terminalreporter.section("code2lean")
        for finding in findings:
            terminalreporter.write(spoken(finding.state), **{_COLOURS.get(finding.state, "red"): True})
            terminalreporter.line(f" {finding.function} ({', '.join(finding.remarks)})")
            spent, inferred = finding.spending, finding.first("inferred")
            for text in filter(None, (finding.first("theorem"), *finding.notes, spent.calls and spent)):
                # An inferred theorem is there to be pasted.
                is_whole = terminalreporter.verbosity > 1 or bool(inferred and str(text).endswith(inferred))
                lines = str(text).split("\n")
                terminalreporter.line(textwrap.indent("\n".join(lines if is_whole else map(shortened, lines)), "    "))
        terminalreporter.line(tally(findings), bold=True)
        if (spent := total_spending(findings)).calls:
            terminalreporter.line(f"in all: {spent}")
