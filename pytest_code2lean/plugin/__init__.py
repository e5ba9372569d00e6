"""The pytest plugin. Every pytest run imports this module, so the rest is imported only when it is switched on."""

from typing import Literal

import pytest

from pytest_code2lean import hooks
from pytest_code2lean.plugin.options import VALUED, flag

_SWITCHES = {
    "--code2lean": "Verify marked functions in Lean, beside the ordinary tests.",
    "--code2lean-frozen": "Check the stored proofs against today's code. Propose nothing and write nothing. For CI.",
    "--code2lean-retry": "Search again where the last search failed.",
    "--code2lean-update": "Let the proposer replace pinned theorems, and the proofs and models that one wrote.",
}
_INI_TYPES: dict[type, Literal["int", "float", "string"]] = {int: "int", float: "float", str: "string"}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("code2lean", "proving functions correct in Lean")
    for switch, text in _SWITCHES.items():
        group.addoption(switch, action="store_true", help=text)
    group.addoption("--code2lean-no-download", action="store_true", help="Fail, rather than download a missing Lean.")
    for name, (kind, default, metavar, text) in VALUED.items():
        text += "." if default is None else f" (default: {default})."
        group.addoption(flag(name), type=kind, metavar=metavar, help=text)
        parser.addini(f"code2lean_{name}", text, type=_INI_TYPES[kind], default=default)
    parser.addini("code2lean_allow_weak", "Accept written contracts that allow several results.", type="bool")


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(hooks)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "code2lean: a gate of a function that is marked with @lean_verified")
    if any(config.getoption(switch) for switch in _SWITCHES):
        from pytest_code2lean.plugin.bytecode import import_without_rewriting
        from pytest_code2lean.plugin.garbage import without_garbage_collection
        from pytest_code2lean.system import USE_WSL, is_supported

        if not is_supported():
            raise pytest.UsageError(f"code2lean: {USE_WSL}")
        import_without_rewriting()
        with without_garbage_collection():
            from pytest_code2lean.plugin.activation import activate

        activate(config)
