"""Before 3.11.8, `ast.parse` fails if another thread parses while it collects garbage (CPython's gh-106905).

That takes Python code in a collection, and Hypothesis puts some there once a test has run. Our threads parse beside the
user's tests, so the failure can be on either side.
"""

import ast
import contextlib
import functools
from typing import Any

import pytest

FIXED_IN = (3, 11, 8)
_RETRIES = 20


def parse_patiently(patch: pytest.MonkeyPatch) -> None:
    parse = ast.parse

    @functools.wraps(parse)
    def retrying(*args: Any, **keywords: Any) -> Any:
        for _ in range(_RETRIES):
            with contextlib.suppress(SystemError):
                return parse(*args, **keywords)
        return parse(*args, **keywords)

    patch.setattr(ast, "parse", retrying)
