"""A goal's terms, as Python for a reader: `Py.sum (Py.take xs i) = total` is `sum(xs[:i]) == total`.

What Python has no word for keeps its Lean name, as a call.
"""

import ast
import keyword
import re
from collections.abc import Sequence

from pytest_code2lean.checker import Goal, Node, Term
from pytest_code2lean.ir.printing import written

_LABELS = ("Py.Proving", "Py.Index", "Py.Raising", "True")
_MOST_ITEMS = 12
_FORMS = {
    **{sign: f"{{0}} {sign} {{1}}" for sign in "+-*%<"},
    **{f"Py.{name}": f"{name}({{0}})" for name in ("len", "sum", "abs", "sorted", "str")},
    **{f"Py.{name}": f"math.{name}({{0}})" for name in ("isqrt", "factorial")},
    **{f"Py.{name}": f"math.{name}({{0}}, {{1}})" for name in ("gcd", "lcm", "comb", "perm")},
    **{f"Py.{name}": f"{{0}}.{name}({{1}})" for name in ("count", "index", "find", "rfind", "join")},
    **dict.fromkeys(("↑", "Decidable.decide", "Py.value", "Option.some", "Int.ofNat"), "{0}"),
    **dict.fromkeys(("=", "BEq.beq"), "{0} == {1}"),
    **dict.fromkeys(("≠", "bne"), "{0} != {1}"),
    **dict.fromkeys(("∧", "Bool.and"), "{0} and {1}"),
    **dict.fromkeys(("∨", "Bool.or"), "{0} or {1}"),
    **dict.fromkeys(("¬", "Bool.not", "List.isEmpty"), "not {0}"),
    **dict.fromkeys(("/", "Py.div"), "{0} // {1}"),
    **dict.fromkeys(("^", "Py.pow"), "{0} ** {1}"),
    **dict.fromkeys(("True", "Bool.true"), "True"),
    **dict.fromkeys(("False", "Bool.false"), "False"),
    **dict.fromkeys(("ite", "cond"), "{1} if {0} else {2}"),
    "≤": "{0} <= {1}",
    "Py.Ascending": "{0} == sorted({0})",
    "GT.gt": "{0} > {1}",
    "GE.ge": "{0} >= {1}",
    "→": "not {0} or {1}",
    "↔": "bool({0}) == bool({1})",
    "∋": "{1} in {0}",
    "++": "{0} + {1}",
    "::": "[{0}] + {1}",
    "<+:": "{1}[:len({0})] == {0}",
    "…": "...",
    "Neg.neg": "-{0}",
    "Dvd.dvd": "{1} % {0} == 0",
    "Min.min": "min({0}, {1})",
    "Max.max": "max({0}, {1})",
    "Int.toNat": "max({0}, 0)",
    "Int.natAbs": "abs({0})",
    "Prod.mk": "({0}, {1})",
    "Prod.fst": "{0}[0]",
    "Prod.snd": "{0}[1]",
    "Option.none": "None",
    "Option.isSome": "{0} is not None",
    "Option.isNone": "{0} is None",
    "Option.getD": "{1} if {0} is None else {0}",
    "List.length": "len({0})",
    "List.reverse": "{0}[::-1]",
    "List.dropLast": "{0}[:-1]",
    "List.zip": "list(zip({0}, {1}))",
    "List.flatten": "sum({0}, [])",
    "List.count": "{1}.count({0})",
    "List.map": "list(map({0}, {1}))",
    "List.filter": "list(filter({0}, {1}))",
    "List.Perm": "Counter({0}) == Counter({1})",
    "List.Nodup": "len(set({0})) == len({0})",
    "Py.get": "{0}[{1}]",
    "Py.take": "{0}[:{1}]",
    "Py.drop": "{0}[{1}:]",
    "Py.slice": "{0}[{1}:{2}]",
    "Py.set": "with_item({0}, {1}, {2})",
    "Py.range": "list(range({0}, {1}))",
    "Py.times": "{0} * {1}",
    "Py.product": "math.prod({0})",
    "Py.minimum": "min({0})",
    "Py.maximum": "max({0})",
    "Py.less": "{0} < {1}",
    "Py.ofBool": "int({0})",
    "Py.mod": "{0} % {1}",
    "Py.bitAnd": "{0} & {1}",
    "Py.bitOr": "{0} | {1}",
    "Py.bitXor": "{0} ^ {1}",
    "Py.shiftLeft": "{0} << {1}",
    "Py.shiftRight": "{0} >> {1}",
    "Py.bitLength": "{0}.bit_length()",
    "Py.bitCount": "{0}.bit_count()",
    "Py.setOf": "set({0})",
    "Py.setAdd": "{0} | {{{1}}}",
    "Py.keys": "list({0})",
    "Py.values": "list({0}.values())",
    "Py.lookup": "{0}.get({1})",
    "Py.store": "{0} | {{{1}: {2}}}",
    "Py.dictOf": "dict({0})",
    "Py.counter": "Counter({0})",
    "Py.Returns": "returns({0})",
}
_QUANTIFIERS = {"∀": "all", "∃": "any", "Py.AllIn": "all", "Py.AnyIn": "any", "Py.AllOf": "all", "Py.AnyOf": "any"}


