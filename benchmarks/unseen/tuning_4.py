"""Thirty model-written functions with true contracts, written without sight of the prover."""

from pytest_code2lean import lean_verified

# Money


@lean_verified(equals=lambda entries: (sum(-e for e in entries if e < 0), sum(e for e in entries if e > 0)))
def debits_and_credits(entries: list[int]) -> tuple[int, int]:
    """Return the money out and the money in on a statement, in cents."""
    debits = credits = 0
    for amount in entries:
        if amount < 0:
            debits -= amount
        else:
            credits += amount
    return debits, credits


@lean_verified(
    requires=lambda payment, invoices: payment >= 0 and all(due >= 0 for due in invoices),
    ensures=[
        lambda invoices, result: len(result) == len(invoices),
        lambda payment, invoices, result: all(
            sum(result[: i + 1]) == min(payment, sum(invoices[: i + 1])) for i in range(len(invoices))
        ),
    ],
)
def allocate_payment(payment: int, invoices: list[int]) -> list[int]:
    """Return how much of a payment goes to each invoice, oldest first."""
    applied = []
    remaining = payment
    for due in invoices:
        portion = min(due, remaining)
        applied.append(portion)
        remaining -= portion
    return applied


@lean_verified(
    raises={ValueError: lambda coin: coin <= 0},
    ensures=[
        lambda coin, result: result % coin == 0,
        lambda cents, coin, result: -coin < 2 * (result - cents) <= coin,
    ],
)
def round_for_cash(cents: int, coin: int) -> int:
    """Round an amount to the nearest multiple of the smallest coin, halves upward."""
    if coin <= 0:
        raise ValueError("coin must be positive")
    remainder = cents % coin
    if 2 * remainder >= coin:
        return cents + coin - remainder
    return cents - remainder


@lean_verified(
    raises={KeyError: lambda basket, prices: any(sku not in prices for sku in basket)},
    equals=lambda basket, prices: sum(prices[sku] * qty for sku, qty in basket.items()),
)
def price_basket(basket: dict[str, int], prices: dict[str, int]) -> int:
    """Price a basket of quantities against a price list."""
    total = 0
    for sku, qty in basket.items():
        if sku not in prices:
            raise KeyError(sku)
        total += prices[sku] * qty
    return total


# Dates


@lean_verified(
    requires=lambda month: 1 <= month <= 12,
    ensures=[
        lambda result: 1 <= result[1] <= 12,
        lambda year, month, delta, result: result[0] * 12 + result[1] == year * 12 + month + delta,
    ],
)
def add_months(year: int, month: int, delta: int) -> tuple[int, int]:
    """Move a (year, month) forward or back by a number of months."""
    month += delta
    while month > 12:
        month -= 12
        year += 1
    while month < 1:
        month += 12
        year -= 1
    return year, month


@lean_verified(
    requires=lambda month, day: 1 <= month <= 12 and 1 <= day <= 31,
    equals=lambda month, day, leap: (
        sum([31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][: month - 1]) + day
    ),
)
def day_of_year(month: int, day: int, leap: bool) -> int:
    """Return the position of a date in its year, where 1 January is 1."""
    total = day
    for earlier in range(1, month):
        if earlier == 2:
            total += 29 if leap else 28
        elif earlier in (4, 6, 9, 11):
            total += 30
        else:
            total += 31
    return total


@lean_verified(
    raises={ValueError: lambda born, today: today < born},
    ensures=lambda born, today, result: (
        (born[0] + result, born[1], born[2]) <= today < (born[0] + result + 1, born[1], born[2])
    ),
)
def age_in_years(born: tuple[int, int, int], today: tuple[int, int, int]) -> int:
    """Return a person's age from two (year, month, day) dates."""
    if today < born:
        raise ValueError("birth date is in the future")
    age = today[0] - born[0]
    if (today[1], today[2]) < (born[1], born[2]):
        age -= 1
    return age


@lean_verified(
    ensures=[
        lambda day, result: result >= day,
        lambda closed, result: result not in closed,
        lambda day, closed, result: all(d in closed for d in range(day, result)),
    ],
)
def next_open_day(day: int, closed: set[int]) -> int:
    """Roll a due date forward to the first day the office is open."""
    due = day
    while due in closed:
        due += 1
    return due


# Paging


