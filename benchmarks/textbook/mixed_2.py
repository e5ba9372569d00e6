"""A language model wrote this file, as test data in the style of students' and hobbyists' algorithms."""

# ruff: noqa: RUF005, SIM103, SIM110

import math

from pytest_code2lean import lean_law, lean_verified


def in_order(xs: list[int]) -> bool:
    return all(xs[i - 1] <= xs[i] for i in range(1, len(xs)))


# ---- sorts


@lean_verified(ensures=lambda a, after: after.a == sorted(a), fixtures=[[3, 1, 2, 0], []])
def brick_sort(a: list[int]) -> None:
    done = False
    while not done:
        done = True
        for i in range(0, len(a) - 1, 2):
            if a[i] > a[i + 1]:
                a[i], a[i + 1] = a[i + 1], a[i]
                done = False
        for i in range(1, len(a) - 1, 2):
            if a[i] > a[i + 1]:
                a[i], a[i + 1] = a[i + 1], a[i]
                done = False


def put_in_place(x, ordered):
    if len(ordered) == 0 or x <= ordered[0]:
        return [x] + ordered
    return [ordered[0]] + put_in_place(x, ordered[1:])


@lean_verified(equals=sorted, may_raise=[RecursionError], fixtures=[[4, 2, 4, 1]])
def lisp_style_sort(lst: list[int]) -> list[int]:
    if len(lst) <= 1:
        return lst
    return put_in_place(lst[0], lisp_style_sort(lst[1:]))


