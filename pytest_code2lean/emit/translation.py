"""The Lean text of one marked function."""

from dataclasses import dataclass

from pytest_code2lean.checker import Chunk
from pytest_code2lean.emit import theorem_statement
from pytest_code2lean.emit.declarations import declarations, wire_forms
from pytest_code2lean.emit.functions import definitions
from pytest_code2lean.emit.printer import show, show_commands
from pytest_code2lean.ir import lean
from pytest_code2lean.ir.spec import FunctionSpec

#: Raised whenever the same Python gets different Lean text, or the library changes what that text means.
TRANSLATOR_VERSION = 5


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
    #: Declares the user's records and enums, and the pieces of long literals; and how the types travel,
    #: which only the entries need.
    types: str = ""
    wire_forms: str = ""

    @property
    def model_chunks(self) -> tuple[Chunk, ...]:
        return (*_trusted(self.types), Chunk(self.model, trusted=not self.sampled))

    @property
    def chunks(self) -> tuple[Chunk, ...]:
        return (*self.model_chunks, Chunk(self.statement, trusted=True))

    @property
    def text(self) -> str:
        return "\n".join(chunk.text for chunk in self.chunks)

    def running(self, chunks: tuple[Chunk, ...]) -> list[Chunk]:
        """With what the entries need besides."""
        return [*chunks, *_trusted(self.wire_forms)]


def _trusted(text: str) -> tuple[Chunk, ...]:
    return (Chunk(text, trusted=True),) if text else ()


def translate(spec: FunctionSpec, written: str = "") -> Translation:
    """`written` is the model of a function that is `unmodelled`."""
    functions, statement = list(definitions(spec)), theorem_statement.statement(spec)
    if spec.unmodelled:
        statement = [theorem_statement.model_check(spec), *functions, *statement]
    pieces = named_pieces([*functions, *statement])
    defined = [lean.Definition("def", name, (), piece.type, piece.value) for piece, name in pieces.items()]
    return Translation(
        written if spec.unmodelled else show_commands(functions, pieces),
        show_commands(statement, pieces),
        show(theorem_statement.model_entry(spec)),
        show(theorem_statement.contract_entry(spec)),
        bool(spec.unmodelled),
        show_commands([*declarations(spec), *defined], pieces),
        show_commands(wire_forms(spec)),
    )


def named_pieces(commands: list[lean.Command]) -> dict[lean.Piece, str]:
    found = [part for each in commands for part in lean.walk(each) if isinstance(part, lean.Piece)]
    # A piece that holds others comes after them.
    inner_first = sorted(
        dict.fromkeys(found), key=lambda piece: sum(isinstance(p, lean.Piece) for p in lean.walk(piece))
    )
    return {piece: f"fn.piece'{number}" for number, piece in enumerate(inner_first, 1)}


def model_header(spec: FunctionSpec) -> str:
    """What a proposer's model comes after, and how it has to begin."""
    return show_commands([*declarations(spec), theorem_statement.model_template(spec)]).removesuffix("\n  _\n")
