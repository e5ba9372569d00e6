"""Each module in `cases` says in its docstring what becomes of its functions."""

import runpy
from pathlib import Path

import pytest

from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.critic import criticise
from pytest_code2lean.gates.difftest import check_difftest
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS


def marks_of(module):
    before = len(MARKS)
    runpy.run_path(Path(__file__).parent / "cases" / f"{module}.py")
    marks, MARKS[before:] = MARKS[before:], []
    return {mark.function.__name__: mark for mark in marks}


CORRECT, WRONG = marks_of("straight") | marks_of("loops"), marks_of("bugs") | marks_of("false_but_rare")
WEAK = marks_of("weak")


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_function_passes(name, sampler, checker):
    subject = read_subject(CORRECT[name], name).subject
    samples = sampler.sample(subject, 40)
    results = [
        check_contract(subject, samples),
        check_difftest(subject, samples, sampler, checker),
        criticise(subject, samples, sampler, checker, False),
    ]
    assert [(result.status, result.message) for result in results] == [("passed", "")] * 3
    assert results[2].strength in ("complete", "mutation-tested")


@pytest.mark.parametrize(
    "shown",
    [
        "clamp_swapped(1, -1, 0) returned -1",
        "triangle_short(1) returned 0, but `n * (n + 1) // 2` is 1",
        "largest_from_zero([-1]) returned 0, but `max(xs)` is -1",
        "largest_or_crash([]) raised IndexError",
        "pow_mod_skips_reduction(0, 0, 1) returned 1",
        "equal_prefix_only(b'', b'\\x00') returned True",
        "one_bad_input(987654321) returned -1",
        "leap_every_fourth(1900) returned True, but the fixture expects False",
        "refuses_zero(0) raised ValueError('negative'), but it may only when `n < 0`",
        "search_never_ends([0], 1) never ends",
    ],
    ids=lambda shown: shown.partition("(")[0],
)
def test_a_bug_is_shown(shown, sampler):
    name = shown.partition("(")[0]
    subject = read_subject(WRONG[name], name).subject
    result = check_contract(subject, sampler.sample(subject, 200))
    assert result.reason == "false"
    assert shown in result.message


def test_an_empty_domain_passes_no_gate(sampler, checker):
    subject = read_subject(WRONG["nothing_qualifies"], "nothing_qualifies").subject
    samples = sampler.sample(subject, 40)
    assert check_contract(subject, samples).reason == "too_few_inputs"
    assert check_difftest(subject, samples, sampler, checker).reason == "too_few_inputs"
    assert criticise(subject, samples, sampler, checker, True).reason == "too_few_inputs"


@pytest.mark.parametrize("name", WEAK)
def test_a_weak_contract_is_shown(name, sampler, checker):
    subject = read_subject(WEAK[name], name).subject
    samples = sampler.sample(subject, 40)
    result, allowed = (criticise(subject, samples, sampler, checker, allow) for allow in (False, "any will do"))
    assert result.reason == "weak"
    if restated := {"against_itself": "on the same arguments", "against_its_copy": "a copy of its body"}.get(name):
        assert restated in result.message
        assert allowed == result
    else:
        assert "but the contract would also accept" in result.message
        assert (allowed.status, allowed.strength, allowed.notes[0]) == ("passed", "partial", "any will do")
