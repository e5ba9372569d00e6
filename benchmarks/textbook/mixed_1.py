"""A language model wrote this file, as test data in the style of students' and hobbyists' algorithms."""

# ruff: noqa: RUF005, SIM108, SIM113

import math

from pytest_code2lean import lean_law, lean_verified

# ---- sorts


def swap(arr, i, j):
    temp = arr[i]
    arr[i] = arr[j]
    arr[j] = temp


def find_biggest(arr, last):
    pos = 0
    for k in range(1, last + 1):
        if arr[k] > arr[pos]:
            pos = k
    return pos


@lean_verified(ensures=lambda arr, after: after.arr == sorted(arr), fixtures=[[4, 1, 3, 1], []])
def sort_biggest_to_back(arr: list[int]) -> None:
    last = len(arr) - 1
    while last > 0:
        pos = find_biggest(arr, last)
        if pos != last:
            swap(arr, pos, last)
        last = last - 1


@lean_verified(
    equals=lambda numbers, descending: sorted(numbers, reverse=descending),
    fixtures=[([2, 9, 4], False), ([2, 9, 4], True)],
)
def card_sort(numbers: list[int], descending: bool = False) -> list[int]:
    hand = []
    for card in numbers:
        placed = False
        for i in range(len(hand)):
            if card < hand[i]:
                hand.insert(i, card)
                placed = True
                break
        if not placed:
            hand.append(card)
    if descending:
        hand.reverse()
    return hand


@lean_verified(equals=sorted, fixtures=[[5, 2, 8, 2, -1], [1]])
def shell_sort(data: list[int]) -> list[int]:
    n = len(data)
    gap = n // 2
    while gap > 0:
        for i in range(gap, n):
            temp = data[i]
            j = i
            while j >= gap and data[j - gap] > temp:
                data[j] = data[j - gap]
                j -= gap
            data[j] = temp
        gap //= 2
    return data


@lean_verified(
    raises={ValueError: lambda bits: any(b != 0 and b != 1 for b in bits)},
    equals=sorted,
    fixtures=[[1, 0, 1, 0, 0], [0, 2]],
)
def sort_zeros_and_ones(bits: list[int]) -> list[int]:
    zeros = 0
    for b in bits:
        if b == 0:
            zeros += 1
        elif b != 1:
            raise ValueError("only 0 and 1 allowed")
    for i in range(len(bits)):
        if i < zeros:
            bits[i] = 0
        else:
            bits[i] = 1
    return bits


# ---- binary searches


def is_sorted(xs: list[int]) -> bool:
    return all(xs[i] <= xs[i + 1] for i in range(len(xs) - 1))


def _boundary(nums, x, strict):
    lo, hi = 0, len(nums)
    while lo < hi:
        mid = (lo + hi) // 2
        if nums[mid] < x or (not strict and nums[mid] == x):
            lo = mid + 1
        else:
            hi = mid
    return lo


@lean_verified(
    requires=lambda nums: is_sorted(nums), equals=lambda nums, x: nums.count(x), fixtures=[([1, 2, 2, 5], 2)]
)
def how_many_in_sorted(nums: list[int], x: int) -> int:
    return _boundary(nums, x, False) - _boundary(nums, x, True)


@lean_verified(
    requires=lambda arr: is_sorted(arr),
    ensures=[
        lambda arr, key, result: (result is None) == all(v > key for v in arr),
        lambda arr, key, result: result is None or result == max(v for v in arr if v <= key),
    ],
    fixtures=[([1, 4, 9], 5), ([1, 4, 9], 0)],
)
def floor_value(arr: list[int], key: int) -> int | None:
    start = 0
    end = len(arr) - 1
    ans = None
    while start <= end:
        mid = start + (end - start) // 2
        if arr[mid] == key:
            return key
        if arr[mid] < key:
            ans = arr[mid]
            start = mid + 1
        else:
            end = mid - 1
    return ans


@lean_verified(
    raises={ValueError: lambda n: n < 0},
    ensures=lambda n, result: result**3 <= n < (result + 1) ** 3,
    fixtures=[0, 27, 100],
)
def cube_root_floor(n: int) -> int:
    if n < 0:
        raise ValueError("negative number")
    low = 0
    high = n + 1
    while high - low > 1:
        guess = (low + high) // 2
        if guess * guess * guess <= n:
            low = guess
        else:
            high = guess
    return low


