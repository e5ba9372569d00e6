"""Textbook bit manipulation with its contracts, written by a language model."""

from pytest_code2lean import lean_verified


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: bin(n).count("1"), fixtures=[0, 13, 255])
def popcount_shifting(n: int) -> int:
    """Count the one bits by looking at each in turn."""
    count = 0
    while n:
        count += n & 1
        n >>= 1
    return count


@lean_verified(raises={ValueError: lambda n: n < 0}, equals=lambda n: n.bit_count(), fixtures=[0, 40, -3])
def popcount_kernighan(n: int) -> int:
    """Count the one bits by clearing the lowest until none is left."""
    if n < 0:
        raise ValueError("n must not be negative")
    ones = 0
    while n != 0:
        n &= n - 1
        ones += 1
    return ones


@lean_verified(equals=lambda n: n > 0 and n.bit_count() == 1, fixtures=[0, 1, 12, 64, -8])
def is_power_of_two(n: int) -> bool:
    """Tell whether n is a power of two."""
    return n > 0 and n & (n - 1) == 0


@lean_verified(equals=lambda n: any(n == 2**k for k in range(n.bit_length())), fixtures=[0, 1, 12, 64])
def is_power_of_two_halving(n: int) -> bool:
    """Tell whether n is a power of two, by dividing out the twos."""
    if n < 1:
        return False
    while n % 2 == 0:
        n //= 2
    return n == 1


@lean_verified(
    requires=lambda number, position: number >= 0 and position >= 0,
    equals=lambda number, position: number // 2**position % 2,
    fixtures=[(10, 1), (10, 2)],
)
def get_bit(number: int, position: int) -> int:
    """Return the bit at a position, counted from the right."""
    mask = 1 << position
    if number & mask:
        return 1
    return 0


@lean_verified(
    requires=lambda x, i: x >= 0 and i >= 0,
    equals=lambda x, i: x if x // 2**i % 2 == 1 else x + 2**i,
    fixtures=[(10, 0), (10, 1)],
)
def set_bit(x: int, i: int) -> int:
    """Turn bit i on."""
    return x | (1 << i)


@lean_verified(
    requires=lambda x, i: x >= 0 and i >= 0,
    equals=lambda x, i: x - (x // 2**i % 2) * 2**i,
    fixtures=[(10, 0), (10, 1)],
)
def clear_bit(x: int, i: int) -> int:
    """Turn bit i off."""
    mask = ~(1 << i)
    return x & mask


@lean_verified(requires=lambda x: x >= 0, equals=lambda x: x.bit_count() % 2, fixtures=[0, 7, 9])
def parity(x: int) -> int:
    """Return 1 if the number of one bits is odd, else 0."""
    p = 0
    while x > 0:
        p ^= x & 1
        x = x >> 1
    return p


@lean_verified(equals=lambda a, b: (b, a), fixtures=[(3, 5), (-1, 7), (4, 4)])
def xor_swap(a: int, b: int) -> tuple[int, int]:
    """Swap two numbers with no third variable."""
    a = a ^ b
    b = a ^ b
    a = a ^ b
    return a, b


@lean_verified(
    requires=lambda nums: len([x for x in nums if nums.count(x) == 1]) == 1 and all(nums.count(x) <= 2 for x in nums),
    ensures=[lambda nums, result: nums.count(result) == 1],
    fixtures=[[1], [2, 2, 1], [4, 1, 2, 1, 2]],
)
def single_number(nums: list[int]) -> int:
    """Return the one item that is not in the list twice."""
    lonely = 0
    for num in nums:
        lonely ^= num
    return lonely


@lean_verified(
    requires=lambda n, width: n >= 0 and width >= 0,
    equals=lambda n, width: sum((n // 2**i % 2) * 2 ** (width - 1 - i) for i in range(width)),
    fixtures=[(13, 4), (1, 8), (5, 0)],
)
def reverse_bits(n: int, width: int) -> int:
    """Return the lowest width bits of n in reverse order."""
    out = 0
    for _ in range(width):
        out = (out << 1) | (n & 1)
        n >>= 1
    return out


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: n.bit_length(), fixtures=[0, 1, 8, 255])
def bit_length(n: int) -> int:
    """Return how many bits n needs."""
    length = 0
    while n >> length:
        length += 1
    return length


@lean_verified(
    requires=lambda gray: gray >= 0,
    ensures=[lambda gray, result: result >= 0 and result ^ (result >> 1) == gray],
    fixtures=[0, 6, 13],
)
def gray_to_binary(gray: int) -> int:
    """Return the number whose Gray code is given."""
    number = 0
    while gray > 0:
        number ^= gray
        gray >>= 1
    return number


@lean_verified(requires=lambda n: 0 <= n <= 12, equals=lambda n: [i ^ (i >> 1) for i in range(2**n)], fixtures=[0, 3])
def gray_codes(n: int) -> list[int]:
    """Return the n-bit Gray codes in order, built by reflection."""
    codes = [0]
    for bit in range(n):
        codes = codes + [code + (1 << bit) for code in reversed(codes)]
    return codes
