import pytest

from pytest_code2lean.marking import Mark
from pytest_code2lean.source.fingerprint import Fingerprints

ACCOUNT = """
@dataclass(order=True)
class Account:
    balance: int
    RATE = 3

    def floor(self) -> int:
        return 0

    @property
    def fee(self) -> int:
        return 1

    def spendable(self) -> int:
        return self.balance + self.floor()

    @classmethod
    def rate(cls) -> int:
        return cls.RATE

    @classmethod
    def empty(cls) -> "Account":
        return cls(0)
"""
FLOOR = "def floor(self): return -100"


def loaded(load, member, expression):
    function = f"def f(a: Account, b: Account | None, xs: list[Account]) -> int:\n    return {expression}"
    return load(ACCOUNT, f"@dataclass\nclass Sub(Account):\n    {member}", function)


@pytest.mark.parametrize(
    ("member", "expression"),
    [
        (FLOOR, "a.floor()"),
        (FLOOR, "a.spendable()"),
        (FLOOR, "sum(x.spendable() for x in xs)"),
        (FLOOR, "(b or Account(0)).floor()"),
        (FLOOR, "dataclasses.replace(a, balance=0).floor()"),
        (FLOOR, "a.empty().floor()"),
        ("fee = 2", "a.fee"),
        ("RATE = 4", "a.RATE"),
        ("RATE = 4", "a.rate()"),
        ("balance: int | None", "a.balance"),
        ("balance = property(lambda self: None)", "a.balance"),
        ("def __bool__(self): return False", "1 if b else 0"),
        ("def __bool__(self): return False", "len([x for x in xs if x])"),
        ("def __len__(self): return 0", "1 if not a else 0"),
        ("def __post_init__(self): assert self.balance", "dataclasses.replace(a, balance=0).balance"),
        ("owner: str", "a.empty().balance"),
        ("pass", "1 if a == b else 0"),
        ("pass", "xs.count(a)"),
        ("pass", "len(sorted(xs))"),
    ],
)
def test_a_subclass_that_shows_is_named(load, read, member, expression):
    result = read(loaded(load, member, expression).f).result
    assert result.reason == "not_supported"
    assert "the subclass `Sub`" in result.message


@pytest.mark.parametrize(
    ("member", "expression"),
    [
        (FLOOR, "a.balance + a.fee + a.RATE + a.rate()"),
        (FLOOR, "Account(a.balance).spendable() + Account.empty().floor()"),
        ("owner: str", "a.spendable() + dataclasses.replace(a, balance=0).floor()"),
        ("balance: int = 5", "a.balance"),
        ("RATE = 3", "a.RATE"),
        ("RATE = 4", "Account.RATE + Account.rate()"),
        ("def __bool__(self): return False", "a.balance if b is None or a.balance else 0"),
        ("pass", "1 if Account(a.balance) == Account(0) else 0"),
        ("pass", "len(sorted(xs, key=lambda x: x.balance))"),
    ],
)
def test_a_subclass_that_does_not_show_is_covered(load, read, member, expression):
    extraction = read(loaded(load, member, expression).f)
    assert extraction.result.status == "passed", extraction.result.message
    assert extraction.subject.spec.premises == ()


def test_types_means_that_very_class(load, read):
    module = loaded(load, FLOOR, "0")
    assert 'types={"self": Account}' in read(module.Account.spendable).result.message
    spec = read(module.Account.spendable, types={"self": module.Account}).subject.spec
    assert spec.premises == ("`self` is of the very class `Account`, and of no subclass",)
    assert read(module.Account.spendable, types={"self": module.Sub}).result.status == "passed"


def test_a_class_method_may_be_called_on_a_subclass(load, read):
    module = loaded(load, "RATE = 4", "0")
    assert "overrides `RATE`" in read(module.Account.rate).result.message
    assert read(module.Account.rate, types={"cls": module.Account}).subject.spec.premises


def test_an_annotated_class_attribute_is_read_from_the_subclass(load, read):
    module = load(
        "class Plan:\n    rate: int = 3\n    @classmethod\n    def cost(cls) -> int:\n        return cls.rate",
        "class Sub(Plan):\n    rate = 4",
        "def f(plan: Plan) -> int:\n    return plan.rate",
    )
    assert "overrides `rate`" in read(module.Plan.cost).result.message
    assert read(module.f).result.status == "passed"


