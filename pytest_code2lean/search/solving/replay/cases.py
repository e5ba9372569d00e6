"""Going through the cases of some formulas until each is refuted, and learning from every case that is."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean.search.solving import runs
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.polynomials import plus
from pytest_code2lean.search.solving.replay import bounds, meanings
from pytest_code2lean.search.solving.replay.abstraction import Abstraction, Formula, Script, is_comparison, is_equation
from pytest_code2lean.search.solving.replay.bounds import Bound

#: Twice the number of an atom that holds, and one more for an atom that fails.
Case = frozenset[int]

_MOST_CHECKS, _MOST_CASES, _MOST_SUMS = 6000, 2000, 300_000


@dataclass(frozen=True, eq=False)
class Refutation:
    """The case is impossible. `words` are those of a `Py.Replay.Steps`, up to the steps that are its `parts`."""

    case: Case
    words: tuple[str, ...]
    parts: tuple[Refutation, ...] = ()


class Search:
    def __init__(self, abstraction: Abstraction, formulas: Sequence[Formula]) -> None:
        self._abstraction, self.formulas = abstraction, list(formulas)
        #: What the formulas after the given ones rest on.
        self.added: list[Fact] = []
        self._known = [
            Refutation(case, (f"F{at}",)) for at, formula in enumerate(formulas) for case in _cases(formula, False)
        ]
        self._given = [each.case for each in self._known]
        script = Script(abstraction)
        atoms = range(len(abstraction.atoms))
        literals = [script.text(each) for atom in atoms for each in (atom, ("¬", atom))]
        self._oracle = runs.Oracle(script.declarations, literals, _MOST_CHECKS)
        self._meaningful = [is_comparison(atom) or is_equation(atom) for atom in abstraction.atoms]
        self._activity, self._sums = Counter[int](), 0

    def refute(self, assumed: Case = frozenset()) -> Refutation:
        """Raises `runs.Exhausted`."""
        true, forced = set(assumed), list[tuple[int, Refutation]]()
        while not (found := self._propagate(true, forced) or self._by_theory(true)):
            literal = self._choice(true)
            self._known.append(learnt := self.refute(frozenset({*true, literal})))
            if literal not in learnt.case:
                found = learnt
                break
        for literal, reason in reversed(forced):
            found = _split(literal, found, reason)
        return found

    def _propagate(self, true: set[int], forced: list[tuple[int, Refutation]]) -> Refutation | None:
        """A case that lacks only one literal forces its opposite."""
        settled = -1
        while settled < len(true):
            settled = len(true)
            for known in self._known:
                if not (lacking := known.case - true):
                    return known
                if len(lacking) == 1 and (opposite := min(lacking) ^ 1) not in true:
                    true.add(opposite)
                    forced.append((opposite, known))
        return None

    def _choice(self, true: set[int]) -> int:
        """A literal that leads toward one of the formulas' being false."""
        open_ = [case - true for case in self._given if not any(literal ^ 1 in true for literal in case)]
        if not open_:
            raise runs.Exhausted
        scores = Counter[int]()
        for case in open_:
            for literal in case:
                scores[literal] += (1 + self._activity[literal // 2]) * 64 >> min(len(case), 6)
        return scores.most_common(1)[0][0] ^ 1

    def _by_theory(self, true: set[int]) -> Refutation | None:
        core = self._oracle.least(sorted(literal for literal in true if self._meaningful[literal // 2]))
        if core is None:
            return None
        self._activity.update(literal // 2 for literal in core)
        is_numeric = is_comparison(self._abstraction.atoms[core[0] // 2])
        self._known.append(found := self._by_arithmetic(core) if is_numeric else self._by_equality(core))
        return found

    def _by_equality(self, core: Sequence[int]) -> Refutation:
        atoms = self._abstraction.atoms
        start = end = next(atoms[literal // 2].args[0] for literal in core if literal % 2)
        left, links = [atoms[literal // 2] for literal in core if not literal % 2], []
        while link := next((each for each in left if end in each.args), None):
            left.remove(link)
            links.append(link)
            end = link.args[link.args[0] is end]
        self.added.append(fact := meanings.chain(start, links))
        self.formulas.append(self._abstraction.formula(fact.claim))
        return Refutation(frozenset(core), (f"F{len(self.formulas) - 1}",))

    def _by_arithmetic(self, core: Sequence[int], derived: Sequence[Bound] = ()) -> Refutation:
        """An equation that fails is one side below the other, or above it."""
        abstraction = self._abstraction
        apart = [each for each in core if each % 2 and abstraction.atoms[each // 2].head == "="]
        given = [*derived, *(bound for literal in core if literal not in apart for bound in self._bounds(literal))]
        if found := bounds.negative(given, self._spend):
            return Refutation(frozenset(core), ("N", *bounds.words(found.parts.items())))
        if not apart:
            raise runs.Exhausted
        first, rest = apart[0], [each for each in core if each != apart[0]]
        ordered = 2 * abstraction.atom(t.claim("≤", *abstraction.atoms[first // 2].args))
        (weak,) = self._bounds(ordered)
        strict = Bound.of(plus(weak.polynomial, {(): 1}, -1), "s", first // 2, inner=weak)
        below, above = self._by_arithmetic(rest, [*derived, strict]), self._by_arithmetic([*rest, ordered ^ 1], derived)
        return Refutation(frozenset(core), (f"S{ordered // 2}",), (below, above))

    def _spend(self, sums: int) -> None:
        self._sums += sums
        if self._sums > _MOST_SUMS:
            raise runs.Exhausted

    def _bounds(self, literal: int) -> Iterator[Bound]:
        atom, fails = divmod(literal, 2)
        sign, difference = self._abstraction.atoms[atom].head, self._abstraction.difference(atom)
        backwards = plus({}, difference, -1)
        is_strict = (sign == "<") != fails
        yield Bound.of(plus(backwards if fails else difference, {(): 1}, -is_strict), "b", atom, fails)
        if sign == "=":
            yield Bound.of(backwards, "b", atom, 2)


def _split(literal: int, found: Refutation, reason: Refutation) -> Refutation:
    """`reason` refutes the literal's opposite."""
    if literal not in found.case:
        return found
    case = found.case - {literal} | reason.case - {literal ^ 1}
    return Refutation(case, (f"S{literal // 2}",), (reason, found) if literal % 2 else (found, reason))


def _cases(formula: Formula, holds: bool) -> list[Case]:
    """Those in which it comes out so."""
    match formula:
        case int(atom):
            return [frozenset({2 * atom + (not holds)})]
        case ("¬", operand):
            return _cases(operand, not holds)
        case ("↔", left, right):
            return [case for way in (True, False) for case in _together(_cases(left, way), _cases(right, way == holds))]
        case (sign, left, right):
            sides = _cases(left, holds != (sign == "→")), _cases(right, holds)
            return _together(*sides) if (sign == "∧") == holds else sides[0] + sides[1]
    return [frozenset()] * ((formula == ("⊤",)) == holds)


def _together(these: Sequence[Case], those: Sequence[Case]) -> list[Case]:
    if len(these) * len(those) > _MOST_CASES:
        raise runs.Exhausted
    joined = (one | other for one, other in itertools.product(these, those))
    return [case for case in dict.fromkeys(joined) if not any(literal ^ 1 in case for literal in case)]


def words(whole: Refutation) -> Iterable[str]:
    """A refutation that is needed twice comes first, as a lemma."""
    uses, ordered = Counter[Refutation](), []

    def visit(each: Refutation) -> None:
        uses[each] += 1
        if uses[each] == 1:
            for part in each.parts:
                visit(part)
            ordered.append(each)

    visit(whole)
    lemmas: dict[Refutation, int] = {}

    def written(each: Refutation) -> list[str]:
        if each in lemmas:
            return [f"K{len(lemmas) - 1 - lemmas[each]}"]
        return [*each.words, *(word for part in each.parts for word in written(part))]

    for shared in (each for each in ordered if uses[each] > 1 and len(each.words) + len(each.parts) > 1):
        masks = (sum(1 << literal // 2 for literal in shared.case if literal % 2 == fails) for fails in (0, 1))
        yield from ("L{},{}".format(*masks), *written(shared))
        lemmas[shared] = len(lemmas)
    yield from written(whole)
