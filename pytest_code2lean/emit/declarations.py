"""The user's records and enums, as Lean's structures and inductive types.

@dataclass(frozen=True)          structure Line where
class Line:                        price : Int
    price: int                     deriving DecidableEq, Inhabited
"""

from __future__ import annotations

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.emit import terms
from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.lean import Term
from pytest_code2lean.ir.lean_notation import template, written
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.ir.types import DeclaredType, EnumType, ItselfType, SetType, Type
from pytest_code2lean.library import family
from pytest_code2lean.library.enums import TABLES, Enums
from pytest_code2lean.library.tuples import product

#: Deriving equality takes time that grows much faster than the number of fields. Past this, it goes by the key.
_MOST_FIELDS_DERIVED = 20
#: Python itself cannot take a deeper tree apart.
_DEEPEST = 1000
_VALUE = lean.Local("value'")


def declarations(spec: FunctionSpec) -> Iterator[lean.Command]:
    """Each after those that it holds."""
    keyed = _keyed(spec)
    tables = {(node.args[0].type, node.op): node for node in spec.nodes if isinstance(node, ir.Prim) and node.row.table}
    for number, type_ in enumerate(spec.declared, 1):
        if isinstance(type_, EnumType):
            yield lean.Enumeration(lean_names.declared(type_.name), tuple(Enums(type_).members))
            yield from (_table(type_, name, tables[type_, op]) for name, op in TABLES.items() if (type_, op) in tables)
        else:
            fields = zip(lean_names.fields(type_), map(terms.lean_type, type_.args), strict=True)
            deriving = ("Inhabited",) if _is_wide(type_) or type_.contains(ItselfType) else ("DecidableEq", "Inhabited")
            yield lean.Structure(lean_names.declared(type_.name), tuple(fields), deriving)
        if type_ in keyed:
            yield _key(type_)
        if type_.args and type_.cls and not type_.lacks("order"):
            yield _order(type_, number)
        if _is_wide(type_):
            yield _instance("DecidableEq", type_, lean.Name("Py.equalByKey"))


def wire_forms(spec: FunctionSpec) -> Iterator[lean.Command]:
    """What evaluating needs besides. A record travels as the list of its fields, and a member as its position."""
    keyed = _keyed(spec)
    for type_ in spec.declared:
        if isinstance(type_, EnumType):
            yield from () if type_ in keyed else [_key(type_)]
            encoded, decode = written(".int {0}", lean.Projection(_VALUE, "ctorIdx")), lean.apply("Py.decodeMember")
        else:
            fields = (lean.apply("Py.encode", product(type_).field(_VALUE, at)) for at in range(len(type_.args)))
            encoded = lean.apply(".list", lean.Items("[]", tuple(fields)))
            decode = lean.apply("Py.decodeRecord", _under(type_, "mk"))
        forms = (("Py.Encode", lean.fun(lean.Parameter(_VALUE), encoded), ".null"), ("Py.Decode", decode, "none"))
        for kind, body, failure in forms:
            whole: Term = lean.Items("⟨⟩", (body,))
            if any(isinstance(part, ItselfType) and part.origin is type_.cls for part in type_.parts):
                # Each level of a tree is handled with the instance for one level fewer.
                deeper = lean.fun(lean.Parameter(lean.Local("inner'"), lean.apply(kind, terms.lean_type(type_))), whole)
                last = lean.Items("⟨⟩", (lean.fun(lean.Parameter(lean.ANY), lean.Name(failure)),))
                whole = lean.apply("Nat.repeat", deeper, lean.Number(_DEEPEST), last)
            yield _instance(kind, type_, whole)


def _is_wide(type_: Type) -> bool:
    return isinstance(type_, DeclaredType) and len(type_.args) > _MOST_FIELDS_DERIVED and not type_.contains(ItselfType)


def _keyed(spec: FunctionSpec) -> set[Type]:
    """Those that need an order in Lean: Python orders them, or they are in a set, which the model keeps ascending."""
    ordered = [each for each in spec.types if isinstance(each, SetType) or _is_wide(each)]
    ordered += [each for each in spec.declared if each.cls and not each.lacks("order")]
    return {part for each in ordered for part in each.parts if isinstance(part, DeclaredType)}


def _key(type_: DeclaredType) -> lean.Command:
    if isinstance(type_, EnumType):
        key_type, key = template("Int"), lean.Projection(_VALUE, "ctorIdx")
        back = written("fun key' => {0} (Int.toNat key')", _under(type_, "ofNat"))
        return _keyed_by(type_, key_type, key, back)
    fields = _fields(type_, _VALUE)
    back = written("Py.spread {0}" if type_.args else "fun key' => {0}", _under(type_, "mk"))
    return _keyed_by(type_, lean.product(map(terms.lean_type, type_.args)), fields, back)


def _fields(type_: Type, record: Term) -> Term:
    return lean.tupled(product(type_).field(record, at) for at in range(len(type_.args)))


def _order(type_: Type, number: int) -> lean.Command:
    """What lets a proof compare two records as it does tuples."""
    a, b = ir.Var("a", type_), ir.Var("b", type_)
    wholes = terms.term(a), terms.term(b)
    same = written("Py.less {0} {1} = Py.less {2} {3}", *wholes, *(_fields(type_, each) for each in wholes))
    name = f"fn.order'{number}"
    return lean.Definition("@[simp, grind =] theorem", name, terms.parameters((a, b)), same, lean.Name("rfl"))


def _keyed_by(type_: Type, key_type: Term, key: Term, back: Term) -> lean.Command:
    fields = lean.Record((("key", lean.fun(lean.Parameter(_VALUE), key)), ("ofKey", back)))
    return lean.Definition("instance", "", (), lean.apply("Py.Keyed", terms.lean_type(type_), key_type), fields)


def _table(type_: EnumType, name: str, read: ir.Prim) -> lean.Command:
    arms = zip(Enums(type_).members, read.row.table, strict=True)
    body = lean.Match(
        _VALUE, tuple((lean.Name(f".{member}"), family(read.type).literal(value)) for member, value in arms)
    )
    given = (lean.Parameter(_VALUE, terms.lean_type(type_)),)
    return lean.Definition("@[simp] abbrev", _under(type_, name).text, given, terms.lean_type(read.type), body)


def _instance(of: str, type_: Type, body: Term) -> lean.Command:
    return lean.Definition("instance", "", (), lean.apply(of, terms.lean_type(type_)), body)


def _under(type_: DeclaredType, name: str) -> lean.Name:
    return lean.Name(f"{lean_names.declared(type_.name)}.{name}")
