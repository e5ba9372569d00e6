import json
import re
import shutil
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from pytest_code2lean.gym import GymError, Task, read_tasks
from pytest_code2lean.gym.commands import build
from pytest_code2lean.gym.families import DEFAULT_OOD, generate
from pytest_code2lean.gym.identity import fingerprint
from pytest_code2lean.gym.splits import assign, leaks
from pytest_code2lean.gym.tasks import TIERS, write_tasks

STORE = Path(__file__).parents[2] / "example_project" / "lean_proofs"
SUM = Task("a", "def f : List Nat → Nat\n  | [] => 0\n  | x :: xs => x + f xs", "∀ xs, f xs ≥ 0", "simp", "lists", 1)


@pytest.fixture
def first_tier_only(monkeypatch):
    monkeypatch.setattr(build, "generate", lambda *given: (task for task in generate(*given) if task.tier == 1))


def test_every_shape_has_a_gold_proof_that_passes(gym):
    status, output = gym("build", "--seed=7", "--draws=1", "--out=tasks.jsonl")
    assert (status, "Left out" in output) == (0, False), output
    tasks = read_tasks("tasks.jsonl")
    assert len(tasks) == len(list(generate(7, 1)))
    assert len({(task.family, task.tier) for task in tasks}) == 8 * 4


def test_the_default_set_is_large_stratified_and_without_leaks():
    assert list(generate(0)) == list(generate(0)) != list(generate(1))
    tasks = assign(list({fingerprint(task): task for task in generate(0)}.values()), DEFAULT_OOD, 0)
    assert len(tasks) >= 300
    assert list(leaks(tasks)) == []
    assert {task.family for task in tasks if task.split == "ood"} == set(DEFAULT_OOD)
    for tier in TIERS:
        counts = Counter(task.split for task in tasks if task.tier == tier)
        assert counts["heldout"] == (counts["heldout"] + counts["train"]) // 5
        assert len({task.family for task in tasks if (task.tier, task.split) == (tier, "heldout")}) == 6


def test_names_layout_and_unused_definitions_do_not_make_another_task():
    text = "def idle := 1\n/-- Adds. -/\ndef total : List Nat → Nat | [] => 0 | a :: rest => a + total rest -- done"
    assert fingerprint(replace(SUM, definitions=text, statement="∀ l,  total l ≥ 0")) == fingerprint(SUM)
    for old, new in [("=> 0", "=> 1"), ("x + f", "x * f"), ("Nat", "Int"), ("x + f xs", "f xs + x")]:
        assert fingerprint(replace(SUM, definitions=SUM.definitions.replace(old, new))) != fingerprint(SUM)


def test_every_shape_is_known_when_renamed():
    for task in generate(0, 1):
        names = re.findall(r"(?:def|inductive) (\w+)", task.definitions)
        words = re.compile(rf"\b({'|'.join(names)}|tip|fork|lit|n|x|xs|acc)\b")
        texts = {name: words.sub(r"\1_2", getattr(task, name)) for name in ("definitions", "statement")}
        assert fingerprint(replace(task, **texts)) == fingerprint(task)


def test_freezing_grows_the_training_split_alone(gym, first_tier_only):
    gym("build", "--seed=1", "--draws=1", "--out=tasks.jsonl")
    old = read_tasks("tasks.jsonl")
    status, output = gym("build", "--seed=2", "--draws=1", "--out=tasks.jsonl")
    assert (status, "--freeze tasks.jsonl" in output, read_tasks("tasks.jsonl")) == (1, True, old)
    assert gym("build", "--seed=1", "--draws=2", "--out=tasks.jsonl", "--freeze=tasks.jsonl")[0] == 0
    new = read_tasks("tasks.jsonl")
    assert {task.split for task in old} == {"train", "heldout", "ood"}
    assert set(old) < set(new)
    assert {task.split for task in set(new) - set(old)} == {"train"}
    assert gym("certify", "tasks.jsonl")[0] == 0


