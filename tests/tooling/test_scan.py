import calendar
import sys
import textwrap

import pytest

from pytest_code2lean.cli import main
from pytest_code2lean.scanning.scan import scan


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")

    return write


def states(path):
    found = scan([path])
    assert found.unreadable == {}
    return {each.name: each.state for each in found.judgements}


def test_each_state_is_told_across_the_modules_of_a_package(write, tmp_path):
    write("src/shop/__init__.py", "")
    write("src/shop/rates.py", "RATES = dict(zip('ab', range(2)))\ndef half(n: int) -> int: return n // 2")
    write(
        "src/shop/cart.py",
        """
        import enum, functools
        from dataclasses import dataclass
        from typing import Annotated
        import some_framework
        from annotated_types import Ge
        from pytest_code2lean import lean_verified
        from . import rates
        from shop.rates import RATES

        class Size(enum.Enum):
            SMALL = enum.auto()

        @dataclass(frozen=True)
        class Line:
            price: int
            def twice(self) -> int: return 2 * self.price

        class Row(some_framework.Model):
            def one(self) -> int: return 1

        FREE, LIMIT = Line(0), some_framework.setting()

        @functools.lru_cache(maxsize=8)
        def rate(name: str, size: Size, n: Annotated[int, Ge(0)]) -> int:
            return rates.half(RATES[name]) + FREE.price
        def shout(text): return text + "!"
        def ratio(n: int) -> int: return int(0.5**n)
        def capped(n: int) -> int: return min(n, LIMIT)
        @lean_verified(equals=abs)
        def size(n: int) -> int: return abs(n)
        """,
    )
    write(
        "tests/test_rates.py",
        "import shop.rates, pytest_code2lean\npytest_code2lean.lean_verified(shop.rates.half)\ndef test(): pass",
    )
    assert states(tmp_path) == {
        "Line.twice": "ready",
        "Row.one": "undecided",
        "rate": "ready",
        "shout": "needs types",
        "ratio": "blocked",
        "capped": "blocked",
        "size": "marked",
        "half": "marked",
    }
    assert "shop" not in sys.modules


def test_no_code_of_the_module_runs(write, tmp_path, capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "this", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    write("acting.py", "LIMIT = 3\nopen('ran', 'w')")
    write(
        "script.py",
        """
        import dataclasses, enum, os, sys, this
        def act(*args):
            open("ran", "w")
        class Meta(type):
            def __init__(*args): act()
        class Registered(metaclass=Meta): pass
        class Planet(enum.Enum):
            EARTH = 1
            def __init__(self, value): act()
        @dataclasses.dataclass
        class Checked:
            def __post_init__(self): act()
        @act
        def decorated(n: int = act()) -> int: return n
        def late() -> int:
            import acting
            return acting.LIMIT
        def zen() -> int:
            import this
            return len(this.s)
        Checked(), [act() for _ in "a"], os.mkdir("ran"), print("ran"), sorted("a", key=act)
        os.environ["RAN"] = "1"
        while sys.argv: pass
        sys.exit(3)
        def last(n: int) -> int: return n
        """,
    )
    found = states(tmp_path)
    assert (found["decorated"], found["zen"], found["last"]) == ("undecided", "blocked", "ready")
    assert not (tmp_path / "ran").exists() and "this" not in sys.modules
    assert "RAN" not in sys.modules["os"].environ and capsys.readouterr().out == ""
    assert sys.getprofile() is None


def test_an_annotation_for_type_checkers_alone_blocks_and_does_not_crash(write, tmp_path):
    write(
        "nodes.py",
        """
        class Node:
            def __init__(self, session: "Session") -> None: self.session = session
            def one(self) -> int: return 1
        """,
    )
    (one,) = (each for each in scan([tmp_path]).judgements if each.name == "Node.one")
    assert one.state == "blocked"
    assert (
        one.problems[0].what == "the annotations of `Node.__init__` cannot be evaluated: name 'Session' is not defined"
    )


def test_odd_class_methods_and_a_map_over_unknown_types_do_not_crash(write, tmp_path):
    write(
        "odd.py",
        """
        import operator
        class Maker:
            @classmethod
            def rebinds(cls, n: int) -> int:
                cls = n
                return cls
            @classmethod
            def nameless(*args) -> int: return 1
        def calls(n: int) -> int: return Maker.rebinds(n)
        def dot(xs, ys): return sum(map(operator.mul, xs, ys))
        """,
    )
    blocked = dict.fromkeys(("Maker.rebinds", "Maker.nameless", "calls"), "blocked")
    assert states(tmp_path) == {**blocked, "dot": "needs types"}


def test_contracts_of_other_libraries_are_not_in_the_way(write, tmp_path):
    write(
        "checked.py",
        """
        import deal, icontract
        from icontract import require
        @require(lambda n: n >= 0)
        @deal.safe
        def half(n: int) -> int: return n // 2
        def quarter(n: int) -> int: return half(half(n))
        @icontract.invariant(lambda self: self.n >= 0)
        class Count(icontract.DBC):
            def __init__(self) -> None: self.n = 0
        """,
    )
    found = states(tmp_path)
    assert (found["half"], found["quarter"], found["Count.__init__"]) == ("ready",) * 3


SOURCE = "def größe(n: int) -> int:\n    return len('é') + n\n"


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.encode("utf-8-sig"),
        SOURCE.replace("\n", "\r\n").replace("    ", "\t").encode(),
        f"# coding: latin-1\n{SOURCE}".encode("latin-1"),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    (tmp_path / "maß.v2.py").write_bytes(saved)
    assert states(tmp_path) == {"größe": "ready"}


def test_a_broken_file_is_named_and_the_rest_are_scanned(write, capsys):
    write("broken.py", "print 'old'")
    write("fine.py", "def one() -> int: return 1")
    assert main(["scan"]) == 1
    out, err = capsys.readouterr()
    assert "ready       fine.py:1 one" in out
    assert "broken.py cannot be read: Missing parentheses" in err


def test_a_missing_path_is_named(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["scan", "nowhere.py"])
    assert "there is no file or folder nowhere.py" in capsys.readouterr().err


def test_types_are_suggested_for_the_standard_library(capsys):
    assert main(["scan", calendar.__file__]) == 0
    assert 'leapdays, such as types={"y1": int, "y2": int, "return": int}' in capsys.readouterr().out
