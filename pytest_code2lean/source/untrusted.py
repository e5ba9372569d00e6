"""Python that comes from a proposer or a stored file: it may hold arithmetic, and no programs.

Defining what passes these checks runs none of it. `what` names the text in a message, as in "the theorem".
"""

from __future__ import annotations

import ast
import builtins
import math
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any

from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.ir.types import DeclaredType, EnumType, Type

_FUNCTIONS = """abs all any bin bool bytes chr dict divmod enumerate hex int len list max min next ord pow range
    reversed round set sorted str sum tuple zip"""
BUILTINS = tuple(_FUNCTIONS.split())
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


def bare_scope() -> dict[str, Any]:
    return {"math": math, "Fraction": Fraction, "__builtins__": {name: getattr(builtins, name) for name in BUILTINS}}


def fields_of(types: Iterable[Type]) -> tuple[str, ...]:
    declared = (part for type_ in types for part in type_.parts if isinstance(part, DeclaredType))
    return tuple(
        name for part in declared for name in (("name", "value") if isinstance(part, EnumType) else part.fields)
    )


def parse(text: str, what: str) -> ast.stmt:
    if len(text) > _MAX_LENGTH:
        raise BadContract(f"{what} is longer than {_MAX_LENGTH} characters")
    try:
        (statement,) = ast.parse(text.strip()).body
        compile(text.strip(), "<untrusted>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise BadContract(f"{what} `{text}` is not one piece of Python: {error}") from None
    return statement


def plain_lambda(text: str, what: str) -> ast.Lambda:
    tree = parse(text, what)
    if not (isinstance(tree, ast.Expr) and isinstance(tree.value, ast.Lambda)):
        raise BadContract(f"{what} `{text}` is not a plain lambda")
    return tree.value


def plain_function(text: str, what: str) -> ast.FunctionDef:
    """Without annotations, which Python would evaluate on the spot."""
    helper = parse(text, what)
    if not isinstance(helper, ast.FunctionDef) or helper.decorator_list or helper.name.startswith("__"):
        raise BadContract(f"{what}'s helper `{text}` is not a plain function")
    helper.returns = None
    for node in ast.walk(helper):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.stmt) and node is not helper and not isinstance(node, _STATEMENTS):
            raise BadContract(f"{what}'s helper `{helper.name}` may not hold `{ast.unparse(node)}`")
    return helper


def check_closed(
    tree: ast.Lambda | ast.FunctionDef, outer: Collection[str], fields: Collection[str], what: str
) -> None:
    """It names only its own variables, `outer` and `BUILTINS`, and reads only `fields` and plain attributes."""
    nodes, whole = list(ast.walk(tree)), f"{what} `{ast.unparse(tree)}`"
    if tree.args.defaults or any(tree.args.kw_defaults):
        raise BadContract(f"{whole} has a default argument")
    known = {*outer, *BUILTINS, *(node.arg for node in nodes if isinstance(node, ast.arg))}
    known |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Name) and (node.id not in known or node.id.startswith("__")):
            raise BadContract(f"{whole} mentions `{node.id}`, which is neither an argument nor a builtin")
        if isinstance(node, ast.Attribute):
            is_field = node.attr in fields and not node.attr.startswith(("__", "f_", "gi_", "cr_", "ag_", "tb_"))
            plain = node.attr in _ATTRIBUTES and not node.attr.startswith(("_", "format"))
            if not (isinstance(node.ctx, ast.Load) and (plain or is_field)):
                raise BadContract(f"{whole} uses `.{node.attr}`, which a proposer may not")
