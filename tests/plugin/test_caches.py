"""What spares a run from reading a function again, or from running tactics again, must never hide a change."""

import importlib
import linecache
import os
import sys
import textwrap

import pytest

from pytest_code2lean.marking import MARKS
from pytest_code2lean.source.fingerprint import Fingerprints

IMPORTS = """
import dataclasses, enum, functools, os, typing
from pytest_code2lean import Case, lean_verified
import settings
N = int(os.environ["N"])
"""
MARKED = "@lean_verified\ndef f(n: int) -> int:\n    return {}\n"
IMPORTING = "@lean_verified\ndef f(n: int) -> int:\n    {}\n    return {}\n"
#: No file changes in any of these: only what the import leaves behind does.
DEPENDENCIES = {
    "constant": MARKED.format("N"),
    "dunder": "__version__ = N\n" + MARKED.format("__version__"),
    "unnormalised name": "ﬁve = N\n" + MARKED.format("ﬁve"),
    "other module": MARKED.format("settings.LIMIT"),
    "helper of another module": "from settings import limit\n" + MARKED.format("limit()"),
    "local import of a module": IMPORTING.format("import settings as s", "s.LIMIT"),
    "local import of a constant": IMPORTING.format("from settings import os, LIMIT as top", "top"),
    "local import of a helper": IMPORTING.format("from settings import limit", "limit()"),
    "local import in an inner function": IMPORTING.format("def g(): import settings as s; return s.LIMIT", "g()"),
    "cached helper": "g = functools.cache(settings.limit)\n" + MARKED.format("g()"),
    "choice of helper": "g = min if N == 1 else max\n" + MARKED.format("g(n, 0)"),
    "patched library": "import colorsys as c, sys\ndel sys.modules['colorsys']\nc._v = lambda *_: N\n"
    + MARKED.format("c.hls_to_rgb(n, n, n)"),
    "table": "T = {'a': [(1, N)]}\n" + MARKED.format("T['a'][0][1]"),
    "default": "g = (lambda k: lambda n=k: n)(int(os.environ['N']))\n" + MARKED.format("g()"),
    "closure": "g = (lambda k: lambda: k)(N)\n" + MARKED.format("g()"),
    "class attribute": "class A:\n    X = N\nclass B(A):\n    pass\n" + MARKED.format("B.X"),
    "enum": "E = enum.Enum('E', {'A': N})\n" + MARKED.format("E.A.value"),
    "record": "@dataclasses.dataclass(frozen=True, slots=True)\nclass R:\n    x: int\nV = R(N)\n"
    + MARKED.format("V.x"),
    "named tuple": "class R(typing.NamedTuple):\n    x: int\nV = R(N)\n" + MARKED.format("V.x"),
    "base of an exception": "class E([KeyError, OSError][N - 1]):\n    pass\n" + MARKED.format("E"),
    "alias in text": "T = [int, bool][N - 1]\nU = list['T']\n@lean_verified\ndef f(n: 'U') -> int:\n    return 0",
    "computed annotation": "top = lambda: int(os.getenv('N'))\n"
    + "@lean_verified\ndef f(n: 'typing.Literal[0, top()]') -> int:\n    return 0",
    "computed field": "top = lambda: int(os.getenv('N'))\nclass R:\n    x: 'typing.Literal[0, top()]'\n"
    + MARKED.format("R"),
    "alias in types": "T = [int, bool][N - 1]\nlean_verified(types={'n': 'T'})(lambda n: 0)",
    "fixture": "lean_verified(fixtures=[Case(1, returns=N)])(lambda n: 0)",
    "contract": "lean_verified(equals=lambda n: N)(lambda n: 0)",
    "lemma": "@lean_verified(equals=lambda n: N)\ndef g(n):\n    return n\nlean_verified(uses=[g])(lambda n: 0)",
    "hint for a helper": "lean_verified(invariant={(abs, 1): lambda n: n > N})(lambda n: 0)",
    "contract of a callee": "@lean_verified(fixtures=[N])\ndef g(n):\n    return n\n" + MARKED.format("g(n)"),
}
UNREAD = """
import os
from pytest_code2lean.plugin import job
if "UNREAD" in os.environ:
    job.load = None
"""
SECRET = """
from pytest_code2lean import lean_verified

@lean_verified(equals=lambda flag, a, b: a if flag else b, secret=["flag"])
def select(flag: bool, a: int, b: int) -> int:
    return flag * a + (1 - flag) * b
"""
DEAD = """
from pytest_code2lean import lean_verified

@lean_verified(equals=lambda xs: xs.count(0))
def zeros(xs: list[int]) -> int:
    count = 0
    for x in xs:
        if x == 0:
            count += 1
    return count if count >= 0 else 0
"""


