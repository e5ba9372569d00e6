"""The claim that no path leads to a branch, from what the tests and assignments on the way there say.

    def f(n):             requires n >= 0
        m = n + 1         ∀ n m, n ≥ 0 → m = n + 1 → m < 0 → False
        if m < 0: ...

Of what a loop assigns, and of the arguments and result of a recursion, nothing is known. So the claim is stronger than
that the branch is dead, but needs no invariant, and holds of calls that never end too. This file is trusted: a fact
that is added here must hold on every path that it is added to.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.checker import Chunk
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.printer import show_commands
from pytest_code2lean.emit.theorem_statement import claimed
from pytest_code2lean.emit.translation import Translation
from pytest_code2lean.ir import effects, lean, types
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import BOOL, Type
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import is_collection
from pytest_code2lean.limits import ORDINARY_LENGTH
from pytest_code2lean.passes.branch_numbers import Numbering, is_probe, probed

THEOREM, STATEMENT = "dead", "Dead"
#: Calls past so many are not followed, as if they were recursive.
_MOST_CALLS = 60
#: Each tactic takes seconds to fail on a larger claim, and Lean minutes to read one that is thirty times as large.
_MOST_PARTS = 3000


@dataclass(frozen=True)
class _State:
    #: For each of the function's variables, the Lean variable that has its value.
    values: Mapping[str, ir.Var]
    facts: tuple[lean.Term, ...]

    def given(self, *facts: lean.Term) -> _State:
        return replace(self, facts=(*self.facts, *facts))


@dataclass
class _Exits:
    """The states in which control leaves a block other than by its end."""

    returned: list[tuple[_State, ir.Expr]] = field(default_factory=list)
    raised: list[tuple[_State, type[BaseException]]] = field(default_factory=list)
    broken: list[_State] = field(default_factory=list)


def claims(numbering: Numbering, wanted: Collection[int]) -> dict[int, lean.Term]:
    """A Lean proposition for each of these branches. It is `False` where the paths are too long to state."""
    walk = _Walk(numbering, wanted)
    walk.start()
    return {
        number: lean.chain("∧", [*map(walk.impossible, states)] or [lean.TRUE]) if _is_short(states) else lean.FALSE
        for number, states in walk.arrivals.items()
    }


def _is_short(states: Iterable[_State]) -> bool:
    parts = (part for state in states for fact in state.facts for part in lean.walk(fact))
    return next(itertools.islice(parts, _MOST_PARTS, None), None) is None


def stated(translation: Translation, claim: lean.Term) -> tuple[Chunk, ...]:
    return *translation.model_chunks, Chunk(show_commands([claimed(STATEMENT, (), claim)]), trusted=True)


class _Walk:
    def __init__(self, numbering: Numbering, wanted: Collection[int]) -> None:
        self._spec, self._numbers = numbering.spec, numbering.statements
        self.arrivals: dict[int, list[_State]] = {number: [] for number in wanted}
        self._variables: dict[str, ir.Var] = {}
        self._calls, self._in_requires = 0, False
        #: The functions that are called where the walk does not follow.
        self._unfollowed: list[str] = []

    def start(self) -> None:
        state = self._anything(model := self._spec.model)
        for var in state.values.values():
            state = state.given(*family(var.type).facts(terms.term(var)))
            # No ordinary call takes a branch that needs a longer argument, and such a one is too slow to compare.
            if is_collection(var.type):
                state = state.given(written("Py.len {0} ≤ {1}", terms.term(var), lean.Number(ORDINARY_LENGTH)))
        self._in_requires = True
        for clause in self._spec.requires:
            holds, state = self._expr(clause.expr, state, _Exits())
            state = state.given(terms.proposition(holds))
        self._in_requires = False
        if self._is_recursive(model):
            self._unfollowed.append(model.name)
        else:
            self._block(model.body, state, _Exits())
        for function in map(self._spec.function, self._unfollowed):
            self._block(function.body, self._anything(function), _Exits())

    def impossible(self, state: _State) -> lean.Term:
        claim = lean.chain("→", [*(fact for fact in state.facts if fact != lean.TRUE), lean.FALSE])
        read = dict.fromkeys(part.name for part in lean.walk(claim) if isinstance(part, lean.Local))
        return lean.for_all(terms.parameters(self._variables[name] for name in read if name in self._variables), claim)

    def _is_recursive(self, function: ir.Function) -> bool:
        return function.name in self._spec.reached(function)

    def _fresh(self, type_: Type) -> ir.Var:
        var = ir.Var(f"v'path{len(self._variables)}", type_)
        self._variables[var.name] = var
        return var

    def _anything(self, function: ir.Function) -> _State:
        return _State({var.name: self._fresh(var.type) for var in function.parameters}, ())

    def _forget(self, state: _State, variables: Iterable[ir.Var]) -> _State:
        return replace(state, values={**state.values, **{var.name: self._fresh(var.type) for var in variables}})

    def _assign(self, state: _State, name: str, value: ir.Expr) -> _State:
        if isinstance(value, ir.Var):
            return replace(state, values={**state.values, name: value})
        var = self._fresh(value.type)
        return _State({**state.values, name: var}, (*state.facts, _equal(var, value)))

    def _arrive(self, number: int | None, state: _State) -> None:
        if number in self.arrivals and not self._in_requires:
            self.arrivals[number].append(state)

    def _join(self, states: Sequence[_State], variables: Iterable[ir.Var]) -> _State | None:
        """What the paths have in common, and that one of them was taken. Only `variables` may differ between them."""
        if len(states) < 2:
            return states[0] if states else None
        first = states[0]
        columns = zip(*(state.facts for state in states), strict=False)
        common = len(list(itertools.takewhile(lambda facts: len(set(facts)) == 1, columns)))
        values = {name: var for name, var in first.values.items() if all(s.values.get(name) == var for s in states)}
        merged = {var.name: self._fresh(var.type) for var in variables if var.name not in values}
        ways = []
        for state in states:
            known = [(var, _read(state, ir.Var(name, var.type))) for name, var in merged.items()]
            ways.append(lean.conjoin([*state.facts[common:], *(_equal(var, value) for var, value in known if value)]))
        return _State(values | merged, (*first.facts[:common], lean.chain("∨", ways)))

    def _block(self, block: ir.Block, state: _State | None, exits: _Exits) -> _State | None:
        for statement in block:
            if state is None:
                break
            self._arrive(self._numbers.get(id(statement)), state)
            state = self._statement(statement, state, exits)
        return state

    def _statement(self, statement: ir.Statement, state: _State, exits: _Exits) -> _State | None:
        match statement:
            case ir.Assign(var, value):
                value, state = self._expr(value, state, exits)
                return self._assign(state, var.name, value)
            case ir.Evaluate(value):
                return self._expr(value, state, exits)[1]
            case ir.Return(value):
                value, state = self._expr(value, state, exits)
                exits.returned.append((state, value))
            case ir.Raise(error):
                exits.raised.append((state, error))
            case ir.Break():
                exits.broken.append(state)
            case ir.If(test, then, otherwise):
                yes, no = self._fork(test, state, exits)
                ends = [self._block(then, yes, exits), self._block(otherwise, no, exits)]
                return self._join([end for end in ends if end], statement.after or ())
            case ir.Loop():
                return self._loop(statement, state, exits)
            case ir.Try():
                return self._try(statement, state, exits)
            case ir.Continue():
                pass  # Nothing is assumed at a loop's head of what its body assigns.
            case _:
                assert_never(statement)
        return None

    def _fork(self, test: ir.Expr, state: _State, exits: _Exits) -> tuple[_State, _State]:
        test, state = self._expr(test, state, exits)
        return state.given(holds := terms.proposition(test)), state.given(lean.negate(holds))

    def _loop(self, loop: ir.Loop, state: _State, exits: _Exits) -> _State | None:
        control, changed = loop.control, ir.assigned(*loop.body)

        def head(state: _State) -> _State:
            kept = {name: var for name, var in state.values.items() if name not in changed}
            return self._forget(replace(state, values=kept), (var for var in loop.head if var.name in changed))

        if isinstance(control, ir.Counter):
            start, state = self._expr(control.start, state, exits)
            stop, state = self._expr(control.stop, state, exits)
            ended = head(state)
            inside = self._forget(ended, [control.index])
            inside = inside.given(*_between(start, inside.values[control.index.name], stop))
        else:
            inside, ended = self._fork(control, head(state), exits)
        self._block(loop.body, inside, within := _Exits(exits.returned, exits.raised))
        end = self._block(loop.otherwise, ended, exits)
        return self._join([*filter(None, [end]), *within.broken], loop.after or ())

    def _try(self, statement: ir.Try, state: _State, exits: _Exits) -> _State | None:
        within = _Exits(exits.returned, [], exits.broken)
        ends = [self._block(statement.otherwise, self._block(statement.body, state, within), exits)]
        raised = within.raised
        for handler in statement.handlers:
            catches = [error is not NotModelled and issubclass(error, handler.catches) for _, error in raised]
            caught = [at for at, _ in itertools.compress(raised, catches)]
            raised = [each for each, taken in zip(raised, catches, strict=True) if not taken]
            ends.append(self._block(handler.body, self._join(caught, statement.caught), exits))
        exits.raised += raised
        return self._join([end for end in ends if end], statement.after or ())

    def _expr(self, expr: ir.Expr, state: _State, exits: _Exits) -> tuple[ir.Expr, _State]:
        """Its value over the Lean variables, and the state if it has not raised."""
        if is_probe(expr):
            number, inner = probed(expr)
            self._arrive(number, state)
            return self._expr(inner, state, exits)
        match expr:
            case ir.Cond(test, then, otherwise):
                return self._choice(expr, test, (then, otherwise), state, exits)
            case ir.Logic(conjunction, left, right):
                settled = ir.Const(not conjunction, BOOL)
                return self._choice(expr, left, (right, settled) if conjunction else (settled, right), state, exits)
            case ir.Map() | ir.Quantify() | ir.Fold():
                return self._binder(expr, state, exits)
            case ir.Var():
                return _read(state, expr) or self._fresh(expr.type), state

        def evaluated(child: ir.Expr) -> ir.Expr:
            nonlocal state
            value, state = self._expr(child, state, exits)
            return value

        done = ir.rebuild(expr, evaluated)
        if isinstance(done, ir.Call):
            return self._call(done, state, exits)
        if isinstance(done, ir.Prim):
            for error, condition in done.row.raises:
                exits.raised.append((state.given(lean.negate(holds := terms.fill(condition, done))), error))
                state = state.given(holds)
        return done, state

    def _choice(
        self, whole: ir.Expr, test: ir.Expr, arms: tuple[ir.Expr, ir.Expr], state: _State, exits: _Exits
    ) -> tuple[ir.Expr, _State]:
        test, state = self._expr(test, state, exits)
        holds, values, learnt = terms.proposition(test), [], []
        for condition, arm in zip((holds, lean.negate(holds)), arms, strict=True):
            value, after = self._expr(arm, state.given(condition), exits)
            values.append(value)
            learnt.append(lean.implies(condition, lean.conjoin(after.facts[len(state.facts) + 1 :])))
        if isinstance(whole, ir.Logic):
            return ir.Logic(whole.conjunction, test, values[not whole.conjunction]), state.given(*learnt)
        return ir.Cond(test, values[0], values[1], whole.type), state.given(*learnt)

    def _binder(self, expr: ir.Binder, state: _State, exits: _Exits) -> tuple[ir.Expr, _State]:
        source, state = self._expr(expr.source, state, exits)
        if isinstance(expr, ir.Fold):
            state = self._expr(expr.initial, state, exits)[1]
        inside = self._forget(state, [expr.var])
        item = inside.values[expr.var.name]
        if isinstance(expr, ir.Fold):
            self._expr(expr.step, inside, exits)
        else:
            ranged = (
                isinstance(source, ir.Prim) and terms.bounds(source) and _between(source.args[0], item, source.args[1])
            )
            inside = inside.given(*ranged or [lean.infix(terms.term(item), "∈", terms.term(source))])
            inside = self._fork(expr.test, inside, exits)[0] if expr.test else inside
            if isinstance(expr, ir.Map):
                self._expr(expr.element, inside, exits)
        read = {var: _read(state, var) or self._fresh(var.type) for var in sorted(ir.free(expr), key=repr)}
        return _plain(expr, read), state

    def _call(self, call: ir.Call, state: _State, exits: _Exits) -> tuple[ir.Expr, _State]:
        function, result = self._spec.function(call.callee), self._fresh(call.type)
        self._calls += 1
        if self._is_recursive(function) or self._calls > _MOST_CALLS:
            if function.name not in self._unfollowed and not self._in_requires:
                self._unfollowed.append(function.name)
            reached = map(self._spec.function, sorted(self._spec.reached(call)))
            exits.raised += [(state, error) for error in effects.raised(*reached)]
            return result, state
        inside = replace(state, values={})
        for var, arg in zip(function.parameters, call.args, strict=True):
            inside = self._assign(inside, var.name, arg)
        self._block(function.body, inside, within := _Exits())
        exits.raised += [(_State(state.values, at.facts), error) for at, error in within.raised]
        ends = [
            _State(state.values, at.facts).given(_equal(result, value) if value.type == result.type else lean.TRUE)
            for at, value in within.returned
        ]
        return result, self._join(ends, ()) or state.given(lean.FALSE)


def _read(state: _State, var: ir.Var) -> ir.Expr | None:
    known = state.values.get(var.name)
    if known is None or known.type == var.type:
        return known
    return ir.Widen(known, var.type) if types.fits(known.type, var.type) else None


def _plain(expr: ir.Expr, values: Mapping[ir.Var, ir.Expr]) -> ir.Expr:
    """Without probes, and with its free variables replaced."""
    if is_probe(expr):
        return _plain(probed(expr)[1], values)
    if isinstance(expr, ir.Var):
        return values.get(expr, expr)
    inner = {var: value for var, value in values.items() if not (isinstance(expr, ir.Binder) and var == expr.var)}
    outside = [getattr(expr, name, None) for name in ("source", "initial")]
    return ir.rebuild(expr, lambda child: _plain(child, values if any(child is each for each in outside) else inner))


def _equal(var: ir.Var, value: ir.Expr) -> lean.Term:
    if var.type == BOOL:
        return lean.infix(terms.proposition(var), "↔", terms.proposition(value))
    return lean.infix(terms.term(var), "=", terms.term(value))


def _between(start: ir.Expr, item: ir.Expr, stop: ir.Expr) -> list[lean.Term]:
    low, middle, high = map(terms.term, (start, item, stop))
    return [lean.infix(low, "≤", middle), lean.infix(middle, "<", high)]
