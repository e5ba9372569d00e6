"""Instances as lines of a tactic block. A long part that comes twice gets a name."""

from __future__ import annotations

import itertools
import json
from collections import Counter
from collections.abc import Collection, Sequence

from pytest_code2lean.checker.goals import SIGNS
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import UNSTATED, Fact
from pytest_code2lean.search.solving.terms import Term

_INFIX = {*SIGNS.values(), "→"} - {"¬", "↑", "∋"}
#: Lean cannot tell their types from their arguments.
_ASCRIBED = ("list", "Option.none", "Inhabited.default", "↑", "Py.Res.raise", "Int.cast")
_LONG = 24


class Printer:
    def __init__(self, facts: Sequence[Fact], taken: Collection[str] = ()) -> None:
        self._facts, self._taken = facts, set(taken)
        shown = t.subterms(*(fact.claim if fact.proof in UNSTATED else fact.proof for fact in facts))
        self._uses = Counter(arg for part in shown for arg in part.args)
        self._names: dict[Term, str] = {}
        self.lets: list[str] = []

    def proofs(self) -> list[str]:
        """A term for each fact. They may use the names that `lets` then defines."""
        return [
            f"({fact.proof.head} : {self.bare(fact.claim)})" if fact.proof in UNSTATED else self.bare(fact.proof)
            for fact in self._facts
        ]

    def _fresh(self, type_: Term, scope: Collection[str]) -> str:
        stem = "k" if type_ is t.INT else "f" if type_.head == "→" else "x"
        names = (f"{stem}'{n or ''}" for n in itertools.count())
        return next(name for name in names if name not in self._taken and name not in scope)

    def _atom(self, term: Term, scope: tuple[str, ...]) -> str:
        if term in self._names:
            return self._names[term]
        text = self.bare(term, scope if term.depth else ())
        if len(text) > _LONG and self._uses[term] > 1 and not term.depth and _may_be_named(term):
            stem = "w" if str(term.head).startswith(("Py.such", "Py.unlike")) else "p" if term.head == "fun" else "t"
            name = next(name for n in itertools.count(1) if (name := f"{stem}'{n}") not in self._taken)
            self._taken.add(name)
            self._names[term] = name
            self.lets.append(f"let {name} := {text}")
            return name
        closed = not term.args or term.head in _ASCRIBED
        return text if closed and not text.startswith("-") else f"({text})"

    def bare(self, term: Term, scope: tuple[str, ...] = ()) -> str:
        head = term.head
        if isinstance(head, int):
            return f"({head} : {_type(term.type)})"
        if term.is_leaf(t.BOUND):
            return scope[-term.depth]
        if term.is_leaf(t.VARIABLE + '"'):
            return head[1:] if head[0] == t.VARIABLE else json.dumps(head[1:], ensure_ascii=False)
        if head in ("fun", "∀", "∃"):
            fun = term if head == "fun" else term.args[0]
            name = self._fresh(fun.type.args[0], scope)
            binder = f"{head} ({name} : {_type(fun.type.args[0])}){' =>' if head == 'fun' else ','}"
            body = self.bare(fun.args[0], (*scope, name)) if fun.head == "fun" else f"{self._atom(fun, scope)} {name}"
            return f"{binder} {body}"
        args = [self._atom(arg, scope) for arg in term.args]
        if head in _INFIX or head == "∋":
            # One side that is no literal gives the other its type.
            if not all(isinstance(arg.head, int) for arg in term.args) and head not in ("^", "∋"):
                args = [_plain(arg) or text for arg, text in zip(term.args, args, strict=True)]
            return f"{args[1]} ∈ {args[0]}" if head == "∋" else f" {head} ".join(args)
        if head in _ASCRIBED:
            text = f"[{', '.join(_plain(arg) or text for arg, text in zip(term.args, args, strict=True))}]"
            text = text if head == "list" else f"({args[0]} : Nat)" if head == "↑" else " ".join([str(head), *args])
            return f"({text} : {_type(term.type)})"
        if head.startswith("…") or head == "match":
            return "_"
        return " ".join([*([] if head == "apply" else [head]), *args])


def _plain(term: Term) -> str | None:
    return None if not isinstance(term.head, int) else str(term.head) if term.head >= 0 else f"({term.head})"


def _may_be_named(term: Term) -> bool:
    """Lean has to see inside a proposition to decide it."""
    return term.type is not t.PROP


def _type(type_: Term) -> str:
    args = [f"({_type(arg)})" if arg.args else _type(arg) for arg in type_.args]
    return " → ".join(args) if type_.head == "→" else " ".join([str(type_.head), *args])
