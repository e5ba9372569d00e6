"""Ground claims as `grind` holds them, with negations pushed in, and what follows from them with no case split."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.encoding import MARKS, is_number
from pytest_code2lean.search.solving.terms import Term

Truths = dict[Term, bool]
_CONNECTIVES = ("∧", "∨", "→", "↔", "¬")
_FALSE = t.claim("False")


class Conflict(Exception):
    pass


def normal(claim: Term, holds: bool = True) -> Term:
    head, args = claim.head, claim.args
    if head in ("¬", "≠"):
        return normal(args[0] if head == "¬" else t.claim("=", *args), not holds)
    if head in ("True", "False", *MARKS):
        return t.TRUE if holds == (head != "False") else _FALSE
    if head in ("∧", "∨"):
        return t.claim("∧" if (head == "∧") == holds else "∨", *(normal(arg, holds) for arg in args))
    if head == "→":
        return t.claim("→" if holds else "∧", normal(args[0]), normal(args[1], holds))
    if head == "↔" or (head == "=" and args[0].type is t.PROP):
        return t.claim("↔", normal(args[0]), normal(args[1], holds))
    if head == "ite":
        return t.claim("∧", *(t.implies(normal(args[0], way), normal(args[2 - way], holds)) for way in (True, False)))
    if head == "=" and args[0].type is t.BOOL:
        return normal(t.claim("↔", *map(_truth, args)), holds) if any(map(_is_logical, args)) else _signed(claim, holds)
    if head in ("<", "≤") and is_number(args[0]) and not holds:
        return t.claim("≤" if head == "<" else "<", *args[::-1])
    return _signed(claim, holds)


def _signed(atom: Term, holds: bool) -> Term:
    return atom if holds else t.claim("¬", atom)


def _is_logical(flag: Term) -> bool:
    return flag.head in ("Decidable.decide", "Bool.not", "Bool.and", "Bool.or", "BEq.beq", "Bool.false")


def _truth(flag: Term) -> Term:
    if flag.head in ("Bool.true", "Bool.false"):
        return t.TRUE if flag.head == "Bool.true" else _FALSE
    if flag.head in ("Decidable.decide", "BEq.beq"):
        return flag.args[0] if len(flag.args) == 1 else t.claim("=", *flag.args)
    sign = {"Bool.not": "¬", "Bool.and": "∧", "Bool.or": "∨"}.get(str(flag.head))
    return t.claim(sign, *map(_truth, flag.args)) if sign else t.as_type(flag, t.PROP)


def atoms(formula: Term) -> Iterator[Term]:
    if formula.head in _CONNECTIVES:
        yield from (atom for arg in formula.args for atom in atoms(arg))
    elif formula.args or formula.is_leaf(t.VARIABLE):
        yield formula


def value(formula: Term, truths: Truths) -> bool | None:
    if formula.head not in _CONNECTIVES:
        return formula is t.TRUE if formula in (t.TRUE, _FALSE) else truths.get(formula)
    first, last = value(formula.args[0], truths), value(formula.args[-1], truths) if formula.head != "¬" else None
    if formula.head in ("¬", "→") and first is not None:
        first = not first
    if formula.head == "¬":
        return first
    if formula.head == "↔":
        return None if None in (first, last) else first == last
    settling = formula.head != "∧"
    return settling if settling in (first, last) else None if None in (first, last) else not settling


def propagate(formulas: Sequence[Term], truths: Truths) -> list[Term]:
    """Add what the formulas force. Gives the atoms that would let one of them go further. Raises `Conflict`."""
    while True:
        known = len(truths)
        waiting = [atom for formula in formulas for atom in _force(formula, True, truths)]
        if len(truths) == known:
            return waiting


def _force(formula: Term, wanted: bool, truths: Truths) -> list[Term]:
    if (known := value(formula, truths)) is not None:
        if known != wanted:
            raise Conflict
        return []
    head, args = formula.head, formula.args
    if head not in _CONNECTIVES:
        truths[formula] = wanted
        return []
    if head == "¬":
        return _force(args[0], not wanted, truths)
    ways = (wanted != (head == "→"), wanted)
    if head != "↔" and wanted == (head == "∧"):
        return [atom for arg, way in zip(args, ways, strict=True) for atom in _force(arg, way, truths)]
    for this in (0, 1):
        if (other := value(args[1 - this], truths)) is not None:
            return _force(args[this], other == wanted if head == "↔" else ways[this], truths)
    return [atom for atom in atoms(args[0] if head == "→" else formula) if atom not in truths]
