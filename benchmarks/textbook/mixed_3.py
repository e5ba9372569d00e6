"""A language model wrote these classic exercises and their contracts, as test data."""

# ruff: noqa: E741, RUF005, SIM103, SIM118

import math

from pytest_code2lean import lean_law, lean_verified


def spec_prime(n: int) -> bool:
    return n > 1 and all(n % d != 0 for d in range(2, n))


def spec_lucas(n: int) -> int:
    if n == 0:
        return 2
    if n == 1:
        return 1
    return spec_lucas(n - 1) + spec_lucas(n - 2)


def spec_spaced_sum(xs: list[int]) -> int:
    if not xs:
        return 0
    return max(spec_spaced_sum(xs[1:]), xs[0] + spec_spaced_sum(xs[2:]))


def spec_ordered_ways(steps: list[int], n: int) -> int:
    if n == 0:
        return 1
    return sum(spec_ordered_ways(steps, n - s) for s in steps if s <= n)


@lean_verified(ensures=lambda cards, after: after.cards == sorted(cards), fixtures=[[4, 1, 3, 1], []])
def insertion_with_flag(cards: list[int], verbose: bool = False) -> None:
    i = 1
    while i < len(cards):
        held = cards[i]
        hole = i
        placed = False
        while hole > 0 and not placed:
            if cards[hole - 1] > held:
                cards[hole] = cards[hole - 1]
                hole = hole - 1
            else:
                placed = True
        cards[hole] = held
        if verbose:
            print("after step", i, cards)
        i = i + 1


def _smallest_from(arr, start):
    where = start
    for k in range(start + 1, len(arr)):
        if arr[k] < arr[where]:
            where = k
    return where


@lean_verified(equals=sorted, fixtures=[[9, -2, 5, 5, 0]])
def selection_via_helper(data: list[int]) -> list[int]:
    arr = data[:]
    for pos in range(len(arr) - 1):
        m = _smallest_from(arr, pos)
        if m != pos:
            temp = arr[pos]
            arr[pos] = arr[m]
            arr[m] = temp
    return arr


@lean_verified(ensures=lambda a, after: after.a == sorted(a), fixtures=[[3, 2, 1], [1, 2]])
def bubble_to_last_swap(a: list[int]) -> None:
    end = len(a)
    while end > 1:
        last = 0
        for j in range(1, end):
            if a[j - 1] > a[j]:
                a[j - 1], a[j] = a[j], a[j - 1]
                last = j
        end = last


def _weave(left, right):
    out = []
    i = j = 0
    while i < len(left) and j < len(right):
        if right[j] < left[i]:
            out.append(right[j])
            j += 1
        else:
            out.append(left[i])
            i += 1
    return out + left[i:] + right[j:]


@lean_verified(equals=sorted, fixtures=[[8, 3, 5, 1, 3]])
def top_down_mergesort(items: list[int]) -> list[int]:
    if len(items) < 2:
        return list(items)
    half = len(items) // 2
    return _weave(top_down_mergesort(items[:half]), top_down_mergesort(items[half:]))


@lean_verified(equals=sorted, may_raise=[RecursionError], fixtures=[[2, 7, 2, -1]])
def quicksort_pop_pivot(seq: list[int]) -> list[int]:
    if seq == []:
        return []
    rest = seq.copy()
    pivot = rest.pop()
    lower, higher = [], []
    for item in rest:
        if item > pivot:
            higher.append(item)
        else:
            lower.append(item)
    return quicksort_pop_pivot(lower) + [pivot] + quicksort_pop_pivot(higher)


@lean_verified(equals=sorted, fixtures=[[5, 9, 0, 3, 3, 1]])
def comb_sort_copy(values: list[int]) -> list[int]:
    v = list(values)
    gap = len(v)
    done = False
    while not done:
        gap = gap * 10 // 13
        if gap <= 1:
            gap = 1
            done = True
        for i in range(len(v) - gap):
            if v[i] > v[i + gap]:
                v[i], v[i + gap] = v[i + gap], v[i]
                done = False
    return v


