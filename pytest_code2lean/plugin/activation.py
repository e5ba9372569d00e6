"""Switching the plugin on: reading the options, and registering its parts."""

import math
from typing import Any

import pytest

from pytest_code2lean.plugin import builtin
from pytest_code2lean.plugin.audit import Audit
from pytest_code2lean.plugin.collection import Collection
from pytest_code2lean.plugin.running import Runner
from pytest_code2lean.plugin.summary import Summary
from pytest_code2lean.stages.bench import Settings


def activate(config: pytest.Config) -> None:
    settings = _read_settings(config)
    collection = Collection(config, settings)
    parts = {
        "builtin": builtin,
        "collection": collection,
        "runner": Runner(config, settings),
        "audit": Audit(config, settings, collection),
        "summary": Summary(),
    }
    for name, part in parts.items():
        config.pluginmanager.register(part, f"code2lean-{name}")


def _read_settings(config: pytest.Config) -> Settings:
    option = config.option
    for switch in ("--code2lean-update", "--code2lean-retry"):
        if option.code2lean_frozen and config.getoption(switch):
            raise pytest.UsageError(f"{switch} conflicts with --code2lean-frozen, which proposes nothing")
    given = option.code2lean_dir
    store = config.invocation_params.dir / given if given else config.rootpath / config.getini("code2lean_dir")
    return Settings(
        store=store,
        examples=_positive(config, "examples"),
        timeout=float(_positive(config, "timeout")),
        frozen=option.code2lean_frozen,
        retry=option.code2lean_retry,
        update=option.code2lean_update,
        allow_download=not option.code2lean_no_download,
    )


def _positive(config: pytest.Config, name: str) -> Any:
    given = config.getoption(f"code2lean_{name}")
    source = f"the ini key code2lean_{name}" if given is None else f"--code2lean-{name}"
    try:
        value = config.getini(f"code2lean_{name}") if given is None else given
    except (TypeError, ValueError, pytest.UsageError) as error:
        raise pytest.UsageError(f"{source} must be a number: {error}") from None
    if not 0 < value < math.inf:
        raise pytest.UsageError(f"{source} must be a positive number, not {value}")
    return value
