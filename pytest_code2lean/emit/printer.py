"""Lean's trees as text. Brackets, lines and the spelling of variables are decided here and nowhere else."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import assert_never

from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.lean_notation import MINUS, NEGATION, SIGNS

#: Code that follows an `if` nests inside it. Past this depth it is no longer indented, so that text grows linearly.
_MAX_INDENT = 10
#: Levels, beside those of the signs: a term that runs on to the right, an application, and one that needs no brackets.
_OPEN, _APPLICATION, _ATOM = 0, 100, 101
#: Few readers know how these group beside another connective.
_ALWAYS_BRACKETED = {"∨": ("∧",), "↔": ("∧", "∨", "→"), "→": ("∨",)}


def show(term: lean.Term, pieces: Mapping[lean.Piece, str] | None = None) -> str:
    printer = _Printer(pieces)
    printer.term(term)
    return printer.text


def argument(term: lean.Term) -> str:
    """Fit to follow a function."""
    printer = _Printer()
    printer.term(term, _ATOM)
    return printer.text


def show_commands(commands: Iterable[lean.Command], pieces: Mapping[lean.Piece, str] | None = None) -> str:
    """`pieces` has the names of those that are defined. Any other is written out."""
    texts = []
    for command in commands:
        printer = _Printer(pieces)
        printer.command(command)
        texts.append(printer.text + "\n")
    return "\n".join(texts)


def _level(term: lean.Term) -> int:
    match term:
        case lean.Number(value):
            return MINUS if value < 0 else _ATOM
        case lean.Prefix(sign):
            return NEGATION if sign == "¬" else MINUS
        case lean.Infix(sign):
            return SIGNS[sign][0]
        case lean.Apply():
            return _APPLICATION
        case lean.Binder() | lean.OverItems() | lean.If() | lean.Match() | lean.By() | lean.Block():
            return _OPEN
    return _ATOM


def _opened(term: lean.Term) -> lean.Term:
    """A block with no steps is its result."""
    while isinstance(term, lean.Block) and not term.steps and term.result:
        term = term.result
    return term


def _is_tall(term: lean.Term) -> bool:
    """Whether it takes more than one line."""
    term = _opened(term)
    if isinstance(term, lean.Apply):
        return any(map(_is_tall, term.args))
    return _is_tall(term.body) if isinstance(term, lean.Binder) else isinstance(term, lean.Block)


def _starts_with_minus(term: lean.Term) -> bool:
    return _starts_with_minus(term.operands[0]) if isinstance(term, lean.Infix) else _level(term) == MINUS


class _Printer:
    def __init__(self, named: Mapping[lean.Piece, str] | None = None) -> None:
        self._named = named or {}
        self._pieces: list[str] = []
        self._depth = 0

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def _put(self, *parts: str | lean.Term) -> None:
        for part in parts:
            if isinstance(part, str):
                self._pieces.append(part)
            else:
                self.term(part)

    def _line(self) -> None:
        self._pieces.append("\n" + "  " * min(self._depth, _MAX_INDENT))

    def _nested(self, term: lean.Term) -> None:
        self._depth += 1
        self._line()
        self.term(term)
        self._depth -= 1

    def _following(self, term: lean.Term) -> None:
        """After a keyword: on the same line if it takes one."""
        if _is_tall(term):
            self._nested(term)
        else:
            self._put(" ", term)

    def _separated(self, separator: str, items: Sequence[lean.Term]) -> None:
        for position, item in enumerate(items):
            self._put(separator if position else "", item)

    def term(self, term: lean.Term, least: int = _OPEN) -> None:
        term = _opened(term)
        if _level(term) < least:
            # Lean ignores columns inside brackets.
            self._put("(")
            self._nested(term) if isinstance(term, lean.Block) else self.term(term)
            self._put(")")
            return
        match term:
            case lean.Name(text):
                self._put(text)
            case lean.Local(name):
                self._put(lean_names.variable(name))
            case lean.Number(value):
                self._put(str(value))
            case lean.String(value):
                self._put(json.dumps(value, ensure_ascii=False))
            case lean.Apply(function, args):
                self.term(function, _ATOM)
                for arg in args:
                    self._put(" ")
                    self.term(arg, _ATOM)
            case lean.Infix():
                self._infix(term)
            case lean.Prefix(sign, operand):
                self._put(sign)
                self.term(operand, _ATOM if sign == "¬" else _APPLICATION)
            case lean.Binder(sign, parameters, body):
                self._put(sign)
                self._parameters(parameters)
                self._put(" =>" if sign == "fun" else ",")
                self._following(body)
            case lean.OverItems(universal, item, source, body):
                self._put("∀ " if universal else "∃ ", item, " ∈ ")
                self.term(source, SIGNS["∈"][0] + 1)
                self._put(", ", body)
            case lean.If(test, then, otherwise):
                self._put("if ", test, " then ", then, " else ", otherwise)
            case lean.Match(subject, arms):
                self._put("match ", subject, " with")
                for pattern, outcome in arms:
                    self._line()
                    self._put("| ", pattern, " => ", outcome)
            case lean.Typed(inner, type_):
                self._put("(", inner, *((" : ", type_) if type_ else (" :",)), ")")
            case lean.Items(brackets, items):
                self._put(brackets[0])
                self._separated(", ", items)
                self._put(brackets[1])
            case lean.Projection(whole, name):
                self.term(whole, _ATOM)
                self._put(".", name)
            case lean.Record(fields, base):
                self._put("{ ", *((base, " with ") if base else ()))
                for position, (name, held) in enumerate(fields):
                    self._put(", " if position else "", name, " := ", held)
                self._put(" }")
            case lean.By(tactics):
                self._put("by ", tactics)
            case lean.Piece(whole, type_):
                self._put(self._named.get(term) or lean.Typed(whole, type_))
            case lean.Block():
                self._block(term)
            case lean.Slot():
                raise ValueError("a template was printed before it was filled")
            case _:
                assert_never(term)

    def _infix(self, term: lean.Infix) -> None:
        level, side = SIGNS[term.sign]
        for position, operand in enumerate(term.operands):
            self._put(f" {term.sign} " if position else "")
            unclear = isinstance(operand, lean.Infix) and operand.sign in _ALWAYS_BRACKETED.get(term.sign, ())
            after_a_sign = position and level > SIGNS["="][0] and _starts_with_minus(operand)
            self.term(operand, _ATOM if unclear or after_a_sign else level + (side != "left" or position > 0))

    def _parameters(self, parameters: Sequence[lean.Parameter]) -> None:
        for each in parameters:
            self._put(" ", lean.Typed(each.pattern, each.type) if each.type else each.pattern)

    def _block(self, block: lean.Block) -> None:
        last: lean.Term | None = block
        while isinstance(last, lean.Block):
            for step in last.steps:
                self._step(step)
                self._line()
            last = last.result
        assert last is not None
        # A line that begins with a minus would go on with the one before it.
        self.term(last, _ATOM if _starts_with_minus(last) else _OPEN)

    def _step(self, step: lean.Step) -> None:
        match step:
            case lean.Let(name, parameters, type_, value):
                self._put("let ", name)
                self._parameters(parameters)
                self._put(" : ", type_, " := ")
                self.term(value, _ATOM if isinstance(_opened(value), lean.Block) else _OPEN)
            case lean.Unless(test, then):
                self._put("if ", test, " then")
                self._following(then)
                self._line() if _is_tall(then) else self._put(" ")
                self._put("else")
            case lean.Then(call, parameter):
                self._put(call, " fun")
                self._parameters([parameter])
                self._put(" =>")
            case _:
                assert_never(step)

    def command(self, command: lean.Command) -> None:
        match command:
            case lean.Definition(keyword, name, parameters, type_, body, recursive):
                self._put(f"{keyword} {name}".rstrip())
                self._parameters(parameters)
                self._put(" : ", type_, " :=")
                self._nested(body)
                self._put("\npartial_fixpoint" if recursive else "")
            case lean.Mutual(definitions):
                self._put(f"mutual\n{show_commands(definitions, self._named)}end")
            case lean.Structure(name, fields, deriving):
                self._put(f"structure {name} where")
                for field, type_ in fields:
                    self._put(f"\n  {field} : ", type_)
                self._put(f"\n  deriving {', '.join(deriving)}", f"\nattribute [grind ext] {name}" * bool(fields))
            case lean.Enumeration(name, members):
                self._put(f"@[grind cases] inductive {name}", *(f"\n  | {member}" for member in members))
                self._put("\n  deriving DecidableEq, Inhabited")
            case _:
                assert_never(command)
