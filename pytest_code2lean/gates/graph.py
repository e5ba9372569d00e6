"""What each gate needs of the others. The order of work, and the gate that a skipped item names, follow from it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked


class Situation(Enum):
    """What may be so of a function, and changes what its gates need."""

    #: Its source, its contract or its record could not be read, so it cannot even be called.
    UNREADABLE = auto()
    #: A proposer wrote its model, which only `difftest` ties to the Python.
    WRITTEN_MODEL = auto()
    #: Its theorem was proposed in this run, and would be pinned.
    NEW_THEOREM = auto()
    #: It has no theorem, which `compile` reports.
    NO_THEOREM = auto()


@dataclass(frozen=True)
class Need:
    gate: Gate
    #: With None, it is always needed.
    when: Situation | None = None
    #: The one failure that blocks. With None, anything but a pass does.
    fatal: Reason | None = None


#: `sanitize`, `compile` and `axioms` report the three stages of one verdict, so they need the same.
_FOR_A_PROOF = (
    Need(Gate.EXTRACT),
    Need(Gate.CONTRACT, fatal=Reason.FALSE),
    Need(Gate.DIFFTEST, when=Situation.WRITTEN_MODEL),
    Need(Gate.CRITIC, when=Situation.NEW_THEOREM),
)

NEEDS: Mapping[Gate, tuple[Need, ...]] = {
    Gate.EXTRACT: (),
    Gate.CONTRACT: (Need(Gate.EXTRACT, when=Situation.UNREADABLE),),
    Gate.SANITIZE: _FOR_A_PROOF,
    Gate.COMPILE: _FOR_A_PROOF,
    Gate.AXIOMS: _FOR_A_PROOF,
    Gate.DIFFTEST: (Need(Gate.EXTRACT),),
    Gate.CRITIC: (Need(Gate.EXTRACT), Need(Gate.COMPILE, when=Situation.NO_THEOREM)),
    Gate.COST: (Need(Gate.EXTRACT),),
}


def blockage(
    gate: Gate, situations: Collection[Situation], result_of: Callable[[Gate], GateResult]
) -> GateResult | None:
    """The skip of a gate that cannot run. It names the gate that failed, however far back that is."""
    for need in NEEDS[gate]:
        if need.when is None or need.when in situations:
            result = result_of(need.gate)
            if result.reason is need.fatal if need.fatal else result.status != "passed":
                return blocked(result.blocked_by or need.gate)
    return None
