from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, MutableMapping, MutableSequence, Sequence, Set
from dataclasses import dataclass

from pytest_code2lean import lean_verified, unshared


@lean_verified(equals=lambda xs: 2 * sum(xs))
def twice(xs: Iterable[int]) -> int:
    first = sum(xs)
    return first + sum(xs)


def total(xs):
    return sum(xs)


@lean_verified(equals=lambda xs: sum(xs) + len(xs))
def through_a_helper(xs: Iterable[int]) -> int:
    return total(xs) + sum(1 for _ in xs)


@lean_verified(equals=lambda xs, ys: sum(x * y for x in xs for y in ys))
def inner_loop(xs: list[int], ys: Iterable[int]) -> int:
    result = 0
    for x in xs:
        for y in ys:
            result += x * y
    return result


@lean_verified(equals=lambda xs, banned: [x for x in xs if all(x != b for b in banned)])
def searched_for_each(xs: list[int], banned: Iterable[int]) -> list[int]:
    return [x for x in xs if x not in banned]


@lean_verified(equals=lambda xs: max(xs, default=0))
def tested_for_emptiness(xs: Iterable[int]) -> int:
    if not xs:
        return 0
    return max(xs)


@lean_verified(equals=lambda xs: sum(1 for _ in xs))
def measured(xs: Iterable[int]) -> int:
    return len(xs)


@lean_verified(equals=lambda xs: 2 * sum(xs))
def by_a_closure(xs: Iterable[int]) -> int:
    def read():
        return sum(xs)

    return read() + read()


@lean_verified(equals=lambda rows: sum(2 * sum(row) for row in rows))
def each_row_twice(rows: list[Iterable[int]]) -> int:
    return sum(sum(row) + sum(row) for row in rows)


@dataclass
class Batch:
    items: Iterable[int]
    rate: int


@lean_verified(equals=lambda batch: 2 * sum(batch.items))
def field_twice(batch: Batch) -> int:
    return sum(batch.items) + sum(batch.items)


@lean_verified(requires=lambda xs: len(xs) == 1, equals=lambda xs: sum(xs))
def indexed(xs: Collection[int]) -> int:
    return xs[0]


@lean_verified(equals=lambda tags: len(tags))
def tag_count(tags: Sequence[str]) -> int:
    if isinstance(tags, str):
        return 1
    return len(tags)


@lean_verified(equals=lambda xs: len(xs))
def lists_and_tuples(xs: Sequence[int]) -> int:
    return len(xs) if isinstance(xs, list | tuple) else -1


@lean_verified(equals=lambda words: len(words) > 0)
def matched(words: Sequence[str]) -> bool:
    match words:
        case [_, *_]:
            return True
    return False


@lean_verified(equals=lambda words, word: any(each == word for each in words))
def among(words: Sequence[str], word: str) -> bool:
    return word in words


@lean_verified(ensures=lambda s, x, result, after: result == len(s | {x}) and after.s == s)
def size_with(s: Set[int], x: int) -> int:
    s |= {x}
    return len(s)


@lean_verified(equals=lambda s, t: len(s | t))
def by_a_method(s: Set[int], t: frozenset[int]) -> int:
    return len(s.union(t))


@lean_verified(equals=lambda table, key: key in table)
def has(table: Mapping[str, int], key: str) -> bool:
    try:
        table[key]
    except KeyError:
        return False
    return True


@lean_verified(ensures=lambda key, after: after.table[key] == 0, allow_weak=True)
def stored(table: Mapping[int, int], key: int) -> None:
    table[key] = 0


@lean_verified(equals=lambda table: len(table))
def only_dicts(table: Mapping[int, int]) -> int:
    return len(table) if isinstance(table, dict) else 0


