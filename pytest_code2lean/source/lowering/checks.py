"""What icontract and deal check as the code runs. A violation is outside the model, so a theorem has to rule it out.

    @require(lambda n: n > 0)              def half(n):
    @ensure(lambda n, result: result < n)      if not n > 0: raise NotModelled
    def half(n):                        ─►     if not n // 2 < n: raise NotModelled
        return n // 2                          return n // 2

Whether a check runs depends on a switch, and on which calls are under way. The theorem then holds either way.
"""

from __future__ import annotations

import ast
import functools
import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir.problems import Refusal, Unsupported
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.source.checks import RESULT, Condition, checks_of, class_invariants
from pytest_code2lean.source.checks.conditions import accepts, passing
from pytest_code2lean.source.contract_wrappers import Wrapper, constructed_by, kind_of, validators_of
from pytest_code2lean.source.definitions import layers, owner_of
from pytest_code2lean.source.lowering import eagerness
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, branch_on, negation, test
from pytest_code2lean.source.lowering.context import SAME_CLASS, Use
from pytest_code2lean.source.lowering.frame import REFUSED, Frame
from pytest_code2lean.source.lowering.lexical import Body

T = TypeVar("T")
_MAKERS = ("__init__", "__setstate__")


def readable(read: Callable[..., T], *args: Any) -> T:
    """A contract that cannot be read is refused where the code comes to it."""
    try:
        return read(*args)
    except Unsupported as error:
        first = error.problems[0]
        raise Refusal(f"in the contract at {first.file}:{first.line}, {first.what}", first.advice) from None


def with_checks(body: Body, function: Any) -> Body:
    """`function` is the object that is called, and `body` that of the function inside it."""
    wrappers = [each for each in layers(function) if kind_of(each) is Wrapper.INVARIANTS]
    made = next(filter(None, map(constructed_by, wrappers)), object)
    # When the `__init__` of a base ends, icontract forgets that the instance is still being made.
    is_inside = bool(wrappers) and not any(constructed_by(vars(base).get("__init__")) for base in made.__mro__[1:])
    is_inside |= bool(vars(body.definition.function).get("is_invariant"))
    return replace(body, checks=readable(checks_of, function), inside=(is_inside and body.receiver_name) or "")


def begin(frame: Frame, *, is_marked: bool, on_entry: bool, on_exit: bool) -> None:
    """The theorem itself may state the preconditions or the postconditions of the marked function."""
    body, checks = frame.body, frame.body.checks
    if is_for_cost() and (checks or body.invariants or body.inside):
        raise Refusal("what icontract and deal check has a cost with no model", "move the contract to a caller")
    is_method = is_marked and owner_of(body.definition.function)
    first = [var for var in frame.scope.listed() if var.name in body.parameters[:1]] if is_method else ()
    # A subclass may have more invariants than the theorem states.
    frame.uses += [Use(var, SAME_CLASS, frame.line) for var in first if readable(class_invariants, var.type.cls)]
    if body.invariants and body.definition.function.__name__ not in _MAKERS:
        _keep(frame, frame.read(body.parameters[0]), body.invariants)
    if not checks:
        return
    for condition in checks.before if on_entry else ():
        _check(frame, condition, _values(frame, condition))
    for name, snapshot in checks.snapshots.items():
        restore, start = frame.checkpoint(), len(frame.problems)
        taken = _evaluated(frame, snapshot, _values(frame, snapshot), frame.expr)
        if on_exit:
            frame.assign(_on_entry(name), taken)
        elif isinstance(taken, ir.Var) or matters(taken) or frame.problems[start:] or frame.program.refuses(taken):
            frame.evaluate(taken)
        else:
            restore()
    frame.ensured = checks.after if on_exit else []
    later = [*frame.ensured, *(reason for _, reason in checks.reasons)]
    for name in dict.fromkeys(name for each in later for name in each.names):
        if name in body.parameters and not body.keeps(name):
            frame.assign(_on_entry(name), frame.read(name))


