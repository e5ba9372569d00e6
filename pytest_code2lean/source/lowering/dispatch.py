"""Where an instance of a subclass, or of a Protocol's or abstract class's implementation, would behave differently.

The model takes each value to be of its very class. That is so of one that the function makes, and need not be so of one
that a caller passes in. This follows the second kind through the functions, and looks at what is done with it.
"""

from __future__ import annotations

import ast
import collections
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Problem, Refusal
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import ItselfType, OptionalType, RecordType, Type, UnboundType
from pytest_code2lean.library.comparing import compared_by
from pytest_code2lean.source import overriding
from pytest_code2lean.source.definitions import receiver_of, unwrap
from pytest_code2lean.source.lineages import heirs_of
from pytest_code2lean.source.lowering.context import COMPARED, COPY, SAME_CLASS, SHOWN, TRUTH, Use
from pytest_code2lean.source.lowering.frame import Frame
from pytest_code2lean.source.mentions import Mentions
from pytest_code2lean.source.records import COMPARING
from pytest_code2lean.source.signature import RECEIVER


@dataclass(frozen=True)
class _Passed:
    """Instances of a class that come in through one parameter."""

    cls: type
    parameter: str
    #: `types` says that they are of that very class.
    exact: bool
    #: They are a part of the argument, and not all of it.
    inside: bool = False

    def found(self, file: str, line: int, difference: Refusal) -> Finding:
        name = self.cls.__name__
        advice = f'to prove it of `{name}` alone, add `types={{"{self.parameter}": {"…" if self.inside else name}}}`'
        advice += " with the parameter's type" if self.inside else ""
        which = f"each `{name}` in `{self.parameter}`" if self.inside else f"`{self.parameter}`"
        premise = f"{which} is of the very class `{name}`, and of no subclass" if self.exact else ""
        return Problem(file, line, difference.what, difference.advice or advice), premise


#: A problem, and the premise that stands in its place if `types` rules it out.
Finding = tuple[Problem, str]
_Origins = frozenset[_Passed]


class Dispatch:
    def __init__(self, functions: Mapping[str, ir.Function]) -> None:
        self.functions = functions
        self.frames: dict[str, Frame] = {}
        self._arguments: dict[str, _Origins] = {}
        self._result = _Origins()

    def _pass_in(self, stated: Mapping[str, Type]) -> _Origins:
        self._arguments = {
            var.name: frozenset(
                _Passed(part.cls, var.name, var.name in stated, part != var.type)
                for part in var.type.parts
                if isinstance(part, RecordType) and part.cls
            )
            for var in self.functions[MODEL].parameters
        }
        return _Origins().union(*self._arguments.values())

    def of_unread(self, function: Any, stated: Mapping[str, Type]) -> list[Finding]:
        """For a function whose model a proposer wrote. Any instance may be the one that its words are about."""
        model, passed = self.functions[MODEL], self._pass_in(stated)
        self._result = _of(model.returns, passed)
        mentions, code = Mentions([function], (var.type for var in model.parameters)), unwrap(function).__code__
        differences = [(each, found) for each in passed for found in overriding.in_words(each.cls, mentions.words)]
        if cls := receiver_of(function):
            receiver = _Passed(cls, code.co_varnames[0], RECEIVER in stated)
            members = overriding.through_class(cls, function)
            differences += [(receiver, overriding.in_class_member(cls, member)) for member in members]
        lacking = [
            Problem(code.co_filename, code.co_firstlineno, f"`{name}` is no field", "annotate it in the class")
            for name in mentions.unmodelled_attributes
        ]
        return [(problem, "") for problem in lacking] + [
            each.found(code.co_filename, code.co_firstlineno, found) for each, found in differences if found
        ]

    def of_model(self, stated: Mapping[str, Type]) -> list[Finding]:
        model, body, passed = self.functions[MODEL], self.frames[MODEL].body, self._pass_in(stated)
        found = [each.found(model.file, model.line, d) for each in passed if (d := overriding.in_any_use(each.cls))]
        made = set()
        if body.receiver:
            receiver = _Passed(body.receiver, body.receiver_name or "", RECEIVER in stated)
            members = overriding.through_class(body.receiver, body.definition.function)
            for member, line in members.items():
                if difference := overriding.in_class_member(body.receiver, member):
                    found.append(receiver.found(model.file, line, difference))
            made = {receiver} if overriding.CALL in members else set()
        if passed or made:
            flow = _Flow(self, MODEL, self._arguments, made)
            self._result = flow.results[MODEL]
            found += flow.findings()
        return found

    def of_predicate(self, name: str, *, is_compared: bool) -> list[Finding]:
        """If `is_compared`, its value is compared with the result."""
        every = self._result.union(*self._arguments.values())
        if not every:
            return []
        given = {
            var.name: self._arguments.get(var.name, self._result if var.name.rstrip("_") == "result" else every)
            for var in self.functions[name].parameters
        }
        flow, model = _Flow(self, name, given, set()), self.functions[MODEL]
        compared = _of(self.functions[name].returns, flow.results[name] | self._result) if is_compared else ()
        found = [each.found(model.file, model.line, d) for each in compared if (d := overriding.in_equality(each.cls))]
        # Text made from the contract has no file of the user's.
        return found + [
            (Problem(model.file, model.line, p.what, p.advice) if p.file.startswith("<") else p, premise)
            for p, premise in flow.findings()
        ]


