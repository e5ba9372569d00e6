"""Picking a theorem for a function that has fixtures and no contract."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.types import BOOL
from pytest_code2lean.sampling import Observation
from pytest_code2lean.search.guessing.postconditions import first_match, pinning_clauses
from pytest_code2lean.search.guessing.search import Search
from pytest_code2lean.search.guessing.symbolic_execution import Reading, builtin_name, read
from pytest_code2lean.search.guessing.syntax import build, free_names, parse
from pytest_code2lean.search.guessing.tidying import tidy, truth
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.subject import Subject

_MAX_OBSERVATIONS = 300
#: Past this, guesses would spend their time on arithmetic.
_MAX_BITS = 4096


def guess_theorems(subject: Subject, observations: Sequence[Observation]) -> Iterator[Theorem]:
    """Theorems that agree with the observations, best first."""
    signature, contract = subject.signature, subject.contract
    seen = [one for one in observations if not (isinstance(one.value, int) and one.value.bit_length() > _MAX_BITS)]
    seen = seen[:_MAX_OBSERVATIONS]
    returned = [(row, one) for row, one in enumerate(seen) if one.error is None]
    if not returned:
        return
    reading = read(subject.mark.function, signature.names)
    search = Search(signature, reading, [one.args for one in seen])
    raises = _raises(subject, reading, search, seen)
    changes = _changes(subject, search, returned)
    if raises is None or changes is None:
        return
    names = (*signature.names, contract.result_name)
    for value in search.find(signature.returns, [(row, one.value) for row, one in returned], reading.result):
        if claim := first_match(value, names, contract.result_name):
            yield Theorem(None, (_predicate(names, claim), *changes), raises)
        yield Theorem(_lambda(signature.names, value), changes, raises)
    rows = [(*one.args, one.value) for _, one in returned]
    if clauses := pinning_clauses(signature, reading, contract.result_name, rows):
        yield Theorem(None, (*(_predicate(names, clause) for clause in clauses), *changes), raises)


def _raises(
    subject: Subject, reading: Reading, search: Search, seen: Sequence[Observation]
) -> tuple[tuple[str, str], ...] | None:
    """When each error that the user has not declared is raised, or None if that is not found for one of them."""
    declared = tuple(error for error, _ in subject.contract.raises) + subject.contract.may_raise
    raised = [builtin_name(one.error) if one.error and not issubclass(one.error, declared) else "" for one in seen]
    # A `raise` that no input reached still has to be in the theorem, or the theorem would be false.
    unreached = [name for name in reading.errors if name not in map(builtin_name, declared)]
    found = []
    for name in sorted({*filter(None, raised), *unreached}):
        wanted = [(row, error == name) for row, error in enumerate(raised)]
        test = search.confirmed(truth(tidy(reading.raised_when(name))), wanted)
        if name in raised and not test and not (test := next(iter(search.find(BOOL, wanted)), None)):
            return None
        if test:
            found.append((name, _predicate(subject.signature.names, test)))
    return tuple(found)


def _changes(subject: Subject, search: Search, returned: Sequence[tuple[int, Observation]]) -> tuple[str, ...] | None:
    """What becomes of each argument that is mutated, or None if that is not found for one of them."""
    after, found = subject.contract.after_name, []
    for index, parameter in enumerate(subject.signature.parameters):
        if any(one.after and one.after[index] != one.args[index] for _, one in returned):
            values = search.find(parameter.type, [(row, (one.after or one.args)[index]) for row, one in returned])
            if not values:
                return None
            claim = build("_0 == _1", parse(f"{after}.{parameter.name}"), values[0])
            found.append(_predicate((*subject.signature.names, after), claim))
    return tuple(found)


def _predicate(names: Sequence[str], body: ast.expr) -> str:
    return _lambda([name for name in names if name in free_names(body)], body)


def _lambda(names: Sequence[str], body: ast.expr) -> str:
    return f"{' '.join(['lambda', ', '.join(names)]).strip()}: {written(body)}"
