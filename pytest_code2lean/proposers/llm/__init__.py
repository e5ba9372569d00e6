"""A language model as a proposer of proofs, theorems and models."""
