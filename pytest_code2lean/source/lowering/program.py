"""A marked function and all that it reaches, each lowered once for each choice of argument types."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir.effects import subclasses_first
from pytest_code2lean.ir.problems import Problem, Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import NEVER, NONE, DictType, ExtendedIntType, OptionalType, Type
from pytest_code2lean.library import widen
from pytest_code2lean.library.abstract import as_parameter, as_result
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.library.decimals.values import as_declared
from pytest_code2lean.library.fitting import fitted
from pytest_code2lean.library.infinities import all_finite, finite
from pytest_code2lean.library.int_or_false import INT_OR_FALSE, int_or_false, may_be_false
from pytest_code2lean.library.unions import united
from pytest_code2lean.passes.tearing import raised_after_a_change, raised_by
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.source.contract_wrappers import kind_of
from pytest_code2lean.source.definitions import define, layers, nested_code, receiver_of, unwrap
from pytest_code2lean.source.lowering import checks, entry, exits, generators
from pytest_code2lean.source.lowering.checking import Checking
from pytest_code2lean.source.lowering.context import Callee
from pytest_code2lean.source.lowering.dispatch import Dispatch, Finding
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.lowering.lexical import Body
from pytest_code2lean.source.lowering.scope import Moves, Route, as_passed
from pytest_code2lean.source.lowering.statements import return_value
from pytest_code2lean.source.signature import annotation_of

_MAX_INSTANCES = 12
#: Their source has no model, and it would take minutes to find that out.
_TEST_TOOLS = ("hypothesis", "_pytest")
#: How often to lower again, for the types of a recursion to settle.
MAX_ROUNDS = 8
Key = tuple[Body, tuple[ir.Var, ...], bool]


def _defaults_to_none(function: Any, name: str) -> bool:
    parameter = inspect.signature(function, follow_wrapped=False).parameters.get(name)
    return parameter is not None and parameter.default is None


def _results(node: ir.Node) -> list[ir.Expr]:
    """While each `return` still holds the result first, and then variables."""
    values = [part.value for part in ir.walk(node) if isinstance(part, ir.Return)]
    return [value.items[0] for value in values if isinstance(value, ir.Display)]


def _without_stray_results(function: ir.Function, declared: Type) -> ir.Function:
    """`return "bad input"` in a function that gives an int is outside the model: the theorem has to rule it out."""

    def is_stray(result: ir.Expr) -> bool:
        is_plain = isinstance(result, ir.Const) or result == ir.Display((), result.type) or result.type == types.STR
        return is_plain and declared != INT_OR_FALSE and types.join(declared, result.type) is None

    def changed(node: Any) -> Any:
        if isinstance(node, ir.Return) and all(map(is_stray, _results(node))):
            return ir.Raise(NotModelled, line=node.line)
        return node if isinstance(node, ir.Expr) else ir.rebuild(node, changed)

    strays = [is_stray(result) for result in _results(function)]
    return ir.rebuild(function, changed) if any(strays) and not all(strays) else function


def _given_back(function: ir.Function, mutates: Sequence[str]) -> str:
    names = {
        each.name if isinstance(each, ir.Var) and each.type.changes_in_place else "" for each in _results(function)
    }
    return next((name for name in mutates if names == {name}), "")


def _assigned_anew(*nodes: ir.Node) -> set[str]:
    return {node.var.name for node in ir.walk(*nodes) if isinstance(node, ir.Assign) and node.path is None}


def _rebound(function: ir.Function, body: Body) -> tuple[str, ...]:
    """The variables of enclosing functions that it assigns to, itself or through a call."""
    names = _assigned_anew(function) - set(body.parameters)
    return tuple(var.name for var in function.parameters if var.name in names)


def _moves(function: ir.Function, parameter: str) -> Moves:
    changes = (node for node in ir.walk(function) if isinstance(node, ir.Assign) and node.var.name == parameter)
    return frozenset(moved for change in changes for moved in change.moves)


def _steady(function: ir.Function, frame: Frame, routes: set[Route | None]) -> Route | None:
    """The only one of them, if it starts from an argument and the parameters that it reads keep their values."""
    route, *others = routes or [None]
    if others or not route or frame.body.reports or not (function.returns.is_mutable or frame.body.locates):
        return None
    steady = {var.name for var in function.parameters if not var.type.is_mutable} - ir.assigned(*function.body)
    is_argument = route.whole in {var.name for var in function.parameters} - _assigned_anew(function)
    return route if is_argument and route.reads <= steady else None


class Program:
    """A recursive call is lowered on an assumption about its callee. Lower again until `settled`."""

    def __init__(
        self, stated: Mapping[Any, Mapping[str, Type]] | None = None, contract: Contract | None = None
    ) -> None:
        """`stated` has, by function, the types that stand in for its annotations. `contract` is the marked one's."""
        self._stated, self._checking = stated or {}, Checking(contract)
        #: Predicates that must hold of the marked function's first argument whenever it raises.
        self._kept = contract.kept_on_raising if contract else ()
        #: The exceptions at which the model checks them.
        self._checked: set[type[BaseException]] = set()
        self._bodies: dict[Any, Body] = {}
        self._fixed: dict[Any, Body] = {}
        self._assumed: dict[Key, Callee] = {}
        #: The functions that are never taken for total, so that no call of them is left out.
        self._indispensable: set[Key] = set()
        #: The exception classes that `raise` statements have named so far.
        self.raised_classes: set[type[BaseException]] = set()
        #: The patterns that a test expects the messages of these classes to match.
        self.expected_messages: set[tuple[tuple[type[BaseException], ...], re.Pattern[str]]] = set()
        #: What `is_exact` has answered, or is taking for granted while it finds out.
        self._exact: dict[Any, bool] = {}
        self.restart()

    def is_exact(self, function: Any) -> bool:
        """Whether it has a model for all that its annotations allow. It then gives each field a value of its type."""
        if function not in self._exact:
            other = Program({unwrap(function): {}})
            other._exact = {**self._exact, function: True}
            self._exact[function] = other._covers(function)
        return self._exact[function]

    def _covers(self, function: Any) -> bool:
        try:
            body = self.body(function)
            parameters = [ir.Var(name, self.declared(body, name, NEVER)) for name in body.parameters[body.skipped :]]
            for _ in range(MAX_ROUNDS):
                self.restart()
                self.callee(body, parameters, name="exact")
                if self.settled:
                    break
        except Refusal:
            return False
        is_typed = all(var.type != NEVER for var in parameters) and not (body.node.args.vararg or body.node.args.kwarg)
        is_whole = self.settled and not any(self.problems.values())
        return is_typed and is_whole and NotModelled not in effects.raised(*self.functions.values())

    def restart(self) -> None:
        self.functions: dict[str, ir.Function] = {}
        self.problems: dict[str, list[Problem]] = {}
        self.premises: dict[str, set[str]] = {}
        self.list_only: dict[str, set[Problem]] = {}
        #: The Python function behind each. A nested one has none.
        self.origins: dict[str, Any] = {}
        #: What the source calls each.
        self.written_names: dict[str, str] = {}
        self.settled = True
        self._callees: dict[Key, Callee] = {}
        self._used: set[Key] = set()
        self._dispatch = Dispatch(self.functions)
        self._depth = 0

    def body(self, function: Any, *, constructs: bool = False) -> Body:
        wrappers = tuple(filter(kind_of, layers(function)))
        key = (id(unwrap(function)), receiver := receiver_of(function), constructs, wrappers)
        if key not in self._bodies:
            definition = define(function)
            name = getattr(definition.node, "name", "lambda")
            if name != "lambda" and _steers_tests(definition.function):
                what = f"`{definition.function.__qualname__}` steers the test's run, and has no model here"
                raise Refusal(what, "use `assume`, `assert` or `pytest.raises` in the test itself")
            body = Body(definition, definition.node, name, None, receiver, constructs)
            if receiver and not body.receiver_name:
                raise Refusal(f"`{name}` assigns to its class parameter, or has none")
            self._bodies[key] = checks.with_checks(body, function)
        return self._bodies[key]

    def fixing(self, body: Body, fixed: Mapping[str, Any]) -> Body:
        """The same source, to be read with these values for some of its parameters."""
        key = (body, *((name, id(value)) for name, value in sorted(fixed.items())))
        return self._fixed.setdefault(key, replace(body, fixed=fixed)) if fixed else body

    def variant(self, body: Body, **changes: Any) -> Body:
        """The same source, to be read in another way. The keywords are fields of `Body`."""
        if not any(changes.values()):
            return body
        name = f"new_{changes['makes']}" if changes.get("makes") else body.name
        name += "_or_error" * ("reports" in changes) + "_position" * ("locates" in changes)
        return self._fixed.setdefault((body, *changes.items()), replace(body, name=name, **changes))

    def known(self, name: str) -> ir.Function | None:
        return self.functions.get(name)

    def reached(self, *nodes: ir.Node) -> list[ir.Function] | None:
        """The functions that these nodes call, directly or not. None if one of them is still being read."""
        try:
            return [self.functions[name] for name in FunctionSpec(tuple(self.functions.values())).reached(*nodes)]
        except StopIteration:
            return None

    def refuses(self, *nodes: ir.Node) -> bool:
        """Whether a function that they call has no model."""
        called = {node.callee for node in ir.walk(*nodes) if isinstance(node, ir.Call)}
        return any(self.problems[name] for name in called.union(each.name for each in self.reached(*nodes) or ()))

    def declared(self, body: Body, name: str, actual: Type) -> Type:
        """The annotated type of a parameter or result, if `actual` fits it. Python itself ignores annotations."""
        function = body.definition.function
        stated = self._stated.get(function, {}).get(name)
        if name == "return" and (
            body.reports or body.makes or body.locates or (body.is_generator and (body.parent or not stated))
        ):
            return actual
        try:
            annotated = (stated or read_type(annotation_of(function, name))) if body.parent is None else actual
        except Refusal:
            return actual
        if function not in self._stated and annotated.contains(types.GenericType):
            return actual
        if function in self._stated and not stated and body.parent is None and _defaults_to_none(function, name):
            annotated = types.optional(annotated)
        if body.fills(name) and annotated.is_mutable and not isinstance(actual, OptionalType):
            # Read apart for None and for a container, it either assigns to the parameter or changes the argument.
            annotated = NONE if actual == NONE else types.without_none(annotated)
        annotated = as_result(annotated) if name == "return" else annotated
        return as_parameter(actual, annotated, marked=function in self._stated)

    def callee(self, body: Body, parameters: Sequence[ir.Var], *, as_test: bool = False, name: str = "") -> Callee:
        key = (body, tuple(parameters), as_test)
        if key in self._callees:
            self._used.add(key)
            return self._callees[key]
        if sum(other is body for other, _, _ in self._callees) >= _MAX_INSTANCES:
            raise Refusal(f"`{body.name}` is called with too many different types")
        name = name or self._fresh(body.name)
        returned = body.returned_parameter
        guess = next((var.name for var in parameters if var.name == returned and var.type.changes_in_place), "")
        start = Callee(name, types.BOOL if as_test else self.declared(body, "return", NEVER), gives_back=guess)
        self._callees[key] = assumed = replace(self._assumed.get(key, start), name=name, total=False)
        self._depth += 1
        try:
            function, frame = self._lower(name, *key)
        finally:
            self._depth -= 1
        function = self.functions[name] = replace(function, total=function.total and key not in self._indispensable)
        if not self._depth and MODEL in self.functions:
            self._check_classes(name, body, as_test)
        if not self._depth:
            self.settled &= self._checking.settle(self.functions, self._dispatch.frames)
        self._callees[key] = self._assumed[key] = Callee(
            name,
            function.returns,
            function.mutates,
            function.total,
            function.gives_back,
            _rebound(function, body),
            tuple(_moves(function, each) for each in function.mutates),
            _steady(
                function,
                frame,
                {
                    route if route and route.steps and not (frame.returns_none or body.locates) else None
                    for route in frame.returned
                },
            ),
            _steady(function, frame, {route and route.to_container for route in frame.returned}),
            frame.is_lazy,
        )
        if name == MODEL and self._kept:
            self._check_exits(function)
        if key in self._used and self._callees[key] != assumed:
            self.settled = False
        return self._callees[key]

    def _check_exits(self, model: ir.Function) -> None:
        spec = FunctionSpec(tuple(self.functions.values()))
        if not self._checked and self.reached(model) is not None and model.parameters[0].name in model.mutates:
            self._checked = raised_by(spec, model) if raised_after_a_change(spec, MODEL) else set()
            self.settled &= not self._checked
        elif self._checked and not raised_by(spec, model) <= self._checked:
            self._checked |= raised_by(spec, model)
            self.settled = False

    def as_fallible(self, function: ir.Function) -> ir.Function:
        """A copy of a total function that gives an outcome, as one must for a contract to be stated of it."""
        name = f"{function.name}'claimed"
        self.functions[name] = replace(function, name=name, total=False)
        self.problems[name], self.origins[name] = self.problems[function.name], None
        self.written_names[name] = self.written_names[function.name]
        return self.functions[name]

    def leave_unread(self, function: Any, parameters: tuple[ir.Var, ...], returns: Type) -> None:
        """In place of lowering the marked function, if a proposer writes its model."""
        self.functions[MODEL], self.problems[MODEL] = ir.Function(MODEL, parameters, returns, ()), []
        self._note(MODEL, self._dispatch.of_unread(function, self._stated.get(unwrap(function), {})))

    def _check_classes(self, name: str, body: Body, as_test: bool) -> None:
        """For the marked function and each predicate, which are what callers' own objects are handed to."""
        if name == MODEL:
            found = self._dispatch.of_model(self._stated.get(body.definition.function, {}))
        else:
            found = self._dispatch.of_predicate(name, is_compared=not as_test)
        self._note(name, found)

    def _note(self, name: str, found: Sequence[Finding]) -> None:
        self.problems[name] += [problem for problem, premise in found if not premise]
        self.premises.setdefault(MODEL, set()).update(premise for _, premise in found if premise)

    def _fresh(self, name: str) -> str:
        taken = {MODEL, *(callee.name for callee in self._callees.values())}
        return next(n for n in (name, *(f"{name}_{k}" for k in range(2, len(taken) + 2))) if n not in taken)

    def _lower(
        self, name: str, body: Body, parameters: tuple[ir.Var, ...], as_test: bool, let_go: Sequence[str] = ()
    ) -> tuple[ir.Function, Frame]:
        """The parameters in `let_go` are changed and then assigned to, so the caller's objects need other names."""
        frame = Frame(self, body, parameters, as_test)
        self.problems[name], self.origins[name] = frame.problems, None if body.parent else body.definition.function
        self.premises[name], self.list_only[name] = frame.premises, frame.list_only
        self._dispatch.frames[name], self.written_names[name] = frame, body.name
        stated = self._stated.get(body.definition.function, {}) if name == MODEL else {}
        frame.only_asserts = stated.get("return") == types.BOOL and body.definition.only_asserts
        function = ir.Function(name, parameters, NEVER, (), line=body.node.lineno, file=body.definition.file)
        function = replace(function, is_reread=bool(body.locates or body.reports or body.filters))
        with frame.at(body.node):
            if isinstance(body.node, ast.AsyncFunctionDef):
                raise Refusal(
                    "`async` functions have no model", "mark the synchronous function that does the computing"
                )
            if body.is_generator and ((self._depth == 1 and "return" not in stated) or is_for_cost()):
                raise Refusal("generator functions have no model", "collect the items in a list and return it")
            for shared in body.nonlocals:
                if not body.only_assigns(shared):
                    raise Refusal(f"`{shared}` is `nonlocal`, and is bound by more than assignments", "rename it")
        unset = frozenset[int]()
        with frame.at(body.node):
            unset = entry.begin(frame, let_go)
        with frame.at(body.node):
            self._checking.begin(frame, name)
        generators.begin(frame)
        start = len(frame.out)
        exits.run(
            frame, self._kept, subclasses_first(self._checked) if name == MODEL else (), self._checking.handled(frame)
        )
        if not let_go and (again := sorted(frame.changed_arguments & _assigned_anew(*frame.out))):
            return self._lower(name, body, parameters, as_test, again)
        frame.finish()
        with frame.at(body.node):
            if frame.reached:
                return_value(frame, ir.Const(False, types.BOOL) if as_test else ir.Const(None, NONE))
            function = replace(function, body=tuple(frame.out))
            function = self._finish(function, body, as_test, let_go)
            if body.makes and not frame.problems:
                entry.check_set(frame, function.body[start:], ir.Var(body.parameters[0], body.makes), unset)
            if frame.is_lazy and self._depth == 1 and not body.is_generator and "return" not in stated:
                raise Refusal("an iterator has a model only where it is used at once", "wrap it in `list(…)`")
        self._keep_calls(frame)
        return function, frame

    def _keep_calls(self, frame: Frame) -> None:
        """A total call is left out if its result is not used. Yet only a function that the model reaches is checked."""
        kept = {node for node in ir.walk(*frame.out) if isinstance(node, ir.Call)}
        lost = {call.callee for call in frame.called} - {call.callee for call in kept}
        # Whether a subclass can show depends on where each call's arguments come from.
        with_objects = (call for call in frame.called if any(arg.type.contains(types.RecordType) for arg in call.args))
        lost |= {call.callee for call in with_objects if call not in kept}
        for key, callee in self._callees.items() if lost and not frame.problems else ():
            if callee.total and callee.name in lost:
                self._indispensable.add(key)
                self.settled = False

    def _tells_false(self, function: ir.Function) -> bool:
        """Whether its result keeps `False` apart from 0. A helper's does if it has both and the marked one's does."""
        if not any(stated.get("return") == INT_OR_FALSE for stated in self._stated.values()):
            return False
        results = _results(function)
        has_ints = any(result.type in (types.INT, INT_OR_FALSE) for result in results)
        return function.name == MODEL or (has_ints and any(map(may_be_false, results)))

    def _finish(self, function: ir.Function, body: Body, as_test: bool, let_go: Sequence[str]) -> ir.Function:
        """Each `return` came with the variables that may be needed. Keep the arguments that were changed in place."""
        declared = NEVER if as_test else self.declared(body, "return", NEVER)
        function = _without_stray_results(function, declared) if function.name == MODEL else function
        nodes = list(ir.walk(function))
        kinds = [(node.var.name, node.path is None) for node in nodes if isinstance(node, ir.Assign)]
        names = [var.name for var in function.parameters]
        rebound = _rebound(function, body)
        if both := [name.partition("'")[0] for name in rebound if (name, False) in kinds]:
            raise Refusal(f"`{both[0]}` is both changed in place and assigned to under `nonlocal`", "do only one")
        finals = {name: name for name in rebound} | {name: as_passed(name).name for name in let_go}
        mutates = tuple(n for n in names if n in finals or ((n, False) in kinds and (n, True) not in kinds))

        recursive = self.reached(function) is None

        tells_false = not as_test and self._tells_false(function)

        def kept(node: ir.Return) -> list[ir.Expr]:
            assert isinstance(node.value, ir.Display)
            result, *variables = node.value.items
            if (
                function.name == MODEL
                and not recursive
                and isinstance(result.type, DictType)
                and type(declared) is DictType
            ):
                # A Counter or a defaultdict is a dict to a caller who was promised no more.
                result = widen(result, result.type.unviewed)
            if function.name == MODEL and not declared.contains(types.FloatType):
                result = finite(result) if recursive or isinstance(result, ir.Display) else all_finite(result)
            if function.name == MODEL:
                result = as_declared(result, declared)
            if tells_false:
                result = int_or_false(result)
            by_name = {var.name: var for var in variables if isinstance(var, ir.Var)}
            if not {finals.get(name, name) for name in mutates} <= set(by_name):
                raise Refusal("an argument is changed to hold values that fit no one type")
            return [result, *(by_name[finals.get(name, name)] for name in mutates)]

        rows = [[part.type for part in kept(node)] for node in nodes if isinstance(node, ir.Return)]
        result = declared
        at_entry = [var.type for var in function.parameters if var.name in mutates]
        if function.name != MODEL and not all(types.join(result, row[0]) for row in rows):
            result = NEVER
        columns = list(zip([result, *at_entry], *rows, strict=True))
        joins = [types.join_all if function.name == MODEL else united, *[types.join_all] * len(mutates)]
        wanted = [joined for join, column in zip(joins, columns, strict=True) if (joined := join(column))]
        for name, column in zip(mutates, columns[1:], strict=True):
            if not types.join_all(column):
                shown = name.partition("'")[0]
                raise Refusal(f"`{shown}` comes to hold values that fit no one type", "give each its own variable")
        if len(wanted) < len(columns):
            found = dict.fromkeys(str(type_) for type_ in columns[0] if type_ != NEVER)
            raise Refusal(f"the result is {' or '.join(found)}, which fit no one type", "return one type, or None")
        returns = types.tuple_of(*wanted) if mutates else wanted[0]

        def fixed(node: Any) -> Any:
            if isinstance(node, ir.Return):
                parts = tuple(fitted(part, type_) or part for part, type_ in zip(kept(node), wanted, strict=True))
                return replace(node, value=ir.Display(parts, returns) if mutates else parts[0])
            return node if isinstance(node, ir.Expr) else ir.rebuild(node, fixed)

        # A total call is made anew for each item that a loop reads, which would hide a change to an earlier one.
        lends = body.is_generator and not body.reports and any(item.is_mutable for item in wanted[0].args)
        total = function.name != MODEL and not effects.may_fail(function) and not lends
        if function.name == MODEL and returns.contains(ExtendedIntType):
            raise Refusal("the result or an argument may come to hold infinity, which is a float", "use None for it")
        gives_back = _given_back(function, [name for name in mutates if name not in finals])
        finished = ir.rebuild(function, fixed)
        return replace(finished, returns=returns, mutates=mutates, total=total, gives_back=gives_back)


def _steers_tests(function: Any) -> bool:
    """A helper in pytest or Hypothesis that uses nothing else of theirs is code like any other."""
    if str(function.__module__).partition(".")[0] not in _TEST_TOOLS:
        return False
    # A rewritten `assert` adds names such as `@pytest_ar`.
    names = (name for code in nested_code(function.__code__) for name in code.co_names if name.isidentifier())
    return "." in function.__qualname__ or any(name in function.__globals__ for name in names)