@lean_verified(equals=sorted, fixtures=[[3, 6, 1, 3]])
def pancake_stack_sort(stack: list[int]) -> list[int]:
    size = len(stack)
    while size > 1:
        big = stack.index(max(stack[:size]))
        stack = stack[: big + 1][::-1] + stack[big + 1 :]
        stack = stack[:size][::-1] + stack[size:]
        size -= 1
    return stack


@lean_verified(
    requires=lambda book: book == sorted(book),
    ensures=lambda book, wanted, result: (
        (result is None and wanted not in book)
        or (result is not None and 0 <= result < len(book) and book[result] == wanted)
    ),
    allow_weak="any one of several equal items may be found",
    fixtures=[([1, 4, 6, 9], 6), ([1, 4], 2)],
)
def look_up_page(book: list[int], wanted: int, verbose: bool = False) -> int | None:
    first = 0
    last = len(book) - 1
    answer = None
    while first <= last and answer is None:
        middle = first + (last - first) // 2
        if verbose:
            print(f"trying {middle}")
        if book[middle] == wanted:
            answer = middle
        elif wanted < book[middle]:
            last = middle - 1
        else:
            first = middle + 1
    return answer


@lean_verified(
    requires=lambda a: a == sorted(a), equals=lambda a, x: len([y for y in a if y <= x]), fixtures=[([1, 2, 2, 5], 2)]
)
def upper_bound_index(a: list[int], x: int) -> int:
    lo, hi = -1, len(a)
    while hi - lo > 1:
        m = (lo + hi) >> 1
        if a[m] <= x:
            lo = m
        else:
            hi = m
    return hi


@lean_verified(
    requires=lambda sizes: sizes == sorted(sizes),
    equals=lambda sizes, need: min([s for s in sizes if s >= need]) if any(s >= need for s in sizes) else None,
    fixtures=[([2, 4, 8], 3), ([2], 3)],
)
def smallest_box_that_fits(sizes: list[int], need: int) -> int | None:
    best = None
    l = 0
    r = len(sizes) - 1
    while l <= r:
        mid = (l + r) // 2
        if sizes[mid] >= need:
            best = sizes[mid]
            r = mid - 1
        else:
            l = mid + 1
    return best


@lean_verified(
    raises={ValueError: lambda n: n < 0},
    ensures=lambda n, result: result >= 0 and result * result <= n < (result + 1) * (result + 1),
    fixtures=[0, 17, -1],
)
def guess_the_root(n: int) -> int:
    if n < 0:
        raise ValueError("no root of a negative number")
    low, high = 0, n
    while low < high:
        guess = (low + high + 1) // 2
        if guess * guess > n:
            high = guess - 1
        else:
            low = guess
    return low


@lean_verified(
    requires=lambda a, b: a == sorted(a) and b == sorted(b),
    equals=lambda a, b: sorted(set(a) & set(b)),
    fixtures=[([1, 2, 2, 4], [2, 2, 3, 4])],
)
def walk_intersection(a: list[int], b: list[int]) -> list[int]:
    both = []
    p = 0
    q = 0
    while p < len(a) and q < len(b):
        if a[p] < b[q]:
            p += 1
        elif a[p] > b[q]:
            q += 1
        else:
            if len(both) == 0 or both[-1] != a[p]:
                both.append(a[p])
            p += 1
            q += 1
    return both


@lean_verified(
    requires=lambda prices: prices == sorted(prices),
    equals=lambda prices, budget: sum(
        1 for j in range(len(prices)) for i in range(j) if prices[i] + prices[j] <= budget
    ),
    fixtures=[([1, 2, 3, 7], 5)],
)
def affordable_pairs(prices: list[int], budget: int) -> int:
    count = 0
    cheap, dear = 0, len(prices) - 1
    while cheap < dear:
        if prices[cheap] + prices[dear] <= budget:
            count += dear - cheap
            cheap += 1
        else:
            dear -= 1
    return count


@lean_verified(equals=lambda word: word[::-1], fixtures=["stressed", ""])
def mirror_word(word: str) -> str:
    letters = list(word)
    i = 0
    j = len(letters) - 1
    while i < j:
        t = letters[i]
        letters[i] = letters[j]
        letters[j] = t
        i += 1
        j -= 1
    return "".join(letters)


