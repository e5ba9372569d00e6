"""The Lean text of one marked function."""

from dataclasses import dataclass

from pytest_code2lean.checker.protocol import Chunk
from pytest_code2lean.emit import theorem_statement
from pytest_code2lean.emit.functions import definitions
from pytest_code2lean.ir.spec import FunctionSpec

#: Raised whenever the same Python gets different Lean text, or the library changes what that text means.
TRANSLATOR_VERSION = 3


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
    #: A proposer wrote `model`. The functions that the contract reaches are then part of `statement`.
    sampled: bool = False

    @property
    def chunks(self) -> tuple[Chunk, Chunk]:
        return Chunk(self.model, trusted=not self.sampled), Chunk(self.statement, trusted=True)


def translate(spec: FunctionSpec, written: str = "") -> Translation:
    """`written` is the model of a function that is `unmodelled`."""
    entries = theorem_statement.model_entry(spec), theorem_statement.contract_entry(spec)
    if spec.unmodelled:
        ours = "\n".join(
            filter(None, [theorem_statement.model_check(spec), definitions(spec), theorem_statement.statement(spec)])
        )
        return Translation(written, ours, *entries, sampled=True)
    return Translation(definitions(spec), theorem_statement.statement(spec), *entries)
