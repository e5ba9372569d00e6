"""The statement that every proof has to prove, and the entries that evaluate it."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.emit.statements import NOTHING
from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.lean import TRUE, Term
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.library import family
from pytest_code2lean.passes.premises import decimals

_ERROR, _OUTCOME = lean.Local("error'"), lean.Local("outcome'")


def statement(spec: FunctionSpec) -> list[lean.Command]:
    given, args = terms.parameters(spec.model.parameters), _arguments(spec)
    holds = lean.apply("Py.Sat", _call(spec), lean.apply("Post", *args), lean.apply("Errors", *args))
    return [
        precondition(spec),
        claimed("Post", (*given, terms.parameter(spec.outcome)), _post(spec)),
        claimed("Errors", (*given, lean.Parameter(_ERROR, lean.Name("Py.Err"))), _errors(spec)),
        claimed("Statement", (), lean.for_all(given, lean.implies(lean.apply("Pre", *args), holds))),
    ]


def claimed(name: str, parameters: Sequence[lean.Parameter], claim: Term) -> lean.Command:
    return lean.Definition("def", name, tuple(parameters), lean.PROP, claim)


def precondition(spec: FunctionSpec) -> lean.Command:
    return claimed("Pre", terms.parameters(spec.model.parameters), _pre(spec))


def claim(spec: FunctionSpec, assuming: Term = TRUE) -> Term:
    """The statement about a callee, in one piece. The caller has to show `Pre`, and may use `assuming` for that."""
    pre = _pre(spec) if assuming == TRUE else lean.infix(assuming, "→", _pre(spec))
    post, errors = terms.function_of(spec.outcome, _post(spec)), lean.fun(lean.Parameter(_ERROR), _errors(spec))
    holds = lean.apply("Py.Sat", _call(spec), post, errors)
    return lean.for_all(terms.parameters(spec.model.parameters), lean.infix(pre, "→", holds))


def _domain(spec: FunctionSpec) -> list[ir.Expr]:
    required = [clause.expr for clause in spec.requires]
    return [functools.reduce(lambda a, b: ir.Logic(True, a, b), required)] if required else []


def _pre(spec: FunctionSpec) -> Term:
    """Where `requires` itself raises, the input stays in the domain and no outcome is allowed."""
    facts = [fact for var in spec.model.parameters for fact in family(var.type).facts(terms.term(var))]
    if _signals(spec):
        return lean.conjoin([*facts, _unless_signalled(spec)])
    return lean.conjoin([*facts, *(lean.implies(terms.safe(each), terms.proposition(each)) for each in _domain(spec))])


def _signals(spec: FunctionSpec) -> list[ir.Expr]:
    parts = decimals.conditions(spec) if decimals.uses_decimals(spec) else ()
    return [each for each in parts if decimals.refuses_by_signal(spec, each)]


def _unless_signalled(spec: FunctionSpec) -> Term:
    """A condition such as `price >= 0` raises on NaN, and is written to keep such values out."""
    rest: Term = TRUE
    signalling = _signals(spec)
    for each in reversed(decimals.conditions(spec)):
        safe, holds = terms.safe(each), lean.conjoin([terms.proposition(each), rest])
        rest = lean.conjoin([safe, holds]) if each in signalling else lean.implies(safe, holds)
    return rest


def _sound(spec: FunctionSpec) -> list[Term]:
    signalling = _signals(spec)
    is_known = signalling and all(each in signalling or terms.safe(each) == TRUE for each in decimals.conditions(spec))
    return [
        terms.safe(expr) for expr in (*([] if is_known else _domain(spec)), *(when.expr for _, when in spec.raises))
    ]


def _promises(spec: FunctionSpec) -> dict[Term, str]:
    """The parts of `Post`, each with what it says in Python."""
    parts = dict.fromkeys(_sound(spec), "`requires` and `raises` never raise themselves")
    for error, when in spec.raises:
        parts.setdefault(
            lean.negate(terms.proposition(when.expr)), f"it raises {error.__name__} whenever `{when.text}`"
        )
    for each in spec.ensures:
        parts.setdefault(terms.safe(each.expr), f"`{each.text}` never raises")
        parts.setdefault(terms.proposition(each.expr), f"the result satisfies `{each.text}`")
    return {part: meaning for part, meaning in parts.items() if part != TRUE}


def _post(spec: FunctionSpec) -> Term:
    return lean.conjoin(_promises(spec))


def post_conjuncts(spec: FunctionSpec) -> list[str]:
    """What each conjunct of `Post` says, as Lean counts them."""
    return [meaning for part, meaning in _promises(spec).items() for _ in lean.operands("∧", part)]


def _errors(spec: FunctionSpec) -> Term:
    def is_(error: type[BaseException]) -> Term:
        return lean.infix(_ERROR, "=", lean_names.error(error))

    allowed = [
        lean.conjoin([is_(error), terms.proposition(when.expr)])
        for declared, when in spec.raises
        for error in spec.errors
        if issubclass(error, declared) and error is not NotModelled
    ]
    allowed += [is_(error) for error in spec.errors if issubclass(error, spec.may_raise)]
    return lean.conjoin([*_sound(spec), lean.chain("∨", allowed)]) if allowed else lean.FALSE


def model_template(spec: FunctionSpec) -> lean.Command:
    """How a proposer's model has to begin."""
    return lean.Definition("def", MODEL, terms.parameters(spec.model.parameters) or NOTHING, _result(spec), lean.ANY)


def model_check(spec: FunctionSpec) -> lean.Command:
    """Lean accepts this only if a proposer's model has that type."""
    taken = [terms.lean_type(var.type) for var in spec.model.parameters] or [lean.UNIT_TYPE]
    return lean.Definition("example", "", (), lean.chain("→", [*taken, _result(spec)]), lean.Name(f"@{MODEL}"))


def entry(parameters: Sequence[ir.Var], body: Term) -> Term:
    """A `Py.Entry` that takes the tuple of these."""
    return lean.apply("Py.entry", lean.fun(lean.Parameter(terms.pattern(parameters), _product(parameters)), body))


def decision(name: str, *args: Term) -> Term:
    return lean.apply("@decide", lean.apply(name, *args), lean.By(f"unfold {name}; infer_instance"))


def model_entry(spec: FunctionSpec) -> Term:
    return entry(spec.model.parameters, _call(spec))


def contract_entry(spec: FunctionSpec) -> Term:
    parameters, args, result = spec.model.parameters, _arguments(spec), terms.term(spec.outcome)
    given = written("{0} × Option {1}", _product(parameters), terms.lean_type(spec.outcome.type))
    judged = lean.apply(
        "Py.judged",
        decision("Pre", *args),
        _OUTCOME,
        lean.fun(lean.Parameter(result), decision("Post", *args, result)),
        lean.Items("[]", tuple(map(lean_names.error, spec.errors))),
        lean.fun(lean.Parameter(_ERROR), decision("Errors", *args, _ERROR)),
    )
    taken = lean.Parameter(lean.tupled([terms.pattern(parameters), _OUTCOME]), given)
    return lean.apply("Py.entry", lean.fun(taken, judged))


def _product(variables: Sequence[ir.Var]) -> Term:
    return lean.product(terms.lean_type(var.type) for var in variables)


def _result(spec: FunctionSpec) -> Term:
    return lean.apply("Py.Res", terms.lean_type(spec.model.returns))


def _call(spec: FunctionSpec) -> Term:
    return lean.apply(lean_names.function(spec.root), *(_arguments(spec) or [lean.UNIT]))


def _arguments(spec: FunctionSpec) -> list[Term]:
    return [*map(terms.term, spec.model.parameters)]
