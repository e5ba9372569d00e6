"""The part of our Lean library that bears on a text, for a prompt."""

import functools
import re

from pytest_code2lean.checker import LEAN_SOURCES

_DECLARATION = re.compile(r"^(?:@\[[^\]]*\] )?(theorem|def) ([\w.']+)(?:.|\n[ \t]+)*", re.MULTILINE)
#: These are for the tactics, or for running a model.
_INTERNAL = ("Wire", "Tactics", "Paths", "Rules", "Unicode", "Keyed")
_MAX_LEMMAS, _MAX_DEFINITION = 70, 500


@functools.cache
def _declarations() -> tuple[dict[str, str], list[str]]:
    """Definitions by name, and the statements of lemmas."""
    definitions, lemmas = {}, []
    for path in sorted([*LEAN_SOURCES.glob("Semantics/*.lean"), *LEAN_SOURCES.glob("Automation/**/*.lean")]):
        for found in () if path.stem in _INTERNAL else _DECLARATION.finditer(path.read_text(encoding="utf-8")):
            head = re.split(r":=(?:\s|$)", found[0])[0].rstrip()
            if found[1] == "def":
                definitions[found[2]] = found[0] if len(found[0]) <= _MAX_DEFINITION else head
            elif "Lemmas" in path.parts:
                lemmas.append(" ".join(head.split()))
    return definitions, lemmas


def definitions_of(*names: str) -> str:
    return "\n".join(text for name, text in _declarations()[0].items() if name in names)


def relevant(text: str) -> str:
    """The definitions that it uses, and the lemmas about those alone. Any loop brings up prefixes and ranges."""
    definitions, lemmas = _declarations()
    used = set(re.findall(r"\bPy\.(\w+)", text)) & definitions.keys()
    common = {"take", "drop", "range", "get", "len"} if used & {"forRange", "whileLoop"} else set()

    def subjects(lemma: str) -> set[str]:
        return set(re.findall(r"(?<![.\w])\w+", lemma.partition(":")[2])) & definitions.keys()

    fitting = [lemma for lemma in lemmas if subjects(lemma) and subjects(lemma) <= used | common]
    fitting.sort(key=lambda lemma: subjects(lemma) <= common)
    return "\n".join([definitions_of(*used, *common), *fitting[:_MAX_LEMMAS]])
