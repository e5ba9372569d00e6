"""Python's operations, each declared once, with what holds of it at every type. The library has a row for each type.

Here are the operators, and the functions and methods that code outside the library refers to. A family of values
declares its others itself, with `function`, `method` and `attribute`.
"""

from __future__ import annotations

import ast
import functools
import importlib
import pkgutil
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any


class Cost(Enum):
    """What an operation shows to someone who watches branches and indexes. `library.reveals` has the details."""

    FREE = auto()
    ARITHMETIC = auto()
    SCALING = auto()
    BRANCHING = auto()
    COUNTING = auto()
    SIZING = auto()
    DIGEST = auto()
    COMPARING = auto()
    SEARCHING = auto()
    INDEXING = auto()
    SHIFTING = auto()
    APPENDING = auto()
    MEASURING = auto()
    FLATTENING = auto()
    COPYING = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Operation:
    name: str
    #: How it is written, with `{0}` for its first operand. People are shown this, and the interpreter runs it.
    python: str
    is_statement: bool = False
    #: The module that `python` names.
    module: str = ""
    #: With none that fits its operands, it has no cost entry.
    costs: tuple[Cost, ...] = ()
    #: It raises TypeError on an operand that is None, unless one of its rows takes it.
    rejects_none: bool = False
    #: It looks at an iterable only after other work, which may raise or be the end of it.
    iterates_late: bool = False
    #: It may give back an operand itself, so a bool or an enum's member stays one.
    passes_on: bool = False
    #: If it changes its first operand: an expression for that one's new value, to show to people.
    leaves: str = ""
    #: The function or class that is called, or the name of the method or attribute.
    target: Hashable = field(default=None, kw_only=True)
    is_method: bool = field(default=False, kw_only=True)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], Operation], tuple[str]]:
        return named, (self.name,)

    @functools.cache  # noqa: B019
    def compiled(self, arity: int) -> Callable[..., Any]:
        names = [f"_{index}" for index in range(arity)]
        scope: dict[str, Any] = {self.module: importlib.import_module(self.module)} if self.module else {}
        exec(
            f"def run({', '.join(names)}): {'' if self.is_statement else 'return '}{self.python.format(*names)}", scope
        )
        run: Callable[..., Any] = scope["run"]
        return run


_BY_NAME: dict[str, Operation] = {}
#: By what is called, how many arguments it is given by position, and the keywords of the rest.
_BY_CALL: dict[tuple[Hashable, int, tuple[str, ...]], Operation] = {}
#: The dotted name of each function or class that has an operation.
FUNCTIONS: dict[Hashable, str] = {}
#: For a function or method whose operation takes every argument: its parameters, with their defaults or `...`.
DEFAULTS: dict[Hashable, Mapping[str, object]] = {}


def named(name: str) -> Operation:
    return _BY_NAME[name]


def declare(name: str, python: str, *costs: Cost, **traits: Any) -> Operation:
    if name in _BY_NAME:
        raise ValueError(f"the operation `{name}` is declared twice")
    _BY_NAME[name] = Operation(name, python, costs=costs, **traits)
    return _BY_NAME[name]


def _call(written: str, first: int, count: int, keywords: tuple[str, ...]) -> str:
    slots = [f"{{{at}}}" for at in range(first, first + count)]
    slots += [f"{keyword}={{{at}}}" for at, keyword in enumerate(keywords, first + count)]
    return f"{written}({', '.join(slots)})"


def _called(key: tuple[Hashable, int, tuple[str, ...]], name: str, python: str, **traits: Any) -> Operation:
    """Several families may ask for one. Only the first may give traits."""
    if key not in _BY_CALL or any(value for trait, value in traits.items() if trait not in ("module", "is_method")):
        _BY_CALL[key] = declare(
            " ".join([f"{name}/{key[1]}", *key[2]]), python, *traits.pop("costs", ()), target=key[0], **traits
        )
    return _BY_CALL[key]


