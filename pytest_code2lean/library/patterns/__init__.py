"""`re`, with constant patterns. `Semantics/Patterns.lean` has the matcher."""
