"""The `difftest` item: the model agrees with Python, and each branch that no compared input took is proved dead."""

import contextlib
import itertools
import linecache
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.checker import Chunk
from pytest_code2lean.emit import Translation, translate
from pytest_code2lean.emit.path_conditions import STATEMENT, THEOREM, claims, stated
from pytest_code2lean.gates import wording
from pytest_code2lean.gates.lone_helpers import on_its_own
from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked
from pytest_code2lean.ir import lean
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.passes.branch_numbers import Branch, Numbering
from pytest_code2lean.passes.branch_traps import trapped
from pytest_code2lean.search.attempts import Attempt
from pytest_code2lean.search.dead_branches import candidates
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.proving import misleading
from pytest_code2lean.stages.steps import Step
from pytest_code2lean.store import Entry, Proof
from pytest_code2lean.store.costs import BranchesFile
from pytest_code2lean.store.proofs import remove_file, with_header
from pytest_code2lean.subject import Subject

_CHECKING = "proving that a branch is dead"
_PURPOSE = "-- The branches that no input reached raise NotModelled here, and the statement says that they never do."
_SHOWN = 8
_RUN_UNFROZEN = "Run `pytest --code2lean`, and commit what it writes."
_WAYS_FORWARD = (
    "If a call can get there, add it to `fixtures`.\n"
    "If none can, remove the code, or put `raise AssertionError` in its place: the theorem then rules it out."
)
_SEARCH = Step[Attempt](
    _CHECKING, lambda data: Attempt(**data), succeeded=lambda attempt: attempt.proof is not None, lasting=lambda _: True
)


def check_model(context: JobContext, subject: Subject, entry: Entry) -> GateResult:
    assert subject.spec
    comparison, file = context.comparison(subject), BranchesFile.beside(entry)
    if comparison.result.status != "passed":
        return comparison.result
    # The later tactics are slow to fail on a path through several helpers, so those are tested alone first.
    # So is the first, where objects are changed along the way.
    first = slice(0 if any(each.mutates for each in subject.spec.code if each.name != subject.spec.root) else 1)
    left = [
        branch for branch, claim in _claims(subject, comparison.unreached) if not _holds(context, subject, claim, first)
    ]
    helpers = {branch.function.name: branch.function for branch in left if branch.function.name != subject.spec.root}
    tested = {name for name, helper in helpers.items() if _passes_alone(context, subject, helper, left)}
    untested = [branch.number for branch in left if branch.function.name not in tested]
    if not (left := _from_first_open(context, subject, untested, slice(first.stop, None))):
        _discard(context, file)
        return comparison.result
    if context.contract(subject).reason is Reason.FALSE:
        return blocked(Gate.CONTRACT)
    if (spec := trapped(subject.spec, Numbering(subject.spec), {branch.number for branch in left})) is None:
        return _untested(subject, left)
    return _Search(context, subject, left, spec, translate(spec), file).failure() or comparison.result


def _claims(subject: Subject, unreached: Collection[int]) -> list[tuple[Branch, lean.Term]]:
    """For each branch, that its path conditions contradict each other."""
    assert subject.spec
    if not unreached:
        return []
    numbering = Numbering(subject.spec)
    return [(numbering.branches[number], claim) for number, claim in claims(numbering, unreached).items()]


def _from_first_open(context: JobContext, subject: Subject, unreached: Collection[int], tried: slice) -> list[Branch]:
    """Once one branch has resisted this part of the candidate proofs, a search is due, and takes the rest as well."""
    pending = sorted(_claims(subject, unreached), key=lambda each: each[1] != lean.FALSE)
    return [branch for branch, _ in itertools.dropwhile(lambda each: _holds(context, subject, each[1], tried), pending)]


def _passes_alone(context: JobContext, subject: Subject, helper: ir.Function, left: Sequence[Branch]) -> bool:
    """Called directly, the helper agrees with its model, and takes all that its caller left and any arguments can."""
    alone = on_its_own(subject, helper)
    if alone is None or (comparison := context.comparison(alone)).result.status != "passed":
        return False
    assert subject.spec and alone.spec
    wanted = Numbering(subject.spec).lines_from(each.number for each in left if each.function.name == helper.name)
    numbering = Numbering(alone.spec)
    unreached = [number for number in comparison.unreached if numbering.lines_from([number]) & wanted]
    return not _from_first_open(context, alone, unreached, slice(None))


