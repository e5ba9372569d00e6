"""The theorems of our library that bear on some goals. Each says at which terms it is of use, as it does for Z3."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean.checker import Checker, Goal, Node, Term
from pytest_code2lean.checker.goals import subterms
from pytest_code2lean.report.briefing.pythonic import facts_of

_MOST = 15
#: A trigger's marks, which no goal has.
_MARKS = ("Py.Cost", "Py.Reshapes", "Py.Given", "Py.Compared", "Py.Searched", "Py.Stepwise")


@dataclass(frozen=True)
class Lemma:
    name: str
    statement: str


def useful(checker: Checker, goals: Sequence[Goal]) -> list[Lemma]:
    """Best first: those about a target, about rare functions, and that bring in the fewest new ones."""
    if not goals:
        return []
    facts = checker.facts().goals
    targets = [part for goal in goals for part in _calls(goal.target)]
    known = [*targets, *(part for goal in goals for each in facts_of(goal) for part in _calls(each))]
    present = {part.head for part in known}
    uses = Counter(head for fact in facts for head in _functions(fact.target))

    def fit(terms: list[Term], claim: Term) -> float:
        """An edit may well bring about a trigger whose functions are all there."""
        if not _functions(*terms) <= present:
            return 0
        rarity = sum(math.log(len(facts) / uses[head]) for head in _functions(*terms) & _functions(claim))
        fires, is_of_target = all(_occurs(term, known) for term in terms), any(_occurs(t, targets) for t in terms)
        return rarity * (4 if fires else 1) * (2 if is_of_target else 1)

    def worth(fact: Goal) -> float:
        assert isinstance(fact.target, Node)
        triggers, claim = fact.target.args
        return max(fit(terms, claim) for terms in _triggers(triggers)) / (1 + len(_functions(claim) - present)) ** 2

    ranked = sorted(((worth(fact), fact.text) for fact in facts), key=lambda pair: -pair[0])
    return _stated(checker, [name for score, name in ranked[:_MOST] if score])


def _calls(term: Term) -> Iterator[Node]:
    return (part for part in subterms(term) if isinstance(part, Node))


def _functions(*terms: Term) -> set[str]:
    return {part.head for term in terms for part in _calls(term) if "." in part.head or part.head in ("++", "::", "∋")}


def _triggers(term: Term) -> Iterator[list[Term]]:
    """`(Seen a ∧ Seen b ∧ True) ∨ … ∨ False` gives `[a, b]` and so on."""
    while isinstance(term, Node) and term.head == "∨":
        trigger, term = term.args
        seen = [part.args[0] for part in _calls(trigger) if part.head == "Py.Seen"]
        inner = (each.args if isinstance(each, Node) and each.head in _MARKS else (each,) for each in seen)
        yield [part for parts in inner for part in parts if isinstance(part, Node)]


def _occurs(pattern: Term, among: Sequence[Node]) -> bool:
    return any(_matches(pattern, each) for each in among)


def _matches(pattern: Term, term: Term) -> bool:
    if not isinstance(pattern, Node):
        return isinstance(pattern, str) or pattern == term
    if not isinstance(term, Node) or (pattern.head, len(pattern.args)) != (term.head, len(term.args)):
        return False
    return all(map(_matches, pattern.args, term.args))


def _stated(checker: Checker, names: Sequence[str]) -> list[Lemma]:
    """As Lean prints each, with all of its arguments and without its triggers."""
    script = "\n".join([*(f"have «{name}» := @{name}\nunfold Py.On at «{name}»" for name in names), "skip"])
    printed = "".join(goal.text for goal in checker.goals((), "True", script, printed=True).goals)
    # Each hypothesis starts a line, and what is left of it is indented.
    lines = (" ".join(each.split()).partition(" : ") for each in re.split(r"\n(?=\S)", printed))
    return [Lemma(name.strip("«»"), statement) for name, _, statement in lines if name.strip("«»") in names]
