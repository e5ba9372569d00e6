"""Recognising a function by the Lean text that another version of the translator gave it.

Keys and brackets differ between versions. Version 2 also had records as nested pairs, and members of enums as numbers.
An outline leaves all that out: `let due : Int := due + line.tax` and `let due : Int := (due + line.2.2)` have one.
It only says whose files these are. What they hold is checked as ever.
"""

import re
from collections.abc import Iterable

from pytest_code2lean.ir import lean_names
from pytest_code2lean.ir.types import DeclaredType, EnumType
from pytest_code2lean.library.enums import Enums
from pytest_code2lean.store.statements import without_names

#: `Pre` and `Errors` are left out, since versions differ in what they add to them.
_DEFINITION = re.compile(r"(?ms)^def (?!Pre\b|Errors\b|Statement\b).*?(?=^\S|\Z)")
_NAME = r"(?:«[^»]*»|[^\W\d][\w']*)"
_MEMBER = re.compile(rf"{_NAME}\.{_NAME}")
_FIELD = re.compile(rf"(?<=[\w')»])(?<!\bPy)(?<!\bList)\.({_NAME})")
_TOKEN = re.compile(rf"{_NAME} :=|:=|=>|{_NAME}|\.?\d+|[-+*/%^<≤>≥=≠∧∨¬∈]")


def outline(text: str, declared: Iterable[DeclaredType] = ()) -> str:
    """Of the functions and the claim about the result. `declared` has the records and enums that the text names."""
    members, fields = dict[str, str](), dict[str, str]()
    for type_ in declared:
        if isinstance(type_, EnumType):
            name = lean_names.declared(type_.name)
            members |= {f"{name}.{member}": str(at) for at, member in enumerate(Enums(type_).members)}
        else:
            last = len(type_.fields) - 1
            fields |= {each: ".2" * at + ".1" * (at < last) for at, each in enumerate(lean_names.fields(type_))}
    text = without_names("".join(_DEFINITION.findall(text)))
    text = _MEMBER.sub(lambda found: members.get(found[0], found[0]), text)
    text = _FIELD.sub(lambda found: fields.get(found[1], found[0]), text)
    return " ".join(filter(_is_telling, _TOKEN.findall(text)))


def _is_telling(token: str) -> bool:
    """Not a type, a label, or a name that the translator made up."""
    return not (token[0].isupper() or "'" in token or token.endswith((":=", "=>")))
