"""Searching again with a proposer's hints, for a proof that stands without them.

Hints change neither the model nor the statement. What they define, such as a law, goes into the proof's own text.
"""

from __future__ import annotations

import ast
import contextlib
import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker
from pytest_code2lean.emit.functions import definitions
from pytest_code2lean.emit.printer import show_commands
from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.interpreter import on_entry
from pytest_code2lean.ir.problems import BadContract, Refusal, Unsupported
from pytest_code2lean.ir.spec import FunctionSpec, Hint, original
from pytest_code2lean.sampling.reading import reached
from pytest_code2lean.search.attempts import Attempt
from pytest_code2lean.source.definitions import owner_of, unwrap
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.source.proposed_hints import ProposedHints
from pytest_code2lean.source.untrusted import fields_of
from pytest_code2lean.subject import Subject

_HEADING = "-- The search found this proof from a proposer's hints. Checking it needs none of them."
_QUOTE = "--   "
_DATA = (int, bool, str, bytes, list, tuple, set, frozenset, dict)


def search_with_hints(
    subject: Subject, hints: ProposedHints, checker: Checker, inputs: Sequence[Sequence[Any]], timeout: float
) -> Attempt:
    """With no proof, the explanation is for the proposer."""
    from pytest_code2lean.search.proofs import search_proof
    from pytest_code2lean.search.refuting import refutation

    assert subject.spec and subject.translation
    try:
        spec = hinted(subject, hints)
    except BadContract as error:
        return Attempt(None, str(error))
    if subject.spec.hints and refutation(subject.spec, inputs):
        # The proposer cannot mend what the user wrote.
        spec = replace(spec, hints=tuple(hint for hint in spec.hints if hint not in subject.spec.hints))
    if wrong := refutation(spec, inputs):
        return Attempt(None, wrong)
    known = {lean_names.function(function.name) for function in subject.spec.functions}
    added = show_commands(each for each in definitions(spec) if _name(each) not in known)
    context = replace(subject.translation, statement=f"{subject.translation.statement}\n{added}")
    found = search_proof(spec, context, checker, inputs, timeout)
    quoted = "".join(f"{_QUOTE}{line}\n" for line in str(hints).split("\n"))
    above = f"{_HEADING}\n{quoted}\n{added}" + "\n" * bool(added)
    return Attempt(found.proof and above + found.proof, found.explanation, found.draft and above + found.draft)


def hints_in(proof: str) -> str:
    """Those that it was found from, if any."""
    first, *rest = proof.split("\n")
    quoted = itertools.takewhile(lambda line: line.startswith("--"), rest if first == _HEADING else ())
    return "\n".join(line[len(_QUOTE) :] for line in quoted)


def hinted(subject: Subject, hints: ProposedHints) -> FunctionSpec:
    """The subject's own functions and contract, with the hints and what they define. Raises `BadContract`."""
    assert subject.spec
    try:
        contract = hints.added_to(subject.contract, *_vocabulary(subject))
        read = extract(subject.mark.function, subject.signature, contract)
    except Unsupported as error:
        problems = (each.what + f"; {each.advice}" * bool(each.advice) for each in error.problems)
        raise BadContract("\n".join(["The hints cannot be put into Lean:", *dict.fromkeys(problems)])) from None
    except RecursionError:
        raise BadContract("the hints are nested too deeply") from None
    known = {function.name: function for function in subject.spec.functions}
    for function in read.functions:
        if (own := known.setdefault(function.name, function)).parameters != function.parameters:
            raise BadContract(f"the hints call `{own.name}` with other types than the code and the contract do")
    functions = tuple(known.values())

    def over(spec: FunctionSpec) -> FunctionSpec:
        placed = (_without_copies(hint, known[hint.helper]) if hint.helper else hint for hint in spec.hints)
        return replace(spec, functions=functions, hints=tuple(placed), callees=tuple(map(over, spec.callees)))

    return over(read)


def _vocabulary(subject: Subject) -> tuple[dict[str, object], set[str]]:
    """The functions, classes and plain constants that the code and the contract mention; and the attributes."""
    spec, marked = subject.spec, unwrap(subject.mark.function)
    assert spec
    # Reading a function can import what it imports, so one that was left unread, as in a dead branch, stays so.
    places = {(function.file, function.line) for function in spec.functions}
    read = [each for each in reached(subject) if (each.file, each.node.lineno) in places]
    if claims := [each.function for each in subject.contract.predicates]:
        read += reached(subject, *claims)
    names: dict[str, object] = {type_.cls.__name__: type_.cls for type_ in spec.declared if type_.cls}
    for definition in read:
        mentioned = {node.id for node in ast.walk(definition.node) if isinstance(node, ast.Name)}
        for name in sorted(mentioned.difference(definition.function.__code__.co_varnames)):
            with contextlib.suppress(Refusal):
                value = definition.lookup(name)
                if type(value) in _DATA or any(unwrap(value) is each.function for each in read):
                    names.setdefault(name, value)
    members = (name for type_ in spec.declared for name in type_.fields)
    methods = (each.function.__name__ for each in read if owner_of(each.function))
    of_old = (var.name.partition("'")[0] for function in spec.functions for var in function.parameters)
    return {marked.__name__: marked} | names, {*fields_of(spec.declared), *members, *methods, *of_old}


def _without_copies(hint: Hint, helper: ir.Function) -> Hint:
    """For a user's `old.n`, a helper's model keeps a copy of `n`. A proposer has to do with `n` before the loop."""
    nodes = list(ir.walk(helper))
    loops = [node for node in nodes if isinstance(node, ir.Loop)]
    if not (loop := next((each for each in loops if each.number == hint.loop), None)):
        return hint
    outermost = next(each for each in loops if any(node is loop for node in ir.walk(each)))
    earlier = itertools.takewhile(lambda node: node is not outermost, nodes)
    changed = {node.var.name for node in earlier if isinstance(node, ir.Assign)}
    changed |= set() if outermost is loop else ir.assigned(outermost)
    read = {var for expr in (hint.invariant, hint.measure) if expr for var in ir.free(expr)}
    renamed: dict[ir.Expr, ir.Expr] = {}
    for var in helper.parameters:
        if (old := ir.Var(original(var.name), var.type)) in read and old.name not in ir.assigned(*helper.body):
            if var.name in changed:
                raise BadContract(f"`{helper.name}` changes `{var.name}` before its loop {loop.number}: drop its `old`")
            renamed[old] = ir.Var(on_entry(var.name), var.type) if var.name in ir.assigned(loop) else var
    invariant, measure = (expr and ir.substitute(expr, renamed) for expr in (hint.invariant, hint.measure))
    return replace(hint, invariant=invariant, measure=measure)


def _name(command: lean.Command) -> str:
    definition = command.definitions[0] if isinstance(command, lean.Mutual) else command
    assert isinstance(definition, lean.Definition)
    return definition.name
