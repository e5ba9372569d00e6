"""What every pass may assume of the intermediate form. The tests hold each pass's output to it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import assert_never

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.types import BOOL, INT, NEVER, ProductType, UnboundType, fits, unrolled
from pytest_code2lean.library.containers import item_type
from pytest_code2lean.passes.dataflow import Forward, Simple, can_fail

Names = frozenset[str]


def faults(functions: Sequence[ir.Function]) -> list[str]:
    by_name = {function.name: function for function in functions}
    found = (fault for function in functions if function.body for fault in _Validator(function, by_name).faults)
    return list(dict.fromkeys(found))


class _Validator(Forward[Names]):
    """The state is the variables that every path has assigned."""

    def __init__(self, function: ir.Function, by_name: Mapping[str, ir.Function]) -> None:
        self._function, self._by_name = function, by_name
        self.faults: list[str] = []
        ended = self.run(function.body, frozenset(var.name for var in function.parameters))
        numbers = [node.number for node in ir.walk(function) if isinstance(node, ir.Loop)]
        self._check(ended is None, "control falls off its end")
        self._check(len(set(numbers)) == len(numbers), "two loops have one number")
        self._check(not (function.total and (numbers or effects.raised(function))), "it is called total, and is not")

    def _check(self, holds: bool, fault: str) -> None:
        if not holds:
            self.faults.append(f"in `{self._function.name}`, {fault}")

    def join(self, states: Sequence[Names]) -> Names:
        return frozenset.intersection(*states)

    def may_raise(self, statement: ir.Statement) -> bool:
        return can_fail(statement)

    def step(self, statement: Simple, state: Names) -> Names:
        if not isinstance(statement, ir.Raise):
            self._expression(statement.value, state)
        if isinstance(statement, ir.Return):
            self._check(statement.value.type == self._function.returns, f"a {statement.value.type} is returned")
        if not isinstance(statement, ir.Assign):
            return state
        self._check(statement.value.type == statement.var.type, f"`{statement.var.name}` is given another type")
        return state | {statement.var.name}

    def test(self, statement: ir.If | ir.Loop, test: ir.Expr, state: Names) -> None:
        self._expression(test, state)
        self._check(test.type == BOOL, f"a {test.type} is tested")

    def count(self, loop: ir.Loop, counter: ir.Counter, state: Names) -> Names:
        for end in (counter.start, counter.stop):
            self._expression(end, state)
            self._check(end.type == INT, f"a loop counts to a {end.type}")
        return state | {counter.index.name}

    def _expression(self, expr: ir.Expr, assigned: Names) -> None:
        for var in ir.free(expr):
            self._check(var.name in assigned or isinstance(var.type, UnboundType), f"`{var.name}` may be unassigned")
        for part in ir.walk(expr):
            assert isinstance(part, ir.Expr)
            self._check(self._is_well_typed(part), f"a {type(part).__name__} of type {part.type} has parts that misfit")

    def _is_well_typed(self, expr: ir.Expr) -> bool:
        match expr:
            case ir.Const() | ir.Var():
                return True
            case ir.Prim(_, args):
                return len(args) == len(expr.row.params)
            case ir.Call(name, args, type_):
                callee = self._by_name.get(name)
                wanted = callee and [*(var.type for var in callee.parameters), callee.returns]
                return [*(arg.type for arg in args), type_] == wanted
            case ir.Cond(test, then, otherwise, type_):
                return test.type == BOOL and then.type == otherwise.type == type_
            case ir.Logic(_, left, right):
                return left.type == right.type == BOOL
            case ir.Display(items, type_):
                fields = type_.args if isinstance(type_, ProductType) else (item_type(type_),) * len(items)
                return tuple(item.type for item in items) == fields
            case ir.Field(whole, index, type_):
                return isinstance(whole.type, ProductType) and whole.type.args[index : index + 1] == (type_,)
            case ir.Widen(value, type_):
                # A container is also widened to an iterator over it, or to another view of it.
                return (
                    fits(value.type, type_)
                    or bool(type_.args)
                    or unrolled(type_) == value.type
                    or value.type.stored_as is type_.stored_as
                )
            case ir.Map(_, _, test, element, type_):
                return (not test or test.type == BOOL) and element.type == type_.item
            case ir.Quantify(_, _, _, test):
                return test.type in (BOOL, NEVER)
            case ir.Fold(_, _, initial, step, type_):
                return initial.type == step.type == type_ and not effects.may_fail(step)
            case _:
                assert_never(expr)
