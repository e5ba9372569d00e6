"""Textbook searches with their contracts, written by a language model."""

import math

from pytest_code2lean import lean_verified


@lean_verified(
    equals=lambda items, target: items.index(target) if target in items else -1,
    fixtures=[([4, 7, 7], 7), ([4], 5)],
)
def linear_search(items: list[int], target: int) -> int:
    """Return the first index of target, or -1."""
    for index, item in enumerate(items):
        if item == target:
            return index
    return -1


@lean_verified(equals=lambda items, wanted: wanted in items, fixtures=[([1, 2, 3], 2), ([1], 0)])
def contains_flag(items: list[int], wanted: int) -> bool:
    """Tell whether wanted is in the list."""
    pos = 0
    found = False
    while pos < len(items) and not found:
        if items[pos] == wanted:
            found = True
        else:
            pos = pos + 1
    return found


@lean_verified(
    equals=lambda xs, x: max([i for i in range(len(xs)) if xs[i] == x], default=-1),
    fixtures=[([5, 1, 5, 2], 5), ([1], 3)],
)
def search_from_right(xs: list[int], x: int) -> int:
    """Return the last index of x, or -1."""
    for i in range(len(xs) - 1, -1, -1):
        if xs[i] == x:
            return i
    return -1


@lean_verified(
    ensures=[
        lambda arr, key, result: result == (arr.index(key) if key in arr else None),
        lambda arr, after: after.arr == arr,
    ],
    fixtures=[([3, 8, 1], 1), ([3], 4)],
)
def sentinel_search(arr: list[int], key: int) -> int | None:
    """Return the first index of key, or None, using a sentinel that is removed again."""
    arr.append(key)
    i = 0
    while arr[i] != key:
        i += 1
    arr.pop()
    if i == len(arr):
        return None
    return i


@lean_verified(
    requires=lambda arr: all(arr[i] < arr[i + 1] for i in range(len(arr) - 1)),
    equals=lambda arr, target: arr.index(target) if target in arr else -1,
    fixtures=[([1, 3, 5, 7, 9], 7), ([1, 3, 5], 0), ([], 1)],
)
def binary_search(arr: list[int], target: int) -> int:
    """Return the index of target in a strictly increasing list, or -1."""
    low = 0
    high = len(arr) - 1
    while low <= high:
        mid = (low + high) // 2
        if arr[mid] == target:
            return mid
        elif arr[mid] < target:
            low = mid + 1
        else:
            high = mid - 1
    return -1


@lean_verified(
    requires=lambda a: a == sorted(a),
    equals=lambda a, x: x in a,
    fixtures=[([1, 2, 2, 6], 6), ([1, 2, 2, 6], 0)],
)
def binary_search_half_open(a: list[int], x: int) -> bool:
    """Tell whether x is in a sorted list."""
    lo, hi = 0, len(a)
    while True:
        if lo >= hi:
            return False
        mid = (lo + hi) >> 1
        if x < a[mid]:
            hi = mid
        elif x > a[mid]:
            lo = mid + 1
        else:
            break
    return True


@lean_verified(
    requires=lambda arr, low, high: arr == sorted(set(arr)) and 0 <= low <= high + 1 <= len(arr),
    ensures=[
        lambda arr, low, high, x, result: (result == -1) == (x not in arr[low : high + 1]),
        lambda arr, low, high, x, result: result == -1 or (low <= result <= high and arr[result] == x),
    ],
    fixtures=[([2, 3, 4, 10, 40], 0, 4, 10), ([2, 3, 4], 1, 2, 2)],
)
def binary_search_recursive(arr: list[int], low: int, high: int, x: int) -> int:
    """Return the index of x between low and high inclusive in a strictly increasing list, or -1."""
    if high < low:
        return -1
    mid = low + (high - low) // 2
    if arr[mid] == x:
        return mid
    if arr[mid] > x:
        return binary_search_recursive(arr, low, mid - 1, x)
    return binary_search_recursive(arr, mid + 1, high, x)


@lean_verified(
    requires=lambda nums: nums == sorted(set(nums)),
    equals=lambda nums, target: nums.index(target) if target in nums else None,
    fixtures=[([-1, 0, 3, 5, 9], 9), ([-1, 0, 3], -4)],
)
def binary_search_wrapped(nums: list[int], target: int) -> int | None:
    """Return the index of target in a sorted list without repeats, or None."""

    def look(start, stop):
        if start == stop:
            return None
        middle = (start + stop) // 2
        if nums[middle] < target:
            return look(middle + 1, stop)
        if nums[middle] > target:
            return look(start, middle)
        return middle

    return look(0, len(nums))


