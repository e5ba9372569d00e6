"""What has to be said of terms that are only names to `py_replay`. The lemmas are in `Replay/Meanings.lean`."""

from __future__ import annotations

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.encoding import MARKS, applied, is_named, visible
from pytest_code2lean.search.solving.terms import Term

_TRUE, _ZERO = t.make("Bool.true", (), t.BOOL), t.number(0)
_BY_SIGN = {"=": "as_many", "<": "fewer", "≤": "no_more"}
_DEFINED = ("*", "^", "Max.max", "Min.min", "Int.toNat")


def _fact(lemma: str, args: Sequence[Term], claim: Term) -> Fact:
    return Fact(claim, t.claim(f"Py.Replay.{lemma}", *args))


def _holds(flag: Term) -> Term:
    return t.claim("=", flag, _TRUE)


def _cast(natural: Term) -> Term:
    return t.integer("↑", natural)


def _cases(test: Term, yes: Term, no: Term) -> Term:
    return t.every(t.implies(test, yes), t.implies(t.claim("¬", test), no))


def meanings(claims: Iterable[Term], seen: set[Term]) -> list[Fact]:
    """Of their parts that are not yet `seen`, and of the parts that those bring."""
    pending, found = list(claims), []
    for claim in pending:
        for part in (part for part in visible(claim) if part not in seen):
            seen.add(part)
            facts = list(_meanings(part))
            found += facts
            pending += (fact.claim for fact in facts)
    return found


def _meanings(term: Term) -> Iterator[Fact]:
    head, args = term.head, term.args
    if head == "ite" and term.type is t.PROP:
        yield _fact("either", args, t.claim("↔", term, _cases(*args)))
    elif head == "ite":
        yield _fact("choice", args, _cases(args[0], *(t.claim("=", term, side) for side in args[1:])))
    elif head in ("≠", "GT.gt", "GE.ge"):
        yield from _meanings(t.claim("=", *args) if head == "≠" else t.claim("<≤"[head == "GE.ge"], *args[::-1]))
    elif head == "=" and args[0].type is t.PROP:
        yield _fact("claims", args, t.claim("↔", term, t.claim("↔", *args)))
    elif head == "=" and args[0].type is t.BOOL and args[1] is not _TRUE:
        yield _fact("flags", args, t.claim("↔", term, t.claim("↔", *map(_holds, args))))
    elif head in _BY_SIGN and args[0].type is t.NAT:
        yield _fact(_BY_SIGN[str(head)], args, t.claim("↔", term, t.claim(str(head), *map(_cast, args))))
    elif term.type is t.BOOL and (known := _flag(term)):
        yield _fact(known[0], args, t.claim("↔", _holds(term), known[1]))
    elif term.type is t.INT:
        yield from _integer(term)


def _flag(term: Term) -> tuple[str, Term] | None:
    match term.head:
        case "Bool.true":
            return "yes", t.TRUE
        case "Bool.false":
            return "no", t.claim("False")
        case "Decidable.decide":
            return "decided", term.args[0]
        case "Bool.not":
            return "negated", t.claim("¬", _holds(term.args[0]))
        case "Bool.and":
            return "both", t.claim("∧", *map(_holds, term.args))
        case "Bool.or":
            return "some", t.claim("∨", *map(_holds, term.args))
        case "Bool.xor":
            return "one", t.claim("¬", t.claim("↔", *map(_holds, term.args)))
        case "BEq.beq":
            return "equal", t.claim("=", *term.args)
        case "bne":
            return "unequal", t.claim("¬", t.claim("=", *term.args))
    return None


