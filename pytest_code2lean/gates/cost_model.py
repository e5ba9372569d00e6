"""From a marked function to its cost model."""

from pytest_code2lean.emit.cost_statement import CostModel
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.library.dead_values import keeping_costs
from pytest_code2lean.passes.cost.tracing import trace
from pytest_code2lean.source.caches import is_remembered
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.subject import Subject


def cost_model(subject: Subject, secret: tuple[str, ...]) -> CostModel:
    """Raises `Refusal` or `Unsupported`."""
    if subject.is_sampled:
        raise Refusal("a proposer wrote its model, and only the translator's can be traced")
    if is_remembered(subject.mark.function):
        raise Refusal("it is cached, and the cache looks the secret up")
    with keeping_costs():
        spec = extract(subject.mark.function, subject.signature, subject.contract)
    return CostModel(trace(spec), secret)
