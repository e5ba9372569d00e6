"""Proof texts for cost theorems. They are untrusted, like any proposer's.

Both calls are walked in step, with one rule for each construct. What is left is that each branch agrees.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.cost_statement import COUNTED, LEAKS, STEADY, CostModel
from pytest_code2lean.emit.printer import show
from pytest_code2lean.ir import lean, lean_names, types
from pytest_code2lean.ir.types import INT, ProductType, Type
from pytest_code2lean.library.containers import is_collection
from pytest_code2lean.library.tuples import product
from pytest_code2lean.passes.cost.events import TRACE
from pytest_code2lean.passes.liveness import loop_layouts
from pytest_code2lean.search.cost.flow import Flow, Known

_LENGTHS = """Py.len, Py.set, Py.take, Py.drop, Py.slice, Py.position, Py.insert, Py.chars, Py.enumerate,
      Py.range, Cost.length_ite, Cost.compared_one, List.length_append, List.length_cons, List.length_nil,
      List.length_set, List.length_take, List.length_drop, List.length_reverse, List.length_map, List.length_zip,
      List.length_range, List.length_dropLast, ne_eq, ← List.length_eq_zero_iff"""
_BYTES = "Cost.bytes_nil, Cost.bytes_cons, Cost.bytes_append, Cost.Bytes.set"
_STEPS = "Cost.steps_note, Cost.steps_nil, Cost.steps_ite, Cost.steps_append, ne_eq, ← List.length_eq_zero_iff"


def steady_proof(model: CostModel, flow: Flow) -> str:
    traced = model.traced
    ranges = any(
        isinstance(n, ir.Prim) and lean.Number(256) in lean.walk(n.row.lean)
        for n in ir.walk(*traced.functions.values())
    )
    rules = [
        "(with_reducible refine Cost.Alike.ite ?_ (fun _ _ => ?_) (fun _ _ => ?_))",
        *(f"(with_reducible refine Cost.Alike.{rule} ?_)" for rule in ("ok", "next", "leave", "raise")),
    ]
    for function in traced.functions.values():
        for loop, state in _loops(function):
            if scope := flow.loops.get(loop.number):
                known = Known(fields=tuple(scope.get(var.name, Known()) for var in state))
                relation, opening = _relation(known, [var.type for var in state], ranges)
                rule, arms = "whileLoop", ["skip", opening]
                if isinstance(loop.control, ir.Counter):
                    rule, arms = "forRange", ["skip", f"intro _ _ _; {opening}", opening]
                rules.append(_cases(f"Cost.Alike.{rule} {loop.number} ({relation})", arms))
        if function.name != traced.root and function.name in flow.results:
            rules += _calls(function, flow, function.name in traced.recursive, ranges)
    return (
        f"theorem {STEADY.theorem} : {STEADY.statement} := by\n"
        f"  intro {_names(model.bound)} pre' pre''{' _' * len(model.same_lengths)}\n"
        "  unfold Pre at pre' pre''\n"
        "  try simp only [Cost.bytes_def] at pre' pre''\n"
        f"  unfold Cost.SameTrace {lean_names.function(traced.root)}\n"
        f"{_walk(rules)}"
        "  all_goals first\n"
        "    | ((try dsimp only); and_intros <;> with_reducible rfl)\n"
        f"    | (simp only [{_LENGTHS}, and_self, *]; done)\n"
        f"    | ((try simp only [Cost.bytes_def]); grind [Cost.compared_one, {_BYTES}])\n"
        f"    | (simp only [{_LENGTHS}] at *; grind)\n"
    )


def _calls(function: ir.Function, flow: Flow, recursive: bool, ranges: bool) -> Iterator[str]:
    """A helper is unfolded where it is called. A recursive one is unfolded once, by induction."""
    name = lean_names.function(function.name)
    results, opening = _relation(flow.results[function.name], function.returns.args, ranges)
    call = name + " _" * max(1, len(function.parameters))
    rule = f"Cost.Alike.bind (a := {call}) (b := {call}) ({results})"
    if not recursive:
        yield _cases(rule, [f"unfold {name}; try dsimp only", opening])
        return
    arguments, entering = _relation(flow.arguments[function.name][0], function.parameters[0].type.args, ranges)
    motive = f"fun run' => ∀ s' t', ({arguments}) s' t' → Cost.Alike ({results}) (run' s') ({name} t')"
    induction = f"@{name}.fixpoint_induct ({motive}) (Cost.Alike.admissible _ _) ?_ _ _ ?_"
    assumed = "ih" + function.name.rpartition("'")[2]
    step = f"intro _ {assumed}; {entering}; rw [{name}]; try dsimp only"
    yield _cases(rule, [f"refine {induction}; focus ({step})", opening])
    yield _cases(f"Cost.Alike.bind (b := {call}) ({results})", [f"refine {assumed} _ _ ?_", opening])


def counted_proof(model: CostModel) -> str:
    assert model.count
    rules = [
        "(with_reducible refine Cost.Ends.ite (fun _ => ?_) (fun _ => ?_))",
        *(f"((with_reducible refine Cost.Ends.{rule} ?_); try dsimp only)" for rule in ("ok", "next")),
    ]
    for function in model.traced.functions.values():
        for loop, state in _loops(function):
            if each := model.count.each.get(loop.number):
                type_ = types.tuple_of(*(var.type for var in state))
                trace = _field("s'", type_, state.index(TRACE))
                count = f"(fun (s' : {_type(type_)}) => Cost.steps {trace}) ({show(terms.term(each))})"
                parts = _pattern(["_"] * len(state))
                arms = [f"rintro _ _ _ {parts}; try dsimp only", f"rintro {parts} h'; try dsimp only at h' ⊢"]
                rules.append(_cases(f"Cost.Ends.forRange {loop.number} {count}", arms))
        if function.name != model.traced.root:
            name = lean_names.function(function.name)
            call = name + " _" * max(1, len(function.parameters))
            rules.append(f"((with_reducible refine Cost.Ends.bind (a := {call}) ?_); unfold {name}; try dsimp only)")
    rules.append("(with_reducible refine Cost.Ends.never ?_)")
    return (
        f"theorem {COUNTED.theorem} : {COUNTED.statement} := by\n"
        f"  intro {_names(model.parameters)} pre'\n"
        "  unfold Pre at pre'\n"
        "  try simp only [Cost.bytes_def] at pre'\n"
        f"  unfold {lean_names.function(model.traced.root)}\n"
        f"{_walk(rules)}"
        f"  all_goals ((try simp only [{_STEPS}] at *) <;> grind [{_BYTES}])\n"
    )


def leak_proof() -> str:
    """The kernel cannot run `while` or recursion, but their equations can be followed."""
    return (
        f"theorem {LEAKS.theorem} : {LEAKS.statement} := by\n  unfold {LEAKS.statement} Pre\n"
        "  refine ⟨?_, ?_, ?_⟩ <;> first | decide +kernel | decide_cbv | cbv\n"
    )


def _walk(rules: Sequence[str]) -> str:
    return "  try dsimp only\n  repeat' first\n" + "".join(f"    | {rule}\n" for rule in rules)


def _cases(rule: str, arms: Sequence[str]) -> str:
    """Apply a rule, and then one tactic to each of its premises."""
    holes = " ".join(["?_"] * len(arms))
    # From the last premise back, so that it does not matter how many goals each tactic leaves.
    steps = "; ".join(f"rotate_right; (focus ({arm}))" for arm in reversed(arms))
    return f"((with_reducible refine {rule} {holes}); {steps})"


def _loops(function: ir.Function) -> Iterator[tuple[ir.Loop, tuple[ir.Var, ...]]]:
    layouts = loop_layouts(function)
    return ((node, layouts[node.number].state) for node in ir.walk(function) if isinstance(node, ir.Loop))


def _pattern(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"⟨{', '.join(parts)}⟩"


def _relation(known: Known, parts: Sequence[Type], ranges: bool) -> tuple[str, str]:
    """A relation between two tuples, and a tactic that takes both and the relation apart."""
    whole, facts, patterns = types.tuple_of(*parts), [], []
    for at, part in enumerate(parts):
        field = known.field(at)
        found = list(_facts(field, _field("s'", whole, at), _field("t'", whole, at), part, ranges))
        facts += found
        patterns += ["rfl" if field.equal and not position else "_" for position in range(len(found))]
    relation = f"fun (s' t' : {_type(whole)}) => {' ∧ '.join(facts) or 'True'}"
    apart = _pattern(["_"] * len(parts))
    return (
        relation,
        f"rintro {apart} {apart} h'; (try dsimp only at h' ⊢); rcases h' with {_pattern(patterns or ['_'])}",
    )


def _facts(known: Known, a: str, b: str, type_: Type, ranges: bool) -> Iterator[str]:
    if known.equal:
        yield f"{a} = {b}"
    elif isinstance(type_, ProductType):
        for at, part in enumerate(type_.args):
            yield from _facts(known.field(at), _field(a, type_, at), _field(b, type_, at), part, ranges)
    elif known.same_length and is_collection(type_):
        yield f"List.length {a} = List.length {b}"
    if ranges and known.byte and not known.equal and _type(type_) in ("Int", "List Int"):
        yield from (f"(0 ≤ {side} ∧ {side} < 256)" if type_ == INT else f"Cost.Bytes {side}" for side in (a, b))


def _names(variables: Sequence[ir.Var]) -> str:
    return " ".join(lean_names.variable(var.name) for var in variables)


def _type(type_: Type) -> str:
    return show(terms.lean_type(type_))


def _field(whole: str, type_: Type, index: int) -> str:
    return show(product(type_).field(lean.Name(whole), index))
