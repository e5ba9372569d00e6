"""A run does not exit 0 past a mark that it did not check."""

import os
import subprocess
import sys

import pytest

IMPORT = "from pytest_code2lean import lean_verified\n"
DOUBLE = "(equals=lambda n: 2 * n)\ndef double(n: int) -> int:\n    return n + n\n"
GOOD = f"{IMPORT}@lean_verified{DOUBLE}"
NESTED = f"{IMPORT}def make():\n    @lean_verified\n    def triple(n: int) -> int:\n        return 3 * n\n"
#: Leaves one gate of each function, which needs no Lean.
QUICK = ("--code2lean", "-k", "not (contract or sanitize or compile or axioms or difftest or critic)")


def files(project, *args):
    return sorted(each.partition("::")[0] for each in project.collect(*args) if each.endswith("::extract"))


@pytest.mark.parametrize("ini", ["", "testpaths = tests"])
def test_marks_are_collected_under_the_file_that_uses_a_decorator(project, ini):
    project.configure(ini)
    project.write("tests/test_it.py", "def test_plain(): ...")
    project.write("shop/__init__.py", "")
    project.write("shop/compat.py", IMPORT + "def proved(**given):\n    return lambda f: lean_verified(**given)(f)\n")
    project.write("shop/wrapped.py", f"from shop.compat import proved\n@proved{DOUBLE}")
    project.write("shop/build/__init__.py", "")
    project.write("shop/build/test_not_ours.py", "raise SystemExit")
    guarded = GOOD + "if __name__ == '__main__':\n    raise SystemExit\n"
    named = ["__main__.py", "old [2023]/old.py", "shop/__main__.py", "shop/build/plan.py", "shop/dist/rates.py"]
    for name in named:
        project.write(name, guarded)
    for name in ("build/lib/shop/__init__.py", "shop/.cache/a.py", "shop/build/lib/legacy/a.py"):
        project.write(name, "raise SystemExit\n" + GOOD)
    project.write("shop/build/conftest.py", "collect_ignore = ['lib']")
    assert files(project) == [*named, "shop/wrapped.py"]


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_mark_that_cannot_be_collected_fails_by_line(project, workers):
    project.write("good.py", GOOD)
    project.write("nested.py", NESTED)
    project.write("bare.py", GOOD.replace("@", ""))
    project.write("setup.py", GOOD + "open('ran', 'w')")
    run = project.run(*QUICK, "-n", workers, lean=False)
    assert run.code == pytest.ExitCode.TESTS_FAILED
    assert "3 failed, 1 passed" in run.output
    assert "[not_collected] nested.py:3: `triple` is marked inside `make`" in run.output
    assert "[not_collected] bare.py:2: the decorator is applied to nothing" in run.output
    assert "[not_collected] setup.py:2: `double` is marked in a script" in run.output
    assert not (project.root / "ran").exists()


def test_marks_that_were_left_out_on_purpose_do_not_fail(project):
    project.write("good.py", GOOD)
    project.write("nested.py", NESTED)
    project.write("factory.py", NESTED + "    if not triple:\n        lean_verified(abs)\n")
    project.write("test_called.py", "import factory\nfactory.make()")
    project.write("skipped.py", GOOD + "import pytest\npytest.importorskip('not_installed')")
    project.write("test_it.py", "import skipped")
    assert project.run(*QUICK, "--ignore=nested.py", lean=False).code == 0
    assert project.run("--code2lean", "-k", "double and extract", lean=False).code == 0


def test_a_run_that_verifies_nothing_fails(project):
    project.write("maths.py", GOOD)
    project.write("tests/test_it.py", "import maths\ndef test_plain(): ...")
    for args in (("--code2lean-frozen", "tests"), ("--code2lean", "-k", "plain", "-n", "1")):
        run = project.run(*args, lean=False)
        assert (run.code, run.having("failed")) == (1, set())
        assert "[nothing_verified]" in run.output
    assert project.run("-o", "addopts=--code2lean", "tests/test_it.py", lean=False).code == 0


def test_an_installed_copy_stands_for_the_source_only_if_they_are_the_same(project):
    project.write("tests/test_it.py", "import shop.maths")
    for folder in ("src", "venv/site-packages"):
        project.write(f"{folder}/shop/__init__.py", "")
        project.write(f"{folder}/shop/maths.py", GOOD)
    options = ("-o", "testpaths=tests", "-o", "pythonpath=. venv/site-packages", "--import-mode=importlib")
    assert files(project, *options) == ["src/shop/maths.py"]
    project.edit("src/shop/maths.py", "n + n", "n")
    run = project.run("--code2lean", *options, lean=False)
    assert run.code == pytest.ExitCode.INTERRUPTED
    assert "where maths.py is not as it is in" in run.output


def test_commands_work_with_warnings_as_errors(project):
    project.configure("filterwarnings = error")
    project.write("maths.py", GOOD)
    command = [sys.executable, "-m", "pytest_code2lean.cli", "status"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "maths.py::double" in done.stdout
    assert not done.stderr


@pytest.mark.parametrize("lack", ["sys.modules['resource'] = None", "del os.fork"])
def test_a_system_like_windows_gets_advice(project, lack):
    project.write("site/sitecustomize.py", f"import os, sys\n{lack}")
    project.write("test_it.py", GOOD + "def test_plain(): ...")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(["site", os.environ.get("PYTHONPATH", "")])}

    def run(*args):
        return subprocess.run([sys.executable, "-m", *args], env=environment, capture_output=True, text=True)

    assert run("pytest").returncode == 0
    for done in (run("pytest", "--code2lean"), run("pytest_code2lean.cli", "doctor")):
        assert done.returncode != 0
        assert done.stderr.strip().endswith("On Windows, use WSL.")
        assert len(done.stderr.strip().splitlines()) == 1
