"""Tasks from a project's proof store."""

import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from pytest_code2lean.gym.files import GymError
from pytest_code2lean.gym.tasks import Task
from pytest_code2lean.store import list_store
from pytest_code2lean.store.proofs import MARKER

FAMILY = "store"
_HEADER = re.compile(r"\A(?:\s*(?:import|set_option) .*\n)+")
_MAIN = re.compile(r"^theorem correct\s*:\s*Statement\s*:=\s*by\b", re.MULTILINE)
_LEMMA = re.compile(r"^(?:@\[.*\]\s*)?(?:private )?theorem\b", re.MULTILINE)
_INDUCTION = re.compile(r"induction\b|^\s*(while|for) \d", re.MULTILINE)


def stored_tasks(store: Path, left_out: Callable[[str], None]) -> Iterator[Task]:
    """Their gold proofs are yet to be checked."""
    if not (entries := list(list_store(store))):
        raise GymError(f"{store} is not a proof store: it holds no proofs. `pytest --code2lean` writes lean_proofs/.")
    for entry in entries:
        name, stored = entry.proof_path.relative_to(store).with_suffix("").as_posix(), entry.read()
        if not stored.proof or len(parts := _MAIN.split(stored.proof.text)) != 2:
            left_out(f"{name}: {stored.proof_damage or 'it has no `theorem correct : Statement := by`'}")
            continue
        above = entry.proof_path.read_text(encoding="utf-8-sig").partition(f"\n{MARKER}")[0]
        # A tactic block cannot declare lemmas, so they become its first steps.
        lemmas, count = _LEMMA.subn("have", parts[0])
        tactics = textwrap.dedent(parts[1])
        gold = "\n".join(part.strip("\n") for part in (lemmas, tactics) if part.strip())
        tier = min(2 + count, 4) if count else 2 if _INDUCTION.search(tactics) else 1
        yield Task(name, _HEADER.sub("", above).strip(), "Statement", gold, FAMILY, tier)