@lean_verified(
    equals=max, raises={ValueError: lambda nums: len(nums) == 0}, may_raise=[RecursionError], fixtures=[[3, 8, 2], []]
)
def head_tail_max(nums: list[int]) -> int:
    if not nums:
        raise ValueError("empty list")
    if len(nums) == 1:
        return nums[0]
    other = head_tail_max(nums[1:])
    return nums[0] if nums[0] > other else other


@lean_verified(equals=sum, fixtures=[[1, 2, 3, 4, 5]])
def split_and_add(nums: list[int]) -> int:
    def go(lo, hi):
        if lo == hi:
            return 0
        if lo + 1 == hi:
            return nums[lo]
        mid = (lo + hi) // 2
        return go(lo, mid) + go(mid, hi)

    return go(0, len(nums))


@lean_verified(equals=lambda things, x: things.count(x), may_raise=[RecursionError], fixtures=[([1, 2, 1], 1)])
def times_seen_recursive(things: list[int], x: int) -> int:
    if len(things) == 0:
        return 0
    else:
        if things[-1] == x:
            return 1 + times_seen_recursive(things[:-1], x)
        else:
            return times_seen_recursive(things[:-1], x)


@lean_verified(
    equals=spec_lucas, raises={ValueError: lambda n: n < 0}, requires=lambda n: n <= 500, fixtures=[0, 9, -2]
)
def lucas_with_counter(n: int) -> int:
    if n < 0:
        raise ValueError("n must be 0 or more")
    prev = 2
    cur = 1
    count = 0
    while count < n:
        nxt = prev + cur
        prev = cur
        cur = nxt
        count += 1
    return prev


@lean_verified(equals=math.factorial, raises={ValueError: lambda num: num < 0}, fixtures=[0, 6, -1])
def factorial_counting_down(num: int) -> int:
    if num < 0:
        raise ValueError("Sorry, factorial does not exist for negative numbers")
    fact = 1
    while num > 1:
        fact *= num
        num -= 1
    return fact


@lean_verified(equals=spec_spaced_sum, requires=lambda loot: len(loot) <= 500, fixtures=[[3, 2, 7, 10], [-1]])
def best_without_neighbours(loot: list[int]) -> int:
    n = len(loot)
    dp = [0] * (n + 2)
    for i in range(n - 1, -1, -1):
        take = loot[i] + dp[i + 2]
        skip = dp[i + 1]
        dp[i] = take if take > skip else skip
    return dp[0]


@lean_verified(
    requires=lambda steps, n: 0 <= n <= 200 and all(s > 0 for s in steps),
    equals=spec_ordered_ways,
    fixtures=[([1, 3, 5], 6)],
)
def ways_with_step_sizes(steps: list[int], n: int) -> int:
    ways = [1]
    for height in range(1, n + 1):
        total = 0
        for s in steps:
            if height - s >= 0:
                total += ways[height - s]
        ways.append(total)
    return ways[-1]


@lean_verified(
    requires=lambda xs: len(xs) > 0,
    equals=lambda xs: min(sum(xs[i:j]) for i in range(len(xs)) for j in range(i + 1, len(xs) + 1)),
    fixtures=[[3, -4, 2, -3, 7]],
)
def worst_stretch(xs: list[int]) -> int:
    here = worst = xs[0]
    for x in xs[1:]:
        if here > 0:
            here = 0
        here += x
        if here < worst:
            worst = here
    return worst


@lean_verified(equals=lambda number: [int(c) for c in str(abs(number))], fixtures=[0, -305])
def explode_number(number: int) -> list[int]:
    if number == 0:
        return [0]
    if number < 0:
        number = -number
    digits = []
    while number != 0:
        digits.insert(0, number % 10)
        number = number // 10
    return digits


@lean_verified(
    requires=lambda n: n > 0,
    ensures=lambda n, result: result >= 0 and n % 10**result == 0 and n % 10 ** (result + 1) != 0,
    fixtures=[1200, 7],
)
def zeros_at_the_end(n: int) -> int:
    zeros = 0
    while True:
        n, last = divmod(n, 10)
        if last:
            return zeros
        zeros += 1


