import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
SOURCES = ["pyproject.toml", "README.md", ".gitignore", "lean", "pytest_code2lean"]


def wheel(copy):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--wheel", copy], check=True)
    return next((copy / "dist").glob("*.whl"))


def git_url(copy):
    identity = ["-c", "user.name=tests", "-c", "user.email=tests@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "A release"]):
        subprocess.run(["git", *command], cwd=copy, check=True)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("release", [wheel, git_url])
def test_an_installed_copy_verifies_a_new_project(release, lean_environment, tmp_path):
    copy, site, project = (tmp_path / name for name in ("copy", "site", "project"))
    copy.mkdir()
    for source in (CHECKOUT / name for name in SOURCES):
        if source.is_dir():
            shutil.copytree(source, copy / source.name, ignore=shutil.ignore_patterns(".lake", "__pycache__"))
        else:
            shutil.copy(source, copy)
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", "--target", site, release(copy)]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    shutil.rmtree(copy)

    project.mkdir()
    (project / "test_double.py").write_text(
        "import pytest_code2lean\n"
        "from pytest_code2lean import lean_verified\n"
        f"assert pytest_code2lean.__file__.startswith({str(site)!r})\n"
        "@lean_verified(equals=lambda n: 2 * n)\n"
        "def double(n: int) -> int:\n"
        "    return n + n\n"
    )
    environment = {**os.environ, **lean_environment, "PYTHONPATH": str(site)}
    command = [sys.executable, "-m", "pytest", "--code2lean"]
    run = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "1 of 1 verified" in run.stdout
    assert (project / "lean_proofs" / "test_double" / "double.lean").is_file()
