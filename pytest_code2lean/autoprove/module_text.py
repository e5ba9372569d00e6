"""The text of the test module that marks what was proved."""

import ast
import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_code2lean.source.theorem import Theorem

_WIDTH = 88
_DOCSTRING = '''"""Theorems that `code2lean scan --prove` found. `pytest --code2lean` checks them.

A theorem with `equals` or `ensures` was inferred: it says what the code does today, which may not be what was meant.
Read each one, and edit or delete any that you would not have written. `code2lean prune` removes unused proofs.
"""'''
#: Imported if a statement mentions them.
_OPTIONAL = {
    "math": "import math",
    "Fraction": "from fractions import Fraction",
    "import_module": "from importlib import import_module",
}


@dataclass(frozen=True)
class Marking:
    """One statement of the module, with all that it needs."""

    decorator: str
    #: An expression for what is marked.
    marked: str
    imports: tuple[str, ...]
    arguments: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()

    def __str__(self) -> str:
        call = f"{self.decorator}({', '.join(self.arguments)})" if self.arguments else self.decorator
        if len(call) + len(self.marked) + 2 > _WIDTH and self.arguments:
            call = f"{self.decorator}({_one_on_each_line(self.arguments)})"
        definitions = (re.sub(r"\A(def [^:]*:) ", r"\1\n    ", each) for each in self.definitions)
        return "\n\n\n".join([*definitions, f"{call}({self.marked})"])


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else repr(text)


def arguments_of(theorem: Theorem) -> list[str]:
    arguments = [f"equals={theorem.equals}"] if theorem.equals else []
    if len(theorem.ensures) > 1:
        arguments.append(f"ensures=[{_one_on_each_line(theorem.ensures)}]")
    elif theorem.ensures:
        arguments.append(f"ensures={theorem.ensures[0]}")
    if theorem.raises:
        arguments.append("raises={" + ", ".join(f"{name}: {when}" for name, when in theorem.raises) + "}")
    return arguments


def _one_on_each_line(items: Iterable[str]) -> str:
    return "".join(f"\n{item},".replace("\n", "\n    ") for item in items) + "\n"


def render(markings: Sequence[Marking], file: Path, folders: Sequence[Path] = ()) -> str:
    """`folders` are those that the module has to put on the import path."""
    imports = sorted({line for each in markings for line in each.imports}, key=lambda line: ("=" in line, line))
    body = ""
    for before, each in zip((None, *markings), markings, strict=False):
        is_close = before and "\n" not in f"{before}{each}" and before.imports[0] == each.imports[0]
        body += "\n" * (3 if each.definitions else 1 if is_close else 2) + str(each)
    names = {node.id for node in ast.walk(ast.parse("\n".join([*imports, body]))) if isinstance(node, ast.Name)}
    standard = [line for name, line in _OPTIONAL.items() if name in names]
    standard += ["import sys", "from pathlib import Path"] if folders else []
    blocks = [
        [_DOCSTRING],
        sorted(standard, key=lambda line: (line.startswith("from"), line)),
        [f"from pytest_code2lean import {', '.join(sorted({each.decorator for each in markings}))}"],
        [f"sys.path.append(str({_from_here(folder, file)}))" for folder in folders],
        imports,
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines) + body + "\n"


def _from_here(folder: Path, file: Path) -> str:
    parts = Path(os.path.relpath(folder, file.resolve().parent)).parts
    down = "/".join(part for part in parts if part != "..")
    return f"Path(__file__).resolve().parents[{parts.count('..')}]" + (f" / {quoted(down)}" if down else "")
