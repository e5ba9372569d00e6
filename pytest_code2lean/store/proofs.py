"""The proof store: for each function, a `.lean` file and a record. All that is read from it is untrusted."""

import hashlib
import re
import stat
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import Self, TypeVar
from urllib.parse import quote, unquote

from filelock import BaseFileLock, FileLock

from pytest_code2lean.checker import FILE_HEADER
from pytest_code2lean.emit import Translation
from pytest_code2lean.store.files import remove_abandoned, write_atomically
from pytest_code2lean.store.record import Damaged, Record, Review, refuse_merge_conflict

T = TypeVar("T")

MARKER = "-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited."
MAX_FILE_BYTES = 8_000_000
#: Files beside a function's proof, each with the proof of one more theorem about it.
SIDECARS = (".cost.lean", ".branches.lean")
_SEAL = "-- Found by search: "
_PROPOSED = "-- Written by a proposer: "
#: Under this translator every proposer's proof got the search's seal, and only its form tells who wrote it.
_SEALED_ALL = 2
_SEARCH_FORM = re.compile(
    r"^theorem correct : Statement := by\n  delta Statement Pre Post Errors\n"
    r"(?:(?:  [^·\n].*\n)+  py_tidy \[.*\]\n(?:  · .*\n)*|  intros\n  done\n)\Z",
    re.MULTILINE,
)


def sidecar_marker(suffix: str) -> str:
    kind = suffix.split(".")[1]
    return f"-- code2lean, {kind} format 1. The text above is generated and never read back. The proof may be edited."


@dataclass(frozen=True)
class Proof:
    text: str
    #: The built-in search wrote it and nobody has touched it since, so another search may replace it.
    replaceable: bool
    #: How many lines of its file come before it.
    offset: int = field(default=0, compare=False)
    #: A language model or a hook wrote it, and nobody has touched it since.
    proposed: bool = False
    #: What its file has above the marker. It is compared with what we generate, and never given to Lean.
    above: str = field(default="", compare=False, repr=False)

    @classmethod
    def found(cls, text: str, *, proposed: bool = False) -> Self:
        return cls(_tidy(text), replaceable=not proposed, proposed=proposed)

    @classmethod
    def from_file(cls, content: str, marker: str = MARKER) -> Self:
        above, found, below = content.partition(f"\n{marker}")
        if not found:
            raise Damaged(f"it lacks the line `{marker}`")
        refuse_merge_conflict(below)
        first, _, rest = _tidy(below).partition("\n")
        text = _tidy(rest if first.startswith((_SEAL, _PROPOSED)) else below)
        offset = content.rstrip().count("\n") + 1 - text.count("\n")
        return cls(text, first == _seal(_SEAL, text), offset, first == _seal(_PROPOSED, text), _tidy(above))

    def to_file(self, translation: Translation) -> str:
        return self.below(generated_text(translation), MARKER)

    def below(self, above: str, marker: str) -> str:
        if self.replaceable or self.proposed:
            marker += f"\n{_seal(_SEAL if self.replaceable else _PROPOSED, self.text)}"
        return "\n".join(map(_tidy, (above, marker, self.text)))


def generated_text(translation: Translation) -> str:
    return with_header(
        *filter(None, (translation.types, translation.model.replace(MARKER, "--"))), translation.statement
    )


def with_header(*parts: str) -> str:
    """As a file has them above its marker."""
    return _tidy("\n".join(map(_tidy, (FILE_HEADER, *parts))))


@dataclass(frozen=True)
class Stored:
    """What was found for one function. A file that is damaged gives None, and the reason."""

    record: Record | None = None
    proof: Proof | None = None
    record_damage: Damaged | None = None
    proof_damage: Damaged | None = None

    @property
    def review(self) -> Review | None:
        return self.record.review if self.record else None