@lean_verified(
    requires=lambda alist: is_sorted(alist),
    equals=lambda alist, item: item in alist,
    fixtures=[([1, 3, 5, 7, 9], 7), ([], 1)],
)
def galloping_search(alist: list[int], item: int) -> bool:
    if len(alist) == 0:
        return False
    bound = 1
    while bound < len(alist) and alist[bound] < item:
        bound *= 2
    first = bound // 2
    last = min(bound, len(alist) - 1)
    found = False
    while first <= last and not found:
        midpoint = (first + last) // 2
        if alist[midpoint] == item:
            found = True
        elif item < alist[midpoint]:
            last = midpoint - 1
        else:
            first = midpoint + 1
    return found


# ---- two indexes


@lean_verified(
    requires=lambda nums: is_sorted(nums),
    equals=lambda nums: sorted([x * x for x in nums]),
    fixtures=[[-4, -1, 0, 3]],
)
def sorted_squares(nums: list[int]) -> list[int]:
    res = [0] * len(nums)
    left, right = 0, len(nums) - 1
    k = right
    while left <= right:
        if abs(nums[left]) > abs(nums[right]):
            res[k] = nums[left] * nums[left]
            left += 1
        else:
            res[k] = nums[right] * nums[right]
            right -= 1
        k -= 1
    return res


@lean_verified(
    ensures=[
        lambda nums, val, result: result == len(nums) - nums.count(val),
        lambda nums, val, result, after: after.nums[:result] == [x for x in nums if x != val],
    ],
    fixtures=[([3, 2, 2, 3], 3)],
)
def remove_element(nums: list[int], val: int) -> int:
    slow = 0
    fast = 0
    while fast < len(nums):
        if nums[fast] != val:
            nums[slow] = nums[fast]
            slow += 1
        fast += 1
    return slow


@lean_verified(
    requires=lambda a, b: is_sorted(a) and is_sorted(b),
    equals=lambda a, b: any(x in b for x in a),
    fixtures=[([1, 4, 6], [2, 4]), ([1], [2])],
)
def share_an_element(a: list[int], b: list[int]) -> bool:
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            return True
        elif a[i] < b[j]:
            i += 1
        else:
            j += 1
    return False


@lean_verified(
    raises={ValueError: lambda arr, k: k < 1 or k > len(arr)},
    equals=lambda arr, k: max(sum(arr[i : i + k]) for i in range(len(arr) - k + 1)),
    fixtures=[([1, 4, -2, 10, 3], 2)],
)
def best_window(arr: list[int], k: int = 3) -> int:
    if k <= 0 or k > len(arr):
        raise ValueError("bad window size")
    window = sum(arr[:k])
    best = window
    tail = 0
    for head in range(k, len(arr)):
        window = window + arr[head] - arr[tail]
        tail += 1
        if window > best:
            best = window
    return best


# ---- recursion


@lean_verified(
    raises={ValueError: lambda lst: len(lst) == 0},
    equals=lambda lst: max(lst),
    fixtures=[[3, 9, 2], [1]],
)
def tournament_max(lst: list[int]) -> int:
    def play(lo, hi):
        if lo == hi:
            return lst[lo]
        mid = (lo + hi) // 2
        a = play(lo, mid)
        b = play(mid + 1, hi)
        return a if a > b else b

    if not lst:
        raise ValueError("empty list")
    return play(0, len(lst) - 1)


@lean_verified(
    requires=lambda disks: disks >= 0, equals=lambda disks: 2**disks - 1, may_raise=[RecursionError], fixtures=[0, 4]
)
def hanoi_move_count(disks: int) -> int:
    if disks == 0:
        return 0
    smaller = hanoi_move_count(disks - 1)
    return smaller + 1 + smaller


@lean_verified(
    requires=lambda index: index >= 0,
    equals=lambda items, target, index: items[index:].count(target),
    may_raise=[RecursionError],
    fixtures=[([1, 2, 1], 1, 0)],
)
def count_from(items: list[int], target: int, index: int = 0) -> int:
    if index >= len(items):
        return 0
    if items[index] == target:
        return 1 + count_from(items, target, index + 1)
    else:
        return count_from(items, target, index + 1)


@lean_verified(
    equals=lambda rows: [x for row in rows for x in row], may_raise=[RecursionError], fixtures=[[[1, 2], [], [3]]]
)
def flatten_rows(rows: list[list[int]]) -> list[int]:
    if rows == []:
        return []
    return rows[0] + flatten_rows(rows[1:])


# ---- a loop against a reference


def pell_by_definition(n: int) -> int:
    if n < 2:
        return n
    return 2 * pell_by_definition(n - 1) + pell_by_definition(n - 2)