@lean_verified(equals=lambda n: n // 2)
def half(n: int) -> int:
    if isinstance(n, bool):
        raise TypeError
    return n >> 1


def is_number(value):
    return not isinstance(value, bool)


@lean_verified(equals=lambda xs: sum(xs))
def without_bools(xs: list[int]) -> int:
    return sum(x for x in xs if is_number(x))


@lean_verified(equals=lambda table: len(table))
def asks_for_a_subclass(table: dict[int, int]) -> int:
    return -1 if isinstance(table, defaultdict) else len(table)


@lean_verified(equals=lambda xs: sum(xs) + len(xs))
def once(xs: Iterable[int]) -> int:
    result = 0
    for x in xs:
        result += x + 1
    return result


@lean_verified(equals=lambda xs: 2 * sum(xs))
def listed_first(xs: Iterable[int]) -> int:
    xs = list(xs)
    return sum(xs) + total(xs)


@lean_verified(equals=lambda xs, up: 0 if xs is None else sum(xs) * (1 if up else -1))
def on_either_path(xs: Iterable[int] | None, up: bool) -> int:
    if xs is None:
        return 0
    if up:
        return sum(xs)
    return -sum(xs)


@lean_verified(equals=lambda batch: sum(batch.items) * batch.rate)
def field_once(batch: Batch) -> int:
    return batch.rate * sum(batch.items)


@lean_verified(equals=lambda rows: sum(sum(row) for row in rows))
def flattened(rows: Iterable[Iterable[int]]) -> int:
    return sum(x for row in rows for x in row)


@lean_verified(equals=lambda s, t: len(s | t | {0}))
def grown(s: Set[int], t: Set[int]) -> int:
    both = s | t
    both |= {0}
    return len(both)


@lean_verified(equals=lambda table, key: table[key] if table is not None and key in table else 0)
def looked_up(table: Mapping[str, int] | None, key: str) -> int:
    known = table or {}
    return known.get(key, 0)


@lean_verified(ensures=lambda table, key, after: after.table[key] == table.get(key, 0) + 1, allow_weak=True)
def counted(table: MutableMapping[int, int], key: int) -> None:
    table[key] = table.get(key, 0) + 1


@lean_verified(ensures=lambda xs, x, after: after.xs == [*xs, x])
def pushed(xs: MutableSequence[int], x: int) -> None:
    xs.append(x)


@lean_verified(requires=lambda words: len(words) > 0, ensures=lambda words, result: result in words, allow_weak=True)
def first(words: Sequence[str]) -> str:
    return words[0]


@lean_verified(requires=lambda n: not isinstance(n, bool), equals=lambda n, m: n // 2 + m)
def bools_ruled_out(n: int, m: int) -> int:
    if isinstance(n, bool):
        raise TypeError
    return (n >> 1) + m


@lean_verified(requires=lambda xs: not any(isinstance(x, bool) for x in xs), equals=lambda xs: sum(xs))
def no_bool_inside(xs: list[int]) -> int:
    return sum(x for x in xs if is_number(x))


@lean_verified(equals=lambda d, k: k in d)
def plain_dict(d: dict[str, int], k: str) -> bool:
    try:
        d[k]
    except KeyError:
        return False
    return True


@lean_verified(equals=lambda words: len(set(words)))
def distinct(words: Iterable[str]) -> int:
    return len(Counter(words))


@lean_verified(equals=lambda table: 0)
def emptied(table: MutableMapping[str, str]) -> int:
    table.clear()
    return len(table)


@lean_verified(ensures=lambda key, after: key not in after.table, fixtures=[({"a": "b"}, "a")])
def forgotten(table: MutableMapping[str, str], key: str) -> None:
    table.pop(key, "")


@lean_verified(ensures=lambda history, line, after: list(after.history) == [*history, line])
def recorded(history: MutableSequence[str], line: str) -> None:
    history.append(line)


@lean_verified(equals=lambda amounts: sum(amounts))
def closed_out(stock: dict[str, int], amounts: Collection[int]) -> int:
    stock.clear()
    return sum(amounts)


@lean_verified(equals=lambda sizes, names: sum(sizes) + len(list(names)))
def read_in_turn(sizes: Iterable[int], names: Iterable[str]) -> int:
    count = len(list(names))
    return sum(sizes) + count


@lean_verified(requires=lambda stock, amounts: unshared(stock, amounts), equals=lambda amounts: sum(amounts))
def closed_out_apart(stock: dict[str, int], amounts: Collection[int]) -> int:
    stock.clear()
    return sum(amounts)


@lean_verified(equals=lambda names: len(names))
def dropped(names: Set[str], stock: dict[str, int]) -> int:
    stock.clear()
    return len(names)
