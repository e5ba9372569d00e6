"""What Z3 may take instances of, and at which terms."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.encoding import MARKS, Symbol, applied, is_named, visible
from pytest_code2lean.search.solving.polynomials import Ring, plus, written
from pytest_code2lean.search.solving.terms import Term

#: The proof of what `grind` knows already, and that of what Lean can work out.
KNOWN, BY_SIMP, BY_RFL = (
    t.claim("known"),
    t.claim("by simp +zetaDelta only [List.mem_cons, List.not_mem_nil, or_false]"),
    t.claim("rfl"),
)
BY_DECIDE, BY_KERNEL = t.claim("by decide"), t.claim("by py_kernel")
BY_KEYS, BY_MEMBERS = t.claim("by py_keys"), t.claim("by py_listed")
#: These have to be told what they prove.
UNSTATED = (BY_SIMP, BY_RFL, BY_DECIDE, BY_KERNEL, BY_KEYS, BY_MEMBERS)
_MOST_TRIGGERS = 4
_LONGEST_TABLE = 64


@dataclass(frozen=True)
class Fact:
    claim: Term
    proof: Term

    def at(self, values: Mapping[Term, Term]) -> Fact:
        return Fact(t.replaced(self.claim, values), t.replaced(self.proof, values))


@dataclass(frozen=True)
class Axiom:
    """Facts with holes. Each trigger is terms that together have every hole."""

    facts: tuple[Fact, ...]
    triggers: tuple[tuple[Term, ...], ...] = ()
    cost: int = 1
    reshapes: bool = False

    @functools.cached_property
    def terms(self) -> tuple[Term, ...]:
        return (*itertools.chain(*self.triggers), *(fact.claim for fact in self.facts))

    @functools.cached_property
    def holes(self) -> list[Term]:
        return t.holes(*self.terms)

    @functools.cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        return symbols(*self.terms)


def symbols(*terms: Term) -> tuple[Symbol, ...]:
    return tuple(dict.fromkeys(applied(part)[0] for term in terms for part in visible(term) if is_named(part)))


def of_symbol(symbol: Symbol) -> Iterator[Axiom]:
    """What a `fun` gives for an argument, and what a table holds."""
    if not isinstance(term := symbol.head, Term):
        return
    if term.head == "fun":
        argument = t.hole("a", term.type.args[0])
        stuck = t.make("apply", (term, argument), term.type.args[1])
        body = t.call(term, argument)
        compared = (t.claim("Py.Compared", *part.args) for part in visible(body) if compares_lists(part))
        yield Axiom((Fact(t.every(t.claim("=", stuck, body), *compared), KNOWN),), ((stuck,),), cost=0)
        return
    length = t.integer("↑", t.make("List.length", (term,), t.NAT))
    yield Axiom((Fact(t.claim("=", length, t.number(len(term.args))), BY_RFL),))
    if len(term.args) <= _LONGEST_TABLE:
        for at, item in enumerate(term.args):
            yield Axiom((Fact(t.claim("=", t.make("Py.get", (term, t.number(at)), item.type), item), BY_RFL),))
        # Left to itself, Z3 would try one position after another, and take all other instances anew for each.
        read = t.make("Py.get", (term, place := t.hole("k", t.INT)), term.type.args[0])
        each = (t.implies(t.claim("=", place, t.number(at)), t.claim("=", read, x)) for at, x in enumerate(term.args))
        yield Axiom((Fact(t.every(*each), KNOWN),), ((read,),), cost=0)
        member = t.claim("∋", term, value := t.hole("a", term.type.args[0]))
        cases = functools.reduce(
            lambda rest, case: t.claim("∨", case, rest), (t.claim("=", value, item) for item in reversed(term.args))
        )
        yield Axiom((Fact(t.claim("↔", member, cases), BY_SIMP),), ((member,),))


def compares_lists(term: Term) -> bool:
    return term.head in ("=", "≠", "BEq.beq", "bne") and term.args[0].type.head == "List"


def general(quantifier: Term) -> Term:
    """With holes for the ends of its range, and for all that its body takes from around it."""
    *ends, fun = quantifier.args
    return quantifier.with_args([*(t.hole(f"e{at}", t.INT) for at in range(len(ends))), t.closure(fun)[0]])


def of_quantifier(whole: Term) -> Iterator[Axiom]:
    """`whole` is `general`. It holds or fails at some item, and bears on each item that its body could be about."""
    *ends, fun = whole.args
    item, example = t.hole("k", fun.type.args[0]), witness(whole)
    at_ends = [_instance(whole, end) for end in ((ends[0], t.integer("-", ends[1], t.number(1))) if ends else ())]
    yield Axiom((_shown(whole, example),), ((whole,),))
    searched = [part.args[0] for part in visible(t.call(fun, item)) if part.head == "∋" and part.args[1] is item]
    for each in dict.fromkeys(each for each in searched if item not in t.holes(each)):
        yield Axiom((Fact(t.claim("Py.Searched", each), KNOWN),), ((whole,),), cost=0)
    if defining := _definition(whole):
        yield defining
        return
    found = list(_instances(whole, whole, ()))
    yield from found
    if item.type is t.INT:
        yield Axiom((Fact(t.claim("Py.Index", example), KNOWN),), ((whole,),), cost=0)
        if not found:
            yield Axiom((_instance(whole, item),), ((whole, t.claim("Py.Index", item)),), cost=2)
        else:
            yield Axiom(
                (_instance(whole, item),), ((whole, t.claim("Py.Index", item), t.claim("Py.Given", item)),), 3, True
            )
    if at_ends and not found:
        yield Axiom(tuple(at_ends), ((whole,),), cost=2)
    elif at_ends:
        yield Axiom(
            tuple(at_ends), ((whole, t.claim("Py.Given", whole.args[0]), t.claim("Py.Given", whole.args[1])),), cost=3
        )


def _definition(whole: Term) -> Axiom | None:
    """What is so of a function for all arguments is wanted where it is called, and not where its body could be."""
    body, items, facts = whole, list[Term](), []
    while body.head == "∀":
        items.append(t.hole(f"k{len(items)}", body.args[0].type.args[0]))
        facts.append(_instance(body, items[-1]))
        body = t.call(body.args[0], items[-1])
    calls = [part for part in visible(body) if str(part.head).startswith("fn.")]
    if not (items and (call := next((each for each in calls if list(each.args) == items), None))):
        return None
    return Axiom(tuple(facts), ((whole, call),), 3 if sum(each.head == call.head for each in calls) > 1 else 1)


def witness(whole: Term) -> Term:
    name = {"Py.AllIn": "unlikeIn", "Py.AnyIn": "suchIn", "∀": "unlike", "∃": "such"}[str(whole.head)]
    return t.make(f"Py.{name}", whole.args, whole.args[-1].type.args[0])


def _within(whole: Term, item: Term) -> list[Term]:
    """That the item is in the range, if there is one, and then the body at the item."""
    *ends, fun = whole.args
    return [*([t.claim("≤", ends[0], item), t.claim("<", item, ends[1])] if ends else []), t.call(fun, item)]


def _lemma(whole: Term, suffix: str, *more: Term) -> Term:
    name = {"Py.AllIn": "all", "Py.AnyIn": "any", "∀": "forall", "∃": "exists"}[str(whole.head)]
    return t.claim(f"Py.{name}_{suffix}", *whole.args, *more)


def is_universal(whole: Term) -> bool:
    return whole.head in ("Py.AllIn", "∀")


def _instance(whole: Term, item: Term) -> Fact:
    parts = _within(whole, item)
    return Fact(
        t.implies(whole, *parts) if is_universal(whole) else t.implies(*parts, whole), _lemma(whole, "at", item)
    )


def _shown(whole: Term, example: Term) -> Fact:
    parts = _within(whole, example)
    holds = t.implies(t.implies(*parts), whole) if is_universal(whole) else t.implies(whole, t.every(*parts))
    return Fact(holds, _lemma(whole, "by"))


def _instances(outermost: Term, whole: Term, earlier: tuple[tuple[Term, Fact], ...]) -> Iterator[Axiom]:
    """Where no term has a quantifier's variable alone, it is found together with those of the quantifiers inside."""
    item = t.hole(f"k{len(earlier)}", whole.args[-1].type.args[0])
    chain = (*earlier, (item, _instance(whole, item)))
    items, body = [each for each, _ in chain], t.call(whole.args[-1], item)
    found = list(_triggers(body, items))[:_MOST_TRIGGERS]
    for trigger, values, cost in found:
        facts = tuple(fact.at(values) for _, fact in chain)
        yield Axiom(facts, ((outermost, trigger),), cost)
    for read in _from_the_end(body, item) if not earlier else ():
        place = t.integer("+", t.integer("↑", t.make("List.length", read.args[:1], t.NAT)), read.args[1])
        if at := _solved(Ring(through_casts=False), read.with_args([read.args[0], place]), item):
            same = t.claim("=", read, read.with_args([read.args[0], place]))
            inside = (
                t.claim("<", read.args[1], t.number(0)),
                t.claim("≤", t.integer("Neg.neg", place.args[0]), read.args[1]),
            )
            back = Fact(t.implies(*inside, same), t.claim("Py.Fact.get_back", *read.args))
            yield Axiom((chain[0][1].at(at), back.at(at)), ((outermost, read.with_args([read.args[0], item])),), 3)
    if not found and len(chain) < 6:
        for inner in (part for part in visible(body) if part.head in t.QUANTIFIERS and item in t.holes(part)):
            yield from _instances(outermost, inner, chain)


