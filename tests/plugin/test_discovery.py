"""What is told from the text of files, with nothing imported."""

import ast

import pytest

from pytest_code2lean.plugin.discovery import forget_files, marks_functions, read

IMPORT = "from pytest_code2lean import lean_law, lean_verified\n"
DEF = "def f(n: int) -> int: return n\n"


@pytest.fixture
def user(tmp_path):
    def write(text, compat="", name="user.py"):
        files = {
            "__init__.py": "from .chain import *",
            "chain.py": "from . import user\nfrom shop.compat import (  # the (one) name\n    v,\n)",
            "compat.py": IMPORT + compat,
            name: text,
        }
        (tmp_path / "shop").mkdir()
        for file, content in files.items():
            (tmp_path / "shop" / file).write_bytes(b"\xef\xbb\xbf" + content.replace("\n", "\r\n").encode())
        forget_files()
        return tmp_path / "shop" / name

    return write


@pytest.mark.parametrize(
    "compat",
    [
        "from pytest_code2lean import lean_law as v",
        "v = lean_verified",
        "w = lean_verified\nv: object = w",
        "v = lean_verified(equals=abs)",
        "import functools\nv = functools.partial(lean_verified, allow_weak=True)",
        "v = lambda **given: lean_law(**given)",
        "def v(**given): return lean_verified(**given)",
        "def v(f):\n    lean_verified(equals=abs)(f)\n    return f",
        "def v(x): return w(x)\ndef w(x): return lean_verified(equals=x)",
        "def w(x): return lean_verified(equals=x)\nv = w(abs)",
        "def v(f):\n    @lean_verified\n    @wraps(f)\n    def g(n): return f(n)\n    return g",
        "class V:\n    def __call__(self, f): return lean_verified(f)\nv = V()",
        "try:\n    v = lean_verified\nexcept NameError:\n    v = id",
    ],
)
def test_any_name_for_a_decorator_is_followed(user, compat):
    file = user(f"from shop import v\n@v\n{DEF}", compat)
    assert marks_functions(file)
    assert not read(file.with_name("compat.py")).sites


@pytest.mark.parametrize(
    ("imports", "name"),
    [
        ("from shop import *", "v"),
        ("from .compat import v as größe", "größe"),
        ("from . import compat", "compat.v"),
        ("import os, shop.compat", "shop.compat.v"),
        ("import shop.chain as c", "c.v"),
        ("import shop", "shop.v"),
        ("import shop as s", "s.compat.v"),
        ("from shop.compat \\\n    import v", "v"),
    ],
)
def test_any_import_is_followed(user, imports, name):
    assert marks_functions(user(f"{imports}\n{DEF}{name}(equals=abs)(f)", "v = lean_verified"))


@pytest.mark.parametrize(
    ("compat", "text"),
    [
        ("v = lean_verified", "import shop\nprint(account.v)"),
        ("v = lean_verified", f"from other import v\n@v\n{DEF}"),
        ("v = lean_verified", "from shop import v"),
        ("v = lean_verified", "from shop import v\ndef proved(**given): return v(**given)"),
        (f"{DEF}v = lean_verified(equals=abs)(f)", "from shop import v\nprint(v(1))"),
        ("@lean_verified\ndef v(n): ...", "from shop import *\nprint(v(1))"),
        (f"def v(argv):\n    @lean_verified\n    {DEF}", "from shop import v\nv([])"),
    ],
)
def test_a_script_that_marks_nothing_is_left_alone(user, compat, text):
    assert not marks_functions(user(text, compat))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"lean_verified(equals=abs)\n{DEF}", [2]),
        (f"class A:\n    lean_law\n    {DEF}", [3]),
        (f"def make():\n    @lean_verified\n    {DEF}", [3]),
        (f"def make(k):\n    {DEF}    return lean_verified(equals=abs)(f)", [4]),
        ("def make():\n    for each in (f, g):\n        lean_verified(equals=lambda n: n)(each)", [4]),
        ("class TestA:\n    def test_a(self):\n        lean_verified(equals=abs)(f)", [4]),
        ("if __name__ == '__main__':\n    lean_verified(f)", [3]),
        ("def main():\n    lean_verified(f)\nif __name__ == '__main__':\n    main()", [3]),
        (f"def make():\n    @lean_verified(pending='later')\n    {DEF}", []),
        (f"if EXTRA:\n    lean_verified(g)\n    @lean_verified\n    {DEF}", []),
        ("def extras():\n    lean_verified(f)\nif EXTRA:\n    extras()", []),
    ],
)
def test_places_that_an_import_may_not_reach(user, text, lines):
    assert [site.lines.start for site in read(user(IMPORT + text)).sites] == lines


@pytest.mark.parametrize(
    ("rest", "safe"),
    [
        ("", True),
        ("log = getLogger()\nif __name__ == '__main__':\n    print(f(1))", True),
        ("print(f(1))", False),
        ("arguments = parse()", False),
        ("try:\n    main()\nexcept OSError:\n    pass", False),
        ("setup()\nif __name__ == '__main__':\n    print(f(1))", False),
    ],
)
def test_a_script_is_imported_only_if_that_runs_nothing(user, rest, safe):
    reading = read(user(f"{IMPORT}@lean_verified\n{DEF}{rest}", name="__main__.py"))
    assert (reading.may_be_imported, len(reading.sites)) == (safe, int(not safe))


def test_modules_that_all_import_each_other_are_parsed_a_few_times_each(tmp_path, monkeypatch):
    count, parsed, parse = 200, [], ast.parse
    (tmp_path / "__init__.py").write_text("".join(f"from . import m{number}\n" for number in range(count)))
    (tmp_path / "compat.py").write_text(IMPORT + "v = lean_verified")
    for number in range(count):
        imports = f"from . import *\nfrom . import m{(number + 1) % count}\nfrom .compat import v\n"
        (tmp_path / f"m{number}.py").write_text(f"{imports}@v\n{DEF}")
    forget_files()
    with monkeypatch.context() as patch:
        patch.setattr(ast, "parse", lambda text: parsed.append(text) or parse(text))
        assert all(marks_functions(tmp_path / f"m{number}.py") for number in range(count))
    assert len(parsed) < 3 * count


def test_text_that_only_looks_like_an_import_is_passed_over(tmp_path):
    (tmp_path / "notes.py").write_text('"""Never\nimport .hidden\nimport .\nfrom .. import ..\n"""\n', encoding="utf-8")
    assert not marks_functions(tmp_path / "notes.py")
