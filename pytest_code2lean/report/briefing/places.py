"""The goals that stand where Lean reports an error.

An error has a position and a text, but no terms. So the proof is cut off at that position, the blocks around it are
opened, and Lean lists what is left. For an error at the second `done`:

    py_vc model []           py_vc model []
    · done                   rotate_left
    · intro k        ─►      focus
      done                     intro k
"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_code2lean.checker import Checker, Chunk, Diagnostic, Goal
from pytest_code2lean.checker.outline import Step

_BULLETS = ("·", ".")
_BY = re.compile(r":=\s*(by)\b")
_ANY_THEOREM = "theorem cut : True := by\n"


@dataclass(frozen=True)
class _Cut:
    """Of each block from the outermost, the tactics that lead to the next one, or to the error."""

    blocks: tuple[tuple[str, ...], ...]
    #: The error is about every goal of its block, and not about the first.
    is_of_all: bool = False

    def within(self, *leading: str) -> "_Cut":
        return _Cut((leading, *self.blocks), self.is_of_all)

    @property
    def script(self) -> str:
        script = "\n".join(self.blocks[-1]) or "skip"
        for block in reversed(self.blocks[:-1]):
            script = "\n".join([*block, "focus", textwrap.indent(script, "  ")])
        return script


class Places:
    def __init__(self, checker: Checker, chunks: Sequence[Chunk], proof: str) -> None:
        self._checker, self._chunks, self._proof = checker, tuple(chunks), proof
        self._theorems = checker.outline([*chunks, Chunk(proof, False)]).declarations

    def goals_at(self, error: Diagnostic) -> Sequence[Goal]:
        """None of them, if the error is in no tactic, or in a kind of block that cannot be opened."""
        theorem = next((each for each in reversed(self._theorems) if each.line <= error.line), None)
        if not (theorem and theorem.steps):
            return ()
        start, at = self._offset(theorem.line), self._offset(error.line) + error.column
        value = self._proof.index(theorem.signature, start) + len(theorem.signature)
        if not value <= at < value + len(theorem.value) or not (cut := self._cut(theorem.steps, value, at)):
            return ()
        claim = re.split(rf"(?:theorem|def)\s+{re.escape(theorem.name)}", theorem.signature, maxsplit=1)[-1]
        cut = cut.within(f"have this{textwrap.indent(claim.rstrip(), '  ')} := ?_", "rotate_left")
        chunks = [*self._chunks, Chunk(self._proof[:start], False)]
        goals = self._goals(chunks, cut)
        if not (goals and cut.is_of_all):
            return goals[:1]
        outside = len(self._goals(chunks, _Cut((*cut.blocks[:-1], ())))) - 1
        return goals[: len(goals) - outside]

    def _offset(self, line: int) -> int:
        return sum(len(each) + 1 for each in self._proof.split("\n")[: line - 1])

    def _goals(self, chunks: Sequence[Chunk], cut: _Cut) -> Sequence[Goal]:
        # A script is run as it is, so text that was cut goes through the sanitizer again first.
        if self._checker.outline([*chunks, Chunk(_ANY_THEOREM + textwrap.indent(cut.script, "  "), False)]).failure:
            return ()
        return self._checker.goals(chunks, "True", cut.script, printed=True).goals

    def _cut(self, steps: Sequence[Step], start: int, at: int) -> _Cut | None:
        """`start` is where the block's opener is. Lean puts there the error for the goals that the block leaves."""
        if not steps:
            return None
        start = self._proof.index(steps[0].text, start)
        if at < start:
            return _Cut((tuple(map(_text, steps)),), is_of_all=True)
        for number, step in enumerate(steps):
            if at < start + len(step.text):
                return self._cut_in(step, _passed(steps[:number], step), start, at)
            start += len(step.text)
        return None

    def _cut_in(self, step: Step, before: tuple[str, ...], start: int, at: int) -> _Cut | None:
        by = _BY.search(step.text) if step.keyword == "have" else None
        if step.keyword in _BULLETS:
            body = start + 1
        elif by and at >= start + by.start(1):
            head = _text(Step(step.keyword, step.column, step.text[: by.start()]))
            body, before = start + by.end(), (*before, f"{head} := ?_", "rotate_left")
        elif step.keyword == "all_goals":
            return _Cut(((*before, "try " + _text(step).replace("all_goals", "any_goals", 1)),), is_of_all=True)
        else:
            # Further in, as in an arm of `induction`, the goal is no longer the one that the tactic started from.
            return None if re.search(r"=>\s|<;>", step.text[: at - start]) else _Cut((before,))
        column = body - self._proof.rfind("\n", 0, body) - 1
        block = " " * column + self._proof[body : start + len(step.text)]
        parsed = self._checker.outline([*self._chunks, Chunk(_ANY_THEOREM + block, False)]).declarations
        inner = self._cut(parsed[0].steps, body, at) if parsed else None
        return inner and inner.within(*before)


def _passed(earlier: Sequence[Step], step: Step) -> tuple[str, ...]:
    """The bullets just before a bullet are stepped over, since they may have errors of their own."""
    kept = len(earlier)
    while step.keyword in _BULLETS and kept and earlier[kept - 1].keyword in _BULLETS:
        kept -= 1
    return (*map(_text, earlier[:kept]), *["rotate_left"] * (len(earlier) - kept))


def _text(step: Step) -> str:
    """Moved to the first column. A comment may stand further left than its tactic."""
    first, *rest = step.text.rstrip().split("\n")
    return "\n".join([first, *(line[min(step.column, len(line) - len(line.lstrip())) :] for line in rest)])
