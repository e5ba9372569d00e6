"""The calls into Z3. It is imported on the first of them, which a frozen run never makes."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import z3

T = TypeVar("T")
#: With a number after it, the switch of an assumption.
ASSUMED = "on"
#: Z3 does not count all of its work on products.
_MILLISECONDS = 3000
_GROUND_WORK = 1_000_000


@functools.lru_cache(maxsize=32)
def _context(proof: bool, thread: int) -> z3.Context:
    import z3

    return z3.Context(proof=proof)


def _solver(text: str, count: int, work: int, depth: int = 0, seed: int = 0, proof: bool = False) -> z3.Solver:
    import z3

    solver = z3.SimpleSolver(ctx=_context(proof, threading.get_ident()))
    solver.set(auto_config=False, mbqi=False, rlimit=work, timeout=_MILLISECONDS, random_seed=seed, ctrl_c=False)
    solver.set("qi.eager_threshold", float(depth), "qi.lazy_threshold", float(depth), "arith.solver", 6)
    solver.from_string("".join(f"(declare-const {ASSUMED}{at} Bool)" for at in range(count)) + text)
    return solver


def _checked(text: str, count: int, work: int, depth: int, seed: int = 0, proof: bool = False) -> z3.Solver | None:
    import z3

    solver = _solver(text, count, work, depth, seed, proof)
    switches = (z3.Bool(f"{ASSUMED}{at}", solver.ctx) for at in range(count))
    return solver if solver.check(*switches) == z3.unsat else None


def _core(solver: z3.Solver) -> list[int]:
    return sorted(int(each.decl().name().removeprefix(ASSUMED)) for each in solver.unsat_core())


def core(text: str, count: int, work: int, *, depth: int) -> list[int] | None:
    """Some of the `count` assumptions, which contradict the text."""
    solver = _checked(text, count, work, depth)
    return None if solver is None else _core(solver)


class Exhausted(Exception):
    pass


class Oracle:
    """Says which sets of some claims, which have no quantifier, contradict each other. It takes them by position."""

    def __init__(self, declarations: str, claims: Sequence[str], most_checks: int = 10**6) -> None:
        import z3

        text = "".join(f"(assert (=> {ASSUMED}{at} {claim}))" for at, claim in enumerate(claims))
        self._solver, self._left = _solver(declarations + text, len(claims), _GROUND_WORK), most_checks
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


def instances(
    text: str, count: int, work: int, depth: int, seed: int, build: Callable[[str | int, Sequence[Any]], T]
) -> list[tuple[str, list[T]]] | None:
    """The name and the values of each instance in a proof of the contradiction. `build` makes a term from its parts."""
    import z3

    if (solver := _checked(text, count, work, depth, seed, proof=True)) is None:
        return None
    context, proof = solver.ctx.ref(), solver.proof()

    @functools.cache
    def built(term: z3.ExprRef) -> T:
        if z3.Z3_is_numeral_ast(context, term.as_ast()) and term.sort_kind() == z3.Z3_INT_SORT:
            return build(int(z3.Z3_get_numeral_string(context, term.as_ast())), ())
        return build(term.decl().name(), [*map(built, term.children())])

    found, pending, seen = [], [proof.as_ast()], set()
    while pending:
        if (identity := z3.Z3_get_ast_id(context, step := pending.pop())) in seen:
            continue
        seen.add(identity)
        if z3.Z3_get_ast_kind(context, step) != z3.Z3_APP_AST:
            continue
        if z3.Z3_get_decl_kind(context, z3.Z3_get_app_decl(context, step)) == z3.Z3_OP_PR_QUANT_INST:
            instance = z3.ExprRef(step, solver.ctx)
            found.append((instance.arg(0).arg(0).arg(0).qid(), [*map(built, instance.decl().params())]))
        pending += (z3.Z3_get_app_arg(context, step, at) for at in range(z3.Z3_get_app_num_args(context, step) - 1))
    return found
