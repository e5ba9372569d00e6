import pytest

from pytest_code2lean import limits
from pytest_code2lean.checker import Chunk

HEADER = "from pytest_code2lean import lean_verified\n"


def function(name, body, decorator="@lean_verified"):
    return f"{decorator}\ndef {name}(x: int) -> int:\n{body}    return x\n"


def nested(opening, depth):
    return "".join("    " * level + f"{opening}\n" for level in range(1, depth + 1)) + "    " * depth + "    x += 1\n"


def chain(length):
    return "    if x == 0: x = 1\n" + "".join(f"    elif x == {n}: x = 0\n" for n in range(1, length))


def test_functions_and_fixtures_past_a_limit_are_refused_and_those_within_it_are_read(project):
    helpers = "".join(f"def step{n}(x):\n    return step{n + 1}(x) + 1\n" for n in range(300)) + "step300 = abs\n"
    within = {
        "long": "    x += 1\n" * (limits.MAX_STATEMENTS - 1),
        "branching": chain(limits.MAX_DEPTH - 5),
        "looping": nested("for _ in range(2):", limits.MAX_LOOP_DEPTH),
    }
    past = {
        "too_long": ("    x += 1\n" * limits.MAX_STATEMENTS, "more than 1,000 statements"),
        "too_wide": (f"    x = len([{'x, ' * limits.MAX_NODES}])\n", "more than 20,000 nodes"),
        "too_branching": (chain(limits.MAX_DEPTH), "more than 100 levels"),
        "too_chained": (f"    x = x{' + x' * 300}\n", "more than 100 levels"),
        "too_looping": (nested("while x < 0:", limits.MAX_LOOP_DEPTH + 1), "loops nested more than 10 deep"),
        "calls_too_long": ("    x = too_long(x)\n", "`too_long` has more than 1,000 statements"),
        "calls_too_deep": ("    x = step0(x)\n", "nested too deeply to be read"),
    }
    fixtures = {
        "endless_fixtures": ("__import__('itertools').count()", "more than 10,000 fixtures"),
        "huge_fixture": ("[1 << 20_000_000]", "more than 200,000 items"),
    }
    parts = [function(name, body) for name, body in within.items()]
    parts += [function(name, body) for name, (body, _) in past.items()]
    parts += [function(name, "", f"@lean_verified(fixtures={given})") for name, (given, _) in fixtures.items()]
    project.write("large.py", HEADER + helpers + "".join(parts))
    run = project.run("--code2lean", "-k", "extract", lean=False)
    assert run.having("passed") == {f"{name}::extract" for name in within}
    for cases, reason in ((past, "not_supported"), (fixtures, "bad_fixture")):
        for name, (_, message) in cases.items():
            assert run.failures[f"{name}::extract"] == reason
            assert message in run.data[f"{name}::extract"]["message"]


@pytest.mark.parametrize("opening", ["(", "[", "⟨"])
def test_lean_text_that_is_nested_too_deeply_is_refused_before_lean_sees_it(checker, opening):
    started = checker.processes_started
    failure = checker.check([Chunk(f"def deep := {opening * 100_000}", trusted=False)]).failure
    assert (failure.stage, checker.processes_started) == ("sanitize", started)
    assert "the limit is 2,000" in failure.message
