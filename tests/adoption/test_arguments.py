"""`types`, `may_raise` and laws, gate by gate. Nothing here needs a proof."""

import functools
from typing import Annotated

import pytest
from annotated_types import Ge

from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.critic import criticise
from pytest_code2lean.gates.difftest import check_difftest
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import Mark

Count = Annotated[int, Ge(0)]


def read(function, **arguments):
    return read_subject(Mark(function, __name__, __file__, 1, namespace=globals(), **arguments), function.__name__)


def modelled(function, **arguments):
    extraction = read(function, **arguments)
    assert extraction.result.status == "passed", extraction.result.message
    return extraction.subject


@pytest.fixture
def critic(sampler, checker):
    def judge(function, **arguments):
        subject = modelled(function, **arguments)
        return criticise(subject, sampler.sample(subject, 60), sampler, checker, subject.allow_weak)

    return judge


def doubled(x):
    return x + x


def repeated(count, item):
    return [doubled(item)] * count if count else []


def annotated(count: Count, item: str) -> list[str]:
    return [doubled(item)] * count if count else []


def test_types_mean_what_annotations_do():
    given = modelled(repeated, types={"count": "Count", "item": str, "return": list[str]})
    assert given.spec.key == modelled(annotated).spec.key
    assert given.spec.key != modelled(repeated, types={"count": Count, "item": int, "return": list[int]}).spec.key


def test_types_override_annotations():
    assert str(modelled(annotated, types={"item": bytes, "return": list[bytes]}).spec.model.returns) == "list[bytes]"


