"""The calls into Z3. It is imported on the first of them, which a frozen run never makes."""

from __future__ import annotations

import functools
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import z3

T = TypeVar("T")
#: With a number after it, the switch of an assumption.
ASSUMED = "on"
#: Z3 does not count all of its work on products.
_MILLISECONDS = 3000
#: One instance in so many is counted.
_SAMPLED = 5


@dataclass(frozen=True)
class Limits:
    #: The longest chain of instances, each at a term that the one before brought.
    depth: int
    #: In Z3's own units of work, so that any machine finds the same.
    work: int
    #: Whether Z3 reasons about products, which can use up the work on a goal that needs none of it.
    multiplies: bool
    #: Whether it takes instances at every term from the start, and not only at those that the case at hand bears on.
    is_eager: bool = field(default=False, kw_only=True)


_GROUND = Limits(0, 1_000_000, multiplies=False)


@functools.lru_cache(maxsize=32)
def _context(thread: int) -> z3.Context:
    import z3

    return z3.Context()


def _solver(text: str, count: int, limits: Limits, seed: int = 0) -> z3.Solver:
    import z3

    solver = z3.SimpleSolver(ctx=_context(threading.get_ident()))
    solver.set(auto_config=False, mbqi=False, rlimit=limits.work, timeout=_MILLISECONDS, random_seed=seed, ctrl_c=False)
    solver.set("qi.eager_threshold", float(limits.depth), "qi.lazy_threshold", float(limits.depth), "arith.solver", 6)
    solver.set("arith.nl", limits.multiplies)
    if limits.is_eager:
        solver.set(relevancy=0)
    # It would put an axiom of its own in place of one that says that a function is injective.
    solver.set(refine_inj_axioms=False)
    solver.from_string("".join(f"(declare-const {ASSUMED}{at} Bool)" for at in range(count)) + text)
    return solver


def _core(solver: z3.Solver, count: int) -> list[int] | None:
    import z3

    if solver.check(*(z3.Bool(f"{ASSUMED}{at}", solver.ctx) for at in range(count))) != z3.unsat:
        return None
    return sorted(int(each.decl().name().removeprefix(ASSUMED)) for each in solver.unsat_core())


def core(text: str, count: int, limits: Limits) -> list[int] | None:
    """Some of the `count` assumptions, which contradict the text."""
    return _core(_solver(text, count, limits), count)


def core_or_flood(text: str, count: int, limits: Limits) -> list[int] | Counter[str]:
    """The same. If the work runs out first, how many instances each axiom had; if the instances do, nothing."""
    import z3

    solver = _solver(text, count, limits)
    context, (found, taken) = solver.ctx.ref(), _watched(solver, count)
    if found is not None or "incomplete" in solver.reason_unknown():
        return Counter() if found is None else found
    steps = (z3.Z3_ast_vector_get(context, taken.vector, at) for at in range(0, len(taken), _SAMPLED))
    axioms = (z3.Z3_get_quantifier_id(context, z3.Z3_get_app_arg(context, step, 0)) for step in steps)
    return Counter(z3.Z3_get_symbol_string(context, name) for name in axioms)


def _watched(solver: z3.Solver, count: int) -> tuple[list[int] | None, z3.AstVector]:
    """With every instance that it took. Asked for a proof, Z3 would take another way, and often not arrive."""
    import z3

    context, taken = solver.ctx.ref(), z3.AstVector(ctx=solver.ctx)
    is_instance: dict[int, bool] = {}

    @z3.Z3_on_clause_eh  # type: ignore[untyped-decorator]
    def note(_context: int, reason: int | None, *_: object) -> None:
        if reason and is_instance.get(reason, True):
            kind = z3.Z3_get_app_decl(context, step := z3.to_Ast(reason))
            if z3.Z3_get_symbol_string(context, z3.Z3_get_decl_name(context, kind)) == "inst":
                z3.Z3_ast_vector_push(context, taken.vector, step)
            elif not z3.Z3_get_app_num_args(context, step):
                is_instance[reason] = False

    z3.Z3_solver_register_on_clause(context, solver.solver, None, note)
    return _core(solver, count), taken


class Exhausted(Exception):
    pass


