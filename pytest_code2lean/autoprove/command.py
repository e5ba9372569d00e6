"""The whole of `scan --prove`: paths in, a listing and perhaps a test module out."""

import asyncio
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from pytest_code2lean.autoprove.campaign import Campaign
from pytest_code2lean.autoprove.candidates import OUT_OF_TIME, Rest
from pytest_code2lean.autoprove.crashes import Counterexample
from pytest_code2lean.autoprove.listing import listing
from pytest_code2lean.autoprove.trying import Proved, Unproved
from pytest_code2lean.autoprove.workers import Lost, Unusable
from pytest_code2lean.autoprove.writing import require_free, write
from pytest_code2lean.checker.build import prepare
from pytest_code2lean.checker.progress import to_stderr
from pytest_code2lean.gates.wording import count
from pytest_code2lean.source.files import is_test, python_files

_INTERRUPTED = 130
_REFRESH_SECONDS = 0.5


class _Bar(tqdm):  # type: ignore[type-arg]
    #: No thread, since this process forks.
    monitor_interval = 0


def scan_and_prove(paths: Sequence[Path], budget: float, jobs: int, module: Path | None, verbose: bool) -> int:
    """The exit status. Raises `LeanUnavailable`."""
    files = {file: is_test(file, path) for path in map(Path.resolve, paths) for file in python_files(path)}
    target = Path(os.path.abspath(module or Path("tests" if os.path.isdir("tests") else "", "test_proved.py")))
    try:
        if not files:
            raise Unusable(f"no Python files in {', '.join(map(str, paths))}")
        if module:
            require_free(target)
        prepare(True, to_stderr)
        with tempfile.TemporaryDirectory(prefix="code2lean-", ignore_cleanup_errors=True) as scratch:
            return _run(Campaign(files, target, budget, jobs, Path(scratch)), target, bool(module), verbose)
    except Unusable as error:
        print(_shown(f"code2lean: {error}"), file=sys.stderr)
        return 2


def _run(campaign: Campaign, target: Path, is_writing: bool, verbose: bool) -> int:
    results, status = campaign.results, 0
    try:
        asyncio.run(_with_progress(campaign, is_writing))
    except KeyboardInterrupt:
        to_stderr("code2lean: interrupted. What was found so far is kept.")
        status = _INTERRUPTED
    if campaign.layout is None and not status:
        raise Unusable("pytest did not start within the budget. A conftest.py may hang.")
    print(_shown("\n".join(listing(results, verbose))), flush=True)
    if is_writing:
        print(_shown(_write(campaign, target)))
    elif results.of_type(Proved):
        print(_shown(f"To keep the theorems and their proofs, run again with --write {target}"))
    failed = any(each.why is Rest.FAILED for each in results.of_type(Unproved).values())
    return status or int(
        bool(results.of_type(Counterexample) or results.problems or results.rest[Rest.FAILED] or failed)
    )


async def _with_progress(campaign: Campaign, is_writing: bool) -> None:
    results, work = campaign.results, asyncio.create_task(campaign.run(is_writing))
    with _Bar(bar_format="{desc} {bar} {n}/{total} tried", total=0, leave=False, disable=None) as bar:
        while not (await asyncio.wait([work], timeout=_REFRESH_SECONDS))[0]:
            outcomes = list(results.outcomes.values())
            waiting = sum(isinstance(e, Unproved) and e.why in OUT_OF_TIME for e in outcomes)
            proved, broken = (sum(isinstance(each, kind) for each in outcomes) for kind in (Proved, Counterexample))
            bar.total, bar.n = len(outcomes), len(outcomes) - waiting
            bar.set_description_str(f"{proved} proved, {broken} broken, at most {campaign.seconds_left:.0f} s more")
    work.result()


def _write(campaign: Campaign, target: Path) -> str:
    """What to tell the user. Raises `Unusable`."""
    proved, lines = campaign.results.of_type(Proved), []
    if not (proved and campaign.layout):
        return f"Nothing was proved, so {target} is not written."
    try:
        rehearsal = asyncio.run(campaign.rehearse())
    except Lost as error:
        raise Unusable(f"{target} is not written: importing all that it names {error}") from None
    for candidate, why in rehearsal.dropped.items():
        lines.append(f"{candidate.file}:{candidate.line} {candidate.name} is left out: {why}")
    if not (kept := [each for candidate, each in proved.items() if candidate not in rehearsal.dropped]):
        return "\n".join([*lines, f"{target} is not written."])
    try:
        write(target, campaign.layout, kept, rehearsal.folders)
    except OSError as error:
        raise Unusable(f"{target} is not written: {error}") from None
    theorems, proofs = count(len(kept), "theorem"), campaign.layout.proofs_of(target)
    lines.append(f"Wrote {theorems} to {target}, and the proofs to {proofs}.")
    return "\n".join([*lines, "Next: read the module, run `pytest --code2lean`, and commit both."])


def _shown(text: str) -> str:
    return text.replace(f"{os.getcwd()}{os.sep}", "") if Path.cwd().name else text
