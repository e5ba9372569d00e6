"""Operations on single floats. Each has one row, and an int among its operands is widened to fit."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template
from pytest_code2lean.ir.operations import Operation, function, method
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.types import (
    BOOL,
    EXACT_FLOAT,
    FLOAT,
    INT,
    STR,
    BoolType,
    ExtendedIntType,
    FloatType,
    IntType,
    Type,
    TypeVariable,
    tuple_of,
)
from pytest_code2lean.library.fitting import widen
from pytest_code2lean.library.floats import EXACT
from pytest_code2lean.library.integers import CEILING, FLOOR, ROUND
from pytest_code2lean.library.table import ROWS, row, unlisted

_Guards = Sequence[tuple[type[BaseException], str]]

_ROWS: dict[Operation, Row] = {}
#: These give a float, or ask about one, even if all operands are ints.
_ON_INTS_TOO: set[Operation] = set()
TO_FLOAT, IS_NAN, IS_FINITE = function("float", 1), function("math.isnan", 1), function("math.isfinite", 1)
_ROUND_TO = function("round", 2)


def _add(
    op: Operation, params: Sequence[Type], result: Type, term: str, guards: _Guards = (), ints: bool = False
) -> None:
    """A table of guards has one for each exception, and these need several. `N.` stands for `Py.Number.`."""
    plain = unlisted(op, params, result, term.replace("N.", "Py.Number."))
    raises = tuple((error, template(text.replace("N.", "Py.Number."))) for error, text in guards)
    _ROWS[op] = replace(plain, raises=raises)
    ROWS.setdefault(op, []).insert(_before_generic(op), _ROWS[op])
    _ON_INTS_TOO.update([op] * ints)


def _before_generic(op: Operation) -> int:
    return sum(not all(isinstance(param, TypeVariable) for param in each.params) for each in ROWS[op])


def _fits(*slots: int) -> _Guards:
    return [(OverflowError, f"N.fits {{{slot}}} = true") for slot in slots]


_ONE, _TWO = [FLOAT], [FLOAT, FLOAT]
_BOTH_FIT: _Guards = [(OverflowError, f"N.fitsBeside {pair} = true") for pair in ("{0} {1}", "{1} {0}")]
_NONZERO = "N.eq {1} (N.int 0) = false"
_DIVIDES: _Guards = [*_BOTH_FIT, (ZeroDivisionError, _NONZERO)]
_QUOTIENT_FITS = "N.isAnInt {0} = false ∨ N.isAnInt {1} = false ∨ N.side (N.div {0} {1}) = 0"
_HAS_AN_INT: _Guards = [(ValueError, "N.isNaN {0} = false"), (OverflowError, "N.side {0} = 0")]

_add(ops.LESS, _TWO, BOOL, "N.lt {0} {1} = true")
_add(ops.AT_MOST, _TWO, BOOL, "N.le {0} {1} = true")
_add(ops.GREATER, _TWO, BOOL, "N.lt {1} {0} = true")
_add(ops.AT_LEAST, _TWO, BOOL, "N.le {1} {0} = true")
_add(ops.EQUAL, _TWO, BOOL, "N.eq {0} {1} = true")
_add(ops.UNEQUAL, _TWO, BOOL, "N.eq {0} {1} = false")
_add(ops.BOOL, _ONE, BOOL, "N.eq {0} (N.int 0) = false")

for _op, _name in ((ops.ADD, "add"), (ops.SUBTRACT, "sub"), (ops.MULTIPLY, "mul")):
    _add(_op, _TWO, FLOAT, f"N.{_name} {{0}} {{1}}", _BOTH_FIT)
_add(ops.DIVIDE, _TWO, EXACT_FLOAT, "N.div {0} {1}", [*_DIVIDES, (OverflowError, _QUOTIENT_FITS)], ints=True)
_add(ops.FLOOR_DIVIDE, _TWO, FLOAT, "N.floorDiv {0} {1}", _DIVIDES)
_add(ops.MODULO, _TWO, FLOAT, "N.mod {0} {1}", _DIVIDES)
_add(ops.DIVMOD, _TWO, tuple_of(FLOAT, FLOAT), "(N.floorDiv {0} {1}, N.mod {0} {1})", _DIVIDES)
_add(ops.MIN, _TWO, FLOAT, "N.lesser {0} {1}")
_add(ops.MAX, _TWO, FLOAT, "N.greater {0} {1}")
_add(ops.NEGATE, _ONE, FLOAT, "N.neg {0}")
_add(ops.PLUS, _ONE, FLOAT, "{0}")
_add(ops.ABS, _ONE, FLOAT, "N.abs {0}")

for _op, _name in ((ops.INT, "trunc"), (FLOOR, "floor"), (CEILING, "ceil"), (ROUND, "round")):
    _add(_op, _ONE, INT, f"N.{_name} {{0}}", _HAS_AN_INT)
_add(function("math.trunc", 1), _ONE, INT, "N.trunc {0}", _HAS_AN_INT, ints=True)
for _op in (_ROUND_TO, function("round", 1, "ndigits")):
    _add(_op, [FLOAT, INT], FLOAT, "N.roundTo {0} {1}", [(NotModelled, "0 ≤ {1}")])

_add(TO_FLOAT, _ONE, EXACT_FLOAT, "N.toFloat {0}", _fits(0), ints=True)
_add(function("math.fabs", 1), _ONE, EXACT_FLOAT, "N.abs (N.toFloat {0})", _fits(0), ints=True)
_NOT_NEGATIVE = (ValueError, "N.lt {0} (N.int 0) = false")
_add(function("math.sqrt", 1), _ONE, EXACT_FLOAT, "N.sqrt {0}", [*_fits(0), _NOT_NEGATIVE], ints=True)
_add(IS_NAN, _ONE, BOOL, "N.isNaN {0} = true", _fits(0), ints=True)
_add(IS_FINITE, _ONE, BOOL, "N.isFinite {0} = true", _fits(0), ints=True)
_add(function("math.isinf", 1), _ONE, BOOL, "N.side {0} ≠ 0", _fits(0), ints=True)
# Whether an int has this method depends on Python's version.
_A_FLOAT = (NotModelled, "N.isAnInt {0} = false")
_add(method("is_integer", 0), _ONE, BOOL, "N.isFinite {0} = true ∧ N.floor {0} = N.ceil {0}", [_A_FLOAT])

for _named in ((), ("rel_tol",), ("abs_tol",), ("rel_tol", "abs_tol"), ("abs_tol", "rel_tol")):
    _slots = range(2 + len(_named))
    _given = {"rel_tol": "(N.decimal 1 (-9))", "abs_tol": "(N.decimal 0 0)"}
    _given |= {name: f"(N.toFloat {{{slot}}})" for slot, name in enumerate(_named, 2)}
    _close = f"N.isClose (N.toFloat {{0}}) (N.toFloat {{1}}) {_given['rel_tol']} {_given['abs_tol']} = true"
    _signs: _Guards = [(ValueError, f"N.lt {{{slot}}} (N.int 0) = false") for slot in _slots[2:]]
    _guards = [*_fits(*_slots), *_signs]
    _add(function("math.isclose", 2, *_named), [FLOAT for _ in _slots], BOOL, _close, _guards, ints=True)

_PARSES = {NotModelled: "∀ code' ∈ {0}, code' < 128", ValueError: "Py.Number.parse {0} ≠ none"}
row(TO_FLOAT, [STR], EXACT_FLOAT, "Option.getD (Py.Number.parse {0}) default", _PARSES)

#: `isinstance(x, int)`.
IS_AN_INT = unlisted(ops.declare("is an int", "isinstance({0}, int)"), _ONE, BOOL, "Py.Number.isAnInt {0} = true")
_SIZE = ops.declare("size as an int", "(abs({0}) if isinstance({0}, int) else 0)")
INT_SIZE = unlisted(_SIZE, _ONE, INT, "Py.Number.intSize {0}")


def is_number(type_: Type) -> bool:
    return isinstance(type_, IntType | BoolType | FloatType | ExtendedIntType)


def as_float(value: ir.Expr) -> ir.Expr:
    """The same number, as a row takes it. A bool becomes an int."""
    return widen(widen(value, INT) if value.type == BOOL else value, FLOAT)


def on_floats(op: Operation, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """None if this is no operation on floats. It has only the guards that its operands leave open."""
    found = _ROWS.get(op)
    if not found or not all(is_number(arg.type) for arg in args):
        return None
    if op not in _ON_INTS_TOO and not any(isinstance(arg.type, FloatType) for arg in args):
        return None
    pairs = list(zip(args, found.params, strict=True))
    if any(param == INT and arg.type != INT for arg, param in pairs):
        return None
    exact = [arg.type == EXACT_FLOAT for arg, param in pairs if param == FLOAT]
    result = EXACT_FLOAT if found.result == FLOAT and (all if op.passes_on else any)(exact) else found.result
    settled = {template(text.replace("N.", "Py.Number.")) for text in _settled(args)}
    guards = tuple((error, condition) for error, condition in found.raises if condition not in settled)
    operands = tuple(arg if param == INT else as_float(arg) for arg, param in pairs)
    return ir.Prim(replace(found, result=result, raises=guards), operands, result)


def _settled(args: Sequence[ir.Expr]) -> list[str]:
    """Conditions that hold, by the types and the literals among the operands."""
    found = []
    for slot, arg in enumerate(args):
        own, other = f"{{{slot}}}", f"{{{abs(1 - slot)}}}"
        if arg.type in (EXACT_FLOAT, BOOL) or (isinstance(arg, ir.Const) and abs(arg.value) <= EXACT):
            found += [f"N.fits {own} = true", f"N.fitsBeside {own} {other} = true"]
        if arg.type in (INT, BOOL):
            found += [f"N.fitsBeside {other} {own} = true"]
        if arg.type == EXACT_FLOAT:
            found += [_QUOTIENT_FITS, f"N.isAnInt {own} = false"]
        if isinstance(arg, ir.Const):
            found += [f"N.eq {own} (N.int 0) = false"] * (arg.value != 0)
            found += [f"N.lt {own} (N.int 0) = false", f"0 ≤ {own}"] * (arg.value >= 0)
    return found


def converts(node: ir.Node) -> bool:
    """Whether an int that is too large for a float would make it raise, or take it outside the model."""
    guards = (condition for _, condition in node.row.raises) if isinstance(node, ir.Prim) else ()
    names = {part.text for guard in guards for part in lean.walk(guard) if isinstance(part, lean.Name)}
    return bool(names & {f"Py.Number.{name}" for name in ("fits", "fitsBeside", "div", "intSize")})
