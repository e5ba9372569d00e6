"""The model has no stack, and writes an integer of any length. CPython has a limit on each."""

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.rows import Digits
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import STR
from pytest_code2lean.passes.premises.places import operations

FITS_IN_MEMORY = "what it builds fits in memory"


def premises(spec: FunctionSpec, *, may_overflow: bool) -> Iterator[str]:
    if recurses(spec) and not may_overflow:
        yield "the recursion stays within `sys.getrecursionlimit()`"
    if may_pass_digit_cap(spec):
        yield "no integer that is read or written as text has more than `sys.get_int_max_str_digits()` digits"
    if any(_is_sized_by_a_number(node) for _, _, node in operations(spec.code)):
        yield FITS_IN_MEMORY


def _is_sized_by_a_number(node: ir.Prim) -> bool:
    """Whether an integer of 64 bits can make it ask for any amount of memory at once."""
    return any(not isinstance(node.args[at], ir.Const) for at in node.row.sized_by)


def recurses(spec: FunctionSpec) -> bool:
    return any(function.name in spec.reached(function) for function in spec.code)


def may_pass_digit_cap(spec: FunctionSpec) -> bool:
    """On arguments of ordinary size."""
    used = [(function, node) for function, _, node in operations(spec.code)]
    reads = [(f, node) for f, node in used if node.op.target is int and node.row.params[0] == STR]
    long = [node for function, node in reads if not _is_short(node.args[0], function)]
    if any(node.row.digits is Digits.READS for node in long):
        return True
    effects = {node.row.digits for _, node in used if node.op.target is not int}
    in_a_message = any(isinstance(node, ir.Raise) and node.writes_digits for node in ir.walk(*spec.code))
    if not (in_a_message or Digits.WRITES in effects):
        return False
    repeats = recurses(spec) or any(isinstance(node, ir.Loop | ir.Fold) for node in ir.walk(*spec.code))
    return bool(long) or Digits.GROWS in effects or (repeats and Digits.GROWS_IF_REPEATED in effects)


def _is_short(text: ir.Expr, function: ir.Function, followed: frozenset[str] = frozenset()) -> bool:
    """Whether it is a literal, or one character of a string."""
    match ir.bare(text):
        case ir.Const():
            return True
        case ir.Prim(op, (whole, _)) if op is ops.ITEM:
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
        case ir.Prim(op, (inner,)) if op in (ops.ITER, ops.REVERSED):
            return inner.type == STR or _gives_characters(inner)
    return False
