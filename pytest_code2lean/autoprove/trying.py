"""What a worker does with one candidate: look for a counterexample, and then for a proof."""

import builtins
import contextlib
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_code2lean.autoprove.candidates import Candidate, Kind, Rest
from pytest_code2lean.autoprove.crashes import Counterexample, counterexample, excused, is_real, repeated_by
from pytest_code2lean.autoprove.effects import only_computes
from pytest_code2lean.autoprove.helper_names import with_own_helpers
from pytest_code2lean.autoprove.hosting import Project
from pytest_code2lean.autoprove.importing import import_of, reached
from pytest_code2lean.autoprove.marks import marks_from
from pytest_code2lean.autoprove.module_text import Marking, arguments_of, quoted
from pytest_code2lean.gates.result import COMMON_GATES, Gate, GateResult, Reason
from pytest_code2lean.gates.wording import call_with
from pytest_code2lean.marking import Mark, is_given
from pytest_code2lean.pipeline import Verification
from pytest_code2lean.plugin.nodes import name_of
from pytest_code2lean.report.outcome import Outcome
from pytest_code2lean.sampling.trial import Attempt, Trial
from pytest_code2lean.sampling.values import size
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.loading import load
from pytest_code2lean.stages.saving import Saver
from pytest_code2lean.store import Entry, Proof
from pytest_code2lean.subject import Subject

NEVER_CRASHES = 'allow_weak="never crashes"'
#: The cheap gates that may reject come before the search.
_ORDER = tuple(dict.fromkeys((Gate.EXTRACT, Gate.CONTRACT, Gate.CRITIC, *COMMON_GATES)))
_REST = {
    Reason.NOT_SUPPORTED: Rest.NO_MODEL,
    Reason.BAD_CONTRACT: Rest.NO_MODEL,
    Reason.BAD_FIXTURE: Rest.FEW_INPUTS,
    Reason.TOO_FEW_INPUTS: Rest.FEW_INPUTS,
    Reason.WEAK: Rest.WEAK,
    Reason.MODEL_DIFFERS: Rest.FAILED,
    Reason.INTERNAL_ERROR: Rest.FAILED,
}
_MAX_EXCUSED = 6


@dataclass(frozen=True)
class Unproved:
    why: Rest
    message: str = ""
    #: A longer search may end otherwise.
    is_open: bool = False


@dataclass(frozen=True)
class Tested:
    """No input was found that breaks `marking`, which allows the exceptions that are raised on purpose."""

    marking: Marking
    #: It is the user's own claim. If not, it says that the function never crashes.
    is_claimed: bool
    #: It raised on nearly every input, so a theorem is unlikely to get past the critic.
    hardly_returns: bool


@dataclass(frozen=True)
class Proved:
    """`marking` passed every gate."""

    marking: Marking
    name: str
    theorem: str
    label: str
    #: As `Entry.texts` gives them.
    files: tuple[str | None, ...]
    #: A longer search may prove a theorem that says more.
    is_open: bool = False


def load_module(project: Project, file: Path) -> None:
    project.importer.load(file)


def test(project: Project, candidate: Candidate) -> Tested | Counterexample | Unproved:
    with contextlib.closing(_Trying(project, candidate, project.tools.settings.timeout)) as trying:
        return trying.test()


def prove(project: Project, candidate: Candidate, tested: Tested, name: str, seconds: float) -> Proved | Unproved:
    """`name` is one that no other mark of the module has."""
    with contextlib.closing(_Trying(project, candidate, seconds)) as trying:
        return trying.prove(tested, name)


