"""Asking the translator about one function."""

import itertools
import re
from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from enum import StrEnum
from types import FunctionType

from pytest_code2lean import ir
from pytest_code2lean.emit import translate
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Problem, Unsupported
from pytest_code2lean.ir.types import NeverType
from pytest_code2lean.marking import Mark
from pytest_code2lean.scanning.declaring import NotRun
from pytest_code2lean.source.contract import Contract
from pytest_code2lean.source.definitions import as_declared, owner_of
from pytest_code2lean.source.extraction import extract
from pytest_code2lean.source.signature import BadSignature, Signature, read_signature

_GUESSES = (types.INT, types.STR, types.list_of(types.INT), types.BYTES)
#: With more parameters to guess than this, all get the same type.
_MAX_MIXED = 2
_LOOP_COST, _ITEMS_PER_NODE = 40, 4
_UNANNOTATED = re.compile(r"(?:`(\w+)`|the result) has no type annotation")
_NOT_RUN = "it uses a package, or a value or class that only running the module would give"


class State(StrEnum):
    READY = "ready"
    NEEDS_TYPES = "needs types"
    MARKED = "marked"
    BLOCKED = "blocked"
    UNDECIDED = "undecided"
    CRASHED = "crashed"


@dataclass(frozen=True)
class Judgement:
    file: str
    line: int
    name: str
    state: State
    problems: tuple[Problem, ...] = ()
    #: For a function that needs types: some with which it has a model, by parameter and "return".
    guess: tuple[tuple[str, str], ...] = ()
    #: For one that is ready: a guess at the work of proving it, from the size of its model.
    cost: int = 0


def judge(function: FunctionType, marked: bool) -> Judgement:
    code = function.__code__
    plain = Judgement(code.co_filename, code.co_firstlineno, function.__qualname__, State.MARKED)
    if marked:
        return plain
    if "." in plain.name and owner_of(function) is None:
        return replace(plain, state=State.UNDECIDED, problems=(Problem(plain.file, plain.line, _NOT_RUN),))
    try:
        return _judge(function, plain)
    except Exception as error:
        problem = Problem(plain.file, plain.line, f"the translator crashed: {error!r}")
        return replace(plain, state=State.CRASHED, problems=(problem,))


def _judge(function: FunctionType, plain: Judgement) -> Judgement:
    declared = as_declared(function)
    problems: Sequence[Problem] = ()
    try:
        signature = read_signature(Mark(declared, function.__module__, plain.file, plain.line))
    except BadSignature as error:
        signature, problems = error.partial, error.problems
    except Unsupported as error:
        return _refused(plain, error.problems)
    missing = [found[1] or "return" for each in problems if (found := _UNANNOTATED.fullmatch(each.what))]
    others = [each for each in problems if not _UNANNOTATED.fullmatch(each.what)]
    try:
        spec = extract(declared, signature, Contract())
    except Unsupported as error:
        return _refused(plain, [*others, *error.problems])
    if others:
        return _refused(plain, others)
    if not missing:
        translate(spec)
        return replace(plain, state=State.READY, cost=sum(map(_cost, spec.nodes)))
    for guessed in _guesses(signature, missing):
        try:
            result = extract(declared, guessed, Contract()).result.type
        except Unsupported:
            continue
        known = {**{each.name: each.type for each in guessed.parameters}, "return": result}
        if not result.contains(NeverType):
            guess = tuple((name, str(type_)) for name, type_ in known.items() if name in missing)
            return replace(plain, state=State.NEEDS_TYPES, guess=guess)
    what = "it has no annotations, and no model with any of the common types"
    return replace(plain, state=State.UNDECIDED, problems=(Problem(plain.file, plain.line, what),))


def _cost(node: ir.Node) -> int:
    if isinstance(node, ir.Const) and isinstance(node.value, Sized):
        return 1 + len(node.value) // _ITEMS_PER_NODE
    return _LOOP_COST if isinstance(node, ir.Loop | ir.Fold | ir.Map | ir.Quantify) else 1


def _guesses(signature: Signature, missing: Sequence[str]) -> Iterator[Signature]:
    names = [name for name in signature.names if name in missing]
    uniform = [(type_,) * len(names) for type_ in _GUESSES]
    mixed = itertools.product(_GUESSES, repeat=len(names)) if len(names) <= _MAX_MIXED else ()
    for choice in dict.fromkeys((*uniform, *mixed)):
        chosen = dict(zip(names, choice, strict=True))
        parameters = (replace(each, type=chosen.get(each.name, each.type)) for each in signature.parameters)
        yield replace(signature, parameters=tuple(parameters))


def _refused(plain: Judgement, problems: Sequence[Problem]) -> Judgement:
    if certain := sorted({each for each in problems if NotRun.__name__ not in each.what}):
        return replace(plain, state=State.BLOCKED, problems=tuple(certain))
    return replace(plain, state=State.UNDECIDED, problems=(replace(problems[0], what=_NOT_RUN, advice=""),))


def kind_of(problem: Problem) -> str:
    """Without the names that differ from function to function, so that problems can be counted."""
    if re.fullmatch(r"`[\w.]+` has no model", problem.what):
        return problem.what
    what = re.sub(r"^(in `\w+`, )+|: .*", "", problem.what, flags=re.DOTALL)
    return re.sub(r"`(?!async`|try`|is`)[^`]*`", "`…`", what)
