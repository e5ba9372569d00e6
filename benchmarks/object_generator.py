"""Seeded random programs about objects: a class with random methods, and a function that uses an instance of it.

The fields take part as variables do. Objects get second names freely, so many programs are rightly refused.
"""

import random

from program_generator import BOOL, HEADER, INT, INTS, STR, Program, _indented

_PRELUDE = """
import dataclasses, enum, functools, heapq, logging, typing

T = typing.TypeVar("T")

class Right(enum.Flag):
    READ = 1
    WRITE = 2
    OWN = 8

class Entry(typing.TypedDict):
    size: int
    note: typing.NotRequired[str]

@dataclasses.dataclass(frozen=True, order=True)
class Coin:
    cents: int
    def __add__(self, other: "Coin") -> "Coin":
        return Coin(self.cents + other.cents)

@dataclasses.dataclass
class Item:
    n: int = 0
    tags: list[int] = dataclasses.field(default_factory=list)
    def take(self, amount: int) -> int:
        self.tags.append(amount)
        if amount > self.n:
            raise ValueError
        self.n -= amount
        return self.n

@dataclasses.dataclass
class Link:
    n: int
    rest: "Link | None" = None

class Pile(typing.Generic[T]):
    def __init__(self) -> None:
        self.held: list[T] = []
    def __len__(self) -> int:
        return len(self.held)
    def __iter__(self) -> typing.Iterator[T]:
        yield from self.held
    def push(self, item: T) -> None:
        self.held.append(item)

def twice(action, n):
    return action(action(n))

class Base:
    def __init__(self, count: int) -> None:
        self.count = count
        self.numbers: list[int] = [count]

class Box(Base):
    def __init__(self, count: int, name: str) -> None:
        super().__init__(count + 1)
        self.name = name
        self.items: list[Item] = [Item(count), Item(2)]
        self.table: dict[str, Item] = {name: Item(3)}
        self.spare: Item | None = None
{fields}
    def __getitem__(self, key: str) -> Item:
        return self.table[key]
    def settle(self, item: Item) -> int:
        item.n += len(self.items)
        self.count += sum(each.n for each in self.items) + sum(each.n for each in self.table.values())
        return item.n
    def drop(self) -> Item:
        return self.items.pop(0)
    def find(self, n: int) -> Item | None:
        for item in self.items:
            if item.n >= n:
                return item
        return None
"""
#: Further fields, of which a program has a few: the annotation, the first value, statements, and integers made of it.
#: `{b}` is the box, `{i}` an int, `{s}` a str and `{c}` a bool.
_FAMILIES = {
    "queue": (
        "collections.deque[int]",
        "collections.deque()",
        ["{f}.append({i})", "{f}.appendleft({i})", "{f}.popleft()"],
        ["len({f})", "{f}[0]", "sum({f})", "{f}.pop()"],
    ),
    "recent": (
        "collections.deque[int]",
        "collections.deque([1, 2], maxlen=count % 4)",
        ["{f}.append({i})", "{f}.appendleft({i})", "{f}.popleft()", "{f}.clear()"],
        ["len({f})", "{f}[-1]", "sum({f})", "int({i} in {f})"],
    ),
    "order": (
        "collections.OrderedDict[str, int]",
        "collections.OrderedDict()",
        ["{f}[{s}] = {i}", "{f}.move_to_end({s})", "{f}.move_to_end({s}, last={c})", "del {f}[{s}]"],
        ["{f}.popitem(last=False)[1]", "{f}.popitem()[1]", "{f}.get({s}, 1)", "list({f}.values())[0]"],
    ),
    "groups": (
        "dict[str, list[int]]",
        "collections.defaultdict(list)",
        ["{f}[{s}].append({i})", "{f}[{s}] += [{i}]", "{f}.pop({s}, None)"],
        ["len({f}[{s}])", "len({f})"],
    ),
    "heap": ("list[int]", "[]", ["heapq.heappush({f}, {i})", "bisect.insort({f}, {i})"], ["heapq.heappop({f})"]),
    "agenda": (
        "list[tuple[int, str, set[int]]]",
        "[]",
        ["heapq.heappush({f}, ({i}, {s}, set()))", "heapq.heapify({f})"],
        ["heapq.heappop({f})[0]", "len({f}[0][1])"],
    ),
    "lanes": (
        "collections.defaultdict[str, collections.deque[int]]",
        "collections.defaultdict(collections.deque)",
        ["{f}[{s}].append({i})", "{f}[{s}].appendleft({i})", "{f}.pop({s}, None)"],
        ["{f}[{s}].popleft()", "len({f})"],
    ),
    "rights": (
        "Right",
        "Right.READ",
        ["{f} |= Right.OWN", "{f} ^= Right.WRITE | Right.READ", "{f} = ~{f}", "{f} &= ~Right.READ"],
        ["{f}.value", "int(Right.READ | Right.OWN in {f})", "(1 if {f} & Right.WRITE else 2)"],
    ),
    "entry": (
        "Entry",
        "{'size': count}",
        ["{f}['size'] += {i}", "{f}['note'] = {s}", "del {f}['note']", "{f} = Entry(note={s}, size={i})"],
        ["{f}['size']", "len({f}['note'])", "len({f}.get('note', {s}))", "int('note' in {f})"],
    ),
    "either": (
        "Coin | int | str | None",
        "None",
        ["{f} = {i}", "{f} = {s}", "{f} = Coin({i}) + Coin(1)", "{f} = None", "{f} = {i} if {c} else Coin(2)"],
        [
            "({f}.cents if isinstance({f}, Coin) else len({f}) if isinstance({f}, str) else {f} or 7)",
            "int({f} == {i})",
            "int(isinstance({f}, int | str))",
            "(3 if {f} else 4)",
        ],
    ),
    "pile": (
        "Pile[int]",
        "Pile[int]()",
        ["{f}.push({i})"],
        ["len({f})", "sum({f})", "int({i} in {f})", "int(not {f})"],
    ),
    "chain": (
        "Link | None",
        "None",
        ["{f} = Link({i}, {f})", "{f} = {f}.rest", "{f}.n += {i}"],
        ["{f}.n", "{f}.rest.n", "int({f} is None)"],
    ),
    "log": ("logging.Logger", "logging.getLogger('box')", ["{f}.debug('%s', {i}, exc_info=False)"], ["0"]),
}
_ITEMS = [
    *("{b}.items[{i} % 3]", "{b}.items[0]", "{b}.table[{s}]", "{b}[{s}]", "{b}[{b}.name]", "{b}.table.get({s})"),
    *("{b}.table.setdefault({s}, Item({i}))", "{b}.find({i})", "{b}.spare", "Item({i})", "{b}.items.pop()"),
    *("{b}.drop()", "{b}.table.pop({s}, None)", "min({b}.items, key=lambda each: each.n % 3)"),
    "next((each for each in {b}.items if each.n > {i}), None)",
]
_MOVES = [
    *("{b}.items.append({item})", "{b}.table[{s}] = {item}", "{b}.spare = {item}", "{b}.items.reverse()"),
    *("{item}.take({i})", "{item}.take({i})", "{item}.n += {i}", "{item}.tags.append({i})", "{item}.tags = [{i}]"),
    *("{b}.items.sort(key=lambda each: each.n)", "{b}.table.pop({s}, None)", "{b}.count, {b}.name = {i}, {s}"),
]
_NUMBERS = [
    "{item}.n",
    "{b}.settle({item})",
    "{item}.take({i})",
    "len({item}.tags)",
    "twice(lambda k: k + {b}.count, {i})",
]
_LOOPS = ["for {0} in {b}.items:", "for {0} in {b}.table.values():", "for _, {0} in {b}.table.items():"]


