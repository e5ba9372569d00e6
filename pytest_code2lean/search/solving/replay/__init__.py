"""Refutations of ground problems, written out in full for `py_replay`, so that Lean has nothing to search for."""
