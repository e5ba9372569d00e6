import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

collect_ignore = ["cases"]


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """One run of the gates that need no Lean, on all of the cases."""
    root = tmp_path_factory.mktemp("messages")
    shutil.copytree(Path(__file__).with_name("cases"), root, dirs_exist_ok=True)
    options = ["--code2lean", "--code2lean-report=report.json", "--code2lean-examples=60", "--code2lean-jobs=1", "-rN"]
    command = [sys.executable, "-m", "pytest", *options, "-k", "extract or contract"]
    output = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
    functions = json.loads((root / "report.json").read_text())["functions"]
    failures = re.findall(r"(?ms)^_+ (\S+) _+\n(.*?)\n(?=_+ \S+ _+$|=+ )", output)
    by_name = {each["id"].rpartition("::")[2]: each for each in functions}
    return SimpleNamespace(root=root, output=output, functions=by_name, failures=dict(failures))
