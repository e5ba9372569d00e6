"""Code that is ordinary, and large or written for a type checker."""

import sys

import pytest

from pytest_code2lean.sampling.values import encode

FIELDS = "".join(f"    a{at}: int\n" for at in range(30))


def test_wide_records_and_their_names_are_in_the_stored_file(project):
    project.write(
        "rows.py",
        "from dataclasses import dataclass\nfrom enum import Enum\nfrom pytest_code2lean import lean_verified\n"
        f"class Side(Enum):\n    LEFT = 1\n    RIGHT = 2\n@dataclass(frozen=True)\nclass Row:\n{FIELDS}"
        "@lean_verified(equals=lambda r, s, side: s if s.a0 > r.a0 and side is Side.RIGHT else r)\n"
        "def higher(r: Row, s: Row, side: Side) -> Row:\n"
        "    if side == Side.LEFT or r.a0 >= s.a0:\n        return r\n    return s\n",
    )
    assert "verified rows.py::higher (complete)" in project.run("--code2lean", "rows.py").output
    (stored,) = project.root.rglob("higher.lean")
    assert all(words in stored.read_text("utf-8") for words in ("structure Row", "r.a0 ≥ s.a0", "side = Side.LEFT"))


@pytest.mark.parametrize(
    ("table", "item"),
    [
        ("tuple(3 * i + 1 for i in range(3000))", "int"),
        ("[f'word {i}' for i in range(400)]", "str"),
        ("{i: (i, -i) for i in range(700)}", "tuple[int, int]"),
        ("[list(range(k, k + 1100)) for k in range(2)] * 3", "list[int]"),
        ("''.join(map(chr, range(3000)))", "str"),
    ],
)
def test_lean_runs_a_model_with_a_large_table(read, checker, table, item):
    subject = read(f"TABLE = {table}\n@lean_verified\ndef f(i: int) -> {item}:\n    return TABLE[i]\n").subject
    translation = subject.translation
    found = checker.evaluate(translation.running(translation.chunks), translation.model_entry, [5])
    assert (found.failure, found.outputs) == (None, ([encode(eval(table)[5], subject.signature.returns)],))


def test_a_table_past_the_limit_is_refused(read):
    text = "TABLE = [(i,) * 200 for i in range(200)]\n@lean_verified\ndef f(i: int) -> int:\n    return TABLE[i][0]\n"
    assert "a constant has more than 10,000 items" in read(text).result.message


@pytest.mark.parametrize(
    ("statement", "call"),
    [
        ("from late.sub import twice", "twice"),
        ("from late import sub", "sub.twice"),
        ("import late.sub", "late.sub.twice"),
        ("import late.sub as short", "short.twice"),
    ],
)
def test_an_import_inside_a_function_is_followed(read_project, tmp_path, statement, call):
    (tmp_path / "late").mkdir()
    (tmp_path / "late/__init__.py").touch()
    (tmp_path / "late/sub.py").write_text("def twice(n):\n    return n + n\n", encoding="utf-8")
    try:
        found = read_project({"main": f"@lean_verified\ndef f(n: int) -> int:\n    {statement}\n    return {call}(n)"})
    finally:
        for name in ("late", "late.sub"):
            sys.modules.pop(name, None)
    assert "def fn.twice (n : Int) : Int :=\n  n + n" in found.subject.translation.model


def test_an_import_that_fails_is_refused_by_line(read_project):
    main = "@lean_verified\ndef f(n: int) -> int:\n    import quits\n    return n"
    message = read_project({"quits": "raise SystemExit(3)", "main": main}).result.message
    assert "main.py:4: importing `quits` fails: SystemExit(3)" in message


def test_names_imported_for_type_checkers_are_found(read_project):
    checked = "import typing\nif typing.TYPE_CHECKING:\n    from collections.abc import Sequence\n    import shapes\n"
    files = {
        "shapes": f"import dataclasses\n{checked}@dataclasses.dataclass\nclass Path:\n    steps: 'Sequence[int]'\n",
        "main": f"{checked}@lean_verified\ndef f(xs: 'Sequence[shapes.Path]') -> int:\n    return len(xs[0].steps)\n",
    }
    (parameter,) = read_project(files).subject.signature.parameters
    assert (str(parameter.type), str(parameter.type.item.args[0])) == ("Sequence[Path]", "Sequence[int]")


def test_a_name_that_is_nowhere_has_a_way_forward(read):
    message = read("@lean_verified\ndef f(xs: 'Missing') -> int:\n    return 1\n").result.message
    assert "name 'Missing' is not defined; import or define what it names" in message


@pytest.mark.parametrize(
    ("equals", "shown"),
    [("lambda n, step: step + n", "step + n"), ("lambda m, step: step + m", "reference(n, step=step)")],
)
def test_a_reference_with_keywords_is_shown_if_it_uses_the_same_names(read, equals, shown):
    text = f"@lean_verified(equals={equals})\ndef f(n: int, *, step: int = 3) -> int:\n    return n + step\n"
    assert str(read(text).subject.contract) == f"result == {shown}"
