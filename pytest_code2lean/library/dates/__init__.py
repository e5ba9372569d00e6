"""`datetime` and `calendar`. Importing this registers their types and rows."""

from pytest_code2lean.library.dates import arithmetic, fields, values, zones  # noqa: F401
