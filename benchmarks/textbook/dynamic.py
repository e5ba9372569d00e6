"""Textbook dynamic programming against slow references, written by a language model."""

import math

from pytest_code2lean import lean_verified


def stairs_reference(n: int) -> int:
    if n <= 1:
        return 1
    return stairs_reference(n - 1) + stairs_reference(n - 2)


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: stairs_reference(n), fixtures=[0, 1, 7])
def climb_stairs_table(n: int) -> int:
    """Count the ways up n stairs, one or two at a time."""
    if n < 2:
        return 1
    dp = [0] * (n + 1)
    dp[0] = 1
    dp[1] = 1
    for i in range(2, n + 1):
        dp[i] = dp[i - 1] + dp[i - 2]
    return dp[n]


@lean_verified(raises={ValueError: lambda n: n < 1}, equals=lambda n: stairs_reference(n), fixtures=[0, 1, 6])
def climb_stairs_rolling(n: int) -> int:
    """Count the ways up n stairs, keeping only the last two answers."""
    if n < 1:
        raise ValueError("there must be at least one stair")
    before = 1
    current = 1
    step = 1
    while step < n:
        temp = current
        current = current + before
        before = temp
        step += 1
    return current


def tribonacci_reference(n: int) -> int:
    if n <= 0:
        return 0
    if n <= 2:
        return 1
    return tribonacci_reference(n - 1) + tribonacci_reference(n - 2) + tribonacci_reference(n - 3)


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: tribonacci_reference(n), fixtures=[0, 2, 9])
def tribonacci(n: int) -> int:
    """Return term n of 0, 1, 1, 2, 4, ..., each the sum of the three before."""
    table = [0, 1, 1]
    for i in range(3, n + 1):
        table.append(table[i - 1] + table[i - 2] + table[i - 3])
    return table[n]


def climb_cost_reference(cost: list[int], i: int) -> int:
    if i <= 1:
        return 0
    return min(climb_cost_reference(cost, i - 1) + cost[i - 1], climb_cost_reference(cost, i - 2) + cost[i - 2])


@lean_verified(equals=lambda cost: climb_cost_reference(cost, len(cost)), fixtures=[[], [10, 15, 20]])
def min_cost_stairs(cost: list[int]) -> int:
    """Return the cheapest way past the top, starting on either of the first two stairs."""
    two_back = one_back = 0
    for i in range(2, len(cost) + 1):
        two_back, one_back = one_back, min(one_back + cost[i - 1], two_back + cost[i - 2])
    return one_back


def rob_reference(houses: list[int]) -> int:
    if not houses:
        return 0
    return max(rob_reference(houses[:-1]), rob_reference(houses[:-2]) + houses[-1])


@lean_verified(equals=lambda houses: rob_reference(houses), fixtures=[[], [2, 7, 9, 3, 1]])
def house_robber(houses: list[int]) -> int:
    """Return the best total of items of which no two are neighbours."""
    prev, best = 0, 0
    for money in houses:
        prev, best = best, max(best, prev + money)
    return best


@lean_verified(
    requires=lambda nums: all(x >= 0 for x in nums),
    equals=lambda nums: rob_reference(nums),
    fixtures=[[], [5], [2, 1, 1, 2]],
)
def house_robber_table(nums: list[int]) -> int:
    """Return the best total with no two neighbours, filling a table."""
    n = len(nums)
    if n == 0:
        return 0
    if n == 1:
        return nums[0]
    dp = [0] * n
    dp[0] = nums[0]
    dp[1] = max(nums[0], nums[1])
    for i in range(2, n):
        dp[i] = max(dp[i - 1], dp[i - 2] + nums[i])
    return dp[-1]


@lean_verified(
    requires=lambda nums: len(nums) > 0,
    equals=lambda nums: max(sum(nums[i:j]) for i in range(len(nums)) for j in range(i + 1, len(nums) + 1)),
    fixtures=[[-3], [-2, 1, -3, 4, -1, 2, 1, -5, 4]],
)
def max_subarray(nums: list[int]) -> int:
    """Return the largest sum of a slice that is not empty, by Kadane's method."""
    best = current = nums[0]
    for x in nums[1:]:
        current = max(x, current + x)
        best = max(best, current)
    return best