class _Run:
    """One mark, with a store of its own."""

    def __init__(self, project: Project, mark: Mark, proof: Proof | None) -> None:
        self.mark, self.name = mark, name_of(mark)
        self.entry = Entry(Path(tempfile.mkdtemp(), "proof.lean"))
        self.loaded = load(mark, self.name, self.entry, project.tools.settings)
        if proof and self.loaded.plain and self.loaded.plain.spec:
            Saver(self.entry, self.loaded.stored, False).save(self.loaded.plain, proof, None, GateResult("passed"))
            self.loaded = replace(self.loaded, stored=self.entry.read())
        self.context = JobContext(project.tools, project.hooks, str(self.entry.proof_path))
        self.verification = Verification(self.context, self.loaded, self.entry, COMMON_GATES)

    def failure(self, *gates: Gate) -> Unproved | None:
        for gate in gates:
            # Not the gate itself, which a hook's model would pass: only an exact model shows that there are no effects.
            is_refused = gate is Gate.EXTRACT and self.loaded.result.status != "passed"
            result = self.loaded.result if is_refused else self.verification.run(gate)
            if result.status != "passed":
                cause = self.verification.run(result.blocked_by) if result.blocked_by else result
                why = _REST.get(cause.reason, Rest.NOT_PROVED) if cause.reason else Rest.NOT_PROVED
                message = cause.message.replace(f"{self.mark.file}:{self.mark.line}: ", "")
                return Unproved(why, message, cause.reason is Reason.NOT_PROVED)
        return None

    def tested(self, marking: Marking, is_claimed: bool) -> Tested:
        assert self.loaded.plain
        samples = self.context.samples(self.loaded.plain)
        return Tested(marking, is_claimed, not samples.suffice(sum(not each.seen.error for each in samples.trials)))

    def proved(self, marking: Marking) -> Proved:
        outcome = Outcome.of(self.name, Gate.CRITIC, self.verification.run(Gate.CRITIC), self.verification)
        return Proved(marking, self.name, outcome.theorem or "", outcome.strength or "", self.entry.texts())


