"""Every failure has one shape, whichever stage or hook it comes from."""

import math
import re

import pytest

from pytest_code2lean.gates.result import GateResult, Reason, failed
from pytest_code2lean.report.screen import on_screen

MESSAGES = {
    "none": "",
    "no place": "Lean was lost.",
    "a proof": "shop.py:9: it fails. The proof:\n"
    + "    omega\n" * 500
    + "Lean rejected it: here\n"
    + "x : Int\n" * 90,
    "a table": f"shop.py:9: it fails\n    result in {list(range(5000))}",
    "one word": "x" * 100_000,
    "wide lines": "\n".join(["word " * 79] * 60),
    "blocked": "`f` is not supported:\n" + "\n".join(f"shop.py:{n}: `id` has no model" for n in range(100, 170)),
}


def has_the_shape(text):
    rows = sum(max(1, math.ceil(len(line) / 120)) for line in text.split("\n"))
    return rows <= 40 and re.match(r"\[[a-z_]+\] \w+\.py:\d+: ", text) and re.search(r"\n[A-Z][^\n]*\.$", text)


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_fits_starts_at_a_line_and_ends_with_advice(reason):
    texts = [on_screen(GateResult("failed", reason, message), "shop.py:3", "f") for message in MESSAGES.values()]
    assert all(map(has_the_shape, texts))
    assert all(text.startswith(f"[{reason}] shop.py:") for text in texts)
    assert len({text.split("\n")[-1] for text in texts}) == 1


def test_the_failures_of_a_run_have_that_shape(run):
    assert len(run.failures) > 20
    assert [text for text in run.failures.values() if not has_the_shape(text)] == []


def test_advice_is_moved_to_the_end():
    result = GateResult("failed", Reason.FALSE, "shop.py:9: wrong\nFix it.\nIt was pinned.", advice="Fix it.")
    assert on_screen(result, "shop.py:3", "f") == "[false] shop.py:9: wrong\nIt was pinned.\nFix it."


def test_a_long_proof_gives_way_to_the_error():
    text = on_screen(GateResult("failed", Reason.NOT_PROVED, MESSAGES["a proof"]), "shop.py:3", "f")
    assert "Lean rejected it: here" in text


def test_each_blocking_line_is_named_even_if_there_is_no_room_for_why():
    text = on_screen(GateResult("failed", Reason.NOT_SUPPORTED, MESSAGES["blocked"]), "shop.py:3", "f")
    assert {int(number) for number in re.findall(r"\b1\d\d\b", text)} == set(range(100, 170))


def test_nothing_is_cut_when_all_is_asked_for():
    text = on_screen(failed(Reason.WEAK, MESSAGES["a table"], "Say more."), "shop.py:3", "f", is_whole=True)
    assert text == f"[weak] {MESSAGES['a table']}\nSay more."