@lean_verified(requires=lambda n: n >= 0, equals=pell_by_definition, fixtures=[0, 1, 7])
def pell_number(n: int) -> int:
    if n <= 1:
        return n
    prev = 0
    curr = 1
    count = 2
    while count <= n:
        nxt = 2 * curr + prev
        prev = curr
        curr = nxt
        count += 1
    return curr


@lean_verified(
    equals=lambda coeffs, x: sum(coeffs[i] * x**i for i in range(len(coeffs))),
    fixtures=[([1, 0, 2], 3), ([], 5)],
)
def horner(coeffs: list[int], x: int) -> int:
    """coeffs[0] is the constant term"""
    value = 0
    for c in reversed(coeffs):
        value = value * x + c
    return value


def first_balance_point(arr: list[int]) -> int:
    for i in range(len(arr)):
        if sum(arr[:i]) == sum(arr[i + 1 :]):
            return i
    return -1


@lean_verified(equals=first_balance_point, fixtures=[[1, 7, 3, 6, 5, 6], [1, 2]])
def equilibrium_index(arr: list[int]) -> int:
    right_sum = sum(arr)
    left_sum = 0
    for i, num in enumerate(arr):
        right_sum -= num
        if left_sum == right_sum:
            return i
        left_sum += num
    return -1


# ---- dynamic programming


def some_subset_adds_to(nums: list[int], target: int) -> bool:
    if not nums:
        return target == 0
    return some_subset_adds_to(nums[:-1], target) or some_subset_adds_to(nums[:-1], target - nums[-1])


@lean_verified(
    requires=lambda nums, target: 0 <= target <= 10000 and all(x > 0 for x in nums),
    equals=some_subset_adds_to,
    fixtures=[([3, 4, 5], 9), ([3, 4], 5)],
)
def subset_sum(nums: list[int], target: int) -> bool:
    dp = [False] * (target + 1)
    dp[0] = True
    for num in nums:
        for s in range(target, num - 1, -1):
            if dp[s - num]:
                dp[s] = True
    return dp[target]


def frog_slow(h: list[int], i: int) -> int:
    if i == 0:
        return 0
    if i == 1:
        return abs(h[1] - h[0])
    return min(frog_slow(h, i - 1) + abs(h[i] - h[i - 1]), frog_slow(h, i - 2) + abs(h[i] - h[i - 2]))


@lean_verified(
    requires=lambda heights: len(heights) > 0,
    equals=lambda heights: frog_slow(heights, len(heights) - 1),
    fixtures=[[10, 30, 40, 20], [5]],
)
def frog_jump(heights: list[int]) -> int:
    n = len(heights)
    dp = [0 for _ in range(n)]
    for i in range(1, n):
        one = dp[i - 1] + abs(heights[i] - heights[i - 1])
        dp[i] = one
        if i > 1:
            two = dp[i - 2] + abs(heights[i] - heights[i - 2])
            if two < one:
                dp[i] = two
    return dp[-1]


@lean_verified(
    requires=lambda height: all(h >= 0 for h in height),
    equals=lambda height: sum(min(max(height[: i + 1]), max(height[i:])) - height[i] for i in range(len(height))),
    fixtures=[[3, 0, 2, 0, 4], []],
)
def trapped_water(height: list[int]) -> int:
    n = len(height)
    if n == 0:
        return 0
    left = [0] * n
    right = [0] * n
    left[0] = height[0]
    for i in range(1, n):
        left[i] = max(left[i - 1], height[i])
    right[n - 1] = height[n - 1]
    for i in range(n - 2, -1, -1):
        right[i] = max(right[i + 1], height[i])
    water = 0
    for i in range(n):
        water += min(left[i], right[i]) - height[i]
    return water


@lean_verified(equals=lambda prices: [min(prices[i:]) for i in range(len(prices))], fixtures=[[4, 2, 7, 5], []])
def cheapest_from_each_day(prices: list[int]) -> list[int]:
    table = prices[:]
    i = len(table) - 2
    while i >= 0:
        if table[i + 1] < table[i]:
            table[i] = table[i + 1]
        i -= 1
    return table


# ---- digits and numerals


def add_up_digits(n):
    s = 0
    while n:
        s += n % 10
        n //= 10
    return s


@lean_verified(
    requires=lambda num: num >= 0, equals=lambda num: 0 if num == 0 else 1 + (num - 1) % 9, fixtures=[0, 9875]
)
def digital_root(num: int) -> int:
    while num > 9:
        num = add_up_digits(num)
    return num


@lean_verified(equals=lambda number: max(int(c) for c in str(abs(number))), fixtures=[0, -2719])
def largest_digit(number: int) -> int:
    if number < 0:
        number = -number
    largest = 0
    while number != 0:
        rem = number % 10
        if rem > largest:
            largest = rem
        number = number // 10
    return largest


