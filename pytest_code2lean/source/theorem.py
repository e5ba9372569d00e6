"""A proposed or pinned theorem: Python text that mentions nothing of the user's, so editing code cannot change it."""

from __future__ import annotations

import ast
import builtins
import math
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.source.contract import Contract, with_claims
from pytest_code2lean.source.definitions import from_text
from pytest_code2lean.source.problems import BadContract
from pytest_code2lean.source.signature import Signature

_FUNCTIONS = """abs all any bin bool bytes chr dict divmod enumerate hex int len list max min ord pow range reversed
    set sorted str sum tuple zip"""
_SCOPE = {"math": math, "__builtins__": {name: getattr(builtins, name) for name in _FUNCTIONS.split()}}
_ATTRIBUTES = {name for owner in (math, int, str, bytes, list, set, dict) for name in dir(owner)}
_MAX_LENGTH = 4000


@dataclass(frozen=True)
class Theorem:
    """The decorator's arguments, as the text of lambdas. `raises` pairs a builtin exception's name with one."""

    equals: str | None = None
    ensures: tuple[str, ...] = ()
    raises: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        """What to paste into the decorator."""
        parts = [f"equals={self.equals}"] if self.equals else []
        if self.ensures:
            parts.append(f"ensures={self.ensures[0] if len(self.ensures) == 1 else f'[{_commas(self.ensures)}]'}")
        if self.raises:
            parts.append("raises={" + _commas(tuple(f"{name}: {when}" for name, when in self.raises)) + "}")
        return _commas(tuple(parts))

    def added_to(self, contract: Contract, signature: Signature) -> Contract:
        """Raises `BadContract` if the text is not a closed theorem about a function of this signature."""
        if not (self.equals or self.ensures):
            raise BadContract("the theorem says nothing of the result")
        equals = _closed(self.equals) if self.equals else None
        raises = {getattr(builtins, name, None): _closed(when) for name, when in self.raises}
        return with_claims(contract, signature, equals, [_closed(text) for text in self.ensures], raises)


def _commas(parts: tuple[str, ...]) -> str:
    return ", ".join(parts)


def _closed(text: str) -> Any:
    """The text may come from a stored file or a proposer, and it is going to be run: allow arithmetic, not programs."""
    if len(text) > _MAX_LENGTH:
        raise BadContract(f"the theorem is longer than {_MAX_LENGTH} characters")
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError) as error:
        raise BadContract(f"the theorem `{text}` is not Python: {error}") from None
    if not isinstance(tree, ast.Lambda) or tree.args.defaults or any(tree.args.kw_defaults):
        raise BadContract(f"the theorem `{text}` is not a plain lambda")
    nodes = list(ast.walk(tree))
    known = {"math", *_FUNCTIONS.split(), *(node.arg for node in nodes if isinstance(node, ast.arg))}
    known |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id not in known:
            raise BadContract(f"the theorem `{text}` mentions `{node.id}`, which is neither an argument nor a builtin")
        if isinstance(node, ast.Attribute):
            of_after = isinstance(node.value, ast.Name) and node.value.id in ("after", "after_")
            if node.attr.startswith(("_", "format", "gi_")) or not (node.attr in _ATTRIBUTES or of_after):
                raise BadContract(f"the theorem `{text}` uses `.{node.attr}`, which a proposed theorem may not")
    return from_text(ast.unparse(tree), _SCOPE)