def end(frame: Frame, result: ir.Expr) -> ir.Expr:
    """Before each `return`. Gives the result."""
    body = frame.body
    if not (frame.ensured or body.invariants) or result.type == types.NEVER:
        return result
    if frame.ensured and (frame.as_test or frame.is_lazy):
        raise Refusal(f"the result of `{body.name}` has no model that its postcondition could be given")
    result = frame.spill(result) if matters(result) else result
    for condition in frame.ensured:
        _check(frame, condition, _values(frame, condition, result))
    if body.invariants:
        _keep(frame, frame.read(body.parameters[0]), body.invariants)
    return result


def handlers(frame: Frame, errors: Sequence[type[BaseException]]) -> Mapping[type[BaseException], Callable[[], None]]:
    """Each passes its exception on if `deal.raises` and `deal.reason` allow it."""

    def passing_on(error: type[BaseException]) -> None:
        checks = frame.body.checks
        assert checks
        for reason in (reason for cls, reason in checks.reasons if cls is error):
            _check(frame, reason, _values(frame, reason, REFUSED))
        frame.leave(ir.Raise(error if checks.allows(error) else NotModelled))

    return {error: functools.partial(passing_on, error) for error in errors}


def as_called(frame: Frame, function: Any, body: Body, args: Sequence[ir.Expr], keywords: Collection[str]) -> Body:
    """The callee, with the invariants that this call of it checks."""
    body = frame.program.variant(body, is_validator=frame.calling in frame.validators)
    names = body.parameters[body.skipped :]
    if checks := body.checks:
        left_out = set(names[len(args) :]) - set(keywords)
        if unfit := checks.by_position & set(keywords) or checks.needed & left_out:
            what = f"a validator of `{body.name}` does not get `{min(unfit)}` as the function does in this call"
            raise Refusal(what, "give the validator the function's own parameters and defaults, or have it take `_`")
    wrappers = [each for each in layers(function) if kind_of(each) is Wrapper.INVARIANTS]
    inside = next((name for name, arg in zip(names, args, strict=False) if _is_inside(frame, arg)), "")
    cls = args[0].type.cls if args and not body.skipped else None
    if made := next(filter(None, map(constructed_by, wrappers)), None):
        if inside == body.parameters[0]:
            raise Refusal(f"calling `{body.name}` again switches icontract's checks back on", "use a plain method")
        invariants = readable(class_invariants, made)
    elif inside and body.keeps(inside) and not (wrappers and inside != names[0]):
        return frame.program.variant(body, inside=inside) if body.inside != inside else body
    elif wrappers or (cls and validators_of(cls) and _is_method(cls, function)):
        invariants = readable(class_invariants, cls, "call")
    else:
        return body
    if not (body.receiver_name and (made or cls)):
        raise Refusal(f"`{body.name}` checks invariants, and is not given its instance first, or assigns to it")
    return frame.program.variant(body, invariants=tuple(invariants))


def _is_method(cls: type, function: Any) -> bool:
    members = (each for base in cls.__mro__ for name, each in vars(base).items() if name != "__init__")
    return inspect.isfunction(function) and any(function is each for each in members)


def _is_inside(frame: Frame, instance: ir.Expr) -> bool:
    return isinstance(instance, ir.Var) and instance.name == frame.body.inside


def keeping(frame: Frame, instance: ir.Expr, event: str) -> None:
    """The invariants that are checked at this point, as after an assignment to an attribute."""
    if not _is_inside(frame, instance):
        _keep(frame, instance, readable(class_invariants, types.without_none(instance.type).cls, event))


def of_generated(frame: Frame, record: ir.Expr) -> ir.Expr:
    """An instance, after the checks of the `__init__` that `dataclass` wrote."""
    if not (cls := record.type.cls) or not (invariants := readable(class_invariants, cls)):
        return record
    if validators_of(cls) and record.type.args[1:]:
        what = f"deal checks the invariant of `{record.type}` after each field is set, when others are still missing"
        raise Refusal(what, "write an `__init__`")
    _keep(frame, instance := frame.spill(record), invariants)
    return instance


