"""Picking a theorem for a function that has fixtures and no contract."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.types import BOOL, DeclaredType, Type
from pytest_code2lean.sampling import Observation
from pytest_code2lean.search.guessing.evaluation import FAILED, attempt, function_of
from pytest_code2lean.search.guessing.hazards import hazards
from pytest_code2lean.search.guessing.imagined import imagined_arguments
from pytest_code2lean.search.guessing.monotonicity import directions
from pytest_code2lean.search.guessing.phrasing import Helper, helpers_for
from pytest_code2lean.search.guessing.ranking import Ranking
from pytest_code2lean.search.guessing.runs import Row, Runs
from pytest_code2lean.search.guessing.schemas import Schemas
from pytest_code2lean.search.guessing.search import Search
from pytest_code2lean.search.guessing.symbolic_execution import builtin_name, read
from pytest_code2lean.search.guessing.syntax import FALSE, build, free_names, parse, size, substitute, unused_name
from pytest_code2lean.search.guessing.tidying import tidy, truth
from pytest_code2lean.search.guessing.views import views
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.subject import Subject

_MAX_OBSERVATIONS = 300
#: Past this, guesses would spend their time on arithmetic.
_MAX_BITS = 4096
#: An expression as small as `max(a, b) - 1` needs nothing said about it.
_PLAIN_SIZE = 7
_MAX_DIRECTIONS = 2
_MAX_HAZARDS = 8


@dataclass(frozen=True)
class Proposal:
    """A theorem, and claims that follow from it. Those are added once it is proved, as far as they can be proved."""

    theorem: Theorem
    #: Best first. One with an `equals` restates the theorem's own, in terms of its definitions.
    corollaries: Callable[[], Iterable[Theorem]] = tuple


def guess_theorems(subject: Subject, observations: Sequence[Observation]) -> Iterator[Proposal]:
    """Theorems that agree with the observations, best first."""
    seen = [one for one in observations if not (isinstance(one.value, int) and one.value.bit_length() > _MAX_BITS)]
    seen = seen[:_MAX_OBSERVATIONS]
    if any(one.error is None for one in seen):
        yield from _Guesser(subject, seen).proposals()


class _Guesser:
    def __init__(self, subject: Subject, seen: Sequence[Observation]) -> None:
        self._subject, self._seen, signature = subject, seen, subject.signature
        self._runs = Runs(subject, [one for one in seen if one.error is None])
        self._returned = [row for row, one in enumerate(seen) if one.error is None]
        self._reading = read(subject.mark.function, signature)
        self._readings = [self._reading]
        if self._reading.has_table:
            self._readings.append(read(subject.mark.function, signature, unrolls=False))
        self._search = Search(signature, self._reading, [self._runs.row(one)[:-2] for one in seen])

    def proposals(self) -> Iterator[Proposal]:
        runs, returns = self._runs, self._subject.signature.returns
        if (raises := self._raises()) is None:
            return
        self._search.imagined = self._imagined(raises)
        changes = [
            self._equations(parse(f"{runs.after}.{name}"), type_, [each.finals[name] for each in self._readings])
            for name, type_ in runs.changed
        ]
        if all(changes):
            stated = [equation for change in changes for equation in change]
            result, hints = parse(runs.result), [each.result for each in self._readings]
            values = self._values(result, returns, hints)
            for value in values:
                yield self._proposal(value, stated, raises)
            if not values and (parts := self._equations(result, returns, hints)):
                yield self._proposal(None, [*parts, *stated], raises)
        if clauses := Ranking(runs, Schemas(runs, self._reading, []).claims(), None).pinning():
            yield Proposal(self._theorem(None, clauses, raises))

    def _imagined(self, raises: Sequence[tuple[str, str]]) -> list[Row]:
        contract, signature = self._subject.contract, self._subject.signature
        fixed = {name for each in (*contract.requires, *(when for _, when in contract.raises)) for name in each.names}
        if contract.may_raise:
            return []
        rows = imagined_arguments(signature, self._runs.observations, fixed, self._reading.expressions)
        tests = [function_of(when.partition(":")[2], signature.names) for _, when in raises]
        return [row for row in rows if not any(attempt(test, row) for test in tests)]

    def _values(self, place: ast.expr, type_: Type, hints: Sequence[ast.expr]) -> list[ast.expr]:
        wanted = list(zip(self._returned, self._runs.column(place), strict=True))
        if type_.contains(DeclaredType):
            return [value for hint in hints if (value := self._search.confirmed(hint, wanted))][:1]
        return self._search.find(type_, wanted, hints)

    def _equations(self, place: ast.expr, type_: Type, hints: Sequence[ast.expr]) -> list[ast.expr]:
        """Claims that fix the value in this place, or none if some part of it is not found."""
        if values := self._values(place, type_, hints):
            return [build("_0 == _1", place, values[0])]
        found = []
        for view in views(type_, self._runs.names) if type_.contains(DeclaredType) else ():
            part, missing = view.of(place), view.missing(place)
            rows = zip(self._returned, self._runs.column(part), self._runs.column(missing), strict=True)
            wanted = [(row, value) for row, value, is_missing in rows if not is_missing]
            if not (values := (wanted and self._search.find(view.type, wanted, list(map(view.of, hints)))) or []):
                return []
            found.append(tidy(build("_0 or _1 == _2", missing, part, values[0])))
        return found

    def _raises(self) -> tuple[tuple[str, str], ...] | None:
        """When each error that the user has not declared is raised, or None if that is not found for one of them."""
        contract, search = self._subject.contract, self._search
        declared = tuple(error for error, _ in contract.raises) + contract.may_raise
        errors = [one.error for one in self._seen]
        raised = [builtin_name(error) if error and not issubclass(error, declared) else "" for error in errors]
        # A `raise` that no input reached still has to be in the theorem, or the theorem would be false.
        unreached = [name for name in self._reading.errors if name not in map(builtin_name, declared)]
        found = []
        for name in sorted({*filter(None, raised), *unreached}):
            wanted = [(row, error == name) for row, error in enumerate(raised)]
            explicit = self._reading.raised_when(name)
            test = search.confirmed(truth(tidy(explicit)), wanted)
            if name in raised and not test:
                implicit = list(itertools.islice(hazards(self._reading.outcome, name), _MAX_HAZARDS))
                groups = [*([each] for each in implicit), implicit]
                hints = [truth(tidy(ast.BoolOp(ast.Or(), [FALSE, explicit, *group]))) for group in groups]
                if not (test := next(iter(search.find(BOOL, wanted, hints)), None)):
                    return None
            if test:
                found.append((name, self._predicate(test)))
        return tuple(found)

    def _proposal(
        self, value: ast.expr | None, claims: Sequence[ast.expr], raises: tuple[tuple[str, str], ...]
    ) -> Proposal:
        forms = [*filter(None, [value]), *claims]
        helpers = helpers_for(forms, self._reading, self._runs.names)
        theorem = self._theorem(value, claims, raises, helpers)
        loops = any(isinstance(part, ast.comprehension) for form in forms for part in ast.walk(form))
        if sum(map(size, forms)) <= _PLAIN_SIZE and not loops:
            return Proposal(theorem)
        return Proposal(theorem, lambda: self._corollaries(value, forms, helpers))

    def _corollaries(
        self, value: ast.expr | None, forms: Sequence[ast.expr], helpers: Sequence[Helper]
    ) -> Iterator[Theorem]:
        runs, names = self._runs, self._subject.signature.names
        if value and not runs.changed:
            result = function_of(ast.unparse(value), names)
            rows = [(*args, attempt(result, args), None) for args in self._search.imagined]
            runs = Runs(self._subject, runs.observations, [row for row in rows if row[-2] is not FAILED])
        for claim in Ranking(runs, Schemas(runs, self._reading, forms).claims(), value).telling():
            yield Theorem(ensures=(self._predicate(_using(helpers, claim)),))
        # A theorem cannot call the function, so it calls a helper that it proves equal to the function.
        name = unused_name(runs.names, [f"expected_{self._subject.name.rpartition('.')[2].strip('<>_')}"])
        for argument, rises in itertools.islice(directions(runs, value), _MAX_DIRECTIONS) if value else ():
            assert value
            whole = Helper(name, names, _using(helpers, value))
            after = substitute(whole.call, {argument: parse(f"{argument} + 1")})
            claim = build(f"{runs.result} {'<=' if rises else '>='} _0", after)
            yield replace(self._theorem(whole.call, [claim], ()), definitions=(str(whole),))

    def _theorem(
        self,
        value: ast.expr | None,
        claims: Sequence[ast.expr],
        raises: tuple[tuple[str, str], ...],
        helpers: Sequence[Helper] = (),
    ) -> Theorem:
        equals = _lambda(self._subject.signature.names, _using(helpers, value)) if value else None
        ensures = tuple(self._predicate(_using(helpers, claim)) for claim in claims)
        return Theorem(equals, ensures, raises, tuple(map(str, helpers)))

    def _predicate(self, body: ast.expr) -> str:
        return _lambda([name for name in self._runs.names if name in free_names(body)], body)


def _using(helpers: Sequence[Helper], node: ast.expr) -> ast.expr:
    for helper in helpers:
        node = helper.used_in(node)
    return node


def _lambda(names: Sequence[str], body: ast.expr) -> str:
    return f"{' '.join(['lambda', ', '.join(names)]).strip()}: {written(body)}"
