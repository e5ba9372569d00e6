"""The model has no stack, and writes an integer of any length. CPython has a limit on each."""

import re
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT, STR
from pytest_code2lean.passes.premises.places import operations

#: One of these can make thousands of digits of a small argument.
_GROWS = re.compile(r"\{0\} (\*\*|<<) \{1\}|pow\(\{0\}, \{1\}\)|math\.(factorial|comb|perm|prod)\(.*|int\.from_bytes.*")
#: These can, when they are repeated.
_GROWS_IF_REPEATED = re.compile(r"\{0\} [-+*] \{1\}|math\.lcm\(.*|sum\(.*")
_DECIMAL = re.compile(r"str\(\{0\}\)|format\(\{0\}, .*(?<![boxX])['\"]( % \{1\})?\)")
_PADS = re.compile(r"(bytes|bytearray)\(\{0\}\)|\{0\}\.(ljust|rjust|center|zfill)\(.*")
_SCALES = re.compile(r"\{0\} (\*\*|<<) \{1\}|pow\(\{0\}, \{1\}\)|math\.factorial\(\{0\}\)")
#: The cap does not apply to them.
_BINARY_BASES = (2, 4, 8, 16, 32)


def premises(spec: FunctionSpec, *, may_overflow: bool) -> Iterator[str]:
    if recurses(spec) and not may_overflow:
        yield "the recursion stays within `sys.getrecursionlimit()`"
    if may_pass_digit_cap(spec):
        yield "no integer that is read or written as text has more than `sys.get_int_max_str_digits()` digits"
    if any(_is_sized_by_a_number(node) for _, _, node in operations(spec.code)):
        yield "what it builds fits in memory"


def _is_sized_by_a_number(node: ir.Prim) -> bool:
    """Whether an integer of 64 bits can make it ask for any amount of memory at once."""
    python = node.op.python
    if (node.op.repeats and "*" in python) or _PADS.fullmatch(python):
        return any(arg.type == INT and not isinstance(arg, ir.Const) for arg in node.args)
    return bool(_SCALES.fullmatch(python)) and not isinstance(node.args[-1], ir.Const)


def recurses(spec: FunctionSpec) -> bool:
    return any(function.name in spec.reached(function) for function in spec.code)


def may_pass_digit_cap(spec: FunctionSpec) -> bool:
    """On arguments of ordinary size."""
    used = [(function, node) for function, _, node in operations(spec.code)]
    texts = [(f, node) for f, node in used if node.op.python.startswith("int(") and node.op.params[0] == STR]
    long = [node for function, node in texts if not _is_short(node.args[0], function)]
    if any(getattr(node.args[-1], "value", None) not in _BINARY_BASES for node in long):
        return True
    in_a_message = any(isinstance(node, ir.Raise) and node.writes_digits for node in ir.walk(*spec.code))
    if not (in_a_message or any(_DECIMAL.fullmatch(n.op.python) and n.op.params[0] == INT for _, n in used)):
        return False
    repeats = recurses(spec) or any(isinstance(node, ir.Loop | ir.Fold) for node in ir.walk(*spec.code))
    numbers = [node.op.python for _, node in used if node.type == INT]
    return bool(long) or any(_GROWS.fullmatch(op) or (repeats and _GROWS_IF_REPEATED.fullmatch(op)) for op in numbers)


def _is_short(text: ir.Expr, function: ir.Function, followed: frozenset[str] = frozenset()) -> bool:
    """Whether it is a literal, or one character of a string."""
    match ir.bare(text):
        case ir.Const():
            return True
        case ir.Prim(op, (whole, _)) if op.python == "{0}[{1}]":
            return whole.type == STR
        case ir.Var(name) if name not in followed and all(name != var.name for var in function.parameters):
            nodes = list(ir.walk(function))
            values = [node.value for node in nodes if isinstance(node, ir.Assign) and node.var.name == name]
            sources = [node.source for node in nodes if isinstance(node, ir.Binder) and node.var.name == name]
            return all(map(_gives_characters, sources)) and all(
                _is_short(v, function, followed | {name}) for v in values
            )
    return False


def _gives_characters(source: ir.Expr) -> bool:
    match source:
        case ir.Prim(op, (inner,)) if op.python in ("iter({0})", "reversed({0})"):
            return inner.type == STR or _gives_characters(inner)
    return False
