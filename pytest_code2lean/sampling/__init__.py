"""Making inputs, and running Python on them under a budget."""

from pytest_code2lean.sampling.observation import Observation

__all__ = ["Observation"]
