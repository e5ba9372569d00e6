"""Telling a crash from an exception that is raised on purpose, and writing it down so that it can be repeated."""

import ast
import builtins
import contextlib
import functools
import itertools
import linecache
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from pytest_code2lean.autoprove.importing import identifier
from pytest_code2lean.gates.contract import failing_call
from pytest_code2lean.ir.types import ObjectType, Type
from pytest_code2lean.sampling.budget import Line
from pytest_code2lean.sampling.forms import Built
from pytest_code2lean.sampling.histories import can_be_built
from pytest_code2lean.sampling.objects import shown
from pytest_code2lean.sampling.reaching import has_a_past
from pytest_code2lean.sampling.trial import Attempt, Breach, Trial
from pytest_code2lean.sampling.values import scalars, size
from pytest_code2lean.source import records
from pytest_code2lean.source.definitions import name_in_python, unwrap
from pytest_code2lean.source.state.project import is_standard, real_path
from pytest_code2lean.subject import Subject

#: A recursion that overflows the stack on arguments as small as this would never have ended.
_SMALL = 100


@dataclass(frozen=True)
class Counterexample:
    is_crash: bool
    line: Line
    #: Python that repeats it, with what happens in a comment.
    code: tuple[str, ...]


def excused(subject: Subject, attempt: Attempt) -> type[BaseException] | None:
    """The class of what the call raised, if the code means to raise it, or if the input is only too large."""
    breach = attempt.breach
    if not (breach and breach.kind == "exception" and isinstance(attempt, Trial) and (error := attempt.seen.error)):
        return None
    if breach.limit:
        numbers = (abs(each) for each in scalars(attempt.args) if isinstance(each, int))
        return error if max([size(attempt.args)[0], *numbers]) > _SMALL else None
    checks = subject.contract.checks
    if subject.mark.law or (checks and checks.raises is not None):
        return None
    if re.search(rf"\b{re.escape(error.__name__)}\b", unwrap(subject.mark.function).__doc__ or ""):
        return error
    # The breach has the last line in the function's own file, which may be the call of a helper in another.
    own = breach.line and breach.line[0]
    others = (each for each in attempt.lines if each[0] != own and not _is_library(real_path(each[0])))
    places = {*filter(None, [breach.line]), *others}
    meant = ((file, line) for file in {file for file, _ in places} for line in _deliberate(file, error))
    return None if places.isdisjoint(meant) else error


def _is_library(file: Path) -> bool:
    """When icontract or deal raises, a contract has been broken."""
    return is_standard(file) or any(file.is_relative_to(real_path(each)) for each in _checkers())


def _checkers() -> list[str]:
    return [folder for name in ("icontract", "deal") for folder in getattr(sys.modules.get(name), "__path__", ())]


@functools.cache
def _nodes(file: str) -> list[ast.Raise | ast.FunctionDef]:
    tree = ast.parse("".join(linecache.getlines(file)))
    return [node for node in ast.walk(tree) if isinstance(node, ast.Raise | ast.FunctionDef)]


def _deliberate(file: str, error: type[BaseException]) -> set[int]:
    """The lines of each `raise` that may mean this class, and of each `assert` that checks a function's arguments."""
    found: list[ast.stmt] = []
    for node in _nodes(file):
        if isinstance(node, ast.Raise) and not _names_another(node, error):
            found.append(node)
        elif error is AssertionError and isinstance(node, ast.FunctionDef):
            opening = itertools.takewhile(_is_check, node.body[ast.get_docstring(node) is not None :])
            found += (line for line in opening if isinstance(line, ast.Assert))
    return {line for node in found for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)}


def _names_another(node: ast.Raise, error: type[BaseException]) -> bool:
    """`raise KeyError(names[at])` does not mean its own `IndexError`."""
    name = ast.unparse(node.exc.func).rpartition(".")[2] if isinstance(node.exc, ast.Call) else ""
    return error.__module__ == "builtins" and name[:1].isupper() and getattr(builtins, name, None) is not error


