import pytest

from pytest_code2lean.gates.contract import check_contract

READ = "def f(s: Session) -> int:\n    return s.n"
PLAIN = "class Session:\n    n: int\n    def __init__(self, m: int):\n        "
SET = PLAIN + "self.n = m\n"
SUB = "class Sub(Session):\n    def __init__(self, m: int):\n        "


@pytest.mark.parametrize(
    "code",
    [
        "class Session:\n    n: int",
        PLAIN + "pass\n    def login(self):\n        self.n = 1",
        PLAIN + "if m:\n            self.n = m",
        PLAIN + "if m:\n            return\n        self.n = m",
        PLAIN + "for k in range(m):\n            self.n = k",
        PLAIN + "try:\n            self.n = 1 // m\n        except ZeroDivisionError:\n            pass",
        SET + SUB + "pass",
        SET + SUB + "if m:\n            super().__init__(m)",
        SET + "@dataclass\nclass Sub(Session):\n    m: int",
        "@dataclass\nclass Session:\n    n: int = field(init=False)",
        "@dataclass(init=False)\nclass Session:\n    n: int",
        "@dataclass\nclass Session:\n    n: int\n" + SUB + "pass",
    ],
)
def test_a_field_that_may_be_unset_is_refused(load, read, code):
    result = read(load(code, READ).f).result
    assert result.reason == "not_supported"
    assert "unset" in result.message


@pytest.mark.parametrize(
    "code",
    [
        PLAIN + "if m:\n            self.n = m\n        else:\n            self.n = 1",
        PLAIN + "if m:\n            self.n = m\n        else:\n            raise ValueError",
        PLAIN + "self.reset()\n    def reset(self):\n        self.n = 0",
        PLAIN + "self.n, self.m = m, m",
        PLAIN + "try:\n            self.n = 1 // m\n        except ZeroDivisionError:\n            self.n = 0",
        "class Session:\n    n: int = 0",
        "class Session(ABC):\n    n: int\nclass Sub(Session):\n    n = 3",
        SET + SUB + "super().__init__(m)",
        SET + SUB + "Session.__init__(self, m)",
        SET + SUB + "self.n = 0",
        "@dataclass(slots=True)\nclass Session:\n    n: int = field(init=False, default=0)",
        "@dataclass\nclass Session:\n    n: int\n" + SUB + "super().__init__(m)",
    ],
)
def test_a_field_that_is_always_set_is_read(load, read, code):
    result = read(load(code, READ).f).result
    assert result.status == "passed", result.message


SERVICE = """
class Service:
    def __init__(self, limit: int, rate):
        self.limit = limit
        self.burst = 5
        self.used = 0
        self.double = 2 * limit
        self.log = []
        self.last = None
        self.scaled = 2 * rate

    def use(self, n: int):
        self.used += n
        self.log.append(n)
        self.last = n

    def room(self, n: int) -> int:
        return self.limit + self.burst - n
"""


def test_what_the_constructor_sets_is_a_field(load, read, tried):
    room = load(SERVICE).Service.room
    subject = read(room).subject
    type_ = subject.signature.parameters[0].type
    assert dict(zip(type_.fields, map(str, type_.args), strict=True)) == {
        **dict.fromkeys(("limit", "burst", "used", "double"), "int"),
        **{"log": "list[int]", "last": "int | None"},
    }
    assert [each.text for each in subject.contract.requires] == ["self.burst == 5", "self.double == 2 * self.limit"]
    assert tried(room, equals=lambda self, n: self.limit + 5 - n).status == "passed"


BOUNDED = "class Session:\n    def __init__(self, k: int, n: Annotated[int, Ge(0)]):\n        self.n = n\n"
PASSING = "class Sub(Session):\n    def __init__(self, m: int, n: Annotated[int, Ge(0)], **more):\n        "
BATCH = """
import heapq
@dataclass(frozen=True)
class Session:
    n: int
    jobs: list[int]
    def __post_init__(self):
        assert self.jobs
"""
SPAN = """
@dataclass
class Point:
    at: int
    tag: int
@dataclass(frozen=True)
class Session:
    n: int
    low: Point
    def __post_init__(self):
        assert self.low.at < self.n
"""


@pytest.mark.parametrize(
    ("code", "assumed"),
    [
        (BOUNDED + PASSING + "super().__init__(-m, n)", True),
        (BOUNDED + PASSING + "super().__init__(m, n=3)", True),
        (BOUNDED + PASSING + "super().__init__(m, **more)", True),
        (BOUNDED + PASSING + "super().__init__(0, -n)", False),
        (BOUNDED + PASSING + "Session.__init__(self, 0, n=m)", False),
        (
            BOUNDED
            + PASSING
            + "super().__init__(m, n)\n"
            + SUB.replace("Sub(Session", "Low(Sub")
            + "super().__init__(0, m)",
            False,
        ),
        (BATCH + "def peek(s: Session):\n    return heapq.nsmallest(1, s.jobs), sorted(s.jobs)", True),
        (BATCH + "def take(s: Session):\n    return heapq.heappop(s.jobs)", False),
        (BATCH + "def take(s: Session):\n    jobs = s.jobs\n    jobs.clear()", False),
        (BATCH + "def drop(xs):\n    del xs[0]\ndef take(s):\n    drop(s.jobs)", False),
        (SPAN + "def retag(p: Point):\n    p.tag += 1", True),
        (SPAN + "def move(p: Point):\n    p.at += 1", False),
    ],
)
def test_what_a_constructor_checks_is_assumed_only_while_it_holds(load, read, code, assumed):
    assert bool(read(load(code, READ).f).subject.contract.requires) == assumed


@pytest.mark.parametrize("body", ["self.scale()", "getattr(self, 'rate', 0)", "self.step", "self.__key"])
def test_an_attribute_that_our_objects_lack_is_no_counterexample(load, read, sampler, body):
    module = load(
        f"""
        class Meter:
            step = 0
            def __init__(self, n: int, rate=1):
                self.n = n
                self.rate = self.step = self.__key = rate
            def scale(self):
                return self.rate
            def f(self) -> int:
                return {body}
            def misspelt(self) -> int:
                return self.m
        """
    )
    for function, is_false in ((module.Meter.f, False), (module.Meter.misspelt, True)):
        subject = read(function, equals=lambda self: 1).subject
        assert (check_contract(subject, sampler.sample(subject, 10)).reason == "false") == is_false


@pytest.mark.parametrize(
    ("more", "assumed"),
    [
        ("", True),
        ("def grow(s: Session):\n    s.m += 1", False),
        ("def grow(s: Session):\n    s.n += 1", False),
        ("def loosen():\n    global SLACK\n    SLACK += 1", False),
        (SUB + "super().__init__(m)\n        self.m = 0", False),
    ],
)
def test_a_computed_field_is_tied_to_what_it_was_computed_from(load, tried, more, assumed):
    made = (
        "SLACK = 5\nclass Session:\n    def __init__(self, m: int):\n        self.m = m\n        self.n = 3 * m + SLACK"
    )
    result = tried(load(made, READ, more).f, equals=lambda s: 3 * s.m + 5)
    assert result.reason == (None if assumed else "false"), result.message
