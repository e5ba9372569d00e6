"""The object that callers of a marked function get."""

from pytest_code2lean.marking import Mark


def as_called(mark: Mark) -> Mark:
    """The same object for each call with one mark: workers know a mark by its address."""
    return mark
