"""Proofs that two calls leave the same trace."""
