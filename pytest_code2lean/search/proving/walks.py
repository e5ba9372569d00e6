"""Inputs that take a machine through each of its states and moves, which random ones seldom do."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.interpreter import LoopId, Machine, Values, on_entry
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.search.proving.modes import modes

_MOST_ITEMS, _MOST_STATES, _MOST_AVOIDED = 16, 24, 4
#: An input, as the positions of its items among those that are tried.
_Path = tuple[int, ...]


def walks(spec: FunctionSpec, machine: Machine, drawn: Sequence[Values]) -> Iterator[Values]:
    """The shortest ways to each state, and those that do without an item which the contract names."""
    watched = {function.name: found for function in spec.code if (found := modes(function))}
    if not (watched and drawn):
        return
    nodes = ir.walk(*(clause.expr for clause in spec.clauses))
    named = [node.value for node in nodes if isinstance(node, ir.Const)]
    for name in [name for name, value in drawn[0].items() if type(value) in (list, str)][:2]:
        pieces = [each[name][at : at + 1] for each in drawn for at in range(len(each[name]))]
        by_text = {repr(piece): piece for piece in pieces}
        items = [by_text[text] for text, _ in Counter(map(repr, pieces)).most_common(_MOST_ITEMS)]
        given = functools.partial(_input, drawn[0], name, items)
        end = functools.cache(lambda path, given=given: _last_state(spec, machine, watched, given(path)))
        avoided = [at for at, item in enumerate(items) if item[0] in named][:_MOST_AVOIDED]
        allowed = ([at for at in range(len(items)) if at != left_out] for left_out in (None, *avoided))
        yield from map(given, dict.fromkeys(path for among in allowed for path in _breadth_first(end, among)))


def _input(others: Values, name: str, items: Sequence[Any], path: _Path) -> Values:
    return {**others, name: functools.reduce(lambda whole, at: whole + items[at], path, others[name][:0])}


def _breadth_first(end: Callable[[_Path], Hashable], among: Sequence[int]) -> Iterator[_Path]:
    pending: list[_Path] = [()]
    reached = {end(())}
    for path in pending:
        for longer in ((*path, at) for at in among):
            if (state := end(longer)) != end(path):
                yield longer
            if state not in reached and len(reached) < _MOST_STATES:
                reached.add(state)
                pending.append(longer)


def _last_state(spec: FunctionSpec, machine: Machine, watched: dict[str, list[ir.Var]], arguments: Values) -> Hashable:
    last: dict[LoopId, Hashable] = {}

    def observe(loop: LoopId, first: bool, values: Values, entry: Values) -> None:
        last[loop] = tuple(values.get(var.name) for var in watched.get(loop[0], ()) if on_entry(var.name) in entry)

    machine.observer = observe
    machine.outcome(ir.Call(spec.root, spec.model.parameters, spec.model.returns))(arguments)
    machine.observer = None
    return tuple(last.items())
