import pytest

from pytest_code2lean import ir, lean_invariant
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.ir.interpreter import Machine, Raised
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.marking import MARKS
from pytest_code2lean.source.invariants import in_effect

QUOTA = """
from pytest_code2lean import lean_invariant, lean_law, lean_verified

@lean_invariant(lambda self: 0 <= self.used <= self.limit, skip=["overdraw"])
class Quota:
    def __init__(self, limit: int) -> None:
        if limit < 0:
            raise ValueError(limit)
        self.limit = limit
        self.used = 0

    @lean_verified(
        ensures=lambda self, n, after: (after.self.used, after.self.limit) == (self.used + n, self.limit),
        raises={ValueError: lambda self, n: not 0 <= n <= self.limit - self.used},
    )
    def take(self, n: int) -> None:
        self.used += n
        if n < 0 or self.used > self.limit:
            self.used -= n
            raise ValueError(n)

    def overdraw(self) -> None:
        self.used += 1

@lean_law
def a_refusal_changes_nothing(quota: Quota, n: int) -> None:
    before = quota.used
    try:
        quota.take(n)
    except ValueError:
        n = 0
    assert quota.used == before + n
"""


def test_an_invariant_is_proved_of_each_exit(project):
    project.write("quota.py", QUOTA)
    run = project.run("--code2lean")
    names = {name.rpartition("::")[0] for name in run.having("passed")}
    assert (run.code, names) == (0, {"Quota::__init__", "Quota::take", "a_refusal_changes_nothing"}), run.output
    assert "the invariant holds when it raises too" in run.output


@pytest.mark.parametrize(("undoing", "raised"), [("self.used -= n", ValueError), ("pass", NotModelled)])
def test_the_theorem_itself_covers_the_state_after_an_exception(load, undoing, raised):
    marked = len(MARKS)
    load(QUOTA.replace("self.used -= n", undoing))
    spec = read_subject(MARKS[marked], "take").subject.spec
    del MARKS[marked:]
    call = ir.Call(spec.root, spec.model.parameters, spec.model.returns)
    quota = tuple({"limit": 3, "used": 0}[name] for name in spec.model.parameters[0].type.fields)
    assert Machine(spec).outcome(call)({"self": quota, "n": 4}) == Raised(raised)


def test_a_failure_is_shown_as_real_calls_or_is_not_called_false(project):
    project.write(
        "test_gates.py",
        """
        from pytest_code2lean import lean_invariant

        class Stack:
            def __init__(self) -> None:
                self._items: list[int] = []
                self._size = 0

            def push(self, n: int) -> None:
                self._items.append(n)
                self._size += 1

            def pop(self) -> int:
                self._size -= 1
                return self._items.pop()

        class Stepper:
            def __init__(self) -> None:
                self._at, self._stride = 0, 1

            def step(self) -> None:
                self._at += self._stride
                self._stride *= 2

        lean_invariant(lambda self: self._size == len(self._items))(Stack)
        lean_invariant(lambda self: self._at >= 0)(Stepper)
        """,
    )
    run = project.run("--code2lean", "-k", "contract", lean=False)
    assert run.failures == {"Stack::pop::contract": "false", "Stepper::step::contract": "not_proved"}, run.output
    assert "    self = Stack()\n    Stack.pop(self) raised IndexError" in run.output
    assert "no calls were found that lead to it" in run.output


@pytest.mark.parametrize(
    ("body", "later", "assumed"),
    [
        ("if size < 1 or step < 0: raise ValueError", "", ["self.size >= 1", "self.step >= 0"]),
        ("if size < 1 or step < 0: raise ValueError", "def grow(self): self.size -= 1", ["self.step >= 0"]),
        ("if size < 1 and step < 0: raise ValueError", "def grow(self): self.size -= 1", []),
        ("if size < 1: raise ValueError\n                size -= 1", "", []),
        ("if not 0 <= step <= size: raise ValueError", "", ["0 <= self.step <= self.size"]),
    ],
)
def test_what_a_constructor_checks_is_assumed_of_fields_that_stay(load, read, body, later, assumed):
    module = load(
        f"""
        class Window:
            def __init__(self, size: int, step: int) -> None:
                {body}
                self.size = size
                self.step = step
            def area(self) -> int:
                return self.size * self.step
            {later}
        """
    )
    assert [each.text for each in read(module.Window.area).subject.contract.requires] == assumed


