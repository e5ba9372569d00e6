"""Textbook sorts and partitions with their contracts, written by a language model."""

# ruff: noqa: RUF005, SIM110

from pytest_code2lean import lean_verified


@lean_verified(equals=lambda arr: sorted(arr), fixtures=[[], [5, 2, 4, 2, -1]])
def insertion_sort_swapping(arr: list[int]) -> list[int]:
    """Sort by swapping each item leftwards until it is in place."""
    for i in range(1, len(arr)):
        j = i
        while j > 0 and arr[j - 1] > arr[j]:
            arr[j - 1], arr[j] = arr[j], arr[j - 1]
            j -= 1
    return arr


@lean_verified(ensures=[lambda arr, after: after.arr == sorted(arr)], fixtures=[[1], [12, 11, 13, 5, 6]])
def insertion_sort_shifting(arr: list[int]) -> None:
    """Sort in place, shifting larger items right to make room."""
    for i in range(1, len(arr)):
        key = arr[i]
        j = i - 1
        while j >= 0 and key < arr[j]:
            arr[j + 1] = arr[j]
            j = j - 1
        arr[j + 1] = key


@lean_verified(equals=lambda items: sorted(items), fixtures=[[], [3, 1, 2, 3]])
def insertion_sort_new_list(items: list[int]) -> list[int]:
    """Return a sorted copy, built by inserting one item at a time."""
    ordered = []
    for item in items:
        pos = 0
        while pos < len(ordered) and ordered[pos] <= item:
            pos += 1
        ordered.insert(pos, item)
    return ordered


@lean_verified(equals=lambda nums: sorted(nums), fixtures=[[], [64, 25, 12, 22, 11]])
def selection_sort(nums: list[int]) -> list[int]:
    """Sort by moving the smallest remaining item to the front."""
    n = len(nums)
    for i in range(n - 1):
        smallest = i
        for j in range(i + 1, n):
            if nums[j] < nums[smallest]:
                smallest = j
        if smallest != i:
            nums[i], nums[smallest] = nums[smallest], nums[i]
    return nums


@lean_verified(equals=lambda values: sorted(values), fixtures=[[], [2, 0, 2, 1]])
def selection_sort_by_removal(values: list[int]) -> list[int]:
    """Return a sorted copy by taking out the minimum again and again."""
    remaining = values[:]
    out = []
    while remaining:
        lowest = min(remaining)
        remaining.remove(lowest)
        out.append(lowest)
    return out


@lean_verified(equals=lambda a: sorted(a), fixtures=[[], [5, 1, 4, 2, 8]])
def bubble_sort(a: list[int]) -> list[int]:
    """Sort with one pass of neighbour swaps for each item."""
    n = len(a)
    for i in range(n):
        for j in range(0, n - i - 1):
            if a[j] > a[j + 1]:
                temp = a[j]
                a[j] = a[j + 1]
                a[j + 1] = temp
    return a


@lean_verified(equals=lambda data: sorted(data), fixtures=[[1, 2, 3], [3, 2, 1]])
def bubble_sort_flag(data: list[int]) -> list[int]:
    """Sort by swapping neighbours until a pass changes nothing."""
    swapped = True
    while swapped:
        swapped = False
        for i in range(len(data) - 1):
            if data[i] > data[i + 1]:
                data[i], data[i + 1] = data[i + 1], data[i]
                swapped = True
    return data


@lean_verified(equals=lambda numbers: sorted(numbers), fixtures=[[1, 2, 3], [4, -1, 4, 0]])
def bubble_sort_shrinking(numbers: list[int]) -> list[int]:
    """Return a sorted copy; each pass stops one place earlier."""
    a = list(numbers)
    for end in range(len(a) - 1, 0, -1):
        done = True
        for k in range(end):
            if a[k] > a[k + 1]:
                a[k], a[k + 1] = a[k + 1], a[k]
                done = False
        if done:
            break
    return a


@lean_verified(equals=lambda lst: sorted(lst), fixtures=[[], [34, 2, 10, -9]])
def gnome_sort(lst: list[int]) -> list[int]:
    """Sort by stepping forward, and back after every swap."""
    pos = 0
    while pos < len(lst):
        if pos == 0 or lst[pos] >= lst[pos - 1]:
            pos += 1
        else:
            lst[pos], lst[pos - 1] = lst[pos - 1], lst[pos]
            pos -= 1
    return lst


@lean_verified(equals=lambda a: sorted(a), fixtures=[[], [5, 1, 4, 2, 8, 0, 2]])
def cocktail_sort(a: list[int]) -> list[int]:
    """Sort with bubble passes in both directions."""
    left = 0
    right = len(a) - 1
    while left < right:
        for i in range(left, right):
            if a[i] > a[i + 1]:
                a[i], a[i + 1] = a[i + 1], a[i]
        right -= 1
        for i in range(right, left, -1):
            if a[i - 1] > a[i]:
                a[i - 1], a[i] = a[i], a[i - 1]
        left += 1
    return a


@lean_verified(equals=lambda xs: sorted(xs), fixtures=[[], [7, 3, 9, 3]])
def exchange_sort(xs: list[int]) -> list[int]:
    """Sort by comparing each item with every later one."""
    for i in range(len(xs)):
        for j in range(i + 1, len(xs)):
            if xs[i] > xs[j]:
                xs[i], xs[j] = xs[j], xs[i]
    return xs


@lean_verified(
    requires=lambda a, b: a == sorted(a) and b == sorted(b),
    equals=lambda a, b: sorted(a + b),
    fixtures=[([1, 3, 5], [2, 3, 8, 9]), ([], [1]), ([4, 6], [0])],
)
def merge_sorted(a: list[int], b: list[int]) -> list[int]:
    """Merge two sorted lists into one."""
    merged = []
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            merged.append(a[i])
            i += 1
        else:
            merged.append(b[j])
            j += 1
    merged.extend(a[i:])
    merged.extend(b[j:])
    return merged


