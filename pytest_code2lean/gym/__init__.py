"""The proof gym: tasks, a grader that is the checker, evaluation and training. The plugin never imports it."""

from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.grader import Grade, grade, grade_async, grade_batch
from pytest_code2lean.gym.tasks import Task, read_tasks

__all__ = ["Grade", "GymError", "Task", "grade", "grade_async", "grade_batch", "read_tasks"]
