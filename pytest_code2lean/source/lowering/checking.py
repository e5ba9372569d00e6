"""Which checks of icontract and deal a model needs. That depends on the theorem, and on the whole program."""

from __future__ import annotations

from collections.abc import Mapping

from pytest_code2lean import ir
from pytest_code2lean.ir.effects import subclasses_first
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import FloatType
from pytest_code2lean.library.rounding import GUARDS
from pytest_code2lean.passes.tearing import raised_by
from pytest_code2lean.source.checks import Checks
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.source.lowering import checks
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.lexical import Errors


class Checking:
    """It keeps what it has learnt when the program is lowered again. With no contract, every check is needed."""

    def __init__(self, contract: Contract | None = None) -> None:
        self._contract = contract or Contract(may_raise=(Exception,))
        #: Something calls the marked function, and may break its preconditions.
        self._is_reentered = False
        #: The theorem is about every call that meets them.
        self._is_general = self._contract.requires_only_checks
        self._handled: dict[Checks, set[type[BaseException]]] = {}

    def begin(self, frame: Frame, name: str) -> None:
        is_stated = name == MODEL and frame.body.checks is self._contract.checks
        # An inner call that meets the preconditions is one of those that the theorem is about, unless it asks for more.
        on_entry = not is_stated or self._is_reentered
        on_exit = not is_stated or (self._is_reentered and not self._is_general)
        checks.begin(frame, is_marked=name == MODEL, on_entry=on_entry, on_exit=on_exit)

    def handled(self, frame: Frame) -> Errors:
        """The exceptions that need a look on their way out."""
        return subclasses_first(self._handled.get(frame.body.checks, ())) if frame.body.checks else ()

    def settle(self, functions: Mapping[str, ir.Function], frames: Mapping[str, Frame]) -> bool:
        """When no function is being read. False if more checks are needed than the functions have."""
        checked = {name: frame.body.checks for name, frame in frames.items() if frame.body.checks and name in functions}
        if not checked:
            return True
        spec, is_settled = FunctionSpec(tuple(functions.values())), True
        if MODEL in checked and not self._is_reentered and MODEL in spec.reached(*spec.functions):
            self._is_reentered, is_settled = True, False
        if self._is_reentered and self._is_general and _bounds_arguments(spec):
            self._is_general = is_settled = False
        noticed = (*self._contract.may_raise, *(cls for cls, _ in self._contract.raises), *_caught(spec))
        for name, own in checked.items():
            raised = raised_by(spec, functions[name])
            # The theorem rules out any other anyway.
            minded = tuple(cls for cls in raised if own.minds(cls) and issubclass(cls, noticed))
            if new := {cls for cls in raised if issubclass(cls, minded)} - self._handled.setdefault(own, set()):
                self._handled[own] |= new
                is_settled = False
            for inner in (frames[each] for each in {name, *spec.reached(functions[name])} if each in frames):
                what = f"this may write to a stream, which the `deal.has` of `{frames[name].body.name}` forbids"
                lines = (line for line, stream in inner.writes if stream in own.silent)
                frames[name].problems += [Problem(inner.body.definition.file, at, what, "remove it") for at in lines]
        return is_settled


def _bounds_arguments(spec: FunctionSpec) -> bool:
    """Where there are floats, limits on the size of the arguments may join `requires` later."""
    rounds = any(isinstance(node, ir.Prim) and node.op in GUARDS for node in ir.walk(*spec.functions))
    return rounds or any(type_.contains(FloatType) for type_ in spec.types)


def _caught(spec: FunctionSpec) -> list[type[BaseException]]:
    handlers = (node for node in ir.walk(*spec.functions) if isinstance(node, ir.Handler))
    return [cls for each in handlers if each.body[:1] != (ir.Raise(NotModelled),) for cls in each.catches]
