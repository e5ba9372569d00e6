"""Seeded random programs that are well typed. Expressions come from the library's table, so new rows take part."""

import random
from collections import defaultdict
from dataclasses import replace

from primitive_rows import is_costly

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import (
    BOOL,
    BYTES,
    INT,
    STR,
    DictType,
    IteratorType,
    ListType,
    OptionalType,
    ProductType,
    TypeVariable,
    VarTupleType,
)
from pytest_code2lean.library import ROWS

PAIR, INTS = types.tuple_of(INT, STR), types.list_of(INT)
TYPES = [INT, INT, INT, BOOL, STR, STR, INTS, INTS, BYTES, PAIR, types.optional(INT), types.list_of(STR)]
TYPES += [types.set_of(INT), types.dict_of(STR, INT), types.vtuple_of(INT), types.list_of(INTS), types.BYTEARRAY]
TYPES += [types.optional(INTS), types.dict_of(STR, types.optional(INT))]
HEADER = "import bisect, collections, itertools, math, unicodedata\nfrom pytest_code2lean import lean_verified\n"
_LITERALS = {
    INT: [f"({number})" for number in (0, 1, 2, 3, -1, -5, 10, 255, 2**65)],
    BOOL: ["True", "False"],
    STR: ["''", "'a'", "' '", "'ab,A'", "'-12'", "'ßΣ'"],
    BYTES: ["b''", "b'a'", "b'\\xff 1'"],
    types.BYTEARRAY: ["bytearray(b'ab')"],
}
_ERRORS = ["ValueError", "IndexError", "KeyError", "LookupError", "ZeroDivisionError", "ArithmeticError", "TypeError"]
#: Iterators over the list `{0}`, and `{1}` is a number.
_LAZY = [
    "{0}",
    "reversed({0})",
    "itertools.accumulate({0})",
    "itertools.chain({0}, {0})",
    "(a + b for a, b in itertools.pairwise({0}))",
    "itertools.pairwise({0})",
    "enumerate({0}, {1})",
    "zip({0}, reversed({0}))",
    "zip({0}[1:], itertools.accumulate({0}))",
    "zip(range({1}), {0}, strict=True)",
    "zip(range(1, {1}, 2), range(0, {1}, -1), strict=True)",
]
_FORMATS = ["", "", "", "!s", "!r", ":>4", ":+,", ":03x", "!s:^5", "!r:<3", "!r:,", "!s:.1"]
_DISPLAYS = {ListType: "[{}]", types.SetType: "{{{}}}", types.TupleType: "({})", VarTupleType: "tuple([{}])"}


def _concrete(pattern, bound):
    if isinstance(pattern, TypeVariable):
        return bound[pattern.name]
    return replace(pattern, args=tuple(_concrete(arg, bound) for arg in pattern.args))


def _rows():
    """Each with its types filled in, in a few ways."""
    for row in (row for rows in ROWS.values() for row in rows if "lambda" not in row.op.python):
        for item, key in ((INT, STR), (INT, INT), (STR, STR), (INTS, INT), (PAIR, STR)):
            bound = {"T": item, "U": STR, "Comparable": item, "Ordered": item, "Key": key}
            yield row, tuple(_concrete(param, bound) for param in row.params), _concrete(row.result, bound)


def _can_make(type_):
    if isinstance(type_, IteratorType):
        return not type_.is_view and type_.item in TYPES
    return type_ in TYPES or type_ == types.NONE


_GIVING, _CHANGING = defaultdict(list), defaultdict(list)
for _each in dict.fromkeys(each for each in _rows() if all(map(_can_make, each[1]))):
    _GIVING[_each[2]].append(_each)
    _CHANGING[_each[0].update and _each[1][0]].append(_each)


