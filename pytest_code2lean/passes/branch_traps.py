"""A model in which some branches raise `NotModelled`, with the contract that it never does.

No handler catches that, so a proof of this contract shows that the branches are dead. This file is trusted.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any, NoReturn

from pytest_code2lean import ir
from pytest_code2lean.ir import effects
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.library.table import T, unlisted
from pytest_code2lean.passes.branch_numbers import Numbering, is_probe, probed


def _spring(value: object) -> NoReturn:
    raise NotModelled


_TRAP = unlisted(ops.declare("trap", "trap({0})"), (T,), T, "{0}", {NotModelled: "False"}, meaning=_spring)


def trapped(spec: FunctionSpec, numbering: Numbering, dead: Collection[int]) -> FunctionSpec | None:
    """None if one of the branches is where a model cannot raise."""
    holders = {numbering.branches[number].function.name for number in dead}
    # The contract may call a helper with other arguments, so it keeps the helper as it was.
    renamed = {
        f.name: f.name if f.name == spec.root else f"{f.name}'trapped"
        for f in spec.functions
        if f.name in {spec.root, *spec.reached(spec.model)} and holders & {f.name, *spec.reached(f)}
    }

    def block(statements: ir.Block) -> ir.Block:
        for position, statement in enumerate(statements):
            if numbering.statements[id(statement)] in dead:
                return (*map(changed, statements[:position]), ir.Raise(NotModelled, line=statement.line))
        return tuple(map(changed, statements))

    def changed(node: Any) -> Any:
        if is_probe(node):
            number, inner = probed(node)
            return ir.Prim(_TRAP, (changed(inner),), inner.type) if number in dead else changed(inner)
        if isinstance(node, ir.Call) and node.callee in renamed:
            return replace(ir.rebuild(node, changed), callee=renamed[node.callee], total=False)
        blocks = {name: block(getattr(node, name)) for name in ("then", "body", "otherwise") if _is_block(node, name)}
        return (
            replace(ir.rebuild(replace(node, **dict.fromkeys(blocks, ())), changed), **blocks)
            if blocks
            else ir.rebuild(node, changed)
        )

    copies = [replace(changed(numbering.spec.function(old)), name=new, total=False) for old, new in renamed.items()]
    if any(isinstance(node, ir.Fold) and effects.may_fail(node.step) for node in ir.walk(*copies)):
        return None
    functions = (*(f for f in spec.functions if f.name != spec.root), *copies)
    # What a recursion goes on to do depends on its own results, so there the contract is part of the claim.
    claimed = replace(spec, functions=functions, callees=())
    if spec.root not in spec.reached(spec.model):
        errors = tuple(error for error in spec.errors if error is not NotModelled)
        claimed = replace(claimed, ensures=(), equals=None, raises=(), may_raise=errors)
    needed = {spec.root, *claimed.reached(claimed.model, *(c.expr for c in claimed.clauses), *claimed.hinted)}
    return replace(claimed, functions=tuple(f for f in functions if f.name in needed))


def _is_block(node: ir.Node, name: str) -> bool:
    return not isinstance(node, ir.Expr) and isinstance(getattr(node, name, None), tuple)
