"""Modules as people save and lay them out."""

import pytest

CLEAN = """from pytest_code2lean import lean_verified

SIGN = "é"


@lean_verified(requires=lambda größe: größe >= 0, equals=lambda größe: größe + 1)
def successor(größe: int) -> int:
    if größe:
        return größe + len(SIGN)
    return 1
"""
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "latin": f"# -*- coding: latin-1 -*-\n{CLEAN}".encode("latin-1"),
    "formfeed": CLEAN.replace("\n\n\n", "\n\f\n# \u2028\n").encode(),
    "dossier à part/accents": CLEAN.encode(),
}


def test_how_a_file_is_saved_changes_nothing(project):
    for name, data in {"clean": CLEAN.encode(), **SAVED}.items():
        (path := project.root / f"{name}.py").parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    assert "7 of 7 verified" in project.run("--code2lean").output
    store = project.store()
    for suffix in ("lean", "json"):
        assert {store[f"lean_proofs/{name}/successor.{suffix}"] for name in SAVED} == {
            store[f"lean_proofs/clean/successor.{suffix}"]
        }


@pytest.mark.parametrize("mode", ["prepend", "importlib"])
@pytest.mark.parametrize("package", ["regular", "namespace"])
def test_a_src_layout(project, mode, package):
    project.edit("pytest.ini", "pythonpath = .", "pythonpath = . src\ntestpaths = tests")
    if package == "regular":
        project.write("src/shop/__init__.py", "")
    project.write("src/shop/units.py", "def one(n):\n    return 1")
    project.write("src/shop/maths.py", "from .units import one\n" + CLEAN.replace("return 1", "return one(größe)"))
    project.write(
        "tests/test_shop.py", "from shop.maths import successor\ndef test_it():\n    assert successor(1) == 2"
    )
    run = project.run("--code2lean", f"--import-mode={mode}")
    assert (run.code, len(run.having("passed"))) == (0, 8), run.output
    assert "verified src/shop/maths.py::successor" in run.output
