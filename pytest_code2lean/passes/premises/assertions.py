"""`python -O` leaves every `assert` out. This finds the theorems that would then no longer hold."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.spec import FunctionSpec

WITHOUT_OPTIMISATION = "Python runs without -O"


def assertion_premises(spec: FunctionSpec) -> tuple[str, ...]:
    """The theorem shows that nothing undeclared gets out, so an `assert` that nothing expects to fail never does."""
    nodes = list(ir.walk(*spec.functions))
    asserts = [node for node in nodes if isinstance(node, ir.Statement) and node.asserts]
    if not asserts:
        return ()
    expected: list[tuple[Sequence[ir.Node], tuple[type[BaseException], ...]]] = [
        ([spec.model], (*(error for error, _ in spec.raises), *spec.may_raise))
    ]
    expected += [(node.body, each.catches) for node in nodes if isinstance(node, ir.Try) for each in node.handlers]
    noticed = any(issubclass(error, classes) for code, classes in expected for error in _failures(spec, code))
    return (WITHOUT_OPTIMISATION,) if noticed or any(map(_has_effect, asserts)) else ()


def _failures(spec: FunctionSpec, code: Sequence[ir.Node]) -> list[type[BaseException]]:
    """What the `assert` statements that this code reaches can raise: their tests and messages can fail too."""
    reached = ir.walk(*code, *map(spec.function, spec.reached(*code)))
    asserts = [node for node in reached if isinstance(node, ir.Statement) and node.asserts]
    return effects.raised(*asserts, *map(spec.function, spec.reached(*asserts)))


def _has_effect(statement: ir.Statement) -> bool:
    changes = (node for node in ir.walk(statement) if isinstance(node, ir.Assign))
    return any(change.path is not None or not change.var.name.endswith("'") for change in changes)
