import ast
import re
from pathlib import Path

import pytest
from random_programs import compare

from pytest_code2lean.library.listing import operations

HERE = Path(__file__).parent
CASES = HERE.parent / "gates" / "cases"


def marked(text):
    def names(body, prefix):
        for node in body:
            if isinstance(node, ast.ClassDef):
                yield from names(node.body, f"{node.name}::")
            elif any("lean_verified" in ast.unparse(each) for each in getattr(node, "decorator_list", ())):
                yield prefix + node.name

    return list(names(ast.parse(text).body, ""))


@pytest.mark.parametrize("path", [*sorted(HERE.glob("exact_*.py")), CASES / "semantics.py"], ids=lambda path: path.stem)
def test_models_agree_with_cpython(project, path):
    project.write(path.name, text := path.read_text(encoding="utf-8"))
    run = project.run("--code2lean", "-k", "difftest")
    assert run.outcomes == {f"{name}::difftest": "passed" for name in marked(text)}, run.output


@pytest.mark.parametrize("path", sorted(HERE.glob("refused*.py")), ids=lambda path: path.stem)
def test_inexact_code_is_refused_by_line(project, path):
    project.write(path.name, text := path.read_text(encoding="utf-8"))
    run = project.run("--code2lean", "-k", "extract", lean=False)
    assert run.failures == {f"{name}::extract": "not_supported" for name in marked(text)}
    lines = enumerate(text.splitlines(), 1)
    expected = {number: found[1] for number, line in lines if (found := re.search(r"  # (?!noqa)(.*)", line))}
    messages = {}
    for number, message in re.findall(rf"^\s*{path.name}:(\d+): (.*)", run.output, re.MULTILINE):
        messages[int(number)] = messages.get(int(number), "") + message
    assert messages.keys() == expected.keys()
    assert [number for number, words in expected.items() if words not in messages[number]] == []


def test_each_hazard_is_refused_or_exact(project):
    project.write("hazards.py", text := (CASES / "hazards.py").read_text(encoding="utf-8"))
    run = project.run("--code2lean", "-k", "extract or difftest")
    for name in marked(text):
        assert run.outcomes[f"{name}::difftest"] == "passed" or run.failures[f"{name}::extract"] == "not_supported"


def test_random_programs_agree_with_cpython(tmp_path, checker):
    totals, disagreements = compare(tmp_path, 12, checker)
    assert (totals["agreed"], disagreements) == (12, [])


def test_doctests_are_fixtures(project):
    project.write(
        "maths.py",
        '''
        from pytest_code2lean import lean_verified

        @lean_verified(requires=lambda n: n >= 0, equals=lambda n: n * n)
        def square(n: int) -> int:
            """
            >>> square(-2)
            4
            >>> square(len("abc")) + 1
            10
            >>> square(n=70_001)
            4900140002
            """
            return n**2

        @lean_verified(equals=lambda n: 1 // n, raises={ZeroDivisionError: lambda n: n == 0})
        def inverse(n: int) -> int:
            """
            >>> inverse(0)
            Traceback (most recent call last):
            ValueError: zero
            """
            return 1 // n
        ''',
    )
    run = project.run("--code2lean", "-k", "contract", lean=False)
    assert "square(70001) returned 4900140001, but the doctest expects 4900140002" in run.output
    assert "inverse(0) raised ZeroDivisionError, but the doctest expects ValueError" in run.output


def test_a_try_around_a_loop_that_never_ends_proves_nothing(project):
    project.write(
        "maths.py",
        """
        from pytest_code2lean import lean_verified

        @lean_verified(equals=lambda n: 0)
        def spins(n: int) -> int:
            try:
                while n * 7 + 3 == 864_197_526:
                    pass
            except BaseException:
                return 0
            return 0
        """,
    )
    assert project.run("--code2lean", "--code2lean-timeout=5").failures == {"spins::compile": "not_proved"}


def test_the_page_on_the_subset_lists_todays_table():
    assert operations() in (HERE.parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
