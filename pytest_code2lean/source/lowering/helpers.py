"""Calls of functions that are written in Python."""

from __future__ import annotations

import ast
import functools
import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.effects import subclasses_first
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import BoolType, UnboundType
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.dead_values import CACHE_LOOKUP, hidden_work, is_for_cost, matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.matching import unreachable
from pytest_code2lean.passes.tearing import raised_after_a_change, raised_by
from pytest_code2lean.source.caches import changeable, check_cache, is_remembered
from pytest_code2lean.source.definitions import is_cached
from pytest_code2lean.source.lowering import argument_parts, changes, checks, eagerness, selections
from pytest_code2lean.source.lowering.conditions import branch_on
from pytest_code2lean.source.lowering.constants import check_default, constant, shared, tupled
from pytest_code2lean.source.lowering.context import Callee, Keywords
from pytest_code2lean.source.lowering.expressions import field
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.lexical import Body, Errors
from pytest_code2lean.source.lowering.passed_functions import FUNCTION, is_function
from pytest_code2lean.source.lowering.routes import item_at, route_to

_PLAIN_KEYS = (
    *(types.IntType, types.StrType, types.NoneType, types.NeverType),
    *(types.OptionalType, types.TupleType, types.VarTupleType, types.FrozenSetType),
)


def call_function(
    frame: Frame,
    function: Any,
    args: Sequence[ir.Expr],
    keywords: Keywords,
    *,
    constructs: bool = False,
    makes: types.Type | None = None,
) -> ir.Expr:
    body = frame.program.variant(frame.program.body(function, constructs=constructs), makes=makes)
    body = frame.program.variant(body, filters=bool(body.filtering) and not is_for_cost())
    body = checks.as_called(frame, function, body, args, keywords)
    signature = inspect.signature(body.definition.function, follow_wrapped=False)
    signature = signature.replace(parameters=list(signature.parameters.values())[body.skipped :])
    if not is_remembered(function):
        return _call(frame, body, signature, args, keywords)
    given = dict(zip(signature.parameters, args, strict=False)) | dict(keywords)
    if is_cached(function):
        _check_keys(frame, body, given)
    call = _call(frame, body, signature, args, keywords)
    check_cache(function, {name: arg.type for name, arg in given.items()}, call.type)
    return after(hidden_work(CACHE_LOOKUP, [*given.values()]), shared(call))


def _check_keys(frame: Frame, body: Body, given: Keywords) -> None:
    parts = (part for arg in given.values() for part in arg.type.parts)
    if any(part.is_unhashable for part in parts):
        raise Refusal(f"`{body.name}` is cached, and so cannot take a list, set or dict", "pass a tuple")
    declared = (frame.program.declared(body, name, types.NEVER) for name in body.parameters)
    if any(each.contains(types.FloatType, types.DecimalType) for each in declared):
        raise Refusal(f"the cache of `{body.name}` cannot tell 1 from 1.0", "drop the cache")
    if any(arg.type.contains(types.GenericType) for arg in given.values()):
        what = f"`{body.name}` is cached, and a value of a type variable may be a list, or 1.0 where the cache has 1"
        raise Refusal(what, "drop the cache")
    if any(arg.type.lacks("hash") for arg in given.values()):
        raise Refusal(
            f"`{body.name}` is cached, and takes an object that is not hashed by its fields",
            "make its class a frozen dataclass, or drop the cache",
        )
    if any(
        arg.type.contains(BoolType) and frame.program.declared(body, n, types.NEVER) != arg.type
        for n, arg in given.items()
    ):
        raise Refusal(f"the cache of `{body.name}` cannot tell True from 1", "annotate the parameter as `bool`")


def call_nested(frame: Frame, body: Body, args: Sequence[ir.Expr], keywords: Keywords) -> ir.Expr:
    assert body.parent is not None
    for owner, name in ((body.parent, body.name), *body.captures):
        if owner is frame.body and name in {*owner.functions, *owner.imports} - frame.scope.defined:
            if name in owner.functions and owner.functions[name].is_decorated:
                raise _outdated(name)
            raise Refusal(f"`{name}` may not be defined yet when `{body.name}` is called", "define it earlier")
    call = _call(frame, body, _signature(body.node.args), args, keywords)
    if not body.is_decorated:
        return call
    given = dict(zip(body.parameters, args, strict=False)) | dict(keywords)
    # A cache takes a bool, a Fraction or a member of an `IntEnum`, for the int that it is equal to.
    if not all(type(part) in _PLAIN_KEYS for value in given.values() for part in value.type.parts):
        raise Refusal(f"`{body.name}` is cached, and takes more than ints, text and tuples", "move it to the module")
    if frame.gave_iterator or any(True for _ in changeable(call.type)):
        raise Refusal(f"`{body.name}` is cached, and gives something that can change", "return a tuple")
    return after(hidden_work(CACHE_LOOKUP, [*given.values()]), call)


