"""Control flow and calls whose model must agree with CPython."""

import functools

from pytest_code2lean import lean_verified

PRIME = 10**9 + 7
DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class Overdrawn(ValueError):
    pass


@lean_verified
def jumps(rows: list[list[int]], stop: int) -> tuple[int, int]:
    total = skipped = 0
    for row in rows:
        for x in row:
            if x == stop:
                break
            if x < 0:
                skipped += 1
                continue
            if x > 100:
                return -1, skipped
            total += x
        else:
            continue
        total *= 2
        if total > 50:
            break
    else:
        total = -total
    return total, skipped


@lean_verified(fixtures=[[], [1], [2, 1]])
def maybe_unassigned(xs: list[int]) -> int:
    for x in xs:
        if x > 1:
            last = x
        elif x < -1:
            return last
    return last + x


@lean_verified
def kinds_of_iteration(xs: list[int], data: bytes, step: int) -> list[int]:
    out = []
    for i, (x, byte) in enumerate(zip(reversed(xs), data), start=3):
        out.append(i * x - byte)
    for i in range(len(xs), -3, -2):
        out.append(i)
    for i in reversed(range(1, len(data), 3)):
        out.append(i)
    for i in range(len(xs), len(data), step):
        out.append(i)
    for a, b, c in zip(xs, xs[1:], data):
        out += [a - b * c]
    return out


@lean_verified
def source_is_read_once(xs: list[int], n: int) -> list[int]:
    n = min(n, 9)
    for x in xs:
        xs = [*xs, x]
    for i in range(n):
        n -= i
    return [*xs, n]


@lean_verified
def source_is_read_as_it_changes(xs: list[int]) -> list[int]:
    ys = list(xs)
    for i, y in enumerate(ys):
        ys[(i + 1) % len(ys)] += y
    return ys


@lean_verified
def narrowing(xs: list[int], floor: int | None) -> int | None:
    best = None
    for x in xs:
        if best is None or x > best:
            best = x
    if floor is None and len(xs) % 2:
        floor = 0
    return best if best == floor else best + floor


@lean_verified
def falls_off_the_end(n: int) -> int:
    if n > 3:
        return n


@lean_verified(fixtures=[([], 0, 0), ([1], 5, 0), ([1], 0, 0), ([0], 0, 1)])
def first_error_wins(xs: list[int], i: int, d: int) -> int:
    ys = xs.copy()
    ys[xs[i]] = 1 // d
    return xs[d] // i + sum([xs[x] // x for x in xs if x % 3 != 1])


@lean_verified(fixtures=[[1, 0], [0, 1], [2, 1, 0]])
def scans_stop_early(xs: list[int]) -> tuple[bool, bool]:
    return any(6 // x == 6 for x in xs), all(xs[i] > 0 for i in range(10**30))


@lean_verified
def operands_as_values(a: int, b: int | None, flag: bool) -> list[int | None]:
    return [a or b, b and a, flag + flag, (b or 7) + 1, a if flag else None, 0 < a <= 5 != b]


@lean_verified(fixtures=[(1, 0), (-1, 1), (99, 1)])
def handlers(balance: int, d: int) -> int:
    stage = 0
    try:
        stage = 1
        try:
            stage = withdraw(balance) + DAYS[balance]
        except LookupError:
            stage += 10
        stage += 1 // d
    except (Overdrawn, KeyError) as error:
        if d > 2:
            raise TypeError(f"{balance} is too low") from error
        return -stage
    except ArithmeticError:
        stage += 100
    else:
        stage += 5 // (balance - 1)
    return stage


def withdraw(balance):
    if balance < 0:
        raise Overdrawn(balance)
    assert balance != 7, "unlucky"
    return balance


@lean_verified
def handler_inside_and_outside_loops(xs: list[int]) -> int:
    total = 0
    try:
        for x in xs:
            try:
                total += 12 // x
            except ZeroDivisionError:
                continue
            total += xs[x]
    except IndexError:
        return -total
    return total


def is_even(n):
    return True if n == 0 else is_odd(n - 1)


def is_odd(n):
    return n != 0 and is_even(n - 1)


@lean_verified
def recursion(n: int, xs: list[int]) -> int:
    if not xs:
        return is_even(n % 20) + ways(n % 15)
    total = 0
    if n > 0:
        total += 1
    for x in xs[:2]:
        if x % 2:
            total += recursion(x, xs[2:6])
        total = total * 3 % PRIME
    return total + sum(recursion(x, []) for x in xs[:3])


@functools.cache
def ways(n: int, *, first: int = 1) -> int:
    return first if n < 2 else ways(n - 1) + ways(n - 2, first=2)


@lean_verified
def closures(xs: list[int], k: int) -> list[int]:
    def scaled(x, shift=-1):
        return x * k + shift

    def twice(k):
        return scaled(scaled(k), shift=k)

    first = twice(3)
    k += 1
    return [first, *map(scaled, xs), *sorted(filter(lambda x: x % 2, xs), key=lambda x: abs(x - k), reverse=True)]


@lean_verified
def lean_words(fun: int, end: int, théorème: int, Py: int, model: int, _: int, let_fun: int) -> int:
    some, min = fun + end, max(Py, model)
    return some * théorème - min + _ * let_fun


@lean_verified
def no_arguments() -> int:
    return (2 - 5) // 2 + len(DAYS)


@lean_verified(requires=lambda xs: xs and xs[0] > 0, ensures=lambda xs, result: any(result // x == 1 for x in xs))
def contract_that_may_raise(xs: list[int]) -> int:
    return xs[0]


@lean_verified
def none_as_a_default_and_a_member(xs: list[int], ys: list[int] | None, d: int | None) -> tuple[int | None, bool]:
    return max(xs, default=d), d in ys


WEIGHTS = [3, 7, 1]


def weigh(weights, n):
    return sum(weight * n for weight in weights)


@lean_verified
def passes_a_constant_to_a_reader(n: int) -> int:
    return weigh(WEIGHTS, n)


@lean_verified
def tests_a_quantifier_that_ends_in_a_numeral(xs: list[int], key: str) -> int:
    if xs:
        if xs[0] > 3:
            return 0
    elif key:
        return 1
    if [{key: i}[key] for i in range(3, -1, -1)]:
        raise IndexError
    return len(bytes(range(3, -1, -2)))


@lean_verified
def reads_an_unbound_variable_in_a_comprehension(xs: list[int], n: int) -> int:
    if n > 0:
        step = n
    if len(xs) == 3:
        return (lambda: step)()
    return sum(x + step for x in xs) + len([step for _ in xs[1:]]) + max(xs, key=lambda x: x * step, default=0)


def default(n):
    return n + 1


def some(xs, n):
    found = xs.get(n)
    return default(n) if found is None else xs[n] + found


@lean_verified
def helpers_with_names_of_lean(table: dict[int, int], n: int) -> int:
    return some(table, n)
