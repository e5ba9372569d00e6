"""The model treats containers as values. This refuses code in which two names for one object could tell.

Arguments of the marked function are taken to share no mutable part with each other or within themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import MODEL
from pytest_code2lean.ir.types import NONE, BytesType, IteratorType, Type
from pytest_code2lean.passes.dataflow import Forward, Simple, can_fail
from pytest_code2lean.passes.sharing import (
    CONSTANT,
    STALE,
    TWICE,
    Path,
    Place,
    Reader,
    Shares,
    State,
    caller,
    final,
    former,
    own,
    parts_of,
    positions,
    stale,
)

_COPY = "work on a copy, made with `list(…)` or `copy.copy`, or keep a key or an index in place of the second name"


def check_aliasing(
    functions: Sequence[ir.Function], may_change: Callable[[Type], bool] | None = None, *, constructs: bool = False
) -> list[Problem]:
    """With `may_change`, the marked function keeps an invariant, so the next call must find no sharing either."""
    by_name = {function.name: function for function in functions}
    results, changes = dict.fromkeys(by_name, Shares()), dict.fromkeys(by_name, frozenset[Place]())
    if not any(isinstance(node, ir.Assign) and node.path is not None for node in ir.walk(*functions)):
        return []
    while True:
        flows = {name: _Flow(function, by_name, results, changes) for name, function in by_name.items()}
        before, results = (results, changes), {name: flow.result for name, flow in flows.items()}
        changes = {name: frozenset(flow.changes) for name, flow in flows.items()}
        if (results, changes) == before:
            problems = [problem for flow in flows.values() for problem in flow.problems]
            if problems or not may_change:
                return problems
            return list(_left_shared(by_name[MODEL], flows[MODEL], may_change, constructs))


def _left_shared(
    model: ir.Function, flow: _Flow, may_change: Callable[[Type], bool], constructs: bool
) -> Iterator[Problem]:
    """In the instance that a method changes, or that a constructor makes."""
    if not constructs:
        instance, doubled = model.parameters[0].type, flow.doubled
    else:
        made = (0,) if model.mutates else ()
        instance = model.returns.args[0] if made else model.returns
        doubled = {
            at[len(made) :]: model.line for at, place in flow.result if place == TWICE and at[: len(made)] == made
        }
    for path, part in parts_of(instance):
        is_outermost = not any(path[:depth] in doubled for depth in range(len(path)))
        if path in doubled and is_outermost and may_change(part):
            what = f"this may leave one {part} in two places of the instance, where a change would show twice"
            yield Problem(model.file, doubled[path], what, _COPY)


class _Flow(Forward[State]):
    """One pass over a function, given what each one's result may share with its arguments, and what it changes."""

    def __init__(
        self,
        function: ir.Function,
        by_name: Mapping[str, ir.Function],
        results: Mapping[str, Shares],
        changes: Mapping[str, frozenset[Place]],
    ) -> None:
        self._by_name, self._changes = by_name, changes
        #: By the variable that holds the outcome of a call.
        self._callees: dict[str, str] = {}
        self.changes: set[Place] = set()
        self._function, self._line = function, function.line
        self._reader = Reader(by_name, results, self._refuse)
        self._callers = {caller(var.name): var.name for var in function.parameters}
        self._former = {former(var.name): var.name for var in function.parameters}
        self._seen_outside = {*self._callers, *self._former, *map(final, function.mutates)}
        self.problems: set[Problem] = set()
        self.result = Shares()
        #: Where its first argument may come to hold an object twice, and from which line on.
        self.doubled: dict[Path, int] = {}
        start: State = {}
        for var in function.parameters:
            start = _assigned(start, var.name, own(ir.Var(caller(var.name), var.type)))
        self.run(function.body, start)

    def _refuse(self, what: str, line: int = 0) -> None:
        self.problems.add(Problem(self._function.file, line or self._line, what, _COPY))

    def join(self, states: Sequence[State]) -> State:
        names = {name for state in states for name in state}
        return {name: Shares().union(*(state.get(name, ()) for state in states)) for name in names}

    def may_raise(self, statement: ir.Statement) -> bool:
        return can_fail(statement)

    def step(self, statement: Simple, state: State) -> State:
        read, self._line = self._reader.read, statement.line
        match statement:
            case ir.Assign(var, ir.Display() as pair, None) if statement.swaps:
                read(pair, state)
                return _assigned(state, var.name, Shares())
            case ir.Assign(var, value, path):
                if isinstance(value, ir.Call):
                    self._callees[var.name] = value.callee
                return (
                    _assigned(state, var.name, read(value, state)) if path is None else self._change(statement, state)
                )
            case ir.Evaluate(value):
                read(value, state)
            case ir.Return(value):
                for at, (name, where) in self._outcome(value, state):
                    if name in self._seen_outside or (name, where) in (TWICE, CONSTANT):
                        self.result |= {(at, (self._callers.get(name, name), where))}
            case ir.Raise():
                pass
            case _:
                assert_never(statement)
        return state

    def _outcome(self, value: ir.Expr, state: State) -> Shares:
        """A result that is a part of a changed argument is tied to that, which does not then hold it twice."""
        if not (self._function.mutates and isinstance(value, ir.Display)):
            return self._reader.read(value, state)
        finals = self._reader.read(replace(value, items=(ir.Const(None, NONE), *value.items[1:])), state)
        # No caller reads a result that is a changed argument: it reads the argument.
        result = Shares() if self._function.gives_back else self._reader.read(value.items[0], state)
        ties = {
            (at, (final(self._function.mutates[there[0] - 1]), there[1:]))
            for at, place in result
            for there, other in finals
            if other == place and not place[0].startswith("'")
        }
        return finals | {((0, *at), place) for at, place in (*result, *ties, *((at, TWICE) for at, _ in ties))}

    def test(self, statement: ir.If | ir.Loop, test: ir.Expr, state: State) -> None:
        self._line = statement.line
        self._reader.read(test, state)

    def count(self, loop: ir.Loop, counter: ir.Counter, state: State) -> State:
        self.test(loop, counter.start, state)
        self.test(loop, counter.stop, state)
        return state

    def _change(self, change: ir.Assign, state: State) -> State:
        name, path = change.var.name, change.path or ()
        self._reader.read(change.value, state)
        operation = innermost(change.value, path)
        if isinstance(operation, ir.Prim) and operation.row.is_update:
            only_moves = change.swaps or _sorts(operation)
            changed, added = {path}, Shares() if only_moves else self._reader.passed_on(operation, state, skip=1)
        elif isinstance(operation, ir.Display):
            ((*_, field),) = change.moves
            held = self._reader.read(operation.items[field], state)
            # What the field itself held is moved, and is not there twice.
            kept = (entry for entry in held if path or (entry[1][0], entry[1][1][:1]) != (name, (field,)))
            changed, added = {path}, Shares(((field, *where), place) for where, place in kept)
        else:
            changed = {(*path, *inner) for inner in self._changed_by_helper(operation)}
            left = self._reader.read(operation, state)
            added = Shares(entry for entry in left if (entry[1][0], entry[1][1][: len(path)]) != (name, path))
        if not changed <= positions(change.var.type):
            self._refuse(f"this changes an object that {_shown(name)} holds through a field of its own class")
        after = dict(state)
        # What a helper returned is as the helper left it, so that is not out of date.
        current = operation.value if isinstance(operation, ir.Field) else None
        for where, (other, position) in state.get(name, ()):
            if where not in changed or other == STALE:
                continue
            if (other, position) == TWICE:
                self._refuse(f"{_shown(name)} may hold one object in several places, and that object is changed")
            elif (other, position) == CONSTANT:
                self._refuse("this changes a constant, a default argument or a cached result")
            elif isinstance(current, ir.Var) and other == current.name:
                continue
            elif other in self._former:
                self.changes.add((self._former[other], position))
            elif other not in self._callers:
                after[other] |= {(position, stale(self._line))}
            elif self._callers[other] != name or name not in self._function.mutates:
                self._refuse(f"this may change the argument `{self._callers[other]}` in a way that has no model")
            else:
                self.changes.add((name, position))
        self._check_lazy(operation, name, after)
        self._check_resized(operation, state)
        entries = Shares(((*path, *where), place) for where, place in added)
        if any(other == name and there == path[: len(there)] for _, (other, there) in entries):
            self._refuse(f"this may make {_shown(name)} hold itself")
        doubled = {(at, TWICE) for where, (other, there) in entries if other == name for at in (where, there)}
        after = dict(_linked(after, name, entries | doubled))
        for var in self._function.parameters[:1]:
            self.doubled = {at: self._line for at, place in after.get(var.name, ()) if place == TWICE} | self.doubled
        return after

    def _changed_by_helper(self, left: ir.Expr) -> set[Path]:
        """`left` is the value of an argument after a call. Gives the levels of it that the callee may change."""
        assert isinstance(left, ir.Field) and isinstance(left.value, ir.Var)
        callee = self._by_name[self._callees[left.value.name]]
        return {path for name, path in self._changes[callee.name] if name == callee.mutates[left.index - 1]}

    def _check_resized(self, operation: ir.Expr, state: State) -> None:
        if (
            isinstance(operation, ir.Prim)
            and operation.op is ops.ADD_IN_PLACE
            and isinstance(operation.type, BytesType)
        ):
            grown, added = ({place for _, place in self._reader.read(arg, state)} for arg in operation.args)
            if grown & added:
                self._refuse("a bytearray may be added to itself, which raises BufferError")

    def _check_lazy(self, operation: ir.Expr, name: str, after: State) -> None:
        """In `xs.extend(… for … if x not in xs)` the generator sees the list grow. A sort's key sees it empty."""
        for arg in operation.args[1:] if isinstance(operation, ir.Prim) else ():
            is_lazy = isinstance(arg.type, IteratorType) and isinstance(operation, ir.Prim) and not operation.row.drains
            lazy: list[ir.Expr] = [arg] if is_lazy and isinstance(ir.bare(arg).type, IteratorType) else []
            match arg:
                case ir.Widen(ir.Prim(op, (ir.Map(element=ir.Display((key, _))), _))) if op is ops.SORTED_BY:
                    lazy = [key]
            for part in lazy:
                self._reader.read(part, after)
                if any(var.name == name for var in ir.free(part)):
                    self._refuse(f"{_shown(name)} is changed while a generator or a key reads it")


