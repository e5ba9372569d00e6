"""Making inputs, and running Python on them under a budget."""

from pytest_code2lean.sampling.observation import Observation
from pytest_code2lean.sampling.sampler import Sampler
from pytest_code2lean.sampling.samples import Samples

__all__ = ["Observation", "Sampler", "Samples"]