@lean_verified(raises={ValueError: lambda n: n < 0}, equals=lambda n: hex(n)[2:], fixtures=[0, 255, 4097])
def to_hex_string(n: int) -> str:
    if n < 0:
        raise ValueError("n must not be negative")
    if n == 0:
        return "0"
    symbols = "0123456789abcdef"
    out = ""
    while n > 0:
        n, r = divmod(n, 16)
        out = symbols[r] + out
    return out


def value_of(digits: list[int]) -> int:
    total = 0
    for d in digits:
        total = total * 10 + d
    return total


@lean_verified(
    requires=lambda digits: len(digits) > 0 and all(0 <= d <= 9 for d in digits),
    ensures=[
        lambda digits, result: value_of(result) == value_of(digits) + 1,
        lambda result: all(0 <= d <= 9 for d in result),
        lambda digits, result: len(result) == len(digits) + (1 if all(d == 9 for d in digits) else 0),
    ],
    fixtures=[[1, 2, 9], [9, 9]],
)
def plus_one(digits: list[int]) -> list[int]:
    out = list(digits)
    i = len(out) - 1
    while i >= 0:
        if out[i] < 9:
            out[i] += 1
            return out
        out[i] = 0
        i -= 1
    return [1] + out


# ---- bits


@lean_verified(
    requires=lambda x, y: x >= 0 and y >= 0, equals=lambda x, y: bin(x ^ y).count("1"), fixtures=[(1, 4), (7, 7)]
)
def differing_bits(x: int, y: int) -> int:
    dist = 0
    while x > 0 or y > 0:
        if (x & 1) != (y & 1):
            dist += 1
        x >>= 1
        y >>= 1
    return dist


@lean_verified(raises={ValueError: lambda a, b: a < 0 or b < 0}, equals=lambda a, b: a + b, fixtures=[(13, 7), (0, 0)])
def add_without_plus(a: int, b: int) -> int:
    if a < 0 or b < 0:
        raise ValueError("only works for non-negative numbers")
    while b != 0:
        carry = a & b
        a = a ^ b
        b = carry << 1
    return a


@lean_verified(
    requires=lambda n: n > 0,
    ensures=lambda n, result: result >= 0 and n % 2**result == 0 and n % 2 ** (result + 1) != 0,
    fixtures=[1, 40],
)
def lowest_set_position(n: int) -> int:
    pos = 0
    mask = 1
    while not n & mask:
        mask = mask << 1
        pos += 1
    return pos


@lean_verified(requires=lambda b: b >= 0, equals=lambda a, b: a * b, fixtures=[(18, 23), (-3, 5)])
def peasant_multiply(a: int, b: int) -> int:
    res = 0
    while b:
        if b & 1:
            res += a
        a <<= 1
        b >>= 1
    return res


# ---- modular arithmetic, powers and gcd


@lean_verified(
    requires=lambda m: m > 1,
    ensures=[
        lambda a, m, result: (result == -1) == all(a * x % m != 1 for x in range(m)),
        lambda a, m, result: result == -1 or (0 < result < m and a * result % m == 1),
    ],
    fixtures=[(3, 11), (4, 8)],
)
def naive_mod_inverse(a: int, m: int) -> int:
    a = a % m
    for x in range(1, m):
        if (a * x) % m == 1:
            return x
    return -1


@lean_verified(requires=lambda x, y: x > 0 and y > 0, equals=math.gcd, fixtures=[(54, 24), (7, 5)])
def hcf_by_trying(x: int, y: int) -> int:
    if x > y:
        smaller = y
    else:
        smaller = x
    hcf = 1
    for i in range(1, smaller + 1):
        if x % i == 0 and y % i == 0:
            hcf = i
    return hcf


@lean_verified(
    requires=lambda n, mod: n >= 0 and mod > 0, equals=lambda n, mod: math.factorial(n) % mod, fixtures=[(5, 7), (0, 1)]
)
def factorial_mod(n: int, mod: int = 1000000007) -> int:
    ans = 1 % mod
    i = 2
    while i <= n:
        ans = (ans * i) % mod
        i += 1
    return ans


@lean_verified(
    raises={ValueError: lambda n, base: n < 1 or base < 2},
    ensures=lambda n, base, result: result >= 0 and base**result <= n < base ** (result + 1),
    fixtures=[(1000, 10), (9, 2)],
)
def floor_log(n: int, base: int = 2) -> int:
    if n < 1:
        raise ValueError("n has to be positive")
    if base < 2:
        raise ValueError("base has to be 2 or more")
    exponent = 0
    while n >= base:
        n //= base
        exponent += 1
    return exponent


