"""Writing the test module and its proofs, and nothing over a file that is there."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pytest_code2lean.autoprove.candidates import Candidate
from pytest_code2lean.autoprove.hosting import Project
from pytest_code2lean.autoprove.importing import import_of
from pytest_code2lean.autoprove.marks import marks_from
from pytest_code2lean.autoprove.module_text import render
from pytest_code2lean.autoprove.trying import Proved
from pytest_code2lean.autoprove.workers import Lost, Unusable
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.plugin.nodes import name_of
from pytest_code2lean.store import Entry, Proof
from pytest_code2lean.store.proofs import generated_text


@dataclass(frozen=True)
class Layout:
    """As pytest has it."""

    root: Path
    store: Path
    timeout: float

    def entry(self, target: Path, name: str) -> Entry:
        return Entry.of(self.store, Path(os.path.relpath(target, self.root)), name)

    def proofs_of(self, target: Path) -> Path:
        return self.entry(target, "any").proof_path.parent


def layout_of(project: Project) -> Layout:
    return Layout(project.tools.settings.root, project.store, project.tools.settings.timeout)


def require_free(target: Path, layout: Layout | None = None) -> None:
    """Raises `Unusable`."""
    if os.path.lexists(target):
        raise Unusable(f"{target} exists, and is never overwritten. Give --write another name.")
    if layout and any((proofs := layout.proofs_of(target)).rglob("*.*")):
        advice = "Give --write another name, or remove them with `code2lean prune`."
        raise Unusable(f"{proofs} holds the proofs of an earlier {target.name}. {advice}")
    for path in (target, *([layout.proofs_of(target) / "any"] if layout else [])):
        folder = next(each for each in path.parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise Unusable(f"{folder} is not a folder that can be written to.")


@dataclass(frozen=True)
class Rehearsal:
    #: To be put on the import path.
    folders: list[Path]
    #: What held alone, and does not once all the modules are imported.
    dropped: dict[Candidate, str]


def rehearse(project: Project, proved: Mapping[Candidate, Proved]) -> Rehearsal:
    """For a fresh worker: import the module as it would be written, and see that each stored proof is of its mark."""
    importer, dropped = project.importer, {}
    for candidate in proved:
        try:
            importer.load(candidate.file)
        except Lost as error:
            dropped[candidate] = f"beside the other modules, its own {error}"
    for candidate, each in proved.items():
        if candidate not in dropped and import_of(importer.load(candidate.file)).statement != each.marking.imports[0]:
            dropped[candidate] = "beside the other modules, its own has another name"
    kept = {candidate: each for candidate, each in proved.items() if candidate not in dropped}
    if kept:
        with marks_from([each.marking for each in kept.values()]) as marks:
            subjects = {name_of(mark): read_subject(mark, name_of(mark)).subject for mark in marks}
        texts = {
            name: each and each.translation and generated_text(each.translation) for name, each in subjects.items()
        }
        for candidate, each in kept.items():
            if texts[each.name] != Proof.from_file(each.files[1] or "").above:
                dropped[candidate] = "beside the other modules, it has another model"
    return Rehearsal(importer.added, dropped)


def write(target: Path, layout: Layout, proved: list[Proved], folders: list[Path]) -> None:
    """All or nothing. Raises `OSError`."""
    module = render([each.marking for each in proved], target, folders)
    with contextlib.ExitStack() as undo:
        for path, text in (*_proofs(target, layout, proved), (target, module)):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8", newline="\n") as file:
                undo.callback(path.unlink)
                file.write(text)
        undo.pop_all()


def _proofs(target: Path, layout: Layout, proved: list[Proved]) -> Iterator[tuple[Path, str]]:
    for each in proved:
        paths = layout.entry(target, each.name).paths
        yield from ((path, text) for path, text in zip(paths, each.files, strict=True) if text)
