"""The branches of a model, and the claims that some of them are dead."""