class Program:
    def __init__(self, seed):
        self.pick, self.names, self.helpers = random.Random(seed), 0, []
        helpers = [self.function(f"helper{number}") for number in range(self.pick.choice([0, 0, 1, 2]))]
        self.text = "\n".join([HEADER, *helpers, f"@lean_verified\n{self.function('program')}"])

    def function(self, name):
        self.variables = {self.fresh(): self.pick.choice(TYPES) for _ in range(self.pick.randint(1, 3))}
        parameters, self.returns = dict(self.variables), self.pick.choice(TYPES)
        body = [*self.block(3, in_loop=False), f"return {self.expression(self.returns, 2)}"]
        self.helpers.append((name, list(parameters.values()), self.returns))
        header = f"def {name}({', '.join(f'{n}: {t}' for n, t in parameters.items())}) -> {self.returns}:"
        return "\n".join([header, *_indented(body)]) + "\n"

    def fresh(self):
        self.names += 1
        return f"v{self.names}"

    def named(self, type_):
        return [name for name, held in self.variables.items() if held == type_]

    def block(self, depth, in_loop):
        return [line for _ in range(self.pick.randint(1, 3)) for line in self.statement(depth, in_loop)]

    def inner(self, depth, in_loop, **more):
        outer, self.variables = self.variables, {**self.variables, **more}
        lines = self.block(depth - 1, in_loop)
        # Now and then a variable leaks out, to be read where it may be unbound.
        self.variables = {**self.variables, **outer} if self.pick.random() < 0.15 else outer
        return _indented(lines)

    def statement(self, depth, in_loop):
        pick, test = self.pick, self.expression(self.pick.choice([BOOL, BOOL, *TYPES]), 2)
        kind = pick.choice(
            [
                "new",
                "assign",
                "assign",
                "change",
                "change",
                "leave",
                *["if", "for", "for", "lazy", "while", "try"] * (depth > 0),
            ]
        )
        name = pick.choice(list(self.variables))
        type_ = self.variables[name]
        changes = _CHANGING[type_]
        if kind == "change" and changes:
            row, params, _ = pick.choice(changes)
            return [self.call(row, params, 2, name)]
        if kind in ("assign", "change"):
            sign = pick.choice(["=", "+=", "-="]) if type_ == INT else "="
            return [f"{name} {sign} {self.expression(type_, 2)}"]
        if kind == "leave":
            ways = [f"return {self.expression(self.returns, 1)}", f"raise {pick.choice(_ERRORS)}({self.template(1)})"]
            ways.append(f"assert {self.expression(BOOL, 1)}, {self.template(1)}")
            return [f"if {test}:", "    " + pick.choice(ways + ["break", "continue"] * 2 * in_loop)]
        if kind == "if":
            return [f"if {test}:", *self.inner(depth, in_loop), *self.otherwise(depth, in_loop, 0.5)]
        if kind == "for":
            item, held = self.fresh(), pick.choice([INT, INT, STR, INTS])
            head = f"for {item} in {self.iterable(held, 2)}:"
            return [head, *self.inner(depth, True, **{item: held}), *self.otherwise(depth, in_loop, 0.2)]
        if kind == "lazy":
            return self.changing_loop()
        if kind == "while":
            fuel = self.fresh()
            head = [f"{fuel} = 4", f"while {fuel} > 0 and {test}:", f"    {fuel} -= 1"]
            return [*head, *self.inner(depth, True), *self.otherwise(depth, in_loop, 0.2)]
        if kind == "try":
            body, caught = self.inner(depth, in_loop), pick.choice([*_ERRORS, "Exception", "(ValueError, LookupError)"])
            return [
                "try:",
                *body,
                f"except {caught}:",
                *self.inner(depth, in_loop),
                *self.otherwise(depth, in_loop, 0.2),
            ]
        value, name = self.expression(type_ := pick.choice(TYPES), 3), self.fresh()
        self.variables = {**self.variables, name: type_}
        return [f"{name} = {value}"]

    def changing_loop(self):
        """A loop that may assign to the list that it goes through. Its total shows each item that it was given."""
        items, item, total = self.fresh(), self.fresh(), self.fresh()
        lazy = self.pick.choice(_LAZY)
        source = lazy.format(items, f"{self.expression(INT, 1)} % 7 - 3")
        number = f"sum({item})" if lazy.startswith(("zip", "enumerate", "itertools.pairwise")) else item
        body = [f"{total} = {total} * 3 + {number}"]
        body += self.pick.choice([[], [f"{items}[{total} % len({items})] = {total}"], [f"{items} = [{total}]"]])
        head = [f"{items}, {total} = list({self.expression(INTS, 1)}), 0", f"for {item} in {source}:"]
        ending = [f"if {total} % 2:", f"    raise {self.pick.choice(_ERRORS)}"]
        self.variables = {**self.variables, total: INT}
        return [*head, *_indented(body), *ending]

    def template(self, depth):
        """`format`, with fields that are named, and either numbered or counted."""
        pick, count = self.pick, self.pick.randint(0, 3)
        numbered = pick.random() < 0.3
        names = [str(pick.randrange(count)) if numbered else "" for _ in range(count)] + ["k"] * pick.randint(0, 2)
        pick.shuffle(names)
        text = "-".join(f"{{{name}{pick.choice(_FORMATS) if pick.random() < 0.3 else ''}}}" for name in names)
        values = [self.expression(pick.choice([INT, INT, INT, STR]), depth - 1) for _ in range(count + 2)]
        return f"{text!r}.format({', '.join(values[1:])}, k={values[0]})"

    def operand(self, row, type_, depth):
        """Now and then it may be None."""
        value = self.expression(type_, depth)
        takes_none = row.op.python.startswith(("{0} ", "math.", "len", "min", "max", "collections"))
        if takes_none and not isinstance(type_, IteratorType) and self.pick.random() < 0.05:
            return f"({value} if {self.expression(BOOL, 0)} else None)"
        if type_ == types.iterator_of(INT) and self.pick.random() < 0.1:
            return self.expression(types.optional(INTS), depth)
        return value

    def otherwise(self, depth, in_loop, chance):
        return ["else:", *self.inner(depth, in_loop)] if self.pick.random() < chance else []

    def call(self, row, params, depth, receiver=None):
        fixed = {at: [v for v in (2, 3, 16, -2, 7) if v in allowed] or [*allowed][:1] for at, allowed in row.literals}
        args = [
            f"({self.pick.choice(fixed[at])!r})" if at in fixed else self.operand(row, p, depth - 1)
            for at, p in enumerate(params)
        ]
        if is_costly(row) or row.op.target is chr or row.op is ops.MULTIPLY:
            args = [
                f"({arg} % 9 - 2)" if p == INT and at not in fixed else arg
                for at, (arg, p) in enumerate(zip(args, params, strict=True))
            ]
        return row.op.python.format(*([receiver, *args[1:]] if receiver else args))

    def iterable(self, item, depth):
        rows = _GIVING[types.iterator_of(item)]
        if rows and depth > 0 and self.pick.random() < 0.4:
            return f"({self.call(*self.pick.choice(rows)[:2], depth)})"
        holders = [t for t in TYPES if isinstance(t, ListType | VarTupleType) and t.item == item] + {
            INT: [BYTES],
            STR: [STR],
        }.get(item, [])
        return (
            self.expression(self.pick.choice(holders), depth - 1)
            if holders
            else f"[{self.expression(item, depth - 1)}]"
        )

    def comprehension(self, element, depth):
        item, held = self.fresh(), self.pick.choice([INT, STR])
        source, outer = self.iterable(held, depth - 1), self.variables
        self.variables = {**outer, item: held}
        test = f" if {self.expression(BOOL, depth - 1)}" if self.pick.random() < 0.4 else ""
        text = f"{self.expression(element, depth - 1)} for {item} in {source}{test}"
        self.variables = outer
        return text

    def expression(self, type_, depth):
        pick, style = self.pick, self.pick.random()
        if isinstance(type_, IteratorType):
            return (
                f"({self.comprehension(type_.item, depth)})"
                if style < 0.2 < depth
                else self.iterable(type_.item, depth)
            )
        if type_ == types.NONE:
            return "None"
        rows = _GIVING[type_]
        helpers = [each for each in self.helpers if each[2] == type_]
        if depth > 0 and style < 0.55 and rows:
            row, params, _ = pick.choice([each for each in rows if not each[0].update] or rows)
            return f"({self.call(row, params, depth)})"
        if depth > 0 and style < 0.62:
            left, right, test = (self.expression(each, depth - 1) for each in (type_, type_, BOOL))
            return pick.choice([f"({left} if {test} else {right})", f"({left} or {right})", f"({left} and {right})"])
        if depth > 0 and style < 0.72 and helpers:
            name, params, _ = pick.choice(helpers)
            return f"{name}({', '.join(self.expression(param, depth - 1) for param in params)})"
        if depth > 0 and style < 0.78 and (type_ == BOOL or isinstance(type_, ListType)):
            each = self.comprehension(BOOL if type_ == BOOL else type_.item, depth)
            return f"{pick.choice(['all', 'any'])}({each})" if type_ == BOOL else f"[{each}]"
        if depth > 0 and style < 0.82 and type_ == STR:
            return self.template(depth)
        if self.named(type_) and pick.random() < 0.8:
            return pick.choice(self.named(type_))
        return self.literal(type_, depth)

    def literal(self, type_, depth):
        if type_ in _LITERALS:
            return self.pick.choice(_LITERALS[type_])
        if isinstance(type_, OptionalType):
            return f"({self.expression(type_.item, depth - 1)} if {self.expression(BOOL, 0)} else None)"
        if isinstance(type_, DictType):
            return f"{{{self.expression(STR, depth - 1)}: {self.expression(type_.args[1], depth - 1)}}}"
        parts = type_.args if isinstance(type_, ProductType) else type_.args * self.pick.randint(1, 3)
        items = "".join(f"{self.expression(part, depth - 1)}, " for part in parts)
        return _DISPLAYS[type(type_)].format(items)


def _indented(lines):
    return [f"    {line}" for line in lines]
