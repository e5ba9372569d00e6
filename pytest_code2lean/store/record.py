"""The small JSON file that is kept beside each proof."""

import json
import re
from dataclasses import asdict, dataclass, fields
from typing import Any, Self, TypeVar

from pytest_code2lean.emit import TRANSLATOR_VERSION
from pytest_code2lean.source.theorem import Theorem

FORMAT = 2
T = TypeVar("T", "WrittenModel", "Review")


class Damaged(Exception):
    """A stored file is not as we wrote it."""


class TooNew(Damaged):
    """A later version of this package wrote the file, so it must be neither read nor replaced."""


def refuse_merge_conflict(text: str) -> None:
    if re.search(r"^(<{7}|>{7})( |$)", text, re.MULTILINE):
        raise Damaged("it holds an unresolved merge conflict; keep either side, and it will be checked")


@dataclass(frozen=True)
class WrittenModel:
    """A proposer's model, and a hash of the code that it was written for."""

    about: str
    text: str


@dataclass(frozen=True)
class Review:
    """A language model's verdict, and a hash of the code, docstring and theorem that it saw. A record, not a proof."""

    critic: str
    about: str
    verdict: str
    reason: str
    stronger: str


@dataclass(frozen=True)
class Record:
    #: `FunctionSpec.key` and `TRANSLATOR_VERSION` when the proof was last accepted. They explain a failure, no more.
    key: str
    translator: int
    #: The pinned theorem. None if the user's contract states the result.
    theorem: Theorem | None
    model: WrittenModel | None = None
    review: Review | None = None

    @property
    def outdated(self) -> bool:
        """Another version of the translator made its key, and the Lean text beside it."""
        return self.translator != TRANSLATOR_VERSION

    def to_text(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2, ensure_ascii=False) + "\n"

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Raises `Damaged`. Format 1 has no `model`, `review` or `definitions`."""
        refuse_merge_conflict(text)
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise Damaged(f"it is not JSON ({error})") from None
        match data:
            case {"format": int(version)} if version > FORMAT:
                raise TooNew(f"it has format {version}, from a newer pytest-code2lean; upgrade to read it")
            case {"format": 1 | 2, "key": str(key), "translator": int(translator), "theorem": theorem}:
                model, review = _of_texts(WrittenModel, data.get("model")), _of_texts(Review, data.get("review"))
                return cls(key, translator, theorem_from_json(theorem), model, review)
        raise Damaged("a field is missing, or has the wrong type")


def theorem_from_json(data: Any) -> Theorem | None:
    """Raises `Damaged`."""
    match data:
        case None:
            return None
        case {"equals": str() | None as equals, "ensures": list(ensures), "raises": list(raises)}:
            definitions = data.get("definitions", [])
            if _texts(ensures) and _texts(definitions) and all(_texts(pair) and len(pair) == 2 for pair in raises):
                return Theorem(equals, tuple(ensures), tuple((name, when) for name, when in raises), tuple(definitions))
    raise Damaged("its theorem is malformed")


def _of_texts(kind: type[T], data: Any) -> T | None:
    if data is None:
        return None
    if isinstance(data, dict) and data.keys() == {field.name for field in fields(kind)} and _texts([*data.values()]):
        return kind(**data)
    raise Damaged("its model or its critic's verdict is malformed")


def _texts(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)
