"""Taking code out of a reply, and mending its format. What it says is left to Lean."""

import re
import textwrap

_FENCE = re.compile(r"(`{3,})[ \t]*(\w*)[^\n`]*\n(.*?)(?:[ \t]*\1`*[ \t]*$|\Z)", re.MULTILINE | re.DOTALL)
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_COMMANDS = "theorem lemma def abbrev example open namespace section end mutual variable attribute set_option import"
_COMMAND = re.compile(rf"^(?=@\[|(?:private |protected )?(?:{'|'.join(_COMMANDS.split())})\b)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def|abbrev) (\S+)\s", re.MULTILINE)
_HEADER = re.compile(r"\A\s*(?:theorem|lemma|example)\b.*?:=\s*by\b", re.DOTALL)
_LEADING_REMARKS = re.compile(r"\A(?:[ \t]*--[^\n]*\n|\s*/-.*?-/ *\n?)+", re.DOTALL)
#: A line after which deeper lines belong to it.
_OPENS_BLOCK = re.compile(r"^(·|\.\s|case |next )|(\bwith|\bby|\bfirst|\bcalc.*|=>|:=|<;>|[,(\[⟨∧∨→])$")


def last_fence(reply: str, language: str) -> str:
    """The last fenced block in that language; or else the last with none named; or else the whole reply."""
    reply = _THINKING.sub("", reply.replace("\r\n", "\n"))
    fences = [(found[2].lower().removesuffix("4"), found[3]) for found in _FENCE.finditer(reply)]
    chosen = [code for name, code in fences if name == language] or [code for name, code in fences if not name]
    return textwrap.dedent(chosen[-1] if chosen else reply).strip("\n").rstrip()


def tactic_block(reply: str) -> str:
    """The tactics alone, with no statement or `by` in front, and starting in the first column."""
    text = _LEADING_REMARKS.sub("", _without(last_fence(reply, "lean"), "import "))
    if opened := re.match(r"(open [\w. ]+?)(?: in)?\n", text):
        return f"{opened[1]} in\n{tactic_block(text[opened.end() :])}"
    return _aligned(re.sub(r"\A\s*(:=\s*)?by\b", "", _HEADER.sub("", text)))


def commands(reply: str) -> str:
    """Declarations, without the imports that the checker has already made."""
    return re.sub(r"^((?:@\[.*\] )?)lemma ", r"\1theorem ", _without(last_fence(reply, "lean"), "import "), flags=re.M)


def proof_text(reply: str, ours: str) -> str:
    """Lemmas, if there are any, and then `theorem correct`. A repeat of a definition in `ours` is dropped."""
    text = re.sub(r"(?ms)^/--.*?-/\s*", "", commands(reply))
    if not re.search(r"^(theorem|example)\b", text, re.MULTILINE):
        return _theorem("correct : Statement", tactic_block(reply))
    defined = set(_DEFINITION.findall(ours))
    parts = filter(str.strip, _COMMAND.split(text))
    *earlier, last = [part for part in parts if not ((found := _DEFINITION.match(part)) and found[1] in defined)]
    named = re.search(r"^theorem correct\b", text, re.MULTILINE)
    if (header := _HEADER.match(last)) and (not named or last.startswith("theorem correct")):
        claim = re.sub(r"\A(theorem \S+?(?=[\s:])|example)|\s*:=\s*by\Z", "", header[0])
        last = _theorem(f"correct{claim}", _aligned(last[header.end() :]))
    return "".join([*earlier, last]).strip("\n") + "\n"


def _theorem(claim: str, tactics: str) -> str:
    return f"theorem {claim} := by\n{textwrap.indent(tactics, '  ')}\n"


def _without(text: str, start: str) -> str:
    return "\n".join(line for line in text.split("\n") if not line.startswith(start)).strip("\n")


def _aligned(text: str) -> str:
    """A first tactic on the line of its `by` has lost its indentation, and the rest hang below it."""
    first, _, rest = text.expandtabs(2).strip("\n").partition("\n")
    indents = [len(line) - len(line.lstrip()) for line in rest.split("\n") if line.strip()]
    own = len(first) - len(first.lstrip())
    if not first.strip() or not indents or min(indents) == own:
        return textwrap.dedent(f"{first}\n{rest}").strip("\n").rstrip()
    opens = _OPENS_BLOCK.search(first.strip()) and min(indents) > own
    return f"{first.strip()}\n{textwrap.indent(textwrap.dedent(rest), '  ' if opens else '')}".rstrip()