def _holds(context: JobContext, subject: Subject, claim: lean.Term, tried: slice) -> bool:
    assert subject.spec and subject.translation
    return claim != lean.FALSE and any(
        not context.check(_CHECKING, each.chunks, THEOREM, STATEMENT, heartbeats=each.heartbeats).failure
        for each in list(candidates(subject.spec, stated(subject.translation, claim)))[tried]
    )


def _discard(context: JobContext, file: BranchesFile) -> None:
    """A proof that the search found, and that no branch needs any more. One that was edited stays."""
    if not context.settings.frozen and (stored := file.read()[0]) and stored.replaceable:
        with contextlib.suppress(OSError):
            remove_file(file.path, context.settings.store)


@dataclass(frozen=True)
class _Search:
    """For the branches that are dead only because of what a loop or a recursion keeps true."""

    context: JobContext
    subject: Subject
    branches: Sequence[Branch]
    spec: FunctionSpec
    translation: Translation
    file: BranchesFile

    def failure(self) -> GateResult | None:
        stored, damage = self.file.read()
        if damage:
            message = f"{self.subject.place}: {damage}\nRestore it, or delete it to search again."
            return GateResult("failed", Reason.BAD_STORE, message)
        if stored and self._accepts(stored):
            if problem := misleading(
                self.file.path, stored, with_header(self._generated), self.context.settings.frozen
            ):
                return GateResult("failed", Reason.BAD_STORE, f"{self.subject.place}: {problem}")
            return self._keep(stored)
        if stored and not stored.replaceable:
            stale = f"The proof in {self.file.path} does not hold. It was edited, so no search will replace it."
            return _untested(self.subject, self.branches, f"{stale} Mend it, or delete the file to search again.")
        if self.context.settings.frozen:
            missing = f"No proof that this is dead code holds at {self.file.path}. {_RUN_UNFROZEN}"
            return replace(_untested(self.subject, self.branches, missing), reason=Reason.MISSING_PROOF)
        text = self._search(stored.text if stored else "").proof
        if text is not None and self._accepts(found := Proof.found(text)):
            return self._keep(found)
        return _untested(self.subject, self.branches)

    @property
    def _generated(self) -> str:
        return "\n".join([_PURPOSE, *(chunk.text for chunk in self.translation.chunks)])

    def _accepts(self, proof: Proof) -> bool:
        chunks = (*self.translation.chunks, Chunk(proof.text, trusted=False))
        # Naming the claim keeps its cached terms apart from those of the function's own proof.
        return not self.context.check(_CHECKING, chunks, "correct", "Statement").failure

    def _search(self, earlier: str) -> Attempt:
        context, seconds = self.context, self.context.settings.timeout

        def search() -> Attempt:
            from pytest_code2lean.search.proofs import search_proof

            inputs = [seen.args for seen in context.tools.sampler.observe(self.subject)]
            context.activity = f"searching for a proof that a branch is dead, for up to {seconds:.0f} s"
            return search_proof(self.spec, self.translation, context.tools.checker, inputs, seconds, earlier)

        return context.remember(_SEARCH, context.key(self.subject, self.translation, seconds), search)

    def _keep(self, proof: Proof) -> GateResult | None:
        try:
            if not self.context.settings.frozen:
                self.file.write(self._generated, proof)
        except OSError as error:
            problem = f"the proof that a branch of `{self.subject.name}` is dead could not be stored: {error}"
            return GateResult("failed", Reason.BAD_STORE, f"{self.subject.place}: {problem}")
        self.context.sidecars[self.file] = proof
        return None


def _untested(subject: Subject, branches: Sequence[Branch], *more: str) -> GateResult:
    places = list(dict.fromkeys(map(_place, branches)))
    details = places[:_SHOWN] + [f"and {len(places) - _SHOWN} more"] * (len(places) > _SHOWN)
    headline = f"the model of `{subject.name}` is untested here: no input reached it, and it is not proved dead"
    return wording.failure(subject, Reason.NOT_PROVED, headline, *details, advice="\n".join([*more, _WAYS_FORWARD]))


def _place(branch: Branch) -> str:
    file, line = branch.function.file, branch.line
    part = f"`{branch.text}`, in: " if branch.expr else ""
    return f"{file}:{line}: {part}{linecache.getline(file, line).strip()}"
