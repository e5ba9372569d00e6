"""The statement that every proof has to prove, and the entries that evaluate it."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.emit import names, terms
from pytest_code2lean.emit.brackets import argument, clause, conjuncts
from pytest_code2lean.ir.spec import MODEL, FunctionSpec
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library import NotModelled


def statement(spec: FunctionSpec) -> str:
    parameters, args = spec.model.parameters, _arguments(spec)
    bound = names.binders(parameters)
    whole = f"Pre{args} → Py.Sat ({MODEL}{args or ' ()'}) (Post{args}) (Errors{args})"
    return (
        f"{precondition(spec)}\n"
        f"def Post{bound}{names.binders([spec.outcome])} : Prop :=\n  {_post(spec)}\n\n"
        f"def Errors{bound} (error' : Py.Err) : Prop :=\n  {_errors(spec)}\n\n"
        f"def Statement : Prop :=\n  {f'∀{bound}, ' if parameters else ''}{whole}\n"
    )


def precondition(spec: FunctionSpec) -> str:
    return f"def Pre{names.binders(spec.model.parameters)} : Prop :=\n  {_pre(spec)}\n"


def claim(spec: FunctionSpec, assuming: str = terms.TRUE) -> str:
    """The statement about a callee, in one piece. The caller has to show `Pre`, and may use `assuming` for that."""
    pre = _pre(spec) if assuming == terms.TRUE else f"{assuming} → {_pre(spec)}"
    call, post = names.function(spec.root) + _arguments(spec), terms.lambda_(spec.outcome, _post(spec))
    return (
        f"∀{names.binders(spec.model.parameters)}, ({pre}) → Py.Sat ({call}) ({post}) (fun error' => {_errors(spec)})"
    )


def _domain(spec: FunctionSpec) -> list[ir.Expr]:
    required = [clause.expr for clause in spec.requires]
    return [functools.reduce(lambda a, b: ir.Logic(True, a, b), required)] if required else []


def _pre(spec: FunctionSpec) -> str:
    """Where `requires` itself raises, the input stays in the domain and no outcome is allowed."""
    facts = [fact for var in spec.model.parameters for fact in type_facts(terms.term(var), var.type)]
    return terms.conjoin(
        [*facts, *(terms.implies(terms.safe(each), terms.proposition(each)) for each in _domain(spec))]
    )


def _sound(spec: FunctionSpec) -> list[str]:
    return [terms.safe(expr) for expr in (*_domain(spec), *(when.expr for _, when in spec.raises))]


def _promises(spec: FunctionSpec) -> dict[str, str]:
    """The parts of `Post`, each with what it says in Python."""
    parts = dict.fromkeys(_sound(spec), "`requires` and `raises` never raise themselves")
    for error, when in spec.raises:
        parts.setdefault(
            terms.negate(terms.proposition(when.expr)), f"it raises {error.__name__} whenever `{when.text}`"
        )
    for each in spec.ensures:
        parts.setdefault(terms.safe(each.expr), f"`{each.text}` never raises")
        parts.setdefault(terms.proposition(each.expr), f"the result satisfies `{each.text}`")
    return {part: meaning for part, meaning in parts.items() if part != terms.TRUE}


def _post(spec: FunctionSpec) -> str:
    return terms.conjoin(_promises(spec))


def post_conjuncts(spec: FunctionSpec) -> list[str]:
    """What each conjunct of `Post` says, as Lean counts them."""
    return [meaning for part, meaning in _promises(spec).items() for _ in range(conjuncts(clause(part, "∧")))]


def _errors(spec: FunctionSpec) -> str:
    allowed = [
        terms.conjoin([f"error' = {names.error(error)}", terms.proposition(when.expr)])
        for declared, when in spec.raises
        for error in spec.errors
        if issubclass(error, declared) and error is not NotModelled
    ]
    allowed += [f"error' = {names.error(error)}" for error in spec.errors if issubclass(error, spec.may_raise)]
    return terms.conjoin([*_sound(spec), " ∨ ".join(map(clause, allowed))]) if allowed else "False"


def type_facts(text: str, type_: Type, depth: int = 1) -> Iterator[str]:
    """What holds of every Python value of a type, and not of every Lean value that stands for one."""
    item, text = f"item'{depth}", argument(text)
    if type_.kind in ("bytes", "str"):
        yield f"∀ {item} ∈ {text}, 0 ≤ {item} ∧ {item} < {256 if type_.kind == 'bytes' else 0x110000}"
    elif type_.is_enum:
        yield f"0 ≤ {text} ∧ {text} < {len(type_.fields)}"
    elif type_.kind == "tuple":
        for index, part in enumerate(type_.args):
            yield from type_facts(terms.field(text, type_, index), part, depth)
    elif type_.args:
        if type_.kind in ("set", "dict"):
            yield f"Py.setOf {text} = {text}" if type_.kind == "set" else f"List.Nodup (Py.keys {text})"
        inner = Type("tuple", type_.args) if type_.kind == "dict" else type_.item
        yield from (f"∀ {item} ∈ {text}, {fact}" for fact in type_facts(item, inner, depth + 1))


def model_header(spec: FunctionSpec) -> str:
    """How a proposer's model has to begin."""
    parameters = names.binders(spec.model.parameters) or " (_ : Unit)"
    return f"def {MODEL}{parameters} : Py.Res {names.type_argument(spec.model.returns)} :="


def model_check(spec: FunctionSpec) -> str:
    """Lean accepts this only if a proposer's model has that header's type."""
    parameters = [names.type_argument(var.type) for var in spec.model.parameters] or ["Unit"]
    return f"example : {' → '.join(parameters)} → Py.Res {names.type_argument(spec.model.returns)} := @{MODEL}\n"


def model_entry(spec: FunctionSpec) -> str:
    parameters = spec.model.parameters
    taken = f"({names.pattern(parameters)} : {names.product(var.type for var in parameters)})"
    return f"Py.entry fun {taken} => {MODEL}{_arguments(spec) or ' ()'}"


def contract_entry(spec: FunctionSpec) -> str:
    parameters, args = spec.model.parameters, _arguments(spec)

    def decided(name: str, last: str = "") -> str:
        return f"@decide ({name}{args}{last}) (by unfold {name}; infer_instance)"

    given = f"({names.product(var.type for var in parameters)}) × Option {names.type_argument(spec.outcome.type)}"
    result, error = terms.term(spec.outcome), "error'"
    return (
        f"Py.entry fun (({names.pattern(parameters)}, outcome') : {given}) =>\n"
        f"  Py.judged ({decided('Pre')}) outcome' (fun {result} => {decided('Post', ' ' + result)})\n"
        f"    [{', '.join(map(names.error, spec.errors))}] (fun {error} => {decided('Errors', ' ' + error)})"
    )


def _arguments(spec: FunctionSpec) -> str:
    return "".join(f" {terms.term(var)}" for var in spec.model.parameters)