def function(name: str, count: int, *keywords: str, **traits: Any) -> Operation:
    """`function("sorted", 1, "reverse")` is `sorted(x, reverse=y)`."""
    first = name.partition(".")[0]
    module = "" if hasattr(importlib.import_module("builtins"), first) else first
    target = pkgutil.resolve_name(name.replace(".", ":", 1) if module else f"builtins:{name}")
    FUNCTIONS[target] = name
    return _called((target, count, keywords), name, _call(name, 0, count, keywords), module=module, **traits)


def method(name: str, count: int, *keywords: str, **traits: Any) -> Operation:
    """`count` leaves out the object."""
    return _called(
        (name, count, keywords), f".{name}", _call(f"{{0}}.{name}", 1, count, keywords), is_method=True, **traits
    )


def attribute(name: str) -> Operation:
    return _BY_NAME.get(f".{name}") or declare(f".{name}", f"{{0}}.{name}", target=name)


def is_function(target: object) -> bool:
    return any(target is known or (type(target) is type(known) is type(len) and target == known) for known in FUNCTIONS)


def find_call(target: Hashable, count: int, keywords: tuple[str, ...] = ()) -> Operation:
    """`target` is a function that `is_function` knows, or a method's name. If none was declared, one with no rows."""
    written, first = (f"{{0}}.{target}", 1) if isinstance(target, str) else (FUNCTIONS[target], 0)
    return _BY_CALL.get((target, count, keywords)) or Operation("unknown", _call(written, first, count, keywords))


def find_attribute(name: str) -> Operation:
    return _BY_NAME.get(f".{name}") or Operation("unknown", f"{{0}}.{name}")


UNARY: dict[type[ast.AST], Operation] = {}
BINARY: dict[type[ast.AST], Operation] = {}
IN_PLACE: dict[type[ast.AST], Operation] = {}


def _unary(node: type[ast.AST], name: str, sign: str) -> Operation:
    return UNARY.setdefault(node, declare(name, f"{sign}{{0}}", Cost.ARITHMETIC, rejects_none=True))


def _binary(node: type[ast.AST], name: str, sign: str, *costs: Cost, rejects_none: bool = True) -> Operation:
    return BINARY.setdefault(node, declare(name, f"{{0}} {sign} {{1}}", *costs, rejects_none=rejects_none))


def _arithmetic(node: type[ast.AST], name: str, sign: str, *costs: Cost, leaves: str = "") -> Operation:
    copying = [cost for cost in costs if cost is Cost.COPYING]
    IN_PLACE[node] = declare(
        f"{name} in place", f"{{0}} {sign}= {{1}}", *copying, is_statement=True, rejects_none=True, leaves=leaves
    )
    return _binary(node, name, sign, *costs)


NEGATE, PLUS, INVERT = _unary(ast.USub, "negate", "-"), _unary(ast.UAdd, "plus", "+"), _unary(ast.Invert, "invert", "~")
ADD = _arithmetic(ast.Add, "add", "+", Cost.ARITHMETIC, Cost.COPYING, leaves="{0} + list({1})")
SUBTRACT = _arithmetic(ast.Sub, "subtract", "-", Cost.ARITHMETIC)
MULTIPLY = _arithmetic(ast.Mult, "multiply", "*", Cost.ARITHMETIC, Cost.COPYING)
DIVIDE = _arithmetic(ast.Div, "divide", "/")
FLOOR_DIVIDE = _arithmetic(ast.FloorDiv, "floor divide", "//", Cost.ARITHMETIC)
MODULO = _arithmetic(ast.Mod, "modulo", "%", Cost.ARITHMETIC)
POWER = _arithmetic(ast.Pow, "power", "**", Cost.SCALING)
SHIFT_LEFT = _arithmetic(ast.LShift, "shift left", "<<", Cost.SCALING)
SHIFT_RIGHT = _arithmetic(ast.RShift, "shift right", ">>", Cost.SCALING)
BIT_AND = _arithmetic(ast.BitAnd, "and", "&", Cost.ARITHMETIC)
BIT_OR = _arithmetic(ast.BitOr, "or", "|", Cost.ARITHMETIC)
BIT_XOR = _arithmetic(ast.BitXor, "xor", "^", Cost.ARITHMETIC)
MATRIX_MULTIPLY = _arithmetic(ast.MatMult, "matrix multiply", "@")
ADD_IN_PLACE = IN_PLACE[ast.Add]

