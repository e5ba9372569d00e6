"""Prove Python functions correct in Lean 4, from pytest."""
