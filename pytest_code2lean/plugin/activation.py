"""Switching the plugin on: reading the options, and registering its parts."""

import math
import re
import sys
from pathlib import Path
from typing import Any

import pytest

from pytest_code2lean.llm import Endpoint, Limits, read_endpoint
from pytest_code2lean.llm.proposer import Proposer
from pytest_code2lean.plugin import builtin, parsing, pending
from pytest_code2lean.plugin.audit import Audit
from pytest_code2lean.plugin.collection import Collection
from pytest_code2lean.plugin.options import flag
from pytest_code2lean.plugin.reporting import RENDERERS, Reporting
from pytest_code2lean.plugin.running import Runner
from pytest_code2lean.plugin.summary import Summary
from pytest_code2lean.stages.settings import Settings


def activate(config: pytest.Config) -> None:
    settings = read_settings(config)
    if sys.version_info < parsing.FIXED_IN:
        parsing.parse_patiently(patch := pytest.MonkeyPatch())
        config.add_cleanup(patch.undo)
    collection = Collection(config, settings)
    proposers = [Proposer(each, settings.rounds) if each else builtin.Guesser() for each in settings.proposers]
    summary = Summary()
    parts = {
        "builtin": builtin,
        **{f"proposer-{number}": proposer for number, proposer in enumerate(proposers)},
        "collection": collection,
        "runner": Runner(config, settings),
        "audit": Audit(config, settings, collection, summary),
        "summary": summary,
        "reporting": Reporting(config, settings.report, summary),
        "pending": pending,
    }
    for name, part in parts.items():
        config.pluginmanager.register(part, f"code2lean-{name}")
    if settings.critic and settings.critic.model in (each.model for each in settings.endpoints):
        warning = f"code2lean: {settings.critic.model} is both proposer and critic, and may share its own blind spots"
        config.issue_config_time_warning(pytest.PytestConfigWarning(warning), stacklevel=2)


def read_settings(config: pytest.Config) -> Settings:
    option = config.option
    for switch in ("--code2lean-update", "--code2lean-retry"):
        if option.code2lean_frozen and config.getoption(switch):
            raise pytest.UsageError(f"{switch} conflicts with --code2lean-frozen, which proposes nothing")
    critic, *others = _endpoints(config, "critic")
    if others:
        raise pytest.UsageError(f"{_source(config, 'critic')} takes one model")
    if (report := _path(config, "report")) and report.suffix.lower() not in RENDERERS:
        raise pytest.UsageError(f"{_source(config, 'report')} must end in {' or '.join(RENDERERS)}: {report.name}")
    # Each worker of xdist gets its share.
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    cap = _positive(config, "max_cost")
    limits = Limits(
        max_tokens=_positive(config, "max_tokens"),
        seconds=_positive(config, "model_timeout"),
        concurrency=max(1, _positive(config, "concurrency") // workers),
        dollars=cap and cap / workers,
    )
    return Settings(
        store=_path(config, "dir") or config.rootpath / "lean_proofs",
        examples=_positive(config, "examples"),
        timeout=float(_positive(config, "timeout")),
        frozen=option.code2lean_frozen,
        retry=option.code2lean_retry,
        update=option.code2lean_update,
        allow_download=not option.code2lean_no_download,
        proposers=_endpoints(config, "proposer"),
        critic=critic,
        rounds=_positive(config, "rounds"),
        limits=limits,
        transcripts=_path(config, "transcripts"),
        jobs=_positive(config, "jobs"),
        report=report,
        root=config.rootpath,
        allow_weak=config.getini("code2lean_allow_weak"),
    )


def _value(config: pytest.Config, name: str) -> Any:
    given = config.getoption(flag(name))
    try:
        return config.getini(f"code2lean_{name}") if given is None else given
    except (TypeError, ValueError, pytest.UsageError) as error:
        raise pytest.UsageError(f"{_source(config, name)} has the wrong type: {error}") from None


def _source(config: pytest.Config, name: str) -> str:
    return f"the ini key code2lean_{name}" if config.getoption(flag(name)) is None else flag(name)


def _positive(config: pytest.Config, name: str) -> Any:
    if (value := _value(config, name)) is not None and not 0 < value < math.inf:
        raise pytest.UsageError(f"{_source(config, name)} must be a positive number, not {value}")
    return value


def _path(config: pytest.Config, name: str) -> Path | None:
    """An option is relative to the current folder, and an ini key to the root folder."""
    base = config.rootpath if config.getoption(flag(name)) is None else config.invocation_params.dir
    return base / str(value) if (value := _value(config, name)) else None


def _endpoints(config: pytest.Config, name: str) -> tuple[Endpoint | None, ...]:
    entries = [entry.strip() for entry in re.split(r"[,\n]", _value(config, name)) if entry.strip()] or [""]
    try:
        return tuple(dict.fromkeys(None if entry == "builtin" else read_endpoint(entry) for entry in entries))
    except ValueError as error:
        raise pytest.UsageError(f"{_source(config, name)}: {error}") from None