@lean_verified(
    requires=lambda per_page: per_page > 0,
    raises={ValueError: lambda page: page < 1},
    equals=lambda rows, page, per_page: [row for i, row in enumerate(rows) if i // per_page == page - 1],
)
def rows_on_page(rows: list[str], page: int, per_page: int) -> list[str]:
    """Return the rows on a page, counting pages from 1."""
    if page < 1:
        raise ValueError("pages start at 1")
    offset = (page - 1) * per_page
    return rows[offset : offset + per_page]


@lean_verified(
    requires=lambda total, limit: total >= 0 and limit > 0,
    equals=lambda total, limit: [(offset, min(limit, total - offset)) for offset in range(0, total, limit)],
)
def plan_requests(total: int, limit: int) -> list[tuple[int, int]]:
    """List the (offset, count) requests that fetch every row."""
    plan = []
    offset = 0
    while offset + limit <= total:
        plan.append((offset, limit))
        offset += limit
    if offset < total:
        plan.append((offset, total - offset))
    return plan


@lean_verified(
    requires=lambda heights, page_height: page_height >= 0 and all(h >= 0 for h in heights),
    equals=lambda heights, page_height: max(n for n in range(len(heights) + 1) if sum(heights[:n]) <= page_height),
)
def rows_that_fit(heights: list[int], page_height: int) -> int:
    """Count the leading rows that fit on one printed page."""
    used = 0
    for count, height in enumerate(heights):
        used += height
        if used > page_height:
            return count
    return len(heights)


@lean_verified(
    ensures=[
        lambda pages, result: set(result) == {row_id for page in pages for row_id in page},
        lambda result: all(result[i] < result[i + 1] for i in range(len(result) - 1)),
    ],
)
def merge_pages(pages: list[list[int]]) -> list[int]:
    """Combine fetched pages of ids, which may overlap, into one ascending list."""
    ids: set[int] = set()
    for page in pages:
        for row_id in page:
            ids.add(row_id)
    return sorted(ids)


# Parsing


@lean_verified(
    raises={ValueError: lambda text: text == "" or any(c not in "0123456789abcdef" for c in text)},
    equals=lambda text: int(text, 16),
)
def parse_hex(text: str) -> int:
    """Parse a lowercase hexadecimal number with no prefix."""
    if not text:
        raise ValueError("empty number")
    value = 0
    for ch in text:
        digit = "0123456789abcdef".find(ch)
        if digit < 0:
            raise ValueError("not a hex digit")
        value = value * 16 + digit
    return value


@lean_verified(equals=lambda line: line.split("#")[0])
def strip_comment(line: str) -> str:
    """Drop everything from the first hash sign onward."""
    for i, ch in enumerate(line):
        if ch == "#":
            return line[:i]
    return line


@lean_verified(
    equals=lambda line: 1 + sum(1 for i, c in enumerate(line) if c == "," and line[:i].count('"') % 2 == 0),
)
def count_csv_fields(line: str) -> int:
    """Count the fields in a CSV line, ignoring commas inside quotes."""
    fields = 1
    quoted = False
    for ch in line:
        if ch == '"':
            quoted = not quoted
        elif ch == "," and not quoted:
            fields += 1
    return fields


@lean_verified(equals=lambda text: "".join(c for c in text if c in "0123456789"))
def phone_digits(text: str) -> str:
    """Keep only the digits of a typed phone number."""
    digits = ""
    for ch in text:
        if "0" <= ch <= "9":
            digits += ch
    return digits


@lean_verified(
    ensures=lambda filename, result: (
        filename.endswith("." + result) and "." not in result if "." in filename else result == ""
    ),
)
def file_extension(filename: str) -> str:
    """Return the text after the last dot, or an empty string when there is no dot."""
    dot = filename.rfind(".")
    if dot == -1:
        return ""
    return filename[dot + 1 :]


# Intervals


@lean_verified(
    requires=lambda start, end, minute: 0 <= start < 1440 and 0 <= end < 1440 and 0 <= minute < 1440,
    equals=lambda start, end, minute: (minute - start) % 1440 < (end - start) % 1440,
)
def in_quiet_hours(start: int, end: int, minute: int) -> bool:
    """Check whether a minute of the day is in a half-open window that may cross midnight."""
    if start <= end:
        return start <= minute < end
    return minute >= start or minute < end


@lean_verified(
    equals=lambda spans: (min(s for s, _ in spans), max(e for _, e in spans)) if spans else None,
)
def project_span(spans: list[tuple[int, int]]) -> tuple[int, int] | None:
    """Return the earliest start and latest end of a project's tasks."""
    if not spans:
        return None
    first, last = spans[0]
    for start, end in spans[1:]:
        first = min(first, start)
        last = max(last, end)
    return first, last


@lean_verified(
    requires=[
        lambda meetings: all(s < e for s, e in meetings),
        lambda meetings: all(meetings[i][0] <= meetings[i + 1][0] for i in range(len(meetings) - 1)),
    ],
    equals=lambda meetings: any(a[0] < b[1] and b[0] < a[1] for i, a in enumerate(meetings) for b in meetings[i + 1 :]),
)
def double_booked(meetings: list[tuple[int, int]]) -> bool:
    """Check whether any two half-open meetings, sorted by start, overlap."""
    for i in range(1, len(meetings)):
        if meetings[i][0] < meetings[i - 1][1]:
            return True
    return False


@lean_verified(
    requires=lambda stays, nights: nights >= 0 and all(0 <= s <= e <= nights for s, e in stays),
    equals=lambda stays, nights: [sum(1 for s, e in stays if s <= n < e) for n in range(nights)],
)
def nightly_occupancy(stays: list[tuple[int, int]], nights: int) -> list[int]:
    """Count the rooms taken each night from (check-in, check-out) stays."""
    taken = [0] * nights
    for check_in, check_out in stays:
        for night in range(check_in, check_out):
            taken[night] += 1
    return taken


# Searching


@lean_verified(
    requires=lambda ids: all(ids[i] < ids[i + 1] for i in range(len(ids) - 1)),
    equals=lambda ids, wanted: ids.index(wanted) if wanted in ids else None,
)
def find_record(ids: list[int], wanted: int) -> int | None:
    """Find the position of an id in a strictly ascending list by binary search."""
    lo, hi = 0, len(ids) - 1
    while lo <= hi:
        mid = (lo + hi) // 2
        if ids[mid] == wanted:
            return mid
        if ids[mid] < wanted:
            lo = mid + 1
        else:
            hi = mid - 1
    return None


@lean_verified(equals=lambda sizes, needed: min((s for s in sizes if s >= needed), default=None))
def smallest_box(sizes: list[int], needed: int) -> int | None:
    """Return the smallest box size that holds the needed volume."""
    best: int | None = None
    for size in sizes:
        if size >= needed and (best is None or size < best):
            best = size
    return best


@lean_verified(equals=lambda lines, terms: [n for n, line in enumerate(lines, 1) if all(t in line for t in terms)])
def matching_lines(lines: list[str], terms: list[str]) -> list[int]:
    """Return the numbers, from 1, of the lines that contain every search term."""
    hits = []
    for index, line in enumerate(lines):
        for term in terms:
            if term not in line:
                break
        else:
            hits.append(index + 1)
    return hits


@lean_verified(
    ensures=[
        lambda a, b, result: a.startswith(result) and b.startswith(result),
        lambda a, b, result: len(result) == min(len(a), len(b)) or a[len(result)] != b[len(result)],
    ],
)
def shared_prefix(a: str, b: str) -> str:
    """Return the longest prefix that two completions share."""
    length = 0
    while length < len(a) and length < len(b) and a[length] == b[length]:
        length += 1
    return a[:length]


# Checksums


@lean_verified(equals=lambda frame: len(frame) >= 2 and sum(frame[:-1]) % 256 == frame[-1])
def frame_intact(frame: bytes) -> bool:
    """Check that a frame has a payload and ends with the low byte of the payload's sum."""
    if len(frame) < 2:
        return False
    checksum = 0
    for i in range(len(frame) - 1):
        checksum = (checksum + frame[i]) % 256
    return checksum == frame[-1]


@lean_verified(
    requires=lambda digits: all(0 <= d <= 9 for d in digits),
    equals=lambda digits: sum(d * 10 ** (len(digits) - 1 - i) for i, d in enumerate(digits)) % 97,
)
def iban_remainder(digits: list[int]) -> int:
    """Return the remainder modulo 97 of a long number given as digits."""
    remainder = 0
    for digit in digits:
        remainder = (remainder * 10 + digit) % 97
    return remainder


@lean_verified(
    requires=lambda stem: len(stem) == 9 and all(c in "0123456789" for c in stem),
    equals=lambda stem: "0123456789X"[sum((i + 1) * int(c) for i, c in enumerate(stem)) % 11],
)
def isbn10_check_character(stem: str) -> str:
    """Return the character that completes the first nine digits of an ISBN-10."""
    total = 0
    weight = 10
    for ch in stem:
        total += weight * int(ch)
        weight -= 1
    check = -total % 11
    return "X" if check == 10 else str(check)


@lean_verified(
    requires=lambda number: 0 <= number < 10**18,
    equals=lambda number: sum(int(c) for c in str(number)) % 10,
)
def ticket_check_digit(number: int) -> int:
    """Return the last digit of the sum of a ticket number's digits."""
    total = 0
    while number > 0:
        number, digit = divmod(number, 10)
        total += digit
    return total % 10


@lean_verified(
    raises={ValueError: lambda left, right: len(left) != len(right)},
    equals=lambda left, right: bytes(x ^ y for x, y in zip(left, right)),
)
def parity_block(left: bytes, right: bytes) -> bytes:
    """Return the XOR parity of two blocks of the same size."""
    if len(left) != len(right):
        raise ValueError("blocks differ in size")
    parity = []
    for i in range(len(left)):
        parity.append(left[i] ^ right[i])
    return bytes(parity)