def _is_check(line: ast.stmt) -> bool:
    return isinstance(line, ast.Assert) or (isinstance(line, ast.If) and isinstance(line.body[-1], ast.Raise))


def is_real(subject: Subject, attempt: Attempt) -> bool:
    """Not if an argument holds an instance that was made up, with fields that no calls may lead to."""
    form = attempt.breach and attempt.breach.form
    built = form.histories if isinstance(form, Built) else [None] * len(attempt.args)
    pairs = list(zip(subject.signature.parameters, built, strict=True))[_constructs(subject) :]
    made_up = (each for each, history in pairs if not history)
    return not any(_needs_calls(part) for each in made_up for part in each.type.parts)


def _constructs(subject: Subject) -> bool:
    return name_in_python(subject.mark.function).endswith(".__init__")


def _needs_calls(type_: Type) -> bool:
    is_object = isinstance(type_, ObjectType) and type_.cls is not None and not records.is_data(type_.cls)
    return is_object and (has_a_past(type_) or not can_be_built(type_))


def counterexample(subject: Subject, attempt: Attempt, module: ModuleType, line: Line) -> Counterexample:
    """`line` is that of the definition, for a call that goes wrong on no line of its own."""
    assert attempt.breach
    return repeated_by(_pasteable(subject, attempt), subject, attempt.breach, module, line)


def repeated_by(code: list[str], subject: Subject, breach: Breach, module: ModuleType, line: Line) -> Counterexample:
    """The last line of `code` is the call."""
    *before, call = code
    happens = " ".join(breach.text.partition(", but `raises` does not declare")[0].split("\n"))
    is_crash = breach.kind != "result" and not subject.mark.law
    place = breach.line if breach.line and not breach.line[0].startswith("<") else line
    return Counterexample(is_crash, place, (*_imports(subject, code, module), *before, f"{call}  # {happens}"))


def _pasteable(subject: Subject, attempt: Attempt) -> list[str]:
    *before, call = failing_call(subject, attempt).split("\n")
    name = name_in_python(subject.mark.function)
    owner = name.rpartition(".")[0]
    if subject.mark.given and call.startswith(f"{name}("):
        # The test itself takes no arguments, and would draw its own.
        return [*before, f"{name}.hypothesis.inner_test({owner and f'{owner}(), '}{call[len(name) + 1 :]}"]
    if _constructs(subject):
        given = zip(subject.signature.parameters[1:], attempt.args[1:], strict=True)
        return [f"{owner}({', '.join(each.lead + shown(value, each.type) for each, value in given)})"]
    return [*before, call]


def _imports(subject: Subject, code: list[str], module: ModuleType) -> list[str]:
    names: list[str] = []
    with contextlib.suppress(SyntaxError, ValueError):  # A very long argument is cut short.
        names = [node.id for node in ast.walk(ast.parse("\n".join(code))) if isinstance(node, ast.Name)]
    parts = (part for parameter in subject.signature.parameters for part in parameter.type.parts)
    classes = {part.cls.__qualname__.partition(".")[0]: part.cls.__module__ for part in parts if part.cls}
    lines, sources = [], dict[str, list[str]]()
    for name in sorted({*names} - {*subject.signature.names}):
        standard = (each for each in ("collections", "datetime", "decimal", "fractions") if name in _names(each))
        if name in sys.stdlib_module_names and f"{name}." in "\n".join(code):
            lines.append(f"import {name}")
        elif source := module.__name__ if name in vars(module) else classes.get(name) or next(standard, None):
            sources.setdefault(source, []).append(name)
    for source, wanted in sources.items():
        if all(part == identifier(part) for part in source.split(".")):
            lines.append(f"from {source} import {', '.join(wanted)}")
        else:
            lines += [f"{name} = __import__({source!r}, fromlist=['_']).{name}" for name in wanted]
    return lines


def _names(module: str) -> set[str]:
    return vars(__import__(module)).keys() - vars(builtins).keys()
