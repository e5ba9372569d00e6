"""Expressions of the intermediate form, as Python for people to read."""

import ast

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import EnumType, FlagType, ListType, ProductType, RecordType, TypedDictType, VarTupleType

_MOST_ITEMS = 40


def written(node: ast.expr) -> str:
    """Its text, without the second pair of brackets that `ast.unparse` puts around a generator in a call."""
    text = ast.unparse(node).encode()
    if b" for " not in text:
        return text.decode()
    spare = set()
    for part in ast.walk(ast.parse(text)):
        match part:
            case ast.Call(_, [ast.GeneratorExp(col_offset=start, end_col_offset=int(end))], []):
                spare |= {start, end - 1}
    return bytes(byte for at, byte in enumerate(text) if at not in spare).decode()


def operand(text: str) -> str:
    """An expression, in brackets if a comparison would otherwise split it."""
    loose = isinstance(node := ast.parse(text, mode="eval").body, ast.BoolOp | ast.Compare | ast.IfExp)
    return f"({text})" if loose or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)) else text


def to_python(expr: ir.Expr) -> str:
    """Made-up variables lose their mark, as far as that leaves them distinct."""
    bound = [node.var for node in ir.walk(expr) if isinstance(node, ir.Binder)]
    variables = sorted({var.name for var in (*ir.free(expr), *bound)}, key=lambda name: ("'" in name, name))
    names: dict[str, str] = {}
    for variable in variables:
        name = variable.partition("'")[0]
        while name in names.values():
            name += "_"
        names[variable] = name
    return written(ast.parse(_text(expr, names), mode="eval").body)


def _text(expr: ir.Expr, names: dict[str, str]) -> str:
    parts = [f"({_text(child, names)})" for child in ir.children(expr) if isinstance(child, ir.Expr)]
    match expr:
        case ir.Const() if isinstance(expr.type, EnumType):
            return f"{expr.type.name}.{expr.type.fields[expr.value]}"
        case ir.Const():
            return repr(expr.value)
        case ir.Var():
            return names[expr.name]
        case ir.Prim(op) if expr.row.is_update:
            return op.leaves.format(*parts) or f"updated({', '.join(parts)})"
        case ir.Prim(op, (ir.Const(0), _)) if op is ops.RANGE:
            return f"range({parts[1]})"
        case ir.Prim(op, (ir.Map(var, source, test, element),)) if op is ops.LIST:
            return f"[{_text(element, names)} {_clause(var, source, test, names)}]"
        case ir.Prim(op, (ir.Prim(inner, args),)) if op is ops.NOT and inner is ops.IN:
            return " not in ".join(f"({_text(arg, names)})" for arg in args)
        case ir.Prim(op):
            return parts[0] if op is ops.ITER else op.python.format(*parts)
        case ir.Call():
            return f"{expr.callee}({', '.join(parts)})"
        case ir.Cond():
            return "{1} if {0} else {2}".format(*parts)
        case ir.Logic():
            return (" and " if expr.conjunction else " or ").join(parts)
        case ir.Display():
            items = "".join(f"{part}, " for part in (parts if len(parts) <= _MOST_ITEMS else [*parts[:5], "..."]))
            name = expr.type.name if isinstance(expr.type, RecordType) else ""
            return f"{name}({items})" if isinstance(expr.type, ProductType | VarTupleType) else f"[{items}]"
        case ir.Field(whole, index) if isinstance(whole.type, RecordType):
            return f"{parts[0]}.{whole.type.fields[index]}"
        case ir.Field(whole, index) if isinstance(whole.type, TypedDictType):
            return f"{parts[0]}[{whole.type.fields[index]!r}]"
        case ir.Field(whole, index) if isinstance(whole.type, FlagType):
            return f"{whole.type.name}.{whole.type.fields[index]} in {parts[0]}"
        case ir.Field():
            return f"{parts[0]}[{expr.index}]"
        case ir.Widen():
            return parts[0]
        case ir.Map(var, source, test, element):
            brackets = "[{}]" if isinstance(expr.type, ListType) else "({})"
            return brackets.format(f"({_text(element, names)}) {_clause(var, source, test, names)}")
        case ir.Fold(var):
            pair, step = names[var.name], parts[2]
            step = step.replace(f"({pair})[0]", f"{pair}_so_far").replace(f"({pair})[1]", pair)
            return f"functools.reduce(lambda {pair}_so_far, {pair}: {step}, {parts[0]}, {parts[1]})"
        case ir.Quantify(universal, var, source):
            return f"{'all' if universal else 'any'}({parts[1]} {_clause(var, source, None, names)})"


def _clause(var: ir.Var, source: ir.Expr, test: ir.Expr | None, names: dict[str, str]) -> str:
    return f"for {names[var.name]} in ({_text(source, names)})" + (f" if ({_text(test, names)})" if test else "")