@dataclass(frozen=True)
class Entry:
    """One function's place in the store."""

    proof_path: Path

    @classmethod
    def of(cls, store: Path, marking_file: PurePath, name: str) -> Self:
        """`marking_file` is relative to the root folder, and may lie outside it."""
        folders = ["%2E%2E" if part == ".." else part for part in marking_file.with_suffix("").parts]
        return cls(store.joinpath(*folders, re.sub(r"[^\w.]", lambda odd: quote(odd[0], safe=""), name) + ".lean"))

    @cached_property
    def record_path(self) -> Path:
        return self.proof_path.with_suffix(".json")

    @property
    def name(self) -> str:
        return unquote(self.proof_path.stem)

    def marking_file(self, store: Path) -> PurePath:
        """As it was given to `of`."""
        parts = [".." if part == "%2E%2E" else part for part in self.proof_path.parent.relative_to(store).parts]
        return PurePath("/".join(parts) + ".py")

    @cached_property
    def paths(self) -> tuple[Path, ...]:
        """Each file that it may have: the record, the proof, and then the sidecars."""
        return self.record_path, self.proof_path, *map(self.proof_path.with_suffix, SIDECARS)

    def own_files(self) -> list[Path]:
        """Those that are there, and that can be told to be ours."""
        return [path for path in self.paths if _is_ours(path)]

    def texts(self) -> tuple[str | None, ...]:
        """Of each of `paths` that is there and is ours."""
        return tuple(_read(path, str)[0] if _is_ours(path) else None for path in self.paths)

    def take_over(self, origin: Self, texts: Sequence[str | None], store: Path) -> bool:
        """Move here the files that had these `texts`, unless this entry has any. Raises `OSError`."""
        with lock_for_moving(store), lock_for(self.proof_path):
            if any(path.exists() for path in self.paths):
                return False
            moves = [move for move in zip(origin.paths, self.paths, texts, strict=True) if move[2]]
            for _, new, text in moves:
                write_atomically(new, text or "")
            for old, _, text in moves:
                if _read(old, str)[0] == text:
                    remove_file(old, store)
            return True

    def read(self) -> Stored:
        # The proof first: records are written first, so a concurrent run cannot make one seem lost.
        proof, proof_damage = _read(self.proof_path, Proof.from_file)
        record, record_damage = _read(self.record_path, Record.from_text)
        if (proof or proof_damage) and not (record or record_damage):
            record_damage = Damaged(f"{self.record_path} is missing, though the proof beside it is there")
        sealed_blindly = proof and proof.replaceable and record and record.translator == _SEALED_ALL
        if proof and sealed_blindly and not _SEARCH_FORM.search(proof.text):
            proof = replace(proof, replaceable=False, proposed=True)
        return Stored(record, proof, record_damage, proof_damage)

    def write(self, record: Record, proof: Proof, translation: Translation, as_read: Stored) -> None:
        """Files that already say this are left alone. Raises `OSError`, or `Damaged` if someone else got in between."""
        texts = {self.record_path: record.to_text(), self.proof_path: proof.to_file(translation)}
        if all(_read(path, str)[0] == text for path, text in texts.items()):
            return
        with lock_for(self.proof_path):
            now = self.read()
            if now.record not in (as_read.record, record) or now.proof not in (as_read.proof, proof):
                raise Damaged(f"{self.proof_path} or its record changed during this run")
            remove_abandoned(self.proof_path.parent)
            for path, text in texts.items():
                write_atomically(path, text)


def lock_for(path: Path) -> BaseFileLock:
    """Every writer to the file's folder takes it. A lock file stays behind, so it is kept out of what people commit."""
    folder = hashlib.sha256(bytes(path.parent.resolve())).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"code2lean-{folder}.lock"))


def lock_for_moving(store: Path) -> BaseFileLock:
    """Held while a function's files are in two places."""
    return lock_for(store / "%moving" / "files")


def remove_file(path: Path, store: Path) -> None:
    """With the folders that this leaves empty. Raises `OSError`."""
    path.unlink()
    for folder in path.parents:
        if folder == store or any(folder.iterdir()):
            break
        folder.rmdir()


def list_store(store: Path, wanted: Callable[[Entry], bool] = bool) -> Iterator[Entry]:
    """Every entry of which a file is there. JSON and Lean files that are not ours are passed over."""
    paths = {path.with_suffix(".lean") for path in store.rglob("*") if path.suffix in (".lean", ".json")}
    for entry in sorted({_owner(Entry(path)) for path in paths}, key=lambda entry: entry.proof_path):
        if wanted(entry) and entry.own_files():
            yield entry


def _owner(entry: Entry) -> Entry:
    """`f.cost.lean` belongs to `f`. `Order.cost.lean`, with a record and with no `Order` beside it, is a method's."""
    if "".join(entry.proof_path.suffixes[-2:]) not in SIDECARS:
        return entry
    owner = Entry(entry.proof_path.with_suffix("").with_suffix(".lean"))
    return entry if entry.read().record and not owner.record_path.exists() else owner


def _is_ours(path: Path) -> bool:
    if path.suffix == ".json":
        return _read(path, Record.from_text)[0] is not None
    return proof_in(path) is not None


def proof_in(path: Path) -> Proof | None:
    """In a function's file, or in any of its sidecars."""
    markers = (MARKER, *map(sidecar_marker, SIDECARS))
    return next(filter(None, (_read(path, partial(Proof.from_file, marker=each))[0] for each in markers)), None)


def _read(path: Path, parse: Callable[[str], T]) -> tuple[T | None, Damaged | None]:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_FILE_BYTES:
            raise Damaged(f"it is not a file of at most {MAX_FILE_BYTES:,} bytes")
        return parse(path.read_text(encoding="utf-8-sig")), None
    except (FileNotFoundError, NotADirectoryError):
        return None, None
    except (OSError, UnicodeError, Damaged) as error:
        kind = type(error) if isinstance(error, Damaged) else Damaged
        return None, kind(f"{path} cannot be read: {error}")


def _tidy(text: str) -> str:
    """Undo what editors and version control do to the ends of lines and files."""
    return "\n".join(line.rstrip() for line in re.split(r"\r\n?|\n", text)).strip("\n") + "\n"


def _seal(author: str, text: str) -> str:
    return author + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
