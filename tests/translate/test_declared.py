"""Records and enums under their own names, whatever those are."""

import pytest

from pytest_code2lean.sampling.values import encode
from pytest_code2lean.search.proofs import search_proof

HEAD = "from dataclasses import dataclass\nfrom enum import Enum\nfrom typing import NamedTuple\n"
NAMES = ["Int", "List", "Py", "Kind", "Row", "Größe", "enumToBitVec", "ext", "rec", "end", "value_", "rfl"]
NOT_IDENTIFIERS = ["in-progress", "1", "a» | b", "it's", "two\nlines", "a.b"]


def run(checker, subject, *args):
    translation, (parameter,) = subject.translation, subject.signature.parameters
    sent = [encode(arg, parameter.type) for arg in args]
    found = checker.evaluate(translation.running(translation.chunks), translation.model_entry, sent)
    assert found.failure is None
    return [output for (output,) in found.outputs]


def test_any_name_will_do_for_a_member(read, checker):
    names = NAMES + NOT_IDENTIFIERS
    text = f"Kind = Enum('Kind', {names!r})\n@lean_verified\ndef f(k: Kind) -> int: return k.value * 100 + len(k.name)"
    found = run(checker, read(HEAD + text).subject, *range(len(names)))
    assert found == [at * 100 + len(name) for at, name in enumerate(names, 1)]


def test_any_name_will_do_for_a_field(read, checker):
    fields = "".join(f"    {name}: int\n" for name in NAMES)
    text = f"Größe = Enum('Größe', 'A B')\nKind = Enum('Kind', 'A B')\n@dataclass(frozen=True)\nclass Row:\n{fields}"
    text += "    last: tuple[Kind, Größe, list[int]]\n"
    text += f"@lean_verified\ndef f(r: Row) -> int: return r.last[0].value + {' + '.join(f'r.{n}' for n in NAMES)}"
    assert run(checker, read(HEAD + text).subject, (*[10] * len(NAMES), (1, 0, []))) == [10 * len(NAMES) + 2]


def test_a_record_in_a_set_has_an_order_in_lean(read, checker):
    text = "@dataclass(frozen=True)\nclass Spot:\n    x: int\n"
    text += "@lean_verified\ndef f(spots: list[Spot]) -> int: return len(set(spots))"
    assert run(checker, read(HEAD + text).subject, [(2,), (1,), (2,)]) == [2]


@pytest.mark.parametrize("header", ["class Version(NamedTuple)", "@dataclass(frozen=True, order=True)\nclass Version"])
def test_records_are_proved_to_be_ordered_by_their_fields(read, checker, header):
    text = f"{header}:\n    major: int\n    minor: int\n@lean_verified(equals=lambda a, b: a >= b)\n"
    text += "def f(a: Version, b: Version) -> bool:\n"
    text += "    return a.major > b.major if a.major != b.major else a.minor >= b.minor\n"
    subject = read(HEAD + text).subject
    assert "theorem correct" in search_proof(subject.spec, subject.translation, checker, [], 60).proof


@pytest.mark.parametrize(("given", "status"), [("1", "passed"), ("1.5", "failed")])
def test_a_record_as_a_default_is_held_to_its_fields_types(read, given, status):
    text = "class Spot(NamedTuple):\n    x: int\n@lean_verified\n"
    assert read(f"{HEAD}{text}def f(spot: Spot = Spot({given})) -> int: return spot.x").result.status == status