EQUAL = _binary(ast.Eq, "equal", "==", Cost.ARITHMETIC, Cost.COMPARING, rejects_none=False)
UNEQUAL = _binary(ast.NotEq, "unequal", "!=", Cost.ARITHMETIC, Cost.COMPARING, rejects_none=False)
LESS = _binary(ast.Lt, "less", "<", Cost.ARITHMETIC)
AT_MOST = _binary(ast.LtE, "at most", "<=", Cost.ARITHMETIC)
GREATER = _binary(ast.Gt, "greater", ">", Cost.ARITHMETIC)
AT_LEAST = _binary(ast.GtE, "at least", ">=", Cost.ARITHMETIC)
IN = _binary(ast.In, "in", "in", Cost.SEARCHING)
SAME = _binary(ast.Is, "same", "is", rejects_none=False)
ORDERINGS = (LESS, AT_MOST, GREATER, AT_LEAST)
COMPARISONS = (*ORDERINGS, EQUAL, UNEQUAL)
NOT = declare("not", "not {0}", Cost.FREE)
IS_NONE = declare("is None", "{0} is None", Cost.FREE)
IS_BOOL = declare("is a bool", "isinstance({0}, bool)", Cost.FREE)
#: Python has no spelling for these two. Each stands for its operand, which may be missing, or outlives the call.
UNWRAP, SHARED = declare("unwrap", "{0}", Cost.FREE), declare("shared", "{0}", Cost.FREE)

ITEM = declare("item", "{0}[{1}]", Cost.INDEXING, rejects_none=True)
SET_ITEM = declare("set item", "{0}[{1}] = {2}", Cost.INDEXING, is_statement=True)
DELETE_ITEM = declare("delete item", "del {0}[{1}]", Cost.SHIFTING, is_statement=True)
WHOLE = declare("whole", "{0}[:]", Cost.COPYING)
PREFIX = declare("prefix", "{0}[:{1}]", Cost.COPYING)
SUFFIX = declare("suffix", "{0}[{1}:]", Cost.COPYING)
SLICE = declare("slice", "{0}[{1}:{2}]", Cost.COPYING)
BACKWARDS = declare("backwards", "{0}[::-1]", Cost.COPYING)
STEPPED_SLICE = declare("stepped slice", "{0}[{1}:{2}:{3}]", Cost.COPYING)
SLICES = (WHOLE, PREFIX, SUFFIX, SLICE, BACKWARDS, STEPPED_SLICE)
SET_WHOLE = declare("set whole", "{0}[:] = {1}", Cost.COPYING, is_statement=True)
SET_SLICE = declare("set slice", "{0}[{1}:{2}] = {3}", Cost.COPYING, is_statement=True)
SET_STEPPED_SLICE = declare("set stepped slice", "{0}[{1}:{2}:{3}] = {4}", is_statement=True, iterates_late=True)
DELETE_SLICE = declare("delete slice", "del {0}[{1}:{2}]", Cost.COPYING, is_statement=True)
DELETE_STEPPED_SLICE = declare("delete stepped slice", "del {0}[{1}:{2}:{3}]", is_statement=True)

