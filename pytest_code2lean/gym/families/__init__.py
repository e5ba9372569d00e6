"""The parametric families. Each is a module whose `tasks` gives one task of each of its shapes for a draw."""

import random
import textwrap
from collections.abc import Iterator

from pytest_code2lean.gym.families import affine, double, lists, machines, numerals, powers, sums, trees
from pytest_code2lean.gym.families.draw import Draw
from pytest_code2lean.gym.tasks import Task

FAMILIES = {
    family.__name__.rpartition(".")[2]: family.tasks
    for family in (affine, sums, double, lists, powers, numerals, trees, machines)
}
DEFAULT_OOD = ("trees", "machines")
DEFAULT_DRAWS = 12


def generate(seed: int, draws: int = DEFAULT_DRAWS) -> Iterator[Task]:
    """Their gold proofs are yet to be checked, and some may be the same task."""
    for family, tasks in FAMILIES.items():
        source = random.Random(f"{seed} {family}")
        for _ in range(draws):
            for shape in tasks(Draw.of(source)):
                definitions = "\n\n".join(map(_tidy, shape.definitions))
                name = f"{family}-{shape.tier}"
                yield Task(name, definitions, shape.statement, _tidy(shape.proof), family, shape.tier)


def _tidy(text: str) -> str:
    return textwrap.dedent(text).strip()
