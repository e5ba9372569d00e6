"""`re`: the matcher and the calls against CPython, the classic mistakes, and proofs.

`benchmarks/patterns_matching.py` tries more patterns, and those of CPython's own tests. The example in
`docs/patterns.md` is proved with the other programs of the docs.
"""

import random
import re

import pytest
from patterns_generator import HEADER, PatternProgram
from patterns_matching import differences, random_cases

from pytest_code2lean.gates.difftest import check_difftest
from pytest_code2lean.library.patterns import trees
from pytest_code2lean.library.patterns.texts import landmarks, text_for
from pytest_code2lean.library.patterns.values import Regex, pattern_of

EDGES = {
    (r"(a|)*", 0): ["", "aa", "aab"],
    (r"(|a)+", 0): ["aa"],
    (r"(?:(a)|b|(c?))*?$", 0): ["ab", "abc\n"],
    (r"(a*)*|b", 0): ["b", "aab"],
    (r"(a?){2,4}?b", 0): ["ab", "aaaab"],
    (r"|a|ab", 0): ["aab"],
    (r"x*", 0): ["axxb", ""],
    (r"\b|\B", 0): ["", "é -"],
    (r"^\d+$", 0): ["12\n", "12\n\n", "٣", "²"],
    (r"^\w*$", re.MULTILINE | re.ASCII): ["a\n\né\nb"],
    (r"(?<=^aa|bc)(?<!\bx).", re.DOTALL): ["aa\nbc\n"],
    (r"[a-z]+|[^k]", re.IGNORECASE): ["\u212a\u017f\u0130\u0131é"],
    (r"k\s", re.IGNORECASE | re.ASCII): ["\u212a K\x1cK\v"],
    ("a b  # c", re.VERBOSE): ["ab a b"],
}


def test_the_matcher_finds_what_python_does(checker):
    edges = {pattern_of(source, int(flags)).value: texts for (source, flags), texts in EDGES.items()}
    assert differences(edges | random_cases(35), checker) == []


def test_ignoring_case_gives_the_class_that_python_has():
    codes = [*range(0x600), *range(0x1C80, 0x2200), *range(0x10400, 0x10450)]
    for source in ("[a-z]", "[^ß-ÿ]", r"[\Wσ]", "\U00010400"):
        regex = pattern_of(source, int(re.IGNORECASE)).value
        assert [c for c in codes if trees.has(regex.tree.chars, c) != bool(regex.match(chr(c)))] == []


def test_texts_are_drawn_from_a_pattern_and_from_beside_it():
    regex, pick = Regex(r"^[A-Z]{2}\d{2}(?:-[a-f]{3,5})+$"), random.Random(0)
    assert 80 < sum(bool(regex.fullmatch(text_for(regex, pick))) for _ in range(200)) < 170
    admitted = [text for text in landmarks([regex]) if regex.match(text)]
    assert any(text.endswith("\n") for text in admitted)
    assert not all(map(str.isascii, admitted))


EVERY_CALL = r"""
CODES = {"US": re.compile(r"\d{2}(-\d)?"), "NL": re.compile("[a-z] ?", re.I)}
is_word = re.compile(r"\w+").fullmatch


@lean_verified
def program(text: str, other: str, n: int) -> tuple[list[str | None], list[tuple[str, str]], list[int], bool]:
    key = "[a-z]"
    pair = re.compile(rf"(?P<key>{key}){re.escape('.')}(\d)?", flags=re.A | re.I)
    found = pair.search(text)
    texts = [*found.groups(), *found.group(0, "key"), found.groupdict()["key"]] if found else [None]
    texts += pair.split(text, maxsplit=n)
    texts += [pair.sub(r"\2\n\g<key>", text, n), pair.sub(lambda m: m[1].upper(), text), re.sub("x*", other, text)]
    places = [m.end(2) - m.start() for m in pair.finditer(text)] + [pair.subn("", text)[1]]
    places += [int(found[2] or 0), int(found[2]) if n else 0] if found else []
    return texts, pair.findall(text), places, any(p.match(text) for p in CODES.values()) or bool(is_word(other))
"""


@pytest.mark.parametrize("text", [HEADER + EVERY_CALL, PatternProgram(0).text], ids=["every call", "random"])
def test_calls_mean_what_they_do_in_python(text, read, sampler, checker):
    extraction = read(text)
    assert extraction.result.status == "passed", extraction.result.message
    result = check_difftest(extraction.subject, sampler.sample(extraction.subject, 100), sampler, checker)
    assert result.status == "passed", result.message


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (r"re.match(r'(a)\1', text)", "a back-reference"),
        ("re.match('a*+', text)", "a possessive repeat"),
        ("re.match('(?=(a))', text)", "a group inside a look-ahead"),
        (r"re.search(r'(?a:\W)', text)", "give the flag to the whole pattern"),
        ("re.match('(', text)", "Python rejects the pattern"),
        ("re.match(text, 'a')", "only where the pattern is a constant"),
        ("re.match(changing, text)", "only where the pattern is a constant"),
        ("re.match('a', text, n)", "no model as flags"),
        ("re.compile('a').match(text, 1)", "only with these arguments: string"),
        ("re.match('(a)', text)[2]", "no group 2"),
        ("re.match('(a)', text)[n]", "a group that is chosen as the code runs"),
        (r"re.sub('a', r'\1', text)", "Python rejects the replacement"),
        ("[re.compile('a'), re.compile('(b)')][n].findall(text)", "a pattern that is chosen as the code runs"),
    ],
)
def test_what_has_no_model_is_refused(value, said, read):
    body = f"    changing = 'a'\n    if n:\n        changing = 'b'\n    return bool({value})\n"
    assert said in read(f"import re\n@lean_verified\ndef f(text: str, n: int) -> bool:\n{body}").result.message


def test_the_key_covers_the_end_of_a_long_pattern(read):
    text = "import re\nP = re.compile('{}')\n@lean_verified\ndef f(s: str) -> bool:\n    return bool(P.match(s))\n"
    assert len({read(text.format("a" * 250 + end)).subject.spec.key for end in "bc"}) == 2


FORMATS = r"""
    import re

    from pytest_code2lean import lean_law, lean_verified


    @lean_verified(equals=lambda text: len(text) == 5 and text.isdecimal())
    def before_newline(text: str) -> bool:
        return re.match(r"^\d{5}$", text) is not None


    @lean_verified(equals=lambda text: len(text) == 5 and all(c in "0123456789" for c in text))
    def other_scripts(text: str) -> bool:
        return re.fullmatch(r"\d{5}", text) is not None


    def parse(text):
        found = re.match(r"^v(\d+)\.(?P<minor>\d+)$", text)
        return (int(found[1]), int(found["minor"])) if found else None


    @lean_law(requires=lambda major, minor: major >= 0 and minor >= 0)
    def round_trip(major: int, minor: int) -> bool:
        return parse(f"v{major}.{minor}") == (major, minor)


    def collapse(text):
        return re.sub(r"\s+", " ", text).strip()


    @lean_law
    def idempotent(text: str) -> bool:
        return collapse(collapse(text)) == collapse(text)
"""


def test_patterns_are_proved_and_refuted(project):
    project.write("formats.py", FORMATS)
    run = project.run("--code2lean", "formats.py", "-o", "code2lean_timeout=200")
    assert run.failures == {"before_newline::contract": "false", "other_scripts::contract": "false"}
    assert re.search(r"before_newline\('\d{5}\\n'\) returned True", run.output)
    assert re.search(r"other_scripts\('\d*[^\W0-9]\d*'\) returned True", run.output)
    assert "2 of 4 verified" in run.output
