import textwrap

import pytest

TIMER = """
STEP = 5

def doubled(n: int) -> int:
    return 2 * n

def f(timer: "Timer") -> bool:
    return timer.n is None

def unrelated(timer: "Timer") -> int:
    return timer.total

class Timer:
    def __init__(self, n: int, total: int, xs: list[int], name: str):
        self.n = n
        self.total = total
        self.xs = xs
        self.name = name
"""


def method(body, parameters=""):
    return f"class Sub(Timer):\n    def change(self, {parameters}):\n" + textwrap.indent(body, " " * 8)


def field_type(extraction, name="n"):
    assert extraction.result.status == "passed", extraction.result.message
    type_ = extraction.subject.signature.parameters[0].type
    return str(type_.args[type_.fields.index(name)])


@pytest.mark.parametrize(
    "code",
    [
        method("self.n = None"),
        method("self.n: int | None = 0"),
        method("self.n = m", "m: int | None"),
        method("self.n = m", "m: int = None"),
        method("self.n, self.total = None, 0"),
        method("self.total = self.n = 0\nif self.xs:\n    self.n = self.xs[0] if self.total else None"),
        method("m = 0\nfor x in self.xs:\n    self.n = m\n    m = None"),
        method("self.n = table.get('a')", "table: dict[str, int]"),
        method("self.n = max(self.xs, default=None)"),
        method("setattr(self, 'n', None)"),
        method("object.__setattr__(self, 'n', None)"),
        method("def later():\n    self.n = None"),
        "def cancel(timer: Timer):\n    timer.n = None",
        "def cancel(timers):\n    for each in timers:\n        each.n = None",
        "class Owner:\n    timer: Timer\n    def cancel(self):\n        self.timer.n = None",
        "DEFAULT = Timer(1, 1, [], '')\nDEFAULT.n = None",
    ],
)
def test_an_assignment_widens_the_field(load, read, code):
    assert field_type(read(load(TIMER, code).f)) == "int | None"


@pytest.mark.parametrize(
    "code",
    [
        method("self.n += 1\nself.xs = []\nself.name = ''"),
        method("self.n = self.n + amount\nself.n -= amount * STEP", "amount: int"),
        method("self.n += amount", "amount"),
        method("self.n = doubled(len(self.xs)) // 2 ** 3 % 7"),
        method("self.n = max(0, min(self.n - 1, sum(x * x for x in self.xs)))"),
        method("self.n = self.xs.pop()\nself.xs = sorted(x for x in self.xs[1:] if x) + [1]\nself.xs += (1, 2)"),
        method("self.n = int(text)\nself.name = f'{text}!'.strip().lower()", "text"),
        method("self.n = round(self.n * 1.5)\nself.name += ', '.join(self.name.split())"),
        method("if m is not None:\n    self.n = m", "m: int | None"),
        method("if m is None:\n    raise ValueError\nself.n = m", "m: int | None"),
        method("if m is None:\n    m = 0\nself.n = m", "m: int = None"),
        method("self.n = m or 0\nself.xs = list(ys) if ys is not None else []", "m: int | None, ys: list[int] = None"),
        method("self.n, other.n = other.n, self.n", "other: Timer"),
        method("kept = []\nfor x in self.xs:\n    kept.append(x)\nself.xs = kept"),
        method("for at, x in enumerate(self.xs):\n    self.n = at\n    self.xs[at] = -x"),
        "class Other:\n    def clear(self):\n        self.n = None",
        "class Other:\n    n: str\ndef rename(other: Other):\n    other.n = 'a'",
    ],
)
def test_an_ordinary_assignment_changes_nothing(load, read, code):
    module = load(TIMER, code, "def g(t: Timer) -> int:\n    return t.n + len(t.xs) + len(t.name)")
    extraction = read(module.g)
    assert [field_type(extraction, name) for name in ("n", "xs", "name")] == ["int", "list[int]", "str"]