def _outdated(name: str) -> Refusal:
    what = f"`{name}` is cached, and a variable that it reads may have changed since it was defined"
    return Refusal(what, "define it after the last change, or drop the cache")


def _check_caches(body: Body, callee: Callee) -> None:
    """A call that reaches a nested cache may not change what that reads."""
    for each in (body, *(owner.functions[name] for owner, name in body.captures if name in owner.functions)):
        if each.is_decorated and body.captured_by(each) & set(callee.mutates):
            raise _outdated(each.name)


def _signature(args: ast.arguments) -> inspect.Signature:
    """Of a nested function, whose defaults are literals."""
    parameter = inspect.Parameter
    kinds: list[Any] = [parameter.POSITIONAL_ONLY] * len(args.posonlyargs)
    kinds += [parameter.POSITIONAL_OR_KEYWORD] * len(args.args) + [parameter.KEYWORD_ONLY] * len(args.kwonlyargs)
    defaults = [*[None] * (len(args.posonlyargs + args.args) - len(args.defaults)), *args.defaults, *args.kw_defaults]
    try:
        values = [ast.literal_eval(default) if default else parameter.empty for default in defaults]
    except ValueError:
        raise Refusal("a default of a nested function must be a literal", "pass the argument in each call") from None
    named = zip(args.posonlyargs + args.args + args.kwonlyargs, kinds, values, strict=True)
    return inspect.Signature([parameter(arg.arg, kind, default=default) for arg, kind, default in named])


def _call(
    frame: Frame, body: Body, signature: inspect.Signature, args: Sequence[ir.Expr], keywords: Keywords
) -> ir.Expr:
    if body.node.args.kwarg or (body.node.args.vararg and (body.parent or is_for_cost())):
        raise Refusal(f"`{body.name}` takes `*args` or `**kwargs`, which have no model", "name each parameter")
    named = [*zip(signature.parameters, args, strict=False), *keywords.items()]
    lists = {arg: apply(ops.LIST, arg) for name, arg in named if _can_be_listed(body, name, arg)}
    args, keywords = (
        [lists.get(arg, arg) for arg in args],
        {name: lists.get(arg, arg) for name, arg in keywords.items()},
    )
    written = [stored(arg) for arg in (*args, *keywords.values())]
    if dead := unreachable(written):
        return dead
    try:
        bound = signature.bind(*args, **keywords).arguments
    except TypeError as error:
        raise Refusal(f"this call of `{body.name}` is wrong: {error}") from None
    if rest := body.node.args.vararg:
        bound[rest.arg] = tupled(bound.get(rest.arg, ()))
    values: dict[str, ir.Expr] = {
        name: bound[name] if name in bound else _default(frame, body, parameter)
        for name, parameter in signature.parameters.items()
    }
    # Keywords are evaluated as they are written, which need not be the order of the parameters.
    failing = [value for value in written if effects.may_fail(value)]
    ordered = [value for value in written if matters(value)]
    early = ordered if failing and ordered != [value for value in values.values() if matters(value)] else []
    captured = captured_values(frame, body)
    for closure in (
        each.value for each in values.values() if isinstance(each, ir.Const) and isinstance(each.value, Body)
    ):
        captured |= _carried(frame, body, closure, captured)
    callee, parameters = _callee(frame, body, values, captured)
    if parts := argument_parts.inside_others(frame, body, callee, values):
        body, values, captured = argument_parts.taking_routes(frame, body, parts, values, captured)
        callee, parameters = _callee(frame, body, values, captured)
    plain, finder = callee, None
    if reports := _caught_after_a_change(frame, body, callee):
        callee, parameters = _callee(frame, frame.program.variant(body, reports=reports), values, captured)
    values |= captured
    frame.gave_iterator = callee.is_lazy
    is_lazy = callee.is_lazy and frame.calling not in frame.drained
    if is_lazy and (frame.calling is None or callee.mutates or eagerness.is_endless(frame, callee)):
        raise _read_in_part(body)
    if lists and (callee.mutates or is_lazy or sum(arg in lists for _, arg in named) > len(lists)):
        raise Refusal(f"`{body.name}` is given an iterator, and does not only read it at once", "wrap it in `list(…)`")
    if callee.mutates:
        _check_caches(body, callee)
        for value in failing:
            frame.evaluate(value)
        changed = [name for name in callee.mutates if name not in callee.rebinds]
        values |= {name: changes.place(frame, values[name]) for name in changed}
        read = [var.name for name in callee.mutates for var in ir.free(values[name])]
        read = [name for name in read if name in _changing(values, callee)]
        if len(set(read)) < len(read):
            raise Refusal(f"`{body.name}` changes one argument that helps to pick another", "give the index a variable")
    result = plain.returns.args[0] if plain.mutates else plain.returns
    if plain.mutates and not (captured or plain.gives_back or argument_parts.given(frame, plain, values, result)):
        finder = _finder(frame, body, plain, values, result)
        if finder := finder if finder and argument_parts.container(frame, finder, values) else None:
            locating = frame.program.variant(frame.program.variant(body, locates=True), reports=reports)
            callee, _ = _callee(frame, locating, values, {})
    passed = tuple(widen(values[var.name], var.type) for var in parameters)
    call = ir.Call(callee.name, passed, callee.returns, callee.total)
    frame.called.append(call)
    if is_lazy:
        inputs = [*captured.values(), *(value for value in values.values() if value.type.is_mutable)]
        return eagerness.at_once(frame, after(early, call), inputs)
    if not callee.mutates:
        if callee.gives_back and isinstance(given := values[callee.gives_back], ir.Var):
            # This is a recursive call, read on a first guess. No guess like this one stands, so it is read again.
            frame.evaluate(call)
            return given
        part = argument_parts.given(frame, callee, values, call.type)
        frame.note_part(call, part or _item_given(frame, body, callee, values, call), searches=not part)
        return after(early, call)
    outcome = frame.spill(call)
    for position, name in enumerate(callee.mutates, 1):
        if name in callee.rebinds:
            (variable,) = ir.free(values[name])
            frame.assign(variable.name, field(outcome, position))
        else:
            changes.write(frame, values[name], field(outcome, position), callee.moves[position - 1])
    if reports:
        for number, cls in enumerate(reports, 1):
            raised = apply(ops.EQUAL, field(field(outcome, 0), 0), constant(number))
            branch_on(frame, raised, functools.partial(frame.leave, ir.Raise(cls, relays=True)), lambda: None)
    value = field(field(outcome, 0), 1) if reports else field(outcome, 0)
    if finder:
        key, container = frame.spill(value), argument_parts.container(frame, finder, values)
        assert container
        return item_at(container, key, result)
    if not callee.gives_back:
        return argument_parts.given(frame, plain, values, result) or value
    given = values[callee.gives_back]
    if isinstance(given, ir.Var):
        return frame.read(given.name)
    if isinstance(given, ir.Prim) and given.op is ops.UNWRAP and isinstance(given.args[0], ir.Var):
        return frame.read(given.args[0].name)
    return field(outcome, 1 + callee.mutates.index(callee.gives_back))