def _from_the_end(body: Term, item: Term) -> Iterator[Term]:
    """Reads such as `xs[-k]` and `xs[-1 - k]`, which say something of `xs[j]` too."""
    for part in (part for part in visible(body) if part.head == "Py.get" and item not in t.holes(part.args[0])):
        index = Ring().of(part.args[1])
        if index.get((item,)) == -1 and set(index) <= {(item,), ()} and index.get((), 0) <= 0:
            yield part


def _triggers(body: Term, items: list[Term]) -> Iterator[tuple[Term, dict[Term, Term], int]]:
    """The smallest terms that fix the items. At `xs[n - k]` it is any `xs[j]`, with `n - j` for `k`."""
    ring, found = Ring(), dict[Term, dict[Term, Term]]()
    for part in visible(body):
        if not is_named(part) or part.head in ("fun", *t.QUANTIFIERS, *MARKS, "Max.max", "Min.min", "Int.toNat"):
            continue
        if not set(items) <= set(t.holes(part)) or any(inner in found for inner in visible(part)):
            continue
        if all(is_named(inner) or inner.is_leaf(t.HOLE) or isinstance(inner.head, int) for inner in visible(part)):
            found[part] = {}
        elif len(items) == 1 and (solved := _solved(ring, part, items[0])):
            found[part] = solved
    # A term that has the item inside arithmetic, or several of one function, can bring another of its kind.
    heads = [part.head for part in visible(body) if is_named(part) and set(items) & set(t.holes(part))]
    for part, values in sorted(found.items(), key=lambda each: bool(each[1])):
        trigger = part.with_args(items[0] if items[0] in t.holes(arg) else arg for arg in part.args) if values else part
        alike = {other.args[1:] for other in found if other.head == part.head}
        yield (
            trigger,
            values,
            3
            if len(alike) > 1
            or ((part.head == "Py.value" or str(part.head).startswith("fn.")) and heads.count(part.head) > 1)
            else 1,
        )


