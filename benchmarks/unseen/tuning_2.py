"""Thirty model-written functions with true contracts, written without sight of the prover."""

import functools
import operator

from pytest_code2lean import lean_verified


@lean_verified(
    requires=lambda digits: 0 < len(digits) <= 70 and all(c in "0123456789" for c in digits),
    equals=lambda digits: int(digits) % 97,
)
def iban_remainder(digits: str) -> int:
    """Remainder modulo 97 of a long decimal number, one digit at a time."""
    remainder = 0
    for char in digits:
        remainder = (remainder * 10 + int(char)) % 97
    return remainder


@lean_verified(
    raises={ValueError: lambda frame: len(frame) == 0 or sum(frame[:-1]) % 256 != frame[-1]},
    ensures=lambda frame, result: result + bytes([sum(result) % 256]) == frame,
)
def unwrap_frame(frame: bytes) -> bytes:
    """Check the trailing sum byte of a frame and return its payload."""
    if not frame:
        raise ValueError("empty frame")
    payload, checksum = frame[:-1], frame[-1]
    if sum(payload) & 0xFF != checksum:
        raise ValueError("bad checksum")
    return payload


@lean_verified(requires=lambda word: word >= 0, equals=lambda word: bin(word).count("1") % 2)
def parity_bit(word: int) -> int:
    """The bit that gives a word even parity."""
    parity = 0
    while word:
        parity ^= word & 1
        word >>= 1
    return parity


@lean_verified(equals=lambda data: functools.reduce(operator.xor, data, 0))
def nmea_checksum(data: bytes) -> int:
    """Exclusive or of all the bytes in a sentence."""
    checksum = 0
    for byte in data:
        checksum ^= byte
    return checksum


@lean_verified(
    requires=lambda ordinal: 1 <= ordinal <= 365,
    ensures=[
        lambda result: (
            1 <= result[0] <= 12 and 1 <= result[1] <= [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][result[0] - 1]
        ),
        lambda ordinal, result: (
            sum([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][: result[0] - 1]) + result[1] == ordinal
        ),
    ],
)
def month_and_day(ordinal: int) -> tuple[int, int]:
    """The (month, day) of the given day of a common year."""
    month = 1
    for length in (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30):
        if ordinal <= length:
            break
        ordinal -= length
        month += 1
    return month, ordinal


@lean_verified(equals=lambda created, now, ttl: {key for key in created if created[key] + ttl <= now})
def expired_tokens(created: dict[str, int], now: int, ttl: int) -> set[str]:
    """Tokens whose age has reached the time to live."""
    expired = set()
    for token, issued_at in created.items():
        age = now - issued_at
        if age >= ttl:
            expired.add(token)
    return expired


