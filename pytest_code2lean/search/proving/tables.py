"""Large constants. A proof names each, so that goals stay small, and states once what holds of all its entries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.emit import terms, theorem_statement
from pytest_code2lean.emit.functions import definitions
from pytest_code2lean.emit.printer import show
from pytest_code2lean.emit.translation import named_pieces
from pytest_code2lean.ir import lean
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import INT, BytesType, DictType, ListType, SetType, StrType, VarTupleType
from pytest_code2lean.search.proving.grids import grid
from pytest_code2lean.search.proving.modes import modes
from pytest_code2lean.search.solving.literals import MOST_WRITTEN

STEM = "table'"
#: Up to these sizes, a goal is better off with the entries in sight.
_SHORT_LIST, _SHORT_DICT = 64, 12


@dataclass(frozen=True)
class Table:
    name: str
    whole: ir.Expr
    #: A list's items, or a dict's values.
    entries: Sequence[ir.Expr]

    @property
    def is_dict(self) -> bool:
        return isinstance(self.whole.type, DictType)

    @property
    def rewrites(self) -> list[str]:
        """For `py_tidy`."""
        return [f"{self.name}_is", *[f"{self.name}_length"] * (not self.is_dict)]

    @property
    def facts(self) -> list[str]:
        """For each goal."""
        return [*self._laws] or [f"{self.name}_entries"] * bool(self._bounds("entry"))

    @property
    def _laws(self) -> dict[str, tuple[str, str]]:
        laws = found.laws(self.name) if (found := grid(self.whole)) else ()
        return {f"{self.name}_law{at}": law for at, law in enumerate(laws, 1)}

    def _bounds(self, entry: str) -> str:
        """On its value if it is an integer, and on its length if it has one."""
        sizes = [size for each in self.entries if (size := _size(each)) is not None]
        if len(sizes) < len(self.entries):
            return ""
        bounded = entry if self.entries[0].type == INT else f"(List.length ({entry}) : Int)"
        return f"{min(sizes)} ≤ {bounded} ∧ {bounded} ≤ {max(sizes)}"

    def declarations(self, written: str) -> Iterator[str]:
        name, type_ = self.name, show(terms.lean_type(self.whole.type))
        yield f"def {name} : {type_} :=\n  {written}"
        yield f"theorem {name}_is : ({written} : {type_}) = {name} := by delta {name}; rfl"
        if not self.is_dict:
            yield f"theorem {name}_length : ({name}.length : Int) = {len(self.entries)} := by py_kernel"
        yield from (f"theorem {law} : {claim} := by {proof}" for law, (claim, proof) in self._laws.items())
        if self._laws or not self.facts:
            return
        holds = f"(fun entry : {show(terms.lean_type(self.entries[0].type))} => {self._bounds('entry')})"
        if self.is_dict:
            claim = f"∀ key, ¬Py.lookup {name} key = none → {self._bounds(f'(Py.lookup {name} key).getD default')}"
            proof = f"Py.table_values {holds} {name}_is (by py_kernel)"
        else:
            claim = f"Py.AllIn (-{name}.length) {name}.length fun k => {self._bounds(f'Py.get {name} k')}"
            proof = f"Py.table_items {holds} (by py_kernel)"
        yield f"theorem {name}_entries :\n    {claim} :=\n  {proof}"


def tables(spec: FunctionSpec) -> list[Table]:
    nodes = ir.walk(*spec.functions, *(clause.expr for clause in spec.clauses))
    found = {node: entries for node in nodes if isinstance(node, ir.Expr) and (entries := _entries(node))}
    found = {table: entries for table, entries in found.items() if not _is_cased(spec, table, entries)}
    found |= {table: table.items for table in _stepped_through(spec)}
    return [Table(f"{STEM}{at}", *each) for at, each in enumerate(found.items(), 1)] if not spec.unmodelled else []


def _is_cased(spec: FunctionSpec, table: ir.Expr, entries: Sequence[ir.Expr]) -> bool:
    """A proof goes through a machine's moves, or the sets that a loop gathers, one by one."""
    if not isinstance(table.type, DictType) or len(entries) > MOST_WRITTEN:
        return False
    loops = any(isinstance(node, ir.Loop) for node in ir.walk(*spec.code))
    return any(map(modes, spec.code)) or (loops and isinstance(entries[0].type, SetType))


def _stepped_through(spec: FunctionSpec) -> Iterator[ir.Display]:
    """The tables with two indexes that a loop reads, unless they are small and no group."""
    for node in ir.walk(*(node for node in ir.walk(*spec.functions) if isinstance(node, ir.Loop))):
        if isinstance(node, ir.Display) and (found := grid(node)):
            yield from [node] if len(found.entries) > _SHORT_LIST or found.unit is not None else ()


def preamble(spec: FunctionSpec) -> str:
    if not (found := tables(spec)):
        return ""
    pieces = named_pieces([*definitions(spec), *theorem_statement.statement(spec)])
    return "".join(
        f"{text}\n\n" for table in found for text in table.declarations(show(terms.term(table.whole), pieces))
    )


def _entries(expr: ir.Expr) -> Sequence[ir.Expr]:
    """None of them, unless it is a large constant."""
    match expr:
        case ir.Const(value, BytesType()) if len(value) > _SHORT_LIST:
            return [ir.Const(byte, INT) for byte in value]
        case ir.Display(items, ListType() | VarTupleType()) if len(items) > _SHORT_LIST and _is_constant(expr):
            return items
        case ir.Prim(row=row, args=(ir.Display(pairs),), type=DictType()) if len(pairs) > _SHORT_DICT and _is_constant(
            expr
        ):
            made = isinstance(row.lean, lean.Apply) and row.lean.function == lean.Name("Py.dictOf")
            values = [pair.items[1] for pair in pairs if isinstance(pair, ir.Display)]
            return values if made and len(values) == len(pairs) else ()
    return ()


def _is_constant(expr: ir.Expr) -> bool:
    return not any(isinstance(node, ir.Var | ir.Call) for node in ir.walk(expr))


def _size(entry: ir.Expr) -> int | None:
    match entry:
        case ir.Const(value, type_) if type_ == INT:
            return int(value)
        case ir.Const(parts, StrType() | BytesType()) | ir.Display(parts, ListType() | VarTupleType()):
            return len(parts)
    return None
