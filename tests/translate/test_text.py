import keyword
import re
import subprocess

import pytest

from pytest_code2lean.checker import Chunk
from pytest_code2lean.ir import lean_names

STEP = {
    "assigning if": "if x > {k}:\n        y = y + x",
    "raising if": "if x > {k}:\n        y = y // x",
    "returning if": "if x > {k}:\n        if y == {k}:\n            return y\n        y += 1",
    "loop": "for i in range(x):\n        if i == y:\n            break\n        y += {k}",
    "try": "try:\n        y = y // x\n    except ZeroDivisionError:\n        y = {k}",
}


@pytest.mark.parametrize("step", STEP.values(), ids=STEP)
def test_text_grows_linearly(read, checker, step):
    def model(count):
        body = "".join(f"    {step.format(k=10 + k)}\n" for k in range(count))
        return read(f"@lean_verified\ndef f(x: int, y: int) -> int:\n{body}    return y\n").subject.translation

    short, medium, long = map(model, (20, 40, 60))
    assert len(long.model) - len(medium.model) <= 1.05 * (len(medium.model) - len(short.model))
    assert checker.evaluate([Chunk(short.model, True)], short.model_entry, [[3, 4]]).failure is None


def test_the_key_follows_meaning_and_not_layout(read):
    text = "LIMIT = 9\n@lean_verified\ndef f(x: int) -> int:\n    return min(x, LIMIT)\n"
    key = read(text).subject.spec.key
    assert (
        read("\n\n" + text.replace("min(x, ", "min(  # a comment\n x,").replace("def f", "def g")).subject.spec.key
        == key
    )
    assert read(text.replace("9", "8")).subject.spec.key != key


def printed_by_lean(lean_environment, tmp_path, expression):
    """The words in a list that is computed from Lean's own `Init`, which is `env`."""
    script = f"""
        import Lean
        open Lean
        #eval show IO Unit from do
          initSearchPath (← findSysroot)
          unsafe enableInitializersExecution
          let env ← importModules #[{{module := `Init}}] {{}} (loadExts := true)
          ({expression}).forM IO.println
    """
    (tmp_path / "Tokens.lean").write_text(re.sub(r"(?m)^ {8}", "", script), encoding="utf-8")
    lean = lean_environment["CODE2LEAN_LEAN"]
    return subprocess.check_output([lean, tmp_path / "Tokens.lean"], text=True, env={"PATH": lean[:-5]}).split()


def test_no_class_gets_a_name_that_lean_has_taken(lean_environment, tmp_path):
    found = "(env.constants.fold (fun roots name _ => roots.insert name.getRoot) ({} : NameSet)).toList"
    roots = set(printed_by_lean(lean_environment, tmp_path, found))
    assert {"Option", "Task"} <= roots
    assert [root for root in roots | {"Py", "Pre", "Statement"} if lean_names.declared(root) in (root, *roots)] == []
    assert lean_names.declared("Order") == "Order"


def test_no_keyword_of_lean_is_used_as_a_name(lean_environment, tmp_path):
    tokens = printed_by_lean(lean_environment, tmp_path, "(Parser.getTokenTable env).values")
    keywords = [token for token in tokens if token.isidentifier() and not keyword.iskeyword(token)]
    assert "theorem" in keywords
    assert [
        word
        for word in keywords
        if word in (lean_names.variable(word), lean_names.field(word), lean_names.declared(word))
    ] == []
