import ast
import gc

from pytest_code2lean.plugin.parsing import parse_patiently


def test_a_parse_survives_another_that_starts_during_a_collection(monkeypatch):
    """The callback stands for another thread, which gets its turn there."""
    text, interrupted = "x = [1, (2, 3)]\n" * 2000, []

    def interrupt(phase, info):
        if not interrupted:
            interrupted.append(compile("1", "", "eval", ast.PyCF_ONLY_AST))

    parse_patiently(monkeypatch)
    gc.collect()
    gc.callbacks.append(interrupt)
    try:
        assert len(ast.parse(text).body) == 2000
    finally:
        gc.callbacks.remove(interrupt)
    assert interrupted
