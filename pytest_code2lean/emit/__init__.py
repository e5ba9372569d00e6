"""A `FunctionSpec` in, Lean text out."""

from pytest_code2lean.emit.translation import TRANSLATOR_VERSION, Translation, translate

__all__ = ["TRANSLATOR_VERSION", "Translation", "translate"]
