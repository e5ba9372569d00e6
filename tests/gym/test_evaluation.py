import itertools
import json
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

from pytest_code2lean.gym.scores import Rate, pass_at_k
from pytest_code2lean.gym.tasks import write_tasks


@pytest.fixture
def evaluate(gym, service, double):
    write_tasks(Path("tasks.jsonl"), [double])
    return lambda *options: gym("eval", "tasks.jsonl", "--out=out", service.model(), *options)


def reports():
    return json.loads(Path("out/report.json").read_text())["models"]


def test_pass_at_k_is_the_mean_over_all_subsets():
    for passes, k in itertools.product(range(7), range(1, 7)):
        subsets = itertools.combinations([1] * passes + [0] * (6 - passes), k)
        assert pass_at_k(6, passes, k) == pytest.approx(fmean(map(any, subsets)))


def test_the_interval_is_wilsons_over_tasks():
    half, none = Rate.at_k([[1, 1]] * 5 + [[0, 0]] * 5, 1), Rate.at_k([[0] * 8] * 10, 1)
    assert (half.low, half.high, none.low, none.high) == pytest.approx((0.2366, 0.7634, 0, 0.2775), abs=1e-4)


def test_format_skill_and_repair_are_told_apart(evaluate, service, double):
    replies = {
        "small": [f"{double.gold_proof} -- no sorry"],
        "chatty": [f"Here it is.\n```lean\nby\n  {double.gold_proof.replace(chr(10), '; ')}\n```"],
        "slow": ["intro n", (double.gold_proof, "length"), double.gold_proof],
        "cheat": ["sorry"] * 3,
    }
    service.reply = lambda body: replies[body["model"]][len(body["messages"]) // 2 - 1]
    status, output = evaluate(*map(service.model, ["chatty", "slow", "cheat"]), "--samples=2", "--concurrency=2")
    assert (status, service.busiest <= 2) == (0, True)
    rows = [report["rows"][0] for report in reports()]
    rates = [[row[kind]["1"]["mean"] for kind in ("raw", "normalised", "with_feedback")] for row in rows]
    assert rates == [[1, 1, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0]]
    assert [row["solved_at_turn"] for row in rows] == [[2, 0, 0], [2, 0, 0], [0, 0, 2], [0, 0, 0]]
    assert "Rejected: 6 forbidden_token" in output
    assert "Worth reading: double, sample 0: mentions_a_cheat" in output
    assert "openai:slow: 6 model calls, 600 tokens in and 60 out" in output
    longest = max((body["messages"] for body in service.requests if body["model"] == "slow"), key=len)
    assert "⊢ double n = n + n" in longest[3]["content"]
    assert "cut off" in longest[5]["content"]
    assert "unfold double" not in longest[1]["content"]


def test_rows_are_by_split_and_tier(evaluate, service, double):
    others = [
        replace(double, id=split, statement=f"double {n} = {2 * n}", family=split, tier=2, split=split)
        for n, split in enumerate(("ood", "train"))
    ]
    write_tasks(Path("tasks.jsonl"), [double, *others])
    service.reply = lambda body: "decide"
    evaluate("--samples=1", "--turns=1")
    rows = [(row["split"], row["tier"], row["normalised"]["1"]["mean"]) for row in reports()[0]["rows"]]
    assert rows == [("heldout", None, 0), ("heldout", 1, 0), ("ood", None, 1), ("ood", 2, 1)]


def test_a_run_goes_on_where_it_stopped(evaluate, service, double):
    service.reply = lambda body: "skip" if len(body["messages"]) == 2 else 401
    status, output = evaluate("--samples=2")
    assert (status, "status 401" in output, reports()[0]["rows"]) == (1, True, [])
    with Path("out/turns.jsonl").open("a") as log:
        log.write('{"format": 1, "model": "open')
    service.reply, service.requests = lambda body: double.gold_proof, []
    assert evaluate("--samples=2")[0] == evaluate("--samples=2")[0] == 0
    assert [len(body["messages"]) for body in service.requests] == [4, 4]
    assert reports()[0]["rows"][0]["solved_at_turn"] == [0, 2, 0]
    assert reports()[0]["spending"]["dollars"] == pytest.approx(4 * 0.2)
    assert "--max-tokens=16000" in evaluate("--max-tokens=5")[1]
    write_tasks(Path("tasks.jsonl"), [replace(double, statement="∀ n : Int, double n = n")])
    evaluate("--samples=1", "--turns=1")
    assert reports()[0]["rows"][0]["solved_at_turn"] == [0]


def test_an_evaluation_is_exported_with_what_was_sent(evaluate, gym, service, double):
    service.reply = lambda body: "skip \ud800\u2028" if len(body["messages"]) == 2 else double.gold_proof
    evaluate("--samples=1")
    assert gym("export", "tasks.jsonl", "out", "--out=docent.jsonl")[0] == 0
    [run] = map(json.loads, Path("docent.jsonl").read_text(encoding="utf-8").splitlines())
    [transcript] = run["transcripts"]
    assert transcript["messages"] == [
        *service.requests[-1]["messages"],
        {"role": "assistant", "content": double.gold_proof},
    ]
    assert [turn["normalised"]["reason"] for turn in transcript["metadata"]["grades"]] == ["compile_error", None]
    expected = {"model": "openai:small", "sample": 0, "split": "heldout", "scores": {"reward": 1, "turns": 2}}
    assert {name: run["metadata"][name] for name in expected} == expected
    assert "exists" in gym("export", "tasks.jsonl", "out", "--out=docent.jsonl")[1]
    assert "has neither" in gym("export", "tasks.jsonl", ".", "--out=other.jsonl")[1]
    write_tasks(Path("tasks.jsonl"), [replace(double, statement="double 1 = 2")])
    status, output = gym("export", "tasks.jsonl", "out", "--out=other.jsonl")
    assert (status, "Left out: double" in output, Path("other.jsonl").exists()) == (1, True, False)


def test_spending_stops_at_the_cap(evaluate, service):
    service.reply = lambda body: "skip"
    status, output = evaluate("--max-cost=0.3")
    assert (status, len(service.requests), "has spent its $0.3" in output) == (1, 2, True)


def test_a_model_that_never_answers_is_given_up(evaluate, service):
    service.reply = lambda body: 404
    assert evaluate("--samples=100", "--concurrency=1")[0] == 1
    assert len(service.requests) <= 6


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--samples=0", "above 0"),
        ("--samples=2000000", "the limit is 1,000,000"),
        ("--split=train", "No task is in the split train"),
        ("--model=qwen", "`openai:MODEL`"),
        ("--model=openai:small", "the same name"),
        ("--model=openai:other key=NO_SUCH_KEY", "NO_SUCH_KEY is not set"),
    ],
)
def test_a_mistake_costs_nothing(evaluate, service, option, cause):
    status, output = evaluate(option)
    assert (bool(status), cause in output, service.requests) == (True, True, [])
