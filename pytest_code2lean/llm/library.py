"""The part of our Lean library that bears on a text, for a prompt."""

import functools
from collections.abc import Iterable

from pytest_code2lean.checker import LEAN_SOURCES, Checker, Chunk, Declaration

#: These are for running a model, and no model mentions them.
_INTERNAL = ("Wire", "Unicode", "Keyed")
_MAX_LEMMAS, _MAX_DEFINITION = 70, 500


def _outline(checker: Checker, text: str) -> Iterable[Declaration]:
    found = checker.outline([Chunk(text, trusted=True)])
    if found.failure:
        raise RuntimeError(f"Lean could not parse our own text: {found.failure.message}")
    return found.declarations


@functools.lru_cache(maxsize=1)
def _declarations(checker: Checker) -> tuple[dict[str, Declaration], list[Declaration]]:
    """Definitions by name, and lemmas."""
    definitions, lemmas = {}, []
    for path in sorted([*LEAN_SOURCES.glob("Semantics/*.lean"), *LEAN_SOURCES.glob("Automation/Lemmas/*.lean")]):
        for each in () if path.stem in _INTERNAL else _outline(checker, path.read_text(encoding="utf-8")):
            if each.keyword == "def":
                definitions[each.name] = each
            elif path.parent.name == "Lemmas" and "private" not in each.signature.split():
                lemmas.append(each)
    return definitions, lemmas


def definitions_of(checker: Checker, *names: str) -> str:
    return "\n".join(
        each.signature + each.value if len(each.signature + each.value) <= _MAX_DEFINITION else each.signature.rstrip()
        for name, each in _declarations(checker)[0].items()
        if name in names
    )


def relevant(checker: Checker, text: str) -> str:
    """The definitions that it uses, and the lemmas about those alone. Any loop brings up prefixes and ranges."""
    definitions, lemmas = _declarations(checker)
    names = {name for each in _outline(checker, text) for name in each.signature_names | each.value_names}
    used = {name for name in definitions if f"Py.{name}" in names}
    common = {"take", "drop", "range", "get", "len"} if used & {"forRange", "whileLoop"} else set()

    def subjects(lemma: Declaration) -> set[str]:
        return definitions.keys() & lemma.signature_names

    fitting = [lemma for lemma in lemmas if subjects(lemma) and subjects(lemma) <= used | common]
    fitting.sort(key=lambda lemma: subjects(lemma) <= common)
    statements = (" ".join(lemma.signature.split()) for lemma in fitting[:_MAX_LEMMAS])
    return "\n".join([definitions_of(checker, *used, *common), *statements])
