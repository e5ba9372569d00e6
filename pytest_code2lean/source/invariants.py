"""`lean_invariant`: which invariants a mark has to keep, and which marks get items."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence

from pytest_code2lean.ir.problems import BadContract
from pytest_code2lean.marking import INVARIANTS, Invariant, Mark, member_name, public_methods
from pytest_code2lean.source.checks import Condition, class_invariants
from pytest_code2lean.source.contract_wrappers import invariants_of, validators_of
from pytest_code2lean.source.definitions import as_declared, is_python, name_in_python, owner_of, unwrap
from pytest_code2lean.source.stores import home_of

#: They run before there is an instance for a claim to hold of.
_EARLY = ("__new__", "__post_init__")


def method_name(mark: Mark) -> str:
    name = str(mark.name if mark.keeps else name_in_python(mark.function)).rpartition(".")[2]
    return member_name(mark.keeps, name) if mark.keeps else name


def invariants_for(mark: Mark) -> list[Invariant]:
    """Those of the class's module and of the mark's: which other modules are imported depends on the run."""
    cls, name = mark.keeps or _class_of(mark), method_name(mark)
    if cls is None:
        return []
    checked = [Invariant(cls, each.function, (), None) for each in library_invariants(mark)]
    if _is_private(name):
        return checked
    own = (
        each
        for each in INVARIANTS
        if each.cls is cls and any(each.namespace is h for h in (mark.namespace, home_of(cls)))
    )
    return checked + [each for each in own if not (isinstance(each.skip, list | tuple) and name in each.skip)]


def library_invariants(mark: Mark) -> list[Condition]:
    """Those of icontract and deal. deal checks them around private methods too. Raises `Unsupported`."""
    cls, name = mark.keeps or _class_of(mark), method_name(mark)
    if cls is None or name in _EARLY or (_is_private(name) and not validators_of(cls)):
        return []
    return class_invariants(cls)


def _is_private(name: str) -> bool:
    return name in _EARLY or (name.startswith("_") and not name.endswith("__"))


def _class_of(mark: Mark) -> type | None:
    if not is_python(mark.function) or isinstance(as_declared(mark.function), staticmethod | classmethod):
        return None
    code, owner = unwrap(mark.function).__code__, owner_of(mark.function)
    stated = mark.types.get(code.co_varnames[0]) if code.co_argcount and isinstance(mark.types, Mapping) else None
    return stated if owner and isinstance(stated, type) else owner if code.co_argcount else None


def check(invariant: Invariant) -> None:
    """Raises `BadContract`."""
    try:
        inspect.signature(invariant.predicate).bind(None)
    except (TypeError, ValueError):
        what = f"`lean_invariant` takes a function of the instance, as in `lambda self: …`, not {invariant.predicate!r}"
        raise BadContract(what) from None
    if not isinstance(invariant.skip, list | tuple):
        raise BadContract(f'`skip` is a list of method names, as in `["reset"]`, not {invariant.skip!r}')
    for name in invariant.skip:
        if name == "__init__" or not (isinstance(name, str) and hasattr(invariant.cls, name)):
            choices = (
                ", ".join(sorted({repr(member_name(invariant.cls, each)) for each in public_methods(invariant.cls)}))
                or "nothing"
            )
            raise BadContract(f"`skip` names {name!r}, but can only name {choices}")


def _has_invariants(mark: Mark) -> bool:
    """Without reading them, which is for `extract` to do."""
    cls = _class_of(mark)
    return bool(cls and (invariants_of(cls) or validators_of(cls) or invariants_for(mark)))


def in_effect(marks: Sequence[Mark]) -> list[Mark]:
    """Of one module's marks, without an invariant's on a method that has its own: that one keeps the invariant too."""
    own = (mark for mark in marks if not (mark.keeps or mark.name) and _has_invariants(mark))
    taken = {(_class_of(mark), unwrap(mark.function)) for mark in own}
    kept: dict[object, Mark] = {}
    for mark in sorted((mark for mark in marks if mark.keeps), key=lambda mark: bool(mark.pending)):
        method = inspect.getattr_static(mark.keeps, "__init__") if mark.function is mark.keeps else mark.function
        if (mark.keeps, unwrap(method)) not in taken:
            kept.setdefault((mark.keeps, mark.name), mark)
    return [mark for mark in marks if not mark.keeps or kept.get((mark.keeps, mark.name)) is mark]
