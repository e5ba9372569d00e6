"""What icontract and deal check when a function runs, read as conditions over its arguments."""

from pytest_code2lean.source.checks.classes import class_invariants
from pytest_code2lean.source.checks.conditions import RESULT, Condition
from pytest_code2lean.source.checks.functions import Checks, carries_contracts, checks_of

__all__ = ["RESULT", "Checks", "Condition", "carries_contracts", "checks_of", "class_invariants"]
