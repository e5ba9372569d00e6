"""The gym's JSON and JSONL files. Every object in them carries the format's version."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pytest_code2lean.store.files import write_atomically

T = TypeVar("T")

FORMAT = 1
MAX_LINE_BYTES = 8_000_000
_appending = threading.Lock()


class GymError(Exception):
    """Input that cannot be used. The message names the cause."""


def line_of(record: Mapping[str, object]) -> str:
    # A model's reply may hold a lone surrogate, which only JSON's own escape can carry.
    return (
        json.dumps({"format": FORMAT, **record}, ensure_ascii=False).encode(errors="backslashreplace").decode() + "\n"
    )


def append(path: Path, record: Mapping[str, object]) -> None:
    with _appending, path.open("a", encoding="utf-8", newline="\n") as file:
        file.write(line_of(record))


def write_json(path: Path, record: Mapping[str, object]) -> None:
    write_atomically(path, json.dumps({"format": FORMAT, **record}, indent=2, default=str) + "\n")


def read_lines(path: Path, parse: Callable[[dict[str, Any]], T]) -> Iterator[T]:
    """`parse` may raise `ValueError`, `TypeError` or `KeyError`, which is reported with the line's number."""
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
            try:
                if (record := _record(line)) is not None:
                    yield parse(record)
            except KeyError as error:
                raise GymError(f"{path}, line {number}: it lacks {error}") from error
            except (ValueError, TypeError, RecursionError) as error:
                raise GymError(f"{path}, line {number}: {error}") from error


def mend_end(path: Path) -> None:
    """Makes a log safe to append to, if its writer was killed in the middle of a line."""
    with path.open("a+b") as file:
        file.seek(0)
        last = file.read().rpartition(b"\n")[2]
        try:
            json.loads(last)
        except ValueError:
            file.truncate(file.tell() - len(last))
        else:
            file.write(b"\n")


def _record(line: bytes) -> dict[str, Any] | None:
    if len(line) > MAX_LINE_BYTES:
        raise ValueError(f"it is longer than the limit of {MAX_LINE_BYTES:,} bytes")
    try:
        if not (text := line.decode("utf-8-sig").strip()):
            return None
        record = json.loads(text)
    except UnicodeError:
        raise ValueError("it is not UTF-8. Save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error.msg}: column {error.colno}). Write one object a line") from None
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")
    if (version := record.pop("format", None)) != FORMAT:
        found = "no `format`" if version is None else f"format {version!r}"
        raise ValueError(f"it has {found}, and this version of code2lean reads format {FORMAT}")
    return record
