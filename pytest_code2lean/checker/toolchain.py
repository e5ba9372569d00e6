"""Finding a Lean of the right version."""

import filecmp
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from .protocol import LeanUnavailable

LEAN_VERSION = "4.33.0"

#: Only a wheel from `make wheel` has it: the library and the checker, as built with conda-forge's Lean.
SHIPPED = Path(__file__).parent.parent / "built"


@dataclass(frozen=True)
class Toolchain:
    prefix: Path
    banner: str
    origin: str

    def environment(self) -> dict[str, str]:
        """All the variables that our Lean processes get. The user's own may hold API keys."""
        return {"PATH": f"{self.prefix / 'bin'}{os.pathsep}{os.defpath}", "LEAN_BACKTRACE": "0"}


@dataclass(frozen=True)
class Search:
    """``passed_over`` says why each Lean that was seen on the way would not do."""

    toolchain: Toolchain | None
    passed_over: tuple[str, ...] = ()


def cache_home() -> Path:
    return Path(os.environ.get("CODE2LEAN_HOME") or platformdirs.user_cache_dir("code2lean")).expanduser().absolute()


def managed_prefix() -> Path:
    """With nothing to build, Lean is installed without a C compiler, so other versions must not take it for theirs."""
    return cache_home() / f"lean-{LEAN_VERSION}{'-alone' * SHIPPED.is_dir()}"


def completion_marker() -> Path:
    """A conda prefix cannot be moved into place, so this file, written last, tells a whole one from a part."""
    return managed_prefix() / "code2lean-complete"


def search() -> Search:
    """Downloads nothing. A ``CODE2LEAN_LEAN`` that will not do is an error, not a reason to look further."""
    if chosen := os.environ.get("CODE2LEAN_LEAN"):
        try:
            return Search(probe(Path(shutil.which(chosen) or chosen).expanduser(), "CODE2LEAN_LEAN"))
        except LeanUnavailable as error:
            advice = f"Point it at the `lean` program of Lean {LEAN_VERSION}, or unset it."
            raise LeanUnavailable(f"CODE2LEAN_LEAN cannot be used: {error}. {advice}") from None
    passed_over: list[str] = []
    for program, origin in _candidates():
        try:
            return Search(probe(program, origin), tuple(passed_over))
        except LeanUnavailable as error:
            passed_over.append(str(error))
    return Search(None, tuple(passed_over))


def probe(program: Path, origin: str) -> Toolchain:
    if _is_elan_proxy(program):
        if not _elan_lean().is_file():
            raise LeanUnavailable(f"{program} belongs to elan, which has not installed Lean {LEAN_VERSION}")
        program = _elan_lean()
    banner = _ask(program, "--version")
    if not re.match(rf"Lean \(version {re.escape(LEAN_VERSION)}[,)]", banner):
        raise LeanUnavailable(f"{program} is not Lean {LEAN_VERSION}: it says {banner[:200]!r}")
    return Toolchain(Path(_ask(program, "--print-prefix")), banner, origin)


def _candidates() -> Iterator[tuple[Path, str]]:
    if on_path := shutil.which("lean"):
        yield Path(on_path), "PATH"
    if _elan_lean().is_file():
        yield _elan_lean(), "elan"
    if completion_marker().is_file():
        yield managed_prefix() / "bin" / "lean", "code2lean's cache"


def _elan_lean() -> Path:
    home = Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan")
    return home / "toolchains" / f"leanprover--lean4---v{LEAN_VERSION}" / "bin" / "lean"


def _is_elan_proxy(program: Path) -> bool:
    """Elan's ``lean`` is elan under another name, and merely asking it for its version can start a download."""
    real = program.resolve()
    elan = real.parent / "elan"
    return real.name in ("elan", "elan-init") or (real.is_file() and elan.is_file() and filecmp.cmp(real, elan))


def _ask(program: Path, flag: str) -> str:
    try:
        done = subprocess.run(
            [program, flag],
            env={"PATH": os.environ.get("PATH", os.defpath)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=60,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise LeanUnavailable(f"{program} does not run ({error})") from None
    return done.stdout.strip()
