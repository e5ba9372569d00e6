"""Training on this machine, with TRL."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, PrinterCallback, TrainerCallback, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from pytest_code2lean.gym.episodes import Episode, judge
from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.tasks import Task
from pytest_code2lean.gym.training.run import Run, gold_reply, prompt
from pytest_code2lean.llm import Answer


def train(run: Run) -> str:
    """Where the adapter is."""
    set_seed(run.settings.seed)
    policy = Policy(run)
    trainer = _sft(run, policy) if run.settings.method == "sft" else _grpo(run, policy)
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(policy)
    trainer.train()
    return str(run.folder / "adapter")


class Policy(TrainerCallback):
    """The model in training, which scores and saves itself as the trainer goes."""

    def __init__(self, run: Run) -> None:
        self._run, settings = run, run.settings
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(settings.model)
            dtype = torch.bfloat16 if settings.bf16 else torch.float32
            base = AutoModelForCausalLM.from_pretrained(settings.model, dtype=dtype)
            if settings.adapter:
                self.model = PeftModel.from_pretrained(base, settings.adapter, is_trainable=True)
            else:
                rank = settings.lora_rank
                lora = LoraConfig(r=rank, lora_alpha=rank, target_modules="all-linear", task_type="CAUSAL_LM")
                self.model = get_peft_model(base, lora)
        except (OSError, ValueError) as error:
            raise GymError(f"{' with '.join(filter(None, [settings.model, settings.adapter]))}: {error}") from error
        if not self.tokenizer.chat_template:
            raise GymError(f"{settings.model} has no chat template. Use a model that is tuned for instructions.")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token

    def reward(self, task: list[str], completion_ids: list[list[int]], trainer_state: Any, **_: object) -> list[float]:
        tasks = {each.id: each for each in self._run.train}
        episodes = self._judged([tasks[name] for name in task], completion_ids)
        self._run.record(trainer_state.global_step, "train", _grouped(episodes, self._run.settings.group_size))
        return [float(episode.solved) for episode in episodes]

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: object) -> None:
        self._evaluate(0)

    def on_pre_optimizer_step(self, args: Any, state: Any, control: Any, **_: object) -> None:
        # If no group had variance the gradient is zero, but Adam would still move the weights by its momentum.
        if not any(weights.grad is not None and weights.grad.any() for weights in self.model.parameters()):
            self.model.zero_grad(set_to_none=True)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: object) -> None:
        if state.global_step % self._run.settings.eval_every == 0 or state.global_step == state.max_steps:
            self.model.save_pretrained(str(self._run.folder / "adapter"))
            self._evaluate(state.global_step)

    def on_log(self, args: Any, state: Any, control: Any, **more: Any) -> None:
        if self._run.settings.method == "sft" and "loss" in more["logs"]:
            self._run.log(state.global_step - 1, "train", loss=float(more["logs"]["loss"]))

    def _evaluate(self, step: int) -> None:
        settings = self._run.settings
        tasks = [task for task in self._run.heldout for _ in range(settings.eval_samples)]
        self.model.eval()
        # As many at a time as GRPO samples in one step.
        batches = _grouped(tasks, settings.problems_per_step * settings.group_size)
        completions = [completion for batch in batches for completion in self._sample(batch)]
        self.model.train()
        self._run.record(step, "heldout", _grouped(self._judged(tasks, completions), settings.eval_samples))

    def _sample(self, tasks: Sequence[Task]) -> list[list[int]]:
        settings, tokenizer = self._run.settings, self.tokenizer
        texts = tokenizer.apply_chat_template(
            [prompt(Episode(task)) for task in tasks], add_generation_prompt=True, tokenize=False
        )
        inputs = tokenizer(texts, padding=True, padding_side="left", add_special_tokens=False, return_tensors="pt")
        # The model's own defaults for sampling are overridden, as TRL overrides them in training.
        outputs = self.model.generate(
            **inputs.to(self.model.device),
            do_sample=True,
            temperature=settings.temperature,
            top_k=0,
            top_p=1.0,
            repetition_penalty=1.0,
            max_new_tokens=settings.max_tokens,
            pad_token_id=tokenizer.pad_token_id,
            use_cache=True,
        )
        return list(outputs[:, inputs["input_ids"].shape[1] :].tolist())

    def _judged(self, tasks: Sequence[Task], completions: Sequence[list[int]]) -> list[Episode]:
        limit, endings = self._run.settings.max_tokens, self.tokenizer.all_special_ids
        answers = []
        for task, ids in zip(tasks, completions, strict=True):
            cut = len(ids) >= limit and ids[-1] not in endings
            problem = f"was cut off at the limit of {limit:,} tokens." if cut else ""
            answers.append((task, Answer(self.tokenizer.decode(ids, skip_special_tokens=True), problem=problem)))
        turns = judge(self._run.checker, answers, self._run.settings.timeout)
        return [Episode(task, (turn,)) for task, turn in zip(tasks, turns, strict=True)]


def _sft(run: Run, policy: Policy) -> Any:
    tasks = [task for step in run.schedule() for task in step]
    rows = [{"prompt": prompt(Episode(task)), "completion": [gold_reply(task)]} for task in tasks]
    # TRL would otherwise cut long examples short, and teach half a proof.
    config = SFTConfig(**_shared(run, run.settings.problems_per_step), completion_only_loss=True, max_length=None)
    return SFTTrainer(policy.model, config, train_dataset=Dataset.from_list(rows), processing_class=policy.tokenizer)


def _grpo(run: Run, policy: Policy) -> Any:
    settings = run.settings
    rows = [{"prompt": prompt(Episode(task)), "task": task.id} for step in run.schedule() for task in step]
    config = GRPOConfig(
        **_shared(run, settings.problems_per_step * settings.group_size),
        num_generations=settings.group_size,
        temperature=settings.temperature,
        max_completion_length=settings.max_tokens,
        shuffle_dataset=False,
        lr_scheduler_type="constant",
        # A KL penalty would update on groups without variance.
        beta=0.0,
    )
    return GRPOTrainer(policy.model, policy.reward, config, Dataset.from_list(rows), processing_class=policy.tokenizer)


def _shared(run: Run, sequences_per_step: int) -> dict[str, Any]:
    settings, accelerated = run.settings, torch.accelerator.is_available()
    micro_batch = math.gcd(settings.micro_batch, sequences_per_step)
    return {
        "output_dir": str(run.folder),
        "max_steps": settings.steps,
        "learning_rate": settings.learning_rate,
        "per_device_train_batch_size": micro_batch,
        "gradient_accumulation_steps": sequences_per_step // micro_batch,
        "seed": settings.seed,
        "bf16": settings.bf16,
        "use_cpu": not accelerated,
        "activation_checkpointing": accelerated,
        "logging_steps": 1,
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }


def _grouped(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
