"""The report for programs."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from pytest_code2lean.report.findings import Finding, total_spending

#: Raised when a field is removed or changes its meaning, and not when one is added.
FORMAT = 1
_OF_A_FUNCTION = ("theorem", "statement", "inferred", "strength", "axioms", "counterexample", "pending")
_OF_A_GATE = ("status", "reason", "blocked_by", "message", "in_full", "notes")


def render_json(findings: Sequence[Finding], exit_status: int) -> str:
    report = {
        "format": FORMAT,
        "version": version("pytest-code2lean"),
        "exit_status": exit_status,
        "counts": Counter(finding.state for finding in findings),
        "spending": asdict(total_spending(findings)),
        "functions": [_function(finding) for finding in findings],
    }
    return json.dumps(report, indent=2) + "\n"


def _function(finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.function,
        "state": finding.state,
        "source": finding.source,
        **{name: finding.first(name) for name in _OF_A_FUNCTION},
        "spending": asdict(finding.spending),
        "gates": {each.gate: {name: getattr(each, name) for name in _OF_A_GATE} for each in finding.outcomes},
    }
