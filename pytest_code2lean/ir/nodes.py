"""The typed intermediate form.

Expressions have no effects other than raising, or not ending in a call. Containers are values: a mutation is an
assignment of the changed container, and `passes.aliasing` refuses code that could tell the difference.
Lines take no part in equality or `repr`, so the `repr` of a function does not depend on its formatting.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args

from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import BOOL, Type, spelt


@dataclass(frozen=True)
class Const:
    """A value that has no parts, such as an int or a str, or the position of an enum's member."""

    value: Any
    type: Type

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Const) and (self.type, spelt(self.value)) == (other.type, spelt(other.value))

    def __hash__(self) -> int:
        return hash((spelt(self.value), self.type))


@dataclass(frozen=True)
class Var:
    """A variable, with the type that it has at this point. Names that we make up hold a `'`."""

    name: str
    type: Type


@dataclass(frozen=True)
class Prim:
    row: Row
    args: tuple[Expr, ...]
    type: Type

    __match_args__ = ("op", "args", "type")

    @property
    def op(self) -> Operation:
        return self.row.op


@dataclass(frozen=True)
class Call:
    """The callee is `total` if it has no loop, no recursion and no way to raise."""

    callee: str
    args: tuple[Expr, ...]
    type: Type
    total: bool = False


@dataclass(frozen=True)
class Cond:
    test: Expr
    then: Expr
    otherwise: Expr
    type: Type


@dataclass(frozen=True)
class Logic:
    """Short-circuit `and` (`conjunction`) or `or`, on bools."""

    conjunction: bool
    left: Expr
    right: Expr
    type: Type = BOOL


@dataclass(frozen=True)
class Display:
    """A list, tuple or record, item by item."""

    items: tuple[Expr, ...]
    type: Type


@dataclass(frozen=True)
class Field:
    """An item of a tuple of fixed length."""

    value: Expr
    index: int
    type: Type


@dataclass(frozen=True)
class Widen:
    """The same Python value, at a wider type."""

    value: Expr
    type: Type


@dataclass(frozen=True)
class Map:
    """`(element for var in source if test)`. The source is modelled as a list, and the result is a list or iterator."""

    var: Var
    source: Expr
    test: Expr | None
    element: Expr
    type: Type


@dataclass(frozen=True)
class Quantify:
    """`all(test for var in source)` if `universal`, else `any(…)`."""

    universal: bool
    var: Var
    source: Expr
    test: Expr
    type: Type = BOOL


@dataclass(frozen=True)
class Fold:
    """`functools.reduce`. `var` is a pair, of the value so far and an item. `step` cannot fail."""

    var: Var
    source: Expr
    initial: Expr
    step: Expr
    type: Type


Binder = Map | Quantify | Fold
Expr = Const | Var | Prim | Call | Cond | Logic | Display | Field | Widen | Map | Quantify | Fold


