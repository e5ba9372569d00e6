"""The state of lowering one function, and the dispatch on syntax."""

from __future__ import annotations

import ast
import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Problem, Refusal
from pytest_code2lean.ir.types import (
    CollectionType,
    IterableType,
    IteratorType,
    OptionalType,
    UnboundType,
    UnionType,
    UnorderedListType,
)
from pytest_code2lean.library import apply, unions
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.optionals import BOUND, BOUND_OUTSIDE, PRESENT
from pytest_code2lean.source.checks import Condition
from pytest_code2lean.source.lowering import one_shot
from pytest_code2lean.source.lowering.context import Context, Use
from pytest_code2lean.source.lowering.lexical import Body
from pytest_code2lean.source.lowering.routes import route_to
from pytest_code2lean.source.lowering.scope import Moves, Path, Route, Scope

#: Stands for an expression that was refused, so that the rest of the function can still be read.
REFUSED = ir.Const(None, types.NEVER)
_ADVICE: dict[type[ast.AST], tuple[str, str]] = {
    ast.Global: ("`global` state has no model", "take it as an argument and return the new value"),
    ast.Await: ("`await` has no model", "mark the synchronous function that does the computing"),
    ast.Yield: ("`yield` has no model", "collect the items in a list and return it"),
    ast.YieldFrom: ("`yield from` has no model", "collect the items in a list and return it"),
    ast.Lambda: ("a function used as a value has no model", "call it directly"),
}


def _refusal(node: ast.AST) -> Refusal:
    shown = re.sub(r":?\n.*", "", ast.unparse(node), flags=re.DOTALL)[:60]
    return Refusal(*_ADVICE.get(type(node), (f"`{shown}` has no model",)))


@functools.singledispatch
def lower_expression(node: ast.expr, frame: Frame) -> ir.Expr:
    raise _refusal(node)


@functools.singledispatch
def lower_statement(node: ast.stmt, frame: Frame) -> None:
    raise _refusal(node)


class Computed(ast.expr):
    """Syntax of our own making, at the place of the user's. Lowering it calls a function."""

    def __init__(self, place: ast.AST, lower: Callable[[], ir.Expr]) -> None:
        self.lower = lower
        ast.copy_location(self, place)


class Performed(ast.stmt):
    """The same, for a statement."""

    def __init__(self, place: ast.AST, lower: Callable[[], object]) -> None:
        self.lower = lower
        ast.copy_location(self, place)


@dataclass
class Branch:
    """Statements lowered apart, and the scope at their end: None if that is never reached."""

    block: ir.Block = ()
    scope: Scope | None = None


@dataclass(frozen=True)
class Exits:
    """The scopes at a loop's `break` and `continue` statements."""

    breaks: list[Scope]
    continues: list[Scope]


