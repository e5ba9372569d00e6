"""An `Iterable` may be a generator, and a `Collection` a set. The model has a list: this finds code that can tell."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import CollectionType, IterableType, Type
from pytest_code2lean.library.abstract import POSITIONAL

_SIZED = (ops.LEN, ops.BOOL)
#: The names and attributes, as written, that may have been read since they were last assigned.
_Spent = frozenset[str]


def is_one_shot(type_: Type) -> bool:
    return type_.contains(IterableType)


def misuses(expr: ir.Expr) -> Iterator[Refusal]:
    """Operations on an `Iterable` or a `Collection` that its annotation does not promise."""
    for node in ir.walk(expr):
        if isinstance(node, ir.Prim) and node.args and (type_ := ir.bare(node.args[0]).type).is_view:
            sized = node.op in _SIZED and isinstance(type_, IterableType)
            if sized or (node.op in POSITIONAL and isinstance(type_, IterableType | CollectionType)):
                other = "generator" if isinstance(type_, IterableType) else "set"
                what = f"a value of type `{type_}` may be a {other}, which this treats as a list"
                yield Refusal(what, "make a list of it first, or annotate it as a `Sequence`")


def read_again(statements: Sequence[ast.stmt], reads: Iterable[ast.AST]) -> set[ast.expr]:
    """Those of the `reads` that some path reaches after another of the same variable, or after itself."""
    flow = _Flow(set(reads))
    flow.block(statements, frozenset())
    return flow.again


class _Flow:
    def __init__(self, reads: set[ast.AST]) -> None:
        self._reads = reads
        self.again: set[ast.expr] = set()
        #: At each `break` and `continue`, and after each statement: where a jump or an exception may start.
        self._jumps: list[_Spent] = []
        self._passed: list[_Spent] = []

    def block(self, nodes: Iterable[ast.AST | None], spent: _Spent) -> _Spent:
        for node in filter(None, nodes):
            spent = self._step(node, spent)
            self._passed.append(spent)
        return spent

    def _step(self, node: ast.AST, spent: _Spent) -> _Spent:
        match node:
            case ast.expr() if node in self._reads:
                name = f"{ast.unparse(node)}."
                if any(name.startswith(other) or other.startswith(name) for other in spent):
                    self.again.add(node)
                return spent | {name}
            case ast.Name(name, ast.Store()):
                return frozenset(other for other in spent if not other.startswith(f"{name}."))
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(None)]) if node.left in self._reads:
                return spent
            case ast.Assign(targets, value):
                return self.block([value, *targets], spent)
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                return self.block([value, target], spent)
            case ast.AugAssign(target, _, value):
                return self.block([value] if isinstance(target, ast.Name) else [target, value], spent)
            case ast.If(test, body, orelse):
                spent = self._step(test, spent)
                return self.block(body, spent) | self.block(orelse, spent)
            case ast.IfExp(test, body, orelse):
                spent = self._step(test, spent)
                return self._step(body, spent) | self._step(orelse, spent)
            case ast.Match(subject, cases):
                spent = self.block([subject, *(case.guard for case in cases)], spent)
                return spent.union(*(self.block(case.body, spent) for case in cases))
            case ast.Return() | ast.Raise() | ast.Break() | ast.Continue():
                spent = self.block(ast.iter_child_nodes(node), spent)
                self._jumps += [spent] if isinstance(node, ast.Break | ast.Continue) else []
                return frozenset()
            case ast.For(target, source, body, orelse):
                spent = self._repeated([target, *body], self._step(source, spent))
                return spent | self.block(orelse, spent)
            case ast.While(test, body, orelse):
                spent = self._step(test, self._repeated([test, *body], spent))
                return spent | self.block(orelse, spent)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                made = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
                return self._comprehension(node.generators, made, spent)
            case ast.FunctionDef():
                return spent
            case ast.Lambda(args, body):
                own = [ast.Name(arg.arg, ast.Store()) for arg in args.args]
                return spent | self._repeated([*own, body], spent)
            case ast.Try(body, handlers, orelse):
                first = len(self._passed)
                completed = self.block(body, spent)
                caught = spent.union(*self._passed[first:])
                return self.block(orelse, completed).union(*(self.block(each.body, caught) for each in handlers))
        return self.block(ast.iter_child_nodes(node), spent)

    def _comprehension(self, clauses: Sequence[ast.comprehension], made: Sequence[ast.expr], spent: _Spent) -> _Spent:
        first, *rest = clauses
        inner = [ast.GeneratorExp(ast.Tuple(list(made)), rest)] if rest else made
        spent = self._step(first.iter, spent)
        return spent | self._repeated([first.target, *first.ifs, *inner], spent)

    def _repeated(self, nodes: Sequence[ast.AST], spent: _Spent) -> _Spent:
        """A second pass meets whatever a later one would."""
        for _ in range(2):
            first = len(self._jumps)
            spent = spent.union(self.block(nodes, spent), *self._jumps[first:])
        return spent
