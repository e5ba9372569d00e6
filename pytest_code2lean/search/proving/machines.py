"""What a machine's state says of the input so far: `state in (NEW, CANCELLED) or PAY in events[:i]`."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import Values
from pytest_code2lean.ir.spec import OUTCOME
from pytest_code2lean.ir.types import BOOL, INT
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import generalising
from pytest_code2lean.search.proving.closed_forms import is_fold
from pytest_code2lean.search.proving.modes import modes
from pytest_code2lean.search.proving.sites import Site

_MOST_STATES, _HEADS_PER_STATE, _MOST_BOUNDS = 24, 150, 4
Heads = Mapping[Any, Sequence[Values]]


def by_state(site: Site) -> Iterator[ir.Expr]:
    """Each claim lists the states that it excepts, so that it covers those which no run reaches."""
    for var in (var for var in modes(site.function) if var in site.state):
        heads = defaultdict(list)
        for head in itertools.chain(*site.runs):
            heads[head[var.name]].append(head)
        if not 1 < len(heads) <= _MOST_STATES:
            continue
        spread = {state: heads[state][:: len(heads[state]) // _HEADS_PER_STATE + 1] for state in sorted(heads)}
        if var.type != INT or max(spread) - min(spread) >= len(spread):
            yield _among(var, list(spread))
        else:
            yield apply(ops.AT_MOST, var, b.number(max(spread)))
        for claim in _claims(site, var, spread):
            excepted = [state for state, seen in spread.items() if not site.holds(claim, seen)]
            if 0 < len(excepted) < len(spread):
                yield b.either(_among(var, excepted), claim)


def _claims(site: Site, var: ir.Var, heads: Heads) -> Iterator[ir.Expr]:
    """The contract's tests and counts on the input so far, and the loop's other variables."""
    wholes = [each for each in site.pieces if each.type in (BOOL, INT) and OUTCOME not in b.names(each)]
    cursors = generalising.cursors(site)[:1]
    cut = (each for whole in wholes if _is_plain(whole) for each in generalising.so_far(site, cursors, whole))
    others = [each for each in site.state if each.type in (BOOL, INT) and each != var and each not in cursors]
    sizes = [apply(ops.LEN, each) for each in site.state if b.is_sequence(each) and each != var]
    for term in dict.fromkeys([*cut, *others, *sizes]):
        if term.type == BOOL:
            yield from (term, b.negation(term))
            continue
        run = site.machine.value(term)
        seen = [[value for value in map(run, group) if isinstance(value, int)] for group in heads.values()]
        for least in sorted({min(values) for values in seen if values})[1:][:_MOST_BOUNDS]:
            yield apply(ops.AT_MOST, b.number(least), term)
        for only in sorted({values[0] for values in seen if len(set(values)) == 1})[:_MOST_BOUNDS]:
            yield apply(ops.AT_MOST, term, b.number(only))


def _is_plain(piece: ir.Expr) -> bool:
    if piece.type == INT:
        return b.applies(piece, ops.COUNT, ops.SUM) or (b.applies(piece, ops.LEN) and isinstance(piece.args[0], ir.Var))
    return not (isinstance(piece, ir.Logic | ir.Var) or b.applies(piece, ops.NOT) or is_fold(piece))


def _among(var: ir.Var, states: Sequence[Any]) -> ir.Expr:
    first = apply(ops.EQUAL, var, ir.Const(states[0], var.type))
    return b.either(first, _among(var, states[1:])) if states[1:] else first
