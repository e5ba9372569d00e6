"""Training on Tinker's service, through tinker-cookbook."""

import asyncio
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import chz
import tinker
from tinker_cookbook import checkpoint_utils, model_info, renderers
from tinker_cookbook.completers import TinkerTokenCompleter
from tinker_cookbook.eval.evaluators import SamplingClientEvaluator
from tinker_cookbook.exceptions import TinkerCookbookError
from tinker_cookbook.rl import train as rl
from tinker_cookbook.rl.message_env import EnvFromMessageEnv, MessageEnv, MessageStepResult
from tinker_cookbook.rl.rollouts import do_group_rollout
from tinker_cookbook.rl.types import EnvGroupBuilder, RLDataset, RLDatasetBuilder
from tinker_cookbook.supervised import train as supervised
from tinker_cookbook.supervised.data import FromConversationFileBuilder
from tinker_cookbook.supervised.types import ChatDatasetBuilderCommonConfig
from tinker_cookbook.tokenizer_utils import get_tokenizer

from pytest_code2lean.gym.episodes import Episode, judge, unusable
from pytest_code2lean.gym.files import GymError, line_of
from pytest_code2lean.gym.tasks import Task
from pytest_code2lean.gym.training.run import Run, gold_reply, prompt
from pytest_code2lean.llm import Answer
from pytest_code2lean.store.files import write_atomically


def train(run: Run) -> str:
    """Where the adapter is."""
    if not os.environ.get("TINKER_API_KEY"):
        raise GymError("The back end tinker needs a key, and the variable TINKER_API_KEY is not set.")
    try:
        asyncio.run(_sft(run) if run.settings.method == "sft" else rl.main(grpo_config(run)))
    except (tinker.TinkerError, TinkerCookbookError) as error:
        raise GymError(f"Tinker failed: {error}") from error
    saved = checkpoint_utils.get_last_checkpoint(_log_path(run))
    return f"{saved.sampler_path}. To train it further, pass --adapter {saved.state_path}"


class ProofEnv(MessageEnv):
    def __init__(self, run: Run, task: Task) -> None:
        self._run, self.episode = run, Episode(task)

    async def initial_observation(self) -> Any:
        return prompt(self.episode)

    async def step(self, message: Any) -> Any:
        run, answer = self._run, Answer(renderers.get_text_content(message))
        [turn] = await asyncio.to_thread(judge, run.checker, [(self.episode.task, answer)], run.settings.timeout)
        self.episode = self.episode.then(turn)
        over = self.episode.over(run.settings.turns)
        return MessageStepResult(float(turn.normalised.reward), over, [] if over else prompt(self.episode))


@dataclass
class Batch:
    """The groups of one step or one evaluation. It is recorded when the last of them ends."""

    run: Run
    renderer: Any
    step: int
    split: str
    tasks: Sequence[Task]
    samples: int
    ended: list[list[Episode]] = field(default_factory=list)

    def groups(self) -> list["ProofGroup"]:
        return [ProofGroup(self, task) for task in self.tasks]

    def add(self, group: list[Episode]) -> None:
        self.ended.append(group)
        if len(self.ended) == len(self.tasks):
            self.run.record(self.step, self.split, self.ended)


@dataclass(frozen=True)
class ProofGroup(EnvGroupBuilder):
    batch: Batch
    task: Task

    async def make_envs(self) -> Sequence[Any]:
        # The cookbook's defaults are penalties, and our reward is 0 or 1.
        rewards = {"failed_parse_reward": 0.0, "context_overflow_reward": 0.0}
        batch = self.batch
        return [
            EnvFromMessageEnv(batch.renderer, ProofEnv(batch.run, self.task), **rewards) for _ in range(batch.samples)
        ]

    async def compute_group_rewards(self, trajectory_group: Sequence[Any], env_group: Sequence[Any]) -> Any:
        self.batch.add([self._episode(*each) for each in zip(trajectory_group, env_group, strict=True)])
        return await super().compute_group_rewards(trajectory_group, env_group)

    def logging_tags(self) -> list[str]:
        return [self.task.family, f"tier{self.task.tier}"]

    def _episode(self, trajectory: Any, env: Any) -> Episode:
        episode: Episode = env.message_env.episode
        # The cookbook ends an episode on such a reply without showing it to the environment.
        for unseen in trajectory.transitions[len(episode.turns) :]:
            reply = self.batch.renderer.tokenizer.decode(unseen.ac.tokens)
            episode = episode.then(unusable(reply, "was cut off, or broke the chat format."))
        return episode


