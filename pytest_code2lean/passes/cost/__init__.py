"""The model with a trace of what it reveals, and a guess at how many steps it takes."""