def facts_of(goal: Goal) -> list[Term]:
    """Without those that only say what the goal is for."""
    facts = (each.type for each in goal.hypotheses if each.is_fact)
    return [each for each in facts if not (isinstance(each, Node) and each.head in _LABELS)]


def assumptions(goal: Goal) -> list[str]:
    return list(dict.fromkeys(map(as_python, facts_of(goal))))


def as_python(term: Term) -> str:
    try:
        return written(ast.parse(_text(term), mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError):  # Python's parser takes less nesting than Lean does.
        return "..."


def _text(term: Term) -> str:
    """In brackets, which `as_python` takes off where they are not needed."""
    if isinstance(term, int):
        return f"({term})" if abs(term) < 10**100 else "(...)"
    return _name(term) if isinstance(term, str) else f"({_compound(term)})"


def _compound(term: Node) -> str:
    match term:
        case Node("=", (claim, Node("Bool.true"))):
            return _text(claim)
        case Node("=", (claim, Node("Bool.false"))):
            return f"not {_text(claim)}"
        case Node("¬", (Node("=", (left, right)),)):
            return f"{_text(left)} != {_text(right)}"
        case Node("number" | "string", (value,)):
            return repr(value)
        case Node("list", items):
            return f"[{_listed(items) if len(items) <= _MOST_ITEMS else _listed(items[:5]) + ', ...'}]"
        case Node("fun", (name, _, body)):
            return f"lambda {_text(name)}: {_text(body)}"
        case Node("apply", (function, *args)):
            return f"{_text(function)}({_listed(args)})"
        case Node("∀" | "∃", (name, _, Node("→" | "∧" as joint, (Node("∋", (source, item)), body)))) if (
            item == name and joint == {"∀": "→", "∃": "∧"}[term.head]
        ):
            return f"{_QUANTIFIERS[term.head]}({_text(body)} for {_text(name)} in {_text(source)})"
        case Node("∀" | "∃", (name, type_, body)):
            return f"{_QUANTIFIERS[term.head]}({_text(body)} for {_text(name)} in every({_text(type_)}))"
        case Node("Py.AllIn" | "Py.AnyIn", (low, high, Node("fun", (name, _, body)))):
            return f"{_QUANTIFIERS[term.head]}({_text(body)} for {_text(name)} in range({_listed([low, high])}))"
        case Node("Py.AllOf" | "Py.AnyOf", (source, Node("fun", (name, _, body)))):
            return f"{_QUANTIFIERS[term.head]}({_text(body)} for {_text(name)} in {_text(source)})"
        case Node("List.map", (Node("fun", (name, _, body)), source)):
            return f"[{_text(body)} for {_text(name)} in {_text(source)}]"
        case Node("List.filter", (Node("fun", (name, _, test)), source)):
            return f"[{_text(name)} for {_text(name)} in {_text(source)} if {_text(test)}]"
        case Node("Py.SumIn", (low, high, Node("fun", (name, _, body)))):
            return f"sum({_text(body)} for {_text(name)} in range({_listed([low, high])}))"
    form = _FORMS.get(term.head)
    if form and len(term.args) == len(set(re.findall(r"\{\d\}", form))):
        return form.format(*map(_text, term.args))
    owner, _, last = term.head.rpartition(".")
    match term.args:
        case (Node(_, _, Node(type_)) as record,) if type_ == owner and owner not in ("List", "Option", "Int"):
            return f"{_text(record)}.{_name(last)}"
    name = ".".join(map(_name, term.head.removeprefix("fn.").removesuffix(".mk").split(".")))
    return f"{name}({_listed(term.args)})" if term.args else name


def _listed(terms: Sequence[Term]) -> str:
    return ", ".join(map(_text, terms))


def _name(name: str) -> str:
    """`i✝¹` is `i_1`, so that names which Lean keeps apart stay apart."""
    name = re.sub(r"\W", "_", name.strip("«»").translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"_{name}"
