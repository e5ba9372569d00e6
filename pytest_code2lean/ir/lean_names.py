"""What Python's variables, functions, classes and exceptions are called in Lean."""

import functools
import re
from collections.abc import Container
from importlib.resources import files

from pytest_code2lean.ir import lean
from pytest_code2lean.ir.types import DeclaredType

#: The marked function's name in the intermediate form and in Lean, so that renaming it changes no proof.
MODEL = "model"
#: Lean's keywords without an underscore, and the names that generated text uses.
_RESERVED = """abbrev at attribute axiom bif by calc catch coinductive decide default deriving do dsimproc elab end
    example exists export extends false fn forall fun generalizing have haveI hiding idbg include inductive infix infixl
    infixr inferInstanceAs initialize instance let letI local logNamedError logNamedErrorAt logNamedWarning
    logNamedWarningAt macro match matches max meta min model mut mutual namespace nofun nomatch noncomputable none
    nonrec notation omit opaque open partial postfix prefix private protected public renaming repeat scoped seal section
    show simproc some sorry structure suffices syntax then theorem throwNamedError throwNamedErrorAt true universe
    unless unsafe unseal until using variable where"""
#: Each of Lean's other keywords starts with one of these words and an underscore.
_PREFIXES = """add assert binder builtin by cbv coinductive dbg declare decreasing deprecated docs dsimproc elab eval
    grind include inductive init leading let macro match max mod nat no norm partial py recommended register run set
    show simproc tactic termination trailing unif unlock with without"""
_TAKEN, _TAKEN_PREFIXES = frozenset(_RESERVED.split()), tuple(f"{prefix}_" for prefix in _PREFIXES.split())
_UNQUALIFIED = frozenset(["decide", "default", "false", "max", "min", "none", "some", "true"])
_BUILT_IN_ERRORS = (
    *(AssertionError, AttributeError, IndexError, KeyError, OverflowError, TypeError),
    *(UnboundLocalError, ValueError, ZeroDivisionError),
)
#: What Lean declares under a structure or an inductive type, and what we do.
_GENERATED = """below brecOn casesOn ctorElim ctorElimType ctorIdx enumToBitVec eq_iff_enumToBitVec_eq enumToBitVec_le
    ext ext_iff mk noConfusion noConfusionType ofNat ofNat_ctorIdx rec recOn toCtorIdx"""
_UNDER_A_TYPE = frozenset(_GENERATED.split())


def _escaped(name: str, clashes: bool, mark: str) -> str:
    if not name.isascii():
        return f"«{name}»"
    return name + mark if clashes and "'" not in name else name


def _is_keyword(name: str) -> bool:
    return name in _TAKEN or name.startswith(_TAKEN_PREFIXES) or name == "_"


def variable(name: str) -> str:
    return _escaped(name, _is_keyword(name) or name[0].isupper(), "''")


def function(name: str) -> str:
    """Inside one helper, another's name would hide Lean's own."""
    escaped = _escaped(name, name in _UNQUALIFIED or name in _taken_by_lean(), "'")
    return MODEL if name == MODEL else f"fn.{escaped}"


def field(name: str, types_in_sight: Container[str] = ()) -> str:
    """Of a record, or the member of an enum. It would hide a type of its name, so it then gets two marks."""
    if not name.isidentifier():
        return "«" + re.sub(r"[^\w -]", lambda odd: f"%{ord(odd[0])};", name) + "»"
    if name in types_in_sight or name in _taken_by_lean():
        return f"{name}''" if name.isascii() else f"«{name}''»"
    return _escaped(name, _is_keyword(name) or name in _UNDER_A_TYPE, "'")


@functools.lru_cache(maxsize=1024)
def fields(type_: DeclaredType) -> tuple[str, ...]:
    in_sight = {part.name for part in type_.parts if isinstance(part, DeclaredType)}
    return tuple(field(name, in_sight) for name in type_.fields)


def declared(name: str) -> str:
    """Of a record or an enum. No variable has this name, since those that begin with a capital get two marks."""
    if not name.isascii() or not name.isidentifier():
        return "«class " + re.sub(r"[«»\s]", "_", name) + "»"
    free = (each for each in (name, f"{name}'") if name[0].isupper() and each not in _taken_by_lean())
    return next(free, f"Class'{name}")


@functools.cache
def _taken_by_lean() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("lean_roots.txt").read_text(encoding="utf-8").split())


def error(exception: type[BaseException]) -> lean.Term:
    """Extraction has checked that no two classes of one function share a name."""
    if exception in _BUILT_IN_ERRORS:
        return lean.Name(f".{exception.__name__}")
    return lean.apply(".other", lean.String(exception.__qualname__))
