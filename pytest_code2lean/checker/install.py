"""Installing conda-forge's Lean into the cache folder, with a C compiler if there is anything to build."""

import asyncio
import itertools
import os
import shutil
import threading
import time
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import Any

import rattler
from rattler.install.installer import InstallerReporter
from tqdm import tqdm

from .progress import OnProgress, exclusive, to_stderr
from .protocol import LeanUnavailable
from .toolchain import LEAN_VERSION, SHIPPED, Toolchain, cache_home, completion_marker, managed_prefix, probe


def install(on_progress: OnProgress, stop: threading.Event | None = None) -> Toolchain:
    """Ctrl-C reaches only the main thread, so a download on another is ended by setting ``stop``."""
    prefix = managed_prefix()
    channel = os.environ.get("CODE2LEAN_CHANNEL") or "conda-forge"
    with exclusive(prefix, on_progress, stop):
        if not completion_marker().is_file():
            # Packages that an interrupted run finished downloading are still in `downloads`.
            downloads = cache_home() / "downloads"
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                asyncio.run(_unless(stop or threading.Event(), _fetch(channel, prefix, downloads, on_progress)))
            except Exception as error:  # py-rattler's errors share no base class
                raise LeanUnavailable(
                    f"Lean {LEAN_VERSION} could not be installed into {prefix}: {str(error).strip()}\n"
                    "Run `code2lean install` to try again, or install it yourself "
                    f"(`elan toolchain install leanprover/lean4:v{LEAN_VERSION}`)."
                ) from error
            completion_marker().touch()
            shutil.rmtree(downloads, ignore_errors=True)
    try:
        return probe(prefix / "bin" / "lean", "code2lean's cache")
    except LeanUnavailable as error:
        raise LeanUnavailable(f"{error}. Delete {prefix} and run `code2lean install`.") from None


async def _unless(stop: threading.Event, work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    while not task.done():
        if stop.is_set():
            raise InterruptedError("the download was stopped")
        await asyncio.wait([task], timeout=0.1)
    task.result()


async def _fetch(channel: str, prefix: Path, downloads: Path, on_progress: OnProgress) -> None:
    on_progress(f"Lean {LEAN_VERSION} was not found. Looking it up for installation")
    # Without one, nothing is tried again, and a mirror is sent no credentials.
    client = rattler.Client.default_client()
    records = await rattler.solve(
        [channel],
        [f"lean4=={LEAN_VERSION}"],
        gateway=rattler.Gateway(cache_dir=downloads / "index", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    records = without_compiler(records) if SHIPPED.is_dir() else records
    size = sum(record.size or 0 for record in records)
    on_progress(f"Downloading Lean, once: {size / 1e6:.0f} MB, about 4 GB when unpacked in {prefix}")
    # A caller that takes lines gets the bar as lines.
    with tqdm(total=size, unit="B", unit_scale=True, disable=None if on_progress is to_stderr else True) as bar:
        reporter = _Meter(size, bar, on_progress)  # type: ignore[abstract]  # the other methods do nothing
        packages = downloads / "packages"
        await rattler.install(records, prefix, packages, client=client, show_progress=False, reporter=reporter)


def without_compiler(records: Sequence[rattler.RepoDataRecord]) -> list[rattler.RepoDataRecord]:
    by_name, wanted = {record.name.normalized: record for record in records}, ["lean4"]
    for name in wanted:
        needs = {spec.split()[0] for spec in by_name[name].depends}
        wanted += sorted(needs.intersection(by_name) - {"c-compiler", *wanted})
    return [by_name[name] for name in wanted]


class _Meter(InstallerReporter):
    """Adds up the parallel downloads: on the bar if it is shown, otherwise as a line for each tenth."""

    def __init__(self, size: int, bar: "tqdm[Any]", on_progress: OnProgress) -> None:
        self._size, self._bar, self._on_progress = size, bar, on_progress
        self._indexes = itertools.count()
        self._received: dict[int, int] = {}
        self._tenths = 0
        self._start = time.monotonic()
        self._lock = threading.Lock()

    def on_download_start(self, cache_entry: int) -> int:
        return next(self._indexes)

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        with self._lock:
            self._received[download_idx] = progress
            done = sum(self._received.values())
            if not self._bar.disable:
                self._bar.update(done - self._bar.n)
            elif (tenths := 10 * done // max(self._size, 1)) > self._tenths:
                self._tenths = tenths
                elapsed = time.monotonic() - self._start
                self._on_progress(tqdm.format_meter(done, self._size, elapsed, ascii=True, unit="B", unit_scale=True))
