"""A proposed or pinned theorem: Python text that mentions nothing of the user's, so editing code cannot change it."""

from __future__ import annotations

import ast
import builtins
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.source import untrusted
from pytest_code2lean.source.contract import Contract, with_claims
from pytest_code2lean.source.definitions import define_in, from_text
from pytest_code2lean.source.signature import Signature

_WHAT = "the theorem"


@dataclass(frozen=True)
class Theorem:
    """The decorator's arguments, as the text of lambdas. `raises` pairs a builtin exception's name with one."""

    equals: str | None = None
    ensures: tuple[str, ...] = ()
    raises: tuple[tuple[str, str], ...] = ()
    #: `def` statements, which the lambdas may call.
    definitions: tuple[str, ...] = ()

    def __str__(self) -> str:
        """What to paste into the decorator."""
        parts = [f"equals={self.equals}"] if self.equals else []
        if self.ensures:
            parts.append(f"ensures={self.ensures[0] if len(self.ensures) == 1 else f'[{_commas(self.ensures)}]'}")
        if self.raises:
            parts.append("raises={" + _commas(tuple(f"{name}: {when}" for name, when in self.raises)) + "}")
        return "\n".join([_commas(tuple(parts)), *self.definitions])

    def added_to(self, contract: Contract, signature: Signature) -> Contract:
        """Raises `BadContract` if the text is not a closed theorem about a function of this signature."""
        if not (self.equals or self.ensures):
            raise BadContract("the theorem says nothing of the result")
        scope = untrusted.bare_scope()
        fields = untrusted.fields_of([*(parameter.type for parameter in signature.parameters), signature.returns])
        helpers = [untrusted.plain_function(text, _WHAT) for text in self.definitions]
        known = {*scope, *(helper.name for helper in helpers)}
        for helper in helpers:
            untrusted.check_closed(helper, known, fields, _WHAT)
        define_in("\n".join(map(ast.unparse, helpers)), scope)

        def closed(text: str) -> Any:
            tree = untrusted.plain_lambda(text, _WHAT)
            untrusted.check_closed(tree, known, (*signature.names, *fields), _WHAT)
            return from_text(ast.unparse(tree), scope)

        raises = {getattr(builtins, name, None): closed(when) for name, when in self.raises}
        ensures = [closed(text) for text in self.ensures]
        return with_claims(contract, signature, self.equals and closed(self.equals), ensures, raises)


def _commas(parts: tuple[str, ...]) -> str:
    return ", ".join(parts)