def test_a_frozen_task_that_fails_is_not_dropped_quietly(gym, double):
    write_tasks(Path("old.jsonl"), [replace(double, gold_proof="rfl")])
    status, output = gym("build", "--out=new.jsonl", "--freeze=old.jsonl")
    assert (status, "double: its gold proof fails" in output, Path("new.jsonl").exists()) == (1, True, False)


def test_a_bad_destination_is_found_before_any_proof_is_checked(gym, monkeypatch):
    monkeypatch.setattr(build, "build", lambda *_: pytest.fail("proofs were checked"))
    Path("file").touch()
    status, output = gym("build", "--draws=1", "--out=file/tasks.jsonl")
    assert (status, "'file'" in output) == (1, True)


def test_tasks_from_a_proof_store(gym, monkeypatch):
    monkeypatch.setattr(build, "generate", lambda *_: ())
    for source in STORE.rglob("amount_due.*"):
        Path("store").mkdir(exist_ok=True)
        shutil.copy(source, "store")
    text = Path("store/amount_due.lean").read_text(encoding="utf-8")
    lemma = "theorem helper (n : Nat) : n + 0 = n := by\n  rfl\n\ntheorem correct"
    with_lemma = text.replace("theorem correct", lemma).replace(
        "def Statement : Prop :=", "def Statement : Prop := id <|"
    )
    Path("store/lemma.lean").write_text(with_lemma.replace("delta Statement", "delta Statement id"), encoding="utf-8")
    stale = text.replace("def Statement : Prop :=", "def Statement : Prop := False ∧")
    Path("store/stale.lean").write_text(stale, encoding="utf-8")
    status, output = gym("build", "--store=store", "--out=tasks.jsonl")
    assert (status, "Left out: stale" in output) == (0, True)
    found = [(task.id.rpartition("-")[0], task.family, task.tier) for task in read_tasks("tasks.jsonl")]
    assert found == [("amount_due", "store", 1), ("lemma", "store", 3)], output
    assert "is not a proof store" in gym("build", "--store=nowhere", "--out=other.jsonl")[1]


def test_certify_names_each_problem(gym, double):
    renamed = Task("twin", "def twice (k : Int) : Int := 2 * k", "∀ k : Int, twice k = k + k", "sorry", "small", 1)
    write_tasks(Path("tasks.jsonl"), [double, renamed, replace(double, id="odd", statement="nope", split="ood")])
    status, output = gym("certify", "tasks.jsonl")
    assert status == 1
    assert "twin: its gold proof fails with forbidden_token" in output
    assert "double (heldout) and twin (train) state the same thing" in output
    assert "task odd do not compile" in output
    assert "the family small is both in the split ood and outside it" in output


def test_a_file_reads_the_same_however_it_was_saved(tmp_path, double):
    write_tasks(path := tmp_path / "tasks.jsonl", [double, SUM])
    saved = path.read_bytes().replace(b"\n", b"\r\n \r\n").replace(b"\\n", b"\\r\\n")
    path.write_bytes(b"\xef\xbb\xbf" + saved.rstrip())
    assert read_tasks(path) == [double, SUM]


def line(**changes):
    return json.dumps({"format": 1, **asdict(SUM), **changes}).encode() + b"\n"


BAD_FILES = {
    "holds no tasks": b"\n",
    "line 2: it is not JSON": line() + b"{",
    "not a JSON object": b"[]",
    "not UTF-8": line().decode().encode("utf-16"),
    "it has format 2": line(format=2),
    "it lacks 'id'": b'{"format": 1}',
    "`tier` must be": line(tier="1"),
    "`split` must be": line(split="test"),
    "`statement` must be a string": line(statement=None),
    "the limit is 500,000": line(definitions="x" * 500_001),
    "limit of 8,000,000 bytes": b" " * 8_000_001,
    "2 tasks with the id 'a'": line() * 2,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    (path := tmp_path / "tasks.jsonl").write_bytes(BAD_FILES[cause])
    with pytest.raises(GymError, match=cause):
        read_tasks(path)
