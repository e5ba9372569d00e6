"""Small inputs for traces. They collide and repeat far more often than a test's, which is what refutes a guess."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence, Sized
from typing import Any, TypeVar

from pytest_code2lean import ir
from pytest_code2lean.ir.interpreter import FAILED, LoopId, Machine, Values
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import (
    BoolType,
    BytesType,
    DictType,
    IntType,
    ItselfType,
    ListType,
    NoneType,
    ObjectType,
    OptionalType,
    ProductType,
    StrType,
    Type,
    UnionType,
)
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import collection
from pytest_code2lean.library.families import Atom
from pytest_code2lean.library.patterns.texts import text_for
from pytest_code2lean.library.patterns.values import Regex
from pytest_code2lean.sampling.objects import native
from pytest_code2lean.search.proving.walks import walks

T = TypeVar("T")

_WANTED = 110
_TRIES = 2500
_GIVEN = 30
#: Of an argument. What is inside one is shorter.
_LONGEST = 7
#: Of a tree.
_LEVELS = 3
#: So many inputs should take each loop through so many iterations.
_OFTEN, _DEEP = 20, 4
_CHANGES, _STEPS, _LARGE = 2000, 15_000, 120


def choose(spec: FunctionSpec, machine: Machine, given: Sequence[Sequence[Any]]) -> list[Values]:
    """Our own inputs that satisfy `requires`, the same on every run, and then some of the given ones."""
    parameters = spec.model.parameters
    nodes = ir.walk(*spec.functions, *(clause.expr for clause in (*spec.requires, *spec.ensures)))
    source = _Source([node.value for node in nodes if isinstance(node, ir.Const)])
    requires = [machine.value(clause.expr) for clause in spec.requires]
    found: dict[str, Values] = {}
    for _ in range(_TRIES):
        source.restyle()
        values = {var.name: source.draw(var.type) for var in parameters}
        values = source.related(values, parameters)
        if all(holds(values) is True for holds in requires):
            found[repr(values)] = values
            if len(found) == _WANTED:
                break
    shortest = sorted(given, key=_size)
    # Chance seldom makes an object that keeps to its class's invariant.
    lacking = (_WANTED - len(found)) * any(var.type.contains(ObjectType) for var in parameters)
    spread = shortest[:: max(1, len(shortest) // max(_GIVEN, lacking))]
    drawn = [
        *found.values(),
        *({var.name: native(arg, var.type) for var, arg in zip(parameters, args, strict=True)} for args in spread),
    ]
    admitted = (values for values in walks(spec, machine, drawn) if all(holds(values) is True for holds in requires))
    return [*drawn, *_deeper(spec, machine, drawn, source), *admitted] if parameters else drawn


def _deeper(spec: FunctionSpec, machine: Machine, drawn: Sequence[Values], source: _Source) -> list[Values]:
    """Changed inputs that take some loop through several iterations, where few do: it may stand behind a rare test."""
    parameters, requires = spec.model.parameters, [machine.value(clause.expr) for clause in spec.requires]
    run, reached = machine.outcome(ir.Call(spec.root, parameters, spec.model.returns)), set[tuple[LoopId, int]]()
    depths: dict[LoopId, int] = {}

    def observe(loop: LoopId, first: bool, values: Values, entry: Values) -> None:
        depths[loop] = 0 if first else depths[loop] + 1
        reached.add((loop, min(depths[loop], _DEEP)))

    def marks(values: Values) -> set[tuple[LoopId, int]]:
        reached.clear()
        machine.observer = observe
        is_done = run(values) is not FAILED
        machine.observer = None
        return set(reached) if is_done else set()

    known = {repr(values): (values, marks(values)) for values in drawn if sum(map(_size, values.values())) < _LARGE}
    counts = Counter(mark for _, found in known.values() for mark in found)
    loops = [(f.name, node.number) for f in spec.code for node in ir.walk(f) if isinstance(node, ir.Loop)]
    added, last = list[Values](), machine.spent + _STEPS
    for _ in range(_CHANGES if known else 0):
        is_enough = len(known) >= _WANTED and all(counts[loop, _DEEP] >= _OFTEN for loop in loops)
        if is_enough or machine.spent > last:
            break
        rivals = source.some(list(known.values()))
        parent, _ = min(rivals, key=lambda rival: min((counts[mark] for mark in rival[1]), default=len(known)))
        values = source.changed(parent, parameters)
        if repr(values) not in known and all(holds(values) is True for holds in requires):
            found = marks(values)
            if len(known) < _WANTED or any(counts[mark] < _OFTEN for mark in found):
                known[repr(values)] = values, found
                counts.update(found)
                added.append(values)
    return added


def arbitrary(function: ir.Function) -> Iterator[Values]:
    """Arguments for a helper, whatever its callers would give it."""
    source = _Source([node.value for node in ir.walk(function) if isinstance(node, ir.Const)])
    for _ in range(_WANTED):
        source.restyle()
        yield {var.name: source.draw(var.type) for var in function.parameters}


def _size(value: Any) -> int:
    if isinstance(value, int):
        return value.bit_length()
    return (
        sum(1 + _size(item) for item in value)
        if isinstance(value, list | tuple)
        else len(value)
        if isinstance(value, Sized)
        else 0
    )


class _Source:
    def __init__(self, constants: list[Any]) -> None:
        self._random = random.Random(0)
        self._numbers = sorted({value for value in constants if type(value) is int} | {0})
        letters = {letter for value in constants if isinstance(value, str) for letter in value}
        self._letters = sorted(letters | set("abA1 "))
        self._own_letters = sorted(letters) or self._letters
        self._words = sorted({value for value in constants if isinstance(value, str) and len(value) > 1})
        self._patterns = [value for value in constants if isinstance(value, Regex)]
        self._depth = 0
        self.restyle()

    def restyle(self) -> None:
        """The arguments of one call share a style, since `requires` often asks for equal lengths or for order."""
        pick = self._random.choice
        self._bounds = pick([(0, 3), (-3, 3), (0, 9), (1, 12), (-9, 9), (-30, 30), (0, 130)])
        if self._numbers[-1] > 30 and self._random.random() < 0.3:
            self._bounds = (self._random.choice(self._numbers[-4:-1]), self._numbers[-1] - self._random.randint(0, 1))
        self._length = pick([None, None, self._random.randint(0, 6)])
        self._ascending = pick([True, False, False, False])
        self._near_constants = pick([0, 0, 0.3, 0.7])
        mixed = self._random.sample(self._letters, self._random.randint(2, len(self._letters)))
        self._alphabet = pick([mixed, mixed, self._own_letters, list("0159"), list("ABZ")])
        self._quoting = pick([0, 0.5, 1]) if self._words else 0

    def related(self, values: Values, parameters: Sequence[ir.Var]) -> Values:
        """Now and then one argument is another again, or nearly, or is its own mirror image."""
        pick = self._random.choice
        if parameters and self._random.random() < 0.25:
            first, second = pick(parameters), pick(parameters)
            given: Any = values[second.name]
            if first.type == second.type and type(given) in (list, str, bytes):
                changed = given + given[::-1] if first == second else pick([given, given[:-1] + values[first.name][:1]])
                return {**values, first.name: changed}
        return values

    def some(self, items: Sequence[T]) -> list[T]:
        return self._random.choices(items, k=4)

    def changed(self, values: Values, parameters: Sequence[ir.Var]) -> Values:
        """One argument is drawn anew or a little different. Now and then all that are sequences grow together."""
        pick = self._random.choice
        self.restyle()
        chosen = [pick(parameters)] if self._random.random() < 0.8 else parameters
        changes = {var.name: self._near(values[var.name], var.type, values) for var in chosen}
        return {**values, **changes}

    def _near(self, value: Any, type_: Type, others: Values) -> Any:
        pick = self._random.choice
        if isinstance(type_, IntType):
            lists = [each for each in others.values() if isinstance(each, list)]
            items = [item for each in lists for item in each if type(item) is int]
            return pick([value - 1, value + 1, 2 * value, self._integer(), sum(items), *items[-2:], *map(len, lists)])
        if not isinstance(type_, ListType | StrType) or len(value) > 9:
            return self.draw(type_)
        at, fresh = self._random.randint(0, len(value)), self.draw(type_)[:1]
        item = pick([fresh, fresh, value[at : at + 1], value[:1]])
        grown = [value[:at] + item + value[at:], item + value + item, value + item, value + value[::-1]]
        if value and type(value[-1]) is int:
            grown.append([*value, value[-1] + self._random.randint(0, 3)])
        return pick([*grown, value[:at] + item + value[at + 1 :], value[:at] + value[at + 1 :]])

    def _integer(self) -> int:
        if self._random.random() < self._near_constants:
            return self._random.choice(self._numbers) + self._random.randint(-1, 1)
        return self._random.randint(*self._bounds)

    def draw(self, type_: Type, longest: int = _LONGEST) -> Any:
        pick = self._random.choice
        length = range(min(longest, self._random.randint(0, longest) if self._length is None else self._length))
        match type_:
            case IntType():
                return self._integer()
            case BoolType():
                return pick([False, True])
            case StrType() if self._patterns and self._random.random() < 0.6:
                return text_for(pick(self._patterns), self._random)
            case StrType() if self._quoting and longest < _LONGEST and self._random.random() < self._quoting:
                return pick(self._words)
            case StrType():
                return "".join(pick(self._alphabet) for _ in length)
            case BytesType():
                return native(bytes(self._integer() % 256 for _ in length), type_)
            case OptionalType():
                return pick([None, self.draw(type_.item, longest), self.draw(type_.item, longest)])
            case UnionType():
                members = [self.draw(arg.item, longest) for arg in type_.args]
                chosen = self._random.randrange(len(members))
                return tuple(member if at == chosen else None for at, member in enumerate(members))
            case ItselfType() if self._depth < _LEVELS and self._random.random() < 0.7:
                self._depth += 1
                inner = self.draw(type_.whole(), 2)
                self._depth -= 1
                return inner
            case ProductType():
                return tuple(self.draw(arg, longest) for arg in type_.args)
            case DictType():
                return native({self.draw(type_.args[0], 2): self.draw(type_.args[1], 3) for _ in length}, type_)
        if isinstance(atoms := family(type_), Atom):
            return atoms.built(lambda part: self.draw(part, longest))
        items = [self.draw(type_.item, pick([1, 3])) for _ in length]
        if self._ascending and not type_.item.contains(OptionalType, NoneType, DictType):
            items.sort()
        return collection(type_).collect(items)
