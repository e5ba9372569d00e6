"""A brief, for a program and for a person."""

import json
import textwrap
from dataclasses import asdict

from pytest_code2lean.report.briefing.brief import FORMAT, Brief, OpenGoal


def as_json(brief: Brief) -> str:
    """Lean's signs are kept as they are. A lone surrogate is left to the stream, whose escape for it is JSON's too."""
    return json.dumps({"format": FORMAT, **asdict(brief)}, indent=2, ensure_ascii=False)


def as_text(brief: Brief) -> str:
    if not (brief.theorem and brief.proof):
        return "\n".join(filter(None, (brief.message, brief.next)))
    sections = {
        "Theorem": brief.theorem.python + " (inferred, and now pinned)" * brief.theorem.inferred,
        "In Lean": brief.theorem.lean,
        "File": brief.proof.file,
        "How far it came": brief.message,
        "Open goals and errors": "\n\n".join(map(_goal, brief.goals)),
        "Lemmas": "\n".join(f"{each.name} : {each.statement}" for each in brief.lemmas),
    }
    blocks = (f"{title}:\n{textwrap.indent(body.strip(), '    ')}" for title, body in sections.items() if body)
    return "\n\n".join([*blocks, brief.next])


def _goal(goal: OpenGoal) -> str:
    lines = [f"line {goal.line}: {goal.error}" if goal.line else goal.error, goal.lean]
    lines += [goal.about and f"It says that {goal.about}.", f"In Python: {goal.python.show}" if goal.python else None]
    return "\n".join(filter(None, lines))
