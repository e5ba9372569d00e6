"""The built-in proposers: guessing theorems, and searching for proofs. Nothing here is trusted."""
