"""Whether a name is a constant: nothing in the project can change it, and it is the same in every run."""

from pytest_code2lean.source.state.verdicts import Judge, Verdict, consulted_files, judge_for, judge_for_class

__all__ = ["Judge", "Verdict", "consulted_files", "judge_for", "judge_for_class"]
