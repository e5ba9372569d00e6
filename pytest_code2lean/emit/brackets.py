"""Brackets around Lean text, only where it needs them."""

import re

_TOKEN = re.compile(r"«[^»]*»|\"[^\"]*\"|[(\[⟨]|[)\]⟩]|[^«\"()\[\]⟨⟩]+")
_WORD = r"[\w'.]+"


def _outline(text: str) -> str:
    """The text with each bracketed or quoted part cut down to one letter."""
    depth, kept = 0, []
    for token in _TOKEN.findall(text):
        if depth == 0:
            kept.append("x" if token[0] in '([⟨«"' else token)
        depth += (token in "([⟨") - (token in ")]⟩")
    return "".join(kept)


def argument(text: str) -> str:
    """Fit to follow a function."""
    return text if re.fullmatch(_WORD, _outline(text)) else f"({text})"


def operand(text: str) -> str:
    """Fit to stand beside any operator."""
    return text if re.fullmatch(rf"(?!if |fun |let ){_WORD}( {_WORD})*", _outline(text)) else f"({text})"


def clause(text: str, beside: str = "") -> str:
    """Fit to stand beside a logical connective. Chains of the connective `beside` stay as they are."""
    loose = set(re.findall(r"[∧∨→↔∀∃]|\b(?:if|fun|let) ", _outline(text))) - {beside}
    return f"({text})" if loose else text


def conjuncts(text: str) -> int:
    return _outline(text).count("∧") + 1


def placed(text: str, before: str, after: str) -> str:
    """Fit to stand between two pieces of a template."""
    if re.search(r"(^|[(\[]|, |\b(if|then|else) )$", before) and re.match(r"$|[)\],]| then | else ", after):
        return text
    if re.search(r"(^|[(∧∨↔] ?)$", before) and re.match(r"$|\)| [∧∨↔]", after):
        return clause(text)
    if re.search(r"[\w'})\]] $|[¬-]$", before) or after.startswith("."):
        return argument(text)
    return operand(text)