@lean_verified(
    ensures=[
        lambda a, result: all(sum(a[i:j]) <= result for j in range(len(a) + 1) for i in range(j + 1)),
        lambda a, result: any(sum(a[i:j]) == result for j in range(len(a) + 1) for i in range(j + 1)),
    ],
    fixtures=[[], [-1, -2], [3, -4, 2, 2]],
)
def max_subarray_or_empty(a: list[int]) -> int:
    """Return the largest sum of a slice, which may be empty."""
    max_so_far = 0
    ending_here = 0
    for i in range(len(a)):
        ending_here += a[i]
        if ending_here < 0:
            ending_here = 0
        if ending_here > max_so_far:
            max_so_far = ending_here
    return max_so_far


@lean_verified(
    equals=lambda prices: max([prices[j] - prices[i] for j in range(len(prices)) for i in range(j + 1)], default=0),
    fixtures=[[], [7, 1, 5, 3, 6, 4], [5, 4, 3]],
)
def best_trade(prices: list[int]) -> int:
    """Return the most that buying once and then selling once can gain."""
    if not prices:
        return 0
    cheapest = prices[0]
    profit = 0
    for price in prices:
        if price < cheapest:
            cheapest = price
        elif price - cheapest > profit:
            profit = price - cheapest
    return profit


def fewest_coins_reference(coins: list[int], amount: int) -> int:
    if amount == 0:
        return 0
    options = [fewest_coins_reference(coins, amount - c) for c in coins if 0 < c <= amount]
    return min([k + 1 for k in options if k >= 0], default=-1)


@lean_verified(
    requires=lambda coins, amount: amount >= 0 and all(c > 0 for c in coins),
    equals=lambda coins, amount: fewest_coins_reference(coins, amount),
    fixtures=[([1, 3, 4], 6), ([2], 3), ([], 0)],
)
def fewest_coins(coins: list[int], amount: int) -> int:
    """Return the fewest coins that make the amount, or -1."""
    dp = [amount + 1] * (amount + 1)
    dp[0] = 0
    for total in range(1, amount + 1):
        for coin in coins:
            if coin <= total:
                dp[total] = min(dp[total], dp[total - coin] + 1)
    return dp[amount] if dp[amount] <= amount else -1


def change_reference(coins: list[int], amount: int) -> int:
    if amount == 0:
        return 1
    if amount < 0 or not coins:
        return 0
    return change_reference(coins[:-1], amount) + change_reference(coins, amount - coins[-1])


@lean_verified(
    requires=lambda coins, amount: amount >= 0 and all(c > 0 for c in coins),
    equals=lambda coins, amount: change_reference(coins, amount),
    fixtures=[([1, 2, 5], 5), ([2], 3)],
)
def ways_to_make_change(coins: list[int], amount: int) -> int:
    """Count the combinations of coins that make the amount."""
    ways = [1] + [0] * amount
    for coin in coins:
        for value in range(coin, amount + 1):
            ways[value] += ways[value - coin]
    return ways[amount]


def knapsack_reference(weights: list[int], values: list[int], n: int, room: int) -> int:
    if n <= 0:
        return 0
    skip = knapsack_reference(weights, values, n - 1, room)
    if weights[n - 1] > room:
        return skip
    return max(skip, values[n - 1] + knapsack_reference(weights, values, n - 1, room - weights[n - 1]))


@lean_verified(
    requires=lambda weights, values, capacity: (
        len(weights) == len(values) and capacity >= 0 and all(w > 0 for w in weights)
    ),
    equals=lambda weights, values, capacity: knapsack_reference(weights, values, len(weights), capacity),
    fixtures=[([1, 3, 4, 5], [1, 4, 5, 7], 7), ([], [], 3)],
)
def knapsack(weights: list[int], values: list[int], capacity: int) -> int:
    """Return the best value that fits, taking each item at most once."""
    best = [0] * (capacity + 1)
    for i in range(len(weights)):
        for w in range(capacity, weights[i] - 1, -1):
            best[w] = max(best[w], best[w - weights[i]] + values[i])
    return best[capacity]


