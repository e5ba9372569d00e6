"""Which of the library's facts a problem could use, at which types. `lean/Automation/Facts/` states them."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pytest_code2lean.checker import Goal, Node, goals
from pytest_code2lean.search.solving import axioms
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Axiom, Fact
from pytest_code2lean.search.solving.encoding import MARKS, Symbol, visible
from pytest_code2lean.search.solving.problems import Reading
from pytest_code2lean.search.solving.terms import Term

Types = Mapping[Term, Term]
#: An axiom, and the functions that its trigger has.
_Waiting = tuple[Axiom, Sequence[Symbol]]
_DEEPEST_TYPE = 5
_SETTINGS = ("Py.Cost", "Py.Reshapes")


class Theory:
    def __init__(self, facts: Iterable[Goal]) -> None:
        #: Most problems touch few families, so a fact is read only once a function that it waits for has come up.
        self._unread: dict[object, list[tuple[int, Goal]]] = defaultdict(list)
        for at, fact in enumerate(facts):
            for head in _awaited(fact):
                self._unread[head].append((at, fact))
        self._read = functools.cache(_read)
        self._retyped = functools.lru_cache(maxsize=5000)(lambda axiom, types: axioms.retyped(axiom, dict(types)))
        self._of_quantifier = functools.lru_cache(maxsize=5000)(lambda whole: list(axioms.of_quantifier(whole)))
        self._of_symbol = functools.lru_cache(maxsize=5000)(lambda symbol: list(axioms.of_symbol(symbol)))
        self._own = functools.lru_cache(maxsize=20_000)(self._own_axioms)

    def about(self, terms: Iterable[Term], reshaping: bool) -> list[Axiom]:
        """Every axiom whose trigger could fire, on these terms or on what other axioms bring."""
        found: dict[Axiom, None] = {}
        known: dict[object, dict[Symbol, None]] = defaultdict(dict)
        pending, seen = list(terms), set[Term]()
        waiting: dict[object, dict[tuple[int, int], _Waiting]] = defaultdict(dict)
        self._wake(None, waiting)
        for term in pending:
            if term in seen:
                continue
            seen.add(term)
            own, symbols = self._own(term)
            fired = list(own)
            for symbol in (each for each in symbols if each not in known[each.head]):
                if not known[symbol.head]:
                    self._wake(symbol.head, waiting)
                known[symbol.head][symbol] = None
                for _, (axiom, needed) in sorted(waiting[symbol.head].items()):
                    fired += (self._retyped(axiom, tuple(types.items())) for types in _typings(needed, known, {}))
            for axiom in (each for each in fired if each not in found and reshaping >= each.reshapes):
                found[axiom] = None
                pending += axiom.terms
        return list(found)

    def _wake(self, head: object, waiting: dict[object, dict[tuple[int, int], _Waiting]]) -> None:
        for at, fact in self._unread.get(head, ()):
            for number, each in enumerate(self._read(fact)):
                for symbol in each[1]:
                    waiting[symbol.head][at, number] = each

    def _own_axioms(self, term: Term) -> tuple[list[Axiom], tuple[Symbol, ...]]:
        quantifiers = dict.fromkeys(axioms.general(part) for part in visible(term) if part.head in t.QUANTIFIERS)
        symbols = axioms.symbols(term)
        own = [axiom for whole in quantifiers for axiom in self._of_quantifier(whole)]
        return own + [axiom for symbol in symbols for axiom in self._of_symbol(symbol)], symbols


def _awaited(fact: Goal) -> set[str | None]:
    """For each trigger, one of our functions without which it cannot fire. None, if it names none."""
    assert isinstance(fact.target, Node)
    heads, triggers = set[str | None](), fact.target.args[0]
    while isinstance(triggers, Node) and triggers.head == "∨":
        first, triggers = triggers.args
        heads.add(next(_functions(first), None))
    return heads


def _functions(term: goals.Term) -> Iterator[str]:
    """Z3 does not see into a function that is a value."""
    match term:
        case Node(type=Node("→")) | Node("∀" | "∃"):
            return
        case Node(head, args):
            yield from [head] * (head.startswith("Py.") and head not in (*MARKS, *_SETTINGS))
            yield from (inner for arg in args for inner in _functions(arg))


def _read(fact: Goal) -> list[_Waiting]:
    return [
        (axiom, [each for each in axioms.symbols(*axiom.triggers[0]) if each.head != "Py.Given"])
        for axiom in _axioms(fact)
    ]


def _axioms(goal: Goal) -> Iterator[Axiom]:
    reading = Reading(goal, t.HOLE)
    triggers, claim = reading.target.args
    given = [reading.variables[name] for name, _, _ in goal.hypotheses if name == reading.names[name]]
    for trigger in list(t.operands("∨", triggers))[:-1]:
        terms = [seen.args[0] for seen in list(t.operands("∧", trigger))[:-1]]
        cost = next((int(term.args[0].head) for term in terms if term.head == "Py.Cost"), 1)
        # A variable that only another trigger has may be anything.
        named = t.holes(claim, *terms)
        args = (each if each in named else t.make("Inhabited.default", (), each.sort) for each in given)
        yield Axiom(
            (Fact(claim, t.claim(goal.text, *args)),),
            (tuple(term for term in terms if term.head not in _SETTINGS),),
            cost,
            t.claim("Py.Reshapes") in terms,
        )


def _typings(needed: Sequence[Symbol], known: Mapping[object, Iterable[Symbol]], types: Types) -> Iterator[Types]:
    if not needed:
        yield dict(sorted(types.items(), key=lambda each: str(each[0].head)))
        return
    first, *rest = needed
    for symbol in known.get(first.head, ()):
        wider = dict(types)
        pairs = zip((*first.domain, first.type), (*symbol.domain, symbol.type), strict=False)
        if all(_fits(general, actual, wider) for general, actual in pairs):
            yield from _typings(rest, known, wider)


def _fits(general: Term, actual: Term, types: dict[Term, Term]) -> bool:
    if general.is_leaf(t.HOLE):
        return types.setdefault(general, actual) is actual and _depth(actual) <= _DEEPEST_TYPE
    return general.head == actual.head and all(
        _fits(*pair, types) for pair in zip(general.args, actual.args, strict=True)
    )


def _depth(type_: Term) -> int:
    return 1 + max(map(_depth, type_.args), default=0)