class ProofDataset(RLDataset):
    def __init__(self, run: Run) -> None:
        self._run, self._renderer, self._schedule = run, _renderer(run), run.schedule()

    def __len__(self) -> int:
        return len(self._schedule)

    def get_batch(self, index: int) -> Sequence[ProofGroup]:
        size = self._run.settings.group_size
        return Batch(self._run, self._renderer, index, "train", self._schedule[index], size).groups()


@chz.chz
class ProofDatasetBuilder(RLDatasetBuilder):
    #: A function, since the cookbook copies its configuration for the log, and a checker cannot be copied.
    dataset: Callable[[], ProofDataset]

    async def __call__(self) -> tuple[ProofDataset, None]:
        return self.dataset(), None


class HeldOut(SamplingClientEvaluator):
    """The cookbook calls it at the start, every so many steps, and at the end, but does not say at which step."""

    def __init__(self, run: Run) -> None:
        self._run, self._renderer, self._step = run, _renderer(run), 0

    async def __call__(self, sampling_client: Any) -> dict[str, float]:
        settings = self._run.settings
        return await self.score(TinkerTokenCompleter(sampling_client, settings.max_tokens, settings.temperature))

    async def score(self, policy: Any) -> dict[str, float]:
        run, settings = self._run, self._run.settings
        batch = Batch(run, self._renderer, self._step, "heldout", run.heldout, settings.eval_samples)
        self._step = min(self._step + settings.eval_every, settings.steps)
        await asyncio.gather(*(do_group_rollout(group, policy) for group in batch.groups()))
        solved = [episode.solved for group in batch.ended for episode in group]
        return {"heldout/pass_rate": sum(solved) / len(solved)}


def grpo_config(run: Run) -> Any:
    return rl.Config(
        **_shared(run),
        dataset_builder=ProofDatasetBuilder(dataset=lambda: ProofDataset(run)),
        evaluator_builders=[lambda: HeldOut(run)],
        max_tokens=run.settings.max_tokens,
        temperature=run.settings.temperature,
        remove_constant_reward_groups=True,
    )


def sft_config(run: Run, held_out: HeldOut) -> Any:
    path, tasks = run.folder / "conversations.jsonl", [task for step in run.schedule() for task in step]
    write_atomically(path, "".join(line_of({"messages": [*prompt(Episode(t)), gold_reply(t)]}) for t in tasks))
    common = ChatDatasetBuilderCommonConfig(
        model_name_for_tokenizer=run.settings.model,
        renderer_name=_renderer_name(run),
        max_length=None,
        batch_size=run.settings.problems_per_step,
        train_on_what=renderers.TrainOnWhat.LAST_ASSISTANT_MESSAGE,
    )
    builder = FromConversationFileBuilder(file_path=str(path), common_config=common)
    return supervised.Config(**_shared(run), dataset_builder=builder, evaluator_builders=[lambda: held_out])


async def _sft(run: Run) -> None:
    held_out = HeldOut(run)
    await supervised.main(sft_config(run, held_out))
    with open(f"{_log_path(run)}/metrics.jsonl", encoding="utf-8") as theirs:
        for row in map(json.loads, theirs):
            if "train_mean_nll" in row:
                run.log(row["step"], "train", loss=row["train_mean_nll"])
    # Unlike the cookbook's other loop, this one does not evaluate after its last step.
    with tinker.ServiceClient() as service:
        weights = checkpoint_utils.get_last_checkpoint(_log_path(run), "sampler_path").sampler_path
        await held_out(await service.create_sampling_client(model_path=weights))


def _shared(run: Run) -> dict[str, Any]:
    settings = run.settings
    return {
        "model_name": settings.model,
        "recipe_name": f"code2lean_{settings.method}",
        "renderer_name": _renderer_name(run),
        "load_checkpoint_path": settings.adapter,
        "log_path": _log_path(run),
        "lora_rank": settings.lora_rank,
        "learning_rate": settings.learning_rate,
        "eval_every": settings.eval_every,
        "save_every": settings.eval_every,
    }


def _log_path(run: Run) -> str:
    """The cookbook writes a `config.json` and a `metrics.jsonl` of its own."""
    return str(run.folder / "tinker")


def _renderer_name(run: Run) -> str:
    try:
        return run.settings.renderer or str(model_info.get_recommended_renderer_name(run.settings.model))
    except (KeyError, ValueError) as error:
        raise GymError(f"The cookbook knows no chat format for {run.settings.model}. Pass --renderer.") from error


def _renderer(run: Run) -> Any:
    return renderers.get_renderer(_renderer_name(run), get_tokenizer(run.settings.model))