@pytest.mark.parametrize(
    "code",
    [
        method("self.n = m", "m"),
        method("self.n *= 1j"),
        method("self.n += m", "m: complex"),
        method("self.n = 'never'"),
        method("import json\nself.n = json.loads(self.name)"),
        method("del self.n"),
    ],
)
def test_a_field_that_may_hold_anything_is_refused_where_it_is_read(load, read, code):
    module = load(TIMER, code)
    result = read(module.f).result
    assert result.reason == "not_supported"
    assert "`Timer.n`" in result.message
    assert read(module.unrelated).result.status == "passed"


@pytest.mark.parametrize("body", ["self.n /= 2", "self.n *= 1.5", "self.n = float('inf')"])
def test_a_field_that_is_given_a_float_may_hold_one(load, read, body):
    timer = read(load(TIMER, method(body)).f).subject.signature.parameters[0].type
    assert str(timer.args[timer.fields.index("n")]) == "float"


@pytest.mark.parametrize("body", ["setattr(self, key, value)", "self.__dict__.update(value)"])
def test_a_computed_name_may_be_any_field(load, read, body):
    assert "computed name" in read(load(TIMER, method(body, "key, value")).unrelated).result.message


@pytest.mark.parametrize(
    "definition",
    [
        "class Timer:\n    def __init__(self, n: int):\n        self.n: int | None = n",
        "class Timer:\n    def __init__(this, n: int):\n        this.n: 'Optional[int]' = n",
        "class Timer:\n    def __init__(self):\n        self.n: int | None = 0\n        self.log: object = print",
        "class Timer:\n    def __init__(self, n: int = None):\n        self.n = n",
        "class Timer:\n    def __init__(self, n: int):\n        if n < 0:\n            n = None\n        self.n = n",
        "class Timer:\n    n: int = None",
        "class Base:\n    def __init__(self, n: int):\n        self.n: int | None = n\nclass Timer(Base): ...",
        "@dataclass\nclass Timer:\n    n: int = None",
        "@dataclass(slots=True)\nclass Timer:\n    n: Annotated[int, Ge(0)] = field(default=None)",
        "class Timer(NamedTuple):\n    n: int = None",
    ],
)
def test_where_a_field_gets_its_type(load, read, definition):
    module = load(definition, "def f(timer: Timer) -> bool:\n    return timer.n is None")
    assert field_type(read(module.f)) == "int | None"


@pytest.mark.parametrize("base", ["@dataclass\nclass Timer:", "class Timer(NamedTuple):", "class Timer:"])
def test_a_default_of_another_type_is_refused(load, read, base):
    module = load(f"{base}\n    n: int = 0.5", "def f(timer: Timer) -> int:\n    return timer.n")
    assert "the default of `Timer.n`" in read(module.f).result.message


def test_the_call_that_a_widened_field_breaks_is_shown(load, tried):
    result = tried(load(TIMER, "def cancel(timer: Timer):\n    timer.n = None").f, equals=lambda timer: False)
    assert result.reason == "false"
    assert "Timer(n=None" in result.message


BY_PARAMETER = "class Stock:\n    def __init__(self, n: Annotated[int, Ge(1)]):\n        self.n = n\n"
BY_CHECK = "@dataclass\nclass Stock:\n    n: int\n    m: int\n    def __post_init__(self):\n        assert self.n > 0\n"


@pytest.mark.parametrize(
    ("definition", "change", "assumed"),
    [
        (BY_PARAMETER, "pass", True),
        (BY_PARAMETER, "self.n = 1", True),
        (BY_PARAMETER, "self.n = 0", False),
        (BY_PARAMETER, "self.n -= 1", False),
        (BY_PARAMETER.replace("Ge(1)]", "Ge(1)] = 0"), "pass", False),
        (BY_CHECK, "self.m -= 1", True),
        (BY_CHECK, "self.n -= 1", False),
        ("@dataclass\nclass Stock:\n    n: Annotated[int, Ge(1)]\n", "self.n += 1", True),
        ("@dataclass\nclass Stock:\n    n: Annotated[int, Ge(1)] = 0\n", "pass", False),
    ],
)
def test_bounds_are_assumed_only_while_they_hold(load, read, definition, change, assumed):
    module = load(
        f"{definition}    def change(self):\n        {change}", "def f(s: Stock) -> int:\n    return 1 // s.n"
    )
    assert bool(read(module.f).subject.contract.requires) == assumed