def _can_be_listed(body: Body, name: str, arg: ir.Expr) -> bool:
    is_plain = type(arg.type) is types.IteratorType and not (effects.may_fail(arg) or is_for_cost())
    return is_plain and body.goes_through_once(name)


def _finder(frame: Frame, body: Body, callee: Callee, values: Keywords, result: types.Type) -> Callee | None:
    """Another reading of a function whose result is an item of a container. It gives that item's index or key."""
    searches = isinstance(types.without_none(result), types.ObjectType) and any(
        isinstance(n, ast.For) for n in body.nodes
    )
    takes_function = any(each.type == FUNCTION for each in values.values())
    if (
        not (callee.gives_item or searches)
        or body.parent
        or body.locates
        or body.makes
        or takes_function
        or is_for_cost()
    ):
        return None
    other, _ = _callee(frame, frame.program.variant(body, locates=True), values, {})
    known, plain = frame.program.known(other.name), frame.program.known(callee.name)
    is_alike = known and plain and (known.parameters, known.mutates) == (plain.parameters, plain.mutates)
    return (
        other if is_alike and other.gives_item and not frame.program.refuses(ir.Call(other.name, (), result)) else None
    )


def _item_given(frame: Frame, body: Body, callee: Callee, values: Keywords, call: ir.Call) -> ir.Expr | None:
    """The result of a search, as the item at the key that its finder gives."""
    if not (finder := _finder(frame, body, callee, values, call.type)) or not finder.gives_item:
        return None
    key, given = ir.Call(finder.name, call.args, finder.returns, finder.total), values[finder.gives_item.whole]
    is_picked = not finder.gives_item.steps and (not route_to(given) or frame.scope.is_selection(given))
    if is_picked and types.without_none(key.type) == types.INT and (picked := selections.selection(frame, given)):
        keys = apply(ops.LIST, picked.keys)
        wanted = types.optional(keys.type.item) if isinstance(key.type, types.OptionalType) else keys.type.item
        return picked.item(item_at(keys, key, wanted), call.type)
    container = argument_parts.container(frame, finder, values)
    return container and item_at(container, key, call.type)


