"""A `Callable` parameter: an unknown pure function. In Lean it is a table, and a result for all other arguments.

A call that ends asks a function for finitely many results, and some table gives the same ones. A table could make a
`while` loop or a recursion end where a function does not, so `passes.premises.unknowns` refuses those.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import Ability, ProductType, Type
from pytest_code2lean.library.tuples import Tuples


class CallableType(ProductType):
    def __str__(self) -> str:
        return f"Callable[[{', '.join(map(str, self.parameters))}], {self.args[1]}]"

    @property
    def parameters(self) -> tuple[Type, ...]:
        return self.args[0].item.args

    def lacks(self, ability: Ability) -> bool:
        return True


def callable_of(parameters: Sequence[Type], result: Type) -> Type:
    return CallableType((types.dict_of(types.tuple_of(*parameters), result), result))


@dataclass(frozen=True, eq=False)
class _Table:
    results: dict[Any, Any]
    otherwise: Any

    def __call__(self, *args: Any) -> Any:
        return self.results.get(args, self.otherwise)

    def __repr__(self) -> str:
        result = f"{self.results!r}.get(args, {self.otherwise!r})" if self.results else repr(self.otherwise)
        return f"lambda *args: {result}"


class Functions(Tuples[CallableType], of=CallableType):
    @property
    def classes(self) -> tuple[type, ...]:
        return ()

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        return (value.results, value.otherwise) if isinstance(value, _Table) else None

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        return _Table(*fields)
