"""The small JSON file that is kept beside each proof."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Self

from pytest_code2lean.source.theorem import Theorem

FORMAT = 1


class Damaged(Exception):
    """A stored file is not as we wrote it."""


class TooNew(Damaged):
    """A later version of this package wrote the file, so it must be neither read nor replaced."""


@dataclass(frozen=True)
class Record:
    #: `FunctionSpec.key` and `TRANSLATOR_VERSION` when the proof was last accepted. They explain a failure, no more.
    key: str
    translator: int
    #: The pinned theorem. None if the user's contract states the result.
    theorem: Theorem | None

    def to_text(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2, ensure_ascii=False) + "\n"

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Raises `Damaged`."""
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise Damaged(f"it is not JSON ({error})") from None
        match data:
            case {"format": int(version)} if version > FORMAT:
                raise TooNew(f"it has format {version}, from a newer pytest-code2lean; upgrade to read it")
            case {"format": 1, "key": str(key), "translator": int(translator), "theorem": theorem}:
                return cls(key, translator, theorem_from_json(theorem))
        raise Damaged("a field is missing, or has the wrong type")


def theorem_from_json(data: Any) -> Theorem | None:
    """Raises `Damaged`."""
    match data:
        case None:
            return None
        case {"equals": str() | None as equals, "ensures": list(ensures), "raises": list(raises)}:
            if _texts(ensures) and all(_texts(pair) and len(pair) == 2 for pair in raises):
                return Theorem(equals, tuple(ensures), tuple((name, when) for name, when in raises))
    raise Damaged("its theorem is malformed")


def _texts(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)
