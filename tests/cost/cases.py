"""Each `steady_*` has a cost theorem, and each `leaky_*` a leak. The first parameter is the secret."""

import functools
import hmac
import secrets


def steady_accumulate(tag: bytes, guess: bytes) -> bool:
    if len(tag) != len(guess):
        return False
    wrong = 0
    for i in range(len(tag)):
        wrong |= tag[i] ^ guess[i]
    return wrong == 0


def steady_digest(tag: bytes, guess: bytes) -> bool:
    return hmac.compare_digest(tag, guess) & secrets.compare_digest(guess, tag)


def steady_public_branch(key: int, double: bool) -> int:
    if double:
        return key * 2
    return key


def steady_while(key: list[int], rounds: int) -> int:
    i = mixed = 0
    while i < len(key) and i < rounds:
        mixed = (mixed * 31 + key[i]) % 257
        i += 1
    return mixed


def clamp(n: int) -> int:
    if n < 0:
        return 0
    return n


def weigh(items: bytes, weight: int) -> int:
    return sum(item * weight for item in items)


def steady_helpers(key: bytes, weight: int) -> int:
    return weigh(key, clamp(weight))


def steady_bound(key: int, rounds: int) -> int:
    for _ in range(clamp(rounds)):
        key = key * key % 257
    return key


def steady_flags(key: bytes) -> bool:
    even = True
    for byte in key:
        even = not (even ^ (byte % 2 == 0))
    return even


def steady_xor(pad: bytes, text: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(pad, text, strict=False))


def steady_raises(key: list[int], at: int) -> int:
    try:
        return key[at]
    except IndexError:
        if at > 0:
            raise ValueError from None
        return 0


def steady_recursion(key: bytes, at: int) -> int:
    if not 0 <= at < len(key):
        return 0
    return key[at] ^ steady_recursion(key, at + 1)


def leaky_early_exit(tag: bytes, guess: bytes) -> bool:
    if len(tag) != len(guess):
        return False
    for i in range(len(tag)):  # noqa: SIM110
        if tag[i] != guess[i]:  # parts
            return False
    return True


def leaky_equality(tag: bytes, guess: bytes) -> bool:
    return tag == guess  # parts


def leaky_table(key: int) -> int:
    return (7, 1, 8, 2)[key % 4]  # parts


def is_odd(n: int) -> bool:
    return n > 0 and n % 2 == 1  # parts


def leaky_helper(key: int, salt: int) -> int:
    return is_odd(salt) + is_odd(key)


def leaky_copy(key: list[int]) -> int:
    last = earlier = total = 0
    for item in key:
        if earlier > 0:  # parts
            total += 1
        earlier = last
        last = item
    return total


def leaky_while(key: int) -> int:
    bits = 0
    while key > 0:  # parts
        key //= 2
        bits += 1
    return bits


def leaky_any(key: bytes) -> bool:
    return any(byte % 2 == 1 for byte in key)  # parts


def fits(length: int, key: int) -> bool:
    if length == 0:
        return True
    return key % 2 == 1 and key > length  # parts


def leaky_whole_list(key: int) -> bool:
    return any([fits(length, key) for length in range(4)])  # noqa: C419


def leaky_member_of_a_list(key: int) -> bool:
    return next(iter([fits(length, key) for length in range(4)]))


def leaky_before_a_failure(key: int) -> int:
    flags = [False]
    flags[1 // 0] = is_odd(key)
    return 0


def leaky_before_a_change(key: int) -> int:
    rest = [0][:0]
    return is_odd(key) + rest.pop()


def added(a: int, b: int) -> int:
    return a + b


def leaky_keyword(key: int) -> int:
    return added(b=is_odd(key), a=1 // 0)


def leaky_unused(key: int) -> int:
    is_odd(key)
    return 0


def leaky_message(key: int) -> int:
    raise ValueError("high" if key > 3 else "low")  # parts


def leaky_text(key: int) -> int:
    raise ValueError(f"bad key {key}")  # parts


def leaky_default(key: int) -> int:
    return max([1, 2], key=lambda n: -n, default=is_odd(key))


def leaky_insert(key: list[list[int]]) -> None:
    if key:
        key[0].insert(0, 1)  # parts


def leaky_tuples(key: int) -> bool:
    return tuple([key, 1, 2]) == tuple([0, 1])  # noqa: C409  # parts


@functools.cache
def square(n: int) -> int:
    return n * n


def leaky_cache(key: int) -> int:
    return square(key)  # parts


def leaky_division(key: int) -> int:
    return 100 // key  # parts
