"""The law of a test: its function, its `requires`, and what people are shown."""

from __future__ import annotations

import ast
import inspect
import math
import typing
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Problem, Refusal, Unsupported
from pytest_code2lean.marking import Case, Given, Mark, is_given
from pytest_code2lean.source.annotations import read_type
from pytest_code2lean.source.contract import listed
from pytest_code2lean.source.definitions import Definition, define, owner_of, unwrap
from pytest_code2lean.source.given import parameters
from pytest_code2lean.source.given.assertions import Assertions, class_of
from pytest_code2lean.source.given.choices import MAX_CASES
from pytest_code2lean.source.given.compiling import function_of, lowered, predicate_of
from pytest_code2lean.source.given.domains import Domain, Unstated, by_number, direct
from pytest_code2lean.source.given.draws import Draws, PlacedRefusal, is_rejection
from pytest_code2lean.source.given.names import Names
from pytest_code2lean.source.given.strategies import Reader, kind_of
from pytest_code2lean.source.given.syntax import bound_by, joined, parsed, placed, replaced, statements
from pytest_code2lean.source.time_zones import with_zones

#: An input that picks a case, and for each case the values of some of the test's parameters.
Split = tuple[str, Sequence[Mapping[str, str]]]


def as_law(mark: Mark) -> Mark | None:
    """None unless the mark is a law on a Hypothesis test. Raises `Unsupported`."""
    test: Any = mark.law and _test_of(unwrap(mark.function))
    if not test:
        return None
    file, line = mark.file, mark.line
    try:
        definition = define(inner := test.hypothesis.inner_test)
        file, line = definition.file, definition.node.lineno
        _check_plain(mark, test, inner)
        return _Law(test, definition).marked(mark)
    except Refusal as refusal:
        line = refusal.line if isinstance(refusal, PlacedRefusal) else line
        raise Unsupported([Problem(file, line, refusal.what, refusal.advice)]) from None
    except Exception as error:  # Making a strategy runs the user's code, and checks its arguments.
        raise Unsupported([Problem(file, line, f"reading the test's strategies raised {error!r}")]) from None


def _test_of(function: Any) -> Any:
    """The mark may also be below `@given`."""
    if is_given(function):
        return function
    bound: Any = _as_collected(function) if inspect.isfunction(function) else None
    return bound if is_given(bound) and bound.hypothesis.inner_test is function else None


def _as_collected(inner: Any) -> Any:
    cls = owner_of(inner)
    home = vars(cls) if cls else inner.__globals__ if inner.__qualname__ == inner.__name__ else {}
    return unwrap(home.get(inner.__name__))


def _check_plain(mark: Mark, test: Any, inner: Any) -> None:
    code = inner.__code__
    is_wrapped = hasattr(test, "__wrapped__") or hasattr(inner, "__wrapped__") or is_given(inner)
    if is_wrapped or getattr(_as_collected(inner), "__wrapped__", None) is not None:
        raise Refusal("a decorator wraps the test, and has no reading", "do inside the test what it does")
    if code.co_flags & (inspect.CO_COROUTINE | inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR):
        raise Refusal("a test that is `async`, or yields, has no reading")
    if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS) or code.co_name == "<lambda>":
        raise Refusal("a test has a reading only as a `def` that names each parameter")
    if not hasattr(test, "_hypothesis_internal_use_settings"):
        raise Refusal("`@given` does not fit the test", "run the test to see why")
    if mark.types is not None:
        raise Refusal("the strategies give the types of a test", "remove `types=`")


