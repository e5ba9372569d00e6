"""Remove the stored proofs of functions that are gone, and move those of functions that were renamed or moved."""

import argparse
import os
import sys
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_code2lean.plugin.inventory import Row, State, take_inventory
from pytest_code2lean.plugin.survey import survey
from pytest_code2lean.store import TooNew
from pytest_code2lean.store.proofs import proof_in, remove_file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="say what would be done, and change nothing")
    parser.add_argument(
        "-y", "--yes", action="store_true", help="also remove, without asking, what a search cannot bring back"
    )
    parser.epilog = "Other arguments go to pytest: paths, or options such as --code2lean-dir=proofs."
    parser.set_defaults(for_pytest=[])


def run(arguments: argparse.Namespace) -> int:
    store, rows = survey(arguments.for_pytest, lambda project: (project.settings.store, take_inventory(project)))
    try:
        return _prune(store, rows, arguments.dry_run, arguments.yes)
    except OSError as error:
        print(f"code2lean: the store could not be changed: {error}", file=sys.stderr)
        return 1


def _prune(store: Path, rows: list[Row], dry_run: bool, yes: bool) -> int:
    # All are read first, since two functions may come from one entry.
    moves = [(row, row.origin, row.origin.texts()) for row in rows if row.origin]
    for row, origin, texts in moves:
        if dry_run or row.entry.take_over(origin, texts, store):
            print(f"{'would move' if dry_run else 'moved'} the proof of {row.label} {row.why}")
    in_use = {row.entry.proof_path for row in rows if row.state is not State.ORPHANED}
    removed = unconfirmed = False
    for row in rows:
        if row.state is State.UNCHECKED:
            print(f"kept {row.label}: {row.why}")
        elif row.state is State.ORPHANED and isinstance(damage := row.entry.read().record_damage, TooNew):
            print(f"kept {row.label}: {damage}")
        elif row.state is State.ORPHANED:
            paths = [path for path in ([row.sidecar] if row.sidecar else row.entry.own_files()) if path not in in_use]
            losses = "\n".join(_losses(row, paths))
            if losses:
                print(f"{row.label}: {row.why}. No search brings this back:\n{textwrap.indent(losses, '  ')}")
            if losses and not (yes or dry_run or _confirmed()):
                print(f"kept {row.label}: to remove it, run `code2lean prune --yes`")
                unconfirmed = True
                continue
            for path in paths:
                if not dry_run:
                    remove_file(path, store)
                print(f"{'would remove' if dry_run else 'removed'} {os.path.relpath(path)}")
            removed = True
    if not (moves or removed or unconfirmed):
        print("Nothing to prune.")
    return int(unconfirmed)


def _losses(row: Row, paths: Sequence[Path]) -> Iterator[str]:
    stored = row.entry.read()
    for path in paths:
        texts = {}
        if path == row.entry.record_path and (record := stored.record):
            texts = {"the pinned theorem": record.theorem, "a proposer's model": record.model and record.model.text}
        elif (proof := stored.proof if path == row.entry.proof_path else proof_in(path)) and not proof.replaceable:
            texts = {"a proposer's proof" if proof.proposed else "a proof written or edited by hand": proof.text}
        for what, text in texts.items():
            if text:
                yield f"{what}, in {os.path.relpath(path)}:\n{textwrap.indent(str(text).rstrip(), '    ')}"


def _confirmed() -> bool:
    try:
        return sys.stdin.isatty() and input("Remove it? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
