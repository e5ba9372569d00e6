"""The user's enums and records, by their names in Lean."""

from __future__ import annotations

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.printer import show
from pytest_code2lean.ir import lean_names
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT, EnumType
from pytest_code2lean.search.solving.literals import Declared


def declared(spec: FunctionSpec) -> Declared:
    members, fields = {}, {}
    for type_ in spec.declared:
        name = lean_names.declared(type_.name)
        if isinstance(type_, EnumType):
            members[name] = [show(terms.term(ir.Const(at, type_))) for at in range(len(type_.fields))]
        else:
            fields[f"{name}.mk"] = [f"{name}.{field}" for field in lean_names.fields(type_)]
    reads = (node for node in spec.nodes if isinstance(node, ir.Prim) and node.row.table and node.type == INT)
    values = {f"{lean_names.declared(read.args[0].type.name)}.value": read.row.table for read in reads}  # type: ignore[attr-defined]
    return Declared(members, fields, values)
