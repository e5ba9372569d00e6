"""Expressions of the intermediate form, as Python for people to read."""

import ast
import re

from pytest_code2lean import ir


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


#: The value that an in-place operation leaves, as an expression.
_UPDATES = {
    "{0}.append({1})": "{0} + [{1}]",
    "{0}.extend({1})": "{0} + list({1})",
    "{0} += {1}": "{0} + list({1})",
    "{0}.insert({1}, {2})": "{0}[:{1}] + [{2}] + {0}[{1}:]",
    "{0}.pop()": "{0}[:-1]",
    "{0}.reverse()": "{0}[::-1]",
    "{0}.sort()": "sorted({0})",
    "{0}.add({1})": "{0} | {{{1}}}",
}


def _text(expr: ir.Expr, names: dict[str, str]) -> str:
    parts = [f"({_text(child, names)})" for child in ir.children(expr) if isinstance(child, ir.Expr)]
    match expr:
        case ir.Const() if expr.type.is_enum:
            return f"{expr.type.name}.{expr.type.fields[expr.value]}"
        case ir.Const():
            return repr(expr.value)
        case ir.Var():
            return names[expr.name]
        case ir.Prim(op) if op.is_update:
            return _UPDATES[op.python].format(*parts) if op.python in _UPDATES else f"updated({', '.join(parts)})"
        case ir.Prim(op, (ir.Const(0), _)) if op.python == "range({0}, {1})":
            return f"range({parts[1]})"
        case ir.Prim(op, (ir.Map(var, source, test, element),)) if op.python == "list({0})":
            return f"[{_text(element, names)} {_clause(var, source, test, names)}]"
        case ir.Prim(op, (ir.Prim(inner, args),)) if (op.python, inner.python) == ("not {0}", "{0} in {1}"):
            return " not in ".join(f"({_text(arg, names)})" for arg in args)
        case ir.Prim(op):
            return re.sub(r"^iter\((.*)\)$", r"\1", op.python).format(*parts)
        case ir.Call():
            return f"{expr.callee}({', '.join(parts)})"
        case ir.Cond():
            return "{1} if {0} else {2}".format(*parts)
        case ir.Logic():
            return (" and " if expr.conjunction else " or ").join(parts)
        case ir.Display():
            items = "".join(f"{part}, " for part in parts)
            return f"{expr.type.name}({items})" if expr.type.kind in ("tuple", "vtuple") else f"[{items}]"
        case ir.Field(whole, index) if whole.type.is_record:
            return f"{parts[0]}.{whole.type.fields[index]}"
        case ir.Field():
            return f"{parts[0]}[{expr.index}]"
        case ir.Widen():
            return parts[0]
        case ir.Map(var, source, test, element):
            brackets = "[{}]" if expr.type.kind == "list" else "({})"
            return brackets.format(f"({_text(element, names)}) {_clause(var, source, test, names)}")
        case ir.Fold(var):
            pair, step = names[var.name], parts[2]
            step = step.replace(f"({pair})[0]", f"{pair}_so_far").replace(f"({pair})[1]", pair)
            return f"functools.reduce(lambda {pair}_so_far, {pair}: {step}, {parts[0]}, {parts[1]})"
        case ir.Quantify(universal, var, source):
            return f"{'all' if universal else 'any'}({parts[1]} {_clause(var, source, None, names)})"


def _clause(var: ir.Var, source: ir.Expr, test: ir.Expr | None, names: dict[str, str]) -> str:
    return f"for {names[var.name]} in ({_text(source, names)})" + (f" if ({_text(test, names)})" if test else "")
