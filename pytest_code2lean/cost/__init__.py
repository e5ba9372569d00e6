"""Cost theorems: a model that records its branches, iterations and indexes, and what is claimed about that record."""
