"""The Lean text of one marked function."""

from dataclasses import dataclass

#: Raised whenever the same Python gets different Lean text, or the library changes what that text means.
TRANSLATOR_VERSION = 1


@dataclass(frozen=True)
class Translation:
    #: Defines `model`, and `fn.NAME` for each function that it or the contract reaches.
    model: str
    #: Defines `Pre`, `Post`, `Errors` and `Statement`. With no claim about the result, `Post` allows any.
    statement: str
    #: A `Py.Entry`, from the tuple of arguments to `[outcome]` or the name of an exception class.
    model_entry: str
    #: A `Py.Entry`, from `(arguments, outcome or None)` to `(Pre, Post, the names of the classes that Errors allows)`.
    contract_entry: str
