"""Results for other programs: the file of `--code2lean-report`, and properties for JUnit XML."""

import inspect
import textwrap
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from pytest_code2lean.plugin.nodes import GateItem
from pytest_code2lean.plugin.summary import Summary
from pytest_code2lean.report.as_html import render_html
from pytest_code2lean.report.as_json import render_json
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.store.files import write_atomically

RENDERERS = {".json": render_json, ".html": render_html}
_PROPERTIES = ("theorem", "reason", "strength", "pending")


class Reporting:
    def __init__(self, config: pytest.Config, path: Path | None, summary: Summary) -> None:
        self._config, self._path, self._summary = config, path, summary
        self._closing_line = ""

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, GateItem) and (data := getattr(report, "code2lean", None)):
            # JUnit XML takes them from the report of the teardown, which is made later.
            item.user_properties += [(f"code2lean_{name}", data[name]) for name in _PROPERTIES if data[name]]
            if self._path:
                report.__dict__["code2lean_source"] = self._source(item)
        return report

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not self._path or hasattr(self._config, "workerinput") or self._config.option.collectonly:
            return
        text = RENDERERS[self._path.suffix.lower()](self._summary.findings, int(session.exitstatus))
        try:
            # A counterexample may hold a lone surrogate.
            write_atomically(self._path, text.encode(errors="backslashreplace").decode())
            self._closing_line = f"code2lean report: {self._path}"
        except OSError as error:
            self._closing_line = f"code2lean could not write its report to {self._path}: {error}"
            session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._closing_line:
            terminalreporter.line(self._closing_line)

    def _source(self, item: GateItem) -> dict[str, Any] | None:
        try:
            code = unwrap(item.target.mark.function).__code__
            lines, line = inspect.getsourcelines(code)
        except (AttributeError, OSError):
            return None
        file, root = Path(code.co_filename), self._config.rootpath
        return {
            "file": (file.relative_to(root) if file.is_relative_to(root) else file).as_posix(),
            "line": line,
            "text": textwrap.dedent("".join(lines)),
        }
