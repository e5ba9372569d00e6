"""Prove Python functions correct in Lean 4, from pytest."""

from pytest_code2lean.identity import unshared
from pytest_code2lean.marking import Case, lean_invariant, lean_law, lean_verified

__all__ = ["Case", "lean_invariant", "lean_law", "lean_verified", "unshared"]
