"""What outlasts a run: proofs and pinned theorems, which are committed, and verdicts and terms, which are local."""

from pytest_code2lean.store.proofs import Entry, Proof, Stored, list_store
from pytest_code2lean.store.record import Damaged, Record, Review, TooNew, WrittenModel
from pytest_code2lean.store.terms import TermCache
from pytest_code2lean.store.verdicts import VerdictCache

__all__ = [
    "Damaged",
    "Entry",
    "Proof",
    "Record",
    "Review",
    "Stored",
    "TermCache",
    "TooNew",
    "VerdictCache",
    "WrittenModel",
    "list_store",
]
