"""What a `Decimal` operation gives depends on the thread's context, and the model has the default one."""

import decimal
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import DecimalType
from pytest_code2lean.library.decimals.values import CONTEXT

DEFAULT_CONTEXT = "`decimal.getcontext()` is the default one: 28 digits, ROUND_HALF_EVEN and the usual traps"
IN_RANGE = f"no `Decimal` that it is given has an exponent below {CONTEXT.Etiny()}"
SIGNALS_REFUSE = "a call on which `requires` signals, as `x >= 0` does on NaN, does not meet it"


def _settings(context: decimal.Context) -> dict[str, object]:
    """All of it but the flags, which only record what has happened."""
    traps = sorted(signal.__name__ for signal, is_set in context.traps.items() if is_set)
    named = {name: getattr(context, name) for name in ("prec", "rounding", "Emin", "Emax", "capitals", "clamp")}
    # A float operand has no model, so that trap changes nothing.
    return {**named, "traps": [name for name in traps if name != "FloatOperation"]}


def differences(context: decimal.Context) -> list[str]:
    """How it, or the context that a new thread gets, is not the model's."""
    usual, both = _settings(CONTEXT), (*_settings(context).items(), *_settings(decimal.DefaultContext).items())
    return list(dict.fromkeys(f"{name}={value}" for name, value in both if value != usual[name]))


def uses_decimals(spec: FunctionSpec) -> bool:
    return any(type_.contains(DecimalType) for type_ in spec.types)


def refuses_by_signal(spec: FunctionSpec, condition: ir.Expr) -> bool:
    """Whether this part of `requires` can raise a `decimal` exception, and every way in which it raises is modelled."""
    raised = effects.raised(condition, *map(spec.function, spec.reached(condition)))
    return NotModelled not in raised and any(issubclass(error, decimal.DecimalException) for error in raised)


def conditions(spec: FunctionSpec) -> list[ir.Expr]:
    """The parts of `requires`, in the order in which Python evaluates them."""

    def parts(expr: ir.Expr) -> list[ir.Expr]:
        return [*parts(expr.left), *parts(expr.right)] if isinstance(expr, ir.Logic) and expr.conjunction else [expr]

    return [part for clause in spec.requires for part in parts(clause.expr)]


def premises(spec: FunctionSpec) -> Iterator[str]:
    if uses_decimals(spec):
        yield DEFAULT_CONTEXT
    if any(var.type.contains(DecimalType) for var in spec.model.parameters):
        yield IN_RANGE
    if uses_decimals(spec) and any(refuses_by_signal(spec, each) for each in conditions(spec)):
        yield SIGNALS_REFUSE
