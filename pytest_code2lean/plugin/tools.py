"""Opening, and closing, what the functions of a run share."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from pytest_code2lean.checker import Checker
from pytest_code2lean.llm import Client
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.stages.job_context import Tools
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import TermCache, VerdictCache


@contextmanager
def open_tools(
    config: pytest.Config, settings: Settings, jobs: int, announce: Callable[[str], None]
) -> Iterator[Tools]:
    def warn(what: str, error: OSError | None) -> None:
        if error:
            config.issue_config_time_warning(pytest.PytestCacheWarning(f"code2lean could not {what}: {error}"), 2)

    def cache_folder(name: str) -> Path | None:
        try:
            return config.cache.mkdir(name) if hasattr(config, "cache") else None
        except OSError as error:
            warn("cache its verdicts", None if settings.frozen else error)
            return None

    folder = None if settings.frozen else cache_folder("code2lean")
    terms = TermCache(cache_folder("code2lean-terms") if folder or settings.frozen else None)
    transcripts = settings.transcripts or (folder and folder / "transcripts")
    transcript = transcripts and transcripts / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.jsonl"
    with ExitStack() as stack:
        checker = stack.enter_context(
            Checker(jobs=jobs, allow_download=settings.allow_download, on_progress=announce, attempting=terms.attempt)
        )
        sampler = stack.enter_context(closing(Sampler()))
        client = stack.enter_context(closing(Client(settings.limits, transcript)))
        # Closed first, so that work which is being cut short leaves no verdict behind.
        cache = stack.enter_context(closing(VerdictCache(folder)))
        yield Tools(settings, checker, sampler, cache, terms, client, threading.Semaphore(jobs))
    warn("cache its verdicts", cache.write_error)
    warn("write its transcript", client.write_error)
