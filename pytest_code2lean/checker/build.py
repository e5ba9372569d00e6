"""Building ``lean/`` into the cache folder: the library and the program, each under the hash of its own sources."""

import hashlib
import os
import shutil
import tempfile
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..system import USE_WSL, is_supported
from .progress import OnProgress, exclusive
from .protocol import LeanUnavailable
from .tethered import run_tethered
from .toolchain import LEAN_VERSION, SHIPPED, Toolchain, cache_home, search

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the sources inside the package; a checkout has them beside it.
SOURCES = _PACKAGE / "lean" if (_PACKAGE / "lean").is_dir() else _PACKAGE.parent / "lean"


@dataclass(frozen=True)
class Target:
    name: str
    title: str
    patterns: tuple[str, ...]
    product: str

    def files(self) -> list[Path]:
        patterns = ("lakefile.toml", "lean-toolchain", *self.patterns)
        return sorted(path for pattern in patterns for path in SOURCES.glob(pattern))

    def folder(self, toolchain: Toolchain) -> Path:
        if SHIPPED.is_dir() and (shipped := SHIPPED / self.portable_name(toolchain)).is_dir():
            return shipped
        return cache_home() / "builds" / self._named(f"{toolchain.prefix}\0{toolchain.banner}")

    def portable_name(self, toolchain: Toolchain) -> str:
        """Of the build in a wheel, which is good for the same sources and the same Lean, wherever that is."""
        return self._named(toolchain.banner)

    def _named(self, salt: str) -> str:
        return f"{self.name}-{_digest(self.files(), salt)[:16]}"


LIBRARY = Target(
    "Py",
    "the Lean library of Python's semantics",
    ("*.lean", "Semantics/**/*.lean", "Automation/**/*.lean"),
    "lib/lean",
)
PROGRAM = Target("checker", "the proof checker", ("Checker/**/*.lean", "Semantics/Wire.lean"), "bin")


@dataclass(frozen=True)
class Installation:
    toolchain: Toolchain
    library: Path
    program: Path


def sources_digest() -> str:
    """Changes whenever the library or the checker does. Needs no Lean."""
    return _digest(LIBRARY.files() + PROGRAM.files(), LEAN_VERSION)


def prepare(allow_download: bool, on_progress: OnProgress, stop: threading.Event | None = None) -> Installation:
    """Find or install Lean, and build whatever is not built yet. Setting ``stop`` ends a download or a build."""
    if not is_supported():
        raise LeanUnavailable(USE_WSL)
    try:
        toolchain = _toolchain(allow_download, on_progress, stop)
        library = build(LIBRARY, toolchain, on_progress, stop)
        return Installation(toolchain, library, build(PROGRAM, toolchain, on_progress, stop) / PROGRAM.name)
    except OSError as error:
        advice = "CODE2LEAN_HOME moves that folder."
        raise LeanUnavailable(f"Lean could not be set up in {cache_home()}: {error}. {advice}") from error


def build(target: Target, toolchain: Toolchain, on_progress: OnProgress, stop: threading.Event | None = None) -> Path:
    folder = target.folder(toolchain)
    if folder.is_dir():
        return folder
    with exclusive(folder, on_progress, stop):
        if not folder.is_dir():
            on_progress(f"Building {target.title}, once for this version")
            for abandoned in folder.parent.glob(f"{folder.name}.part-*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(
                prefix=f"{folder.name}.part-", dir=folder.parent, ignore_cleanup_errors=True
            ) as scratch:
                _run_lake(target, toolchain, Path(scratch), stop).rename(folder)
    return folder


def _toolchain(allow_download: bool, on_progress: OnProgress, stop: threading.Event | None) -> Toolchain:
    found = search()
    if found.toolchain:
        return found.toolchain
    if not allow_download:
        advice = "Run `code2lean install`, or set CODE2LEAN_LEAN to its `lean` program."
        headline = f"Lean {LEAN_VERSION} was not found, and downloading it is forbidden. {advice}"
        raise LeanUnavailable("\n".join([headline, *found.passed_over]))
    from .install import install  # py-rattler is slow to import, and most runs never need it

    return install(on_progress, stop)


def _run_lake(target: Target, toolchain: Toolchain, scratch: Path, stop: threading.Event | None) -> Path:
    for source in target.files():
        copy = scratch / source.relative_to(SOURCES)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    environment = toolchain.environment()
    # A Lean that came without a C compiler needs the user's.
    environment["PATH"] = os.pathsep.join([str(toolchain.prefix / "bin"), os.environ.get("PATH", os.defpath)])
    status, said = run_tethered([toolchain.prefix / "bin" / "lake", "build", target.name], scratch, environment, stop)
    if status:
        raise LeanUnavailable(f"Building {target.title} with the Lean in {toolchain.prefix} failed:\n{said}")
    return scratch / ".lake" / "build" / target.product


def _digest(files: Iterable[Path], salt: str) -> str:
    digest = hashlib.sha256(os.fsencode(salt))
    for path in files:
        digest.update(os.fsencode(path.relative_to(SOURCES)) + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
