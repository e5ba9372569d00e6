"""What each operation shows of its arguments to someone who watches branches and indexes."""

from dataclasses import dataclass
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template
from pytest_code2lean.ir.operations import Cost
from pytest_code2lean.ir.types import (
    BOOL,
    INT,
    BytesType,
    DictType,
    EnumType,
    IteratorType,
    ListType,
    SetType,
    StrType,
    Type,
    VarTupleType,
)

SEQUENCES = (StrType, BytesType, ListType, VarTupleType, IteratorType)
ONE_STEP, LENGTH_OF_SECOND = lean.Number(1), template("Py.len {1}")


@dataclass(frozen=True)
class Reveals:
    #: Completes "the operation …".
    what: str = ""
    #: The arguments whose values it shows, and those whose lengths it does.
    values: tuple[int, ...] = ()
    lengths: tuple[int, ...] = ()
    #: A template for the steps that it counts as.
    steps: lean.Term = lean.Number(0)  # noqa: RUF009
    #: The lengths of its arguments, and the values that it shows, settle the length of its result.
    sized: bool = True


NOTHING = Reveals()


def reveals(call: ir.Prim) -> Reveals | None:
    """None if the operation has no entry."""
    given = [arg.type for arg in call.args]
    if call.row.table:
        return Reveals("uses an index", values=(0,), steps=ONE_STEP)
    return next(filter(None, (_entry(cost, given) for cost in call.op.costs)), None) if given else NOTHING


def _entry(cost: Cost, given: list[Type]) -> Reveals | None:
    every, sequences = (
        tuple(range(len(given))),
        tuple(at for at, each in enumerate(given) if isinstance(each, SEQUENCES)),
    )
    on_numbers = all(map(_is_number, given))
    on_sequences = bool(sequences) and not any(isinstance(each, SetType | DictType) for each in given)
    match cost:
        case Cost.FREE:
            fits, entry = True, NOTHING
        case Cost.ARITHMETIC:
            fits, entry = on_numbers, NOTHING
        case Cost.SCALING:
            fits, entry = on_numbers, Reveals("takes longer for a larger exponent or shift", values=(1,))
        case Cost.BRANCHING:
            fits, entry = on_numbers, Reveals("branches on its arguments", values=every)
        case Cost.COUNTING:
            fits, entry = on_numbers, Reveals("takes a count", values=every)
        case Cost.SIZING:
            fits, entry = True, Reveals("takes a length", values=(1,))
        case Cost.DIGEST:
            fits, entry = True, Reveals("shows the lengths", lengths=(0, 1), steps=LENGTH_OF_SECOND)
        case Cost.COMPARING:
            # Tuples are left out: Python compares their items even if their lengths differ.
            fits = all(_is_flat(each) and not isinstance(each, VarTupleType) for each in given)
            entry = Reveals("stops at the first difference", lengths=(0, 1), steps=template("Cost.compared {0} {1}"))
        case Cost.SEARCHING:
            fits = _is_number(given[0]) and _is_flat(given[1])
            entry = Reveals("stops at the first match", lengths=(1,), steps=template("Cost.searched {0} {1}"))
        case Cost.INDEXING:
            fits, entry = on_sequences, Reveals("uses an index", values=(1,), steps=ONE_STEP)
        case Cost.SHIFTING:
            fits, entry = on_sequences, Reveals("uses an index and a length", (1,), (0,), ONE_STEP)
        case Cost.APPENDING:
            fits, entry = on_sequences, NOTHING
        case Cost.MEASURING | Cost.FLATTENING:
            fits, entry = on_sequences, Reveals("shows a length", lengths=(0,), sized=cost is Cost.MEASURING)
        case Cost.COPYING:
            others = tuple(at for at in every if at not in sequences)
            fits, entry = on_sequences, Reveals("shows lengths and positions", values=others, lengths=sequences)
        case _:
            assert_never(cost)
    return entry if fits else None


def is_next_item(call: ir.Prim) -> bool:
    """A `for` loop or a pattern fetches an item. Python has no index there, and made the sequence once, before."""
    fetches = call.op is ops.ITEM and not call.row.raises and isinstance(call.args[0].type, SEQUENCES)
    return fetches and not effects.may_fail(call.args[0])


def _is_number(type_: Type) -> bool:
    return type_ in (INT, BOOL) or isinstance(type_, EnumType)


def _is_flat(type_: Type) -> bool:
    return isinstance(type_, SEQUENCES) and all(map(_is_number, type_.args))