_COPYING, _COUNTING = (Cost.COPYING,), (Cost.COUNTING,)
LEN = function("len", 1, costs=(Cost.FREE,), rejects_none=True)
BOOL = function("bool", 1, costs=(Cost.FREE,))
INT = function("int", 1, costs=(Cost.ARITHMETIC,))
STR = function("str", 1, passes_on=True)
ORD = function("ord", 1, costs=_COPYING)
ABS = function("abs", 1, costs=(Cost.BRANCHING,), rejects_none=True)
DIVMOD = function("divmod", 2, costs=(Cost.ARITHMETIC,), rejects_none=True)
POW = function("pow", 2, costs=(Cost.SCALING,))
MIN, MAX = (function(name, 2, costs=(Cost.BRANCHING,), rejects_none=True, passes_on=True) for name in ("min", "max"))
MINIMUM, MAXIMUM = (function(name, 1, rejects_none=True, passes_on=True) for name in ("min", "max"))
SUM = function("sum", 1, costs=_COPYING)
SUM_FROM = function("sum", 2, costs=(Cost.MEASURING,), passes_on=True)
PRODUCT = function("math.prod", 1, rejects_none=True)
SORTED = function("sorted", 1)
LIST, TUPLE = function("list", 1, costs=_COPYING), function("tuple", 1, costs=_COPYING)
BYTES, BYTEARRAY = (function(name, 1, costs=(*_COUNTING, *_COPYING)) for name in ("bytes", "bytearray"))
SET, FROZENSET, DICT = (function(name, 1) for name in ("set", "frozenset", "dict"))
COUNTER = function("collections.Counter", 1)
ITER, REVERSED = function("iter", 1, costs=_COPYING), function("reversed", 1, costs=_COPYING)
RANGE, STEPPED_RANGE = (function("range", count, costs=_COUNTING) for count in (2, 3))
RANGE_LENGTH = declare("length of a range", "len(range({0}, {1}, {2}))", Cost.COUNTING, rejects_none=True)
ENUMERATE = function("enumerate", 2, costs=_COPYING)
ZIP, STRICT_ZIP = function("zip", 2, costs=_COPYING), declare("strict zip", "zip({0}, {1}, strict=True)", Cost.COPYING)
CHAIN = function("itertools.chain", 2, costs=_COPYING, iterates_late=True)
FIRST = declare("first", "next(iter({0}), {1})")
NEXT = function("next", 1)
#: A comprehension with several `for` clauses.
FLATTEN = declare("flatten", "(item for items in {0} for item in items)", Cost.FLATTENING)
#: With `key=`, each item comes paired with its key.
SORTED_BY = declare("sorted by", "[item for _, item in sorted({0}, key=lambda pair: pair[0], reverse={1})]")
MIN_BY = declare("min by", "min({0}, key=lambda pair: pair[0])[1]", rejects_none=True, passes_on=True)
MAX_BY = declare("max by", "max({0}, key=lambda pair: pair[0])[1]", rejects_none=True, passes_on=True)
BY_KEY = {"sorted": SORTED_BY, "min": MIN_BY, "max": MAX_BY}
DEEP_COPY = declare("deep copy", "copy.deepcopy({0})", module="copy")
UNSHARED = declare("unshared", "pytest_code2lean.unshared(*{0})", module="pytest_code2lean")

APPEND = method("append", 1, costs=(Cost.APPENDING,), leaves="{0} + [{1}]")
EXTEND = method("extend", 1, costs=_COPYING, leaves="{0} + list({1})")
INSERT = method("insert", 2, costs=(Cost.SHIFTING,), leaves="{0}[:{1}] + [{2}] + {0}[{1}:]")
POP_LAST, POP = method("pop", 0, costs=_COPYING, leaves="{0}[:-1]"), method("pop", 1, costs=(Cost.SHIFTING,))
COPY, CLEAR = method("copy", 0, costs=_COPYING), method("clear", 0, costs=_COPYING)
COUNT, INDEX = method("count", 1), method("index", 1)
JOIN = method("join", 1)
SET_DEFAULT = method("setdefault", 2)