@pytest.mark.parametrize(
    ("change", "assumed"),
    [
        ("self.seen += 1", ["self.seen >= 1"]),
        ("self.seen = max(0, self.seen - n)", ["self.seen >= 0"]),
        ("self.seen += n", []),
        ("self.seen -= 1", []),
        ("self.seen, other = n, 1", []),
    ],
)
def test_a_count_that_no_assignment_can_lower_has_a_bound(load, read, change, assumed):
    module = load(
        f"""
        class Tally:
            def __init__(self) -> None:
                self.seen = 1
            def note(self, n: int) -> None:
                {change}
        """
    )
    assert [each.text for each in read(module.Tally.note).subject.contract.requires] == assumed


@pytest.fixture
def items(load):
    """What `extract` says of each item of a module's invariants."""

    def items(text):
        marked = len(MARKS)
        load("import functools\nfrom pytest_code2lean import lean_invariant, lean_verified", text)
        marks = in_effect(MARKS[marked:])
        del MARKS[marked:]
        return {(name := mark.name or mark.function.__name__): read_subject(mark, name) for mark in marks}

    return items


def test_every_way_in_has_an_item(items):
    found = items(
        """
        @lean_invariant(lambda self: self._n >= 0)
        class Dial:
            def __init__(self, n: Literal[1, 2] = -1) -> None:
                self._n: int = n
            @property
            @lean_verified(ensures=lambda result: result >= 0)
            def n(self) -> int:
                return self._n
            @n.setter
            def n(self, n: int) -> None:
                self._n = n
            @functools.singledispatchmethod
            def turn(self, n: int) -> None:
                self._n = n
            def stray():
                return 1
        """
    )
    assert {name: each.result.reason for name, each in found.items()} == {
        "Dial.__init__": None,
        "n": None,
        "Dial.n_setter": None,
        "Dial.turn": "not_supported",
        "Dial.stray": "bad_contract",
    }
    assert [each.text for each in found["Dial.__init__"].subject.contract.requires] == ["n == -1 or n in (1, 2)"]


@pytest.mark.parametrize(
    ("made", "saved", "refused"),
    [
        ("[]", "list(self.lines)", []),
        ("[]", "self.lines", ["Page.save"]),
        ("[self.lines]", "[]", ["Page.__init__"]),
    ],
)
def test_an_invariant_is_not_kept_by_code_that_leaves_an_object_in_two_places(items, made, saved, refused):
    found = items(
        f"""
        @lean_invariant(lambda self: not any(self.saved))
        class Page:
            def __init__(self) -> None:
                self.lines: list[int] = []
                self.saved: list[list[int]] = {made}
            def save(self) -> None:
                if not self.lines:
                    self.saved.append({saved})
        """
    )
    assert [name for name, each in found.items() if "in two places" in each.result.message] == refused


def test_nor_by_a_constructor_that_also_changes_an_argument(items):
    found = items(
        """
        @lean_invariant(lambda self: not self.b)
        class Logs:
            def __init__(self, log: list[int]) -> None:
                log.append(1)
                row: list[int] = []
                self.a = row
                self.b = row
            def add(self) -> None:
                self.a.append(1)
        """
    )
    assert ["in two places" in each.result.message for each in found.values()] == [True, False]


def test_guessing_a_field_s_type_changes_none_of_the_user_s_data(load, read):
    module = load(
        """
        POOL = [1, 2, 3]
        take = POOL.pop
        class Ticket:
            def __init__(self) -> None:
                self.id = take()
        def number(ticket: Ticket) -> int:
            return ticket.id
        """
    )
    assert (read(module.number).result.status, module.POOL) == ("failed", [1, 2, 3])