class _Law:
    def __init__(self, test: Any, definition: Definition) -> None:
        self._test, self._definition = test, definition
        self._names = names = Names(definition)
        self._reader, self._strategies = Reader(names), dict(test.hypothesis._given_kwargs)
        self._sources = [name for name, each in self._strategies.items() if kind_of(each) == "DataStrategy"]
        self._draws = Draws(self._reader, [f"{name}.draw" for name in self._sources], self._may_move)
        #: For each parameter, its value in terms of the inputs.
        self._values: dict[str, str] = {}
        self._splits: list[Split] = []
        self._rows = parameters.parameter_sets(test)
        self._selector = ""

    def marked(self, mark: Mark) -> Mark:
        names, definition, inner = self._names, self._definition, self._definition.function
        cls, takes = class_of(inner), list(inspect.signature(inner).parameters.values())
        itself = takes.pop(0).name if cls else ""
        self._bind(takes)
        given = set(self._draws.domain.inputs)
        assert isinstance(definition.node.body, list)
        body = Assertions(names, cls, itself).rewritten([replaced(line, {}) for line in definition.node.body])
        body = self._draws.run(body)
        assumes = any(map(is_rejection, ast.walk(ast.Module(body, []))))
        shown = self._claim(body)
        body = [*_Ending().visit(ast.Module(body, [])).body, *statements("return True", definition.node.body[-1])]
        domain = self._modelled(self._draws.domain)
        function = function_of(names, inner.__name__, domain.inputs, self._by_case(self._splits, {}, body), definition)
        function.__qualname__, function.__annotations__["return"] = inner.__qualname__, bool
        naive = _naive(replace(mark, function=function), domain)
        conditions = dict.fromkeys([*naive, *domain.conditions, *self._no_bools(function, domain.inputs)])
        arguments = ", ".join(f"{name!r}: ({value})" for name, value in self._values.items())
        facts = Given(
            self._test,
            shown or f"{inner.__name__}({', '.join(each.name for each in takes)})",
            any(isinstance(node, ast.Assert) for line in body for node in ast.walk(line)),
            (*self._premises(domain), *["the test's own `assume` calls and draws accept the input"] * assumes),
            predicate_of(names, f"{{{arguments}}}", domain.inputs),
            tuple(name for name in domain.inputs if name not in given),
            tuple(predicate_of(names, each.text, domain.inputs) for each in domain.unstated),
            tuple(dict.fromkeys(each.source for each in domain.unstated if each.source)),
            tuple(self._examples(domain)),
        )
        requires = [predicate_of(names, written(parsed(each)), domain.inputs) for each in conditions]
        return replace(mark, function=function, requires=[*requires, *listed(mark.requires)], given=facts)

    def _bind(self, takes: Sequence[inspect.Parameter]) -> None:
        names, rows, refusals = self._names, self._rows, list[Refusal]()
        if rows[1:]:
            self._selector = selector = names.variable("case")
            self._draws.given(selector, direct(selector, int, [f"0 <= {selector} <= {len(rows) - 1}"]))
            self._splits.append(
                (selector, [{k: names.literal(v, f"{k}_value") for k, v in row.items()} for row in rows])
            )
        for each in (each for each in takes if each.name not in self._sources):
            try:
                domain = self._domain(each)
            except Refusal as refusal:
                refusals.append(Refusal(f"for `{each.name}`, {refusal.what}", refusal.advice))
            else:
                self._values[each.name] = written(parsed(domain.value))
                self._draws.given(each.name, domain)
        if refusals:
            raise Refusal(", and ".join(each.what for each in refusals), refusals[0].advice)

    def _domain(self, parameter: inspect.Parameter) -> Domain:
        names, name = self._names, parameter.name
        if name in self._rows[0]:
            values = [names.literal(row[name], f"{name}_value") for row in self._rows]
            return Domain(by_number(self._selector, values))
        if name not in self._strategies:
            if parameter.default is parameter.empty:
                raise Refusal("a fixture has no reading", "make its value inside the test")
            return Domain(names.literal(parameter.default, f"{name}_value"))
        names.offer(name)
        domain = self._reader.read(self._strategies[name], name, apart=True)
        names.offer("")
        for annotation in domain.inputs.values():
            read_type(annotation)
        if domain.cases and math.prod(len(cases) for _, cases in self._splits) * len(domain.cases) <= MAX_CASES:
            self._splits.append((next(iter(domain.inputs)), [{name: value} for value in domain.cases]))
        return domain

    def _may_move(self, expression: ast.expr | str, known: Domain) -> bool:
        """Of the user's syntax: its globals are constants. Of text: it cannot fail, and changes nothing."""
        if isinstance(expression, ast.expr):
            try:
                self._names.check_constants(expression, self._definition)
            except Refusal:
                return False
            return True
        found = lowered(predicate_of(self._names, expression, known.inputs), known.inputs, as_test=False)
        return bool(found and found[1].total and not found[1].mutates and not any(found[0].problems.values()))

    def _modelled(self, domain: Domain) -> Domain:
        """A condition that has no model is left out, so the theorem covers more."""
        kept, left = [], []
        for each in domain.conditions:
            found = lowered(predicate_of(self._names, each, domain.inputs), domain.inputs, as_test=True)
            if found and not any(found[0].problems.values()):
                kept.append(each)
            else:
                left.append(Unstated(each, written(parsed(each))))
        return replace(domain, conditions=tuple(kept), unstated=(*domain.unstated, *left))

    def _by_case(self, splits: Sequence[Split], chosen: Mapping[str, str], body: list[ast.stmt]) -> list[ast.stmt]:
        """The body once for each case, where each has its own types, and a constant is known for one."""
        place = self._definition.node
        if splits:
            (selector, cases), *rest = splits
            *first, found = (self._by_case(rest, {**chosen, **case}, body) for case in cases)
            for at, lines in reversed(list(enumerate(first))):
                found = [ast.copy_location(ast.If(placed(parsed(f"{selector} == {at}"), place), lines, found), place)]
            return found
        values = {name: value for name, value in {**self._values, **chosen}.items() if value != name}
        rebound = bound_by(body)
        fixed = {name: value for name, value in values.items() if name not in rebound and self._is_constant(value)}
        start = "\n".join(f"{name} = {value}" for name, value in values.items() if name not in fixed)
        return [*statements(start, place), *(replaced(line, fixed) for line in body)]

    def _is_constant(self, text: str) -> bool:
        plain = (ast.Constant, ast.Name, ast.Attribute, ast.Tuple, ast.UnaryOp, ast.USub, ast.Load)
        return not self._names.variables_in(text) and all(isinstance(node, plain) for node in ast.walk(parsed(text)))

    def _no_bools(self, function: Any, inputs: Mapping[str, Any]) -> Iterator[str]:
        """No strategy for integers draws a bool. That is said only if the code could tell."""
        names, found = self._names, lowered(function, inputs, as_test=False)
        nodes = ir.walk(*found[0].functions.values()) if found else ()
        if any(isinstance(node, ir.Prim) and node.op is ops.IS_BOOL for node in nodes):
            for name, kind in inputs.items():
                if kind in (int, int | None):
                    yield f"not {names.call(isinstance, name, names.of(bool))}"
                elif typing.get_args(kind) == (int,) and typing.get_origin(kind) is not tuple:
                    item = names.variable("item")
                    yield f"not {names.of(any)}({names.call(isinstance, item, names.of(bool))} for {item} in {name})"

    def _claim(self, body: Sequence[ast.stmt]) -> str:
        """What it asserts, if it does nothing else."""
        tests = [written(line.test) for line in body if isinstance(line, ast.Assert)]
        return joined("and", tests) if tests and len(tests) == len(body) else ""

    def _premises(self, domain: Domain) -> Iterator[str]:
        by_type: dict[str, list[str]] = {}
        for name, annotation in domain.inputs.items():
            by_type.setdefault(str(read_type(annotation)), []).append(f"`{name}`")
        for type_, (*first, last) in by_type.items():
            yield f"{', '.join(first)} and {last} are of type {type_}" if first else f"{last} is of type {type_}"
        yield from (f"`{name}` is `{value}`" for name, value in self._values.items() if value != name)
        yield from self._names.premises

    def _examples(self, domain: Domain) -> Iterator[Case]:
        """One can be used only where the drawn values are the inputs themselves."""
        for example in parameters.examples(self._test):
            if {*example, self._selector} - {""} == set(domain.inputs):
                for at in range(len(self._rows)):
                    yield Case(kwargs={**example, **({self._selector: at} if self._selector else {})})


def _naive(mark: Mark, domain: Domain) -> list[str]:
    """That each `datetime` has no zone. It is said only where the code speaks of zones, and so the model has them."""
    types = [read_type(each) for each in domain.inputs.values()]
    is_zoned = with_zones(mark, types) != types
    return [each.text for each in domain.unstated if is_zoned and each.is_about_zones]


class _Ending(ast.NodeTransformer):
    """A test that returns has passed, and so has one whose input is thrown away."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        if node.value and not is_rejection(node) and ast.unparse(node.value) != "None":
            raise PlacedRefusal(Refusal("a test that returns a value has no reading", "assert it"), node.lineno)
        return statements("return True", node)[0]
