"""Handing the tasks and the grader to a training library. Only the back ends and the plot import one."""