def test_a_field_that_is_given_a_sum_of_decimals_may_be_an_int(load, tried):
    module = load(
        """
        from decimal import Decimal
        @dataclass
        class Cart:
            total: Decimal
            def fill(self, amounts: list[Decimal]) -> None:
                self.total = sum(amounts)
        def is_free(cart: Cart) -> bool:
            return cart.total.is_zero()
        """
    )
    assert "AttributeError" in tried(module.is_free, ensures=lambda result: result in (True, False)).message


@pytest.mark.parametrize(("declared", "fields"), [("= 255", 1), ("", 2)])
def test_a_final_name_is_a_constant_if_the_class_gives_its_value(load, read, declared, fields):
    module = load(
        "from typing import Final",
        f"class Tag:\n    MOST: Final[int] {declared}\n    size: int",
        "def f(tag: Tag) -> int:\n    return tag.MOST - tag.size",
    )
    assert len(read(module.f).subject.signature.parameters[0].type.args) == fields


TALLIES = """
from collections import Counter, defaultdict
from functools import partial

def typed() -> dict[str, int]:
    return defaultdict(int)

def bare():
    counts = Counter()
    counts["a"] = 1
    return counts

def either(flag: bool = True) -> dict[str, int]:
    if flag:
        return Counter()
    return {}

def plain():
    counts = {}
    return counts

def f(t: "Tally") -> int:
    return t.n["k"]
"""


@pytest.mark.parametrize(
    ("factory", "kind"),
    [
        ("partial(defaultdict, int)", "defaultdict"),
        ("lambda: Counter(a=1)", "Counter"),
        ("lambda: Counter(plain())", "Counter"),
        ("typed", "defaultdict"),
        ("bare", "Counter"),
        ("either", ""),
        ("plain", "dict"),
        ("partial(dict, a=1)", "dict"),
    ],
)
def test_a_field_with_a_value_for_each_key_is_never_read_as_a_plain_dict(load, read, factory, kind):
    by_default = load(TALLIES, f"@dataclass\nclass Tally:\n    n: dict[str, int] = field(default_factory={factory})")
    assert read(by_default.f).result.status == ("passed" if kind == "dict" else "failed")
    if not factory.startswith("partial"):
        value = factory.removeprefix("lambda: ") if "lambda" in factory else f"{factory}()"
        found = read(
            load(TALLIES, f"class Tally:\n    def __init__(self):\n        self.n: dict[str, int] = {value}").f
        )
        assert (field_type(found).partition("[")[0] if found.result.status == "passed" else "") == kind


SHOWN = """
import enum

class State(str, Enum):
    OPEN = "open"

class Word(enum.StrEnum):
    OPEN = "open"

def shown(t: Timer) -> str:
    return f"{t.n} {t.xs[0]} {t.name}"

def counted(t: Timer) -> int:
    return t.n + t.xs[0] + len(t.name)
"""


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        ("self.n = self.total > 0", ["shown"]),
        ("self.n = Level.LOW", ["shown"]),
        ("self.xs.append(self.total > 0)", ["shown"]),
        ("self.name = State.OPEN", ["shown", "counted"]),
        ("self.name = Word.OPEN", []),
        ("self.name = State.OPEN.value", []),
        ("self.n += self.total > 0", []),
        ("self.total = True", []),
    ],
)
def test_a_bool_or_a_member_in_a_field_is_not_shown_as_its_value(load, read, body, refused):
    module = load(TIMER, SHOWN, method(body))
    assert [name for name in ("shown", "counted") if read(getattr(module, name)).result.status != "passed"] == refused


@pytest.mark.parametrize(
    ("filling", "assumed"), [("setattr(made, key, value)", []), ("pass", ["plan.cap == 2 * plan.n"])]
)
def test_nothing_is_assumed_of_fields_that_a_method_fills_in_by_name(load, read, filling, assumed):
    module = load(
        f"""
        class Plan:
            def __init__(self, n: int):
                self.n = n
                self.cap = 2 * n
            @classmethod
            def load(cls, key: str, value: int):
                made = cls(1)
                {filling}
                return made
        def f(plan: Plan) -> int:
            return plan.cap
        """
    )
    assert [each.text for each in read(module.f).subject.contract.requires] == assumed
