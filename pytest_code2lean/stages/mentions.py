"""What a file's text says of the functions that it could mark, on this machine or on another."""

import ast
import functools
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_OUR_WORDS = (b"pytest_code2lean", b"lean_verified", b"lean_law")
_NO_MARKS = {"staticmethod", "classmethod", "property", "cached_property", "cache", "lru_cache", "overload"}
_BRANCHES = (ast.If, ast.IfExp, ast.BoolOp, ast.Try, ast.TryStar, ast.With, ast.Match, ast.For, ast.While)


@dataclass(frozen=True)
class _Mention:
    #: Dotted: `Cart.total`, or `shop.Cart.total`.
    name: str
    conditional: bool
    decorated: bool = False


def may_mark(file: Path, name: str) -> bool:
    """Whether importing the file could mark a function of this name. Importing the name is not enough."""
    text = _text(file)
    ours = any(word in text for word in _OUR_WORDS)
    return any(ours or mention.decorated for mention in _mentions_of(text, name))


def may_mark_elsewhere(file: Path, name: str) -> bool:
    """Whether a file that did not mark the function here could do so under another condition."""
    return any(mention.conditional for mention in _mentions_of(_text(file), name))


def _text(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""


def _mentions_of(text: bytes, name: str) -> list[_Mention]:
    last = name.rpartition(".")[2]
    if last.isascii() and last.encode() not in text:
        return []
    if (mentions := _mentions(text)) is None:
        return [_Mention(name, conditional=True)]
    return [
        each
        for each in mentions
        if each.name == name or (not each.decorated and (each.name == last or each.name.endswith(f".{name}")))
    ]


@functools.lru_cache(maxsize=256)
def _mentions(text: bytes) -> set[_Mention] | None:
    """None if the text does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
        return set(_walk(tree, "", False, set(_varying(tree, False))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _varying(node: ast.AST, conditional: bool) -> Iterator[str]:
    """Names that a condition binds, as in `verify = lean_verified if FAST else identity`."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        if conditional or any(isinstance(each, _BRANCHES) for each in ast.walk(node)):
            yield node.name
        return
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and conditional:
        yield node.id
    chooses = isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, _BRANCHES)
    for child in ast.iter_child_nodes(node):
        yield from _varying(child, conditional or chooses or isinstance(node, _BRANCHES))


def _walk(node: ast.AST, owner: str, conditional: bool, varying: set[str]) -> Iterator[_Mention]:
    """Decorated functions, and the names that are used, other than by calling them, in what runs on import."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            for decorator in node.decorator_list:
                called = decorator.func if isinstance(decorator, ast.Call) else decorator
                if (word := ast.unparse(called)).rpartition(".")[2] not in _NO_MARKS:
                    varies = conditional or word in varying or isinstance(called, _BRANCHES)
                    yield _Mention(_given_name(decorator) or owner + node.name, varies, decorated=True)
            # A function such as `register()` may make marks, and is perhaps not called here.
            children = [each for each in ast.walk(node) if _is_marking_call(each)]
            conditional = True
        case ast.ClassDef():
            owner += f"{node.name}."
        case ast.Lambda():
            children = []
        case ast.Call(func=ast.Name() | ast.Attribute()):
            children.remove(node.func)
            conditional |= ast.unparse(node.func) in varying
        case ast.Name() | ast.Attribute():
            children = []
            yield _Mention(ast.unparse(node), conditional)
        case ast.keyword("name", ast.Constant(str(name))):
            yield _Mention(name, conditional)
    for child in children:
        yield from _walk(child, owner, conditional or isinstance(node, _BRANCHES), varying)


def _given_name(decorator: ast.expr) -> str | None:
    for keyword in decorator.keywords if isinstance(decorator, ast.Call) else ():
        match keyword:
            case ast.keyword("name", ast.Constant(str(name))):
                return name
    return None


def _is_marking_call(node: ast.AST) -> bool:
    """`lean_verified(...)(function)` or `lean_verified(function)`."""
    if not (isinstance(node, ast.Call) and node.args):
        return False
    called = node.func.func if isinstance(node.func, ast.Call) else node.func
    return getattr(called, "id", getattr(called, "attr", None)) in ("lean_verified", "lean_law")
