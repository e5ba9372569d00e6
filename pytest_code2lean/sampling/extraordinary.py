"""Inputs that `requires` admits, and that a premise on the size of numbers leaves out of the theorem."""

from pytest_code2lean.ir.interpreter import Machine
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.sampling.values import Args
from pytest_code2lean.source.ordinary_numbers import EXACT_INTS, WORD_INTS


def is_extraordinary(spec: FunctionSpec | None, args: Args) -> bool:
    if not spec:
        return False
    values, machine = {var.name: arg for var, arg in zip(spec.model.parameters, args, strict=True)}, Machine(spec)
    bounds = (clause.expr for clause in spec.requires if clause.text in (EXACT_INTS, WORD_INTS))
    return any(machine.value(bound)(values) is False for bound in bounds)