@pytest.fixture
def fingerprint(pytester, monkeypatch):
    pytester.syspathinsert()
    pytester.makepyfile(settings="import os\nLIMIT = int(os.environ['N'])\ndef limit():\n    return LIMIT")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def take(text, number):
        (pytester.path / "marked.py").write_text(IMPORTS + text, encoding="utf-8")
        monkeypatch.setenv("N", str(number))
        linecache.checkcache()
        before = len(MARKS)
        try:
            __import__("marked")
            return Fingerprints().of(MARKS[-1])
        finally:
            del MARKS[before:], sys.modules["marked"], sys.modules["settings"]

    return take


@pytest.mark.parametrize("text", DEPENDENCIES.values(), ids=DEPENDENCIES)
def test_a_fingerprint_follows_what_the_function_depends_on(fingerprint, text):
    first, again, other = (fingerprint(text, number) for number in (1, 1, 2))
    assert None not in (first, other)
    assert first == again != other


def test_a_fingerprint_ignores_what_the_function_does_not_name(fingerprint):
    assert fingerprint(MARKED.format("n"), 1) == fingerprint(MARKED.format("n"), 2)


@pytest.mark.parametrize(
    "text",
    [
        IMPORTING.format("from unloaded import LIMIT", "LIMIT"),
        IMPORTING.format("from settings import MISSING", "MISSING"),
        "settings.__getattr__ = {'LAZY': N}.get\n" + IMPORTING.format("from settings import LAZY", "LAZY"),
        "class A:\n    home = settings\n" + MARKED.format("A.home.LIMIT"),
        "class Lazy:\n    __class__ = property(lambda _: os._exit(1))\nuser = Lazy()\n"
        + MARKED.format("n  # the user"),
        "n = [(k, k) for k in range(300_000)]\n" + MARKED.format("n"),
        "lean_verified(fixtures=(n for n in [N]))(lambda n: 0)",
    ],
)
def test_what_cannot_be_followed_has_no_fingerprint(fingerprint, text):
    assert fingerprint(text, 1) is None


def test_a_table_that_becomes_state_in_its_own_module_changes_the_fingerprint(fingerprint, pytester):
    text = "from settings import T\n" + MARKED.format("T[0]")
    pytester.makepyfile(settings="T = [1]")
    before = fingerprint(text, 1)
    pytester.makepyfile(settings="T = [1]\ndef grow():\n    T.append(2)")
    assert None is not before != fingerprint(text, 1)


def test_a_users_module_with_a_name_from_the_standard_library_is_followed(fingerprint, pytester):
    seen = set()
    for step in (1, 22):
        pytester.makepyfile(sched=f"def after(n):\n    return n + {step}")
        sys.modules.pop("sched", None)
        seen.add(fingerprint("from sched import after\nlean_verified(after)", 1))
    assert len(seen - {None}) == 2


def test_a_graph_with_cycles_is_taken_apart_quickly(fingerprint):
    graph = "graph = {i: {} for i in range(30)}\nfor i in graph: graph[i].update(graph)\n"
    assert fingerprint(graph + MARKED.format("n  # of the graph"), 1)


