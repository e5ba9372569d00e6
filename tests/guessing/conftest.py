import random
from fractions import Fraction

import pytest

from pytest_code2lean.ir import types
from pytest_code2lean.library.fractions import FractionType
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling import Observation
from pytest_code2lean.sampling.fixtures import read_fixtures
from pytest_code2lean.sampling.objects import embodied
from pytest_code2lean.sampling.values import conform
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
        case types.DictType():
            return dict(value_of(types.tuple_of(*type_.args), chance) for _ in range(length))
        case types.ProductType():
            return tuple(value_of(part, chance) for part in type_.args)
        case types.OptionalType():
            return chance.choice([None, value_of(type_.item, chance)])
        case types.EnumType():
            return chance.randrange(len(type_.fields))
        case types.BoolType():
            return chance.random() < 0.5
        case FractionType():
            return Fraction(value_of(types.INT, chance), chance.randint(1, 9))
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
        waiting = [fixture.args for fixture in read_fixtures(subject.mark, signature)]
        kinds = [parameter.type for parameter in signature.parameters]
        while len(seen) < 200:
            args = waiting.pop() if waiting else tuple(value_of(p.type, chance) for p in signature.parameters)
            if all(holds(dict(zip(signature.names, args, strict=True))) for holds in subject.contract.requires):
                live = tuple(map(embodied, args, kinds))
                try:
                    value = signature.call(subject.mark.function, live)
                except Exception as error:
                    seen.append(Observation(args, None, type(error)))
                else:
                    after, value = tuple(map(conform, live, kinds)), conform(value, signature.returns)
                    seen.append(Observation(args, value, None, None if after == args else after))
        return seen

    return calls