@lean_verified(
    requires=lambda values: values == sorted(values),
    equals=lambda values, item: item in values,
    fixtures=[([0, 1, 2, 8, 13], 13), ([0, 1, 2, 8, 13], -3)],
)
def binary_search_slicing(values: list[int], item: int) -> bool:
    """Tell whether item is in a sorted list, by recursing on a half."""
    if len(values) == 0:
        return False
    middle = len(values) // 2
    if values[middle] == item:
        return True
    if item < values[middle]:
        return binary_search_slicing(values[:middle], item)
    else:
        return binary_search_slicing(values[middle + 1 :], item)


@lean_verified(
    requires=lambda nums: all(nums[i] <= nums[i + 1] for i in range(len(nums) - 1)),
    equals=lambda nums, target: nums.index(target) if target in nums else -1,
    fixtures=[([1, 2, 2, 2, 5], 2), ([1, 3], 2)],
)
def first_occurrence(nums: list[int], target: int) -> int:
    """Return the first index of target in a sorted list, or -1."""
    left, right = 0, len(nums) - 1
    answer = -1
    while left <= right:
        mid = left + (right - left) // 2
        if nums[mid] == target:
            answer = mid
            right = mid - 1
        elif nums[mid] < target:
            left = mid + 1
        else:
            right = mid - 1
    return answer


@lean_verified(
    requires=lambda nums: nums == sorted(nums),
    ensures=[
        lambda nums, result: -1 <= result < len(nums),
        lambda nums, target, result: result == -1 or nums[result] == target,
        lambda nums, target, result: all(nums[i] != target for i in range(result + 1, len(nums))),
    ],
    fixtures=[([1, 2, 2, 2, 5], 2), ([1, 3], 2), ([], 0)],
)
def last_occurrence(nums: list[int], target: int) -> int:
    """Return the last index of target in a sorted list, or -1."""
    if not nums:
        return -1
    lo, hi = 0, len(nums) - 1
    while lo < hi:
        mid = (lo + hi + 1) // 2
        if nums[mid] <= target:
            lo = mid
        else:
            hi = mid - 1
    return lo if nums[lo] == target else -1


@lean_verified(
    requires=lambda a: a == sorted(a),
    equals=lambda a, x: sum(1 for v in a if v < x),
    fixtures=[([1, 3, 3, 6], 3), ([1, 3], 7)],
)
def insert_position(a: list[int], x: int) -> int:
    """Return the leftmost place where x can go in a sorted list."""
    lo = 0
    hi = len(a)
    while lo < hi:
        mid = (lo + hi) // 2
        if a[mid] < x:
            lo = mid + 1
        else:
            hi = mid
    return lo


@lean_verified(
    requires=lambda nums: any(
        all(nums[i] < nums[i + 1] for i in range(top)) and all(nums[i] > nums[i + 1] for i in range(top, len(nums) - 1))
        for top in range(len(nums))
    ),
    equals=lambda nums: nums.index(max(nums)),
    fixtures=[[1], [1, 2, 3, 1], [5, 4, 3]],
)
def find_peak(nums: list[int]) -> int:
    """Return the index of the top of a list that rises and then falls."""
    left = 0
    right = len(nums) - 1
    while left < right:
        mid = (left + right) >> 1
        if nums[mid] < nums[mid + 1]:
            left = mid + 1
        else:
            right = mid
    return left


@lean_verified(
    raises={ValueError: lambda n: n < 0},
    ensures=[lambda n, result: result >= 0 and result * result <= n < (result + 1) * (result + 1)],
    fixtures=[0, 1, 15, 16, -1],
)
def integer_sqrt(n: int) -> int:
    """Return the square root of n, rounded down."""
    if n < 0:
        raise ValueError("n must not be negative")
    lo, hi = 0, n + 1
    while hi - lo > 1:
        mid = (lo + hi) // 2
        if mid * mid <= n:
            lo = mid
        else:
            hi = mid
    return lo