def _of(type_: Type, origins: _Origins) -> _Origins:
    classes = {
        inner.cls for part in type_.parts for inner in (part.whole().parts if isinstance(part, ItselfType) else [part])
    }
    return frozenset(each for each in origins if each.cls in classes)


class _Flow:
    """Which passed instances each variable may hold, at any point of its function."""

    def __init__(self, known: Dispatch, entry: str, given: Mapping[str, _Origins], made: set[_Passed]) -> None:
        self._known = known
        spec = FunctionSpec(tuple(known.functions.values()))
        self._names = sorted({entry, *spec.reached(known.functions[entry])})
        self._held: dict[str, dict[str, _Origins]] = {name: {} for name in self._names}
        self._held[entry] = dict(given)
        self.results = collections.defaultdict[str, _Origins](frozenset)
        #: A copy, or what a class method makes, is of the class of the value that it came from.
        self._made = frozenset(made)
        before: object = None
        while before != (before := (self._made, dict(self.results), [dict(held) for held in self._held.values()])):
            for name in self._names:
                self._step(name)

    def _uses(self, name: str) -> list[Use]:
        return self._known.frames[name].uses

    def _step(self, name: str) -> None:
        def hold(function: str, var: ir.Var, value: ir.Expr) -> None:
            held = self._held[function]
            held[var.name] = held.get(var.name, frozenset()) | self._origins(name, value)

        for node in ir.walk(self._known.functions[name]):
            if isinstance(node, ir.Assign):
                hold(name, node.var, node.value)
            elif isinstance(node, ir.Return):
                self.results[name] |= self._origins(name, node.value)
            elif isinstance(node, ir.Call):
                for var, arg in zip(self._known.functions[node.callee].parameters, node.args, strict=True):
                    hold(node.callee, var, arg)
            elif isinstance(node, ir.Binder):
                for value in (node.source, *([node.initial, node.step] if isinstance(node, ir.Fold) else [])):
                    hold(name, node.var, value)
        for use in self._uses(name):
            for each in self._receivers(name, use):
                if use.member == COPY or overriding.CALL in overriding.reached(each.cls, use.member):
                    self._made |= {each}

    def _origins(self, name: str, value: ir.Expr) -> _Origins:
        if not value.type.contains(RecordType, ItselfType):
            return frozenset()
        match value:
            case ir.Var(variable):
                found = self._held[name].get(variable, frozenset())
            case ir.Call(callee):
                found = self.results[callee]
            case ir.Field(ir.Display(items), index):
                found = self._origins(name, items[index])
            case ir.Map(element=element):
                found = self._origins(name, element)
            case _:
                parts = (self._origins(name, part) for part in ir.children(value) if isinstance(part, ir.Expr))
                made = (each for each in self._made if isinstance(value, ir.Display) and each.cls is value.type.cls)
                found = frozenset(made).union(*parts)
        return _of(value.type, found)

    def _receivers(self, name: str, use: Use) -> list[_Passed]:
        return [each for each in self._origins(name, use.value) if each.cls is types.without_none(use.value.type).cls]

    def findings(self) -> Iterator[Finding]:
        for name in self._names:
            function = self._known.functions[name]
            differences = [*self._in_members(name), *self._in_comparisons(name), *self._in_tests(name)]
            yield from (each.found(function.file, line, found) for each, line, found in differences if found)

    def _in_members(self, name: str) -> Iterator[tuple[_Passed, int, Refusal | None]]:
        for use in self._uses(name):
            if use.member == SHOWN:
                yield from ((each, use.line, _in_text(each.cls)) for each in self._origins(name, use.value))
                continue
            for each in self._receivers(name, use):
                if use.member == COPY:
                    yield each, use.line, overriding.in_construction(each.cls, copying=True)
                elif use.member == COMPARED:
                    yield from ((each, use.line, overriding.in_member(each.cls, method)) for method in COMPARING)
                elif use.member == TRUTH:
                    yield each, use.line, overriding.in_truth(each.cls)
                elif use.member == SAME_CLASS:
                    yield each, use.line, overriding.in_very_class(each.cls)
                else:
                    yield each, use.line, overriding.in_member(each.cls, use.member)
                    for member in overriding.reached(each.cls, use.member):
                        yield each, use.line, overriding.in_class_member(each.cls, member)

    def _in_comparisons(self, name: str) -> Iterator[tuple[_Passed, int, Refusal | None]]:
        pending: list[tuple[ir.Node, int]] = [(self._known.functions[name], 0)]
        while pending:
            node, line = pending.pop()
            line = getattr(node, "line", 0) or line
            pending += [(child, line) for child in ir.children(node)]
            for _, arg, type_ in compared_by(node) if isinstance(node, ir.Prim) else ():
                for each in _of(type_, self._origins(name, arg)):
                    yield each, line, overriding.in_equality(each.cls)

    def _in_tests(self, name: str) -> Iterator[tuple[_Passed, int, Refusal | None]]:
        """Types settle a record's class, so these tests are to be found in the source alone."""
        frame, held = self._known.frames[name], self._held[name]
        every = _Origins().union(*held.values(), *self.results.values())
        variables = [*self._known.functions[name].parameters]
        variables += [node.var for node in ir.walk(self._known.functions[name]) if isinstance(node, ir.Assign)]
        fields = [
            pair
            for var in variables
            for p in var.type.parts
            if isinstance(p, RecordType)
            for pair in zip(p.fields, p.args, strict=True)
        ]

        containers = [
            part for var in variables for part in var.type.parts if not isinstance(part, OptionalType | UnboundType)
        ]
        items = {
            part.cls
            for whole in containers
            if not isinstance(whole, RecordType)
            for arg in whole.args
            for part in arg.parts
        }
        returned = {each.cls for origins in self.results.values() for each in origins}

        def may_be(node: ast.expr) -> list[_Passed]:
            match node:
                case ast.NamedExpr(_, value):
                    return may_be(value)
                case ast.Call(ast.Name("min" | "max" | "next")):
                    return list(every)
                case ast.Name() | ast.Attribute() | ast.Subscript() | ast.Call():
                    options = [var.type for var in variables if var.name.partition("'")[0] == getattr(node, "id", 0)]
                    options += [type_ for field, type_ in fields if field == getattr(node, "attr", None)]
                    classes = {types.without_none(types.when_bound(each)).cls for each in options}
                    return [each for each in every if each.cls in (classes or items | returned)]
            return []

        for line in frame.body.statements:
            for node in ast.walk(line):
                for tested in _class_tests(node):
                    yield from ((each, tested.lineno, _in_class_test(each.cls)) for each in may_be(tested))


def _in_text(cls: type) -> Refusal | None:
    """A subclass's own way to show itself may raise, or change something. The one that `dataclass` writes does not."""
    names = ("__str__", "__repr__", "__format__")
    written = (name for name in names if any(heir.defines(name) for heir in heirs_of(cls)))
    return next(filter(None, (overriding.in_member(cls, name) for name in written)), None)


def _in_class_test(cls: type) -> Refusal | None:
    """`instances.is_instance` goes by the subclasses that are loaded."""
    for heir in heirs_of(cls):
        if not heir.is_loaded and any(place.node.bases[1:] for place in heir.added):
            what = f"the subclass `{heir.name}` of `{cls.__name__}` has other bases too, and is not imported"
            return Refusal(what)
    return overriding.in_class_test(cls)


def _class_tests(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Name("isinstance"), [value, _]):
            return [value]
        case ast.Match(subject, cases):
            patterns = (part for case in cases for part in ast.walk(case.pattern))
            if any(isinstance(part, ast.MatchClass | ast.MatchSequence | ast.MatchMapping) for part in patterns):
                return [part for part in ast.walk(subject) if isinstance(part, ast.Name | ast.Attribute)]
    return []
