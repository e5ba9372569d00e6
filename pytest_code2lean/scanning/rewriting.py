"""Rewriting a module so that running it only declares things. The bodies of its functions stay as they are.

The result calls `SCAN`, a `Declaring` object, wherever the original would have run something.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import cast

SCAN = "__scan__"
_TEST = "__scan_test__"


def declarations(module: ast.Module) -> ast.Module:
    return ast.fix_missing_locations(ast.Module(_block(module.body), []))


def _block(statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    return [new for statement in statements for new in _statement(statement)]


def _statement(node: ast.stmt) -> list[ast.stmt]:
    match node:
        case ast.ImportFrom(module="__future__") | ast.Global() | ast.Pass() | ast.Expr(ast.Constant()):
            return [node]
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            node.args = _Calls().visit(node.args)
            node.returns = node.returns and _Calls().visit(node.returns)
            node.decorator_list = [*_decorators(node.decorator_list), ast.copy_location(_ours("found"), node)]
            return [_attempt(node, [node.name])]
        case ast.ClassDef():
            node.bases, node.keywords = [*map(_Calls().visit, node.bases)], [*map(_Calls().visit, node.keywords)]
            node.decorator_list, node.body = _decorators(node.decorator_list), _block(node.body)
            return [_attempt(node, [node.name])]
        case ast.If(test, body, orelse):
            asked = ast.Assign([ast.Name(_TEST, ast.Store())], _call("holds", _Calls().visit(test)))
            choice = ast.If(_call("holds", ast.Name(_TEST, ast.Load())), _block(body), _block(orelse))
            return [_attempt(ast.copy_location(asked, node), [_TEST]), ast.copy_location(choice, node)]
        case ast.Try(body, handlers, orelse, finalbody):
            unused = [_never(statement) for handler in handlers for statement in handler.body]
            return [*_block([*body, *orelse, *finalbody]), *unused]
        case ast.AugAssign(ast.Name(name), operator, value):
            # Not in place: the object may be the standard library's.
            total = ast.BinOp(ast.Name(name, ast.Load()), operator, value)
            return _statement(ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], total), node))
        case ast.Import() | ast.ImportFrom() | ast.Expr() | ast.Assign() | ast.AnnAssign() if not _reaches_in(node):
            return [_attempt(_Calls().visit(node), list(_bound(node)))]
    return [_never(node), *_forget(list(_bound(node)))]


def _reaches_in(node: ast.stmt) -> bool:
    parts = (part for part in ast.walk(node) if isinstance(part, ast.Attribute | ast.Subscript))
    return any(isinstance(part.ctx, ast.Store) for part in parts)


def _bound(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, asname) if name != "*":
            yield asname or name.partition(".")[0]
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _never(node: ast.stmt) -> ast.stmt:
    """It is kept, because Python compiles a function differently when the module imports a name that it uses."""
    return ast.copy_location(ast.If(ast.Constant(False), [node], []), node)


def _attempt(node: ast.stmt, names: Sequence[str]) -> ast.stmt:
    handler = ast.ExceptHandler(_ours("failures"), None, [ast.Expr(_call("watch")), *_forget(names)])
    return ast.copy_location(ast.Try([node], [handler], [], []), node)


def _forget(names: Sequence[str]) -> list[ast.stmt]:
    return [ast.Assign([ast.Name(name, ast.Store())], _ours("not_run")) for name in names]


def _decorators(decorators: Sequence[ast.expr]) -> list[ast.expr]:
    return [ast.copy_location(_call("decorator", _Calls().visit(each)), each) for each in decorators]


def _ours(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(SCAN, ast.Load()), name, ast.Load())


def _call(name: str, *args: ast.expr) -> ast.expr:
    return ast.Call(_ours(name), list(args), [])


class _Calls(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.Call:
        node = cast(ast.Call, self.generic_visit(node))
        return ast.copy_location(ast.Call(_ours("call"), [node.func, *node.args], node.keywords), node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.Lambda:
        node.args = self.visit(node.args)
        return node