def test_a_missing_annotation_points_at_types():
    result = read(repeated, types={"count": int}).result
    assert result.reason == "not_supported"
    assert "`item` has no type annotation" in result.message and "`types=`" in result.message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"types": [int]}, "`types` maps names to annotations"),
        ({"types": {"n": int}}, "`types` names 'n', but can only name 'count', 'item', 'return'"),
        ({"types": {"item": "Missing"}}, "name 'Missing' is not defined"),
        ({"may_raise": ValueError}, "`may_raise` is a list"),
        ({"may_raise": [KeyboardInterrupt]}, "`may_raise` is a list"),
        ({"may_raise": [LookupError], "raises": {KeyError: lambda: True}}, "keep one of the two"),
        ({"pending": True}, "`pending` is a reason"),
        ({"law": True}, "a law returns `bool`"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    result = read(annotated, **arguments).result
    assert result.reason == "bad_contract"
    assert cause in result.message


def last(xs: list[int]) -> int:
    return xs[len(xs) - 1]


def past_the_end(xs: list[int]) -> int:
    return xs[len(xs)]


def test_may_raise_changes_the_key_only_when_it_is_used():
    keys = [modelled(last, **more).spec.key for more in ({}, {"may_raise": []}, {"may_raise": [IndexError]})]
    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize(("allowed", "reason"), [(LookupError, None), (ValueError, "false")])
def test_may_raise_covers_subclasses_and_no_others(sampler, checker, allowed, reason):
    subject = modelled(last, may_raise=[allowed], equals=lambda xs: xs[-1])
    samples = sampler.sample(subject, 40)
    assert check_contract(subject, samples).reason == reason
    assert check_difftest(subject, samples, sampler, checker).status == "passed"


def test_may_raise_is_partial_and_excuses_no_weak_claim(critic):
    assert critic(last, may_raise=[IndexError], equals=lambda xs: xs[-1]).strength == "partial"
    assert critic(last, may_raise=[IndexError], ensures=lambda xs, result: result in xs).reason == "weak"


@pytest.mark.parametrize("claim", [{"equals": lambda xs: xs[-1]}, {"allow_weak": True}])
def test_a_function_that_always_raises_is_weak(critic, claim):
    result = critic(past_the_end, may_raise=[IndexError], **claim)
    assert result.reason == "weak"
    assert "returned on 0 of" in result.message


def share(n: int) -> int:
    return n // 1


@functools.cache
def trimmed(text: str) -> str:
    return text.strip()


class Money:
    def __init__(self, cents: int):
        self.cents = cents

    def rounded(self) -> int:
        return self.cents - self.cents % 100


def equals_itself(n: int) -> bool:
    return share(n) == share(n)


def ignores_the_call(n: int) -> bool:
    return share(n) > 0 or n == n


def calls_nothing(n: int) -> bool:
    return n + 1 > n


def idempotent(text: str):
    return trimmed(trimmed(text)) == trimmed(text)


def of_a_method(money: Money) -> bool:
    return money.rounded() <= money.cents and share(0) == share(0)


@pytest.mark.parametrize("law", [equals_itself, ignores_the_call, calls_nothing])
def test_a_law_that_says_nothing_is_weak(critic, law):
    """One mutant of `share` divides by zero, which must not count."""
    assert critic(law, law=True).reason == "weak"


def asserts(n: int):
    assert share(n) == n


def asserts_too_much(n: int):
    assert share(n) > n


def odd_ones(xs):
    for x in xs:
        if x % 2:
            yield x


def of_a_generator(xs: list[int]) -> bool:
    return len(list(odd_ones(xs))) <= len(xs)


def test_a_law_that_asserts_claims_that_no_assertion_fails(sampler):
    subjects = (modelled(law, law=True) for law in (asserts, asserts_too_much))
    assert [check_contract(each, sampler.sample(each, 20)).reason for each in subjects] == [None, "false"]


@pytest.mark.parametrize(
    ("law", "note"),
    [
        (idempotent, "a wrong version of `trimmed` breaks it"),
        (of_a_generator, "a wrong version of `odd_ones` breaks it"),
        (of_a_method, "a wrong version of `Money.rounded` breaks it; no wrong version of `share` that was tried does"),
    ],
)
def test_a_law_that_a_mutant_breaks_is_partial(critic, law, note):
    result = critic(law, law=True)
    assert (result.strength, result.notes) == ("partial", (note,))


def scaled(xs, factor=2, offset=0, limit=None):
    return [x * factor + offset for x in xs][:limit]


def test_fixtures_and_defaults_give_the_types_that_nobody_wrote():
    subject = modelled(scaled, fixtures=[[], [1], ([], 2, 0, 5)], equals=lambda xs: xs)
    assert [str(each.type) for each in subject.signature.parameters] == ["list[int]", "int", "int", "int | None"]
    assert str(subject.signature.returns) == "list[int]" and "`xs` is of type list[int]" in subject.spec.premises


def test_a_default_that_nothing_mentions_is_kept():
    subject = modelled(scaled, types={"xs": list[int]}, equals=lambda factor, xs: [factor * x for x in xs])
    assert str(subject.contract) == "if offset in (0,): result == [factor * x for x in xs]"


def test_fixtures_that_leave_a_type_open_are_not_enough():
    assert "`xs` has no type annotation" in read(scaled, fixtures=[[]]).result.message


def difference(a: int, b: int, c: int = 0) -> int:
    return a - b + c


@pytest.mark.parametrize(
    ("equals", "names", "value"),
    [
        (lambda b: b, ("b",), 3),
        (lambda c, b, a: a - b + c, ("c", "b", "a"), 5),
        (lambda x, y, z: x - y + z, ("a", "b", "c"), 5),
        (lambda a, b, extra=9: a + extra, ("a", "b", "c"), 8),
        (divmod, ("a", "b"), (2, 1)),
        (max, ("a", "b", "c"), 7),
    ],
)
def test_a_reference_takes_some_names_or_the_arguments_in_order(unmodelled, equals, names, value):
    reference = unmodelled(difference, equals=equals).contract.equals
    assert (reference.names, reference({"a": 7, "b": 3, "c": 1})) == (names, value)


def test_a_reference_that_fits_neither_way_is_a_mistake():
    assert "takes some of the names (a, b, c), or else" in read(difference, equals=lambda a, z: a).result.message


def sorts_and_returns(xs: list[int]) -> list[int]:
    xs.sort()
    return xs


def sorts_unless_empty(xs: list[int]) -> list[int]:
    if not xs:
        return []
    xs.sort()
    return xs


def sorts_and_clears(xs: list[int]) -> list[int]:
    ordered = sorted(xs)
    xs.clear()
    return ordered


def test_a_claim_about_the_result_covers_an_argument_that_is_returned(critic):
    assert critic(sorts_and_returns, equals=sorted).strength == "complete"
    assert critic(sorts_unless_empty, equals=sorted).strength == "mutation-tested"
    assert critic(sorts_and_returns, ensures=lambda result: result == sorted(result)).reason == "weak"
    assert critic(sorts_and_clears, equals=sorted).reason == "weak"
