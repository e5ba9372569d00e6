"""How large a function may be. Past these, reading it would overflow Python's stack or take minutes."""

import ast

MAX_STATEMENTS = 1000
MAX_NODES = 20_000
#: Each `elif` is a level, and so is each operator of a chain such as `a + b + c`.
MAX_DEPTH = 100
#: The time to infer types grows exponentially with it.
MAX_LOOP_DEPTH = 10
#: No ordinary call has an argument of more items.
ORDINARY_LENGTH = 10_000


def excess(function: ast.AST) -> str | None:
    """Which limit the function goes past, if any. It looks at no more than `MAX_NODES` nodes."""
    pending, nodes, statements = [(function, 0, 0)], 0, -isinstance(function, ast.stmt)
    while pending:
        node, depth, loops = pending.pop()
        nodes += 1
        statements += isinstance(node, ast.stmt)
        loops += isinstance(node, ast.For | ast.While)
        if statements > MAX_STATEMENTS:
            return f"has more than {MAX_STATEMENTS:,} statements"
        if nodes > MAX_NODES:
            return f"has more than {MAX_NODES:,} nodes in its syntax tree"
        if depth > MAX_DEPTH:
            return f"is nested more than {MAX_DEPTH} levels deep, counting each `elif` and each operator in a chain"
        if loops > MAX_LOOP_DEPTH:
            return f"has loops nested more than {MAX_LOOP_DEPTH} deep"
        # Fixtures are written in a decorator, and have limits of their own.
        decorators = getattr(node, "decorator_list", ()) if node is function else ()
        pending += [(child, depth + 1, loops) for child in ast.iter_child_nodes(node) if child not in decorators]
    return None
