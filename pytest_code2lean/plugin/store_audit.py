"""At the end of a run: what the store holds that no item speaks for, and what would not reach a colleague's clone."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.plugin.nodes import Target
from pytest_code2lean.plugin.unclaimed import Unclaimed
from pytest_code2lean.stages.renames import Orphans
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry
from pytest_code2lean.store.ignoring import ignored, stop_ignoring
from pytest_code2lean.store.proofs import lock_for_moving

_NARROWING = ("keyword", "markexpr", "deselect", "lf", "stepwise", "collectonly")
#: The lines about orphans outside the selection.
_UNSELECTED = pytest.StashKey[list[str]]()
_FILES_SHOWN = 3


def store_problems(config: pytest.Config, settings: Settings, targets: Sequence[Target], whole: bool) -> Iterator[str]:
    """Lines that fail the run. `whole` says that it has no selection."""
    unclaimed, unselected = Unclaimed(config, settings, targets), config.stash.setdefault(_UNSELECTED, [])
    for entry, line in _orphans(unclaimed):
        if whole or _is_selected(config, settings.root / entry.marking_file(settings.store)):
            yield line
        else:
            unselected.append(line)
    if settings.frozen and not config.option.collectonly:
        yield from _cost_files(unclaimed)


def store_warnings(config: pytest.Config, settings: Settings, targets: Sequence[Target]) -> Iterator[str]:
    """Lines that are shown, and do not fail the run. To be asked after `store_problems`."""
    if config.option.collectonly:
        return
    unclaimed = Unclaimed(config, settings, targets)
    if not settings.frozen:
        yield from config.stash[_UNSELECTED]
        yield from _cost_files(unclaimed)
    yield from _clashes(config, targets)
    yield from _hidden(config, settings, targets)


def _orphans(unclaimed: Unclaimed) -> Iterator[tuple[Entry, str]]:
    """In a frozen run, all of them. In another, those that hold a pinned theorem which no function takes over."""
    frozen = unclaimed.settings.frozen
    # Another worker of xdist may be moving a function's files.
    with contextlib.nullcontext() if frozen else lock_for_moving(unclaimed.settings.store):
        records = {entry: entry.read().record for entry, doubt in unclaimed.entries() if not doubt}
        pins = {entry: record.theorem for entry, record in records.items() if record and record.theorem}
        awaited = _awaited(list(records), unclaimed.targets) if pins and not frozen else set()
    for entry in records if frozen else pins:
        if entry in awaited or unclaimed.may_have_moved(entry):
            continue
        place = f"[orphaned] {_shown(unclaimed.config, entry.record_path)}"
        if entry in pins:
            line = (
                f"{place}: `{entry.name}` is gone or no longer marked, and nothing checks its pinned theorem:\n"
                f"    {pins[entry]}\n"
                "  If it was renamed or changed, state that theorem in its decorator to see whether it still holds. "
                "`code2lean prune` moves the files of a function that only moved, and `code2lean prune --yes` gives "
                "the theorem up."
            )
        else:
            line = (
                f"{place}: no marked function was collected for it. If the function was moved, renamed or removed, "
                "run `code2lean prune`."
            )
        yield entry, line


def _awaited(entries: Sequence[Entry], targets: Sequence[Target]) -> set[Entry | None]:
    """Those that a function will take over when its items are run."""
    orphans = Orphans(entries)
    bare = (target for target in targets if not any(path.exists() for path in target.entry.paths))
    awaited = set[Entry | None]()
    for target in bare:
        with contextlib.suppress(RecursionError):  # Its own item reports that.
            if plain := read_subject(target.mark, target.name).subject:
                awaited.add(orphans.origin_of(plain, target.entry))
    return awaited


def _is_selected(config: pytest.Config, file: Path) -> bool:
    """The run takes in all of a folder in which the file is, or was."""
    started = config.invocation_params
    narrowed = any(config.getoption(name, None) for name in _NARROWING)
    if narrowed or any(str(arg).startswith("--ignore") for arg in started.args):
        return False
    return any(file.resolve().is_relative_to((started.dir / arg).resolve()) for arg in config.args)


def _cost_files(unclaimed: Unclaimed) -> Iterator[str]:
    for target, file in unclaimed.cost_files():
        yield (
            f"[orphaned] {_shown(unclaimed.config, file.path)}: `{target.name}` no longer has `secret=`, so nothing "
            "checks this cost theorem. Put `secret=` back, or run `code2lean prune`."
        )


def _clashes(config: pytest.Config, targets: Sequence[Target]) -> Iterator[str]:
    spellings = defaultdict[str, set[str]](set)
    for target in targets:
        path = _shown(config, target.entry.proof_path)
        spellings[path.casefold()].add(path)
    for paths in spellings.values():
        if len(paths) > 1:
            yield (
                f"code2lean warning: {' and '.join(sorted(paths))} differ only in case, so on macOS and Windows they "
                "are one file. Give one of the marks a `name=`."
            )


def _hidden(config: pytest.Config, settings: Settings, targets: Sequence[Target]) -> Iterator[str]:
    store = settings.store
    files = [path for target in targets for path in target.entry.paths if path.exists()]
    if not (files and (hidden := ignored(store, files))):
        return
    # In a store that holds the project too, the rules would apply to files that are not ours.
    if not (settings.frozen or settings.root.is_relative_to(store) or ignored(store, [store])):
        with contextlib.suppress(OSError, UnicodeError):
            stop_ignoring(store, hidden)
        if not (hidden := ignored(store, hidden)):
            yield f"code2lean: git ignored some proofs, so {_shown(config, store / '.gitignore')} now says not to."
            return
    names = [_shown(config, path) for path in hidden[:_FILES_SHOWN]]
    more = f" and {len(hidden) - len(names)} more" if len(hidden) > len(names) else ""
    yield (
        f"code2lean warning: git ignores {', '.join(names)}{more}, so a clone will lack these proofs and pinned "
        f"theorems. `git check-ignore -v {names[0]}` shows the rule to remove."
    )


def _shown(config: pytest.Config, path: Path) -> str:
    return os.path.relpath(path, config.invocation_params.dir)
