"""The notation in which the library's Lean is written: a small part of Lean's own, with `{0}` for an argument.

    template("Py.get {0} (-1)")  is  Apply(Name("Py.get"), (Slot(0), Number(-1)))

It is read once, when a row is first used. A name that ends in `'` is a variable.
"""

from __future__ import annotations

import functools
import re
from typing import Literal, cast

from pytest_code2lean.ir import lean

#: How tightly each sign binds in Lean, and the side to which it groups.
SIGNS: dict[str, tuple[int, Literal["left", "right", "none"]]] = {
    "↔": (20, "none"),
    "→": (25, "right"),
    "∨": (30, "right"),
    **dict.fromkeys(("∧", "×"), (35, "right")),
    **dict.fromkeys(("=", "≠", "<", "≤", ">", "≥", "∈", "∉", "<+:", "<:+"), (50, "none")),
    **dict.fromkeys(("+", "-", "++"), (65, "left")),
    "::": (67, "right"),
    **dict.fromkeys(("*", "/", "%"), (70, "left")),
    "^": (75, "right"),
}
NEGATION, MINUS = 40, 75
_TOKEN = re.compile(r"\{\d(?::\w+)?\}|[\w.']+|<\+:|<:\+|\+\+|::|=>|\S")
_ENDS_A_TERM = frozenset({*SIGNS, ")", "]", ",", ":", "then", "else", ""})


@functools.cache
def template(text: str) -> lean.Term:
    reader = _Reader(text)
    term = reader.term()
    reader.expect("")
    return term


def written(text: str, *args: lean.Term) -> lean.Term:
    """A template, with these terms in its slots."""
    return lean.fill(template(text), lambda slot: args[slot.index])


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, ["", *reversed(_TOKEN.findall(text))]

    def expect(self, token: str) -> None:
        if not self._takes(token):
            raise ValueError(f"expected {token or 'the end'!r}, and not {self._tokens[-1]!r}, in: {self._text}")

    def _takes(self, token: str) -> bool:
        found = self._tokens[-1] == token
        if found:
            self._tokens.pop()
        return found

    def term(self, least: int = 0) -> lean.Term:
        left = self._opening()
        while (sign := self._tokens[-1]) in SIGNS and SIGNS[sign][0] >= least:
            level, side = SIGNS[self._tokens.pop()]
            right = self.term(level + (side != "right"))
            left = lean.Infix(sign, (left, *(lean.operands(sign, right) if side == "right" else [right])))
        return left

    def _opening(self) -> lean.Term:
        if self._takes("¬"):
            return lean.negate(self.term(NEGATION))
        if self._takes("-"):
            operand = self.term(MINUS)
            return lean.Number(-operand.value) if isinstance(operand, lean.Number) else lean.Prefix("-", operand)
        if self._takes("if"):
            return lean.If(self._until("then"), self._until("else"), self.term())
        if self._takes("fun"):
            name = lean.Local(self._tokens.pop())
            self.expect("=>")
            return lean.fun(lean.Parameter(name), self.term())
        if self._tokens[-1] in ("∀", "∃"):
            universal, item = self._tokens.pop() == "∀", lean.Local(self._tokens.pop())
            self.expect("∈")
            return lean.OverItems(universal, item, self._until(","), self.term())
        function, args = self._atom(), []
        while self._tokens[-1] not in _ENDS_A_TERM:
            args.append(self._atom())
        return lean.apply(function, *args)

    def _until(self, token: str) -> lean.Term:
        term = self.term()
        self.expect(token)
        return term

    def _atom(self) -> lean.Term:
        token = self._tokens.pop()
        if token == "[":
            return lean.Items("[]", self._items("]"))
        if token == "(":
            return lean.tupled(self._items(")"))
        if slot := re.fullmatch(r"\{(\d)(?::(prop|nat))?\}", token):
            return lean.Slot(int(slot[1]), cast(Literal["", "prop", "nat"], slot[2] or ""))
        if not re.fullmatch(r"[\w.']+", token):
            raise ValueError(f"{token or 'the end'!r} cannot start a term, in: {self._text}")
        return (
            lean.Number(int(token))
            if token.isdigit()
            else lean.Local(token)
            if token.endswith("'")
            else lean.Name(token)
        )

    def _items(self, closing: str) -> tuple[lean.Term, ...]:
        items: list[lean.Term] = []
        while not self._takes(closing):
            if items:
                self.expect(",")
            item = self.term()
            items.append(lean.Typed(item, self.term()) if self._takes(":") else item)
        return tuple(items)
