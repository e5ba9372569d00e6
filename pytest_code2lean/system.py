"""Whether this operating system has what the checker and the sampler need. Importable on any."""

import importlib
import os

USE_WSL = "The checker runs on Linux and macOS. On Windows, use WSL."


def is_supported() -> bool:
    try:
        for name in ("resource", "fcntl"):
            importlib.import_module(name)
    except ImportError:
        return False
    return os.name == "posix" and hasattr(os, "fork")