def test_unchanged_functions_are_not_read_again_and_changed_ones_are(project, monkeypatch):
    marked = """
        @lean_verified(equals=lambda n: n + 1)
        def step(n: int) -> int:
            total = n + settings.N
            return total
        """
    project.write("settings.py", "N = 1")
    project.write("steps.py", "import settings\nfrom pytest_code2lean import lean_verified" + textwrap.dedent(marked))
    project.write("conftest.py", UNREAD)
    first = project.run("--code2lean")
    with monkeypatch.context() as patch:
        patch.setenv("UNREAD", "")
        second = project.run("--code2lean", lean=False)
        assert project.run("--code2lean-frozen", lean=False).failures == {"step::extract": "internal_error"}
    assert (first.code, second.code) == (0, 0)
    assert second.data == {name: {**data, "cached": True} for name, data in first.data.items()}
    project.write("never_imported.py", "import settings\nsettings.N = 2")
    assert project.run("--code2lean", lean=False).failures == {"step::extract": "not_supported"}
    project.write("never_imported.py", "")
    project.write("settings.py", "N = 2")
    assert project.run("--code2lean").failures == {"step::contract": "false"}


def _recalled(project, monkeypatch):
    """A run that fails unless every function is recalled."""
    with monkeypatch.context() as patch:
        patch.setenv("UNREAD", "")
        return project.run("--code2lean", lean=False)


@pytest.mark.parametrize(
    "statement, name",
    [("import shop.rates", "shop.rates.N"), ("from . import rates", "rates.N"), ("from .rates import N", "N")],
)
def test_an_edit_behind_a_local_import_is_noticed(project, monkeypatch, statement, name):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    project.write("conftest.py", UNREAD)
    project.write("shop/__init__.py", "")
    project.write("shop/rates.py", "N = 1")
    marked = IMPORTING.format(statement, f"n + {name}").replace("verified", "verified(equals=lambda n: n + 1)")
    project.write("shop/steps.py", f"from pytest_code2lean import lean_verified\n{marked}")
    assert project.run("--code2lean").code == 0
    assert _recalled(project, monkeypatch).code == 0
    project.write("shop/rates.py", "N = 2")
    assert project.run("--code2lean").failures == {"f::contract": "false"}


