"""Change in place, which becomes an assignment of the variable that holds the changed object."""

from __future__ import annotations

from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import OptionalType, Type
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.decimals.values import as_declared
from pytest_code2lean.library.fitting import fitted
from pytest_code2lean.library.matching import unchecked, updated
from pytest_code2lean.library.optionals import required
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.routes import item_position, located, outer, position_in, root, route_to, settled
from pytest_code2lean.source.lowering.scope import Moves, Part, Path, Route, is_touched, stays


def change(frame: Frame, op: Operation, *args: ir.Expr) -> ir.Expr:
    """Apply an operation which may change its first argument in place. Gives the operation's own value."""
    result = apply(op, *args)
    if not isinstance(result, ir.Prim) or result.row.update is None or result.op is not op:
        if op.is_statement and op not in ops.IN_PLACE.values():
            frame.evaluate(result)
        return result
    receiver = place(frame, args[0])
    return carry_out(frame, receiver, result) if receiver is args[0] else change(frame, op, receiver, *args[1:])


def carry_out(frame: Frame, receiver: ir.Expr, call: ir.Prim) -> ir.Expr:
    """The same, once the row is known and its first argument is a `place`."""
    names = _names_of_item(frame, receiver, call.args[1]) if call.op in (ops.DELETE_ITEM, ops.POP) else []
    if names and call.op is ops.DELETE_ITEM:
        change(frame, ops.POP, receiver, call.args[1])
        return ir.Const(None, types.NONE)
    if call.row.result == types.NONE:
        write(frame, receiver, updated(call))
        return ir.Const(None, types.NONE)
    value = frame.spill(call)
    write(frame, receiver, unchecked(updated(call)))
    # It is the same object. Said in this way, the aliasing pass sees that the container no longer holds it.
    for name in names:
        frame.assign(name, value)
    return value


def _names_of_item(frame: Frame, container: ir.Expr, key: ir.Expr) -> list[str]:
    if not (above := whole_route(frame, settled(container))) or container.type.is_abstract:
        return []
    route = Route("", (key,), (item_position(container.type),)).within(above)
    local = frame.scope.variables.keys() - set(frame.body.parameters)
    return sorted(part.name for part in frame.scope.parts if part.route == route and part.name in local)


def with_default(frame: Frame, table: ir.Expr, key: ir.Expr, default: ir.Expr) -> ir.Expr:
    """`setdefault`. Its value is the item in its place, so that changing the one changes the other."""
    call = apply(ops.SET_DEFAULT, table, key, default)
    if not isinstance(call, ir.Prim) or call.type == types.NEVER:
        return call
    if not (route := route_to(table := traced(frame, table))) or route.whole in route.reads:
        raise Refusal(
            "adding a default has a model only for a dict that a variable holds", "test with `in`, and assign"
        )
    if route.whole in {var.name for var in ir.free(key)}:
        if matters(table):
            frame.evaluate(table)
        return with_default(frame, table, frame.spill(key), default)
    write(frame, table, updated(replace(call, args=(widen(table, call.args[0].type), *call.args[1:]))))
    return unchecked(apply(ops.ITEM, located(frame.read(route.whole), route, table.type), key))


def store_field(frame: Frame, whole: ir.Expr, index: int, value: ir.Expr, shown: str) -> None:
    """`value` is evaluated first."""
    value = held_as(stored(value), whole.type.args[index], shown)
    if matters(value) and (matters(whole) or not route_to(whole)):
        value = frame.spill(value)
    frame.evaluate(whole := place(frame, whole))
    whole = settled(whole)
    write(frame, whole, _with_field(whole, index, value), frozenset({(index,)}))


def held_as(value: ir.Expr, wanted: Type, shown: str) -> ir.Expr:
    """A field keeps its type, so None where the type has none is outside the model."""
    found = fitted(value, wanted) or fitted(as_declared(value, wanted), wanted)
    if not found and isinstance(value.type, OptionalType):
        found = fitted(ir.Prim(required(NotModelled), (value,), value.type.item), wanted)
    if not found:
        raise Refusal(f"`{shown}` is annotated as {wanted}, and is given {value.type}", "make them agree")
    return found


def _with_field(whole: ir.Expr, index: int, value: ir.Expr) -> ir.Expr:
    parts = [value if at == index else ir.Field(whole, at, type_) for at, type_ in enumerate(whole.type.args)]
    return ir.Display(tuple(parts), replace(whole.type, args=tuple(part.type for part in parts)))


def traced(frame: Frame, value: ir.Expr) -> ir.Expr:
    """Where it begins with a call that gives a part of an argument, the call is made, and that part stands for it."""
    if (start := root(value, frame.parts_given)) not in frame.parts_given:
        return value
    # A search for the index raises what the search for the item does.
    if start not in frame.searches:
        frame.evaluate(start)
    return as_part(frame, value)


def as_part(frame: Frame, value: ir.Expr) -> ir.Expr:
    """The same for a value that is evaluated anyway."""
    start = root(value, frame.parts_given)
    return ir.substitute(value, {start: frame.parts_given[start]}) if start in frame.parts_given else value


