"""Code that shows the order of a set, which for strings differs from one run to the next."""

import ast
from collections.abc import Iterator

from pytest_code2lean.source.state.names import Names, results
from pytest_code2lean.source.state.syntax import Def, Place, Variable, last_name

_SHOWING = """accumulate chain combinations cycle deque dict enumerate filter fromkeys islice iter join list map
    permutations product reduce repr str tuple zip extend"""
_HIDING = ("all", "any", "frozenset", "len", "max", "min", "set", "sorted", "sum")
_SET_METHODS = ("copy", "difference", "intersection", "symmetric_difference", "union")


def shows_order(names: Names, place: Place) -> bool:
    return isinstance(place.node, ast.expr) and _is_ordered(place) and _is_hashed(names, place, set())


def keys_of(names: Names, variable: Variable) -> Iterator[Place]:
    """The collections that give a dict its keys and nothing else, so that a lookup cannot tell their order."""
    for value in _values(names, names.providers(variable)):
        match value.node:
            case ast.DictComp(ast.Name(key), item, [ast.comprehension(ast.Name(each), keys)]) if key == each:
                if not any(last_name(part) in ("next", "pop") for part in ast.walk(item)):
                    yield value.to(keys)
            case ast.Call(ast.Attribute(ast.Name("dict"), "fromkeys"), [keys, *_]):
                yield value.to(keys)


def _is_ordered(place: Place) -> bool:
    """Whether what is done with this value depends on the order of its items."""
    parent = place.parent
    match parent.node:
        case ast.Call(function, args) if place.node in args:
            if last_name(function) in ("max", "min", "sorted"):
                return any(keyword.arg == "key" for keyword in parent.node.keywords)  # Ties keep their order.
            return last_name(function) in _SHOWING.split() and not _is_hidden(parent)
        case ast.comprehension(_, items) if items is place.node:
            return not isinstance(parent.parent.node, ast.SetComp) and not _is_hidden(parent.parent)
        case ast.For(_, items, body) if items is place.node:
            return not all(map(_commutes, body))
        case ast.Starred():
            return not isinstance(parent.parent.node, ast.Set) and not _is_hidden(parent.parent)
        case ast.Attribute(_, "pop") | ast.FormattedValue() | ast.Assign([ast.Tuple() | ast.List()]):
            return True
    return False


def _is_hidden(place: Place) -> bool:
    parent = place.parent.node
    return isinstance(parent, ast.Call) and last_name(parent) in _HIDING and not parent.keywords


def _commutes(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(_, "add" | "discard"))) | ast.Assert():
            return True
        case ast.If(_, body, orelse):
            return all(map(_commutes, body + orelse))
    return False


def _is_hashed(names: Names, place: Place, seen: set[Place]) -> bool:
    """Whether it may be a set of anything but integers."""
    if place in seen:
        return False
    seen.add(place)
    parts: list[Place] = []
    match place.node:
        case ast.Set(items):
            return not all(map(_is_integer, items))
        case ast.SetComp(item, loops):
            counted = all(last_name(each.iter) == "range" for each in loops)
            return not (
                counted and not any(isinstance(n, ast.Call | ast.JoinedStr | ast.Subscript) for n in ast.walk(item))
            )
        case ast.Call(ast.Name("set" | "frozenset"), args):
            return not (args and _holds_integers(args[0]))
        case ast.Call(ast.Attribute(value, method)) if method in _SET_METHODS:
            parts = [place.to(value)]
        case ast.Call(function):
            parts = [each for callee in names.places(place.to(function), Def) for each in results(callee)]
        case ast.BinOp(left, ast.BitOr() | ast.BitAnd() | ast.BitXor() | ast.Sub(), right):
            if any(isinstance(each, ast.Call) and last_name(each) in ("keys", "items") for each in (left, right)):
                return True
            parts = [place.to(left), place.to(right)]
        case ast.IfExp(_, left, right):
            parts = [place.to(left), place.to(right)]
        case ast.Name(name):
            parts = _values(names, names.providers(place.variable(name)))
        case ast.Attribute(value, name):
            parts = _values(names, [v for each in names.meanings(place.to(value)) for v in names.members(each, name)])
        case ast.Subscript(ast.Name(name)):
            tables = _values(names, names.providers(place.variable(name)))
            parts = [t.to(each) for t in tables for each in getattr(t.node, "values", getattr(t.node, "elts", ()))]
    return any(_is_hashed(names, part, seen) for part in parts)


def _values(names: Names, variables: list[Variable]) -> list[Place]:
    found: list[Place] = []
    for variable in variables:
        live = variable.scope.source.namespace if isinstance(variable.scope.node, ast.Module) else None
        held = live.get(variable.name) if live else None
        if isinstance(held, set | frozenset) and held and all(type(each) is int for each in held):
            continue
        for binding in variable.bindings:
            match binding.node, binding.parent.node:
                case ast.arg(), _:
                    found += names.arguments(binding)
                case ast.alias(name), ast.ImportFrom():
                    copied = [v for module in names.imported_from(binding) for v in names.members(module, name)]
                    variables += [each for each in copied if each not in variables]
                case _, ast.Assign(value=value) | ast.AnnAssign(value=value) if value:
                    found.append(binding.to(value))
    return found


def _is_integer(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _holds_integers(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return all(map(_is_integer, node.elts))
    return isinstance(node, ast.Call) and last_name(node) == "range"