class _Trying:
    def __init__(self, project: Project, candidate: Candidate, seconds: float) -> None:
        settings = replace(project.tools.settings, timeout=seconds)
        self._project = replace(project, tools=replace(project.tools, settings=settings))
        self._candidate, self._module = candidate, project.importer.load(candidate.file)
        self._path = _attributes(candidate.name)
        imported, decorator = import_of(self._module), "lean_law" if candidate.kind is Kind.LAW else "lean_verified"
        self._bare = Marking(decorator, ".".join((imported.expression, *self._path)), (imported.statement,))

    def close(self) -> None:
        self._project.tools.sampler.rest()

    @contextlib.contextmanager
    def _run(self, marking: Marking, proof: Proof | None = None) -> Iterator[_Run]:
        with marks_from([marking]) as (mark,):
            yield _Run(self._project, mark, proof)

    def test(self) -> Tested | Counterexample | Unproved:
        found, is_claimed = reached(self._module, self._path), self._candidate.kind <= Kind.CONTRACT
        is_itself = is_claimed or name_in_python(found) == self._candidate.name
        if found is None or isinstance(found, type) or not is_itself:
            return Unproved(Rest.NO_MODEL, "after the import, its name does not lead to it")
        if self._candidate.kind is Kind.LAW and not is_given(found):
            return Unproved(Rest.NO_MODEL, "it is not a plain Hypothesis test")
        with self._run(self._bare) as run:
            refusal, subject = run.failure(Gate.EXTRACT), run.loaded.plain
        if refusal and run.loaded.loose and self._candidate.kind is Kind.CONTRACT:
            return self._test_loosely() or refusal
        # A contract may be inherited.
        is_claimed |= bool(subject and subject.has_claim)
        if refusal and not (is_claimed and subject and _is_harmless(subject)):
            return refusal
        if subject and subject.mark.given and not only_computes(*subject.mark.given.unstated):
            return Unproved(Rest.NO_MODEL, "a filter of its strategies has no model, and may have an effect")
        base = self._bare if is_claimed else _with(self._bare, NEVER_CRASHES)
        allowed: list[type[BaseException]] = []
        while len(allowed) <= _MAX_EXCUSED and (marking := self._allowing(base, allowed)):
            with self._run(marking) as run:
                if isinstance(outcome := self._test(run), Counterexample):
                    return outcome
                if not outcome:
                    return refusal or run.failure(Gate.EXTRACT, Gate.CONTRACT) or run.tested(marking, is_claimed)
            allowed += outcome
        return refusal or Unproved(Rest.NOT_PROVED, "what it raises on purpose cannot be named in a contract")

    def _test_loosely(self) -> Counterexample | None:
        """A contract whose types have no model. An exception may be meant, so only a broken contract counts."""
        with self._run(_with(self._bare, "may_raise=[Exception]")) as run:
            if not ((subject := run.loaded.loose) and _is_harmless(subject)):
                return None
            found = run.context.tools.sampler.generate(subject, run.context.settings.examples).counterexample
            if not (found and found.breach and found.breach.kind == "result"):
                return None
            place = str(self._candidate.file), self._candidate.line
            return repeated_by([call_with(subject, found.arguments)], subject, found.breach, self._module, place)

    def _test(self, run: _Run) -> Counterexample | list[type[BaseException]]:
        """Or else the classes that have to be allowed before it can be told whether there is one."""
        subject, place = run.loaded.plain, (str(self._candidate.file), self._candidate.line)
        if not subject or (result := run.context.contract(subject)).reason is not Reason.FALSE:
            return []
        samples = run.context.samples(subject)
        others = sorted((each for each in samples.attempts if each.breach), key=lambda each: size(each.args))
        if not (attempts := [*filter(None, [samples.counterexample]), *others]):
            # A doctest fails.
            return Counterexample(False, place, tuple(f"# {each.strip()}" for each in result.message.split("\n")[1:-1]))
        excuses = [excused(subject, each) for each in attempts]
        classes = list(dict.fromkeys(filter(None, excuses)))
        # The gate's own is the simplest. Any other will do only if allowing the classes would hide it.
        for at, (attempt, excuse) in enumerate(zip(attempts, excuses, strict=True)):
            if not excuse and (not at or _raises(attempt, classes)) and is_real(subject, attempt):
                return counterexample(subject, attempt, self._module, place)
        return classes

    def _allowing(self, marking: Marking, classes: list[type[BaseException]]) -> Marking | None:
        """None if a class has no name."""
        names, imports = [], list(marking.imports)
        for cls in dict.fromkeys(classes):
            module = sys.modules.get(cls.__module__)
            if reached(module, cls.__qualname__.split(".")) is not cls:
                return None
            if module and module is not builtins:
                imports.append(import_of(module).statement)
                names.append(f"{import_of(module).expression}.{cls.__qualname__}")
            else:
                names.append(cls.__name__)
        allowing = [f"may_raise=[{', '.join(sorted(names))}]"] if names else []
        return replace(marking, imports=tuple(imports), arguments=(*allowing, *marking.arguments))

    def prove(self, tested: Tested, name: str) -> Proved | Unproved:
        named = () if name == self._candidate.name else (f"name={quoted(name)}",)
        if tested.is_claimed:
            return self._check(_with(tested.marking, *named))
        inferred = self._infer(name, named)
        if isinstance(inferred, Proved):
            return inferred
        outcome = self._check(_with(tested.marking, *named))
        return replace(outcome, is_open=inferred.is_open or outcome.is_open)

    def _infer(self, name: str, named: tuple[str, ...]) -> Proved | Unproved:
        """The theorem is then stated in the mark, where a reviewer reads it, and has to pass as any contract does."""
        with self._run(self._bare) as run:
            failure, subject = run.failure(Gate.COMPILE), run.verification.subject
            if not (subject and subject.theorem):
                return Unproved(Rest.NOT_PROVED)
            if failure or not (proof := run.verification.proving(subject).proof):
                return failure or Unproved(Rest.NOT_PROVED)
        theorem, text = with_own_helpers(subject.theorem, proof.text, name)
        allowing = self._allowing(self._bare, list(subject.contract.may_raise))
        assert allowing
        stated = (*arguments_of(theorem), *allowing.arguments, *named)
        return self._check(replace(allowing, arguments=stated, definitions=theorem.definitions), Proof.found(text))

    def _check(self, marking: Marking, proof: Proof | None = None) -> Proved | Unproved:
        with self._run(marking, proof) as run:
            return run.failure(*_ORDER) or run.proved(marking)


def _is_harmless(subject: Subject) -> bool:
    return only_computes(subject.mark.function, *(each.function for each in subject.contract.predicates))


def _raises(attempt: Attempt, classes: list[type[BaseException]]) -> bool:
    return isinstance(attempt, Trial) and issubclass(attempt.seen.error or object, tuple(classes))


def _with(marking: Marking, *arguments: str) -> Marking:
    return replace(marking, arguments=(*marking.arguments, *arguments))


def _attributes(name: str) -> list[str]:
    """From outside its class, `Cart.__fee` is `Cart._Cart__fee`."""
    parts = name.split(".")
    return [
        f"_{outer.lstrip('_')}{part}" if outer and part.startswith("__") and not part.endswith("__") else part
        for outer, part in zip(("", *parts), parts, strict=False)
    ]
