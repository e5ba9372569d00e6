"""The helpers of an inferred theorem get names after its mark, since all theorems share one module."""

import ast
import re
from collections.abc import Mapping

from pytest_code2lean.autoprove.importing import identifier
from pytest_code2lean.source.theorem import Theorem

_DEFINED = re.compile(r"(?<=\Adef )\w+")


def with_own_helpers(theorem: Theorem, proof: str, mark: str) -> tuple[Theorem, str]:
    """For the mark `invoice`, `total_of` becomes `invoice_total_of`. The proof is checked again, as any stored one."""
    names = {old: _name(old, mark) for each in theorem.definitions for old in _DEFINED.findall(each)}
    renamed = Theorem(
        theorem.equals and _renamed(theorem.equals, names),
        tuple(_renamed(each, names) for each in theorem.ensures),
        tuple((error, _renamed(when, names)) for error, when in theorem.raises),
        tuple(_renamed(each, names) for each in theorem.definitions),
    )
    return renamed, re.sub(r"\w+", lambda word: names.get(word[0], word[0]), proof)


def _name(helper: str, mark: str) -> str:
    own = identifier(mark)
    name = helper if helper == f"expected_{own}" else f"{own.lower()}_{helper}"
    # pytest would take it for a test.
    return f"_{name}" if name.startswith("test") else name


def _renamed(text: str, names: Mapping[str, str]) -> str:
    """A field or a string of the same spelling is left alone."""
    lines = text.encode().split(b"\n")
    uses = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name) and node.id in names)
    for node in sorted(uses, key=lambda node: -node.col_offset):
        line = lines[node.lineno - 1]
        lines[node.lineno - 1] = line[: node.col_offset] + names[node.id].encode() + line[node.end_col_offset :]
    return _DEFINED.sub(lambda found: names[found[0]], b"\n".join(lines).decode())