@lean_verified(requires=lambda num: num >= 0, equals=lambda num: math.isqrt(num) ** 2 == num, fixtures=[0, 14, 49])
def is_perfect_square(num: int) -> bool:
    """Tell whether num is a square."""
    start = 0
    end = num
    while start <= end:
        guess = (start + end) // 2
        square = guess**2
        if square == num:
            return True
        if square > num:
            end = guess - 1
        else:
            start = guess + 1
    return False


@lean_verified(
    requires=lambda arr: all(arr[i - 1] < arr[i] for i in range(1, len(arr))),
    equals=lambda arr, key: arr.index(key) if key in arr else -1,
    fixtures=[([1, 2, 3, 4, 5, 6, 7, 8], 5), ([1, 2, 3, 4], 9), ([1, 2, 3, 4], 1)],
)
def ternary_search(arr: list[int], key: int) -> int:
    """Return the index of key in a strictly increasing list, or -1."""
    left, right = 0, len(arr) - 1
    while right >= left:
        third = (right - left) // 3
        mid1 = left + third
        mid2 = right - third
        if arr[mid1] == key:
            return mid1
        if arr[mid2] == key:
            return mid2
        if key < arr[mid1]:
            right = mid1 - 1
        elif key > arr[mid2]:
            left = mid2 + 1
        else:
            left = mid1 + 1
            right = mid2 - 1
    return -1


@lean_verified(
    requires=lambda arr: arr == sorted(arr),
    equals=lambda arr, x: arr.index(x) if x in arr else -1,
    fixtures=[([0, 1, 1, 2, 3, 5, 8, 13, 21], 8), ([0, 1, 4], 9), ([], 0)],
)
def jump_search(arr: list[int], x: int) -> int:
    """Return the first index of x in a sorted list, or -1, skipping a block at a time."""
    n = len(arr)
    if n == 0:
        return -1
    step = math.isqrt(n)
    block = 0
    while block + step < n and arr[block + step - 1] < x:
        block += step
    for i in range(block, min(block + step, n)):
        if arr[i] == x:
            return i
    return -1


@lean_verified(
    requires=lambda nums: nums == sorted(nums),
    equals=lambda nums, total: any(
        nums[i] + nums[j] == total for i in range(len(nums)) for j in range(i + 1, len(nums))
    ),
    fixtures=[([1, 2, 4, 7, 11], 9), ([1, 2, 4], 8)],
)
def has_pair_sum_sorted(nums: list[int], total: int) -> bool:
    """Tell whether two items of a sorted list add up to total."""
    i = 0
    j = len(nums) - 1
    while i < j:
        current = nums[i] + nums[j]
        if current == total:
            return True
        elif current < total:
            i += 1
        else:
            j -= 1
    return False


@lean_verified(
    equals=lambda nums, target: any(target - nums[j] in nums[:j] for j in range(len(nums))),
    fixtures=[([7, 2, 11], 9), ([3], 6)],
)
def has_pair_sum_seen(nums: list[int], target: int) -> bool:
    """Tell whether two items add up to target."""
    seen = set()
    for num in nums:
        if target - num in seen:
            return True
        seen.add(num)
    return False


@lean_verified(
    raises={ValueError: lambda numbers: len(numbers) == 0},
    equals=lambda numbers: (min(numbers), max(numbers)),
    fixtures=[[], [3, -1, 9, 4]],
)
def min_and_max(numbers: list[int]) -> tuple[int, int]:
    """Return the smallest and the largest item."""
    if not numbers:
        raise ValueError("empty list")
    smallest = largest = numbers[0]
    for number in numbers[1:]:
        if number < smallest:
            smallest = number
        elif number > largest:
            largest = number
    return smallest, largest


@lean_verified(requires=lambda xs: len(xs) > 0, equals=lambda xs: xs.index(max(xs)), fixtures=[[1], [2, 9, 4, 9]])
def index_of_max(xs: list[int]) -> int:
    """Return the first index of the largest item."""
    best = 0
    i = 1
    while i < len(xs):
        if xs[i] > xs[best]:
            best = i
        i += 1
    return best


@lean_verified(
    equals=lambda nums: max([x for x in nums if x < max(nums)], default=None),
    fixtures=[[], [5, 5], [10, 20, 4, 20, 15]],
)
def second_largest(nums: list[int]) -> int | None:
    """Return the second largest distinct value, or None."""
    first = None
    second = None
    for x in nums:
        if first is None or x > first:
            second = first
            first = x
        elif x != first and (second is None or x > second):
            second = x
    return second
