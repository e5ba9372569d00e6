"""Whether the statement that a reviewer reads in a stored file is the one that Lean was given."""

import difflib
import itertools
import re

_DEFINITION = re.compile(r"\b(?:def|abbrev|opaque|structure|inductive)\s+([^\s(:{\[]+)")
_MARKER = re.compile(r"code2lean,\s+(?:\w+\s+)?format\s+\d")
_HELPER = re.compile(r"\bfn\.(?:«[^»]*»|[\w.']+)")
_DECLARED = re.compile(r"\b(?:structure|inductive) («[^»]*»|[\w']+)")
_WORD = re.compile(r"«[^»]*»|(?<![\w'.])[\w']+")
_LINES_SHOWN = 30


def difference(stored: str, checked: str) -> str:
    lines = difflib.unified_diff(
        stored.splitlines(), checked.splitlines(), "in the file", "from today's code", n=1, lineterm=""
    )
    return "\n".join(itertools.islice(lines, _LINES_SHOWN))


def imitation(ours: str, theirs: str) -> str | None:
    """What in `theirs` could be taken for `ours`. Lean is not fooled by a comment or a namespace, but a reader is."""
    if _MARKER.search(theirs):
        return "a second marker line"
    names = set(_DEFINITION.findall(ours))
    for written in _DEFINITION.findall(theirs):
        parts = re.sub("[«»]", "", written).split(".")
        if names & {written, ".".join(parts[-1:]), ".".join(parts[-2:])}:
            return f"a second definition of `{written}`"
    return None


def without_names(text: str) -> str:
    """Of helpers and classes: `fn.double (fn.half n)` gives `fn.0 (fn.1 n)`, and `Cart` gives `Class0`."""
    classes = {name: f"Class{number}" for number, name in enumerate(_DECLARED.findall(text))}
    helpers: dict[str, int] = {}
    text = _HELPER.sub(lambda name: f"fn.{helpers.setdefault(name[0], len(helpers))}", text)
    return _WORD.sub(lambda word: classes.get(word[0], word[0]), text) if classes else text
