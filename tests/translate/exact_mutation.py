"""Changes in place that nothing else can see, whose model must agree with CPython."""

from pytest_code2lean import lean_verified


@lean_verified
def rows_built_in_a_loop(n: int, i: int) -> list[list[int]]:
    grid = []
    for r in range(n % 4):
        row = []
        row.append(r)
        row += [n]
        grid.append(row)
    grid[i][0] += 1
    grid[0].append(i)
    grid[-1] += [5]
    return grid


@lean_verified
def effects_inside_expressions(xs: list[int]) -> list[int]:
    stack, out = list(xs), []
    while stack and (top := stack.pop()) != 3:
        out.append(len(stack) + (stack.pop(0) if top % 2 and stack else top) - len(stack))
    return out


@lean_verified
def in_place_sort(xs: list[int]) -> None:
    for i in range(len(xs)):
        for j in range(i):
            if xs[i] < xs[j]:
                swap(xs, i, j)


def swap(items, i, j):
    items[i], items[j] = items[j], items[i]


@lean_verified
def moves_between_arguments(source: list[int], sink: list[int]) -> int:
    return move(source, sink) + move(sink, source) + len(sink)


def move(source, sink):
    sink.append(source.pop(0))
    return sink[0]


@lean_verified
def rebinding_keeps_the_argument(xs: list[int]) -> list[int]:
    xs = xs[1:]
    xs.insert(-1, 4)
    xs.sort(key=abs)
    del xs[0]
    return xs


@lean_verified
def groups(words: list[str]) -> tuple[list[tuple[int, list[str]]], list[str]]:
    by_length, seen = {}, set()
    for word in words:
        if len(word) not in by_length:
            by_length[len(word)] = []
        by_length[len(word)].append(word)
        seen.add(word[:1])
    return list(by_length.items()), sorted(seen)


@lean_verified
def unpacking(xs: list[int]) -> tuple[int, list[int], int]:
    first, *middle, last = xs
    middle.reverse()
    pair = (middle, first)
    pair[0].append(last)
    return last, pair[0], first


@lean_verified
def captured_list(n: int) -> list[int]:
    out = []

    def visit(k):
        if k > 0:
            visit(k // 2)
            out.append(k)

    visit(n)
    return out
