import ast
import re
from pathlib import Path

import pytest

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
