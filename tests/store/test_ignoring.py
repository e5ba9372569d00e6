import subprocess

import pytest

from pytest_code2lean.store.ignoring import ignored, stop_ignoring


@pytest.fixture
def files(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    paths = [tmp_path / "lean_proofs" / name for name in ("a/parts/f.json", "a/parts/f.lean", "[é]/build/g.lean")]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return paths


@pytest.mark.parametrize("rule", ["parts/", "build", "*.json", "**/parts/**", "lean_proofs/*"])
def test_the_store_outranks_the_project_s_rules(tmp_path, files, rule):
    store = tmp_path / "lean_proofs"
    (tmp_path / ".gitignore").write_text(rule)
    hidden = ignored(store, files)
    assert hidden
    stop_ignoring(store, hidden)
    assert ignored(store, files) == []


def test_a_store_that_is_ignored_whole_is_seen_to_be(tmp_path, files):
    store = tmp_path / "lean_proofs"
    assert ignored(store, [store, *files]) == []
    (tmp_path / ".gitignore").write_text("lean_proofs/")
    assert ignored(store, [store, *files]) == [store, *files]
