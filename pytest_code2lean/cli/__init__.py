"""The ``code2lean`` command. Each subcommand is a module with a docstring, `run`, and perhaps `configure`."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence

from pytest_code2lean.system import USE_WSL, is_supported

_COMMANDS = ("scan", "status", "show", "prune", "install", "doctor", "export", "gym")


def main(argv: Sequence[str] | None = None) -> int:
    if not is_supported():
        print(f"code2lean: {USE_WSL}", file=sys.stderr)
        return 1
    # These cannot be imported on a system that is not supported.
    from ..checker import LeanUnavailable
    from ..plugin.survey import CollectionFailed

    modules = {name: importlib.import_module(f".{name}", __name__) for name in _COMMANDS}
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="code2lean", description="Tools that go with `pytest --code2lean`.")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    for name, module in modules.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        if hasattr(module, "configure"):
            module.configure(command)
    arguments, others = parser.parse_known_args(argv)
    if others and not hasattr(arguments, "for_pytest"):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.for_pytest = others
    try:
        code: int = modules[arguments.command].run(arguments)
    except (LeanUnavailable, CollectionFailed) as error:
        print(f"code2lean: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("code2lean: interrupted. It is safe to run the command again.", file=sys.stderr)
        return 130
    return code
