import importlib.util
import itertools
import sys
import textwrap

import pytest

from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import Mark

PRELUDE = """\
import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import Annotated, ClassVar, Literal, NamedTuple, Optional, Protocol

from annotated_types import Ge, MaxLen


class Level(IntEnum):
    OFF = 0
    LOW = 1
    HIGH = 2
    NONE = 0
"""
_NUMBERS = itertools.count()


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Imports pieces of text as one module of a user's."""

    def load(*pieces):
        path = tmp_path / f"users_{next(_NUMBERS)}.py"
        path.write_text("\n".join([PRELUDE, *map(textwrap.dedent, pieces)]), encoding="utf-8")
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, path.stem, module)
        spec.loader.exec_module(module)
        return module

    return load


@pytest.fixture
def read():
    def read(function, **arguments):
        return read_subject(Mark(function, __name__, __file__, 1, **arguments), function.__name__)

    return read


@pytest.fixture
def tried(read, sampler):
    """The verdict of the `contract` gate, on a function that has a model."""

    def tried(function, **arguments):
        extraction = read(function, **arguments)
        assert extraction.result.status == "passed", extraction.result.message
        return check_contract(extraction.subject, sampler.sample(extraction.subject, 40))

    return tried
