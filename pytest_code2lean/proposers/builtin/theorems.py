"""Picking a theorem for a function that has fixtures and no contract."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.proposers.builtin.guessing.bank import Bank
from pytest_code2lean.proposers.builtin.guessing.goal import Goal
from pytest_code2lean.source.definitions import define
from pytest_code2lean.source.theorem import Theorem


def guess_theorems(subject: Subject, observations: Sequence[Any]) -> Iterator[Theorem]:
    """Theorems that agree with every observation, best first."""
    signature = subject.signature
    returned = [seen for seen in observations if seen.error is None]
    if not returned:
        return
    kinds = [*(parameter.type for parameter in signature.parameters), signature.returns]
    bank = Bank(signature.names, [seen.args for seen in returned], kinds, 2500)
    for name in signature.names:
        bank.seed(name, 1)
    nodes = [
        node for statement in ast.iter_child_nodes(define(subject.mark.function).node) for node in ast.walk(statement)
    ]
    for value in [0, 1, *(node.value for node in nodes if isinstance(node, ast.Constant))]:
        bank.seed(repr(value), 1, literal=True)
    goal = Goal.of(signature.returns, enumerate(seen.value for seen in returned))
    found = (text for cost in range(1, 8) if goal.supports(cost) for text in bank.matches(goal, cost, 30_000))
    for text in itertools.islice(found, 2):
        yield Theorem(equals=ast.unparse(ast.parse(f"lambda {', '.join(signature.names)}: {text}")))
