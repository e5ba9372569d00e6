"""Writing a file so that no reader, and no crash, sees half of it."""

import os
import uuid
from pathlib import Path


def write_atomically(path: Path, text: str, *, durable: bool = True) -> None:
    """Unless it is `durable`, a power cut may leave the file empty."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with scratch.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def remove_abandoned(folder: Path) -> None:
    """Delete what killed writers left. The caller must hold the lock that writers to this folder take."""
    for scratch in folder.glob(f".{'[0-9a-f]' * 32}.part"):
        scratch.unlink(missing_ok=True)
