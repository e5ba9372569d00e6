"""`pending=`: a function that is not proved yet, or not supported yet, is an expected failure."""

from collections.abc import Generator

import pytest

from pytest_code2lean.gates.result import EXCUSED_IF_PENDING
from pytest_code2lean.plugin.nodes import GateItem


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Outermost, so that the report already carries the gate's outcome."""
    report = yield
    if isinstance(item, GateItem) and item.target.mark.pending and report.when == "call" and report.failed:
        reason = getattr(report, "code2lean", {}).get("reason")
        if reason in EXCUSED_IF_PENDING:
            report.outcome, report.wasxfail = "skipped", f"[{reason}] pending: {item.target.mark.pending}"
    return report
