import subprocess
import sys
import zipfile
from pathlib import Path

from pytest_code2lean.checker import sources_digest
from pytest_code2lean.library import unicode


def test_a_wheel_made_from_the_sdist_finds_the_same_lean_sources(tmp_path):
    checkout = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, checkout], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if ".lake" in name]
        archive.extractall(tmp_path / "site")
    script = "from pytest_code2lean.checker.build import *; print(SOURCES); print(sources_digest())"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "site", text=True)
    assert printed.splitlines() == [str(tmp_path / "site" / "pytest_code2lean" / "lean"), sources_digest()]


def test_the_unicode_table_in_lean_is_the_one_that_python_reads():
    assert unicode.LEAN_FILE.read_text(encoding="utf-8") == unicode.as_lean()
