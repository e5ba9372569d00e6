"""One function's work, done in the background while its items wait their turn."""

import threading
import traceback
from collections.abc import Sequence
from concurrent.futures import Executor, Future

from pytest_code2lean.checker import LeanUnavailable
from pytest_code2lean.gates.result import Gate, GateResult, Reason, failed
from pytest_code2lean.pipeline import Verification
from pytest_code2lean.plugin.nodes import Target
from pytest_code2lean.stages.costing import with_cost_model
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.loading import Loaded, load


class Job:
    def __init__(self, target: Target, gates: Sequence[Gate], context: JobContext) -> None:
        """Reads the function at once, before any test can patch what it uses."""
        self.target, self.gates = target, gates
        try:
            loaded = load(target.mark, target.name, target.entry, context.settings)
            loaded = with_cost_model(loaded) if Gate.COST in gates else loaded
        except RecursionError:
            place, advice = f"{target.mark.file}:{target.mark.line}", "Flatten it, or shorten its chain of helpers."
            problem = f"{place}: `{target.name}`, with what it calls, is nested too deeply to be read."
            loaded = Loaded(failed(Reason.NOT_SUPPORTED, problem, advice))
        except Exception:
            loaded = Loaded(self._crash())
        self.verification = Verification(context, loaded, target.entry, gates)
        self._futures: dict[Gate, Future[GateResult]] = {}
        self._turn = threading.Lock()
        self._cancelled = False

    def start(self, executor: Executor, gates: Sequence[Gate]) -> list[Future[GateResult]]:
        """Work on those of the gates that are not under way yet, in their natural order."""
        if new := [gate for gate in Gate if gate in gates and gate not in self._futures]:
            self._futures.update({gate: Future() for gate in new})
            executor.submit(self._work, new)
        return [self._futures[gate] for gate in gates]

    def future(self, executor: Executor, gate: Gate) -> Future[GateResult]:
        return self._futures.get(gate) or self.start(executor, [*self.gates, gate])[-1]

    def cancel(self) -> None:
        self._cancelled = True

    def _work(self, gates: Sequence[Gate]) -> None:
        context = self.verification.context
        with self._turn, context.tools.cores, context.tools.sampler.keeping_worker():
            for gate in gates:
                if not self._cancelled:
                    self._futures[gate].set_result(self._run(gate))
            context.forget_samples()

    def _run(self, gate: Gate) -> GateResult:
        try:
            return self.verification.run(gate)
        except LeanUnavailable as error:
            return GateResult("failed", Reason.LEAN_UNAVAILABLE, str(error))
        except BaseException:  # A hook's `pytest.skip` or `sys.exit` too: an item is waiting for an answer.
            return self._crash()

    def _crash(self) -> GateResult:
        heading = f"pytest-code2lean or one of its hooks crashed on `{self.target.name}`."
        return GateResult("failed", Reason.INTERNAL_ERROR, f"{heading}\n\n{traceback.format_exc()}")
