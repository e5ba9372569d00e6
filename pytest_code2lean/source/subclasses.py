"""The loaded subclasses of the user's classes, and what they do differently."""

from __future__ import annotations

import abc
import ast
import dataclasses
import inspect
import re
import sys
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.source.contract_wrappers import is_of_library
from pytest_code2lean.source.definitions import define, unwrap
from pytest_code2lean.source.stores import assigned_by, home_of, stores_of

#: Whether a class made inside a test exists depends on which tests have run, and on the garbage collector.
_INSIDE_A_TEST = re.compile(r"(\w+\.)*test\w*\.<locals>\.")
_ABSENT = object()
#: How each method of a subclass goes on to the checks of a dataclass.
PASSING = {"__post_init__": ("super().__post_init__()",), "__init__": ("super().__init__(", "self.__post_init__()")}


def descendants(cls: type) -> list[type]:
    """In an order that does not depend on that of the imports."""
    found: set[type] = set()
    pending = [cls]
    while pending:
        children = set[type](type.__subclasses__(pending.pop())) - found
        found |= children
        pending += children
    kept = (each for each in found if not _INSIDE_A_TEST.match(each.__qualname__) and not _is_replaced(each))
    return sorted(kept, key=lambda each: (len(each.__mro__), each.__module__, each.__qualname__))


def _is_replaced(cls: type) -> bool:
    """`dataclass(slots=True)` makes the class again, and leaves the first one as garbage."""
    options = vars(cls).get("__dataclass_params__")
    now = home_of(cls).get(cls.__qualname__, cls)
    return bool(options) and now is not cls and getattr(now, "__dataclass_params__", None) is options


def own_bases(cls: type) -> list[type]:
    """The class and its bases, without Python's own and those of the contract libraries."""
    bases = (base for base in cls.__mro__ if not is_of_library(base.__module__))
    return [base for base in bases if base.__module__.partition(".")[0] not in sys.stdlib_module_names]


def added_by(subclass: type, cls: type) -> list[type]:
    """The subclass, and those of its bases that `cls` does not have."""
    return [base for base in own_bases(subclass) if base not in cls.__mro__]


def beyond_class(cls: type) -> list[object]:
    """For a fingerprint: all outside a class's own body that reading it as a type depends on."""
    bases = own_bases(cls)
    names = sorted({name for base in bases for name in (*inspect.get_annotations(base), *assigned_by(base))})
    homes = {base.__module__: home_of(base) for base in bases}.values()
    assigning = [
        home.get(scope.owner.partition(".")[0] or scope.name)
        for home in homes
        for scope in stores_of(home).from_outside(names)
    ]
    return [*descendants(cls), *assigning]


def is_protocol(cls: type) -> bool:
    return bool(vars(cls).get("_is_protocol"))


def is_abstract(cls: type) -> bool:
    """It says that it is there to be subclassed, whether or not a method is left abstract."""
    names_metaclass = isinstance(cls, abc.ABCMeta) and not any(isinstance(b, abc.ABCMeta) for b in cls.__bases__)
    return inspect.isabstract(cls) or abc.ABC in cls.__bases__ or names_metaclass


def is_stub(member: Any) -> bool:
    """A method that leaves its work to subclasses."""
    match _statements(member):
        case [] | [ast.Pass()]:
            return True
        case [*_, ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError")))] as lines:
            return all(isinstance(line, ast.Assign) for line in lines[:-1])
    return bool(getattr(unwrap(member), "__isabstractmethod__", False))


def _statements(member: Any) -> list[ast.stmt] | None:
    """Without the docstring, and `...`."""
    try:
        body = define(member).node.body
    except Refusal:
        return None
    if not isinstance(body, list):
        return None
    return [line for line in body if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))]


def overrides(subclass: type, cls: type, name: str) -> bool:
    """Whether an instance of the subclass may get another method, property or class attribute by this name."""
    ours, theirs = (inspect.getattr_static(each, name, _ABSENT) for each in (cls, subclass))
    same = ours is theirs or (type(ours) is type(theirs) and type(ours) in (int, str, bytes) and ours == theirs)
    per_instance = dataclasses.is_dataclass(subclass) and name in {each.name for each in dataclasses.fields(subclass)}
    return not same or per_instance or any(name in assigned_by(base) for base in added_by(subclass, cls))


def keeps_checks(subclass: type, cls: type) -> bool:
    """Whether making one always runs the `__post_init__` of `cls`."""
    own = ((name, vars(base).get(name)) for base in subclass.__mro__[: subclass.__mro__.index(cls)] for name in PASSING)
    found = ((name, _statements(method)) for name, method in own if method)
    # An `__init__` with no source is the one that `dataclass` wrote.
    return all(passes_checks_on(name, lines or []) for name, lines in found if lines is not None or name != "__init__")


def passes_checks_on(method: str, lines: list[ast.stmt]) -> bool:
    passing = [at for at, line in enumerate(lines) if ast.unparse(line).startswith(PASSING[method])]
    return bool(passing) and not any(isinstance(n, ast.Return) for line in lines[: passing[0]] for n in ast.walk(line))


def constructs_alike(subclass: type, cls: type, *, copying: bool) -> bool:
    """Whether a call of `cls` would give the same fields with the subclass in its place. A copy is given them all."""
    hooks = ("__post_init__", "__new__", "__setattr__")
    generated = [base for base in added_by(subclass, cls) if "__init__" in vars(base)]
    if any(overrides(subclass, cls, name) for name in hooks) or any(
        _statements(vars(base)["__init__"]) is not None for base in generated
    ):
        return False
    ours, theirs = (list(inspect.signature(each).parameters.values()) for each in (cls, subclass))
    added = [each for each in theirs if each not in ours]
    return copying or (
        [each for each in theirs if each in ours] == ours and all(each.default is not each.empty for each in added)
    )
