"""A function that changes an argument is tried with one object in two places."""

from dataclasses import dataclass

import pytest

from pytest_code2lean import unshared


@pytest.mark.parametrize(
    ("call", "advised"),
    [
        ("move_all((same := [0]), same)", "src, dst"),
        ("mark([(same := [0]), same])", "grid"),
        ("rows_of_distinct_grids([", "a, b"),
        ("merge((same := Cart(prices=[0])), same)", "source, target"),
        ("post({", "index"),
        ("drop((same := {", "table, keys"),
    ],
)
def test_a_shared_call_that_breaks_the_contract_is_shown(call, advised, judge):
    breach = judge(call.partition("(")[0]).breach
    assert call in breach
    assert f"requires=lambda {advised}: unshared({advised})" in breach


@pytest.mark.parametrize("name", ["move_distinct", "mark_unshared", "only_the_outer_list", "only_reads"])
def test_no_premise_is_needed_if_sharing_is_ruled_out_or_cannot_matter(name, judge):
    judged = judge(name)
    assert (judged.refusal, judged.breach, judged.premises) == ("", "", ())


def test_sharing_that_was_only_tested_is_a_premise(judge):
    judged = judge("harmless")
    assert (judged.refusal, judged.breach, judged.premises) == ("", "", ("unshared(src, dst)",))


@pytest.mark.parametrize("name", ["identity_of_the_result", "identity_of_rows", "admits_only_when_shared"])
def test_any_other_use_of_identity_is_refused(name, judge):
    assert "has a model only in `requires`, to keep arguments or their fields apart" in judge(name).refusal


@dataclass(slots=True)
class Box:
    held: object


def test_unshared_looks_at_containers_that_can_change():
    row, pair, loop = [1], (1, 2), []
    loop.append(loop)
    assert unshared([[1], [1]], [1], pair, pair, "a", "a", Box([1]), {1: [1]})
    shared = [(row, row), ([row, row],), (Box(row), {1: row}), ((row,), row), (loop,), (Box(Box(row)), row)]
    assert [values for values in shared if unshared(*values)] == []


@pytest.mark.parametrize("call", ["note(RESERVED, ", "enrol(is_staff.__defaults__[0]['staff'], "])
def test_an_argument_may_be_a_constant_that_is_read(call, judge):
    assert call in judge(call.partition("(")[0]).breach


@pytest.mark.parametrize(("name", "premises"), [("note_elsewhere", 0), ("enrol_elsewhere", 0), ("look_first", 1)])
def test_a_constant_that_is_ruled_out_or_does_no_harm(name, premises, judge):
    judged = judge(name)
    assert (judged.refusal, judged.breach) == ("", "")
    assert ["shares nothing with a constant" in each for each in judged.premises] == [True] * premises