@lean_verified(equals=lambda items: sorted(items), fixtures=[[], [38, 27, 43, 3, 9, 82, 10]])
def merge_sort_popping(items: list[int]) -> list[int]:
    """Return the items sorted, merging halves from their fronts."""

    def combine(first, second):
        out = []
        while len(first) > 0 and len(second) > 0:
            if second[0] < first[0]:
                out.append(second.pop(0))
            else:
                out.append(first.pop(0))
        return out + first + second

    if len(items) < 2:
        return items[:]
    half = len(items) // 2
    return combine(merge_sort_popping(items[:half]), merge_sort_popping(items[half:]))


@lean_verified(ensures=[lambda arr, after: after.arr == sorted(arr)], fixtures=[[], [12, 11, 13, 5, 6, 7]])
def merge_sort_writing_back(arr: list[int]) -> None:
    """Sort in place by sorting copies of the halves and writing them back."""
    if len(arr) > 1:
        mid = len(arr) // 2
        left = arr[:mid]
        right = arr[mid:]
        merge_sort_writing_back(left)
        merge_sort_writing_back(right)
        i = 0
        j = 0
        k = 0
        while i < len(left) and j < len(right):
            if left[i] < right[j]:
                arr[k] = left[i]
                i += 1
            else:
                arr[k] = right[j]
                j += 1
            k += 1
        while i < len(left):
            arr[k] = left[i]
            i += 1
            k += 1
        while j < len(right):
            arr[k] = right[j]
            j += 1
            k += 1


@lean_verified(equals=lambda xs: sorted(xs), may_raise=[RecursionError], fixtures=[[], [3, 6, 8, 1, 3, 1]])
def quick_sort_comprehensions(xs: list[int]) -> list[int]:
    """Return the items sorted, splitting them around the first."""
    if not xs:
        return []
    pivot = xs[0]
    smaller = [x for x in xs[1:] if x < pivot]
    larger = [x for x in xs[1:] if x >= pivot]
    return quick_sort_comprehensions(smaller) + [pivot] + quick_sort_comprehensions(larger)


def _partition(arr, low, high):
    pivot = arr[high]
    i = low - 1
    for j in range(low, high):
        if arr[j] <= pivot:
            i += 1
            arr[i], arr[j] = arr[j], arr[i]
    arr[i + 1], arr[high] = arr[high], arr[i + 1]
    return i + 1


def _quick_sort(arr, low, high):
    if low < high:
        p = _partition(arr, low, high)
        _quick_sort(arr, low, p - 1)
        _quick_sort(arr, p + 1, high)


@lean_verified(equals=lambda arr: sorted(arr), may_raise=[RecursionError], fixtures=[[], [10, 7, 8, 9, 1, 5]])
def quick_sort_in_place(arr: list[int]) -> list[int]:
    """Sort in place with Lomuto's partition, and return the list."""
    _quick_sort(arr, 0, len(arr) - 1)
    return arr


@lean_verified(
    requires=lambda nums: all(0 <= x <= 1000 for x in nums),
    equals=lambda nums: sorted(nums),
    fixtures=[[], [4, 2, 2, 8, 3, 0, 1]],
)
def counting_sort(nums: list[int]) -> list[int]:
    """Return small natural numbers sorted, by counting each value."""
    if len(nums) == 0:
        return []
    counts = [0] * (max(nums) + 1)
    for x in nums:
        counts[x] += 1
    output = []
    for value in range(len(counts)):
        output += [value] * counts[value]
    return output


@lean_verified(
    requires=lambda a: len(a) > 0,
    ensures=[
        lambda a, result: result == len([x for x in a if x < a[-1]]),
        lambda a, after: sorted(after.a) == sorted(a),
        lambda a, after, result: after.a[result] == a[-1],
        lambda a, after, result: all(x < a[-1] for x in after.a[:result]),
        lambda a, after, result: all(x >= a[-1] for x in after.a[result:]),
    ],
    allow_weak="the order within each side is free",
    fixtures=[[1], [9, 2, 7, 4, 1, 4]],
)
def partition_around_last(a: list[int]) -> int:
    """Move smaller items before the last one and the rest after it; return where it lands."""
    last = len(a) - 1
    store = 0
    for i in range(last):
        if a[i] < a[last]:
            a[i], a[store] = a[store], a[i]
            store += 1
    a[store], a[last] = a[last], a[store]
    return store


@lean_verified(equals=lambda xs: xs == sorted(xs), fixtures=[[], [1, 2, 2], [2, 1]])
def is_sorted(xs: list[int]) -> bool:
    """Tell whether the list never decreases."""
    for i in range(1, len(xs)):
        if xs[i] < xs[i - 1]:
            return False
    return True


@lean_verified(
    requires=lambda colours: all(c in (0, 1, 2) for c in colours),
    equals=lambda colours: sorted(colours),
    fixtures=[[], [2, 0, 2, 1, 1, 0]],
)
def dutch_flag(colours: list[int]) -> list[int]:
    """Sort zeros, ones and twos in one pass."""
    low, mid, high = 0, 0, len(colours) - 1
    while mid <= high:
        if colours[mid] == 0:
            colours[low], colours[mid] = colours[mid], colours[low]
            low += 1
            mid += 1
        elif colours[mid] == 1:
            mid += 1
        else:
            colours[mid], colours[high] = colours[high], colours[mid]
            high -= 1
    return colours
