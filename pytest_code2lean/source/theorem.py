"""A proposed or pinned theorem: Python text that mentions nothing of the user's, so editing code cannot change it."""

from __future__ import annotations

import ast
import builtins
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.ir.types import DeclaredType, EnumType
from pytest_code2lean.source.contract import Contract, with_claims
from pytest_code2lean.source.definitions import define_in, from_text
from pytest_code2lean.source.signature import Signature

_FUNCTIONS = """abs all any bin bool bytes chr dict divmod enumerate hex int len list max min next ord pow range
    reversed round set sorted str sum tuple zip"""
BUILTINS = tuple(_FUNCTIONS.split())
_IMPORTED = {"math": math, "Fraction": Fraction}
_STATEMENTS = (
    ast.Return,
    ast.If,
    ast.For,
    ast.While,
    ast.Assign,
    ast.AugAssign,
    ast.Expr,
    ast.Break,
    ast.Continue,
    ast.Pass,
)
_ATTRIBUTES = {name for owner in (math, int, str, bytes, list, set, dict) for name in dir(owner)}
_MAX_LENGTH = 4000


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
        scope = {**_IMPORTED, "__builtins__": {name: getattr(builtins, name) for name in BUILTINS}}
        records = [part for p in signature.parameters for part in p.type.parts] + signature.returns.parts
        fields = tuple(
            name
            for part in records
            if isinstance(part, DeclaredType)
            for name in (("name", "value") if isinstance(part, EnumType) else part.fields)
        )
        helpers = [_helper(text) for text in self.definitions]
        known = {*_IMPORTED, *BUILTINS, *(helper.name for helper in helpers)}
        for helper in helpers:
            _check_closed(helper, known, fields)
        define_in("\n".join(map(ast.unparse, helpers)), scope)

        def closed(text: str) -> Any:
            tree = _parse(text)
            if not (isinstance(tree, ast.Expr) and isinstance(tree.value, ast.Lambda)):
                raise BadContract(f"the theorem `{text}` is not a plain lambda")
            _check_closed(tree.value, known, (*signature.names, *fields))
            return from_text(ast.unparse(tree), scope)

        raises = {getattr(builtins, name, None): closed(when) for name, when in self.raises}
        ensures = [closed(text) for text in self.ensures]
        return with_claims(contract, signature, self.equals and closed(self.equals), ensures, raises)


def _commas(parts: tuple[str, ...]) -> str:
    return ", ".join(parts)


def _parse(text: str) -> ast.stmt:
    if len(text) > _MAX_LENGTH:
        raise BadContract(f"the theorem is longer than {_MAX_LENGTH} characters")
    try:
        (statement,) = ast.parse(text.strip()).body
        compile(text.strip(), "<theorem>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise BadContract(f"the theorem `{text}` is not one piece of Python: {error}") from None
    return statement


def _helper(text: str) -> ast.FunctionDef:
    """Without annotations, which Python would evaluate on the spot."""
    helper = _parse(text)
    if not isinstance(helper, ast.FunctionDef) or helper.decorator_list or helper.name.startswith("__"):
        raise BadContract(f"the theorem's helper `{text}` is not a plain function")
    helper.returns = None
    for node in ast.walk(helper):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.stmt) and node is not helper and not isinstance(node, _STATEMENTS):
            raise BadContract(f"the theorem's helper `{helper.name}` may not hold `{ast.unparse(node)}`")
    return helper


def _check_closed(tree: ast.Lambda | ast.FunctionDef, outer: set[str], fields: tuple[str, ...]) -> None:
    """The text may come from a stored file or a proposer, and it is going to be run: allow arithmetic, not programs."""
    nodes, theorem = list(ast.walk(tree)), f"the theorem `{ast.unparse(tree)}`"
    if tree.args.defaults or any(tree.args.kw_defaults):
        raise BadContract(f"{theorem} has a default argument")
    known = outer | {node.arg for node in nodes if isinstance(node, ast.arg)}
    known |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Name) and (node.id not in known or node.id.startswith("__")):
            raise BadContract(f"{theorem} mentions `{node.id}`, which is neither an argument nor a builtin")
        if isinstance(node, ast.Attribute):
            is_field = node.attr in fields and not node.attr.startswith(("__", "f_", "gi_", "cr_", "ag_", "tb_"))
            plain = node.attr in _ATTRIBUTES and not node.attr.startswith(("_", "format"))
            if not (isinstance(node.ctx, ast.Load) and (plain or is_field)):
                raise BadContract(f"{theorem} uses `.{node.attr}`, which a proposed theorem may not")
