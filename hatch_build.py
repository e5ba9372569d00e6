"""For `make wheel`: puts the built library and checker into the wheel, so that a fresh machine compiles nothing."""

import os
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

#: What Lake keeps for itself and for editors.
_UNUSED = {".hash", ".ilean", ".rsp", ".trace"}


class Built(BuildHookInterface):
    def initialize(self, version, build_data):
        self._scratch = tempfile.TemporaryDirectory()
        sys.path.insert(0, self.root)
        from pytest_code2lean.checker.build import LIBRARY, PROGRAM, build
        from pytest_code2lean.checker.install import install
        from pytest_code2lean.checker.progress import to_stderr

        # Whatever other Lean this machine has, the wheel's users get conda-forge's.
        toolchain = install(to_stderr)
        for target in (LIBRARY, PROGRAM):
            folder, name = build(target, toolchain, to_stderr), target.portable_name(toolchain)
            for file in folder.rglob("*"):
                if file.is_file() and file.suffix not in _UNUSED:
                    place = f"pytest_code2lean/built/{name}/{file.relative_to(folder)}"
                    source = self._relocated(file, toolchain.prefix) if target is PROGRAM else file
                    build_data["force_include"][str(source)] = place
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version, build_data, artifact_path):
        self._scratch.cleanup()

    def _relocated(self, program, prefix):
        """A copy that does not look for libraries in this machine's Lean, where another machine could have anything."""
        copy, folder = Path(shutil.copy(program, self._scratch.name)), os.fsencode(prefix / "lib")
        copy.write_bytes(copy.read_bytes().replace(folder + b"\0", b"$ORIGIN".ljust(len(folder) + 1, b"\0")))
        return copy
