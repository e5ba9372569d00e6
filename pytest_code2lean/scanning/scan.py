"""The whole scan: files in, a judgement of each function out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pytest_code2lean.scanning.judging import Judgement, judge
from pytest_code2lean.scanning.loading import UNREADABLE, Loader
from pytest_code2lean.source.files import is_test, python_files


@dataclass(frozen=True)
class Scan:
    files: list[Path]
    judgements: list[Judgement] = field(default_factory=list)
    unreadable: dict[Path, Exception] = field(default_factory=dict)


def scan(paths: Sequence[Path], progress: Callable[[list[Path]], Iterable[Path]] = iter) -> Scan:
    found = {file: is_test(file, path) for path in map(Path.resolve, paths) for file in python_files(path)}
    result, loader = Scan([file for file, test in found.items() if not test]), Loader()

    def load(file: Path) -> None:
        try:
            if not found[file] or b"pytest_code2lean" in file.read_bytes():
                loader.load(file)
        except UNREADABLE as error:
            result.unreadable[file] = error

    with loader.active():
        # Tests first, since they may mark the functions of other files.
        for file in filter(found.get, found):
            load(file)
        for file in progress(result.files):
            load(file)
            for function in loader.declaring.functions.get(str(file), ()):
                result.judgements.append(judge(function, function in loader.declaring.marked))
    return result
