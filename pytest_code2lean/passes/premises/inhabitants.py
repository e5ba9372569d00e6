"""The model of an abstract container is a list, a set or a dict. A few of its inhabitants act otherwise."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pytest_code2lean import ir
from pytest_code2lean.ir.problems import Problem
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library.containers import inhabitants
from pytest_code2lean.passes.premises.places import operations

_SEARCHES = r"\{0\} in \{1\}|\{0\}\.(count|index)\(.*"
_STORES = r"\{0\}(\[.*\] = |\.(append|extend|insert)\(| \+= ).*"
_COMPARES = r"\{0\} [=!<>]=? \{1\}"


@dataclass(frozen=True)
class _Deviant:
    """A class, and a pattern for the spellings of the operations on which it differs from the model."""

    name: str
    operations: str


_DEVIANTS = (
    _Deviant("str", _SEARCHES),  # It looks for a substring.
    _Deviant("bytes", _SEARCHES),  # It raises for a number that is no byte.
    _Deviant("bytearray", f"{_SEARCHES}|{_STORES}|{_COMPARES}"),
    _Deviant("deque", rf"(del )?\{{0\}}\[.*:.*|\{{0\}}\.(sort\(|pop\(\{{).*|\{{0\}} \+ \{{1\}}|{_COMPARES}"),
    _Deviant("dict", r"(collections\.Counter|dict)\(\{0\}\)"),  # They take its values too.
    _Deviant("dict_keys", r"\{0\}\.(?!isdisjoint).*"),
    _Deviant("OrderedDict", _COMPARES),
    _Deviant("Counter", rf"{_COMPARES}|\{{0\}}(\.update\(| \|).*|del .*"),
)
#: They make up a value where a dict raises KeyError.
_TOTAL = ("defaultdict", "Counter")


def premises(spec: FunctionSpec) -> Iterator[str]:
    abstract = [(var, part) for var in spec.model.parameters for part in var.type.parts if part.is_abstract]
    if not abstract:
        return
    nodes = ir.walk(*spec.functions, *(clause.expr for clause in spec.clauses))
    used = [(node, arg.type) for node in nodes if isinstance(node, ir.Prim) for arg in _containers(node)]
    misses = spec.observes(KeyError)
    for var, part in dict.fromkeys(abstract):
        own = [node for node, type_ in used if type_.is_abstract and (type_.kind, type_.args) == (part.kind, part.args)]
        found = {each.name for each in _DEVIANTS for node in own if re.fullmatch(each.operations, node.op.python)}
        found -= {"dict"} if part.kind == "dict" else set()
        if misses and any(node.op.python == "{0}[{1}]" and node.op.raises for node in own):
            found.update(_TOTAL)
        if names := [cls.__name__ for cls in inhabitants(part) if cls.__name__ in found]:
            which = f"`{var.name}`" if _is_whole(var.type, part) else f"each `{part}` in `{var.name}`"
            yield f"{which} is no {' or '.join(f'`{name}`' for name in names)}"


def _containers(node: ir.Prim) -> tuple[ir.Expr, ...]:
    return tuple(
        map(
            ir.bare, node.args[1:] if node.op.python == "{0} in {1}" else node.args[: 2 if " " in node.op.python else 1]
        )
    )


def _is_whole(type_: Type, part: Type) -> bool:
    return part in (type_, *(type_.args if type_.kind == "optional" else ()))


def problems(spec: FunctionSpec) -> Iterator[Problem]:
    for function, line, node in operations(spec.code):
        if node.op.is_update and node.type.name == "AbstractSet":
            for name in {var.name for var in ir.free(node.args[0])} & set(function.mutates):
                what = f"this changes the caller's `{name}` if it is a set, and not if it is a frozenset"
                yield Problem(function.file, line, what, "write it as in `s = s | t`, or annotate it as a `set`")
