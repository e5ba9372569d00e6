"""Setting a worker up. One that imports the project has the options, conftest files and import path of pytest."""

import contextlib
import io
import os
import sys
import tempfile
from collections.abc import Collection, Generator
from dataclasses import dataclass, replace
from pathlib import Path

import pluggy
import pytest

from pytest_code2lean.autoprove.importing import Importer, home_of
from pytest_code2lean.autoprove.workers import Serve, Unusable
from pytest_code2lean.plugin.activation import read_settings
from pytest_code2lean.plugin.tools import open_tools
from pytest_code2lean.scanning.loading import Loader
from pytest_code2lean.stages.job_context import Tools


@dataclass(frozen=True)
class Project:
    tools: Tools
    hooks: pluggy.HookRelay
    importer: Importer
    #: The user's. Nothing is read from it: the one in `tools` is empty.
    store: Path


def host_surveys(serve: Serve) -> None:
    loader = Loader()
    with loader.active():
        serve(loader)


def host_project(target: Path, files: Collection[Path], serve: Serve) -> None:
    """`target` is where the module would be written, and `files` are all that are scanned. Raises `Unusable`."""
    printed, streams = io.StringIO(), (sys.stdout, sys.stderr)

    class Plugin:
        @pytest.hookimpl(wrapper=True)
        def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Generator[None, None, None]:
            # With `--cov` in `addopts`, pytest-cov would now erase the project's data, and start to trace.
            early_config.known_args_namespace.cov_source = []
            return (yield)

        @pytest.hookimpl(wrapper=True, tryfirst=True)
        def pytest_sessionstart(self, session: pytest.Session) -> Generator[None, None, None]:
            """The session never starts, so no plugin writes a report."""
            config, (sys.stdout, sys.stderr) = session.config, streams
            if config.getoption("importmode") != "importlib":
                sys.path.insert(0, str(home_of(target)))
            own = read_settings(config)
            settings = replace(own, store=Path(tempfile.mkdtemp()), frozen=False, update=False, transcripts=None)
            with open_tools(config, settings, 1, print) as tools:
                serve(Project(tools, config.hook, Importer(config.rootpath, files), own.store))
            return (yield)

    # The written module has to work without the folder that `python -m` puts first.
    del sys.path[: not sys.flags.safe_path]
    arguments = [
        str(next(folder for folder in target.parents if folder.is_dir())),
        *("--code2lean", "--code2lean-proposer=builtin", "--code2lean-critic=builtin", "--collect-only", "-s"),
        *("-o", f"cache_dir={tempfile.mkdtemp()}", "-o", f"log_file={os.devnull}"),
        *("-W", "ignore::pytest.PytestAssertRewriteWarning"),
    ]
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            pytest.main(arguments, plugins=[Plugin()])
        except BaseException as error:
            print(repr(error))
    raise Unusable(f"pytest could not start in this project.\n{printed.getvalue().strip()}")