@lean_verified(
    requires=lambda month: 1 <= month <= 12,
    equals=lambda month, day, leap: (
        [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334][month - 1] + day + (1 if leap and month > 2 else 0)
    ),
)
def day_of_year(month: int, day: int, leap: bool) -> int:
    """Position of a date in its year, counting 1 January as 1."""
    lengths = [31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    ordinal = day
    for earlier in range(month - 1):
        ordinal += lengths[earlier]
    return ordinal


@lean_verified(
    requires=lambda timeout: timeout >= 0,
    equals=lambda times, timeout: sum(1 for i in range(len(times)) if i == 0 or times[i] - times[i - 1] > timeout),
)
def count_sessions(times: list[int], timeout: int) -> int:
    """Number of sessions, when a pause longer than timeout starts a new one."""
    sessions = 0
    previous: int | None = None
    for time in times:
        if previous is None or time - previous > timeout:
            sessions += 1
        previous = time
    return sessions


@lean_verified(equals=lambda spans: (min(s for s, _ in spans), max(e for _, e in spans)) if spans else None)
def bounding_span(spans: list[tuple[int, int]]) -> tuple[int, int] | None:
    """The smallest span that contains all the others."""
    if not spans:
        return None
    low, high = spans[0]
    for start, end in spans[1:]:
        if start < low:
            low = start
        if end > high:
            high = end
    return low, high


@lean_verified(
    equals=lambda spans: [
        (i, j) for i, a in enumerate(spans) for j, b in enumerate(spans) if i < j and max(a[0], b[0]) < min(a[1], b[1])
    ],
    requires=lambda spans: all(s < e for s, e in spans),
)
def double_bookings(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Index pairs of the reservations that overlap."""
    clashes = []
    for i in range(len(spans)):
        for j in range(i + 1, len(spans)):
            if spans[i][0] < spans[j][1] and spans[j][0] < spans[i][1]:
                clashes.append((i, j))
    return clashes


@lean_verified(
    requires=lambda outages: outages == sorted(outages) and all(0 <= s <= e for s, e in outages),
    equals=lambda outages: len({t for s, e in outages for t in range(s, e)}),
)
def total_downtime(outages: list[tuple[int, int]]) -> int:
    """Minutes covered by sorted outages, counting overlaps once."""
    minutes = 0
    counted_to = 0
    for start, end in outages:
        if end > counted_to:
            minutes += end - max(start, counted_to)
            counted_to = end
    return minutes


@lean_verified(
    requires=lambda start, end, block: start < end and block > 0,
    ensures=[
        lambda block, result: result[0] % block == 0 and result[1] % block == 0,
        lambda start, end, block, result: start - block < result[0] <= start and end <= result[1] < end + block,
    ],
)
def align_to_blocks(start: int, end: int, block: int) -> tuple[int, int]:
    """Widen a byte range to the nearest block boundaries."""
    low = start - start % block
    high = -(-end // block) * block
    return low, high


@lean_verified(
    requires=lambda stays, nights: nights >= 0 and all(0 <= a <= d <= nights for a, d in stays),
    equals=lambda stays, nights: [sum(1 for a, d in stays if a <= night < d) for night in range(nights)],
)
def nightly_occupancy(stays: list[tuple[int, int]], nights: int) -> list[int]:
    """Rooms taken on each night, from (arrival, departure) pairs."""
    taken = [0] * nights
    for arrival, departure in stays:
        for night in range(arrival, departure):
            taken[night] += 1
    return taken


@lean_verified(equals=lambda expenses: {name: sum(c for n, c in expenses if n == name) for name, _ in expenses})
def spend_by_category(expenses: list[tuple[str, int]]) -> dict[str, int]:
    """Total cents spent in each category."""
    totals: dict[str, int] = {}
    for category, cents in expenses:
        totals[category] = totals.get(category, 0) + cents
    return totals


@lean_verified(
    requires=lambda cents: cents >= 0,
    ensures=[
        lambda cents, result: len(result) == 4 and 25 * result[0] + 10 * result[1] + 5 * result[2] + result[3] == cents,
        lambda result: all(n >= 0 for n in result),
        lambda result: (
            result[3] < 5 and 5 * result[2] + result[3] < 10 and 10 * result[1] + 5 * result[2] + result[3] < 25
        ),
    ],
)
def make_change(cents: int) -> list[int]:
    """Numbers of quarters, dimes, nickels and pennies, using the largest coins first."""
    counts = []
    for coin in (25, 10, 5, 1):
        counts.append(cents // coin)
        cents %= coin
    return counts


@lean_verified(
    requires=lambda count: count > 0,
    ensures=[
        lambda cents, count, result: 2 * abs(result * count - cents) <= count,
        lambda cents, count, result: 2 * abs(result * count - cents) < count or result % 2 == 0,
    ],
)
def unit_cost_half_even(cents: int, count: int) -> int:
    """Cost of one unit, with banker's rounding."""
    quotient, remainder = divmod(cents, count)
    if 2 * remainder > count or (2 * remainder == count and quotient % 2 == 1):
        quotient += 1
    return quotient


@lean_verified(
    equals=lambda opening, movements, limit: next(
        (i for i in range(len(movements)) if opening + sum(movements[: i + 1]) < -limit), None
    )
)
def first_overdraft(opening: int, movements: list[int], limit: int) -> int | None:
    """Index of the first movement that leaves the account beyond its overdraft limit."""
    balance = opening
    for index, amount in enumerate(movements):
        balance += amount
        if balance < -limit:
            return index
    return None


@lean_verified(
    requires=lambda current, last, radius: 1 <= current <= last and radius >= 0,
    equals=lambda current, last, radius: sorted(
        {1, last} | set(range(max(1, current - radius), min(last, current + radius) + 1))
    ),
)
def pager_links(current: int, last: int, radius: int) -> list[int]:
    """Page numbers to link to: the first, the last and those near the current one."""
    links = []
    for page in range(1, last + 1):
        if page in (1, last) or abs(page - current) <= radius:
            links.append(page)
    return links


@lean_verified(
    requires=lambda page, old_size, new_size: page >= 1 and old_size > 0 and new_size > 0,
    ensures=lambda page, old_size, new_size, result: (
        (result - 1) * new_size <= (page - 1) * old_size < result * new_size
    ),
)
def page_after_resize(page: int, old_size: int, new_size: int) -> int:
    """The page that keeps the top row in view after the page size changes."""
    top_row = (page - 1) * old_size
    return top_row // new_size + 1


@lean_verified(
    equals=lambda chapters: [(title, 1 + sum(n for _, n in chapters[:i])) for i, (title, _) in enumerate(chapters)],
    requires=lambda chapters: all(n > 0 for _, n in chapters),
)
def table_of_contents(chapters: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Turn (title, page count) pairs into (title, first page) pairs."""
    contents = []
    page = 1
    for title, length in chapters:
        contents.append((title, page))
        page += length
    return contents


@lean_verified(
    requires=lambda sizes, index: index >= 0 and all(s >= 0 for s in sizes),
    raises={IndexError: lambda sizes, index: index >= sum(sizes)},
    ensures=lambda sizes, index, result: (
        0 <= result[0] < len(sizes)
        and 0 <= result[1] < sizes[result[0]]
        and sum(sizes[: result[0]]) + result[1] == index
    ),
)
def locate_row(sizes: list[int], index: int) -> tuple[int, int]:
    """The (page, position) of a row when pages differ in size."""
    for page, size in enumerate(sizes):
        if index < size:
            return page, index
        index -= size
    raise IndexError("row is past the last page")


@lean_verified(
    raises={ValueError: lambda address: "@" not in address},
    ensures=lambda address, result: result[0] + "@" + result[1] == address and "@" not in result[1],
)
def split_address(address: str) -> tuple[str, str]:
    """Split an email address into its local part and its domain."""
    at = address.rfind("@")
    if at < 0:
        raise ValueError("missing @")
    return address[:at], address[at + 1 :]


@lean_verified(
    equals=lambda args: (
        [a for a in args if a.startswith("-") and a != "-"],
        [a for a in args if not a.startswith("-") or a == "-"],
    )
)
def separate_flags(args: list[str]) -> tuple[list[str], list[str]]:
    """Sort command-line arguments into flags and operands; a lone dash is an operand."""
    flags = []
    operands = []
    for arg in args:
        if len(arg) > 1 and arg[0] == "-":
            flags.append(arg)
        else:
            operands.append(arg)
    return flags, operands


@lean_verified(
    equals=lambda line: next((line[:i] for i, c in enumerate(line) if c == "#" and line[:i].count('"') % 2 == 0), line)
)
def strip_comment(line: str) -> str:
    """Cut a line at the first # that is outside double quotes."""
    in_quotes = False
    for position, char in enumerate(line):
        if char == '"':
            in_quotes = not in_quotes
        elif char == "#" and not in_quotes:
            return line[:position]
    return line


@lean_verified(equals=lambda path: "".join(c for i, c in enumerate(path) if not (c == "/" and path[:i].endswith("/"))))
def collapse_slashes(path: str) -> str:
    """Replace each run of slashes in a URL path with a single one."""
    cleaned = ""
    after_slash = False
    for char in path:
        if char != "/" or not after_slash:
            cleaned += char
        after_slash = char == "/"
    return cleaned


@lean_verified(equals=lambda routes, path: max((r for r in routes if path.startswith(r)), key=len, default=None))
def longest_route(routes: list[str], path: str) -> str | None:
    """The most specific route that is a prefix of the path."""
    best = None
    for route in routes:
        if path.startswith(route) and (best is None or len(route) > len(best)):
            best = route
    return best


@lean_verified(equals=lambda words: {word: [i for i, w in enumerate(words) if w == word] for word in words})
def build_word_index(words: list[str]) -> dict[str, list[int]]:
    """Map each word to the positions at which it occurs."""
    index: dict[str, list[int]] = {}
    for position, word in enumerate(words):
        index.setdefault(word, []).append(position)
    return index


@lean_verified(
    raises={ValueError: lambda sizes: len(sizes) == 0},
    equals=lambda sizes, wanted: min(sizes, key=lambda size: abs(size - wanted)),
)
def closest_size(sizes: list[int], wanted: int) -> int:
    """The available size nearest to the wanted one; the first listed wins a tie."""
    if not sizes:
        raise ValueError("no sizes available")
    best = sizes[0]
    for size in sizes[1:]:
        if abs(size - wanted) < abs(best - wanted):
            best = size
    return best


@lean_verified(
    requires=lambda hits, width: 0 < width <= len(hits),
    equals=lambda hits, width: max(sum(hits[i : i + width]) for i in range(len(hits) - width + 1)),
)
def busiest_window(hits: list[int], width: int) -> int:
    """The highest total over any width consecutive samples."""
    window = best = sum(hits[:width])
    for i in range(width, len(hits)):
        window += hits[i] - hits[i - width]
        if window > best:
            best = window
    return best


@lean_verified(
    equals=lambda layers, key: [layer[key] for layer in layers if key in layer][-1],
    raises={KeyError: lambda layers, key: all(key not in layer for layer in layers)},
)
def resolve_setting(layers: list[dict[str, str]], key: str) -> str:
    """Look a key up in configuration layers, where later layers override earlier ones."""
    for layer in reversed(layers):
        if key in layer:
            return layer[key]
    raise KeyError(key)
