"""Statements that draw and assume. Each draw becomes inputs, and the conditions move to the start where they can.

A condition may move if it is about the new inputs alone, or if nothing but other draws and assumptions comes before it.
Any other stays, as `if not condition: return REJECTED`.
"""

from __future__ import annotations

import ast
import sys
import typing
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from pytest_code2lean.ir.printing import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.given.compiling import leaves_no_trace
from pytest_code2lean.source.given.containers import for_each
from pytest_code2lean.source.given.domains import Domain, together
from pytest_code2lean.source.given.expressions import Evaluator
from pytest_code2lean.source.given.names import Names
from pytest_code2lean.source.given.syntax import (
    Comprehension,
    bound_by,
    effects_of,
    free_in,
    is_remark,
    parsed,
    placed,
    statements,
    substituted,
)
from pytest_code2lean.source.records import UNIONS

#: What a function returns where Hypothesis would throw the example away.
REJECTED = "..."
_VALID_DRAWS = "Hypothesis accepts the arguments of each draw: no range is empty, and there is something to sample from"
_SIMPLE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Return, ast.Assert)


class Reads(Protocol):
    names: Names

    def read(self, strategy: Any, hint: str, *, apart: bool = False) -> Domain: ...


class PlacedRefusal(Refusal):
    def __init__(self, refusal: Refusal, line: int) -> None:
        super().__init__(refusal.what, refusal.advice)
        self.line = line


def is_rejection(node: ast.AST) -> bool:
    return isinstance(node, ast.Return) and isinstance(node.value, ast.Constant) and node.value.value is ...