def test_an_import_is_followed_only_with_leave_and_also_out_of_the_project(pytester, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    pytester.syspathinsert()
    pytester.makepyfile(marked="from pytest_code2lean import *\n" + IMPORTING.format("from far import g", "g()"))
    before, seen = len(MARKS), []
    try:
        __import__("marked")
        for number in (1, 1, 2):
            (tmp_path / "far.py").write_text(f"def g():\n    return {number}\n")
            importlib.invalidate_caches()
            assert (Fingerprints().of(MARKS[-1]), "far" in sys.modules) == (None, False)
            seen.append(Fingerprints().of(MARKS[-1], {"far"}.__contains__))
            del sys.modules["far"]
            linecache.clearcache()
    finally:
        del MARKS[before:]
    assert None is not seen[0] == seen[1] != seen[2] is not None


def test_an_import_that_lowering_never_reads_is_not_run(project):
    project.write("script.py", "open('imported', 'w').close()")
    marked = MARKED.format("n  # for main").replace("verified", "verified(equals=lambda n: n)")
    project.write("steps.py", f"from pytest_code2lean import lean_verified\ndef main():\n    import script\n{marked}")
    assert [project.run("--code2lean").code for _ in range(2)] == [0, 0]
    assert not (project.root / "imported").exists()


@pytest.mark.parametrize(
    "code, file, item",
    [(SECRET, "select.cost.lean", "select::cost"), (DEAD, "zeros.branches.lean", "zeros::difftest")],
    ids=["cost", "branches"],
)
def test_any_change_to_a_further_proof_is_noticed(project, monkeypatch, code, file, item):
    project.write("conftest.py", UNREAD)
    project.write("marked.py", code)
    first, path = project.run("--code2lean"), project.root / "lean_proofs" / "marked" / file
    second, good = _recalled(project, monkeypatch), path.read_text()
    assert (first.code, second.code) == (0, 0)
    assert second.data == {name: {**data, "cached": True} for name, data in first.data.items()}
    path.write_text(f"{good}  sorry\n")
    assert list(project.run("--code2lean").failures) == [item]
    path.unlink()
    assert _recalled(project, monkeypatch).code == 1
    path.mkdir()
    assert project.run("--code2lean").failures == {item: "bad_store"}


def test_a_further_proof_that_is_edited_during_the_run_is_not_vouched_for(project):
    project.write("marked.py", SECRET)
    project.write(
        "conftest.py",
        """
        from pytest_code2lean.plugin.recall import Recall
        keep = Recall.keep

        def edit_and_keep(*args):
            with open("lean_proofs/marked/select.cost.lean", "a") as file:
                file.write("  sorry\\n")
            keep(*args)

        Recall.keep = edit_and_keep
        """,
    )
    assert project.run("--code2lean").code == 0
    assert list(project.run("--code2lean").failures) == ["select::cost"]


def test_a_cost_model_is_read_before_any_test_can_patch_it(project):
    project.write(
        "marked.py",
        """
        from pytest_code2lean import lean_verified

        def leaky(flag, a, b):
            return a if flag else b

        def steady(flag, a, b):
            return flag * a + (1 - flag) * b

        @lean_verified(equals=lambda flag, a, b: a if flag else b, secret=["flag"])
        def select(flag: bool, a: int, b: int) -> int:
            return leaky(flag, a, b)
        """,
    )
    project.write("a_test.py", "import marked\ndef test_patches():\n    marked.leaky = marked.steady")
    assert project.run("--code2lean").failures == {"select::cost": "leak"}


def test_a_frozen_run_mends_kept_terms_that_do_not_hold(proved):
    one, other = sorted((proved.root / ".pytest_cache").rglob("*.terms"))
    good = one.read_text()
    one.write_text(good.partition("\n")[0] + "\n" + other.read_text().partition("\n")[2])
    os.utime(other, (0, 0))
    assert proved.run("--code2lean-frozen").code == 0
    assert (one.read_text(), other.stat().st_mtime) == (good, 0)


@pytest.fixture
def library(project, tmp_path_factory, monkeypatch):
    """A folder of modules outside the project."""
    folder = tmp_path_factory.mktemp("library")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return folder


FROM_OUTSIDE = "import os\nN = int(os.environ.get('RATE', '1'))"


def _adding(name, statement, above=""):
    body = f"def {name}(n: int) -> int:\n    {statement}\n    return n + N\n"
    return f"from pytest_code2lean import lean_verified\n{above}\n@lean_verified(equals=lambda n: n + 1)\n{body}"


@pytest.mark.parametrize("inside, above", [("from rates import N", ""), ("pass", "from rates import N")])
def test_an_edit_two_imports_away_is_noticed(project, library, inside, above):
    (library / "rates.py").write_text("from base import N")
    (library / "base.py").write_text("N = 1")
    project.write("steps.py", _adding("f", inside, above))
    assert project.run("--code2lean").code == 0
    (library / "base.py").write_text(FROM_OUTSIDE)
    assert project.run("--code2lean").failures == {"f::extract": "not_supported"}


def test_what_a_later_functions_import_changes_is_noticed(project, library):
    for name in ("rates", "admin"):
        (library / f"{name}.py").write_text("N = 1")
    project.write("steps.py", _adding("f", "from rates import N") + _adding("g", "from admin import N"))
    assert project.run("--code2lean").code == 0
    (library / "admin.py").write_text("import rates\nrates.N = 2\nN = 1")
    assert project.run("--code2lean").failures == {"f::contract": "false"}


#: Judging its constants follows the project's imports, before any function has loaded them.
READ_FIRST = "K = M = 1\n" + _adding("first", "N = K * M")


def test_a_star_import_is_followed_once_it_is_loaded(project, library):
    (library / "base.py").write_text(FROM_OUTSIDE)
    project.write("facade.py", "from base import *\nimport argparse\noptions = argparse.Namespace()\noptions.K = 3")
    project.write("steps.py", READ_FIRST + _adding("f", "from facade import N"))
    assert project.run("--code2lean", "-k", "extract").failures == {"f::extract": "not_supported"}


def test_an_assignment_to_a_module_is_seen_once_that_is_loaded(project, library):
    (library / "rates.py").write_text("M = 1")
    project.write("admin.py", "import rates\ndef bump():\n    rates.M = 2")
    project.write("steps.py", READ_FIRST + _adding("f", "import rates; N = rates.M"))
    assert project.run("--code2lean", "-k", "extract").failures == {"f::extract": "not_supported"}


@pytest.mark.parametrize("base", ["base", "shapes.base", ".base"])
@pytest.mark.parametrize("is_moved", [False, True])
def test_what_a_librarys_class_imports_is_noticed(project, library, monkeypatch, base, is_moved):
    """The library is edited, or another copy of it comes first on the path."""

    def install(folder, text):
        (folder / "shapes").mkdir(parents=True, exist_ok=True)
        point = f"import typing\nfrom {base} import N\nclass P(typing.NamedTuple):\n    x: int\n    STEP = N"
        for name, own in {"base.py": text, "shapes/base.py": text, "shapes/__init__.py": point}.items():
            (folder / name).write_text(own)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    install(library / "old", "N = 1")
    project.write("steps.py", _adding("f", "N = P(n).STEP", "from shapes import P"))
    assert project.run("--code2lean").code == 0
    assert project.run("--code2lean", lean=False).code == 0
    install(library / ("new" if is_moved else "old"), FROM_OUTSIDE)
    assert project.run("--code2lean").failures == {"f::extract": "not_supported"}


def test_an_import_that_leads_elsewhere_is_noticed(project, library, monkeypatch):
    (library / "rates.py").write_text("from base import N")
    (library / "base.py").write_text("N = 1")
    project.write("steps.py", _adding("f", "pass", "from rates import N"))
    assert project.run("--code2lean").code == 0
    (library / "new").mkdir()
    (library / "new" / "base.py").write_text(FROM_OUTSIDE)
    monkeypatch.setenv("PYTHONPATH", str(library / "new"), prepend=os.pathsep)
    assert project.run("--code2lean").failures == {"f::extract": "not_supported"}


def test_what_was_read_before_the_project_was_indexed_again_is_noticed(project, library):
    (library / "rates.py").write_text("from base import N")
    (library / "base.py").write_text("N = 1")
    project.write("dist/made.py", "def one() -> int:\n    return 1")
    late = _adding("g", "N = one()", "from dist.made import one")
    project.write("steps.py", _adding("f", "pass", "from rates import N") + late)
    assert project.run("--code2lean").code == 0
    (library / "base.py").write_text(FROM_OUTSIDE)
    assert project.run("--code2lean").failures == {"f::extract": "not_supported"}


def test_a_pass_is_not_kept_under_the_fingerprint_from_before_an_import(project, library):
    (library / "rates.py").write_text("N = 2\ntable = {}")
    (library / "admin.py").write_text("import rates\nrates.N = N = 1\nrates.table.update(dict.fromkeys(range(6000)))")
    first = _adding("first", "N = rates.N  # Not the table.", "import rates")
    project.write("steps.py", first + _adding("g", "from admin import N"))
    assert project.run("--code2lean").code == 0
    assert project.run("--code2lean", "-k", "first").failures == {"first::contract": "false"}


def test_an_import_that_leaves_a_module_without_a_file_is_noticed(project, library):
    (library / "rates.py").write_text("N = 1")
    swap = "import rates, sys\nrates.N = 2\nsys.modules[__name__] = own = type(sys)(__name__)\nown.N = 1"
    (library / "admin.py").write_text(swap)
    project.write("steps.py", _adding("first", "N = rates.N", "import rates") + _adding("g", "from admin import N"))
    assert project.run("--code2lean", "-k", "first").code == 0
    assert project.run("--code2lean").failures == {"first::contract": "false"}


@pytest.mark.parametrize(
    "above, table", [("from registry import TABLE", "TABLE"), ("import registry", "registry.TABLE")]
)
def test_a_table_that_its_library_changes_is_state(project, library, above, table):
    (library / "registry.py").write_text("TABLE = [1]\ndef add(x):\n    TABLE.append(x)")
    project.write("steps.py", _adding("f", f"N = len({table})", above))
    assert project.run("--code2lean", lean=False).failures == {"f::extract": "not_supported"}


def test_a_second_name_in_a_module_that_a_new_test_loads_is_noticed(project):
    project.write("admin.py", "import pkgutil\nT = pkgutil.resolve_name('steps:TABLE')\ndef add(x):\n    T.append(x)")
    project.write("steps.py", _adding("f", "N = len(TABLE)", "TABLE = [1]"))
    assert project.run("--code2lean").code == 0
    project.write("test_admin.py", "import admin")
    assert project.run("--code2lean").failures == {"f::extract": "not_supported"}


ACCOUNT = "class Account:\n    def __init__(self, balance: int) -> None:\n        self.balance = balance\n"
RESET = "import rates\ndef reset(a: Account) -> None:\n    a.balance = rates.START\n"
NEXT = "@lean_verified(equals=lambda a: a.balance + 1)\ndef f(a: Account) -> int:\n    return a.balance + 1\n"


@pytest.mark.parametrize("is_near", [False, True])
def test_a_librarys_value_that_widens_a_field_is_noticed(project, library, is_near):
    (library / "rates.py").write_text("START = 1")
    project.write("admin.py", "" if is_near else f"from steps import Account\n{RESET}")
    project.write(
        "steps.py", f"import rates\nfrom pytest_code2lean import lean_verified\n{ACCOUNT}{NEXT}{RESET * is_near}"
    )
    assert project.run("--code2lean").code == project.run("--code2lean", lean=False).code == 0
    (library / "rates.py").write_text("START = None")
    assert project.run("--code2lean").failures == {"f::contract": "false"}


def test_a_field_is_given_its_type_once_the_library_is_loaded(project, library):
    (library / "rates.py").write_text("START = N = 1")
    project.write("admin.py", f"from steps import Account\n{RESET}")
    project.write("steps.py", _adding("g", "from rates import N").replace("\n\n", f"\n{ACCOUNT}{NEXT}", 1))
    assert project.run("--code2lean", "-k", "extract").code == 0


def test_a_function_before_a_late_import_is_not_read_again(project, library):
    (library / "rates.py").write_text("from base import N")
    (library / "base.py").write_text("N = 1")
    project.write("steps.py", _adding("f", "N = 1") + _adding("g", "from rates import N"))
    assert project.run("--code2lean").code == 0
    (library / "no_reading.py").write_text("from pytest_code2lean.plugin import running\nrunning.Job = None")
    assert project.run("--code2lean", "-p", "no_reading").code == 0


def test_a_full_disk_is_not_taken_for_slow_inputs(project):
    project.write("steps.py", _adding("f", "N = 1"))
    project.write(
        "conftest.py",
        """
        import pickle
        from pytest_code2lean.sampling import processes
        def full(*_):
            raise OSError("No space left on device")
        processes._dumps = pickle.dumps
        processes._Pickler.dump = full
        """,
    )
    run = project.run("--code2lean", "-k", "contract", lean=False)
    assert (run.failures, "No space left on device" in run.output) == ({"f::contract": "internal_error"}, True)
