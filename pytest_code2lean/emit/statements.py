"""A function's body as one Lean term. Each statement is written once, however many paths reach it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.emit import names, terms
from pytest_code2lean.emit.brackets import argument
from pytest_code2lean.emit.lines import Gap, Lines, Nested, bracketed
from pytest_code2lean.emit.steps import Guard, Steps
from pytest_code2lean.ir import effects
from pytest_code2lean.ir.types import BOOL, Type
from pytest_code2lean.library import NotModelled
from pytest_code2lean.passes.liveness import Liveness

Error = type[BaseException]


@dataclass(frozen=True)
class Jump:
    """Somewhere that control can go: how many loops are around it, and the text that goes there."""

    depth: int
    text: Callable[[Point], Lines]

    def taken(self, point: Point) -> Lines:
        lines = self.text(point)
        for _ in range(point.depth - self.depth):
            lines = bracketed("Py.leave ", lines)
        return lines


@dataclass(frozen=True)
class Point:
    """A place in the body: the variables' types, the Lean type of the term to be written, and where jumps go."""

    types: Mapping[str, Type]
    result: str
    depth: int = 0
    broken: Jump | None = None
    continued: Jump | None = None
    handlers: tuple[tuple[tuple[Error, ...], Jump], ...] = ()

    def having(self, variables: Sequence[ir.Var]) -> Point:
        return replace(self, types={**self.types, **{var.name: var.type for var in variables}})

    def value(self, var: ir.Var) -> str:
        """A variable, at the type that it has where the jump lands."""
        if var.name not in self.types:
            return terms.typed("none", var.type)
        return terms.convert(terms.term(var), self.types[var.name], var.type)

    def values(self, variables: Sequence[ir.Var]) -> str:
        return argument(names.tupled(map(self.value, variables)))

    def handler(self, error: Error) -> Jump | None:
        matching = (jump for catches, jump in self.handlers if issubclass(error, catches))
        return None if error is NotModelled else next(matching, None)


