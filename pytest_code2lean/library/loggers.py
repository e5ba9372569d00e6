"""A `logging.Logger` that an object holds. The model knows only that it is there."""

import logging
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.types import Ability, ProductType
from pytest_code2lean.library.tuples import Text, Tuples


class LoggerType(ProductType, written="Logger"):
    def lacks(self, ability: Ability) -> bool:
        return True


class Loggers(Tuples[LoggerType], of=LoggerType, annotations=[logging.Logger, logging.RootLogger]):
    @property
    def classes(self) -> tuple[type, ...]:
        return self.annotations[:1]

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        return () if isinstance(value, logging.Logger) else None

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        return logging.Logger("code2lean", logging.CRITICAL + 1)

    def written(self, fields: tuple[Any, ...]) -> Any:
        return Text("logging.getLogger()")


LOGGER = ir.Display((), LoggerType())
