"""Remove the stored proofs of functions that are gone, and move those of functions that were renamed or moved."""

import argparse
import os
import sys
from pathlib import Path

from ..plugin.inventory import Row, State, take_inventory
from ..plugin.survey import survey
from ..store import Entry, TooNew


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="say what would be done, and change nothing")
    parser.epilog = "Other arguments go to pytest: paths, or options such as --code2lean-dir=proofs."
    parser.set_defaults(for_pytest=[])


def run(arguments: argparse.Namespace) -> int:
    store, rows = survey(arguments.for_pytest, lambda project: (project.settings.store, take_inventory(project)))
    try:
        _prune(store, rows, arguments.dry_run)
    except OSError as error:
        print(f"code2lean: the store could not be changed: {error}", file=sys.stderr)
        return 1
    return 0


def _prune(store: Path, rows: list[Row], dry_run: bool) -> None:
    doomed: dict[Entry, None] = {}
    for row in rows:
        if row.origin:
            if dry_run or row.entry.inherit(row.origin):
                print(f"{'would move' if dry_run else 'moved'} the proof of {row.label} {row.why}")
                doomed[row.origin] = None
        elif row.state is State.UNCHECKED:
            print(f"kept {row.label}: {row.why}")
        elif row.state is State.ORPHANED and isinstance(damage := row.entry.read().record_damage, TooNew):
            print(f"kept {row.label}: {damage}")
        elif row.state is State.ORPHANED:
            doomed[row.entry] = None
    in_use = {path for row in rows if row.state is not State.ORPHANED for path in row.entry.paths}
    for entry in doomed:
        record = entry.read().record
        for path in (path for path in entry.own_files() if path not in in_use):
            if not dry_run:
                _remove(path, store)
            pinned = record and path == entry.record_path and record.theorem
            said = f"{'would remove' if dry_run else 'removed'} {os.path.relpath(path)}"
            print(f"{said}, which pinned {pinned}" if pinned else said)
    if not doomed:
        print("Nothing to prune.")


def _remove(path: Path, store: Path) -> None:
    path.unlink()
    for folder in path.parents:
        if folder == store or any(folder.iterdir()):
            break
        folder.rmdir()
