"""Theorems and proofs, found without a language model."""
