import shutil
import sys

import pytest


@pytest.fixture
def code2lean(project, pytester):
    """Runs the command in the project, and gives its exit status and output."""

    def run(*args):
        shutil.rmtree(project.root / "__pycache__", ignore_errors=True)
        result = pytester.run(sys.executable, "-m", "pytest_code2lean.cli", *args)
        return result.ret, "\n".join(result.outlines + result.errlines)

    return run