@lean_verified(
    equals=lambda nums: max(
        j - i for j in range(len(nums) + 1) for i in range(j + 1) if all(nums[k - 1] < nums[k] for k in range(i + 1, j))
    ),
    fixtures=[[], [1, 3, 5, 4, 7], [2, 2]],
)
def longest_increasing_run(nums: list[int]) -> int:
    """Return the length of the longest strictly increasing slice."""
    if len(nums) == 0:
        return 0
    longest = 1
    run = 1
    for i in range(1, len(nums)):
        if nums[i] > nums[i - 1]:
            run += 1
            longest = max(longest, run)
        else:
            run = 1
    return longest


def longest_ending_at(nums: list[int], i: int) -> int:
    return 1 + max([longest_ending_at(nums, j) for j in range(i) if nums[j] < nums[i]], default=0)


@lean_verified(
    equals=lambda nums: max([longest_ending_at(nums, i) for i in range(len(nums))], default=0),
    fixtures=[[], [10, 9, 2, 5, 3, 7, 101, 18]],
)
def longest_increasing_subsequence(nums: list[int]) -> int:
    """Return the length of the longest strictly increasing subsequence."""
    if not nums:
        return 0
    lis = [1] * len(nums)
    for i in range(1, len(nums)):
        for j in range(i):
            if nums[j] < nums[i] and lis[j] + 1 > lis[i]:
                lis[i] = lis[j] + 1
    return max(lis)


@lean_verified(
    requires=lambda m, n: m >= 1 and n >= 1,
    equals=lambda m, n: math.comb(m + n - 2, m - 1),
    fixtures=[(1, 1), (3, 7)],
)
def grid_paths_one_row(m: int, n: int) -> int:
    """Count the paths across an m by n grid that go only right or down."""
    row = [1] * n
    for _ in range(m - 1):
        for j in range(1, n):
            row[j] += row[j - 1]
    return row[-1]


def paths_reference(rows: int, cols: int) -> int:
    if rows <= 1 or cols <= 1:
        return 1
    return paths_reference(rows - 1, cols) + paths_reference(rows, cols - 1)


@lean_verified(
    requires=lambda rows, cols: rows >= 1 and cols >= 1,
    equals=lambda rows, cols: paths_reference(rows, cols),
    fixtures=[(1, 4), (3, 3)],
)
def grid_paths_table(rows: int, cols: int) -> int:
    """Count the same paths with a full table."""
    grid = [[1 for _ in range(cols)] for _ in range(rows)]
    for r in range(1, rows):
        for c in range(1, cols):
            grid[r][c] = grid[r - 1][c] + grid[r][c - 1]
    return grid[rows - 1][cols - 1]


def edit_reference(a: str, b: str) -> int:
    if a == "" or b == "":
        return len(a) + len(b)
    change = 0 if a[-1] == b[-1] else 1
    return min(edit_reference(a[:-1], b) + 1, edit_reference(a, b[:-1]) + 1, edit_reference(a[:-1], b[:-1]) + change)


@lean_verified(equals=lambda s, t: edit_reference(s, t), fixtures=[("horse", "ros"), ("", "ab")])
def edit_distance(s: str, t: str) -> int:
    """Return the fewest insertions, deletions and replacements that turn s into t."""
    previous = list(range(len(t) + 1))
    for i in range(1, len(s) + 1):
        current = [i]
        for j in range(1, len(t) + 1):
            cost = 0 if s[i - 1] == t[j - 1] else 1
            current.append(min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + cost))
        previous = current
    return previous[-1]


def lcs_reference(x: str, y: str, i: int, j: int) -> int:
    if i <= 0 or j <= 0:
        return 0
    if x[i - 1] == y[j - 1]:
        return 1 + lcs_reference(x, y, i - 1, j - 1)
    return max(lcs_reference(x, y, i - 1, j), lcs_reference(x, y, i, j - 1))


@lean_verified(equals=lambda x, y: lcs_reference(x, y, len(x), len(y)), fixtures=[("abcde", "ace"), ("", "a")])
def longest_common_subsequence(x: str, y: str) -> int:
    """Return the length of the longest subsequence of both strings."""
    m, n = len(x), len(y)
    table = [[0] * (n + 1) for _ in range(m + 1)]
    for i in range(1, m + 1):
        for j in range(1, n + 1):
            if x[i - 1] == y[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    return table[m][n]
