"""Two promises about the back end `trl`, checked on the real trainers. Needs the extra `trl`.

python benchmarks/gym_trl.py TASKS SCRATCH_FOLDER
"""

import sys
from pathlib import Path

import torch

from pytest_code2lean.checker import Checker
from pytest_code2lean.gym import read_tasks
from pytest_code2lean.gym.tasks import select
from pytest_code2lean.gym.training.run import Run
from pytest_code2lean.gym.training.settings import Settings
from pytest_code2lean.gym.training.with_trl import Policy, _grpo, _sft

SMALL = {"steps": 2, "problems_per_step": 1, "group_size": 2, "max_tokens": 4, "eval_samples": 1}


class Scripted(Policy):
    """Its first group has variance, and its second has none."""

    def reward(self, trainer_state, **_):
        self.history.append(self.weights())
        return [1.0, float(trainer_state.global_step)]

    def weights(self):
        return torch.cat([each.detach().flatten() for each in self.model.parameters() if each.requires_grad])


def main(path, scratch):
    tasks, settings = read_tasks(path), Settings("grpo", "HuggingFaceTB/SmolLM2-135M-Instruct", **SMALL)
    train, heldout = select(tasks, ["train"], [2], 2), select(tasks, ["heldout"], [1], 1)
    with Checker(jobs=1) as checker:
        policy = Scripted(run := Run.start(settings, scratch, checker, train, heldout))
        examples = _sft(run, policy).train_dataset
        taught = {policy.tokenizer.decode([token for token in row["labels"] if token >= 0]).strip() for row in examples}
        assert taught == {f"{task.gold_proof}<|im_end|>" for task in train}, taught
        print("SFT: the loss is on the gold proof and its end token alone")

        policy = Scripted(run)
        policy.history, trainer = [], _grpo(run, policy)
        trainer.add_callback(policy)
        trainer.train()
        before, between = policy.history
        assert not before.equal(between) and between.equal(policy.weights())
        print("GRPO: a step with variance moves the weights, and the next, without any, does not")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
