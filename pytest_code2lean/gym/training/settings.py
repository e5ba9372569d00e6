"""What a training run is asked to do."""

from dataclasses import dataclass
from typing import Literal

from pytest_code2lean.gym.grader import TIMEOUT


@dataclass(frozen=True)
class Settings:
    method: Literal["sft", "grpo"]
    model: str
    backend: str = "trl"
    #: To go on from: an adapter's folder for TRL, a `tinker://` checkpoint for Tinker.
    adapter: str | None = None
    steps: int = 50
    lora_rank: int = 32
    learning_rate: float = 4e-5
    problems_per_step: int = 16
    group_size: int = 8
    temperature: float = 1.0
    max_tokens: int = 8192
    turns: int = 1
    eval_every: int = 5
    eval_samples: int = 4
    timeout: float = TIMEOUT
    seed: int = 0
    #: TRL only: sequences in one forward pass.
    micro_batch: int = 4
    #: TRL only.
    bf16: bool = False
    #: Tinker only. None is the cookbook's choice for the model.
    renderer: str | None = None
