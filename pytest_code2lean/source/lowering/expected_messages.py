"""A test's claim that an exception's message matches a pattern, though the model drops what an exception carries.

The claim is settled where the exception is raised. A `raise` whose fixed text shows that it matches is modelled as
ever. Any other of that class is outside the model, so the theorem has to rule it out.
"""

from __future__ import annotations

import ast
import inspect
import re
import string
from collections.abc import Iterator
from itertools import pairwise

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.lowering.frame import Frame

Classes = tuple[type[BaseException], ...]
#: With none of these, a pattern that is found in a text is found in any text that holds that one.
_LOOKS_AROUND = re.compile(r"[$^]|\\[AZzbB]|\(\?|[*+?}]\+")


class MatchingHandler(ast.ExceptHandler):
    """Its body, which only Python runs, asserts that the message matches."""

    pattern: re.Pattern[str]


def expect(frame: Frame, handler: MatchingHandler, classes: Classes, body: ir.Block) -> None:
    """The body has been lowered. If the pattern is new, it is lowered once more."""
    program = frame.program
    if (classes, handler.pattern) not in program.expected_messages:
        program.expected_messages.add((classes, handler.pattern))
        program.settled = False
        return
    reached = program.reached(*body)
    nodes = (node for node in ir.walk(*body, *reached or ()) if isinstance(node, ir.Raise | ir.Prim))
    unknown = (node for node in nodes if not (isinstance(node, ir.Raise) and node.has_expected_message))
    if reached is None or any(issubclass(error, classes) for error in effects.raised(*unknown)):
        what = "Python itself may raise this exception here, and its messages have no model"
        raise Refusal(what, "test the message apart, and leave only the class here")


def is_as_expected(frame: Frame, error: type[BaseException], node: ast.Raise) -> bool:
    """Whether the message is known to match each pattern that the test has for this class."""
    patterns = [pattern for classes, pattern in frame.program.expected_messages if issubclass(error, classes)]
    if not patterns:
        return True
    if error.__str__ is not BaseException.__str__ or inspect.isfunction(error.__init__) or hasattr(error, "__notes__"):
        return False
    match node.exc:
        case ast.Call(_, [message], []):
            pieces = list(_pieces(_assigned(frame, message, node)))
            return all(_matches(pattern, pieces) for pattern in patterns)
    return False


def _assigned(frame: Frame, message: ast.expr, node: ast.Raise) -> ast.expr:
    """The value of a variable, if the statement before gave it one."""
    owners = (frame.body.node, *frame.body.nodes)
    blocks = (getattr(owner, name, None) for owner in owners for name in ("body", "orelse"))
    for first, second in (pair for block in blocks if isinstance(block, list) for pair in pairwise(block)):
        match first, message:
            case ast.Assign([ast.Name(name)], value), ast.Name(used) if name == used and second.lineno == node.lineno:
                if isinstance(second, ast.Raise) and second.col_offset == node.col_offset:
                    return value
    return message


def _pieces(message: ast.expr) -> Iterator[str | None]:
    """Its fixed parts in order, with None for each that is computed."""
    match message:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield from (piece for part in parts for piece in _pieces(part))
        case ast.BinOp(ast.Constant(str()) | ast.JoinedStr() as left, ast.Add(), right):
            yield from (*_pieces(left), *_pieces(right))
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
            yield from (text.partition("%")[0], None)
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
            for fixed, field, _, _ in string.Formatter().parse(text):
                yield from [fixed] if field is None else [fixed, None]
        case _:
            yield None


def _matches(pattern: re.Pattern[str], pieces: list[str | None]) -> bool:
    runs = [""]
    for piece in pieces:
        runs[-1:] = [runs[-1], ""] if piece is None else [runs[-1] + piece]
    if None not in pieces:
        return bool(pattern.search(runs[0]))
    is_anchored = pattern.pattern.startswith("^")
    if _LOOKS_AROUND.search(pattern.pattern.removeprefix("^")):
        return False
    return any(map(pattern.search, runs[:1] if is_anchored else runs))
