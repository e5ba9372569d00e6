"""Running a long command such that neither it nor its children outlive this process."""

import os
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .protocol import LeanUnavailable

#: A second shell waits for the end of its input, which comes even if we get SIGKILL, and then kills its process group.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


def run_tethered(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str], stop: threading.Event | None
) -> tuple[int, str]:
    """The exit status, and all that was printed. Setting ``stop`` ends the command."""
    theirs, ours = os.pipe()
    with open(theirs, "rb") as their_end, open(ours, "wb") as tether:
        process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "sh", *command],
            cwd=folder,
            env=environment,
            stdin=their_end,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        with process, tether:
            while not (stop and stop.is_set()):
                with suppress(subprocess.TimeoutExpired):
                    said, _ = process.communicate(timeout=0.2)
                    return process.returncode, said.decode(errors="replace")
    raise LeanUnavailable("The build was stopped.")
