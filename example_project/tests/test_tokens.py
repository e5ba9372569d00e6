import pytest
from billing.tokens import quick_match, steady_match

from pytest_code2lean import lean_verified

LEAKS = pytest.mark.xfail(reason="it stops at the first wrong byte: see recover_tag.py", strict=True)

lean_verified(equals=lambda tag, guess: tag == guess, secret=["tag"])(steady_match)
lean_verified(equals=lambda tag, guess: tag == guess, secret=["tag"], marks={"cost": LEAKS})(quick_match)
