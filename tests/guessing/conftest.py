import copy
import random

import pytest

from pytest_code2lean.ir import types
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling import Observation
from pytest_code2lean.source.contract import read_contract
from pytest_code2lean.source.signature import read_signature
from pytest_code2lean.subject import Subject


def value_of(type_, chance):
    length = chance.choice([0, 1, 2, 2, 3, 3, 4, 6, 9])
    match type_:
        case types.IntType():
            return chance.randint(*chance.choice([(-3, 3), (-3, 12), (-20, 20), (-300, 900)]))
        case types.BytesType():
            return bytes(chance.choice([0, 0, 1, chance.randrange(256)]) for _ in range(length))
        case types.StrType():
            return "".join(chance.choices("ab -eé'Z", k=length))
        case types.ListType():
            return [value_of(type_.item, chance) for _ in range(length)]
    raise NotImplementedError(type_)


@pytest.fixture(scope="session")
def subject_of():
    def make(function, **arguments):
        mark = Mark(function, function.__module__, function.__code__.co_filename, 1, **arguments)
        signature = read_signature(mark)
        return Subject(mark, function.__name__, signature, read_contract(mark, signature))

    return make


@pytest.fixture(scope="session")
def observe():
    """Seeded calls, made here so that the expected theorems do not move with the sampler's strategies."""

    def calls(subject, seed=1):
        chance, signature, seen = random.Random(seed), subject.signature, []
        waiting = [(fixture,) for fixture in subject.mark.fixtures]
        while len(seen) < 200:
            args = waiting.pop() if waiting else tuple(value_of(p.type, chance) for p in signature.parameters)
            if all(holds(dict(zip(signature.names, args, strict=True))) for holds in subject.contract.requires):
                after = copy.deepcopy(args)
                try:
                    value = signature.call(subject.mark.function, after)
                except Exception as error:
                    seen.append(Observation(args, None, type(error)))
                else:
                    seen.append(Observation(args, value, None, None if after == args else after))
        return seen

    return calls
