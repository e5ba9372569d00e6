"""The parts of the built-in proof search: guess invariants from traces, and let Lean sort them out."""
