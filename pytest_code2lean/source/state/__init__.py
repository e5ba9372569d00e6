"""Whether a name is a constant: nothing in the project can change it, and it is the same in every run."""

from pytest_code2lean.source.state.basis import Basis, basis_so_far
from pytest_code2lean.source.state.project import loaded_file
from pytest_code2lean.source.state.verdicts import Judge, Verdict, judge_for, judge_for_class

__all__ = ["Basis", "Judge", "Verdict", "basis_so_far", "judge_for", "judge_for_class", "loaded_file"]