def _changing(values: Keywords, callee: Callee) -> set[str]:
    """The caller's variables that the call may give another value."""
    read = ((name, var) for name in callee.mutates for var in ir.free(values[name]))
    return {var.name for name, var in read if var.type.is_mutable or name in callee.rebinds}


def _read_in_part(body: Body) -> Refusal:
    what = f"`{body.name}` is a generator, which has a model here only if it is read to its end at once"
    return Refusal(what, "wrap the call in `list(…)`")


def _callee(frame: Frame, body: Body, values: Keywords, captured: Keywords) -> tuple[Callee, list[ir.Var]]:
    """It is read for the functions that it is given.

    If it has no model so, it is read for its literal flags too, and then for the truth of its result alone.
    """

    def read_for(fixed: Mapping[str, Any], as_test: bool = False) -> tuple[Callee, list[ir.Var]]:
        free = {name: value.type for name, value in values.items() if name not in fixed}
        parameters = [ir.Var(name, frame.program.declared(body, name, type_)) for name, type_ in free.items()]
        parameters += [ir.Var(name, value.type) for name, value in captured.items()]
        return frame.program.callee(frame.program.fixing(body, fixed), parameters, as_test=as_test), parameters

    def is_refused(callee: Callee) -> bool:
        return frame.program.refuses(ir.Call(callee.name, (), callee.returns))

    literals = {name: value for name, value in values.items() if isinstance(value, ir.Const)}
    functions = {name: literal.value for name, literal in literals.items() if literal.type == FUNCTION}
    if not all(map(body.keeps, functions)):
        raise Refusal(f"`{body.name}` assigns to a parameter that is given a function", "use another variable")
    callee, parameters = read_for(functions)
    flags = {name: each.value for name, each in literals.items() if each.type == types.BOOL and body.keeps(name)}
    if flags and is_refused(callee):
        callee, parameters = read_for(functions | flags)
    if (
        frame.calling in frame.tested
        and not (callee.is_lazy or body.is_decorated or body.makes or body.reports)
        and is_refused(callee)
    ):
        return read_for(functions | flags, as_test=True)
    return callee, parameters


def _caught_after_a_change(frame: Frame, body: Body, callee: Callee) -> Errors:
    """An exception does not carry the state of an argument. These are the classes for which a handler here needs it."""
    if not (callee.mutates and frame.catching):
        return ()
    functions = frame.program.reached(ir.Call(callee.name, (), callee.returns))
    spec, caught = FunctionSpec(tuple(functions or ())), tuple(cls for classes in frame.catching for cls in classes)
    if functions is None or (issubclass(RecursionError, caught) and any(f.name in spec.reached(f) for f in functions)):
        what = f"`{body.name}` changes its argument and calls itself, which has no model inside `try`"
        raise Refusal(what, "pass a copy")
    torn = tuple(cls for cls in raised_after_a_change(spec, callee.name) if issubclass(cls, caught))
    return subclasses_first(cls for cls in raised_by(spec, *functions) if issubclass(cls, torn))


def _default(frame: Frame, body: Body, parameter: inspect.Parameter) -> ir.Expr:
    if not body.parent:
        check_default(frame, body.definition.function, parameter.name, parameter.default)
    if is_function(parameter.default):
        return ir.Const(parameter.default, FUNCTION)
    return shared(constant(parameter.default))


def _carried(frame: Frame, body: Body, closure: Body, others: Keywords) -> dict[str, ir.Expr]:
    """A helper that is given a closure takes that one's variables too, under the closure's names for them."""
    own = captured_values(frame, closure)
    is_owner = any(owner.node is body.node for owner, _ in closure.captures)
    has_twin = (
        (body.functions or body.lambdas or body.parent)
        and body.parent is not closure.parent
        and any(body.owner(n) for _, n in closure.captures)
    )
    if is_owner or has_twin or any(others.get(name, value) != value for name, value in own.items()):
        raise Refusal(f"the variables of this closure could be taken for those of `{body.name}`", "rename them")
    return own


def captured_values(frame: Frame, body: Body) -> dict[str, ir.Expr]:
    """A closure reads its variables when it is called, so they are passed as they are now."""
    values = {}
    for owner, name in body.captures:
        if name not in owner.functions and name not in owner.imports:
            variable = frame.body.variable(owner, name)
            type_ = frame.scope.variables.get(variable)
            # One that is left out is refused if the callee does read it: the name may be a comprehension's own.
            if type_ and not isinstance(type_, UnboundType):
                values[body.variable(owner, name)] = frame.read(variable)
    return values