class Frame:
    def __init__(self, program: Context, body: Body, parameters: Sequence[ir.Var], as_test: bool) -> None:
        self.program, self.body = program, body
        #: Only the truth of the result matters.
        self.as_test = as_test
        self.line = body.node.lineno
        self.problems: list[Problem] = []
        #: What the model of this function takes for granted, in Python's terms.
        self.premises: set[str] = set()
        #: The members of classes that it reads.
        self.uses: list[Use] = []
        self.reached: Scope | None = Scope({var.name: var.type for var in parameters})
        self._parameters = {var.name for var in parameters}
        self.out: list[ir.Statement] = []
        #: The variables of the comprehensions and lambdas around this point.
        self.bound: Mapping[str, ir.Expr] = {}
        self.in_inner_scope = False
        self.loops: list[Exits] = []
        #: For each `try` around this point, every scope from which a handler could start.
        self.tries: list[list[Scope]] = []
        #: And the classes that each catches.
        self.catching: list[tuple[type[BaseException], ...]] = []
        #: For each handler around this point, its name for the exception, and the class.
        self.handling: list[tuple[str | None, type[BaseException]]] = []
        #: The calls and generator expressions whose value is read to its end at once.
        self.drained: set[ast.expr] = set()
        #: The expressions of which only the truth matters.
        self.tested: set[ast.expr] = set()
        #: And those of which only the value does, and not whether it is an enum's member.
        self.numbers: set[ast.expr] = set()
        #: The calls that it has made so far, whether or not the model needs their results.
        self.called: list[ir.Call] = []
        #: The call that is being made.
        self.calling: ast.expr | None = None
        #: Second names for arguments that are changed through them.
        self.aliases: dict[str, str] = {}
        #: The parameters that are changed in place before anything is assigned to them.
        self.changed_arguments: set[str] = set()
        #: Each variable that a comprehension or a lambda has read, in order.
        self.inner_reads: list[str] = []
        self._counts = Counter[str]()
        #: Problems that there would not be if every `Iterable` and `Collection` were a list.
        self.list_only: set[Problem] = set()
        self._has_iterables = False
        self._one_shot_reads: set[ast.expr] = set()
        #: Why a variable that has no type cannot be read.
        self._hidden: dict[str, Refusal] = {}
        #: What the names of our own making stand for.
        self.known: dict[ast.expr, object] = {}
        #: The calls whose result is a part of an argument, each with that part.
        self.parts_given: dict[ir.Expr, ir.Expr] = {}
        #: Those of them whose part is found by a second search.
        self.searches: set[ir.Expr] = set()
        #: For each `return` of an object, the way to it from a variable.
        self.returned: set[Route | None] = set()
        self.returns_none = False
        #: It returns an iterator.
        self.is_lazy = body.is_generator
        #: So did the latest call that it made.
        self.gave_iterator = False
        #: It is a law that only asserts, and so gives True.
        self.only_asserts = False
        #: The places that use up an iterator which a variable holds.
        self.iterator_reads: set[ast.expr] = set()
        #: The postconditions that each `return` checks.
        self.ensured: Sequence[Condition] = ()
        #: The calls whose answer deal judges.
        self.validators: set[ast.expr] = set()
        #: Each line that may write to "stdout" or "stderr", with which.
        self.writes: list[tuple[int, str]] = []

    @property
    def scope(self) -> Scope:
        assert self.reached is not None
        return self.reached

    def count(self, what: str) -> int:
        self._counts[what] += 1
        return self._counts[what]

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that forgets everything lowered since."""
        counts, problems, out, scope = self._counts.copy(), len(self.problems), len(self.out), self.reached
        hidden, reads, called = dict(self._hidden), set(self.iterator_reads), len(self.called)
        returned, kept = set(self.returned), [(seen, len(seen)) for seen in self.tries]
        kept += [(seen, len(seen)) for exits in self.loops for seen in (exits.breaks, exits.continues)]

        def restore() -> None:
            self._counts, self.reached = counts.copy(), scope
            self._hidden, self.iterator_reads, self.returned = dict(hidden), set(reads), set(returned)
            del self.problems[problems:], self.out[out:], self.called[called:]
            for seen, length in kept:
                del seen[length:]

        return restore

    @contextmanager
    def at(self, node: ast.expr | ast.stmt | ast.pattern) -> Iterator[None]:
        """Note a refusal against the node's line, and go on."""
        outer, self.line = self.line, node.lineno
        try:
            yield
        except Refusal as refusal:
            self.problems.append(Problem(self.body.definition.file, node.lineno, refusal.what, refusal.advice))
        finally:
            self.line = outer

    def expr(self, node: ast.expr) -> ir.Expr:
        with self.at(node):
            value = self.narrowed(lower_expression(node, self))
            self._follow_iterables(node, value)
            return value
        return REFUSED

    def _follow_iterables(self, node: ast.expr, value: ir.Expr) -> None:
        self._has_iterables |= value.type.contains(IterableType, CollectionType)
        if isinstance(node, ast.Attribute) and isinstance(ir.bare(value), ir.Field):
            self._one_shot_reads.discard(node.value)
        if isinstance(node, ast.Name | ast.Attribute) and one_shot.is_one_shot(value.type):
            self._one_shot_reads.add(node)
        self.check_iterables(value)

    def check_iterables(self, value: ir.Expr) -> None:
        for refusal in one_shot.misuses(value) if self._has_iterables else ():
            self.only_for_lists(refusal)

    def only_for_lists(self, refusal: Refusal, line: int = 0) -> None:
        """Refuse this in the code. A contract may do it, since it is given the items as a list."""
        problem = Problem(self.body.definition.file, line or self.line, refusal.what, refusal.advice)
        self.list_only.add(problem)

    def narrowed(self, value: ir.Expr) -> ir.Expr:
        if isinstance(value.type, OptionalType) and value in self.scope.present:
            value = ir.Prim(PRESENT, (value,), value.type.item)
        if isinstance(value.type, UnionType) and len(members := self.members(value)) == 1:
            return unions.as_member(value, members[0])
        return value

    def members(self, union: ir.Expr) -> list[int]:
        """Those that the tests so far leave open."""
        slots, known = [unions.slot(union, at) for at in range(len(union.type.args))], self.scope.present
        left = [at for at, slot in enumerate(slots) if apply(ops.IS_NONE, slot) not in known]
        return [at for at, slot in enumerate(slots) if slot in known][:1] or left or [0]

    def syntax(self, value: ir.Expr) -> ast.expr:
        return Computed(self._here, lambda: value)

    def named(self, value: object) -> ast.expr:
        """Syntax for a function or a class that no name in the code need stand for."""
        node = ast.copy_location(ast.Name(getattr(value, "__name__", "function"), ast.Load()), self._here)
        self.known[node] = value
        return node

    def call(self, callee: ast.expr, *args: ir.Expr, drained: bool = False) -> ir.Expr:
        node = ast.copy_location(ast.Call(callee, [*map(self.syntax, args)], []), self._here)
        self.drained |= {node} if drained else set()
        return self.narrowed(lower_expression(node, self))

    def call_method(self, name: str, receiver: ir.Expr, *args: ir.Expr, drained: bool = False) -> ir.Expr:
        method = ast.copy_location(ast.Attribute(self.syntax(receiver), name, ast.Load()), self._here)
        return self.call(method, *args, drained=drained)

    @property
    def _here(self) -> ast.AST:
        return ast.Pass(lineno=self.line, col_offset=0)

    def operands(self, nodes: Sequence[ast.expr], earlier: Sequence[ir.Expr] = ()) -> list[ir.Expr]:
        """Left to right. If one needs statements, as `xs.pop()` does, those before it are evaluated ahead of them."""
        values = list(earlier)
        for node in nodes:
            start = len(self.out)
            value = self.expr(node)
            if effect := self.out[start:]:
                del self.out[start:]
                values = [value if self._survives(value, effect) else self.spill(stored(value)) for value in values]
                self.out += effect
            values.append(value)
        return values

    def _survives(self, value: ir.Expr, effect: Sequence[ir.Statement]) -> bool:
        changes = [node for node in ir.walk(*effect) if isinstance(node, ir.Assign) and node.var.name in _names(value)]
        if isinstance(value, ir.Var):
            # Python holds a reference, so it sees a change made in place.
            return all(change.path is not None and change.var == value for change in changes)
        if changes and value.type.can_change and not matters(value) and (route := route_to(value)):
            return all(
                route.survives(each.var.name, each.moves or None) and each.var in ir.free(value) for each in changes
            )
        # If the statements raise, a cost trace must already have the work that came before them.
        return not changes and not (matters(value) and any(map(effects.may_fail, [value, *effect])))

    def run(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            if self.reached is None:
                return
            with self.at(statement):
                lower_statement(statement, self)

    def finish(self) -> None:
        """What can be judged only once the whole body has been read."""
        for node in one_shot.read_again(self.body.statements, self.iterator_reads) if self.iterator_reads else ():
            with self.at(node):
                raise Refusal(f"`{ast.unparse(node)}` is an iterator, and may be read more than once", "make it a list")
        reads = self._one_shot_reads
        again = one_shot.read_again(self.body.statements, reads) if reads else set()
        # A nested function may be called any number of times.
        again |= {node for node in reads if self._is_captured(node)}
        for node in again:
            what = f"`{ast.unparse(node)}` is read more than once, and an `Iterable` may be readable only once"
            self.only_for_lists(Refusal(what, "make a list of it first, or annotate it as a `Sequence`"), node.lineno)

    def _is_captured(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Attribute):
            return self._is_captured(node.value)
        return isinstance(node, ast.Name) and self.body.owner(node.id) not in (None, self.body)

    @contextmanager
    def inside(self, names: Mapping[str, ir.Expr], *, own_scope: bool = True) -> Iterator[None]:
        """A comprehension or a lambda that binds these names."""
        outer = self.bound, self.in_inner_scope
        self.bound, self.in_inner_scope = {**self.bound, **names}, self.in_inner_scope or own_scope
        try:
            yield
        finally:
            self.bound, self.in_inner_scope = outer

    @contextmanager
    def branch(self, scope: Scope | None) -> Iterator[Branch]:
        outer, branch = (self.out, self.reached), Branch()
        self.out, self.reached = [], scope
        try:
            yield branch
            branch.block, branch.scope = tuple(self.out), self.reached
        finally:
            self.out, self.reached = outer

    def block(self, statements: Sequence[ast.stmt], scope: Scope | None) -> Branch:
        with self.branch(scope) as branch:
            self.run(statements)
        return branch

    def emit(self, statement: ir.Statement) -> None:
        self.out.append(replace(statement, line=self.line))

    def leave(self, statement: ir.Return | ir.Raise | ir.Break | ir.Continue) -> None:
        self.emit(statement)
        self.reached = None

    def relay(self, lower: Callable[[], object]) -> None:
        """Lower statements that only pass an exception on."""

        def marked(node: Any) -> Any:
            return replace(ir.rebuild(node, marked), relays=True) if isinstance(node, ir.Statement) else node

        start = len(self.out)
        lower()
        self.out[start:] = map(marked, self.out[start:])

    def evaluate(self, value: ir.Expr) -> None:
        if effects.fails_lazily(value):
            raise effects.lazy_refusal()
        if matters(value):
            self.emit(ir.Evaluate(value))

    def variable(self, name: str) -> str:
        """The one that an assignment to this name changes."""
        if name not in self.body.nonlocals:
            return name
        owner = self.body.owner(name)
        if owner is None or self.body.variable(owner, name) not in self._parameters:
            raise Refusal(f"`{name}` may have no value when `{self.body.name}` is called", "give it one first")
        return self.body.variable(owner, name)

    def assign(self, name: str, value: ir.Expr, path: Path | None = None, moves: Moves = frozenset()) -> ir.Var:
        var = ir.Var(name, value.type)
        self.emit(ir.Assign(var, value, path, moves=moves))
        self.declare(name, value.type, None if path is None else moves)
        return var

    def declare(self, name: str, type_: types.Type | None, moves: Moves | None = None) -> None:
        caches = (each for each in self.body.functions.values() if each.is_decorated and name in self.scope.variables)
        outdated = {each.name for each in caches if name in self.body.captured_by(each)}
        self.reached = replace(self.scope.assigning(name, type_, moves), defined=self.scope.defined - outdated)
        for seen in self.tries:
            seen.append(self.scope)

    def hide(self, name: str, why: Refusal) -> None:
        """The variable cannot be read until it is assigned."""
        self._hidden[name] = why
        self.declare(name, None)

    def note_part(self, result: ir.Expr, part: ir.Expr | None, *, searches: bool = True) -> None:
        """Where the object is, or None: the same expression may have meant a part at an earlier point.

        If `part` `searches` for the key once more, it raises what `result` does.
        """
        self.parts_given.pop(result, None)
        self.searches.discard(result)
        if part and result.type == part.type:
            self.parts_given[result] = part
            self.searches |= {result} if searches else set()

    def spill(self, value: ir.Expr) -> ir.Var:
        return self.assign(f"t{self.count('temporary')}'", value)

    def read(self, variable: str) -> ir.Expr:
        type_ = self.scope.variables.get(variable, types.unbound(types.NEVER))
        self.inner_reads += [variable] * self.in_inner_scope
        if type_ is None and variable in self._hidden:
            raise self._hidden[variable]
        if type_ is None:
            raise Refusal(f"`{variable}` holds values that fit no one type here", "give each its own variable")
        if not isinstance(type_, UnboundType):
            return self.narrowed(ir.Var(variable, type_))
        held = ir.Var(variable, type_) if variable in self.scope.variables else ir.Const(None, type_)
        return ir.Prim(BOUND_OUTSIDE if self.in_inner_scope else BOUND, (held,), type_.item)


@lower_expression.register
def _computed(node: Computed, frame: Frame) -> ir.Expr:
    return node.lower()


@lower_statement.register
def _performed(node: Performed, frame: Frame) -> None:
    node.lower()


def stored(value: ir.Expr) -> ir.Expr:
    """A value that is kept, passed on or returned."""
    if isinstance(value.type, UnorderedListType):
        raise Refusal("this list would show the order of a set", "use `sorted`")
    if value.type.contains(IteratorType):
        raise Refusal("an iterator has a model only where it is used at once", "wrap it in `list(…)`")
    return value


def _names(value: ir.Expr) -> set[str]:
    return {var.name for var in ir.free(value)}
