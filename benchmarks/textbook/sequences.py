"""Textbook list, dict and string routines with their contracts, written by a language model."""

# ruff: noqa: SIM110

from pytest_code2lean import lean_law, lean_verified


@lean_verified(ensures=[lambda arr, after: after.arr == arr[::-1]], fixtures=[[], [1, 2, 3, 4]])
def reverse_in_place(arr: list[int]) -> None:
    """Reverse the list with two indexes that meet in the middle."""
    left = 0
    right = len(arr) - 1
    while left < right:
        arr[left], arr[right] = arr[right], arr[left]
        left += 1
        right -= 1


@lean_verified(equals=lambda items: list(reversed(items)), fixtures=[[], [1, 2, 3]])
def reverse_by_halves(items: list[int]) -> list[int]:
    """Reverse the list in place and return it."""
    n = len(items)
    for i in range(n // 2):
        temp = items[i]
        items[i] = items[n - 1 - i]
        items[n - 1 - i] = temp
    return items


@lean_verified(equals=lambda s: s[::-1], may_raise=[RecursionError], fixtures=["", "hello"])
def reverse_string_recursive(s: str) -> str:
    """Return the string backwards."""
    if s == "":
        return s
    return reverse_string_recursive(s[1:]) + s[0]


@lean_verified(equals=lambda arr: arr[1:] + arr[:1], fixtures=[[], [1, 2, 3]])
def rotate_left_once(arr: list[int]) -> list[int]:
    """Move the first item to the end, in place."""
    if len(arr) == 0:
        return arr
    first = arr[0]
    for i in range(len(arr) - 1):
        arr[i] = arr[i + 1]
    arr[-1] = first
    return arr


@lean_verified(
    requires=lambda nums, k: len(nums) > 0 and k >= 0,
    ensures=[lambda nums, k, after: after.nums == [nums[(i - k) % len(nums)] for i in range(len(nums))]],
    fixtures=[([1, 2, 3, 4, 5], 2), ([1, 2], 5)],
)
def rotate_right(nums: list[int], k: int) -> None:
    """Rotate right by k places with three reversals."""

    def flip(a, start, end):
        while start < end:
            a[start], a[end] = a[end], a[start]
            start, end = start + 1, end - 1

    n = len(nums)
    k %= n
    flip(nums, 0, n - 1)
    flip(nums, 0, k - 1)
    flip(nums, k, n - 1)


@lean_verified(equals=lambda nums: [x for x in nums if x != 0] + [0] * nums.count(0), fixtures=[[], [0, 1, 0, 3, 12]])
def move_zeros(nums: list[int]) -> list[int]:
    """Move the zeros to the end in place, keeping the order of the rest."""
    write = 0
    for read in range(len(nums)):
        if nums[read] != 0:
            nums[write] = nums[read]
            write += 1
    while write < len(nums):
        nums[write] = 0
        write += 1
    return nums


@lean_verified(equals=lambda items: [x for i, x in enumerate(items) if x not in items[:i]], fixtures=[[3, 1, 3, 2, 1]])
def remove_duplicates(items: list[int]) -> list[int]:
    """Keep the first of each value, in order."""
    seen = set()
    unique = []
    for item in items:
        if item in seen:
            continue
        seen.add(item)
        unique.append(item)
    return unique


@lean_verified(
    requires=lambda nums: nums == sorted(nums),
    equals=lambda nums: sorted(set(nums)),
    fixtures=[[], [0, 0, 1, 1, 1, 2]],
)
def dedupe_sorted(nums: list[int]) -> list[int]:
    """Pack the distinct values of a sorted list at its front, and return that part."""
    if not nums:
        return []
    slow = 0
    for fast in range(1, len(nums)):
        if nums[fast] != nums[slow]:
            slow += 1
            nums[slow] = nums[fast]
    return nums[: slow + 1]


@lean_verified(equals=lambda a: [sum(a[:i]) for i in range(len(a) + 1)], fixtures=[[], [3, -1, 4]])
def prefix_sums(a: list[int]) -> list[int]:
    """Return the sum of every prefix, starting with the empty one."""
    prefix = [0] * (len(a) + 1)
    for i in range(len(a)):
        prefix[i + 1] = prefix[i] + a[i]
    return prefix


@lean_verified(equals=lambda nums: [sum(nums[: i + 1]) for i in range(len(nums))], fixtures=[[], [1, 2, 3, 4]])
def running_sum(nums: list[int]) -> list[int]:
    """Replace each item by the total so far."""
    for i in range(1, len(nums)):
        nums[i] += nums[i - 1]
    return nums


@lean_verified(
    requires=lambda nums: any(2 * nums.count(x) > len(nums) for x in nums),
    ensures=[lambda nums, result: 2 * nums.count(result) > len(nums)],
    fixtures=[[3], [3, 2, 3], [2, 2, 1, 1, 1, 2, 2]],
)
def majority_vote(nums: list[int]) -> int:
    """Return the value that fills more than half of the list, by Boyer and Moore's vote."""
    candidate = nums[0]
    votes = 0
    for num in nums:
        if votes == 0:
            candidate = num
        votes += 1 if num == candidate else -1
    return candidate


@lean_verified(equals=lambda text: {c: text.count(c) for c in text}, fixtures=["", "banana"])
def letter_counts(text: str) -> dict[str, int]:
    """Count how often each character occurs."""
    counts = {}
    for ch in text:
        if ch in counts:
            counts[ch] += 1
        else:
            counts[ch] = 1
    return counts


@lean_verified(
    equals=lambda s: min([i for i in range(len(s)) if s.count(s[i]) == 1], default=-1),
    fixtures=["aabb", "swiss"],
)
def first_unique_char(s: str) -> int:
    """Return the index of the first character that occurs once, or -1."""
    freq = {}
    for c in s:
        freq[c] = freq.get(c, 0) + 1
    for i, c in enumerate(s):
        if freq[c] == 1:
            return i
    return -1


@lean_verified(equals=lambda nums: len(set(nums)) != len(nums), fixtures=[[1, 2, 3], [1, 2, 1]])
def has_duplicates(nums: list[int]) -> bool:
    """Tell whether any value occurs twice, comparing all pairs."""
    for i in range(len(nums)):
        for j in range(i + 1, len(nums)):
            if nums[i] == nums[j]:
                return True
    return False


@lean_verified(equals=lambda values: len(set(values)), fixtures=[[], [5, 1, 5, 2]])
def count_distinct(values: list[int]) -> int:
    """Count the different values."""
    met = []
    count = 0
    for v in values:
        if v not in met:
            met.append(v)
            count = count + 1
    return count


@lean_verified(equals=lambda s, t: sorted(s) == sorted(t), fixtures=[("listen", "silent"), ("aab", "abb"), ("a", "")])
def is_anagram(s: str, t: str) -> bool:
    """Tell whether two strings have the same characters, equally often."""
    if len(s) != len(t):
        return False
    available = {}
    for ch in s:
        available[ch] = available.get(ch, 0) + 1
    for ch in t:
        if available.get(ch, 0) == 0:
            return False
        available[ch] -= 1
    return True


@lean_verified(equals=lambda word: word == word[::-1], fixtures=["", "level", "abca"])
def is_palindrome(word: str) -> bool:
    """Tell whether the word reads the same backwards."""
    i, j = 0, len(word) - 1
    while i < j:
        if word[i] != word[j]:
            return False
        i += 1
        j -= 1
    return True


@lean_verified(equals=lambda s: s == s[::-1], may_raise=[RecursionError], fixtures=["x", "noon", "abca"])
def is_palindrome_recursive(s: str) -> bool:
    """Tell whether s is a palindrome, by peeling off its ends."""
    if len(s) <= 1:
        return True
    return s[0] == s[-1] and is_palindrome_recursive(s[1:-1])


@lean_verified(equals=lambda text, prefix: text.startswith(prefix), fixtures=[("abc", "ab"), ("abc", "ac"), ("", "a")])
def starts_with(text: str, prefix: str) -> bool:
    """Tell whether text begins with prefix."""
    if len(prefix) > len(text):
        return False
    for i in range(len(prefix)):
        if text[i] != prefix[i]:
            return False
    return True


@lean_verified(
    ensures=[
        lambda a, b, result: a.startswith(result) and b.startswith(result),
        lambda a, b, result: result in (a, b) or a[len(result)] != b[len(result)],
    ],
    fixtures=[("flower", "flow"), ("flow", "flight"), ("", "a")],
)
def common_prefix(a: str, b: str) -> str:
    """Return the longest string that both begin with."""
    i = 0
    while i < len(a) and i < len(b) and a[i] == b[i]:
        i += 1
    return a[:i]


@lean_verified(
    equals=lambda haystack, needle: haystack.find(needle),
    fixtures=[("hello", "ll"), ("aaa", "ab"), ("", "")],
)
def find_substring(haystack: str, needle: str) -> int:
    """Return where needle first occurs, or -1, comparing a character at a time."""
    n = len(haystack)
    m = len(needle)
    for i in range(n - m + 1):
        j = 0
        while j < m and haystack[i + j] == needle[j]:
            j += 1
        if j == m:
            return i
    return -1


@lean_verified(equals=lambda text, pattern: pattern in text, fixtures=[("banana", "nan"), ("banana", "nab")])
def contains_substring(text: str, pattern: str) -> bool:
    """Tell whether pattern occurs in text, comparing slices."""
    start = 0
    while start + len(pattern) <= len(text):
        if text[start : start + len(pattern)] == pattern:
            return True
        start += 1
    return False


def run_length_encode(text: str) -> list[tuple[str, int]]:
    """Return each run of equal characters as the character and its length."""
    runs = []
    i = 0
    while i < len(text):
        j = i
        while j < len(text) and text[j] == text[i]:
            j += 1
        runs.append((text[i], j - i))
        i = j
    return runs


def run_length_decode(runs: list[tuple[str, int]]) -> str:
    """Write the runs out again."""
    text = ""
    for char, length in runs:
        text += char * length
    return text


@lean_law(fixtures=["", "aaabccdd"])
def run_length_round_trip(text: str) -> bool:
    """Decoding undoes encoding."""
    return run_length_decode(run_length_encode(text)) == text


def compress(values: list[int]) -> list[tuple[int, int]]:
    """Return (count, value) for each run, keeping a counter for the current one."""
    if not values:
        return []
    pairs = []
    previous = values[0]
    count = 1
    for value in values[1:]:
        if value == previous:
            count += 1
        else:
            pairs.append((count, previous))
            previous = value
            count = 1
    pairs.append((count, previous))
    return pairs


def expand(pairs: list[tuple[int, int]]) -> list[int]:
    """Repeat each value count times."""
    return [value for count, value in pairs for _ in range(count)]


@lean_law(fixtures=[[], [7, 7, 1, 7]])
def compress_round_trip(values: list[int]) -> bool:
    """Expanding undoes compressing."""
    return expand(compress(values)) == values


def caesar_encrypt(message: str, shift: int) -> str:
    """Shift each ASCII letter along the alphabet, and keep everything else."""
    secret = ""
    for ch in message:
        if "a" <= ch <= "z":
            secret += chr((ord(ch) - ord("a") + shift) % 26 + ord("a"))
        elif "A" <= ch <= "Z":
            secret += chr((ord(ch) - 65 + shift) % 26 + 65)
        else:
            secret += ch
    return secret


def caesar_decrypt(secret: str, shift: int) -> str:
    """Shift the letters back."""
    return caesar_encrypt(secret, -shift)


@lean_law(fixtures=[("Hello, World!", 3), ("xyz", 29)])
def caesar_round_trip(message: str, shift: int) -> bool:
    """Decrypting undoes encrypting."""
    return caesar_decrypt(caesar_encrypt(message, shift), shift) == message


@lean_verified(
    equals=lambda s: (
        s.count("(") == s.count(")") and all(s[:i].count("(") >= s[:i].count(")") for i in range(len(s) + 1))
    ),
    fixtures=["", "(a(b))()", ")(", "(("],
)
def balanced_parentheses(s: str) -> bool:
    """Tell whether the round brackets match up."""
    depth = 0
    for ch in s:
        if ch == "(":
            depth += 1
        elif ch == ")":
            depth -= 1
            if depth < 0:
                return False
    return depth == 0


def cancels_out(s: str) -> bool:
    for i in range(len(s) - 1):
        if s[i : i + 2] in ("()", "[]", "{}"):
            return cancels_out(s[:i] + s[i + 2 :])
    return s == ""


@lean_verified(
    requires=lambda s: all(c in "()[]{}" for c in s),
    equals=lambda s: cancels_out(s),
    fixtures=["", "{[()]}()", "([)]", "]", "(("],
)
def balanced_brackets(s: str) -> bool:
    """Tell whether three kinds of bracket nest properly, with a stack."""
    opener = {")": "(", "]": "[", "}": "{"}
    stack = []
    for ch in s:
        if ch not in opener:
            stack.append(ch)
        elif not stack or stack.pop() != opener[ch]:
            return False
    return len(stack) == 0
