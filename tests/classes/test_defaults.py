import pytest

FIRST = """
def first(xs: list[int], n: int = None) -> list[int]:
    if n is None:
        n = len(xs) - {short}
    return xs[:n]
"""


def test_a_default_of_none_is_covered(load, tried):
    assert tried(load(FIRST.format(short=0)).first, equals=lambda xs, n: xs[:n]).status == "passed"
    wrong = tried(load(FIRST.format(short=1)).first, equals=lambda xs, n: xs[:n])
    assert wrong.reason == "false"
    assert "None)" in wrong.message


@pytest.mark.parametrize(
    ("parameter", "admitted", "excluded"),
    [
        ("n: Annotated[int, Ge(1)] = None", [None, 1], [0]),
        ("n: Annotated[int, Ge(1)] = -1", [-1, 1], [0]),
        ("n: Annotated[int, Ge(1)] | None = -1", [-1, None], [0]),
        ("n: Literal['a', 'b'] = ''", ["", "a"], ["c"]),
        ("n: Literal[0, None]", [0, None], [1]),
        ("n: Literal[Level.NONE, Level.LOW]", ["OFF", "LOW"], ["HIGH"]),
        ("n: Literal[Level.OFF, None]", ["OFF", None], ["LOW"]),
        ("n: Optional[Literal[Level.OFF] | Literal[Level.HIGH]]", ["OFF", "HIGH", None], ["LOW"]),
        ("n: Literal[Level.LOW] = Level.OFF", ["OFF", "LOW"], ["HIGH"]),
        ("n: Annotated[int, Ge(1)] | Literal[-1, None]", [-1, None, 3], [0]),
        ("n: Annotated[int, Ge(1)] | Literal[None]", [None, 3], [0]),
        ("n: dict[Literal[0], Annotated[int, Ge(1)] | None]", [{0: None}, {0: 1}], [{1: 1}, {0: 0}]),
    ],
)
def test_the_domain(load, read, parameter, admitted, excluded):
    module = load(f"def f({parameter}) -> int:\n    return 0")
    extraction = read(module.f)
    assert extraction.result.status == "passed", extraction.result.message

    def admits(value):
        value = module.Level[value] if "Level" in parameter and value else value
        return all(each({"n": value}) for each in extraction.subject.contract.requires)

    assert list(filter(admits, admitted + excluded)) == admitted


@pytest.mark.parametrize(
    ("parameter", "body", "accepted"),
    [
        ("n: int = object()", "0", False),
        ("n: int = 0.5", "0", False),
        ("n: int = float('inf')", "0", False),
        ("n: bool = 0", "0", False),
        ("n: list[int] = ()", "0", False),
        ("n: set[int] = frozenset()", "0", False),
        ("n: tuple[int, ...] = (None,)", "0", False),
        ("n: Level = 0", "0", False),
        ("n: Annotated[tuple[int, ...], MaxLen(1)] = (1, 2)", "0", False),
        ("n: int = True", "len(f'{n}')", False),
        ("n: int = Level.LOW", "len(repr(n))", False),
        ("n: int = True", "n + 1", True),
        ("n: int = Level.LOW", "max(n, 0)", True),
        ("n: Sequence[int] = ()", "len(n)", True),
        ("n: Mapping[str, int] = {'a': 1}", "len(n)", True),
        ("*, n: tuple[int, str] = (1, '')", "n[0]", True),
        ("n: Level = Level.OFF", "n.value", True),
    ],
)
def test_other_defaults_fit_or_are_refused(load, read, parameter, body, accepted):
    result = read(load(f"def f({parameter}) -> int:\n    return {body}").f).result
    assert (result.status == "passed") == accepted, result.message
    assert accepted or "the default of `n`" in result.message


@pytest.mark.parametrize(
    ("parameter", "premises"),
    [
        ("n", ()),
        ("n: int = 3", ()),
        ("n=None", ("`n` is not left to its default",)),
        ("n: int | None", ("`n` is of type int",)),
        ("n: float", ("`n` is of type int",)),
    ],
)
def test_what_types_leaves_out_is_a_premise(load, read, parameter, premises):
    extraction = read(load(f"def f({parameter}) -> int:\n    return n + 1").f, types={"n": int})
    assert extraction.subject.spec.premises == premises