class Draws:
    def __init__(
        self, reader: Reads, drawing: Sequence[str], may_move: Callable[[ast.expr | str, Domain], bool] | None = None
    ) -> None:
        """`drawing` has the expressions whose calls draw.

        In a test an exception is a failure, so `may_move` has to say that an expression over the inputs raises none.
        """
        self._reader, self._names, self._drawing, self._may_move = reader, reader.names, drawing, may_move
        self._evaluator = Evaluator(reader.names, self._keep, self._is_present)
        #: All that has been drawn, with the conditions that moved.
        self.domain = Domain("")
        #: While only draws and assumptions have run: each variable, in terms of the inputs.
        self._values: dict[str, str] | None = {}
        self._own, self._seen, self._once = set[str](), set[str](), set[str]()
        self._out: list[ast.stmt] = []
        self._is_certain = True

    def given(self, name: str, domain: Domain) -> None:
        """A parameter of the test."""
        assert self._values is not None
        self.domain, self._values[name] = together("", [self.domain, domain]), domain.value
        self._own.add(name)
        self._seen.add(name)

    def run(self, body: Sequence[ast.stmt]) -> list[ast.stmt]:
        self._own |= bound_by(body)
        stores = [n.id for line in body for n in ast.walk(line) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        self._once = {name for name in stores if stores.count(name) == 1} - self._seen
        found = self._block(body, is_top=True)
        for node in (part for line in found for part in ast.walk(line)):
            if isinstance(node, ast.Name) and node.id in (each.partition(".")[0] for each in self._drawing):
                what = "a draw has a reading only in a plain statement, outside loops, `try` and other functions"
                raise PlacedRefusal(Refusal(what, "draw a list before the loop"), node.lineno)
            if isinstance(node, ast.Call) and self._control(node) in ("assume", "reject"):
                what = "`assume` has a reading only as a statement of the test or the strategy itself"
                raise PlacedRefusal(Refusal(what, "move it there"), node.lineno)
        return found

    def _block(self, body: Sequence[ast.stmt], *, is_top: bool = False, may_draw: bool = True) -> list[ast.stmt]:
        outer, self._out = self._out, []
        for line in body:
            mentioned = {node.id for node in ast.walk(line) if isinstance(node, ast.Name)}
            try:
                self._statement(line, is_top, may_draw)
            except PlacedRefusal:
                raise
            except Refusal as refusal:
                raise PlacedRefusal(refusal, line.lineno) from None
            self._seen |= mentioned
            self._is_certain &= not any(isinstance(node, ast.Return) for node in ast.walk(line))
        found, self._out = self._out, outer
        return found

    def _statement(self, line: ast.stmt, is_top: bool, may_draw: bool) -> None:
        match line:
            case _ if is_remark(line):
                return
            case ast.Expr(ast.Call(_, args, keywords) as call) if self._control(call) in ("note", "event", "target"):
                for each in effects_of([*args, *(keyword.value for keyword in keywords)]):
                    self._statement(each, is_top, may_draw)
            case ast.Expr(ast.Call(_, [], []) as call) if self._control(call) == "reject":
                self._emit(*statements(f"return {REJECTED}", line))
            case ast.Expr(ast.Call(_, [condition], []) as call) if self._control(call) == "assume":
                self._assume(self._drawn(condition, is_top) if may_draw else condition, line)
            case ast.AnnAssign(ast.Name() as target, _, ast.Call() as value) if self._is_draw(value):
                self._statement(ast.copy_location(ast.Assign([target], value), line), is_top, may_draw)
            case ast.Assign(_, ast.IfExp() as choice) | ast.Return(ast.IfExp() as choice) if self._draws(choice):
                yes, no = (type(line)(**{**vars(line), "value": arm}) for arm in (choice.body, choice.orelse))
                self._statement(ast.copy_location(ast.If(choice.test, [yes], [no]), line), is_top, may_draw)
            case ast.Assign([ast.Name(name)], value) if is_top and name in self._once and self._names_strategy(value):
                self._names.objects[name] = self._evaluator.value(value)
                self._names.variables.discard(name)
            case ast.Assign([target], value) if may_draw:
                is_new = is_top and isinstance(target, ast.Name) and target.id not in {*self._seen, *free_in(value)}
                hint = target.id if isinstance(target, ast.Name) else "drawn"
                self._assign(target, self._drawn(value, is_top, hint, is_new=is_new), line)
            case _ if isinstance(line, _SIMPLE):
                for field in ("value", "test"):
                    if may_draw and not isinstance(line, ast.AugAssign) and getattr(line, field, None):
                        setattr(line, field, self._drawn(getattr(line, field), is_top))
                self._emit(line)
            case ast.If(test, yes, no) if (is_true := self._settled(test)) is not None:
                self._out += self._block(yes if is_true else no, is_top=is_top, may_draw=may_draw)
            case _:
                self._compound(line, is_top, may_draw)

    def _settled(self, test: ast.expr) -> bool | None:
        """The outcome of `size is None`, where a strategy was given `size` or left it to its default."""
        match test:
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]) if not self._may_move:
                if isinstance(known := parsed(self._at_start(written(left)) or "unknown"), ast.Constant):
                    return (known.value is None) == isinstance(op, ast.Is)
        return None

    def _compound(self, line: ast.stmt, is_top: bool, may_draw: bool) -> None:
        if isinstance(line, ast.If) and may_draw:
            line.test = self._drawn(line.test, is_top)
        self._values = None
        if not isinstance(line, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            for owner in (line, *getattr(line, "handlers", ()), *getattr(line, "cases", ())):
                for field in ("body", "orelse", "finalbody"):
                    if block := getattr(owner, field, None):
                        found = self._block(block, may_draw=may_draw and isinstance(line, ast.If))
                        setattr(owner, field, found or statements("pass", line))
        self._emit(line)

    def _names_strategy(self, value: ast.expr) -> bool:
        is_closed = not free_in(value) & self._names.variables and self._evaluator.is_strategy(value)
        return is_closed and (not self._may_move or self._may_move(value, self.domain))

    def _control(self, call: ast.Call) -> str:
        """The name of the function of Hypothesis that it calls."""
        found, hypothesis = self._names.resolved(call.func), sys.modules["hypothesis"]
        controls = ("assume", "reject", "note", "event", "target")
        return next((name for name in controls if found is getattr(hypothesis, name)), "")

    def _emit(self, *lines: ast.stmt) -> None:
        self._out += lines
        self._values = None

    def _keep(self, value: ast.expr) -> str:
        name = self._names.variable("argument")
        self._own.add(name)
        self._emit(*statements(f"{name} = {written(value)}", value))
        return name

    def _is_present(self, name: str) -> bool:
        """Whether a variable is known not to be None."""
        value = parsed((self._values or {}).get(name, name))
        if not isinstance(value, ast.Name):
            return isinstance(value, ast.BinOp)
        kind = self.domain.inputs.get(value.id) if name in self._once or self._values is not None else None
        return kind is not None and typing.get_origin(kind) not in UNIONS

    def _at_start(self, text: str, source: ast.expr | None = None, more: Domain | None = None) -> str | None:
        """The expression in terms of the inputs, if it would give the same before all that has run."""
        values = self._values
        if values is None or (free_in(parsed(text)) & self._own) - set(values) - set(more.inputs if more else ()):
            return None
        moved, known = substituted(text, values), together("", [self.domain, more or Domain("")])
        if moved is None or not leaves_no_trace(self._names, text, values, known.inputs):
            return None
        if not self._may_move:
            return moved
        return moved if (source is None or self._may_move(source, known)) and self._may_move(moved, known) else None

    def _assume(self, condition: ast.expr, line: ast.stmt) -> None:
        if (self._may_move or self._names.is_inert(condition)) and (
            moved := self._at_start(written(condition), condition)
        ):
            self.domain = self.domain.where(moved)
        else:
            self._reject_unless(written(condition), line)

    def _reject_unless(self, condition: str, line: ast.AST) -> None:
        rejection = f"return {REJECTED}"
        self._emit(*statements(rejection if condition == "False" else f"if not ({condition}): {rejection}", line))

    def _assign(self, target: ast.expr, value: ast.expr, line: ast.stmt) -> None:
        if isinstance(target, ast.Name) and isinstance(value, ast.Name) and target.id == value.id:
            return
        self._out.append(ast.copy_location(ast.Assign([target], value), line))
        pairs = [(target, value)]
        if isinstance(target, ast.Tuple) and self._has_length(value, len(target.elts)):
            items = value.elts if isinstance(value, ast.Tuple) else None
            pairs = [
                (each, items[at] if items else parsed(f"{written(value)}[{at}]")) for at, each in enumerate(target.elts)
            ]
        is_plain = all(isinstance(name, ast.Name) and self._names.is_inert(each) for name, each in pairs)
        moved = {ast.unparse(name): self._at_start(written(each), each) for name, each in pairs} if is_plain else {}
        if self._values is not None and moved and all(moved.values()):
            self._values |= {name: str(text) for name, text in moved.items()}
        else:
            self._values = None

    def _has_length(self, value: ast.expr, count: int) -> bool:
        if isinstance(value, ast.Tuple):
            return len(value.elts) == count and not any(isinstance(each, ast.Starred) for each in value.elts)
        kind = self.domain.inputs.get((self._values or {}).get(getattr(value, "id", ""), ""))
        return typing.get_origin(kind) is tuple and len(typing.get_args(kind)) == count

    def _is_draw(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and ast.unparse(node.func) in self._drawing

    def _draws(self, node: ast.AST) -> bool:
        return any(map(self._is_draw, ast.walk(node)))

    def _drawn(self, whole: ast.expr, is_top: bool, name: str = "drawn", *, is_new: bool = False) -> ast.expr:
        """With a variable for each draw that is sure to be made. With `is_new`, the whole may take that very name."""
        #: Whether the statement has by now run something that a later draw's strategy could depend on.
        has_run = False

        def visit(node: Any, hint: str) -> Any:
            nonlocal has_run
            loop, call = self._repeated(node) or (None, node)
            if self._is_draw(call):
                strategy = call.args[0] if call.args else next(k.value for k in call.keywords if k.arg == "strategy")
                own = name if is_new and node is whole else ""
                strategy = visit(strategy, "drawn") if self._draws(strategy) else strategy
                return placed(parsed(self._draw(strategy, loop, own, hint, is_top, has_run, node)), node)
            for field, at, child, label in _sure_parts(node):
                found = visit(child, label or hint)
                if at is None:
                    setattr(node, field, found)
                else:
                    getattr(node, field)[at] = found
            if isinstance(node, ast.Call | ast.NamedExpr | ast.BoolOp | ast.IfExp | Comprehension):
                has_run |= not (self._evaluator.is_strategy(node) or self._names.is_inert(node))
            return node

        found: ast.expr = visit(whole, name) if self._draws(whole) else whole
        return found

    def _repeated(self, node: ast.AST) -> tuple[ast.comprehension, ast.Call] | None:
        """`[draw(s) for x in xs]` is one draw of a list, if making `s` changes nothing."""
        match node:
            case ast.ListComp(ast.Call(_, [item], []) as call, [loop]) if self._is_draw(call) and not loop.ifs:
                calls = (each for each in ast.walk(item) if isinstance(each, ast.Call))
                is_plain = all(self._evaluator.is_strategy(each) or self._names.is_inert(each) for each in calls)
                return (loop, call) if is_plain and self._names.is_inert(loop.iter) else None
        return None

    def _draw(
        self,
        strategy: ast.expr,
        loop: ast.comprehension | None,
        name: str,
        hint: str,
        is_top: bool,
        has_run: bool,
        place: ast.AST,
    ) -> str:
        names, start = self._names, len(self._out)
        if self._may_move and not self._may_move(ast.Tuple([strategy, loop.iter]) if loop else strategy, self.domain):
            raise Refusal(f"`{written(strategy)}` reads a name that is no constant", "draw that value too")
        made = self._evaluator.value(strategy)
        names.offer(name)
        domain = self._reader.read(made, "item" if loop else name or hint)
        domain = for_each(names, name or hint, domain, loop) if loop else domain
        names.offer("")
        conditions = list(domain.conditions)
        is_dependent = any(names.variables_in(each) - set(domain.inputs) for each in (domain.value, *conditions))
        if is_dependent:
            names.premises[_VALID_DRAWS] = None
        if has_run and (is_dependent or self._out[start:]):
            raise Refusal("this draw depends on what its statement computes", "give it a statement of its own")
        unstated = tuple(each for each in domain.unstated if names.variables_in(each.text) <= set(domain.inputs))
        if unstated != domain.unstated:
            raise Refusal(f"the strategy `{written(strategy)}` has no exact reading here", "give it constant arguments")
        moved = []
        for each in conditions:
            is_closed = names.variables_in(each) <= set(domain.inputs)
            may_move = is_closed and (self._may_move or (is_top and self._is_certain))
            if not (text := each if may_move else self._at_start(each, None, domain)):
                break
            moved.append(text)
        self.domain = together("", [self.domain, Domain("", domain.inputs, tuple(moved), unstated)])
        value, staying = parsed(domain.value), conditions[len(moved) :]
        if not (names.is_inert(value) or all(names.is_inert(parsed(each)) for each in staying)):
            raise Refusal(f"the strategy `{written(strategy)}` has no reading here", "draw it before other statements")
        for each in staying:
            self._reject_unless(each, place)
        return self._named(domain, name, hint, is_dependent, place)

    def _named(self, domain: Domain, name: str, hint: str, is_dependent: bool, place: ast.AST) -> str:
        """A variable that holds the drawn value."""
        if self._values is not None:
            self._values |= {each: each for each in domain.inputs}
        if domain.is_direct:
            return domain.value
        variable = name or self._names.variable(hint)
        moved = None if self._values is None else substituted(domain.value, self._values)
        self._out += statements(f"{variable} = {domain.value}", place)
        self._own.add(variable)
        if self._values is None or moved is None or (is_dependent and not self._names.is_inert(parsed(domain.value))):
            self._values = None
        else:
            self._values[variable] = moved
        return variable


def _sure_parts(node: ast.AST) -> Iterator[tuple[str, int | None, ast.AST, str]]:
    """The operands that are evaluated exactly once, in order: each with its field, its index, and a name for it."""
    if isinstance(node, ast.Lambda | Comprehension):
        return
    if isinstance(node, ast.BoolOp):
        yield "values", 0, node.values[0], ""
        return
    if isinstance(node, ast.Dict):
        for at, pair in enumerate(zip(node.keys, node.values, strict=True)):
            yield from ((field, at, each, "") for field, each in zip(("keys", "values"), pair, strict=True) if each)
        return
    for field, child in ast.iter_fields(node):
        if isinstance(node, ast.IfExp) and field != "test":
            continue
        if isinstance(child, ast.expr):
            yield field, None, child, getattr(node, "arg", None) or ""
        elif isinstance(child, list):
            items = child[:1] if isinstance(node, ast.Compare) else child
            yield from (
                (field, at, each, "") for at, each in enumerate(items) if isinstance(each, ast.expr | ast.keyword)
            )
