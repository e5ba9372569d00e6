"""`uses=`, and hints for the loops of helpers."""

import textwrap
from importlib.resources import files

import pytest

from pytest_code2lean.checker import Chunk
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS
from pytest_code2lean.passes.validation import faults

TRIPLE = """
from pytest_code2lean import lean_law, lean_verified

def triple(n):
    total = 0
    while n > 0:
        total += 3
        n -= 1
    return total
"""
LEMMAS = """
@lean_law(
    requires=lambda n: n >= 0,
    invariant={triple: lambda total, n, old: total + 3 * n == 3 * old.n and 7 * total >= 0},
    decreases={(triple, 1): lambda n: n},
)
def triples(n: int) -> bool:
    return triple(n) == 3 * n

@lean_verified(requires=lambda n: n >= 0, equals=lambda n: 9 * n, uses=[triples])
def ninefold(n: int) -> int:
    return triple(triple(n))

@lean_verified(requires=lambda n: n >= 0, equals=lambda n: 27 * n, uses=[ninefold, triples])
def thrice(n: int) -> int:
    return triple(ninefold(n))
"""
ITEMWISE = """
def doubled(xs):
    out = []
    for x in xs:
        out.append(2 * x)
    return out

@lean_law
def doubles(xs: list[int]) -> bool:
    ys = doubled(xs)
    return len(ys) == len(xs) and all(ys[i] == 2 * xs[i] for i in range(len(xs)))

@lean_verified(requires=lambda xs: len(xs) > 1, equals=lambda xs: 4 * xs[1], uses=[doubles])
def second(xs: list[int]) -> int:
    return doubled(doubled(xs))[1]
"""
FALSE_LEMMA = """
from pytest_code2lean import lean_law, lean_verified

def same(n):
    return 0 if n * n * n % 1_000_000_007 == 864_197_526 else n

@lean_law
def is_identity(n: int) -> bool:
    return same(n) == n

@lean_verified(equals=lambda n: n, uses=[is_identity])
def follows_from_it(n: int) -> int:
    return same(n)

@lean_verified(equals=lambda n: n + 1, uses=[is_identity])
def true_without_it(n: int) -> int:
    return 1 + n
"""


@pytest.fixture
def read(tmp_path):
    count = len(MARKS)

    def read(text):
        (path := tmp_path / "marked.py").write_text(TRIPLE + textwrap.dedent(text), encoding="utf-8")
        exec(compile(path.read_text(encoding="utf-8"), str(path), "exec"), {"__name__": "marked"})
        return read_subject(MARKS[-1], "f")

    yield read
    del MARKS[count:]


def test_lemmas_are_proved_in_the_file_that_uses_them_and_stand_in_for_loops(project):
    project.write("sums.py", TRIPLE + LEMMAS + ITEMWISE)
    run = project.run("--code2lean", "--code2lean-examples=30", "-k", "(thrice or second) and (compile or axioms)")
    assert list(run.outcomes.values()) == ["passed"] * 4, run.output
    lemmas, _, main = project.read("lean_proofs/sums/thrice.lean").partition("theorem correct")
    assert "7 * total" in lemmas and "theorem lemma2_ninefold_contract" in lemmas
    assert "have lemma1_triples'" in main and "while" not in main
    assert "lemma1_doubles_call1" in project.read("lean_proofs/sums/second.lean").partition("theorem correct")[2]


def test_the_theorems_that_hypotheses_are_derived_with_hold(checker):
    text = files("pytest_code2lean.search").joinpath("using.lean").read_text(encoding="utf-8")
    ours, proof = "def Statement : Prop := True", f"{text}theorem correct : Statement := trivial"
    assert checker.check([Chunk(ours, trusted=True), Chunk(proof, trusted=False)]).failure is None


def test_a_false_lemma_proves_nothing(project):
    project.write("wrong.py", FALSE_LEMMA)
    run = project.run("--code2lean", "--code2lean-timeout=2", "-k", "compile and not is_identity")
    assert run.failures == {"follows_from_it::compile": "not_proved", "true_without_it::compile": "not_proved"}
    assert "is_identity" in run.output
    assert not project.store()


def _calling(arguments):
    return f"@lean_verified(equals=lambda n: 3 * n, {arguments})\ndef f(n: int) -> int:\n    return triple(n)\n"


LAW = "@lean_law\ndef law(n: int) -> bool:\n    return triple(n) >= 0\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (_calling("uses=triple"), "`uses` is a list of laws and marked functions"),
        (_calling("uses=[triple]"), "`triple`, which is marked neither in its own module nor in this one"),
        ("lean_verified(triple)\n" + _calling("uses=[triple]"), "does not state its result"),
        (
            LAW.replace("    return", "    for _ in 'ab':\n        n += 1\n    return") + _calling("uses=[law]"),
            "in `law`, which `uses` names: a law with a loop",
        ),
        (_calling("") + "lean_verified(equals=abs, uses=[f], name='g')(f)", "in a circle: `f` uses `f`"),
        (
            LAW + _calling("uses=[law]") + "lean_law(uses=[f], name='other')(law)",
            "in a circle: `law` uses `f` uses `law`",
        ),
        (_calling("invariant={'treble': lambda n: n > 0}"), "`treble`, which is no helper of the function: its"),
        (_calling("invariant={(1, triple): lambda n: n > 0}"), "a loop's number, a helper, or `(helper, number)`"),
        (_calling("invariant={(triple, 2): lambda n: n > 0}"), "for `triple`: `invariant` names loop 2, but"),
        (_calling("decreases={triple: lambda k: k}"), "for `triple`: `decreases` asks for `k`, but can only"),
    ],
)
def test_a_mistake_is_named(read, text, cause):
    result = read(text).result
    assert (result.reason, cause in result.message) == ("bad_contract", True), result.message


def test_hints_reach_nested_and_recursive_helpers(read):
    spec = read(
        """
        def down(k):
            return 0 if k <= 0 else triple(down(k - 1))

        @lean_verified(
            equals=lambda n: 0,
            invariant={"inner": lambda i, n, old: old.i <= i + n, 1: lambda n: n == n},
            decreases={down: lambda k: k, triple: lambda n: n},
        )
        def f(n: int) -> int:
            def inner(i):
                while i < n:
                    i += 1
                return i
            for _ in range(2):
                n = inner(down(n))
            return 0
        """
    ).subject.spec
    assert faults(spec.functions) == []
    places = [("model", 1), ("inner", 1), ("down", 0), ("triple", 1)]
    assert [len(spec.hints_for(*place)) for place in places] == [1, 1, 1, 1]