class _Holes(dict):
    def __init__(self, program, depth, **given):
        super().__init__(b=program.box, **given)
        self.program, self.depth = program, depth

    def __missing__(self, key):
        if key == "item":
            return self.program.item(self.depth)
        return self.program.expression({"i": INT, "s": STR, "c": BOOL}[key], self.depth)


class ObjectProgram(Program):
    def __init__(self, seed):
        self.pick, self.names, self.helpers, self.methods = random.Random(seed), 0, [], []
        self.families = self.pick.sample(sorted(_FAMILIES), 2)
        fields = [f"        self.{name}: {_FAMILIES[name][0]} = {_FAMILIES[name][1]}" for name in self.families]
        methods = [line for at in range(self.pick.randint(0, 2)) for line in self.method(f"step{at}")]
        self.text = "\n".join([HEADER, _PRELUDE.replace("{fields}", "\n".join(fields)), *methods, "", *self.main(), ""])

    def start(self, box):
        self.box, self.objects, self.returns, number = box, [], INT, self.fresh()
        self.variables = {number: INT, f"{box}.count": INT, f"{box}.name": STR, f"{box}.numbers": INTS}
        return number

    def method(self, name):
        head = f"def {name}(self, {self.start('self')}: int) -> int:"
        body = [*self.block(2, in_loop=False), f"return {self.expression(INT, 1)}"]
        self.methods.append(name)
        return _indented([head, *_indented(body)])

    def main(self):
        number, is_given = self.start("box"), self.pick.random() < 0.5
        making = [] if is_given else [f"box = Box({number}, 'a')"]
        body = [*making, *self.block(2, in_loop=False), *self.block(1, in_loop=False)]
        # What the function made is seen only through its result.
        seen = [] if is_given else ["sum(each.n + len(each.tags) for each in box.items)", "box.count", "len(box.table)"]
        seen += [f"({name}.n if {name} else 0)" for name in self.objects if self.pick.random() < 0.5]
        ending = f"return {' + '.join([self.expression(INT, 1), *seen])}"
        return [
            "@lean_verified",
            f"def program({'box: Box, ' * is_given}{number}: int) -> int:",
            *_indented([*body, ending]),
        ]

    def filled(self, template, depth, **given):
        return template.format_map(_Holes(self, depth, **given))

    def item(self, depth):
        if self.objects and self.pick.random() < 0.6:
            return self.pick.choice(self.objects)
        return self.filled(self.pick.choice(_ITEMS), max(depth - 1, 0))

    def of_a_family(self, column, depth):
        name = self.pick.choice(self.families)
        return self.filled(self.pick.choice(_FAMILIES[name][column]), depth, f=f"{self.box}.{name}")

    def inner(self, depth, in_loop, **more):
        outer = list(self.objects)
        lines = super().inner(depth, in_loop, **more)
        self.objects = outer
        return lines

    def statement(self, depth, in_loop):
        pick, name = self.pick, self.fresh()
        kind = pick.choice(
            ["plain", "family", "family", "name", "move", "move", "cursor", *["loop", "try"] * (depth > 0)]
        )
        if kind == "family":
            return [self.of_a_family(2, 0)]
        if kind == "move":
            return [self.filled(pick.choice(_MOVES), 0)]
        if kind == "name":
            line = f"{name} = {self.item(0)}"
            self.objects.append(name)
            return [line]
        if kind == "cursor":
            reads = [
                f"next({name}, 5)",
                f"sum(itertools.islice({name}, {self.expression(INT, 0)} % 3))",
                f"sum({name})",
            ]
            return [
                f"{name} = iter({self.expression(INTS, 1)})",
                f"{self.box}.count += next({name}, 1) - {pick.choice(reads)}",
            ]
        if kind == "loop":
            self.objects.append(name)
            lines = [pick.choice(_LOOPS).format(name, b=self.box), *self.inner(depth, True)]
            self.objects.remove(name)
            return lines
        if kind == "try":
            ending = pick.choice(["except ValueError:", "except Exception:", "except LookupError:", "finally:"])
            return ["try:", *self.inner(depth, in_loop), ending, *self.inner(1, in_loop)]
        return super().statement(depth, in_loop)

    def expression(self, type_, depth):
        style = self.pick.random()
        if type_ == INT and depth > 0 and style < 0.25:
            return self.of_a_family(3, depth - 1)
        if type_ == INT and depth > 0 and style < 0.5:
            calls = [f"{{b}}.{name}({{i}})" for name in self.methods] * 2
            return self.filled(self.pick.choice(_NUMBERS + calls), depth - 1)
        return super().expression(type_, min(depth, 1))
