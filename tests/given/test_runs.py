"""Hypothesis tests in a user's project, proved by Lean."""

SIZES = """
    def half(n):
        if n < 0:
            raise ValueError("negative")
        return n // 2
    """
TESTS = """
    import unittest

    import pytest
    from hypothesis import given, settings, strategies as st

    from pytest_code2lean import lean_law
    from sizes import half
    from drawing import SIZES


    @settings(max_examples=5)
    @lean_law
    @given(SIZES)
    def test_small(n):
        assert half(n) < 50


    class TestErrors(unittest.TestCase):
        @lean_law
        @settings(max_examples=5)
        @given(n=st.integers(max_value=-1))
        def test_negative(self, n):
            with self.assertRaisesRegex(ValueError, "^neg"):
                half(n)


    @pytest.mark.skip
    @lean_law
    @given(st.integers())
    def test_skipped(n):
        assert half(n) < 0
    """
ELSEWHERE = """
    import test_sizes
    from pytest_code2lean import lean_law

    lean_law(name="sizes.small")(test_sizes.test_small)
    """


def test_tests_are_proved_and_still_run(project, monkeypatch):
    project.write("sizes.py", SIZES)
    project.write("drawing.py", "from hypothesis import strategies as st\n\nSIZES = st.integers(0, 99)\n")
    project.write("test_sizes.py", TESTS)
    project.write("test_elsewhere.py", ELSEWHERE)
    run = project.run("--code2lean", "--code2lean-examples=30", "test_sizes.py")
    assert run.code == 0, run.output
    assert "2 of 3 verified" in run.output
    assert {"test_small", "TestErrors::test_negative", "TestErrors::test_negative::axioms"} <= run.having("passed")
    assert run.data["test_small::axioms"]["theorem"] == "if 0 <= n <= 99: half(n) < 50\nassuming `n` is of type int"
    assert run.outcomes["test_skipped::contract"] == "skipped"

    # No file of the test or of its code changes, and the assertion is not rewritten but compiled away.
    project.edit("drawing.py", "99", "100")
    run = project.run("--code2lean", "test_sizes.py::test_small", "-k", "contract", lean=False)
    assert run.failures == {"test_small::contract": "false"}
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    run = project.run("--code2lean", "--assert=plain", "test_elsewhere.py", "-k", "extract or contract", lean=False)
    assert run.failures == {"sizes::small::extract": "not_supported", "sizes::small::contract": "false"}
