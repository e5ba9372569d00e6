"""A goal of Lean's as a problem for the solver."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Mapping
from dataclasses import dataclass

from pytest_code2lean.checker import goals
from pytest_code2lean.checker.goals import Goal, Node, is_accessible
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.terms import Term

#: A longer literal is a table, which is known by its items and not by its head and tail.
_SHORT = 3
_LABELS = ("Py.Proving", "Py.Raising", "True")


@dataclass(frozen=True)
class Problem:
    hypotheses: tuple[Term, ...]
    target: Term


class Reading:
    """One goal. Each of its variables and hypotheses has a name that a tactic can use, once `rename_i` has given it."""

    def __init__(self, goal: Goal, leaf: str = t.VARIABLE) -> None:
        taken = {name for name, _, _ in goal.hypotheses}
        self.names: dict[str, str] = {}
        for name, _, is_fact in goal.hypotheses:
            stem = "h" if is_fact else name.partition("✝")[0].strip("«»") or "x"
            fresh = (f"{stem if stem.isidentifier() else 'x'}'{n}" for n in itertools.count(1))
            self.names[name] = name if is_accessible(name) else next(each for each in fresh if each not in taken)
            taken.add(self.names[name])
        self._seen: dict[int, Term] = {}
        self._numbers = itertools.count()
        self.variables: dict[str, Term] = {}
        self.facts: dict[str, Term] = {}
        for name, type_, is_fact in goal.hypotheses:
            if is_fact:
                self.facts[name] = self._term(type_, self.variables)
            else:
                is_type = isinstance(type_, Node) and type_.head == "Type"
                self.variables[name] = t.make(leaf + self.names[name], (), None if is_type else self._type(type_))
        self.target = self._term(goal.target, self.variables)

    @property
    def problem(self) -> Problem:
        return Problem(tuple(dict.fromkeys(f for f in self.facts.values() if f.head not in _LABELS)), self.target)

    def _type(self, type_: goals.Term | None) -> Term:
        if type_ is None:
            return t.PROP
        if not isinstance(type_, Node):
            return self.variables.get(str(type_)) or t.make(str(type_))
        if id(type_) not in self._seen:
            self._seen[id(type_)] = t.make(type_.head, tuple(map(self._type, type_.args)))
        return self._seen[id(type_)]

    def _term(self, term: goals.Term, scope: Mapping[str, Term]) -> Term:
        if not isinstance(term, Node):
            return t.number(term) if isinstance(term, int) else scope[term]
        type_ = self._type(term.type)
        match term.head, term.args:
            case "number", (int(value),):
                return t.make(value, (), type_)
            case "string", (text,):
                return t.make(f'"{text}', (), type_)
            case "∀" | "∃" | "fun", (str(name), domain, body):
                variable = t.hole(f"b{next(self._numbers)}", self._type(domain))
                fun = t.function(variable, self._term(body, {**scope, name: variable}))
                return fun if term.head == "fun" else t.claim(term.head, fun)
            case "…", _:
                return t.make(f"…{next(self._numbers)}", (), type_)
        args = tuple(self._term(arg, scope) for arg in term.args)
        if term.head == "apply":
            return functools.reduce(t.call, args)
        if term.head == "list" and len(args) <= _SHORT:
            return functools.reduce(
                lambda rest, item: t.make("::", (item, rest), type_), reversed(args), t.make("list", (), type_)
            )
        return self._saturated(term.head, args, type_)

    def _saturated(self, head: str, args: tuple[Term, ...], type_: Term) -> Term:
        if type_.head != "→":
            return t.make(head, args, type_)
        variable = t.hole(f"b{next(self._numbers)}", type_.args[0])
        return t.function(variable, self._saturated(head, (*args, variable), type_.args[1]))
