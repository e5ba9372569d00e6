"""What needs no training library. The back ends are run by benchmarks/gym_local_run.py and gym_tinker.py."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_code2lean.gym import GymError
from pytest_code2lean.gym.episodes import Episode, judge
from pytest_code2lean.gym.exporting import gym_runs
from pytest_code2lean.gym.tasks import write_tasks
from pytest_code2lean.gym.training.run import Run
from pytest_code2lean.gym.training.settings import Settings
from pytest_code2lean.llm import Answer


@pytest.fixture
def train(double):
    return [replace(double, id=f"t{n}", statement=f"double {n} = {2 * n}", split="train") for n in range(3)]


def test_a_run_records_rollouts_and_metrics(checker, tmp_path, train, double):
    settings = Settings("grpo", "any", steps=3, problems_per_step=2)
    run = Run.start(settings, tmp_path, checker, train, [double])
    assert Counter(task for step in run.schedule() for task in step) == dict.fromkeys(train, 2)
    groups = [
        [Episode(task, (turn,)) for turn in judge(checker, [(task, Answer(text)) for text in replies], 30)]
        for task, replies in zip(train, [("decide", "sorry"), ("by decide", "rfl")], strict=False)
    ]
    run.record(0, "train", groups)
    metrics = json.loads((tmp_path / "metrics.jsonl").read_text())
    assert (metrics["pass_rate"], metrics["raw_pass_rate"], metrics["groups_without_variance"]) == (0.75, 0.5, 1)
    assert metrics["failures"] == {"forbidden_token": 1}
    rollouts = (tmp_path / "rollouts.jsonl").read_text().splitlines()
    assert [json.loads(line)["reward"] for line in rollouts] == [1, 0, 1, 1]
    runs, unknown = gym_runs(tmp_path, train[:1])
    said = [(each.transcripts[0].messages[-1].content, each.metadata["scores"]["reward"]) for each in runs]
    assert (said, runs[0].metadata["step"], unknown) == ([("decide", 1), ("sorry", 0)], 0, ["t1"])
    with pytest.raises(GymError, match="is not empty"):
        Run.start(settings, tmp_path, checker, train, [double])


def test_a_run_replaces_no_settings_but_its_own(checker, tmp_path, train, double):
    for model in ("mistyped", "right"):
        Run.start(Settings("sft", model), tmp_path, checker, train, [double])
    config = tmp_path / "config.json"
    assert json.loads(config.read_text())["model"] == "right"
    config.write_text('{"model_type": "llama"}')
    with pytest.raises(GymError, match="is not empty"):
        Run.start(Settings("sft", "any"), tmp_path, checker, train, [double])
    assert "llama" in config.read_text()


def test_the_defaults_and_a_missing_extra(gym, train, double, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    write_tasks(Path("tasks.jsonl"), [*train, double])
    status, output = gym("train", "tasks.jsonl", "--model=any", "--out=run")
    assert (status, "needs torch" in output, "[trl]" in output) == (1, True, True)
    expected = {"lora_rank": 32, "learning_rate": 4e-5, "group_size": 8, "problems_per_step": 16, "temperature": 1}
    expected |= {"max_tokens": 8192, "eval_samples": 4, "eval_every": 5, "heldout": ["double"], "format": 1}
    config = json.loads(Path("run/config.json").read_text())
    assert {name: config[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("command", "cause"),
    [("sft", "state the same thing"), ("train --turns=2", "--backend tinker"), ("train --group-size=1", "at least 2")],
)
def test_a_run_that_would_mislead_is_refused(gym, double, command, cause):
    write_tasks(Path("tasks.jsonl"), [double, replace(double, id="copy", split="train")])
    status, output = gym(*command.split(), "tasks.jsonl", "--model=any", "--out=run")
    assert (status, cause in output) == (1, True)


@pytest.mark.parametrize("command", ["sft --model=any", "train --model=any", "eval --model=openai:any"])
@pytest.mark.parametrize("split", ["heldout", "ood"])
def test_a_leak_is_found_among_tasks_that_are_not_selected(gym, train, double, command, split):
    twins = [replace(double, id=each, statement="True", family=each, tier=2, split=each) for each in ("train", split)]
    write_tasks(Path("tasks.jsonl"), [*train, double, *twins])
    status, output = gym(*command.split(), "tasks.jsonl", "--out=run", "--tier=1")
    assert (status, f"train (train) and {split} ({split}) state the same thing" in output) == (1, True)


def test_the_plugin_loads_no_gym_and_the_command_no_training_library():
    script = """
import sys
import pytest_code2lean.plugin.activation, pytest_code2lean.pipeline
assert "pytest_code2lean.gym" not in sys.modules
import pytest_code2lean.cli
assert not [name for name in sys.modules if name.endswith(("with_trl", "with_tinker", "curve", "torch"))]
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
