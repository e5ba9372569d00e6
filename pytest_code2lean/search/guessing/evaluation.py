"""Running guessed expressions. They meet inputs that the code would have kept from them, so each is bounded."""

from __future__ import annotations

import ast
import builtins
import functools
import math
import types
import warnings
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, Final

#: The value of an expression that raised, or that would have grown too large.
FAILED: Final = object()

_MAX_BITS = 1 << 14
_MAX_ITEMS = 1 << 12
_MAX_STEPS = 5000

_PLAIN = """abs all any bin bool chr dict divmod enumerate hex int len list max min next ord reversed round set sorted
    str sum tuple zip"""
FUNCTIONS: Final = frozenset([*_PLAIN.split(), "bytes", "pow", "range", "Fraction"])
MATH: Final = frozenset(["ceil", "comb", "factorial", "floor", "gcd", "isqrt", "lcm", "perm", "prod", "trunc"])
_METHODS = """bit_count bit_length capitalize count endswith find get hex index isalnum isalpha isascii isdigit islower
    isspace isupper items join keys lower lstrip partition removeprefix removesuffix replace rfind rsplit rstrip split
    splitlines startswith strip swapcase title upper values denominator numerator isdecimal rpartition"""
#: Methods that change nothing, and take no size as an argument.
METHODS: Final = frozenset(_METHODS.split())
#: Methods that may be given a small, fixed width.
PADDING: Final = frozenset(["center", "ljust", "rjust", "zfill"])


class TooLarge(Exception):
    """The expression may well have a value, but not one that is worth computing."""


def _limit(size: int, most: int) -> None:
    if size > most:
        raise TooLarge


def _bits(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _multiply(a: Any, b: Any) -> Any:
    if isinstance(a, int | Fraction) and isinstance(b, int | Fraction):
        _limit(_bits(a) + _bits(b), _MAX_BITS)
    else:
        _limit(a * len(b) if isinstance(a, int) else len(a) * b, _MAX_ITEMS)
    return a * b


def _power(base: int, exponent: int, modulus: int | None = None) -> Any:
    if not isinstance(exponent, int) or (exponent < 0 and isinstance(base, int)):
        raise ValueError("not an integer")
    _limit(_bits(base) * abs(exponent) if modulus is None else exponent.bit_length() * 64, _MAX_BITS)
    return pow(base, exponent, modulus)


def _shift(value: int, by: int) -> int:
    _limit(by, _MAX_BITS)
    return value << by


def _range(*bounds: int) -> range:
    made = range(*bounds)
    if made[_MAX_ITEMS:]:
        raise TooLarge
    return made


def _bytes(source: Any = b"") -> bytes:
    _limit(source if isinstance(source, int) else 0, _MAX_ITEMS)
    return bytes(source)


def _remainder(a: int, b: int) -> int:
    if not isinstance(a, int | Fraction):
        raise TypeError("formatting can pad to any width")
    return a % b


def _of_small(function: Callable[..., int]) -> Callable[..., int]:
    def bounded(*args: int) -> int:
        _limit(max(args), 1200)
        return function(*args)

    return bounded


def _product(factors: Iterable[int]) -> Any:
    return functools.reduce(_multiply, factors, 1)


_SCOPE = {
    "__builtins__": {name: getattr(builtins, name) for name in _PLAIN.split()},
    "math": types.SimpleNamespace(
        **{name: getattr(math, name) for name in ("ceil", "floor", "gcd", "isqrt", "lcm", "trunc")},
        **{name: _of_small(getattr(math, name)) for name in ("comb", "factorial", "perm")},
        prod=_product,
    ),
    **{"bytes": _bytes, "pow": _power, "range": _range, "Fraction": Fraction},
    **{"<Mult>": _multiply, "<Pow>": _power, "<LShift>": _shift, "<Mod>": _remainder},
}


class _Bound(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = f"<{type(node.op).__name__}>"
        return ast.Call(ast.Name(name, ast.Load()), [node.left, node.right], []) if name in _SCOPE else node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.insert(0, ast.Call(ast.Name("<step>", ast.Load()), [], []))
        return node


@functools.lru_cache(maxsize=2048)
def _compile(text: str, names: tuple[str, ...]) -> types.CodeType:
    with warnings.catch_warnings(action="ignore"):
        tree = _Bound().visit(ast.parse(f"lambda {', '.join(names)}: ({text})", mode="eval"))
        return compile(ast.fix_missing_locations(tree), "<guess>", "eval")


def function_of(text: str, names: tuple[str, ...]) -> Callable[..., Any]:
    """The expression as a function of these names, which raises `TooLarge` rather than run long."""
    steps = 0

    def step() -> bool:
        nonlocal steps
        steps += 1
        _limit(steps, _MAX_STEPS)
        return True

    def counted(*args: Any) -> Any:
        nonlocal steps
        steps = 0
        return function(*args)

    function: Callable[..., Any] = eval(_compile(text, names), {**_SCOPE, "<step>": step})
    return counted if " for " in text else function


def attempt(function: Callable[..., Any], args: Sequence[Any]) -> Any:
    try:
        return function(*args)
    except Exception:
        return FAILED