def test_the_contract_reaches_overrides_too(load, read):
    module = load(
        ACCOUNT,
        f"class Sub(Account):\n    {FLOOR}",
        "def same(a: Account) -> Account:\n    return a",
        "def new(a: Account) -> Account:\n    return Account(a.balance)",
    )
    account = module.Account
    assert read(module.new, equals=lambda a: account(a.balance)).result.status == "passed"
    assert read(module.new, ensures=lambda result: result.floor() == 0).result.status == "passed"
    assert "`Sub`" in read(module.same, equals=lambda a: account(a.balance)).result.message
    assert "`Sub`" in read(module.same, ensures=lambda result: result.floor() == 0).result.message


@pytest.mark.parametrize(("body", "status"), [("pass", "failed"), ("super().__post_init__()", "passed")])
def test_a_subclass_must_keep_the_checks_that_are_assumed(load, read, body, status):
    module = load(
        "@dataclass(frozen=True)\nclass Size:\n    n: int\n    def __post_init__(self):\n        assert self.n > 0",
        f"class Sub(Size):\n    def __post_init__(self):\n        {body}",
        "def f(size: Size) -> int:\n    return 1 // size.n",
    )
    assert read(module.f).result.status == status


def test_a_class_made_inside_a_test_does_not_count(load, read):
    module = load(ACCOUNT)

    class Fake(module.Account):
        def floor(self):
            return 1

    assert Fake(0).spendable() == 1
    assert read(module.Account.spendable).result.status == "passed"


def test_a_new_subclass_changes_the_fingerprint(load):
    module = load(ACCOUNT)
    mark = Mark(module.Account.spendable, __name__, __file__, 1, namespace=vars(module))
    before = Fingerprints().of(mark)
    other = load(f"from {module.__name__} import Account\nclass Sub(Account):\n    {FLOOR}")
    assert before not in (None, Fingerprints().of(mark))
    assert other.Sub(0).spendable() == -100


RULE = "class Rule{bases}:\n    limit: int\n    {decorator}\n    def applies(self) -> bool:\n        {body}"


@pytest.mark.parametrize(
    ("bases", "decorator", "body"),
    [
        ("(Protocol)", "", "..."),
        ("(Protocol)", "", "return True"),
        ("(ABC)", "@abstractmethod", "..."),
        ("(ABC)", "", "return True"),
        ("", "", "raise NotImplementedError"),
        ("", "", '"""For subclasses."""'),
        ("", "", "pass"),
    ],
)
def test_an_abstract_method_is_an_unknown_function(load, read, bases, decorator, body):
    module = load(
        RULE.format(bases=bases, decorator=decorator, body=body),
        "class Always(Rule):\n    def applies(self) -> bool:\n        return True" if bases else "",
        "def f(rule: Rule) -> int:\n    return 1 if rule.applies() else 0",
    )
    result = read(module.f).result
    assert result.reason == "not_supported"
    assert "types=" in result.message
    if bases:
        assert read(module.f, types={"rule": module.Always}).result.status == "passed"


@pytest.mark.parametrize(
    ("expression", "status"),
    [
        ("rule.limit if rule.limit else 1", "passed"),
        ("1 if [rule.limit][0] and abs(rule.limit) else 0", "passed"),
        ("1 if rule else 0", "failed"),
        ("1 if isinstance(rule, object) else 0", "failed"),
        ("1 if rule == rule else 0", "failed"),
        ("rule.KIND", "failed"),
    ],
)
def test_only_the_data_of_a_protocol_can_be_read(load, read, expression, status):
    module = load(
        "class Rule(Protocol):\n    limit: int\n    KIND: ClassVar[int] = 1",
        f"def f(rule: Rule) -> int:\n    return {expression}",
    )
    assert read(module.f).result.status == status


@pytest.mark.parametrize("result", ["0", "Account(0).floor()"])
def test_a_subclass_shows_in_a_call_whose_result_is_not_used(load, read, result):
    function = f"def f(a: Account) -> int:\n    a.floor()\n    return {result}"
    module = load(ACCOUNT, "class Sub(Account):\n    def floor(self): raise ValueError", function)
    assert "the subclass `Sub`" in read(module.f).result.message