@lean_verified(
    raises={ValueError: lambda text: text == "" or any(c not in "0123456789" for c in text)},
    equals=lambda text: int(text),
    requires=lambda text: len(text) <= 4000,
    fixtures=["0472", "4x", ""],
)
def read_natural(text: str) -> int:
    if len(text) == 0:
        raise ValueError("nothing to read")
    value = 0
    for ch in text:
        if ch < "0" or ch > "9":
            raise ValueError("not a digit: " + ch)
        value = value * 10 + (ord(ch) - 48)
    return value


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: bin(n)[2:], fixtures=[0, 10])
def bits_by_recursion(n: int) -> str:
    if n < 2:
        return str(n)
    return bits_by_recursion(n // 2) + str(n % 2)


@lean_verified(requires=lambda x: x >= 0, equals=lambda x: bin(x).count("1"), fixtures=[0, 45])
def ones_by_moving_mask(x: int) -> int:
    mask = 1
    ones = 0
    while mask <= x:
        if x & mask:
            ones += 1
        mask <<= 1
    return ones


@lean_verified(raises={ValueError: lambda n: n <= 0}, equals=lambda n: 2 ** (n.bit_length() - 1), fixtures=[1, 20, 0])
def keep_top_bit(n: int) -> int:
    if n <= 0:
        raise ValueError("positive numbers only")
    while n & (n - 1) != 0:
        n = n & (n - 1)
    return n


@lean_verified(
    requires=lambda word, k: word >= 0 and 0 <= k < 64,
    equals=lambda word, k: word - 2**k if word // 2**k % 2 == 1 else word + 2**k,
    fixtures=[(5, 1), (5, 2)],
)
def toggle_switch(word: int, k: int) -> int:
    mask = 1 << k
    return word ^ mask


@lean_verified(
    requires=lambda e, m: e >= 0 and m > 0, equals=lambda b, e, m: pow(b, e, m), fixtures=[(3, 13, 7), (2, 0, 1)]
)
def modexp_halving(b: int, e: int, m: int) -> int:
    if e == 0:
        return 1 % m
    t = modexp_halving(b, e // 2, m)
    t = (t * t) % m
    if e % 2 == 1:
        t = (t * b) % m
    return t


@lean_verified(equals=spec_prime, fixtures=[25, 49, 97])
def prime_six_k(n: int) -> bool:
    if n <= 3:
        return n > 1
    if n % 2 == 0 or n % 3 == 0:
        return False
    k = 5
    while k * k <= n:
        if n % k == 0 or n % (k + 2) == 0:
            return False
        k += 6
    return True


def _has_factor(n):
    d = 2
    while d * d <= n:
        if n % d == 0:
            return True
        d += 1
    return False


@lean_verified(equals=lambda lower, upper: [n for n in range(lower, upper + 1) if spec_prime(n)], fixtures=[(-3, 20)])
def primes_in_interval(lower: int, upper: int, show: bool = False) -> list[int]:
    found = []
    for num in range(lower, upper + 1):
        if num > 1 and not _has_factor(num):
            if show:
                print(num)
            found.append(num)
    return found


def _euclid(x, y):
    while y != 0:
        r = x % y
        x = y
        y = r
    return abs(x)


@lean_verified(
    requires=lambda nums: any(x != 0 for x in nums),
    equals=lambda nums: max(d for d in range(1, max(abs(x) for x in nums) + 1) if all(x % d == 0 for x in nums)),
    fixtures=[[12, -18, 30]],
)
def gcd_of_many(nums: list[int]) -> int:
    g = 0
    for x in nums:
        g = _euclid(g, x)
        if g == 1:
            break
    return g


@lean_verified(equals=lambda a, b: math.gcd(a, b) == 1, fixtures=[(8, 15), (6, -9)])
def are_coprime(a: int, b: int) -> bool:
    if _euclid(a, b) == 1:
        return True
    else:
        return False


@lean_verified(equals=lambda words: {w: words.count(w) for w in words}, fixtures=[["a", "rose", "a"]])
def word_histogram(words: list[str]) -> dict[str, int]:
    d = {}
    for w in words:
        if w in d.keys():
            d[w] = d[w] + 1
        else:
            d[w] = 1
    return d


@lean_verified(equals=lambda xs: {x for x in xs if xs.count(x) > 1}, fixtures=[[1, 2, 1, 3, 1]])
def repeated_values(xs: list[int]) -> set[int]:
    once = set()
    twice = set()
    for x in xs:
        if x in once:
            twice.add(x)
        once.add(x)
    return twice


@lean_verified(equals=lambda word: len(set(word)) == len(word), fixtures=["lamp", "hello"])
def no_letter_twice(word: str) -> bool:
    seen = {}
    ok = True
    for letter in word:
        if seen.get(letter, False):
            ok = False
            break
        seen[letter] = True
    return ok


@lean_verified(
    equals=lambda xs, k: sum(1 for j in range(len(xs) + 1) for i in range(j) if sum(xs[i:j]) == k),
    fixtures=[([1, 1, 1, -1], 2)],
)
def stretches_adding_to(xs: list[int], k: int) -> int:
    before = {0: 1}
    run = hits = 0
    for x in xs:
        run += x
        hits += before.get(run - k, 0)
        before[run] = before.get(run, 0) + 1
    return hits


@lean_verified(equals=lambda text, pat: text.find(pat), fixtures=[("banana", "nan"), ("abc", "x")])
def brute_force_match(text: str, pat: str) -> int:
    n = len(text)
    m = len(pat)
    for i in range(n - m + 1):
        j = 0
        while j < m and text[i + j] == pat[j]:
            j += 1
        if j == m:
            return i
    return -1


@lean_verified(equals=lambda s: len([c for c in s if c in "aeiouAEIOU"]), fixtures=["Education"])
def vowel_total(s: str) -> int:
    def is_vowel(c):
        return c in ("a", "e", "i", "o", "u", "A", "E", "I", "O", "U")

    n = 0
    idx = 0
    while idx < len(s):
        if is_vowel(s[idx]):
            n += 1
        idx += 1
    return n


@lean_verified(
    equals=lambda a, b: any(a[i:] + a[:i] == b for i in range(len(a) + 1)), fixtures=[("abcd", "cdab"), ("ab", "aa")]
)
def is_turned_around(a: str, b: str) -> bool:
    if len(a) != len(b):
        return False
    doubled = a + a
    return b in doubled


def atbash(message: str) -> str:
    out = ""
    for ch in message:
        code = ord(ch)
        if 65 <= code <= 90:
            out += chr(155 - code)
        elif 97 <= code <= 122:
            out += chr(219 - code)
        else:
            out += ch
    return out


@lean_law(fixtures=["Hello, World"])
def atbash_undoes_itself(message: str) -> bool:
    return atbash(atbash(message)) == message


def fence_hide(msg: str) -> str:
    top = ""
    bottom = ""
    for i, c in enumerate(msg):
        if i % 2 == 0:
            top += c
        else:
            bottom += c
    return top + bottom


def fence_reveal(code: str) -> str:
    half = (len(code) + 1) // 2
    msg = ""
    for i in range(half):
        msg += code[i]
        if half + i < len(code):
            msg += code[half + i]
    return msg


@lean_law(fixtures=["attack", "odd"])
def two_rail_fence_law(msg: str) -> bool:
    return fence_reveal(fence_hide(msg)) == msg


def squash_runs(xs: list[int]) -> list[int]:
    out = []
    i = 0
    while i < len(xs):
        j = i + 1
        while j < len(xs) and xs[j] == xs[i]:
            j += 1
        out += [j - i, xs[i]]
        i = j
    return out


def unsquash_runs(code: list[int]) -> list[int]:
    xs = []
    for k in range(0, len(code), 2):
        xs.extend([code[k + 1]] * code[k])
    return xs


@lean_law(fixtures=[[7, 7, 7, 2, 7]])
def flat_runs_law(xs: list[int]) -> bool:
    return unsquash_runs(squash_runs(xs)) == xs


def clock_parts(seconds: int) -> tuple[int, int, int]:
    hours = seconds // 3600
    seconds -= hours * 3600
    minutes, seconds = divmod(seconds, 60)
    return hours, minutes, seconds


def clock_total(h: int, m: int, s: int) -> int:
    if not (0 <= m < 60 and 0 <= s < 60):
        raise ValueError("bad time")
    return (h * 60 + m) * 60 + s


@lean_law(requires=lambda t: t >= 0, fixtures=[3725])
def sexagesimal_law(t: int) -> bool:
    h, m, s = clock_parts(t)
    return clock_total(h, m, s) == t