class Oracle:
    """Says which sets of some claims, which have no quantifier, contradict each other. It takes them by position."""

    def __init__(self, declarations: str, claims: Sequence[str], most_checks: int = 10**6) -> None:
        import z3

        text = "".join(f"(assert (=> {ASSUMED}{at} {claim}))" for at, claim in enumerate(claims))
        self._solver, self._left = _solver(declarations + text, len(claims), _GROUND), most_checks
        self._switches = [z3.Bool(f"{ASSUMED}{at}", self._solver.ctx) for at in range(len(claims))]
        self._positions = {switch.ast.value: at for at, switch in enumerate(self._switches)}

    def contradict(self, among: Sequence[int]) -> bool:
        import z3

        self._left -= 1
        if self._left < 0:
            raise Exhausted
        switches = (z3.Ast * len(among))(*(self._switches[at].ast for at in among))
        return bool(
            z3.Z3_solver_check_assumptions(self._solver.ctx.ref(), self._solver.solver, len(among), switches)
            == z3.Z3_L_FALSE
        )

    def core(self, among: Sequence[int]) -> list[int] | None:
        import z3

        if not self.contradict(among):
            return None
        found, context = self._solver.unsat_core(), self._solver.ctx.ref()
        return sorted(
            self._positions[z3.Z3_ast_vector_get(context, found.vector, at).value] for at in range(len(found))
        )

    def least(self, among: Sequence[int]) -> list[int] | None:
        """None can be left out. Later ones are left out first."""
        kept = self.core(among)
        for at in reversed(kept or ()):
            if kept and at in kept and (fewer := self.core([other for other in kept if other != at])) is not None:
                kept = fewer
        return kept


class Cases:
    """Goes through the ways in which some tests can come out, given claims that have no quantifier."""

    def __init__(self, declarations: str, claims: Sequence[str], tests: Sequence[str]) -> None:
        import z3

        named = (f"(= {ASSUMED}{at} {test})" for at, test in enumerate(tests))
        self._solver = _solver(
            declarations + "".join(f"(assert {each})" for each in (*claims, *named)), len(tests), _GROUND
        )
        self._tests = [z3.Bool(f"{ASSUMED}{at}", self._solver.ctx) for at in range(len(tests))]
        self._names = [test.decl() for test in self._tests]

    def next(self) -> list[bool] | None:
        """None once Z3 finds no more."""
        import z3

        if self._solver.check() != z3.sat:
            return None
        model = self._solver.model()
        context, found = self._solver.ctx.ref(), z3.Z3_L_TRUE
        values = (z3.Z3_model_get_const_interp(context, model.model, each.ast) for each in self._names)
        return [bool(value) and z3.Z3_get_bool_value(context, value) == found for value in values]

    def exclude(self, outcomes: Mapping[int, bool]) -> None:
        import z3

        self._solver.add(
            z3.Or([z3.Not(self._tests[at]) if holds else self._tests[at] for at, holds in outcomes.items()])
        )


def instances(
    text: str, count: int, limits: Limits, seed: int, build: Callable[[str | int | Fraction, Sequence[Any]], T]
) -> list[tuple[str, list[T]]] | None:
    """The name and the values of some instances that give the contradiction. `build` makes a term from its parts."""
    import z3

    solver = _solver(text, count, limits, seed)
    context, (found, taken) = solver.ctx.ref(), _watched(solver, count)
    if found is None or (needed := _needed(solver, count, taken, limits)) is None:
        return None

    @functools.cache
    def built(term: z3.ExprRef) -> T:
        if z3.Z3_is_numeral_ast(context, term.as_ast()) and term.sort_kind() == z3.Z3_INT_SORT:
            return build(int(z3.Z3_get_numeral_string(context, term.as_ast())), ())
        if z3.Z3_is_numeral_ast(context, term.as_ast()) and term.sort_kind() == z3.Z3_REAL_SORT:
            return build(Fraction(z3.Z3_get_numeral_string(context, term.as_ast())), ())
        return build(term.decl().name(), [*map(built, term.children())])

    return [(step.arg(0).qid(), [*map(built, step.arg(step.num_args() - 2).children())]) for step in needed]


def _needed(solved: z3.Solver, count: int, taken: z3.AstVector, limits: Limits) -> list[z3.ExprRef] | None:
    """Of the instances that a run took. Each has its axiom, the denials of its literals, its values and its depth."""
    import z3

    ground, context = _solver("", 0, limits), solved.ctx.ref()
    ground.add(*(each for each in solved.assertions() if not z3.is_quantifier(each)))
    ground.add(*(z3.Bool(f"{ASSUMED}{at}", solved.ctx) for at in range(count)))
    switches, sort = z3.AstVector(ctx=solved.ctx), z3.BoolSort(solved.ctx)
    for at in range(len(taken)):
        switch = z3.Z3_mk_const(context, z3.Z3_mk_int_symbol(context, at), sort.ast)
        z3.Z3_ast_vector_push(context, switches.vector, switch)
        step = z3.Z3_ast_vector_get(context, taken.vector, at)
        denials = (z3.Z3_get_app_arg(context, step, k) for k in range(1, z3.Z3_get_app_num_args(context, step) - 2))
        parts = [switch, *denials]
        together = z3.Z3_mk_and(context, len(parts), (z3.Ast * len(parts))(*parts))
        z3.Z3_solver_assert(context, ground.solver, z3.Z3_mk_not(context, together))
    assumed = (z3.Ast * len(taken))(*(z3.Z3_ast_vector_get(context, switches.vector, at) for at in range(len(taken))))
    if z3.Z3_solver_check_assumptions(context, ground.solver, len(taken), assumed) != z3.Z3_L_FALSE:
        return None
    return [taken[int(each.decl().name().removeprefix("k!"))] for each in ground.unsat_core()]
