"""What Python's variables, functions, types and exception classes are called in Lean."""

from collections.abc import Iterable

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import MODEL
from pytest_code2lean.ir.types import Type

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
_BUILT_IN_ERRORS = (
    *(AssertionError, AttributeError, IndexError, KeyError, OverflowError, TypeError),
    *(UnboundLocalError, ValueError, ZeroDivisionError),
)


def variable(name: str) -> str:
    if not name.isascii():
        return f"«{name}»"
    clashes = name in _TAKEN or name.startswith(_TAKEN_PREFIXES) or name[0].isupper() or name == "_"
    return f"{name}''" if clashes and "'" not in name else name


def function(name: str) -> str:
    return MODEL if name == MODEL else f"fn.{name if name.isascii() else f'«{name}»'}"


def error(exception: type[BaseException]) -> str:
    """Extraction has checked that no two classes of one function share a name."""
    if exception in _BUILT_IN_ERRORS:
        return f".{exception.__name__}"
    escaped = "".join(c if c.isalnum() or c in "._<>" else f"\\u{ord(c):04x}" for c in exception.__qualname__)
    return f'(.other "{escaped}")'


def lean_type(type_: Type) -> str:
    match type_.kind:
        case "int" | "bool":
            return type_.kind.capitalize()
        case "str" | "bytes":
            return "List Int"
        case "optional" | "unbound":
            return f"Option {type_argument(type_.item)}"
        case "list" | "vtuple" | "set" | "iterator":
            return f"List {type_argument(type_.item)}"
        case "dict":
            return f"List ({product(type_.args)})"
        case "tuple":
            return product(type_.args)
    return "Unit"


def type_argument(type_: Type) -> str:
    text = lean_type(type_)
    return f"({text})" if " " in text else text


def product(types: Iterable[Type]) -> str:
    parts = list(types)
    if len(parts) == 1:
        return lean_type(parts[0])
    return " × ".join(type_argument(part) if part.kind == "tuple" else lean_type(part) for part in parts) or "Unit"


def tupled(parts: Iterable[str]) -> str:
    """A term or pattern of a `product` type. One part must need no brackets."""
    items = list(parts)
    return items[0] if len(items) == 1 else f"({', '.join(items)})"


def pattern(variables: Iterable[ir.Var]) -> str:
    return tupled([variable(var.name) for var in variables] or ["_"])


def binders(variables: Iterable[ir.Var]) -> str:
    """With a space in front of each."""
    return "".join(f" ({variable(var.name)} : {lean_type(var.type)})" for var in variables)
