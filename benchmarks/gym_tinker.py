"""Our environment, datasets and evaluator, driven by the real tinker-cookbook. Needs the extra `tinker`.

python benchmarks/gym_tinker.py TASKS SCRATCH_FOLDER

The service is never called: a script stands in for the model. Lean, the renderer and the rollout code are real.
"""

import asyncio
import itertools
import json
import sys
from dataclasses import replace
from pathlib import Path

from tinker_cookbook.completers import TokenCompleter, TokensWithLogprobs
from tinker_cookbook.rl.data_processing import assemble_training_data, compute_advantages, remove_constant_reward_groups
from tinker_cookbook.rl.rollouts import do_group_rollout
from tinker_cookbook.tokenizer_utils import get_tokenizer
from tinker_cookbook.utils.ml_log import dump_config

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym import read_tasks
from pytest_code2lean.gym.tasks import select
from pytest_code2lean.gym.training.curve import plot
from pytest_code2lean.gym.training.run import Run
from pytest_code2lean.gym.training.settings import Settings
from pytest_code2lean.gym.training.with_tinker import HeldOut, grpo_config, sft_config

# SmolLM2 and Qwen3 have the same chat format.
SETTINGS = Settings(
    "grpo", "HuggingFaceTB/SmolLM2-135M-Instruct", "tinker", steps=2, problems_per_step=2, group_size=4, turns=2
)
SETTINGS = replace(SETTINGS, renderer="qwen3_instruct")
TOKENIZER = get_tokenizer(SETTINGS.model)


class Scripted(TokenCompleter):
    """Takes its first replies in turn. It mends a proof that does not compile, and repeats a forbidden one."""

    def __init__(self, tasks, *first_replies):
        self.tasks, self.first_replies = tasks, itertools.cycle(first_replies)

    async def __call__(self, model_input, stop, **_):
        seen = TOKENIZER.decode(model_input.to_ints())
        gold = next(task.gold_proof for task in self.tasks if task.definitions in seen and task.statement in seen)
        reply = (
            "gold" if "compile_error" in seen else "sorry" if "forbidden_token" in seen else next(self.first_replies)
        )
        tokens = TOKENIZER.encode(gold if reply in ("gold", "cut") else reply) + ([] if reply == "cut" else stop)
        return TokensWithLogprobs(tokens, [-1.0] * len(tokens), "length" if reply == "cut" else "stop")


async def reinforcement(run):
    config = grpo_config(run)
    json.dumps(dump_config(config))
    assert (config.lora_rank, config.learning_rate, config.max_tokens, config.eval_every) == (32, 4e-5, 8192, 5)
    dataset, _ = await config.dataset_builder()
    assert len(dataset) == 2
    first, second = dataset.get_batch(0)
    varied = await do_group_rollout(first, Scripted(run.train, "gold", "skip", "sorry", "cut"))
    constant = await do_group_rollout(second, Scripted(run.train, "gold"))
    outcomes = sorted(zip(varied.get_total_rewards(), (len(t.transitions) for t in varied.trajectories_G), strict=True))
    assert outcomes == [(0, 1), (0, 2), (1, 1), (1, 2)], outcomes
    [kept] = remove_constant_reward_groups([varied, constant])
    assert kept is varied
    data, _ = assemble_training_data([kept], advantages := compute_advantages([kept]))
    assert sorted(advantages[0].tolist()) == [-0.5, -0.5, 0.5, 0.5]
    print(f"GRPO: (reward, turns) {outcomes}; the group without variance is dropped; {len(data)} training sequences")

    evaluator = config.evaluator_builders[0]()
    assert await evaluator.score(Scripted(run.heldout, "sorry")) == {"heldout/pass_rate": 0}
    assert await evaluator.score(Scripted(run.heldout, "skip")) == {"heldout/pass_rate": 1}
    rows = [json.loads(line) for line in (run.folder / "metrics.jsonl").read_text().splitlines()]
    expected = [(0, "train", 0.75), (0, "heldout", 0), (2, "heldout", 1)]
    assert [(row["step"], row["split"], row["pass_rate"]) for row in rows] == expected
    assert len((run.folder / "rollouts.jsonl").read_text().splitlines()) == 3 * 8
    plot(run.folder, "A scripted model")


def supervised(run):
    config = sft_config(run, HeldOut(run))
    json.dumps(dump_config(config))
    dataset, _ = config.dataset_builder()
    assert len(dataset) == 2
    taught = []
    for datum in (datum for step in range(2) for datum in dataset.get_batch(step)):
        pairs = zip(datum.loss_fn_inputs["target_tokens"].data, datum.loss_fn_inputs["weights"].data, strict=True)
        taught.append(TOKENIZER.decode([token for token, weight in pairs if weight]))
    assert sorted(taught) == sorted(f"{task.gold_proof}<|im_end|>" for task in run.train), taught
    print(f"SFT: in all {len(taught)} examples, the loss is on the gold proof and its end token alone")


def main(path, scratch):
    tasks = read_tasks(path)
    train, heldout = select(tasks, ["train"], [2], 4), select(tasks, ["heldout"], [2], 2)
    with Checker(jobs=1) as checker:
        asyncio.run(reinforcement(Run.start(SETTINGS, scratch / "grpo", checker, train, heldout)))
        supervised(Run.start(replace(SETTINGS, method="sft"), scratch / "sft", checker, train, heldout))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