# ---- dicts and sets


def tally(things):
    freq = {}
    for t in things:
        if t in freq:
            freq[t] += 1
        else:
            freq[t] = 1
    return freq


@lean_verified(
    requires=lambda values: len(values) > 0,
    equals=lambda values: max(values.count(v) for v in values),
    fixtures=[[1, 2, 2, 3]],
)
def highest_frequency(values: list[int]) -> int:
    best = 0
    for c in tally(values).values():
        if c > best:
            best = c
    return best


@lean_verified(
    equals=lambda nums: sum(1 for j in range(len(nums)) for i in range(j) if nums[i] == nums[j]),
    fixtures=[[1, 2, 3, 1, 1, 3]],
)
def count_equal_pairs(nums: list[int]) -> int:
    seen = {}
    pairs = 0
    for n in nums:
        pairs += seen.get(n, 0)
        seen[n] = seen.get(n, 0) + 1
    return pairs


@lean_verified(equals=lambda list1, list2: len(set(list1) & set(list2)), fixtures=[([1, 2, 2, 3], [2, 2, 3, 4])])
def number_in_common(list1: list[int], list2: list[int]) -> int:
    waiting = set(list1)
    total = 0
    for x in list2:
        if x in waiting:
            total += 1
            waiting.remove(x)
    return total


# ---- strings


@lean_verified(equals=lambda text: "".join(c for c in text if c not in "aeiouAEIOU"), fixtures=["Algorithm", ""])
def disemvowel(text: str) -> str:
    def is_vowel(ch):
        return ch in ("a", "e", "i", "o", "u", "A", "E", "I", "O", "U")

    new_text = ""
    i = 0
    while i < len(text):
        if not is_vowel(text[i]):
            new_text += text[i]
        i += 1
    return new_text


@lean_verified(
    requires=lambda sep: len(sep) == 1, equals=lambda line, sep: line.split(sep), fixtures=[("a,b,,c", ","), ("", " ")]
)
def my_split(line: str, sep: str = " ") -> list[str]:
    parts = []
    current = ""
    for ch in line:
        if ch == sep:
            parts.append(current)
            current = ""
        else:
            current = current + ch
    parts.append(current)
    return parts


@lean_verified(equals=lambda word, suffix: word.endswith(suffix), fixtures=[("testing", "ing"), ("a", "ba")])
def has_suffix(word: str, suffix: str) -> bool:
    if len(suffix) > len(word):
        return False
    flag = True
    for k in range(1, len(suffix) + 1):
        if word[-k] != suffix[-k]:
            flag = False
            break
    return flag


# ---- encoders and decoders


def delta_encode(values):
    out = []
    last = 0
    for v in values:
        out.append(v - last)
        last = v
    return out


def delta_decode(deltas):
    out = deltas[:]
    for i in range(1, len(out)):
        out[i] = out[i] + out[i - 1]
    return out


@lean_law(fixtures=[[10, 12, 11], []])
def delta_round_trip(values: list[int]) -> bool:
    return delta_decode(delta_encode(values)) == values


def column_title(n):
    title = ""
    while n > 0:
        n -= 1
        title = chr(65 + n % 26) + title
        n //= 26
    return title


def column_number(title):
    n = 0
    for letter in title:
        n = n * 26 + (ord(letter) - ord("A") + 1)
    return n


@lean_law(requires=lambda n: n >= 1, fixtures=[1, 26, 703])
def column_round_trip(n: int) -> bool:
    return column_number(column_title(n)) == n


def xor_encrypt(message, key):
    return [ord(ch) ^ key for ch in message]


def xor_decrypt(codes, key):
    plain = ""
    for code in codes:
        plain += chr(code ^ key)
    return plain


@lean_law(requires=lambda key: 0 <= key < 256, fixtures=[("hello", 42)])
def xor_cipher_round_trip(message: str, key: int) -> bool:
    return xor_decrypt(xor_encrypt(message, key), key) == message


def to_sparse(vector):
    entries = []
    for i in range(len(vector)):
        if vector[i] != 0:
            entries.append((i, vector[i]))
    return entries


def to_dense(entries, size):
    vector = [0] * size
    for index, value in entries:
        vector[index] = value
    return vector


@lean_law(fixtures=[[0, 5, 0, 0, -2]])
def sparse_round_trip(vector: list[int]) -> bool:
    return to_dense(to_sparse(vector), len(vector)) == vector
