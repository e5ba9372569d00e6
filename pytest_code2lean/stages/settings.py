"""What the options say."""

from dataclasses import dataclass, field
from pathlib import Path

from pytest_code2lean.llm import Endpoint, Limits


@dataclass(frozen=True)
class Settings:
    store: Path
    examples: int
    timeout: float
    frozen: bool
    retry: bool
    update: bool
    allow_download: bool
    #: In order. None stands for the built-in one.
    proposers: tuple[Endpoint | None, ...] = (None,)
    critic: Endpoint | None = None
    rounds: int = 3
    limits: Limits = field(default_factory=Limits)
    transcripts: Path | None = None
    jobs: int | None = None
    report: Path | None = None
    #: The folder whose layout the store mirrors.
    root: Path = field(default_factory=Path)
    #: Accept contracts that users wrote and that allow several results.
    allow_weak: bool = False

    @property
    def endpoints(self) -> tuple[Endpoint, ...]:
        return tuple(filter(None, self.proposers))
