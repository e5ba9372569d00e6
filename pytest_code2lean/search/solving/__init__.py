"""Asking Z3 whether a goal holds, and which instances of which facts show it. Only Lean's check of those counts."""
