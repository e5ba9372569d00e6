"""`decimal.Decimal`, in the default context."""

from pytest_code2lean.library.decimals import arithmetic, containers, text  # noqa: F401