def _sorts(update: ir.Prim) -> bool:
    """Whether it is `items.sort(key=…)`, which gives the list the objects that it has."""
    match update.op, [*map(ir.bare, update.args)]:
        case ops.SET_WHOLE, [items, ir.Prim(ops.SORTED_BY, (ir.Map(var, source, None, ir.Display((_, item))), _))]:
            return item == var and ir.bare(source) == items
    return False


def innermost(value: ir.Expr, path: tuple[int, ...]) -> ir.Expr:
    """A change deep in a container is written with a store around it for each step of its path."""
    while isinstance(value, ir.Widen):
        value = value.value
    if not path:
        return value
    assert isinstance(value, ir.Prim | ir.Display)
    return innermost(value.args[-1] if isinstance(value, ir.Prim) else value.items[path[0]], path[1:])


def _assigned(state: State, name: str, value: Shares) -> State:
    others = {other: Shares(e for e in shares if e[1][0] != name) for other, shares in state.items() if other != name}
    return _linked(others, name, value)


def _linked(state: State, name: str, value: Shares) -> State:
    linked = dict(state)
    linked[name] = state.get(name, Shares()) | {entry for entry in value if entry[1][0] != name}
    for path, (other, where) in value:
        if other != name and not other.startswith("'"):
            linked[other] = linked.get(other, Shares()) | {(where, (name, path))}
    return linked


def _shown(name: str) -> str:
    return "a container" if name.endswith("'") else f"`{name.partition(chr(39))[0]}`"
