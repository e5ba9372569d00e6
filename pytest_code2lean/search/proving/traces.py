"""What a function's loops and recursions go through on small inputs, and what follows from states that they do not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.interpreter import FAILED, LoopId, Machine, Raised, Values
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.search.proving.inputs import choose
from pytest_code2lean.source.hints import argument

#: Each head keeps, under this name, the arguments of its run and how many heads came before it.
_WHERE = "'where"
#: In heads.
_SHORT = 40


def in_contract(name: str) -> str:
    """Where a trace keeps an argument of the function that is being proved, even in a helper's loop."""
    return f"{name}'model"


def unhidden(spec: FunctionSpec) -> dict[str, ir.Var]:
    """The marked function's arguments whose names in a proof no helper's loop has taken for a variable of its own."""
    helpers = [each for each in spec.functions if each.name != spec.root and each.body]
    taken = ir.assigned(*(node for each in helpers for node in ir.walk(each) if isinstance(node, ir.Loop)))
    named = {var.name: argument(spec.model, var) for var in spec.model.parameters}
    return {name: var for name, var in named.items() if name not in taken}


@dataclass(frozen=True)
class Sequel:
    """What follows from a state at a loop's head."""

    #: The next head of any loop that is reached.
    loop: LoopId | None
    head: Values
    breaks_contract: bool


class Traces:
    def __init__(self, spec: FunctionSpec, given: Sequence[Sequence[Any]], *, only_given: bool = False) -> None:
        self.machine = machine = Machine(spec)
        self._call = machine.outcome(ir.Call(spec.root, spec.model.parameters, spec.model.returns))
        self._ensures = [machine.outcome(clause.expr) for clause in spec.ensures]
        self._raises = [(error, machine.value(when.expr)) for error, when in spec.raises]
        self._may_raise = spec.may_raise
        #: For each time that a loop was entered, the variables at each of its heads.
        self.runs: defaultdict[LoopId, list[list[Values]]] = defaultdict(list)
        #: By helper, what `closed_forms.closed_form` found.
        self.closed_forms: dict[str, ir.Expr | None] = {}
        self._unhidden = unhidden(spec)
        self._lengths: dict[int, int] = {}
        plain = not spec.callees and all(machine.is_plain(function.name) for function in spec.functions)
        names = [var.name for var in spec.model.parameters]
        if only_given:
            inputs = [dict(zip(names, args, strict=True)) for args in given]
        else:
            inputs = [] if plain else choose(spec, machine, given)
        # A run that is too long to finish has many heads, and an experiment on any of them shows nothing.
        inputs = [values for values in inputs if self._call(values) is not FAILED] or inputs
        # Nor does a guess have a value where a reference takes too long.
        inputs = list(filter(self._is_judged, inputs)) or inputs
        # A recursive helper would be answered from memory, and have no calls to show.
        machine.forget({function.name for function in spec.functions if not machine.is_plain(function.name)})
        machine.recording = True
        for values in inputs:
            self._record(values)
        machine.recording, machine.observer = False, None

    def _record(self, arguments: Values) -> None:
        context, seen = {in_contract(name): value for name, value in arguments.items()}, 0
        context |= {var.name: arguments[name] for name, var in self._unhidden.items()}
        current: dict[int, list[Values]] = {}

        def observe(loop: LoopId, first: bool, values: Values, entry: Values) -> None:
            nonlocal seen
            if first:
                current[id(entry)] = []
                self.runs[loop].append(current[id(entry)])
            current[id(entry)].append({**context, **entry, **values, _WHERE: (arguments, seen)})
            seen += 1

        self.machine.observer = observe
        self._keeps_contract(arguments)
        self._lengths[id(arguments)] = seen

    def cheap(self, heads: Sequence[Values]) -> list[Values]:
        """Those of the shorter runs, if runs are long."""
        lengths = [self._lengths[id(head[_WHERE][0])] for head in heads]
        most = max(_SHORT, *sorted(lengths)[len(lengths) // 3 :][:1], 0)
        return [head for head, length in zip(heads, lengths, strict=True) if length <= most]

    def resume(self, head: Values, changes: Values) -> Sequel:
        """Run again to a recorded head, change some variables there, and go on."""
        (arguments, wanted), seen = head[_WHERE], 0
        following: list[tuple[LoopId | None, Values]] = [(None, {})]

        def observe(loop: LoopId, first: bool, values: Values, entry: Values) -> None:
            nonlocal seen
            if seen == wanted:
                values.update(changes)
            elif seen == wanted + 1:
                following[0] = loop, {**head, **entry, **values}
            seen += 1

        self.machine.observer = observe
        try:
            broken = not self._keeps_contract(arguments)
        finally:
            self.machine.observer = None
        return Sequel(*following[0], broken)

    def _is_judged(self, arguments: Values) -> bool:
        outcome = self._call(arguments)
        return isinstance(outcome, Raised) or all(
            holds({**arguments, OUTCOME: outcome}) is not FAILED for holds in self._ensures
        )

    def _keeps_contract(self, arguments: Values) -> bool:
        """A run that is too long to finish has not broken it."""
        outcome = self._call(arguments)
        if outcome is FAILED:
            return True
        due = tuple(error for error, when in self._raises if when(arguments) is True)
        if isinstance(outcome, Raised):
            return issubclass(outcome.error, due + self._may_raise)
        return not due and all(holds({**arguments, OUTCOME: outcome}) in (True, FAILED) for holds in self._ensures)
