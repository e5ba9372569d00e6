"""Python in, a typed and language-neutral `FunctionSpec` out."""
