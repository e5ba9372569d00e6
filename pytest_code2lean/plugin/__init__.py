"""The pytest plugin. Every pytest run imports this module, so the rest is imported only when it is switched on."""

import pytest

from pytest_code2lean import hooks

_SWITCHES = {
    "--code2lean": "Verify marked functions in Lean, beside the ordinary tests.",
    "--code2lean-frozen": "Check the stored proofs against today's code. Propose nothing and write nothing. For CI.",
    "--code2lean-retry": "Search again where the last search failed.",
    "--code2lean-update": "Let the proposer replace pinned theorems.",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("code2lean", "proving functions correct in Lean")
    for switch, text in _SWITCHES.items():
        group.addoption(switch, action="store_true", help=text)
    group.addoption("--code2lean-no-download", action="store_true", help="Fail, rather than download a missing Lean.")

    text = "Generated inputs for each function (default: 200)."
    group.addoption("--code2lean-examples", type=int, metavar="N", help=text)
    parser.addini("code2lean_examples", text, type="int", default=200)
    text = "Seconds of built-in proof search for each function (default: 30)."
    group.addoption("--code2lean-timeout", type=float, metavar="SECONDS", help=text)
    parser.addini("code2lean_timeout", text, type="float", default=30.0)
    text = "The proof store (default: lean_proofs in the root folder)."
    group.addoption("--code2lean-dir", metavar="DIR", help=text)
    parser.addini("code2lean_dir", text, default="lean_proofs")


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(hooks)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "code2lean: a gate of a function that is marked with @lean_verified")
    if any(config.getoption(switch) for switch in _SWITCHES):
        from pytest_code2lean.plugin.activation import activate

        activate(config)
