"""An iterator over a container, which is read in part. In Lean it is a pair, of the items and how many have been read.

It holds the container itself, so `passes.aliasing` refuses a change to that while the iterator is in use.
"""

from pytest_code2lean.ir.types import Ability, ProductType
from pytest_code2lean.library.tuples import Tuples


class CursorType(ProductType):
    changes_in_place = True

    def __str__(self) -> str:
        return f"an iterator over {self.item}"

    def lacks(self, ability: Ability) -> bool:
        return True


class Cursors(Tuples[CursorType], of=CursorType):
    """It is never an argument or a result of the marked function."""

    @property
    def classes(self) -> tuple[type, ...]:
        return ()
