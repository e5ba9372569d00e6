"""The ways in which a test can fail, as plain statements: `pytest.raises`, `pytest.fail` and `unittest`'s methods."""

from __future__ import annotations

import ast
import collections
import inspect
import math
import re
import sys
from collections.abc import Callable
from typing import Any

import pytest

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.definitions import define, owner_of
from pytest_code2lean.source.given.compiling import function_of
from pytest_code2lean.source.given.draws import PlacedRefusal
from pytest_code2lean.source.given.names import MISSING, Names
from pytest_code2lean.source.given.syntax import bound_by, effects_of, free_in, parsed, placed, replaced, statements
from pytest_code2lean.source.lowering.expected_messages import MatchingHandler
from pytest_code2lean.source.subclasses import descendants

_CLAIMS = {
    "assertTrue": "{0}",
    "assertFalse": "not {0}",
    "assertEqual": "{0} == {1}",
    "assertNotEqual": "{0} != {1}",
    "assertLess": "{0} < {1}",
    "assertLessEqual": "{0} <= {1}",
    "assertGreater": "{0} > {1}",
    "assertGreaterEqual": "{0} >= {1}",
    "assertIs": "{0} is {1}",
    "assertIsNot": "{0} is not {1}",
    "assertIsNone": "{0} is None",
    "assertIsNotNone": "{0} is not None",
    "assertIn": "{0} in {1}",
    "assertNotIn": "{0} not in {1}",
    "assertIsInstance": "{isinstance}({0}, {1})",
    "assertNotIsInstance": "not {isinstance}({0}, {1})",
    "assertCountEqual": "{Counter}({list}({0})) == {Counter}({list}({1}))",
    "fail": "False",
}
_OF_A_CLASS = {"assertListEqual": list, "assertTupleEqual": tuple, "assertDictEqual": dict, "assertMultiLineEqual": str}
_OF_ITEMS = ("assertSetEqual", "assertSequenceEqual")
_USED = {"isinstance": isinstance, "Counter": collections.Counter, "list": list}


