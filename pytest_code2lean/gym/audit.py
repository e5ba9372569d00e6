"""Reasons for a person to read a proof that passed. The proof is sound; the task or the score may not be."""

import re

from pytest_code2lean.gym.tasks import Task

_SIGNS = {
    "mentions_a_cheat": re.compile(r"\b(sorry|admit|native_decide|axiom|unsafe|implemented_by)\b"),
    "changes_limits": re.compile(r"\bset_option\b"),
    "text_after_proof": re.compile(r"^\s*(theorem|def|abbrev|example|attribute|namespace|where)\b", re.MULTILINE),
}
_INDUCTION = re.compile(r"induction\b|\.rec(On)?\b|\.induct\b|\brec\b|\bpy_vc\b")
#: A task with lemmas has a long proof, which nobody hits on word for word.
_LONG_FROM_TIER = 3


def suspicions(task: Task, tactics: str) -> tuple[str, ...]:
    found = [name for name, sign in _SIGNS.items() if sign.search(tactics)]
    if _INDUCTION.search(task.gold_proof) and not _INDUCTION.search(tactics):
        found.append("no_induction")
    if task.tier >= _LONG_FROM_TIER and tactics.split() == task.gold_proof.split():
        found.append("copies_gold")
    return tuple(found)
