"""Lowering and emission, with the input and the expected output side by side in `data/`.

A case is `[case NAME]` and Python, whose last function is read, and then the output of each section: `[lowered]`,
`[model]`, `[statement]` or `[refused]`. `pytest tests/translate/test_data.py --update-data` rewrites the outputs.
"""

import re
from pathlib import Path

import pytest

from pytest_code2lean import ir
from pytest_code2lean.ir.printing import to_python

HEADER = """\
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from typing import NamedTuple
"""
FILES = sorted(Path(__file__).with_name("data").glob("*.test"))


def cases_in(path):
    """By name, each case's text by section, with the Python under the empty name."""
    _, *parts = re.split(r"(?m)^\[case (\w+)\]\n", path.read_text(encoding="utf-8"))
    split = (re.split(r"(?m)^\[(lowered|model|statement|refused)\]\n", text) for text in parts[1::2])
    sections = ({"": python, **dict(zip(rest[::2], rest[1::2], strict=True))} for python, *rest in split)
    return dict(zip(parts[::2], sections, strict=True))


def write(path, cases):
    def text(name, sections):
        return "".join(f"[{title or f'case {name}'}]\n{body.strip()}\n" for title, body in sections.items())

    path.write_text("\n".join(text(*case) for case in cases.items()), encoding="utf-8")


def suite(header, block):
    return [header, *(f"    {line}" for statement in block for line in lines(statement))] if block else []


def shown(expr):
    raised = [error.__name__ for node in ir.walk(expr) if isinstance(node, ir.Prim) for error, _ in node.row.raises]
    return to_python(expr) + "".join(f" !{name}" for name in dict.fromkeys(raised))


def lines(statement):
    """`!IndexError` follows an expression that may raise it, and `<-` stands for a change in place."""
    match statement:
        case ir.Assign(var, value, path):
            return [f"{var.name}: {var.type} {'=' if path is None else '<-'} {shown(value)}"]
        case ir.Evaluate(value):
            return [shown(value)]
        case ir.Return(value):
            return [f"return {shown(value)}"]
        case ir.Raise(error):
            return [f"raise {error.__name__}"]
        case ir.If(test, then, otherwise):
            return [*(suite(f"if {shown(test)}:", then) or [f"if {shown(test)}: pass"]), *suite("else:", otherwise)]
        case ir.Loop(_, ir.Counter(index, start, stop), body, otherwise):
            return suite(f"for {index.name} from {shown(start)} to {shown(stop)}:", body) + suite("else:", otherwise)
        case ir.Loop(_, test, body, otherwise):
            return suite(f"while {shown(test)}:", body) + suite("else:", otherwise)
        case ir.Try(body, handlers, otherwise):
            caught = [suite(f"except {', '.join(c.__name__ for c in each.catches)}:", each.body) for each in handlers]
            return suite("try:", body) + [line for each in caught for line in each] + suite("else:", otherwise)
    return [type(statement).__name__.lower()]


def output(section, extraction):
    if section == "refused":
        return re.sub(r"\S*module_\d+\.py:\d+: ", "", extraction.result.message)
    assert extraction.subject and extraction.subject.translation, extraction.result.message
    spec, translation = extraction.subject.spec, extraction.subject.translation
    if section == "lowered":
        headers = {f.name: ", ".join(f"{var.name}: {var.type}" for var in f.parameters) for f in spec.functions}
        listed = (suite(f"def {f.name}({headers[f.name]}) -> {f.returns}:", f.body) for f in spec.functions)
        return "\n".join(line for function in listed for line in function)
    return translation.statement if section == "statement" else "\n".join(c.text for c in translation.model_chunks)


@pytest.mark.parametrize(
    ("path", "name"), [pytest.param(path, name, id=f"{path.stem}-{name}") for path in FILES for name in cases_in(path)]
)
def test_case(path, name, read, request):
    cases = cases_in(path)
    python, *sections = cases[name]
    source = cases[name][python]
    marked = source if "@lean_verified" in source else "\n@lean_verified\ndef ".join(f"\n{source}".rsplit("\ndef ", 1))
    extraction = read(HEADER + marked)
    found = {section: output(section, extraction).strip() for section in sections}
    if request.config.getoption("--update-data"):
        cases[name] |= found
        write(path, cases)
    assert sections
    assert found == {section: cases[name][section].strip() for section in sections}