class Assertions(ast.NodeTransformer):
    def __init__(self, names: Names, cls: type | None, itself: str) -> None:
        """`itself` is what a method of `cls` calls its instance."""
        self._names, self._cls, self._itself = names, cls, itself
        #: What the handlers around the present statement catch.
        self._caught: list[type[BaseException]] = []
        self._methods: list[object] = []

    def rewritten(self, body: list[ast.stmt]) -> list[ast.stmt]:
        self._read = free_in(ast.Module(body, []))
        found: list[ast.stmt] = self.visit(ast.Module(body, [])).body
        for node in (part for line in found for part in ast.walk(line)):
            if isinstance(node, ast.Name) and node.id == self._itself:
                what = f"`{self._itself}` has a reading only in an assertion, a constant or a call of a method"
                raise PlacedRefusal(Refusal(what, "make what the test needs inside it"), node.lineno)
        return found

    def visit(self, node: ast.AST) -> Any:
        try:
            return super().visit(node)
        except PlacedRefusal:
            raise
        except Refusal as refusal:
            raise PlacedRefusal(refusal, getattr(node, "lineno", self._names.test.node.lineno)) from None

    def _own(self, node: ast.expr) -> str:
        """The name, in `self.name`."""
        match node:
            case ast.Attribute(ast.Name(self._itself), name, ast.Load()) if self._cls:
                return name
        return ""

    def _of_unittest(self, node: ast.expr) -> str:
        case = getattr(sys.modules.get("unittest"), "TestCase", None)
        name = self._own(node)
        return name if name and case and hasattr(case, name) and self._member(name) is vars(case).get(name) else ""

    def _member(self, name: str) -> Any:
        """What every instance has under this name."""
        assert self._cls
        found = inspect.getattr_static(self._cls, name, MISSING)
        is_same = all(inspect.getattr_static(each, name, MISSING) is found for each in descendants(self._cls))
        classes = {base for each in (self._cls, *descendants(self._cls)) for base in each.__mro__}
        members = (getattr(each, "__func__", each) for cls in classes for each in vars(cls).values())
        own = (each for each in members if inspect.isfunction(each) and not each.__module__.startswith("unittest"))
        nodes = (node for each in own if not hasattr(each, "hypothesis") for node in ast.walk(define(each).node))
        for node in nodes:
            if isinstance(node, ast.Attribute):
                is_same &= node.attr != "addTypeEqualityFunc" and not (
                    node.attr == name and type(node.ctx) is ast.Store
                )
        if found is MISSING or not is_same:
            what = f"`{self._itself}.{name}` is not the same for every instance of `{self._cls.__name__}`"
            raise Refusal(what, "make what the test needs inside it")
        return found

    def visit_Assert(self, node: ast.Assert) -> Any:
        # The test fails whether or not its message can be made.
        node.msg = node.msg if self._caught else None
        self.generic_visit(node)
        match node.test:
            case ast.Compare(actual, [ast.Eq()], [ast.Call(maker, [expected], keywords)]) | ast.Compare(
                ast.Call(maker, [expected], keywords), [ast.Eq()], [actual]
            ) if self._names.resolved(maker) is pytest.approx:
                pair = [actual, expected] if actual is node.test.left else [expected, actual]
                return self._approximately(pair, expected, keywords, node)
        return node

    def _approximately(
        self, pair: list[ast.expr], expected: ast.expr, keywords: list[ast.keyword], node: ast.stmt
    ) -> list[ast.stmt]:
        """Of two numbers, in the order in which they are evaluated."""
        names, given = self._names, {each.arg: getattr(each.value, "value", None) for each in keywords}
        if not all(key in ("rel", "abs") and type(value) in (int, float) for key, value in given.items()):
            raise Refusal("`approx` has a reading only with literals for `rel` and `abs`", "compare the difference")
        a, b = names.variable("first"), names.variable("second")
        wanted, tolerance = a if expected is pair[0] else b, repr(given.get("abs", 1e-12))
        if "rel" in given or "abs" not in given:
            tolerance = names.call(max, f"{given.get('rel', 1e-6)!r} * {names.call(abs, wanted)}", tolerance)
        is_bool, other = (names.call(isinstance, each, names.of(bool)) for each in (wanted, b if wanted == a else a))
        close = f"not {names.of(math)}.isinf({wanted}) and {names.call(abs, f'{a} - {b}')} <= {tolerance}"
        first, second = map(written, pair)
        claim = f"{other} and {a} == {b} if {is_bool} else {a} == {b} or {close}"
        # For any other value, such as a list, it has no model, and can still be tested.
        is_number = names.call(isinstance, wanted, f"({', '.join(map(names.of, (int, float)))})")
        itself = f"{b if wanted == a else a} == {names.call(pytest.approx, wanted, *map(ast.unparse, keywords))}"
        check = f"if {is_number}: assert {claim}\nelse: assert {itself}"
        return statements(f"{a} = {first}\n{b} = {second}\n{check}", node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if not (name := self._own(node)):
            return self.generic_visit(node)
        found = self._member(name)
        if inspect.isfunction(found) and not self._of_unittest(node):
            found = self._method(found)
        elif hasattr(type(found), "__get__") and not isinstance(found, staticmethod):
            raise Refusal(f"`{written(node)}` has no reading", "write the claim with `assert`")
        return placed(parsed(self._names.literal(getattr(found, "__func__", found), name)), node)

    def _method(self, method: Any) -> Any:
        """A helper of the test's class, as a function that takes no instance."""
        definition = define(method)
        itself, *takes = inspect.signature(method, follow_wrapped=False).parameters.values()
        if method in self._methods or any(each.kind is not each.POSITIONAL_OR_KEYWORD for each in takes):
            raise Refusal(f"the method `{method.__name__}` has no reading", "make it a function")
        inner = Assertions(names := Names(definition), self._cls, itself.name)
        inner._methods, inner._caught = [*self._methods, method], self._caught
        assert isinstance(definition.node.body, list)
        try:
            body = inner.rewritten([replaced(line, {}) for line in definition.node.body])
        except Refusal as refusal:
            raise Refusal(f"in `{method.__name__}`, {refusal.what}", refusal.advice) from None
        function = function_of(names, method.__name__, dict.fromkeys(each.name for each in takes), body, definition)
        function.__defaults__ = method.__defaults__
        return function

    def visit_Expr(self, node: ast.Expr) -> Any:
        if not isinstance(call := node.value, ast.Call):
            return self.generic_visit(node)
        function, name = self._names.resolved(call.func), self._of_unittest(call.func)
        if (function is pytest.raises or name == "assertRaises") and call.args[1:]:
            before: list[ast.stmt] = []
            match callee := call.args[1]:
                case ast.Attribute(owner, method) if not self._own(callee):
                    callee = ast.Attribute(self._evaluated(owner, before), method)
                case _:
                    callee = self._evaluated(callee, before)
            args = [self._evaluated(each, before) for each in call.args[2:]]
            keywords = [ast.keyword(each.arg, self._evaluated(each.value, before)) for each in call.keywords]
            inner = statements(written(ast.Call(callee, args, keywords)), node)
            first = self._block([placed(each, node) for each in before])
            return [*first, self._raising(call.args[0], inner, node, [], is_pytest=not name)]
        if function is pytest.fail:
            self._check_uncaught("pytest.fail", AssertionError)
            return statements("assert False", node)
        hypothesis = sys.modules["hypothesis"]
        if function is hypothesis.assume or function is hypothesis.reject:
            self._check_uncaught("assume", hypothesis.errors.UnsatisfiedAssumption)
        return self._claim(name, call, node) if name else self.generic_visit(node)

    def _evaluated(self, value: ast.expr, before: list[ast.stmt]) -> ast.expr:
        """What stands for an argument of `raises`. An exception from making it is not the one that is expected."""
        match value:
            case _ if self._own(value) or self._names.resolved(value) is not MISSING:
                return value
            case ast.Name() | ast.Constant() | ast.Lambda():
                return value
            case ast.Starred(items):
                return ast.Starred(self._evaluated(ast.List([ast.Starred(items)]), before))
        name = self._names.variable("argument")
        before += ast.parse(f"{name} = {written(value)}").body
        return parsed(name)

    def _check_uncaught(self, name: str, error: type[BaseException]) -> None:
        if issubclass(error, tuple(self._caught)):
            raise Refusal(f"`{name}` has no reading where every exception is caught", "catch a narrower class")

    def _claim(self, name: str, call: ast.Call, node: ast.stmt) -> list[ast.stmt]:
        names, method = self._names, getattr(self._cls, name)
        is_close = name in ("assertAlmostEqual", "assertNotAlmostEqual")
        is_plain = all(each.arg for each in call.keywords) and not any(isinstance(a, ast.Starred) for a in call.args)
        if not (is_plain and (name in _CLAIMS or name in _OF_A_CLASS or name in _OF_ITEMS or is_close)):
            raise Refusal(f"`{written(call.func)}` has no reading here", "write the claim with `assert`")
        if self._member("failureException") is not AssertionError:
            raise Refusal("a `failureException` has no reading", "write the claim with `assert`")
        try:
            given = inspect.signature(method).bind(None, *call.args, **{str(k.arg): k.value for k in call.keywords})
        except TypeError as error:
            raise Refusal(f"`{written(call.func)}` is called wrongly: {error}") from None
        values = {key: self.visit(value) for key, value in list(given.arguments.items())[1:]}
        after = effects_of([values.pop("msg")] if "msg" in values else [])
        if "seq_type" in values:
            raise Refusal("`seq_type` has no reading", "write the claim with `assert`")
        if name in _CLAIMS:
            used = {word: names.of(each) for word, each in _USED.items() if f"{{{word}}}" in _CLAIMS[name]}
            claim = _CLAIMS[name].format(*(f"({written(each)})" for each in values.values()), **used)
            return [*statements(f"assert {claim}", node), *after]
        a, b = names.variable("first"), names.variable("second")
        first, second, *_ = map(written, values.values())
        if is_close:
            claim = self._closeness(a, b, values, is_negated=name == "assertNotAlmostEqual")
        elif name == "assertSequenceEqual":
            unindexed = ", ".join(map(names.of, (dict, set, frozenset)))
            either = " or ".join(names.call(isinstance, x, f"({unindexed})") for x in (a, b))
            items = f"{a} == {b} if {either} else {names.call(list, a)} == {names.call(list, b)}"
            claim = f"{names.call(len, a)} == {names.call(len, b)} and ({items})"
        elif name == "assertSetEqual":
            claim = f"not {a}.difference({b}) and not {b}.difference({a})"
        else:
            claim = " and ".join(
                [*(names.call(isinstance, x, names.of(_OF_A_CLASS[name])) for x in (a, b)), f"{a} == {b}"]
            )
        return [*statements(f"{a} = {first}\n{b} = {second}\nassert {claim}", node), *after]

    def _closeness(self, a: str, b: str, values: dict[str, ast.expr], *, is_negated: bool) -> str:
        """A gap that is NaN is neither within a `delta` nor beyond it."""
        names = self._names
        gap, start = names.call(abs, f"{a} - {b}"), f"not {a} == {b} and" if is_negated else f"{a} == {b} or"
        given = {key: text for key in ("delta", "places") if key in values and (text := written(values[key])) != "None"}
        if len(given) > 1:
            raise Refusal("`places` and `delta` cannot both be given")
        if "delta" in given:
            return f"{start} {gap} {'>' if is_negated else '<='} ({given['delta']})"
        return f"{start} {names.call(round, gap, given.get('places', '7'))} {'!=' if is_negated else '=='} 0"

    def visit_With(self, node: ast.With) -> Any:
        match node.items:
            case [ast.withitem(ast.Call(function, args, keywords), target)]:
                name, is_pytest = self._of_unittest(function), self._names.resolved(function) is pytest.raises
                patterns = [each.value for each in keywords if is_pytest and each.arg == "match"]
                if name == "assertRaisesRegex":
                    name, args, patterns = "assertRaises", args[:1], args[1:]
                if name == "subTest" and not target:
                    return [*effects_of([*args, *(each.value for each in keywords)]), *self._block(node.body)]
                is_known = len(args) == 1 and all(each.arg == ("match" if is_pytest else "msg") for each in keywords)
                if (is_pytest or name == "assertRaises") and is_known:
                    if target and (not isinstance(target, ast.Name) or target.id in self._read):
                        raise Refusal("what an exception carries has no model", "test it apart, or with `match=`")
                    return self._raising(args[0], node.body, node, patterns, is_pytest=is_pytest)
        return self._catching([Exception], lambda: self.generic_visit(node))

    def _block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        found: list[ast.stmt] = self.generic_visit(ast.Module(body, [])).body  # type: ignore[attr-defined]
        return found

    def _raising(
        self, classes: ast.expr, body: list[ast.stmt], node: ast.stmt, patterns: list[ast.expr], *, is_pytest: bool
    ) -> ast.stmt:
        if is_pytest:
            self._check_uncaught("pytest.raises", AssertionError)
        if any(isinstance(part, ast.Return | ast.Break | ast.Continue) for line in body for part in ast.walk(line)):
            raise Refusal("leaving a block that has to raise has no reading", "move this out of the block")
        handler = ast.copy_location(ast.ExceptHandler(self.visit(classes), None, statements("pass", node)), node)
        for pattern in patterns:
            handler = self._matching(handler, pattern)
        block = self._catching(self._classes(handler), lambda: self._block(body))
        return ast.copy_location(ast.Try(block, [handler], statements("assert False", node), []), node)

    def _matching(self, plain: ast.ExceptHandler, pattern: ast.expr) -> ast.ExceptHandler:
        names = self._names
        if isinstance(pattern, ast.Call) and names.resolved(pattern.func) is re.escape and len(pattern.args) == 1:
            text = re.escape(self._text(pattern.args[0]))
        else:
            text = self._text(pattern)
        error, compiled = names.variable("error"), re.compile(text)
        found, message = f"{names.of(compiled, 'pattern')}.search({names.call(str, error)})", f"no match for {text!r}"
        check = statements(f"assert {found}, {message!r}", plain)
        handler = ast.copy_location(MatchingHandler(plain.type, error, check), plain)
        handler.pattern = compiled
        return handler

    def _text(self, node: ast.expr) -> str:
        self._names.check_constants(node, self._names.test)
        text = node.value if isinstance(node, ast.Constant) else self._names.resolved(node)
        if type(text) is not str or not text:
            raise Refusal("a pattern for a message has a reading only as constant text", "write it out")
        return text

    def visit_Try(self, node: ast.Try) -> ast.AST:
        node.body = self._catching(
            [c for each in node.handlers for c in self._classes(each)], lambda: self._block(node.body)
        )
        node.handlers = [self.visit(each) for each in node.handlers]
        node.orelse, node.finalbody = self._block(node.orelse), self._block(node.finalbody)
        return node

    def _classes(self, handler: ast.ExceptHandler) -> list[type[BaseException]]:
        """One that is not known yet may be any."""
        named = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
        found = (each and self._names.resolved(each) for each in named)
        return [each if isinstance(each, type) else BaseException for each in found]

    def _catching(self, classes: list[type[BaseException]], visit: Callable[[], Any]) -> Any:
        outer, self._caught = self._caught, [*self._caught, *classes]
        try:
            return visit()
        finally:
            self._caught = outer

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        """It may be called under any handler."""
        if self._itself in bound_by([node]):
            raise Refusal(f"`{self._itself}` is bound again", "give it another name")
        return self._catching([BaseException], lambda: self.generic_visit(node))


def class_of(test: Any) -> type | None:
    """That of which the test is a method that takes an instance."""
    cls = owner_of(test)
    if cls and hasattr(cls, "execute_example"):
        raise Refusal(f"`{cls.__name__}.execute_example` decides what the test does, and has no reading")
    return None if cls is None or isinstance(vars(cls).get(test.__name__), staticmethod) else cls