def _keep(frame: Frame, instance: ir.Expr, invariants: Sequence[Condition]) -> None:
    for invariant in invariants:
        frame.uses.append(Use(instance, SAME_CLASS, frame.line))
        _check(frame, invariant, [instance])


def accepted(frame: Frame, answer: ast.expr) -> ir.Expr:
    """What deal makes of a validator's answer."""
    restore, value = frame.checkpoint(), frame.expr(answer)
    if value.type == types.NEVER or frame.program.refuses(value):
        if not isinstance(answer, ast.Call):
            return value
        # A function that returns True or a message has a model only for the truth of its result.
        frame.validators.add(answer)
    elif types.without_none(value.type) == types.STR:
        return after([value], FALSE)
    restore()
    if types.STR not in getattr(types.without_none(value.type), "members", ()):
        return test(frame, answer)
    held = frame.syntax(frame.expr(answer))
    is_text = ast.Call(frame.named(isinstance), [held, frame.named(str)], [])
    whole = ast.BoolOp(ast.And(), [ast.UnaryOp(ast.Not(), is_text), held])
    return test(frame, ast.fix_missing_locations(ast.copy_location(whole, answer)))


def returned(frame: Frame, answer: ast.expr) -> ir.Expr:
    """In a function that is read for the truth of its result."""
    if frame.body.is_validator:
        answer = ast.fix_missing_locations(ast.copy_location(passing(answer, frame.named(accepts)), answer))
    return test(frame, answer)


def _on_entry(name: str) -> str:
    return f"{name.replace('.', '')}'entry"


def _values(frame: Frame, condition: Condition, result: ir.Expr | None = None) -> list[ir.Expr]:
    """With a result, at an exit. A parameter that has been assigned to no longer holds its argument there."""

    def value(name: str) -> ir.Expr:
        if result and name == RESULT:
            return result
        if name in frame.body.fixed and not isinstance(frame.body.fixed[name], bool | None):
            raise Refusal(f"a contract that reads the function `{name}` has no model")
        if result and not (name in frame.body.parameters and frame.body.keeps(name)):
            return frame.read(_on_entry(name))
        return frame.expr(ast.copy_location(ast.Name(name, ast.Load()), frame.body.node))

    return [*map(value, condition.names)]


def _check(frame: Frame, condition: Condition, values: Sequence[ir.Expr]) -> None:
    holds = _evaluated(frame, condition, values, functools.partial(test, frame))
    if holds == FALSE:
        raise Refusal(f"`{condition.text}`, at {':'.join(map(str, condition.place))}, cannot hold here")
    if holds != TRUE:
        branch_on(frame, negation(holds), lambda: frame.leave(ir.Raise(NotModelled)), lambda: None)


def _evaluated(
    frame: Frame, condition: Condition, values: Sequence[ir.Expr], lower: Callable[[ast.expr], ir.Expr]
) -> ir.Expr:
    """It must leave no trace, since it may not run: an exception from it is outside the model too."""
    if any(each.type.contains(types.IterableType) for each in values):
        what = f"`{condition.text}` reads an `Iterable`, which may be readable only once"
        frame.only_for_lists(Refusal(what, "annotate it as a `Sequence`"))
    start, callee = len(frame.out), frame.named(condition.function)
    found = lower(ast.copy_location(ast.Call(callee, [*map(frame.syntax, values)], []), callee))
    if any(isinstance(node, ir.Assign) and node.path is not None for node in ir.walk(*frame.out[start:])):
        raise Refusal(f"`{condition.text}` changes its arguments", "have it work on a copy")
    callees = frame.program.reached(found)
    if callees is None or set(effects.raised(found, *callees)) - {NotModelled}:
        return eagerness.unless_raising(frame, found)
    return found