class Writer:
    def __init__(self, function: ir.Function, errors: Sequence[Error]) -> None:
        """`errors` is every class that a call could raise."""
        self._function, self._errors = function, errors
        self._live = Liveness(function)
        self._numbers = itertools.count(1)

    def body(self) -> Lines:
        start = Point({}, result_type(self._function)).having(self._function.parameters)
        return self._block(self._function.body, start, None)

    def _block(self, block: ir.Block, point: Point, end: Jump | None) -> Lines:
        lines: Lines = []
        for position, statement in enumerate(block):
            rest = block[position + 1 :]
            match statement:
                case ir.Evaluate(value):
                    self._evaluate(value, point, lines)
                case ir.Assign(var, value):
                    lines.append(f"{_let(var)}{terms.plain(self._evaluate(value, point, lines))}")
                    point = point.having([var])
                case ir.If() if rest and _only_assigns(statement):
                    self._select(statement, point, lines)
                    point = point.having(self._live.joined(statement))
                case ir.If() | ir.Loop() | ir.Try():
                    return lines + self._compound(statement, rest, point, end)
                case ir.Return(value):
                    text = terms.plain(self._evaluate(value, point, lines))
                    # A line that begins with a minus would go on with the one before it.
                    text = argument(text) if text.startswith("-") else text
                    result: Lines = [text if self._function.total else f".ok {argument(text)}"]
                    return lines + Jump(0, lambda _, result=result: result).taken(point)  # type: ignore[misc]
                case ir.Raise(error):
                    return lines + self._raise(error, point)
                case ir.Break() | ir.Continue():
                    end = point.broken if isinstance(statement, ir.Break) else point.continued
        assert end is not None
        return lines + end.taken(point)

    def _evaluate(self, expr: ir.Expr, point: Point, lines: Lines) -> ir.Expr:
        steps = Steps(self._numbers)
        value = steps.take(expr)
        for step in steps.taken:
            if isinstance(step, Guard):
                lines += self._unless(terms.negate(step.condition), self._raise(step.error, point))
            elif handled := [(error, jump) for error in self._errors if (jump := point.handler(error))]:
                cases = [self._unless(f"error' = {names.error(e)}", jump.taken(point)) for e, jump in handled]
                lines.append(f"Py.handle {argument(step.outcome)} (fun error' =>")
                lines.append(Nested([*itertools.chain(*cases), ".raise error'"], f") {_binding(step.var)}"))
            else:
                lines.append(f"Py.bind {argument(step.outcome)} {_binding(step.var)}")
        return value

    @staticmethod
    def _unless(test: str, then: Lines) -> Lines:
        """An `if` whose `else` is the lines that follow."""
        if len(then) == 1 and isinstance(then[0], str):
            return [f"if {terms.decided(test)} then {then[0]} else"]
        return [f"if {terms.decided(test)} then", Nested(then), "else"]

    @staticmethod
    def _raise(error: Error, point: Point) -> Lines:
        jump = point.handler(error)
        return jump.taken(point) if jump else [f".raise {names.error(error)}"]

    def _select(self, statement: ir.If, point: Point, lines: Lines) -> None:
        """An `if` that only assigns gives each variable a conditional value, and the path does not fork."""
        test = terms.proposition(self._evaluate(statement.test, point, lines))
        variables = self._live.joined(statement)
        fresh = [ir.Var(f"v{next(self._numbers)}'", var.type) for var in variables] if len(variables) > 1 else []
        for var, name in zip(variables, fresh or variables, strict=True):
            inside = replace(point, result=names.lean_type(var.type))
            end = Jump(point.depth, lambda at, var=var: [at.value(var)])  # type: ignore[misc]
            then, otherwise = (self._block(part, inside, end) for part in (statement.then, statement.otherwise))
            lines += bracketed(_let(name), self._unless(test, then) + otherwise)
        lines += [_let(var) + terms.term(name) for var, name in zip(variables, fresh, strict=False)]

    def _compound(self, statement: ir.If | ir.Loop | ir.Try, rest: ir.Block, point: Point, end: Jump | None) -> Lines:
        if not rest:
            return self._fork(statement, point, end)
        arrivals: list[tuple[Point, Gap]] = []

        def arrive(at: Point) -> Lines:
            arrivals.append((at, Gap()))
            return [arrivals[-1][1]]

        lines = self._fork(statement, point, Jump(point.depth, arrive))
        variables = self._live.joined(statement)
        if len(arrivals) == 1:
            at, gap = arrivals[0]
            gap.lines.extend(_let(var) + at.value(var) for var in variables if at.types.get(var.name) != var.type)
            gap.lines.extend(self._block(rest, point.having(variables), end))
        elif arrivals:
            definition, jump = self._share("after", variables, rest, point, end)
            for at, gap in arrivals:
                gap.lines.extend(jump.text(at))
            return definition + lines
        return lines

    def _share(
        self, role: str, variables: Sequence[ir.Var], block: ir.Block, point: Point, end: Jump | None
    ) -> tuple[Lines, Jump]:
        """A block that several paths reach, as a local function."""
        name = f"{role}{next(self._numbers)}'"
        header = f"let {name}{names.binders(variables) or ' (_ : Unit)'} : {point.result} := "

        def text(at: Point) -> Lines:
            return [" ".join([name, *([argument(at.value(var)) for var in variables] or ["()"])])]

        return bracketed(header, self._block(block, point.having(variables), end)), Jump(point.depth, text)

    def _fork(self, statement: ir.If | ir.Loop | ir.Try, point: Point, end: Jump | None) -> Lines:
        lines: Lines = []
        if isinstance(statement, ir.Loop):
            return self._loop(statement, point, end)
        if isinstance(statement, ir.If):
            test = terms.proposition(self._evaluate(statement.test, point, lines))
            lines += self._unless(test, self._block(statement.then, point, end))
            return lines + self._block(statement.otherwise, point, end)
        handlers = []
        for handler in statement.handlers:
            definition, jump = self._share("handler", self._live.caught(statement), handler.body, point, end)
            lines += definition
            handlers.append((handler.catches, jump))
        if statement.otherwise:
            definition, end = self._share("else", self._live.completed(statement), statement.otherwise, point, end)
            lines += definition
        return lines + self._block(statement.body, replace(point, handlers=(*handlers, *point.handlers)), end)

    def _loop(self, loop: ir.Loop, point: Point, end: Jump | None) -> Lines:
        layout, control = self._live.loops[loop.number], loop.control
        label = f"⟨{loop.number}, {point.values(layout.fixed)}⟩"
        head, state = point.having(layout.state), names.pattern(layout.state)
        step = f"Py.Step ({names.product(var.type for var in layout.state)}) {point.result.removeprefix('Py.Res ')}"
        again = Jump(point.depth + 1, lambda at: [f"Py.next {at.values(layout.state)}"])
        inside = replace(head, result=f"Py.Res ({step})", depth=again.depth, broken=end, continued=again)
        lines: Lines = []
        if isinstance(control, ir.Counter):
            ends = [argument(terms.plain(self._evaluate(e, point, lines))) for e in (control.start, control.stop)]
            lines.append(
                f"Py.forRange {label} {' '.join(ends)} {point.values(layout.state)} "
                f"(fun {terms.term(control.index)} {state} =>"
            )
            lines.append(Nested(self._block(loop.body, inside.having([control.index]), again), f") fun {state} =>"))
            return lines + self._block(loop.otherwise, head, end)
        if control != ir.Const(True, BOOL):
            test = terms.proposition(self._evaluate(control, inside, lines))
            done = Jump(point.depth, lambda _: self._block(loop.otherwise, head, end))
            lines += self._unless(terms.negate(test), done.taken(inside))
        lines += self._block(loop.body, inside, again)
        return [f"Py.whileLoop {label} {point.values(layout.state)} fun {state} =>", Nested(lines)]


def result_type(function: ir.Function) -> str:
    return names.lean_type(function.returns) if function.total else f"Py.Res {names.type_argument(function.returns)}"


def _let(var: ir.Var) -> str:
    return f"let {terms.term(var)} : {names.lean_type(var.type)} := "


def _binding(var: ir.Var) -> str:
    return terms.lambda_(var, "").rstrip()


def _only_assigns(statement: ir.If) -> bool:
    """And holds no `if` with code after it: that would be written once for each variable, at each level."""
    for block in (statement.then, statement.otherwise):
        for position, inner in enumerate(block, 1):
            last_if = isinstance(inner, ir.If) and position == len(block) and _only_assigns(inner)
            if effects.may_fail(inner) or not (last_if or isinstance(inner, ir.Assign)):
                return False
    return True
