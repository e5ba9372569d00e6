"""Putting an expression the way a person would write it."""

from __future__ import annotations

import ast

from pytest_code2lean.search.guessing.partial_evaluation import step
from pytest_code2lean.search.guessing.syntax import (
    Comprehension,
    build,
    conjuncts,
    free_names,
    integer,
    parse,
    rewrite,
    same,
    with_children,
)

_PAIRS = [(ast.Eq, ast.NotEq), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)]
_OPPOSITE: dict[type[ast.cmpop], type[ast.cmpop]] = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}
_CONSUMERS = ("sum", "min", "max", "all", "any", "sorted", "set", "math.prod")


def tidy(node: ast.expr) -> ast.expr:
    return rewrite(node, lambda part: _iteration(_sequences(_arithmetic(_logic(step(part))))))


def negation(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(value):
            return ast.Constant(not value)
        case ast.UnaryOp(ast.Not(), operand):
            return operand
        case ast.Call(ast.Name("bool"), [operand]):
            return negation(operand)
        case ast.Compare(left, [operator], right):
            return ast.Compare(left, [_OPPOSITE[type(operator)]()], right)
        case ast.BoolOp(operator, values):
            return ast.BoolOp(ast.Or() if isinstance(operator, ast.And) else ast.And(), list(map(negation, values)))
        case ast.Call(ast.Name("any" | "all" as name), [ast.GeneratorExp(item, clauses)]):
            return build("all(_0)" if name == "any" else "any(_0)", ast.GeneratorExp(negation(item), clauses))
    return ast.UnaryOp(ast.Not(), node)


def truth(node: ast.expr) -> ast.expr:
    """A condition, as an expression whose value is a bool."""
    match node:
        case ast.BoolOp(operator, values):
            return ast.BoolOp(operator, list(map(truth, values)))
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Constant(bool()) | ast.Call(ast.Name("any" | "all" | "bool")):
            return node
        case ast.Call(ast.Attribute(_, method)) if method.startswith("is") or method.endswith("swith"):
            return node
        case ast.BinOp(_, ast.Mod(), _):
            return build("_0 != 0", node)
    return build("bool(_0)", node)


def _joined(operator: ast.boolop, *parts: ast.expr) -> ast.expr:
    def operands(part: ast.expr) -> list[ast.expr]:
        return part.values if isinstance(part, ast.BoolOp) and type(part.op) is type(operator) else [part]

    values = [value for part in parts for value in operands(part)]
    constants = [bool(value.value) for value in values if isinstance(value, ast.Constant)]
    if not all(isinstance(value.value, bool) for value in values if isinstance(value, ast.Constant)):
        return ast.BoolOp(operator, values)
    decisive = isinstance(operator, ast.Or)
    values = [value for value in values if not isinstance(value, ast.Constant)]
    values = _merged(operator, values)
    if decisive in constants or not values:
        return ast.Constant(decisive in constants if decisive else decisive not in constants)
    return ast.BoolOp(operator, values) if len(values) > 1 else values[0]


def _merged(operator: ast.boolop, values: list[ast.expr]) -> list[ast.expr]:
    """`any(a for x in xs) or any(b for x in xs)` as one `any`, and `n > 3 and n > 9` as `n > 9`."""
    name = "any" if isinstance(operator, ast.Or) else "all"
    match values:
        case [ast.Compare(a, [sign], [ast.Constant(int(x))]), ast.Compare(b, [other], [ast.Constant(int(y))]), *rest]:
            if same(a, b) and type(sign) is type(other) and isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                is_first_stronger = (x > y) == isinstance(sign, ast.Gt | ast.GtE)
                return _merged(operator, [values[0 if is_first_stronger == (name == "all") else 1], *rest])
        case [
            ast.Call(ast.Name(f), [ast.GeneratorExp(a, [ours])]),
            ast.Call(ast.Name(g), [ast.GeneratorExp(b, [theirs])]),
            *rest,
        ]:
            if f == g == name and ast.unparse(ours) == ast.unparse(theirs):
                both = build(f"{name}(_0)", ast.GeneratorExp(_joined(operator, a, b), [ours]))
                return _merged(operator, [both, *rest])
    return values


def _logic(node: ast.expr) -> ast.expr:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return negation(operand) if not isinstance(operand, ast.UnaryOp) else node
        case ast.Compare(
            ast.IfExp(test, then, ast.Constant(None)), [ast.Is() | ast.IsNot() as sign], [ast.Constant(None)]
        ):
            if isinstance(then, ast.Subscript | ast.Attribute | ast.BinOp):
                return truth(negation(test) if isinstance(sign, ast.Is) else test)
        case ast.BoolOp(operator, [first, *rest]):
            given = first if isinstance(operator, ast.And) else negation(first)
            return _joined(operator, first, *(_assuming(given, each) for each in rest))
        case ast.IfExp(ast.Constant(value), then, otherwise):
            return then if value else otherwise
        case ast.IfExp(test, ast.Constant(True), other):
            return _joined(ast.Or(), truth(test), other)
        case ast.IfExp(test, ast.Constant(False), other):
            return _joined(ast.And(), truth(negation(test)), other)
        case ast.IfExp(test, other, ast.Constant(True)):
            return _joined(ast.Or(), truth(negation(test)), other)
        case ast.IfExp(test, other, ast.Constant(False)):
            return _joined(ast.And(), truth(test), other)
        case ast.IfExp(test, then, otherwise):
            return ast.IfExp(test, _assuming(test, then), _assuming(negation(test), otherwise))
    return node


def _assuming(fact: ast.expr, node: ast.expr) -> ast.expr:
    """Without the conditionals that this decides. A comprehension may give its names another meaning."""
    if isinstance(node, Comprehension | ast.Lambda) or not any(isinstance(each, ast.IfExp) for each in ast.walk(node)):
        return node
    if isinstance(node, ast.IfExp):
        for known in conjuncts(fact):
            if same(node.test, known) or same(node.test, negation(known)):
                return _assuming(fact, node.body if same(node.test, known) else node.orelse)
    return with_children(node, lambda child: _assuming(fact, child))


def _arithmetic(node: ast.expr) -> ast.expr:
    match node:
        case ast.BinOp(ast.Constant(0 | "" | b"") | ast.List([]), ast.Add(), other):
            return other
        case ast.BinOp(other, ast.Add() | ast.Sub(), ast.Constant(0 | "" | b"") | ast.List([])):
            return other
        case ast.BinOp(ast.Constant(1), ast.Mult(), other) | ast.BinOp(other, ast.Mult(), ast.Constant(1)):
            return other
        case ast.BinOp(ast.BinOp(other, ast.Sub(), a), ast.Add(), b) if same(a, b):
            return other
        case ast.BinOp(ast.BinOp(other, ast.Add(), a), ast.Sub(), b) if same(a, b):
            return other
        case ast.BinOp(left, ast.Add(), ast.UnaryOp(ast.USub(), right)):
            return ast.BinOp(left, ast.Sub(), right)
        case ast.BinOp(ast.Constant(0), ast.Sub(), ast.Call() as other):
            return ast.UnaryOp(ast.USub(), other)
        case ast.BinOp(left, ast.Sub(), right) if same(left, right):
            return ast.Constant(0)
        case ast.BinOp(other, ast.FloorDiv(), ast.Constant(1)):
            return other
        case ast.BinOp(ast.Constant(0) as zero, ast.Mult(), _) | ast.BinOp(_, ast.Mult(), ast.Constant(0) as zero):
            return zero
        case ast.BinOp(ast.BinOp(other) as inner) if (first := _added(inner)) and (second := _added(node)):
            return _arithmetic(build("_0 + _1", other, parse(str(first + second))))
        case ast.BinOp(ast.Constant(int(x)), ast.Add(), ast.BinOp(other, ast.Sub(), ast.Constant(y))) if x == y:
            return other
        case ast.BinOp(ast.BinOp(other, ast.Mod(), ast.Constant(int(x))), ast.Mod(), ast.Constant(int(y)) as last):
            return ast.BinOp(other, ast.Mod(), last) if y and x % y == 0 else node
        case ast.BinOp(whole, ast.Sub(), ast.BinOp(a, ast.Mult(), b)):
            for quotient, divisor in ((a, b), (b, a)):
                if same(quotient, build("_0 // _1", whole, divisor)):
                    return _arithmetic(build("_0 % _1", whole, divisor))
        case ast.Call(ast.Name("min" | "max" as name), [ast.Call(ast.Name(again), [_, a]) as nested, b]):
            return nested if name == again and same(a, b) else node
        case ast.IfExp(_, then, otherwise) if same(then, otherwise):
            return then
    return node


def _added(node: ast.expr) -> int:
    match node:
        case ast.BinOp(_, ast.Add() | ast.Sub() as sign, ast.Constant(int(amount))):
            return amount if isinstance(sign, ast.Add) else -amount
    return 0


def _sequences(node: ast.expr) -> ast.expr:
    match node:
        case ast.Subscript(ast.Call(ast.Name("range"), [start, stop, stride]), _) if _reversed(node):
            return tidy(build("range(_0 + 1, _1 + 1)", stop, start)) if integer(stride) == -1 else node
        case ast.Subscript(inner, _) if _reversed(node):
            return _reversed(inner) or node
        case ast.Subscript(ast.BinOp(ast.List([item]), ast.Mult(), _), index) if not isinstance(index, ast.Slice):
            return item
        case ast.Call(ast.Name("len"), [ast.BinOp(ast.List([_]), ast.Mult(), count)]):
            return count
        case ast.Subscript(ast.BinOp(ast.List([_]) as one, ast.Mult(), count), ast.Slice() as part):
            return build("_0 * (_1 - 1)", one, count) if ast.unparse(part) in ("1:", ":-1") else node
        case ast.Call(ast.Name("len"), [ast.Subscript(whole, ast.Slice() as part)]) if ast.unparse(part) == "::-1":
            return _sequences(build("len(_0)", whole))
        case ast.Call(ast.Name("len"), [ast.Subscript(ast.Call(ast.Name("str")) as text, ast.Slice() as part)]):
            return build("len(_0) - 1", text) if ast.unparse(part) == "1:" else node
        case ast.Call(ast.Name("len"), [ast.Call(ast.Name("list"), [ast.Call(ast.Name("range"), [a, b, stride])])]):
            return tidy(build("max(_0 - _1, 0)", a, b)) if integer(stride) == -1 else node
    return node


def _reversed(node: ast.expr) -> ast.expr | None:
    match node:
        case ast.Subscript(items, ast.Slice(None, None, ast.expr() as stride)) if integer(stride) == -1:
            return items
    return None


def _in_any_order(items: ast.GeneratorExp) -> ast.GeneratorExp:
    first, *others = items.generators
    source = _reversed(first.iter) or first.iter
    if isinstance(source, ast.Call) and ast.unparse(source.func) == "range" and len(source.args) == 3:
        source = _sequences(turned := build("_0[::-1]", source))
        source = first.iter if source is turned else source
    return ast.GeneratorExp(items.elt, [ast.comprehension(first.target, source, first.ifs, 0), *others])


def _iteration(node: ast.expr) -> ast.expr:
    match node:
        case ast.Call(ast.Name("range"), [ast.Constant(0), stop]):
            return build("range(_0)", stop)
        case ast.Call(ast.Name("bool"), [operand]):
            return truth(operand)
        case ast.Subscript(ast.Call(ast.Name("list"), [ast.Name() as items]), ast.Name() as index):
            return ast.Subscript(items, index)
        case ast.Call(ast.Name("len"), [ast.Call(ast.Name("list"), [ast.Name() as items])]):
            return build("len(_0)", items)
        case ast.ListComp(item, [first, *others]) | ast.GeneratorExp(item, [first, *others]):
            users = [item, *(part for clause in others for part in (clause.iter, *clause.ifs))]
            item = _assuming(_joined(ast.And(), *first.ifs), item)
            return type(node)(item, [_clause(first, users), *(_clause(other, users) for other in others)])
        case ast.IfExp(found, ast.Subscript(ast.ListComp(item, [clause]), ast.Constant(0)), default) if clause.ifs:
            every = ast.comprehension(clause.target, clause.iter, [], 0)
            if same(found, tidy(build("any(_0)", ast.GeneratorExp(_joined(ast.And(), *clause.ifs), [every])))):
                return build("next(_0, _1)", ast.GeneratorExp(item, [clause]), default)
        case ast.Call(ast.Name("sum"), [ast.GeneratorExp(ast.Constant(1), [clause])]) if count := _digit_count(clause):
            return count
        case ast.Call(ast.Name("set"), [ast.ListComp(item, clauses)]):
            return ast.SetComp(item, clauses)
        case ast.Call(ast.Name("min" | "max"), [ast.BinOp(ast.List([first]), ast.Add(), ast.ListComp() as items)]):
            match rest := _source(items):
                case ast.Subscript(whole) if same(rest, build("_0[1:]", whole)) and same(first, build("_0[0]", whole)):
                    return ast.Call(node.func, [whole], node.keywords)
        case ast.Call(ast.Name("min" | "max"), [ast.ListComp() as items]):
            return ast.Call(node.func, [_source(items)], node.keywords)
        case ast.DictComp(key, value, [clause]):
            return ast.DictComp(key, value, [_clause(clause, [key, value])])
        case ast.Call(function, [ast.GeneratorExp() as lazy, *_], []) if ast.unparse(function) in _CONSUMERS:
            return with_children(node, lambda child: _source(_in_any_order(lazy)) if child is lazy else child)
        case ast.Compare(left, [ast.In() | ast.NotIn()] as operators, [ast.ListComp() as items]):
            return ast.Compare(left, operators, [_source(items)])
    return node


def _digit_count(clause: ast.comprehension) -> ast.expr | None:
    match clause.ifs:
        case [ast.Compare(left, [ast.Eq()], [ast.Constant(int(digit))])] if same(left, build("int(_0)", clause.target)):
            return build(f"_0.count('{digit}')", _reversed(clause.iter) or clause.iter) if 0 <= digit <= 9 else None
    return None


def _clause(clause: ast.comprehension, users: list[ast.expr]) -> ast.comprehension:
    tests = [_as_test(test) for test in clause.ifs if not (isinstance(test, ast.Constant) and test.value)]
    match clause.target, clause.iter:
        case ast.Tuple([ast.Name(index), target]), ast.Call(ast.Name("enumerate"), [items]):
            if not any(index in free_names(part) for part in users + tests):
                return ast.comprehension(target, items, tests, 0)
        case target, ast.ListComp() as items:
            return ast.comprehension(target, _source(items), tests, 0)
    return ast.comprehension(clause.target, clause.iter, tests, 0)


def _as_test(node: ast.expr) -> ast.expr:
    match node:
        case ast.Call(ast.Name("bool"), [operand]):
            return operand
    return node


def _source(items: ast.ListComp | ast.GeneratorExp) -> ast.expr:
    clause, *others = items.generators
    return clause.iter if not others and not clause.ifs and same(items.elt, clause.target) else items