@pytest.mark.parametrize(
    "text",
    [
        """
        class Box:
            def __init__(self, n: int) -> None:
                self.n = n
                if n < 0: raise ValueError
            def reset(self, n: int) -> None:
                self.__init__(n)
        """,
        """
        @dataclass(frozen=True)
        class Box:
            n: int
            def __post_init__(self):
                if self.n < 0: raise ValueError
        class Loose(Box):
            def __init__(self, n: int):
                object.__setattr__(self, "n", n)
        """,
        """
        @dataclass
        class Box:
            n: int = field(init=False, default_factory=lambda: -4)
            def reset(self) -> None:
                self.n = 0
        """,
    ],
)
def test_nothing_is_assumed_that_some_instance_lacks(load, read, text):
    extraction = read(load(text, "def size(box: Box) -> int: return box.n").size)
    assert extraction.result.status == "failed" or not extraction.subject.contract.requires


def test_an_invariant_goes_on_a_class():
    with pytest.raises(TypeError, match="goes on a class"):
        lean_invariant(lambda self: True)(len)


def test_a_getter_or_a_special_method_has_an_item_if_it_may_change_the_instance(items):
    found = items(
        """
        @dataclass
        class Clock:
            now: int = 0
            def tick(self) -> int:
                self.now += 1
                return self.now
        @lean_invariant(lambda self: len(self.seen) <= 3)
        class Pool:
            def __init__(self) -> None:
                self.seen: list[int] = []
                self.clock = Clock()
            def _purge(self) -> None:
                self.seen.clear()
            def __enter__(self) -> None:
                self.seen.append(0)
            def __len__(self) -> int:
                self._purge()
                return 0
            def __contains__(self, n: int) -> bool:
                return n in self.seen
            @property
            def stamp(self) -> int:
                return self.clock.tick()
            @property
            def first(self) -> int:
                return self.seen[0]
        """
    )
    expected = ("__init__", "__enter__", "__len__", "stamp")
    assert {name: each.result.status for name, each in found.items()} == {f"Pool.{n}": "passed" for n in expected}


def test_a_getter_that_breaks_an_invariant_is_false(project):
    project.write(
        "test_tickets.py",
        """
        from pytest_code2lean import lean_invariant

        @lean_invariant(lambda self: self.used <= 1)
        class Roll:
            def __init__(self) -> None:
                self.used = 0

            @property
            def ticket(self) -> int:
                self.used += 1
                return self.used
        """,
    )
    run = project.run("--code2lean", "-k", "contract", lean=False)
    assert run.failures == {"Roll::ticket::contract": "false"}, run.output
    assert "    self = Roll()\n    self.ticket\n" in run.output


@pytest.mark.parametrize(
    ("body", "is_shared"),
    [
        ("def __init__(self, xs: list[int] = []): self.xs = xs", True),
        ("def __init__(self, xs: list[int] = []): self.xs = list(xs)", False),
        ("def __init__(self, xs: list[int], tally: Tally = Tally()): self.xs = xs; self.tally = tally", True),
        ("def __init__(self, xs: list[int], size: Size = Size()): self.xs = xs; self.size = size", False),
        ("xs: list[int] = field(default_factory=lambda: START)", True),
        ("xs: list[int] = field(default_factory=lambda: START[:])", False),
        ("xs: list[int]; tally: Tally = Tally()", True),
    ],
)
def test_instances_may_not_share_a_default_that_changes(items, body, is_shared):
    found = items(
        f"""
        START = [0]
        class Size:
            most: int = 3
        class Tally:
            n: int = 0
            def note(self) -> None:
                self.n += 1
        @lean_invariant(lambda self: len(self.xs) >= 0)
        {"" if body.startswith("def") else "@dataclass"}
        class Bag:
            {body}
            def add(self) -> None:
                self.xs.append(1)
        """
    )
    result = found["Bag.__init__"].result
    assert (result.status == "failed", "can share the default" in result.message) == (is_shared, is_shared)
