"""Solving for inputs that take the rare branches of a model, by running its intermediate form."""
