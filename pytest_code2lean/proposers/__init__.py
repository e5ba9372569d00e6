"""Proposers are untrusted: they only return text."""
