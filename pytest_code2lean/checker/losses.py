"""Telling a lost process from an answer."""

from .protocol import Failure


def is_lost(failure: Failure) -> bool:
    """Lean died, hung or ran out of memory, which says nothing of the text that it was given."""
    return not failure.diagnostics and failure.message.startswith(("Lean died", "Lean did not finish", "Lean needed"))