@lean_verified(equals=sorted, may_raise=[RecursionError], fixtures=[[6, 3, 8, 3, 1], []])
def three_bucket_quicksort(array: list[int]) -> list[int]:
    if len(array) < 2:
        return array
    less = []
    same = []
    more = []
    pivot = array[len(array) // 2]
    for item in array:
        if item < pivot:
            less.append(item)
        elif item > pivot:
            more.append(item)
        else:
            same.append(item)
    return three_bucket_quicksort(less) + same + three_bucket_quicksort(more)


@lean_verified(
    ensures=[
        lambda result: all(result[i] >= result[i + 1] for i in range(len(result) - 1)),
        lambda scores, result: sorted(result) == sorted(scores),
    ],
    fixtures=[[70, 95, 70, 80]],
)
def leaderboard_order(scores: list[int]) -> list[int]:
    ranked = scores.copy()

    def one_pass(limit):
        j = 0
        while j < limit:
            if ranked[j] < ranked[j + 1]:
                tmp = ranked[j]
                ranked[j] = ranked[j + 1]
                ranked[j + 1] = tmp
            j += 1

    for limit in range(len(ranked) - 1, 0, -1):
        one_pass(limit)
    return ranked


# ---- binary searches


@lean_verified(
    requires=lambda arr: all(arr[i] >= arr[i + 1] for i in range(len(arr) - 1)),
    ensures=[
        lambda arr, x, result: (result is None) == (x not in arr),
        lambda arr, x, result: result is None or (0 <= result < len(arr) and arr[result] == x),
    ],
    fixtures=[([9, 7, 4, 1], 4), ([9, 7], 8)],
)
def search_descending(arr: list[int], x: int) -> int | None:
    lo = 0
    hi = len(arr) - 1
    while True:
        if lo > hi:
            return None
        m = (lo + hi) >> 1
        if arr[m] > x:
            lo = m + 1
        elif arr[m] < x:
            hi = m - 1
        else:
            return m


@lean_verified(
    requires=lambda row: in_order(row),
    equals=lambda row: len([v for v in row if v < 0]),
    fixtures=[[-5, -1, 0, 3], []],
)
def count_negatives_sorted(row: list[int]) -> int:
    def go(left, right):
        if left > right:
            return left
        middle = (left + right) // 2
        if row[middle] < 0:
            return go(middle + 1, right)
        return go(left, middle - 1)

    return go(0, len(row) - 1)


@lean_verified(
    requires=lambda coins: coins >= 0,
    ensures=lambda coins, result: (
        result >= 0 and result * (result + 1) // 2 <= coins < (result + 1) * (result + 2) // 2
    ),
    fixtures=[0, 8, 10],
)
def full_staircase_rows(coins: int) -> int:
    left, right = 0, coins
    while left < right:
        k = (left + right + 1) // 2
        needed = k * (k + 1) // 2
        if needed <= coins:
            left = k
        else:
            right = k - 1
    return left


def is_rotated_ascending(nums: list[int]) -> bool:
    return len(set(nums)) == len(nums) and any(nums[k:] + nums[:k] == sorted(nums) for k in range(len(nums)))


@lean_verified(
    requires=lambda nums: is_rotated_ascending(nums),
    equals=lambda nums: min(nums),
    fixtures=[[4, 5, 1, 2, 3], [1, 2], [7]],
)
def min_of_rotated(nums: list[int]) -> int:
    low = 0
    high = len(nums) - 1
    while low < high:
        mid = (low + high) // 2
        if nums[mid] > nums[high]:
            low = mid + 1
        else:
            high = mid
    return nums[low]


# ---- two indexes


@lean_verified(
    requires=lambda items, start, end: 0 <= start <= end < len(items),
    ensures=lambda items, start, end, after: (
        after.items == items[:start] + items[start : end + 1][::-1] + items[end + 1 :]
    ),
    fixtures=[([1, 2, 3, 4, 5], 1, 3)],
)
def flip_section(items: list[int], start: int, end: int) -> None:
    while start < end:
        hold = items[start]
        items[start] = items[end]
        items[end] = hold
        start += 1
        end -= 1


def embeds(s: str, t: str) -> bool:
    if s == "":
        return True
    if t == "":
        return False
    return (s[0] == t[0] and embeds(s[1:], t[1:])) or embeds(s, t[1:])


@lean_verified(equals=embeds, fixtures=[("ace", "abcde"), ("ca", "abc")])
def is_subsequence(s: str, t: str) -> bool:
    p1 = 0
    p2 = 0
    while p1 < len(s) and p2 < len(t):
        if s[p1] == t[p2]:
            p1 += 1
        p2 += 1
    return p1 == len(s)


@lean_verified(
    requires=lambda walls: len(walls) >= 2 and all(w >= 0 for w in walls),
    equals=lambda walls: max((j - i) * min(walls[i], walls[j]) for j in range(len(walls)) for i in range(j)),
    fixtures=[[1, 8, 6, 2, 5]],
)
def biggest_container(walls: list[int]) -> int:
    i, j = 0, len(walls) - 1
    best = 0
    while i < j:
        area = (j - i) * min(walls[i], walls[j])
        best = max(best, area)
        if walls[i] < walls[j]:
            i += 1
        else:
            j -= 1
    return best


@lean_verified(equals=lambda s: s.strip(" "), fixtures=["  hi there ", "   "])
def trim_spaces(s: str) -> str:
    begin = 0
    finish = len(s)
    while begin < finish and s[begin] == " ":
        begin += 1
    while finish > begin and s[finish - 1] == " ":
        finish -= 1
    return s[begin:finish]


# ---- recursion


@lean_verified(equals=lambda x, y: x * y, may_raise=[RecursionError], fixtures=[(6, 4), (3, -2)])
def times_by_adding(x: int, y: int) -> int:
    if y == 0:
        return 0
    elif y < 0:
        return -times_by_adding(x, -y)
    else:
        return x + times_by_adding(x, y - 1)


def _collect_down(n, acc):
    if n <= 0:
        return acc
    acc.append(n)
    return _collect_down(n - 1, acc)


@lean_verified(
    raises={ValueError: lambda n: n < 0},
    equals=lambda n: list(range(n, 0, -1)),
    may_raise=[RecursionError],
    fixtures=[0, 5],
)
def countdown_list(n: int) -> list[int]:
    if n < 0:
        raise ValueError("cannot count down from below zero")
    return _collect_down(n, [])


@lean_verified(
    requires=lambda old: len(old) == 1,
    equals=lambda s, old, new: s.replace(old, new),
    may_raise=[RecursionError],
    fixtures=[("banana", "a", "o"), ("xax", "x", "")],
)
def swap_out_char(s: str, old: str, new: str = "") -> str:
    if not s:
        return ""
    rest = swap_out_char(s[1:], old, new)
    if s[0] == old:
        return new + rest
    return s[0] + rest


@lean_verified(equals=lambda arr: arr == sorted(arr), may_raise=[RecursionError], fixtures=[[1, 2, 2], [2, 1]])
def check_ascending(arr: list[int]) -> bool:
    n = len(arr)
    if n == 0 or n == 1:
        return True
    return arr[0] <= arr[1] and check_ascending(arr[1:])


# ---- a loop against a reference


def survivor_by_recurrence(n: int, k: int) -> int:
    if n == 1:
        return 1
    return (survivor_by_recurrence(n - 1, k) + k - 1) % n + 1


@lean_verified(requires=lambda n, k: 1 <= n <= 500 and k >= 1, equals=survivor_by_recurrence, fixtures=[(7, 3), (1, 2)])
def josephus(n: int, k: int = 2) -> int:
    seat = 0
    people = 2
    while people <= n:
        seat = (seat + k) % people
        people += 1
    return seat + 1


def derangements_slow(n: int) -> int:
    if n == 0:
        return 1
    if n == 1:
        return 0
    return (n - 1) * (derangements_slow(n - 1) + derangements_slow(n - 2))


@lean_verified(raises={ValueError: lambda n: n < 0}, equals=derangements_slow, fixtures=[0, 1, 6])
def count_derangements(n: int) -> int:
    if n < 0:
        raise ValueError("n < 0")
    a, b = 1, 0
    for i in range(1, n + 1):
        a, b = b, i * (a + b)
    return a


@lean_verified(
    equals=lambda nums: [math.prod(nums[:i]) * math.prod(nums[i + 1 :]) for i in range(len(nums))],
    fixtures=[[1, 2, 3, 4], [0, 5]],
)
def product_of_others(nums: list[int]) -> list[int]:
    answer = []
    running = 1
    for x in nums:
        answer.append(running)
        running *= x
    running = 1
    for i in range(len(nums) - 1, -1, -1):
        answer[i] *= running
        running *= nums[i]
    return answer


@lean_verified(
    equals=lambda arr: [arr[i] for i in range(len(arr)) if all(arr[i] > y for y in arr[i + 1 :])],
    fixtures=[[16, 17, 4, 3, 5, 2], []],
)
def find_leaders(arr: list[int]) -> list[int]:
    leaders = []
    top = None
    for x in arr[::-1]:
        if top is None or x > top:
            leaders.append(x)
            top = x
    return leaders[::-1]


# ---- dynamic programming


def best_cut_slow(prices: list[int], n: int) -> int:
    if n == 0:
        return 0
    return max(prices[i] + best_cut_slow(prices, n - i - 1) for i in range(n))


@lean_verified(
    requires=lambda prices: all(p >= 0 for p in prices),
    equals=lambda prices: best_cut_slow(prices, len(prices)),
    fixtures=[[1, 5, 8, 9], []],
)
def cut_rod(prices: list[int]) -> int:
    n = len(prices)
    val = [0] * (n + 1)
    for length in range(1, n + 1):
        max_val = -1
        for piece in range(1, length + 1):
            max_val = max(max_val, prices[piece - 1] + val[length - piece])
        val[length] = max_val
    return val[n]


def paint_slow(costs: list[tuple[int, int]], colour: int) -> int:
    if not costs:
        return 0
    price = costs[-1][0] if colour == 0 else costs[-1][1]
    return price + min(paint_slow(costs[:-1], colour), paint_slow(costs[:-1], 1 - colour) + 1)


@lean_verified(
    equals=lambda costs: min(paint_slow(costs, 0), paint_slow(costs, 1)),
    fixtures=[[(1, 5), (6, 2), (3, 3)], []],
)
def paint_fence_two_colours(costs: list[tuple[int, int]]) -> int:
    # changing colour costs 1, for washing the brush
    red = 0
    blue = 0
    for r, b in costs:
        new_red = r + min(red, blue + 1)
        new_blue = b + min(blue, red + 1)
        red = new_red
        blue = new_blue
    return min(red, blue)


def reachable(jumps: list[int], i: int) -> bool:
    return i == 0 or any(j + jumps[j] >= i and reachable(jumps, j) for j in range(i))


@lean_verified(
    requires=lambda jumps: len(jumps) > 0,
    equals=lambda jumps: reachable(jumps, len(jumps) - 1),
    fixtures=[[2, 3, 1, 1, 4], [1, 0, 4]],
)
def can_reach_end(jumps: list[int]) -> bool:
    ok = [False] * len(jumps)
    ok[0] = True
    for i in range(1, len(jumps)):
        for j in range(i):
            if ok[j] and jumps[j] >= i - j:
                ok[i] = True
                break
    return ok[len(jumps) - 1]


def build_totals(data):
    totals = [0] * (len(data) + 1)
    for i in range(len(data)):
        totals[i + 1] = totals[i] + data[i]
    return totals


@lean_verified(
    requires=lambda data, queries: all(0 <= lo <= hi < len(data) for lo, hi in queries),
    equals=lambda data, queries: [sum(data[lo : hi + 1]) for lo, hi in queries],
    fixtures=[([2, 4, 6, 8], [(0, 1), (1, 3)]), ([5], [(0, 0)])],
)
def answer_range_queries(data: list[int], queries: list[tuple[int, int]]) -> list[int]:
    totals = build_totals(data)
    answers = []
    for lo, hi in queries:
        answers.append(totals[hi + 1] - totals[lo])
    return answers


# ---- digits and numerals


@lean_verified(equals=lambda x: str(x) == str(x)[::-1], fixtures=[121, -121, 10])
def number_reads_both_ways(x: int) -> bool:
    if x < 0:
        return False
    temp = x
    rev = 0
    while temp > 0:
        dig = temp % 10
        rev = rev * 10 + dig
        temp = temp // 10
    if rev == x:
        return True
    else:
        return False


@lean_verified(equals=lambda n: str(n), fixtures=[0, -45, 1203])
def itoa(n: int) -> str:
    if n == 0:
        return "0"
    negative = n < 0
    n = abs(n)
    chars = []
    while n > 0:
        chars.append(chr(ord("0") + n % 10))
        n //= 10
    if negative:
        chars.append("-")
    chars.reverse()
    return "".join(chars)


@lean_verified(
    requires=lambda octal: len(octal) > 0,
    raises={ValueError: lambda octal: any(c not in "01234567" for c in octal)},
    equals=lambda octal: int(octal, 8),
    fixtures=["755", "0", "19"],
)
def parse_octal(octal: str) -> int:
    total = 0
    weight = 1
    for ch in reversed(octal):
        if ch < "0" or ch > "7":
            raise ValueError("not an octal digit")
        total += (ord(ch) - 48) * weight
        weight *= 8
    return total


@lean_verified(
    requires=lambda num: num > 0,
    equals=lambda num: num == sum(int(d) ** len(str(num)) for d in str(num)),
    fixtures=[153, 154, 9474],
)
def is_armstrong(num: int) -> bool:
    def order(x):
        n = 0
        while x != 0:
            n = n + 1
            x = x // 10
        return n

    p = order(num)
    total = 0
    temp = num
    while temp != 0:
        total += (temp % 10) ** p
        temp //= 10
    return total == num


# ---- bits


@lean_verified(
    requires=lambda n: n >= 1,
    ensures=lambda n, result: n <= result < 2 * n and result & (result - 1) == 0,
    fixtures=[1, 17, 64],
)
def round_up_to_power_of_two(n: int) -> int:
    p = 1
    while p < n:
        p <<= 1
    return p


@lean_verified(
    requires=lambda n: 0 <= n <= 10000, equals=lambda n: [bin(i).count("1") for i in range(n + 1)], fixtures=[0, 9]
)
def ones_table(n: int) -> list[int]:
    ans = [0]
    for i in range(1, n + 1):
        ans.append(ans[i >> 1] + (i & 1))
    return ans


@lean_verified(
    raises={ValueError: lambda num: num <= 0},
    equals=lambda num: 2 ** num.bit_length() - 1 - num,
    fixtures=[5, 1, 8],
)
def flip_significant_bits(num: int) -> int:
    if num <= 0:
        raise ValueError("positive numbers only")
    mask = 0
    copy = num
    while copy:
        mask = (mask << 1) | 1
        copy >>= 1
    return num ^ mask


@lean_verified(
    requires=lambda nums: sorted(nums) == sorted(set(nums)) and all(0 <= x <= len(nums) for x in nums),
    ensures=lambda nums, result: 0 <= result <= len(nums) and result not in nums,
    fixtures=[[3, 0, 1], [0, 1], []],
)
def missing_by_xor(nums: list[int]) -> int:
    missing = len(nums)
    for i, num in enumerate(nums):
        missing ^= i ^ num
    return missing


# ---- modular arithmetic, powers and gcd


def hcf2(a, b):
    while b > 0:
        r = a % b
        a = b
        b = r
    return a


@lean_verified(
    requires=lambda top, bottom: top >= 0 and bottom >= 0,
    raises={ZeroDivisionError: lambda bottom: bottom == 0},
    ensures=[
        lambda top, bottom, result: result[0] * bottom == result[1] * top,
        lambda result: result[1] > 0 and math.gcd(result[0], result[1]) == 1,
    ],
    fixtures=[(6, 8), (0, 5)],
)
def simplify_fraction(top: int, bottom: int) -> tuple[int, int]:
    if bottom == 0:
        raise ZeroDivisionError("denominator is zero")
    g = hcf2(top, bottom)
    return top // g, bottom // g


@lean_verified(
    requires=lambda b, m: b >= 0 and m > 1, equals=lambda a, b, m: pow(a, b, m), fixtures=[(2, 10, 1000), (-3, 3, 7)]
)
def bigmod(a: int, b: int, m: int = 1000000007) -> int:
    if b == 0:
        return 1
    if b % 2 == 1:
        return (a % m) * bigmod(a, b - 1, m) % m
    half = bigmod(a, b // 2, m)
    return half * half % m


@lean_verified(requires=lambda a, b: a > 0 and b > 0, equals=math.lcm, fixtures=[(4, 6), (5, 5)])
def lcm_by_stepping(a: int, b: int) -> int:
    big = max(a, b)
    small = min(a, b)
    candidate = big
    while True:
        if candidate % small == 0:
            break
        candidate += big
    return candidate


# ---- dicts and sets


@lean_verified(
    equals=lambda note, magazine: all(note.count(c) <= magazine.count(c) for c in note),
    fixtures=[("aab", "baa"), ("aa", "ab")],
)
def can_write_note(note: str, magazine: str) -> bool:
    letters = {}
    for c in magazine:
        letters[c] = letters.get(c, 0) + 1
    for c in note:
        if c not in letters or letters[c] == 0:
            return False
        letters[c] -= 1
    return True


@lean_verified(equals=lambda votes: {name: votes.count(name) for name in votes}, fixtures=[["ann", "bo", "ann"], []])
def count_ballots(votes: list[str]) -> dict[str, int]:
    box = {}
    for name in votes:
        if name not in box:
            box[name] = 0
        box[name] = box[name] + 1
    return box


@lean_verified(equals=lambda socks: len({s for s in socks if socks.count(s) % 2 == 1}), fixtures=[[1, 2, 1, 3, 1]])
def odd_socks(socks: list[int]) -> int:
    pile = set()
    for sock in socks:
        if sock in pile:
            pile.discard(sock)
        else:
            pile.add(sock)
    return len(pile)


# ---- strings


@lean_verified(
    raises={ValueError: lambda s1, s2: len(s1) != len(s2)},
    equals=lambda s1, s2: sum(1 for a, b in zip(s1, s2, strict=True) if a != b),
    fixtures=[("GATTACA", "GACTATA"), ("A", "")],
)
def point_mutations(s1: str, s2: str) -> int:
    if len(s1) != len(s2):
        raise ValueError("strands differ in length")
    errors = 0
    pos = 0
    while pos < len(s1):
        if s1[pos] != s2[pos]:
            errors = errors + 1
        pos = pos + 1
    return errors


def matches_at(text, pattern, start):
    for j in range(len(pattern)):
        if text[start + j] != pattern[j]:
            return False
    return True


@lean_verified(
    requires=lambda pattern: pattern != "",
    equals=lambda text, pattern: [i for i in range(len(text)) if text[i : i + len(pattern)] == pattern],
    fixtures=[("aaaba", "aa"), ("ab", "abc")],
)
def all_match_positions(text: str, pattern: str) -> list[int]:
    hits = []
    for start in range(len(text) - len(pattern) + 1):
        if matches_at(text, pattern, start):
            hits.append(start)
    return hits


@lean_verified(equals=lambda words, glue: glue.join(words), fixtures=[(["a", "b", "c"], ", "), ([], "-")])
def my_join(words: list[str], glue: str = " ") -> str:
    sentence = ""
    first = True
    for w in words:
        if first:
            first = False
        else:
            sentence += glue
        sentence += w
    return sentence


# ---- encoders and decoders


def escape(text):
    out = ""
    for ch in text:
        if ch == "\\" or ch == '"':
            out += "\\"
        out += ch
    return out


def unescape(text):
    out = ""
    i = 0
    while i < len(text):
        if text[i] == "\\":
            i += 1
        out += text[i]
        i += 1
    return out


@lean_law(fixtures=['say "hi"', "a\\b"])
def escape_round_trip(text: str) -> bool:
    return unescape(escape(text)) == text


def varint_encode(n):
    data = []
    while n >= 128:
        data.append(n % 128 + 128)
        n //= 128
    data.append(n)
    return data


def varint_decode(data):
    n = 0
    shift = 0
    for byte in data:
        n += (byte & 127) << shift
        shift += 7
    return n


@lean_law(requires=lambda n: n >= 0, fixtures=[0, 300, 2**40])
def varint_round_trip(n: int) -> bool:
    return varint_decode(varint_encode(n)) == n


def _vigenere(text, key, direction=1):
    result = []
    for i, ch in enumerate(text):
        if "A" <= ch <= "Z":
            shift = ord(key[i % len(key)]) - 65
            result.append(chr((ord(ch) - 65 + direction * shift) % 26 + 65))
        else:
            result.append(ch)
    return "".join(result)


def vigenere_encrypt(text, key):
    return _vigenere(text, key)


def vigenere_decrypt(text, key):
    return _vigenere(text, key, -1)


@lean_law(requires=lambda key: len(key) > 0, fixtures=[("MEET AT NOON", "KEY")])
def vigenere_round_trip(text: str, key: str) -> bool:
    return vigenere_decrypt(vigenere_encrypt(text, key), key) == text


def manchester_encode(bits):
    signal = []
    for bit in bits:
        if bit:
            signal.extend([0, 1])
        else:
            signal.extend([1, 0])
    return signal


def manchester_decode(signal):
    if len(signal) % 2 != 0:
        raise ValueError("half a symbol")
    return [signal[i] < signal[i + 1] for i in range(0, len(signal), 2)]


@lean_law(fixtures=[[True, False, False], []])
def manchester_round_trip(bits: list[bool]) -> bool:
    return manchester_decode(manchester_encode(bits)) == bits
