"""Values that are written out: constants differ, an enum has no other members, and the rest hold what they list."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pytest_code2lean.search.solving import decimals, floats
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import BY_DECIDE, BY_KERNEL, BY_KEYS, BY_MEMBERS, BY_RFL, Axiom, Fact
from pytest_code2lean.search.solving.terms import Term

MOST_WRITTEN = 40
_TEXT = t.make("List", (t.INT,))
_CONSTRUCTORS = ("list", "::", "Prod.mk", "Option.some", "Option.none", "Bool.true", "Bool.false")


class Declared(NamedTuple):
    #: By the name of an enum.
    members: Mapping[str, Sequence[str]]
    #: By the name of a record's constructor.
    fields: Mapping[str, Sequence[str]]
    #: By the name of an enum's `value`, where those are integers: one for each member.
    values: Mapping[str, Sequence[Any]]


class Literals:
    def __init__(self, declared: Declared) -> None:
        self._fields, self._values = declared.fields, declared.values
        self._members = {
            t.make(name): [t.make(member, (), t.make(name)) for member in members]
            for name, members in declared.members.items()
        }
        self._of_table = functools.cache(lambda table: list(self._table(table)))
        self._of_enum = functools.cache(lambda type_: list(self._enum(type_)))

    def about(self, claims: Iterable[Term]) -> list[Axiom]:
        parts = t.subterms(*claims)
        tables = (part for part in parts if part.head in ("Py.setOf", "Py.dictOf") and not part.depth)
        found = [axiom for table in tables for axiom in self._of_table(table)]
        found += decimals.about(parts)
        for type_ in dict.fromkeys(part.type for part in parts if part.sort in self._members):
            found += self._of_enum(type_)
        found += (self._record(part) for part in parts if part.head in self._fields and part.args)
        found += self._smaller(parts) if any(part.head == "Py.size" for part in parts) else ()
        found += floats.about(parts)
        wholes = (arg for part in parts for arg in (part.args[:1] if part.head == "::" else part.args))
        texts = {tuple(_items(each) or ()): each for each in wholes if each.sort is _TEXT and self._is_literal(each)}
        return list(dict.fromkeys([*found, *_apart([each for items, each in texts.items() if len(items) > 1])]))

    def _is_literal(self, term: Term) -> bool:
        return all(
            isinstance(part.head, int) or part.head in _CONSTRUCTORS or part in self._members.get(part.type, ())
            for part in t.subterms(term)
        )

    def _enum(self, type_: Term) -> Iterator[Axiom]:
        if len(members := self._members[type_]) <= MOST_WRITTEN:
            yield from _apart(members)
            for member, number in zip(members, self._values.get(read := f"{type_.head}.value", ()), strict=False):
                same = t.claim("=", t.integer(read, member), t.number(number))
                yield Axiom((Fact(same, BY_DECIDE),))
            if (numbers := self._values.get(read)) and all(low < high for low, high in itertools.pairwise(numbers)):
                yield _ordered(type_, read)
            value, cases = t.hole("a", type_), " ∨ ".join(f"x' = {member.head}" for member in members)
            proof = t.claim(f"(show ∀ x' : {type_.head}, {cases} by intro x'; cases x' <;> decide)", value)
            yield Axiom((Fact(_one_of(value, members), proof),), ((t.claim("Py.Given", value),),), cost=2)

    def _record(self, made: Term) -> Axiom:
        whole = made.with_args(t.hole(f"a{at}", arg.type) for at, arg in enumerate(made.args))
        fields = zip(self._fields[str(made.head)], whole.args, strict=True)
        same = (t.claim("=", t.make(field, (whole,), value.type), value) for field, value in fields)
        return Axiom(tuple(Fact(claim, BY_RFL) for claim in same), ((whole,),), cost=0)

    def _smaller(self, parts: Iterable[Term]) -> Iterator[Axiom]:
        fields = {field for each in self._fields.values() for field in each}
        for read in (part.with_args([t.hole("a", part.args[0].type)]) for part in parts if part.head in fields):
            inner, outer = (t.integer("Py.size", each) for each in (read, *read.args))
            stated = f"∀ x' : {read.args[0].type.head}, Py.size ({read.head} x') < Py.size x'"
            proof = t.claim(f"(show {stated} by py_smaller)", *read.args)
            yield Axiom((Fact(t.claim("<", inner, outer), proof),), ((inner,),), cost=0)

    def _table(self, table: Term) -> Iterator[Axiom]:
        items = _items(table.args[0])
        if not items or len(items) > MOST_WRITTEN:
            return
        if table.head == "Py.setOf":
            yield from self._collection(table, items)
        elif all(item.head == "Prod.mk" and self._is_literal(item.args[0]) for item in items):
            yield from self._dict(table, {item.args[0]: item.args[1] for item in items})

    def _collection(self, whole: Term, items: Sequence[Term]) -> Iterator[Axiom]:
        if all(map(self._is_literal, items)):
            member = t.claim("∋", whole, value := t.hole("a", items[0].type))
            yield Axiom((Fact(t.claim("↔", member, _one_of(value, items)), BY_MEMBERS),), ((member,),), cost=0)

    def _dict(self, table: Term, entries: Mapping[Term, Term]) -> Iterator[Axiom]:
        key_type, value_type = table.type.args[0].args
        optional, key = t.make("Option", (value_type,)), t.hole("k", key_type)
        # `rfl` takes time that doubles with each entry, but the kernel cannot compare variables.
        proof = BY_RFL if any(part.is_leaf(t.VARIABLE) for part in t.subterms(table)) else BY_KERNEL
        for known, value in entries.items():
            read, held = t.make("Py.lookup", (table, known), optional), t.make("Option.some", (value,), optional)
            yield Axiom((Fact(t.claim("=", read, held), proof),))
            yield from self._collection(value, items) if (items := _items(value)) else ()
        read = t.make("Py.lookup", (table, key), optional)
        missing = t.claim("=", read, t.make("Option.none", (), optional))
        listed = [item.args[0] for item in _items(table.args[0]) or ()]
        yield Axiom((Fact(t.claim("∨", missing, _one_of(key, listed)), BY_KEYS),), ((read,),), cost=0)


def _ordered(enum: Term, read: str) -> Axiom:
    """Lean orders members as they are written, which is here the order of their values."""
    pair = t.hole("a", enum), t.hole("b", enum)
    less = t.make("Py.Less.less", pair, t.BOOL)
    below = t.claim("<", *(t.integer(read, each) for each in pair))
    claim = t.claim("↔", t.claim("=", less, t.make("Bool.true", (), t.BOOL)), below)
    stated = f"∀ x' y' : {enum.head}, Py.less x' y' = true ↔ {read} x' < {read} y'"
    proof = t.claim(f"(show {stated} by intro x' y'; cases x' <;> cases y' <;> decide)", *pair)
    return Axiom((Fact(claim, proof),), ((less,),), cost=0)


def _items(term: Term) -> Sequence[Term] | None:
    """Those of a list that is written out."""
    *first, rest = t.operands("::", term)
    return [*first, *rest.args] if rest.head == "list" else None


def _one_of(value: Term, items: Sequence[Term]) -> Term:
    cases = (t.claim("=", value, item) for item in reversed(items))
    return functools.reduce(lambda rest, case: t.claim("∨", case, rest), cases)


def _apart(values: Sequence[Term]) -> Iterator[Axiom]:
    for pair in itertools.combinations(values[:MOST_WRITTEN], 2):
        yield Axiom((Fact(t.claim("¬", t.claim("=", *pair)), BY_DECIDE),))
