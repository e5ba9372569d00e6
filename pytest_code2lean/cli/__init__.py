"""The ``code2lean`` command. Each subcommand is a module with a docstring, `run`, and perhaps `configure`."""

import argparse
import io
import sys
from collections.abc import Sequence

from ..checker import LeanUnavailable
from ..plugin.survey import CollectionFailed
from . import doctor, gym, install, prune, scan, show, status

_COMMANDS = {
    "scan": scan,
    "status": status,
    "show": show,
    "prune": prune,
    "install": install,
    "doctor": doctor,
    "gym": gym,
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="code2lean", description="Tools that go with `pytest --code2lean`.")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        if hasattr(module, "configure"):
            module.configure(command)
    arguments, others = parser.parse_known_args(argv)
    if others and not hasattr(arguments, "for_pytest"):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.for_pytest = others
    try:
        code: int = _COMMANDS[arguments.command].run(arguments)
    except (LeanUnavailable, CollectionFailed) as error:
        print(f"code2lean: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("code2lean: interrupted. It is safe to run the command again.", file=sys.stderr)
        return 130
    return code
