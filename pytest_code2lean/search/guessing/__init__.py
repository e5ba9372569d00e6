"""Finding small Python expressions that agree with what a function was seen to do. Nothing here is trusted."""
