import pytest

GATES = ["extract", "contract", "sanitize", "compile", "axioms", "difftest", "critic"]
DOUBLE = """
from pytest_code2lean import lean_verified

@lean_verified(equals=lambda n: 2 * n)
def double(n: int) -> int:
    return n + n
"""
EXPLODES = "raise SystemExit('this module must not be imported')\n"


def functions(nodeids):
    return [nodeid.removesuffix("::extract") for nodeid in nodeids if nodeid.endswith("::extract")]


def test_without_the_flag_nothing_is_collected_and_next_to_nothing_imported(project):
    project.write("maths.py", DOUBLE)
    project.write("conftest.py", "def pytest_code2lean_criticise(subject): ...")
    project.write(
        "test_imports.py",
        """
        import sys

        def test_imports():
            ours = {name.partition(".")[2] for name in sys.modules if name.startswith("pytest_code2lean.")}
            assert ours == {"identity", "marking", "mutators", "hooks", "plugin", "plugin.options"}
            assert not {"hypothesis", "filelock", "maths"} & set(sys.modules)
        """,
    )
    assert project.run("-p", "no:hypothesispytest").outcomes == {"test_imports": "passed"}


def test_sources_are_found_outside_testpaths_and_nothing_else_is_touched(project):
    project.configure("testpaths = tests")
    project.write("conftest.py", "collect_ignore = ['shop/legacy']")
    project.write("shop/__init__.py", "")
    project.write("shop/maths.py", DOUBLE + "\ndef test_connection():\n    raise SystemExit\n")
    project.write(
        "shop/aliased.py",
        DOUBLE.replace("import lean_verified", "import lean_verified as v").replace("@lean_verified", "@v"),
    )
    project.write("shop/unrelated.py", "# lean_verified\n'lean_verified'\n" + EXPLODES)
    for name in ("setup.py", "shop/__main__.py", "build/lib/maths.py", "env/maths.py", "shop/legacy/old.py"):
        project.write(name, EXPLODES + DOUBLE)
    project.write("env/pyvenv.cfg", "")
    project.write("tests/test_shop.py", "import shop.maths\ndef test_plain(): ...")
    assert project.collect() == [
        "tests/test_shop.py::test_plain",
        *(f"shop/{module}.py::double::{gate}" for module in ("aliased", "maths") for gate in GATES),
    ]


def test_naming_a_source_file_does_not_make_it_a_test_module(project):
    project.write("maths.py", DOUBLE + "\ndef test_connection(): ...\n")
    assert project.collect("maths.py") == [f"maths.py::double::{gate}" for gate in GATES]
    assert project.collect("maths.py::double::critic", "maths.py::double::axioms") == [
        "maths.py::double::critic",
        "maths.py::double::axioms",
    ]


def test_node_ids_come_from_the_file_that_marks(project):
    project.write("plain.py", "class Fees:\n    @staticmethod\n    def größe(n: int) -> int:\n        return n\n")
    project.write("compat.py", "from pytest_code2lean import lean_verified as verified")
    project.write("conftest.py", DOUBLE)
    project.write(
        "test_it.py", "import compat, plain\ncompat.verified(equals=abs)(plain.Fees.größe)\ndef test_a(): ..."
    )
    nodeids = project.collect("--doctest-modules")
    assert functions(nodeids) == ["conftest.py::double", "test_it.py::Fees::größe"]
    assert len(nodeids) == 15
    assert "test_it.py::test_a" not in project.collect("-m", "code2lean")


def test_a_file_as_windows_saves_it(project):
    (project.root / "maths.py").write_bytes(b"\xef\xbb\xbf" + DOUBLE.replace("\n", "\r\n").encode())
    assert project.run("--code2lean", "-k", "extract", lean=False).outcomes == {"double::extract": "passed"}


def test_mistakes_in_marking_are_collection_errors(project):
    project.write("twice.py", DOUBLE + "lean_verified(equals=abs)(double)")
    project.write("gate.py", DOUBLE.replace("equals=", "marks={'proof': ()}, equals="))
    project.write("mark.py", DOUBLE.replace("equals=", "marks='slow', equals="))
    project.write("syntax.py", DOUBLE + "def (")
    run = project.run("--code2lean", lean=False)
    assert run.code == pytest.ExitCode.INTERRUPTED
    assert "`double` is marked more than once, on lines 4 and 7" in run.output
    assert "`marks` names 'proof', but the gates are extract, contract," in run.output
    assert "`marks` takes pytest marks" in run.output
    assert "SyntaxError" in run.output


def test_a_function_that_was_imported_but_not_collected_fails_a_whole_run(project):
    project.write("dist/maths.py", DOUBLE)
    project.write("test_it.py", "def test_late_import():\n    import dist.maths")
    run = project.run("--code2lean", lean=False)
    assert (run.code, run.having("failed")) == (1, set())
    assert "[not_collected] dist/maths.py:4: `double`" in run.output
    assert "[not_collected]" not in project.run("--code2lean", "test_it.py", lean=False).output


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["--code2lean-frozen", "--code2lean-update"], "--code2lean-update conflicts with --code2lean-frozen"),
        (["--code2lean", "--code2lean-timeout=nan"], "--code2lean-timeout must be a positive number"),
        (["--code2lean", "-o", "code2lean_examples=many"], "code2lean_examples has the wrong type"),
    ],
)
def test_bad_options(project, args, complaint):
    run = project.run(*args, lean=False)
    assert run.code == pytest.ExitCode.USAGE_ERROR
    assert complaint in run.output
