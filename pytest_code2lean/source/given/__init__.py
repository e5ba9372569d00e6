"""A Hypothesis test as a law: a function of what its strategies draw, and conditions on those values.

    @given(st.integers(0, 9).map(double), st.integers())      def test_sum(a_drawn: int, b: int) -> bool:
    def test_sum(a, b):                                           a = double(a_drawn)
        assume(b > 0)                                             assert add(a, b) > a
        assert add(a, b) > a                                      return True

The law on the right requires `0 <= a_drawn <= 9` and `b > 0`.
"""

from pytest_code2lean.source.given.law import as_law

__all__ = ["as_law"]