def _solved(ring: Ring, part: Term, item: Term) -> dict[Term, Term] | None:
    mentioning = [arg for arg in part.args if item in t.holes(arg)]
    others = [inner for arg in part.args if arg not in mentioning for inner in visible(arg)]
    if len(mentioning) != 1 or item.type is not t.INT or mentioning[0].type is not t.INT:
        return None
    if not all(is_named(inner) or inner.is_leaf(t.HOLE) or isinstance(inner.head, int) for inner in others):
        return None
    polynomial = ring.of(mentioning[0])
    weight, rest = polynomial.get((item,), 0), {key: each for key, each in polynomial.items() if key != (item,)}
    if not weight or item in t.holes(*itertools.chain(*rest)):
        return None
    difference = written(plus({}, plus(ring.of(item), rest, -1), 1 if weight > 0 else -1))
    return {item: difference if abs(weight) == 1 else t.integer("/", difference, t.number(abs(weight)))}


def retyped(axiom: Axiom, types: Mapping[Term, Term]) -> Axiom:
    facts = tuple(Fact(t.retyped(fact.claim, types), t.retyped(fact.proof, types)) for fact in axiom.facts)
    triggers = tuple(tuple(t.retyped(term, types) for term in trigger) for trigger in axiom.triggers)
    return replace(axiom, facts=facts, triggers=triggers)