@dataclass(frozen=True, kw_only=True)
class _Located:
    line: int = field(default=0, compare=False, repr=False)
    #: It stands for an `assert`, which `python -O` leaves out.
    asserts: bool = field(default=False, compare=False, repr=False)
    #: It only passes an exception on, with the state in which that was raised. The source has no such branch.
    relays: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Assign(_Located):
    """`path` is set when Python changes an object in place: for each step down to it, an index into `Type.args`."""

    var: Var
    value: Expr
    path: tuple[int, ...] | None = None
    #: The variable names the same object as before, which was changed under another name and is as long as it was.
    keeps_length: bool = field(default=False, compare=False, repr=False, kw_only=True)
    #: It is half of a swap, after which the container holds the same objects as before.
    swaps: bool = field(default=False, compare=False, repr=False, kw_only=True)
    #: With a `path`: the fields and items, by their paths in the variable, where other objects than before may now be.
    moves: frozenset[tuple[int, ...]] = field(default=frozenset(), compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Evaluate(_Located):
    value: Expr


@dataclass(frozen=True)
class Return(_Located):
    value: Expr


@dataclass(frozen=True)
class Raise(_Located):
    exception: type[BaseException]
    #: Its message, which the model drops, may write an integer in decimal.
    writes_digits: bool = field(default=False, compare=False, repr=False, kw_only=True)
    #: It is a `raise` of the source, and its message matches whatever pattern a test has for it.
    has_expected_message: bool = field(default=False, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Break(_Located):
    pass


@dataclass(frozen=True)
class Continue(_Located):
    pass


@dataclass(frozen=True)
class If(_Located):
    """`after`, here and below, is the variables in scope after the statement, or None if that is never reached."""

    test: Expr
    then: Block
    otherwise: Block
    after: tuple[Var, ...] | None


@dataclass(frozen=True)
class Counter:
    """The index of a `for` loop, from `start` up to `stop`. Neither reads a variable that the loop assigns."""

    index: Var
    start: Expr
    stop: Expr


@dataclass(frozen=True)
class Loop(_Located):
    """A `while` loop has a test. Every `for` loop counts, and its body begins by computing the target from the index.

    Loops are numbered from 1 in each function, in source order. `head` is the variables in scope at each iteration.
    """

    number: int
    control: Counter | Expr
    body: Block
    otherwise: Block
    head: tuple[Var, ...]
    after: tuple[Var, ...] | None


@dataclass(frozen=True)
class Handler:
    catches: tuple[type[BaseException], ...]
    body: Block


@dataclass(frozen=True)
class Try(_Located):
    """`caught` is the variables in scope when a handler starts, and `completed` those when `otherwise` does."""

    body: Block
    handlers: tuple[Handler, ...]
    otherwise: Block
    caught: tuple[Var, ...]
    completed: tuple[Var, ...]
    after: tuple[Var, ...] | None


Statement = Assign | Evaluate | Return | Raise | Break | Continue | If | Loop | Try
Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Function(_Located):
    """A function at one choice of types. No path falls off the end of its body.

    If it changes arguments in place, `mutates` names them, and it returns a tuple: the result, then their final values.
    """

    name: str
    parameters: tuple[Var, ...]
    returns: Type
    body: Block
    mutates: tuple[str, ...] = ()
    total: bool = False
    #: The changed argument that is also its result, on every path. Callers read that in place of the result.
    gives_back: str = field(default="", compare=False, repr=False)
    file: str = field(default="", compare=False, repr=False)
    #: It is not read as a marked function would be: it gives a key or the number of an exception, or has lost its loop.
    is_reread: bool = field(default=False, compare=False, repr=False)


Node = Expr | Statement | Counter | Handler | Function
N = TypeVar("N")


_LISTED = ("var", "index", "after", "head", "caught", "completed", "parameters")
_PLAIN = ("type", "op", "callee", "total", "path", "name", "returns", "mutates", "gives_back", "file", "is_reread")
#: For each class of node, the fields that can hold its children.
_PARTS: dict[type, tuple[str, ...]] = {
    cls: tuple(name for name in cls.__match_args__ if cls is not Const and name not in _LISTED + _PLAIN)
    for cls in get_args(Node)
}


def children(node: Node) -> list[Node]:
    """The expressions and statements directly inside a node, without the variables that it binds or lists."""
    found: list[Node] = []
    for name in _PARTS[type(node)]:
        part = getattr(node, name)
        if type(part) is tuple:
            found += [child for child in part if type(child) in _PARTS]
        elif type(part) in _PARTS:
            found.append(part)
    return found


def types_at(node: Node) -> Iterator[Type]:
    """Its own type, and those of the variables that it binds or lists."""
    for name in (*_LISTED, "type", "returns"):
        part = getattr(node, name, None)
        for each in part if type(part) is tuple else (part,):
            if isinstance(each, Var | Type):
                yield each.type if isinstance(each, Var) else each


def walk(*nodes: Node) -> Iterator[Node]:
    pending = list(reversed(nodes))
    while pending:
        yield (node := pending.pop())
        pending += reversed(children(node))


def rebuild(node: N, change: Callable[[Any], Any]) -> N:
    """A copy of a node, with `change` applied to each of its children."""
    assert isinstance(node, Node)
    if not _PARTS[type(node)]:
        return node

    def part(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(part, value))
        return change(value) if type(value) in _PARTS else value

    return dataclasses.replace(node, **{name: part(getattr(node, name)) for name in _PARTS[type(node)]})


def free(expr: Expr) -> frozenset[Var]:
    if isinstance(expr, Var):
        return frozenset({expr})
    found = frozenset[Var]().union(*map(free, children(expr)))  # type: ignore[arg-type]
    return found - {expr.var} if isinstance(expr, Binder) else found


def substitute(expr: Expr, replacements: dict[Expr, Expr]) -> Expr:
    """Replace whole subexpressions. Bound variables have made-up names, so nothing of the user's is captured."""
    if expr in replacements:
        return replacements[expr]
    return rebuild(expr, lambda child: substitute(child, replacements))


def assigned(*statements: Statement) -> frozenset[str]:
    return frozenset(node.var.name for node in walk(*statements) if isinstance(node, Assign))


def bare(expr: Expr) -> Expr:
    return bare(expr.value) if isinstance(expr, Widen) else expr


def _remembering(compute: Callable[[Any], int]) -> Callable[[Any], int]:
    def remembered(node: Any) -> int:
        if (found := node.__dict__.get("_hash")) is None:
            found = node.__dict__["_hash"] = compute(node)
        return int(found)

    return remembered


# The prover keeps deep expressions in dicts, and a dataclass hashes all of one each time.
for _class in get_args(Expr):
    _class.__hash__ = _remembering(_class.__hash__)
