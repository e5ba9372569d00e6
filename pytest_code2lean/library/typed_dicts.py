"""`TypedDict`. In Lean it is a structure, so code that could see the order of its keys is refused."""

from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import STR, Ability, TypedDictType
from pytest_code2lean.library.tuples import Structures

#: The name of the type of a display.
ANONYMOUS = "dict"
LACKING = frozenset[Ability]({"order", "hash"})


class TypedDicts(Structures[TypedDictType], of=TypedDictType):
    @property
    def classes(self) -> tuple[type, ...]:
        return (dict,)

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        keys, may_lack = self.type.fields, self.type.may_lack
        if type(value) is not dict or not {*keys} - {*may_lack} <= value.keys() <= {*keys}:
            return None
        return None if any(value.get(key, ...) is None for key in may_lack) else [*map(value.get, keys)]

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        pairs = zip(self.type.fields, fields, strict=True)
        return {key: value for key, value in pairs if value is not None or key not in self.type.may_lack}


def position_of(key: ir.Expr, type_: TypedDictType) -> int:
    if not (isinstance(key, ir.Const) and key.type == STR and key.value in type_.fields):
        raise Refusal(f"`{type_}` has a model only under a literal that is one of its keys", "annotate it as a `dict`")
    return type_.fields.index(key.value)


def of_entries(entries: dict[str, ir.Expr]) -> ir.Expr:
    """A display whose values are of several types."""
    held = tuple(each.type for each in entries.values())
    return ir.Display(tuple(entries.values()), TypedDictType(held, ANONYMOUS, tuple(entries), None, LACKING))


def entries_of(value: ir.Expr) -> dict[str, ir.Expr] | None:
    """Of a display whose keys are distinct literals."""
    match value:
        case ir.Display(items, TypedDictType(may_lack=()) as type_):
            return dict(zip(type_.fields, items, strict=True))
        case ir.Prim(op, (ir.Display(pairs),)) if op is ops.DICT:
            entries = {}
            for pair in pairs:
                match pair:
                    case ir.Display((ir.Const(str(key)), item)):
                        entries[key] = ir.bare(item) if isinstance(ir.bare(item), ir.Const | ir.Var) else item
            return entries if len(entries) == len(pairs) else None
    return None
