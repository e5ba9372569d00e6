import pytest

from pytest_code2lean.checker import Chunk
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.values import decode, encode, frozen
from pytest_code2lean.source.annotations import read_type

NOTHING = [Chunk("", trusted=True)]


@pytest.mark.parametrize(
    ("annotation", "lean"),
    [
        (tuple[int, bool, None, str], "Int × Bool × Unit × List Int"),
        (tuple[tuple[()], tuple[bytes]], "Unit × List Int"),
        (dict[str, tuple[int, ...] | None], "List (List Int × Option (List Int))"),
        (list[tuple[int | None] | None], "List (Option (Option Int))"),
    ],
)
def test_values_survive_a_trip_through_lean(checker, annotation, lean):
    type_, generator = read_type(annotation), Generator([10**30, "é\U0001f600"], [])
    values = [generator.value(type_, 5) for _ in range(40)]
    outputs = checker.evaluate(NOTHING, f"Py.entry fun (x : {lean}) => x", [encode(v, type_) for v in values]).outputs
    assert [frozen(decode(output, type_)) for output in outputs] == list(map(frozen, values))


def test_a_set_is_sent_in_leans_order(checker):
    type_, generator = read_type(set[tuple[int | None, str, bool]]), Generator([], [])
    sent = [encode(generator.value(type_, 5), type_) for _ in range(40)]
    entry = "Py.entry fun (xs : List (Option Int × List Int × Bool)) => Py.sorted xs"
    assert list(checker.evaluate(NOTHING, entry, sent).outputs) == sent


def test_true_is_sent_as_one_where_the_type_is_int():
    assert repr(encode([True], read_type(list[int]))) == "[1]"