def place(frame: Frame, value: ir.Expr) -> ir.Expr:
    """The value itself if it is a variable or a part of one, or else a new variable that holds it."""
    if (found := traced(frame, value)) is not value:
        return with_steady_keys(frame, found, "")
    return value if route_to(value) else frame.spill(value)


def whole_route(frame: Frame, value: ir.Expr) -> Route | None:
    """From a variable that is itself no part of another."""
    route = route_to(value)
    above = route and frame.scope.part(route.whole)
    return route.within(above.route) if route and above else route


def name_part(frame: Frame, name: str, route: Route | None, type_: Type) -> None:
    """From now on a change under this name is one at the end of the route, and the other way round."""
    held = types.without_none(type_)
    can_change = any(each.can_change and not each.is_abstract for each in (held, *getattr(held, "members", ())))
    if not (route and can_change) or name in frame.body.nonlocals or is_for_cost():
        return
    keys = [step for step in route.steps if not isinstance(step, int)]
    is_simple = name != route.whole and not (route.reads & {name, route.whole} or any(map(matters, keys)))
    if is_simple and (route.steps or (route.whole in frame.body.parameters and held == type_)):
        frame.reached = replace(frame.scope, parts=frame.scope.parts | {Part(name, route)})


def with_steady_keys(frame: Frame, value: ir.Expr, name: str) -> ir.Expr:
    """A place, with a variable for each index that would not give the same object later."""
    if (whole := outer(value)) is None or not (route := whole_route(frame, value)):
        return value
    above = with_steady_keys(frame, whole, name)
    value = ir.rebuild(value, lambda part: above if part is whole else part)
    if isinstance(value, ir.Prim) and value.args[1:]:
        read = ir.free(key := value.args[1])
        if matters(key) or any(var.type.is_mutable or var.name in (name, route.whole) for var in read):
            frame.evaluate(above)
            return replace(value, args=(above, frame.spill(key)))
    return value


def write(frame: Frame, target: ir.Expr, value: ir.Expr, moves: Moves | None = None) -> None:
    """The object at a `place` now has this value. With no `moves`, it is a container whose items may have moved."""
    moves = frozenset({(item_position(value.type),)}) if moves is None else moves
    _write(frame, target, value, (), moves, isinstance(value, ir.Prim) and value.op is ops.SET_ITEM)


def _write(frame: Frame, target: ir.Expr, value: ir.Expr, path: Path, moves: Moves, stores_item: bool) -> None:
    whole, step = outer(target), Path()
    if whole is None:
        assert isinstance(target, ir.Var)
        if part := frame.scope.part(target.name):
            target = located(frame.read(part.route.whole), part.route, value.type)
            _write(frame, target, value, path, moves, stores_item)
            return
        is_union = isinstance(types.without_none(target.type), types.UnionType)
        counts = list(map(len, frame.tries))
        frame.assign(target.name, widen(value, target.type) if is_union else value, path, moves)
        _follow(frame, target.name, moves, stores_item)
        # Nothing can raise before all the parts have followed.
        for seen, count in zip(frame.tries, counts, strict=True):
            seen[count:] = [frame.scope]
        return
    if isinstance(target, ir.Field):
        keeps_type = not isinstance(whole.type, types.TupleType) and types.fits(value.type, target.type)
        value, step = (
            _with_field(whole, target.index, widen(value, target.type) if keeps_type else value),
            (target.index,),
        )
    elif isinstance(target, ir.Widen):
        if not types.fits(value.type, target.type):
            raise Refusal(f"a field that is annotated as {whole.type} comes to hold {value.type}", "make them agree")
        value = ir.Widen(widen(value, target.type), whole.type)
    elif isinstance(target, ir.Prim) and len(target.args) == 2:
        store = apply(ops.SET_ITEM, whole, position_in(*target.args), value)
        assert isinstance(store, ir.Prim)
        value, step = unchecked(updated(store)), (item_position(whole.type),)
    _write(frame, whole, value, (*step, *path), frozenset((*step, *moved) for moved in moves), stores_item)


def _follow(frame: Frame, whole: str, moves: Moves, stores_item: bool) -> None:
    """The variables that name parts of an object see the change that was just made to it."""
    for part in sorted((part for part in frame.scope.parts if part.route.whole == whole), key=lambda part: part.name):
        path, type_ = part.route.path, frame.scope.variables.get(part.name)
        if part.name not in frame.scope.variables:
            frame.changed_arguments.add(whole)
        # One whose key is read from another part is forgotten when that one follows.
        elif type_ and is_touched(path, moves) and part in frame.scope.parts:
            value, before = (
                located(ir.Var(whole, frame.scope.variables[whole] or type_), part.route, type_),
                frame.scope,
            )
            keeps_length = stores_item or stays((*path, item_position(value.type)), moves)
            frame.emit(ir.Assign(ir.Var(part.name, value.type), value, keeps_length=keeps_length))
            frame.declare(
                part.name, value.type, frozenset(moved[len(path) :] for moved in moves if moved[: len(path)] == path)
            )
            present = frame.scope.present | (before.present & {ir.Var(part.name, value.type)})
            frame.reached = replace(frame.scope, parts=frame.scope.parts | {part}, present=present)