def _integer(term: Term) -> Iterator[Fact]:
    match term.head, term.args:
        case "Min.min" | "Max.max", (left, right):
            sides = (t.claim("=", term, side) for side in term.args[:: 1 if term.head == "Min.min" else -1])
            lemma = "least" if term.head == "Min.min" else "most"
            yield _fact(lemma, term.args, _cases(t.claim("≤", left, right), *sides))
        case "/" | "%", (whole, Term(int()) as divisor):
            quotient, left = t.integer("/", *term.args), t.integer("%", *term.args)
            parts = t.claim("=", t.integer("+", t.integer("*", quotient, divisor), left), whole)
            bounds = t.claim("≤", _ZERO, left), t.claim("<", left, divisor)
            yield _fact("divided", term.args, t.implies(t.claim("<", _ZERO, divisor), t.every(parts, *bounds)))
        case "↑", (Term("+" | "*" as sign, operands),):
            whole = t.integer(sign, *map(_cast, operands))
            yield _fact("sum" if sign == "+" else "product", operands, t.claim("=", term, whole))
        case "↑", (Term("-", operands),):
            whole = t.integer("Max.max", t.integer("-", *map(_cast, operands)), _ZERO)
            yield _fact("remainder", operands, t.claim("=", term, whole))
        case "↑", (Term("Int.toNat", operands),):
            yield _fact("clamped", operands, t.claim("=", term, t.integer("Max.max", *operands, _ZERO)))
        case "↑", (Term(str()),):
            yield _fact("natural", term.args, t.claim("≤", _ZERO, term))


def congruences(parts: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
    """Each two calls of one function. A `fun` is a function of what it takes from around it."""
    calls: dict[object, list[Term]] = defaultdict(list)
    for part in parts:
        symbol, args = applied(part)
        if args and is_named(part) and part.head not in (*MARKS, *_DEFINED):
            calls[symbol].append(part)
    pairs = (pair for alike in calls.values() for pair in itertools.combinations(alike, 2))
    return (pair for pair in pairs if not any(_differ(*each) for each in _arguments(*pair)))


def _differ(left: Term, right: Term) -> bool:
    return isinstance(left.head, int) and isinstance(right.head, int)


def _arguments(left: Term, right: Term) -> list[tuple[Term, Term]]:
    pairs = zip(applied(left)[1], applied(right)[1], strict=True)
    return list(dict.fromkeys(pair for pair in pairs if pair[0] is not pair[1]))


def _observed(call: Term) -> Term:
    return _cast(call) if call.type is t.NAT else _holds(call) if call.type is t.BOOL else call


def congruence(left: Term, right: Term) -> Term:
    premises = (t.claim("=", *pair) for pair in _arguments(left, right))
    left, right = _observed(left), _observed(right)
    same = t.claim("↔" if left.type is t.PROP else "=", left, right)
    return t.implies(functools.reduce(t.every, premises, t.TRUE), same)


def congruence_proof(left: Term, right: Term) -> Term:
    holes = {pair: t.hole(f"x{at}", pair[0].type) for at, pair in enumerate(_arguments(left, right))}
    symbol, args = applied(left)
    mixed = [holes.get(pair, pair[0]) for pair in zip(args, applied(right)[1], strict=True)]
    if isinstance(symbol.head, Term):
        general = t.replaced(symbol.head, dict(zip(t.holes(symbol.head), mixed, strict=True)))
    else:
        general = left.with_args(mixed)
    general = _observed(general)
    function = functools.reduce(lambda body, hole: t.function(hole, body), reversed(holes.values()), general)
    proof = t.claim("Py.Replay.same", function)
    for pair in holes:
        proof = t.claim("Py.Replay.applied", proof, *pair)
    return t.claim("Py.Replay.as_iff", proof) if general.type is t.PROP else proof


def chain(start: Term, equations: Sequence[Term]) -> Fact:
    """The equations, in order and either way round, lead from `start` to some term."""
    end, proof = start, t.claim("Py.Replay.same", start)
    for left, right in (each.args for each in equations):
        lemma, end = ("forth", right) if left is end else ("back", left)
        proof = t.claim(f"Py.Replay.{lemma}", proof, end)
    return Fact(t.implies(functools.reduce(t.every, equations, t.TRUE), t.claim("=", start, end)), proof)
