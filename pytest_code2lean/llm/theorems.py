"""Reading a theorem out of a reply."""

import ast

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.llm.replies import last_fence
from pytest_code2lean.source.theorem import Theorem


def read_theorem(reply: str) -> Theorem:
    """The text is parsed, and not run. Raises `BadContract`."""
    try:
        module = ast.parse(last_fence(reply, "python"))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise BadContract(f"the reply does not end in a block of Python: {error}") from None
    parts: dict[str, ast.expr] = {}
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Name("equals" | "ensures" | "raises" as name)], value):
                if not (isinstance(value, ast.Constant) and value.value is None):
                    parts[name] = value
    ensures, raises = parts.get("ensures", ast.List([])), parts.get("raises", ast.Dict([], []))
    if not isinstance(raises, ast.Dict):
        raise BadContract("`raises` is not a dict")
    return Theorem(
        written(parts["equals"]) if "equals" in parts else None,
        tuple(map(written, ensures.elts if isinstance(ensures, ast.List | ast.Tuple) else [ensures])),
        tuple((written(key), written(when)) for key, when in zip(raises.keys, raises.values, strict=True) if key),
        tuple(ast.unparse(node) for node in module.body if isinstance(node, ast.FunctionDef)),
    )
