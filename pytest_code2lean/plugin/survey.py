"""Collecting a project's marked functions for a command, as a run would, without running any test."""

import contextlib
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import pytest

from pytest_code2lean.checker.progress import to_stderr
from pytest_code2lean.plugin.activation import read_settings
from pytest_code2lean.plugin.collection import Collection
from pytest_code2lean.plugin.nodes import GateItem, Target
from pytest_code2lean.plugin.tools import open_tools
from pytest_code2lean.stages.job_context import Tools
from pytest_code2lean.stages.settings import Settings

T = TypeVar("T")


class CollectionFailed(Exception):
    """The message is what pytest printed."""


@dataclass(frozen=True)
class Survey:
    config: pytest.Config
    settings: Settings
    #: One item of each function, by the function's node id.
    functions: dict[str, GateItem]

    @property
    def targets(self) -> list[Target]:
        """All that were collected, even those that a selection leaves out."""
        collection = self.config.pluginmanager.get_plugin("code2lean-collection")
        assert isinstance(collection, Collection)
        return collection.targets

    @contextlib.contextmanager
    def tools(self) -> Iterator[Tools]:
        """Replies that were paid for are at hand, and no model is called."""
        with open_tools(self.config, self.settings, 1, to_stderr) as tools:
            tools.client.close()
            yield tools


def survey(arguments: Sequence[str], act: Callable[[Survey], T]) -> T:
    """`act` is called while the project's conftest files and import paths are in force."""
    results: list[T | Exception] = []

    class Plugin:
        @pytest.hookimpl(tryfirst=True)
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            functions = {item.function_id: item for item in session.items if isinstance(item, GateItem)}
            if not session.testsfailed:
                try:
                    results.append(act(Survey(session.config, read_settings(session.config), functions)))
                except Exception as error:
                    results.append(error)
            return True

    # A command has imported this plugin before pytest could rewrite its assertions.
    ours = ["--code2lean", "--collect-only", "-qq", "-s", "-W", "ignore::pytest.PytestAssertRewriteWarning"]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        code = pytest.main([*arguments, *ours], plugins=[Plugin()])
    if not results:
        if code == pytest.ExitCode.INTERRUPTED and "KeyboardInterrupt" in printed.getvalue():
            raise KeyboardInterrupt
        raise CollectionFailed(f"pytest could not collect the project.\n{printed.getvalue().strip()}".strip())
    if isinstance(result := results[0], Exception):
        raise result
    return result
